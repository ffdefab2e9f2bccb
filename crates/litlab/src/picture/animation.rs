//! Looping animated PNG and GIF files.

use std::path::Path;

use litlab_files::{Disk, extension};

use super::encode::{png_encoder, png_samples, unencodable};
use crate::tools::write_file;
use crate::{Alpha, Error, Picture};

/// In all frames together, since the file is put together in memory.
const MAX_ANIMATION_PIXELS: u64 = 1 << 29;
/// From 1, the best palette, to 30, the quickest.
const GIF_PALETTE_SPEED: i32 = 10;
/// In hundredths of a second. Browsers show a shorter frame for a whole tenth.
const SHORTEST_GIF_FRAME: u16 = 2;

/// The timing of an animation, and what becomes of its alpha.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    /// How many there are.
    pub frames: u32,
    /// A GIF rounds each frame's length to a hundredth of a second, and is never faster than 50.
    pub frames_per_second: u16,
    /// A GIF keeps only whether it is zero.
    pub alpha: Alpha,
}

impl Animation {
    /// Draws each frame by its number, and writes a `.png` or `.gif` file atomically. All frames have one size.
    pub fn save(&self, path: &Path, mut draw: impl FnMut(u32) -> Result<Picture, Error>) -> Result<(), Error> {
        let encode = match extension(path).as_str() {
            "png" => Self::encode_png,
            "gif" => Self::encode_gif,
            _ => return Err(Error::usage(format!("an animation is a .png or a .gif, unlike `{}`", path.display()))),
        };
        let first = draw(0)?;
        let [width, height] = first.size();
        if (u64::from(width) * u64::from(height)).saturating_mul(self.frames.into()) > MAX_ANIMATION_PIXELS {
            let limit = format!("the limit of {MAX_ANIMATION_PIXELS} pixels (MAX_ANIMATION_PIXELS)");
            return Err(Error::usage(format!("{} frames of {width}x{height} are more than {limit}", self.frames)));
        }
        let mut frames = std::iter::once(Ok(first)).chain((1..self.frames).map(draw));
        let mut file = Vec::new();
        encode(self, &mut file, [width, height], &mut frames)?;
        write_file(&Disk, path, &file)
    }

    fn encode_png(&self, file: &mut Vec<u8>, size: [u32; 2], frames: Frames) -> Result<(), Error> {
        let mut encoder = png_encoder(file, size, self.alpha);
        encoder.set_animated(self.frames, 0).map_err(unencodable)?;
        encoder.set_frame_delay(1, self.frames_per_second).map_err(unencodable)?;
        let mut writer = encoder.write_header().map_err(unencodable)?;
        for frame in frames {
            writer.write_image_data(&png_samples(&frame?, self.alpha)).map_err(unencodable)?;
        }
        writer.finish().map_err(unencodable)
    }

    fn encode_gif(&self, file: &mut Vec<u8>, size: [u32; 2], frames: Frames) -> Result<(), Error> {
        let [width, height] = size.map(|side| u16::try_from(side).map_err(unencodable));
        let (width, height) = (width?, height?);
        let mut encoder = gif::Encoder::new(file, width, height, &[]).map_err(unencodable)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(unencodable)?;
        let hundredths = (100.0 / f32::from(self.frames_per_second.max(1))).round() as u16;
        for picture in frames {
            let picture = picture?;
            if picture.size() != size {
                return Err(unencodable("its frames differ in size"));
            }
            let mut pixels = picture.to_rgba8();
            if self.alpha == Alpha::Opaque {
                pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
            }
            let mut frame = gif::Frame::from_rgba_speed(width, height, pixels.as_flattened_mut(), GIF_PALETTE_SPEED);
            (frame.delay, frame.dispose) = (hundredths.max(SHORTEST_GIF_FRAME), gif::DisposalMethod::Background);
            encoder.write_frame(&frame).map_err(unencodable)?;
        }
        Ok(())
    }
}

type Frames<'a> = &'a mut dyn Iterator<Item = Result<Picture, Error>>;
