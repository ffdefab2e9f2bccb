//! Finds include files where Unity looks for them, as it does on Windows: in any letter case and with either slash.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use litlab_files::extension;
use litlab_source::{Code, Diagnostic, Location, Origin, SourceFile, nearest};
use litlab_syntax::preprocess::{Resolver, Source};
use rustc_hash::FxHashMap;

use crate::packages::Packages;
use crate::pipeline::Owner;
use crate::proofs::Proofs;
use crate::texts::Texts;
use crate::urp::Urp;
use crate::{Options, Pipeline, library, lock};

/// Starts of the names of Unity's own include files that the library lacks.
const UNITY_ONLY: &[&str] = &[
    "editoruie",
    "speedtree",
    "terrainpreview",
    "terraintool",
    "textcore",
    "unitybuiltin",
    "unityindirect",
    "unityray",
    "unitystandardcoreforwardsimple",
    "unitystandardparticleeditor",
    "unitystandardparticles",
    "unityuie",
];

const PACKAGES: &str = "Packages";

/// The including file, the shader's folder and the name, with zeros between them. Paths are slow to hash.
type Request = Vec<u8>;
type Answer = Result<Arc<Source>, Diagnostic>;

pub(crate) struct Includes {
    pub texts: Texts,
    pub options: Options,
    pub urp: Urp,
    pub proofs: Arc<Proofs>,
    by_path: Mutex<FxHashMap<PathBuf, Arc<Source>>>,
    answers: Mutex<FxHashMap<Request, Answer>>,
    identities: Mutex<FxHashMap<PathBuf, PathBuf>>,
}

/// The includes of one shader.
pub(crate) struct ShaderIncludes<'a> {
    pub includes: &'a Includes,
    pub shader: &'a SourceFile,
}

impl Resolver for ShaderIncludes<'_> {
    fn include(&self, name: &str, from: &SourceFile) -> Result<Arc<Source>, Diagnostic> {
        let Self { includes, shader } = self;
        // Most includes are the library's own, and threads need not queue for those.
        if let Some(path) = library::path_of(from)
            && let Some(source) = includes.beside_embedded(name, path)
        {
            return Ok(source);
        }
        if let Some(source) = includes.for_built_in_graph(name, shader) {
            return Ok(source);
        }
        let request =
            [from.path(), folder_of(shader), Path::new(name)].map(|it| it.as_os_str().as_encoded_bytes()).join(&0);
        let known = lock(&includes.answers).get(&request).cloned();
        known.unwrap_or_else(|| {
            let answer = includes.search(&name.replace('\\', "/"), from, shader);
            lock(&includes.answers).entry(request).or_insert(answer).clone()
        })
    }

    fn identity(&self, file: &SourceFile) -> PathBuf {
        let identify =
            |path: &PathBuf| self.includes.texts.files.real_path(path).to_string_lossy().to_lowercase().into();
        lock(&self.includes.identities).entry(file.path().to_owned()).or_insert_with_key(identify).clone()
    }
}

fn folder_of(file: &SourceFile) -> &Path {
    file.path().parent().unwrap_or(Path::new(""))
}

impl Includes {
    pub fn new(texts: Texts, options: Options) -> Self {
        let (proofs, by_path, answers, identities) = Default::default();
        Self { urp: Urp::new(&texts, &options), texts, options, proofs, by_path, answers, identities }
    }

    /// What an embedded file includes. URP's always keep to each other.
    fn beside_embedded(&self, name: &str, from: &str) -> Option<Arc<Source>> {
        if split_package(from).is_none() {
            return self.options.unity_includes.is_none().then(|| library::include_source(name))?;
        }
        let beside =
            || resolve(Path::new(from).parent().unwrap_or(Path::new("")), name).to_string_lossy().replace('\\', "/");
        library::include_source(name).or_else(|| library::include_source(&beside()))
    }

    /// Shader Graph brings the core package into the Built-in pipeline too.
    fn for_built_in_graph(&self, name: &str, shader: &SourceFile) -> Option<Arc<Source>> {
        let (package, _) = split_package(name).filter(|_| self.options.pipeline == Pipeline::BuiltIn)?;
        let is_offered = !Owner::of_package(package).is_urp() && shader.text().contains(library::BUILT_IN_GRAPH);
        is_offered.then(|| library::include_source(name))?
    }

    pub fn packages<'a>(&'a self, from: &'a SourceFile) -> Packages<'a> {
        Packages { texts: &self.texts, options: &self.options, folder: folder_of(from) }
    }

    fn search(&self, written: &str, from: &SourceFile, shader: &SourceFile) -> Answer {
        // Unity appends the name to each folder, so a slash at its start means nothing.
        let name = written.trim_start_matches('/');
        let folders = if from.origin() == Origin::User { self.folders(name, from, shader) } else { Vec::new() };
        let owner = split_package(name).map_or(Owner::Any, |(package, _)| Owner::of_package(package));
        if !self.options.pipeline.accepts(owner) {
            return Err(owner.refuse_code());
        }
        (self.in_urp(name, from))
            .or_else(|| self.beside_real(name, from))
            .or_else(|| folders.iter().find_map(|folder| self.open(folder, name, Origin::User)))
            .or_else(|| self.in_package(name, from))
            .or_else(|| self.in_loose_assets(name, shader))
            .or_else(|| self.built_in(name))
            .or_else(|| (name != written).then(|| self.open(Path::new("/"), name, Origin::User))?)
            .unwrap_or_else(|| match owner {
                Owner::Urp | Owner::Scriptable if self.options.pipeline == Pipeline::Urp => Err(lacking(name)),
                Owner::Scriptable => Err(owner.refuse_code()),
                _ => Err(self.absent_package(name, from).unwrap_or_else(|| self.missing(name, &folders))),
            })
    }

    /// A file of one of URP's packages: from a real copy if one is to be used, and else from the library.
    fn in_urp(&self, name: &str, from: &SourceFile) -> Option<Answer> {
        let (package, inner) = split_package(name).filter(|_| self.options.pipeline == Pipeline::Urp)?;
        let (_, package) = library::URP_PACKAGES.iter().find(|(_, known)| known.eq_ignore_ascii_case(package))?;
        match self.real_package(package, folder_of(from)) {
            Some(folder) => self.open(&folder, inner, Origin::Library),
            None => library::include_source(&resolve(Path::new(""), name).to_string_lossy().replace('\\', "/")).map(Ok),
        }
    }

    /// The files of a real URP find each other by relative paths too.
    fn beside_real(&self, name: &str, from: &SourceFile) -> Option<Answer> {
        let is_real = from.origin() == Origin::Library && library::path_of(from).is_none();
        (is_real && self.options.pipeline == Pipeline::Urp)
            .then(|| self.open(folder_of(from), name, Origin::Library))?
    }

    fn folders(&self, name: &str, from: &SourceFile, shader: &SourceFile) -> Vec<PathBuf> {
        let mut folders = vec![folder_of(from), folder_of(shader)];
        match &self.options.project_root {
            Some(root) => folders.push(root),
            None if name.starts_with("Assets/") => folders.extend(folder_of(shader).ancestors().skip(1)),
            None => {}
        }
        folders.extend(self.options.include_dirs.iter().map(PathBuf::as_path));
        folders.dedup();
        folders.into_iter().map(Path::to_owned).collect()
    }

    /// Shaders are often shared as a folder to be dropped into `Assets`. Any folder above them may stand for that.
    fn in_loose_assets(&self, name: &str, shader: &SourceFile) -> Option<Answer> {
        let (Some(inner), None) = (name.strip_prefix("Assets/"), &self.options.project_root) else { return None };
        folder_of(shader).ancestors().find_map(|folder| self.open(folder, inner, Origin::User))
    }

    fn built_in(&self, name: &str) -> Option<Answer> {
        let name = name.trim_start_matches("./");
        let from_unity = |folder| self.open(folder, name, Origin::Library);
        // The built-in shaders may include files that only the embedded library has.
        self.options
            .unity_includes
            .as_deref()
            .and_then(from_unity)
            .or_else(|| library::include_source(name).filter(|_| split_package(name).is_none()).map(Ok))
    }

    fn in_package(&self, name: &str, from: &SourceFile) -> Option<Answer> {
        let (package, inner) = split_package(name)?;
        self.open(&self.packages(from).folder_of(package)?, inner, Origin::User)
    }

    /// Unity downloads packages when it opens a project, so a fresh checkout lacks them through no fault of the shader.
    fn absent_package(&self, name: &str, from: &SourceFile) -> Option<Diagnostic> {
        let ((package, _), packages) = (split_package(name)?, self.packages(from));
        let is_expected = package.starts_with("com.unity.") || packages.listed(package).is_some();
        (is_expected && packages.folder_of(package).is_none()).then(|| {
            Diagnostic::error(
                Code::Unsupported,
                format!("the package `{package}` is not on disk, and litlab downloads none"),
            )
            .with_help("open the project in Unity once, or put a copy of the package into its `Packages` folder")
        })
    }

    fn open(&self, folder: &Path, name: &str, origin: Origin) -> Option<Answer> {
        let exact = resolve(folder, name);
        self.load(exact.clone(), origin).or_else(|| self.load(self.texts.respelled(folder, &exact)?, origin))
    }

    /// `None` lets the search go on.
    fn load(&self, path: PathBuf, origin: Origin) -> Option<Answer> {
        if let Some(known) = lock(&self.by_path).get(&path) {
            return Some(Ok(known.clone()));
        }
        let file = match self.texts.read(&path) {
            Ok(file) => file,
            Err(cause) => {
                let code = match cause.kind() {
                    ErrorKind::FileTooLarge => Code::Limit,
                    ErrorKind::Unsupported => Code::UnreadableFile,
                    _ => return None,
                };
                return Some(Err(Diagnostic::error(code, format!("cannot include `{}`: {cause}", path.display()))));
            }
        };
        let source = if origin != Origin::User {
            Source::whole(&SourceFile::new(&path, origin, file.text()))
        } else if extension(&path) == "hlsl" {
            Source::whole(&file)
        } else {
            Source::upgraded(&Location::new(&file, 0..file.text().len()))
        };
        Some(Ok(lock(&self.by_path).entry(path).or_insert(source).clone()))
    }

    fn missing(&self, name: &str, folders: &[PathBuf]) -> Diagnostic {
        let lower = name.to_ascii_lowercase();
        if lower.ends_with(".cginc") && UNITY_ONLY.iter().any(|start| lower.starts_with(start)) {
            return Diagnostic::error(Code::Unsupported, format!("litlab's include library has no `{name}`"))
                .with_help("`--unity-includes DIR` compiles against the `CGIncludes` folder of a Unity install");
        }
        let (inner, file_name) = name.rsplit_once('/').unwrap_or(("", name));
        let neighbours: Vec<_> =
            folders.iter().flat_map(|folder| self.texts.files.names(&folder.join(inner))).collect();
        let near = nearest(
            file_name,
            neighbours.iter().map(String::as_str).chain(library::include_names().map(|name| -> &str { name })),
        );
        let shown = |folder: &PathBuf| {
            if folder.as_os_str().is_empty() { "`.`".into() } else { format!("`{}`", folder.display()) }
        };
        let places: Vec<_> = folders.iter().map(shown).chain(["the built-in include files".to_owned()]).collect();
        let mut error = Diagnostic::error(Code::MissingInclude, format!("cannot find the include file `{name}`"));
        error.help.extend(near.map(|near| format!("did you mean `{near}`?")));
        if name.contains(char::REPLACEMENT_CHARACTER) {
            error.help.push("the name has bytes that are not UTF-8: save this file as UTF-8".into());
        }
        error.with_help(format!("searched {}; `-I DIR` adds a folder", places.join(", ")))
    }
}

/// The name of the package that an include is in, and its path there.
fn split_package(name: &str) -> Option<(&str, &str)> {
    name.split_once('/').filter(|(top, _)| top.eq_ignore_ascii_case(PACKAGES))?.1.split_once('/')
}

/// For a file of URP's packages that cannot be found. Unity may have it, unless it looks like a slip.
fn lacking(name: &str) -> Diagnostic {
    let file_name = |path: &str| path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
    let (folder, wanted) = (name.rsplit_once('/').map_or("", |it| it.0), file_name(name));
    let urps = || library::include_names().filter(|path| path.starts_with(PACKAGES));
    let neighbours = urps().filter_map(|path| path.strip_prefix(folder)?.strip_prefix('/'));
    let is_slip = |near: &&str| near.len().abs_diff(wanted.len()) <= 1;
    let meant = urps().find(|path| file_name(path) == wanted).or_else(|| nearest(&wanted, neighbours).filter(is_slip));
    if let Some(meant) = meant {
        let error = Diagnostic::error(Code::MissingInclude, format!("cannot find the include file `{name}`"));
        return error.with_help(format!("did you mean `{meant}`?"));
    }
    if name.contains("/2D/") {
        return Diagnostic::error(Code::Unsupported, "this shader is for URP's 2D renderer, which litlab does not run");
    }
    not_in_urp_library(name)
}

/// For a file or a function.
pub(crate) fn not_in_urp_library(name: &str) -> Diagnostic {
    Diagnostic::error(Code::Unsupported, format!("litlab's URP library has no `{name}`"))
        .with_help("`--urp-library DIR` compiles against a real copy of the packages")
}

/// Follows `name` from `folder`. `..` is taken literally, as Unity does.
fn resolve(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for component in Path::new(name).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            other => path.push(other),
        }
    }
    path
}
