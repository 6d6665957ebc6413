//! A `return` or a `continue` between a mark and its undoing.

use super::*;

pub const RULE: Rule = Rule {
    name: "undo-before-leaving",
    message: "Undo the mark before leaving here too. This way out left the cell marked.",
    signs: &[Sign::Walk(Reason::Refused)],
    mends: &["mark-kept-after-cut", "marks-kept-after-yes"],
    edits,
    ..NAMED
};

fn edits(solution: &Solution) -> Vec<Edit> {
    let marks = Marks::of(solution);
    let mut edits = Vec::new();
    for (mark, place) in &marks.made {
        let is_exit = |node: &Node| node.is_jump() && node.start() > mark.start();
        let exits: Vec<Node> = mark
            .parent()
            .into_iter()
            .flat_map(Node::descendants)
            .filter(is_exit)
            .collect();
        for code in filled(&marks.undoings, std::slice::from_ref(place)) {
            let each: Vec<Edit> = exits
                .iter()
                .map(|exit| Edit::before(*exit, &code))
                .collect();
            edits.extend(each.clone());
            edits.extend((2..=each.len()).map(|count| Edit::all(each[..count].to_vec())));
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::patch::rules::testing::{C, writes};

    #[test]
    fn mends_its_fault() {
        let mistake = (
            "        dfs(nx,",
            "        if (step + 1 > t) continue;\n        dfs(nx,",
        );
        writes(
            &RULE,
            C,
            &[mistake],
            "if (step + 1 > t) { vis[nx][ny] = 0; continue; }",
        );
    }
}
