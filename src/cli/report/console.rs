//! The terminal: where text goes, its colours and the progress bar.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Report;
use tempter_plumbing::error::{Context, Error, Result};
use tempter_plumbing::lock;
use tempter_plumbing::notes::{Note, Notes, Progress};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A report without colour, for a file.
pub fn plain(report: &impl Report, as_json: bool) -> String {
    if as_json {
        report.json()
    } else {
        anstream::adapter::strip_str(&report.text()).to_string()
    }
}

const WRITE: &str = "write to standard output";

/// Prints a report. A reader that has gone changes nothing, so the exit code still tells.
pub fn show(report: &impl Report, as_json: bool) -> Result<()> {
    if as_json {
        unless_closed(io::stdout().write_all(report.json().as_bytes()))
    } else {
        text(&report.text())
    }
}

/// Prints part of a report, as [`show`] would.
pub fn text(text: &str) -> Result<()> {
    unless_closed(anstream::stdout().write_all(text.as_bytes()))
}

fn unless_closed(written: io::Result<()>) -> Result<()> {
    match written.trying(WRITE) {
        Err(Error::OutputClosed) => Ok(()),
        other => other,
    }
}

/// Prints part of a stream of data.
pub fn data(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).trying(WRITE)?;
    out.flush().trying(WRITE)
}

/// Standard error, where notes go. Progress shows there only if it is a terminal.
#[derive(Default)]
pub struct Console {
    bar: Mutex<Option<ProgressBar>>,
}

impl Notes for Console {
    fn send(&self, note: Note) {
        let mut bar = lock(&self.bar);
        let line = match note {
            Note::Status(text) => text,
            Note::Remark(text) => format!("{} {text}", paint(STRONG, "note:")),
            Note::Warning(text) => format!("{} {text}", paint(CAUTION, "warning:")),
            Note::Error(text) => format!("{} {text}", paint(BAD, "error:")),
            Note::Progress(progress) => return show_progress(&mut bar, progress),
        };
        // If standard error is closed, there is nobody to tell.
        let print = || {
            let _ = writeln!(anstream::stderr(), "{line}");
        };
        match &*bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

fn show_progress(bar: &mut Option<ProgressBar>, progress: Progress) {
    match progress {
        Progress::Steps { stage, done, total } => {
            let bar = bar.get_or_insert_with(|| new_bar(total));
            bar.set_message(stage);
            bar.set_position(done as u64);
        }
        Progress::Stage(stage) => bar.get_or_insert_with(new_spinner).set_message(stage),
        Progress::Finished => *bar = None,
    }
}

fn new_bar(total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}")
        .expect("the template is valid");
    ProgressBar::new(total as u64)
        .with_style(style.progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear)
}

fn new_spinner() -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
