//! Fills a node's settings into the library's text.
//!
//! | Written | Gives |
//! |---|---|
//! | `${m_Value}` | The field, as a number or a vector |
//! | `${m_Mode: a \| b \| c}` | The choice that the field counts to, from 0. One that starts with `?` is unsupported |
//! | `${m_Mode=2: …}` | The same, with a default other than 0 for a file that lacks the field |
//! | `${m_Mode<2: a \| b}`, `${m_Mode>=2: a \| b}` | `b` if the field is there and the comparison holds |
//!
//! `width` is that of the node's dynamic slots, and `project` the package's version, if it is known.

use litlab_source::{Code, Diagnostic};

use crate::Result;
use crate::read::{Fields, Json};
use crate::value::{Kind, Value};

pub struct Settings<'a> {
    pub fields: &'a Json,
    pub width: usize,
    pub project: Option<u32>,
}

impl Settings<'_> {
    pub fn fill(&self, text: &str) -> Result<String> {
        let Some((before, (inner, after))) =
            text.split_once("${").and_then(|(before, rest)| Some((before, split_outside(rest, '}', ['{', '}'])?)))
        else {
            return Ok(text
                .replace("floatNxN", &Kind::Matrix(self.width).hlsl())
                .replace("floatN", &Kind::Vector(self.width).hlsl()));
        };
        let filled = match inner.split_once(':') {
            Some((setting, choices)) => self.fill(self.choose(setting, choices)?)?,
            None => match self.fields.components(inner.split('=').next().unwrap_or(inner))[..] {
                [] => Value::vector(&[self.number(inner) as f32]).code,
                ref numbers => Value::vector(numbers).code,
            },
        };
        Ok([self.fill(before)?, filled, self.fill(after)?].concat())
    }

    fn choose<'t>(&self, setting: &str, choices: &'t str) -> Result<&'t str> {
        let mut rest = Some(choices);
        let mut choices = std::iter::from_fn(|| {
            let split = split_outside(rest?, '|', ['{', '}']);
            std::mem::replace(&mut rest, split.map(|it| it.1)).map(|whole| split.map_or(whole, |it| it.0).trim())
        });
        let number = self.number(setting);
        let lacking = match choices.nth(number as usize).filter(|_| number >= 0.0) {
            Some(choice) if !choice.starts_with('?') => return Ok(choice),
            Some(choice) => format!("has no {}", &choice[1..]),
            None => format!("does not know the value {number} of `{}`", setting.split('=').next().unwrap_or(setting)),
        };
        Err(Diagnostic::error(Code::Unsupported, format!("litlab {lacking}")).into())
    }

    fn number(&self, setting: &str) -> f64 {
        let (name, test) = setting.split_at(setting.find(['<', '>', '=']).unwrap_or(setting.len()));
        let operand = test.trim_start_matches(['<', '>', '=']).parse().unwrap_or(0.0);
        let value = match name {
            "width" => Some(self.width as f64),
            "project" => self.project.map(f64::from),
            field => self.fields.number(field),
        };
        match test.chars().next() {
            Some('<') => value.is_some_and(|value| value < operand).into(),
            Some('>') => value.is_some_and(|value| value >= operand).into(),
            _ => value.unwrap_or(operand),
        }
    }
}

/// Splits at the first `mark` that is in no pair of these brackets.
pub fn split_outside(text: &str, mark: char, [open, close]: [char; 2]) -> Option<(&str, &str)> {
    let mut depth = 0;
    text.split_once(|c| {
        let is_it = c == mark && depth == 0;
        depth += i32::from(c == open) - i32::from(c == close);
        is_it
    })
}
