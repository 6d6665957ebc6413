//! Changes to C and C++. The syntax tree says what is code, so no comment or string is taken for it, and which
//! block or class holds a line. Each function tells whether it changed the source.

use std::ops::Range;

use regex::bytes::Captures;

use super::complaints::RENAMED;
use super::pattern;
use crate::run::hints::contains;
use tempter_source::{Outline, Syntax};

/// What may stand before a name, and then the name of a function or of a constant.
const TYPELESS: [&str; 3] = [
    r"((?:^|[;{}])\s*(?:(?:static|inline|friend)\s+)*)((?:operator\s*[^\w\s(]+|\w+)\s*\([^;{}]*\)\s*(?:const\s*)?(?:\{|$))",
    r"((?:^|[;{}])\s*)(\w+\s*\(\s*(?:int|char|void|long|bool)\b\s*[\w*&,)][^;{}]*;)",
    r"((?:^|[;{}])\s*(?:(?:static|const)\s+)+)(\w+\s*=)",
];
const STATEMENT: &str = r"^(?:if|for|while|switch|catch|return)\b";
const ZEROED_ARRAY: &str = r"\b(\w+)((?:\s*\[[^\]]+\])+)\s*=?\s*\{[\s{]*(?:0|false)?[\s}]*\}\s*;";

/// It may match in a branch that the preprocessor drops. Then the real `main` that is added does not compile.
pub const VOID_MAIN: &str = r"\bvoid(\s+)_?t?main(\s*\()";
/// Calls the program's own, with or without parameters.
const REAL_MAIN: &str = "
#ifdef __cplusplus
static inline void start_main(void (*own)(), int, char **) { own(); }
template <class Words>
static void start_main(void (*own)(int, Words), int count, char **words) { own(count, (Words)words); }
#else
__attribute__((no_sanitize(\"undefined\")))
static void start_main(void (*own)(), int count, char **words) { own(count, words); }
#endif
int main(int count, char **words) { start_main(void_main, count, words); return 0; }
";

fn outline(source: &[u8]) -> Outline {
    Outline::of(Syntax::Cpp, source)
}

/// Replaces each match in this part of the code for which `edit` has a range of the source, and its new text.
fn edit_code(
    source: &mut Vec<u8>,
    part: Range<usize>,
    shape: &str,
    edit: impl Fn(&Captures) -> Option<(Range<usize>, String)>,
) -> bool {
    let code = outline(source).code();
    let edits: Vec<_> = pattern(shape)
        .captures_iter(&code[part.clone()])
        .filter_map(|found| edit(&found))
        .collect();
    for (range, text) in edits.iter().rev() {
        source.splice(
            part.start + range.start..part.start + range.end,
            text.bytes(),
        );
    }
    !edits.is_empty()
}

fn group(found: &Captures, number: usize) -> Range<usize> {
    found.get(number).map_or(0..0, |group| group.range())
}

pub fn wrap_void_main(source: &mut Vec<u8>) -> bool {
    let name = |found: &Captures| {
        Some((
            group(found, 1).end..group(found, 2).start,
            "void_main".into(),
        ))
    };
    let has_one = edit_code(source, 0..source.len(), VOID_MAIN, name);
    if has_one {
        source.extend(REAL_MAIN.bytes());
    }
    has_one
}

/// To glibc, the `I64` of `%I64d` is a flag and a width.
pub fn mend_wide_formats(source: &mut Vec<u8>) -> bool {
    if !contains(source, b"I64") {
        return false;
    }
    let (format, before) = (pattern(r"%([-+0-9]*)I64([diuxXo])"), source.len());
    for string in outline(source).strings().into_iter().rev() {
        let mended = format
            .replace_all(&source[string.clone()], b"%${1}ll${2}")
            .into_owned();
        source.splice(string, mended);
    }
    source.len() != before
}

pub fn rename(source: &mut Vec<u8>, name: &str) -> bool {
    // The library's own uses are matched first, and left as they are.
    let uses =
        format!(r"#\s*include[^\n]*|std\s*::\s*{name}\b|(?:\.|->)\s*{name}\s*\(|\b({name})\b");
    edit_code(source, 0..source.len(), &uses, |found| {
        Some((found.get(1)?.range(), format!("{name}{RENAMED}")))
    })
}

pub fn add_int(source: &mut Vec<u8>, line: Range<usize>) -> bool {
    TYPELESS.iter().any(|shape| {
        edit_code(source, line.clone(), shape, |found| {
            let at = group(found, 2).start;
            (!pattern(STATEMENT).is_match(&found[2])).then(|| (at..at, "int ".into()))
        })
    })
}

pub fn zero_by_memset(source: &mut Vec<u8>, line: Range<usize>) -> bool {
    edit_code(source, line, ZEROED_ARRAY, |found| {
        let name = String::from_utf8_lossy(&found[1]);
        let initializer = group(found, 2).end..group(found, 0).end;
        Some((
            initializer,
            format!("; __builtin_memset({name}, 0, sizeof {name});"),
        ))
    })
}

pub fn drop_qualification(source: &mut Vec<u8>, line: Range<usize>) -> bool {
    let Some(class) = outline(source).class_at(line.clone()).map(regex::escape) else {
        return false;
    };
    class.is_ascii()
        && edit_code(source, line, &format!(r"\b{class}\s*::\s*"), |found| {
            Some((group(found, 0), String::new()))
        })
}

/// Visual C++ 6 keeps a loop's variable alive after the loop, to the end of the block.
pub fn hoist(source: &mut Vec<u8>, name: &str, line: Range<usize>) -> bool {
    let Some(found) = outline(source).loop_declaring(name, line) else {
        return false;
    };
    let opening = source[found.start..found.declaration.start].to_vec();
    let hoisted = [&source[found.declaration.clone()], b" ", &opening, b";"].concat();
    source.splice(found.start..found.declaration.end, hoisted);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_edited_only_if_its_code_has_the_habit() {
        type Edit = fn(&mut Vec<u8>, Range<usize>) -> bool;
        let (hoist_i, rename_y1, formats): (Edit, Edit, Edit) = (
            |source, line| hoist(source, "i", line),
            |source, _| rename(source, "y1"),
            |source, _| mend_wide_formats(source),
        );
        let table: [(Edit, &str, Option<&str>); _] = [
            (add_int, "main()\r", Some("int main()\r")),
            (
                add_int,
                "main() /* it begins */",
                Some("int main() /* it begins */"),
            ),
            (
                add_int,
                "static f(int x) { if (x) { g(x); } }",
                Some("static int f(int x) { if (x) { g(x); } }"),
            ),
            (
                add_int,
                "friend operator<(P a, P b) {",
                Some("friend int operator<(P a, P b) {"),
            ),
            (add_int, "dfs(int, int);", Some("int dfs(int, int);")),
            (add_int, "const N = 9;", Some("const int N = 9;")),
            (add_int, "dfs(x);", None),
            (add_int, "dfs(int(x)); while (a) {", None),
            (add_int, "char *s = \"; main() {\";", None),
            (
                zero_by_memset,
                "bool a[n][m] = {{false}};",
                Some("bool a[n][m]; __builtin_memset(a, 0, sizeof a);"),
            ),
            (zero_by_memset, "int a[n] = {1};", None),
            (
                drop_qualification,
                "struct B { void B::f(); };",
                Some("struct B { void f(); };"),
            ),
            (drop_qualification, "void A::f() {", None),
            (
                hoist_i,
                "void f() { for (int i = 0;;) { '}'; } i; }",
                Some("void f() { int i = 0; for (;;) { '}'; } i; }"),
            ),
            (hoist_i, "void f() { if (a) for (int i = 0;;); i; }", None),
            (hoist_i, "void f() { /* for (int i = 0;;); */ i; }", None),
            (
                rename_y1,
                "int y1 = f(\"y1\", a.y1()); // y1",
                Some("int y1_own = f(\"y1\", a.y1()); // y1"),
            ),
            (
                formats,
                "int a = f(\"%3I64d\", b%I64d);",
                Some("int a = f(\"%3lld\", b%I64d);"),
            ),
            (
                formats,
                "#define WIDE \"%I64u\"",
                Some("#define WIDE \"%llu\""),
            ),
            (formats, "// %I64d", None),
        ];
        for (edit, line, wanted) in table {
            let before = "struct A {};\n";
            let mut source = format!("{before}{line}\n").into_bytes();
            let has_changed = edit(&mut source, before.len()..before.len() + line.len());
            assert_eq!(
                String::from_utf8_lossy(&source),
                format!("{before}{}\n", wanted.unwrap_or(line))
            );
            assert_eq!(has_changed, wanted.is_some(), "{line}");
        }
    }
}
