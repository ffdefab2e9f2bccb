//! Puts a graph's code into the passes of its target. All passes share one `HLSLINCLUDE`, so the code stands once.

mod blocks;
mod built_in;
mod fullscreen;
mod options;
mod stages;
mod surface;
mod urp;

use litlab_source::{Code, Diagnostic};

use self::blocks::{Blocks, Reach};
use self::options::{Model, Options};
use crate::Result;
use crate::code::Program;
use crate::read::{Fields, Graph};
use crate::text::Text;

/// What a target adds to the graph's code.
#[derive(Default)]
struct Frame {
    /// The tags and the state that all passes share.
    heading: Vec<String>,
    /// Pragmas and macros, ahead of all includes.
    directives: Vec<String>,
    includes: Vec<String>,
    passes: Vec<Pass>,
    /// The class of its Inspector.
    editor: Option<&'static str>,
}

struct Pass {
    /// The ending of its `SHADERPASS_` macro.
    id: &'static str,
    reach: Reach,
    /// Its name, tags and state.
    heading: Vec<String>,
    program: Vec<String>,
}

pub fn write(graph: &Graph, program: &mut Program) -> Result<Text> {
    let options = Options::choose(graph, program.request)?;
    if options.model == Model::Sprite && !options.kind.class.contains("Unlit") {
        let message = "litlab has no 2D lights; a lit sprite is drawn without them, as URP's usual renderer draws it";
        program.report(
            Diagnostic::warning(Code::Unsupported, message).at(graph.maker("target", options.kind).place.clone()),
        );
    }
    let blocks = Blocks::of(graph, &options)?;
    let frame = match options.model {
        Model::Fullscreen => fullscreen::frame(&options)?,
        _ if options.is_built_in => built_in::frame(&options, &blocks),
        _ => urp::frame(&options, &blocks),
    };
    let stages = stages::write(graph, program, &options, &blocks, &frame.passes)?;
    surface::list_properties(&options, &mut program.material);

    // An `HLSLINCLUDE` comes before a pass's macros. Only a keyword of the pass gets there, and only custom code asks.
    let names_passes = program.has_custom_code();
    let mut shared = Text::of(["#pragma target 4.5", "#pragma vertex vert", "#pragma fragment frag"]);
    shared.append(std::mem::take(&mut program.material.pragmas));
    shared.append(Text::of(&frame.directives));
    if names_passes {
        shared.append(pass_macros(&frame.passes));
    }
    shared.append(Text::of(program.directives.iter().filter(|line| !frame.directives.iter().any(|it| it == *line))));
    shared.append(Text::of(&frame.includes));
    shared.paragraph(program.material.uniforms());
    shared.paragraph(stages.graph);
    shared.paragraph(Text::of(stages.defines.iter().map(|name| format!("#define {name}"))));
    shared.paragraph(stages.plumbing);

    let mut sub_shader = Text::of(&frame.heading);
    for (at, pass) in frame.passes.iter().enumerate() {
        let identity = match (names_passes, at) {
            (false, _) => Some(format!("#define SHADERPASS SHADERPASS_{}", pass.id)),
            (true, 0) => None,
            (true, _) => Some(format!("#pragma multi_compile_local GRAPH_PASS_{}", pass.id)),
        };
        let mut text = Text::of(&pass.heading);
        text.append(Text::of(identity.iter().chain(&pass.program)).between("HLSLPROGRAM", "ENDHLSL"));
        sub_shader.append(text.within("Pass"));
    }
    let mut shader = std::mem::take(&mut program.material.listed).within("Properties");
    shader.paragraph(shared.between("HLSLINCLUDE", "ENDHLSL"));
    shader.paragraph(sub_shader.within("SubShader"));
    shader.append(Text::of(frame.editor.map(|class| format!("CustomEditor \"{class}\""))));
    Ok(shader.within(&format!("Shader \"{}\"", crate::name_in_menu(&graph.file, graph.fields.text("m_Path")))))
}

pub fn has_one_for_urp(graph: &Graph) -> bool {
    Options::choose(graph, Default::default()).is_ok_and(|options| !options.is_built_in)
}

fn pass_macros(passes: &[Pass]) -> Text {
    let (mut text, define) = (Text::default(), |pass: &Pass| format!("#define SHADERPASS SHADERPASS_{}", pass.id));
    for (at, pass) in passes.iter().enumerate().skip(1) {
        text.add(format!("#{} defined(GRAPH_PASS_{})\n{}", if at == 1 { "if" } else { "elif" }, pass.id, define(pass)));
    }
    let first = Text::of(passes.first().map(define));
    text.append(if text.is_empty() { first } else { first.between("#else", "#endif") });
    text
}

fn include(path: &str) -> String {
    format!("#include \"{path}\"")
}

fn lines(all: &[&str]) -> Vec<String> {
    all.iter().map(|line| line.to_string()).collect()
}

impl Pass {
    fn new(id: &'static str, reach: Reach, name: &str, light_mode: Option<&str>) -> Self {
        let tags = light_mode.map(|mode| format!("Tags {{ \"LightMode\" = \"{mode}\" }}"));
        Self { id, reach, heading: [format!("Name \"{name}\"")].into_iter().chain(tags).collect(), program: Vec::new() }
    }
}
