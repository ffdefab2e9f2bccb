//! Projects that use URP.

mod choice;
mod features;
mod settings;
mod stock;
mod volumes;

use crate::support::*;

const ASSET_ID: i64 = 11400000;
const PIPELINE_ASSET: &str = "bf2edee5c58d82540a51f03df9d42094";
const RENDERER: &str = "de640fe3d0db1804a85f9fc8f5cadab6";
const CAMERA_DATA: &str = "a79441f348de89743a2939f4d699eac1";

/// An asset, or a part of one.
fn script(id: i64, guid: &str, fields: &str) -> String {
    object(114, id, &format!("m_Script: {{fileID: 11500000, guid: {guid}, type: 3}}; {fields}"))
}

/// A component of the game object `holder`.
fn script_on(holder: i64, guid: &str, fields: &str) -> String {
    script(holder + 114, guid, &format!("m_GameObject: {{fileID: {holder}}}; {fields}"))
}

/// For the camera that [`Project::try_scene`] adds.
fn camera_data(fields: &str) -> String {
    script_on(9000, CAMERA_DATA, fields)
}

fn asset_reference(name: &str) -> String {
    reference(name, ASSET_ID)
}

impl Project {
    /// A Linear one, with these fields in its pipeline asset and its renderer.
    fn urp(asset: &str, renderer: &str) -> Self {
        let project = Self::new();
        project.settings("ProjectSettings", 129, "m_ActiveColorSpace: 1");
        project.settings("GraphicsSettings", 30, &format!("m_CustomRenderPipeline: {}", asset_reference("URP.asset")));
        let list = ["Renderer.asset", "Second.asset"].map(asset_reference).join(", ");
        let fields = format!("m_RendererDataList: [{list}]; {asset}");
        project.text_asset("URP.asset", &[script(ASSET_ID, PIPELINE_ASSET, &fields)]);
        project.renderer("Renderer.asset", renderer, &[]);
        project
    }

    fn settings(&self, name: &str, class: i32, fields: &str) {
        self.write(&format!("ProjectSettings/{name}.asset"), HEADER.to_owned() + &object(class, 1, fields));
    }

    fn version(self, version: &str) -> Self {
        self.write("ProjectSettings/ProjectVersion.txt", format!("m_EditorVersion: {version}\n"));
        self
    }

    fn renderer(&self, name: &str, fields: &str, features: &[(&str, &str)]) {
        let fields = format!("postProcessData: {}; {fields}", asset_reference("Package"));
        self.asset_with_parts(name, RENDERER, &fields, "m_RendererFeatures", features);
    }

    /// Each part is a script and its fields. The asset's field `list` names them.
    fn asset_with_parts(&self, name: &str, guid: &str, fields: &str, list: &str, parts: &[(&str, &str)]) {
        let ids: Vec<_> = (1..=parts.len()).map(|id| format!("{{fileID: {id}}}")).collect();
        let mut objects = vec![script(ASSET_ID, guid, &format!("{list}: [{}]; {fields}", ids.join(", ")))];
        objects.extend(parts.iter().zip(1..).map(|((guid, fields), id)| script(id, guid, fields)));
        self.text_asset(name, &objects);
    }

    /// The messages about a scene of `objects` and a camera.
    fn complaints(&self, objects: &[String]) -> Vec<String> {
        self.try_scene(objects).unwrap().1.into_iter().map(|found| found.message).collect()
    }
}
