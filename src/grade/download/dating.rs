//! Moodle's download has no times, and its worksheet has no files. This is how the two are known to speak of
//! the same work.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dating {
    /// No worksheet has had the time of this work. `outdated` is that of the work before it.
    Awaited { outdated: Option<String> },
    /// The worksheet's time for these files.
    Known(String),
}

impl Default for Dating {
    fn default() -> Self {
        Self::Awaited { outdated: None }
    }
}

impl Dating {
    /// Once a new download has had the same files or others, while the worksheet has this `time`. The same
    /// files may have been sent again.
    pub fn after_download(self, has_same_files: bool, time: Option<String>) -> Self {
        match self {
            Self::Known(earlier) if has_same_files => Self::Known(time.unwrap_or(earlier)),
            Self::Known(earlier) => Self::Awaited {
                outdated: Some(earlier),
            },
            Self::Awaited { .. } => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_files_wait_for_another_time() {
        let known = |time: &str| Dating::Known(time.into());
        for (has_same_files, time, expected) in [
            (
                false,
                Some("Monday"),
                Dating::Awaited {
                    outdated: Some("Monday".into()),
                },
            ),
            (true, Some("Friday"), known("Friday")),
            (true, None, known("Monday")),
        ] {
            assert_eq!(
                known("Monday").after_download(has_same_files, time.map(String::from)),
                expected
            );
        }
    }
}
