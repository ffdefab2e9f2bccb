//! Surface Options: opaque or transparent, the blend mode, alpha clipping, shadows and the queue.

use super::form::Form;
use super::is_outdated;
use crate::material::inspector::set_keyword;

/// The entries of `_Blend`.
const ALPHA: i32 = 0;
pub const PREMULTIPLY: i32 = 1;
pub const ADDITIVE: i32 = 2;
pub const MULTIPLY: i32 = 3;

/// Unity's numbers for blend factors.
pub const ZERO: f64 = 0.0;
pub const ONE: f64 = 1.0;
pub const DST_COLOR: f64 = 2.0;
pub const SRC_ALPHA: f64 = 5.0;
pub const ONE_MINUS_SRC_ALPHA: f64 = 10.0;

const UNLIT: &str = "Universal Render Pipeline/Unlit";
const PRESERVE_SPECULAR: &str = "_BlendModePreserveSpecular";
const BLENDING: &[&str] = &["_Surface", "_Blend", PRESERVE_SPECULAR];

/// The version of URP that brought Preserve Specular and the separate blending of alpha.
const SEPARATE_ALPHA: u32 = 13;
/// The one that brought alpha to coverage.
const ALPHA_TO_MASK: u32 = 14;

pub fn apply(form: &mut Form) {
    let clips = form.number("_AlphaClip").is_some_and(|clip| clip >= 0.5);
    form.keyword("_ALPHATEST_ON", &["_AlphaClip"], clips);
    form.off_keyword("_RECEIVE_SHADOWS_OFF", "_ReceiveShadows");
    if form.number("_Surface").is_none() {
        return;
    }
    let [version, _] = form.shader.urp_version;
    let (is_outdated, is_opaque) = (is_outdated(form.given, form.shader), form.is_opaque());
    let is_upgraded = is_outdated && version >= SEPARATE_ALPHA;
    if is_upgraded {
        upgrade(form);
    }
    if is_upgraded || form.is_due(BLENDING) {
        set_blending(form, version, is_upgraded);
    }
    if version < SEPARATE_ALPHA && (is_outdated || form.is_due(&["_Surface", "_Blend", "_SrcBlend", "_DstBlend"])) {
        for (color, alpha) in [("_SrcBlend", "_SrcBlendAlpha"), ("_DstBlend", "_DstBlendAlpha")] {
            form.derive(alpha, &form.numbers(color).unwrap_or_default());
        }
    }
    if is_upgraded || form.is_due(&["_Surface", "_AlphaClip"]) {
        form.derive("_AlphaToMask", &[(is_opaque && clips && version >= ALPHA_TO_MASK).into()]);
    }
    if form.is_due(&["_Surface"]) {
        form.derive("_ZWrite", &[is_opaque.into()]);
        form.enable_pass("DepthOnly", is_opaque);
        form.enable_pass("ShadowCaster", is_opaque);
    }
    if form.is_due(&["_Surface", "_AlphaClip", "_QueueOffset"]) {
        set_queue(form, is_opaque, clips, "_QueueOffset");
    }
}

/// As Unity does on opening it: URP 12's Premultiply is Alpha with the highlights kept.
fn upgrade(form: &mut Form) {
    let becomes_alpha = form.number(PRESERVE_SPECULAR).is_some() || form.shader.name == UNLIT;
    let was_premultiplied = !form.is_edited(&["_Blend"]) && form.choice("_Blend") == Some(PREMULTIPLY);
    if !form.given.properties.contains_key(PRESERVE_SPECULAR) {
        form.derive(PRESERVE_SPECULAR, &[was_premultiplied.into()]);
        if was_premultiplied && becomes_alpha {
            form.derive("_Blend", &[ALPHA.into()]);
        }
    }
}

fn set_blending(form: &mut Form, version: u32, is_upgraded: bool) {
    let mode = (!form.is_opaque()).then(|| form.choice("_Blend").unwrap_or(ALPHA));
    // The shader then multiplies the diffuse light by alpha, and leaves the highlights whole.
    let premultiplies = if version < SEPARATE_ALPHA {
        mode == Some(PREMULTIPLY)
    } else {
        matches!(mode, Some(ALPHA | ADDITIVE)) && form.is_on(PRESERVE_SPECULAR)
    };
    let share = if premultiplies { ONE } else { SRC_ALPHA };
    let factors = match mode {
        None => [ONE, ZERO, ONE, ZERO],
        Some(ALPHA) => [share, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA],
        Some(ADDITIVE) => [share, ONE, ONE, ONE],
        Some(MULTIPLY) => [DST_COLOR, ZERO, ZERO, ONE],
        Some(_) => [ONE, ONE_MINUS_SRC_ALPHA, ONE, ONE_MINUS_SRC_ALPHA],
    };
    for (name, factor) in ["_SrcBlend", "_DstBlend", "_SrcBlendAlpha", "_DstBlendAlpha"].into_iter().zip(factors) {
        form.derive(name, &[factor]);
    }
    let keywords = [
        ("_SURFACE_TYPE_TRANSPARENT", mode.is_some()),
        ("_ALPHAPREMULTIPLY_ON", premultiplies),
        ("_ALPHAMODULATE_ON", mode == Some(MULTIPLY)),
    ];
    for (keyword, on) in keywords {
        if is_upgraded {
            set_keyword(form.result, keyword, on);
        } else {
            form.keyword(keyword, BLENDING, on);
        }
    }
}

pub fn set_queue(form: &mut Form, is_opaque: bool, clips: bool, offset: &str) {
    let (render_type, queue) = match (is_opaque, clips) {
        (true, false) => ("Opaque", 2000_i32),
        (true, true) => ("TransparentCutout", 2450),
        (false, _) => ("Transparent", 3000),
    };
    form.result.render_type = Some(render_type.into());
    // A saved queue belongs to the saved options.
    if form.given.keywords_are_final || form.given.queue.is_none() {
        form.result.queue = Some(queue.saturating_add(form.choice(offset).unwrap_or(0)));
    }
}
