//! Which of a program's functions Unity calls.

use litlab_syntax::Symbol;

use crate::names::Space;
use crate::outline::{Parameter, Program, Signature};
use crate::text::vocabulary::is_built_in_type;
use crate::token::Token;

#[rustfmt::skip]
const TO_CLIP_SPACE: [&str; 7] = [
    "UnityObjectToClipPos", "UNITY_MATRIX_MVP", "UNITY_MATRIX_VP", "UNITY_MATRIX_P", "TransformObjectToHClip",
    "TransformWorldToHClip", "GetVertexPositionInputs",
];
/// Unity finds these beside a lighting function, by their endings.
const LIGHTING_PARTS: [&str; 3] = ["_GI", "_Deferred", "_PrePass"];
/// Each with the attribute that gives it away. A hull function has a `domain` too, so it comes first.
const FURTHER_STAGES: [(&str, &str); 3] =
    [("hull", "patchconstantfunc"), ("domain", "domain"), ("geometry", "maxvertexcount")];

/// Each by its name.
#[derive(Default)]
pub struct Entries {
    /// In a surface shader, the function that changes the mesh's vertex.
    pub vertex: Option<Symbol>,
    pub fragment: Option<Symbol>,
    /// Those between the two, each after the word for its pragma.
    pub further: Vec<(&'static str, Symbol)>,
    pub surface: Option<Symbol>,
    pub lighting: Option<Symbol>,
}

struct Candidate<'a> {
    signature: Signature,
    tokens: &'a [Token],
}

impl Candidate<'_> {
    fn is_named(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.signature.name.to_ascii_lowercase().contains(word))
    }

    fn further_stage(&self) -> Option<&'static str> {
        let attributes = &self.tokens[..self.signature.name_index.saturating_sub(1)];
        FURTHER_STAGES.iter().find(|(_, word)| attributes.iter().any(|token| token.is(word))).map(|&(stage, _)| stage)
    }

    fn surface_output(&self) -> Option<&Parameter> {
        self.signature.parameters.iter().find(|parameter| parameter.ty.contains("SurfaceOutput"))
    }

    fn is_surface(&self) -> bool {
        let Signature { result, parameters, .. } = &self.signature;
        result == "void" && parameters.len() == 2 && self.surface_output().is_some_and(|output| output.is_output)
    }

    fn is_lighting(&self) -> bool {
        let name = &self.signature.name;
        let is_part = LIGHTING_PARTS.iter().any(|end| name.ends_with(end));
        name.starts_with("Lighting") && self.surface_output().is_some() && !is_part
    }

    fn changes_mesh(&self) -> bool {
        let is_mesh = |input: &Parameter| input.is_output && input.ty.starts_with("appdata");
        self.signature.result == "void" && self.signature.input().is_some_and(is_mesh)
    }

    /// Higher is surer, and 0 is no.
    fn as_fragment(&self) -> u8 {
        let signature = &self.signature;
        let has_target = signature.outputs().any(|semantic| semantic.starts_with("SV_TARGET"))
            || signature.semantic.as_ref().is_some_and(|semantic| semantic.starts_with("COLOR"));
        let looks_it = self.is_named(&["frag", "pixel"]) && signature.input().is_some() && signature.result != "void";
        2 * u8::from(has_target) + u8::from(looks_it)
    }

    /// As [`Self::as_fragment`], given the struct that the fragment function takes.
    fn as_vertex(&self, interpolators: Option<&Symbol>) -> u8 {
        let signs = [
            self.signature.output_struct().is_some_and(|output| Some(output) == interpolators),
            self.tokens.iter().any(|token| token.is_any(&TO_CLIP_SPACE)),
            self.is_named(&["vert", "vs"]) && !self.is_named(&["invert", "convert"]),
        ];
        let by_struct = signs.into_iter().filter(|&sign| sign && self.signature.output_struct().is_some()).count();
        4 * u8::from(self.signature.outputs().any(|semantic| semantic.ends_with("POSITION"))) + by_struct as u8
    }
}

impl Entries {
    /// Those that the pragmas name, or else the last that look the part best.
    pub fn of(program: &Program) -> Self {
        let candidate = |(index, signature): (usize, _)| Candidate { signature, tokens: &program.items[index].tokens };
        let candidates: Vec<_> = program.functions().map(candidate).collect();
        let find = |pragma: &str, rank: &dyn Fn(&Candidate) -> u8| {
            let named = program.pragma(pragma).and_then(|name| candidates.iter().find(|it| it.signature.name == name));
            let best = || candidates.iter().filter(|it| rank(it) > 0).max_by_key(|it| rank(it));
            named.or_else(best).map(|it| &it.signature)
        };
        let name = |signature: Option<&Signature>| signature.map(|it| it.name.clone());

        let surface = name(find("surface", &|it| it.is_surface().into()));
        let lighting = name(find("", &|it| it.is_lighting().into()));
        let modifier = name(find("", &|it| it.changes_mesh().into()));
        let fragment = find("fragment", &|it| it.as_fragment());
        if surface.is_some() || lighting.is_some() || (fragment.is_none() && modifier.is_some()) {
            return Self { vertex: modifier, surface, lighting, ..Self::default() };
        }
        let interpolators = fragment.and_then(Signature::input).map(|input| &input.ty);
        let is_free =
            |it: &Candidate| it.further_stage().is_none() && fragment.is_none_or(|own| own.name != it.signature.name);
        let vertex = find("vertex", &|it| if is_free(it) { it.as_vertex(interpolators) } else { 0 });
        let further = FURTHER_STAGES.iter().filter_map(|&(stage, _)| {
            Some((stage, name(find(stage, &|it| (it.further_stage() == Some(stage)).into()))?))
        });
        Self { vertex: name(vertex), fragment: name(fragment), further: further.collect(), ..Self::default() }
    }

    pub fn is_surface(&self, program: &Program) -> bool {
        let changes_mesh = || self.mesh(program).is_some_and(|mesh| mesh.is_output);
        self.surface.is_some() || self.lighting.is_some() || (self.fragment.is_none() && changes_mesh())
    }

    pub fn has(&self, name: &Symbol) -> bool {
        [&self.vertex, &self.fragment, &self.surface, &self.lighting].iter().any(|own| own.as_ref() == Some(name))
    }

    /// The struct that the vertex function is given.
    pub fn mesh(&self, program: &Program) -> Option<Parameter> {
        program.function(self.vertex.as_ref()?)?.1.input().cloned()
    }

    /// The struct that the vertex function fills.
    pub fn outputs(&self, program: &Program) -> Option<Symbol> {
        program.function(self.vertex.as_ref()?)?.1.output_struct().cloned()
    }

    /// The structs of the vertices that the further stages are given, and of those that they hand on.
    pub fn further_structs(&self, program: &Program) -> Option<[Symbol; 2]> {
        let [first, last] = [self.further.first()?, self.further.last()?].map(|(_, name)| program.function(name));
        let (first, last) = (first?.1, last?.1);
        let given =
            first.parameters.iter().find(|it| !it.is_output && (it.element.is_some() || !is_built_in_type(&it.ty)))?;
        let stream = last.parameters.iter().filter(|it| it.is_output).find_map(|it| it.element.as_ref());
        Some([given.element.as_ref().unwrap_or(&given.ty).clone(), stream.or(last.output_struct())?.clone()])
    }

    /// Where the further stages want positions, if they take them to clip space themselves.
    pub fn further_space(&self, program: &Program) -> Option<Space> {
        let functions = self.further.iter().filter_map(|(_, name)| program.function(name));
        let mentions = |words: &[&str]| {
            functions.clone().any(|(at, _)| program.items[at].tokens.iter().any(|it| it.is_any(words)))
        };
        let spaces = [
            (&["UnityObjectToClipPos", "UNITY_MATRIX_MVP", "unity_ObjectToWorld"][..], Space::Object),
            (&["TransformObjectToHClip", "TransformObjectToWorld", "GetVertexPositionInputs"], Space::Object),
            (&["UnityWorldToClipPos", "UNITY_MATRIX_VP", "TransformWorldToHClip"], Space::World),
        ];
        spaces.into_iter().find(|(words, _)| mentions(words)).map(|(_, space)| space)
    }

    /// The struct that the fragment or the surface function is given.
    pub fn interpolated(&self, program: &Program) -> Option<Parameter> {
        program.function(self.fragment.as_ref().or(self.surface.as_ref())?)?.1.input().cloned()
    }
}
