//! From a file's bytes to its document and buffers. The `gltf` crate refuses some valid files, so it is shown only the
//! parts that litlab reads, in the forms that it knows.

use std::path::Path;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::Document;
use gltf::json::Root;
use gltf::json::validation::Error;
use litlab_source::{Code, Diagnostic};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::accessor::out_of_range;
use crate::error::invalid_asset;
use crate::paths::folder_of;
use crate::{Assets, Result, TextFile};

/// How the names of the extensions start that litlab reads, or that concern only materials, pictures and lights.
const HARMLESS_EXTENSIONS: [&str; 8] = [
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_animation_",
];
/// These change what is seen, even in a file that does not require them.
const VISIBLE_EXTENSIONS: [&str; 2] = ["EXT_mesh_gpu_instancing", "KHR_node_visibility"];

pub fn read(assets: &mut Assets, path: &Path, bytes: &[u8]) -> Result<(Document, Vec<Vec<u8>>)> {
    let (text, mut blob) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let mut json = TextFile { path, text: litlab_source::decode(text).trim_end_matches('\0') }.json()?;
    if json["asset"]["version"].as_str().is_some_and(|version| version.starts_with('1')) {
        return Err(first_version());
    }
    check_extensions(assets, path, &json)?;
    simplify(&mut json);
    let document = validated(&json)?;
    let buffer = |buffer: gltf::Buffer| match buffer.source() {
        // One without data is the stand-in of an extension, and fails when it is read.
        gltf::buffer::Source::Bin => Ok(blob.take().unwrap_or_default().to_vec()),
        gltf::buffer::Source::Uri(uri) => read_uri(assets, folder_of(path), uri),
    };
    let buffers = document.buffers().map(buffer).collect::<Result<_>>()?;
    Ok((document, buffers))
}

/// The JSON chunk and the binary one. Other chunks are passed over.
fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let number = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    if number(bytes, 4).ok_or_else(out_of_range)? == 1 {
        return Err(first_version());
    }
    let mut rest = number(bytes, 8).and_then(|length| bytes.get(12..length)).ok_or_else(out_of_range)?;
    let mut chunks = Vec::new();
    while let Some(length) = number(rest, 0) {
        let (data, after) = rest.get(8..).and_then(|data| data.split_at_checked(length)).ok_or_else(out_of_range)?;
        chunks.push((&rest[4..8], data));
        rest = after;
    }
    let chunk = |wanted: &[u8]| chunks.iter().find(|(kind, _)| *kind == wanted).map(|&(_, data)| data);
    Ok((chunk(b"JSON").ok_or_else(out_of_range)?, chunk(b"BIN\0")))
}

fn first_version() -> Diagnostic {
    Diagnostic::error(Code::Unsupported, "litlab reads glTF 2, not glTF 1")
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The objects in a list that `holder` may have.
fn objects_mut<'a>(holder: &'a mut Object, key: &str) -> impl Iterator<Item = &'a mut Object> {
    holder.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}

type Object = serde_json::Map<String, Value>;

fn check_extensions(assets: &mut Assets, path: &Path, json: &Value) -> Result<()> {
    let [used, required] = ["extensionsUsed", "extensionsRequired"]
        .map(|key| items(&json[key]).filter_map(Value::as_str).collect::<Vec<_>>());
    // Unless it is required, a file should hold its meshes uncompressed as well.
    let lacks_plain_data = || {
        let positions = items(&json["meshes"]).flat_map(|mesh| items(&mesh["primitives"]));
        let mut accessors = positions.filter_map(|primitive| primitive["attributes"]["POSITION"].as_u64());
        accessors.any(|at| json["accessors"][at as usize]["bufferView"].is_null())
    };
    let mut needed = required.iter().chain(if lacks_plain_data() { &used[..] } else { &[] });
    if let Some(name) = needed.find(|name| name.ends_with("compression")) {
        return Err(Diagnostic::error(Code::Unsupported, format!("litlab cannot read meshes that need {name}")));
    }
    let unknown = required.iter().filter(|name| !HARMLESS_EXTENSIONS.iter().any(|start| name.starts_with(start)));
    for name in unknown.chain(used.iter().filter(|name| VISIBLE_EXTENSIONS.contains(name))) {
        assets.pass_over(&format!("apply the glTF extension {name}"), path);
    }
    if ["KHR_mesh_quantization", "KHR_texture_transform"].iter().all(|name| used.contains(name)) {
        assets.pass_over("scale quantised UVs by KHR_texture_transform", path);
    }
    Ok(())
}

fn simplify(json: &mut Value) {
    whole_numbers(json);
    let Some(root) = json.as_object_mut() else { return };
    root.retain(|key, _| {
        matches!(
            &**key,
            "asset"
                | "accessors"
                | "buffers"
                | "bufferViews"
                | "materials"
                | "meshes"
                | "nodes"
                | "scene"
                | "scenes"
                | "skins"
        )
    });
    objects_mut(root, "materials").for_each(|material| material.retain(|key, _| key == "name"));
    objects_mut(root, "nodes").for_each(|node| node.retain(|key, _| key != "camera"));
    objects_mut(root, "scenes").for_each(|scene| _ = scene.entry("nodes").or_insert(json!([])));
    for primitive in objects_mut(root, "meshes").flat_map(|mesh| objects_mut(mesh, "primitives")) {
        let is_known = |name: &str| {
            let set = ["COLOR_", "TEXCOORD_", "JOINTS_", "WEIGHTS_"].iter().find_map(|start| name.strip_prefix(start));
            matches!(name, "POSITION" | "NORMAL" | "TANGENT") || set.is_some_and(|set| set.parse::<u32>().is_ok())
        };
        if let Some(attributes) = primitive.get_mut("attributes").and_then(Value::as_object_mut) {
            attributes.retain(|name, _| is_known(name));
        }
    }
}

/// An integer may be written as `3.0` or `1e2`.
fn whole_numbers(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(whole_numbers),
        Value::Object(fields) => fields.values_mut().for_each(whole_numbers),
        _ => {
            if let Some(number) = json.as_f64().filter(|&number| f64::from(number as u32) == number) {
                *json = (number as u32).into();
            }
        }
    }
}

/// Through text and the crate's own entry points, which keep its large parser and validator out of this crate's build.
fn validated(json: &Value) -> Result<Document> {
    let damaged = |detail: &str| invalid_asset(format!("it is damaged or not glTF ({detail})"));
    let text = serde_json::to_string(json).map_err(invalid_asset)?;
    let parse = || {
        Root::from_str(&text).map_err(|error| {
            // That place is not in the user's file.
            let place = format!(" at line {} column {}", error.line(), error.column());
            damaged(error.to_string().trim_end_matches(&place))
        })
    };
    let root = parse()?;
    // The validator follows these before it checks them.
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives.flat_map(|primitive| primitive.attributes.values()).any(|at| at.value() >= root.accessors.len()) {
        return Err(out_of_range());
    }
    match Document::from_json(root) {
        // It misses only what is optional or not needed: positions, their bounds, and an accessor's data.
        Err(gltf::Error::Validation(faults)) => match faults.iter().find(|(_, error)| *error != Error::Missing) {
            Some((path, error)) => Err(damaged(&format!("{path}: {error}"))),
            None => parse().map(Document::from_json_without_validation),
        },
        outcome => outcome.map_err(|error| damaged(&error.to_string())),
    }
}

fn read_uri(assets: &mut Assets, folder: &Path, uri: &str) -> Result<Vec<u8>> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let Some((kind, data)) = uri.strip_prefix("data:").and_then(|data| data.split_once(',')) else {
        let path = assets.find(folder, &percent_decode_str(uri).decode_utf8_lossy())?;
        return assets.read(&path);
    };
    let data: Vec<u8> = percent_decode_str(data).collect();
    if kind.ends_with(";base64") { BASE64.decode(data).map_err(invalid_asset) } else { Ok(data) }
}
