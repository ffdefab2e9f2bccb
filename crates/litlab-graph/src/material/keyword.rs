//! The keywords on a graph's Blackboard.

use super::Material;
use super::property::menu_entry;
use crate::Result;
use crate::read::{Fields, Graph, Object, blame, checked_name};

pub struct Keyword {
    name: String,
    /// What the pragma offers; `_` is none.
    choices: Vec<String>,
    /// The names that a Keyword node tests in turn, each with its input.
    pub branches: Vec<(String, i64)>,
    /// The input for when none of those is set.
    pub otherwise: i64,
    /// Whether it is a uniform and not a macro.
    pub is_dynamic: bool,
}

impl Keyword {
    pub fn read(keyword: &Object) -> Result<Self> {
        let (fields, name) = (&keyword.fields, keyword.reference_name());
        checked_name(&name)?;
        let is_dynamic = fields.whole("m_KeywordDefinition", 0) == 3;
        if !fields.flag("m_KeywordType", false) {
            let choices = vec!["_".into(), name.clone()];
            return Ok(Self { choices, branches: vec![(name.clone(), 1)], otherwise: 2, is_dynamic, name });
        }
        let mut branches = Vec::new();
        for entry in fields.list("m_Entries") {
            let choice = match entry.text("referenceName") {
                "" => "_".into(),
                ending => checked_name(&format!("{name}_{ending}"))?.to_owned(),
            };
            branches.push((choice, entry.whole("id", 0)));
        }
        let choices = branches.iter().map(|(choice, _)| choice.clone()).collect();
        let last = branches.iter().position(|(choice, _)| choice == "_").or(branches.len().checked_sub(1));
        let otherwise = last.map_or(1, |at| branches.remove(at).1);
        Ok(Self { name, choices, branches, otherwise, is_dynamic })
    }
}

impl Material {
    /// A sub graph's keyword gets its pragma, and is not listed.
    pub fn keyword(&mut self, graph: &Graph, object: &Object, may_be_listed: bool) -> Result<()> {
        let (fields, maker) = (&object.fields, graph.maker("keyword", object));
        let Keyword { name, choices, .. } = Keyword::read(object).map_err(|fault| blame(&maker, *fault))?;
        if choices.is_empty() || !self.keywords.insert(name.clone()) {
            return Ok(());
        }
        let pragma = ["shader_feature", "multi_compile", "", "dynamic_branch"]
            .get(fields.whole("m_KeywordDefinition", 0) as usize);
        if let Some(pragma) = pragma.filter(|pragma| !pragma.is_empty()) {
            let scope = if fields.flag("m_KeywordScope", false) { "" } else { "_local" };
            let stage = ["", "_vertex", "_fragment"].get(fields.whole("m_KeywordStages", 0) as usize).unwrap_or(&"");
            self.pragmas.add_for(&maker, format!("#pragma {pragma}{scope}{stage} {}", choices.join(" ")));
        }
        if may_be_listed && fields.flag("m_GeneratePropertyBlock", true) {
            let entries = fields.list("m_Entries").iter().map(|entry| menu_entry(entry.text("displayName")));
            let start = match name.strip_suffix("_ON").filter(|stem| !stem.is_empty()) {
                _ if fields.flag("m_KeywordType", false) => {
                    format!("[KeywordEnum({})] {name}", Vec::from_iter(entries).join(", "))
                }
                Some(stem) => format!("[Toggle] {stem}"),
                None => format!("[Toggle({name})] {name}"),
            };
            self.listed
                .add_for(&maker, format!("{start} (\"{}\", Float) = {}", object.title(), fields.whole("m_Value", 0)));
        }
        Ok(())
    }
}
