//! Type trees, by which a binary file describes the layout of its own objects.

use std::iter::Peekable;
use std::rc::Rc;

use litlab_scene::Result;

use super::class::Fields;
use super::cursor::{Cursor, damaged};
use super::{Guid, Value};

/// Names that files leave out, and refer to by their offset in this table.
const COMMON_NAMES: &[u8] = b"\
    AABB\0AnimationClip\0AnimationCurve\0AnimationState\0Array\0Base\0BitField\0bitset\0bool\0char\0ColorRGBA\0\
    Component\0data\0deque\0double\0dynamic_array\0FastPropertyName\0first\0float\0Font\0GameObject\0Generic Mono\0\
    GradientNEW\0GUID\0GUIStyle\0int\0list\0long long\0map\0Matrix4x4f\0MdFour\0MonoBehaviour\0MonoScript\0\
    m_ByteSize\0m_Curve\0m_EditorClassIdentifier\0m_EditorHideFlags\0m_Enabled\0m_ExtensionPtr\0m_GameObject\0\
    m_Index\0m_IsArray\0m_IsStatic\0m_MetaFlag\0m_Name\0m_ObjectHideFlags\0m_PrefabInternal\0m_PrefabParentObject\0\
    m_Script\0m_StaticEditorFlags\0m_Type\0m_Version\0Object\0pair\0PPtr<Component>\0PPtr<GameObject>\0\
    PPtr<Material>\0PPtr<MonoBehaviour>\0PPtr<MonoScript>\0PPtr<Object>\0PPtr<Prefab>\0PPtr<Sprite>\0\
    PPtr<TextAsset>\0PPtr<Texture>\0PPtr<Texture2D>\0PPtr<Transform>\0Prefab\0Quaternionf\0Rectf\0RectInt\0\
    RectOffset\0second\0set\0short\0size\0SInt16\0SInt32\0SInt64\0SInt8\0staticvector\0string\0TextAsset\0TextMesh\0\
    Texture\0Texture2D\0Transform\0TypelessData\0UInt16\0UInt32\0UInt64\0UInt8\0unsigned int\0unsigned long long\0\
    unsigned short\0vector\0Vector2f\0Vector3f\0Vector4f\0m_ScriptingClassIdentifier\0Gradient\0Type*\0\
    int2_storage\0int3_storage\0BoundsInt\0m_CorrespondingSourceObject\0m_PrefabInstance\0m_PrefabAsset\0FileSize\0\
    Hash128\0RenderingLayerMask\0fixed_array\0EntityId\0LoadableReference\0";
const IS_COMMON_NAME: u64 = 1 << 31;
const LONGEST_NAME: usize = 256;
/// Of the classes that litlab reads, none comes near this.
const MOST_FIELDS: usize = 512;
const IS_ARRAY: u64 = 1;
const ALIGNS_AFTER: u64 = 0x4000;

pub struct Field {
    name: Rc<str>,
    kind: Kind,
    aligns: bool,
    /// For an array, its length and its item.
    children: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Signed(usize),
    Unsigned(usize),
    Float,
    Double,
    Text,
    Reference,
    Array,
    Struct,
}

impl Field {
    /// The file lists a tree's nodes depth first, each with its depth.
    pub fn read_tree(cursor: &mut Cursor, version: u64) -> Result<Self> {
        let (count, names_length) = (cursor.length()?, cursor.length()?);
        let node_length = if version >= 19 { 32 } else { 24 };
        let nodes = cursor.take(count.saturating_mul(node_length))?.chunks_exact(node_length);
        let names = cursor.take(names_length)?;
        let nodes = nodes.map(|node| Self::read_node(&mut cursor.over(node), names));
        let mut nodes = nodes.collect::<Result<Vec<_>>>()?.into_iter().peekable();
        let (depth, root) = nodes.next().ok_or_else(damaged)?;
        Ok(root.with_children(depth, &mut nodes))
    }

    fn read_node(node: &mut Cursor, names: &[u8]) -> Result<(u8, Self)> {
        node.take(2)?; // The type's version.
        let (depth, type_flags) = (node.unsigned(1)? as u8, node.unsigned(1)?);
        let (type_name, name) = (name_at(names, node.unsigned(4)?), name_at(names, node.unsigned(4)?));
        let width = node.unsigned(4)? as usize;
        node.take(4)?; // Its index.
        let kind = match (type_name, width) {
            _ if type_flags & IS_ARRAY != 0 => Kind::Array,
            ("float", _) => Kind::Float,
            ("double", _) => Kind::Double,
            ("string", _) => Kind::Text,
            (pointer, _) if pointer.starts_with("PPtr<") => Kind::Reference,
            ("SInt8" | "SInt16" | "SInt32" | "SInt64" | "short" | "int" | "long long", 1..=8) => Kind::Signed(width),
            (_, 1..=8) => Kind::Unsigned(width),
            _ => Kind::Struct,
        };
        let aligns = node.unsigned(4)? & ALIGNS_AFTER != 0;
        Ok((depth, Self { name: name.into(), kind, aligns, children: Vec::new() }))
    }

    fn with_children(mut self, depth: u8, nodes: &mut Peekable<impl Iterator<Item = (u8, Self)>>) -> Self {
        while let Some((deeper, child)) = nodes.next_if(|(next, _)| *next > depth) {
            self.children.push(child.with_children(deeper, nodes));
        }
        if matches!(self.kind, Kind::Unsigned(_)) && !self.children.is_empty() {
            self.kind = Kind::Struct;
        }
        self
    }
}

/// Empty for a name that a later Unity added to the common ones.
fn name_at(own: &[u8], offset: u64) -> &str {
    let table = if offset & IS_COMMON_NAME == 0 { own } else { COMMON_NAMES };
    let rest = table.get((offset & !IS_COMMON_NAME) as usize..).unwrap_or_default();
    let name = rest[..rest.len().min(LONGEST_NAME)].split(|&byte| byte == 0).next();
    name.and_then(|name| str::from_utf8(name).ok()).unwrap_or_default()
}

/// Reads the objects of one file.
pub struct Decoder<'a> {
    files: &'a [Guid],
    /// The values and bytes that may yet be read. A damaged tree could make any number from nothing.
    budget: usize,
}

impl<'a> Decoder<'a> {
    pub fn new(files: &'a [Guid], file_length: usize) -> Self {
        Self { files, budget: file_length.saturating_mul(4) }
    }

    /// Stops after the last wanted field: a script's own may be laid out in ways that no tree describes.
    pub fn object(&mut self, data: &mut Cursor, root: &Field, wanted: Fields) -> Result<Value> {
        let last = root.children.iter().take(MOST_FIELDS).rposition(|field| wanted.includes(&field.name));
        self.fields(data, &root.children[..last.map_or(0, |last| last + 1)])
    }

    pub fn reference(&self, data: &mut Cursor) -> Result<Value> {
        let file = match data.unsigned(4)? as usize {
            0 => None,
            number => Some(*self.files.get(number - 1).ok_or_else(damaged)?),
        };
        Ok(Value::pointing_to(file, data.signed(8)?))
    }

    fn fields(&mut self, data: &mut Cursor, fields: &[Field]) -> Result<Value> {
        let values = fields.iter().map(|field| Ok((field.name.clone(), self.value(data, field)?)));
        values.collect::<Result<_>>().map(Value::Map)
    }

    fn value(&mut self, data: &mut Cursor, field: &Field) -> Result<Value> {
        self.spend(1)?;
        let value = match (field.kind, field.children.as_slice()) {
            (Kind::Signed(width), _) => Value::Int(data.signed(width)?),
            (Kind::Unsigned(width), _) => Value::Int(data.unsigned(width)? as i64),
            (Kind::Float, _) => Value::Float(f32::from_bits(data.unsigned(4)? as u32).into()),
            (Kind::Double, _) => Value::Float(f64::from_bits(data.unsigned(8)?)),
            (Kind::Reference, _) => self.reference(data)?,
            (Kind::Text, [array]) => Value::Text(litlab_source::decode(&self.value(data, array)?.bytes()).into()),
            (Kind::Array, [_, item]) => self.array(data, item)?,
            (Kind::Struct, [array]) if array.kind == Kind::Array => self.value(data, array)?,
            (Kind::Struct, fields) => self.fields(data, fields)?,
            (Kind::Text | Kind::Array, _) => return Err(damaged()),
        };
        if field.aligns {
            data.align();
        }
        Ok(value)
    }

    fn array(&mut self, data: &mut Cursor, item: &Field) -> Result<Value> {
        let length = data.length()?;
        if matches!(item.kind, Kind::Signed(1) | Kind::Unsigned(1)) {
            self.spend(length)?;
            return Ok(Value::Bytes(data.take(length)?.into()));
        }
        (0..length).map(|_| self.value(data, item)).collect::<Result<_>>().map(Value::List)
    }

    fn spend(&mut self, amount: usize) -> Result<()> {
        self.budget = self.budget.checked_sub(amount).ok_or_else(damaged)?;
        Ok(())
    }
}
