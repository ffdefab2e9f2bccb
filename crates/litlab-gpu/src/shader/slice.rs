//! What the derivatives inside a loop depend on.

use std::collections::{BTreeMap, BTreeSet};

use litlab_ir::{Array, Block, Inst, SampleMode, Stage, Statement, Value, Variable, walk};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Value(Value),
    Variable(Variable),
    Array(Array),
}

/// The items that may differ between the pixels of a quad, and reach a derivative in the loop.
pub struct Slice {
    pub items: BTreeSet<Item>,
    /// Those that have a value when the loop starts.
    pub inputs: Vec<Item>,
}

/// For each item, some others.
type Links = BTreeMap<Item, Vec<Item>>;

impl Slice {
    /// `None` for a loop without derivatives.
    pub fn of_loop(stage: &Stage, body: &Block) -> Option<Self> {
        let (mut sources, mut differentiated) = (Links::new(), Vec::new());
        walk(body, &mut |statement| {
            differentiated.extend(derivative_operands(stage, statement).iter().copied().map(Item::Value));
            assignment(stage, statement).into_iter().for_each(|(to, from)| sources.entry(to).or_default().extend(from));
        });
        if differentiated.is_empty() {
            return None;
        }
        let items = &reach(differentiated, &sources) & &varying(stage, body);
        let is_input = |item: &Item| !matches!(item, Item::Value(_)) || !sources.contains_key(item);
        Some(Self { inputs: items.iter().copied().filter(is_input).collect(), items })
    }
}

/// The values whose derivatives a statement takes.
pub fn derivative_operands<'a>(stage: &'a Stage, statement: &Statement) -> &'a [Value] {
    let &Statement::Let(value) = statement else { return &[] };
    match stage.inst(value) {
        Inst::Derivative(_, operand) => std::slice::from_ref(operand),
        Inst::Sample(sample) if matches!(sample.mode, SampleMode::Implicit | SampleMode::Bias(_)) => {
            &sample.coordinates
        }
        _ => &[],
    }
}

/// What a statement writes, and what it reads for that.
fn assignment(stage: &Stage, statement: &Statement) -> Option<(Item, Vec<Item>)> {
    Some(match *statement {
        Statement::Let(value) => {
            let mut read = match *stage.inst(value) {
                Inst::Load(variable) => vec![Item::Variable(variable)],
                Inst::LoadElement(array, _) => vec![Item::Array(array)],
                _ => Vec::new(),
            };
            stage.inst(value).for_each_operand(|operand| read.push(Item::Value(operand)));
            (Item::Value(value), read)
        }
        Statement::Store(variable, value) => (Item::Variable(variable), vec![Item::Value(value)]),
        Statement::StoreElement(array, index, value) => (Item::Array(array), [index, value].map(Item::Value).into()),
        _ => return None,
    })
}

/// What comes from an input, or is stored in a branch or in another loop, which neighbours may not have run.
fn varying(stage: &Stage, own_loop: &Block) -> BTreeSet<Item> {
    let (mut readers, mut origins) = (Links::new(), Vec::new());
    stage.walk(&mut |statement| {
        let nested = match statement {
            Statement::If { then, otherwise, .. } => [&then[..], otherwise],
            Statement::Loop { body, .. } if !std::ptr::eq(body, own_loop) => [&body[..], &[]],
            _ => [&[][..]; 2],
        };
        let written = nested.into_iter().flatten().filter_map(|inner| assignment(stage, inner)).map(|(to, _)| to);
        origins.extend(written.filter(|to| !matches!(to, Item::Value(_))));
        let Some((to, from)) = assignment(stage, statement) else { return };
        origins.extend(matches!(to, Item::Value(value) if matches!(stage.inst(value), Inst::Input(_))).then_some(to));
        from.into_iter().for_each(|from| readers.entry(from).or_default().push(to));
    });
    reach(origins, &readers)
}

fn reach(mut pending: Vec<Item>, links: &Links) -> BTreeSet<Item> {
    let mut reached = BTreeSet::new();
    while let Some(item) = pending.pop() {
        if reached.insert(item) {
            pending.extend(links.get(&item).into_iter().flatten());
        }
    }
    reached
}
