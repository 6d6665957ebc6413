//! What stands in for the headers and the names that this machine lacks.

pub const VISUAL: &str = include_str!("stand_ins/visual.h");
pub const LIBRARY: &str = include_str!("stand_ins/library.h");
pub const EVERYTHING: &str = include_str!("stand_ins/everything.h");
const OLD_STREAMS: &str = include_str!("stand_ins/old_streams.h");

/// Headers that this machine lacks, and what stands in for each.
const HEADERS: [(&str, &str); 16] = [
    ("iostream.h", OLD_STREAMS),
    ("fstream.h", OLD_STREAMS),
    ("iomanip.h", OLD_STREAMS),
    ("stdafx.h", VISUAL),
    ("pch.h", VISUAL),
    ("targetver.h", VISUAL),
    ("sdkddkver.h", VISUAL),
    ("crtdbg.h", VISUAL),
    ("tchar.h", VISUAL),
    ("windows.h", VISUAL),
    ("conio.h", VISUAL),
    ("process.h", VISUAL),
    ("io.h", VISUAL),
    ("intrin.h", VISUAL),
    ("malloc.h", "#include <stdlib.h>\n"),
    ("mem.h", "#include <string.h>\n"),
];

/// What `visual.h` supplies.
pub const VISUAL_NAMES: [&str; 29] = [
    "scanf_s",
    "sscanf_s",
    "printf_s",
    "sprintf_s",
    "gets_s",
    "strcpy_s",
    "strcat_s",
    "memcpy_s",
    "freopen_s",
    "__int64",
    "_int64",
    "__int32",
    "_tmain",
    "_TCHAR",
    "__min",
    "__max",
    "_countof",
    "_abs64",
    "_getch",
    "getch",
    "Sleep",
    "ZeroMemory",
    "BOOL",
    "TRUE",
    "FALSE",
    "itoa",
    "_itoa",
    "__forceinline",
    "__cdecl",
];

/// The text of a header that a source includes under this name, if one can be made.
pub fn stand_in(name: &str) -> Option<String> {
    // Windows ignores the case of a file's name, and parts folders by backslashes.
    let usual_name = name.to_lowercase().replace('\\', "/");
    match HEADERS.iter().find(|(known, _)| *known == usual_name) {
        Some((_, text)) => Some(text.to_string()),
        None => (usual_name != name).then(|| format!("#include <{usual_name}>\n")),
    }
}
