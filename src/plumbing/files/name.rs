//! What a path says of its file. Paths have `/` between their parts.

/// Folders that tools fill, often with sources of their own.
const GENERATED: [&str; 6] = [
    "CMakeFiles",
    "__pycache__",
    "node_modules",
    "site-packages",
    "venv",
    "obj",
];
const HIDDEN: [&str; 3] = ["__MACOSX", "Thumbs.db", "desktop.ini"];
/// `..` is for the caller to refuse, and Kattis keeps a time limit in the other.
const NOT_HIDDEN: [&str; 2] = ["..", ".timelimit"];

const ARCHIVES: [&str; 11] = [
    "zip", "tar", "tgz", "tbz2", "txz", "gz", "bz2", "7z", "rar", "xz", "zst",
];

/// Something that no person put there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Junk {
    /// The user does not see it, so it needs no mention.
    Hidden,
    Generated,
}

impl Junk {
    /// The kind of junk that the path is or lies in, and the path as far as that.
    pub(super) fn in_path(path: &str) -> Option<(Self, &str)> {
        let mut end = 0;
        for piece in path.split_inclusive('/') {
            end += piece.len();
            let part = piece.trim_end_matches('/');
            if (part.starts_with('.') && !NOT_HIDDEN.contains(&part)) || HIDDEN.contains(&part) {
                return Some((Self::Hidden, &path[..end]));
            }
            if piece.ends_with('/') && GENERATED.contains(&part) {
                return Some((Self::Generated, &path[..end]));
            }
        }
        None
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::Hidden => "it is hidden",
            Self::Generated => "a tool fills this folder",
        }
    }
}

/// Which kind it is, only its content tells: a browser saves a second `a.tar.gz` as `a.tar (1).gz`.
pub fn is_archive(path: &str) -> bool {
    ARCHIVES.contains(&extension(path).as_str())
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// With its closing `/`, or empty.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// The file's name without its extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// In lower case.
pub fn extension(path: &str) -> String {
    let (_, extension) = file_name(path).rsplit_once('.').unwrap_or_default();
    extension.to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn junk_is_known_at_any_depth() {
        for (path, expected) in [
            ("a/main.c", None),
            ("a/../main.c", None),
            ("problem/.timelimit", None),
            ("obj", None),
            ("a/.git/config", Some((Junk::Hidden, "a/.git/"))),
            ("__MACOSX/a/._main.c", Some((Junk::Hidden, "__MACOSX/"))),
            ("a/Thumbs.db", Some((Junk::Hidden, "a/Thumbs.db"))),
            ("a/venv/bin/x.py", Some((Junk::Generated, "a/venv/"))),
        ] {
            assert_eq!(Junk::in_path(path), expected, "{path}");
        }
    }

    #[test]
    fn an_archive_is_known_by_its_extension() {
        for (path, expected) in [
            ("a/B.ZIP", true),
            ("a.Tar.gz", true),
            ("a.tar (1).bz2", true),
            ("a.zip/main", false),
            ("zip", false),
        ] {
            assert_eq!(is_archive(path), expected, "{path}");
        }
    }
}
