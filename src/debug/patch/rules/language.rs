//! Traps of the language, which have nothing to do with mazes.

use super::*;

/// `if (x);`, whose body is the empty statement.
pub const REMOVE_STRAY_SEMICOLON: Rule = Rule {
    name: "remove-stray-semicolon",
    message: "Remove this `;`. It ends the statement, so what follows always runs, and runs once.",
    needs_own_build: true,
    edits: remove_stray_semicolon,
    ..NAMED
};

fn remove_stray_semicolon(solution: &Solution) -> Vec<Edit> {
    let is_empty_body =
        |node: &Node| node.text() == ";" && (node.plays(Part::Then) || node.plays(Part::Body));
    solution
        .code()
        .filter(is_empty_body)
        .map(|body| Edit::replace(body, ""))
        .collect()
}

/// A `case` that falls through to the next.
pub const ADD_BREAK: Rule = Rule {
    name: "add-break",
    message: "End this `case` with `break`. Without it, the next one runs too.",
    edits: add_break,
    ..NAMED
};

fn add_break(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for switch in solution.all(Shape::Switch) {
        let mut cases = switch.all(Shape::Case);
        cases.pop();
        let lasts = cases.into_iter().filter_map(Node::last_child);
        let breaks: Vec<Edit> = lasts
            .filter(|last| last.is(Shape::Simple))
            .map(|last| Edit::replace(last, format!("{} break;", last.text())))
            .collect();
        edits.extend(each_and_all(breaks));
    }
    edits
}

/// A function with a type that can run off its end. That is undefined, and `-O2` makes use of it.
pub const RETURN_A_VALUE: Rule = Rule {
    name: "return-a-value",
    message: "Return a value at the end. A function with a type has to, and an optimised program goes astray without it.",
    signs: &[Sign::Clue(ClueKind::DependsOnOptimisation)],
    needs_own_build: true,
    edits: return_a_value,
    ..NAMED
};

fn return_a_value(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for function in solution
        .source
        .all(Shape::Function)
        .into_iter()
        .filter(|it| it.name() != "main" && solution.syntax.is_c())
    {
        let has_value = function
            .part(Part::Type)
            .is_some_and(|it| ["int", "bool"].contains(&it.text()));
        if let Some(last) = function.part(Part::Body).and_then(Node::last_child)
            && has_value
            && !always_returns(last)
        {
            edits.push(Edit::after(last, &solution.exit(last, false)));
        }
    }
    edits
}

fn always_returns(statement: Node) -> bool {
    match statement.shape() {
        Shape::Return => true,
        Shape::If => [Part::Then, Part::Else]
            .iter()
            .all(|&branch| statement.part(branch).is_some_and(always_returns)),
        Shape::Block | Shape::Else => statement.last_child().is_some_and(always_returns),
        _ => false,
    }
}

/// `if (a = b)`.
pub const COMPARE_NOT_ASSIGN: Rule = Rule {
    name: "compare-not-assign",
    message: "Compare with `==`. A single `=` stores the value.",
    edits: compare_not_assign,
    ..NAMED
};

fn compare_not_assign(solution: &Solution) -> Vec<Edit> {
    let tested = solution
        .all(Shape::Assignment)
        .filter(|node| node.operator() == "=" && node.is_clause());
    tested
        .map(|assignment| Edit::replace(assignment.operators()[0], "=="))
        .collect()
}

/// Java's `==` on strings.
pub const COMPARE_STRINGS: Rule = Rule {
    name: "compare-strings",
    message: "Compare strings with `equals`. `==` only asks whether they are the same object.",
    edits: compare_strings,
    ..NAMED
};

fn compare_strings(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for test in solution.code().filter(|_| solution.syntax == Syntax::Java) {
        let not = match test.operator() {
            "==" => "",
            "!=" => "!",
            _ => continue,
        };
        if let [left, right] = test.children()[..]
            && [left, right]
                .iter()
                .any(|side| side.text().starts_with('"'))
        {
            edits.push(Edit::replace(
                test,
                format!("{not}{}.equals({})", left.text(), right.text()),
            ));
        }
    }
    each_and_all(edits)
}

/// A line of Python that is one level too deep, or not deep enough.
pub const FIX_INDENTATION: Rule = Rule {
    name: "fix-indentation",
    message: "Change the indentation of this line, so that it belongs to the right block.",
    tier: Tier::Small,
    edits: fix_indentation,
    ..NAMED
};

fn fix_indentation(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let is_own_line =
        |node: &Node| node.is_statement() && node.begins_line() && !node.text().contains('\n');
    for statement in solution
        .code()
        .filter(|node| solution.syntax == Syntax::Python && is_own_line(node))
    {
        let Some(previous) = statement.earlier_siblings().next_back() else {
            continue;
        };
        let outer = statements_round(statement)
            .nth(1)
            .filter(|outer| outer.end() == statement.end());
        let inner = previous
            .part(Part::Body)
            .or(previous.part(Part::Then))
            .filter(|body| body.end() == previous.end());
        for like in outer.into_iter().chain(inner) {
            let start = solution.source.line_start(statement.start());
            edits.push(Edit::splice(start..statement.start(), like.indentation()));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, CPP, restores, writes};

    #[test]
    fn remove_stray_semicolon_fixes_its_fault() {
        restores(
            &REMOVE_STRAY_SEMICOLON,
            C,
            &[("(step == t)", "(step == t);")],
        );
    }

    #[test]
    fn add_break_fixes_its_fault() {
        let method = "void f(int d) { switch (d) { case 0: x++; break; case 1: x--; break; default: y++; } }";
        restores(&ADD_BREAK, (Syntax::C, method), &[("x++; break;", "x++;")]);
        let class = format!("class A {{ {method} }}").leak();
        restores(&ADD_BREAK, (Syntax::Java, class), &[(" break;", "")]);
    }

    #[test]
    fn return_a_value_fixes_its_fault() {
        writes(
            &RETURN_A_VALUE,
            CPP,
            &[("void dfs", "bool dfs")],
            "    }\n    return false;\n}",
        );
    }

    #[test]
    fn compare_not_assign_fixes_its_fault() {
        restores(&COMPARE_NOT_ASSIGN, C, &[("(step == t)", "(step = t)")]);
    }

    #[test]
    fn compare_strings_fixes_its_fault() {
        let right =
            r#"class A { boolean f(String s) { return s.equals("D") || !s.equals("X"); } }"#;
        let mistakes = [
            (r#"s.equals("D")"#, r#"s == "D""#),
            (r#"!s.equals("X")"#, r#"s != "X""#),
        ];
        restores(&COMPARE_STRINGS, (Syntax::Java, right), &mistakes);
    }

    #[test]
    fn fix_indentation_fixes_its_fault() {
        let right = (
            Syntax::Python,
            "def f():\n    for d in a:\n        g()\n        h()\n    k()\n",
        );
        restores(&FIX_INDENTATION, right, &[("    k()", "        k()")]);
        restores(&FIX_INDENTATION, right, &[("        h()", "    h()")]);
    }
}
