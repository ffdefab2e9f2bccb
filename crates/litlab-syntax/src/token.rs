//! The tokens that the preprocessor hands to the HLSL parser.

use crate::{Span, SymbolId};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// The spelling, in [`crate::SourceMap::symbols`]; a string keeps its quotes.
    pub text: SymbolId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// With a tag of its own, a comparison need not decode a niche of `Punct`.
#[repr(u8)]
pub enum TokenKind {
    /// A name or a keyword.
    Identifier,
    /// A number with its suffix: `1`, `0xFFu`, `.5f`, `1e-3h`, `1.#INF`. A swizzle after it (`1.xxx`, `0.5.xx`) is a
    /// `.` and an identifier.
    Number,
    String,
    /// `'a'`
    Character,
    Punct(Punct),
    /// A character with no place in the language, such as full-width punctuation. The parser reports it.
    Stray,
}

macro_rules! puncts {
    ($($name:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Punct {
            $($name,)*
        }

        impl Punct {
            /// Longer spellings come first.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }
        }
    };
}

puncts! {
    Ellipsis "..." ShlAssign "<<=" ShrAssign ">>="
    Increment "++" Decrement "--" Shl "<<" Shr ">>" LessEqual "<=" GreaterEqual ">=" Equal "==" NotEqual "!="
    AndAnd "&&" OrOr "||" PlusAssign "+=" MinusAssign "-=" StarAssign "*=" SlashAssign "/=" PercentAssign "%="
    AndAssign "&=" OrAssign "|=" CaretAssign "^=" ColonColon "::" HashHash "##"
    OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" OpenBrace "{" CloseBrace "}"
    Comma "," Semicolon ";" Colon ":" Dot "." Question "?" Assign "=" Less "<" Greater ">"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" And "&" Or "|" Caret "^" Not "!" Tilde "~" Hash "#"
}

/// Whether it can be part of a name. A table spares the scanners' inner loops three comparisons.
#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}
