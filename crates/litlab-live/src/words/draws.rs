//! Draws and their triangles, in words.

use litlab::Language;
use litlab_debug::{DrawName, DrawReport, Fragment, Invocation};
use litlab_frame::Topology;
use litlab_ir::StageKind;

use super::Words;

impl Words {
    /// A row of a list of `all` draws. Its pass has its `Name`, and its index if nothing else tells it from another.
    pub fn draw<'a>(self, draw: &DrawName, mut all: impl Iterator<Item = &'a DrawName>) -> String {
        let looks_alike = |other: &DrawName| {
            other.pass != draw.pass
                && (&other.shader, &other.pass_name, &other.light_mode)
                    == (&draw.shader, &draw.pass_name, &draw.light_mode)
        };
        let is_objectless = draw.purpose == draw.object;
        let job = if draw.purpose == "object" || is_objectless {
            let index = all.any(looks_alike).then(|| format!("Pass {}", draw.pass));
            let names: Vec<&str> = [&draw.pass_name, &index].into_iter().flatten().map(String::as_str).collect();
            if names.is_empty() {
                draw.light_mode.clone()
            } else {
                format!("{} ({})", names.join(", "), draw.light_mode)
            }
        } else {
            self.say(draw.purpose).to_owned()
        };
        // A depth texture is drawn with whatever light is bound.
        let light = draw.light.as_ref().filter(|_| !draw.purpose.starts_with("depth")).map(|name| format!(", {name}"));
        let object = if is_objectless { self.say(&draw.object) } else { &draw.object };
        format!("{}  {object}: {job}{}", draw.number, light.unwrap_or_default())
    }

    /// What a draw draws, with what, and where to: each fact with its label.
    pub fn facts(self, draw: &DrawReport) -> [(&'static str, String); 7] {
        let name = &draw.name;
        let pass_name = name.pass_name.as_ref().map(|name| format!(" \"{name}\"")).unwrap_or_default();
        [
            (self.say("Object"), name.object.clone()),
            (self.say("Shader"), name.shader.clone()),
            ("Pass", format!("{}{pass_name} ({})", name.pass, name.light_mode)),
            (self.say("Light"), name.light.as_deref().unwrap_or(self.say("none")).into()),
            (self.say("Keywords"), name.keywords.join(" ")),
            (
                self.say("Target"),
                self.fill("{0} {1} into {2}", &[&draw.triangles, &self.say(draw.topology), &self.say(&draw.target)]),
            ),
            (self.say("State"), draw.state.to_string().replace("  ", "\n")),
        ]
    }

    /// One of the runs of a stage that led to a fragment.
    pub fn invocation(self, Invocation { stage, index, location, .. }: &Invocation) -> String {
        match (stage, location) {
            (_, Some(location)) => self.fill("Domain {0}", &[location]),
            (StageKind::Hull, _) => self.fill("Hull, patch {0}", &[index]),
            (StageKind::Geometry, _) => self.fill("Geometry, instance {0}", &[index]),
            _ => self.fill("Vertex {0}", &[index]),
        }
    }

    /// Which primitive it is and what became of it. The English is that of `litlab debug`.
    pub fn verdict(self, fragment: &Fragment) -> String {
        if self.0 != Language::Chinese {
            return fragment.verdict();
        }
        let (side, depth) = (if fragment.front_facing { "正面" } else { "背面" }, fragment.depth);
        let evidence = match (fragment.fate, fragment.depth_before, fragment.stencil_before) {
            ("failed-depth", Some(stored), _) => format!("（它的深度为 {depth}，像素的深度为 {stored}；1 表示最近）"),
            ("failed-stencil", _, Some(stored)) => format!("（像素的模板值为 {stored}）"),
            _ => String::new(),
        };
        let (kind, number) = (self.say(fragment.topology), fragment.triangle);
        let subject = if fragment.stages.is_empty() {
            format!("{kind} {number}")
        } else {
            format!("由图元 {number} 生成的{kind}")
        };
        let side = if fragment.topology == Topology::Triangles.name() { format!("，{side}") } else { String::new() };
        format!("{subject}{side}：{}{evidence}", self.say(fragment.fate))
    }
}
