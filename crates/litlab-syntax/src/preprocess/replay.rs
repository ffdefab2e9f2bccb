//! Records what stretches of a source give, so that later runs copy the result instead of working it out.
//!
//! A stretch starts and ends at the [cuts](super::source::Part::cut) of its source. Its result depends on nothing but the
//! meanings of the names that it reads, so a recording lists those, and is replayed only where each is the same.

use std::sync::Arc;

use litlab_source::Origin;
use rustc_hash::FxHashMap;

use super::definition::Definition;
use super::{Defined, Home, MAX_DIAGNOSTICS, Macro, MacroUse, Preprocessed, Preprocessor, Resolver, Source};
use crate::{Digest, Expansion, FileId, Span, SymbolId, Symbols, Token, TokenKind};

/// For one stretch. The one that has waited longest makes room.
const MAX_TAKES: usize = 64;
/// Tokens, names and the like, of 8 to 56 bytes each. A run that would start with more starts afresh.
const MAX_ENTRIES: usize = 600_000;

/// What earlier runs have recorded. It keeps their sources alive.
#[derive(Default)]
pub struct Recordings {
    /// All runs share them, so that tokens can be copied as they are.
    symbols: Arc<Symbols>,
    /// Places in `tapes`, by a source's address and the order of pasting.
    places: FxHashMap<(usize, bool), usize>,
    tapes: Vec<Tape>,
    entries: usize,
    /// For each symbol, the number of the last recording that has read it.
    read_in: Vec<usize>,
    started: usize,
    /// The most that a run has needed. Growing to that each time would take longer than replaying.
    room: Room,
}

#[derive(Clone, Copy, Default)]
struct Room {
    tokens: usize,
    macros: usize,
    expansions: usize,
    ids: usize,
    sources: usize,
}

struct Tape {
    _source: Arc<Source>,
    /// For each cut, the latest to be used first.
    takes: Vec<Vec<Take>>,
}

/// One way through a stretch. The numbers of its macros and expansions count from its start.
struct Take {
    file: FileId,
    /// The names that it reads, each with its [`Preprocessor::meanings`] at the start.
    names: Vec<(SymbolId, u64)>,
    /// More names, none of which was a macro.
    plain_names: Vec<SymbolId>,
    tokens: Vec<Token>,
    /// The places of those that come from a macro.
    expanded: Vec<u32>,
    expansions: Vec<Expansion>,
    macros: Vec<Macro>,
    macro_uses: Vec<(Span, Used)>,
    changes: Vec<Change>,
    cost: usize,
    next_part: usize,
}

#[derive(Clone, Copy)]
enum Used {
    Own(usize),
    Earlier(SymbolId),
}

/// A `#define`, with the number of its definition and its meaning; or an `#undef`.
type Change = (SymbolId, Option<u32>, u64);

/// A take that is being made, with the lengths of the output's lists at its start.
pub(super) struct Recording {
    tape: usize,
    cut: usize,
    names: Vec<(SymbolId, u64)>,
    changes: Vec<Change>,
    tokens: usize,
    expansions: usize,
    macros: usize,
    macro_uses: usize,
    diagnostics: usize,
    budget: usize,
}

impl Take {
    fn entries(&self) -> usize {
        let names = self.names.len() + self.plain_names.len() + self.changes.len();
        1 + names + self.tokens.len() + self.expansions.len() + self.macros.len() + self.macro_uses.len()
    }
}

impl Recordings {
    /// Generated sources are new in each run, and so are not recorded.
    pub(super) fn tape_of(&mut self, source: &Arc<Source>, expands_before_pasting: bool) -> Option<usize> {
        if source.file.origin() == Origin::Generated {
            return None;
        }
        Some(*self.places.entry((Arc::as_ptr(source).addr(), expands_before_pasting)).or_insert_with(|| {
            self.tapes.push(Tape { _source: source.clone(), takes: (0..source.cuts).map(|_| Vec::new()).collect() });
            self.tapes.len() - 1
        }))
    }

    /// Whether the current recording has not read the name before.
    fn is_news(&mut self, name: SymbolId) -> bool {
        if self.read_in.len() <= name.index() {
            self.read_in.resize(name.index() + 1, 0);
        }
        std::mem::replace(&mut self.read_in[name.index()], self.started) != self.started
    }
}

impl<'a> Preprocessor<'a> {
    /// It gives what one from [`Self::new`] would, but that its symbols include those of the earlier runs. It is not
    /// to be [watched](Self::watched).
    pub fn replaying(resolver: &'a dyn Resolver, mut recordings: Recordings) -> Self {
        if recordings.entries + recordings.symbols.count() > MAX_ENTRIES {
            recordings = Recordings::default();
        }
        let (mut preprocessor, room) =
            (Self::with_symbols(resolver, std::mem::take(&mut recordings.symbols)), recordings.room);
        preprocessor.reserve(room.tokens, room.macros);
        preprocessor.output.source_map.reserve(room.sources, room.expansions);
        preprocessor.output.sources.reserve(room.sources);
        preprocessor.sources.reserve(room.sources);
        preprocessor.entered.reserve(room.sources);
        preprocessor.ids.reserve(room.ids);
        Self { recordings: Some(Box::new(recordings)), ..preprocessor }
    }

    /// The output, and the recordings for the next run.
    pub fn finish_replaying(self) -> (Preprocessed, Recordings) {
        let Self { output, recordings, ids, .. } = self;
        let Some(recordings) = recordings else { return (output, Recordings::default()) };
        let room = Room {
            tokens: recordings.room.tokens.max(output.tokens.len()),
            macros: recordings.room.macros.max(output.macros.len()),
            expansions: recordings.room.expansions.max(output.source_map.all_expansions().len()),
            sources: recordings.room.sources.max(output.sources.len()),
            ids: recordings.room.ids.max(ids.len()),
        };
        let symbols = output.source_map.symbols.clone();
        (output, Recordings { symbols, room, ..*recordings })
    }

    /// Equal for definitions that expand alike. The tokens of a generated one get into no recording, so its place
    /// does not count.
    pub(super) fn meaning_of(&self, definition: &Definition, number: usize, home: Home) -> u64 {
        let digest = match self.sources[home.source as usize].tape {
            _ if self.recordings.is_none() => Digest::default(),
            Some(tape) => Digest::default().then(tape as u64).then(number as u64).then(home.file.index() as u64),
            None => definition.digest(),
        };
        digest.0 | 1
    }

    #[inline]
    pub(super) fn note_read(&mut self, name: SymbolId) {
        if let Some(recording) = &mut self.recording
            && self.recordings.as_mut().is_some_and(|recordings| recordings.is_news(name))
        {
            recording.names.push((name, self.meanings.get(name.index()).copied().unwrap_or_default()));
        }
    }

    pub(super) fn note_change(&mut self, name: SymbolId, defined: Option<Defined>, meaning: u64) {
        self.note_read(name);
        if let Some(recording) = &mut self.recording {
            recording.changes.push((name, defined.map(|defined| defined.definition), meaning));
        }
    }

    /// Replays the stretch at a cut, and gives the part that follows. If no take fits, it starts to record one.
    pub(super) fn replay(&mut self, tape: usize, cut: usize, home: Home) -> Option<usize> {
        let mut recordings = self.recordings.take()?;
        let meaning = |name: &SymbolId| self.meanings.get(name.index()).copied().unwrap_or_default();
        let fits = |take: &mut Take| {
            if let Some(differing) = take.names.iter().position(|(name, then)| meaning(name) != *then) {
                // It will probably be the one to differ next time too.
                take.names.swap(differing, differing / 4);
                return false;
            }
            take.file == home.file && take.cost < self.budget && take.plain_names.iter().all(|name| meaning(name) == 0)
        };
        let takes = &mut recordings.tapes[tape].takes[cut];
        let next_part = takes.iter_mut().position(fits).map(|place| {
            takes[..=place].rotate_right(1);
            self.apply(&takes[0], home)
        });
        let output = &self.output;
        if next_part.is_none() && recordings.entries <= MAX_ENTRIES && output.diagnostics.len() < MAX_DIAGNOSTICS {
            recordings.started += 1;
            self.recording = Some(Recording {
                tape,
                cut,
                names: Vec::new(),
                changes: Vec::new(),
                tokens: output.tokens.len(),
                expansions: output.source_map.all_expansions().len(),
                macros: output.macros.len(),
                macro_uses: output.macro_uses.len(),
                diagnostics: output.diagnostics.len(),
                budget: self.budget,
            });
        }
        self.recordings = Some(recordings);
        next_part
    }

    fn apply(&mut self, take: &Take, home: Home) -> usize {
        let Preprocessed { tokens, source_map, macros, macro_uses, .. } = &mut self.output;
        let (shift, mut index) = (source_map.all_expansions().len() as u32, macros.len());
        let start = tokens.len();
        tokens.extend_from_slice(&take.tokens);
        take.expanded
            .iter()
            .for_each(|&at| tokens[start + at as usize].span = take.tokens[at as usize].span.shifted(shift));
        for &Expansion { name, call } in &take.expansions {
            source_map.add_expansion(Expansion { name, call: call.shifted(shift) });
        }
        macro_uses.extend(take.macro_uses.iter().map(|&(span, used)| MacroUse {
            name_span: span.shifted(shift),
            index: match used {
                Used::Own(number) => index + number,
                Used::Earlier(name) => self.macros[name.index()].map_or(0, |defined| defined.index as usize),
            },
        }));
        macros.extend_from_slice(&take.macros);
        for &(name, definition, meaning) in &take.changes {
            self.set_macro(
                name,
                definition.map(|definition| Defined { home, definition, index: index as u32 }),
                meaning,
            );
            index += usize::from(definition.is_some());
        }
        self.budget -= take.cost;
        take.next_part
    }

    /// Keeps the take that is being made, unless it has met a fault or has tokens from a generated source.
    pub(super) fn finish_recording(&mut self, file: FileId, next_part: usize) {
        let (Some(from), Some(recordings)) = (self.recording.take(), &mut self.recordings) else { return };
        let Preprocessed { tokens, source_map, macros, macro_uses, diagnostics, .. } = &self.output;
        let (tokens, expansions) = (&tokens[from.tokens..], &source_map.all_expansions()[from.expansions..]);
        let is_generated = |span: Span| span.file != file && source_map.file(span.file).origin() == Origin::Generated;
        if diagnostics.len() > from.diagnostics
            || tokens.iter().any(|token| is_generated(token.span))
            || expansions.iter().any(|expansion| is_generated(expansion.call))
        {
            return;
        }
        let shift = (from.expansions as u32).wrapping_neg();
        let used = |&MacroUse { name_span, index }: &MacroUse| {
            let earlier = || source_map.symbols.find(&macros[index].name).map(Used::Earlier);
            Some((name_span.shifted(shift), index.checked_sub(from.macros).map(Used::Own).or_else(earlier)?))
        };
        // Plain text is copied without a look-up that would be noted.
        let names = tokens.iter().filter(|token| token.kind == TokenKind::Identifier).map(|token| token.text);
        let take = Take {
            file,
            names: from.names,
            plain_names: names.filter(|&name| recordings.is_news(name)).collect(),
            tokens: tokens.iter().map(|&token| Token { span: token.span.shifted(shift), ..token }).collect(),
            expanded: (0..tokens.len() as u32).filter(|&at| tokens[at as usize].span.expansion.is_some()).collect(),
            expansions: expansions.iter().map(|&it| Expansion { call: it.call.shifted(shift), ..it }).collect(),
            macros: macros[from.macros..].to_vec(),
            macro_uses: macro_uses[from.macro_uses..].iter().filter_map(used).collect(),
            changes: from.changes,
            cost: from.budget - self.budget,
            next_part,
        };
        let takes = &mut recordings.tapes[from.tape].takes[from.cut];
        recordings.entries += take.entries();
        takes.insert(0, take);
        if takes.len() > MAX_TAKES {
            recordings.entries -= takes.pop().map_or(0, |take| take.entries());
        }
    }
}
