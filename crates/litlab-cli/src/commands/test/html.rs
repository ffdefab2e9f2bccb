//! Test results as one page that needs no other file and no script.

use base64::Engine;
use html_escape::encode_text;
use litlab::testing::Verdict;
use litlab::{Alpha, Error, Picture, PictureFormat};

use super::Record;

const STYLE: &str = "
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { margin: 2rem auto; max-width: 90rem; padding: 0 1rem }
section { border-top: 1px solid #8886; padding: .5rem 0 }
h2 { font-size: 1rem; margin: 0; overflow-wrap: anywhere }
h2 span { background: #c22; border-radius: .25rem; color: #fff; margin-right: .5rem; padding: .1rem .5rem }
h2 span.pass { background: #17803d }
p { margin: .25rem 0 }
p:empty, pre:empty { display: none }
pre { overflow-wrap: anywhere; white-space: pre-wrap }
div { display: grid; gap: 1rem; grid-template-columns: repeat(3, 1fr) }
figure { margin: 0 }
img { image-rendering: pixelated; width: 100% }
";

#[derive(Default)]
pub struct Page {
    failures: String,
    passes: String,
}

impl Page {
    pub fn add(&mut self, record: &Record) -> Result<(), Error> {
        let result = &record.result;
        let mut figures = String::new();
        if result.verdict != Verdict::Pass {
            let pictures =
                [("Expected", &result.expected), ("Actual", &result.actual), ("Difference", &result.difference)];
            for (caption, picture) in pictures {
                figures += &picture.as_ref().map_or(Ok(String::new()), |picture| figure(caption, picture))?;
            }
        }
        let diagnostics: Vec<String> = result.diagnostics.iter().map(ToString::to_string).collect();
        *(if record.passed() { &mut self.passes } else { &mut self.failures }) += &format!(
            "<section><h2><span class=\"{status}\">{status}</span>{}</h2><p>{}</p><pre>{}</pre><div>{figures}</div></section>\n",
            encode_text(&record.name()),
            encode_text(&record.explanation),
            encode_text(&diagnostics.join("\n")),
            status = record.status(),
        );
        Ok(())
    }

    pub fn finish(self, summary: &str) -> String {
        let Self { failures, passes } = self;
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>litlab: {summary}</title>\n<style>{STYLE}</style>\n<h1>{summary}</h1>\n{failures}{passes}</html>\n"
        )
    }
}

fn figure(caption: &str, picture: &Picture) -> Result<String, Error> {
    let data = base64::prelude::BASE64_STANDARD.encode(picture.encode(PictureFormat::Png, Alpha::Opaque)?);
    Ok(format!(
        "<figure><figcaption>{caption}</figcaption><img alt=\"{caption}\" src=\"data:image/png;base64,{data}\"></figure>"
    ))
}
