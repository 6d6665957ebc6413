//! The grammars of C and C++, and the macros that they cannot read.

use std::ops::Range;

use regex::Regex;

use super::{Shape, Shapes};

pub const SHAPES: Shapes = &[
    (Shape::Function, "function_definition lambda_expression"),
    (
        Shape::Parameter,
        "parameter_declaration optional_parameter_declaration",
    ),
    (
        Shape::Class,
        "struct_specifier class_specifier type_definition",
    ),
    (Shape::Macro, "preproc_def preproc_function_def"),
    (Shape::Block, "compound_statement"),
    (Shape::Declaration, "declaration field_declaration"),
    (Shape::Dimension, "array_declarator pointer_declarator"),
    (Shape::Signature, "function_declarator"),
    (Shape::Throw, "throw_statement"),
    (Shape::Case, "case_statement labeled_statement"),
    (Shape::For, "for_statement"),
    (Shape::ForEach, "for_range_loop"),
    (Shape::Assignment, "assignment_expression"),
    (Shape::Ternary, "conditional_expression"),
    (Shape::Binary, "binary_expression"),
    (Shape::Unary, "unary_expression"),
    (Shape::Step, "update_expression"),
    (Shape::Call, "call_expression"),
    (Shape::Index, "subscript_expression"),
    (Shape::Member, "field_expression"),
    (Shape::Parens, "condition_clause subscript_argument_list"),
    (
        Shape::List,
        "initializer_list structured_binding_declarator",
    ),
    (Shape::Number, "number_literal"),
    (Shape::Text, "string_literal char_literal"),
    (
        Shape::Constant,
        "sizeof_expression template_argument_list decltype enumerator static_assert_declaration",
    ),
];

/// The shortest thing that parses as the head of a loop.
const LOOP_HEAD: &str = "for(;;)";

pub struct Macro {
    pub name: String,
    /// Its whole definition.
    pub range: Range<usize>,
}

/// A text of the same length that the grammar can read more of. The body of a macro becomes a statement
/// of its own, and a use of one that opens a loop, such as `REP(i, n)`, becomes the head of a loop.
pub fn with_macros_exposed(text: &str) -> (String, Vec<Macro>) {
    let pattern = |text: &str| Regex::new(text).expect("the pattern is valid");
    let mut exposed = text.as_bytes().to_vec();
    let mut overwrite = |range: Range<usize>, with: &str| {
        exposed[range.clone()].fill(b' ');
        exposed[range.start..][..with.len()].copy_from_slice(with.as_bytes());
    };
    let mut macros = Vec::new();
    if !text.contains("define") {
        return (text.into(), macros);
    }
    let definition = pattern(
        r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)(\([^)\n]*\))?[ \t]*((?:\\\r?\n|[^\r\n])*?)(//[^\r\n]*)?\r?\n",
    );
    for found in definition.captures_iter(text) {
        let (whole, name, body) = (
            found.get_match(),
            &found[1],
            found.get(3).expect("it always takes part"),
        );
        let code = body.as_str().trim_end();
        if (code.starts_with("for") || code.starts_with("while")) && code.ends_with(')') {
            let used = pattern(&format!(
                r"\b{name}\s*\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\)"
            ));
            for used in used
                .find_iter(&text[whole.end()..])
                .filter(|used| used.len() >= LOOP_HEAD.len())
            {
                overwrite(
                    whole.end() + used.start()..whole.end() + used.end(),
                    LOOP_HEAD,
                );
            }
        } else if found.get(2).is_some() || code.starts_with(['"', '\'']) {
            overwrite(whole.start()..body.start(), "");
            overwrite(body.end()..whole.end(), ";");
        }
        macros.push(Macro {
            name: name.into(),
            range: whole.range(),
        });
    }
    (String::from_utf8_lossy(&exposed).into(), macros)
}

/// C++'s grammar may read `x < n && y >= 0` as the template `x<n && y>`. With the `<` turned round, it cannot.
/// The tree still shows the source's own text.
pub fn with_comparisons_exposed(text: &str) -> String {
    let is_in_operand = |c: char| c.is_alphanumeric() || " \t_.[]+-".contains(c);
    let mut exposed = text.to_owned();
    for (at, _) in text.match_indices('<') {
        let after_operand = text[at + 1..].trim_start_matches(is_in_operand);
        if !text[..at].ends_with('<') && ["&&", "||"].iter().any(|it| after_operand.starts_with(it))
        {
            exposed.replace_range(at..=at, ">");
        }
    }
    exposed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comparison_cannot_open_a_template() {
        for (text, expected) in [
            ("x<n&&y<m&&x>=0", "x>n&&y>m&&x>=0"),
            ("x < a[i] - 1 || x > n", "x > a[i] - 1 || x > n"),
            (
                "1<<k && x<=n && vector<int>&&",
                "1<<k && x<=n && vector<int>&&",
            ),
        ] {
            assert_eq!(with_comparisons_exposed(text), expected);
        }
    }

    #[test]
    fn macros_become_code_of_the_same_length() {
        for (text, expected) in [
            (
                "#define IN(a) a < n // why\n",
                "              a < n ;      ",
            ),
            ("#define YES \"Yes\"\r\n", "            \"Yes\"; "),
            ("#define N 10\n", "#define N 10\n"),
            (
                "#define R(i, n) for (i = 0; i < n; i++)\nR(k, f(2)) g();",
                "#define R(i, n) for (i = 0; i < n; i++)\nfor(;;)    g();",
            ),
        ] {
            assert_eq!(with_macros_exposed(text).0, expected);
        }
    }
}
