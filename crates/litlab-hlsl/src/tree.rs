//! Typed statements and expressions, and ways to walk them.

use litlab_syntax::Span;

use crate::{BinaryOp, Field, Fixity, FunctionId, Intrinsic, Method, Name, Type, UnaryOp, VariableId};

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    /// One local, with its initialiser. One in a `for` header stands before its loop, as it stays visible after it.
    /// A static one is here only if its initialiser is no constant; that runs the first time it is reached.
    Declare(VariableId, Option<Expr>),
    Expr(Expr),
    Block(Vec<Stmt>),
    If {
        condition: Expr,
        then: Vec<Stmt>,
        otherwise: Vec<Stmt>,
    },
    Loop(Box<Loop>),
    Switch {
        selector: Expr,
        cases: Vec<Case>,
    },
    Return(Option<Expr>),
    Break,
    Continue,
    Discard,
    /// Text with a syntax error.
    Error,
}

/// `for`, `while` or `do`.
#[derive(Debug)]
pub struct Loop {
    pub attributes: Vec<Name>,
    /// `[unroll(n)]` ends the loop after so many iterations, whatever its condition says.
    pub most_iterations: Option<u32>,
    pub condition: Option<Expr>,
    pub step: Option<Expr>,
    pub body: Vec<Stmt>,
    /// False for `do`.
    pub tests_first: bool,
}

/// Labels and their statements, which never run on into the next case.
#[derive(Debug)]
pub struct Case {
    /// `None` for `default`.
    pub labels: Vec<Option<u32>>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
}

/// Operands have been converted to the types that their operation works in.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// The bits of a float or an integer, or a boolean as 0 or 1.
    Literal(u32),
    Variable(VariableId),
    /// A field by its index, and where it is named.
    Field {
        base: Box<Expr>,
        index: usize,
        name: Span,
    },
    /// Components by their index; those of a matrix count row by row.
    Swizzle {
        base: Box<Expr>,
        components: Vec<u8>,
    },
    Index {
        base: Box<Expr>,
        index: Box<Expr>,
    },
    /// To the node's type: it may drop components, spread one, or change the scalar type. An implicit one has its
    /// operand's span.
    Convert {
        operand: Box<Expr>,
        implicit: bool,
    },
    /// A constructor or a brace initialiser: the components of all parts in order, each converted to its place's type.
    Construct(Vec<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `++` with `Add` and `--` with `Sub`.
    Step {
        op: BinaryOp,
        fixity: Fixity,
        target: Box<Expr>,
    },
    /// With an operator, that works in the value's type, and its result is converted back to the target's.
    Assign {
        op: Option<BinaryOp>,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// Both sides are evaluated. The condition is a scalar, or has the shape of the result.
    Conditional {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Comma(Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    /// What has been reported as wrong, with those parts that could be checked.
    Error(Vec<Expr>),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    /// Where the callee is named.
    pub name: Span,
    /// What stands before the dot of a method.
    pub receiver: Option<Expr>,
    /// Fewer than the parameters where defaults apply.
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub value: Expr,
    /// Whether it is passed to an `out` or `inout` parameter. If so, it is left unconverted.
    pub is_output: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Function(FunctionId),
    Intrinsic(Intrinsic),
    /// Of a texture, a buffer or a stream.
    Method(Method),
}

/// What a walk visits.
#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

/// Visits every statement and expression of a block, each before its parts.
pub fn walk<'a>(block: &'a [Stmt], visit: &mut impl FnMut(Node<'a>)) {
    block.iter().for_each(|stmt| Node::Stmt(stmt).walk(visit));
}

/// Visits every expression of a block, each before its parts.
pub fn walk_exprs<'a>(block: &'a [Stmt], visit: &mut impl FnMut(&'a Expr)) {
    block.iter().for_each(|stmt| stmt.visit_exprs(visit));
}

/// Visits every statement of a block, each before its parts.
pub fn walk_statements<'a>(block: &'a [Stmt], visit: &mut dyn FnMut(&'a Stmt)) {
    for stmt in block {
        visit(stmt);
        match &stmt.kind {
            StmtKind::Block(body) => walk_statements(body, visit),
            StmtKind::If { then, otherwise, .. } => [then, otherwise].iter().for_each(|it| walk_statements(it, visit)),
            StmtKind::Loop(repeat) => walk_statements(&repeat.body, visit),
            StmtKind::Switch { cases, .. } => cases.iter().for_each(|case| walk_statements(&case.body, visit)),
            _ => {}
        }
    }
}

impl Stmt {
    fn visit_exprs<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        Node::Stmt(self).for_each_child(&mut |child| match child {
            Node::Stmt(stmt) => stmt.visit_exprs(visit),
            Node::Expr(expr) => expr.visit(visit),
        });
    }
}

impl<'a> Node<'a> {
    pub fn span(self) -> Span {
        match self {
            Self::Stmt(stmt) => stmt.span,
            Self::Expr(expr) => expr.span,
        }
    }

    /// Visits the node, and then all below it.
    pub fn walk(self, visit: &mut impl FnMut(Node<'a>)) {
        match self {
            Self::Stmt(_) => {
                visit(self);
                self.for_each_child(&mut |child| child.walk(visit));
            }
            Self::Expr(expr) => expr.visit(&mut |expr| visit(Self::Expr(expr))),
        }
    }

    pub fn for_each_child(self, visit: &mut dyn FnMut(Node<'a>)) {
        let stmt = match self {
            Self::Stmt(stmt) => stmt,
            Self::Expr(expr) => return expr.for_each_operand(&mut |operand| visit(Self::Expr(operand))),
        };
        match &stmt.kind {
            StmtKind::Declare(_, value) | StmtKind::Return(value) => value.iter().map(Self::Expr).for_each(visit),
            StmtKind::Expr(expr) => visit(Self::Expr(expr)),
            StmtKind::Block(body) => body.iter().map(Self::Stmt).for_each(visit),
            StmtKind::If { condition, then, otherwise } => {
                visit(Self::Expr(condition));
                then.iter().chain(otherwise).map(Self::Stmt).for_each(visit);
            }
            StmtKind::Loop(repeat) => {
                let header = repeat.condition.iter().chain(&repeat.step).map(Self::Expr);
                header.chain(repeat.body.iter().map(Self::Stmt)).for_each(visit);
            }
            StmtKind::Switch { selector, cases } => {
                visit(Self::Expr(selector));
                cases.iter().flat_map(|case| &case.body).map(Self::Stmt).for_each(visit);
            }
            StmtKind::Break | StmtKind::Continue | StmtKind::Discard | StmtKind::Error => {}
        }
    }
}

impl Expr {
    /// They count in the order of the text, so a call's receiver comes first.
    #[inline]
    pub fn operand(&self, index: usize) -> Option<&Expr> {
        match &self.kind {
            ExprKind::Literal(_) | ExprKind::Variable(_) => None,
            ExprKind::Field { base: a, .. }
            | ExprKind::Swizzle { base: a, .. }
            | ExprKind::Convert { operand: a, .. }
            | ExprKind::Unary(_, a)
            | ExprKind::Step { target: a, .. } => (index == 0).then_some(a),
            ExprKind::Index { base: a, index: b }
            | ExprKind::Binary { left: a, right: b, .. }
            | ExprKind::Assign { target: a, value: b, .. }
            | ExprKind::Comma(a, b) => [&**a, b].get(index).copied(),
            ExprKind::Conditional { condition, then, otherwise } => [&**condition, then, otherwise].get(index).copied(),
            ExprKind::Construct(parts) | ExprKind::Error(parts) => parts.get(index),
            ExprKind::Call(call) => match index.checked_sub(call.receiver.is_some().into()) {
                Some(index) => call.arguments.get(index).map(|argument| &argument.value),
                None => call.receiver.as_ref(),
            },
        }
    }

    pub fn for_each_operand<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        (0..).map_while(|index| self.operand(index)).for_each(visit);
    }

    /// Visits the expression, and then all below it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        self.visit(visit);
    }

    /// It is compiled once, and makes one indirect call for each node.
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        (0..).map_while(|index| self.operand(index)).for_each(|operand| operand.visit(visit));
    }

    /// The expression as it was written, without the implicit conversion around it.
    pub fn unconverted(&self) -> &Expr {
        match &self.kind {
            ExprKind::Convert { operand, implicit: true } => operand.unconverted(),
            _ => self,
        }
    }

    /// What an output argument is written to. A cast that only changes its scalar type is undone on the way back.
    pub(crate) fn behind_scalar_cast(&self) -> &Expr {
        let shape = |expr: &Expr| expr.ty.numeric().map(|numeric| numeric.shape);
        match &self.kind {
            ExprKind::Convert { operand, .. } if shape(self).is_some() && shape(self) == shape(operand) => operand,
            _ => self,
        }
    }

    /// The value that a field, swizzle index or conversion takes a part of.
    pub fn base(&self) -> Option<&Expr> {
        match &self.kind {
            ExprKind::Field { base, .. }
            | ExprKind::Swizzle { base, .. }
            | ExprKind::Index { base, .. }
            | ExprKind::Convert { operand: base, .. } => Some(base),
            _ => None,
        }
    }

    /// `o.uv.x`, then `o.uv`, then `o`.
    pub fn access_path(&self) -> impl Iterator<Item = &Expr> {
        std::iter::successors(Some(self), |expr| expr.base())
    }

    /// The variable that the expression is a part of: `o` for `o.uv.x`.
    pub fn root_variable(&self) -> Option<VariableId> {
        self.access_path().find_map(|expr| if let ExprKind::Variable(id) = expr.kind { Some(id) } else { None })
    }

    /// The declaration of the field that the node reads.
    pub fn field(&self) -> Option<&Field> {
        let ExprKind::Field { base, index, .. } = &self.kind else { return None };
        base.ty.as_struct()?.fields.get(*index)
    }

    pub fn call(&self) -> Option<&Call> {
        if let ExprKind::Call(call) = &self.kind { Some(call) } else { None }
    }

    /// What this node itself writes to: an assignment's target, or a call's output arguments.
    pub fn targets(&self) -> impl Iterator<Item = &Expr> {
        let assigned = match &self.kind {
            ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => Some(&**target),
            _ => None,
        };
        let arguments = self.call().into_iter().flat_map(|call| &call.arguments);
        assigned.into_iter().chain(arguments.filter(|argument| argument.is_output).map(|argument| &argument.value))
    }
}
