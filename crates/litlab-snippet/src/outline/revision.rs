//! An article shows a shader once, and then only what changes. This gives each change the rest of its shader.

use rustc_hash::FxHashSet;

use super::amendment::{amended, filled};
use super::{Item, ItemKind, Member, Outline, Pass, Program, Reading, property_name};
use crate::MAX_SHADERS;

/// Passes that go with another.
const COMPANIONS: [&str; 4] = ["ForwardAdd", "ShadowCaster", "DepthOnly", "DepthNormals"];

pub fn relate(outlines: Vec<Outline>) -> Reading {
    let has_function =
        |outline: &Outline| outline.items().any(|item| item.kind == ItemKind::Function && item.computes());
    let is_shader = |outline: &Outline| has_function(outline) || outline.whole.is_some();
    let has_functions = outlines.iter().any(has_function);
    let (code, mut rest): (Vec<_>, Vec<_>) = outlines.into_iter().partition(Outline::has_code);
    let (mut shaders, mut amendments) = (Vec::<Outline>::new(), 0..MAX_SHADERS);
    for outline in code {
        if shaders.len() > MAX_SHADERS {
            break;
        }
        if has_functions && !is_shader(&outline) {
            match shaders.last().filter(|_| amendments.next().is_some()).and_then(|earlier| amended(earlier, &outline))
            {
                Some(amended) => shaders.push(amended),
                None => rest.push(outline),
            }
            continue;
        }
        let mut outline = match shaders.last() {
            Some(earlier) if adds_passes(earlier, &outline) => {
                // A whole shader has a picture of its own, which the new one is compared with.
                let earlier = if earlier.whole.is_some() { Some(earlier.clone()) } else { shaders.pop() };
                with_passes(earlier.unwrap_or_default(), outline)
            }
            Some(earlier) => revised(earlier, &outline).unwrap_or(outline),
            None => outline,
        };
        borrow_properties(&mut outline, shaders.iter().rev().chain(&rest));
        shaders.push(outline);
    }
    Reading { shaders, rest }
}

fn adds_passes(earlier: &Outline, later: &Outline) -> bool {
    let is_new = |pass: &Pass| {
        COMPANIONS.iter().any(|mode| pass.has_light_mode(mode) && !earlier.passes().any(|it| it.has_light_mode(mode)))
    };
    later.head.is_empty() && later.passes().next().is_some() && later.passes().all(is_new)
}

fn with_passes(mut earlier: Outline, later: Outline) -> Outline {
    if let Some(sub_shader) = earlier.sub_shaders.first_mut() {
        sub_shader.members.extend(later.passes().map(|pass| Member::Pass(Box::new(pass.clone()))));
    }
    earlier.properties.extend(later.properties);
    earlier.shared.extend(later.shared);
    Outline { whole: None, is_elided: true, ..earlier }
}

/// `earlier` with the code of `later` in the place of its own, if `later` is nothing but new versions and additions.
fn revised(earlier: &Outline, later: &Outline) -> Option<Outline> {
    let [change] = later.passes().collect::<Vec<_>>()[..] else { return None };
    let is_bare =
        later.head.is_empty() && change.keyword.is_none() && later.sub_shaders.iter().all(|it| it.keyword.is_none());
    let changes = &change.program.as_ref().filter(|program| is_bare && program.keyword.is_none())?.items;
    let keys: FxHashSet<_> = changes.iter().filter(|item| item.computes()).filter_map(Item::key).collect();
    let is_replaced = |item: &Item| item.key().is_some_and(|key| keys.contains(&key));

    let mut outline = Outline { whole: None, is_elided: true, ..earlier.clone() };
    let pass = outline.passes_mut().find(|pass| pass.program.iter().flat_map(|it| &it.items).any(is_replaced))?;
    pass.commands.extend(change.commands.iter().cloned());
    pass.program.as_mut()?.revise(changes);
    outline.properties.retain(|line| !property_name(line).is_some_and(|name| later.has_property(name)));
    outline.properties.extend(later.properties.iter().cloned());
    Some(outline)
}

impl Program {
    /// Each item takes the place of its namesake, or goes before the next that has one.
    pub fn revise(&mut self, changes: &[Item]) {
        let mut keys: Vec<_> = self.items.iter().map(Item::key).collect();
        // What stays was not written with the new code in mind.
        self.items.iter_mut().for_each(|item| item.is_elided = true);
        let mut next = self.items.len();
        for change in changes.iter().rev() {
            let key = change.key();
            if let Some(at) = keys.iter().position(|other| key.is_some() && *other == key) {
                (self.items[at], next) = (filled(change, &self.items[at]), at);
            } else if !self.items.iter().any(|own| {
                !own.tokens[0].is_conditional()
                    && own.kind == ItemKind::Directive
                    && own.tokens[0].text == change.tokens[0].text
            }) {
                self.items.insert(next, change.clone());
                keys.insert(next, key);
            }
        }
    }
}

/// A property may be shown anywhere in the article.
fn borrow_properties<'a>(outline: &mut Outline, others: impl Iterator<Item = &'a Outline>) {
    if outline.is_whole() {
        return;
    }
    let mut wanted: FxHashSet<_> =
        outline.items().flat_map(|item| &item.tokens).map(|token| token.text.clone()).collect();
    outline.properties.iter().filter_map(|line| property_name(line)).for_each(|name| _ = wanted.remove(name));
    let offered = others.flat_map(|other| &other.properties);
    outline
        .properties
        .extend(offered.filter(|line| property_name(line).is_some_and(|name| wanted.remove(name))).cloned());
}
