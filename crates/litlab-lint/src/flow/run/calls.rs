//! Steps into functions. A helper that is called again with the same facts is not run again.

use litlab_hlsl::FunctionId;

use super::{MAX_CALL_DEPTH, MAX_STEPS, Run};
use crate::flow::fact::{Fact, Value};
use crate::flow::{Unfilled, unwritten};

/// For one function.
const MOST_KNOWN_CALLS: usize = 6;

/// A call that has depended on its arguments alone. Its operations are in the run already.
pub(super) struct KnownCall {
    arguments: Vec<Value>,
    outcome: (Value, Vec<Value>),
    /// Its steps, without those for the variables of its callers; and how often it has counted those.
    steps: usize,
    countings: usize,
    operations: usize,
    /// How many calls it has had open, itself included.
    height: usize,
}

impl Run<'_, '_> {
    /// The result, and the last value of each parameter.
    pub fn function(&mut self, id: FunctionId, arguments: Vec<Value>) -> (Value, Vec<Value>) {
        let outer = self.variables.count();
        let steps_of = |call: &KnownCall| call.steps + call.countings * outer;
        let fits = |call: &&KnownCall| {
            call.arguments == arguments
                && self.depth + call.height < MAX_CALL_DEPTH
                && self.steps + steps_of(call) <= MAX_STEPS
        };
        if let Some(call) = self.known_calls.get(&id).and_then(|calls| calls.iter().rfind(fits)) {
            self.steps += steps_of(call);
            self.countings += call.countings;
            self.repeated += call.operations;
            self.deepest = self.deepest.max(self.depth + call.height);
            return call.outcome.clone();
        }

        let (steps, countings, first) = (self.steps, self.countings, self.operations.len());
        let (repeated, contacts) = (self.repeated, self.contacts.get());
        let deepest = std::mem::replace(&mut self.deepest, self.depth + 1);
        let outcome = self.step_into(id, &arguments);
        // A later call would have to point at operations of its own.
        let is_made_here = |value: &Value| value.parts().iter().any(|fact| fact.lighting.is_from(self.stage, first));
        if self.contacts.get() == contacts
            && self.deepest < MAX_CALL_DEPTH
            && !self.is_spent()
            && !is_made_here(&outcome.0)
            && !outcome.1.iter().any(is_made_here)
        {
            let countings = self.countings - countings;
            let calls = self.known_calls.entry(id).or_default();
            if calls.len() == MOST_KNOWN_CALLS {
                calls.remove(0);
            }
            calls.push(KnownCall {
                arguments,
                outcome: outcome.clone(),
                steps: self.steps - steps - countings * outer,
                countings,
                operations: self.operations.len() - first + self.repeated - repeated,
                height: self.deepest - self.depth,
            });
        }
        self.deepest = self.deepest.max(deepest);
        outcome
    }

    fn step_into(&mut self, id: FunctionId, arguments: &[Value]) -> (Value, Vec<Value>) {
        let (module, function) = (self.module, &self.module[id]);
        let frame = self.variables.frame();
        for (&parameter, value) in function.parameters.iter().zip(arguments) {
            let is_input = module[parameter].modifiers.is_input();
            self.variables.set(parameter, if is_input { value.clone() } else { unwritten::value(parameter) });
        }
        let caller = (std::mem::replace(&mut self.function, id), self.returned.take());
        self.depth += 1;
        self.block(function.body.as_deref().unwrap_or_default());
        self.depth -= 1;
        let result = self.returned.take().unwrap_or(Value::Whole(Fact::default()));
        (self.function, self.returned) = caller;
        let parameters: Vec<_> = function.parameters.iter().map(|&parameter| self.variable(parameter)).collect();
        if self.depth > 0 && !self.is_spent() {
            self.unfilled.extend(Unfilled::among(module, id, &parameters));
        }
        self.count_variables();
        self.variables.leave(frame, |variable| module[variable].function == Some(id));
        (result, parameters)
    }
}
