//! The commands that describe a pass with no program: `Material`, `Lighting`, `SetTexture` and their kin.

use litlab_source::{Code, Diagnostic, Location};

use super::cursor::{Cursor, Parsed};
use super::scanner::Kind;
use super::state::{COMPARE, Command, SWITCH, value};
use super::{Located, StateValue};
use crate::limit_error;

/// Twice what Unity can use.
const MAX_TEXTURE_STAGES: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum ColorValue {
    Components([StateValue; 4]),
    Property(Located<String>),
}

#[derive(Clone, Debug, Default)]
pub struct FixedFunction {
    pub lighting: bool,
    pub separate_specular: bool,
    /// The colour when lighting is off.
    pub color: Option<ColorValue>,
    pub color_material: Option<ColorMaterial>,
    pub diffuse: Option<ColorValue>,
    pub ambient: Option<ColorValue>,
    pub specular: Option<ColorValue>,
    pub emission: Option<ColorValue>,
    pub shininess: Option<StateValue>,
    pub alpha_test: Option<AlphaTest>,
    pub fog: Fog,
    pub textures: Vec<TextureStage>,
    /// Each `Bind "source", target`, in lower case.
    bindings: Vec<(String, String)>,
}

impl FixedFunction {
    /// The mesh attribute that `BindChannels` feeds to a target such as `color` or `texcoord0`.
    pub fn source_of(&self, target: &str) -> Option<&str> {
        self.bindings.iter().find(|(_, bound)| bound == target).map(|(source, _)| source.as_str())
    }
}

/// The material colours that the vertex colour replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColorMaterial {
    AmbientAndDiffuse,
    Emission,
}

#[derive(Clone, Debug)]
pub struct AlphaTest {
    /// A `CompareFunction`, as in [`super::RenderState::z_test`].
    pub compare: u8,
    pub reference: StateValue,
}

#[derive(Clone, Debug, Default)]
pub struct Fog {
    pub mode: FogMode,
    pub color: Option<ColorValue>,
}

/// Since Unity 5 a pass can only follow the scene's fog or go without.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FogMode {
    #[default]
    Scene,
    Off,
}

/// One `SetTexture`.
#[derive(Clone, Debug)]
pub struct TextureStage {
    pub texture: Located<String>,
    pub constant: Option<ColorValue>,
    pub matrix: Option<Located<String>>,
    pub color: Combiner,
    /// Without it, alpha is combined like the colour.
    pub alpha: Option<Combiner>,
}

#[derive(Clone, Copy, Debug)]
pub struct Combiner {
    pub formula: Formula,
    /// 2 for `Double`, 4 for `Quad`.
    pub scale: u8,
}

#[derive(Clone, Copy, Debug)]
pub enum Formula {
    Replace(Operand),
    Multiply(Operand, Operand),
    Add(Operand, Operand),
    /// `a +- b`
    AddSigned(Operand, Operand),
    Subtract(Operand, Operand),
    /// `a lerp (weight) b`
    Lerp(Operand, Operand, Operand),
    /// `a * b + c`, which takes the alpha of `b`.
    MultiplyAdd(Operand, Operand, Operand),
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub source: Source,
    pub one_minus: bool,
    pub alpha: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Texture,
    Previous,
    Primary,
    Constant,
}

pub(super) const COMMANDS: &[(&str, Command<FixedFunction>)] = &[
    ("Lighting", |cursor, pass| switch(cursor).map(|on| pass.lighting = on)),
    ("SeparateSpecular", |cursor, pass| switch(cursor).map(|on| pass.separate_specular = on)),
    ("Color", |cursor, pass| color(cursor, &mut pass.color)),
    ("ColorMaterial", color_material),
    ("Material", |cursor, pass| entries(cursor, pass, "a material setting", MATERIAL)),
    ("AlphaTest", alpha_test),
    ("Fog", |cursor, pass| entries(cursor, &mut pass.fog, "a fog setting", FOG)),
    ("SetTexture", set_texture),
    ("BindChannels", |cursor, pass| entries(cursor, pass, "`Bind`", &[("Bind", bind)])),
];

const MATERIAL: &[(&str, Command<FixedFunction>)] = &[
    ("Diffuse", |cursor, pass| color(cursor, &mut pass.diffuse)),
    ("Ambient", |cursor, pass| color(cursor, &mut pass.ambient)),
    ("Specular", |cursor, pass| color(cursor, &mut pass.specular)),
    ("Emission", |cursor, pass| color(cursor, &mut pass.emission)),
    ("Shininess", |cursor, pass| value(cursor, &[]).map(|value| pass.shininess = Some(value))),
];

const FOG: &[(&str, Command<Fog>)] = &[
    ("Mode", |cursor, fog| {
        let on = FogMode::Scene;
        let modes = [("Off", FogMode::Off), ("Global", on), ("Linear", on), ("Exp", on), ("Exp2", on)];
        cursor.one_of("a fog mode", &modes).map(|mode| fog.mode = mode)
    }),
    ("Color", |cursor, fog| color(cursor, &mut fog.color)),
    ("Density", |cursor, _| value(cursor, &[]).map(drop)),
    ("Range", |cursor, _| {
        value(cursor, &[])?;
        cursor.expect(',')?;
        value(cursor, &[]).map(drop)
    }),
];

const TEXTURE: &[(&str, Command<TextureStage>)] = &[
    ("ConstantColor", |cursor, stage| color(cursor, &mut stage.constant)),
    ("Matrix", |cursor, stage| cursor.property_reference().map(|name| stage.matrix = Some(name))),
    ("Combine", |cursor, stage| {
        stage.color = combiner(cursor)?;
        stage.alpha = if cursor.eat(',') { Some(combiner(cursor)?) } else { None };
        Ok(())
    }),
];

fn entries<T>(cursor: &mut Cursor, target: &mut T, what: &str, table: &[(&str, Command<T>)]) -> Parsed<()> {
    cursor.braced(|cursor| cursor.one_of(what, table)?(cursor, target))
}

fn switch(cursor: &mut Cursor) -> Parsed<bool> {
    let value = value(cursor, SWITCH)?;
    if let StateValue::Property(name) = &value {
        lacks(cursor, "a property cannot switch fixed-function lighting in litlab, so this is on", &name.location);
    }
    Ok(value != 0.into())
}

fn lacks(cursor: &mut Cursor, message: &str, location: &Location) {
    cursor.report(Diagnostic::warning(Code::Unsupported, message).at(location.clone()));
}

fn color(cursor: &mut Cursor, field: &mut Option<ColorValue>) -> Parsed<()> {
    *field = Some(if cursor.at('[') {
        ColorValue::Property(cursor.property_reference()?)
    } else {
        ColorValue::Components(components(cursor)?)
    });
    Ok(())
}

fn components(cursor: &mut Cursor) -> Parsed<[StateValue; 4]> {
    cursor.expect('(')?;
    let mut color = [1; 4].map(StateValue::from);
    for component in &mut color {
        *component = value(cursor, &[])?;
        if !cursor.eat(',') {
            break;
        }
    }
    cursor.expect(')')?;
    Ok(color)
}

fn bind(cursor: &mut Cursor, pass: &mut FixedFunction) -> Parsed<()> {
    let written = cursor.string("a mesh attribute")?;
    let source = written.value.to_lowercase();
    cursor.expect(',')?;
    let target = cursor.word("what to bind it to")?.value.to_lowercase();
    let is_first_uv_set = |name: &str| matches!(name, "texcoord" | "texcoord0" | "texcoord1");
    if !if target.starts_with("texcoord") { is_first_uv_set(&source) } else { source == target } {
        lacks(cursor, &format!("litlab cannot bind `{source}` to `{target}`"), &written.location);
    }
    pass.bindings.retain(|(_, bound)| *bound != target);
    pass.bindings.extend((pass.bindings.len() < MAX_TEXTURE_STAGES * 2).then_some((source, target)));
    Ok(())
}

fn color_material(cursor: &mut Cursor, pass: &mut FixedFunction) -> Parsed<()> {
    let choices = [("AmbientAndDiffuse", ColorMaterial::AmbientAndDiffuse), ("Emission", ColorMaterial::Emission)];
    pass.color_material = Some(cursor.one_of("the colours to replace", &choices)?);
    Ok(())
}

fn alpha_test(cursor: &mut Cursor, pass: &mut FixedFunction) -> Parsed<()> {
    let compare = cursor.one_of("a comparison", COMPARE)?;
    let has_reference = cursor.at('[') || matches!(cursor.token.kind, Kind::Number(_));
    let reference = if has_reference { value(cursor, &[])? } else { 0.into() };
    pass.alpha_test = Some(AlphaTest { compare, reference });
    Ok(())
}

fn set_texture(cursor: &mut Cursor, pass: &mut FixedFunction) -> Parsed<()> {
    let plain = |source| Operand { source, one_minus: false, alpha: false };
    let color = Combiner { formula: Formula::Multiply(plain(Source::Texture), plain(Source::Previous)), scale: 1 };
    let texture = cursor.property_reference()?;
    let mut stage = TextureStage { texture, constant: None, matrix: None, color, alpha: None };
    if cursor.at('{') {
        entries(cursor, &mut stage, "a texture setting", TEXTURE)?;
    }
    if pass.textures.len() == MAX_TEXTURE_STAGES {
        let error = limit_error("`SetTexture` commands in one pass", "MAX_TEXTURE_STAGES", MAX_TEXTURE_STAGES);
        return Err(error.at(stage.texture.location));
    }
    pass.textures.push(stage);
    Ok(())
}

fn combiner(cursor: &mut Cursor) -> Parsed<Combiner> {
    let first = operand(cursor)?;
    let formula = if cursor.eat('*') {
        let second = operand(cursor)?;
        if cursor.eat('+') {
            Formula::MultiplyAdd(first, second, operand(cursor)?)
        } else {
            Formula::Multiply(first, second)
        }
    } else if cursor.eat('+') {
        let formula = if cursor.eat('-') { Formula::AddSigned } else { Formula::Add };
        formula(first, operand(cursor)?)
    } else if cursor.eat('-') {
        Formula::Subtract(first, operand(cursor)?)
    } else if cursor.eat_word("lerp") {
        cursor.expect('(')?;
        let weight = operand(cursor)?;
        cursor.expect(')')?;
        Formula::Lerp(first, weight, operand(cursor)?)
    } else {
        Formula::Replace(first)
    };
    Ok(Combiner { formula, scale: cursor.eat_one_of(&[("Double", 2), ("Quad", 4)]).unwrap_or(1) })
}

fn operand(cursor: &mut Cursor) -> Parsed<Operand> {
    let one_minus = cursor.eat_word("one");
    if one_minus {
        cursor.expect('-')?;
    }
    let sources = [
        ("texture", Source::Texture),
        ("previous", Source::Previous),
        ("primary", Source::Primary),
        ("constant", Source::Constant),
    ];
    let source = cursor.one_of("a colour to combine", &sources)?;
    Ok(Operand { source, one_minus, alpha: cursor.eat_word("alpha") })
}
