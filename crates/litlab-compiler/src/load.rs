//! Turns a ShaderLab tree into a [`Shader`].

use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, SourceFile};
use litlab_syntax::odd_space_warning;
use litlab_syntax::preprocess::Source;
use litlab_syntax::shaderlab::{self, CodeBlock, Item, Language, Requirement, Settings};

use crate::code::{PassCode, source};
use crate::generate::surface;
use crate::includes::Includes;
use crate::pipeline::Owner;
use crate::{LightMode, Pass, PassItem, PassKind, Pipeline, Property, Shader, Stage, SubShader, add_distinct};

struct Loader<'a> {
    includes: &'a Arc<Includes>,
    properties: Arc<[Property]>,
    include_blocks: Vec<(Language, Arc<Source>)>,
    odd_spaces: Vec<Location>,
    diagnostics: Vec<Diagnostic>,
}

pub(crate) fn load(file: &Arc<SourceFile>, includes: &Arc<Includes>) -> Shader {
    let (tree, diagnostics) = shaderlab::parse(file);
    let properties = tree.properties.as_slice().into();
    let mut loader =
        Loader { includes, properties, include_blocks: Vec::new(), odd_spaces: tree.odd_spaces, diagnostics };
    for block in &tree.includes {
        if loader.unmet(&block.requirements).is_none() {
            let source = loader.source(block);
            loader.include_blocks.push((block.language, source));
        }
    }
    // With no better SubShader, URP's editor draws one whose tag only resembles its own.
    let pipeline = includes.options.pipeline;
    let is_lenient =
        pipeline == Pipeline::Urp && !tree.sub_shaders.iter().any(|it| pipeline.accepts(Owner::of_tags(&it.tags)));
    let sub_shaders = tree.sub_shaders.into_iter().map(|it| loader.sub_shader(it, is_lenient)).collect();
    loader.odd_spaces.sort_by_key(|location| location.range.start);
    loader.diagnostics.extend(odd_space_warning(&loader.odd_spaces));
    Shader {
        name: tree.name.map(|name| name.value).unwrap_or_default(),
        file: file.clone(),
        pipeline,
        urp_version: includes.urp.behaves_as(),
        is_urp_version_known: includes.urp.version.is_some(),
        property_places: tree.properties.iter().enumerate().rev().map(|(place, it)| (it.name.clone(), place)).collect(),
        properties: tree.properties,
        sub_shaders,
        fallback: tree.fallback,
        custom_editor: tree.custom_editor,
        diagnostics: loader.diagnostics,
    }
}

impl Loader<'_> {
    /// The first requirement that is not met. Unity reads no further in its SubShader or pass.
    fn unmet(&mut self, requirements: &[Requirement]) -> Option<Location> {
        let Requirement { package, location, .. } = requirements.iter().find(|it| !self.includes.meet(it))?;
        let package = package.as_ref().filter(|package| Owner::of_package(package) == Owner::Any);
        if let (Some(package), None) = (package, &self.includes.options.project_root) {
            let message = format!("there is no project to supply the package `{package}`, so this block is left out");
            add_distinct(&mut self.diagnostics, [Diagnostic::note(Code::Unsupported, message).at(location.clone())]);
        }
        Some(location.clone())
    }

    fn source(&mut self, block: &CodeBlock) -> Arc<Source> {
        let source = source(block);
        self.odd_spaces.extend_from_slice(source.odd_spaces());
        source
    }

    fn code(&mut self, block: &CodeBlock) -> Arc<PassCode> {
        let own = self.source(block);
        let shared = self.include_blocks.iter().filter(|(language, _)| *language == block.language);
        let sources = shared.map(|(_, source)| source.clone()).chain([own]).collect();
        let mut found = Vec::new();
        let code = PassCode::written(self.includes, self.properties.clone(), block, sources, &mut found);
        add_distinct(&mut self.diagnostics, found);
        Arc::new(code)
    }

    fn sub_shader(&mut self, tree: shaderlab::SubShader, is_lenient: bool) -> SubShader {
        let owner = Owner::of_tags(&tree.tags);
        let is_own = self.includes.options.pipeline.accepts(owner) || (is_lenient && owner.is_urp());
        let foreign_tag = tree.tags.find(Pipeline::TAG).filter(|_| !is_own).cloned();
        let of_passes = tree.items.iter().flat_map(|item| match item {
            Item::Pass(pass) => &pass.settings.requirements[..],
            _ => &[],
        });
        let mut packages = tree.requirements.iter().chain(of_passes).filter_map(|it| it.package.as_deref());
        let asks_for_urp = owner.is_urp() || packages.any(|package| Owner::of_package(package).is_urp());
        let draw = |mut pass: Pass| {
            pass.fault = foreign_tag.as_ref().map(|tag| owner.refuse_code().at(tag.location.clone())).or(pass.fault);
            PassItem::Draw(Arc::new(pass))
        };
        let (mut passes, mut unmet) = (Vec::new(), self.unmet(&tree.requirements));
        let items = if unmet.is_some() { Vec::new() } else { tree.items };
        for item in items {
            if let Item::Pass(pass) = &item
                && let Some(requirement) = self.unmet(&pass.settings.requirements)
            {
                unmet = Some(requirement);
                continue;
            }
            match item {
                Item::Pass(pass) => passes.push(draw(self.pass(pass))),
                Item::Surface(pass) => passes.extend(self.surface(pass).into_iter().map(draw)),
                Item::Grab(grab) => passes.push(PassItem::Grab(grab)),
                Item::Use(name) => passes.push(PassItem::Use(name)),
            }
        }
        let unmet = if passes.is_empty() { unmet } else { None };
        SubShader { location: tree.location, tags: tree.tags, lod: tree.lod, passes, unmet, foreign_tag, asks_for_urp }
    }

    fn pass(&mut self, shaderlab::Pass { location, settings, program }: shaderlab::Pass) -> Pass {
        let Some(block) = program else { return self.fixed_function(location, settings) };
        let code = self.code(&block);
        if let Some(pragma) = &code.pragmas.surface {
            let error = Diagnostic::error(Code::SurfaceShader, "a surface shader cannot be inside a `Pass`");
            let error =
                error.at(pragma.location.clone()).with_label(location.clone(), "remove this `Pass` and its braces");
            self.diagnostics.push(error.with_help("a surface shader generates its own passes"));
        }
        Pass::new(location, settings, PassKind::Written, code)
    }

    fn fixed_function(&self, location: Location, mut settings: Settings) -> Pass {
        if settings.fixed_function.lighting && settings.tags.get(LightMode::TAG).is_none() {
            settings.tags.0.push(LightMode::Vertex.tag(&location));
        }
        let code = PassCode::fixed_function(self.includes, &settings.fixed_function, &location);
        Pass::new(location, settings, PassKind::FixedFunction, Arc::new(code))
    }

    fn surface(&mut self, shaderlab::Pass { location, settings, program }: shaderlab::Pass) -> Vec<Pass> {
        let Some(code) = program.map(|block| self.code(&block)) else { return Vec::new() };
        let Some(pragma) = &code.pragmas.surface else {
            let error = Diagnostic::error(Code::ProgramOutsidePass, "this program is in no `Pass`").at(location);
            let help = "put `Pass { … }` around it; only a surface shader, with `#pragma surface`, goes without";
            self.diagnostics.push(code.fault.clone().unwrap_or(error.with_help(help)));
            return Vec::new();
        };
        for entry in code.pragmas.entries.iter().filter(|entry| !matches!(entry.stage, Stage::Vertex | Stage::Fragment))
        {
            let message =
                format!("a surface shader has no {} stage of its own, so this one is left out", entry.stage.name());
            let warning = Diagnostic::warning(Code::Unsupported, message).at(entry.location.clone());
            self.diagnostics
                .push(warning.with_help("write the passes out; `tessellate:` is the way to divide a surface"));
        }
        let passes = surface::passes(pragma, &mut self.diagnostics).into_iter();
        passes.map(|surface| Pass::of_surface(location.clone(), settings.clone(), surface, code.clone())).collect()
    }
}
