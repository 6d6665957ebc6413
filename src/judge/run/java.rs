//! Finds the class at which a JVM has to start.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use cafebabe::{MethodAccessFlags, MethodInfo, ParseOptions};

/// Kotlin's own library, which its compiler puts into the jar.
const RUNTIME: [&str; 3] = ["kotlin/", "org/jetbrains/", "META-INF/"];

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

    fn in_class(bytes: &[u8]) -> Option<Self> {
        let class = cafebabe::parse_class_with_options(
            bytes,
            ParseOptions::default().parse_bytecode(false),
        );
        match class {
            Ok(class) => class.methods.iter().filter_map(Self::of).min(),
            Err(_) => Some(Self::Unknown),
        }
    }
}

/// The full name of a class that has a `main`, in `folder` or in `jar`. Among those of one form, it is the one that
/// is named after the main source, whose name is `stem`.
pub fn main_class(folder: &Path, jar: &Path, stem: &str) -> Option<String> {
    let classes = classes_in_jar(jar).unwrap_or_else(|| classes_in_folder(folder));
    let ranked = classes.into_iter().filter_map(|(path, bytes)| {
        let name = path.strip_suffix(".class")?.replace('/', ".");
        let own_name = name.rsplit('.').next()?;
        // Kotlin puts the functions of `dog.kt` into `DogKt`.
        let is_other = own_name != stem && !own_name.eq_ignore_ascii_case(&format!("{stem}Kt"));
        Some((Entry::in_class(&bytes)?, is_other, name.contains('$'), name))
    });
    ranked.min().map(|(.., name)| name)
}

fn classes_in_folder(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten();
    let classes = files.filter(|file| file.path().extension().is_some_and(|it| it == "class"));
    let read = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(folder).ok()?.to_string_lossy();
        Some((path.into(), fs::read(file.path()).ok()?))
    };
    classes.filter_map(read).collect()
}

/// `None` if there is no jar.
fn classes_in_jar(jar: &Path) -> Option<Vec<(String, Vec<u8>)>> {
    let mut archive = zip::ZipArchive::new(File::open(jar).ok()?).ok()?;
    let mut classes = Vec::new();
    for index in 0..archive.len() {
        let mut member = archive.by_index(index).ok()?;
        let path = String::from_utf8_lossy(member.name_raw()).into_owned();
        if !RUNTIME.iter().any(|folder| path.starts_with(folder)) {
            let mut bytes = Vec::new();
            member.read_to_end(&mut bytes).ok()?;
            classes.push((path, bytes));
        }
    }
    Some(classes)
}
