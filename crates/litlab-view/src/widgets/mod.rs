//! Pieces that several panels use.

mod field;
mod file_dialog;

use eframe::egui::{
    Align, Atom, Button, Color32, Label, Layout, Panel, Response, RichText, ScrollArea, Sides, Ui, UiBuilder,
    WidgetText, color_picker, vec2,
};

pub use self::field::{Change, field_row};
pub use self::file_dialog::{FileDialog, Outcome};

/// Of a row's width, enough for the names of Unity's uniforms.
const NAME_SHARE: f32 = 0.42;

/// A panel that only the user resizes. Otherwise contents that are a little too wide would widen it in every frame.
pub fn panel(ui: &mut Ui, panel: Panel, contents: impl FnOnce(&mut Ui)) {
    panel.show(ui, |ui| {
        let rect = ui.available_rect_before_wrap();
        contents(&mut ui.new_child(UiBuilder::new().max_rect(rect)));
        ui.advance_cursor_after_rect(rect);
    });
}

/// A panel's name, with buttons on the right.
pub fn title_bar(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(3.0);
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(RichText::new(title).strong()), buttons);
    ui.separator();
}

/// A part of a row that keeps its width, whatever it holds.
pub fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(width.max(1.0), ui.spacing().interact_size.y);
    let filled = |ui: &mut Ui| {
        ui.set_min_size(size);
        contents(ui)
    };
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), filled).inner
}

/// A row of the Inspector that cannot be changed.
pub fn fact(ui: &mut Ui, name: &str, value: &str) -> Response {
    let row = |ui: &mut Ui| {
        cell(ui, ui.available_width() * NAME_SHARE, |ui| ui.add(Label::new(name).truncate()));
        cell(ui, ui.available_width(), |ui| ui.add(Label::new(value).wrap()))
    };
    ui.horizontal_top(row).inner
}

/// Fills the rest of a panel, and lays out only the rows in sight.
pub fn list(ui: &mut Ui, salt: &str, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let (area, height) = (ScrollArea::vertical().id_salt(salt).auto_shrink(false), ui.spacing().interact_size.y);
    area.show_rows(ui, height, count, |ui, rows| rows.for_each(|index| row(ui, index)));
}

pub fn list_row(ui: &mut Ui, is_selected: bool, text: impl Into<WidgetText>) -> Response {
    let text: WidgetText = text.into();
    let button = Button::selectable(is_selected, (text, Atom::grow()));
    ui.add(button.truncate().min_size(vec2(ui.available_width(), 0.0)))
}

pub fn swatch(ui: &mut Ui, color: [f32; 4]) {
    let [r, g, b, _] = color.map(|channel| (channel * 255.0).round() as u8);
    color_picker::show_color(ui, Color32::from_rgb(r, g, b), vec2(28.0, 16.0));
}
