//! glTF's accessors, with every range checked: the `gltf` crate's readers panic on damaged files.

use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::buffer::View;

use crate::Result;
use crate::error::invalid_asset;

/// Each element, padded with zeros and a last 1, and passed through `convert`. The caller has checked the count.
pub fn read<T, const N: usize>(
    accessor: &Accessor,
    buffers: &[Vec<u8>],
    convert: impl Fn([f64; N]) -> T,
) -> Result<Vec<T>> {
    let (kind, size) = (accessor.data_type(), accessor.size());
    let (component_size, is_normalized) = (kind.size(), accessor.normalized());
    let element = |bytes: &[u8]| {
        let mut padded = std::array::from_fn(|at| f64::from(at + 1 == N));
        for (slot, component) in padded.iter_mut().zip(bytes.chunks_exact(component_size)) {
            *slot = if is_normalized { fraction(component, kind) } else { number(component, kind) };
        }
        convert(padded)
    };
    let mut values: Vec<T> = match accessor.view() {
        Some(view) => elements(&view, accessor.offset(), size, accessor.count(), buffers)?.map(element).collect(),
        None => (0..accessor.count()).map(|_| element(&[0; 64][..size])).collect(),
    };
    if let Some(sparse) = accessor.sparse() {
        let (at, new) = (sparse.indices(), sparse.values());
        let indices = elements(&at.view(), at.offset(), at.index_type().size(), sparse.count(), buffers)?;
        for (index, bytes) in indices.zip(elements(&new.view(), new.offset(), size, sparse.count(), buffers)?) {
            *values.get_mut(unsigned(index) as usize).ok_or_else(out_of_range)? = element(bytes);
        }
    }
    Ok(values)
}

/// An attribute of a mesh with `count` vertices.
pub fn per_vertex<T>(
    accessor: &Accessor,
    count: usize,
    buffers: &[Vec<u8>],
    convert: impl Fn([f64; 4]) -> T,
) -> Result<Vec<T>> {
    if accessor.count() != count {
        return Err(invalid_asset("the attributes of a mesh differ in length"));
    }
    read(accessor, buffers, convert)
}

pub fn out_of_range() -> litlab_source::Diagnostic {
    invalid_asset("it refers to data that it does not hold, so it is damaged or cut short")
}

fn elements<'a>(
    view: &View,
    offset: usize,
    size: usize,
    count: usize,
    buffers: &'a [Vec<u8>],
) -> Result<impl Iterator<Item = &'a [u8]> + use<'a>> {
    let stride = view.stride().unwrap_or(size);
    let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
    let bytes = || buffers.get(view.buffer().index())?.get(view.offset()..)?.get(..view.length())?.get(offset..);
    let bytes = bytes().filter(|bytes| bytes.len() >= length).ok_or_else(out_of_range)?;
    Ok((0..count).map(move |at| &bytes[at * stride..][..size]))
}

fn unsigned(little_endian: &[u8]) -> u32 {
    little_endian.iter().rev().fold(0, |sum, &byte| sum << 8 | u32::from(byte))
}

fn number(bytes: &[u8], kind: DataType) -> f64 {
    let raw = unsigned(bytes);
    match kind {
        DataType::F32 => f32::from_bits(raw).into(),
        DataType::U8 | DataType::U16 | DataType::U32 => raw.into(),
        DataType::I8 => (raw as i8).into(),
        DataType::I16 => (raw as i16).into(),
    }
}

/// A small integer as a share of the largest.
fn fraction(bytes: &[u8], kind: DataType) -> f64 {
    let largest = match kind {
        DataType::F32 | DataType::U32 => return number(bytes, kind),
        DataType::U8 => 255.0,
        DataType::U16 => 65_535.0,
        DataType::I8 => 127.0,
        DataType::I16 => 32_767.0,
    };
    (number(bytes, kind) / largest).max(-1.0)
}
