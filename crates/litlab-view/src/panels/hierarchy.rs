//! The list of a scene's parts.

use eframe::egui::{RichText, Ui};
use litlab_live::LightKind;

use crate::state::{Answers, Choices};
use crate::widgets::{list, list_row, title_bar};

pub fn hierarchy(ui: &mut Ui, choices: &mut Choices, answers: &Answers) {
    let inspection = answers.shot().map(|shot| &shot.inspection);
    title_bar(ui, "Hierarchy", |ui| {
        let Some(inspection) = inspection else { return };
        ui.menu_button("Add light", |ui| {
            for kind in [LightKind::Directional, LightKind::Point, LightKind::Spot] {
                if ui.button(format!("{kind:?}")).clicked() {
                    let light = inspection.add_light(&mut choices.setup.edits, kind);
                    choices.select(light);
                }
            }
        });
    });
    let items = inspection.map(|inspection| inspection.items()).unwrap_or_default();
    list(ui, "hierarchy", items.len(), |ui, index| {
        let (owner, label) = (&items[index].owner, RichText::new(&items[index].label));
        let label = if choices.setup.edits.is_enabled(owner) { label } else { label.weak().strikethrough() };
        let is_selected = choices.selection.as_ref() == Some(owner) && choices.draw_number().is_none();
        if list_row(ui, is_selected, label).clicked() {
            choices.select(owner.clone());
        }
    });
}
