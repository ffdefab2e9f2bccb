//! Writes nodes as HLSL: one statement for each output that is used, and one function for each sub graph.

mod body;
mod custom_function;
mod formula;
mod special;
mod step;
mod stored;
mod sub_graph;
mod transform;

use std::mem::take;
use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, Maker};
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::body::{Arguments, Body};
pub use self::special::special_node_types;
pub use self::stored::gradient;
use self::sub_graph::SubGraphs;
use crate::library::settings::Settings;
use crate::library::{self, HELPER_PREFIX, words};
use crate::limits::check;
use crate::material::Material;
use crate::read::{Graph, Json, blame};
use crate::text::{Names, Text, quotable};
use crate::{Assets, Request, Result};

/// What the functions of one shader share.
pub struct Program<'a> {
    pub request: Request<'a>,
    assets: &'a dyn Assets,
    pub diagnostics: Vec<Diagnostic>,
    reported: FxHashSet<(Option<Location>, String)>,
    pub material: Material,
    /// The variables that the request's `shown` has matched.
    pub shown: Vec<String>,
    /// The files of Custom Function nodes.
    pub includes: Vec<(String, Arc<Maker>)>,
    /// The `#define` lines that nodes of the library ask for.
    pub directives: Vec<&'static str>,
    /// The functions that have been written and not yet taken, each after those that it calls.
    definitions: Text,
    /// The `#include` lines that have not been taken yet.
    include_lines: Text,
    /// The width of each custom interpolator.
    pub interpolators: FxHashMap<String, usize>,
    /// Each with the width that it was written for.
    helpers: FxHashSet<(String, usize)>,
    /// The text of each function that a Custom Function node holds, and the line that includes each file.
    custom_code: FxHashMap<String, String>,
    function_names: Names,
    sub_graphs: SubGraphs,
    code_bytes: usize,
}

impl<'a> Program<'a> {
    pub fn new(request: Request<'a>, assets: &'a dyn Assets) -> Self {
        Self {
            request,
            assets,
            diagnostics: Vec::new(),
            reported: FxHashSet::default(),
            material: Material::default(),
            shown: Vec::new(),
            includes: Vec::new(),
            directives: Vec::new(),
            definitions: Text::default(),
            include_lines: Text::default(),
            interpolators: FxHashMap::default(),
            helpers: FxHashSet::default(),
            custom_code: FxHashMap::default(),
            function_names: Names::default(),
            sub_graphs: SubGraphs::default(),
            code_bytes: 0,
        }
    }

    /// Once, although both stages may meet it.
    pub fn report(&mut self, found: Diagnostic) {
        const MOST_OF_A_SEVERITY: usize = 50;
        let alike = self.diagnostics.iter().filter(|known| known.severity == found.severity);
        if alike.count() < MOST_OF_A_SEVERITY && self.reported.insert((found.location.clone(), found.message.clone())) {
            self.diagnostics.push(found);
        }
    }

    /// What has been written since the last call. As in Unity, files come before all functions.
    pub fn take_definitions(&mut self) -> Text {
        let mut text = take(&mut self.include_lines);
        text.paragraph(take(&mut self.definitions));
        text
    }

    pub fn note_loose_ends(&mut self, graph: &Graph) {
        for &at in &graph.loose_ends {
            let message = "a wire comes from a node that is not in the file, so it is dropped, as in Unity";
            self.report(*blame(
                &graph.maker("node", &graph.nodes[at].object),
                Diagnostic::warning(Code::InvalidAsset, message),
            ));
        }
    }

    /// Such code may discard a pixel, or ask which pass it is in.
    pub fn has_custom_code(&self) -> bool {
        !self.custom_code.is_empty()
    }

    /// Defines the library's helpers that some code calls.
    fn define_helpers(&mut self, code: &str, width: usize, maker: &Arc<Maker>) -> Result<()> {
        for name in words(code).filter(|word| word.starts_with(HELPER_PREFIX)) {
            let Some(helper) = library::helper(name) else { continue };
            if self.helpers.insert((name.to_owned(), if helper.contains("floatN") { width } else { 0 })) {
                let text = Settings { fields: &Json::Null, width, project: self.request.version }.fill(helper)?;
                self.define_helpers(&text, width, maker)?;
                self.definitions.paragraph(Text::of([text]).made_for(maker));
            }
        }
        Ok(())
    }

    fn count_code(&mut self, bytes: usize) -> Result<()> {
        self.code_bytes += bytes;
        check!(self.code_bytes, "bytes of code", MAX_GRAPH_CODE_BYTES)
    }
}

/// For a file that the graph knows by its GUID.
fn missing(code: Code, what: &str, guid: &str) -> Diagnostic {
    Diagnostic::error(code, format!("{what} is missing: no `.meta` file has the GUID {}", quotable(guid)))
        .with_help("if it belongs to a package, open the project in Unity once, so that the package is on disk")
        .with_help("outside a project, litlab looks beside the graph, and in folders that have a `.meta` file")
}
