//! What is read of `Cargo.toml` and `go.mod`. The tools that would fetch or run what they name never see them.

use tempter_plumbing::encoding::source_text;

pub const CARGO: &str = "Cargo.toml";
pub const GO: &str = "go.mod";
/// Node.js reads this one itself.
pub const NODE: &str = "package.json";

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

#[derive(Debug, PartialEq)]
pub struct Package {
    pub edition: Option<&'static str>,
    pub library_name: String,
    /// From the manifest's folder. There need be no such file.
    pub library_root: String,
}

impl Package {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let manifest: toml::Table = source_text(bytes).parse().ok()?;
        let text = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
        let name = text("lib", "name").or(text("package", "name"))?;
        let root = text("lib", "path").unwrap_or("src/lib.rs");
        Some(Self {
            edition: EDITIONS
                .into_iter()
                .find(|&it| Some(it) == text("package", "edition")),
            library_name: name.replace(|c: char| !c.is_alphanumeric(), "_"),
            library_root: root.trim_start_matches("./").into(),
        })
    }
}

/// `None` unless it is fit for a command line.
pub fn module_name(bytes: &[u8]) -> Option<String> {
    let text = source_text(bytes);
    let line = text
        .lines()
        .find_map(|line| line.trim().strip_prefix("module"))?;
    let name = line.split_whitespace().next()?.trim_matches('"');
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "._-/".contains(c));
    is_plain.then(|| name.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_is_named_after_its_package_unless_it_has_a_name() {
        for (text, expected) in [
            (
                "[package]\nname = 'my-bone'\nedition = '2024'",
                Some((Some("2024"), "my_bone", "src/lib.rs")),
            ),
            (
                "package = { name = 'a', edition.workspace = true }\nlib = { name = 'b', path = './b.rs' }",
                Some((None, "b", "b.rs")),
            ),
            ("[workspace]", None),
            ("[package", None),
        ] {
            let package = Package::read(text.as_bytes());
            let found = package
                .as_ref()
                .map(|it| (it.edition, &*it.library_name, &*it.library_root));
            assert_eq!(found, expected, "{text}");
        }
    }

    #[test]
    fn a_module_has_a_plain_name() {
        for (text, expected) in [
            (
                "\u{feff}// mine\r\nmodule example.com/bone // it\r\ngo 1.23.4",
                Some("example.com/bone"),
            ),
            ("module \"bone\"", Some("bone")),
            ("module -x", None),
            ("go 1.19", None),
        ] {
            assert_eq!(module_name(text.as_bytes()).as_deref(), expected);
        }
    }
}
