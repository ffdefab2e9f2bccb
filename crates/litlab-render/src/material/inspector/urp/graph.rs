//! The Inspector of a Shader Graph that lets its materials override the surface options.

use super::form::Form;
use super::surface::{self, ADDITIVE, DST_COLOR, MULTIPLY, ONE, ONE_MINUS_SRC_ALPHA, PREMULTIPLY, SRC_ALPHA, ZERO};

pub fn apply(form: &mut Form) {
    let editor = form.shader.custom_editor.as_deref().and_then(|class| class.rsplit('.').next());
    match editor {
        Some("ShaderGraphLitGUI" | "ShaderGraphUnlitGUI") => for_urp(form),
        Some("BuiltInLitGUI" | "BuiltInUnlitGUI") => for_built_in(form),
        _ => {}
    }
}

fn for_urp(form: &mut Form) {
    surface::apply(form);
    form.keyword("_SPECULAR_SETUP", &["_WorkflowMode"], form.choice("_WorkflowMode") == Some(0));
    if form.is_due(&["_Surface", "_ZWriteControl"]) {
        let writes_depth = writes_depth(form, "_ZWriteControl", form.is_opaque());
        form.derive("_ZWrite", &[writes_depth.into()]);
        form.enable_pass("DepthOnly", writes_depth);
    }
    if form.is_due(&["_Surface", "_CastShadows"]) {
        form.enable_pass("ShadowCaster", form.is_on("_CastShadows"));
    }
}

fn for_built_in(form: &mut Form) {
    const INPUTS: [&str; 5] =
        ["_BUILTIN_Surface", "_BUILTIN_Blend", "_BUILTIN_AlphaClip", "_BUILTIN_ZWriteControl", "_BUILTIN_QueueOffset"];
    if !form.is_due(&INPUTS) {
        return;
    }
    let [surface, blend, clip, depth_write, offset] = INPUTS;
    let (mode, clips) = (form.choice(blend).filter(|_| form.is_on(surface)), form.is_on(clip));
    let [source, destination] = match mode {
        None => [ONE, ZERO],
        Some(PREMULTIPLY) => [ONE, ONE_MINUS_SRC_ALPHA],
        Some(ADDITIVE) => [SRC_ALPHA, ONE],
        Some(MULTIPLY) => [DST_COLOR, ZERO],
        Some(_) => [SRC_ALPHA, ONE_MINUS_SRC_ALPHA],
    };
    form.derive("_BUILTIN_SrcBlend", &[source]);
    form.derive("_BUILTIN_DstBlend", &[destination]);
    form.derive("_BUILTIN_ZWrite", &[writes_depth(form, depth_write, mode.is_none()).into()]);
    form.keyword("_BUILTIN_SURFACE_TYPE_TRANSPARENT", &INPUTS, mode.is_some());
    form.keyword("_BUILTIN_ALPHAPREMULTIPLY_ON", &INPUTS, mode == Some(PREMULTIPLY));
    form.keyword("_BUILTIN_ALPHATEST_ON", &INPUTS, clips);
    surface::set_queue(form, mode.is_none(), clips, offset);
}

/// The menu has Auto, Force Enabled and Force Disabled.
fn writes_depth(form: &Form, menu: &str, is_opaque: bool) -> bool {
    form.choice(menu).filter(|&choice| choice != 0).map_or(is_opaque, |choice| choice == 1)
}
