//! Declares uniforms, and gives each a property with a value that shows something.

use std::collections::BTreeSet;

use litlab_syntax::Symbol;
use litlab_syntax::hlsl::TextureShape;

use super::{Job, urp};
use crate::names::{Role, Setting, has_role, label, role_of};
use crate::outline::{Item, ItemKind, Line, Outline, property_name};
use crate::report::{Report, Topic};
use crate::survey::{Key, Ty, Usage, Use};
use crate::text::supplied;

/// Unity fills in these beside a texture.
const TEXTURE_PARTS: [&str; 3] = ["_ST", "_TexelSize", "_HDR"];
/// And these textures itself.
const UNITYS_TEXTURES: [&str; 4] =
    ["_CameraDepthTexture", "_CameraDepthNormalsTexture", "_GrabTexture", "_ShadowMapTexture"];
/// For colours that are there to be told apart.
const PALETTE: [[f32; 3]; 4] = [[1.0, 0.5, 0.2], [0.1, 0.3, 0.8], [0.3, 0.8, 0.3], [0.9, 0.9, 0.3]];
/// An array's size is the author's choice, and any will do for an array that nothing fills.
const ARRAY_LENGTH: u32 = 16;

/// The properties of a shader, which all of its passes share.
pub struct Material {
    /// Each pasted property, with its type in lower case.
    pasted: Vec<(Symbol, String)>,
    added: Vec<Line>,
    names: BTreeSet<Symbol>,
    /// The textures of `GrabPass`es.
    grabbed: BTreeSet<Symbol>,
    /// Whether `Properties` may have been left out. If not, a uniform without one is the author's doing.
    is_open: bool,
    colors: usize,
}

impl Material {
    pub fn of(outline: &Outline) -> Self {
        let typed = |line: &Line| {
            let comma = line
                .iter()
                .enumerate()
                .position(|(at, it)| it.is(",") && at > 0 && line[at - 1].text.starts_with('"'))?;
            Some((
                property_name(line)?.into(),
                line[comma + 1..]
                    .iter()
                    .take_while(|it| !it.is_any(&["(", ")"]))
                    .map(|it| it.text.to_lowercase())
                    .collect(),
            ))
        };
        let pasted: Vec<(Symbol, String)> = outline.properties.iter().filter_map(typed).collect();
        let grabs = outline.commands().filter(|line| line[0].is_keyword(&["GrabPass"])).flatten();
        Self {
            names: pasted.iter().map(|(name, _)| name.clone()).collect(),
            pasted,
            added: Vec::new(),
            grabbed: grabs.map(|token| token.text.trim_matches('"').into()).collect(),
            is_open: !outline.is_whole(),
            colors: 0,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.pasted.iter().map(|(name, _)| name.as_str())
    }

    /// The usage, with what a pasted property says of its type.
    fn informed(&self, name: &str, usage: &Usage) -> (Usage, Option<Role>) {
        let sampler = |shape| (Some(Ty::Sampler(shape)), Role::Texture(""));
        let (required, role) = match self.pasted.iter().find(|(own, _)| own == name).map(|(_, kind)| kind.as_str()) {
            None => return (usage.clone(), None),
            Some("2d") => sampler(TextureShape::D2),
            Some("3d") => sampler(TextureShape::D3),
            Some("cube") => sampler(TextureShape::Cube),
            Some("color") => (None, Role::Color(None)),
            Some("vector") => (None, Role::Vector([0.0; 4])),
            Some(_) => (None, Role::Number(0.0, None)),
        };
        (Usage { required: usage.required.clone().or(required), ..usage.clone() }, Some(role))
    }

    /// Returns its line, unless it can be no property or is one already.
    fn add(&mut self, name: &Symbol, role: Role, ty: &Ty) -> Option<String> {
        let (kind, value) = match role {
            Role::Number(value, None) => ("Float".into(), value.to_string()),
            Role::Number(value, Some([min, max])) => (format!("Range({min}, {max})"), value.to_string()),
            Role::Color(color) => {
                // `_Color1` and `_Color2` are no tints.
                let color = color.filter(|_| !name.ends_with(|c: char| c.is_ascii_digit() && c != '0'));
                self.colors += usize::from(color.is_none());
                let [r, g, b] = color.unwrap_or(PALETTE[(self.colors + PALETTE.len() - 1) % PALETTE.len()]);
                ("Color".into(), format!("({r}, {g}, {b}, 1)"))
            }
            Role::Vector([x, y, z, w]) => ("Vector".into(), format!("({x}, {y}, {z}, {w})")),
            Role::Texture(picture) => match ty {
                Ty::Sampler(TextureShape::Cube) | Ty::Texture(TextureShape::Cube) => ("Cube".into(), "\"\" {}".into()),
                Ty::Sampler(TextureShape::D3) | Ty::Texture(TextureShape::D3) => ("3D".into(), "\"\" {}".into()),
                Ty::Texture(TextureShape::D2Array) => ("2DArray".into(), "\"\" {}".into()),
                _ => (String::from("2D"), format!("\"{picture}\" {{}}")),
            },
            Role::Scripted => return None,
        };
        let line = format!("{name} (\"{}\", {kind}) = {value}", label(name));
        self.names.insert(name.clone()).then(|| self.added.push(supplied(&line)))?;
        Some(line)
    }

    /// Adds what the commands of a fixed-function pass name, too.
    pub fn finish(mut self, outline: &mut Outline, report: &mut Report) {
        let is_open = self.is_open;
        for line in outline.commands().filter(|_| is_open) {
            for four in line.windows(4).filter(|four| four[1].is("[") && four[2].is_word() && four[3].is("]")) {
                let (role, ty) = match four[0].text.to_ascii_lowercase().as_str() {
                    "settexture" => (Role::Texture("white"), Ty::Sampler(TextureShape::D2)),
                    "color" | "diffuse" | "ambient" | "specular" | "constantcolor" => {
                        (Role::Color(Some([1.0; 3])), Ty::Vector(4))
                    }
                    "emission" => (Role::Color(Some([0.0; 3])), Ty::Vector(4)),
                    "shininess" => (Role::Number(0.5, Some([0.01, 1.0])), Ty::SCALAR),
                    _ => continue,
                };
                if let Some(property) = self.add(&four[2].text, role, &ty) {
                    report.guess(
                        Topic::Uniforms,
                        four[2].at.clone(),
                        format!("`{}`", four[2].text),
                        format!("`{property}`"),
                    );
                }
            }
        }
        outline.properties.extend(self.added);
    }
}

pub fn supply(job: &mut Job) {
    let counts_degrees = job.program.mentions(&["degrees", "radians"]);
    let (mut declarations, mut batched) = (Vec::new(), Vec::new());
    for (key, usage) in job.survey.all() {
        let Key::Variable(name) = key else { continue };
        if let Some(declaration) = definition(name).filter(|_| usage.declared.is_none() && !job.material.has(name)) {
            job.report.guess(Topic::Values, usage.at.clone(), format!("`{name}`"), format!("`{declaration}`"));
            declarations.push(declaration);
            continue;
        }
        let (usage, pasted_role) = job.material.informed(name, usage);
        let texture = TEXTURE_PARTS.iter().find_map(|end| name.strip_suffix(end));
        let role = match pasted_role {
            _ if texture.is_some() => Role::Scripted,
            Some(role) => role,
            None => {
                let is_for_vertices = usage.functions.iter().all(|it| Some(it) == job.entries.vertex.as_ref());
                role_of(name, &usage, Setting { counts_degrees, is_for_vertices })
            }
        };
        let ty = if texture.is_some() { Ty::Vector(4) } else { usage.uniform_type(role) };
        if usage.declared.is_none() && !job.material.has(name) && !is_uniform(job, name, &usage, role) {
            continue;
        }
        let is_unitys = UNITYS_TEXTURES.contains(&name.as_str())
            || job.material.grabbed.contains(name)
            || (job.program.is_urp() && urp::sets_uniform(name))
            || (job.program.home_of(name).is_some() && name != "_SpecColor");
        let wants_property = !is_unitys && usage.length.is_none() && (usage.declared.is_none() || job.material.is_open);
        let mut detail = wants_property.then(|| job.material.add(name, role, &ty)).flatten();
        if usage.declared.is_none() {
            let size = usage.length.map(|length| format!("[{}]", length.max(ARRAY_LENGTH))).unwrap_or_default();
            let precision = if let Role::Color(_) = role { job.program.either("fixed", "half") } else { "float" };
            let by_macro = job.program.is_urp().then(|| urp::declaration(name, &ty)).flatten();
            let declaration =
                by_macro.unwrap_or_else(|| format!("{} {name}{size};", ty.to_string().replacen("float", precision, 1)));
            detail = detail.or(Some(declaration.clone()));
            let is_batched = job.program.is_urp()
                && ty.width().is_some()
                && !is_unitys
                && (texture.is_some() || job.material.has(name));
            if is_batched { &mut batched } else { &mut declarations }.push(declaration);
        }
        if let Some(detail) = detail {
            job.report.guess(Topic::Uniforms, usage.at.clone(), format!("`{name}`"), format!("`{detail}`"));
        }
        // Tiling comes from a texture's property, even if no code samples that.
        let texture =
            texture.map(Symbol::from).filter(|it| !job.survey.usages.contains_key(&Key::Variable(it.clone())));
        if let Some(texture) =
            texture.filter(|it| !it.is_empty() && !UNITYS_TEXTURES.contains(&it.as_str()) && job.material.is_open)
        {
            job.material.add(&texture, Role::Texture("white"), &Ty::Sampler(TextureShape::D2));
        }
    }
    if !declarations.is_empty() {
        job.program.declare(Item::supplied(ItemKind::Global, &declarations.join("\n")));
    }
    urp::add_to_material_buffer(job.program, &batched);
}

/// For a name that is no setting, since it means the same to everyone.
fn definition(name: &str) -> Option<String> {
    use std::f32::consts::{FRAC_1_PI, FRAC_PI_2, PI, TAU};
    let value = match name.to_ascii_uppercase().trim_start_matches("M_").trim_start_matches('_') {
        "MODELMATRIX" => return Some(format!("#define {name} unity_ObjectToWorld")),
        "MODELMATRIXINVERSE" => return Some(format!("#define {name} unity_WorldToObject")),
        "PI" => PI,
        "TAU" | "TWO_PI" | "TWOPI" | "PI2" => TAU,
        "HALF_PI" => FRAC_PI_2,
        "INV_PI" => FRAC_1_PI,
        "EPS" | "EPSILON" => 0.0001,
        _ => return None,
    };
    Some(format!("static const float {name} = {value};"))
}

/// Any other name is left for the compiler to report: a mistake must not turn into a property.
fn is_uniform(job: &Job, name: &Symbol, usage: &Usage, role: Role) -> bool {
    let is_local_somewhere =
        usage.functions.iter().filter_map(|it| job.survey.functions.get(it)).any(|it| it.variables.contains_key(name));
    let is_like_unitys = name.to_ascii_lowercase().starts_with("unity")
        || (job.program.home_of(name).is_some() && !["_SpecColor", "_LightColor0"].contains(&name.as_str()));
    let is_macro = name.contains('_') && !name.starts_with('_') && !name.contains(char::is_lowercase);
    let is_likely = name.starts_with('_')
        || has_role(name)
        || usage.has(Use::Repeated)
        || usage.length.is_some()
        || matches!(role, Role::Texture(_) | Role::Scripted);
    is_likely
        && !is_like_unitys
        && !is_macro
        && !is_local_somewhere
        && !usage.has(Use::Struct)
        && !matches!(usage.required, Some(Ty::Struct(_)))
}
