//! The format of version 10 and later: objects one after another, which refer to each other by ID.

use std::ops::Range;
use std::sync::Arc;

use litlab_source::SourceFile;
use rustc_hash::FxHashMap;

use super::{Fields, Graph, Json, Node, Object, Target, damaged, field_at, maker};
use crate::Result;
use crate::text::quotable;

/// Each object belongs to one other, which takes it from here.
struct Store<'a> {
    file: &'a Arc<SourceFile>,
    objects: FxHashMap<String, Option<Object>>,
}

pub fn read(file: &Arc<SourceFile>, root: Json, rest: impl Iterator<Item = (Json, Range<usize>)>) -> Result<Graph> {
    if !root.text("m_Type").ends_with("GraphData") {
        return Err(damaged(file, 0..0, "it does not start with a `GraphData` object"));
    }
    let object = |(fields, range): (Json, Range<usize>)| {
        let find = |field| file.text()[range.clone()].find(field);
        let line = field_at(file.text(), range.start + find("\"m_Name\"").or_else(|| find("\"m_Type\"")).unwrap_or(0));
        let (class, id) = (fields.text("m_Type").to_owned(), fields.text("m_ObjectId").to_owned());
        (id.clone(), Some(Object { class, id, fields, line }))
    };
    let mut store = Store { file, objects: rest.map(object).collect() };
    let node = |store: &mut Store, object: Object| {
        let slots = store.take(object.fields.list("m_Slots"), "a slot", Some(("node", &object)))?;
        Ok(Node::new(object, slots))
    };
    let target = |store: &mut Store, pipeline: Object| {
        let owner = Some(("target", &pipeline));
        let kind = store.take([pipeline.fields.at("m_ActiveSubTarget")], "a sub-target", owner)?.pop();
        // Unity's own samples list settings that they no longer have.
        let data =
            pipeline.fields.list("m_Datas").iter().filter_map(|it| store.objects.get_mut(it.text("m_Id"))?.take());
        Ok(Target { kind, data: data.collect(), pipeline })
    };
    let nodes = store.take(root.list("m_Nodes"), "a node", None)?;
    let targets = store.take(root.list("m_ActiveTargets"), "a target", None)?;
    let edges = root.list("m_Edges").iter().map(|edge| {
        ["m_OutputSlot", "m_InputSlot"]
            .map(|end| (edge[end].text("m_Node.m_Id").into(), edge[end].whole("m_SlotId", 0)))
    });
    let (edges, output) = (edges.collect(), root.text("m_OutputNode.m_Id").to_owned());
    let mut graph = Graph {
        file: file.clone(),
        nodes: nodes.into_iter().map(|object| node(&mut store, object)).collect::<Result<_>>()?,
        targets: targets.into_iter().map(|object| target(&mut store, object)).collect::<Result<_>>()?,
        properties: store.take(root.list("m_Properties"), "a property", None)?,
        keywords: store.take(root.list("m_Keywords"), "a keyword", None)?,
        dropdowns: store.take(root.list("m_Dropdowns"), "a dropdown", None)?,
        fields: root,
        output: None,
        loose_ends: Vec::new(),
    };
    graph.wire(edges, &output);
    Ok(graph)
}

impl Store<'_> {
    /// A second reference to an object, and an empty one, give nothing.
    fn take<'j>(
        &mut self,
        references: impl IntoIterator<Item = &'j Json>,
        what: &str,
        owner: Option<(&str, &Object)>,
    ) -> Result<Vec<Object>> {
        let mut taken = Vec::new();
        for id in references.into_iter().map(|it| it.text("m_Id")).filter(|id| !id.is_empty()) {
            let Some(object) = self.objects.get_mut(id) else {
                let owner = owner.map(|(noun, object)| maker(self.file, noun, object));
                let listed = || self.file.text().find(id).map_or(0..0, |at| at..at + id.len());
                let (name, range) = owner.map_or_else(|| ("it".into(), listed()), |it| (it.name, it.place.range));
                let why = format!("{name} has {what} with the ID {}, which is not in the file", quotable(id));
                return Err(damaged(self.file, range, &why));
            };
            taken.extend(object.take());
        }
        Ok(taken)
    }
}
