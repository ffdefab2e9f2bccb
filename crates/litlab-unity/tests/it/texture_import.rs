//! The fields of a `TextureImporter`.

use litlab_frame::Texels;
use litlab_scene::Texture;

use crate::support::*;

fn write(project: &Project, [width, height]: [u8; 2], texel: impl Fn(u8, u8) -> [u8; 4], settings: &str) {
    let header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width, 0, height, 0, 32, 8];
    let texels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| texel(x, y));
    let tga: Vec<u8> = header.into_iter().chain(texels.flat_map(|[r, g, b, a]| [b, g, r, a])).collect();
    project.asset("T.tga", tga, &importer("Texture", settings));
}

fn import(size: [u8; 2], texel: impl Fn(u8, u8) -> [u8; 4], settings: &str) -> Texture {
    let project = Project::new();
    write(&project, size, texel, settings);
    texture(&project, "T.tga", 2800000)
}

fn channel(texture: &Texture, level: usize, channel: usize) -> Vec<u8> {
    let Texels::Rgba8(texels) = &texture.data.levels[level] else { panic!("it has more than 8 bits") };
    texels.iter().map(|texel| texel[channel]).collect()
}

#[test]
fn types_formats_and_swizzles_choose_the_channels() {
    let format =
        |number: u8| format!("platformSettings: [{{buildTarget: Standalone, overridden: 1, textureFormat: {number}}}]");
    for (settings, texel, srgb) in [
        ("textureFormat: 1; textureShape: 1".into(), [10, 20, 30, 40], true),
        ("textureFormat: 1; buildTargetSettings: []".into(), [0, 0, 0, 40], true),
        ("textureType: 10; singleChannelComponent: 1".into(), [10, 0, 0, 255], false),
        ("textureType: 10; singleChannelComponent: 0".into(), [0, 0, 0, 40], false),
        ("textureType: 1; bumpmap: {flipGreenChannel: 1}".into(), [255, 235, 235, 10], false),
        ("bumpmap: {flipGreenChannel: 1}".into(), [10, 20, 30, 40], true),
        (format!("swizzle: {}", u32::from_le_bytes([3, 4, 8, 9])), [40, 245, 0, 255], true),
        (format(10), [10, 20, 30, 255], true),
        (format(63), [10, 0, 0, 255], true),
        (format(63).replace("overridden: 1", "overridden: 0"), [10, 20, 30, 40], true),
        (format(27) + "; textureType: 1", [10, 20, 0, 255], false),
    ] {
        let texture = import([1, 1], |_, _| [10, 20, 30, 40], &settings);
        assert_eq!((&texture.data.levels[0], texture.srgb), (&Texels::Rgba8(vec![texel]), srgb), "{settings}");
    }
}

#[test]
fn mipmaps_fade_to_grey() {
    let texture =
        import([32, 1], |_, _| [255; 4], "mipmaps: {fadeOut: 1, mipMapFadeDistanceStart: 1, mipMapFadeDistanceEnd: 3}");
    assert_eq!([0, 1, 2, 3, 5].map(|level| channel(&texture, level, 0)[0]), [255, 255, 191, 128, 128]);
    assert_eq!(channel(&texture, 5, 3), [255]);
}

#[test]
fn mipmaps_keep_their_border_or_their_coverage() {
    let framed = |x, _| [if x == 0 { 0 } else { 200 }; 4];
    assert_eq!(channel(&import([8, 1], framed, "mipmaps: {borderMipMap: 1}"), 1, 0), [0, 200, 200, 200]);
    // A quarter passes, and after plain averaging nothing would.
    let leaves = |x: u8, _| [0, 0, 0, [200, 0, 200, 40, 0, 0, 0, 0][usize::from(x)]];
    let kept = import([8, 1], leaves, "mipmaps: {mipMapsPreserveCoverage: 1, alphaTestReferenceValue: 0.5}");
    assert_eq!(channel(&kept, 1, 3).iter().map(|&alpha| alpha >= 128).collect::<Vec<_>>(), [false, true, false, false]);
}

#[test]
fn the_kaiser_filter_is_a_windowed_sinc() {
    // sinc(x) I₀(4 √(1 - x²/4)) at x = 1/4, 3/4, 5/4 and 7/4, scaled to add up to a half: 0.4385, 0.1169, -0.0430, -0.0124.
    let texture = import([16, 2], |x, _| [if x == 8 { 200 } else { 100 }; 4], "mipmaps: {mipMapMode: 1}");
    assert_eq!(channel(&texture, 1, 0), [100, 100, 99, 112, 144, 96, 100, 100]);
}

#[test]
fn bilinear_resizing_mixes_the_two_nearest_texels() {
    let settings = "platformSettings: [{buildTarget: DefaultTexturePlatform, maxTextureSize: 2, resizeAlgorithm: 1}]";
    assert_eq!(channel(&import([8, 1], |x, _| [x * x * 2; 4], settings), 0, 0), [5, 61]);
}

#[test]
fn convolution_blurs_a_cubemap() {
    // Only +Y is lit. It fills 0.554 of a matt surface's view from below it, and 0.111 from the side.
    let cube = |kind: u8| {
        let settings = format!("textureShape: 2; mipmaps: {{sRGBTexture: 0}}; cubemapConvolution: {kind}");
        import([192, 32], |x, _| [if x / 32 == 2 { 255 } else { 0 }; 4], &settings)
    };
    let middles = |cube: &Texture, level: usize| {
        let side = 32 >> level;
        [2, 0, 3].map(|face| f32::from(channel(cube, level, 0)[(face * side + side / 2) * side + side / 2]) / 255.0)
    };
    let near = |found: [f32; 3], expected: [f32; 3]| found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.03);
    let (glossy, matt) = (cube(1), cube(2));
    for level in [0, 5] {
        assert!(near(middles(&matt, level), [0.554, 0.111, 0.0]), "{:?}", middles(&matt, level));
    }
    assert!(near(middles(&glossy, 1), [1.0, 0.0, 0.0]), "{:?}", middles(&glossy, 1));
    let [above, aside, below] = middles(&glossy, 5);
    assert!((0.554..0.9).contains(&above) && (0.03..0.111).contains(&aside) && below == 0.0, "{above} {aside}");
}

#[test]
fn a_texture_may_ignore_the_quality_levels_mip_limit() {
    let project = Project::new();
    let quality = object(47, 1, "m_QualitySettings: [{globalTextureMipmapLimit: 1}]");
    project.write("ProjectSettings/QualitySettings.asset", HEADER.to_owned() + &quality);
    for (ignores, width) in [(0, 2), (1, 4)] {
        write(&project, [4, 4], |_, _| [0; 4], &format!("ignoreMipmapLimit: {ignores}"));
        assert_eq!(texture(&project, "T.tga", 2800000).data.size[0], width);
    }
}

#[test]
fn a_setting_that_is_not_applied_is_named_unless_it_has_its_default() {
    let project = Project::new();
    project.text_asset("A.mat", &[textured("T.tga", 2800000)]);
    let warnings = |settings: &str| {
        write(&project, [2, 2], |_, _| [0; 4], settings);
        project.try_scene(&[shape(100, "Box", "", CUBE, &reference("A.mat", 2100000))]).unwrap().1
    };
    for (settings, name) in [
        ("textureSettings: {mipBias: -0.5}", "mipBias"),
        ("textureType: 6", "Lightmap"),
        ("mipmaps: {correctGamma: 1}", "correctGamma"),
        ("mipmapLimitGroupName: Far", "mipmapLimitGroupName"),
        ("pSDRemoveMatte: 1", "pSDRemoveMatte"),
        ("rGBM: 3", "rGBM"),
        ("vTOnly: 1", "vTOnly"),
    ] {
        let found = warnings(settings);
        assert_eq!(found.iter().map(|warning| warning.code.name()).collect::<Vec<_>>(), ["unsupported"]);
        assert_says(&found[0], &[name, "T.tga"]);
    }
    assert!(
        warnings("textureSettings: {mipBias: -100}; mipmapLimitGroupName: ; swizzle: 50462976; rGBM: 0").is_empty()
    );
}
