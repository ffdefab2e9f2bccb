//! One node while it is written: its inputs as code, and its outputs as variables.

use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Maker};

use super::body::{Body, Precision};
use super::{Program, formula, special};
use crate::geometry::fields_in;
use crate::read::{Json, Node, Port};
use crate::text::{plain, quotable};
use crate::value::{Kind, Value, shared_width};
use crate::{Result, library};

pub struct Step<'s, 'g, 'a> {
    pub program: &'s mut Program<'a>,
    pub body: &'s mut Body<'g>,
    at: usize,
    pub node: &'g Node,
    pub maker: Arc<Maker>,
    pub precision: Precision,
    /// That of its dynamic slots.
    pub width: usize,
    /// Its outputs that are numbers, with their variables.
    given: Vec<(i64, String)>,
}

impl<'s, 'g, 'a> Step<'s, 'g, 'a> {
    pub fn new(program: &'s mut Program<'a>, body: &'s mut Body<'g>, at: usize) -> Self {
        let node = &body.graph.nodes[at];
        let maker = body.graph.maker("node", &node.object);
        Self { program, body, at, node, maker, precision: Precision::OfGraph, width: 1, given: Vec::new() }
    }

    pub fn write(&mut self) -> Result<()> {
        self.precision = self.body.precision_of(self.node);
        match (special::writer(self.node.kind()), library::entry(self.node.kind())) {
            (Some(write), _) => write(self)?,
            (None, Some(entry)) => formula::write(self, entry)?,
            (None, None) => return Err(self.unknown().into()),
        }
        if let Some(name) = self.program.request.shown.filter(|_| self.is_shown()) {
            let output = name.rsplit_once('_').map(|(_, output)| plain(output));
            let is_named = |slot| self.node.slot(slot).is_some_and(|slot| Some(plain(&slot.title())) == output);
            let is_wired = |slot| self.body.used.contains(&Port { node: self.at, slot });
            let rank = |(slot, variable): &&(i64, String)| (variable != name, !is_named(*slot), !is_wired(*slot));
            let meant = self.given.iter().min_by_key(rank).map(|(_, variable)| variable.clone());
            self.program.shown.extend(meant);
        }
        Ok(())
    }

    fn unknown(&self) -> Diagnostic {
        let class = quotable(&self.node.object.class);
        let why = if self.node.kind().is_empty() {
            "it is defined in C#, which litlab does not run"
        } else {
            "litlab lacks it"
        };
        Diagnostic::error(Code::Unsupported, format!("the node type `{class}` is not supported: {why}")).about(class)
    }

    pub fn fields(&self) -> &'g Json {
        &self.node.object.fields
    }

    pub fn is_half(&self) -> bool {
        self.precision == Precision::Half || (self.precision == Precision::OfGraph && self.body.is_half)
    }

    pub fn is_shown(&self) -> bool {
        self.body.shown.contains(&self.at)
    }

    pub fn is_used(&self, slot: i64) -> bool {
        (self.is_shown() && self.node.slot(slot).is_some()) || self.body.used.contains(&Port { node: self.at, slot })
    }

    /// Unity drops a wire from an output that a sub graph no longer has.
    pub fn wired(&self, slot: i64) -> Option<&Value> {
        self.body.values.get(self.node.wires.get(&slot)?)
    }

    /// Sets its width by what is wired to these slots.
    pub fn take_width(&mut self, slots: impl IntoIterator<Item = i64>) -> Kind {
        self.width = shared_width(slots.into_iter().filter_map(|slot| Some(self.wired(slot)?.kind)));
        Kind::Vector(self.width)
    }

    /// What is wired to it, or else what it stores, or else `default`, or else zero.
    pub fn input(&mut self, slot: i64, kind: Kind, default: Option<&str>) -> Result<Value> {
        let value = match (self.wired(slot), self.node.slot(slot), default) {
            (Some(value), ..) => value.clone(),
            (None, None, Some(code)) => {
                Value::new(if code.parse::<f32>().is_ok() { Kind::Vector(1) } else { kind }, code)
            }
            (None, object, _) => self.stored(slot, object, kind)?,
        };
        value.converted(kind).ok_or_else(|| {
            let name = self.node.slot(slot).map_or_else(|| slot.to_string(), |slot| slot.title());
            let message = format!("the input `{name}` takes {}, and is given {}", kind.title(), value.kind.title());
            Diagnostic::error(Code::TypeMismatch, message).into()
        })
    }

    pub fn statement(&mut self, code: &str) -> Result<()> {
        self.program.count_code(code.len())?;
        self.program.define_helpers(code, self.width, &self.maker)?;
        self.body.needs.extend(fields_in(code).map(str::to_owned));
        self.body.text.add_for(&self.maker, code);
        Ok(())
    }

    /// The name of its only output, or with a suffix, of one among several.
    pub fn variable(&self, suffix: Option<&str>) -> String {
        let name = &self.body.names[self.at];
        suffix.map_or_else(|| name.clone(), |suffix| format!("{name}_{suffix}"))
    }

    pub fn declare(&mut self, suffix: Option<&str>, kind: Kind, code: &str) -> Result<Value> {
        let name = self.variable(suffix);
        self.statement(&format!("{} {name} = {code};", kind.hlsl()))?;
        Ok(Value::new(kind, name))
    }

    /// Declares its only output.
    pub fn finish(&mut self, slot: i64, kind: Kind, code: &str) -> Result<()> {
        let value = self.declare(None, kind, code)?;
        self.give(slot, value);
        Ok(())
    }

    /// For an output that needs no variable, unless it is to be shown.
    pub fn pass_on(&mut self, slot: i64, value: Value) -> Result<()> {
        if self.is_shown() && value.kind.is_numeric() {
            let variable = self.declare(None, value.kind, &value.code)?;
            self.given.push((slot, variable.code));
        }
        self.body.values.insert(Port { node: self.at, slot }, value);
        Ok(())
    }

    pub fn give(&mut self, slot: i64, variable: Value) {
        self.given.extend(variable.kind.is_numeric().then(|| (slot, variable.code.clone())));
        self.body.values.insert(Port { node: self.at, slot }, variable);
    }
}
