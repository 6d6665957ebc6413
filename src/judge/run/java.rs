//! Java cares what its files and classes are called, and contestants do not.

use std::path::Path;

use super::hints::contains;
use super::outline::{tokens, without_comments_and_literals};

/// The name of the public top-level type, which the source file has to bear.
pub fn public_type(source: &str) -> Option<String> {
    let code = without_comments_and_literals(source);
    let (mut depth, mut is_public) = (0, false);
    for pair in tokens(&code).windows(2) {
        match pair[0] {
            "{" => depth += 1,
            "}" => depth -= 1,
            "public" if depth == 0 => is_public = true,
            "class" | "interface" | "enum" | "record" if is_public => return Some(pair[1].into()),
            _ => {}
        }
    }
    None
}

/// The full name of a compiled class below `folder` that has a `main`; `preferred` if that has.
pub fn main_class(folder: &Path, preferred: &str) -> Option<String> {
    let mut names = Vec::new();
    for entry in walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
    {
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
