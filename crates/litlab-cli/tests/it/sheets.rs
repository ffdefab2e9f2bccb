//! Sheets and animations.

use std::io::BufReader;

use image::AnimationDecoder;
use image::codecs::{gif::GifDecoder, png::PngDecoder};

use crate::shell::{Shell, TINTED};

#[test]
fn inputs_are_rows_and_swept_values_are_columns() {
    let shell = Shell::new().file("b.shader", TINTED.replace("return _Tint", "return _Tint.bgra"));
    shell.run("render a.shader b.shader --size 128x40 --sweep _Tint=#ff0000:0,1,0:#0000ff -o sheet.png").exits(0);
    let sheet = shell.image("sheet.png").to_rgb8();
    let [red, green, blue] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    for (row, colours) in [[red, green, blue], [blue, green, red]].into_iter().enumerate() {
        let top = row as u32 * sheet.height() / 2;
        let found = [1, 3, 5].map(|sixth| sheet[(sheet.width() * sixth / 6, top + 22)].0);
        assert_eq!(found, colours);
    }
    assert!(sheet.pixels().any(|pixel| pixel.0 == [235; 3]), "there are no labels");
}

#[test]
fn time_runs_on_through_an_animation() {
    let shell = Shell::new();
    let reds = |frames: image::Frames| frames.map(|frame| frame.unwrap().buffer()[(4, 4)][0]).collect::<Vec<_>>();
    let open = |name: &str| BufReader::new(std::fs::File::open(shell.path(name)).unwrap());
    shell.run("render a.shader --size 8x8 --frames 3 --fps 5 --time 0.2 -o a.png").exits(0);
    assert_eq!(reds(PngDecoder::new(open("a.png")).unwrap().apng().unwrap().into_frames()), [102, 153, 204]);
    shell.run("render a.shader --size 8x8 --frames 2 --fps 5 -o a.gif").exits(0);
    assert_eq!(reds(GifDecoder::new(open("a.gif")).unwrap().into_frames()), [51, 102]);
}

#[test]
fn a_turntable_shows_the_back_halfway() {
    let shell = Shell::new();
    shell.run("render a.shader --mesh quad --size 8x8 --set camera.background=0,0,0 --turntable --frames 2").exits(0);
    let file = BufReader::new(std::fs::File::open(shell.path("a.render.png")).unwrap());
    let frames = PngDecoder::new(file).unwrap().apng().unwrap().into_frames();
    assert_eq!(frames.map(|frame| frame.unwrap().buffer()[(4, 4)][2]).collect::<Vec<_>>(), [153, 0]);
}

#[test]
fn oversized_sheets_and_animations_are_refused() {
    let shell = Shell::new();
    shell.run("render a.shader a.shader a.shader --size 8000x8000").exits(2).complains("limit");
    shell.run("render a.shader --frames 4000000000").exits(2).complains("limit");
    shell.run("render a.shader --frames 2 -o a.exr").exits(2).complains(".gif");
}

#[test]
fn a_gifs_delay_is_rounded_and_never_so_short_that_browsers_ignore_it() {
    let shell = Shell::new();
    for (fps, milliseconds) in [(15, 70), (25, 40), (30, 30), (60, 20), (100, 20)] {
        shell.run(&format!("render a.shader --size 8x8 --frames 2 --fps {fps} -o a.gif")).exits(0);
        let file = BufReader::new(std::fs::File::open(shell.path("a.gif")).unwrap());
        let first = GifDecoder::new(file).unwrap().into_frames().next().unwrap().unwrap();
        assert_eq!(first.delay().numer_denom_ms(), (milliseconds, 1));
    }
}
