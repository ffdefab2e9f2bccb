//! The particle shaders' colour mode, fades and distortion.

use super::form::Form;

pub fn apply(form: &mut Form) {
    apply_color_mode(form);
    form.keyword("_FLIPBOOKBLENDING_ON", &["_FlipbookBlending"], form.is_on("_FlipbookBlending"));
    apply_fades(form);

    let distorts = form.is_on("_DistortionEnabled") && !form.is_opaque();
    form.keyword("_DISTORTION_ON", &["_DistortionEnabled", "_Surface"], distorts);
    if form.is_due(&["_DistortionEnabled", "_DistortionStrength", "_Surface"])
        && let Some(strength) = form.number("_DistortionStrength")
    {
        form.derive("_DistortionStrengthScaled", &[0.1 * strength]);
    }
}

fn apply_color_mode(form: &mut Form) {
    const MODE: &[&str] = &["_ColorMode"];
    let mode = form.choice("_ColorMode");
    // The sign of the vertex colour, and whether the sum loses its own.
    let sum = match mode {
        Some(1) => Some([1.0, 0.0]),
        Some(2) => Some([-1.0, 0.0]),
        Some(5) => Some([-1.0, 1.0]),
        _ => None,
    };
    form.keyword("_COLORADDSUBDIFF_ON", MODE, sum.is_some());
    form.keyword("_COLOROVERLAY_ON", MODE, mode == Some(3));
    form.keyword("_COLORCOLOR_ON", MODE, mode == Some(4));
    if let Some([sign, is_absolute]) = sum.filter(|_| form.is_due(MODE)) {
        form.derive("_BaseColorAddSubDiff", &[sign, is_absolute, 0.0, 0.0]);
    }
}

fn apply_fades(form: &mut Form) {
    const SWITCHES: &[&str] = &["_SoftParticlesEnabled", "_CameraFadingEnabled", "_Surface"];
    const SOFT: [&str; 2] = ["_SoftParticlesNearFadeDistance", "_SoftParticlesFarFadeDistance"];
    const CAMERA: [&str; 2] = ["_CameraNearFadeDistance", "_CameraFarFadeDistance"];
    let [is_soft, fades] = [SWITCHES[0], SWITCHES[1]].map(|switch| form.is_on(switch) && !form.is_opaque());
    form.keyword("_SOFTPARTICLES_ON", SWITCHES, is_soft);
    form.keyword("_FADING_ON", SWITCHES, (is_soft || fades) && !form.is_on("_ZWrite"));
    if form.is_due(SWITCHES) || form.is_edited(&SOFT) {
        form.derive("_SoftParticleFadeParams", &if is_soft { ramp(form, SOFT) } else { [0.0; 4] });
    }
    // Soft particles turn on the camera's fade too, which must then be over at once.
    if form.is_due(SWITCHES) || form.is_edited(&CAMERA) {
        form.derive("_CameraFadeParams", &if fades { ramp(form, CAMERA) } else { [0.0, f64::INFINITY, 0.0, 0.0] });
    }
}

/// Where a fade starts, and one over its length.
fn ramp(form: &Form, distances: [&str; 2]) -> [f64; 4] {
    let [near, far] = distances.map(|name| form.number(name).unwrap_or(0.0).max(0.0));
    [near, 1.0 / (far - near), 0.0, 0.0]
}
