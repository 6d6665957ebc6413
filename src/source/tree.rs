//! One view of the four grammars' trees.

use std::ops::Range;

/// No solution to this problem is longer or deeper, and the work on a source grows faster than it.
const MOST_BYTES: usize = 64 * 1024;
const MOST_DEPTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    C,
    Cpp,
    Java,
    Python,
}

impl Syntax {
    /// By the language's key in the table.
    pub fn of(language: &str) -> Option<Self> {
        match language {
            "c" => Some(Self::C),
            "cpp" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "python" | "pypy" => Some(Self::Python),
            _ => None,
        }
    }

    pub fn is_c(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    pub(super) fn and(self) -> &'static str {
        if self == Self::Python { "and" } else { "&&" }
    }

    pub(super) fn or(self) -> &'static str {
        if self == Self::Python { "or" } else { "||" }
    }

    pub(super) fn truth(self, value: bool) -> &'static str {
        match (self, value) {
            (Self::C, true) => "1",
            (Self::C, false) => "0",
            (Self::Python, true) => "True",
            (Self::Python, false) => "False",
            (_, true) => "true",
            (_, false) => "false",
        }
    }

    pub(super) fn statement(self, text: &str) -> String {
        if self == Self::Python {
            text.into()
        } else {
            format!("{text};")
        }
    }

    /// In Python, the second line begins with a tab for one level of indentation.
    pub(super) fn when(self, condition: &str, statement: &str) -> String {
        if self == Self::Python {
            format!("if {condition}:\n\t{statement}")
        } else {
            format!("if ({condition}) {statement}")
        }
    }

    fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::C => tree_sitter_c::LANGUAGE.into(),
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::Java => tree_sitter_java::LANGUAGE.into(),
            Self::Python => tree_sitter_python::LANGUAGE.into(),
        }
    }
}

pub struct Source {
    pub syntax: Syntax,
    pub bytes: Vec<u8>,
    /// As long as `bytes`. In a legacy encoding, each byte outside ASCII is an underscore.
    pub(super) text: String,
    tree: tree_sitter::Tree,
}

impl Source {
    /// `None` past the limits on length and depth. What cannot be parsed is only left unedited.
    pub fn parse(syntax: Syntax, bytes: Vec<u8>) -> Option<Self> {
        if bytes.len() > MOST_BYTES || bytes.contains(&0) {
            return None;
        }
        let masked = |&byte: &u8| {
            if byte.is_ascii() {
                char::from(byte)
            } else {
                '_'
            }
        };
        let text = match str::from_utf8(&bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().map(masked).collect(),
        };
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&syntax.grammar()).ok()?;
        let tree = parser.parse(&text, None)?;
        let source = Self {
            syntax,
            bytes,
            text,
            tree,
        };
        let mut level = vec![source.root()];
        for _ in 0..MOST_DEPTH {
            level = level.into_iter().flat_map(Node::children).collect();
        }
        if level.is_empty() { Some(source) } else { None }
    }

    /// Whether all of it could be parsed.
    pub fn is_whole(&self) -> bool {
        !self.root().is_broken()
    }

    pub(super) fn root(&self) -> Node<'_> {
        Node {
            inner: self.tree.root_node(),
            source: self,
        }
    }

    pub(super) fn all(&self, shape: Shape) -> Vec<Node<'_>> {
        self.root().all(shape)
    }

    pub(super) fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Before the line's CR or LF.
    pub(super) fn line_end(&self, at: usize) -> usize {
        self.text[at..]
            .find(['\r', '\n'])
            .map_or(self.text.len(), |length| at + length)
    }

    pub(super) fn line_break(&self) -> &'static str {
        if self.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// Counted from 1.
    pub fn line_at(&self, at: usize) -> usize {
        1 + self.text[..at].matches('\n').count()
    }
}

/// What a node is, in any of the languages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Function,
    Block,
    Declaration,
    /// An expression as a statement.
    Simple,
    Return,
    /// `break` or `continue`.
    Jump,
    If,
    Loop,
    Assignment,
    Binary,
    Unary,
    /// `++` or `--`.
    Step,
    Call,
    Index,
    Member,
    Parens,
    Name,
    Number,
    Truth,
    /// A string or a character.
    Text,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    inner: tree_sitter::Node<'a>,
    source: &'a Source,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl<'a> Node<'a> {
    /// The grammar's own word.
    pub fn kind(self) -> &'a str {
        self.inner.kind()
    }

    pub fn shape(self) -> Shape {
        match self.kind() {
            // Without a type, it is a macro for a loop, as in `rep(i, n) {`.
            "function_definition" if self.source.syntax.is_c() && self.field("type").is_none() => {
                Shape::Other
            }
            "function_definition" | "method_declaration" => Shape::Function,
            "compound_statement" | "block" | "module" => Shape::Block,
            "declaration" | "field_declaration" | "local_variable_declaration" => {
                Shape::Declaration
            }
            "expression_statement" => Shape::Simple,
            "return_statement" => Shape::Return,
            "break_statement" | "continue_statement" => Shape::Jump,
            "if_statement" => Shape::If,
            "for_statement"
            | "while_statement"
            | "do_statement"
            | "for_range_loop"
            | "enhanced_for_statement" => Shape::Loop,
            "assignment_expression" | "assignment" | "augmented_assignment" => Shape::Assignment,
            "binary_expression"
            | "binary_operator"
            | "boolean_operator"
            | "comparison_operator" => Shape::Binary,
            "unary_expression" | "unary_operator" | "not_operator" => Shape::Unary,
            "update_expression" => Shape::Step,
            "call_expression" | "method_invocation" | "call" => Shape::Call,
            "subscript_expression" | "array_access" | "subscript" => Shape::Index,
            "field_expression" | "field_access" | "attribute" => Shape::Member,
            "parenthesized_expression" | "condition_clause" => Shape::Parens,
            "identifier" => Shape::Name,
            "number_literal" | "decimal_integer_literal" | "integer" => Shape::Number,
            "true" | "false" => Shape::Truth,
            "string_literal" | "char_literal" | "character_literal" | "string" => Shape::Text,
            _ => Shape::Other,
        }
    }

    pub fn is(self, shape: Shape) -> bool {
        self.shape() == shape
    }

    /// A statement that declares nothing, and that was parsed whole.
    pub fn is_action(self) -> bool {
        use Shape::{If, Jump, Loop, Return, Simple};
        matches!(self.shape(), Simple | Return | Jump | If | Loop) && !self.is_broken()
    }

    pub fn is_broken(self) -> bool {
        self.inner.has_error()
    }

    pub fn range(self) -> Range<usize> {
        self.inner.byte_range()
    }

    pub fn start(self) -> usize {
        self.inner.start_byte()
    }

    pub fn end(self) -> usize {
        self.inner.end_byte()
    }

    pub fn text(self) -> &'a str {
        self.source.text.get(self.range()).unwrap_or_default()
    }

    pub fn holds(self, other: Self) -> bool {
        self.start() <= other.start() && other.end() <= self.end()
    }

    /// The blanks that begin its first line.
    pub fn indentation(self) -> &'a str {
        let line = &self.source.text[self.source.line_start(self.start())..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn begins_line(self) -> bool {
        self.source.line_start(self.start()) + self.indentation().len() == self.start()
    }

    fn wrap(self, inner: tree_sitter::Node<'a>) -> Self {
        Self { inner, ..self }
    }

    pub fn field(self, name: &str) -> Option<Self> {
        Some(self.wrap(self.inner.child_by_field_name(name)?))
    }

    pub fn fields(self, name: &str) -> Vec<Self> {
        let mut cursor = self.inner.walk();
        let found = self.inner.children_by_field_name(name, &mut cursor);
        found.map(|inner| self.wrap(inner)).collect()
    }

    pub fn parent(self) -> Option<Self> {
        Some(self.wrap(self.inner.parent()?))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    pub fn enclosing(self, shape: Shape) -> Option<Self> {
        self.ancestors().find(|node| node.is(shape))
    }

    /// With punctuation and keywords, but without comments.
    pub fn tokens_and_children(self) -> Vec<Self> {
        let mut cursor = self.inner.walk();
        let all = self
            .inner
            .children(&mut cursor)
            .map(|inner| self.wrap(inner));
        all.filter(|node| !node.kind().ends_with("comment"))
            .collect()
    }

    pub fn children(self) -> Vec<Self> {
        let mut children = self.tokens_and_children();
        children.retain(|node| node.inner.is_named());
        children
    }

    /// Itself and all below it, in the order of the text.
    pub fn descendants(self) -> Vec<Self> {
        let mut found = Vec::new();
        let mut waiting = vec![self];
        while let Some(node) = waiting.pop() {
            found.push(node);
            waiting.extend(node.children().into_iter().rev());
        }
        found
    }

    pub fn all(self, shape: Shape) -> Vec<Self> {
        let mut found = self.descendants();
        found.retain(|node| node.is(shape));
        found
    }

    /// Python's `a < b < c` has two.
    pub fn operators(self) -> Vec<Self> {
        let mut operators = self.tokens_and_children();
        operators.retain(|node| !node.inner.is_named());
        operators
    }

    pub fn operator(self) -> &'a str {
        self.operators()
            .first()
            .map_or("", |operator| operator.text())
    }

    /// Without the parentheses round it.
    pub fn bare(self) -> Self {
        match self.children()[..] {
            [inner] if self.is(Shape::Parens) => inner.bare(),
            _ => self,
        }
    }

    /// Of a call or a function, without any class or object.
    pub fn name(self) -> &'a str {
        let mut node = self;
        let inward = ["name", "function", "declarator", "field", "attribute"];
        while let Some(inner) = inward.iter().find_map(|field| node.field(field)) {
            node = inner;
        }
        node.text()
    }

    pub fn arguments(self) -> Vec<Self> {
        self.field("arguments")
            .map(Self::children)
            .unwrap_or_default()
    }

    /// For `a[x][y]`, that is `a` and then `x` and `y`. For anything else, itself alone.
    pub fn array_and_indices(self) -> (Self, Vec<Self>) {
        let (mut array, mut indices) = (self, Vec::new());
        while array.is(Shape::Index)
            && let [inner, mut index] = array.children()[..]
        {
            if index.kind() == "subscript_argument_list"
                && let [only] = index.children()[..]
            {
                index = only;
            }
            indices.insert(0, index);
            array = inner;
        }
        (array, indices)
    }

    /// Whether it is this one letter, in either kind of quotes.
    pub fn is_letter(self, letter: char) -> bool {
        self.is(Shape::Text) && self.text().len() == 3 && self.text()[1..].starts_with(letter)
    }

    /// The names in a tuple, or else itself.
    pub fn parts(self) -> Vec<Self> {
        match self.kind() {
            "pattern_list" | "expression_list" | "tuple" | "tuple_pattern" | "list_pattern" => {
                self.children()
            }
            _ => vec![self],
        }
    }
}
