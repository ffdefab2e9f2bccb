//! A scene that is looked at while it changes: reloading, edits on top of its files, and what an Inspector shows of it.
//!
//! A [`Session`] holds the input. Each [`Session::draw`] applies a [`Setup`] to the last good version of it, and gives a
//! [`Shot`], whose [`Inspection`] offers the fields that the next setup's [`Edits`] may change. Nothing here opens a
//! window, watches a file or starts a thread: the shell calls [`Session::reload`] when one of [`Session::files`] changes.
//!
//! A [`Workspace`] holds what is open side by side, files and pasted [`Text`], and gives each input its session and
//! setup. [`Words`] has every label in English and Chinese.
//!
//! ```
//! use std::sync::Arc;
//! use litlab::{Host, Workers, files::Memory};
//! use litlab_live::{Session, Setup};
//!
//! let files = Arc::new(Memory::from_iter([("a.toml", "size = [4, 4]\ncamera.background = [0, 1, 0]")]));
//! let host = Host::new(files.clone(), Workers::start(None)?);
//! let mut renderer = host.renderer(Default::default())?;
//! let mut session = Session::open(host, "a.toml".as_ref(), Default::default())?;
//! session.draw(&mut renderer, &Setup::default());
//!
//! files.insert("a.toml", "size = [4,");
//! session.reload();
//! let shot = session.draw(&mut renderer, &Setup::default()).unwrap()?;
//! assert_eq!(shot.picture.pixel(0, 0).unwrap()[..3], [0.0, 1.0, 0.0]);
//! assert_eq!(session.rejection()[0].code, litlab::Code::SceneSyntax);
//! # Ok::<(), litlab::Error>(())
//! ```

mod apply;
mod edits;
mod fallback;
mod field;
mod globals;
mod inspection;
mod navigation;
mod properties;
mod search;
mod session;
mod settings;
mod shot;
mod stock;
mod text;
mod vectors;
mod words;
mod workspace;

pub use litlab_scene::LightKind;

pub use self::edits::{Edits, Key, Name, Owner, Setting};
pub use self::fallback::{EngineChoice, backed_by_cpu};
pub use self::field::{Control, Field, Section, THUMBNAIL_SIDE};
pub use self::inspection::Inspection;
pub use self::navigation::{LightHandle, Motion};
pub use self::search::Query;
pub use self::session::{Session, Setup};
pub use self::shot::{LightFate, Shot, View};
pub use self::text::{Text, decode};
pub use self::vectors::{Arrow, Vectors};
pub use self::words::{CHINESE, Words};
pub use self::workspace::{INPUT_EXTENSIONS, Input, InputId, MAX_INPUTS, TextId, Workspace};
