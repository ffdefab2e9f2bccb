//! What variables hold during a run, and writes to their parts.

use litlab_compiler::{DefaultValue, PropertyKind};
use litlab_hlsl::{Expr, ExprKind, VariableId, VariableKind};
use litlab_source::Origin;

use super::Run;
use crate::flow::fact::{Fact, Kind, Sources, Space, Value};
use crate::flow::{unity, urp};

impl Run<'_, '_> {
    pub(super) fn variable(&self, id: VariableId) -> Value {
        let global = || Value::Whole(*self.globals.borrow_mut().entry(id).or_insert_with(|| self.global(id)));
        let Some(value) = self.variables.get(id) else { return global() };
        if self.has_written_global {
            self.touch(id);
        }
        value.clone()
    }

    /// Notes a use of what a global has been given.
    fn touch(&self, id: VariableId) {
        self.contacts.set(self.contacts.get() + usize::from(self.module[id].function.is_none()));
    }

    /// What a known call has read may be about to change.
    pub(super) fn note_write(&mut self, id: VariableId) {
        if self.module[id].function.is_none() {
            self.touch(id);
            self.has_written_global = true;
            if self.globals.get_mut().remove(&id).is_some() {
                self.known_calls.clear();
            }
        }
    }

    fn global(&self, id: VariableId) -> Fact {
        let (variable, name) = (&self.module[id], self.module[id].name.text.as_str());
        let is_one_number = || {
            let kind = self.subject.shader.property(name).map(|property| property.kind);
            matches!(kind, Some(PropertyKind::Float | PropertyKind::Integer | PropertyKind::Range { .. }))
        };
        let fact = match variable.kind {
            VariableKind::Uniform if variable.ty.components() > 1 && is_one_number() => {
                Fact { kind: Kind::Channels, ..Fact::default() }
            }
            VariableKind::Uniform | VariableKind::Static if self.is_urp() => urp::global(name),
            VariableKind::Uniform | VariableKind::Static => unity::global(name),
            _ => Fact::default(),
        };
        let is_own = variable.kind == VariableKind::Uniform && self.origin(variable.name.span) == Origin::User;
        let is_zero = match &variable.constant {
            Some(bits) => bits.iter().all(|&bits| bits == 0),
            // Authors multiply by such a property to keep code alive without an effect.
            None if is_own => self.subject.shader.property(name).is_some_and(|property| {
                property.attribute("HideInInspector").is_some() && property.default == DefaultValue::Number(0.0)
            }),
            None => variable.kind == VariableKind::Static && variable.initializer.is_none() && !variable.assigned,
        };
        let texture = self.textures.iter().position(|&texture| texture == id).map_or(Sources::NONE, Sources::texture);
        Fact { is_zero, ..fact }.with_sources(if is_own { Sources::SETTING.with(texture) } else { texture })
    }

    pub(super) fn store(&mut self, target: &Expr, value: Value) {
        if let ExprKind::Variable(id) = target.base().unwrap_or(target).kind {
            self.note_write(id);
        }
        match &target.kind {
            ExprKind::Variable(id) => self.variables.set(*id, value),
            ExprKind::Field { base, index, .. } => {
                let count = base.ty.as_struct().map_or(0, |owner| owner.fields.len());
                self.steps += count;
                if let ExprKind::Variable(id) = base.kind
                    && let Some(whole) = self.variables.get_mut(id)
                {
                    return whole.set_field(*index, count, value.fact());
                }
                let mut whole = self.load(base);
                whole.set_field(*index, count, value.fact());
                self.store(base, whole);
            }
            ExprKind::Swizzle { base, components } => {
                self.store(base, Value::Whole(partly_written(self.load(base).fact(), components, value.fact())));
            }
            ExprKind::Index { base, .. } | ExprKind::Convert { operand: base, .. } => {
                self.store(base, Value::Whole(Fact::from_all(&[self.load(base).fact(), value.fact()])));
            }
            _ => {}
        }
    }

    /// What a target holds, without running anything.
    fn load(&self, target: &Expr) -> Value {
        match (&target.kind, target.base()) {
            (ExprKind::Variable(id), _) => self.variable(*id),
            (ExprKind::Field { index, .. }, Some(base)) => Value::Whole(self.load(base).field(*index)),
            (_, base) => Value::Whole(Fact::from_all(base.map(|base| self.load(base).fact()).as_slice())),
        }
    }
}

fn partly_written(old: Fact, components: &[u8], new: Fact) -> Fact {
    let written = components.iter().fold(0, |mask, &component| mask | 1u8.checked_shl(component.into()).unwrap_or(0));
    let meaning = match components {
        [0, 1, 2, ..] => new,
        [3] => old,
        // Scaling x and y and working out z again is how a normal map gets its strength.
        _ if (old.kind, old.space) == (Kind::Normal, Some(Space::Tangent)) && components != [0] => old,
        _ => Fact::default(),
    };
    let (unwritten, sources) = (old.unwritten & !written, old.sources.with(new.sources));
    Fact { unwritten, unwritten_in: old.unwritten_in, sources, ..meaning }
}
