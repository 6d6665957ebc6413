//! Blind changes of one word. `audit --mutants` makes most of its mistakes with these.

use super::*;

/// One operator for another, or a `!` too many or too few.
pub const CHANGE_OPERATOR: Rule = Rule {
    name: "change-operator",
    message: "Change this operator.",
    tier: Tier::Small,
    mends: &[
        "cell-count-off-by-one",
        "distance-cut-off-by-one",
        "distance-cut-reversed",
        "colour-count-off-by-one",
        "direction-missing",
        "path-limited-to-32",
    ],
    edits: change_operator,
    ..NAMED
};

/// What an operator may have been meant to be, the likeliest first.
fn others(operator: &str) -> &'static [&'static str] {
    match operator {
        "<" => &["<=", ">", "==", "!=", ">="],
        ">" => &[">=", "<", "==", "!=", "<="],
        "<=" => &["<", "==", ">=", ">"],
        ">=" => &[">", "==", "<=", "<"],
        "==" => &["!=", ">=", "<="],
        "!=" => &["==", "<", ">"],
        "in" => &["not in"],
        "not in" => &["in"],
        "*" => &["+"],
        "/" | "//" => &["%"],
        "&" => &["&&"],
        "++" => &["--"],
        "--" => &["++"],
        "+=" => &["-=", "="],
        "-=" => &["+="],
        _ => &[],
    }
}

fn change_operator(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in solution.code() {
        if let [operand] = node.children()[..]
            && node.is(Shape::Unary)
        {
            edits.push(Edit::replace(node, operand.text()));
        } else if matches!(
            node.shape(),
            Shape::Binary | Shape::Step | Shape::Assignment
        ) {
            // Two parities are the same or they are not.
            let is_of_parities = node
                .children()
                .into_iter()
                .any(|side| pruning::is_parity(side.bare()));
            for operator in node.operators() {
                edits.extend(
                    others(operator.text())
                        .iter()
                        .filter(|other| !(is_of_parities && other.starts_with(['<', '>'])))
                        .map(|other| Edit::replace(operator, *other)),
                );
            }
        }
        if node.is_clause() && !node.is(Shape::Binary) && !node.wrapped().is_in(Shape::Unary) {
            let not = if solution.syntax == Syntax::Python {
                "not "
            } else {
                "!"
            };
            edits.push(Edit::replace(node, format!("{not}{}", node.text())));
        }
    }
    edits
}

/// A number that is off by one, the other bool, or the wrong letter.
pub const CHANGE_CONSTANT: Rule = Rule {
    name: "change-constant",
    message: "Change this value.",
    tier: Tier::Small,
    mends: &[
        "cell-count-off-by-one",
        "distance-cut-off-by-one",
        "time-counts-cells",
        "colour-count-off-by-one",
        "direction-missing",
    ],
    edits: change_constant,
    ..NAMED
};

fn change_constant(solution: &Solution) -> Vec<Edit> {
    let (mut edits, io) = (Vec::new(), &solution.edition.io);
    let letters: Vec<Node> = solution
        .code()
        .filter(|node| {
            node.is(Shape::Text) && node.text().len() == "'X'".len() && node.text().is_ascii()
        })
        .collect();
    for node in solution.code() {
        let text = node.text();
        if let Ok(value) = text.parse::<i32>().map(i64::from)
            && node.is(Shape::Number)
        {
            edits.extend(
                [value + 1, value - 1, 0].map(|other| Edit::replace(node, other.to_string())),
            );
        } else if node.is(Shape::Bool) {
            let syntax = if solution.syntax.is_c() {
                Syntax::Cpp
            } else {
                solution.syntax
            };
            edits.push(Edit::replace(
                node,
                syntax.bool(!text.eq_ignore_ascii_case("true")),
            ));
        } else if let ([left, right], "+" | "-") = (&node.children()[..], node.operator())
            && right.is(Shape::Number)
        {
            edits.push(Edit::replace(node, left.text()));
        } else if letters.contains(&node) {
            for other in [io.wall, io.floor, io.start, io.door]
                .map(|letter| format!("{0}{letter}{0}", &text[..1]))
            {
                edits.push(Edit::all(
                    letters
                        .iter()
                        .filter(|it| it.text() == text)
                        .map(|it| Edit::replace(*it, &other)),
                ));
                edits.push(Edit::replace(node, other));
            }
        } else if node.parent().is_some_and(|it| {
            it.is_comparison()
                || node.plays(Part::Value) && it.operator() == "="
                || it.is(Shape::Arguments)
                || it.is(Shape::Extent)
                || (it.is(Shape::List) && !it.plays(Part::Left))
        }) && is_number(solution, node)
        {
            edits.extend(["+", "-"].map(|sign| Edit::replace(node, format!("{text} {sign} 1"))));
        }
    }
    edits
}

/// A field is taken for one, and so is a fixed element, such as `state[2]`.
fn is_number(solution: &Solution, node: Node) -> bool {
    let variable = solution.variables.named_by(node);
    let is_fixed = matches!(node.array_and_indices().1[..], [index] if index.is_literal());
    node.is(Shape::Member)
        || is_fixed
        || variable.is_some_and(|it| it.rank == 0 && it.element == Element::Number)
}

/// Two values in each other's place.
pub const SWAP_NAMES: Rule = Rule {
    name: "swap-names",
    message: "Exchange these two.",
    tier: Tier::Small,
    mends: &["rows-and-columns-swapped", "index-uses-row-count"],
    edits: swap_names,
    ..NAMED
};

fn swap_names(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let kind = |node| {
        solution
            .variables
            .named_by(node)
            .filter(|it| !it.is_scalar())
            .map(|it| it.type_name)
    };
    for node in solution.code() {
        let neighbours = match (node.shape(), &node.children()[..]) {
            (Shape::Arguments | Shape::List, members) => members.to_vec(),
            (Shape::Index, _) => node.array_and_indices().1,
            (Shape::Binary, [left, right]) if node.operator() == ">>" => {
                left.part(Part::Value).into_iter().chain([*right]).collect()
            }
            _ => Vec::new(),
        };
        edits.extend(
            neighbours
                .windows(2)
                .filter(|pair| !pair[0].is_literal() && kind(pair[0]) == kind(pair[1]))
                .map(|pair| Edit::swap(pair[0], pair[1])),
        );
        if node.plays(Part::Condition)
            || matches!(node.shape(), Shape::Simple | Shape::Return)
            || (node.plays(Part::Then) && node.children().len() == 2)
        {
            let names = node.all(Shape::Name);
            for (one, other) in names.iter().flat_map(|one| {
                solution
                    .twins(*one)
                    .into_iter()
                    .map(|other| (one.text(), other))
            }) {
                let renamed = |from: &str, to: &str| {
                    names
                        .iter()
                        .filter(|it| it.text() == from)
                        .map(|it| Edit::replace(*it, to))
                        .collect::<Vec<_>>()
                };
                if names.iter().any(|it| it.text() == other) {
                    edits.push(Edit::all(
                        [renamed(one, other), renamed(other, one)].concat(),
                    ));
                }
            }
        }
    }
    edits
}

/// A line that was copied for another direction, and still names the old cell.
pub const CHANGE_CELL: Rule = Rule {
    name: "change-cell",
    message: "Use another cell here.",
    tier: Tier::Small,
    edits: change_cell,
    ..NAMED
};

fn change_cell(solution: &Solution) -> Vec<Edit> {
    let (mut edits, places) = (Vec::new(), solution.places());
    for element in solution.in_search() {
        let indices = element.array_and_indices().1;
        if indices.iter().any(|index| index.is_literal()) {
            continue;
        }
        for place in places.iter().filter(|place| place.len() == indices.len()) {
            edits.push(respelt_as(&indices, place));
        }
    }
    edits
}

/// One variable or field for another that is easy to mistake it for.
pub const CHANGE_NAME: Rule = Rule {
    name: "change-name",
    message: "Use another name here.",
    tier: Tier::Small,
    mends: &["rows-and-columns-swapped", "index-uses-row-count"],
    edits: change_name,
    ..NAMED
};

fn change_name(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    let is_field = |node: &Node| node.is(Shape::Member) && !node.is_in(Shape::Call);
    for node in solution.code().filter(|node| {
        !node.plays(Part::Name) && !node.is_in(Shape::Parameter) && !node.is_in(Shape::Global)
    }) {
        let mut others = solution.twins(node);
        if is_field(&node) {
            let object = |member: Node| member.children().first().map(|it| it.compact());
            others.extend(
                solution
                    .code()
                    .filter(|it| {
                        is_field(it)
                            && object(*it) == object(node)
                            && it.enclosing(Shape::Function) == node.enclosing(Shape::Function)
                    })
                    .map(Node::text),
            );
        }
        // Comparing a variable with itself only switches a test off.
        let opposite = node
            .parent()
            .filter(|it| it.is_comparison())
            .map(Node::children)
            .unwrap_or_default();
        edits.extend(
            others
                .into_iter()
                .filter(|other| opposite.iter().all(|side| side.text() != *other))
                .map(|other| Edit::replace(node, other)),
        );
    }
    for call in solution.all(Shape::Call) {
        let other_end = [("back", "front"), ("front", "back")]
            .into_iter()
            .find(|(own, _)| call.name() == *own);
        edits.extend(other_end.map(|(own, other)| {
            Edit::replace(
                call,
                call.text()
                    .replace(&format!("{own}("), &format!("{other}(")),
            )
        }));
    }
    edits
}

/// `+` for `-`. It comes after the other small edits, since it often only keeps a test from ever holding.
pub const CHANGE_SIGN: Rule = Rule {
    name: "change-sign",
    message: "Change this sign.",
    tier: Tier::Small,
    mends: &["direction-missing"],
    edits: change_sign,
    ..NAMED
};

fn change_sign(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for sum in solution.all(Shape::Binary) {
        let other = match sum.operator() {
            "+" => "-",
            "-" => "+",
            _ => continue,
        };
        edits.push(Edit::replace(sum.operators()[0], other));
    }
    edits
}

/// `&&` for `||`, or the other way round. It comes after deletions, since it often only weakens a test.
pub const CHANGE_CONNECTIVE: Rule = Rule {
    name: "change-connective",
    message: "Change the `and` between these tests to an `or`, or the other way round.",
    tier: Tier::LongShot,
    edits: change_connective,
    ..NAMED
};

fn change_connective(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in solution
        .code()
        .filter(|node| node.is_logical() && node.is(Shape::Binary))
    {
        let other = if ["&&", "and"].contains(&node.operator()) {
            solution.syntax.or()
        } else {
            solution.syntax.and()
        };
        edits.push(Edit::replace(node.operators()[0], other));
        // One that is wrong is mostly wrong throughout its test.
        if !node.parent().is_some_and(Node::is_logical) {
            edits.push(Edit::all(
                node.descendants()
                    .filter(|it| it.text() == node.operator())
                    .map(|it| Edit::replace(it, other)),
            ));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn change_operator_fixes_its_fault() {
        restores(&CHANGE_OPERATOR, C, &[("step >= t", "step <= t")]);
        restores(
            &CHANGE_OPERATOR,
            PYTHON,
            &[("and not visited", "and visited")],
        );
    }

    #[test]
    fn change_constant_fixes_its_fault() {
        restores(&CHANGE_CONSTANT, C, &[("sy, 0)", "sy, 1)")]);
        restores(&CHANGE_CONSTANT, C, &[("step + 1", "step")]);
        restores(&CHANGE_CONSTANT, PYTHON, &[("'X'", "'#'")]);
    }

    #[test]
    fn swap_names_fixes_its_fault() {
        restores(&SWAP_NAMES, C, &[("&n, &m", "&m, &n")]);
        restores(&SWAP_NAMES, C, &[("ex = i; ey = j", "ex = j; ey = i")]);
        restores(&SWAP_NAMES, PYTHON, &[("maze[nx][ny]", "maze[ny][nx]")]);
    }

    #[test]
    fn change_cell_fixes_its_fault() {
        restores(&CHANGE_CELL, C, &[("map[nx][ny]", "map[x][y]")]);
        restores(
            &CHANGE_CELL,
            PYTHON,
            &[("not visited[nx][ny]", "not visited[x][y]")],
        );
    }

    #[test]
    fn change_name_fixes_its_fault() {
        restores(&CHANGE_NAME, C, &[("y + dy[i]", "y + dx[i]")]);
        restores(
            &CHANGE_NAME,
            PYTHON,
            &[("for j in range(m)", "for j in range(n)")],
        );
    }

    #[test]
    fn change_sign_fixes_its_fault() {
        restores(&CHANGE_SIGN, C, &[("step + 1", "step - 1")]);
    }

    #[test]
    fn change_connective_fixes_its_fault() {
        restores(
            &CHANGE_CONNECTIVE,
            C,
            &[(
                "nx < 1 || nx > n || ny < 1 || ny > m",
                "nx < 1 && nx > n && ny < 1 && ny > m",
            )],
        );
        restores(&CHANGE_CONNECTIVE, PYTHON, &[("found or", "found and")]);
    }
}
