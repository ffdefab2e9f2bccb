//! Picture files and import settings.

use std::io::Cursor;

use exr::prelude::{Image, SpecificChannels, WritableImage};
use image::{DynamicImage, ImageFormat};
use litlab_frame::Texels;
use litlab_scene::*;
use proptest::prelude::*;

use crate::support::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn gray(level: u32) -> [u8; 4] {
    [level as u8, level as u8, level as u8, 255]
}

fn reds(texture: &Texture, level: usize) -> Vec<u8> {
    texels(texture, level).iter().map(|texel| texel[0]).collect()
}

/// 16x32 pixels, red above blue, in every format.
fn encoded() -> Vec<(&'static str, Vec<u8>)> {
    let picture = image::RgbaImage::from_fn(16, 32, |_, y| image::Rgba(if y < 16 { RED } else { BLUE }));
    let picture = DynamicImage::from(picture);
    let encode = |extension| {
        let mut bytes = Cursor::new(Vec::new());
        match extension {
            "tif" => {
                let mut encoder = tiff::encoder::TiffEncoder::new(&mut bytes).unwrap();
                encoder.write_image::<tiff::encoder::colortype::RGB8>(16, 32, &picture.to_rgb8()).unwrap();
            }
            "exr" => {
                let rgb =
                    |at: exr::math::Vec2<usize>| if at.y() < 16 { (1_f32, 0_f32, 0_f32) } else { (0.0, 0.0, 1.0) };
                let image = Image::from_channels((16, 32), SpecificChannels::rgb(rgb));
                image.write().to_buffered(&mut bytes).unwrap();
            }
            "hdr" => picture.to_rgb32f().write_to(&mut bytes, ImageFormat::Hdr).unwrap(),
            _ => picture.to_rgb8().write_to(&mut bytes, ImageFormat::from_extension(extension).unwrap()).unwrap(),
        }
        (extension, bytes.into_inner())
    };
    let header = [b"8BPS\0\x01", &[0; 6][..], &[0, 3, 0, 0, 0, 32, 0, 0, 0, 16, 0, 8, 0, 3], &[0; 12]].concat();
    let rows = [255, 0, 0, 0, 0, 255].map(|level| [level; 16]).concat();
    let raw = [header.clone(), vec![0, 0], rows.iter().flat_map(|&level| [level; 16]).collect()].concat();
    let runs = rows.iter().flat_map(|&level| [0, level, 242, level]).collect();
    let packed = [header, vec![0, 1], [0, 4].repeat(96), runs].concat();
    let others = ["png", "jpg", "tga", "tif", "bmp", "gif", "hdr", "exr"].map(encode);
    others.into_iter().chain([("psd", raw), ("psd", packed)]).collect()
}

#[test]
fn every_format_loads_with_its_bottom_row_first() {
    for (extension, bytes) in encoded() {
        let texture = load_picture(extension, &bytes).unwrap();
        assert_eq!((texture.data.size, texture.data.levels.len()), ([16, 32, 1], 6), "{extension}");
        let (ends, is_hdr) = match &texture.data.levels[0] {
            Texels::Rgba8(all) => ([all[0], all[511]], false),
            Texels::Rgba16(_) => panic!("{extension} has 8 bits"),
            Texels::Rgba16Float(all) => {
                ([all[0], all[511]].map(|texel| texel.map(|c| (c.to_f32() * 255.0) as u8)), true)
            }
        };
        let mut channels = ends.as_flattened().iter().zip([BLUE, RED].into_iter().flatten());
        assert!(channels.all(|(found, expected)| found.abs_diff(expected) < 4), "{extension}: {ends:?}");
        assert_eq!((is_hdr, texture.srgb), (matches!(extension, "hdr" | "exr"), !is_hdr));
    }
}

#[test]
fn a_truncated_picture_is_refused() {
    for (extension, bytes) in encoded() {
        for length in [0, 10, bytes.len() / 2, bytes.len() * 9 / 10] {
            let error = load_picture(extension, &bytes[..length]).err();
            assert_eq!(
                error.as_ref().map(|error| error.code.name()),
                Some("invalid-asset"),
                "{extension} {length}: {error:?}"
            );
        }
    }
}

#[test]
fn content_wins_over_the_extension_and_size_is_checked_first() {
    assert_eq!(load_picture("jpg", &encoded()[0].1).unwrap().data.size, [16, 32, 1]);
    let tga = |side: u16| [&[0, 0, 2][..], &[0; 9], &side.to_le_bytes(), &side.to_le_bytes(), &[24, 0]].concat();
    assert!(load_picture("tga", &tga(60_000)).unwrap_err().message.contains("MAX_TEXTURE_SIDE"));
    assert!(load_picture("tga", &tga(16_000)).unwrap_err().message.contains("MAX_TEXTURE_TEXELS"));
}

#[test]
fn mipmaps_average_bytes_in_gamma_and_light_in_linear() {
    let folder = Folder::new();
    folder.picture("a.png", [2, 2], |x, _| gray(255 * x));
    folder.picture("odd.png", [5, 1], |x, _| gray(if x == 2 { 200 } else { 0 }));
    let linear = folder.scene("color_space = 'linear'\nglobals._T = 'a.png'").unwrap();
    assert_eq!(reds(texture_of(&linear.globals["_T"]), 1), [188]);
    assert_eq!(reds(&folder.texture("texture = 'a.png'").unwrap(), 1), [128]);
    assert_eq!(reds(&folder.texture("texture = 'odd.png'").unwrap(), 1), [40, 40]);
    assert_eq!(folder.texture("texture = 'a.png', mipmaps = false").unwrap().data.levels.len(), 1);
}

#[test]
fn sizes_are_limited_and_rounded_to_powers_of_two() {
    let folder = Folder::new();
    let files = [folder.picture("a.png", [100, 40], |_, _| gray(77))];
    for (non_power_of_two, max_size, size) in [
        (PowerOfTwo::Keep, 2048, [100, 40, 1]),
        (PowerOfTwo::Keep, 50, [50, 20, 1]),
        (PowerOfTwo::Nearest, 2048, [128, 32, 1]),
        (PowerOfTwo::Larger, 64, [64, 32, 1]),
        (PowerOfTwo::Smaller, 2048, [64, 32, 1]),
    ] {
        let settings = ImportSettings { non_power_of_two, max_size, ..ImportSettings::default() };
        let texture = on_disk().texture(&files, &settings).unwrap();
        assert!(texture.data.size == size && texels(&texture, 0).iter().all(|&texel| texel == gray(77)));
    }
}

#[test]
fn normal_maps_are_repacked_and_made_from_heights() {
    let folder = Folder::new();
    folder.picture("n.png", [1, 1], |_, _| [10, 20, 250, 255]);
    let packed = folder.texture("texture = 'n.png', normal_map = true").unwrap();
    assert_eq!((texels(&packed, 0)[0], packed.srgb), ([255, 20, 20, 10], false));

    // A slope of 1 up to the right and up to the top has the normal (-1, -1, 1) / sqrt(3).
    folder.picture("h.png", [3, 3], |x, y| gray(51 * (x + 2 - y)));
    assert_eq!(texels(&folder.texture("texture = 'h.png', bumpiness = 0.125").unwrap(), 0)[4], [255, 54, 54, 54]);
}

#[test]
fn cubemaps_come_from_crosses_strips_and_lists() {
    let folder = Folder::new();
    for layout in
        [&["123456"][..], &["1", "2", "3", "4", "5", "6"], &[".3..", "2516", ".4.."], &[".3.", "251", ".4.", ".6."]]
    {
        let size = [2 * layout[0].len() as u32, 2 * layout.len() as u32];
        folder.picture("a.png", size, |x, y| [layout[y as usize / 2].as_bytes()[x as usize / 2], y as u8 % 2, 0, 255]);
        let cube = folder.texture("texture = 'a.png', shape = 'cube'").unwrap();
        assert_eq!((cube.data.size, reds(&cube, 1)), ([2, 2, 6], b"123456".to_vec()));
        let first_rows: Vec<u8> = texels(&cube, 0).iter().step_by(4).map(|texel| texel[1]).collect();
        assert_eq!(first_rows, [0, 0, 0, 0, 0, u8::from(layout.len() == 4)]);
    }
    let files: Vec<_> = (0..6).map(|face| folder.picture(&format!("{face}.png"), [1, 1], |_, _| gray(face))).collect();
    let settings = ImportSettings { shape: TextureShape::Cube(CubeLayout::Auto), ..ImportSettings::default() };
    assert_eq!(reds(&on_disk().texture(&files, &settings).unwrap(), 0), [0, 1, 2, 3, 4, 5]);
    assert!(on_disk().texture(&files[..5], &settings).unwrap_err().message.contains("six"));
}

#[test]
fn projected_cubemaps_show_each_direction_on_its_face() {
    use std::f32::consts::{PI, TAU};
    let folder = Folder::new();
    let color = |direction: glam::Vec3| (direction * 127.0 + 128.0).extend(255.0).to_array().map(|c| c as u8);
    folder.picture("lat-long.png", [128, 64], |x, y| {
        let (around, down) = (((x as f32 + 0.5) / 128.0 - 0.5) * TAU, (y as f32 + 0.5) / 64.0 * PI);
        color([around.sin() * down.sin(), down.cos(), around.cos() * down.sin()].into())
    });
    folder.picture("ball.png", [64, 64], |x, y| {
        let offset = glam::Vec2::new(x as f32 - 31.5, 31.5 - y as f32).clamp_length_max(32.0) / 32.0;
        color(glam::Vec3::Z.reflect(offset.extend(-(1.0 - offset.length_squared()).max(0.0).sqrt())))
    });
    // The first texel of each face, as Direct3D lays them out.
    let corners = [[1, 1, 1], [-1, 1, -1], [-1, 1, -1], [-1, -1, 1], [-1, 1, 1], [1, 1, -1]];
    for name in ["lat-long", "ball"] {
        let cube = folder.texture(&format!("texture = '{name}.png', shape = 'cube'")).unwrap();
        for (found, corner) in texels(&cube, 0).iter().step_by(32 * 32).zip(corners) {
            let expected = color(glam::IVec3::from(corner).as_vec3().normalize());
            assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) < 5), "{name}: {found:?} {expected:?}");
        }
    }
}

#[test]
fn volumes_halve_their_depth_and_arrays_do_not() {
    let folder = Folder::new();
    folder.picture("grid.png", [4, 4], |x, y| gray(10 * (x / 2 + y / 2 * 2)));
    folder.picture("strip.png", [8, 2], |x, _| gray(10 * (x / 2)));
    let volume = folder.texture("texture = 'grid.png', shape = '3d', grid = [2, 2]").unwrap();
    let array = folder.texture("texture = 'strip.png', shape = 'array'").unwrap();
    assert_eq!((volume.data.size, reds(&volume, 1), reds(&volume, 2)), ([2, 2, 4], vec![5, 25], vec![15]));
    assert_eq!((array.data.levels.len(), reds(&array, 1)), (2, vec![0, 10, 20, 30]));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_picture_is_refused_or_sound(
        (extension, bytes) in prop::sample::select(encoded()),
        changes in prop::collection::vec((any::<usize>(), 0u8..8), 1..3),
    ) {
        if let Ok(texture) = load_picture(extension, &damaged(&bytes, &changes, None)) {
            for (level, texels) in texture.data.levels.iter().enumerate() {
                let count = match texels {
                    Texels::Rgba8(all) => all.len(),
                    Texels::Rgba16(all) => all.len(),
                    Texels::Rgba16Float(all) => all.len(),
                };
                prop_assert_eq!(count as u32, texture.data.level_size(level).iter().product::<u32>());
            }
        }
    }
}
