//! Completes code that was pasted from a tutorial into an ordinary Unity shader.
//!
//! A whole shader comes through as it is. Anything else goes this way:
//!
//! | Module | Its job |
//! |---|---|
//! | `text` | Finds the tokens of the code among prose and Markdown |
//! | `outline` | Reads them into the parts of one shader or several |
//! | `intent` | Tells which pipeline a shader is written for |
//! | `survey` | Parses a program with the compiler's own front end, and gathers how it uses what it does not declare |
//! | `names` | Says what a name stands for, or is a slip for |
//! | `supply` | Adds what is missing, round by round |
//! | `print` | Writes the shader, with the way back to the pasted lines |
//!
//! Pasted statements are only ever added to, or respelt where one reading is certain. Each guess and repair is reported.

mod intent;
mod names;
mod outline;
mod print;
mod report;
mod supply;
mod survey;
mod text;
mod token;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use litlab_compiler::{Compiler, Mode, Pipeline};
use litlab_files::with_part;
use litlab_source::{Code, Diagnostic, Location, SourceFile, Stitches};
use litlab_syntax::{limit_error, shaderlab};

use crate::outline::{Item, Outline, Reading};
use crate::report::Report;
use crate::survey::Surveyor;

/// Of a text that is not one whole shader.
pub const MAX_PASTED_BYTES: usize = 1 << 20;
/// In one text.
pub const MAX_SHADERS: usize = 64;
/// In one shader that needs completing.
pub const MAX_PROGRAMS: usize = 32;
/// Of code in a text, and in each shader that needs completing once its passes have their shared code.
pub const MAX_CODE_TOKENS: usize = 50_000;
/// That one program uses without declaring them, counting a variable once for each function.
pub const MAX_UNDECLARED_NAMES: usize = 256;
/// Bounds the work for one shader, whatever its macros and includes expand to.
pub const MAX_SURVEYED_TOKENS: usize = 20_000_000;

/// The start of the name of a shader that was pasted without one.
pub const SUPPLIED_NAME: &str = "Pasted/";

type Fallible<T> = Result<T, Box<Diagnostic>>;

pub struct Completion {
    /// The shader. If `diagnostics` has an error there is none, and this is the pasted text.
    pub file: Arc<SourceFile>,
    /// The guesses and repairs. The shader's own faults are for the compiler to find.
    pub diagnostics: Vec<Diagnostic>,
}

/// How many shaders a text gives. Nothing is compiled.
pub fn count(pasted: &Arc<SourceFile>) -> usize {
    if is_one_shader(pasted) {
        return 1;
    }
    read(pasted, &mut Report::new(pasted)).map_or(1, |reading| reading.shaders.len())
}

/// The pipeline that the shader with this number is written for; `None` if it suits both. Nothing is compiled.
pub fn intended_pipeline(pasted: &Arc<SourceFile>, number: Option<usize>) -> Option<Pipeline> {
    match read(pasted, &mut Report::new(pasted)) {
        Ok(reading) => intent::of(reading.shaders.get(number.unwrap_or(1).checked_sub(1)?)?),
        // A whole shader may be of any size, and names URP in its includes.
        Err(_) => pasted.text().contains(litlab_compiler::library::URP_PACKAGE).then_some(Pipeline::Urp),
    }
}

/// The shader with this number, counted from 1; without a number, the first. Includes are sought beside the text.
pub fn complete(pasted: &Arc<SourceFile>, number: Option<usize>, compiler: &Compiler) -> Completion {
    let unchanged = |diagnostics| Completion { file: pasted.clone(), diagnostics };
    let starts_whole = shaderlab::shader_name(pasted.text()).is_some() && number.is_none_or(|number| number == 1);
    if starts_whole && compiles(pasted, compiler) {
        return unchanged(Vec::new());
    }
    completed(pasted, number, compiler).unwrap_or_else(|error| {
        // The compiler has more to say about a shader that is too large to mend.
        let is_left_to_compiler = starts_whole && error.code == Code::Limit && is_one_shader(pasted);
        unchanged(if is_left_to_compiler { Vec::new() } else { vec![*error] })
    })
}

fn is_one_shader(pasted: &Arc<SourceFile>) -> bool {
    !shaderlab::parse(pasted).1.iter().any(Diagnostic::is_error)
}

fn completed(pasted: &Arc<SourceFile>, number: Option<usize>, compiler: &Compiler) -> Fallible<Completion> {
    let mut report = Report::new(pasted);
    let mut outline = choose(pasted, number, &mut report)?;
    let start = outline.start().unwrap_or_default();
    let path = with_part(pasted.path(), number);

    let verbatim = outline.whole.clone().map(|range| excerpt(pasted, &path, range));
    if let Some(file) = verbatim.clone().filter(|file| compiles(file, compiler)) {
        return Ok(Completion { file, diagnostics: report.finish(start) });
    }
    within_limits(&outline).map_err(|error| Box::new(error.at(Location::new(pasted, start.clone()))))?;
    let mut surveyor = Surveyor { compiler, path: pasted.path(), tokens_left: MAX_SURVEYED_TOKENS, refusal: None };
    supply::complete(&mut outline, &mut surveyor, &mut report);
    surveyor.refusal.into_iter().for_each(|error| report.add(None, error));
    let diagnostics = report.finish(start);
    let printed = print::shader(&outline, &shader_name(pasted.path(), number));
    let file = match verbatim {
        _ if diagnostics.iter().any(Diagnostic::is_error) => pasted.clone(),
        // Nothing could be done about its faults, so they are best shown in the text as it is.
        Some(file) if diagnostics.is_empty() && !outline.is_elided => file,
        _ => SourceFile::stitched(path, printed.text, pasted, printed.stitches),
    };
    Ok(Completion { file, diagnostics })
}

/// Leaves in the report what concerns that shader, and the text since the one before.
fn choose(pasted: &Arc<SourceFile>, number: Option<usize>, report: &mut Report) -> Fallible<Outline> {
    let Reading { mut shaders, rest } = read(pasted, report)?;
    let (count, index) = (shaders.len(), number.unwrap_or(1).wrapping_sub(1));
    if count == 0 {
        return Err(no_code(pasted, &rest).into());
    }
    if index >= count {
        let message = format!("this text has no shader number {}: it has {count}", number.unwrap_or_default());
        return Err(Diagnostic::error(Code::NoShaderCode, message).at(Location::new(pasted, 0..0)).into());
    }
    for other in rest.iter().filter(|other| other.has_code()).take(MAX_SHADERS) {
        report.mend(other.start(), "these statements stand in no function, and were set aside");
    }
    let end_of =
        |outline: &Outline| outline.tokens().filter_map(|token| Some(token.at.as_ref()?.end)).max().unwrap_or(0);
    let from = index.checked_sub(1).map_or(0, |before| end_of(&shaders[before]));
    let outline = shaders.swap_remove(index);
    let to = if index + 1 == count { usize::MAX } else { end_of(&outline) };
    report.narrow(&(from.min(outline.start().map_or(0, |start| start.start))..to));
    if count > 1 && number.is_none() {
        let note = Diagnostic::note(Code::Guessed, format!("this text has {count} shaders, and this is the first"));
        report.add(None, note.with_help(format!("`{}#2` names the second", pasted.path().display())));
    }
    Ok(outline)
}

/// Shaders in one Unity project need names of their own.
fn shader_name(path: &Path, number: Option<usize>) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace(|c: char| !c.is_alphanumeric(), " ");
    let words: Vec<_> = stem.split_whitespace().map(String::from).chain(number.map(|it| it.to_string())).collect();
    format!("{SUPPLIED_NAME}{}", if words.is_empty() { "Shader".into() } else { words.join(" ") })
}

fn read(pasted: &Arc<SourceFile>, report: &mut Report) -> Fallible<Reading> {
    let refuse = |what, name, limit| Box::new(limit_error(what, name, limit).at(Location::new(pasted, 0..0)));
    if pasted.text().len() > MAX_PASTED_BYTES {
        return Err(refuse("bytes of pasted text", "MAX_PASTED_BYTES", MAX_PASTED_BYTES));
    }
    let tokens = text::code_in(pasted.text(), report);
    if tokens.len() > MAX_CODE_TOKENS {
        return Err(refuse("tokens of pasted code", "MAX_CODE_TOKENS", MAX_CODE_TOKENS));
    }
    let reading = outline::read(&tokens, report);
    if reading.shaders.len() > MAX_SHADERS {
        return Err(refuse("shaders in one text", "MAX_SHADERS", MAX_SHADERS));
    }
    Ok(reading)
}

fn within_limits(outline: &Outline) -> Fallible<()> {
    let programs = outline.passes().filter(|pass| pass.program.is_some() || pass.has_light_mode("ForwardAdd")).count();
    let length = |items: &[Item]| items.iter().map(|item| item.tokens.len()).sum::<usize>();
    // A pass without code of its own gets that of another.
    let longest = outline.passes().flat_map(|pass| &pass.program).map(|program| length(&program.items)).max();
    let borrowed = outline.passes().filter(|pass| pass.has_light_mode("ForwardAdd") && !pass.has_code()).count()
        * longest.unwrap_or(0);
    let shared = length(&outline.shared);
    if programs.max(outline.sub_shaders.len()) > MAX_PROGRAMS {
        Err(limit_error("programs in a shader that needs completing", "MAX_PROGRAMS", MAX_PROGRAMS).into())
    } else if outline.tokens().count() + borrowed + shared * programs.saturating_sub(1) > MAX_CODE_TOKENS {
        Err(limit_error("tokens of pasted code", "MAX_CODE_TOKENS", MAX_CODE_TOKENS).into())
    } else {
        Ok(())
    }
}

fn excerpt(pasted: &Arc<SourceFile>, path: &Path, range: Range<usize>) -> Arc<SourceFile> {
    let mut stitches = Stitches::default();
    stitches.add(0..range.len(), range.clone());
    SourceFile::stitched(path, format!("{}\n", &pasted.text()[range]), pasted, stitches)
}

/// Whether Unity would take it. What litlab lacks or cannot find is nothing that completion could supply.
fn compiles(file: &Arc<SourceFile>, compiler: &Compiler) -> bool {
    let is_beyond_help = |found: &Diagnostic| {
        matches!(found.code, Code::Unsupported | Code::WrongPipeline | Code::MissingInclude | Code::Limit)
    };
    let is_sound = |found: &[Diagnostic]| {
        found.iter().all(|found| !found.is_error()) || found.iter().any(|it| it.is_error() && is_beyond_help(it))
    };
    let shader = compiler.load(file);
    let mut translations = shader.compiled_passes().flat_map(|pass| pass.translations(&[""; 0], Mode::default()));
    shader.diagnostics.iter().all(|found| !found.is_error() || is_beyond_help(found))
        && translations.all(|translation| is_sound(&translation.analyze_used().diagnostics))
}

fn no_code(pasted: &Arc<SourceFile>, pieces: &[Outline]) -> Diagnostic {
    let has_settings = pieces
        .iter()
        .any(|piece| piece.commands().next().is_some() || piece.passes().any(|pass| pass.keyword.is_some()));
    let (message, help) = match pieces {
        [] => ("there is no shader code in this text", "paste a shader, a pass, a function or a statement"),
        _ if has_settings => (
            "this text has only settings, and no code that gives a colour",
            "settings say how a pass is drawn; paste them together with its functions",
        ),
        _ => (
            "this text has only settings and declarations, and no code that gives a colour",
            "paste the functions that use them too",
        ),
    };
    let start = pieces.first().and_then(Outline::start).unwrap_or_default();
    Diagnostic::error(Code::NoShaderCode, message).at(Location::new(pasted, start)).with_help(help)
}
