//! Writes graph files, in both formats. A node lists only the slots that a test gives it.

use serde_json::{Value, json};

/// A node, and the number of one of its slots.
pub type Port = (usize, i64);

const OWN: &str = "UnityEditor.ShaderGraph";

#[derive(Clone, Default)]
pub struct Graph {
    /// Each with its slots.
    nodes: Vec<(Value, Vec<Value>)>,
    edges: Vec<[Port; 2]>,
    /// Each with the list that it is in.
    inputs: Vec<(&'static str, Value)>,
    /// Each with its sub-target.
    targets: Vec<[Value; 2]>,
    pub fields: Value,
}

fn merged(mut base: Value, more: Value) -> Value {
    more.as_object().into_iter().flatten().for_each(|(key, value)| base[key] = value.clone());
    base
}

fn id(kind: usize, number: usize) -> String {
    format!("{number:03x}{kind:x}{:028x}", number)
}

pub fn vector(numbers: &[f32]) -> Value {
    Value::Object(
        ["x", "y", "z", "w"].iter().zip(numbers).map(|(key, number)| (key.to_string(), json!(number))).collect(),
    )
}

pub fn color([r, g, b, a]: [f32; 4]) -> Value {
    json!({ "r": r, "g": g, "b": b, "a": a })
}

/// As a property, a slot or a node holds a picture.
pub fn picture(guid: u32) -> Value {
    let reference = json!({ "texture": { "fileID": 2_800_000, "guid": format!("{guid:032x}"), "type": 3 } });
    json!({ "m_SerializedTexture": reference.to_string(), "m_Guid": "" })
}

impl Graph {
    /// A name with a dot is the whole of a class's.
    pub fn node(&mut self, kind: &str, fields: Value) -> usize {
        let class = match kind {
            _ if kind.contains('.') => kind.to_owned(),
            "SampleGradient" | "RedirectNodeData" => format!("{OWN}.{kind}"),
            _ => format!("{OWN}.{kind}Node"),
        };
        let own = json!({ "m_Type": class, "m_ObjectId": id(0, self.nodes.len()), "m_Name": kind });
        self.nodes.push((merged(own, fields), Vec::new()));
        self.nodes.len() - 1
    }

    pub fn fed(&mut self, kind: &str, fields: Value, inputs: &[(i64, Port)]) -> usize {
        let node = self.node(kind, fields);
        inputs.iter().for_each(|&(slot, from)| self.wire(from, (node, slot)));
        node
    }

    pub fn wire(&mut self, from: Port, to: Port) {
        self.edges.push([from, to]);
    }

    pub fn input(&mut self, (node, number): Port, class: &str, name: &str, fields: Value) -> &mut Self {
        let own = json!({ "m_Type": format!("{OWN}.{class}MaterialSlot"), "m_Id": number, "m_SlotType": 0,
            "m_DisplayName": name, "m_ShaderOutputName": name });
        self.nodes[node].1.push(merged(own, fields));
        self
    }

    pub fn output(&mut self, port: Port, class: &str, name: &str) -> Port {
        self.input(port, class, name, json!({ "m_SlotType": 1 }));
        port
    }

    pub fn constant(&mut self, numbers: &[f32]) -> Port {
        let node = self.node(&format!("Vector{}", numbers.len()), json!({}));
        for (slot, number) in (1..).zip(numbers) {
            self.input((node, slot), "Vector1", "X", json!({ "m_Value": number }));
        }
        self.output((node, 0), "Vector4", "Out")
    }

    /// `Position`, `Normal`, `Tangent` and a name with `#` are vertex blocks.
    pub fn block(&mut self, name: &str, from: Port) -> &mut Self {
        let is_vertex = ["Position", "Normal", "Tangent"].contains(&name) || name.contains('#');
        let descriptor = format!("{}Description.{name}", if is_vertex { "Vertex" } else { "Surface" });
        self.fed("Block", json!({ "m_Name": descriptor, "m_SerializedDescriptor": descriptor }), &[(0, from)]);
        self
    }

    pub fn constant_block(&mut self, name: &str, numbers: &[f32]) -> &mut Self {
        let port = self.constant(numbers);
        self.block(name, port)
    }

    /// Adds it to the Blackboard, with a node. Its GUID is its name.
    pub fn property(&mut self, class: &str, name: &str, fields: Value) -> Port {
        let id = self.blackboard("m_Properties", &format!("Internal.{class}ShaderProperty"), name, fields);
        let node = self.node("Property", json!({ "m_Property": { "m_Id": id }, "m_PropertyGuidSerialized": name }));
        self.output((node, 0), "Vector4", "Out")
    }

    pub fn keyword(&mut self, name: &str, fields: Value, inputs: &[(i64, Port)]) -> Port {
        let id = self.blackboard("m_Keywords", "ShaderKeyword", name, fields);
        (self.fed("Keyword", json!({ "m_Keyword": { "m_Id": id } }), inputs), 0)
    }

    pub fn dropdown(&mut self, name: &str, fields: Value, inputs: &[(i64, Port)]) -> Port {
        let id = self.blackboard("m_Dropdowns", "ShaderDropdown", name, fields);
        (self.fed("Dropdown", json!({ "m_Dropdown": { "m_Id": id } }), inputs), 0)
    }

    fn blackboard(&mut self, list: &'static str, class: &str, name: &str, fields: Value) -> String {
        let id = id(1, self.inputs.len());
        let own = json!({ "m_Type": format!("{OWN}.{class}"), "m_ObjectId": id, "m_Name": name.trim_start_matches('_'),
            "m_DefaultReferenceName": name, "m_Guid": { "m_GuidSerialized": name } });
        self.inputs.push((list, merged(own, fields)));
        id
    }

    /// One with a string for its body, a `float3 In` at 0, and a `float3 Out` at 1.
    pub fn function(&mut self, name: &str, fields: Value, from: Port) -> Port {
        let own = json!({ "m_SGVersion": 1, "m_Name": name, "m_FunctionName": name, "m_SourceType": 1 });
        let node = self.fed("CustomFunction", merged(own, fields), &[(0, from)]);
        self.input((node, 0), "Vector3", "In", json!({})).output((node, 1), "Vector3", "Out")
    }

    /// `arguments` names the sub graph's properties, which get the slots 100, 101 and so on.
    pub fn call(&mut self, guid: u32, arguments: &[&str], fields: Value) -> usize {
        let reference = json!({ "subGraph": { "guid": format!("{guid:032x}") } }).to_string();
        let own = json!({ "m_Name": format!("Part {guid}"), "m_SerializedSubGraph": reference, "m_PropertyGuids": arguments,
            "m_PropertyIds": Vec::from_iter(100..100 + arguments.len()) });
        self.node("SubGraph", merged(own, fields))
    }

    /// Makes it a sub graph, whose outputs are numbered from 1.
    pub fn returns(&mut self, outputs: &[(&str, Port)]) -> &mut Self {
        let node = self.node("SubGraphOutput", json!({}));
        for (slot, &(class, from)) in (1..).zip(outputs) {
            self.input((node, slot), class, &format!("Out{slot}"), json!({})).wire(from, (node, slot));
        }
        self.fields["m_OutputNode"] = json!({ "m_Id": id(0, node) });
        self
    }

    /// Such as `UniversalLit`. The fields go to the target and to its sub-target. Without any, a graph is URP's Unlit.
    pub fn target(&mut self, kind: &str, fields: Value) -> &mut Self {
        let pipeline = ["Universal", "BuiltIn", "HD"].into_iter().find(|it| kind.starts_with(it)).unwrap();
        let object = |class: String, number| {
            let own = json!({ "m_Type": format!("UnityEditor.Rendering.{class}"), "m_ObjectId": id(2, number), "m_SGVersion": 2 });
            merged(own, fields.clone())
        };
        let number = 2 * self.targets.len();
        let mut target = object(format!("{pipeline}Target"), number);
        target["m_ActiveSubTarget"] = json!({ "m_Id": id(2, number + 1) });
        target["m_Datas"] = json!([{ "m_Id": id(3, number) }]);
        self.targets.push([target, object(format!("{kind}SubTarget"), number + 1)]);
        self
    }

    pub fn text(&self) -> String {
        if self.targets.is_empty() && self.fields["m_OutputNode"].is_null() {
            return self.clone().target("UniversalUnlit", json!({})).text();
        }
        let reference = |object: &Value| json!({ "m_Id": object["m_ObjectId"] });
        let mut objects = Vec::new();
        for (node, slots) in &self.nodes {
            let slots = Vec::from_iter(
                (objects.len()..).zip(slots).map(|(at, it)| merged(it.clone(), json!({ "m_ObjectId": id(4, at) }))),
            );
            objects.push(merged(node.clone(), json!({ "m_Slots": Vec::from_iter(slots.iter().map(reference)) })));
            objects.extend(slots);
        }
        let end = |(node, slot): Port| json!({ "m_Node": { "m_Id": id(0, node) }, "m_SlotId": slot });
        let mut root = json!({
            "m_Type": format!("{OWN}.GraphData"),
            "m_Path": "Shader Graphs",
            "m_Nodes": Vec::from_iter(self.nodes.iter().map(|(node, _)| reference(node))),
            "m_Edges": Vec::from_iter(self.edges.iter().map(|&[from, to]| json!({ "m_OutputSlot": end(from), "m_InputSlot": end(to) }))),
            "m_ActiveTargets": Vec::from_iter(self.targets.iter().map(|[target, _]| reference(target))),
        });
        for list in ["m_Properties", "m_Keywords", "m_Dropdowns"] {
            root[list] = self.inputs.iter().filter(|it| it.0 == list).map(|it| reference(&it.1)).collect();
        }
        objects.extend(self.inputs.iter().map(|it| it.1.clone()).chain(self.targets.iter().flatten().cloned()));
        for (at, [_, kind]) in self.targets.iter().enumerate() {
            objects.push(merged(
                kind.clone(),
                json!({ "m_Type": "UnityEditor.Rendering.FullscreenData", "m_ObjectId": id(3, 2 * at) }),
            ));
        }
        objects.insert(0, merged(root, self.fields.clone()));
        objects.iter().map(|object| format!("{object:#}\n\n")).collect()
    }

    /// The format before version 10. It needs a master node.
    pub fn old_text(&self) -> String {
        let item = |object: &Value| json!({ "typeInfo": { "fullName": object["m_Type"] }, "JSONnodeData": format!("{object:#}") });
        let node = |(node, slots): &(Value, Vec<Value>)| {
            let more = json!({ "m_GuidSerialized": node["m_ObjectId"], "m_Property": null, "m_SerializableSlots": Vec::from_iter(slots.iter().map(item)) });
            item(&merged(node.clone(), more))
        };
        let end = |(node, slot): Port| json!({ "m_NodeGUIDSerialized": id(0, node), "m_SlotId": slot });
        let edge = |&[from, to]: &[Port; 2]| item(&json!({ "m_OutputSlot": end(from), "m_InputSlot": end(to) }));
        let root = json!({
            "m_SerializedProperties": Vec::from_iter(self.inputs.iter().map(|it| item(&it.1))),
            "m_SerializableNodes": Vec::from_iter(self.nodes.iter().map(node)),
            "m_SerializableEdges": Vec::from_iter(self.edges.iter().map(edge)),
        });
        format!("{root:#}")
    }
}
