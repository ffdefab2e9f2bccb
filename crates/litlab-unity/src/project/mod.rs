//! A project: where it lies, its settings, and its files by GUID.

mod home;
mod index;
mod settings;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab_files::Files;
use litlab_scene::Assets;

pub use self::home::{Home, has_meta};
pub use self::index::{Index, Indexes, assets_around};
pub use self::settings::{Anisotropy, Settings};

pub struct Project {
    pub settings: Settings,
    files: Arc<dyn Files>,
    home: Home,
    opened_with: PathBuf,
    indexes: Arc<Indexes>,
    /// Fetched when a GUID is first looked up.
    index: OnceCell<Arc<Index>>,
}

impl Project {
    /// The project of `file`.
    pub fn open(home: &Home, file: &Path, indexes: Arc<Indexes>, assets: &mut Assets) -> Self {
        let settings = Settings::read(home, assets);
        Self {
            settings,
            files: assets.files().clone(),
            home: home.clone(),
            opened_with: file.to_owned(),
            indexes,
            index: OnceCell::new(),
        }
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| self.indexes.of(&*self.files, &self.home, &self.opened_with))
    }
}
