//! A scene that is looked at while it changes: reloading, edits on top of its files, and what an Inspector shows of it.
//!
//! The viewer is built on this. It is not part of the stable interface.

#![allow(missing_docs)]

mod apply;
mod edits;
mod fallback;
mod field;
mod inspection;
mod navigation;
mod properties;
mod session;
mod settings;
mod shot;

pub use litlab_scene::LightKind;

pub use self::edits::{Edits, Key, Name, Owner, Setting};
pub use self::field::{Control, Field, Section, THUMBNAIL_SIDE};
pub use self::inspection::{Inspection, Item};
pub use self::navigation::{LightHandle, Motion};
pub use self::session::{Session, Setup};
pub use self::shot::{Shot, View};
