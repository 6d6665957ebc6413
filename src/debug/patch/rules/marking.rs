//! Marking a cell, and taking the mark back.

use super::*;

/// A start that is never marked.
pub const MARK_START: Rule = Rule {
    name: "mark-start",
    message: "Mark the start before the search, so that the dog cannot walk over it again.",
    signs: &[Sign::Walk(Reason::EntersStartAgain)],
    mends: &["start-not-marked"],
    edits: mark_start,
    ..NAMED
};

fn mark_start(solution: &Solution) -> Vec<Edit> {
    let (marks, mut edits) = (Marks::of(solution).marks, Vec::new());
    let searches = solution
        .calls(false)
        .into_iter()
        .chain(solution.search.filter(|search| search.is_loop()));
    for search in searches {
        let places = Vec::from_iter(
            solution
                .place_in(search)
                .into_iter()
                .chain(solution.start(search).map(Vec::from)),
        );
        // Python may hand each call a set of its own.
        for empty in search
            .arguments()
            .into_iter()
            .filter(|it| it.text() == "set()")
        {
            let cell = |place: &Vec<String>| match &place[..] {
                [whole] => whole.clone(),
                parts => format!("({})", parts.join(", ")),
            };
            edits.extend(
                places
                    .iter()
                    .map(|place| Edit::replace(empty, format!("{{{}}}", cell(place)))),
            );
        }
        for statement in statements_round(search).filter(|it| it.is_in(Shape::Block)) {
            edits.extend(
                filled(&marks, &places)
                    .iter()
                    .map(|mark| Edit::before(statement, mark)),
            );
        }
    }
    // Or where it finds the start.
    for (indices, last) in solution.finding_of(solution.edition.io.start) {
        // A search that is handed its start the wrong way round has its row and column exchanged.
        let reversed = indices.iter().rev().cloned().collect();
        edits.extend(
            filled(&marks, &[indices, reversed])
                .iter()
                .map(|mark| Edit::after(last, mark)),
        );
    }
    edits
}

/// An undoing that is for another cell than its mark.
pub const UNDO_SAME_CELL: Rule = Rule {
    name: "undo-same-cell",
    message: "Undo the mark on the cell that was marked. This undid it on another.",
    signs: &[Sign::Walk(Reason::Refused)],
    edits: undo_same_cell,
    ..NAMED
};

fn undo_same_cell(solution: &Solution) -> Vec<Edit> {
    let (marks, mut edits) = (Marks::of(solution), Vec::new());
    for statement in solution.in_search().filter(|node| node.is(Shape::Simple)) {
        for undoing in &marks.undoings {
            let is_this = |place| {
                undoing
                    .at(place)
                    .is_some_and(|code| code == statement.text())
            };
            if solution.places().iter().any(is_this) {
                let codes = marks.made.iter().filter_map(|(_, place)| undoing.at(place));
                edits.extend(codes.map(|code| Edit::replace(statement, code)));
            }
        }
    }
    edits
}

/// A mark that is never undone.
pub const UNDO_MARK: Rule = Rule {
    name: "undo-mark",
    message: "Undo the mark when the search comes back, so that another path can use the cell.",
    signs: &[Sign::Walk(Reason::Refused)],
    mends: &["mark-never-undone"],
    edits: undo_mark,
    ..NAMED
};

fn undo_mark(solution: &Solution) -> Vec<Edit> {
    let (marks, calls) = (Marks::of(solution), solution.calls(true));
    let mut edits = Vec::new();
    for undoing in &marks.undoings {
        // After the last call that each mark is made for.
        let mut each = Vec::new();
        for (mark, place) in &marks.made {
            let has_call = |it: &Node| calls.iter().any(|call| it.holds(*call));
            let last = statements_round(*mark).find_map(|it| it.siblings().rfind(has_call));
            each.extend(
                last.zip(undoing.at(place))
                    .map(|(last, code)| Edit::after(last, &code)),
            );
        }
        edits.push(Edit::all(each.clone()));
        edits.extend(each);
    }
    // A loop goes back anywhere, and a macro or another function may hide the calls.
    for statement in solution
        .in_search()
        .filter(|node| calls.is_empty() && node.is_statement() && node.is_in(Shape::Block))
    {
        edits.extend(
            filled(&marks.undoings, &solution.places())
                .iter()
                .map(|code| Edit::before(statement, code)),
        );
    }
    edits
}

/// A `return` or a `continue` between a mark and its undoing.
pub const UNDO_BEFORE_LEAVING: Rule = Rule {
    name: "undo-before-leaving",
    message: "Undo the mark before leaving here. This way out left the cell marked.",
    signs: &[Sign::Walk(Reason::Refused)],
    mends: &[
        "mark-kept-after-cut",
        "marks-kept-after-yes",
        "mark-never-undone",
    ],
    edits: undo_before_leaving,
    ..NAMED
};

fn undo_before_leaving(solution: &Solution) -> Vec<Edit> {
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

/// A counter or a coordinate that is changed for a call of the search, and never changed back.
pub const UNDO_MOVE: Rule = Rule {
    name: "undo-move",
    message: "Change this back before the next direction, so that it starts from the same state.",
    edits: undo_move,
    ..NAMED
};

fn undo_move(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in solution
        .calls(true)
        .into_iter()
        .flat_map(statements_round)
        .filter(|it| it.is_in(Shape::Block))
    {
        let earlier: Vec<Node> = statement.earlier_siblings().collect();
        let undoings: Vec<String> = earlier
            .iter()
            .filter_map(|change| undoing(*change))
            .collect();
        edits.extend(
            undoings
                .iter()
                .map(|undoing| Edit::after(statement, undoing)),
        );
        if undoings.is_empty() {
            continue;
        }
        let all = undoings.join("\n");
        edits.push(Edit::after(statement, &all));
        let skips = earlier.iter().flat_map(|it| it.all(Shape::Continue));
        edits.extend(skips.map(|skip| Edit::before(skip, &all)));
    }
    edits
}

fn undoing(change: Node) -> Option<String> {
    let pairs = [("++", "--"), ("--", "++"), ("+=", "-="), ("-=", "+=")];
    let (one, other) = pairs
        .into_iter()
        .find(|(one, _)| change.is(Shape::Simple) && change.text().contains(one))?;
    Some(change.text().replace(one, other))
}

/// A search that never looks at its marks, or at the walls.
pub const SKIP_ENTERED_CELLS: Rule = Rule {
    name: "skip-entered-cells",
    message: "Do not step onto a cell that is a wall, or is marked.",
    signs: &[
        Sign::Walk(Reason::EntersCellTwice),
        Sign::Walk(Reason::EntersWall),
    ],
    edits: skip_entered_cells,
    ..NAMED
};

fn skip_entered_cells(solution: &Solution) -> Vec<Edit> {
    let marks = Marks::of(solution);
    let tests: Vec<_> = marks
        .marks
        .iter()
        .filter_map(|mark| mark.as_test(solution.syntax))
        .collect();
    let mut statements: Vec<Node> = marks.made.iter().map(|(mark, _)| *mark).collect();
    statements.extend(
        solution
            .calls(true)
            .into_iter()
            .take(1)
            .flat_map(statements_round),
    );
    let tests = filled(&tests, &solution.places());
    statements
        .iter()
        .flat_map(|statement| tests.iter().map(|test| solution.guard(*statement, test)))
        .collect()
}

/// A search that does not mark the cells that it enters.
pub const MARK_CELLS: Rule = Rule {
    name: "mark-cells",
    message: "Mark each cell while the path is on it, so that the dog cannot enter it twice.",
    signs: &[
        Sign::Walk(Reason::EntersCellTwice),
        Sign::Walk(Reason::EntersStartAgain),
        Sign::Clue(ClueKind::EndlessRecursion),
    ],
    edits: mark_cells,
    ..NAMED
};

fn mark_cells(solution: &Solution) -> Vec<Edit> {
    let (marks, calls) = (Marks::of(solution), solution.calls(true));
    let (Some(&first), Some(&last)) = (calls.first(), calls.last()) else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    for place in solution.places() {
        for (mark, undoing) in marks
            .marks
            .iter()
            .flat_map(|mark| marks.undoings.iter().map(move |undoing| (mark, undoing)))
        {
            let (Some(mark), Some(undoing)) = (mark.at(&place), undoing.at(&place)) else {
                continue;
            };
            // A second mark would only cancel the first.
            if marks
                .made
                .iter()
                .any(|(made, at)| *at == place && words(made.text()).next() == words(&mark).next())
            {
                continue;
            }
            for opening in
                statements_round(first).filter(|_| words(&mark).next() == words(&undoing).next())
            {
                edits.push(Edit::before(opening, &mark));
                match statements_round(last).find(|closing| closing.parent() == opening.parent()) {
                    Some(closing) if closing.is_in(Shape::Block) => edits.push(Edit::all([
                        Edit::before(opening, &mark),
                        Edit::after(closing, &undoing),
                    ])),
                    Some(_) => edits.push(Edit::rewrite(
                        opening,
                        &format!("{mark}\n{}\n{undoing}", opening.text()),
                    )),
                    None => {}
                }
            }
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, PYTHON, restores, writes};

    #[test]
    fn mark_start_fixes_its_fault() {
        restores(&MARK_START, C, &[("        vis[sx][sy] = 1;\n", "")]);
        let with_set = [("sy, 0)", "sy, 0, set())")];
        writes(&MARK_START, PYTHON, &with_set, "sy, 0, {(sx, sy)})");
    }

    #[test]
    fn undo_same_cell_fixes_its_fault() {
        restores(&UNDO_SAME_CELL, C, &[("vis[nx][ny] = 0", "vis[x][y] = 0")]);
    }

    #[test]
    fn undo_mark_fixes_its_fault() {
        restores(&UNDO_MARK, C, &[("        vis[nx][ny] = 0;\n", "")]);
        restores(&UNDO_MARK, PYTHON, &[("    visited[x][y] = False\n", "")]);
    }

    #[test]
    fn undo_before_leaving_fixes_its_fault() {
        let mistake = (
            "        dfs(nx,",
            "        if (step + 1 > t) continue;\n        dfs(nx,",
        );
        writes(
            &UNDO_BEFORE_LEAVING,
            C,
            &[mistake],
            "if (step + 1 > t) { vis[nx][ny] = 0; continue; }",
        );
    }

    #[test]
    fn undo_move_fixes_its_fault() {
        writes(
            &UNDO_MOVE,
            C,
            &[(
                "dfs(nx, ny, step + 1)",
                "step++;\n        dfs(nx, ny, step)",
            )],
            "step);\n        step--;",
        );
        let moved = [("int nx =", "x++; y++; int nx =")];
        writes(&UNDO_MOVE, C, &moved, "{ x--; y--; continue; }");
    }

    #[test]
    fn skip_entered_cells_fixes_its_fault() {
        writes(
            &SKIP_ENTERED_CELLS,
            C,
            &[(" || vis[nx][ny]", "")],
            "if (vis[nx][ny] == 1) continue;\n        vis[nx][ny] = 1;",
        );
    }

    #[test]
    fn mark_cells_fixes_its_fault() {
        restores(&MARK_CELLS, C, &[("        vis[nx][ny] = 1;\n", "")]);
        restores(
            &MARK_CELLS,
            PYTHON,
            &[
                ("    visited[x][y] = True\n", ""),
                ("    visited[x][y] = False\n", ""),
            ],
        );
    }
}
