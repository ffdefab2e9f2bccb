//! The entry point's inputs and outputs.

use litlab_ir::{self as ir, Input, Interpolation, NumberKind, Output, Value, Varying};

use super::lane::kind_of;
use super::{Lowered, Lowerer, Values};
use crate::entry::{Port, Role, is_uniform, parameter_ports, result_ports};
use crate::{FunctionId, Modifier, VariableId};

impl Lowerer<'_> {
    pub fn entry(&mut self, id: FunctionId) -> Lowered<()> {
        let function = &self.module[id];
        for global in self.module.reach(id).globals {
            self.global(global)?;
        }
        self.frame.function = Some(id);
        for &parameter in &function.parameters {
            self.entry_parameter(parameter)?;
        }
        self.frame.function = None;
        let result = self.body(id)?;
        self.frame.function = Some(id);
        result_ports(function).iter().try_for_each(|port| self.write_port(port, &result))?;
        for &parameter in function.parameters.iter().filter(|&&id| self.module[id].modifiers.is_output()) {
            let values = self.value_of(parameter);
            self.mark_variable(parameter, &values);
            parameter_ports(&self.module[parameter]).iter().try_for_each(|port| self.write_port(port, &values))?;
        }
        Ok(())
    }

    fn entry_parameter(&mut self, id: VariableId) -> Lowered<()> {
        let parameter = &self.module[id];
        if is_uniform(parameter) {
            return self.global(id);
        }
        let mut values = self.zeros(&parameter.ty);
        if parameter.modifiers.is_input() {
            for port in parameter_ports(parameter) {
                self.read_port(&port, &mut values)?;
            }
            self.mark_variable(id, &values);
        }
        let place = self.hold_variable(parameter, &values);
        self.places.insert(id, place);
        Ok(())
    }

    fn read_port(&mut self, port: &Port, values: &mut Values) -> Lowered<()> {
        let (role, kind) = (port.input_role(self.ir.stage().kind), kind_of(port.scalar));
        for (&at, component) in port.components.iter().zip(0..) {
            let (value, from) = match role {
                Role::Attribute(attribute) => {
                    (self.ir.input(Input::Attribute(attribute, component)), NumberKind::Float)
                }
                Role::AbsentAttribute => (self.ir.float(if component == 3 { 1.0 } else { 0.0 }), NumberKind::Float),
                Role::Position => (self.ir.input(Input::FragCoord(component)), NumberKind::Float),
                Role::VertexId => (self.ir.input(Input::VertexId), NumberKind::Unsigned),
                Role::FrontFacing => (self.ir.input(Input::FrontFacing), NumberKind::Bool),
                Role::Face => {
                    let (front, sides) =
                        (self.ir.input(Input::FrontFacing), [1.0, -1.0].map(|side| self.ir.float(side)));
                    let as_sign = kind != NumberKind::Bool && kind != NumberKind::Unsigned;
                    if as_sign {
                        (self.ir.select(front, sides[0], sides[1]), NumberKind::Float)
                    } else {
                        (front, NumberKind::Bool)
                    }
                }
                Role::Constant(number) => (self.ir.int(number), NumberKind::Signed),
                Role::Coverage => (self.ir.input(Input::Coverage), NumberKind::Unsigned),
                Role::Varying => {
                    let (index, carried) = self.varying(port, component);
                    (self.ir.input(Input::Varying(index)), carried)
                }
                _ => return Err(self.unsupported(port.span(), &format!("the input `{}`", port.semantic_text()))),
            };
            values[at] = self.convert_scalar(value, from, kind);
        }
        Ok(())
    }

    pub fn discard_if(&mut self, condition: Value) -> Lowered<()> {
        self.when(condition, |lowerer| {
            lowerer.ir.discard();
            Ok(())
        })
    }

    fn write_port(&mut self, port: &Port, values: &[Value]) -> Lowered<()> {
        let role = port.output_role(self.ir.stage().kind);
        for (&at, component) in port.components.iter().zip(0..) {
            let (output, kind) = match role {
                Role::Position => (Output::Position(component), NumberKind::Float),
                Role::Target(0) => (Output::Color(component), NumberKind::Float),
                Role::Depth if component == 0 => (Output::Depth, NumberKind::Float),
                Role::Coverage if component == 0 => (Output::Coverage, NumberKind::Unsigned),
                Role::Varying | Role::ClipDistance | Role::CullDistance => {
                    let (index, carried) = self.varying(port, component);
                    (Output::Varying(index), carried)
                }
                Role::Unsupported => {
                    return Err(self.unsupported(port.span(), &format!("the output `{}`", port.semantic_text())));
                }
                // Only the first target is bound, as for any camera.
                _ => continue,
            };
            let value = self.convert_scalar(values[at], kind_of(port.scalar), kind);
            self.ir.output(output, value);
            // The fragment stage may read a distance too.
            let distance = match role {
                Role::ClipDistance => Output::ClipDistance,
                Role::CullDistance => Output::CullDistance,
                _ => continue,
            };
            let value = self.convert_scalar(value, kind, NumberKind::Float);
            self.ir.output(distance, value);
        }
        Ok(())
    }

    /// The varying for one component of a port, and the kind of number that it carries.
    fn varying(&mut self, port: &Port, component: u8) -> (u32, NumberKind) {
        let kind = Some(kind_of(port.scalar)).filter(|&kind| kind != NumberKind::Bool).unwrap_or(NumberKind::Unsigned);
        let interpolation = match port.modifiers.any_of(&[Modifier::NoInterpolation, Modifier::NoPerspective]) {
            _ if kind.ty() == ir::Type::Int => Interpolation::Flat,
            Some(Modifier::NoInterpolation) => Interpolation::Flat,
            Some(_) => Interpolation::Linear,
            None => Interpolation::Perspective,
        };
        let semantic = port.semantic_text();
        let is_same = |other: &Varying| other.semantic == semantic && other.component == component;
        let known = self.ir.stage().varyings.iter().position(is_same).map(|index| index as u32);
        (
            known.unwrap_or_else(|| {
                self.ir.declare_varying(Varying { semantic, component, ty: kind.ty(), interpolation })
            }),
            kind,
        )
    }
}
