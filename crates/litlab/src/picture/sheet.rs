//! Labelled pictures side by side.

use crate::{Error, ErrorKind, Picture};

const GAP: usize = 4;
const BACKGROUND: [u8; 4] = [32, 32, 32, 255];
const INK: [u8; 4] = [235, 235, 235, 255];
/// Of the font, whose glyphs are 8 or 16 pixels wide.
const LINE_HEIGHT: usize = 16;
const MOST_LINES: usize = 3;

/// A grid of pictures with a label under each.
pub struct Sheet {
    columns: usize,
    rows: usize,
    cell_size: [usize; 2],
    cells: Vec<(Vec<String>, Picture)>,
}

impl Sheet {
    /// Room for `count` pictures of up to `cell_size`. A sheet that would be too large is refused here, before any
    /// of them is drawn.
    pub fn new(count: usize, columns: usize, cell_size: [u32; 2]) -> Result<Self, Error> {
        let columns = columns.clamp(1, count.max(1));
        let cell_size = cell_size.map(|side| side as usize);
        let sheet = Self { columns, rows: count.div_ceil(columns), cell_size, cells: Vec::new() };
        let size = sheet.size(MOST_LINES).map(|side| side.try_into().unwrap_or(u32::MAX));
        let too_large =
            |error: crate::Diagnostic| vec![error.with_help("the sheet is too large: choose a smaller size")];
        litlab_scene::check_picture_size(size).map_err(|error| Error::new(ErrorKind::Usage, too_large(error)))?;
        Ok(sheet)
    }

    /// Fills the next cell. Cells go row by row.
    pub fn push(&mut self, label: &str, picture: Picture) {
        self.cells.push((wrap(label, self.cell_size[0]), picture));
    }

    /// The whole sheet.
    pub fn finish(self) -> Picture {
        let lines = self.cells.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let ([width, height], [step_x, step_y]) = (self.size(lines), self.step(lines));
        let mut canvas = Canvas { width, pixels: vec![BACKGROUND; width * height] };
        for (index, (label, picture)) in self.cells.iter().take(self.columns * self.rows).enumerate() {
            let corner = [GAP + index % self.columns * step_x, GAP + index / self.columns * step_y];
            canvas.paste(picture, corner, self.cell_size);
            for (number, line) in label.iter().enumerate() {
                let indent = self.cell_size[0].saturating_sub(text_width(line)) / 2;
                canvas.write(line, [corner[0] + indent, corner[1] + self.cell_size[1] + GAP + number * LINE_HEIGHT]);
            }
        }
        Picture::from_rgba8([width as u32, height as u32], canvas.pixels)
    }

    fn step(&self, lines: usize) -> [usize; 2] {
        [self.cell_size[0] + GAP, self.cell_size[1] + lines * LINE_HEIGHT + 2 * GAP]
    }

    fn size(&self, lines: usize) -> [usize; 2] {
        let [x, y] = self.step(lines);
        [x.saturating_mul(self.columns), y.saturating_mul(self.rows)].map(|side| side.saturating_add(GAP))
    }
}

struct Canvas {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    fn paste(&mut self, picture: &Picture, [x, y]: [usize; 2], room: [usize; 2]) {
        let [width, height] = picture.size().map(|side| side as usize);
        let [x, y] = [x + room[0].saturating_sub(width) / 2, y + room[1].saturating_sub(height) / 2];
        let shown = width.min(room[0]);
        for (row, pixels) in picture.to_rgba8().chunks(width).take(room[1]).enumerate() {
            self.pixels[(y + row) * self.width + x..][..shown].copy_from_slice(&pixels[..shown]);
        }
    }

    fn write(&mut self, text: &str, [mut x, y]: [usize; 2]) {
        for glyph in text.chars().filter_map(glyph) {
            for (row, column) in
                (0..LINE_HEIGHT).flat_map(|row| (0..glyph.get_width()).map(move |column| (row, column)))
            {
                if glyph.get_pixel(column, row) && x + column < self.width {
                    self.pixels[(y + row) * self.width + x + column] = INK;
                }
            }
            x += glyph.get_width();
        }
    }
}

/// GNU Unifont has Chinese too, and looks the same on every machine.
fn glyph(character: char) -> Option<&'static unifont::Glyph> {
    unifont::get_glyph(character).or(unifont::get_glyph(char::REPLACEMENT_CHARACTER))
}

fn text_width(text: &str) -> usize {
    text.chars().filter_map(glyph).map(unifont::Glyph::get_width).sum()
}

/// Breaks between words, or inside one that is too long for a line. What does not fit ends in an ellipsis.
fn wrap(label: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in label.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}")) <= width => line.push(' '),
            _ => lines.push(String::new()),
        }
        for character in word.chars() {
            match lines.last_mut() {
                Some(line) if line.is_empty() || text_width(&format!("{line}{character}")) <= width => {
                    line.push(character)
                }
                _ => lines.push(character.into()),
            }
        }
    }
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES);
        lines[MOST_LINES - 1].pop();
        lines[MOST_LINES - 1].push('…');
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn labels_wrap_by_their_width_in_pixels() {
        assert_eq!(wrap("phong _Gloss=8", 112), ["phong _Gloss=8"]);
        assert_eq!(wrap("phong _Gloss=8", 111), ["phong", "_Gloss=8"]);
        assert_eq!(wrap("漫反射", 32), ["漫反", "射"]);
        assert_eq!(wrap("abcdefghijklm", 32), ["abcd", "efgh", "ijk…"]);
    }
}
