//! Draws each frame of a picture, a sheet or an animation, and keeps what it finds.

use std::collections::HashSet;

use litlab::{Diagnostic, Error, Picture, Renderer, Sheet};
use litlab_debug::{Debugger, ValueRange};
use serde::Serialize;

use super::Render;
use super::cells::{self, Cell};
use crate::output::Progress;

pub struct Job<'a> {
    flags: &'a Render,
    cells: &'a [Cell],
    frames: u32,
    renderer: Renderer,
    progress: Progress,
    found: Findings,
    /// Every frame and cell finds the same faults again.
    reported: HashSet<Diagnostic>,
}

/// Apart from errors and warnings, all of this is about the first frame.
#[derive(Default, Serialize)]
pub struct Findings {
    pub output: String,
    pub size: [u32; 2],
    #[serde(skip)]
    pub diagnostics: Vec<Diagnostic>,
    pub probes: Vec<Probe>,
    /// With `--show`, one for each cell.
    pub shown: Vec<ValueRange>,
}

#[derive(Serialize)]
pub struct Probe {
    pub x: u32,
    pub y: u32,
    pub color: [f32; 4],
}

impl<'a> Job<'a> {
    pub fn new(flags: &'a Render, renderer: Renderer, cells: &'a [Cell], frames: u32, progress: Progress) -> Self {
        progress.expect(cells.len().saturating_mul(frames as usize));
        Self { flags, cells, frames, renderer, progress, found: Findings::default(), reported: HashSet::new() }
    }

    pub fn draw(&mut self, frame: u32) -> Result<Picture, Error> {
        let picture = match self.cells {
            [only] if self.flags.sweep.is_empty() => self.draw_cell(only, frame)?,
            cells => {
                let columns = self.flags.columns.map_or(cells::columns(cells.len(), &self.flags.sweep), usize::from);
                let largest = [0, 1].map(|axis| cells.iter().map(|cell| cell.scene.size()[axis]).max().unwrap_or(1));
                let mut sheet = Sheet::new(cells.len(), columns, largest)?;
                for cell in cells {
                    sheet.push(&cell.label, self.draw_cell(cell, frame)?);
                }
                sheet.finish()
            }
        };
        if frame == 0 {
            self.found.size = picture.size();
            self.found.probes = self.flags.probe.iter().map(|&at| probe(&picture, at)).collect::<Result<_, _>>()?;
        }
        Ok(picture)
    }

    pub fn finish(self) -> Findings {
        self.found
    }

    fn draw_cell(&mut self, cell: &Cell, frame: u32) -> Result<Picture, Error> {
        let degrees = if self.flags.turntable { 360.0 * frame as f32 / self.frames as f32 } else { 0.0 };
        let scene = cell.scene.advanced(frame as f32 / f32::from(self.flags.fps), degrees);
        let (picture, diagnostics) = if let Some(shown) = &self.flags.show {
            let drawn =
                Debugger::new(&mut self.renderer).false_color(&scene, shown, self.flags.remap.unwrap_or_default())?;
            self.found.shown.extend((frame == 0).then_some(drawn.range));
            (drawn.picture, drawn.diagnostics)
        } else {
            let drawn = if frame == 0 {
                Debugger::new(&mut self.renderer).render(&scene)
            } else {
                self.renderer.render(&scene)
            }?;
            (drawn.picture, drawn.diagnostics)
        };
        self.found.diagnostics.extend(diagnostics.into_iter().filter(|found| self.reported.insert(found.clone())));
        self.progress.step();
        Ok(picture)
    }
}

fn probe(picture: &Picture, [x, y]: [u32; 2]) -> Result<Probe, Error> {
    let [width, height] = picture.size();
    let outside = || Error::usage(format!("pixel {x},{y} lies outside the {width}x{height} picture"));
    Ok(Probe { x, y, color: picture.pixel(x, y).ok_or_else(outside)? })
}
