//! Writes an outline as a tidy shader, and keeps the way back to the pasted text.

use litlab_source::Stitches;
use litlab_syntax::Symbol;

use crate::outline::{Item, ItemKind, Member, Outline, Pass, Program};
use crate::text::vocabulary::{PROGRAM_ENDS, PROGRAM_STARTS};
use crate::token::{Gap, Kind, Token};

const INDENT: &str = "    ";
/// Deeper code is indented no further, so that the text grows no faster than the code.
const DEEPEST_INDENT: usize = 16;

#[derive(Default)]
pub struct Printed {
    pub text: String,
    pub stitches: Stitches,
}

#[derive(Default)]
struct Printer {
    out: Printed,
    depth: usize,
    /// Whether the line ends in a `//` comment.
    is_line_closed: bool,
}

/// `name` is for a shader that was pasted without one.
pub fn shader(outline: &Outline, name: &str) -> Printed {
    let mut printer = Printer::default();
    printer.block(&outline.head, &format!("Shader \"{name}\""), |printer| {
        if !outline.properties.is_empty() {
            printer.block(&[], "Properties", |printer| outline.properties.iter().for_each(|line| printer.lab(line)));
        }
        for sub_shader in &outline.sub_shaders {
            printer.block(sub_shader.keyword.as_slice(), "SubShader", |printer| {
                for member in &sub_shader.members {
                    match member {
                        Member::Command(line) => printer.lab(line),
                        Member::Pass(pass) => printer.pass(pass),
                    }
                }
            });
        }
        outline.trailers.iter().for_each(|line| printer.lab(line));
    });
    printer.finish()
}

/// One pass, as a shader of its own.
pub fn alone(pass: &Pass) -> Printed {
    let mut printer = Printer::default();
    printer.block(&[], "Shader \"Pasted\"", |printer| printer.block(&[], "SubShader", |printer| printer.pass(pass)));
    printer.finish()
}

impl Printer {
    fn finish(mut self) -> Printed {
        self.out.text.push('\n');
        self.out
    }

    fn new_line(&mut self, indent: usize) {
        if !self.out.text.is_empty() {
            self.out.text.push('\n');
        }
        self.out.text.extend(std::iter::repeat_n(INDENT, indent.min(DEEPEST_INDENT)));
        self.is_line_closed = false;
    }

    fn empty_line(&mut self) {
        if !self.out.text.ends_with(['{', '\n']) {
            self.out.text.push('\n');
        }
    }

    fn line(&mut self, text: &str) {
        self.new_line(self.depth);
        self.out.text.push_str(text);
    }

    /// With the pasted `head`, or else the usual one.
    fn block(&mut self, head: &[Token], usual: &str, inside: impl FnOnce(&mut Self)) {
        if head.is_empty() {
            self.line(usual)
        } else {
            self.lab(head)
        }
        self.line("{");
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        self.line("}");
    }

    fn pass(&mut self, pass: &Pass) {
        let inside = |printer: &mut Self| {
            pass.commands.iter().for_each(|line| printer.lab(line));
            pass.program.iter().for_each(|program| printer.program(program));
        };
        // A surface shader makes its own passes.
        if pass.program.as_ref().is_some_and(Program::names_surface) {
            inside(self);
        } else {
            self.block(pass.keyword.as_slice(), "Pass", inside);
        }
    }

    fn program(&mut self, program: &Program) {
        match &program.keyword {
            Some(keyword) => self.lab(std::slice::from_ref(keyword)),
            None => self.line(PROGRAM_STARTS[usize::from(program.is_hlsl())]),
        }
        let mut before: Option<&Item> = None;
        for item in &program.items {
            let stands_apart = matches!(item.kind, ItemKind::Struct | ItemKind::Function);
            if before
                .is_some_and(|before| stands_apart || before.kind != item.kind || item.tokens[0].gap == Gap::EmptyLine)
            {
                self.empty_line();
            }
            self.code(&item.tokens);
            before = Some(item);
        }
        self.line(PROGRAM_ENDS[usize::from(program.is_hlsl())]);
    }

    /// ShaderLab keeps its lines.
    fn lab(&mut self, tokens: &[Token]) {
        let mut open = 0_usize;
        for (index, token) in tokens.iter().enumerate() {
            open = open.saturating_sub(token.is("}").into());
            self.token(token, (index == 0 || token.starts_line()).then_some(self.depth + open));
            open += usize::from(token.is("{"));
        }
    }

    /// A statement or a brace gets a line of its own. Other line breaks are kept.
    fn code(&mut self, tokens: &[Token]) {
        // For each open brace, whether it holds statements, and not a list of values.
        let mut braces: Vec<bool> = Vec::new();
        let mut loops = 0_usize;
        let (mut parentheses, mut is_finished, mut is_macro_line) = (0, true, false);
        for (index, token) in tokens.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| &tokens[before]);
            let in_list = braces.last() == Some(&false);
            let opens = token.is("{") && !in_list && !before.is_some_and(|before| before.is("="));
            let closes = token.is("}") && braces.pop() == Some(true);
            let is_own = opens || closes || token.kind == Kind::Directive;
            loops = loops.saturating_add_signed(token.loop_nesting().min(0));
            let ends_struct = token.is(";") && before.is_some_and(|before| before.is("}"));
            let breaks = (is_finished || is_own || token.starts_line()) && !ends_struct;
            let follows_whole_line = parentheses == 0 && (is_macro_line || before.is_some_and(|before| before.is("]")));
            let continues = !(is_finished || is_own || in_list || follows_whole_line || token.is_any(&["{", "else"]));
            if breaks && index > 0 && token.gap == Gap::EmptyLine && !is_own {
                self.empty_line();
            }
            self.token(token, breaks.then_some(self.depth + braces.len() + loops + usize::from(continues)));
            loops = loops.saturating_add_signed(token.loop_nesting().max(0));
            if breaks {
                is_macro_line = token.is_macro() && !continues;
            }
            if token.is("{") {
                braces.push(opens);
            }
            parentheses =
                if opens || closes { 0 } else { parentheses + isize::from(token.is("(")) - isize::from(token.is(")")) };
            is_finished = is_own || (token.is(";") && parentheses <= 0);
        }
    }

    /// On a new line with this indent, or after the token before.
    fn token(&mut self, token: &Token, indent: Option<usize>) {
        let must_break = self.is_line_closed || !token.above.is_empty();
        match indent.or(must_break.then_some(self.depth + 1)) {
            Some(indent) => {
                for comment in token.above.iter().filter_map(harmless) {
                    self.new_line(indent);
                    self.out.text.push_str(&comment);
                }
                self.new_line(indent);
            }
            None if token.gap > Gap::None => self.out.text.push(' '),
            None => {}
        }
        let start = self.out.text.len();
        self.out.text.push_str(&token.text);
        if let Some(at) = &token.at {
            self.out.stitches.add(start..self.out.text.len(), at.clone());
        }
        for comment in token.beside.iter().filter_map(harmless) {
            self.out.text.extend([" ", &comment]);
            self.is_line_closed |= comment.starts_with("//");
        }
    }
}

/// Leaves out a comment that could not be decoded or would end the program, and keeps one from swallowing a line.
fn harmless(comment: &Symbol) -> Option<String> {
    let does_harm =
        comment.contains(char::REPLACEMENT_CHARACTER) || PROGRAM_ENDS.iter().any(|end| comment.contains(end));
    (!does_harm).then(|| comment.trim_end_matches(|c: char| c == '\\' || c.is_whitespace()).replace("\r\n", "\n"))
}
