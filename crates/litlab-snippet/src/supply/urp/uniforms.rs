//! Declares textures with URP's macros, and properties where its SRP Batcher wants them.

use litlab_syntax::hlsl::TextureShape;

use crate::outline::{Item, ItemKind, Program};
use crate::supply::Job;
use crate::survey::Ty;

const SHAPES: [(TextureShape, &str); 4] = [
    (TextureShape::D2Array, "TEXTURE2D_ARRAY"),
    (TextureShape::D2, "TEXTURE2D"),
    (TextureShape::D3, "TEXTURE3D"),
    (TextureShape::Cube, "TEXTURECUBE"),
];

/// Whether URP sets it, although a shader has to declare it.
pub fn sets_uniform(name: &str) -> bool {
    ["_LightDirection", "_LightPosition", "_BlitTexture", "_CameraColorTexture"].contains(&name)
}

/// For a texture or a sampler.
pub fn declaration(name: &str, ty: &Ty) -> Option<String> {
    let word = match ty {
        Ty::Texture(shape) => SHAPES.iter().find(|(own, _)| own == shape)?.1,
        Ty::Other("SamplerState") => "SAMPLER",
        _ => return None,
    };
    Some(format!("{word}({name});"))
}

/// All sampling macros expand to the same call, so only their names tell a texture's shape. One that is not declared is
/// taken for flat.
pub fn declare_shaped_textures(job: &mut Job) -> bool {
    let declaration = |name: &str| {
        let mut threes = job.program.items.iter().flat_map(|item| item.tokens.windows(3));
        let call = threes.find(|three| three[2].is(name) && three[0].text.starts_with("SAMPLE_TEXTURE"))?;
        let &(shape, word) = SHAPES.iter().find(|(_, word)| call[0].text.contains(word))?;
        let is_new = job.program.items.iter().all(|item| item.name() != Some(name));
        (shape != TextureShape::D2 && is_new).then(|| format!("{word}({name});"))
    };
    let unknown = job.survey.unknown_variables().filter(|_| job.program.is_urp());
    let declarations: Vec<_> = unknown.filter_map(|(name, _)| declaration(name)).collect();
    declarations.iter().for_each(|code| job.program.declare(Item::supplied(ItemKind::Global, code)));
    !declarations.is_empty()
}

/// Makes `UnityPerMaterial`, unless the text has it.
pub fn add_to_material_buffer(program: &mut Program, declarations: &[String]) {
    if declarations.is_empty() {
        return;
    }
    let (start, fields) = ("CBUFFER_START(UnityPerMaterial)", declarations.join("\n"));
    let opens =
        |item: &Item| item.tokens[0].is("CBUFFER_START") && item.tokens.iter().any(|it| it.is("UnityPerMaterial"));
    let open = program.items.iter().position(opens);
    let close =
        open.and_then(|open| Some(open + program.items[open..].iter().position(|it| it.tokens[0].is("CBUFFER_END"))?));
    match close {
        Some(close) => program.items.insert(close, Item::supplied(ItemKind::Global, &fields)),
        None => program.declare(Item::supplied(ItemKind::Global, &format!("{start}\n{fields}\nCBUFFER_END"))),
    }
}
