//! Goes through the directives of each source, into every branch that some variant takes.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use litlab_source::Diagnostic;
use rustc_hash::FxHashMap;

use super::{Condition, Diagram, Survey, Surveyed};
use crate::SymbolId;
use crate::preprocess::lexer::Lexeme;
use crate::preprocess::source::{PartKind, Test};
use crate::preprocess::{Defined, Home, MAX_INCLUDE_DEPTH, Preprocessor, Resolver, Source};

pub struct Surveyor<'a> {
    /// It works out the parts of conditions, for one choice of definitions at a time.
    pub(super) preprocessor: Preprocessor<'a>,
    pub(super) diagram: Diagram,
    /// No two conditions of one name overlap.
    pub(super) definitions: FxHashMap<SymbolId, Vec<(Condition, Defined)>>,
    pub(super) is_complete: bool,
    sources: Vec<Surveyed>,
    /// The variants in which a file has said `#pragma once`.
    once: FxHashMap<PathBuf, Condition>,
    failing: Condition,
    obstacle: Option<Diagnostic>,
    depth: usize,
}

impl<'a> Surveyor<'a> {
    pub fn new(resolver: &'a dyn Resolver, diagram: Diagram) -> Self {
        Self {
            preprocessor: Preprocessor::new(resolver),
            diagram,
            definitions: FxHashMap::default(),
            is_complete: true,
            sources: Vec::new(),
            once: FxHashMap::default(),
            failing: Condition::NEVER,
            obstacle: None,
            depth: 0,
        }
    }

    /// Reads a source in those variants, after all that they have read so far.
    pub fn run(&mut self, source: &Arc<Source>, mut live: Condition) {
        let home = self.preprocessor.home_of(source);
        let index = self.sources.iter().position(|known| Arc::ptr_eq(&known.source, source)).unwrap_or_else(|| {
            let live = vec![Condition::NEVER; source.parts.len() + 1];
            self.sources.push(Surveyed { source: source.clone(), live });
            self.sources.len() - 1
        });
        self.mark(index, 0, live);
        if let Some(fault) = &source.fault {
            return self.fail(live, fault);
        }
        // For each open `#if`, the variants that got to it, and those of them that have taken no branch yet.
        let mut open: Vec<(Condition, Condition)> = Vec::new();
        let mut at = 0;
        while let Some(part) = source.parts.get(at) {
            let line = &source.lexemes[part.lexemes.clone()];
            let cost = if matches!(part.kind, PartKind::Text) { 1 } else { line.len() };
            if !self.preprocessor.spend(cost, line[0].span(home.file)) {
                return;
            }
            let mut following = at + 1;
            match &part.kind {
                &PartKind::Branch { test, is_first, next } => {
                    let (outer, left) = if is_first { (live, live) } else { open.pop().unwrap_or((live, live)) };
                    live = self.passing(test, line, home, left);
                    open.push((outer, self.diagram.without(left, live)));
                    following = if live.is_possible() { following } else { next };
                }
                PartKind::EndIf => live = open.pop().map_or(live, |(outer, _)| outer),
                &PartKind::Define(number) => {
                    let defined = Defined { home, definition: number as u32, index: 0 };
                    self.redefine(&source.definitions[number].name, home, live, Some(defined));
                }
                PartKind::Undefine => line.get(1).into_iter().for_each(|name| self.redefine(name, home, live, None)),
                PartKind::Include { .. } => self.include(source, home, &line[1..], live),
                PartKind::Pragma if source.is_once(part) => {
                    let identity = self.preprocessor.resolver.identity(&source.file);
                    let said = self.once.entry(identity).or_insert(Condition::NEVER);
                    *said = self.diagram.either(*said, live);
                }
                PartKind::Report(fault) if fault.is_error() => self.fail(live, fault),
                PartKind::Text | PartKind::Pragma | PartKind::Report(_) => {}
            }
            self.mark(index, at + 1, live);
            at = following;
        }
    }

    pub fn finish(self) -> Survey {
        let is_cut_short = self.preprocessor.stopped || self.diagram.is_exhausted() || self.obstacle.is_some();
        let Self { preprocessor, diagram, definitions, sources, failing, obstacle, is_complete, .. } = self;
        let by_name = |meanings: Vec<(Condition, Defined)>| {
            let name = preprocessor.definition(meanings.first()?.1).text.clone();
            Some((
                name,
                meanings
                    .into_iter()
                    .map(|(variants, defined)| (variants, preprocessor.definition(defined).clone()))
                    .collect(),
            ))
        };
        let macros = definitions.into_values().filter_map(by_name).collect();
        Survey {
            diagram: Mutex::new(diagram),
            sources,
            macros,
            failing,
            obstacle,
            is_complete: is_complete && !is_cut_short,
        }
    }

    /// A file may be included more than once.
    fn mark(&mut self, source: usize, stretch: usize, live: Condition) {
        let known = &mut self.sources[source].live[stretch];
        *known = self.diagram.either(*known, live);
    }

    fn fail(&mut self, variants: Condition, fault: &Diagnostic) {
        self.failing = self.diagram.either(self.failing, variants);
        if self.failing == Condition::ALWAYS {
            self.obstacle.get_or_insert_with(|| fault.clone());
        }
    }

    fn passing(&mut self, test: Test, line: &[Lexeme], home: Home, among: Condition) -> Condition {
        match (test, line.get(1)) {
            _ if !among.is_possible() => among,
            (Test::Else, _) => among,
            (Test::Expression, _) => self.satisfying(&line[1..], home, among, 0),
            (Test::Defined, Some(name)) => self.defining(name, home, among),
            (Test::Undefined, Some(name)) => {
                let defining = self.defining(name, home, among);
                self.diagram.without(among, defining)
            }
            (_, None) => Condition::NEVER,
        }
    }

    fn include(&mut self, from: &Source, home: Home, written: &[Lexeme], live: Condition) {
        let location = from.locate(written);
        for (name, mut variants) in
            self.cases(written, home, live, &|it| it.include_name(location.text(), written, home))
        {
            let Some(name) = name else { continue };
            let source = match self.preprocessor.resolver.include(&name, &from.file) {
                Ok(source) => source,
                Err(fault) => {
                    self.fail(variants, &fault.at(location.clone()));
                    continue;
                }
            };
            if !self.once.is_empty()
                && let Some(&said) = self.once.get(&self.preprocessor.resolver.identity(&source.file))
            {
                variants = self.diagram.without(variants, said);
            }
            if self.depth >= MAX_INCLUDE_DEPTH {
                self.preprocessor.stopped = true;
            } else if variants.is_possible() {
                self.depth += 1;
                self.run(&source, variants);
                self.depth -= 1;
            }
        }
    }
}
