//! One vocabulary for four grammars. The grammars' own words appear only in this folder.

mod c;
mod java;
mod outline;
mod python;

pub use outline::{Names, Outline};

pub(super) use c::{Macro, with_comparisons_exposed, with_macros_exposed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    C,
    Cpp,
    Java,
    Python,
}

/// What a node is, in any of the languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Also a lambda that can hold statements.
    Function,
    Parameter,
    Class,
    Macro,
    Decorator,
    Block,
    Declaration,
    /// A declarator that adds an index: an array or a pointer.
    Dimension,
    /// A declarator with parameters.
    Signature,
    /// Python's `global` and `nonlocal`.
    Global,
    /// An expression as a statement.
    Simple,
    Return,
    Break,
    Continue,
    Throw,
    If,
    Else,
    Switch,
    Case,
    While,
    For,
    ForEach,
    /// The `for` of a comprehension.
    Generator,
    Assignment,
    Ternary,
    Binary,
    Unary,
    /// `++` or `--`.
    Step,
    Call,
    /// Java's `new` of an object.
    New,
    Arguments,
    Index,
    /// The size of an array that Java makes with `new`.
    Extent,
    Member,
    Parens,
    /// A tuple, a list, or values between braces.
    List,
    Name,
    /// The name of a field or a type.
    Label,
    Number,
    Bool,
    /// A string or a character.
    Text,
    /// What the compiler works out, such as `sizeof` or a template's arguments.
    Constant,
    /// Punctuation, an operator or a keyword.
    Token,
    Other,
}

/// What a node is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Condition,
    Then,
    Else,
    Body,
    Left,
    Value,
    Type,
    /// Leads to the name of what is called or declared.
    Name,
    Object,
    Arguments,
    Size,
    Other,
}

/// Each shape, with the grammar's words for it.
type Shapes = &'static [(Shape, &'static str)];

/// The words on which the grammars agree.
const SHARED: Shapes = &[
    (Shape::Simple, "expression_statement"),
    (Shape::Return, "return_statement"),
    (Shape::Break, "break_statement"),
    (Shape::Continue, "continue_statement"),
    (Shape::If, "if_statement"),
    (Shape::Else, "else_clause"),
    (Shape::Switch, "switch_statement switch_expression"),
    (Shape::While, "while_statement do_statement"),
    (Shape::Arguments, "argument_list"),
    (Shape::Parens, "parenthesized_expression"),
    (Shape::Name, "identifier"),
    (Shape::Label, "field_identifier type_identifier"),
    (Shape::Bool, "true false"),
];

impl Part {
    pub(super) fn of(field: Option<&str>) -> Self {
        match field.unwrap_or_default() {
            "condition" => Self::Condition,
            "consequence" => Self::Then,
            "alternative" => Self::Else,
            "body" => Self::Body,
            "left" => Self::Left,
            "right" | "value" | "default_value" => Self::Value,
            "type" => Self::Type,
            "name" | "declarator" | "function" | "field" | "attribute" => Self::Name,
            "object" => Self::Object,
            "arguments" => Self::Arguments,
            "size" => Self::Size,
            _ => Self::Other,
        }
    }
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

    pub(super) fn grammar(self) -> (tree_sitter::Language, Shapes) {
        match self {
            Self::C => (tree_sitter_c::LANGUAGE.into(), c::SHAPES),
            Self::Cpp => (tree_sitter_cpp::LANGUAGE.into(), c::SHAPES),
            Self::Java => (tree_sitter_java::LANGUAGE.into(), java::SHAPES),
            Self::Python => (tree_sitter_python::LANGUAGE.into(), python::SHAPES),
        }
    }

    pub fn is_c(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    pub fn and(self) -> &'static str {
        if self == Self::Python { "and" } else { "&&" }
    }

    pub fn or(self) -> &'static str {
        if self == Self::Python { "or" } else { "||" }
    }

    pub fn bool(self, value: bool) -> &'static str {
        let [no, yes] = match self {
            Self::C => ["0", "1"],
            Self::Cpp | Self::Java => ["false", "true"],
            Self::Python => ["False", "True"],
        };
        if value { yes } else { no }
    }

    pub fn statement(self, text: &str) -> String {
        let end = if self == Self::Python { "" } else { ";" };
        format!("{text}{end}")
    }

    /// A tab at the start of a line stands for one level of indentation.
    pub fn when(self, condition: &str, statement: &str) -> String {
        if self == Self::Python {
            format!("if {condition}:\n\t{statement}")
        } else {
            format!("if ({condition}) {statement}")
        }
    }
}

/// A text of the same length. In a legacy encoding, each byte outside ASCII is an underscore.
pub(super) fn parsable(bytes: &[u8]) -> String {
    let masked = |&byte: &u8| {
        if byte.is_ascii() {
            char::from(byte)
        } else {
            '_'
        }
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(masked).collect(), String::from)
}

/// Whether it is a branch of the preprocessor's.
pub(super) fn is_conditional(node: tree_sitter::Node) -> bool {
    [
        "preproc_if",
        "preproc_ifdef",
        "preproc_elif",
        "preproc_else",
    ]
    .contains(&node.kind())
}

/// `None` for a comment.
pub(super) fn shape_of(node: tree_sitter::Node, shapes: Shapes) -> Option<Shape> {
    if node.is_extra() && !node.is_error() {
        return None;
    }
    if !node.is_named() {
        return Some(Shape::Token);
    }
    let is_listed = |words: &str| words.split_whitespace().any(|word| word == node.kind());
    let mut all = shapes.iter().chain(SHARED);
    Some(
        all.find(|(_, words)| is_listed(words))
            .map_or(Shape::Other, |found| found.0),
    )
}
