//! Java's grammar.

use super::{Shape, Shapes};

pub const SHAPES: Shapes = &[
    (
        Shape::Function,
        "method_declaration constructor_declaration lambda_expression",
    ),
    (Shape::Parameter, "formal_parameter"),
    (
        Shape::Class,
        "class_declaration record_declaration enum_declaration",
    ),
    (Shape::Block, "block constructor_body"),
    (
        Shape::Declaration,
        "field_declaration local_variable_declaration",
    ),
    (Shape::Throw, "throw_statement"),
    (Shape::Case, "switch_block_statement_group"),
    (Shape::For, "for_statement"),
    (Shape::ForEach, "enhanced_for_statement"),
    (Shape::Assignment, "assignment_expression"),
    (Shape::Ternary, "ternary_expression"),
    (Shape::Binary, "binary_expression"),
    (Shape::Unary, "unary_expression"),
    (Shape::Step, "update_expression"),
    (Shape::Call, "method_invocation"),
    (Shape::New, "object_creation_expression"),
    (Shape::Index, "array_access"),
    (Shape::Extent, "dimensions_expr"),
    (Shape::Member, "field_access"),
    (Shape::List, "array_initializer"),
    (Shape::Number, "decimal_integer_literal"),
    (Shape::Text, "string_literal character_literal"),
    (Shape::Constant, "switch_label annotation"),
];
