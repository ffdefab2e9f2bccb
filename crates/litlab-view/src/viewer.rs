//! The window's layout, and its exchange with the worker.

use std::sync::mpsc::TryRecvError;
use std::time::Instant;

use eframe::egui::{CentralPanel, Color32, Context, Panel, TextureFilter, TextureOptions, Theme, Ui};
use litlab::{Code, Diagnostic, Picture};
use litlab_live::{Session, Setting, Setup, View};

use crate::state::{Answers, Choices, Errand, Tab};
use crate::widgets::{Outcome, panel};
use crate::worker::{Drawn, Link, Message, Reply, Request};
use crate::{Options, panels};

const TEXT_COLOR: Color32 = Color32::from_gray(185);
/// Enlarged pixels stay square, since they are what the user picks.
const SAMPLING: TextureOptions = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };

/// The contents of the window.
pub struct Viewer {
    link: Link,
    choices: Choices,
    answers: Answers,
    pixel_panel: panels::PixelPanel,
    inspector: panels::Inspector,
    /// The last request, and how many there have been.
    sent: Option<Request>,
    sent_count: u64,
    /// The window's clock when the scene's time last followed it.
    played_at: Option<f64>,
}

impl Viewer {
    pub fn new(context: &Context, session: Session, options: Options) -> Self {
        context.set_theme(Theme::Dark);
        context.all_styles_mut(|style| {
            style.interaction.selectable_labels = false;
            style.visuals.widgets.noninteractive.fg_stroke.color = TEXT_COLOR;
        });
        let choices = Choices {
            input: session.input().to_owned(),
            fits_window: !session.has_fixed_size(),
            remap: if let View::Variable(_, remap) = options.view { remap } else { Default::default() },
            setup: Setup { view: options.view.clone(), ..Setup::default() },
            ..Choices::default()
        };
        let (answers, pixel_panel, inspector) = Default::default();
        let link = Link::start(context, session, options);
        Self { link, choices, answers, pixel_panel, inspector, sent: None, sent_count: 0, played_at: None }
    }

    /// The picture on show.
    pub fn picture(&self) -> Option<&Picture> {
        self.answers.shot().map(|shot| &shot.picture)
    }

    /// Whether something has been asked for that has not come yet.
    pub fn is_busy(&self) -> bool {
        self.answers.busy_since.is_some()
    }

    /// Lays out one frame. It never waits for the worker.
    pub fn show(&mut self, ui: &mut Ui) {
        self.receive(ui.ctx());
        self.play(ui.ctx());
        let (choices, answers) = (&mut self.choices, &self.answers);
        Panel::top("toolbar").show(ui, |ui| panels::toolbar(ui, choices, answers));
        Panel::bottom("status").show(ui, |ui| panels::status_bar(ui, answers));
        let tabs = Panel::bottom("tabs").resizable(true).default_size(290.0).min_size(60.0);
        panel(ui, tabs, |ui| {
            panels::tabs(ui, choices, answers);
            match choices.tab {
                Tab::Console => panels::console(ui, answers),
                Tab::Pixel => self.pixel_panel.show(ui, choices, answers),
            }
        });
        let inspector = Panel::right("inspector").default_size(370.0).size_range(340.0..=700.0);
        panel(ui, inspector, |ui| self.inspector.show(ui, choices, answers));
        panel(ui, Panel::left("lists").default_size(250.0).size_range(220.0..=600.0), |ui| {
            let hierarchy = Panel::top("hierarchy").resizable(true).default_size(230.0).min_size(60.0);
            panel(ui, hierarchy.frame(Default::default()), |ui| panels::hierarchy(ui, choices, answers));
            panels::frame_debugger(ui, choices, answers);
        });
        CentralPanel::no_frame().show(ui, |ui| panels::viewport(ui, choices, answers));
        self.dialog(ui.ctx());
        self.send(ui.ctx());
    }

    fn receive(&mut self, context: &Context) {
        loop {
            let answers = &mut self.answers;
            match self.link.receive() {
                Ok(Reply::Device(device)) => answers.device = device,
                Ok(Reply::Started(at)) => answers.busy_since = Some(at),
                Ok(Reply::Drawn(drawn)) => self.accept(context, drawn),
                Ok(Reply::Details(details)) => {
                    (answers.notes, answers.report, answers.history) = (details.notes, details.report, details.history);
                    answers.variables = details.variables.or(answers.variables.take());
                }
                Ok(Reply::Saved(result)) => answers.saved = Some(result),
                Ok(Reply::Idle(number)) if number >= self.sent_count => answers.busy_since = None,
                Ok(Reply::Idle(_)) => {}
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {
                    answers.notes =
                        vec![Diagnostic::error(Code::Device, "drawing has stopped; start `litlab view` again")];
                    (answers.busy_since, answers.is_held, self.choices.tab) = (None, true, Tab::Console);
                    return;
                }
            }
        }
    }

    fn accept(&mut self, context: &Context, drawn: Drawn) {
        let answers = &mut self.answers;
        if let Some((shot, image)) = drawn.picture {
            self.choices.selection.get_or_insert_with(|| shot.inspection.main_item());
            let texture = match answers.shot.take() {
                Some((_, mut texture)) => {
                    texture.set(image, SAMPLING);
                    texture
                }
                None => context.load_texture("picture", image, SAMPLING),
            };
            answers.shot = Some((shot, texture));
        }
        // The Console comes forward with errors, and leaves with them.
        match [&answers.diagnostics, &drawn.diagnostics].map(|all| all.iter().any(Diagnostic::is_error)) {
            [false, true] => self.choices.tab = Tab::Console,
            [true, false] => self.choices.tab = Tab::Pixel,
            _ => {}
        }
        (answers.diagnostics, answers.is_held, answers.took) = (drawn.diagnostics, drawn.is_held, drawn.took);
    }

    /// Time jumps to the clock whenever the worker is free, so a slow shader plays at its true speed.
    fn play(&mut self, context: &Context) {
        let (true, Some(shot)) = (self.choices.is_playing, self.answers.shot()) else { return self.played_at = None };
        if !self.is_busy() {
            let now = context.input(|input| input.time);
            let passed = now - self.played_at.replace(now).unwrap_or(now);
            *self.choices.setup.time.get_or_insert(shot.inspection.time()) += passed as f32;
            context.request_repaint();
        }
    }

    fn dialog(&mut self, context: &Context) {
        let Some((mut dialog, errand)) = self.choices.dialog.take() else { return };
        match (dialog.show(context), errand) {
            (Outcome::Open, errand) => self.choices.dialog = Some((dialog, errand)),
            (Outcome::Cancelled, _) => {}
            (Outcome::Chosen(path), Errand::Set(key)) => {
                self.choices.setup.edits.set(key, Setting::Word(path.to_string_lossy().into()));
            }
            (Outcome::Chosen(path), Errand::Save(what)) => {
                self.answers.saved = None;
                self.answers.busy_since.get_or_insert_with(Instant::now);
                self.link.send(Message::Save(what, path));
            }
        }
    }

    fn send(&mut self, context: &Context) {
        if std::mem::take(&mut self.choices.wants_reload) {
            self.link.send(Message::Reload);
        }
        let request = self.choices.request(&self.answers);
        // As text, so that a NaN equals itself.
        let is_new = |sent: &Request| *sent != request && format!("{sent:?}") != format!("{request:?}");
        if self.sent.as_ref().is_none_or(is_new) && !context.will_discard() {
            self.sent_count += 1;
            self.answers.busy_since.get_or_insert_with(Instant::now);
            self.link.send(Message::Draw(Box::new(self.sent.insert(request).clone()), self.sent_count));
        }
    }
}

impl eframe::App for Viewer {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
