//! The text form. A file as a whole is not valid YAML, so it is cut into objects, whose fields nearly are.

use std::path::Path;
use std::rc::Rc;

use litlab_scene::{Result, TextFile, invalid_asset};
use litlab_source::Diagnostic;
use rustc_hash::FxHashSet;
use saphyr_parser::{Event, Parser};

use super::class::{self, Fields};
use super::value::from_hex;
use super::{Guid, Object, Value};
use crate::limits::check;

const OBJECT_START: &str = "--- !u!";

pub fn parse(path: &Path, text: &str) -> Result<Vec<Object>> {
    let mut file = Lines::new(TextFile { path, text })?;
    if !text.starts_with("%YAML") {
        let reason = if "%YAML".starts_with(text) {
            "it is empty or cut short"
        } else {
            "it is not one of Unity's serialized files"
        };
        return Err(invalid_asset(reason));
    }
    let starts: Vec<usize> = (0..file.lines.len()).filter(|&at| file.lines[at].starts_with("---")).collect();
    if starts.is_empty() {
        return Err(invalid_asset("it is cut short: it holds no objects"));
    }
    let ends = starts.iter().copied().skip(1).chain([file.lines.len()]);
    starts.iter().zip(ends).map(|(&start, end)| file.object(start, end)).collect()
}

/// The fields of a `.meta` file's importer.
pub fn parse_importer(path: &Path, text: &str, wanted: Fields) -> Result<Value> {
    let mut file = Lines::new(TextFile { path, text })?;
    if !file.lines.iter().any(|line| guid_line(line).is_some()) {
        return Err(file.fault(0, "it has no `guid`"));
    }
    file.fields(0, file.lines.len(), wanted)
}

/// The line of a `.meta` file that gives its asset's GUID.
pub fn guid_line(line: &str) -> Option<Guid> {
    Guid::parse(line.strip_prefix("guid:")?.trim().trim_matches(['"', '\'']))
}

struct Lines<'a> {
    file: TextFile<'a>,
    lines: Vec<&'a str>,
    /// Keys and short scalars, which are nearly all repeats.
    words: FxHashSet<Rc<str>>,
}

/// A list or map whose end has not been read yet.
enum Open {
    List(Vec<Value>),
    /// With the key that awaits its value.
    Map(Vec<(Rc<str>, Value)>, Option<Rc<str>>),
}

impl<'a> Lines<'a> {
    fn new(file: TextFile<'a>) -> Result<Self> {
        file.refuse_merge_conflict()?;
        Ok(Self { file, lines: file.text.lines().collect(), words: FxHashSet::default() })
    }

    /// `--- !u!<class> &<id>`, perhaps followed by `stripped`; the class's name; the fields.
    fn object(&mut self, start: usize, end: usize) -> Result<Object> {
        let mut words = self.lines[start].strip_prefix(OBJECT_START).unwrap_or_default().split_whitespace();
        let class = words.next().and_then(|class| class.parse().ok());
        let id = words.next().and_then(|id| id.strip_prefix('&')?.parse().ok());
        let (Some(class), Some(id), true) = (class, id, start + 1 < end) else {
            return Err(self.fault(start, "an object should start here, as in `--- !u!1 &100`"));
        };
        let stripped = words.next() == Some("stripped");
        let mut fields = self.fields(start + 1, end, class::fields(class))?;
        if let Some(further) = class::further_fields(class, &fields).filter(|_| !stripped) {
            fields = self.fields(start + 1, end, further)?;
        }
        Ok(Object { id, class, stripped, fields })
    }

    fn fields(&mut self, start: usize, end: usize, wanted: Fields) -> Result<Value> {
        let yaml = valid_yaml(&self.lines[start..end], wanted);
        let mut open: Vec<Open> = Vec::new();
        for event in Parser::new_from_str(&yaml) {
            let line = |marker: &saphyr_parser::Marker| (start + marker.line().saturating_sub(1)).min(end - 1);
            let (event, _) = event.map_err(|error| self.fault(line(error.marker()), error.info()))?;
            check!(open.len(), "levels of nesting", MAX_VALUE_NESTING)?;
            let value = match event {
                Event::SequenceStart(..) => {
                    open.push(Open::List(Vec::new()));
                    continue;
                }
                Event::MappingStart(..) => {
                    open.push(Open::Map(Vec::new(), None));
                    continue;
                }
                Event::SequenceEnd | Event::MappingEnd => open.pop().map_or(Value::Null, Open::close),
                Event::Scalar(text, ..) => Value::Text(self.share(&text)),
                Event::Alias(_) => Value::Null,
                _ => continue,
            };
            match open.last_mut() {
                Some(outer) => outer.add(value),
                None => return Ok(value),
            }
        }
        Ok(Value::Null)
    }

    fn share(&mut self, text: &str) -> Rc<str> {
        const LONGEST_SHARED: usize = 64;
        if text.len() > LONGEST_SHARED {
            return text.into();
        }
        self.words.get(text).cloned().unwrap_or_else(|| {
            let word: Rc<str> = text.into();
            self.words.insert(word.clone());
            word
        })
    }

    /// `line` counts from zero.
    fn fault(&self, line: usize, reason: &str) -> Diagnostic {
        let hint = if line >= self.file.last_line() { "it may be cut short here: " } else { "" };
        self.file.damaged(line, &format!("{hint}{reason}"))
    }
}

/// The wanted fields, which are indented by two spaces. Other lines are left blank, so that the rest keep their numbers.
fn valid_yaml(lines: &[&str], wanted: Fields) -> String {
    let (mut yaml, mut keeps, mut indent) = (String::new(), false, 0);
    for line in lines {
        let content = line.trim_start_matches(' ');
        match (line.len() - content.len(), content.chars().next()) {
            (_, None) => {}
            // Unity does not indent the quote that closes a text after a line break.
            (0, Some('\'' | '"')) => yaml.extend(std::iter::repeat_n(' ', std::mem::take(&mut indent) + 4)),
            (0, _) => keeps = false,
            (2, Some(first)) if first != '-' => {
                (keeps, indent) = (wanted.includes(content.split(':').next().unwrap_or_default()), 2);
            }
            (deeper, _) => indent = deeper,
        }
        if keeps {
            yaml.push_str(line);
        }
        yaml.push('\n');
    }
    yaml
}

impl Open {
    fn add(&mut self, value: Value) {
        match self {
            Self::List(items) => items.push(value),
            Self::Map(fields, waiting) => match (waiting.take(), fields.last_mut()) {
                (None, _) => *waiting = Some(if let Value::Text(key) = value { key } else { "".into() }),
                // The field before it holds the length; in a binary file, that field is the data.
                (Some(key), Some((_, before))) if &*key == "_typelessdata" => {
                    *before = Value::Bytes(from_hex(value.text()).unwrap_or_default().into());
                }
                (Some(key), _) => fields.push((key, value)),
            },
        }
    }

    fn close(self) -> Value {
        let map = match self {
            Self::List(items) => return Value::List(items),
            Self::Map(fields, _) => Value::Map(fields),
        };
        match map.fields() {
            [(key, id), ..] if &**key == "fileID" => {
                Value::pointing_to(Guid::parse(map["guid"].text()), id.int().unwrap_or(0))
            }
            _ => map,
        }
    }
}
