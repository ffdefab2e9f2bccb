//! Writes a naga module that has one entry point.

use std::num::NonZeroU32;

use wgpu::naga::{
    self, AddressSpace, BinaryOperator, Binding, Block, Expression, Handle, Literal, MathFunction, Scalar, ScalarKind,
    Span, Statement, TypeInner, UnaryOperator, VectorSize,
};

pub type Expr = Handle<Expression>;
pub type Ty = Handle<naga::Type>;

#[derive(Default)]
pub struct Function {
    module: naga::Module,
    /// Its body is the block being filled.
    function: naga::Function,
    /// The blocks around that one.
    outer: Vec<Block>,
}

/// Types and declarations.
impl Function {
    pub fn finish(mut self, stage: naga::ShaderStage, early_depth_test: Option<naga::EarlyDepthTest>) -> naga::Module {
        self.module.entry_points.push(naga::EntryPoint {
            name: "main".into(),
            stage,
            early_depth_test,
            workgroup_size: [0; 3],
            workgroup_size_overrides: None,
            function: self.function,
            mesh_info: None,
            task_payload: None,
            incoming_ray_payload: None,
        });
        self.module
    }

    pub fn ty(&mut self, inner: TypeInner) -> Ty {
        self.module.types.insert(naga::Type { name: None, inner }, Span::UNDEFINED)
    }

    /// A scalar if `len` is 1.
    pub fn vector_type(&mut self, scalar: Scalar, len: usize) -> Ty {
        self.ty(match len {
            1 => TypeInner::Scalar(scalar),
            2 => TypeInner::Vector { size: VectorSize::Bi, scalar },
            3 => TypeInner::Vector { size: VectorSize::Tri, scalar },
            _ => TypeInner::Vector { size: VectorSize::Quad, scalar },
        })
    }

    pub fn array_type(&mut self, base: Ty, len: u32) -> Ty {
        let stride = self.module.types[base].inner.size(self.module.to_ctx());
        let size = naga::ArraySize::Constant(NonZeroU32::new(len).unwrap_or(NonZeroU32::MIN));
        self.ty(TypeInner::Array { base, size, stride })
    }

    /// Asking again for the same binding gives the same argument.
    pub fn argument(&mut self, binding: Binding, scalar: Scalar, len: usize) -> Expr {
        let (ty, binding) = (self.vector_type(scalar, len), Some(binding));
        let arguments = &mut self.function.arguments;
        let index = arguments.iter().position(|argument| argument.binding == binding).unwrap_or_else(|| {
            arguments.push(naga::FunctionArgument { name: None, ty, binding });
            arguments.len() - 1
        });
        self.emit(Expression::FunctionArgument(index as u32))
    }

    pub fn global(&mut self, space: AddressSpace, group: u32, binding: u32, ty: Ty) -> Expr {
        let binding = Some(naga::ResourceBinding { group, binding });
        let memory_decorations = naga::MemoryDecorations::empty();
        let variable = naga::GlobalVariable { name: None, space, binding, ty, init: None, memory_decorations };
        let handle = self.module.global_variables.append(variable, Span::UNDEFINED);
        self.emit(Expression::GlobalVariable(handle))
    }

    /// A pointer to a variable that starts as zero.
    pub fn local(&mut self, ty: Ty) -> Expr {
        let variable = naga::LocalVariable { name: None, ty, init: None };
        let handle = self.function.local_variables.append(variable, Span::UNDEFINED);
        self.emit(Expression::LocalVariable(handle))
    }

    pub fn scalar_local(&mut self, scalar: Scalar) -> Expr {
        let ty = self.vector_type(scalar, 1);
        self.local(ty)
    }

    /// Ends the function. Each output is a binding, a scalar type and up to four components.
    pub fn return_outputs(&mut self, outputs: Vec<(Binding, Scalar, Vec<Expr>)>) {
        let (mut members, mut components) = (Vec::new(), Vec::new());
        for (binding, scalar, parts) in outputs {
            let (ty, offset) = (self.vector_type(scalar, parts.len()), members.len() as u32 * 16);
            members.push(naga::StructMember { name: None, ty, binding: Some(binding), offset });
            components.push(self.vector(scalar, parts));
        }
        let span = members.len() as u32 * 16;
        let ty = self.ty(TypeInner::Struct { members, span });
        self.function.result = Some(naga::FunctionResult { ty, binding: None });
        let value = Some(self.emit(Expression::Compose { ty, components }));
        self.push(Statement::Return { value });
    }
}

/// Statements.
impl Function {
    pub fn push(&mut self, statement: Statement) {
        self.function.body.push(statement, Span::UNDEFINED);
    }

    /// Sends what follows into a new block, until [`Self::end_block`].
    pub fn begin_block(&mut self) {
        self.outer.push(std::mem::take(&mut self.function.body));
    }

    pub fn end_block(&mut self) -> Block {
        std::mem::replace(&mut self.function.body, self.outer.pop().unwrap_or_default())
    }

    pub fn when(&mut self, condition: Expr, fill: impl FnOnce(&mut Self)) {
        self.begin_block();
        fill(self);
        let accept = self.end_block();
        self.push(Statement::If { condition, accept, reject: Block::new() });
    }

    pub fn store(&mut self, pointer: Expr, value: impl Operand) {
        let value = value.expr(self);
        self.push(Statement::Store { pointer, value });
    }
}

/// Expressions.
impl Function {
    pub fn emit(&mut self, expression: Expression) -> Expr {
        let evaluated_here = !expression.needs_pre_emit();
        let nests =
            matches!(expression, Expression::Binary { .. } | Expression::Select { .. } | Expression::Math { .. });
        let handle = self.function.expressions.append(expression, Span::UNDEFINED);
        if evaluated_here {
            self.push(Statement::Emit(naga::Range::new_from_bounds(handle, handle)));
        }
        if nests {
            // Unnamed, a long chain would become one expression, nested deeper than Metal's and HLSL's compilers go.
            self.function.named_expressions.insert(handle, "value".into());
        }
        handle
    }

    pub fn load(&mut self, pointer: Expr) -> Expr {
        self.emit(Expression::Load { pointer })
    }

    /// Of a vector or array, or through a pointer to one.
    pub fn component(&mut self, base: Expr, index: u32) -> Expr {
        self.emit(Expression::AccessIndex { base, index })
    }

    pub fn element(&mut self, base: Expr, index: Expr) -> Expr {
        self.emit(Expression::Access { base, index })
    }

    /// One component stays a scalar.
    pub fn vector(&mut self, scalar: Scalar, components: Vec<Expr>) -> Expr {
        if let [only] = components[..] {
            return only;
        }
        let ty = self.vector_type(scalar, components.len());
        self.emit(Expression::Compose { ty, components })
    }

    pub fn unary(&mut self, op: UnaryOperator, expr: Expr) -> Expr {
        self.emit(Expression::Unary { op, expr })
    }

    pub fn not(&mut self, condition: Expr) -> Expr {
        self.unary(UnaryOperator::LogicalNot, condition)
    }

    pub fn binary(&mut self, left: impl Operand, op: BinaryOperator, right: impl Operand) -> Expr {
        let (left, right) = (left.expr(self), right.expr(self));
        self.emit(Expression::Binary { op, left, right })
    }

    pub fn select(&mut self, condition: Expr, accept: impl Operand, reject: impl Operand) -> Expr {
        let (accept, reject) = (accept.expr(self), reject.expr(self));
        self.emit(Expression::Select { condition, accept, reject })
    }

    pub fn math(&mut self, fun: MathFunction, arg: Expr) -> Expr {
        self.emit(Expression::Math { fun, arg, arg1: None, arg2: None, arg3: None })
    }

    pub fn math2(&mut self, fun: MathFunction, arg: Expr, second: impl Operand) -> Expr {
        let arg1 = Some(second.expr(self));
        self.emit(Expression::Math { fun, arg, arg1, arg2: None, arg3: None })
    }

    /// Keeps the bits.
    pub fn bitcast(&mut self, expr: Expr, kind: ScalarKind) -> Expr {
        self.emit(Expression::As { expr, kind, convert: None })
    }

    /// Keeps the value.
    pub fn convert(&mut self, expr: Expr, kind: ScalarKind) -> Expr {
        self.emit(Expression::As { expr, kind, convert: Some(4) })
    }
}

/// An expression, or a constant that becomes one.
pub trait Operand {
    fn expr(self, code: &mut Function) -> Expr;
}

impl Operand for Expr {
    fn expr(self, _: &mut Function) -> Expr {
        self
    }
}

impl Operand for u32 {
    fn expr(self, code: &mut Function) -> Expr {
        code.emit(Expression::Literal(Literal::U32(self)))
    }
}

impl Operand for bool {
    fn expr(self, code: &mut Function) -> Expr {
        code.emit(Expression::Literal(Literal::Bool(self)))
    }
}

impl Operand for f32 {
    fn expr(self, code: &mut Function) -> Expr {
        if self.is_finite() {
            return code.emit(Expression::Literal(Literal::F32(self)));
        }
        // naga has no literal for NaN or infinity.
        let bits = self.to_bits().expr(code);
        code.bitcast(bits, ScalarKind::Float)
    }
}
