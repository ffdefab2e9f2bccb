//! Giving variables a place to live.

use litlab_ir::{NumberKind, Value};

use super::lane::{kind_of, kinds};
use super::place::{Column, Columns, Place, is_flat};
use super::{Lowered, Lowerer, Values};
use crate::{Type, Variable, VariableId, VariableKind};

/// The number of an object that is unset, or is only known at run time. Resources count from 1.
const UNKNOWN_OBJECT: u32 = 0;

/// Textures and samplers are followed while lowering, as no engine can hold one in a variable.
pub(super) struct ObjectSlots {
    /// `None` until it is written.
    numbers: Vec<Option<u32>>,
    /// How many blocks were open when it was declared. A write in a deeper one may not happen.
    open_blocks: u32,
}

/// One scalar, vector, matrix or object within a type, and how many of it the arrays around it make.
struct Leaf<'t> {
    path: String,
    ty: &'t Type,
    rows: u32,
}

/// With an empty path, none is built.
fn for_each_leaf<'t>(ty: &'t Type, path: String, rows: u32, visit: &mut impl FnMut(Leaf<'t>)) {
    match ty {
        _ if ty.components() == 0 => {}
        Type::Array(element, len) => for_each_leaf(element, path, rows * len, visit),
        Type::Struct(owner) => {
            for field in &owner.fields {
                let path = if path.is_empty() { String::new() } else { format!("{path}.{}", field.name.text) };
                for_each_leaf(&field.ty, path, rows, visit);
            }
        }
        _ => visit(Leaf { path, ty, rows }),
    }
}

impl Lowerer<'_> {
    /// Storage that starts as zero.
    pub fn allocate(&mut self, ty: &Type) -> Place {
        self.size += ty.components() as usize;
        let mut columns = Columns::new();
        for_each_leaf(ty, String::new(), 1, &mut |leaf| match leaf.ty {
            Type::Object(_) => columns.push(self.object_column(vec![None; leaf.rows as usize])),
            _ => columns.extend(kinds(leaf.ty).into_iter().map(|kind| match leaf.rows {
                1 => Column::Variable(self.ir.variable(kind.ty())),
                rows => Column::Array(self.ir.array(kind.ty(), rows)),
            })),
        });
        Place::new(columns)
    }

    /// Storage that is zero each time that the code gets here.
    pub fn allocate_cleared(&mut self, ty: &Type) -> Place {
        let place = self.allocate(ty);
        if self.open_loops > 0 {
            let zeros = self.zeros(ty);
            self.store(&place, ty, &zeros);
        }
        place
    }

    /// A place that can only be read, and may be good only within the current block.
    pub fn hold(&mut self, ty: &Type, values: &[Value]) -> Place {
        if is_flat(ty) { Place::fixed(values) } else { self.hold_mutable(ty, values) }
    }

    /// A place for a variable's first value, which can be written if any code does that.
    pub fn hold_variable(&mut self, variable: &Variable, values: &[Value]) -> Place {
        if variable.assigned { self.hold_mutable(&variable.ty, values) } else { self.hold(&variable.ty, values) }
    }

    pub fn hold_mutable(&mut self, ty: &Type, values: &[Value]) -> Place {
        let place = self.allocate(ty);
        self.store(&place, ty, values);
        place
    }

    /// Only a constant is met without having been declared: while folding, or in a static's initialiser.
    pub fn variable(&mut self, id: VariableId) -> Place {
        if let Some(place) = self.places.get(&id) {
            self.size += place.columns.len() / 4;
            return place.clone();
        }
        let ty = &self.module[id].ty;
        let values = self.constant_part(id, 0, ty).unwrap_or_else(|| self.zeros(ty));
        self.hold(ty, &values)
    }

    /// One of the equal parts, each a `ty`, that a constant is made of.
    pub fn constant_part(&mut self, id: VariableId, at: u32, ty: &Type) -> Option<Values> {
        let bits = self.module[id].constant.as_ref()?.chunks(ty.components().max(1) as usize).nth(at as usize)?;
        Some(bits.iter().zip(kinds(ty)).map(|(&bits, kind)| self.ir.constant(kind.ty(), bits)).collect())
    }

    /// Sets up a uniform or a static, ahead of the entry point's code.
    pub fn global(&mut self, id: VariableId) -> Lowered<()> {
        let variable = &self.module[id];
        let place =
            self.descend(variable.name.span, variable.ty.components(), |lowerer| match &variable.initializer {
                _ if variable.kind != VariableKind::Static => Ok(lowerer.uniform(id)),
                Some(value) => {
                    let values = lowerer.expr(value)?;
                    lowerer.mark_variable(id, &values);
                    Ok(lowerer.hold_variable(variable, &values))
                }
                None => Ok(lowerer.allocate(&variable.ty)),
            })?;
        self.places.insert(id, place);
        Ok(())
    }

    /// A shader that assigns to a uniform works on a copy.
    fn uniform(&mut self, id: VariableId) -> Place {
        let variable = &self.module[id];
        let mut columns = Columns::new();
        for_each_leaf(&variable.ty, variable.name.text.to_string(), 1, &mut |leaf| match leaf.ty.numeric() {
            Some(numeric) => {
                let ((rows, width), stride) = (numeric.shape.size(), numeric.shape.components());
                let id = self.ir.declare_uniform(&leaf.path, kind_of(numeric.scalar), rows, width, leaf.rows);
                columns.extend((0..stride).map(|component| Column::Uniform { id, component, stride }));
            }
            None => columns.push(self.resource_column(&leaf)),
        });
        let place = Place::new(columns);
        if !variable.assigned {
            return place;
        }
        let values = self.load(&place, &variable.ty);
        self.hold_mutable(&variable.ty, &values)
    }

    fn resource_column(&mut self, leaf: &Leaf) -> Column {
        let add = |row| {
            self.resources.push(if leaf.rows == 1 { leaf.path.clone() } else { format!("{}[{row}]", leaf.path) });
            Some(self.resources.len() as u32)
        };
        let numbers = (0..leaf.rows).map(add).collect();
        self.object_column(numbers)
    }

    fn object_column(&mut self, numbers: Vec<Option<u32>>) -> Column {
        self.object_slots.push(ObjectSlots { numbers, open_blocks: self.open_blocks });
        Column::Objects(self.object_slots.len() - 1)
    }

    pub fn load_object(&mut self, slots: usize, row: Value) -> Value {
        let numbers = &self.object_slots[slots].numbers;
        let number = self.ir.stage().constant(row).and_then(|row| *numbers.get(row as usize)?);
        self.ir.constant(NumberKind::Unsigned.ty(), number.unwrap_or(UNKNOWN_OBJECT))
    }

    pub fn store_object(&mut self, slots: usize, row: Value, value: Value) {
        let (stage, slots) = (self.ir.stage(), &mut self.object_slots[slots]);
        let number = stage.constant(value).unwrap_or(UNKNOWN_OBJECT);
        let certain = self.open_blocks <= slots.open_blocks;
        match stage.constant(row).and_then(|row| slots.numbers.get_mut(row as usize)) {
            Some(slot) if certain || slot.is_none_or(|old| old == number) => {
                *slot = Some(number).filter(|&number| number != UNKNOWN_OBJECT);
            }
            Some(slot) => *slot = Some(UNKNOWN_OBJECT),
            None => slots.numbers.fill(Some(UNKNOWN_OBJECT)),
        }
    }

    /// The name of the texture or sampler that a value stands for.
    pub fn resource(&self, value: Value) -> Option<&str> {
        let number = self.ir.stage().constant(value)?;
        self.resources.get(number.checked_sub(1)? as usize).map(String::as_str)
    }
}
