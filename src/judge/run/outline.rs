//! What a source says of itself, as far as its words show it: where it starts, what it defines, and
//! which files it names. No parser is used, because most languages here have none.

use std::collections::HashSet;

use tempter_plumbing::encoding;

const ENTRY_POINTS: [&str; 3] = ["main", "Main", "_tmain"];
/// The word after one of these is the name of something that is being defined.
const DEFINING_WORDS: [&str; 11] = [
    "class",
    "struct",
    "interface",
    "enum",
    "record",
    "object",
    "fun",
    "func",
    "type",
    "val",
    "var",
];
const IMPORTING_WORDS: [&str; 5] = ["import", "from", "require", "mod", "uses"];

#[derive(Default)]
pub struct Outline {
    pub has_entry_point: bool,
    /// Outside comments and literals, in a language with C's comments.
    pub words: HashSet<String>,
    /// Its functions, types and global variables. A declaration alone does not count.
    pub definitions: HashSet<String>,
    /// The paths in its `#include "…"` lines.
    pub includes: Vec<String>,
    /// The words of its lines that import something.
    pub imports: HashSet<String>,
}

impl Outline {
    pub fn of(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(&encoding::decode(bytes)).replace('\r', "\n");
        let mut outline = Self::default();
        for line in text.lines() {
            let directive = line.trim_start().strip_prefix('#').unwrap_or_default();
            if directive.trim_start().starts_with("include") {
                let path = line.split(['"', '<', '>']).nth(1);
                outline
                    .includes
                    .extend(path.map(|path| path.replace('\\', "/")));
            }
            let words = line.split(|c: char| !is_word_char(c) && c != '-');
            let imported = words.skip_while(|word| !IMPORTING_WORDS.contains(word));
            outline.imports.extend(imported.map(String::from));
        }
        outline.read_code(&tokens(&without_comments_and_literals(&text)));
        outline
    }

    fn read_code(&mut self, tokens: &[&str]) {
        // Outside braces: the names in this statement so far, and how deep in brackets it is.
        let mut statement: Vec<&str> = Vec::new();
        let (mut braces, mut brackets) = (0, 0);
        for (index, &token) in tokens.iter().enumerate() {
            let next = tokens.get(index + 1).copied().unwrap_or_default();
            if token.starts_with(is_word_char) {
                self.words.insert(token.into());
                self.has_entry_point |= ENTRY_POINTS.contains(&token) && next == "(";
                let is_named = DEFINING_WORDS.contains(&token) && next.starts_with(is_word_char);
                if is_named && (braces == 0 || token == "class") {
                    self.definitions.insert(next.into());
                }
                let is_declared = ["(", "[", "=", ",", ";"].contains(&next) || token == "extern";
                let is_number = token.starts_with(|c: char| c.is_ascii_digit());
                if braces == 0 && brackets == 0 && is_declared && !is_number {
                    statement.push(token);
                }
                continue;
            }
            let is_prototype = token == ";" && index > 0 && tokens[index - 1] == ")";
            if braces == 0 && ["{", ";"].contains(&token) {
                if !is_prototype && !statement.contains(&"extern") {
                    self.definitions
                        .extend(statement.iter().map(|&name| name.into()));
                }
                statement.clear();
            }
            match token {
                "{" => braces += 1,
                "}" => braces -= 1,
                "(" | "[" => brackets += 1,
                ")" | "]" => brackets -= 1,
                _ => {}
            }
        }
    }
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Each word, and each other character but blanks.
pub fn tokens(code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let word_end = rest.find(|c| !is_word_char(c)).unwrap_or(rest.len());
        let (token, after) = rest.split_at(word_end.max(first.len_utf8()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

/// A line for the preprocessor counts as a comment.
pub fn without_comments_and_literals(mut rest: &str) -> String {
    const PAIRS: [(&str, &str); 6] = [
        ("//", "\n"),
        ("#", "\n"),
        ("/*", "*/"),
        ("\"\"\"", "\"\"\""),
        ("\"", "\""),
        ("'", "'"),
    ];
    let mut code = String::new();
    while let Some(start) = rest.find(['/', '#', '"', '\'']) {
        code += &rest[..start];
        rest = &rest[start..];
        let Some((open, close)) = PAIRS.into_iter().find(|(open, _)| rest.starts_with(open)) else {
            code.push('/');
            rest = &rest[1..];
            continue;
        };
        // So a stray quote, as in the number 1'000, hides only the rest of its line.
        let ends_with_line = close.len() == 1;
        let mut chars = rest[open.len()..].chars();
        while !chars.as_str().starts_with(close) {
            match chars.next() {
                None => break,
                Some('\n') if ends_with_line => break,
                Some('\\') if open == close => _ = chars.next(),
                Some(_) => {}
            }
        }
        rest = chars.as_str().strip_prefix(close).unwrap_or(chars.as_str());
        code.push(' ');
    }
    code + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn definitions_are_told_from_declarations() {
        for (source, expected) in [
            ("int dfs(int r, int c) { int i; return go(i); }", "dfs"),
            ("int dfs(int r, int c); extern char grid[8][8];", ""),
            ("#include <a.h>\nint n, m = 2; char grid[N][N];", "grid m n"),
            ("bool Maze::solve(int t) const { }", "solve"),
            ("// int old() {}\nchar *s = \"f() {\";", "s"),
            (
                "namespace Lab { public class Maze { void Run() {} } }",
                "Maze",
            ),
        ] {
            let mut found = Vec::from_iter(Outline::of(source.as_bytes()).definitions);
            found.sort();
            assert_eq!(found.join(" "), expected, "{source}");
        }
    }

    #[test]
    fn an_entry_point_counts_only_in_code() {
        for (source, expected) in [
            ("int x = 1'000;\nint main () {}", true),
            (
                "/* int main() {} */ int solve() { puts(\"main()\"); }",
                false,
            ),
            ("int domain(int x) {}", false),
        ] {
            assert_eq!(
                Outline::of(source.as_bytes()).has_entry_point,
                expected,
                "{source}"
            );
        }
    }
}
