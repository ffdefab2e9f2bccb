//! The keys that only URP reads.

use glam::{Vec2, Vec3};
use litlab_frame::{Compare, StencilOp};
use litlab_scene::*;

use crate::saving::{assert_survives_saving, folder};
use crate::support::*;

const EVERY_KEY: &str = "
pipeline = 'urp'
objects = [{ shader = 'a.shader', rendering_layers = [1, 3] }]

[[lights]]
type = 'spot'
sun = true
inner_spot_angle = 12
temperature = 5000
rendering_layers = [1]
shadow_layers = []
shadow_bias = 0.05
soft_quality = 'high'
shadow_resolution = 'low'
shadow_tile_size = 1024
cookie_size = [2, 3]
cookie_offset = [1, 0]

[[lights]]
shadow_resolution = 'medium'

[urp]
rendering = 'forward+'
additional_lights = 'vertex'
per_object_limit = 8
cascades = 3
main_light = false
cookies = false
light_layers = true
harmonics = 'mixed'
probe_blending = true
box_projection = true
depth_texture = 'on'
depth_mode = 'prepass'
depth_priming = true
opaque_texture = 'off'
opaque_downsampling = 'quarter-box'
hdr_alpha = true
hdr_packed = true
opaque_layers = [0, 2]
transparent_layers = []
ssao = { intensity = 1, radius = 0.3, direct_strength = 1, falloff = 9, samples = 4, from_normals = false, after_opaque = true, half_size = true, blue_noise = false }
shadows = { main = false, main_resolution = 256, additional = false, additional_resolution = 512, cascade_border = 0, depth_bias = 2, normal_bias = 3, soft = 'off', on_transparents = false }

[urp.post]
tonemapping = 'aces'
hdr_grading = true
bloom = { intensity = 1, threshold = 2, scatter = 0.5, clamp = 9, tint = '#ff0000', high_quality = true, quarter_size = true, max_levels = 3, skipped_levels = 1 }
vignette = { intensity = 0.5, smoothness = 1, color = [0, 0, 1], center = [0, 1], rounded = true }
adjustments = { exposure = 1, contrast = 2, filter = [0, 1, 0], hue_shift = 3, saturation = -100 }
white_balance = { temperature = 10, tint = -20 }

[[urp.render_objects]]
name = 'Behind'
event = 301
transparent = true
layers = [4]
light_modes = ['Outline']
shader = 'a.shader'
properties._Width = 2
pass = 1
depth_test = 'greater'
stencil = { reference = 7, compare = 'equal', pass = 'replace', fail = 'zero', depth_fail = 'invert' }
camera = { fov = 40, offset = [0, 1, 0] }

[[urp.render_objects]]
shader = 'a.shader'
keep_properties = true

[[urp.full_screen]]
shader = 'a.shader'
event = 'before-transparents'
pass = 2
fetches_color = false
binds_depth = true
needs_depth = true
needs_normals = true
needs_opaque = true
";

#[test]
fn keys_give_their_settings() {
    let scene = folder().scene(EVERY_KEY).unwrap();
    let urp = &scene.urp;
    assert_eq!((scene.pipeline, urp.rendering), (Some(RenderPipeline::Urp), RenderingPath::ForwardPlus));
    assert_eq!((urp.opaque_layers, urp.transparent_layers, scene.objects[0].rendering_layers), (5, 0, 10));
    assert_eq!((urp.shadows.cascade_splits.as_slice(), urp.shadows.soft), ([0.1, 0.3].as_slice(), None));
    let spot = UrpLight {
        is_sun: true,
        inner_spot_angle: Some(12.0),
        temperature: Some(5000.0),
        rendering_layers: 2,
        shadow_layers: Some(0),
        own_bias: true,
        soft_quality: Some(SoftQuality::High),
        shadow_resolution: 1024,
        cookie_size: Some(Vec2::new(2.0, 3.0)),
        cookie_offset: Vec2::X,
    };
    assert_eq!(scene.lights[0].urp, spot);
    assert_eq!(scene.lights[1].urp, UrpLight { shadow_resolution: 512, ..UrpLight::default() });
    let post = urp.post.as_ref().unwrap();
    assert_eq!((post.tonemapping, post.bloom.threshold, post.white_balance.tint), (Tonemapping::Aces, 2.0, -20.0));

    let [
        Feature::Occlusion(ssao),
        Feature::RenderObjects(first),
        Feature::RenderObjects(second),
        Feature::FullScreen(last),
    ] = urp.features.as_slice()
    else {
        panic!("{:?}", urp.features)
    };
    assert_eq!((ssao.radius, ssao.samples), (0.3, 4));
    assert_eq!((first.event, first.layers, first.depth), (Event(301), 16, Some((Compare::Greater, true))));
    assert_eq!((first.stencil.unwrap().fail, first.camera.unwrap().offset), (StencilOp::Zero, Vec3::Y));
    assert!(matches!(&first.replacement, Some(Replacement::Material(it, 1)) if it.properties.contains_key("_Width")));
    assert!(matches!(second.replacement, Some(Replacement::Shader(ShaderRef::File(_), 0))));
    assert_eq!((last.event, last.pass, last.fetches_color), (Event(450), 2, false));
}

#[test]
fn they_survive_saving() {
    let folder = folder();
    for text in [EVERY_KEY, "[urp.post]\n[urp.ssao]\n[[urp.render_objects]]", "urp.cascades = [0.5]"] {
        assert_survives_saving(&folder, &folder.scene(text).unwrap());
    }
}

#[test]
fn a_built_in_scene_is_saved_without_them() {
    let scene = scene("lights = [{ shadow_bias = 0.05, shadow_resolution = 'low', cookie_size = 2 }]");
    let light = "name = \"Light 1\"\ntype = \"directional\"\nshadow_resolution = \"low\"\ncookie_size = 2.0\n";
    assert_eq!(scene.to_toml(&litlab_files::Disk, "".as_ref()).unwrap(), format!("version = 1\n\n[[lights]]\n{light}"));
}

#[test]
fn overrides_change_add_and_remove() {
    let mut scene = folder().scene(EVERY_KEY).unwrap();
    for (name, value) in [
        ("urp.rendering", "forward"),
        ("urp.cascades", "0.2,0.4"),
        ("urp.post.bloom.intensity", "3"),
        ("urp.render_objects.Behind.properties._Width", "5"),
        ("urp.render_objects.1.enabled", "false"),
        ("urp.ssao.enabled", "false"),
        ("urp.full_screen.1.shader", "Hidden/Mine"),
        ("lights.0.temperature", "0"),
    ] {
        set(&mut scene, name, value).unwrap();
    }
    let (urp, bloom) = (&scene.urp, &scene.urp.post.as_ref().unwrap().bloom);
    assert_eq!((urp.rendering, &urp.shadows.cascade_splits), (RenderingPath::Forward, &vec![0.2, 0.4]));
    assert_eq!((bloom.intensity, bloom.threshold, scene.lights[0].urp.temperature), (3.0, 2.0, None));
    let names: Vec<_> = urp.features.iter().map(Feature::name).collect();
    assert_eq!(names, ["Behind", "Full Screen Pass", "Full Screen Pass"]);
    assert_eq!(numbers(&urp.features[0].material().unwrap().properties["_Width"]), [5.0]);

    set(&mut scene, "urp.post.enabled", "false").unwrap();
    assert_eq!(scene.urp.post, None);
    assert!(set(&mut scene, "urp.full_screen.5.pass", "1").unwrap_err().message.contains("no feature 5"));
}

#[test]
fn what_could_not_be_drawn_is_refused() {
    for (text, marked, words) in [
        ("pipeline = 'hdrp'", "'hdrp'", "not one of its choices"),
        ("urp.per_object_limit = 9", "9", "from 0 to 8"),
        ("urp.cascades = 0", "0", "from 1 to 4"),
        ("urp.cascades = [0.5, nan]", "[0.5, nan]", "rising fractions"),
        ("urp.shadows.main_resolution = 65536", "65536", "a power of two from 256 to 8192"),
        ("urp.post.vignette.smoothness = 0", "0", "from 0.01 to 1"),
        ("urp.post.bloom.max_levels = 0", "0", "from 1 to 16"),
        ("urp.ssao.falloff = 0", "0", "more than 0"),
        ("urp.render_objects = [{ event = -1 }]", "-1", "from 0 to 1000"),
        ("urp.render_objects = [{ pass = 1 }]", "{ pass = 1 }", "needs a `shader`"),
        ("[[urp.full_screen]]", "[[urp.full_screen]]", "needs a `shader`"),
        ("lights = [{ temperature = 5 }]", "5", "from 1000 to 20000"),
        ("lights = [{ cookie_size = [1, 0] }]", "[1, 0]", "more than 0"),
        ("lights = [{ rendering_layers = [32] }]", "[32]", "from 0 to 31"),
    ] {
        let error = Folder::new().scene(text).unwrap_err();
        assert!(error.message.contains(words), "{text}: {}", error.message);
        assert_eq!(error.location.unwrap().text(), marked);
    }
}
