//! The graph's part of the two stages, under the names by which the pipeline's include files call it.

use std::mem::take;

use super::Pass;
use super::blocks::{Block, Blocks, Reach};
use super::options::{Model, Options};
use crate::Result;
use crate::code::{Arguments, Body, Program};
use crate::geometry::{self, IN_FRAGMENT_STAGE, Needs, Source, UV_SETS, interpolator_field};
use crate::read::{Graph, Port};
use crate::text::{Text, plain};
use crate::value::Kind;

pub struct Stages {
    /// The macros that tell the include files what the structs hold.
    pub defines: Vec<String>,
    /// What the graph does.
    pub graph: Text,
    /// How its inputs reach it.
    pub plumbing: Text,
}

pub fn write(
    graph: &Graph,
    program: &mut Program,
    options: &Options,
    blocks: &Blocks,
    passes: &[Pass],
) -> Result<Stages> {
    let mut arguments = Arguments::default();
    for property in &graph.properties {
        arguments
            .extend(program.material.property(graph, property, options.version)?.map(|it| (property.id.clone(), it)));
    }
    graph.keywords.iter().try_for_each(|keyword| program.material.keyword(graph, keyword, true))?;
    program.interpolators = blocks.interpolators.iter().cloned().collect();
    program.note_loose_ends(graph);

    let ends = |blocks: &[Block]| Vec::<Port>::from_iter(blocks.iter().filter_map(|block| block.port));
    let [mut vertex, mut fragment] =
        [&blocks.vertex, &blocks.fragment].map(|it| Body::new(graph, &arguments, &ends(it)));
    // A node that nothing uses is worked out for each pixel.
    vertex.show(program.request.shown, |_| false);
    fragment.show(program.request.shown, |node| !vertex.reaches(node));
    let vertex_parts = parts(program, &mut vertex, &blocks.vertex)?;
    let fragment_parts = parts(program, &mut fragment, &blocks.fragment)?;
    if let Some(name) = program.request.shown.filter(|_| program.shown.is_empty()) {
        let is_meant = |block: &&Block| plain(name) == plain(&block.name);
        let block = blocks.vertex.iter().chain(&blocks.fragment).find(is_meant);
        program.shown.extend(block.map(|block| format!("OUT.{}", block.name)));
    }

    let mut code = Text::default();
    for (name, blocks, parts) in
        [("Vertex", &blocks.vertex, vertex_parts), ("Surface", &blocks.fragment, fragment_parts)]
    {
        if !blocks.is_empty() {
            code.paragraph(description(name, blocks, parts, passes, program.has_custom_code()));
        }
    }
    let mut needs = [vertex.needs, fragment.needs];
    // A sprite's pass multiplies by the vertex colour.
    needs[1].extend((options.model == Model::Sprite).then(|| "color".to_owned()));
    let (geometry, defines, plumbing) = plumbing(options, blocks, &needs);
    let mut graph = geometry;
    graph.paragraph(code);
    Ok(Stages { defines, graph, plumbing })
}

/// For each reach, the functions that it is the first to call, and its statements.
type Part = (Reach, Text, Text);

fn parts(program: &mut Program, body: &mut Body, blocks: &[Block]) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for group in blocks.chunk_by(|a, b| a.reach == b.reach) {
        for block in group {
            let target = format!("OUT.{}", block.name);
            match block.port {
                Some(port) => body.assign(program, &target, block.kind, port, block.default)?,
                None => {
                    body.needs.extend(geometry::fields_in(block.default).map(str::to_owned));
                    body.text.add(format!("{target} = {};", block.default));
                }
            }
        }
        if group[0].reach == Reach::Color {
            body.write_shown(program)?;
        }
        parts.push((group[0].reach, program.take_definitions(), take(&mut body.text)));
    }
    Ok(parts)
}

/// The optimiser drops what a pass does not read. The user's own code may discard, so a pass must not even run it.
fn description(name: &str, blocks: &[Block], parts: Vec<Part>, passes: &[Pass], has_custom_code: bool) -> Text {
    let (mut whole, mut body) = (Text::default(), Text::of([format!("{name}Description OUT = ({name}Description)0;")]));
    for (reach, definitions, statements) in parts {
        let readers = Vec::from_iter(
            passes.iter().filter(|pass| pass.reach >= reach).map(|it| format!("SHADERPASS == SHADERPASS_{}", it.id)),
        );
        let guarded = |text: Text| match has_custom_code && readers.len() < passes.len() && !text.is_empty() {
            true => text.between(&format!("#if {}", readers.join(" || ")), "#endif"),
            false => text,
        };
        whole.paragraph(guarded(definitions));
        body.append(guarded(statements));
    }
    body.add("return OUT;");
    let fields = Vec::from_iter(blocks.iter().map(|block| format!("{} {};", block.kind.hlsl(), block.name)));
    whole.paragraph(Text::of([format!("struct {name}Description {{ {} }};", fields.join(" "))]));
    whole.append(body.within(&format!("{name}Description {name}DescriptionFunction(Geometry IN)")));
    whole
}

/// The struct `Geometry`, the macros for the include files, and the structs and functions that fill it.
fn plumbing(options: &Options, blocks: &Blocks, needs: &[Needs; 2]) -> (Text, Vec<String>, Text) {
    let is_screen = options.model == Model::Fullscreen;
    let custom = Vec::from_iter(
        blocks.interpolators.iter().map(|(name, width)| (Kind::Vector(*width).hlsl(), interpolator_field(name))),
    );
    let of_vertex = geometry::fields(&needs[0], Source::Vertex, &[]);
    let of_pixel = geometry::fields(&needs[1], if is_screen { Source::Screen } else { Source::Fragment }, &custom);
    let all = of_vertex
        .iter()
        .chain(&of_pixel)
        .map(|field| (&field.ty, &field.name))
        .chain(custom.iter().map(|(ty, name)| (ty, name)));
    let mut members = Vec::from_iter(all.map(|(ty, name)| format!("{ty} {name};")));
    members.sort();
    members.dedup();
    members.extend(members.is_empty().then(|| "float unused;".to_owned()));
    let geometry = Text::of([format!("struct Geometry {{ {} }};", members.join(" "))]);

    let (mut text, mut defines) = if is_screen { Default::default() } else { mesh_structs(options, needs, &custom) };
    if !blocks.vertex.is_empty() {
        defines.extend(["", "_NORMAL_OUTPUT", "_TANGENT_OUTPUT"].map(|part| format!("FEATURES_GRAPH_VERTEX{part}")));
        defines.push("VertexDescriptionInputs Geometry".into());
        text.paragraph(geometry::builder("BuildVertexDescriptionInputs(Attributes mesh)", &of_vertex));
    }
    if !custom.is_empty() {
        defines.push("CUSTOMINTERPOLATOR_VARYPASSTHROUGH_FUNC".into());
        let copies = Text::of(custom.iter().map(|(_, name)| format!("pixel.{name} = vertex.{name};")));
        text.paragraph(
            copies.within("void CustomInterpolatorPassThroughFunc(inout Varyings pixel, VertexDescription vertex)"),
        );
    }
    if is_screen {
        text.add(super::fullscreen::VARYINGS);
    }
    text.paragraph(geometry::builder("BuildSurfaceDescriptionInputs(Varyings pixel)", &of_pixel));
    (geometry, defines, text)
}

fn mesh_structs(
    options: &Options,
    [of_vertex, of_pixel]: &[Needs; 2],
    custom: &[(String, String)],
) -> (Text, Vec<String>) {
    let is_lit = options.model == Model::Lit;
    let mut attributes =
        Text::of(["float3 positionOS : POSITION; float3 normalOS : NORMAL; float4 tangentOS : TANGENT;"]);
    let mut varyings = Text::of([
        "float4 positionCS : SV_POSITION; float3 positionWS : INTERP0; float3 normalWS : INTERP1; float4 tangentWS : INTERP2;",
    ]);
    let mut defines = Vec::from(
        [
            "ATTRIBUTES_NEED_NORMAL",
            "ATTRIBUTES_NEED_TANGENT",
            "VARYINGS_NEED_POSITION_WS",
            "VARYINGS_NEED_NORMAL_WS",
            "VARYINGS_NEED_TANGENT_WS",
        ]
        .map(String::from),
    );
    let mut interpolated = Vec::from_iter(custom.iter().map(|(ty, name)| format!("{ty} {name}")));
    let uvs = (0..UV_SETS).map(|set| {
        (format!("uv{set}"), format!("texCoord{set}"), format!("TEXCOORD{set}"), is_lit && matches!(set, 1 | 2))
    });
    for (name, varying, semantic, is_for_lightmaps) in
        uvs.chain([("color".into(), "color".into(), "COLOR".into(), false)])
    {
        if is_for_lightmaps || of_vertex.contains(&name) || of_pixel.contains(&name) {
            attributes.add(format!("float4 {name} : {semantic};"));
        }
        if of_pixel.contains(&name) {
            interpolated.push(format!("float4 {varying}"));
            defines.push(format!("VARYINGS_NEED_{semantic}"));
        }
    }
    if of_vertex.contains("vertexID") {
        attributes.add("uint vertexID : SV_VertexID;");
    }
    varyings.append(Text::of(interpolated.iter().zip(3..).map(|(field, number)| format!("{field} : INTERP{number};"))));
    if is_lit {
        if options.is_built_in {
            varyings.add(super::built_in::LIGHTING);
        } else {
            super::urp::add_lighting(options, &mut varyings, &mut defines);
        }
    }
    attributes.add("UNITY_VERTEX_INPUT_INSTANCE_ID");
    varyings.add("UNITY_VERTEX_INPUT_INSTANCE_ID UNITY_VERTEX_OUTPUT_STEREO");
    if of_pixel.contains("isFront") {
        varyings
            .append(Text::of(["FRONT_FACE_TYPE cullFace : FRONT_FACE_SEMANTIC;"]).between(IN_FRAGMENT_STAGE, "#endif"));
    }
    defines.extend(
        ["SurfaceDescriptionInputs Geometry", "PackedVaryings Varyings", "PackVaryings", "UnpackVaryings"]
            .map(String::from),
    );
    let mut text = attributes.in_struct("Attributes");
    text.append(varyings.in_struct("Varyings"));
    (text, defines)
}
