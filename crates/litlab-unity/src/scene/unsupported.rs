//! The components that would change the picture in Unity, and that litlab passes over.

use super::hierarchy::Hierarchy;
use crate::import::Importer;
use crate::serialized::{Script, class};

const FLARES: &str = "draw halos and lens flares";

pub fn note(importer: &mut Importer, hierarchy: &Hierarchy) {
    for (node, component) in hierarchy.live_components() {
        if component.class != class::MONO_BEHAVIOUR {
            lack(component.class).into_iter().for_each(|lack| importer.skipped.add(lack, node.name()));
        } else if let Some(script) = Script::of(&component.fields).filter(|_| importer.is_urp()) {
            let lacks = [(script == Script::DecalProjector, "draw decals"), (script == Script::LensFlare, FLARES)];
            importer.skipped.add_if(lacks, node.name());
        } else if let Some(script) = importer.file_name(&component.fields["m_Script"]) {
            importer.skipped.add("run scripts", &script);
        } else if node.component(class::RECT_TRANSFORM).is_none() {
            // Those of UI elements come with Unity, and their canvas is listed.
            importer.skipped.add("run the scripts of packages on", node.name());
        }
    }
}

fn lack(class: i32) -> Option<&'static str> {
    Some(match class {
        26 | 199 | 2083052967 => "draw particles",
        95 | 111 | 320 => "play animations",
        96 | 120 => "draw lines and trails",
        102 | 131 | 132 | 223 => "draw UI and text",
        119 => "draw projectors",
        122 | 123 => FLARES,
        331 | 483693784 | 1971053207 => "draw sprite masks, sprite shapes and tilemaps",
        218 => "draw terrain",
        class::LIGHT_PROBE_GROUP | 259 => "use light probes (what needs them is lit in real time)",
        227 => "draw billboards",
        class::MODEL_LIGHT_OR_CAMERA => "import a model's lights and cameras (`importLights`, `importCameras`)",
        328 => "play videos",
        _ => return None,
    })
}
