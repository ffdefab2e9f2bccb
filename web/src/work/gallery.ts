// The examples, in the order of the course.

import type { Drawing } from "../engine/protocol";
import type { Phrase } from "../words/words";
import { exampleWork } from "./examples";
import { SMOOTH_EDGES, type Work } from "./work";

type Entry = [input: string, title: Phrase, set?: Drawing["set"]];

const SIDE_LIGHT: Drawing["set"] = [["lights", "side"]];
const COARSE_BALL: Drawing["set"] = [...SIDE_LIGHT, ["mesh", "models/coarse-ball.obj"]];

const ENTRIES: Entry[] = [
  ["ambient-emission.shader", "Ambient and emission"],
  ["color-multiply.toml", "Colours multiply"],
  ["lambert-vertex.shader", "Lambert, per vertex", COARSE_BALL],
  ["lambert-pixel.shader", "Lambert, per pixel", COARSE_BALL],
  ["dark-side-lift.shader", "A lifted dark side", SIDE_LIGHT],
  ["half-lambert.shader", "Half-Lambert", SIDE_LIGHT],
  ["phong.shader", "Phong"],
  ["blinn-phong.shader", "Blinn-Phong"],
  ["false-color.shader", "False colour"],
  ["half-vector.toml", "The half vector"],
  ["script-lights.toml", "Lights from a script"],
  ["base-and-add.shader", "Base and add passes", [["lights", "three"]]],
  ["many-lights.toml", "Many lights"],
  ["urp-lambert.shader", "Lambert in URP"],
  ["urp-blinn-phong.shader", "Blinn-Phong in URP"],
  ["urp-many-lights.toml", "Many lights in URP"],
  ["urp.toml", "URP's Lit, with shadows and bloom"],
  ["urp-half-lambert.shadergraph", "Half-Lambert as a Shader Graph", SIDE_LIGHT],
  ["shadows.toml", "Shadows"],
  ["unlit-texture.shader", "A texture", [["_MainTex", "tiles"]]],
  ["normal-map.toml", "A normal map"],
  ["reflection.toml", "Reflection"],
  ["transparency.toml", "Transparency"],
  ["grab-pass.toml", "Glass, with GrabPass"],
  ["image-effect.toml", "An image effect"],
  ["grass.toml", "Grass, with a geometry stage"],
  ["displacement.toml", "A tessellated, displaced surface"],
  ["pasted.md", "A pasted tutorial"],
];

export const GALLERY: { title: Phrase; work: Work }[] = ENTRIES.map(([input, title, set]) => ({
  title,
  work: exampleWork(input, set && { set: [...SMOOTH_EDGES, ...set] }),
}));
