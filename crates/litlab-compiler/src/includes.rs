//! Finds include files where Unity looks for them, as it does on Windows: in any letter case and with either slash.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use litlab_source::{Code, Diagnostic, Location, Origin, SourceFile, nearest};
use litlab_syntax::preprocess::{Resolver, Source};
use rustc_hash::FxHashMap;

use crate::packages::Packages;
use crate::{Files, Options, library, lock};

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

/// The including file, the shader's folder and the name.
type Request = (PathBuf, PathBuf, String);
type Answer = Result<Arc<Source>, Diagnostic>;

pub(crate) struct Includes {
    files: Arc<dyn Files>,
    pub options: Options,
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
        let request = (from.path().to_owned(), folder_of(shader).to_owned(), name.to_owned());
        let known = lock(&includes.answers).get(&request).cloned();
        known.unwrap_or_else(|| {
            let answer = includes.search(&name.replace('\\', "/"), from, shader);
            lock(&includes.answers).entry(request).or_insert(answer).clone()
        })
    }

    fn identity(&self, file: &SourceFile) -> PathBuf {
        let identify = |path: &PathBuf| self.includes.files.real_path(path).to_string_lossy().to_lowercase().into();
        lock(&self.includes.identities).entry(file.path().to_owned()).or_insert_with_key(identify).clone()
    }
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn folder_of(file: &SourceFile) -> &Path {
    file.path().parent().unwrap_or(Path::new(""))
}

impl Includes {
    pub fn new(files: Arc<dyn Files>, options: Options) -> Self {
        Self { files, options, by_path: Mutex::default(), answers: Mutex::default(), identities: Mutex::default() }
    }

    pub fn packages<'a>(&'a self, from: &'a SourceFile) -> Packages<'a> {
        Packages { files: &*self.files, options: &self.options, folder: folder_of(from) }
    }

    fn search(&self, written: &str, from: &SourceFile, shader: &SourceFile) -> Answer {
        // Unity appends the name to each folder, so a slash at its start means nothing.
        let name = written.trim_start_matches('/');
        let folders = if from.origin() == Origin::User { self.folders(name, from, shader) } else { Vec::new() };
        let lower = name.to_ascii_lowercase();
        let pipeline = lower.strip_prefix("packages/com.unity.render-pipelines.");
        if pipeline.is_some_and(|rest| !rest.starts_with("core")) {
            return Err(other_pipeline());
        }
        (folders.iter().find_map(|folder| self.open(folder, name, Origin::User)))
            .or_else(|| self.in_package(name, from))
            .or_else(|| self.in_loose_assets(name, shader))
            .or_else(|| self.built_in(name))
            .or_else(|| (name != written).then(|| self.open(Path::new("/"), name, Origin::User))?)
            .unwrap_or_else(|| match pipeline {
                Some(_) => Err(other_pipeline()),
                None => Err(self.absent_package(name, from).unwrap_or_else(|| self.missing(name, &folders))),
            })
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
        let inner = name.strip_prefix("Assets/").filter(|_| self.options.project_root.is_none())?;
        folder_of(shader).ancestors().find_map(|folder| self.open(folder, inner, Origin::User))
    }

    fn built_in(&self, name: &str) -> Option<Answer> {
        let name = name.trim_start_matches("./");
        let from_unity = |folder| self.open(folder, name, Origin::Library);
        // The built-in shaders may include files that only the embedded library has.
        self.options.unity_includes.as_deref().and_then(from_unity).or_else(|| library::include_source(name).map(Ok))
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

    fn list(&self, folder: &Path) -> Vec<String> {
        self.files.list(or_current(folder)).into_iter().filter_map(|name| name.into_string().ok()).collect()
    }

    fn open(&self, folder: &Path, name: &str, origin: Origin) -> Option<Answer> {
        let exact = resolve(folder, name, |_, part| Some(part.to_owned()))?;
        self.load(exact, origin).or_else(|| {
            let in_any_case = |folder: &Path, part: &str| self.files.spelling(or_current(folder), part);
            self.load(resolve(folder, name, in_any_case)?, origin)
        })
    }

    /// `None` lets the search go on.
    fn load(&self, path: PathBuf, origin: Origin) -> Option<Answer> {
        if let Some(known) = lock(&self.by_path).get(&path) {
            return Some(Ok(known.clone()));
        }
        let file = match self.files.read(&path) {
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
        } else if path.extension().is_some_and(|extension| extension == "hlsl") {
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
        let neighbours: Vec<_> = folders.iter().flat_map(|folder| self.list(&folder.join(inner))).collect();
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

pub(crate) fn other_pipeline() -> Diagnostic {
    Diagnostic::error(
        Code::Unsupported,
        "this is a URP or HDRP shader, and litlab runs only the Built-in render pipeline",
    )
}

/// The name of the package that an include is in, and its path there.
fn split_package(name: &str) -> Option<(&str, &str)> {
    name.strip_prefix("Packages/")?.split_once('/')
}

/// Follows `name` from `folder`, with `spell` giving each part's real spelling. `..` is taken literally, as Unity does.
fn resolve(folder: &Path, name: &str, spell: impl Fn(&Path, &str) -> Option<String>) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for component in Path::new(name).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => drop(path.pop()),
            Component::Normal(part) => path.push(spell(&path, part.to_str()?)?),
            other => path.push(other),
        }
    }
    Some(path)
}
