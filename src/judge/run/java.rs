//! Java cares what its files and classes are called, and contestants do not.

use std::path::Path;

use cafebabe::{MethodAccessFlags, MethodInfo, ParseOptions};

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

/// The forms of `main` that start a program, the surest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    /// `public static void main(String[])`, which every Java takes.
    Classic,
    /// The class is of a kind that is too new to be read here, so only Java can tell.
    Unknown,
    /// Without `public`, `static` or the parameter, which Java takes from version 25.
    Short,
}

impl Entry {
    fn of(method: &MethodInfo) -> Option<Self> {
        if method.name != "main" || method.access_flags.contains(MethodAccessFlags::PRIVATE) {
            return None;
        }
        let is_public_static = method
            .access_flags
            .contains(MethodAccessFlags::PUBLIC | MethodAccessFlags::STATIC);
        match method.descriptor.to_string().as_str() {
            "([Ljava/lang/String;)V" if is_public_static => Some(Self::Classic),
            "([Ljava/lang/String;)V" | "()V" => Some(Self::Short),
            _ => None,
        }
    }

    fn in_class_file(path: &Path) -> Option<Self> {
        let bytes = std::fs::read(path).ok()?;
        let class = cafebabe::parse_class_with_options(
            &bytes,
            ParseOptions::default().parse_bytecode(false),
        );
        match class {
            Ok(class) => class.methods.iter().filter_map(Self::of).min(),
            Err(_) => Some(Self::Unknown),
        }
    }
}

/// The full name of a compiled class below `folder` that has a `main`; `preferred` among those of one form.
pub fn main_class(folder: &Path, preferred: &str) -> Option<String> {
    let mut candidates = Vec::new();
    for file in walkdir::WalkDir::new(folder).into_iter().flatten() {
        let path = file.path().strip_prefix(folder).ok()?.to_string_lossy();
        if let Some(name) = path.strip_suffix(".class")
            && let Some(entry) = Entry::in_class_file(file.path())
        {
            candidates.push((entry, name.replace('/', ".")));
        }
    }
    let ranked = candidates.into_iter().map(|(entry, name)| {
        let is_other = name.rsplit('.').next() != Some(preferred);
        (entry, is_other, name.contains('$'), name)
    });
    ranked.min().map(|(.., name)| name)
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
