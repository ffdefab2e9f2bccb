//! The Sub Graph node. Each sub graph is written once, as a function, however often and however deep it is used.

use std::path::PathBuf;
use std::rc::Rc;

use litlab_source::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use super::Program;
use super::body::{Arguments, Body, Precision};
use super::step::Step;
use crate::Result;
use crate::geometry::Needs;
use crate::limits::check;
use crate::read::{Fields, Graph, Object, Port};
use crate::text::{Names, joined, quotable};
use crate::value::{Form, Kind, Value};

#[derive(Default)]
pub struct SubGraphs {
    graphs: FxHashMap<PathBuf, Result<Rc<Graph>>>,
    /// By file, and by whether it works in half precision.
    functions: FxHashMap<(PathBuf, bool), Result<Rc<Function>>>,
    /// Those that are being written, from the outermost.
    open: Vec<PathBuf>,
    bytes: usize,
}

struct Function {
    name: String,
    /// The properties that are its parameters, by their place in the graph, and whether it asks if they are wired.
    inputs: Vec<(usize, Kind, bool)>,
    /// Each slot's number, and its name.
    outputs: Vec<(i64, Kind, String)>,
    needs: Needs,
    size: usize,
}

pub fn write(step: &mut Step) -> Result<()> {
    let graph = load(step)?;
    let (fields, path) = (step.fields(), graph.file.path().to_owned());
    if Precision::of(&graph) != Precision::OfGraph {
        step.precision = Precision::of(&graph);
    }
    let key = (path, step.is_half());
    let function = match step.program.sub_graphs.functions.get(&key) {
        Some(function) => function.clone()?,
        None => {
            enter(&mut step.program.sub_graphs.open, &key.0)?;
            let function = define(step.program, &graph, key.1);
            step.program.sub_graphs.open.pop();
            step.program.sub_graphs.functions.entry(key).or_insert(function.map(Rc::new)).clone()?
        }
    };
    step.grow(function.size)?;
    step.body.needs.extend(function.needs.iter().cloned());

    let mut arguments = Vec::from_iter((!function.needs.is_empty()).then(|| "IN".to_owned()));
    let pairs = |keys, values| {
        fields.list(keys).iter().map(|key| key.text("")).zip(fields.list(values)).collect::<FxHashMap<_, _>>()
    };
    let (slots, choices) =
        (pairs("m_PropertyGuids", "m_PropertyIds"), pairs("m_Dropdowns", "m_DropdownSelectedEntries"));
    for &(at, kind, is_tested) in &function.inputs {
        let property = &graph.properties[at];
        let slot = slots.get(property.fields.text("m_Guid.m_GuidSerialized")).map(|number| number.whole("", 0));
        let value = match slot.filter(|&slot| step.node.slot(slot).is_some()) {
            Some(slot) => step.input(slot, kind, None)?,
            None => step.stored(at as i64, Some(property), kind)?,
        };
        arguments.push(value.code);
        arguments.extend(is_tested.then(|| slot.is_some_and(|slot| step.wired(slot).is_some()).to_string()));
    }
    for dropdown in &graph.dropdowns {
        let (entries, wanted) = (dropdown.fields.list("m_Entries"), choices.get(&*dropdown.reference_name()));
        let chosen = entries.iter().position(|entry| Some(&entry.at("displayName")) == wanted);
        let chosen = chosen.unwrap_or(dropdown.fields.whole("m_Value", 0) as usize);
        let name = entries.get(chosen).map(|entry| joined(entry.text("displayName")));
        arguments.push(name.map_or("0".into(), |name| format!("{chosen} /* {name} */")));
    }
    for (slot, kind, name) in &function.outputs {
        let variable = Value::new(*kind, step.variable((function.outputs.len() > 1).then_some(name)));
        step.statement(&format!("{} {};", kind.hlsl(), variable.code))?;
        arguments.push(variable.code.clone());
        step.give(*slot, variable);
    }
    step.statement(&format!("{}({});", function.name, arguments.join(", ")))
}

fn enter(open: &mut Vec<PathBuf>, path: &PathBuf) -> Result<()> {
    if let Some(first) = open.iter().position(|known| known == path) {
        let names = open[first..].iter().chain([path]).map(|it| it.file_name().unwrap_or_default().to_string_lossy());
        let message = format!("a sub graph uses itself: {}", names.collect::<Vec<_>>().join(" → "));
        return Err(Diagnostic::error(Code::ShaderCycle, message).into());
    }
    check!(open.len() + 1, "sub graphs inside one another", MAX_SUB_GRAPH_DEPTH)?;
    open.push(path.clone());
    Ok(())
}

fn load(step: &mut Step) -> Result<Rc<Graph>> {
    let (assets, from) = (step.program.assets, step.body.graph.file.path());
    let reference = step.fields().inner("m_SerializedSubGraph");
    let guid = reference.text("subGraph.guid");
    // Files that were handed over without their `.meta` files still have the names that their nodes show.
    let by_name = || {
        let title = step.node.object.title();
        let beside = from.with_file_name(format!("{title}.shadersubgraph"));
        let is_there = |path: &PathBuf| !title.contains('/') && assets.read(path).is_ok();
        (is_there(&beside) && !is_there(&beside.with_added_extension("meta"))).then_some(beside)
    };
    let path = assets
        .path_of(guid)
        .or_else(by_name)
        .ok_or_else(|| super::missing(Code::MissingFile, "the sub graph", guid))?;
    let sub_graphs = &mut step.program.sub_graphs;
    if !sub_graphs.graphs.contains_key(&path) {
        let file = assets.read(&path).map_err(|cause| {
            let code =
                if cause.kind() == std::io::ErrorKind::NotFound { Code::MissingFile } else { Code::UnreadableFile };
            Diagnostic::error(code, format!("cannot read the sub graph `{}`: {cause}", path.display()))
        })?;
        sub_graphs.bytes += file.text().len();
        check!(sub_graphs.bytes, "bytes in its sub graphs", MAX_SUB_GRAPH_BYTES)?;
        sub_graphs.graphs.insert(path.clone(), Graph::read(&file).map(Rc::new));
    }
    sub_graphs.graphs[&path].clone().map_err(|fault| {
        let message = format!("{} (for {})", fault.message, step.maker.name);
        Diagnostic { message, ..*fault }.with_label(step.maker.place.clone(), "it is used here").into()
    })
}

fn define(program: &mut Program, graph: &Graph, is_half: bool) -> Result<Function> {
    let stem = joined(&graph.file.path().file_stem().unwrap_or_default().to_string_lossy());
    let no_output =
        || Diagnostic::error(Code::InvalidAsset, format!("`{}` has no Output node", graph.file.path().display()));
    let end = graph.output.ok_or_else(no_output)?;
    let (mut arguments, mut names, mut declared, mut inputs) =
        (Arguments::default(), Names::default(), Vec::new(), Vec::new());
    for (at, property) in graph.properties.iter().enumerate() {
        let Some(kind) = Kind::of_class(property.kind("ShaderProperty")) else { continue };
        // From version 17.3, a sub graph can add a property to the material.
        if !property.fields.text("promotedFromAssetID").is_empty() {
            arguments.extend(
                program
                    .material
                    .property(graph, property, program.request.version)?
                    .map(|it| (property.id.clone(), it)),
            );
            continue;
        }
        let mut value = Value::new(kind, names.claim(format!("in{}", named(property))));
        declared.push(format!("{} {}", kind.hlsl(), value.code));
        let is_tested = property.fields.flag("m_UseCustomSlotLabel", false);
        if is_tested {
            let flag = names.claim(format!("{}IsWired", value.code));
            declared.push(format!("bool {flag}"));
            value.form = Form::Testable(flag);
        }
        inputs.push((at, kind, is_tested));
        arguments.insert(property.id.clone(), value);
    }
    for dropdown in &graph.dropdowns {
        let name = names.claim(format!("in{}", named(dropdown)));
        declared.push(format!("int {name}"));
        arguments.insert(dropdown.id.clone(), Value::new(Kind::Vector(1), name));
    }
    for keyword in &graph.keywords {
        program.material.keyword(graph, keyword, !keyword.fields.text("promotedFromAssetID").is_empty())?;
    }
    let output = |(slot, object)| Ok((slot, kind_of_slot(object)?, names.claim(named(object))));
    let outputs: Vec<_> = graph.nodes[end].slots_that(false).map(output).collect::<Result<_>>()?;
    let ends: Vec<_> = outputs.iter().map(|&(slot, ..)| Port { node: end, slot }).collect();
    let mut body = Body::new(graph, &arguments, &ends);
    body.show(program.request.shown, |_| true);
    body.is_half = is_half;
    for ((_, kind, name), end) in outputs.iter().zip(ends) {
        declared.push(format!("out {} out{name}", kind.hlsl()));
        body.assign(program, &format!("out{name}"), *kind, end, "0.0")?;
    }
    body.write_shown(program)?;
    program.note_loose_ends(graph);
    declared.splice(0..0, (!body.needs.is_empty()).then(|| "Geometry IN".to_owned()));
    let name = program.function_names.claim(format!("SubGraph_{stem}"));
    program.definitions.paragraph(body.text.within(&format!("void {name}({})", declared.join(", "))));
    Ok(Function { name, inputs, outputs, needs: body.needs, size: body.size })
}

/// It starts with a capital or a digit, so that no prefix makes a keyword of it.
fn named(object: &Object) -> String {
    Some(joined(&object.title())).filter(|name| !name.is_empty()).unwrap_or_else(|| "Value".into())
}

/// Of a slot that the user has made.
pub fn kind_of_slot(slot: &Object) -> Result<Kind> {
    let lacking = || format!("litlab lacks the type of the slot `{}`, `{}`", slot.title(), quotable(&slot.class));
    Kind::of_class(slot.kind("MaterialSlot")).ok_or_else(|| Diagnostic::error(Code::Unsupported, lacking()).into())
}
