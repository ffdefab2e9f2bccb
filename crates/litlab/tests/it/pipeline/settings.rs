//! Tags, commands and semantics that are easily read and then ignored.

use super::*;

const SOLID_GREEN: &str = "Pass { Color (0, 1, 0, 1) }";

/// A pass whose vertex function also gives `extra`, with `p` as the object's own position, from -0.5 to 0.5.
fn with_output(extra: &str, value: &str, fragment: &str) -> String {
    format!(
        "Pass {{ CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 vert(float4 p : POSITION, out {extra}) : SV_POSITION {{ extra = {value}; return UnityObjectToClipPos(p); }}
        {fragment}
        ENDCG }}"
    )
}

fn with_fragment(commands: &str, fragment: &str) -> Fixture {
    let pass = with_output("float2 extra : TEXCOORD0", "p.xy", fragment);
    Fixture::new().passes("test", &format!("{commands} {pass}"))
}

const WHITE_FRAGMENT: &str = "float4 frag() : SV_Target { return 1; }";

#[test]
fn each_clip_distance_cuts_whether_or_not_the_fragment_function_reads_it() {
    let reading = "float4 frag(float2 d : SV_ClipDistance0) : SV_Target { return d.x > 0; }";
    for fragment in [WHITE_FRAGMENT, reading] {
        let fixture = Fixture::new().passes("test", &with_output("float2 extra : SV_ClipDistance", "p.xy", fragment));
        let shots = fixture.one_quad("", "");
        shots.expect(TOP_RIGHT, WHITE).expect(TOP_LEFT, BLACK).expect(BOTTOM_RIGHT, BLACK);
        assert_eq!(codes(&shots), [""; 0]);
    }
}

#[test]
fn a_cull_distance_drops_only_triangles_that_are_wholly_outside() {
    // The quad's triangles share a diagonal, so exactly one has this corner or the next.
    let lit_pixels = |inside: &str| {
        let pass = with_output("float extra : SV_CullDistance", &format!("{inside} ? 1 : -1"), WHITE_FRAGMENT);
        let shots = Fixture::new().passes("test", &pass).one_quad("", "");
        let count = |picture: &litlab::Picture| picture.to_rgba8().iter().filter(|pixel| pixel[0] == 255).count();
        let counts: Vec<_> = shots.pictures().map(|(_, picture)| count(picture)).collect();
        assert!(counts.iter().all(|count| *count == counts[0]), "{counts:?}");
        counts[0]
    };
    assert_eq!([lit_pixels("p.x > 9"), lit_pixels("p.x > 0")], [0, 32 * 32]);
    let mut by_corner = ["p.x > 0 && p.y > 0", "p.x < 0 && p.y > 0"].map(lit_pixels);
    by_corner.sort_unstable();
    assert!(matches!(by_corner, [496 | 528, 1024]), "{by_corner:?}");
}

#[test]
fn the_coverage_input_has_a_bit_for_each_sample_before_the_depth_test() {
    let fixture =
        with_fragment("", "float4 frag(uint c : SV_Coverage) : SV_Target { return countbits(c) / 4.0; }").paint();
    fixture.one_quad("", "").expect([8, 4], &[0.25]);
    fixture.one_quad("", "msaa = 4").expect([8, 4], &[1.0]);
    // The edge runs down the middle of a column, where two samples get 2/4.
    fixture.one_quad("position = [1.03125, 0, 0]", "msaa = 4").expect([16, 4], &[0.25]);
    let mask = painted(BLACK, "position = [1.03125, 0, -1]");
    fixture.objects(&[mask, quad("test", "")], "msaa = 4").expect([16, 4], &[0.5]);
}

#[test]
fn the_coverage_output_masks_samples_and_replaces_alpha_to_coverage() {
    let fragment = "float4 frag(float2 p : TEXCOORD0, out uint c : SV_Coverage) : SV_Target {
        c = p.x > 0 ? 7 : 2;
        return float4(1, 1, 1, 0);
    }";
    let fixture = with_fragment("AlphaToMask On", fragment);
    fixture.one_quad("", "msaa = 4").expect([24, 4], &[0.75]).expect([8, 4], &[0.25]);
    fixture.one_quad("", "").expect([24, 4], WHITE).expect([8, 4], BLACK);
}

#[test]
fn what_is_drawn_without_is_a_warning_where_it_shows() {
    let cases = [
        "float4 frag(centroid float2 p : TEXCOORD0) : SV_Target { return p.x; }",
        "float4 frag(float2 p : TEXCOORD0_centroid) : SV_Target { return p.x; }",
        "float4 frag(sample float2 p : TEXCOORD0) : SV_Target { return p.x; }",
        "float4 frag(float2 p : TEXCOORD0, uint s : SV_SampleIndex) : SV_Target { return p.x + s; }",
    ];
    for fragment in cases {
        let fixture = with_fragment("", fragment);
        assert_eq!(codes(&fixture.one_quad("", "msaa = 4")), ["unsupported"], "{fragment}");
        assert_eq!(codes(fixture.one_quad("", "").expect(TOP_RIGHT, &[point_at(TOP_RIGHT).x / 2.0])), [""; 0]);
    }
    let early = "[earlydepthstencil] float4 frag(float2 p : TEXCOORD0) : SV_Target { clip(p.x); return 1; }";
    assert_eq!(codes(&with_fragment("", early).one_quad("", "")), ["unsupported"]);
    assert_eq!(codes(&with_fragment("ZWrite Off", early).one_quad("", "")), [""; 0]);
    for commands in [r#"Lighting [_On]"#, r#"BindChannels { Bind "normal", texcoord0 }"#] {
        let shots = Fixture::new().passes("test", &format!("Pass {{ {commands} }}")).one_quad("", "");
        assert_eq!(codes(&shots), ["unsupported"], "{commands}");
    }
}

#[test]
fn a_fixed_function_colour_may_take_a_component_from_a_property() {
    let body = r#"Properties { _Green ("", Float) = 0.4 } SubShader { Pass { Color (1, [_Green], 0, 1) } }"#;
    Fixture::new().shader("test", body).one_quad("", "").expect(MIDDLE, &[1.0, 0.4, 0.0]);
}

#[test]
fn a_blend_operation_needs_blend_factors() {
    let over_black = |commands| Fixture::new().passes("test", &pass(commands, "", "1")).one_quad("", "");
    over_black("BlendOp Min").expect(MIDDLE, WHITE);
    over_black("BlendOp Min Blend One One").expect(MIDDLE, BLACK);
}

#[test]
fn a_stencil_setting_for_both_faces_overrides_those_for_one() {
    let drawn =
        |settings| Fixture::new().passes("test", &pass(&format!("Stencil {{ {settings} }}"), "", "1")).one_quad("", "");
    drawn("CompFront Never").expect(MIDDLE, BLACK);
    drawn("Comp Always CompFront Never").expect(MIDDLE, WHITE);
    drawn("CompFront Always Comp Never").expect(MIDDLE, BLACK);
}

#[test]
fn a_grab_may_have_the_light_mode_grab_pass() {
    let glass = pass("", "sampler2D _Behind;", "tex2D(_Behind, grab).gbra");
    let passes = format!(
        r#"Tags {{ "Queue" = "Transparent" }} GrabPass {{ Tags {{ "LightMode" = "GrabPass" }} "_Behind" }} {glass}"#
    );
    let objects = [painted(GREEN, "position = [0, 0, 1]"), quad("test", "")];
    Fixture::new().paint().passes("test", &passes).objects(&objects, "").expect(MIDDLE, RED);
}

#[test]
fn a_pass_may_require_soft_vegetation() {
    let soft = r#"Pass { Tags { "RequireOptions" = "SoftVegetation" } Color (1, 0, 0, 1) }"#;
    let fixture = Fixture::new().passes("test", &format!("{SOLID_GREEN} {soft}"));
    fixture.one_quad("", "").expect(MIDDLE, RED);
    fixture.one_quad("", "soft_vegetation = false").expect(MIDDLE, GREEN);
}

#[test]
fn force_no_shadow_casting_stops_casting_and_receiving() {
    let lit = |tags: &str| format!(r#"SubShader {{ {tags} {} }} Fallback "VertexLit""#, base_pass("atten"));
    let fixture =
        Fixture::new().shader("plain", &lit("")).shader("tagged", &lit(r#"Tags { "ForceNoShadowCasting" = "true" }"#));
    for (caster, receiver, expected) in
        [("plain", "plain", BLACK), ("tagged", "plain", WHITE), ("plain", "tagged", WHITE)]
    {
        let objects = [quad(caster, r#"position = [0, 0, -1], cast_shadows = "shadows-only""#), quad(receiver, "")];
        fixture.objects(&objects, r#"lights = [{ rotation = [0, 0, 0], shadows = "hard" }]"#).expect(MIDDLE, expected);
    }
}

#[test]
fn a_sub_shader_for_another_language_or_api_is_not_passed_over_in_silence() {
    let glsl = "SubShader { Pass { GLSLPROGRAM ENDGLSL } }";
    let metal = format!("SubShader {{ {} }}", pass("", "#pragma only_renderers metal", "float4(1, 0, 0, 1)"));
    let own = format!("SubShader {{ {SOLID_GREEN} }}");
    for (body, color, expected) in [
        (format!(r#"{glsl} Fallback "spare""#), GREEN, &["unsupported"][..]),
        (format!("{glsl} {own}"), GREEN, &["unsupported"]),
        (format!(r#"{metal} Fallback "spare""#), GREEN, &["unsupported"]),
        (metal.clone(), RED, &["unsupported"]),
        (format!("{metal} {own}"), GREEN, &[]),
        (format!("{own} {glsl}"), GREEN, &[]),
    ] {
        let shots = Fixture::new().passes("spare", SOLID_GREEN).shader("test", &body).one_quad("", "");
        assert_eq!(codes(shots.expect(MIDDLE, color)), expected, "{body}");
    }
}

#[test]
fn comments_nest_between_commands_and_not_in_programs() {
    let red = "Pass { Color (1, 0, 0, 1) }";
    let in_program = pass("", "/* /* */ static float green = 1; // */", "float4(0, green, 0, 1)");
    for passes in [
        format!("{SOLID_GREEN} /* {red} /* inner */ {red} */"),
        format!("/* Assets/*.shader */ {SOLID_GREEN}"),
        format!("\n#line 20\n#warning {red}\n{SOLID_GREEN}"),
        in_program,
    ] {
        Fixture::new().passes("test", &passes).one_quad("", "").expect(MIDDLE, GREEN);
    }
}
