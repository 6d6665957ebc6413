//! How many cases a file has to hold, with the messages that both readers share.

use tempter_plumbing::wording::count;

#[derive(Clone, Copy)]
pub enum Promised {
    /// By the file's first line.
    Count(u64),
    Single,
}

impl Promised {
    pub fn cases(self) -> u64 {
        match self {
            Self::Count(cases) => cases,
            Self::Single => 1,
        }
    }

    pub fn too_few(self, found: u64) -> String {
        let cases = count(self.cases(), "case");
        format!("the file ends after {found} of its {cases}")
    }

    pub fn too_many(self) -> String {
        match self {
            Self::Count(cases) => format!(
                "the file holds more than the {} that its first line gives",
                count(cases, "case")
            ),
            Self::Single => "a file of this edition holds one case, and nothing after it".into(),
        }
    }
}
