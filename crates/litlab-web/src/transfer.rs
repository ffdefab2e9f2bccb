//! Files on their way in and out.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab::files::{InputKind, split_part, with_part};
use litlab::{Alpha, Error, PictureFormat};
use litlab_scene::{Feature, ShaderRef};
use serde_json::{Value, json};

use crate::Lab;
use crate::request::{Drawing, Text};

impl Lab {
    /// Of files that were dropped together: the one to draw, and which are for an editor.
    pub(crate) fn import(names: &[PathBuf]) -> Value {
        let is_input = |kind: InputKind, name: &&PathBuf| kind.is_kind_of(name) && !name.ends_with("litlab.toml");
        let input = InputKind::DRAWABLE.into_iter().find_map(|kind| names.iter().find(|name| is_input(kind, name)));
        let is_unitys = |kind| matches!(kind, InputKind::Material | InputKind::Prefab | InputKind::UnityScene);
        let is_text = |name: &PathBuf| InputKind::of(name).is_some_and(|kind| !is_unitys(kind));
        json!({ "input": input, "areTexts": names.iter().map(is_text).collect::<Vec<_>>() })
    }

    /// It may still have errors, for the user to mend.
    pub(crate) fn whole_shader(&self, text: &Text) -> Result<Value, Error> {
        Ok(self.host.complete(&with_part(&text.name, text.part), &text.options())?.shader.into())
    }

    /// It lies above the other files, and names pasted text as the `.shader` that is downloaded for it.
    pub(crate) fn scene_file(&mut self, drawing: &Drawing) -> Result<Value, Error> {
        let mut scene = self.shot(drawing)?.0.scene().clone();
        let Ok(()) = scene.edit_materials(|material| {
            name_whole_shader(&mut material.shader);
            Ok::<_, Infallible>(())
        });
        let of_features = scene.urp.features.iter_mut().filter_map(Feature::material_mut);
        let of_camera = scene.effects.iter_mut().map(|effect| &mut effect.material).chain(of_features);
        for material in scene.skybox.iter_mut().chain(of_camera) {
            name_whole_shader(&mut Arc::make_mut(material).shader);
        }
        Ok(scene.to_toml(&*self.files, Path::new("")).map_err(|cause| Error::input(vec![cause]))?.into())
    }

    pub(crate) fn png(&mut self, drawing: &Drawing) -> Result<Value, Error> {
        self.bytes = self.shot(drawing)?.0.picture.encode(PictureFormat::Png, Alpha::Opaque)?;
        Ok(Value::Null)
    }
}

fn name_whole_shader(shader: &mut ShaderRef) {
    if let ShaderRef::File(path) = shader
        && InputKind::Pasted.is_kind_of(&path)
    {
        *path = split_part(path).0.with_extension(InputKind::Shader.extension());
    }
}
