//! Types expressions roughly, and notes what each says of the unknown names in it.

use litlab_syntax::Symbol;
use litlab_syntax::hlsl::{BinaryOp, Expr, ExprKind, Name, UnaryOp};

use super::walk::Walker;
use super::{Key, Ty, Usage, Use, attribute_of, sense_of};
use crate::names::{Meaning, Role, Setting, Space, role_of, sense_of_local};

/// A longer sum says little about each of its terms.
const MOST_CARRIERS: usize = 8;
/// Declared by the library, and set by the material.
const LIBRARY_PROPERTY: &str = "_SpecColor";
const URP_PROPERTIES: [&str; 3] = ["_BaseMap", "_BumpMap", "_EmissionMap"];

#[derive(Clone, Default)]
pub(super) struct Value {
    pub ty: Ty,
    /// The names that have the type of the whole value, as `a` and `b` have in `normalize(a - b)`.
    pub carriers: Vec<Key>,
    /// The names that are added up in it, even to something of a known type.
    pub terms: Vec<Key>,
    pub is_clip: bool,
    /// Of a direction, where that is certain.
    pub space: Option<Space>,
    /// Whether its carrier is an array that has been indexed.
    pub is_element: bool,
    /// The texture that it was read from.
    pub source: Option<Key>,
}

impl From<Ty> for Value {
    fn from(ty: Ty) -> Self {
        Self { ty, ..Self::default() }
    }
}

impl Walker<'_> {
    pub fn note(&mut self, value: &Value, mut change: impl FnMut(&mut Usage)) {
        value.carriers.iter().for_each(|key| self.survey.usages.get_mut(key).into_iter().for_each(&mut change));
    }

    pub fn mark(&mut self, value: &Value, mark: Use) {
        self.note(value, |usage| _ = usage.uses.insert(mark));
    }

    /// Of two widths the greater counts, since HLSL truncates.
    pub fn require(&mut self, value: &Value, ty: &Ty) {
        self.note(value, |usage| {
            if *ty != Ty::Unknown
                && usage.required.as_ref().is_none_or(|old| old.width().is_some() && old.width() < ty.width())
            {
                usage.required = Some(ty.clone());
            }
        });
    }

    pub fn put_beside(&mut self, value: &Value, other: &Ty) {
        let width = other.width().filter(|&width| width > 1);
        self.note(value, |usage| usage.beside = [usage.beside, width].into_iter().flatten().min());
    }

    /// A value is stored in, or returned as, a type.
    pub fn flow(&mut self, value: &Value, ty: &Ty, alias: Option<&Symbol>) {
        if ty.width().is_some() {
            self.put_beside(value, ty)
        } else {
            self.require(value, ty)
        }
        self.note(value, |usage| usage.stored = usage.stored.max(ty.width().unwrap_or(0)));
        if value.carriers.len() == 1 {
            self.note(value, |usage| usage.alias = usage.alias.take().or(alias.cloned()));
        }
    }

    /// Reads an expression whole.
    pub fn value(&mut self, expression: &Expr) -> Value {
        let value = self.operand(expression);
        if matches!(expression.kind, ExprKind::Path(_) | ExprKind::Member(..) | ExprKind::Index(_)) {
            self.note(&value, |usage| usage.whole_uses += 1);
        }
        value
    }

    /// Reads an expression, of which a part may be all that is used.
    fn operand(&mut self, expression: &Expr) -> Value {
        match &expression.kind {
            ExprKind::Literal(..) => Ty::SCALAR.into(),
            ExprKind::Path(_) | ExprKind::Member(..) | ExprKind::Index(_) => self.place(expression, false),
            ExprKind::Unary(op, operand) => {
                let value = self.value(operand);
                if *op == UnaryOp::Negate {
                    self.mark(&value, Use::Negated);
                }
                value
            }
            ExprKind::Step { target, .. } => self.value(target),
            ExprKind::Binary(op, operands) => {
                let [a, b] = operands.each_ref().map(|operand| self.value(operand));
                for (value, other) in [(&a, &operands[1]), (&b, &operands[0])] {
                    if *op == BinaryOp::Mul && value.terms.is_empty() && !matches!(other.kind, ExprKind::Literal(..)) {
                        self.mark(value, Use::Factor);
                    }
                }
                self.combine(*op, a, b)
            }
            ExprKind::Assign(op, operands) => self.assign(*op, &operands[0], &operands[1]),
            ExprKind::Conditional(operands) => {
                let [_, a, b] = operands.each_ref().map(|operand| self.value(operand));
                self.combine(BinaryOp::Add, a, b)
            }
            ExprKind::Comma(operands) => {
                let [_, last] = operands.each_ref().map(|operand| self.value(operand));
                last
            }
            ExprKind::Call(path, arguments) => self.call(&path.name, arguments),
            ExprKind::MethodCall(object, name, arguments) => self.method(object, name, arguments),
            ExprKind::Construct(name, arguments) => {
                let ty = self.ty(name);
                self.construct(ty, arguments)
            }
            ExprKind::Cast(name, _, operand) => {
                let (ty, value) = (self.ty(name), self.value(operand));
                if let Ty::Matrix(..) = ty {
                    self.require(&value, &Ty::Matrix(4, 4));
                }
                ty.into()
            }
            ExprKind::List(items) => {
                items.iter().for_each(|item| _ = self.value(item));
                Value::default()
            }
            ExprKind::String(_) => Value::default(),
        }
    }

    pub fn combine(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let is_product = matches!(op, BinaryOp::Mul | BinaryOp::Div);
        for (value, other) in [(&a, &b), (&b, &a)] {
            if is_product {
                let width = other.ty.width().filter(|&width| width > 1);
                self.note(value, |usage| usage.scaled = [usage.scaled, width].into_iter().flatten().min());
            } else if op.is_comparison() && other.ty == Ty::SCALAR {
                self.require(value, &Ty::SCALAR);
            } else {
                self.put_beside(value, &other.ty);
            }
        }
        let decides = |value: &Value| value.carriers.is_empty() && value.ty != Ty::SCALAR;
        // Of two unknown factors, either may be a scalar.
        let is_unclear = is_product && !a.carriers.is_empty() && !b.carriers.is_empty();
        let is_carried = !(decides(&a) || decides(&b) || op.is_comparison() || is_unclear);
        let terms = [&a.carriers, &b.carriers, &a.terms, &b.terms].into_iter().flatten().cloned();
        let terms = terms.take(if is_product || op.is_comparison() { 0 } else { MOST_CARRIERS }).collect();
        let carriers =
            a.carriers.into_iter().chain(b.carriers).take(if is_carried { MOST_CARRIERS } else { 0 }).collect();
        Value { ty: common(&a.ty, &b.ty), carriers, terms, ..Value::default() }
    }

    fn assign(&mut self, op: Option<BinaryOp>, target: &Expr, source: &Expr) -> Value {
        let value = self.value(source);
        if let Some(op) = op {
            let old = self.value(target);
            self.combine(op, old, value.clone());
        }
        let written = self.place(target, true);
        if op.is_none() {
            let is_settled =
                written.carriers.iter().all(|key| self.survey.usages.get(key).is_some_and(|it| it.declared.is_some()));
            if is_settled || self.is_open_coordinate(&value) {
                self.flow(&value, &written.ty, None);
            }
            // A mesh's coordinates have as many components as are asked of them.
            if self.is_open_coordinate(&value) {
                self.put_beside(&written, &Ty::Vector(2));
            } else if !matches!(source.kind, ExprKind::Literal(..)) {
                self.give(&written, &value);
            }
        }
        if let (ExprKind::Path(path), None) = (&target.kind, op) {
            self.spaces.insert(path.name.text.clone(), value.space);
        }
        self.show_target(target);
        written.ty.into()
    }

    fn is_open_coordinate(&self, value: &Value) -> bool {
        let [key @ Key::Field(owner, name)] = &value.carriers[..] else { return false };
        let usage = self.survey.usages.get(key).filter(|usage| usage.declared.is_none() && Some(owner) == self.mesh);
        matches!(usage.and_then(|usage| attribute_of(name, usage)), Some((Meaning::Uv(_), _)))
    }

    pub fn give(&mut self, target: &Value, value: &Value) {
        self.note(target, |usage| {
            if value.ty != Ty::Unknown && usage.given.as_ref().is_none_or(|old| *old == Ty::SCALAR) {
                usage.given = Some(value.ty.clone());
            }
            usage.uses.extend(value.is_clip.then_some(Use::Clip));
        });
    }

    /// All of the variable or field that is assigned, if it lasts to the function's end.
    pub fn show_target(&mut self, target: &Expr) {
        let (root, field) = match &target.kind {
            ExprKind::Path(path) => (&path.name.text, None),
            ExprKind::Member(base, name) => match &base.kind {
                ExprKind::Path(path) => (&path.name.text, Some(name)),
                _ => return self.show_target(base),
            },
            _ => return,
        };
        match (self.scopes.first().and_then(|scope| scope.get(root)).cloned(), field) {
            (Some(Ty::Struct(owner)), Some(field)) => {
                let ty = self.field_type(&owner, &field.text);
                self.show(format!("{root}.{}", field.text), &if ty == Ty::Unknown { Ty::SCALAR } else { ty });
            }
            (Some(ty), _) => self.show(root.to_string(), &ty),
            (None, _) => {}
        }
    }

    /// A variable, or a part of one.
    pub fn place(&mut self, expression: &Expr, is_written: bool) -> Value {
        match &expression.kind {
            ExprKind::Path(path) => self.variable(&path.name, is_written),
            ExprKind::Member(base, name) => {
                let base = self.place(base, is_written);
                self.member(&base, name, is_written)
            }
            ExprKind::Index(operands) => {
                let base = self.place(&operands[0], is_written);
                self.value(&operands[1]);
                self.element(base, &operands[1])
            }
            _ => self.value(expression),
        }
    }

    /// What is done with an element of an unknown array is noted under the array's name.
    fn element(&mut self, base: Value, index: &Expr) -> Value {
        let literal = if let ExprKind::Literal(_, number) = index.kind { Some(number) } else { None };
        let is_array = |key: &Key| {
            let Some(usage) = self.survey.usages.get(key).filter(|usage| usage.declared.is_none()) else {
                return false;
            };
            let is_vector =
                sense_of(key, usage).is_some_and(|sense| sense.meaning.width() > 2) && literal.is_some_and(|it| it < 4);
            !is_vector && !matches!(key, Key::Field(owner, _) if Some(owner) == self.mesh)
        };
        let was_array = |key: &Key| self.earlier.get(key).is_some_and(|usage| usage.length.is_some());
        let has_matrices = !base.is_element && base.carriers.iter().any(was_array);
        match &base.ty {
            Ty::Array(element) => (**element).clone().into(),
            Ty::Matrix(_, columns) if !has_matrices => Ty::Vector(*columns).into(),
            _ if !base.is_element && matches!(&base.carriers[..], [key] if is_array(key)) => {
                let length = literal.map_or(0, |last| last.saturating_add(1));
                self.note(&base, |usage| usage.length = usage.length.max(Some(length)));
                Value { is_element: true, ..base }
            }
            _ => base.ty.width().map_or(Ty::Unknown, |_| Ty::SCALAR).into(),
        }
    }

    fn variable(&mut self, name: &Name, is_written: bool) -> Value {
        if let Some(ty) = self.scopes.iter().rev().find_map(|scope| scope.get(&name.text)) {
            return Value { space: self.spaces.get(&name.text).copied().flatten(), ..ty.clone().into() };
        }
        let is_property =
            name.text == LIBRARY_PROPERTY || (self.survey.is_urp && URP_PROPERTIES.contains(&&*name.text));
        match self.globals.get(&name.text).cloned() {
            Some((ty, false)) if !is_property => ty.into(),
            known => self.track(Key::Variable(name.text.clone()), name, known.map(|(ty, _)| ty), is_written),
        }
    }

    fn member(&mut self, base: &Value, name: &Name, is_written: bool) -> Value {
        if let Ty::Struct(owner) = &base.ty {
            let declared =
                self.survey.declared_fields(owner).iter().find(|field| field.name == name.text).map(|it| it.ty.clone());
            let is_clip = owner == "VertexPositionInputs" && name.text == "positionCS";
            let field = self.track(Key::Field(owner.clone(), name.text.clone()), name, declared, is_written);
            return Value { is_clip, ..field };
        }
        let reach =
            |set: &str| name.text.chars().map(|letter| set.find(letter)).collect::<Option<Vec<_>>>()?.into_iter().max();
        let Some(last) = reach("xyzw").or(reach("rgba")).filter(|_| name.text.len() <= 4) else {
            if name.text.starts_with('_') {
                self.require(base, &Ty::Matrix(4, 4));
                return Ty::Vector(name.text.matches('_').count().min(4) as u8).into();
            }
            self.mark(base, Use::Struct);
            return Value::default();
        };
        self.note(base, |usage| {
            usage.least = usage.least.max(last as u8 + 1);
            usage.uses.extend((reach("rgba").is_some() && last > 0).then_some(Use::Channels));
        });
        Ty::Vector(name.text.len() as u8).into()
    }

    fn track(&mut self, key: Key, name: &Name, declared: Option<Ty>, is_written: bool) -> Value {
        let function = self.function.clone();
        let usage = self.meet(&key, name.span);
        if is_written {
            usage.uses.extend((!usage.has(Use::Read)).then_some(Use::WrittenFirst));
            usage.writers.insert(function);
        } else {
            usage.uses.insert(Use::Read);
        }
        usage.declared.clone_from(&declared);
        let space = match &key {
            Key::Field(owner, _) if Some(owner) == self.mesh => Some(Space::Object),
            _ if declared.is_some() => None,
            _ => sense_of_local(&name.text).and_then(|sense| sense.space),
        };
        Value { ty: declared.unwrap_or_else(|| self.estimate(&key)), carriers: vec![key], space, ..Value::default() }
    }

    fn field_type(&self, owner: &Symbol, name: &Symbol) -> Ty {
        let declared = self.survey.declared_fields(owner).iter().find(|field| field.name == *name);
        declared.map_or_else(|| self.estimate(&Key::Field(owner.clone(), name.clone())), |field| field.ty.clone())
    }

    /// The type that it would be supplied with, if anything speaks for one.
    fn estimate(&self, key: &Key) -> Ty {
        let Some(usage) = self.earlier.get(key).or(self.survey.usages.get(key)) else { return Ty::Unknown };
        let meaning = sense_of(key, usage).map(|sense| sense.meaning);
        match key {
            Key::Field(owner, name) if Some(owner) == self.mesh => {
                attribute_of(name, usage).map_or(Ty::Unknown, |(_, width)| Ty::Vector(width))
            }
            Key::Variable(name) if meaning.is_none() && usage.given.is_none() => {
                match role_of(name, usage, Setting::default()) {
                    Role::Number(..) if self.earlier.is_empty() => Ty::Unknown,
                    role => usage.uniform_type(role),
                }
            }
            _ if meaning.is_none() && usage.given.is_none() && self.earlier.is_empty() => Ty::Unknown,
            _ => usage.ty(meaning),
        }
    }
}

impl Usage {
    /// A direction has three components unless it needs four, since its `w` would count in its length.
    pub fn uniform_type(&self, role: Role) -> Ty {
        let required = self.required.as_ref().and_then(Ty::width).filter(|&width| width > 1);
        let neighbour = [self.beside, self.scaled].into_iter().flatten().min();
        let width = match role {
            _ if self.declared.is_some() => return self.ty(None),
            Role::Texture(_) | Role::Scripted => return self.ty(None),
            Role::Number(..) => 1,
            _ if self.whole_uses == 0 => 4,
            Role::Color(_) => required.or(neighbour).unwrap_or(4),
            Role::Vector(_) => required.or(neighbour).unwrap_or(3),
        };
        Ty::Vector(width.max(self.least))
    }
}

/// A scalar takes the other's shape, and of two vectors the longer is truncated.
pub(super) fn common(a: &Ty, b: &Ty) -> Ty {
    match (a, b) {
        (Ty::Vector(1), other) | (other, Ty::Vector(1)) => other.clone(),
        (Ty::Vector(a), Ty::Vector(b)) => Ty::Vector(*a.min(b)),
        (Ty::Unknown, other) | (other, _) => other.clone(),
    }
}
