//! Which URP a shader is compiled against: its version, and where its files come from.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use litlab_files::{InputKind, Walk};
use litlab_source::{Origin, SourceFile};
use litlab_syntax::shaderlab::{Requirement, Version, shader_name};
use rustc_hash::FxHashMap;

use crate::includes::Includes;
use crate::packages::Packages;
use crate::texts::Texts;
use crate::{Mode, Options, Pipeline, library};

/// The oldest that litlab knows. An older project is taken for it.
const OLDEST: [u32; 2] = [12, 1];
/// That of Unity 2022.3, whose number a lone shader sees too.
const USUAL: [u32; 2] = [14, 0];
const NEWEST: [u32; 2] = [17, 3];

/// The most additional lights that a camera gets on a desktop.
pub const MAX_VISIBLE_LIGHTS: u16 = 256;

/// Where URP's include files and stock shaders come from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UrpLibrary {
    /// litlab's own.
    Embedded,
    /// The packages of the project, if it has them on disk.
    Project,
    /// A folder that holds the packages' folders.
    Folder(PathBuf),
}

/// As the flag writes it: `litlab`, `project`, or a path.
impl From<&str> for UrpLibrary {
    fn from(text: &str) -> Self {
        match text {
            "litlab" => Self::Embedded,
            "project" => Self::Project,
            folder => Self::Folder(folder.into()),
        }
    }
}

impl fmt::Display for UrpLibrary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Embedded => f.write_str("litlab"),
            Self::Project => f.write_str("project"),
            Self::Folder(folder) => folder.display().fmt(f),
        }
    }
}

/// What is known of Unity's version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum VersionSource {
    /// It is only a default.
    #[default]
    None,
    /// The project names it, and may name URP's too.
    Project,
    /// It counts for more than anything that the project says.
    User,
}

/// What is learnt of URP once for all shaders of a compiler.
#[derive(Default)]
pub(crate) struct Urp {
    /// `None` if nothing tells.
    pub version: Option<[u32; 2]>,
    /// The stock shaders of a real copy, by name.
    shaders: OnceLock<FxHashMap<String, PathBuf>>,
}

impl Urp {
    pub fn new(texts: &Texts, options: &Options) -> Self {
        if options.pipeline != Pipeline::Urp {
            return Self::default();
        }
        let of_project = || {
            let folder = options.project_root.as_deref().filter(|root| texts.files.is_folder(&root.join("Assets")))?;
            let text = Packages { texts, options, folder }.version_of(library::URP_PACKAGE)?;
            let mut numbers = text.split('.').map(|number| number.parse().ok());
            Some([numbers.next()??, numbers.next()??])
        };
        let of_editor = Some(shipped_with(options.editor_version));
        let version = match options.version_source {
            VersionSource::None => of_project(),
            VersionSource::Project => of_project().or(of_editor),
            VersionSource::User => of_editor,
        };
        Self { version: version.map(|version| version.max(OLDEST)), shaders: OnceLock::new() }
    }

    pub fn behaves_as(&self) -> [u32; 2] {
        self.version.unwrap_or(USUAL)
    }
}

pub(crate) fn as_number([major, minor]: [u32; 2]) -> u32 {
    major.saturating_mul(100).saturating_add(minor.min(99))
}

fn shipped_with([major, minor, _]: [u32; 3]) -> [u32; 2] {
    match (major, minor) {
        (6000.., _) => [17, minor],
        (2023.., 2..) => [16, 0],
        (2023.., _) => [15, 0],
        (2022, 2..) => [14, 0],
        (2022, _) => [13, 1],
        _ => OLDEST,
    }
}

impl Includes {
    /// The macros by which the embedded library follows the version and the frame.
    pub fn library_macros(&self, mode: Mode) -> Vec<(&'static str, u32)> {
        if self.options.pipeline != Pipeline::Urp {
            return Vec::new();
        }
        let mut macros = vec![
            ("LITLAB_URP_VERSION", as_number(self.urp.behaves_as())),
            ("LITLAB_LIGHT_SLOTS", mode.light_slots.unwrap_or(MAX_VISIBLE_LIGHTS).into()),
        ];
        macros.extend(self.urp.version.is_none().then_some(("LITLAB_URP_ANY_VERSION", 1)));
        macros
    }

    /// Whether a requirement is met. Under URP its packages are always there, in the project's version or else in any.
    pub fn meet(&self, requirement: &Requirement) -> bool {
        let is_urps = |name: &String| library::URP_PACKAGES.iter().any(|(_, package)| package == name);
        if self.options.pipeline != Pipeline::Urp || !requirement.package.as_ref().is_some_and(is_urps) {
            return self.packages(&requirement.location.file).meet(requirement);
        }
        // A version's last patch has what any earlier one has.
        let has = |[major, minor]: [u32; 2]| {
            [0, 99].iter().any(|&patch| requirement.package_versions.contains(Version::release([major, minor, patch])))
        };
        let has_urp = self.urp.version.map_or_else(|| has(USUAL) || has(NEWEST) || has(OLDEST), has);
        has_urp && requirement.unity_versions.contains(Version::release(self.options.editor_version))
    }

    /// The real copy of one of URP's packages, if that is to be used.
    pub fn real_package(&self, package: &str, near: &Path) -> Option<PathBuf> {
        match &self.options.urp_library {
            UrpLibrary::Embedded => None,
            UrpLibrary::Project => {
                Packages { texts: &self.texts, options: &self.options, folder: near }.folder_of(package)
            }
            UrpLibrary::Folder(folder) => {
                let is_it = |name: &String| name.split('@').next().is_some_and(|it| it.eq_ignore_ascii_case(package));
                self.texts.files.names(folder).into_iter().filter(is_it).max().map(|name| folder.join(name))
            }
        }
    }

    /// A stock shader of the real copy.
    pub fn real_shader(&self, name: &str) -> Option<Arc<SourceFile>> {
        let search = || {
            let root = self.options.project_root.as_deref().unwrap_or(Path::new(""));
            let folder = self.real_package(library::URP_PACKAGE, root).map(|package| package.join("Shaders"));
            let files = folder.into_iter().flat_map(|folder| Walk::new(&*self.texts.files, &folder, &|_| true).files);
            let named = |path: PathBuf| Some((shader_name(self.texts.read(&path).ok()?.text())?.to_owned(), path));
            files.filter(|path| InputKind::Shader.is_kind_of(path)).filter_map(named).collect()
        };
        let path = (self.options.pipeline == Pipeline::Urp).then(|| self.urp.shaders.get_or_init(search))?.get(name)?;
        Some(SourceFile::new(path, Origin::Library, self.texts.read(path).ok()?.text()))
    }
}
