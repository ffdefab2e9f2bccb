//! The fields of what is selected.

use eframe::egui::{Button, CollapsingHeader, RichText, ScrollArea, TextEdit, TextWrapMode, Ui};
use litlab_debug::ObjectReport;
use litlab_live::{Field, Key, Owner, Setting};

use super::frame_debugger::draw_details;
use crate::state::{Answers, Choices, Errand};
use crate::widgets::{Change, FileDialog, fact, field_row, title_bar};

#[derive(Default)]
pub struct Inspector {
    /// The name and the value being typed.
    new_global: [String; 2],
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, choices: &mut Choices, answers: &Answers) {
        let report = answers.report.as_ref();
        if let Some(draw) = choices.draw_number().and_then(|number| report?.draws.get(number.checked_sub(1)?)) {
            title_bar(ui, &format!("Draw {}", draw.name.number), |_| {});
            ScrollArea::vertical().id_salt("draw").auto_shrink(false).show(ui, |ui| draw_details(ui, draw));
            return;
        }
        let inspection = answers.shot().map(|shot| &shot.inspection);
        let item =
            inspection.and_then(|it| it.items().iter().find(|item| Some(&item.owner) == choices.selection.as_ref()));
        let title = item.map_or("Inspector".into(), |item| format!("Inspector: {}", item.label));
        title_bar(ui, &title, |ui| {
            if let Some(item) = item.filter(|item| choices.setup.edits.is_added(&item.owner))
                && ui.button("Remove").clicked()
            {
                choices.setup.edits.reset_all(&item.owner);
            }
        });
        ScrollArea::vertical().id_salt("fields").auto_shrink(false).show(ui, |ui| {
            let Some((inspection, item)) = inspection.zip(item) else { return };
            for (index, section) in inspection.sections(&item.owner).iter().enumerate() {
                group(ui, index, &section.title, |ui| section.fields.iter().for_each(|it| field(ui, it, choices)));
            }
            match (&item.owner, report) {
                (Owner::Scene, _) => self.new_global(ui, choices),
                (Owner::Object(_), Some(report)) => {
                    let entry = inspection.entry_in(report, &item.owner, &choices.setup.edits);
                    group(ui, 0, "Lights", |ui| light_roles(ui, entry));
                }
                _ => {}
            }
        });
    }

    fn new_global(&mut self, ui: &mut Ui, choices: &mut Choices) {
        let [name, value] = &mut self.new_global;
        ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(name).hint_text("_Name").desired_width(104.0)).accessible_name("New global");
            let hint = "1, 0, 0 or #ff8800 or a.png";
            ui.add(TextEdit::singleline(value).hint_text(hint).desired_width(160.0)).accessible_name("Its value");
            if ui.add_enabled(!name.trim().is_empty() && !value.trim().is_empty(), Button::new("Add")).clicked() {
                let key = Key::global(std::mem::take(name).trim());
                choices.setup.edits.set(key, Setting::Written(std::mem::take(value)));
            }
        });
    }
}

fn group(ui: &mut Ui, index: usize, title: &str, contents: impl FnOnce(&mut Ui)) {
    let header = CollapsingHeader::new(RichText::new(title).strong()).id_salt((index, title));
    let header = header.default_open(true).show_background(true).wrap_mode(TextWrapMode::Truncate);
    header.show_unindented(ui, contents);
    ui.add_space(4.0);
}

fn field(ui: &mut Ui, field: &Field, choices: &mut Choices) {
    let edits = &mut choices.setup.edits;
    match field_row(ui, field, edits.get(&field.key)) {
        Some(Change::Set(setting)) => edits.set(field.key.clone(), setting),
        Some(Change::Reset) => edits.reset(&field.key),
        Some(Change::Browse(extensions)) => {
            let dialog = FileDialog::open(&field.label, &choices.input, extensions);
            choices.dialog = Some((dialog, Errand::Set(field.key.clone())));
        }
        None => {}
    }
}

fn light_roles(ui: &mut Ui, entry: Option<&ObjectReport>) {
    match entry {
        Some(entry) => entry.lights.iter().for_each(|light| drop(fact(ui, &light.name, &light.reason))),
        None => drop(ui.weak("The camera does not draw this object.")),
    }
}
