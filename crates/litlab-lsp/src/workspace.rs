//! The texts that the editor has open, and the shaders through which an include file is understood.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab::{CompileOptions, Draft, Error, real_path};
use litlab_compiler::library;
use litlab_source::{Location, Origin, SourceFile};
use lsp_types::{TextDocumentContentChangeEvent, Uri};

use crate::protocol::{offset_of, path_of, range_of, uri_of};

/// An include file's users are looked for in its own folder and so many above it.
const FOLDERS_ABOVE: usize = 2;

/// Cheap to clone, so that the checker can work on a snapshot.
#[derive(Clone)]
pub struct Workspace {
    options: CompileOptions,
    /// By real path.
    documents: BTreeMap<PathBuf, Document>,
    /// Holds the files of the embedded library that the editor has been sent to.
    library_copy: Arc<tempfile::TempDir>,
}

#[derive(Clone)]
pub struct Document {
    uri: Uri,
    pub version: i32,
    pub file: Arc<SourceFile>,
}

impl Document {
    pub fn is_shader(&self) -> bool {
        has_shader_extension(self.file.path()) || litlab_syntax::shaderlab::shader_name(self.file.text()).is_some()
    }
}

impl Workspace {
    pub fn new(options: CompileOptions) -> std::io::Result<Self> {
        let library_copy = Arc::new(tempfile::Builder::new().prefix("litlab-library-").tempdir()?);
        Ok(Self { options, documents: BTreeMap::new(), library_copy })
    }

    pub fn key(uri: &Uri) -> PathBuf {
        real_path(&path_of(uri))
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) {
        let path = Self::key(&uri);
        let file = SourceFile::new(&path, Origin::User, text);
        self.documents.insert(path, Document { uri, version, file });
    }

    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        let Some(document) = self.documents.get_mut(&Self::key(uri)) else { return };
        for change in changes {
            let (file, text) = (&document.file, document.file.text());
            let replaced = change.range.map(|range| [range.start, range.end].map(|end| offset_of(file, end)));
            let [start, end] = replaced.unwrap_or([0, text.len()]);
            let text = [&text[..start], &change.text, &text[end.max(start)..]].concat();
            document.file = SourceFile::new(file.path(), Origin::User, text);
        }
        document.version = version;
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.remove(&Self::key(uri));
    }

    pub fn document(&self, path: &Path) -> Option<&Document> {
        self.documents.get(&real_path(path))
    }

    /// Those that the user can change.
    pub fn own_documents(&self) -> impl Iterator<Item = &Document> {
        let library = real_path(self.library_copy.path());
        self.documents.values().filter(move |document| !document.file.path().starts_with(&library))
    }

    pub fn draft(&self, shader: &Path) -> Result<Draft, Error> {
        Draft::open(shader, self.unsaved(), &self.options)
    }

    /// A shader that holds nothing but Unity's usual includes and this one.
    pub fn stand_in_for(&self, include: &Path) -> Result<Draft, Error> {
        let name = include.file_name().unwrap_or_default().to_string_lossy();
        let text = format!(
            "Shader \"Stand-in\" {{ SubShader {{ Pass {{ CGPROGRAM\n#pragma vertex vert_img\n#pragma fragment frag\n\
             #include \"UnityCG.cginc\"\n#include \"Lighting.cginc\"\n#include \"AutoLight.cginc\"\n\
             #include \"./{name}\"\nENDCG }} }} }}"
        );
        let path = include.with_added_extension("shader");
        Draft::open(&path, self.unsaved().chain([(path.as_path(), text.as_str())]), &self.options)
    }

    fn unsaved(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.documents.values().map(|document| (document.file.path(), document.file.text()))
    }

    /// The shaders that may include a file: the open ones, and then those nearby that name it.
    pub fn possible_hosts<'a>(&'a self, include: &'a Path) -> impl Iterator<Item = PathBuf> + 'a {
        let name = include.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let names_it = move |path: &PathBuf| {
            litlab::read_source(path).is_ok_and(|file| file.text().to_lowercase().contains(&name))
        };
        let nearby = include.ancestors().skip(1).take(1 + FOLDERS_ABOVE).flat_map(|folder| {
            let mut paths: Vec<_> =
                std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
            paths.sort();
            paths.into_iter().filter(|path| has_shader_extension(path))
        });
        let open = self.own_documents().filter(|document| document.is_shader());
        open.map(|document| document.file.path().to_owned()).chain(nearby.filter(names_it))
    }

    /// An open file keeps the editor's spelling.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.document(path).map(|document| document.uri.clone()).or_else(|| uri_of(&real_path(path)))
    }

    /// A place that the editor can open; generated code has none.
    pub fn link(&self, location: &Location) -> Option<lsp_types::Location> {
        let uri = match location.file.origin() {
            Origin::User => self.uri(location.file.path())?,
            Origin::Library => self.uri(&self.on_disk(&location.file)?)?,
            Origin::Generated => return None,
        };
        Some(lsp_types::Location { uri, range: range_of(location) })
    }

    /// `--unity-includes` brings a library that is there already.
    fn on_disk(&self, file: &SourceFile) -> Option<PathBuf> {
        let Ok(name) = file.path().strip_prefix(library::FOLDER) else { return Some(file.path().to_owned()) };
        let copy = self.library_copy.path().join(name);
        if !copy.exists() {
            std::fs::create_dir_all(copy.parent()?).ok()?;
            litlab::write_file(&copy, file.text().as_bytes()).ok()?;
        }
        Some(copy)
    }
}

fn has_shader_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("shader"))
}
