//! Finds what a program lacks, by running the real preprocessor and parser over it. So a name that only a macro
//! mentions is found too.

mod calls;
mod expressions;
mod senses;
mod usage;
mod walk;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use litlab_compiler::{Compiler, Mode};
use litlab_source::{Code, Diagnostic, Origin, SourceFile};
use litlab_syntax::{Symbol, hlsl, limit_error};

pub use self::senses::{attribute_of, sense_of};
pub use self::usage::{Key, Ty, Usage, Use};
use self::walk::Walker;
use crate::names::{Sense, sense_of_local};
use crate::outline::{Pass, Program};
use crate::{MAX_SURVEYED_TOKENS, MAX_UNDECLARED_NAMES, print};

/// A program with one of these has lost text, so what seems undeclared may not be.
const FATAL: [Code; 6] = [
    Code::MissingInclude,
    Code::WrongPipeline,
    Code::Preprocessor,
    Code::ErrorDirective,
    Code::Limit,
    Code::Unsupported,
];

/// A type has to get from a fragment function's variable to its input, and from there to the mesh.
const WALKS: usize = 3;

#[derive(Default)]
pub struct Survey {
    is_urp: bool,
    /// What is not declared, and the user's uniforms and fields.
    pub usages: BTreeMap<Key, Usage>,
    /// The first kind, in the order of their first use.
    unknown: Vec<Key>,
    pub functions: BTreeMap<Symbol, FunctionFacts>,
    pub structs: BTreeMap<Symbol, StructFacts>,
    /// The names of the files that are included.
    pub files: BTreeSet<String>,
    /// The pasted offsets at which only a `;` can be missing.
    pub semicolons: BTreeSet<usize>,
}

/// Of one of the user's functions.
#[derive(Clone, Default)]
pub struct FunctionFacts {
    /// Its parameters and variables, in any block.
    pub variables: BTreeMap<Symbol, Ty>,
    /// Those of them whose names have a sense, worked out when first asked for.
    senses: OnceCell<Vec<(Symbol, Sense)>>,
    /// What it assigns last, of that which is still in scope at its end.
    pub last_value: Option<(String, Ty)>,
    /// Whether it can run off its end.
    pub is_open: bool,
    pub returned: Option<Ty>,
}

impl FunctionFacts {
    pub fn variables_like(&self, sense: Sense) -> impl Iterator<Item = &Symbol> {
        let all = || self.variables.keys().filter_map(|name| Some((name.clone(), sense_of_local(name)?))).collect();
        self.senses.get_or_init(all).iter().filter(move |(_, own)| own.is_like(sense)).map(|(name, _)| name)
    }
}

#[derive(Clone, Default)]
pub struct StructFacts {
    pub fields: Vec<Field>,
    pub is_users: bool,
}

#[derive(Clone)]
pub struct Field {
    pub name: Symbol,
    pub ty: Ty,
    /// In upper case.
    pub semantic: Option<Symbol>,
}

/// Where and for how much work programs are surveyed.
pub struct Surveyor<'a> {
    pub compiler: &'a Compiler,
    /// Includes are sought beside it.
    pub path: &'a Path,
    /// Of [`MAX_SURVEYED_TOKENS`].
    pub tokens_left: usize,
    /// The limit that has been passed.
    pub refusal: Option<Diagnostic>,
}

impl Surveyor<'_> {
    /// Takes each set of keywords in turn. `None` if the program cannot be preprocessed, or the work has run out.
    pub fn survey(&mut self, pass: &Pass, mesh: Option<&Symbol>, variants: &[Vec<String>]) -> Option<Survey> {
        let printed = print::alone(pass);
        let shader = self.compiler.load(&SourceFile::new(self.path, Origin::User, printed.text));
        let compiled = shader.all_passes().next()?;
        let (mut parsed, mut survey) = (Vec::new(), Survey::default());
        survey.is_urp = pass.program.as_ref().is_some_and(Program::is_urp);
        for translation in variants.iter().flat_map(|keywords| compiled.translations(keywords, Mode::default())) {
            let code = translation.preprocessed;
            self.tokens_left = self.tokens_left.saturating_sub(code.tokens.len());
            if self.tokens_left == 0 {
                self.refusal =
                    Some(limit_error("tokens to read while completing", "MAX_SURVEYED_TOKENS", MAX_SURVEYED_TOKENS));
            }
            if self.refusal.is_some()
                || code.diagnostics.iter().any(|found| found.is_error() && FATAL.contains(&found.code))
            {
                return None;
            }
            let (unit, faults) = hlsl::parse(&code.tokens, &code.source_map);
            let in_pasted = |end: usize| Some(printed.stitches.original(&(end.checked_sub(1)?..end))?.end);
            survey
                .semicolons
                .extend(faults.iter().filter_map(|fault| in_pasted(missing_semicolon(fault, &shader.file)?)));
            let names = code.source_map.files().iter().filter_map(|file| file.path().file_name()?.to_str());
            survey.files.extend(names.map(str::to_owned));
            parsed.push((unit, code.source_map));
        }
        // Each walk knows the types that the one before has inferred.
        for _ in 0..WALKS {
            let earlier = std::mem::take(&mut survey.usages);
            survey.functions.clear();
            for (unit, map) in &parsed {
                Walker::new(map, &shader.file, &printed.stitches, mesh, &earlier, &mut survey).unit(unit);
            }
            let unknown = survey.usages.values().filter(|usage| usage.declared.is_none());
            if unknown.map(|usage| usage.functions.len()).sum::<usize>() > MAX_UNDECLARED_NAMES {
                self.refusal =
                    Some(limit_error("names that are not declared", "MAX_UNDECLARED_NAMES", MAX_UNDECLARED_NAMES));
                return None;
            }
        }
        survey.unknown =
            survey.all().into_iter().filter(|(_, usage)| usage.declared.is_none()).map(|it| it.0.clone()).collect();
        Some(survey)
    }
}

fn missing_semicolon(fault: &Diagnostic, file: &std::sync::Arc<SourceFile>) -> Option<usize> {
    let edit = fault.fix.as_ref().filter(|fix| fix.safe && fault.code == Code::Syntax)?.edits.first()?;
    (edit.replacement == ";" && std::sync::Arc::ptr_eq(&edit.location.file, file)).then_some(edit.location.range.end)
}

impl Survey {
    /// In the order of their first use.
    pub fn all(&self) -> Vec<(&Key, &Usage)> {
        let mut all: Vec<_> = self.usages.iter().collect();
        all.sort_by_key(|(_, usage)| usage.order);
        all
    }

    pub fn unknown(&self) -> impl Iterator<Item = (&Key, &Usage)> {
        self.unknown.iter().filter_map(|key| self.usages.get_key_value(key))
    }

    pub fn unknown_variables(&self) -> impl Iterator<Item = (&Symbol, &Usage)> {
        self.unknown().filter_map(|(key, usage)| if let Key::Variable(name) = key { Some((name, usage)) } else { None })
    }

    /// Those that the code uses, declared or not.
    pub fn fields_of(&self, owner: &str) -> Vec<(&Symbol, &Usage)> {
        let from_first = self.usages.range(Key::Field(owner.into(), Symbol::default())..);
        let of_owner = from_first.map_while(|(key, usage)| match key {
            Key::Field(of, name) if of == owner => Some((name, usage)),
            _ => None,
        });
        let mut fields: Vec<_> = of_owner.collect();
        fields.sort_by_key(|(_, usage)| usage.order);
        fields
    }

    pub fn declared_fields(&self, owner: &str) -> &[Field] {
        self.structs.get(owner).map_or(&[], |facts| &facts.fields)
    }
}
