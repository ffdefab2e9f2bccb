//! Values that are known while checking.

use litlab_source::Code;
use litlab_syntax::hlsl as ast;

use super::Checker;
use super::conversion::converted;
use crate::{Expr, Scalar, Shape, Type, lower};

impl Checker<'_> {
    /// The bits of each component, if the value is made of constants alone.
    pub fn constant(&self, expr: &Expr) -> Option<Vec<u32>> {
        lower::fold(&self.module, self.map, expr)
    }

    /// A whole number that has to be known now, such as an array's size.
    pub fn constant_integer(&mut self, expr: &ast::Expr, what: &str) -> Option<i32> {
        let value = self.expr(expr);
        let is_number = value.ty.numeric().is_some_and(|numeric| numeric.shape == Shape::Scalar);
        let value = if is_number { converted(value, &Type::from(Scalar::Int)) } else { value };
        let known = if is_number { self.constant(&value) } else { None };
        if known.is_none() && !value.ty.is_error() {
            let error =
                self.diagnostic(Code::InvalidConstant, expr.span, format!("{what} has to be a constant number"));
            self.report(error.with_help("A name counts as a constant if it is `static const`, or a `#define`."));
        }
        known.map(|bits| bits[0] as i32)
    }

    /// The same, from 1 to `most`.
    pub fn constant_size(&mut self, expr: &ast::Expr, what: &str, most: u32) -> Option<u32> {
        let size = self.constant_integer(expr, what)?;
        let valid = u32::try_from(size).ok().filter(|size| (1..=most).contains(size));
        if valid.is_none() {
            let (code, fault) = if size < 1 {
                (Code::InvalidConstant, format!("has to be from 1 to {most}, not {size}"))
            } else {
                (Code::Limit, format!("is {size}, more than the limit of {most}"))
            };
            self.error(code, expr.span, format!("{what} {fault}"));
        }
        valid
    }
}
