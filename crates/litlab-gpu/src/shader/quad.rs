//! Derivatives inside loops, for FXC.
//!
//! FXC tries to unroll a loop that takes a derivative and whose end may differ between pixels, and gives up on ours
//! (X3570, X3511). naga cannot write the `[loop]` that would stop it. So a pixel fetches its three neighbours' values
//! before the loop, repeats their share of the work, and subtracts. It takes them along its own branches.

use std::collections::{BTreeMap, BTreeSet};

use litlab_ir::{Block, Derivative, Input, Type, Value};
use wgpu::naga::{
    BinaryOperator as Op, DerivativeAxis, DerivativeControl, Expression, MathFunction, SampleLevel, Scalar, ScalarKind,
};

use super::Lowering;
use super::function::{Expr, Function};
use super::slice::{Item, Slice};

/// The pixels are numbered from the one that is shaded: 1 is beside it, 2 above or below it, and 3 opposite.
pub struct Quad {
    /// Whether pixel 0 is in the second column, and in the second row.
    is_second: [Expr; 2],
    repeated: BTreeSet<Item>,
    /// The neighbours' values, and pointers to their variables and arrays.
    copies: BTreeMap<(Item, usize), Expr>,
    /// The one for which code is being written.
    pixel: usize,
}

impl Quad {
    /// `None` where the current pixel has what pixel 0 has.
    pub fn copy(&self, item: Item) -> Option<Expr> {
        self.copies.get(&(item, self.pixel)).copied()
    }

    /// Keeps a value if it is a neighbour's, and says whether it was.
    pub fn keep(&mut self, value: Value, defined: Expr) -> bool {
        self.copies.extend((self.pixel != 0).then_some(((Item::Value(value), self.pixel), defined)));
        self.pixel != 0
    }
}

impl Lowering<'_> {
    /// Comes before an outermost loop. `None` if that takes no derivative.
    pub fn fetch_quad(&mut self, body: &Block) -> Option<Quad> {
        let Slice { items, inputs } = Slice::of_loop(self.stage, body)?;
        let is_second = [0, 1].map(|axis| {
            let center = self.input(Input::FragCoord(axis));
            let cell = self.code.convert(center, ScalarKind::Uint);
            let parity = self.code.binary(cell, Op::And, 1);
            self.code.binary(parity, Op::NotEqual, 0)
        });
        let mut copies = BTreeMap::new();
        for item in inputs {
            copies.extend((1..).map(|pixel| (item, pixel)).zip(self.fetch_item(item, is_second)));
        }
        Some(Quad { is_second, repeated: items, copies, pixel: 0 })
    }

    fn fetch_item(&mut self, item: Item, is_second: [Expr; 2]) -> [Expr; 3] {
        match item {
            Item::Value(value) => {
                let own = self.value(value);
                self.neighbours(self.stage.ty(value), own, is_second)
            }
            Item::Variable(variable) => {
                let ty = self.stage.variables[variable.index()];
                let copies = [(); 3].map(|()| self.declare_variable(ty));
                self.fetch_into(copies, ty, self.variable(variable), is_second);
                copies
            }
            Item::Array(array) => {
                let (ty, len) = self.stage.arrays[array.index()];
                let copies = [(); 3].map(|()| self.declare_array(ty, len));
                for index in 0..len {
                    let own = self.code.component(self.places.arrays[array.index()], index);
                    let elements = copies.map(|copy| self.code.component(copy, index));
                    self.fetch_into(elements, ty, own, is_second);
                }
                copies
            }
        }
    }

    fn fetch_into(&mut self, pointers: [Expr; 3], ty: Type, own_pointer: Expr, is_second: [Expr; 2]) {
        let own = self.code.load(own_pointer);
        for (pointer, value) in pointers.into_iter().zip(self.neighbours(ty, own, is_second)) {
            self.code.store(pointer, value);
        }
    }

    fn neighbours(&mut self, ty: Type, own: Expr, is_second: [Expr; 2]) -> [Expr; 3] {
        let bits = match ty {
            Type::Float => self.code.bitcast(own, ScalarKind::Uint),
            Type::Int => own,
            Type::Bool => self.code.select(own, 1, 0),
            Type::Texel => {
                let channels = [0, 1, 2, 3].map(|channel| {
                    let own = self.code.component(own, channel);
                    self.neighbours(Type::Float, own, is_second)
                });
                return [0, 1, 2].map(|at| self.code.vector(Scalar::F32, channels.map(|theirs| theirs[at]).into()));
            }
        };
        neighbours_bits(&mut self.code, bits, is_second).map(|bits| self.with_type(ty, bits))
    }

    /// Writes code for this pixel, and again for each neighbour if a derivative needs their `item`.
    pub fn for_each_pixel(&mut self, item: Item, mut write: impl FnMut(&mut Self)) {
        write(self);
        if self.quad.as_ref().is_some_and(|quad| quad.repeated.contains(&item)) {
            (1..4).for_each(|pixel| self.as_pixel(pixel, &mut write));
        }
    }

    fn as_pixel<T>(&mut self, pixel: usize, write: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.quad.as_mut().map(|quad| std::mem::replace(&mut quad.pixel, pixel));
        let written = write(self);
        self.quad.iter_mut().zip(before).for_each(|(quad, before)| quad.pixel = before);
        written
    }

    /// A derivative, by subtraction. `None` where the hardware can take it.
    pub fn difference(&mut self, derivative: Derivative, of: Value) -> Option<Expr> {
        let &Quad { is_second, pixel, .. } = self.quad.as_ref()?;
        let axis = usize::from(matches!(derivative, Derivative::CoarseY | Derivative::FineY));
        let (along, across) = (1 << axis, 2 >> axis);
        let values = [0, 1, 2, 3].map(|pixel| self.as_pixel(pixel, |this| this.value(of)));
        let [own_line, other_line] = [0, across].map(|start| {
            let forward = self.code.binary(values[start + along], Op::Subtract, values[start]);
            let backward = self.code.binary(values[start], Op::Subtract, values[start + along]);
            self.code.select(is_second[axis], backward, forward)
        });
        Some(match derivative {
            Derivative::CoarseX | Derivative::CoarseY => self.code.select(is_second[1 - axis], other_line, own_line),
            _ if pixel & across == 0 => own_line,
            _ => other_line,
        })
    }

    /// What takes the place of an implicit level. `None` where the hardware can find it.
    pub fn gradients(&mut self, coordinates: &[Value], bias: Option<Expr>) -> Option<SampleLevel> {
        self.quad.as_ref()?;
        let scale = bias.map(|bias| self.code.math(MathFunction::Exp2, bias));
        let [x, y] = [Derivative::CoarseX, Derivative::CoarseY].map(|derivative| {
            let components = coordinates.iter().filter_map(|&value| self.difference(derivative, value)).collect();
            let gradient = self.code.vector(Scalar::F32, components);
            scale.map_or(gradient, |scale| self.code.binary(gradient, Op::Multiply, scale))
        });
        Some(SampleLevel::Gradient { x, y })
    }
}

/// Derivatives carry the bits across, 16 at a time, which floats subtract and add exactly.
fn neighbours_bits(code: &mut Function, bits: Expr, is_second: [Expr; 2]) -> [Expr; 3] {
    let step = |code: &mut Function, expr, axis, is_second| {
        let change = code.emit(Expression::Derivative { axis, ctrl: DerivativeControl::Fine, expr });
        let (back, on) = (code.binary(expr, Op::Subtract, change), code.binary(expr, Op::Add, change));
        code.select(is_second, back, on)
    };
    let [low, high] = [code.binary(bits, Op::And, 0xffff), code.binary(bits, Op::ShiftRight, 16)].map(|half| {
        let own = code.convert(half, ScalarKind::Float);
        let beside = step(code, own, DerivativeAxis::X, is_second[0]);
        let [below, opposite] = [own, beside].map(|from| step(code, from, DerivativeAxis::Y, is_second[1]));
        [beside, below, opposite].map(|theirs| code.convert(theirs, ScalarKind::Uint))
    });
    [0, 1, 2].map(|at| {
        let shifted = code.binary(high[at], Op::ShiftLeft, 16);
        code.binary(shifted, Op::InclusiveOr, low[at])
    })
}
