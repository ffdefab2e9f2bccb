//! The maps and switches of Lit and Complex Lit.

use super::form::Form;

pub fn apply(form: &mut Form) {
    let is_specular = form.choice("_WorkflowMode") == Some(0);
    form.keyword("_SPECULAR_SETUP", &["_WorkflowMode"], is_specular);
    let has_finish = form.has_map(if is_specular { "_SpecGlossMap" } else { "_MetallicGlossMap" });
    form.keyword("_METALLICSPECGLOSSMAP", &["_WorkflowMode", "_SpecGlossMap", "_MetallicGlossMap"], has_finish);
    form.map_keyword("_OCCLUSIONMAP", "_OcclusionMap");
    form.map_keyword("_PARALLAXMAP", "_ParallaxMap");
    form.off_keyword("_SPECULARHIGHLIGHTS_OFF", "_SpecularHighlights");
    form.off_keyword("_ENVIRONMENTREFLECTIONS_OFF", "_EnvironmentReflections");

    // A transparent material needs the base map's alpha for itself.
    let from_base = form.choice("_SmoothnessTextureChannel") == Some(1) && form.is_opaque();
    form.keyword("_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A", &["_SmoothnessTextureChannel", "_Surface"], from_base);

    const COAT: &[&str] = &["_ClearCoat", "_ClearCoatMap"];
    let (is_coated, has_map) = (form.is_on("_ClearCoat"), form.has_map("_ClearCoatMap"));
    form.keyword("_CLEARCOAT", COAT, is_coated && !has_map);
    form.keyword("_CLEARCOATMAP", COAT, is_coated && has_map);
}

pub fn apply_detail(form: &mut Form) {
    const DETAIL: &[&str] = &["_DetailAlbedoMap", "_DetailNormalMap", "_DetailAlbedoMapScale"];
    let Some(scale) = form.number("_DetailAlbedoMapScale") else { return };
    let has_map = form.has_map("_DetailAlbedoMap") || form.has_map("_DetailNormalMap");
    form.keyword("_DETAIL_MULX2", DETAIL, has_map && scale == 1.0);
    form.keyword("_DETAIL_SCALED", DETAIL, has_map && scale != 1.0);
}
