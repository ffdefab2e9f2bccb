//! Calls, and the choice among overloads.

use std::ops::RangeInclusive;

use litlab_source::Code;
use litlab_syntax::Span;
use litlab_syntax::hlsl as ast;

use super::Checker;
use super::conversion::{Cost, converted, is_implicit};
use super::report::{Wanted, failed};
use super::scope::{Entity, NamespaceId};
use crate::{Argument, Call, Callee, Expr, ExprKind, FunctionId, Intrinsic, Name, Type};

/// How many overloads an error lists.
const LISTED_OVERLOADS: usize = 4;

/// A call whose callee is still to be found.
pub(super) struct Site<'a> {
    pub name: &'a Name,
    pub receiver: Option<Expr>,
    pub arguments: Vec<Expr>,
    pub span: Span,
}

impl Site<'_> {
    pub fn has_error(&self) -> bool {
        self.receiver.iter().chain(&self.arguments).any(|part| part.ty.is_error())
    }

    pub fn failed(self) -> Expr {
        failed(self.span, self.receiver.into_iter().chain(self.arguments).collect())
    }

    /// The place and the message for too few arguments, or too many.
    pub fn miscount(&self, allowed: &RangeInclusive<usize>) -> (Span, String) {
        let need = match (*allowed.start(), *allowed.end()) {
            (1, 1) => "1 argument".into(),
            (least, most) if least == most => format!("{most} arguments"),
            (least, most) => format!("{least} to {most} arguments"),
        };
        (self.span, format!("`{}` takes {need}, but is given {}", self.name.text, self.arguments.len()))
    }

    /// As in `(float3, half)`.
    pub fn argument_types(&self) -> String {
        let types: Vec<_> = self.arguments.iter().map(|argument| argument.ty.to_string()).collect();
        format!("({})", types.join(", "))
    }
}

/// What a callee takes in one place.
pub(super) struct Slot {
    pub ty: Type,
    pub is_input: bool,
    pub is_output: bool,
}

impl Slot {
    pub fn accepts(&self, argument: &Type) -> bool {
        let fills = || self.ty.components() >= argument.components() && is_implicit(&self.ty, argument);
        (!self.is_input || is_implicit(argument, &self.ty)) && (!self.is_output || self.ty.is_error() || fills())
    }
}

impl Checker<'_> {
    pub fn call(&mut self, path: &ast::Path, arguments: &[ast::Expr], span: Span) -> Expr {
        let site = Site { name: &path.name, receiver: None, arguments: self.exprs(arguments), span };
        let overloads = self.overloads(self.search_order(path), &path.name);
        let intrinsic = if path.qualifiers.is_empty() { Intrinsic::from_name(&path.name.text) } else { None };
        if overloads.is_empty() && intrinsic.is_none() {
            if self.find(path, |entity| entity.is_type().then_some(())).is_some() {
                let ty = self.named_type(path).0;
                return self.construct(ty, site.arguments, span);
            }
            self.unknown_name(&path.name, Wanted::Function);
            return site.failed();
        }
        let (cost, best) = self.best_overloads(&overloads, &site.arguments);
        // A function hides the intrinsic of its name if it takes the arguments whole.
        let hides = !best.is_empty() && cost.truncations == 0 && best.first() != self.context.function.as_ref();
        match intrinsic {
            Some(intrinsic) if overloads.is_empty() || (!hides && self.fits(intrinsic, &site.arguments)) => {
                self.intrinsic_call(intrinsic, site)
            }
            _ => self.function_call(&overloads, &best, site),
        }
    }

    pub fn method_call(&mut self, receiver: &ast::Expr, name: &Name, arguments: &[ast::Expr], span: Span) -> Expr {
        let receiver = self.expr(receiver);
        let arguments = self.exprs(arguments);
        self.call_on(receiver.ty.clone(), Site { name, receiver: Some(receiver), arguments, span })
    }

    /// Calls a method of the receiver's type.
    pub fn call_on(&mut self, ty: Type, site: Site) -> Expr {
        let name = site.name;
        let overloads = match &ty {
            Type::Error => return site.failed(),
            Type::Object(object) => return self.object_call(object, site),
            Type::Struct(owner) => self.overloads(self.scopes.with_bases(self.scopes.of_struct(owner)), name),
            _ => Vec::new(),
        };
        if overloads.is_empty() {
            self.report(self.unknown_member(&ty, name, "method"));
            return site.failed();
        }
        let (_, best) = self.best_overloads(&overloads, &site.arguments);
        self.function_call(&overloads, &best, site)
    }

    /// The functions of a name, from the first namespace that has any.
    fn overloads(&self, order: impl IntoIterator<Item = NamespaceId>, name: &Name) -> Vec<FunctionId> {
        let of = |namespace| self.scopes.own(namespace, &name.text, self.context.horizon).filter_map(Entity::function);
        order
            .into_iter()
            .map(|namespace| of(namespace).collect::<Vec<_>>())
            .find(|all| !all.is_empty())
            .unwrap_or_default()
    }

    fn slots(&self, id: FunctionId) -> impl Iterator<Item = Slot> {
        self.module[id].parameters.iter().map(|&id| &self.module[id]).map(|parameter| Slot {
            ty: parameter.ty.clone(),
            is_input: parameter.modifiers.is_input(),
            is_output: parameter.modifiers.is_output(),
        })
    }

    fn takes(&self, id: FunctionId, count: usize) -> bool {
        let rest = self.module[id].parameters.get(count..);
        rest.is_some_and(|rest| rest.iter().all(|&parameter| self.module[parameter].initializer.is_some()))
    }

    fn cost(&self, id: FunctionId, arguments: &[Expr]) -> Option<Cost> {
        let mut cost = self.takes(id, arguments.len()).then(Cost::default)?;
        for (slot, argument) in self.slots(id).zip(arguments) {
            slot.accepts(&argument.ty).then_some(())?;
            if slot.is_input { cost.add(&argument.ty, &slot.ty) } else { cost.add(&slot.ty, &argument.ty) }
        }
        Some(cost)
    }

    /// The least cost of passing the arguments, and the overloads that have it.
    fn best_overloads(&self, overloads: &[FunctionId], arguments: &[Expr]) -> (Cost, Vec<FunctionId>) {
        let mut viable: Vec<_> = overloads.iter().filter_map(|&id| Some((self.cost(id, arguments)?, id))).collect();
        if viable.iter().any(|(_, id)| self.giving_way.contains(id)) {
            let others: Vec<_> = viable.iter().copied().filter(|(_, id)| !self.giving_way.contains(id)).collect();
            // The library's own overloads only break a tie; the shader's win whenever they take the arguments whole.
            let is_users = |id: FunctionId| !self.map.is_library(self.module[id].name.span);
            let is_beaten =
                |own| others.iter().any(|&(cost, id)| cost == own || (cost.truncations == 0 && is_users(id)));
            viable.retain(|&(cost, id)| !(self.giving_way.contains(&id) && is_beaten(cost)));
        }
        let least = viable.iter().map(|(cost, _)| *cost).min().unwrap_or_default();
        (least, viable.into_iter().filter(|(cost, _)| *cost == least).map(|(_, id)| id).collect())
    }

    fn function_call(&mut self, overloads: &[FunctionId], best: &[FunctionId], mut site: Site) -> Expr {
        if site.has_error() {
            return site.failed();
        }
        let &[id] = best else {
            self.no_single_overload(overloads, best, &site);
            return site.failed();
        };
        if let Some(this) = self.module[id].this {
            let owner = self.module[this].ty.clone();
            site.receiver =
                site.receiver.or_else(|| self.this(site.name.span).filter(|own| is_implicit(&own.ty, &owner)));
            match &site.receiver {
                Some(receiver) if self.obstacle(receiver).is_none() => self.note_write(receiver),
                Some(_) => {}
                None => {
                    let message = format!("`{}` has to be called on a `{owner}`", site.name.text);
                    return self.fail(Code::InvalidCall, site.span, message, site.arguments);
                }
            }
        }
        self.note_call(id);
        let slots = self.slots(id).collect();
        self.finish_call(Callee::Function(id), slots, self.module[id].result.clone(), site)
    }

    /// Converts the arguments, which the slots are known to accept.
    pub fn finish_call(&mut self, callee: Callee, slots: Vec<Slot>, result: Type, site: Site) -> Expr {
        let pass = |(argument, slot): (Expr, Slot)| {
            let value = if slot.is_output {
                self.write_to(argument.behind_scalar_cast());
                argument
            } else {
                converted(argument, &slot.ty)
            };
            Argument { value, is_output: slot.is_output }
        };
        let arguments = site.arguments.into_iter().zip(slots).map(pass).collect();
        let call = Call { callee, name: site.name.span, receiver: site.receiver, arguments };
        Expr { kind: ExprKind::Call(Box::new(call)), ty: result, span: site.span }
    }

    fn no_single_overload(&mut self, overloads: &[FunctionId], best: &[FunctionId], site: &Site) {
        if self.skipped.contains(&site.name.text)
            || best.iter().any(|&id| self.slots(id).any(|slot| slot.ty.is_error()))
        {
            return;
        }
        let (name, given) = (&site.name.text, site.argument_types());
        let (span, message) = match *overloads {
            _ if !best.is_empty() => (site.span, format!("several overloads of `{name}` fit {given} equally well")),
            [only] if self.takes(only, site.arguments.len()) => refusal(name.as_str(), self.slots(only), site),
            [only] => {
                let most = self.module[only].parameters.len();
                site.miscount(&((0..most).find(|&count| self.takes(only, count)).unwrap_or(most)..=most))
            }
            _ => (site.span, format!("no overload of `{name}` takes {given}")),
        };
        let listed = if best.is_empty() { overloads } else { best }.iter().take(LISTED_OVERLOADS);
        let error = listed
            .fold(self.diagnostic(Code::InvalidCall, span, message).about(name.as_str()), |error, &id| {
                error.with_help(format!("There is `{}`.", self.module.signature(id)))
            });
        self.report(error);
    }
}

/// The place of the first argument that its slot does not accept, and why.
pub(super) fn refusal(name: &str, slots: impl Iterator<Item = Slot>, site: &Site) -> (Span, String) {
    match slots.zip(&site.arguments).find(|(slot, argument)| !slot.accepts(&argument.ty)) {
        Some((slot, argument)) => {
            let verb = if slot.is_input { "needs" } else { "writes" };
            (argument.span, format!("`{name}` {verb} a `{}` here, but this is a `{}`", slot.ty, argument.ty))
        }
        None => (site.span, format!("`{name}` cannot take {}", site.argument_types())),
    }
}
