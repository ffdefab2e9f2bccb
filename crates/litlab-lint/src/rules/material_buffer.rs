//! Reads a program's `UnityPerMaterial` buffer, of which the syntax tree keeps only the members.

use litlab_compiler::Analysis;
use litlab_hlsl::Variable;
use litlab_syntax::{Punct, Span, Token, TokenKind};
use rustc_hash::FxHashSet;

pub const NAME: &str = "UnityPerMaterial";

#[derive(Default)]
pub struct MaterialBuffer {
    /// Of the buffer's name.
    pub span: Option<Span>,
    /// In their order, as in `float4 _Color`.
    pub layout: Vec<String>,
    names: FxHashSet<Span>,
}

impl MaterialBuffer {
    /// Blocks of the same name add up. The analysis must have all of the library's declarations.
    pub fn of(analysis: &Analysis) -> Self {
        let (tokens, map) = (&analysis.translation.preprocessed.tokens, analysis.source_map());
        let is_inside = |token: &&Token| token.kind != TokenKind::Punct(Punct::CloseBrace);
        let mut buffer = Self::default();
        for (index, pair) in tokens.windows(2).enumerate() {
            if map.text(&pair[0]) == "cbuffer" && map.text(&pair[1]) == NAME {
                buffer.span = buffer.span.or(Some(pair[1].span));
                buffer.names.extend(tokens[index + 2..].iter().take_while(is_inside).map(|token| token.span));
            }
        }
        let members = analysis.module.variables.iter().filter(|it| buffer.holds(it) && is_constant(it));
        // On a desktop the two have one size.
        buffer.layout = members.map(|member| member.declaration().replacen("half", "float", 1)).collect();
        buffer
    }

    pub fn holds(&self, variable: &Variable) -> bool {
        self.names.contains(&variable.name.span)
    }
}

/// Whether it takes room in some buffer, as textures and samplers do not.
pub fn is_constant(variable: &Variable) -> bool {
    variable.kind == litlab_hlsl::VariableKind::Uniform && variable.ty.innermost().object().is_none()
}
