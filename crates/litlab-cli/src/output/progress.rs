//! A line on the terminal that shows that a slow job is still at work.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A quicker job shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// Dropping it clears the line.
pub struct Progress {
    bar: ProgressBar,
    /// The thread that draws, which ends when the sender is dropped.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// Shows a verb, with the count of steps if there are several.
    pub fn of(doing: &'static str) -> Self {
        Self::described_by(move |bar| match bar.length() {
            Some(steps @ 2..) => format!("{doing}: {} of {steps} done", bar.position()),
            _ => doing.into(),
        })
    }

    pub fn described_by(describe: impl Fn(&ProgressBar) -> String + Send + 'static) -> Self {
        if std::io::stderr().is_terminal() {
            Self::on(ProgressDrawTarget::stderr(), PATIENCE, describe)
        } else {
            Self { bar: ProgressBar::hidden(), painter: None }
        }
    }

    fn on(
        terminal: ProgressDrawTarget,
        patience: Duration,
        describe: impl Fn(&ProgressBar) -> String + Send + 'static,
    ) -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
        let bar = ProgressBar::hidden().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        let ((stop, stopped), shown) = (mpsc::channel(), bar.clone());
        let paint = move || {
            let (mut terminal, mut wait) = (Some(terminal), patience);
            while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                shown.set_message(describe(&shown));
                terminal.take().into_iter().for_each(|terminal| shown.set_draw_target(terminal));
                shown.tick();
                wait = REFRESH;
            }
        };
        Self { bar, painter: std::thread::Builder::new().spawn(paint).ok().map(|thread| (stop, thread)) }
    }

    pub fn expect(&self, steps: usize) {
        self.bar.set_length(steps as u64);
    }

    pub fn step(&self) {
        self.bar.inc(1);
    }

    /// Takes the line away while something is printed.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            let _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    /// Hands on whatever is written to it.
    #[derive(Debug)]
    struct Terminal(Sender<String>);

    macro_rules! ignored {
        ($($method:ident($($argument:ty)?))*) => {
            $(fn $method(&self $(, _: $argument)?) -> io::Result<()> { Ok(()) })*
        };
    }

    impl indicatif::TermLike for Terminal {
        ignored! {
            move_cursor_up(usize) move_cursor_down(usize) move_cursor_right(usize) move_cursor_left(usize)
            write_line(&str) clear_line() flush()
        }

        fn width(&self) -> u16 {
            80
        }

        fn write_str(&self, text: &str) -> io::Result<()> {
            self.0.send(text.into()).map_err(io::Error::other)
        }
    }

    fn watched(patience: Duration) -> (Progress, mpsc::Receiver<String>) {
        let (terminal, written) = mpsc::channel();
        let terminal = ProgressDrawTarget::term_like(Box::new(Terminal(terminal)));
        (Progress::on(terminal, patience, |_| "at work".into()), written)
    }

    #[test]
    fn it_shows_only_once_its_patience_has_run_out() {
        let (_slow, written) = watched(Duration::ZERO);
        assert!(written.iter().take(10).any(|text| text.contains("at work")));

        let (quick, written) = watched(Duration::from_secs(3600));
        quick.step();
        drop(quick);
        assert_eq!(written.iter().collect::<String>(), "");
    }
}
