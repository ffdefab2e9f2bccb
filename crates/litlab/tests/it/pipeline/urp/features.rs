//! Render Objects and Full Screen Pass.

use super::*;

fn blit(name: &str, commands: &str, color: &str) -> (String, String) {
    let code = format!(
        r#"Properties {{ _Gain ("", Float) = 1 }} SubShader {{ Pass {{ ZTest Always ZWrite Off Cull Off {commands}
        HLSLPROGRAM
        #pragma vertex Vert
        #pragma fragment frag
        #include "{LIBRARY}/Core.hlsl"
        #include "{LIBRARY}/DeclareDepthTexture.hlsl"
        #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
        float _Gain;
        float4 frag(Varyings i) : SV_Target {{
            float4 before = SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_LinearClamp, i.texcoord);
            return ({color}) * _Gain;
        }}
        ENDHLSL }} }}"#
    );
    (name.into(), code)
}

fn with_blit((name, code): (String, String)) -> Fixture {
    Fixture::new().shader(&name, &code)
}

#[test]
fn a_full_screen_pass_gets_the_picture_so_far_the_right_way_up() {
    let fixture = with_blit(blit("swap", "", "before.grba"));
    let glass = stock_quad("Unlit", RED, "position = [0.5, 0.5, 0], scale = 1, queue = 3000");
    let objects = [stock_quad("Unlit", RED, "position = [-0.5, 0.5, 0], scale = 1"), glass];
    for (event, right, msaa) in
        [("before-transparents", RED, 4), ("after-post-processing", GREEN, 1), ("last", GREEN, 4)]
    {
        let settings = format!("msaa = {msaa}\nurp.full_screen = [{{ shader = 'swap.shader', event = '{event}' }}]");
        fixture
            .objects(&objects, &settings)
            .expect(TOP_LEFT, GREEN)
            .expect(TOP_RIGHT, right)
            .expect(BOTTOM_LEFT, BLACK);
    }
}

#[test]
fn a_full_screen_pass_may_ask_for_depth_that_the_pipeline_has_off() {
    let fixture = with_blit(blit("depth", "", "SampleSceneDepth(i.texcoord) > 0"));
    let wall = [stock_quad("Unlit", RED, "position = [-0.5, 0.5, 0], scale = 1")];
    let settings = |needs| {
        format!(
            "urp = {{ depth_texture = 'off', full_screen = [{{ shader = 'depth.shader', needs_depth = {needs} }}] }}"
        )
    };
    fixture.objects(&wall, &settings(true)).expect(TOP_LEFT, WHITE).expect(BOTTOM_LEFT, BLACK);
    fixture.objects(&wall, &settings(false)).expect(TOP_LEFT, BLACK);
}

#[test]
fn a_lone_full_screen_shader_is_previewed_over_a_picture() {
    let mut fixture = with_blit(blit("flat", "", "float4(0, 1, before.b > 0, 1)"));
    fixture.options.set.push(("_Gain".into(), "0.5".into()));
    fixture.render("flat.shader").expect([0, 0], &[0.0, encoded(0.5), encoded(0.5)]);
}

#[test]
fn render_objects_draws_a_private_pass_or_another_material() {
    let private = urp_pass(r#"Tags { "LightMode" = "Outline" }"#, "", "float3(0, 1, 0)");
    let fixture = Fixture::new()
        .passes("test", &(urp_pass(FORWARD, "", "float3(1, 0, 0)") + &private))
        .passes("own", &urp_pass(FORWARD, "", "_Color.rgb"));
    let object = "layer = 2, properties._Color = [0, 0, 1]";
    let feature = |keys| fixture.one_quad(object, &format!("urp.render_objects = [{{ {keys} }}]"));
    feature("light_modes = ['outline']").expect(MIDDLE, GREEN);
    assert_eq!(report(&fixture).draws[1].name.light_mode, "Outline");
    feature("light_modes = ['Outline'], layers = [1]").expect(MIDDLE, RED);
    feature("light_modes = ['Outline'], event = 'before-opaques'").expect(MIDDLE, RED);
    feature("shader = 'own.shader', properties._Color = [1, 1, 1]").expect(MIDDLE, WHITE);
    feature("shader = 'own.shader', keep_properties = true").expect(MIDDLE, BLUE);
}

#[test]
fn render_objects_overrides_depth_stencil_and_the_camera() {
    let fixture = Fixture::new();
    let objects = [
        stock_quad("Unlit", RED, "position = [-1, 0, 0]"),
        stock_quad("Unlit", GREEN, "position = [0, 0, 1], layer = 1"),
    ];
    let features = |all: &str| {
        fixture.objects(&objects, &format!("{CAMERA}\nurp = {{ opaque_layers = [0], render_objects = [{all}] }}"))
    };
    features("").expect(TOP_LEFT, RED).expect(TOP_RIGHT, BLACK);
    features("{ layers = [1], depth_test = 'greater' }").expect(TOP_LEFT, GREEN).expect(TOP_RIGHT, BLACK);
    let mark = "{ layers = [0], stencil = { reference = 3, pass = 'replace' } }";
    let outside = "{ layers = [1], depth_test = 'always', stencil = { reference = 3, compare = 'not-equal' } }";
    features(&format!("{mark}, {outside}")).expect(TOP_LEFT, RED).expect(TOP_RIGHT, GREEN);
    // At a distance of 6 and 90 degrees, the quad spans a sixth of the picture.
    let moved = features("{ layers = [1], camera = { fov = 90, offset = [3, 3, 0] } }");
    moved.expect(TOP_RIGHT, GREEN).expect(BOTTOM_RIGHT, BLACK);
}

#[test]
fn objects_after_post_processing_are_hidden_by_nearer_ones_with_any_number_of_samples() {
    let wall = stock_quad("Unlit", BLACK, "position = [-1, 0, -1]");
    let objects = [stock_quad("Unlit", BLACK, "layer = 3"), wall];
    let again = "{ layers = [3], event = 'after-post-processing', shader = 'Universal Render Pipeline/Unlit' }";
    for msaa in [1, 4] {
        let settings = format!("msaa = {msaa}\nurp = {{ post.tonemapping = 'none', render_objects = [{again}] }}");
        Fixture::new().objects(&objects, &settings).expect(TOP_LEFT, BLACK).expect(TOP_RIGHT, &[1.0; 3]);
    }
}
