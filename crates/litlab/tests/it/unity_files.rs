//! What materials, `.meta` files and pictures bring to a shader.

use litlab_frame::color::{from_short, srgb_to_linear};

use crate::harness::Fixture;

const MIDDLE: [u32; 2] = [16, 16];
const RED: [f32; 3] = [1.0, 0.0, 0.0];
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];

fn shader(properties: &str, uniforms: &str, color: &str) -> String {
    format!(
        "Shader \"Own\" {{ Properties {{ {properties} }} SubShader {{ Pass {{ Name \"P\" CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        {uniforms}
        float4 vert(float4 p : POSITION) : SV_POSITION {{ return UnityObjectToClipPos(p); }}
        float4 frag() : SV_Target {{ return {color}; }}
        ENDCG }} }} }}"
    )
}

fn reference(guid: u8) -> String {
    format!("{{fileID: 1, guid: {guid:032}}}")
}

fn meta(guid: u8, importer: &str) -> String {
    format!("guid: {guid:032}\n{importer}")
}

/// Its shader has the GUID 1.
fn material(lists: &str) -> String {
    format!("%YAML 1.1\n--- !u!21 &1\nMaterial:\n  m_Shader: {}\n  m_SavedProperties: {{{lists}}}\n", reference(1))
}

#[test]
fn only_the_list_of_a_propertys_declared_type_counts() {
    let properties = "_F (\"\", Float) = 0 _I (\"\", Integer) = 0 _V (\"\", Vector) = (0, 0, 1, 0)";
    let lists =
        "m_Floats: [{_F: 0.5}, {_I: 0}, {_V: 0}], m_Ints: [{_F: 0}, {_I: 1}], m_Colors: [{_F: {r: 0}}, {_I: {r: 0}}]";
    let project = Fixture::new()
        .file("Assets/a.shader", shader(properties, "float _F; int _I; float4 _V;", "float4(_F, _I, _V.z, 1)"))
        .file("Assets/a.shader.meta", meta(1, ""))
        .file("Assets/a.mat", material(lists));
    project.render("Assets/a.mat").expect(MIDDLE, &[0.5, 1.0, 1.0]);
}

/// A shader whose `.meta` file gives `_T` a red picture in this list, and materials with and without a slot for it.
fn with_shader_texture(list: &str) -> Fixture {
    let slot = |texture: &str| material(&format!("m_TexEnvs: [{{_T: {{m_Texture: {texture}}}}}]"));
    Fixture::new()
        .file("Assets/a.shader", shader("_T (\"\", 2D) = \"white\" {}", "sampler2D _T;", "tex2D(_T, 0.5)"))
        .file("Assets/a.shader.meta", meta(1, &format!("ShaderImporter:\n  {list}:\n  - _T: {}\n", reference(2))))
        .image("Assets/red.png", [1, 1], |_, _| [255, 0, 0, 255])
        .file("Assets/red.png.meta", meta(2, ""))
        .image("Assets/green.png", [1, 1], |_, _| [0, 255, 0, 255])
        .file("Assets/green.png.meta", meta(3, ""))
        .file("Assets/without.mat", material("m_TexEnvs: []"))
        .file("Assets/empty.mat", slot("{fileID: 0}"))
        .file("Assets/green.mat", slot(&reference(3)))
}

#[test]
fn a_shaders_default_textures_fill_the_slots_that_a_material_lacks() {
    let scene = |keys: &str| format!("camera.position = [0, 0, -2]\n[[objects]]\n{keys}\n");
    let project = with_shader_texture("defaultTextures")
        .file("Assets/by-file.toml", scene("shader = 'a.shader'\nproperties._T.tiling = [2, 2]"))
        .file("Assets/by-name.toml", scene("shader = 'Own'"))
        .file("Assets/set.toml", scene("shader = 'Own'\nproperties._T = 'green.png'"));
    for (file, color) in [
        ("a.shader", RED),
        ("by-file.toml", RED),
        ("by-name.toml", RED),
        ("set.toml", GREEN),
        ("without.mat", RED),
        ("empty.mat", [1.0; 3]),
        ("green.mat", GREEN),
    ] {
        project.render(&format!("Assets/{file}")).expect(MIDDLE, &color);
    }
}

#[test]
fn no_material_changes_a_non_modifiable_texture() {
    let project = with_shader_texture("nonModifiableTextures");
    for file in ["a.shader", "empty.mat", "green.mat"] {
        project.render(&format!("Assets/{file}")).expect(MIDDLE, &RED);
    }
}

#[test]
fn shaders_find_each_other_in_a_package_or_in_part_of_a_project() {
    for manifest in ["package.json", "no-package.txt"] {
        let part = Fixture::new()
            .file(manifest, "{}")
            .file("Shaders.meta", meta(7, ""))
            .file("Shaders/own.shader", shader("", "", "float4(0, 1, 0, 1)"))
            .file("Shaders/own.shader.meta", meta(2, ""))
            .file("Shaders/user.shader", "Shader \"User\" { SubShader { UsePass \"Own/P\" } }")
            .file("Shaders/user.shader.meta", meta(1, ""))
            .file("Examples.meta", meta(8, ""))
            .file("Examples/a.mat", material("m_Floats: []"));
        part.render("Examples/a.mat").expect(MIDDLE, &GREEN);
    }
}

#[test]
fn a_texture_of_sixteen_bits_reaches_the_shader_whole() {
    const LEVEL: u16 = 0x8003;
    // Differences are magnified, so that one step of 16 bits shows as 4 levels of 255.
    let color = "float4(0.5 + 1024 * (tex2D(_T, 0.5).a - _Stored), 0.5 + 100 * (tex2D(_T, 0.5).g - _Read), 0, 1)";
    let mut fixture = Fixture::new().file("a.shader", shader("", "sampler2D _T; float _Stored, _Read;", color));
    image::ImageBuffer::from_pixel(2, 2, image::LumaA([LEVEL; 2])).save(fixture.path("a.png")).unwrap();
    let stored = from_short(LEVEL);
    for (space, read, middle, tolerance) in
        [("gamma", stored, 0.5, 0.006), ("linear", srgb_to_linear(stored), 0.735, 0.012)]
    {
        let globals = format!("globals = {{ _T = 'a.png', _Stored = {stored}, _Read = {read} }}");
        let text = format!(
            "color_space = '{space}'\ncamera.position = [0, 0, -2]\n{globals}\n[[objects]]\nshader = 'a.shader'"
        );
        fixture = fixture.file("scene.toml", text);
        fixture.render("scene.toml").expect_within(MIDDLE, &[middle, middle], tolerance);
    }
}

#[test]
fn a_damaged_model_that_an_option_names_is_refused_with_the_cause() {
    let mut fixture = Fixture::new().file("a.shader", shader("", "", "1")).file("a.obj", "<<<<<<< HEAD\n");
    fixture.options.mesh = Some(fixture.path("a.obj").display().to_string());
    let error = litlab::load(fixture.path("a.shader"), &fixture.options).err().unwrap();
    assert_eq!(error.kind(), litlab::ErrorKind::Usage);
    assert!(error.to_string().contains("merge conflict"), "{error}");
}
