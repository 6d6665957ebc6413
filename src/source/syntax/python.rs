//! Python's grammar.

use super::{Shape, Shapes};

pub const SHAPES: Shapes = &[
    (Shape::Function, "function_definition"),
    // The whole list, since a plain parameter is only a name.
    (Shape::Parameter, "parameters"),
    (Shape::Class, "class_definition"),
    (Shape::Decorator, "decorator"),
    (Shape::Block, "block module"),
    (Shape::Global, "global_statement nonlocal_statement"),
    (Shape::Throw, "raise_statement"),
    (Shape::If, "elif_clause"),
    (Shape::ForEach, "for_statement"),
    (Shape::Generator, "for_in_clause"),
    (
        Shape::Assignment,
        "assignment augmented_assignment named_expression",
    ),
    (Shape::Ternary, "conditional_expression"),
    (
        Shape::Binary,
        "binary_operator boolean_operator comparison_operator",
    ),
    (Shape::Unary, "unary_operator not_operator"),
    (Shape::Call, "call"),
    (Shape::Index, "subscript"),
    (Shape::Member, "attribute"),
    (
        Shape::List,
        "list tuple expression_list pattern_list tuple_pattern list_pattern",
    ),
    (Shape::Number, "integer"),
    (Shape::Text, "string"),
    (Shape::Constant, "type case_pattern"),
];
