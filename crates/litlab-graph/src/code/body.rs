//! The statements of one function: which nodes it needs, in which order, and what their variables are called.

use std::collections::BTreeSet;

use litlab_source::{Code, Diagnostic};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use super::step::Step;
use crate::Result;
use crate::geometry::Needs;
use crate::limits::check;
use crate::read::{Fields, Graph, Node, Object, Port, blame};
use crate::text::{Names, Text, joined, plain};
use crate::value::{Kind, Value};

/// What each property and dropdown of a graph stands for, by its ID.
pub type Arguments = FxHashMap<String, Value>;

/// A node has the first of these that any of its inputs has. Only the name of a custom function depends on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Single,
    OfGraph,
    Half,
}

impl Precision {
    /// A sub graph that is switchable has that of the graph which uses it.
    pub fn of(graph: &Graph) -> Self {
        match graph.fields.whole("m_GraphPrecision", 2 * i64::from(graph.fields.flag("m_ConcretePrecision", false))) {
            1 => Self::OfGraph,
            2 => Self::Half,
            _ => Self::Single,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Waiting,
    /// The nodes that it reads are being written.
    Open,
    Written(Precision),
    /// It has been reported, or a node before it has.
    Failed,
}

pub struct Body<'g> {
    pub(super) graph: &'g Graph,
    pub(super) arguments: &'g Arguments,
    /// Properties, keywords and dropdowns, by their IDs.
    inputs: FxHashMap<&'g str, &'g Object>,
    pub(super) is_half: bool,
    pub(super) names: Vec<String>,
    states: Vec<State>,
    reached: Vec<bool>,
    pub(super) used: FxHashSet<Port>,
    /// The nodes that the request asks to see.
    pub(super) shown: BTreeSet<usize>,
    pub(super) values: FxHashMap<Port, Value>,
    /// The statements that have not been taken yet.
    pub text: Text,
    pub needs: Needs,
    /// How many nodes it stands for.
    pub(super) size: usize,
}

impl<'g> Body<'g> {
    /// `ends` are the inputs that will be assigned.
    pub fn new(graph: &'g Graph, arguments: &'g Arguments, ends: &[Port]) -> Self {
        let inputs = graph.properties.iter().chain(&graph.keywords).chain(&graph.dropdowns);
        let mut body = Self {
            graph,
            arguments,
            inputs: inputs.map(|input| (input.id.as_str(), input)).collect(),
            is_half: Precision::of(graph) == Precision::Half,
            names: variable_names(graph),
            states: vec![State::Waiting; graph.nodes.len()],
            reached: vec![false; graph.nodes.len()],
            used: FxHashSet::default(),
            shown: BTreeSet::new(),
            values: FxHashMap::default(),
            text: Text::default(),
            needs: Needs::new(),
            size: 0,
        };
        body.reach(ends.iter().filter_map(|end| graph.nodes[end.node].wires.get(&end.slot)).copied().collect());
        body
    }

    /// Whether one of its ends needs this node.
    pub fn reaches(&self, node: usize) -> bool {
        self.reached[node]
    }

    /// Adds the nodes that answer to a name: those that it reaches, and the others that are `wanted` here.
    pub fn show(&mut self, name: Option<&str>, wanted: impl Fn(usize) -> bool) {
        let Some(name) = name else { return };
        let (graph, mut properties) = (self.graph, FxHashSet::default());
        // All nodes of one property have one value.
        let mut is_first = |at: usize| self.input_of(&graph.nodes[at]).is_none_or(|it| properties.insert(&it.id));
        let is_meant = |&at: &usize| self.answers_to(at, name) && (self.reached[at] || wanted(at)) && is_first(at);
        self.shown = (0..graph.nodes.len()).filter(is_meant).collect();
        self.reach(self.shown.iter().flat_map(|&at| graph.nodes[at].wires.values()).copied().collect());
    }

    fn reach(&mut self, mut pending: Vec<Port>) {
        while let Some(port) = pending.pop() {
            self.used.insert(port);
            if !std::mem::replace(&mut self.reached[port.node], true) {
                pending.extend(self.graph.nodes[port.node].wires.values());
            }
        }
    }

    fn answers_to(&self, at: usize, name: &str) -> bool {
        let node = &self.graph.nodes[at];
        let property = self.input_of(node).filter(|_| node.kind() == "Property");
        let titles = [Some(title(node)), Some(node.object.title()), property.map(Object::title)];
        let is_title = |name: &str| titles.iter().flatten().any(|title| plain(title) == plain(name));
        let is_output = |name: &str| node.slots_that(true).any(|(_, slot)| plain(&slot.title()) == plain(name));
        let is_meant = name.strip_prefix(&self.names[at]).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
            || is_title(name)
            || name.rsplit_once('_').is_some_and(|(name, output)| is_title(name) && is_output(output))
            || name == node.object.id
            || property.is_some_and(|it| it.reference_name() == name);
        is_meant && node.slots_that(true).next().is_some()
    }

    /// The property, keyword or dropdown that a node stands for.
    pub(super) fn input_of(&self, node: &Node) -> Option<&'g Object> {
        let fields = [
            "m_Property.m_Id",
            "m_Keyword.m_Id",
            "m_Dropdown.m_Id",
            "m_PropertyGuidSerialized",
            "m_KeywordGuidSerialized",
        ];
        fields.into_iter().find_map(|field| self.inputs.get(node.object.fields.text(field))).copied()
    }

    /// Writes `target = …;` with the value of an input, after all that this needs. `default` serves if the file lacks
    /// the input.
    pub fn assign(&mut self, program: &mut Program, target: &str, kind: Kind, end: Port, default: &str) -> Result<()> {
        let source = self.graph.nodes[end.node].wires.get(&end.slot).map(|port| port.node);
        source.map_or(Ok(()), |source| self.write_up_to(program, source))?;
        if source.is_some_and(|source| self.states[source] == State::Failed) {
            return Ok(());
        }
        let assign = |step: &mut Step| {
            let value = step.input(end.slot, kind, Some(default))?;
            step.statement(&format!("{target} = {};", value.code))
        };
        self.attempt(program, end.node, assign).map(drop)
    }

    /// Writes the nodes that are to be shown, unless they are there already.
    pub fn write_shown(&mut self, program: &mut Program) -> Result<()> {
        self.shown.clone().into_iter().try_for_each(|at| self.write_up_to(program, at))
    }

    /// Without recursion, since a chain of nodes may be of any length.
    fn write_up_to(&mut self, program: &mut Program, last: usize) -> Result<()> {
        let mut pending = vec![(last, false)];
        while let Some((at, is_ready)) = pending.pop() {
            let sources = self.graph.nodes[at].wires.values().map(|port| port.node);
            match self.states[at] {
                State::Waiting => {
                    self.states[at] = State::Open;
                    pending.push((at, true));
                    pending.extend(sources.rev().map(|source| (source, false)));
                }
                State::Open if is_ready => self.states[at] = self.write_node(program, at)?,
                State::Open => {
                    let cycle =
                        Diagnostic::error(Code::ShaderCycle, "wires lead in a circle, from an output back to an input");
                    return Err(blame(&self.graph.maker("node", &self.graph.nodes[at].object), cycle));
                }
                State::Written(_) | State::Failed => {}
            }
        }
        Ok(())
    }

    fn write_node(&mut self, program: &mut Program, at: usize) -> Result<State> {
        if self.graph.nodes[at].wires.values().any(|port| self.states[port.node] == State::Failed) {
            return Ok(State::Failed);
        }
        let write = |step: &mut Step| {
            step.grow(1)?;
            step.write()
        };
        Ok(self.attempt(program, at, write)?.map_or(State::Failed, State::Written))
    }

    /// A fault is reported, so that other nodes can have their say. Only a limit ends the work.
    fn attempt(
        &mut self,
        program: &mut Program,
        at: usize,
        work: impl FnOnce(&mut Step) -> Result<()>,
    ) -> Result<Option<Precision>> {
        let mut step = Step::new(program, self, at);
        let outcome = work(&mut step).map(|()| step.precision).map_err(|fault| blame(&step.maker, *fault));
        match outcome {
            Err(fault) if fault.code == Code::Limit => Err(fault),
            outcome => Ok(outcome.map_err(|fault| program.report(*fault)).ok()),
        }
    }

    pub(super) fn precision_of(&self, node: &Node) -> Precision {
        let property = self.input_of(node).filter(|_| node.kind() == "Property");
        let of_input = |(slot, _)| match node.wires.get(&slot).map(|port| self.states[port.node]) {
            Some(State::Written(precision)) => precision,
            _ => Precision::OfGraph,
        };
        match property.unwrap_or(&node.object).fields.whole("m_Precision", 0) {
            0 => node.slots_that(false).map(of_input).min().unwrap_or(Precision::OfGraph),
            1 => Precision::Single,
            2 => Precision::Half,
            _ => Precision::OfGraph,
        }
    }
}

impl Step<'_, '_, '_> {
    pub fn grow(&mut self, nodes: usize) -> Result<()> {
        self.body.size += nodes;
        check!(self.body.size, "nodes, counting each use of a sub graph", MAX_EXPANDED_NODES)
    }
}

fn title(node: &Node) -> String {
    let titles = [node.object.fields.text("m_FunctionName"), node.object.fields.text("m_Name"), node.kind()];
    let is_fit = |name: &String| name.starts_with(|c: char| c.is_ascii_alphabetic());
    titles.into_iter().map(joined).find(is_fit).unwrap_or_else(|| "Unknown".into())
}

/// The title, and the start of the ID. A count would change with every node that is added before.
fn variable_names(graph: &Graph) -> Vec<String> {
    let mut names = Names::default();
    let name = |node: &Node| {
        let id: String = node.object.id.chars().filter(char::is_ascii_alphanumeric).take(4).collect();
        names.claim(format!("{}_{id}", title(node)))
    };
    graph.nodes.iter().map(name).collect()
}
