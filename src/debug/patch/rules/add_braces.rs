//! Statements that are laid out as the body of an `if` or a loop, but have no braces.

use super::*;

pub const RULE: Rule = Rule {
    name: "add-braces",
    message: "Put braces round these statements. Without them, only the first belongs to the `if` or the loop.",
    needs_own_build: true,
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in solution
        .code()
        .filter(|node| node.is_statement() && node.part(Part::Else).is_none())
    {
        let Some(body) = statement
            .part(Part::Then)
            .or(statement.part(Part::Body))
            .filter(|body| body.is(Shape::Simple))
        else {
            continue;
        };
        let is_held = |next: &Node| {
            let is_indented_alike = body.begins_line()
                && next.indentation() == body.indentation()
                && next.indentation().len() > statement.indentation().len();
            if next.begins_line() {
                is_indented_alike
            } else {
                statement.begins_line()
            }
        };
        let later = statement.later_siblings();
        if let Some(last) = later.take_while(is_held).last() {
            edits.push(Edit::all([
                Edit::replace(body, format!("{{ {}", body.text())),
                Edit::replace(last, format!("{} }}", last.text())),
            ]));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("{ sx = i; sy = j; }", "sx = i; sy = j;")]);
    }
}
