//! Vertices and triangles.

use std::collections::BTreeMap;

use litlab_ir::Attribute;

/// Engines cache their own form of this by the address of its `Arc`.
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    /// Lists of equal length. Short attributes are padded from (0, 0, 0, 1).
    pub attributes: BTreeMap<Attribute, Vec<[f32; 4]>>,
    /// Three to a triangle, each below [`Self::vertex_count`].
    pub indices: Vec<u32>,
}

/// What a vertex stage reads for one attribute.
#[derive(Clone, Copy, Debug)]
pub enum AttributeData<'a> {
    PerVertex(&'a [[f32; 4]]),
    Constant([f32; 4]),
}

impl Geometry {
    pub fn vertex_count(&self) -> usize {
        self.attributes.get(&Attribute::Position).map_or(0, Vec::len)
    }

    /// A missing UV set repeats the last one before it; anything else missing is a constant.
    pub fn attribute(&self, attribute: Attribute) -> AttributeData<'_> {
        let found = match attribute {
            Attribute::TexCoord(_) => {
                self.attributes.range(Attribute::TexCoord(0)..=attribute).next_back().map(|(_, data)| data)
            }
            _ => self.attributes.get(&attribute),
        };
        match (found, attribute) {
            (Some(data), _) => AttributeData::PerVertex(data),
            (None, Attribute::Color) => AttributeData::Constant([1.0; 4]),
            (None, Attribute::Normal) => AttributeData::Constant([0.0, 0.0, 1.0, 1.0]),
            (None, Attribute::Tangent) => AttributeData::Constant([1.0, 0.0, 0.0, 1.0]),
            (None, _) => AttributeData::Constant([0.0, 0.0, 0.0, 1.0]),
        }
    }
}
