use super::*;
use tempter_plumbing::files::{DataFile, Entry};

/// Files as in `a.c: text | b.c: text`.
fn listing(files: &str) -> Listing {
    let mut listing = Listing::new();
    for file in files.split(" | ") {
        let (path, text) = file.split_once(": ").unwrap();
        listing.insert(
            path.into(),
            Entry::File(DataFile::in_memory(path.into(), text.into())),
        );
    }
    listing
}

fn each_lead(files: &str, show: impl Fn(FoundProgram) -> String) -> String {
    let (listing, languages) = (listing(files), Languages::load(None, None).unwrap());
    let finder = Finder::new(&listing, &languages);
    Vec::from_iter(finder.leads().iter().map(|lead| show(lead.program()))).join(", ")
}

#[test]
fn the_first_selection_has_just_the_files_that_are_needed() {
    for (files, expected) in [
        ("main.c: int main() {} | notes.c: int other() {}", "main.c"),
        (
            "main.c: #include \"maze.h\"\nint main() { dfs(); } | maze.h: int dfs(); | dfs.c: int dfs() {}",
            "main.c maze.h dfs.c",
        ),
        (
            "a.c: extern int n; int main() { n++; } | b.c: int n;",
            "a.c b.c",
        ),
        ("a.c: int main() { int n; } | b.c: int n;", "a.c"),
        (
            "a.c: int dfs() {} int main() { dfs(); } | old.c: int dfs() {}",
            "a.c",
        ),
        (
            "a.c: int main() { dfs(); } | b.c: /* int main() {} */ int dfs() {}",
            "a.c b.c",
        ),
        (
            "a.c: #include \"b.c\"\nint main() { f(); } | b.c: int f() {}",
            "a.c b.c",
        ),
        (
            "a.c: #include <math.h>\nint main() {} | lab2/math.h: int n;",
            "a.c",
        ),
        (
            "a.cpp: int main() { b::f(); } | b.cpp: namespace b { int f() {} }",
            "a.cpp b.cpp",
        ),
        (
            "lab-3.c: #include \"lab-3.h\"\nint main() {} | lab-3.h: int n;",
            "lab-3.c lab-3.h",
        ),
        (
            "main-1.c: #include \"a.h\"\nint main() {} | a.h: 1 | a-1.h: 2",
            "main-1.c a-1.h",
        ),
        (
            "main-1.c: int main() {} | main.c.txt: int main() {}",
            "main.c.txt, main-1.c",
        ),
        (
            "1/a.c: #include \"a.h\"\nint main() {} | 1/a.h: 1 | 2/a.c: #include \"a.h\"\nint main() {} | 2/a.h: 2",
            "1/a.c 1/a.h, 2/a.c 2/a.h",
        ),
        (
            "a.c: int main() { f(); } | f.c: int f() {} | tests/t.c: int main() { f(); }",
            "a.c f.c",
        ),
        (
            "test/test/test.c: int main() {} | a.c: int main() {}",
            "test/test/test.c, a.c",
        ),
        (
            "Dog.java: class Dog { void main() { new Aid(); } } | Aid-1.java: class Aid {}",
            "Dog.java Aid-1.java",
        ),
        (
            "dog.py: from lib import aid | lib/aid.py: x = 1 | lib/__init__.py: ",
            "lib/aid.py, dog.py lib/__init__.py lib/aid.py",
        ),
        (
            "a.py: from p import * | p/__init__.py: __all__ = ['m'] | p/m.py: 1",
            "p/__init__.py p/m.py, p/m.py, a.py p/__init__.py p/m.py",
        ),
        ("a.py: # import b | b.py: x = 1", "a.py, b.py"),
        (
            "a.js: require('./lib') | lib/index.js: 1 | package.json: {}",
            "lib/index.js package.json, a.js lib/index.js package.json",
        ),
        (
            "1/Program.cs: void Main() {} | 1/Cell.cs: 1 | 2/Cell.cs: 2",
            "1/Program.cs 1/Cell.cs",
        ),
        (
            "Program.cs: Run(); | Cell.cs: 1 | CellTests.cs: 2",
            "Program.cs Cell.cs",
        ),
        (
            "go.mod: module a.b/c | cmd/x.go: import \"a.b/c/m\"\nfunc main() {} | m/m.go: 1 | m/m_test.go: 2 | n/n.go: 3",
            "cmd/x.go go.mod m/m.go",
        ),
        (
            "Cargo.toml: package.name = 'a' | src/main.rs: fn main() {} | src/lib.rs: mod m; | src/m/mod.rs: 1 | src/n.rs: 2",
            "src/main.rs Cargo.toml src/lib.rs src/m/mod.rs",
        ),
        ("broken.c: int mian() {}", "broken.c"),
    ] {
        assert_eq!(
            each_lead(files, |found| found.paths.join(" ")),
            expected,
            "{files}"
        );
    }
}

#[test]
fn a_file_is_put_where_the_compiler_will_find_it() {
    for (files, expected) in [
        (
            "p/src/a.c: #include <b/b.h>\nint main() {} | p/include/b/b.h: 1",
            "include/b/b.h src/a.c + include/",
        ),
        (
            "src/a.c: #include \"../b.h\"\nint main() {} | b.h: 1",
            "b.h src/a.c",
        ),
        (
            "a.c: #include \"lib/B.h\"\nint main() {} | b-2.h: 1",
            "a.c lib/B.h",
        ),
        (
            "a.c: #include \"../../b.h\"\nint main() {} | b.h: 1",
            "a.c b.h",
        ),
        (
            "a.c: #include \"x/b.h\"\nint main() {} | b.h: #include \"x/c.h\" | c.h: #include \"x/b.h\"",
            "a.c b.h c.h x/b.h x/x/c.h",
        ),
        (
            "$(x).c: int main() { f(); } | -f.c: int f() {}",
            "_-f.c __x_.c",
        ),
        (
            "a.java: public class A { void main() { new B(); } } | b.java: public class B {}",
            "A.java B.java",
        ),
    ] {
        let layout = |FoundProgram { sources, .. }| {
            let files = Vec::from_iter(sources.files.into_keys()).join(" ");
            [vec![files], sources.search].concat().join(" + ")
        };
        assert_eq!(each_lead(files, layout), expected, "{files}");
    }
}

#[test]
fn many_helpers_give_few_selections() {
    let helpers: String = (0..50)
        .map(|number| format!(" | {number}.cs: class A{number} {{}}"))
        .collect();
    let count = each_lead(&format!("a.cs: void Main() {{}}{helpers}"), |found| {
        found.selections().count().to_string()
    });
    assert_eq!(count, MAX_SELECTIONS.to_string());
}

#[test]
fn a_project_has_one_entry() {
    let languages = Languages::load(None, None).unwrap();
    for (files, expected) in [
        (
            "z/main.c: int main() {} | a.c: int main() {}",
            Ok("z/main.c"),
        ),
        (
            "bone.c: int main() {} | test.c: int main() {}",
            Ok("bone.c"),
        ),
        (
            "main.py: print('a long template') | bone.c: int main() { puts(\"YES\"); }",
            Ok("bone.c"),
        ),
        (
            "1/a.c: int main() { f(); } | 1/f.c: int f() {} | 2/a.c: int main() { f(); } | 2/f.c: int f() { YES; }",
            Ok("2/a.c"),
        ),
        ("dog.py: import aid | aid.py: x = 1", Ok("dog.py")),
        ("main.py: x = 1 | check.py: import main", Ok("main.py")),
        (
            "run.py: import bone.main | bone/main.py: x = 1",
            Ok("run.py"),
        ),
        (
            "dog.c: int main() {} | dog (1).c: int main() {}",
            Ok("dog (1).c"),
        ),
        (
            "a.py: x = 1 | b.py: x = 2",
            Err("cannot tell which of a.py, b.py to run"),
        ),
        ("a.h: int n;", Err("no source")),
        ("a.ipynb: print(1)", Err("cannot read a.ipynb")),
    ] {
        match (Finder::new(&listing(files), &languages).project(), expected) {
            (Ok(found), Ok(entry)) => assert_eq!(found.paths[0], entry),
            (Err(cause), Err(words)) => assert!(cause.contains(words), "{cause}"),
            _ => panic!("{files}"),
        }
    }
}
