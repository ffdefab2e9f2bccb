//! A project: where it lies, its settings, and its files by GUID.

mod home;
mod index;
mod pipeline;
mod settings;
mod uses;

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab_files::Files;
use litlab_scene::{Assets, RenderPipeline};

pub use self::home::{Home, has_meta};
pub use self::index::{Index, Indexes, assets_around};
pub use self::pipeline::Pipeline;
pub use self::settings::{Anisotropy, Settings};
pub use self::uses::{BakedUses, Player};
use crate::serialized::Guid;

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
    /// The project of `file`, for the pipeline that is `drawing`.
    pub fn open(home: &Home, file: &Path, drawing: RenderPipeline, indexes: Arc<Indexes>, assets: &mut Assets) -> Self {
        let settings = Settings::read(home, drawing, &indexes, assets);
        Self {
            settings,
            files: assets.files().clone(),
            home: home.clone(),
            opened_with: file.to_owned(),
            indexes,
            index: OnceCell::new(),
        }
    }

    /// An `.asset` file, so long as nothing else has needed the index.
    pub fn find_without_index(&self, guid: Guid) -> Option<PathBuf> {
        self.indexes.settings_asset(&*self.files, self.home.root().filter(|_| self.index.get().is_none())?, guid)
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| self.indexes.of(&*self.files, &self.home, &self.opened_with))
    }
}
