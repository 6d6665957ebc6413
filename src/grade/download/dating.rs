//! Moodle's download has no times, and its worksheet has no files. This is how the two are known to speak of
//! the same work.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dating {
    /// No worksheet has had the time of this work. `outdated` is that of the work before it.
    Awaited { outdated: Option<String> },
    /// `own` is the time that went with the last new download. `confirmed` went with the last of any kind.
    Known { own: String, confirmed: String },
}

impl Default for Dating {
    fn default() -> Self {
        Self::Awaited { outdated: None }
    }
}

impl Dating {
    /// Whether a worksheet with this time shows nothing newer than the work.
    pub fn is_at(&self, time: Option<&String>) -> bool {
        match self {
            Self::Known { own, .. } => time == Some(own),
            Self::Awaited { outdated } => outdated.is_some() && time == outdated.as_ref(),
        }
    }

    /// Once a download has had the same files or others, while the worksheet has this `time`. One that has been
    /// given before may be older than the worksheet, so it does not make that time the work's own.
    pub fn after_download(
        self,
        has_same_files: bool,
        is_repeated: bool,
        time: Option<String>,
    ) -> Self {
        match (self, time) {
            (Self::Known { own, .. }, Some(confirmed)) if is_repeated => {
                Self::Known { own, confirmed }
            }
            (Self::Known { .. }, Some(time)) if has_same_files => Self::Known {
                own: time.clone(),
                confirmed: time,
            },
            (Self::Known { own, .. }, _) if !has_same_files => Self::Awaited {
                outdated: Some(own),
            },
            (unchanged, _) => unchanged,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_files_wait_for_another_time() {
        let known = |own: &str, confirmed: &str| Dating::Known {
            own: own.into(),
            confirmed: confirmed.into(),
        };
        for (has_same_files, is_repeated, time, expected) in [
            (
                false,
                false,
                Some("Monday"),
                Dating::Awaited {
                    outdated: Some("Monday".into()),
                },
            ),
            (true, false, Some("Friday"), known("Friday", "Friday")),
            (true, true, Some("Friday"), known("Monday", "Friday")),
            (false, true, Some("Friday"), known("Monday", "Friday")),
            (true, false, None, known("Monday", "Monday")),
        ] {
            let found = known("Monday", "Monday").after_download(
                has_same_files,
                is_repeated,
                time.map(String::from),
            );
            assert_eq!(found, expected);
        }
    }
}
