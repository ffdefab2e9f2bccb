//! The toolbar, the status bar, and the tabs under the picture.

use eframe::egui::{Align, Button, ComboBox, DragValue, Key, Label, Layout, RichText, Ui, vec2};
use litlab_debug::{Remap, Shown};
use litlab_live::{Edits, Owner};

use crate::state::{Answers, Choices, Errand, Tab};
use crate::widgets::FileDialog;
use crate::worker::{PATIENCE, Saved};

const REMAPS: [(&str, Remap); 3] =
    [("0 to 1", Remap::Between(0.0, 1.0)), ("-1 to 1", Remap::Between(-1.0, 1.0)), ("min to max", Remap::Auto)];

pub fn toolbar(ui: &mut Ui, choices: &mut Choices, answers: &Answers) {
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        files(ui, choices);
        ui.separator();
        time(ui, choices, answers);
        ui.separator();
        false_color(ui, choices, answers);
        ui.separator();
        ui.checkbox(&mut choices.fits_window, "Fit window").on_hover_text("Otherwise the picture has the scene's size");
        let mut shows_lights = !choices.hides_lights;
        ui.checkbox(&mut shows_lights, "Light handles");
        choices.hides_lights = !shows_lights;
        if ui.button("Reset camera").clicked() {
            choices.setup.edits.reset_all(&Owner::Camera);
        }
        let reset = ui.add_enabled(choices.setup.edits != Edits::default(), Button::new("Reset all"));
        if reset.on_hover_text("Drop every change made in this window").clicked() {
            choices.setup.edits = Edits::default();
        }
    });
    ui.add_space(2.0);
}

fn files(ui: &mut Ui, choices: &mut Choices) {
    let kinds: [(_, _, &[&str]); 2] =
        [(Saved::Picture, "Save picture", &["png", "exr"]), (Saved::Scene, "Save scene", &["toml"])];
    for (what, title, extensions) in kinds {
        if ui.button(format!("{title}…")).clicked() {
            let suggestion = choices.input.with_extension(format!("view.{}", extensions[0]));
            choices.dialog = Some((FileDialog::save(title, &suggestion, extensions), Errand::Save(what)));
        }
    }
    let reload = ui.button("Reload").on_hover_text("F5. Saving a file reloads it too.");
    choices.wants_reload |= reload.clicked() || ui.input(|input| input.key_pressed(Key::F5));
}

fn time(ui: &mut Ui, choices: &mut Choices, answers: &Answers) {
    let label = if choices.is_playing { "Pause" } else { "Play" };
    choices.is_playing ^= ui.add(Button::new(label).selected(choices.is_playing).min_size(vec2(48.0, 0.0))).clicked();
    let mut time = choices.setup.time.or(answers.shot().map(|shot| shot.inspection.time())).unwrap_or_default();
    let seconds = DragValue::new(&mut time).speed(0.01).fixed_decimals(2).suffix(" s").min_size(vec2(64.0, 0.0));
    if ui.add(seconds).accessible_name("Time").changed() && time.is_finite() {
        choices.setup.time = Some(time);
    }
}

fn false_color(ui: &mut Ui, choices: &mut Choices, answers: &Answers) {
    const ORDINARY: &str = "Shaded";
    let label = ui.label("Show").on_hover_text("Any variable of a shader, as false colour");
    let mut shown = choices.shown().cloned();
    let current = shown.as_ref().map_or(ORDINARY.into(), |Shown { name, line }| {
        line.map_or(name.clone(), |line| format!("{name}, line {line}"))
    });
    let list = ComboBox::from_id_salt("variable").selected_text(current).width(150.0).height(500.0).show_ui(ui, |ui| {
        ui.selectable_value(&mut shown, None, ORDINARY);
        let Some(names) = &answers.variables else {
            // The list keeps the height with which it opens.
            ui.set_min_height(300.0);
            ui.weak("Compiling…");
            return;
        };
        for name in names {
            ui.selectable_value(&mut shown, Some(Shown { name: name.clone(), line: None }), name);
        }
    });
    choices.lists_variables = list.inner.is_some();
    list.response.labelled_by(label.id);

    let before = choices.remap;
    if shown.is_some() {
        for (label, remap) in REMAPS {
            ui.selectable_value(&mut choices.remap, remap, label).on_hover_text("The values of black and white");
        }
    }
    if shown.as_ref() != choices.shown() || choices.remap != before {
        choices.show(shown);
    }
}

pub fn status_bar(ui: &mut Ui, answers: &Answers) {
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        let size = answers.shot().map(|shot| shot.picture.size()).unwrap_or_default();
        ui.weak(format!("{}x{}, {} ms, {}", size[0], size[1], answers.took.as_millis(), answers.device));
        if let Some(waited) = answers.busy_since.map(|since| since.elapsed()) {
            ui.ctx().request_repaint_after(PATIENCE);
            if waited >= PATIENCE {
                ui.colored_label(ui.visuals().warn_fg_color, format!("Working… {} s", waited.as_secs()));
            }
        }
        let text = match &answers.saved {
            Some(Ok(message)) => RichText::new(message).strong(),
            Some(Err(error)) => {
                let reasons: Vec<&str> = error.diagnostics().iter().map(|reason| reason.message.as_str()).collect();
                RichText::new(format!("Not saved: {}", reasons.join("; "))).color(ui.visuals().error_fg_color)
            }
            None => RichText::new("Drag to orbit, right-drag to pan, scroll to zoom, click to debug a pixel").weak(),
        };
        ui.with_layout(Layout::left_to_right(Align::Min), |ui| ui.add(Label::new(text).truncate()));
    });
}

pub fn tabs(ui: &mut Ui, choices: &mut Choices, answers: &Answers) {
    ui.add_space(3.0);
    ui.horizontal(|ui| {
        ui.selectable_value(&mut choices.tab, Tab::Pixel, RichText::new("Pixel Debugger").strong());
        let all = answers.console();
        let title = match all.first() {
            None => RichText::new("Console").strong(),
            Some(worst) => {
                RichText::new(format!("Console ({})", all.len())).color(super::console::color(ui, worst.severity))
            }
        };
        ui.selectable_value(&mut choices.tab, Tab::Console, title);
    });
    ui.separator();
}
