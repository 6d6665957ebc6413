//! A code other than 0, or a wait for a key, after the last answer.

use super::*;

pub const RULE: Rule = Rule {
    name: "exit-cleanly",
    message: "End with exit code 0 after the last answer, and do not wait for a key.",
    tier: Tier::Form,
    signs: &[Sign::Clue(ClueKind::ExitCode)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in solution
        .code()
        .filter(|node| node.is_statement())
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
    {
        let Some(&first) = statement.children().first() else {
            continue;
        };
        let is_in_main = statement
            .enclosing(Shape::Function)
            .is_some_and(|function| function.name() == "main");
        if statement.is(Shape::Return) && is_in_main && solution.syntax.is_c() {
            edits.push(Edit::replace(first, "0"));
        } else if statement.is(Shape::Simple) && first.is(Shape::Call) {
            match first.name() {
                "exit" => edits.extend(
                    first
                        .arguments()
                        .first()
                        .map(|code| Edit::replace(*code, "0")),
                ),
                "input" | "system" | "next" | "nextLine" | "nextInt" => {
                    edits.push(Edit::delete(statement))
                }
                _ => {}
            }
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, PYTHON, restores};

    #[test]
    fn mends_its_fault() {
        restores(&RULE, C, &[("return 0", "return 1")]);
        restores(
            &RULE,
            PYTHON,
            &[("'NO')\n", "'NO')\ninput('Press Enter')\n")],
        );
    }
}
