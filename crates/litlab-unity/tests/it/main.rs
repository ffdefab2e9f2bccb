//! Small projects in, scenes and diagnostics out.

mod assets;
mod binary;
mod damage;
mod prefabs;
mod scenes;
mod support;
