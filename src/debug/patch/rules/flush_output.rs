//! A Java writer whose buffer is never written out.

use super::*;

pub const RULE: Rule = Rule {
    name: "flush-output",
    message: "Flush the writer before the program ends. What is still in its buffer is never printed.",
    signs: &[Sign::Clue(ClueKind::PrintsNothing)],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let Some(cases) = solution.case_loop() else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    let is_writer = |variable: &&Variable| {
        ["Writer", "PrintStream"]
            .iter()
            .any(|end| variable.type_name.ends_with(end))
    };
    for writer in solution.variables.0.iter().filter(is_writer) {
        let flush = format!("{}.flush();", writer.name.text());
        edits.push(Edit::after(cases, &flush));
        edits.extend(
            cases
                .all(Shape::Return)
                .into_iter()
                .map(|exit| Edit::before(exit, &flush)),
        );
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::restores;
    use tempter_source::Syntax;

    #[test]
    fn mends_its_fault() {
        let right = "class A { PrintWriter out; void go() {} void f() { while (more()) { out.println(1); } out.flush(); } }";
        restores(&RULE, (Syntax::Java, right), &[(" out.flush();", "")]);
    }
}
