//! What an OBJ file holds: lists of values, and groups of faces that pick from them.

use std::ops::Range;

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use super::statement::{index, name, number, painted_colors, statements, words};
use crate::error::invalid_asset;
use crate::limits::{MAX_MODEL_MEMORY_BYTES, MeshBudget, model_takes_too_much_memory};
use crate::{Result, TextFile};

#[derive(Default)]
pub struct Contents {
    pub positions: Vec<DVec3>,
    /// For the first positions, as far as any has one.
    pub colors: Vec<Option<[f32; 4]>>,
    pub uvs: Vec<[f32; 2]>,
    pub normals: Vec<Vec3>,
    /// Unity divides a file by its groups, not by its objects.
    pub groups: Vec<Group>,
    pub has_smoothing_groups: bool,
    /// What follows each `mtllib`.
    pub libraries: Vec<String>,
}

#[derive(Default)]
pub struct Group {
    pub name: String,
    /// That of its first face, from 0.
    line: usize,
    pub corners: Vec<Corner>,
    /// In order of first use. Faces without a material are in the first.
    pub parts: Vec<Part>,
}

/// Its position exists. The others may be past the ends of their lists.
pub struct Corner {
    pub position: u32,
    pub uv: Option<u32>,
    pub normal: Option<u32>,
}

#[derive(Default)]
pub struct Part {
    pub material: String,
    /// Runs of the group's corners. Points and lines have corners, but no face.
    pub faces: Vec<Range<u32>>,
}

/// Fails with what is wrong with a line.
type Outcome<T = ()> = std::result::Result<T, String>;

pub fn read(file: TextFile) -> Result<Contents> {
    let mut reader = Reader { totals: survey(file.text)?, next_group: Some(String::new()), ..Reader::default() };
    for (line, statement) in statements(file.text) {
        reader.line = line;
        reader.statement(&statement).map_err(|reason| {
            let is_cut = line == file.last_line() && file.open_line().is_some();
            file.damaged(line, if is_cut { "it is cut short in the middle of a line" } else { &reason })
        })?;
    }
    let Reader { mut contents, painted, .. } = reader;
    for Group { corners, line, .. } in &contents.groups {
        let uvs = corners.iter().filter_map(|corner| corner.uv).min();
        let normals = corners.iter().filter_map(|corner| corner.normal).min();
        let is_past = |least: Option<u32>, count: usize| least.is_some_and(|least| least as usize >= count);
        if is_past(uvs, contents.uvs.len()) || is_past(normals, contents.normals.len()) {
            return Err(file.damaged(*line, "the `vt` or `vn` lines that the faces from here on name do not exist"));
        }
    }
    if !painted.is_empty() {
        contents.colors = painted;
    }
    contents.has_smoothing_groups &= contents.groups.iter().any(|group| !group.corners.is_empty());
    contents.libraries.sort();
    contents.libraries.dedup();
    Ok(contents)
}

/// Of the whole file, since a face may come before its values.
#[derive(Default)]
struct Totals {
    positions: usize,
    uvs: usize,
    normals: usize,
}

/// Refuses what is too large or no model, before any memory is spent on it.
fn survey(text: &str) -> Result<Totals> {
    /// Roughly what a node with a mesh takes, and what a material or a library does.
    const GROUP_BYTES: u64 = 1024;
    const NAME_BYTES: u64 = 128;
    let (mut totals, mut budget, mut bytes) = (Totals::default(), MeshBudget::default(), 0);
    let (mut has_known, mut has_other) = (false, false);
    for (_, statement) in statements(text) {
        let mut words = words(&statement);
        let Some(keyword) = words.next() else { continue };
        has_known |= matches!(keyword, "v" | "o" | "g" | "mtllib");
        has_other |= keyword != "f";
        match keyword {
            "v" => totals.positions += 1,
            "vt" => totals.uvs += 1,
            "vn" => totals.normals += 1,
            "f" => {
                let corners = words.count();
                budget.spend(corners, corners.saturating_sub(2))?;
            }
            "l" | "p" => budget.spend(words.count(), 0)?,
            "g" => bytes += GROUP_BYTES,
            "usemtl" | "mtllib" => bytes += NAME_BYTES,
            _ => {}
        }
    }
    bytes += totals.positions as u64 * (size_of::<DVec3>() + size_of::<Option<[f32; 4]>>()) as u64;
    bytes += (totals.uvs + totals.normals) as u64 * size_of::<Vec3>() as u64;
    if bytes > MAX_MODEL_MEMORY_BYTES {
        return Err(model_takes_too_much_memory());
    }
    if has_other && !has_known {
        return Err(invalid_asset("it is not an OBJ model"));
    }
    Ok(totals)
}

#[derive(Default)]
struct Reader {
    contents: Contents,
    totals: Totals,
    line: usize,
    painted: Vec<Option<[f32; 4]>>,
    /// The name of a group that begins with the next face.
    next_group: Option<String>,
    /// Empty for none.
    material: String,
    /// The last group's part for each material.
    part_numbers: FxHashMap<String, usize>,
    /// That of `material`, once a face has asked for it.
    part_number: Option<usize>,
}

impl Reader {
    fn statement(&mut self, line: &str) -> Outcome {
        let (mut words, contents) = (words(line), &mut self.contents);
        match words.next() {
            Some("v") => {
                contents.positions.push(numbers(&mut words)?.into());
                if let (Some(r), Some(g), Some(b)) = (words.next(), words.next(), words.next()) {
                    let color = numbers([r, g, b, words.next().unwrap_or("1")].into_iter());
                    let color = color.map_err(|_| "this vertex's colour is not made of numbers")?;
                    contents.colors.resize(contents.positions.len() - 1, None);
                    contents.colors.push(Some(color.map(|channel| channel as f32)));
                }
            }
            Some("vt") => contents.uvs.push(numbers(words)?.map(|value| value as f32)),
            Some("vn") => contents.normals.push(DVec3::from(numbers(words)?).as_vec3()),
            Some("f") => {
                let (part, face) = self.corners(words)?;
                if face.len() > 2 {
                    part.faces.push(face);
                }
            }
            Some("p") if words.clone().next().is_some() => _ = self.corners(words)?,
            Some("l") if words.clone().nth(1).is_some() => _ = self.corners(words)?,
            Some("g") => self.next_group = Some(name(line)),
            Some("usemtl") => (self.material, self.part_number) = (name(line), None),
            Some("s") => contents.has_smoothing_groups |= words.next().is_some(),
            Some("mtllib") if name(line).is_empty() => return Err("this line names no file".into()),
            Some("mtllib") => contents.libraries.push(words.collect::<Vec<_>>().join(" ")),
            Some(_) => {}
            None => self.painted.extend(painted_colors(line).map(Some)),
        }
        Ok(())
    }

    /// Adds them to the last group, and returns their material's part and their place.
    fn corners<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> Outcome<(&mut Part, Range<u32>)> {
        let Contents { positions, uvs, normals, groups, .. } = &mut self.contents;
        if let Some(name) = self.next_group.take() {
            groups.push(Group { name, line: self.line, parts: vec![Part::default()], ..Group::default() });
            (self.part_numbers, self.part_number) = Default::default();
        }
        let last = groups.len() - 1;
        let Group { corners, parts, .. } = &mut groups[last];
        let first = corners.len() as u32;
        for word in words {
            let mut indices = word.as_bytes().split(|&byte| byte == b'/');
            let [position, uv, normal] =
                [positions.len(), uvs.len(), normals.len()].map(|count| index(indices.next()?, count));
            let position = position.filter(|&at| (at as usize) < self.totals.positions);
            corners.push(Corner {
                position: position.ok_or_else(|| format!("there is no vertex `{word}`"))?,
                uv,
                normal,
            });
            if (uv.is_some() && self.totals.uvs == 0) || (normal.is_some() && self.totals.normals == 0) {
                return Err(format!("`{word}` needs a `vt` or `vn` line, and the file has none"));
            }
        }
        let part = *self.part_number.get_or_insert_with(|| {
            if self.material.is_empty() {
                return 0;
            }
            let new = self.part_numbers.len();
            *self.part_numbers.entry(self.material.clone()).or_insert_with(|| {
                parts.resize_with(new + 1, Part::default);
                parts[new].material.clone_from(&self.material);
                new
            })
        });
        Ok((&mut parts[part], first..corners.len() as u32))
    }
}

fn numbers<'a, const N: usize>(mut words: impl Iterator<Item = &'a str>) -> Outcome<[f64; N]> {
    let mut numbers = [0.0; N];
    for slot in &mut numbers {
        *slot = words.next().and_then(number).ok_or_else(|| format!("this line needs {N} numbers"))?;
    }
    Ok(numbers)
}
