//! The material files of an OBJ model.

use std::path::Path;

use glam::Vec3;

use super::statement::words;
use crate::{Assets, ModelMaterial, ModelPicture, Result, TextFile, extension};

/// `written` is one file's name, which may hold spaces, or several.
pub fn read_library(assets: &mut Assets, folder: &Path, written: &str) -> Result<Vec<ModelMaterial>> {
    let is_several = written.split(' ').all(|name| extension(name) == "mtl");
    let mut materials = Vec::new();
    for name in written.split(|letter| letter == ' ' && is_several).filter(|name| !name.is_empty()) {
        let path = assets.find(folder, name)?;
        let bytes = assets.read(&path)?;
        materials.extend(parse(TextFile { path: &path, text: &litlab_source::decode(&bytes) }, assets)?);
    }
    Ok(materials)
}

fn parse(file: TextFile, assets: &mut Assets) -> Result<Vec<ModelMaterial>> {
    file.refuse_merge_conflict()?;
    let mut materials: Vec<ModelMaterial> = Vec::new();
    for (at, line) in file.text.lines().enumerate() {
        let words: Vec<&str> = words(line).collect();
        let Some((key, values)) = words.split_first() else { continue };
        let key = key.to_ascii_lowercase();
        if key == "newmtl" {
            materials.push(ModelMaterial::new(&values.join(" ")));
        }
        let Some(material) = materials.last_mut() else { continue };
        let is_open = || file.open_line().is_some_and(|open| std::ptr::eq(open, line));
        match apply(material, &key, values) {
            _ if is_open() && is_unfinished(&key, values) => {
                assets.warn(file.cut_short("it ends in the middle of a line"))
            }
            None if matches!(values, ["spectral" | "xyz", ..]) => {
                assets.pass_over("read spectral or CIE colours", file.path)
            }
            None => return Err(file.damaged(at, &format!("`{}` lacks its numbers", words[0]))),
            Some(()) => {}
        }
    }
    for material in materials.iter_mut().filter(|material| material.emission_picture.is_some()) {
        material.emission = Vec3::ONE;
    }
    Ok(materials)
}

fn is_unfinished(key: &str, values: &[&str]) -> bool {
    match values {
        [] => true,
        [.., name] if key.starts_with("map_") => extension(name).len() < 3,
        _ => key == "newmtl" || (key.starts_with('k') && values.len() < 3),
    }
}

/// Fails if a number is missing. Unity's material takes nothing from the other keys.
fn apply(material: &mut ModelMaterial, key: &str, values: &[&str]) -> Option<()> {
    let number = || values.last()?.parse::<f32>().ok();
    let color = || match numbers(values)[..] {
        [gray] => Some(Vec3::splat(gray)),
        [r, g, b, ..] => Some(Vec3::new(r, g, b)),
        _ => None,
    };
    match key {
        "kd" => material.color = color()?,
        "ke" => material.emission = color()?,
        "ns" => material.shininess = number()?,
        "d" => material.opacity = number()?,
        // Some programs write `Tr 1` for an opaque material.
        "tr" if number()? < 1.0 => material.opacity = 1.0 - number()?,
        "map_kd" => material.picture = picture(values, &mut 1.0),
        "map_ke" => material.emission_picture = picture(values, &mut 1.0),
        "map_bump" | "bump" | "norm" => material.normal_picture = picture(values, &mut material.bumpiness),
        "map_d" => material.has_opacity_picture = true,
        _ => {}
    }
    Some(())
}

fn numbers(words: &[&str]) -> Vec<f32> {
    words.iter().map_while(|word| word.parse().ok()).collect()
}

/// Options, and then a path that may hold spaces.
fn picture(mut words: &[&str], bumpiness: &mut f32) -> Option<ModelPicture> {
    let (mut tiling, mut offset) = ([1.0; 2], [0.0; 2]);
    while let [option, rest @ ..] = words
        && option.starts_with('-')
        && rest.len() > 1
    {
        let numbers = numbers(&rest[..(rest.len() - 1).min(3)]);
        let target: &mut [f32] = match *option {
            "-s" => &mut tiling,
            "-o" => &mut offset,
            "-bm" => std::slice::from_mut(bumpiness),
            _ => &mut [],
        };
        target.iter_mut().zip(&numbers).for_each(|(slot, &number)| *slot = number);
        // The others take one word, such as `on`.
        words = &rest[numbers.len().max(1)..];
    }
    Some(ModelPicture { tiling: tiling.into(), offset: offset.into(), ..ModelPicture::new(&words.join(" "))? })
}
