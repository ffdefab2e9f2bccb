//! The binary form: a header, then tables of types, objects and other files, then the objects' data.

use std::ops::RangeInclusive;

use litlab_scene::Result;
use litlab_source::{Code, Diagnostic};

use super::cursor::{Cursor, damaged};
use super::type_tree::{Decoder, Field};
use super::{FileId, Guid, Object, Value, class};

/// From Unity 5.0 to Unity 6.
const VERSIONS: RangeInclusive<u64> = 14..=22;

struct Type {
    /// Before version 16, scripts have negative ones.
    class: i32,
    stripped: bool,
    root: Field,
}

struct Entry<'a> {
    id: FileId,
    data: &'a [u8],
    type_index: usize,
    stripped: bool,
}

/// The third word is the version, which is small. No text has three zero bytes in a row.
pub fn has_header(bytes: &[u8]) -> bool {
    matches!(bytes.get(8..12), Some([0, 0, 0, _]))
}

pub fn parse(bytes: &[u8]) -> Result<Vec<Object>> {
    let mut cursor = Cursor::new(bytes);
    let (version, data_start) = header(&mut cursor)?;
    let data = bytes.get(data_start..).ok_or_else(damaged)?;
    let types: Vec<Type> = list(&mut cursor, |cursor| read_type(cursor, version))?;
    let mut by_class: Vec<(i32, usize)> = types.iter().map(|found| found.class).zip(0..).collect();
    by_class.sort_unstable();
    let entries = list(&mut cursor, |cursor| entry(cursor, version, data, &by_class))?;
    list(&mut cursor, skip_script)?;
    let files = list(&mut cursor, external_file)?;

    let mut decoder = Decoder::new(&files, bytes.len());
    let object = |Entry { id, data, type_index, stripped }| {
        let found = types.get(type_index).ok_or_else(damaged)?;
        let class = if found.class < 0 { class::MONO_BEHAVIOUR } else { found.class };
        let (whole, mut data) = (data, cursor.over(data));
        // Before version 17, stripped objects have no type of their own.
        let fields = if stripped {
            let source = decoder.reference(&mut data)?;
            Value::map([("m_PrefabParentObject", source), ("m_PrefabInternal", decoder.reference(&mut data)?)])
        } else {
            let first = decoder.object(&mut data, &found.root, class::fields(class))?;
            let further = class::further_fields(class, &first);
            // A script's own fields may be laid out in ways that no tree describes.
            further
                .and_then(|further| decoder.object(&mut cursor.over(whole), &found.root, further).ok())
                .unwrap_or(first)
        };
        Ok(Object { id, class, stripped: stripped || found.stripped, fields })
    };
    entries.into_iter().map(object).collect()
}

fn list<'a, T>(cursor: &mut Cursor<'a>, item: impl Fn(&mut Cursor<'a>) -> Result<T>) -> Result<Vec<T>> {
    (0..cursor.length()?).map(|_| item(cursor)).collect()
}

/// The format's version, and where the objects' data starts.
fn header(cursor: &mut Cursor) -> Result<(u64, usize)> {
    cursor.take(8)?; // The sizes of the tables and of the file.
    let version = cursor.unsigned(4)?;
    if !VERSIONS.contains(&version) {
        let message = format!("litlab cannot read version {version} of Unity's binary format");
        let help = "In Unity, set Asset Serialization to Force Text in the project's Editor settings.";
        return Err(Diagnostic::error(Code::Unsupported, message).with_help(help));
    }
    let mut data_start = cursor.unsigned(4)?;
    let big_endian = cursor.take(4)?[0] != 0;
    if version >= 22 {
        cursor.take(12)?; // The same sizes again, wider.
        data_start = cursor.unsigned(8)?;
        cursor.take(8)?;
    }
    cursor.big_endian = big_endian;
    cursor.skip_string()?; // Unity's version.
    cursor.take(4)?; // The platform.
    if cursor.unsigned(1)? == 0 {
        return Err(Diagnostic::error(
            Code::Unsupported,
            "it has no type trees: it is from a built game, not a project",
        ));
    }
    Ok((version, data_start as usize))
}

fn read_type(cursor: &mut Cursor, version: u64) -> Result<Type> {
    let class = cursor.signed(4)? as i32;
    let stripped = version >= 16 && cursor.unsigned(1)? != 0;
    if version >= 17 {
        cursor.take(2)?; // The script's index.
    }
    let is_script = if version < 16 { class < 0 } else { class == class::MONO_BEHAVIOUR };
    cursor.take(if is_script { 32 } else { 16 })?; // Hashes.
    let root = Field::read_tree(cursor, version)?;
    if version >= 21 {
        list(cursor, |cursor| cursor.take(4))?; // The types that it depends on.
    }
    Ok(Type { class, stripped, root })
}

/// `by_class` holds each type's class and index, sorted.
fn entry<'a>(cursor: &mut Cursor, version: u64, data: &'a [u8], by_class: &[(i32, usize)]) -> Result<Entry<'a>> {
    cursor.align();
    let id = cursor.signed(8)?;
    let start = cursor.unsigned(if version >= 22 { 8 } else { 4 })? as usize;
    let length = cursor.unsigned(4)? as usize;
    let data = data.get(start..).and_then(|rest| rest.get(..length)).ok_or_else(damaged)?;
    let type_id = cursor.signed(4)? as i32;
    let type_index = if version < 16 {
        cursor.take(2)?; // The class again.
        by_class[by_class.binary_search_by_key(&type_id, |(class, _)| *class).map_err(|_| damaged())?].1
    } else {
        type_id as usize
    };
    if version < 17 {
        cursor.take(2)?; // The script's index.
    }
    let stripped = matches!(version, 15 | 16) && cursor.unsigned(1)? != 0;
    Ok(Entry { id, data, type_index, stripped })
}

fn skip_script(cursor: &mut Cursor) -> Result<()> {
    cursor.take(4)?;
    cursor.align();
    cursor.take(8).map(drop)
}

fn external_file(cursor: &mut Cursor) -> Result<Guid> {
    cursor.skip_string()?;
    let bytes = cursor.take(16)?;
    cursor.take(4)?; // Its kind.
    cursor.skip_string()?; // Its path, if it comes with Unity.
    // Text files write the low digit of each byte first.
    Ok(Guid(std::array::from_fn(|at| bytes[at].rotate_left(4))))
}
