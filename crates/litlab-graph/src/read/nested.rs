//! The format before version 10: one object, whose lists hold each item as a string of JSON.

use std::ops::Range;
use std::sync::Arc;

use litlab_source::SourceFile;

use super::{Fields, Graph, Json, Node, Object, damaged, field_at};
use crate::Result;

pub const NODES: &str = "m_SerializableNodes";

pub fn read(file: &Arc<SourceFile>, root: Json) -> Result<Graph> {
    let list = |name: &str| {
        // An item's own strings have their quotation marks escaped, so these are the classes of the list's items.
        let start = file.text().find(&format!("\"{name}\"")).unwrap_or(0);
        let lines = file.text()[start..].match_indices("\"fullName\"").map(|(at, _)| field_at(file.text(), start + at));
        items(file, root.list(name), lines)
    };
    let node = |object: Object| {
        let slots = items(file, object.fields.list("m_SerializableSlots"), std::iter::repeat(object.line.clone()))?;
        Ok(Node::new(object, slots))
    };
    let edges = list("m_SerializableEdges")?.into_iter().map(|edge| {
        let end = |end: &Json| (end.text("m_NodeGUIDSerialized").to_owned(), end.whole("m_SlotId", 0));
        ["m_OutputSlot", "m_InputSlot"].map(|name| end(&edge.fields[name]))
    });
    let (edges, output) = (edges.collect(), root.text("m_ActiveOutputNodeGuidSerialized").to_owned());
    let mut graph = Graph {
        file: file.clone(),
        nodes: list(NODES)?.into_iter().map(node).collect::<Result<_>>()?,
        properties: list("m_SerializedProperties")?,
        keywords: list("m_SerializedKeywords")?,
        dropdowns: Vec::new(),
        targets: Vec::new(),
        fields: root,
        output: None,
        loose_ends: Vec::new(),
    };
    graph.wire(edges, &output);
    let is_output = |node: &Node| node.object.class.ends_with("MasterNode") || node.kind() == "SubGraphOutput";
    let active = graph.output.filter(|&at| is_output(&graph.nodes[at]));
    graph.output = active.or_else(|| graph.nodes.iter().position(is_output));
    Ok(graph)
}

fn items(file: &Arc<SourceFile>, list: &[Json], mut lines: impl Iterator<Item = Range<usize>>) -> Result<Vec<Object>> {
    let object = |item: &Json| {
        let (class, fields) = (item.text("typeInfo.fullName").to_owned(), item.inner("JSONnodeData"));
        let id = [fields.text("m_GuidSerialized"), fields.text("m_Guid.m_GuidSerialized")].concat();
        let object = Object { class, id, fields, line: lines.next().unwrap_or_default() };
        if !object.fields.is_object() {
            return Err(damaged(
                file,
                object.line.clone(),
                &format!("the JSON of its `{}` has a fault", object.title()),
            ));
        }
        Ok(object)
    };
    list.iter().map(object).collect()
}
