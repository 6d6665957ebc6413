//! Java cares what its files and classes are called, and contestants do not.

use std::path::Path;

use super::hints::contains;
use super::submission::visible_entries;

/// The name of the public top-level type, which the source file has to bear.
pub fn public_type(source: &str) -> Option<String> {
    let outline = outline(source);
    let words = outline
        .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$')
        .filter(|word| !word.is_empty());
    let is_kind = |word: &&str| ["class", "interface", "enum", "record"].contains(word);
    words
        .skip_while(|&word| word != "public")
        .skip_while(|word| !is_kind(word))
        .nth(1)
        .map(str::to_owned)
}

/// The source without its comments, its literals and whatever lies within braces.
fn outline(mut rest: &str) -> String {
    let (mut outline, mut depth) = (String::new(), 0);
    while let Some(first) = rest.chars().next() {
        let pairs = [
            ("//", "\n"),
            ("/*", "*/"),
            ("\"\"\"", "\"\"\""),
            ("\"", "\""),
            ("'", "'"),
        ];
        if let Some((open, close)) = pairs.into_iter().find(|(open, _)| rest.starts_with(open)) {
            rest = &rest[open.len()..];
            while !rest.is_empty() && !rest.starts_with(close) {
                let is_escape = open == close && rest.starts_with('\\');
                let mut chars = rest.chars();
                chars.next();
                if is_escape {
                    chars.next();
                }
                rest = chars.as_str();
            }
            rest = rest.strip_prefix(close).unwrap_or(rest);
            outline.push(' ');
            continue;
        }
        match first {
            '{' => depth += 1,
            '}' => depth -= 1,
            _ => {}
        }
        outline.push(if depth == 0 { first } else { ' ' });
        rest = &rest[first.len_utf8()..];
    }
    outline
}

/// The full name of a compiled class below `folder` that has a `main`; `preferred` if that has.
pub fn main_class(folder: &Path, preferred: &str) -> Option<String> {
    let mut names = Vec::new();
    for entry in visible_entries(folder).flatten() {
        let path = entry.path().strip_prefix(folder).ok()?.to_string_lossy();
        // A class file stores each name after its length.
        if let Some(name) = path.strip_suffix(".class")
            && contains(&std::fs::read(entry.path()).ok()?, b"\x01\0\x04main")
        {
            names.push(name.replace('/', "."));
        }
    }
    names.into_iter().min_by_key(|name| {
        (
            name.rsplit('.').next() != Some(preferred),
            name.contains('$'),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::public_type;

    #[test]
    fn only_a_real_top_level_public_type_names_the_file() {
        let decoys = r#"/* public class A */ // public class B
            class C { char c = '}'; String s = "\"} public class D"; public class E {} }"#;
        assert_eq!(public_type(decoys), None);
        assert_eq!(
            public_type(&format!("{decoys} public final class Dog_1{{}}")).unwrap(),
            "Dog_1"
        );
    }
}
