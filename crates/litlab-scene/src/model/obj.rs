//! OBJ files. ufbx reads them, but takes any text for an empty model, tells the size of a real one only once it has read
//! it all, and gives no line with a fault.

use litlab_source::{Code, Diagnostic};

use super::{Model, ModelSettings, fbx};
use crate::error::invalid_asset;
use crate::limits::MeshBudget;
use crate::{Assets, Result, TextFile};

pub fn import(assets: &mut Assets, file: TextFile, settings: &ModelSettings) -> Result<Model> {
    file.refuse_merge_conflict()?;
    let material_libraries = survey(file.text)?;
    let model =
        fbx::parse(file.text.as_bytes(), ufbx::FileFormat::Obj).and_then(|scene| fbx::convert(&scene, settings));
    let model =
        model.map_err(|error| if error.code == Code::InvalidAsset { fault(file).unwrap_or(error) } else { error })?;
    if file.open_line().is_some_and(is_unfinished) {
        assets.warn(file.cut_short("it ends in the middle of a line"));
    }
    Ok(Model { material_libraries, ..model })
}

/// Up to any comment.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}

/// Refuses what is too large or no model, and returns the names of its material files.
fn survey(text: &str) -> Result<Vec<String>> {
    let (mut budget, mut libraries, mut has_known, mut has_unknown) = (MeshBudget::default(), Vec::new(), false, false);
    for line in text.lines() {
        let mut words = words(line);
        match words.next() {
            Some("f") => {
                let corners = words.count();
                budget.spend(corners, corners.saturating_sub(2))?;
            }
            Some("mtllib") => libraries.push(words.collect::<Vec<_>>().join(" ")),
            Some("v" | "o" | "g") => has_known = true,
            other => has_unknown |= other.is_some(),
        }
    }
    libraries.sort();
    libraries.dedup();
    if has_unknown && !has_known && libraries.is_empty() {
        Err(invalid_asset("it is not an OBJ model"))
    } else {
        Ok(libraries)
    }
}

/// Many whole files lack a last line break. They end in a face whose corners are all written alike, or in a comment.
fn is_unfinished(last_line: &str) -> bool {
    let form = |corner: &str| (corner.matches('/').count(), corner.ends_with('/'));
    match words(last_line).collect::<Vec<_>>()[..] {
        ["f", first, _, .., last] => form(first) != form(last),
        ["f" | "v" | "vt" | "vn" | "usemtl", ..] => true,
        _ => false,
    }
}

/// The first line that the parser may have stumbled over.
fn fault(file: TextFile) -> Option<Diagnostic> {
    let vertices = file.text.lines().filter(|line| words(line).next() == Some("v")).count() as u64;
    let is_vertex = |corner: &str| {
        let index = corner.split('/').next().and_then(|index| index.parse::<i64>().ok());
        index.is_some_and(|index| (1..=vertices).contains(&index.unsigned_abs()))
    };
    let reason = |line: &str| {
        let mut words = words(line);
        let wanted = match words.next()? {
            _ if line.ends_with('\\') => return None,
            "f" => {
                return words.find(|corner| !is_vertex(corner)).map(|corner| format!("there is no vertex `{corner}`"));
            }
            "v" | "vn" => 3,
            "vt" => 2,
            _ => return None,
        };
        let numbers = words.take_while(|word| word.parse::<f64>().is_ok()).count();
        (numbers < wanted).then(|| format!("this line needs {wanted} numbers"))
    };
    let (line, reason) = file.text.lines().enumerate().find_map(|(at, line)| Some((at, reason(line)?)))?;
    let is_cut = line == file.last_line() && file.open_line().is_some();
    Some(file.damaged(line, if is_cut { "it is cut short in the middle of a line" } else { &reason }))
}
