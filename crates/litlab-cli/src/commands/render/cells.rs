//! The scenes behind one picture: each input with each combination of swept values.

use std::path::{Path, PathBuf};

use litlab::{Error, Host, LoadOptions, Scene};

use crate::flags::parse_assignment;

const MAX_SHEET_CELLS: usize = 1024;
/// More pictures than this in one row are folded into a grid.
const LONGEST_ROW: usize = 5;

/// A property or scene key, and the values to show it with.
#[derive(Clone)]
pub struct Sweep {
    name: String,
    values: Vec<String>,
}

pub fn parse_sweep(text: &str) -> Result<Sweep, &'static str> {
    let (name, values) = parse_assignment(text)?;
    let values: Vec<String> = values.split(':').map(|value| value.trim().into()).collect();
    if values.iter().any(String::is_empty) { Err("expected NAME=A:B:C") } else { Ok(Sweep { name, values }) }
}

pub struct Cell {
    pub label: String,
    pub scene: Scene,
}

/// Row by row: the last sweep changes fastest, and the input slowest.
pub fn load(host: &Host, inputs: &[PathBuf], sweeps: &[Sweep], options: &LoadOptions) -> Result<Vec<Cell>, Error> {
    let count = sweeps.iter().fold(inputs.len(), |count, sweep| count.saturating_mul(sweep.values.len()));
    if count > MAX_SHEET_CELLS {
        return Err(Error::usage(format!("{count} pictures are more than the limit of {MAX_SHEET_CELLS} on a sheet")));
    }
    let mut combinations: Vec<Vec<(String, String)>> = vec![Vec::new()];
    for Sweep { name, values } in sweeps {
        let extended =
            |earlier: Vec<_>| values.iter().map(move |value| [&earlier[..], &[(name.clone(), value.clone())]].concat());
        combinations = combinations.into_iter().flat_map(extended).collect();
    }
    let mut cells = Vec::new();
    for input in inputs {
        for combination in &combinations {
            let name = (inputs.len() > 1).then(|| short_name(input, inputs));
            let words = name.into_iter().chain(combination.iter().map(|(name, value)| format!("{name}={value}")));
            let mut options = options.clone();
            options.set.extend_from_slice(combination);
            cells.push(Cell { label: words.collect::<Vec<_>>().join(" "), scene: host.load(input, &options)? });
        }
    }
    Ok(cells)
}

/// A column for each value of the last sweep, where that leaves something for the rows.
pub fn columns(cells: usize, sweeps: &[Sweep]) -> usize {
    match sweeps.last().map(|sweep| sweep.values.len()) {
        Some(values) if values > 1 && values < cells => values,
        _ if cells <= LONGEST_ROW => cells,
        _ => (cells - 1).isqrt() + 1,
    }
}

/// The stem, unless another input has the same.
fn short_name(input: &Path, all: &[PathBuf]) -> String {
    let is_shared = all.iter().any(|other| other != input && other.file_stem() == input.file_stem());
    let stem = if is_shared { None } else { input.file_stem() };
    stem.unwrap_or(input.as_os_str()).to_string_lossy().into()
}
