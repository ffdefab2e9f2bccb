//! The outputs of a graph: which blocks its target reads, and where in the file they are.

use rustc_hash::FxHashMap;

use super::options::{Model, Options};
use crate::Result;
use crate::geometry::interpolator_field;
use crate::read::{Fields, Graph, Port, blame, checked_name};
use crate::value::Kind;

/// Which passes read a block: a pass reads those up to its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Cutout,
    Normal,
    Color,
}

pub struct Block {
    /// The field of the stage's result.
    pub name: String,
    pub kind: Kind,
    pub reach: Reach,
    /// `None` if the file lacks the block.
    pub port: Option<Port>,
    pub default: &'static str,
}

pub struct Blocks {
    /// Empty if they would change nothing.
    pub vertex: Vec<Block>,
    pub fragment: Vec<Block>,
    /// The name and the width of each custom interpolator.
    pub interpolators: Vec<(String, usize)>,
}

const GREY: &str = "(IsGammaSpace() ? 0.5 : SRGBToLinear(0.5)).xxx";

impl Blocks {
    pub fn of(graph: &Graph, options: &Options) -> Result<Self> {
        let nodes = graph.nodes.iter().enumerate().filter(|(_, node)| node.kind() == "Block");
        let named: Vec<_> = nodes.map(|(at, node)| (node.object.fields.text("m_SerializedDescriptor"), at)).collect();
        let by_name: FxHashMap<_, _> = named.iter().copied().collect();
        let block = |stage: &str, name: &str, width, reach, default, master_slot: i64| {
            let port = match options.master.and(graph.output) {
                Some(node) => Some(Port { node, slot: master_slot }).filter(|_| master_slot >= 0),
                None => by_name.get(&*format!("{stage}Description.{name}")).map(|&node| Port { node, slot: 0 }),
            };
            Block { name: name.into(), kind: Kind::Vector(width), reach, port, default }
        };
        let is_wired =
            |block: &Block| block.port.is_some_and(|port| graph.nodes[port.node].wires.contains_key(&port.slot));

        let (mut vertex, mut interpolators) = (Vec::new(), Vec::new());
        if options.model != Model::Fullscreen {
            let own =
                [("Position", "IN.positionOS", 9), ("Normal", "IN.normalOS", 10), ("Tangent", "IN.tangentOS", 11)];
            vertex.extend(own.map(|(name, default, slot)| block("Vertex", name, 3, Reach::Cutout, default, slot)));
            for (descriptor, node) in named.iter().copied().filter(|(name, node)| by_name[name] == *node) {
                let custom = descriptor.strip_prefix("VertexDescription.").and_then(|rest| rest.split_once('#'));
                let Some((name, width)) = custom else { continue };
                checked_name(name).map_err(|fault| blame(&graph.maker("node", &graph.nodes[node].object), *fault))?;
                let (width, port) = (width.parse().unwrap_or(4).clamp(1, 4), Some(Port { node, slot: 0 }));
                interpolators.push((name.to_owned(), width));
                vertex.push(Block {
                    name: interpolator_field(name),
                    kind: Kind::Vector(width),
                    reach: Reach::Cutout,
                    port,
                    default: "0.0",
                });
            }
        }
        if interpolators.is_empty() && !vertex.iter().any(is_wired) {
            vertex.clear();
        }

        let (is_lit, is_open, is_screen) =
            (options.model == Model::Lit, options.is_open(), options.model == Model::Fullscreen);
        let has = |name: &str| by_name.contains_key(&*format!("SurfaceDescription.{name}"));
        let is_replaced = !options.is_since(1700) && (has("BaseColor") || has("Alpha"));
        let sprite_color =
            options.model == Model::Sprite && (options.master.is_some() || (has("SpriteColor") && !is_replaced));
        let has_alpha = !sprite_color && (options.blending.is_some() || options.clips || is_open || is_screen);
        let (normal, depth) = (format!("Normal{}", options.normal_space()), super::fullscreen::depth_block(options));
        let has_coat = is_lit && options.has_clear_coat();
        #[rustfmt::skip]
        let rows = [
            (has_alpha, "Alpha", 1, Reach::Cutout, "1.0", 7),
            (options.clips || is_open, "AlphaClipThreshold", 1, Reach::Cutout, "0.5", 8),
            (is_lit, &normal, 3, Reach::Normal, "0.0", 1),
            (!sprite_color, "BaseColor", 3, Reach::Color, GREY, 0),
            (sprite_color, "SpriteColor", 4, Reach::Color, "1.0", 0),
            (is_lit && (is_open || !options.is_specular()), "Metallic", 1, Reach::Color, "0.0", 2),
            (is_lit && !options.is_built_in && (is_open || options.is_specular()), "Specular", 3, Reach::Color, GREY, 3),
            (is_lit, "Smoothness", 1, Reach::Color, "0.5", 5),
            (is_lit, "Emission", 3, Reach::Color, "0.0", 4),
            (is_lit, "Occlusion", 1, Reach::Color, "1.0", 6),
            (has_coat, "CoatMask", 1, Reach::Color, "0.0", -1),
            (has_coat, "CoatSmoothness", 1, Reach::Color, "1.0", -1),
            (depth.is_some(), depth.unwrap_or_default(), 1, Reach::Color, "0.0", -1),
        ];
        let active = rows.into_iter().filter(|row| row.0);
        let fragment =
            active.map(|(_, name, width, reach, default, slot)| block("Surface", name, width, reach, default, slot));
        // A normal without a wire is the surface's own.
        Ok(Self {
            vertex,
            fragment: fragment.filter(|it| it.reach != Reach::Normal || is_wired(it)).collect(),
            interpolators,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.fragment.iter().any(|block| block.name == name)
    }
}
