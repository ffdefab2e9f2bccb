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
        let mut filled = String::with_capacity(template.len());
        for line in template.lines() {
            let (guard, line) = line.strip_prefix('@').and_then(|rest| rest.split_once("| ")).unwrap_or(("", line));
            if !guard.split_whitespace().all(holds) {
                continue;
            }
            let start = filled.len();
            for (index, piece) in line.split('$').enumerate() {
                if index % 2 == 0 {
                    filled += piece;
                } else if let Some(text) = self.get(piece) {
                    filled += &text.replace('\n', &format!("\n{}", &line[..line.len() - line.trim_start().len()]));
                }
            }
            if line.is_empty() || !filled[start..].trim().is_empty() {
                filled.push('\n');
            } else {
                filled.truncate(start);
            }
        }
        filled
    }
}
