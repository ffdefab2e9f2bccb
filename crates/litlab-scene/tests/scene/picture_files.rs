//! The many forms of TIFF, PSD and EXR files, and pictures of 16 bits. Each picture is one row.

use std::io::Cursor;

use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};
use litlab_frame::Texels;
use litlab_scene::*;

use crate::support::*;

const BITS: u16 = 258;
const COMPRESSION: u16 = 259;
const INTERPRETATION: u16 = 262;
const CHANNELS: u16 = 277;
const PALETTE: u16 = 320;
const TILE_WIDTH: u16 = 322;
const EXTRA: u16 = 338;

/// A big-endian TIFF file, whose tags all hold SHORTs.
fn tiff(width: u16, tags: &[(u16, &[u16])], strips: &[&[u8]]) -> Vec<u8> {
    let mut data = strips.concat();
    let lengths: Vec<u16> = strips.iter().map(|strip| strip.len() as u16).collect();
    let starts: Vec<u16> = (0..strips.len()).map(|at| 8 + lengths[..at].iter().sum::<u16>()).collect();
    let (starts_tag, lengths_tag) =
        if tags.iter().any(|(tag, _)| *tag == TILE_WIDTH) { (324, 325) } else { (273, 279) };
    let mut tags = [tags, &[(256, &[width][..]), (257, &[1]), (starts_tag, &starts), (lengths_tag, &lengths)]]
        .concat()
        .iter()
        .map(|(tag, values)| (*tag, values.to_vec()))
        .collect::<Vec<_>>();
    tags.sort();
    let mut directory = (tags.len() as u16).to_be_bytes().to_vec();
    for (tag, values) in tags {
        let mut value: Vec<u8> = values.iter().flat_map(|value| value.to_be_bytes()).collect();
        if value.len() > 4 {
            let place = 8 + data.len() as u32;
            data.extend(std::mem::replace(&mut value, place.to_be_bytes().into()));
        }
        value.resize(4, 0);
        directory.extend([&tag.to_be_bytes()[..], &[0, 3], &(values.len() as u32).to_be_bytes(), &value].concat());
    }
    [b"MM\0*", &(8 + data.len() as u32).to_be_bytes()[..], &data, &directory, &[0; 4]].concat()
}

/// `planes` holds a row for each channel.
fn psd(mode: u8, depth: u8, width: u8, palette: &[u8], planes: &[&[u8]]) -> Vec<u8> {
    let header = [0, planes.len() as u8, 0, 0, 0, 1, 0, 0, 0, width, 0, depth, 0, mode];
    [b"8BPS\0\x01", &[0; 6][..], &header, &(palette.len() as u32).to_be_bytes(), palette, &[0; 10], &planes.concat()]
        .concat()
}

fn top_level(extension: &str, bytes: &[u8]) -> Texels {
    load_picture(extension, bytes).unwrap().data.levels[0].clone()
}

fn halves(texel: [f32; 4]) -> Texels {
    Texels::Rgba16Float(vec![texel.map(half::f16::from_f32)])
}

#[test]
fn the_first_extra_channel_of_a_tiff_is_alpha_whatever_it_is_called() {
    for extra in [&[0][..], &[1], &[2], &[0, 0], &[1, 0, 0]] {
        for (interpretation, first, second) in [(2, &[1, 2, 3][..], &[5, 6, 7][..]), (1, &[1], &[5])] {
            let rest = vec![99; extra.len() - 1];
            let row = [first, &[4], &rest, second, &[8], &rest].concat();
            let tags = [
                (BITS, &[8][..]),
                (INTERPRETATION, &[interpretation]),
                (CHANNELS, &[row.len() as u16 / 2]),
                (EXTRA, extra),
            ];
            let expected =
                if interpretation == 2 { [[1, 2, 3, 4], [5, 6, 7, 8]] } else { [[1, 1, 1, 4], [5, 5, 5, 8]] };
            assert_eq!(top_level("tif", &tiff(2, &tags, &[&row])), Texels::Rgba8(expected.into()), "{extra:?}");
        }
    }
}

#[test]
fn tiff_samples_may_be_planar_packed_or_predicted() {
    const PLANAR: (u16, &[u16]) = (284, &[2]);
    const DIFFERENCES: (u16, &[u16]) = (317, &[2]);
    let rgba = [(BITS, &[8][..]), (INTERPRETATION, &[2]), (CHANNELS, &[4]), (EXTRA, &[0])];
    for (tag, strips) in [
        (PLANAR, &[&[1, 5][..], &[2, 6], &[3, 7], &[4, 8]][..]),
        (DIFFERENCES, &[&[1, 2, 3, 4, 4, 4, 4, 4]]),
        ((COMPRESSION, &[32773]), &[&[7, 1, 2, 3, 4, 5, 6, 7, 8]]),
    ] {
        let file = tiff(2, &[&rgba[..], &[tag]].concat(), strips);
        assert_eq!(top_level("tif", &file), Texels::Rgba8(vec![[1, 2, 3, 4], [5, 6, 7, 8]]), "{tag:?}");
    }
}

#[test]
fn tiff_tiles_may_overhang_the_picture() {
    // Two planes of two tiles, each filled with its number.
    let tiles = [1, 2, 3, 4].map(|number| [number; 256]);
    let tags =
        [(BITS, &[8][..]), (INTERPRETATION, &[1]), (CHANNELS, &[2]), (284, &[2]), (TILE_WIDTH, &[16]), (323, &[16])];
    let file = tiff(17, &tags, &tiles.each_ref().map(|tile| &tile[..]));
    assert_eq!(top_level("tif", &file), Texels::Rgba8([vec![[1, 1, 1, 3]; 16], vec![[2, 2, 2, 4]]].concat()));
}

#[test]
fn tiff_palettes_and_greys_have_any_depth() {
    for (bits, row) in [(1, &[0b1000_0000][..]), (2, &[0b0100_0000]), (4, &[0x10]), (8, &[1, 0])] {
        let count = 1 << bits;
        let mut palette = vec![0; 3 * count];
        (palette[0], palette[count + 1]) = (10 * 257, 200 * 257);
        let file = tiff(2, &[(BITS, &[bits]), (INTERPRETATION, &[3]), (PALETTE, &palette)], &[row]);
        assert_eq!(top_level("tif", &file), Texels::Rgba8(vec![[0, 200, 0, 255], [10, 0, 0, 255]]));
        let step = (255 / (count - 1)) as u8;
        for (interpretation, levels) in [(1, [step, 0]), (0, [255 - step, 255])] {
            let file = tiff(2, &[(BITS, &[bits]), (INTERPRETATION, &[interpretation])], &[row]);
            assert_eq!(top_level("tif", &file), Texels::Rgba8(levels.map(|gray| [gray, gray, gray, 255]).into()));
        }
    }
}

#[test]
fn inks_and_chroma_become_colours() {
    let cmyk =
        tiff(1, &[(BITS, &[8]), (INTERPRETATION, &[5]), (CHANNELS, &[5]), (EXTRA, &[0])], &[&[255, 55, 0, 0, 9]]);
    assert_eq!(top_level("tif", &cmyk), Texels::Rgba8(vec![[0, 200, 255, 9]]));
    assert_eq!(top_level("psd", &psd(4, 8, 1, &[], &[&[0], &[200], &[255], &[255], &[9]])), top_level("tif", &cmyk));
    let ycbcr = tiff(1, &[(BITS, &[8]), (INTERPRETATION, &[6]), (CHANNELS, &[3]), (530, &[1, 1])], &[&[100, 128, 178]]);
    assert_eq!(top_level("tif", &ycbcr), Texels::Rgba8(vec![[170, 64, 100, 255]]));
    let lab = tiff(1, &[(BITS, &[8]), (INTERPRETATION, &[8]), (CHANNELS, &[3])], &[&[0; 3]]);
    let error = load_picture("tif", &lab).unwrap_err();
    assert!(error.code == "unsupported" && error.message.contains("Lab"), "{error}");
}

#[test]
fn psd_files_may_be_indexed_or_bitmaps() {
    let mut palette = [0; 768];
    (palette[7], palette[512 + 7]) = (30, 60);
    assert_eq!(top_level("psd", &psd(2, 8, 1, &palette, &[&[7]])), Texels::Rgba8(vec![[30, 0, 60, 255]]));
    assert_eq!(top_level("psd", &psd(0, 1, 2, &[], &[&[0x80]])), Texels::Rgba8(vec![[0, 0, 0, 255], [255; 4]]));
}

#[test]
fn sixteen_bits_are_kept_in_every_format() {
    let mut png = Cursor::new(Vec::new());
    let picture = image::ImageBuffer::from_pixel(1, 1, image::LumaA([0x8001_u16, 0x1234]));
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let tags = [(BITS, &[16][..]), (INTERPRETATION, &[1]), (CHANNELS, &[2]), (EXTRA, &[2])];
    for (extension, file) in [
        ("png", png.into_inner()),
        ("tif", tiff(1, &tags, &[&[0x80, 1, 0x12, 0x34]])),
        ("psd", psd(1, 16, 1, &[], &[&[0x80, 1], &[0x12, 0x34]])),
    ] {
        assert_eq!(top_level(extension, &file), Texels::Rgba16(vec![[0x8001, 0x8001, 0x8001, 0x1234]]), "{extension}");
    }
    let slope = load_picture("psd", &psd(1, 16, 2, &[], &[&[0x80, 0, 0x80, 2]])).unwrap();
    assert_eq!(slope.data.levels[1], Texels::Rgba16(vec![[0x8001, 0x8001, 0x8001, 0xffff]]));
}

#[test]
fn one_channel_of_floats_is_grey() {
    let sample = 2.5_f32.to_be_bytes();
    let file = tiff(1, &[(BITS, &[32]), (INTERPRETATION, &[1]), (339, &[3])], &[&sample]);
    assert_eq!(top_level("tif", &file), halves([2.5, 2.5, 2.5, 1.0]));
    assert_eq!(top_level("psd", &psd(1, 32, 1, &[], &[&sample])), halves([2.5, 2.5, 2.5, 1.0]));
}

#[test]
fn exr_channels_are_found_by_name() {
    // Each channel holds its place in the list, from 1.
    for (names, expected) in [
        (&["Y"][..], [1.0, 1.0, 1.0, 1.0]),
        (&["Y", "A"], [1.0, 1.0, 1.0, 2.0]),
        (&["Z", "R"], [2.0, 2.0, 2.0, 1.0]),
        (&["G", "R"], [2.0, 1.0, 0.0, 1.0]),
        (&["X", "Y", "Z"], [1.0, 2.0, 3.0, 1.0]),
        (&["A", "height"], [2.0, 2.0, 2.0, 1.0]),
        (&["a.R", "R", "G", "B"], [2.0, 3.0, 4.0, 1.0]),
        (&["v.AO.R", "v.Combined.R", "v.Combined.G", "v.Combined.B", "v.Combined.A"], [2.0, 3.0, 4.0, 5.0]),
    ] {
        let channel = |(&name, value): (&&str, u8)| AnyChannel::new(name, FlatSamples::F32(vec![value.into()]));
        let mut file = Cursor::new(Vec::new());
        let image = Image::from_channels((1, 1), AnyChannels::sort(names.iter().zip(1..).map(channel).collect()));
        image.write().to_buffered(&mut file).unwrap();
        assert_eq!(top_level("exr", file.get_ref()), halves(expected), "{names:?}");
    }
}

#[test]
fn a_pngs_own_gamma_is_reported_where_unity_would_heed_it() {
    let (folder, mut assets) = (Folder::new(), on_disk());
    let plain = std::fs::read(folder.picture("a.png", [1, 1], |_, _| [0; 4])).unwrap();
    // A gamma of 1 and its checksum, after the header.
    let files =
        [folder.write("b.png", [&plain[..33], b"\0\0\0\x04gAMA\0\x01\x86\xa0\x31\xe8\x96\x5f", &plain[33..]].concat())];
    for heeds_png_gamma in [false, true, true] {
        assets.texture(&files, &ImportSettings { heeds_png_gamma, ..ImportSettings::default() }).unwrap();
        assert_eq!(assets.take_warnings().len(), usize::from(heeds_png_gamma));
    }
}

#[test]
fn grey_and_colour_pngs_are_filled_out_to_rgba() {
    use image::ColorType::*;
    for (color, samples, expected) in [
        (L8, &[7][..], [7, 7, 7, 255]),
        (La8, &[7, 9], [7, 7, 7, 9]),
        (Rgb8, &[1, 2, 3], [1, 2, 3, 255]),
        (Rgba8, &[1, 2, 3, 4], [1, 2, 3, 4]),
        (Rgb16, &[1, 1, 2, 2, 3, 3], [1, 2, 3, 255]),
    ] {
        let mut file = Cursor::new(Vec::new());
        image::write_buffer_with_format(&mut file, samples, 1, 1, color, image::ImageFormat::Png).unwrap();
        assert_eq!(decode_png(file.into_inner()).unwrap(), ([1, 1], vec![expected]), "{color:?}");
    }
}
