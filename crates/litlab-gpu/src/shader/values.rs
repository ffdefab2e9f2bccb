//! Instructions, and the uniforms, variables and arrays that they read.

use litlab_ir::{Array, Derivative, Inst, Type, UniformId, Value, Variable};
use wgpu::naga::{
    AddressSpace, BinaryOperator as Op, DerivativeAxis, DerivativeControl, Expression, Scalar, ScalarKind,
};

use super::function::{Expr, Operand};
use super::slice::Item;
use super::{Lowering, UNIFORM_GROUP, operations};

#[derive(Clone, Copy)]
pub struct Uniforms {
    /// An array of `vec4<u32>`.
    pointer: Expr,
    /// The first vector of this instance's block, if each has its own.
    base: Option<Expr>,
}

fn scalar(ty: Type) -> Scalar {
    match ty {
        Type::Float | Type::Texel => Scalar::F32,
        Type::Int => Scalar::U32,
        Type::Bool => Scalar::BOOL,
    }
}

impl Lowering<'_> {
    pub fn declare_memory(&mut self) {
        let code = &mut self.code;
        let block = &self.interface.blocks[self.index];
        let (vectors, instance) = if self.variant.per_instance[self.index] {
            (block.instanced_vectors(), self.places.instance)
        } else {
            (block.vectors(), None)
        };
        let vector = code.vector_type(Scalar::U32, 4);
        let ty = code.array_type(vector, vectors);
        let pointer = code.global(AddressSpace::Uniform, UNIFORM_GROUP, self.index as u32, ty);
        let base = instance.map(|instance| code.binary(instance, Op::Multiply, block.vectors()));
        self.places.uniforms = Some(Uniforms { pointer, base });
        self.places.variables = self.stage.variables.iter().map(|&ty| self.declare_variable(ty)).collect();
        self.places.arrays = self.stage.arrays.iter().map(|&(ty, len)| self.declare_array(ty, len)).collect();
    }

    pub fn declare_variable(&mut self, ty: Type) -> Expr {
        self.code.scalar_local(scalar(ty))
    }

    pub fn declare_array(&mut self, ty: Type, len: u32) -> Expr {
        let element = self.code.vector_type(scalar(ty), 1);
        let ty = self.code.array_type(element, len);
        self.code.local(ty)
    }

    /// While code is written for a neighbouring pixel, what that has in place of an item.
    fn neighbours_own(&self, item: Item) -> Option<Expr> {
        self.quad.as_ref()?.copy(item)
    }

    pub fn variable(&self, variable: Variable) -> Expr {
        self.neighbours_own(Item::Variable(variable)).unwrap_or(self.places.variables[variable.index()])
    }

    pub fn value(&mut self, value: Value) -> Expr {
        match self.neighbours_own(Item::Value(value)).or(self.values[value.index()]) {
            Some(defined) => defined,
            // Only a constant is used without being defined.
            None => self.instruction(value),
        }
    }

    pub fn define(&mut self, value: Value) {
        let defined = self.instruction(value);
        if !self.quad.as_mut().is_some_and(|quad| quad.keep(value, defined)) {
            self.values[value.index()] = Some(defined);
        }
    }

    fn instruction(&mut self, value: Value) -> Expr {
        let ty = self.stage.ty(value);
        match *self.stage.inst(value) {
            Inst::Constant(bits) => self.constant(ty, bits),
            Inst::Input(input) => self.input(input),
            Inst::Uniform(id, word) => {
                let bits = self.uniform_word(self.stage.uniforms[id.index()].offset + word);
                self.with_type(ty, bits)
            }
            Inst::UniformAt(id, word) => {
                let bits = self.uniform_at(id, word);
                self.with_type(ty, bits)
            }
            Inst::Load(variable) => self.code.load(self.variable(variable)),
            Inst::LoadElement(array, index) => {
                let (inside, pointer) = self.array_element(array, index);
                let (loaded, zero) = (self.code.load(pointer), self.constant(ty, 0));
                self.code.select(inside, loaded, zero)
            }
            Inst::Unary(op, a) => {
                let a = self.value(a);
                let native = self.driver.direct3d_floats.then(|| operations::native_unary(&mut self.code, op, a));
                native.flatten().unwrap_or_else(|| operations::unary(&mut self.code, op, a))
            }
            Inst::Binary(op, a, b) => {
                let (a, b) = (self.value(a), self.value(b));
                let native = self.driver.direct3d_floats.then(|| operations::native_binary(&mut self.code, op, a, b));
                native.flatten().unwrap_or_else(|| operations::binary(&mut self.code, op, a, b))
            }
            Inst::Select(condition, a, b) => {
                let [condition, a, b] = [condition, a, b].map(|operand| self.value(operand));
                self.code.select(condition, a, b)
            }
            Inst::Derivative(derivative, a) => {
                self.difference(derivative, a).unwrap_or_else(|| self.derivative(derivative, a))
            }
            Inst::Sample(ref sample) => self.sample(sample),
            Inst::Channel(texel, channel) => {
                let texel = self.value(texel);
                self.code.component(texel, channel.into())
            }
            Inst::TextureSize(texture, extent, level) => self.texture_size(texture, extent, level),
        }
    }

    fn constant(&mut self, ty: Type, bits: u32) -> Expr {
        match ty {
            Type::Float | Type::Texel => f32::from_bits(bits).expr(&mut self.code),
            Type::Int => bits.expr(&mut self.code),
            Type::Bool => (bits != 0).expr(&mut self.code),
        }
    }

    /// Reads a `u32` as a value of this type.
    pub fn with_type(&mut self, ty: Type, bits: Expr) -> Expr {
        match ty {
            Type::Float | Type::Texel => self.code.bitcast(bits, ScalarKind::Float),
            Type::Int => bits,
            Type::Bool => self.code.binary(bits, Op::NotEqual, 0),
        }
    }

    fn derivative(&mut self, derivative: Derivative, of: Value) -> Expr {
        let (axis, ctrl) = match derivative {
            Derivative::CoarseX => (DerivativeAxis::X, DerivativeControl::Coarse),
            Derivative::CoarseY => (DerivativeAxis::Y, DerivativeControl::Coarse),
            Derivative::FineX => (DerivativeAxis::X, DerivativeControl::Fine),
            Derivative::FineY => (DerivativeAxis::Y, DerivativeControl::Fine),
        };
        let expr = self.value(of);
        self.code.emit(Expression::Derivative { axis, ctrl, expr })
    }

    /// Whether an index is below `len`, and one that is safe to use either way.
    pub fn checked_index(&mut self, index: Expr, len: impl Operand) -> (Expr, Expr) {
        let inside = self.code.binary(index, Op::Less, len);
        (inside, self.code.select(inside, index, 0))
    }

    /// Whether the element exists, and a pointer that is safe to load either way.
    pub fn array_element(&mut self, array: Array, index: Value) -> (Expr, Expr) {
        let index = self.value(index);
        let (inside, index) = self.checked_index(index, self.stage.arrays[array.index()].1);
        let pointer = self.neighbours_own(Item::Array(array)).unwrap_or(self.places.arrays[array.index()]);
        (inside, self.code.element(pointer, index))
    }

    fn uniform_vector(&mut self, index: impl Operand) -> Expr {
        let Uniforms { pointer, base } = self.places.uniforms.expect("uniforms are declared before the body");
        let index = match base {
            Some(base) => self.code.binary(base, Op::Add, index),
            None => index.expr(&mut self.code),
        };
        self.code.element(pointer, index)
    }

    /// A word of the stage's block, as a `u32`.
    pub fn uniform_word(&mut self, word: u32) -> Expr {
        let vector = self.uniform_vector(word / 4);
        // On lavapipe, one load of the whole vector is faster than four of its words.
        let vector = self.code.load(vector);
        self.code.component(vector, word % 4)
    }

    fn uniform_at(&mut self, id: UniformId, word: Value) -> Expr {
        let (uniform, word) = (&self.stage.uniforms[id.index()], self.value(word));
        let (inside, word) = self.checked_index(word, uniform.words());
        let word = self.code.binary(word, Op::Add, uniform.offset);
        let (vector, component) = (self.code.binary(word, Op::ShiftRight, 2), self.code.binary(word, Op::And, 3));
        let vector = self.uniform_vector(vector);
        let pointer = self.code.element(vector, component);
        let loaded = self.code.load(pointer);
        self.code.select(inside, loaded, 0)
    }
}
