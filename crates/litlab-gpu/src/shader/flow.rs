//! Statements, with discarding and the loop budget.

use litlab_ir::{Block, LOOP_BUDGET, Stage, StageKind, Statement};
use wgpu::naga::{
    self, AddressSpace, BinaryOperator as Op, DerivativeAxis, DerivativeControl, Expression, MathFunction, Scalar,
    StorageAccess, TypeInner, UnaryOperator,
};

use super::function::{Expr, Function, Operand};
use super::slice::{Item, derivative_operands};
use super::{BUDGET_GROUP, Lowering};

/// Loops only count down; the flag of [`crate::budget`] is read once before them and written once after them.
#[derive(Clone, Copy)]
pub struct Budget {
    flag: Expr,
    /// The ticket of the stage's first loop.
    first_ticket: Expr,
    /// Whether no loop of this stage, or before it, had run away when the invocation began. If one had, the frame is
    /// lost already, and the invocation gets no iterations.
    allowed: Expr,
    /// Variables: the iterations left, and 1 + the number of the loop that used them up.
    remaining: Expr,
    culprit: Expr,
    loops_lowered: u32,
}

impl Lowering<'_> {
    pub fn begin_flow(&mut self) {
        let discards = self.stage.kind == StageKind::Fragment && self.interface.discards;
        self.places.discarded = discards.then(|| self.code.scalar_local(Scalar::BOOL));
        let block = &self.interface.blocks[self.index];
        if block.loops.is_empty() {
            return;
        }
        let first_ticket = self.uniform_word(block.words);
        let code = &mut self.code;
        let ty = code.ty(TypeInner::Atomic(Scalar::U32));
        let space = AddressSpace::Storage { access: StorageAccess::LOAD | StorageAccess::STORE };
        let flag = code.global(space, BUDGET_GROUP, 0, ty);
        let end = code.binary(first_ticket, Op::Add, block.loops.len() as u32);
        let allowed = match (self.stage.kind, self.driver.fxc) {
            (StageKind::Fragment, false) => {
                let here = none_ran_away(code, flag, end);
                anywhere_in_quad(code, here)
            }
            // X3662: the flag would reach the derivative through the number of iterations.
            (StageKind::Fragment, true) if derivative_follows_loop(self.stage, &self.stage.body, &mut false) => {
                true.expr(code)
            }
            _ => none_ran_away(code, flag, end),
        };
        let (remaining, culprit) = (code.scalar_local(Scalar::U32), code.scalar_local(Scalar::U32));
        let iterations = code.select(allowed, LOOP_BUDGET, 0);
        code.store(remaining, iterations);
        self.places.budget = Some(Budget { flag, first_ticket, allowed, remaining, culprit, loops_lowered: 0 });
    }

    pub fn report_runaway(&mut self) {
        let Some(budget) = self.places.budget else { return };
        let code = &mut self.code;
        let culprit = code.load(budget.culprit);
        let spent = code.binary(culprit, Op::NotEqual, 0);
        let news = code.binary(spent, Op::LogicalAnd, budget.allowed);
        code.when(news, |code| {
            let number = code.binary(culprit, Op::Subtract, 1);
            let ticket = code.binary(budget.first_ticket, Op::Add, number);
            let value = code.unary(UnaryOperator::BitwiseNot, ticket);
            code.push(naga::Statement::Atomic {
                pointer: budget.flag,
                fun: naga::AtomicFunction::Max,
                value,
                result: None,
            });
        });
    }

    /// `finished` is the variable that the innermost loop sets when it ends of its own accord.
    pub fn statements(&mut self, block: &Block, finished: Option<Expr>) {
        for statement in block {
            match *statement {
                Statement::Let(value) => self.for_each_pixel(Item::Value(value), |this| this.define(value)),
                Statement::Store(variable, value) => self.for_each_pixel(Item::Variable(variable), |this| {
                    let value = this.value(value);
                    this.code.store(this.variable(variable), value);
                }),
                Statement::StoreElement(array, index, value) => self.for_each_pixel(Item::Array(array), |this| {
                    let ((inside, pointer), value) = (this.array_element(array, index), this.value(value));
                    this.code.when(inside, |code| code.store(pointer, value));
                }),
                Statement::If { condition, ref then, ref otherwise } => {
                    let condition = self.value(condition);
                    let [accept, reject] = [then, otherwise].map(|branch| {
                        self.code.begin_block();
                        self.statements(branch, finished);
                        self.code.end_block()
                    });
                    self.code.push(naga::Statement::If { condition, accept, reject });
                }
                Statement::Loop { ref body, .. } if self.driver.fxc && finished.is_none() => {
                    self.quad = self.fetch_quad(body);
                    self.repeat(body);
                    self.quad = None;
                }
                Statement::Loop { ref body, .. } => self.repeat(body),
                // naga allows nothing after a `break`.
                Statement::Break => return leave(&mut self.code, finished.expect("a break stands in a loop")),
                // naga's `Kill` would stop the invocation, and spoil its neighbours' derivatives.
                Statement::Discard => self.code.store(self.places.discarded.expect("discards were looked for"), true),
                Statement::Mark(_) => {}
            }
        }
    }

    /// A loop is blamed for not finishing, rather than for finding the budget spent. That also catches Mesa's software
    /// drivers leaving it at a limit of their own, which neighbouring pixels share.
    fn repeat(&mut self, body: &Block) {
        let budget = self.places.budget.as_mut().expect("loops were counted");
        budget.loops_lowered += 1;
        let Budget { remaining, culprit, loops_lowered: number, .. } = *budget;
        let cost = self.stage.iteration_cost(body);
        let code = &mut self.code;
        let finished = code.scalar_local(Scalar::BOOL);
        code.store(finished, false);

        code.begin_block();
        if let Some(discarded) = self.places.discarded {
            let discarded = code.load(discarded);
            code.when(discarded, |code| leave(code, finished));
        }
        let left = code.load(remaining);
        let spent = code.binary(left, Op::Less, cost);
        code.when(spent, |code| code.push(naga::Statement::Break));
        let left = code.binary(left, Op::Subtract, cost);
        code.store(remaining, left);
        self.statements(body, Some(finished));
        let code = &mut self.code;
        let body = code.end_block();
        code.push(naga::Statement::Loop { body, continuing: naga::Block::new(), break_if: None });

        let (finished, earlier) = (code.load(finished), code.load(culprit));
        let taken = code.binary(earlier, Op::NotEqual, 0);
        let blameless = code.binary(finished, Op::LogicalOr, taken);
        let blamed = code.select(blameless, earlier, number);
        code.store(culprit, blamed);
    }
}

/// Whether the flag can be read, and holds no ticket below `end`.
fn none_ran_away(code: &mut Function, flag: Expr, end: Expr) -> Expr {
    let complement = code.load(flag);
    let reported = code.unary(UnaryOperator::BitwiseNot, complement);
    let (is_read, is_clear) = (code.binary(complement, Op::NotEqual, 0), code.binary(reported, Op::GreaterEqual, end));
    code.binary(is_read, Op::LogicalAnd, is_clear)
}

/// In source order, after the end of an outermost loop.
fn derivative_follows_loop(stage: &Stage, block: &Block, has_looped: &mut bool) -> bool {
    block.iter().any(|statement| match statement {
        Statement::If { then, otherwise, .. } => {
            [then, otherwise].into_iter().any(|branch| derivative_follows_loop(stage, branch, has_looped))
        }
        Statement::Loop { body, .. } => {
            std::mem::replace(has_looped, true) && derivative_follows_loop(stage, body, has_looped)
        }
        _ => *has_looped && !derivative_operands(stage, statement).is_empty(),
    })
}

/// A pixel that could not read the flag does as its neighbours do, since their derivatives need its results.
fn anywhere_in_quad(code: &mut Function, condition: Expr) -> Expr {
    let mut holds = code.select(condition, 1.0, 0.0);
    for axis in [DerivativeAxis::X, DerivativeAxis::Y] {
        let change = code.emit(Expression::Derivative { axis, ctrl: DerivativeControl::Fine, expr: holds });
        let differs = code.math(MathFunction::Abs, change);
        holds = code.math2(MathFunction::Max, holds, differs);
    }
    code.binary(holds, Op::Greater, 0.5)
}

fn leave(code: &mut Function, finished: Expr) {
    code.store(finished, true);
    code.push(naga::Statement::Break);
}
