//! What a source needs from other files and gives to them, and which of its bytes are code.
//!
//! A [`Source`](crate::Source) is for a program that runs. This is for any file, also one that is broken,
//! so whatever it says is a hint that a compiler has to confirm.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::{Node, Parser, Tree};

use super::Syntax;

/// A larger file is taken for code throughout, which needs nothing and gives nothing.
const MAX_BYTES: usize = 1024 * 1024;

const COMMENTS: [&str; 3] = ["comment", "line_comment", "block_comment"];
const LITERALS: [&str; 5] = [
    "string_literal",
    "raw_string_literal",
    "char_literal",
    "character_literal",
    "string",
];
const JAVA_TYPES: [&str; 5] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];
/// What is declared within one of these, no other file can define or link to.
const SCOPES: [&str; 4] = [
    "compound_statement",
    "field_declaration_list",
    "parameter_list",
    "class_body",
];

pub struct Outline {
    /// As long as the source. In a legacy encoding, each byte outside ASCII is an underscore.
    text: String,
    tree: Option<Tree>,
}

#[derive(Default)]
pub struct Names {
    /// What it defines for other files: functions and global variables, or Java's types.
    pub given: BTreeSet<String>,
    /// What it defines for itself alone.
    pub own: BTreeSet<String>,
    /// What it declares `extern`.
    pub external: BTreeSet<String>,
}

/// A `for` that declares its variable.
pub struct DeclaringLoop {
    pub start: usize,
    /// With its semicolon.
    pub declaration: Range<usize>,
}

impl Outline {
    pub fn of(syntax: Syntax, bytes: &[u8]) -> Self {
        let mut text = super::parsable(bytes);
        // A compiler takes the line breaks of an old Mac, and a grammar does not.
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        let mut parser = Parser::new();
        let is_ready = text.len() <= MAX_BYTES && parser.set_language(&syntax.grammar().0).is_ok();
        let tree = is_ready.then(|| parser.parse(&text, None)).flatten();
        Self { text, tree }
    }

    /// The source, with blanks in place of its comments and of what its literals hold. No byte moves.
    pub fn code(&self) -> Vec<u8> {
        let mut code = self.text.clone().into_bytes();
        let comments = self.all(&COMMENTS).map(|node| node.byte_range());
        let literals = self.all(&LITERALS);
        let contents =
            literals.map(|node| node.start_byte() + 1..node.end_byte().saturating_sub(1));
        for range in comments.chain(contents) {
            let bytes = code.get_mut(range).unwrap_or_default();
            for byte in bytes.iter_mut().filter(|byte| **byte != b'\n') {
                *byte = b' ';
            }
        }
        code
    }

    /// Where strings are. The body of a macro, which is not parsed, counts as one.
    pub fn strings(&self) -> Vec<Range<usize>> {
        let strings = self.all(&["string_literal", "preproc_arg"]);
        strings.map(|node| node.byte_range()).collect()
    }

    /// From 1, those on which something begins that the grammar cannot read.
    pub fn broken_lines(&self) -> Vec<usize> {
        let broken = self
            .nodes()
            .filter(|node| node.is_error() || node.is_missing());
        broken.map(|node| self.line_at(node.start_byte())).collect()
    }

    /// Where the grammar needs a mark, such as `;` or `)`, that is not there.
    pub fn missing_marks(&self) -> Vec<(usize, &str)> {
        let missing = self
            .nodes()
            .filter(|node| node.is_missing() && !node.is_named());
        missing
            .map(|node| (node.start_byte(), node.kind()))
            .collect()
    }

    /// The paths of its `#include` lines, with their quotes or brackets.
    pub fn includes(&self) -> Vec<&str> {
        let lines = self.all(&["preproc_include"]);
        let paths = lines.filter_map(|line| line.child_by_field_name("path"));
        paths.map(|path| self.text_of(path)).collect()
    }

    /// Each module that Python may load for it. For `from .a import b`, those are `.a` and `.a.b`.
    pub fn imports(&self) -> Vec<String> {
        let mut modules = Vec::new();
        for import in self.all(&["import_statement", "import_from_statement"]) {
            let compact = |node| self.text_of(node).split_whitespace().collect::<String>();
            let mut prefix = String::new();
            if let Some(package) = import.child_by_field_name("module_name") {
                prefix = compact(package);
                modules.push(prefix.clone());
                prefix.extend((!prefix.ends_with('.')).then_some('.'));
            }
            for name in import.children_by_field_name("name", &mut import.walk()) {
                let without_alias = name.child_by_field_name("name").unwrap_or(name);
                modules.push(format!("{prefix}{}", compact(without_alias)));
            }
        }
        modules
    }

    pub fn names(&self) -> Names {
        let mut names = Names::default();
        let mut scope_end = 0;
        for node in self.nodes() {
            let is_within_scope = node.start_byte() < scope_end;
            if SCOPES.contains(&node.kind()) {
                scope_end = scope_end.max(node.end_byte());
            }
            let declared = self.declared_by(node);
            if declared.is_empty() {
                continue;
            }
            let storage = (node.children(&mut node.walk()))
                .find(|child| child.kind() == "storage_class_specifier")
                .map(|child| self.text_of(child));
            let set = match storage {
                Some("extern") if node.kind() == "declaration" => &mut names.external,
                Some("static") => &mut names.own,
                _ if is_within_scope => &mut names.own,
                _ => &mut names.given,
            };
            set.extend(declared.into_iter().map(String::from));
        }
        names
    }

    /// Java's public top-level type, which the file has to be named after. It is read from the tokens, since
    /// one missing brace leaves no declaration whole.
    pub fn public_type(&self) -> Option<&str> {
        let (mut depth, mut is_public, mut is_named_next) = (0, false, false);
        let tokens = self
            .nodes()
            .filter(|it| it.child_count() == 0 && !it.is_missing());
        for token in tokens.filter(|it| !COMMENTS.contains(&it.kind())) {
            match (token.kind(), self.text_of(token)) {
                (_, name) if is_named_next => return Some(name),
                ("{", _) => depth += 1,
                ("}", _) => depth -= 1,
                ("public", _) if depth == 0 => is_public = true,
                (_, "class" | "interface" | "enum" | "record") => {
                    is_named_next = is_public && depth == 0
                }
                _ => {}
            }
        }
        None
    }

    /// The last loop that declares `name` and ends before `at`, in a block that is still open there.
    pub fn loop_declaring(&self, name: &str, at: Range<usize>) -> Option<DeclaringLoop> {
        let loops = self.all(&["for_statement"]).filter_map(|node| {
            let declaration = node.child_by_field_name("initializer")?;
            let block = node
                .parent()
                .filter(|it| it.kind() == "compound_statement")?;
            let fits = node.end_byte() <= at.end
                && at.start < block.end_byte()
                && self.declared_by(declaration).contains(&name);
            fits.then(|| DeclaringLoop {
                start: node.start_byte(),
                declaration: declaration.byte_range(),
            })
        });
        loops.last()
    }

    /// The innermost class of C++ that has a part of its body `at` these bytes.
    pub fn class_at(&self, at: Range<usize>) -> Option<&str> {
        let holds = |class: &Node| {
            let body = class.child_by_field_name("body");
            body.is_some_and(|body| body.start_byte() < at.end && at.start < body.end_byte())
        };
        let class = self
            .all(&["class_specifier", "struct_specifier"])
            .filter(holds)
            .last()?;
        Some(self.text_of(class.child_by_field_name("name")?))
    }

    /// A prototype defines nothing, and so is left out.
    fn declared_by(&self, node: Node) -> Vec<&str> {
        let is_definition = match node.kind() {
            kind if JAVA_TYPES.contains(&kind) => {
                return Vec::from_iter(node.child_by_field_name("name").map(|it| self.text_of(it)));
            }
            "function_definition" => true,
            "declaration" | "field_declaration" | "parameter_declaration" => false,
            _ => return Vec::new(),
        };
        let mut names = Vec::new();
        for mut declarator in node.children_by_field_name("declarator", &mut node.walk()) {
            let mut is_function = false;
            while let Some(inner) = inner_declarator(declarator) {
                is_function = declarator.kind() == "function_declarator" || is_function;
                declarator = inner;
            }
            if is_definition || !is_function {
                names.push(self.text_of(declarator));
            }
        }
        names
    }

    /// In the order of the text, each before its children.
    fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let mut cursor = self.tree.as_ref().map(Tree::walk);
        std::iter::from_fn(move || {
            let walk = cursor.as_mut()?;
            let node = walk.node();
            if !walk.goto_first_child() {
                while !walk.goto_next_sibling() {
                    if !walk.goto_parent() {
                        cursor = None;
                        break;
                    }
                }
            }
            Some(node)
        })
    }

    fn all(&self, kinds: &'static [&'static str]) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(|node| kinds.contains(&node.kind()))
    }

    fn text_of(&self, node: Node) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn line_at(&self, at: usize) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.text.as_bytes()[..at]).count()
    }
}

/// One step towards the name, as from `*rows[8]` to `rows[8]`, or from `Maze::solve` to `solve`.
fn inner_declarator(declarator: Node) -> Option<Node> {
    match declarator.kind() {
        "reference_declarator" | "parenthesized_declarator" | "destructor_name" => {
            declarator.named_child(0)
        }
        _ => (declarator.child_by_field_name("declarator"))
            .or(declarator.child_by_field_name("name")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Syntax::{C, Cpp, Java, Python};

    #[test]
    fn comments_and_literals_are_no_code() {
        for (syntax, source, code) in [
            (C, "a /* b\nc */ d // e", "a     \n     d     "),
            (C, "int a = f(\"x\\\"\", '\"');", "int a = f(\"   \", ' ');"),
            (C, "// a\r\nint b; // c\\\r\nd", "     \nint b;       \n "),
            (Cpp, "int a = 1'000; // b", "int a = 1'000;     "),
            (Python, "a = '#' # b", "a = ' '    "),
        ] {
            let found = Outline::of(syntax, source.as_bytes()).code();
            assert_eq!(String::from_utf8_lossy(&found), code);
        }
    }

    #[test]
    fn definitions_are_told_from_declarations() {
        for (syntax, source, expected) in [
            (
                C,
                "int dfs(int r) { int i; return go(i); }",
                ["dfs", "i r", ""],
            ),
            (C, "int dfs(int); extern char grid[8][8];", ["", "", "grid"]),
            (
                C,
                "int n, m = 2; static char *rows[N];",
                ["m n", "rows", ""],
            ),
            (
                Cpp,
                "namespace a { bool &Maze::solve() const {} }",
                ["solve", "", ""],
            ),
            (
                Cpp,
                "struct A { int n; int f(); int g() {} };",
                ["", "g n", ""],
            ),
            (
                Java,
                "import a.B; class C { enum D {} } record E() {}",
                ["C E", "D", ""],
            ),
        ] {
            let names = Outline::of(syntax, source.as_bytes()).names();
            let found =
                [names.given, names.own, names.external].map(|set| Vec::from_iter(set).join(" "));
            assert_eq!(found, expected, "{source}");
        }
    }

    #[test]
    fn an_import_may_name_a_module_or_something_within_one() {
        let source =
            b"import a.b as c, d\nfrom e import (\n f as g,\n)\nfrom . import h\n# import i\n";
        assert_eq!(
            Outline::of(Python, source).imports(),
            ["a.b", "d", "e", "e.f", ".", ".h"]
        );
    }

    #[test]
    fn only_a_real_top_level_public_type_names_the_file() {
        let decoys = r#"/* public class A */ // public class B
            class C { char c = '}'; String s = "\"} public class D"; public class E {} }"#;
        for (rest, expected) in [
            ("", None),
            ("public final class Dog_1{}", Some("Dog_1")),
            (
                "public class /* it */ Dog { void f() { if (a { ",
                Some("Dog"),
            ),
        ] {
            let outline = Outline::of(Java, format!("{decoys} {rest}").as_bytes());
            assert_eq!(outline.public_type(), expected, "{rest}");
        }
    }
}
