//! The one way in which work under way speaks to the user.

/// Something to tell the user, apart from a command's result. Every text is safe to print.
pub enum Note {
    /// A fact about this run, such as its seed.
    Status(String),
    /// Something that the user may not have expected.
    Remark(String),
    /// Something that the user should act on.
    Warning(String),
    /// A part of the job could not be done. The rest goes on.
    Error(String),
    Progress(Progress),
}

pub enum Progress {
    /// So many steps of known work are done.
    Steps {
        stage: &'static str,
        done: usize,
        total: usize,
    },
    /// Work of no known length is at this stage.
    Stage(String),
    Finished,
}

/// Where notes go. Any thread may send one.
pub trait Notes: Sync {
    fn send(&self, note: Note);

    fn status(&self, text: String) {
        self.send(Note::Status(text));
    }

    fn remark(&self, text: String) {
        self.send(Note::Remark(text));
    }

    fn warn(&self, text: String) {
        self.send(Note::Warning(text));
    }

    fn error(&self, text: String) {
        self.send(Note::Error(text));
    }

    fn progress(&self, progress: Progress) {
        self.send(Note::Progress(progress));
    }
}

/// Passes notes on, and keeps the warnings for a result that lists them.
pub struct WarningLog<'a> {
    notes: &'a dyn Notes,
    warnings: std::sync::Mutex<Vec<String>>,
}

impl<'a> WarningLog<'a> {
    pub fn new(notes: &'a dyn Notes) -> Self {
        Self {
            notes,
            warnings: Default::default(),
        }
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.warnings.into_inner().unwrap_or_default()
    }
}

impl Notes for WarningLog<'_> {
    fn send(&self, note: Note) {
        if let Note::Warning(text) = &note
            && let Ok(mut warnings) = self.warnings.lock()
        {
            warnings.push(text.clone());
        }
        self.notes.send(note);
    }
}

/// For work on files of tempter's own, of which the user need hear nothing.
pub struct Silent;

impl Notes for Silent {
    fn send(&self, _: Note) {}
}
