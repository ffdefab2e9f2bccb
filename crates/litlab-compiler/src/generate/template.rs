//! Fills in the HLSL templates beside this file.
//!
//! A line that starts with `@a !b| ` is kept if the name `a` is set and `b` is not. `$a$` stands for the text of `a`.

#[derive(Default)]
pub(super) struct Template {
    values: Vec<(&'static str, String)>,
}

impl Template {
    pub fn set(&mut self, name: &'static str, text: impl Into<String>) {
        self.values.push((name, text.into()));
    }

    pub fn set_if(&mut self, name: &'static str, text: Option<impl Into<String>>) {
        self.values.extend(text.map(|text| (name, text.into())));
    }

    pub fn flag(&mut self, name: &'static str, on: bool) {
        self.set_if(name, on.then_some(""));
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(known, _)| *known == name).map(|(_, text)| text.as_str())
    }

    pub fn fill(&self, template: &str) -> String {
        let holds = |name: &str| self.get(name.trim_start_matches('!')).is_some() != name.starts_with('!');
        let mut filled = String::new();
        for line in template.lines() {
            let (guard, line) = line.strip_prefix('@').and_then(|rest| rest.split_once("| ")).unwrap_or(("", line));
            if !guard.split_whitespace().all(holds) {
                continue;
            }
            let indentation = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
            let piece = |(index, piece): (usize, &str)| match index % 2 {
                0 => piece.to_owned(),
                _ => self.get(piece).unwrap_or_default().replace('\n', &indentation),
            };
            let text: String = line.split('$').enumerate().map(piece).collect();
            if line.is_empty() || !text.trim().is_empty() {
                filled += &text;
                filled.push('\n');
            }
        }
        filled
    }
}
