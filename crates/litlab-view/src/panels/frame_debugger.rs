//! The frame's draws and targets, and the details of one draw.

use eframe::egui::{Button, CollapsingHeader, RichText, Slider, SliderClamping, Ui};
use litlab_debug::{DrawName, DrawReport};
use litlab_live::View;

use crate::state::{Answers, Choices};
use crate::widgets::{fact, list, list_row, title_bar};

pub fn frame_debugger(ui: &mut Ui, choices: &mut Choices, answers: &Answers) {
    let view = &mut choices.setup.view;
    title_bar(ui, "Frame Debugger", |ui| {
        let is_stopped = matches!(view, View::After(_) | View::Only(_) | View::Target(_));
        if ui.add_enabled(is_stopped, Button::new("Whole frame")).clicked() {
            *view = View::Finished;
        }
    });
    let Some(report) = &answers.report else { return };
    let (count, current) = (report.draws.len(), choices.draw_number());
    let (mut wanted, mut is_alone) = (current, matches!(choices.setup.view, View::Only(_)));
    let was_alone = is_alone;
    ui.add_enabled_ui(count > 0, |ui| {
        ui.horizontal(|ui| {
            if ui.button("<").accessible_name("Previous draw").clicked() {
                wanted = Some(current.map_or(count, |number| number - 1));
            }
            if ui.button(">").accessible_name("Next draw").clicked() {
                wanted = Some(current.map_or(1, |number| number + 1));
            }
            ui.spacing_mut().slider_width = (ui.available_width() - 70.0).max(20.0);
            let mut number = current.unwrap_or(count);
            let slider = Slider::new(&mut number, 1..=count.max(1)).show_value(false).clamping(SliderClamping::Edits);
            if ui.add(slider).accessible_name("Draw").changed() {
                wanted = Some(number);
            }
            let alone = ui.checkbox(&mut is_alone, "Alone").on_hover_text("Only what this draw contributes");
            wanted = wanted.or(alone.changed().then_some(count));
        });
    });
    list(ui, "draws", count + report.targets.len(), |ui, index| {
        if let Some(draw) = report.draws.get(index) {
            let row = list_row(ui, current == Some(index + 1), short_name(&draw.name));
            wanted = row.on_hover_text(draw.name.to_string()).clicked().then_some(index + 1).or(wanted);
        } else {
            let (target, view) = (&report.targets[index - count], View::Target(index - count + 1));
            let text = RichText::new(format!("Target: {}", target.name)).italics();
            if list_row(ui, choices.setup.view == view, text).clicked() {
                choices.setup.view = view;
            }
        }
    });
    if let Some(number) = wanted
        && (wanted != current || is_alone != was_alone)
    {
        let number = number.min(count).max(1);
        choices.setup.view = if is_alone { View::Only(number) } else { View::After(number) };
    }
}

pub fn short_name(name: &DrawName) -> String {
    let job = if name.purpose == "object" || name.purpose == name.object { name.light_mode } else { name.purpose };
    // A depth texture is drawn with whatever light is bound.
    let light = match &name.light {
        Some(light) if !name.purpose.starts_with("depth") => format!(", {light}"),
        _ => String::new(),
    };
    format!("{}  {}: {job}{light}", name.number, name.object)
}

/// In the Inspector's place.
pub fn draw_details(ui: &mut Ui, draw: &DrawReport) {
    let name = &draw.name;
    ui.style_mut().interaction.selectable_labels = true;
    let pass_name = name.pass_name.as_ref().map(|name| format!(" \"{name}\"")).unwrap_or_default();
    fact(ui, "Object", &name.object);
    fact(ui, "Shader", &name.shader);
    fact(ui, "Pass", &format!("{}{pass_name} ({})", name.pass, name.light_mode));
    fact(ui, "Light", name.light.as_deref().unwrap_or("none"));
    fact(ui, "Keywords", &name.keywords.join(" "));
    fact(ui, "Target", &format!("{} triangles into {}", draw.triangles, draw.target));
    fact(ui, "State", &draw.state.to_string().replace("  ", "\n"));
    let textures: Vec<_> = draw.textures.iter().map(|bound| (&bound.name, bound.value.clone(), bound.source)).collect();
    let uniforms: Vec<_> =
        draw.uniforms.iter().map(|bound| (&bound.name, bound.value.to_string(), bound.source)).collect();
    for (title, values) in [("Textures", textures), ("Uniforms", uniforms)] {
        CollapsingHeader::new(title).default_open(true).show_background(true).show_unindented(ui, |ui| {
            for (name, value, source) in values {
                fact(ui, name, &value).on_hover_text(format!("{name}: {source}"));
            }
        });
    }
}
