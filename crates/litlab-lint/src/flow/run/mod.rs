//! Runs code on facts instead of numbers. It takes both sides of each branch and one turn of each loop, and steps into
//! all functions but the library's.

mod calls;
mod places;
mod variables;

use std::cell::{Cell, RefCell};

use litlab_compiler::{Analysis, Pipeline, Stage};
use litlab_hlsl::{
    Call, Callee, Expr, ExprKind, FunctionId, Intrinsic, Module, Reach, Stmt, StmtKind, UnaryOp, Variable, VariableId,
    VariableKind,
};
use litlab_source::Origin;
use litlab_syntax::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use self::calls::KnownCall;
use self::variables::Variables;
use super::fact::{Fact, Kind, Sources, Value};
use super::lighting::{Site, Step};
use super::{Flow, Output, Record, Unfilled, UnwrittenRead, operations, unity, unwritten, urp};
use crate::Subject;

/// Calls multiply the work. Past this many steps, or this depth, nothing is known of what a function does.
const MAX_STEPS: usize = 500_000;
const MAX_CALL_DEPTH: usize = 16;

pub struct Run<'a, 's> {
    subject: Subject<'s>,
    stage: Stage,
    analysis: &'a Analysis,
    module: &'a Module,
    /// Those that have a sampler of their name, in the order of their [`Sources::texture`].
    textures: Vec<VariableId>,
    variables: Variables,
    /// What those that have been read hold until they are written.
    globals: RefCell<FxHashMap<VariableId, Fact>>,
    /// Those of the operations that are under way, the innermost last.
    operands: Vec<Value>,
    function: FunctionId,
    depth: usize,
    returned: Option<Value>,
    steps: usize,
    /// What each function that is not stepped into reads.
    read_by: FxHashMap<FunctionId, Sources>,
    known_calls: FxHashMap<FunctionId, Vec<KnownCall>>,
    /// How often the variables have been counted as steps.
    countings: usize,
    /// How often a global has been written, or read after that.
    contacts: Cell<usize>,
    has_written_global: bool,
    /// The greatest depth within the current call.
    deepest: usize,
    /// The operations of the calls that were not run again.
    repeated: usize,
    is_lamp: bool,
    operations: Vec<Record<'a>>,
    /// The operands of all those.
    facts: Vec<Fact>,
    geometric: Vec<usize>,
    steering: Sources,
    /// What the arguments of `clip` depend on.
    clipping: Sources,
    unwritten_reads: Vec<UnwrittenRead<'a>>,
    unfilled: Vec<Unfilled<'a>>,
}

impl<'a, 's> Run<'a, 's> {
    pub fn new(
        subject: Subject<'s>,
        analysis: &'a Analysis,
        (stage, entry): (Stage, FunctionId),
        reach: &Reach,
    ) -> Self {
        let module = &analysis.module;
        let objects = || reach.globals.iter().copied().filter(|&id| module[id].ty.object().is_some());
        let lenders: FxHashSet<_> = objects().filter_map(|id| module[id].name.text.strip_prefix("sampler")).collect();
        Self {
            subject,
            stage,
            analysis,
            module,
            textures: objects()
                .filter(|&id| lenders.contains(module[id].name.text.as_str()))
                .take(Sources::TEXTURES)
                .collect(),
            variables: Variables::default(),
            globals: RefCell::default(),
            operands: Vec::new(),
            function: entry,
            depth: 0,
            returned: None,
            steps: 0,
            read_by: FxHashMap::default(),
            known_calls: FxHashMap::default(),
            countings: 0,
            contacts: Cell::new(0),
            has_written_global: false,
            deepest: 0,
            repeated: 0,
            is_lamp: subject.is_lit_by_lamp(),
            operations: Vec::new(),
            facts: Vec::new(),
            geometric: Vec::new(),
            steering: Sources::NONE,
            clipping: Sources::NONE,
            unwritten_reads: Vec::new(),
            unfilled: Vec::new(),
        }
    }

    /// A run that was cut short is sure of no output.
    pub fn finish(self, outputs: Vec<Output<'a>>) -> Flow<'a> {
        let outputs = if self.is_spent() { Vec::new() } else { outputs };
        let Self { operations, facts, geometric, steering, unwritten_reads, unfilled, .. } = self;
        let sources = outputs.iter().fold(steering.with(self.clipping), |all, output| all.with(output.fact.sources));
        let read = self.textures.into_iter().enumerate().filter(|&(number, _)| sources.has(Sources::texture(number)));
        Flow {
            read_textures: read.map(|(_, id)| id).collect(),
            size: operations.len() + self.repeated,
            records: operations,
            operands: facts,
            geometric,
            outputs,
            steering,
            unwritten_reads,
            unfilled,
        }
    }

    fn is_spent(&self) -> bool {
        self.steps > MAX_STEPS
    }

    /// Going through the variables is work too.
    fn count_variables(&mut self) {
        self.steps += self.variables.count();
        self.countings += 1;
    }

    fn block(&mut self, block: &'a [Stmt]) {
        for statement in block {
            if !self.is_spent() {
                self.statement(statement);
            }
        }
    }

    fn statement(&mut self, statement: &'a Stmt) {
        match &statement.kind {
            StmtKind::Declare(id, initializer) => {
                let value = initializer.as_ref().map_or_else(|| unwritten::value(*id), |value| self.value(value));
                self.variables.set(*id, value);
            }
            StmtKind::Expr(expr) => drop(self.value(expr)),
            StmtKind::Block(body) => self.block(body),
            StmtKind::If { condition, then, otherwise } => match self.truth(condition) {
                Some(holds) => self.block(if holds { then } else { otherwise }),
                None => {
                    self.condition(condition);
                    self.one_of([&then[..], otherwise]);
                }
            },
            StmtKind::Loop(repeat) if !repeat.tests_first => {
                self.block(&repeat.body);
                repeat.condition.iter().for_each(|condition| self.condition(condition));
            }
            StmtKind::Loop(repeat) => {
                repeat.condition.iter().chain(&repeat.step).for_each(|header| self.condition(header));
                self.one_of([&repeat.body[..], &[]]);
            }
            StmtKind::Switch { selector, cases } => {
                self.condition(selector);
                self.one_of(cases.iter().map(|case| &case.body[..]).chain([&[][..]]));
            }
            StmtKind::Return(Some(expr)) => {
                let value = self.value(expr);
                self.returned = Some(self.returned.as_ref().map_or_else(|| value.clone(), |other| other.join(&value)));
            }
            _ => {}
        }
    }

    /// Known for a constant, and for a parameter that is given one and keeps it: shared code gets its pass's flags so.
    fn truth(&self, condition: &Expr) -> Option<bool> {
        match &condition.unconverted().kind {
            ExprKind::Literal(bits) => Some(*bits != 0),
            ExprKind::Unary(UnaryOp::Not, operand) => self.truth(operand).map(|holds| !holds),
            ExprKind::Variable(id) => match &self.module[*id] {
                Variable { constant: Some(bits), .. } => bits.first().map(|&bits| bits != 0),
                Variable { kind: VariableKind::Parameter, assigned: false, .. } => self.variable(*id).fact().truth,
                _ => None,
            },
            _ => None,
        }
    }

    fn condition(&mut self, condition: &'a Expr) {
        let sources = self.value(condition).fact().sources;
        self.steering = self.steering.with(sources);
        self.forget_signs(condition);
    }

    /// Code that tests a cosine is trusted to have dealt with its sign.
    fn forget_signs(&mut self, condition: &Expr) {
        condition.walk(&mut |expr| {
            if let ExprKind::Variable(id) = expr.kind
                && let Value::Whole(fact) = self.variable(id)
                && matches!(fact.kind, Kind::Cosine | Kind::Facing | Kind::Rim)
            {
                self.store(expr, Value::Whole(Fact { kind: Kind::Unknown, ..fact }));
            }
        });
    }

    fn one_of(&mut self, paths: impl IntoIterator<Item = &'a [Stmt]>) {
        let mut fork = self.variables.fork();
        for path in paths {
            if self.is_spent() {
                break;
            }
            self.count_variables();
            self.variables.start_path();
            self.block(path);
            self.variables.end_path(&mut fork);
        }
        fork.written().for_each(|id| self.note_write(id));
        self.variables.join(fork);
    }

    fn is_urp(&self) -> bool {
        self.subject.shader.pipeline == Pipeline::Urp
    }

    fn origin(&self, span: Span) -> Origin {
        self.analysis.source_map().file(span.file).origin()
    }

    fn value(&mut self, expr: &'a Expr) -> Value {
        self.steps += 1;
        let mut value = match &expr.kind {
            ExprKind::Variable(id) => self.variable(*id),
            ExprKind::Literal(_) => Value::Whole(operations::of_literal(expr)),
            ExprKind::Field { base, index, .. } => Value::Whole(self.value(base).field(*index)),
            _ => self.operation(expr),
        };
        if let Value::Whole(fact) = &mut value {
            fact.uniform_components |= expr.ty.components() == 1;
        }
        value
    }

    fn operation(&mut self, expr: &'a Expr) -> Value {
        if let ExprKind::Conditional { condition, .. } = &expr.kind {
            self.forget_signs(condition);
        }
        let first = self.operands.len();
        while let Some(operand) = expr.operand(self.operands.len() - first) {
            let value = self.value(operand);
            self.operands.push(value);
        }
        let (values, start) = (&self.operands[first..], self.facts.len());
        self.facts.extend(values.iter().map(Value::fact));
        let end = self.facts.len();
        if let Some(call) = expr.call() {
            if self.is_urp()
                && let Some(input) = call.arguments.first().filter(|_| call.receiver.is_none())
                && let Some(normal) = urp::normal_of_input_data(&input.value.ty, &values[0])
            {
                self.facts[start] = normal.with_sources(self.facts[start].sources);
            }
            if call.callee == Callee::Intrinsic(Intrinsic::Clip) {
                self.clipping = self.clipping.with(self.facts[start].sources);
            }
        }
        let (origin, entered) = (self.origin(expr.span), expr.call().and_then(|call| self.entered_by(call)));
        if entered.is_none() && origin != Origin::Library {
            UnwrittenRead::note(self.module, expr, values, &mut self.unwritten_reads);
        }
        let is_users = start < end && origin == Origin::User;
        let value = match expr.call().zip(entered) {
            Some((call, id)) => self.enter(call, id, first),
            None => self.apply(expr, start, is_users.then(|| Site::new(self.stage, self.operations.len()))),
        };
        self.operands.truncate(first);
        if is_users {
            if self.facts[start..end].iter().any(Fact::is_geometric) {
                self.geometric.push(self.operations.len());
            }
            self.operations.push(Record { expr, function: self.function, operands: start as u32..end as u32 });
        } else if self.facts.len() == end {
            self.facts.truncate(start);
        }
        value
    }

    /// Its arguments are the last of [`Self::operands`], from `first` on.
    fn enter(&mut self, call: &Call, id: FunctionId, first: usize) -> Value {
        let mut values = self.operands.split_off(first);
        for (value, argument) in values.iter_mut().zip(&call.arguments) {
            if let Value::Whole(fact) = value {
                fact.truth = self.truth(&argument.value);
            }
        }
        let (result, written) = self.function(id, values);
        self.write_back(call, &written, &result);
        result
    }

    /// For what is not stepped into. Its operands are the last of [`Self::facts`], from `start` on.
    fn apply(&mut self, expr: &'a Expr, start: usize, site: Option<Site>) -> Value {
        let (step, facts) = (Step { module: self.module, site, is_lamp: self.is_lamp }, &self.facts[start..]);
        match (&expr.kind, facts) {
            (ExprKind::Assign { op, target, .. }, &[old, new]) => {
                let combined = |op| Fact { lighting: step.binary(op, old, new), ..operations::binary(op, old, new) };
                let value =
                    op.map(combined).map(Value::Whole).or_else(|| self.operands.pop()).unwrap_or(Value::Whole(new));
                self.store(target, value.clone());
                value
            }
            (ExprKind::Step { target, .. }, _) => {
                let value = Value::Whole(Fact::from_all(facts));
                self.store(target, value.clone());
                value
            }
            _ => {
                let lighting = step.result(expr, facts);
                let mut value = match expr.call().map(|call| call.callee) {
                    Some(Callee::Function(id)) => self.summary(id, start),
                    _ => Value::Whole(operations::result(expr, facts)),
                };
                if let Some(call) = expr.call() {
                    self.write_back(call, &[], &value);
                }
                if let Value::Whole(fact) = &mut value {
                    fact.lighting = lighting;
                }
                value
            }
        }
    }

    /// Gives a call's output arguments their values, as far as those are known.
    fn write_back(&mut self, call: &Call, written: &[Value], result: &Value) {
        let unknown = || Value::Whole(Fact::from_all(result.parts()));
        for (index, argument) in call.arguments.iter().enumerate().filter(|(_, argument)| argument.is_output) {
            self.store(&argument.value, written.get(index).cloned().unwrap_or_else(unknown));
        }
        if let (Some(receiver), Callee::Function(_)) = (&call.receiver, call.callee) {
            self.store(receiver, unknown());
        }
    }

    /// The function that a call steps into.
    fn entered_by(&self, call: &Call) -> Option<FunctionId> {
        let Callee::Function(id) = call.callee else { return None };
        let is_users = self.origin(self.module[id].name.span) != Origin::Library;
        (is_users && call.receiver.is_none() && self.depth < MAX_CALL_DEPTH && !self.is_spent()).then_some(id)
    }

    fn summary(&mut self, id: FunctionId, start: usize) -> Value {
        let (module, arguments) = (self.module, &self.facts[start..]);
        let read = *self.read_by.entry(id).or_insert_with(|| {
            let globals = module.reach(id).globals.into_iter().map(|id| unity::global(module[id].name.text.as_str()));
            // The library knows in which passes ambient light belongs.
            Fact::from_all(&globals.collect::<Vec<_>>()).sources.without(Sources::AMBIENT)
        });
        let (name, sources) = (module[id].name.text.as_str(), read.with(Fact::from_all(arguments).sources));
        if !self.is_urp() {
            return Value::Whole(unity::result(name, arguments).with_sources(sources));
        }
        let Some(definition) = module[id].result.as_struct() else {
            return Value::Whole(urp::result(name, arguments).with_sources(sources));
        };
        let fields = definition.fields.iter().map(|field| urp::field(name, arguments, field.name.text.as_str()));
        Value::Fields(fields.map(|fact| fact.with_sources(sources)).collect())
    }
}
