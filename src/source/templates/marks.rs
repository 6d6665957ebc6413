//! Marking a cell as entered, and undoing that.

use std::collections::BTreeSet;

use super::Roles;
use crate::source::edit::EditKind::{Addition, Mark};
use crate::source::edit::Editor;
use crate::source::gap::Gap;
use crate::source::roles::{Place, Search};
use crate::source::tree::{Node, Shape, Syntax};
use crate::source::variables::{Element, Variable};

/// A grid, and a value that can be put in it.
type Marking<'a> = (&'a str, String);

impl<'a> Editor<'a> {
    /// Each grid, with each value that marks or frees a cell of it.
    pub(super) fn markings(&self) -> BTreeSet<Marking<'a>> {
        let syntax = self.source.syntax;
        let mut markings = BTreeSet::new();
        for assignment in self.source.all(Shape::Assignment) {
            if let (Some(left), Some(value)) = (assignment.field("left"), assignment.field("right"))
                && let (grid, [_, _]) =
                    (left.array_and_indices().0, &left.array_and_indices().1[..])
                && matches!(value.shape(), Shape::Number | Shape::Truth | Shape::Text)
            {
                markings.insert((grid.text(), value.text().to_owned()));
            }
        }
        for grid in self
            .variables
            .0
            .iter()
            .filter(|grid| grid.rank == 2 && !grid.is_constant)
        {
            let made_of = grid.value.map_or("", Node::text);
            let values = match grid.element {
                _ if made_of.contains("-1") => continue,
                Element::Truth if syntax.is_c() => ["true", "false"],
                Element::Truth => [syntax.truth(true), syntax.truth(false)],
                _ if made_of.contains("False") => ["True", "False"],
                _ if syntax == Syntax::Python && !made_of.contains("[0]") => ["'X'", "'.'"],
                Element::Letter if !self.is_marked_with_numbers(grid) => ["'X'", "'.'"],
                _ => ["1", "0"],
            };
            markings.extend(values.map(|value| (grid.name.text(), value.to_owned())));
        }
        markings
    }

    /// Whether the program itself marks cells in this way.
    fn is_written(&self, (grid, value): &Marking) -> bool {
        let assignments = self.source.all(Shape::Assignment);
        assignments.iter().any(|each| {
            each.text().starts_with(&format!("{grid}[")) && each.text().ends_with(value)
        })
    }

    fn is_marked_with_numbers(&self, grid: &Variable) -> bool {
        self.source
            .all(Shape::Assignment)
            .into_iter()
            .any(|assignment| {
                assignment
                    .text()
                    .starts_with(&format!("{}[", grid.name.text()))
                    && assignment
                        .field("right")
                        .is_some_and(|value| value.is(Shape::Number))
            })
    }

    pub(super) fn add_marks(&mut self, search: &Search, gaps: &[Gap<'a>], roles: &Roles) {
        let syntax = self.source.syntax;
        let mark = |(grid, value): &Marking, [row, col]: &Place| {
            syntax.statement(&format!("{grid}[{row}][{col}] = {value}"))
        };
        let markings = self.markings();
        let mut starts: Vec<Place> = roles.start.iter().cloned().collect();
        for call in &search.first_calls {
            if let [row, col, ..] = call.arguments()[..] {
                starts.push([row.text().into(), col.text().into()]);
            }
            for gap in self.gaps_at(*call) {
                for (marking, start) in markings
                    .iter()
                    .flat_map(|marking| starts.iter().map(move |start| (marking, start)))
                {
                    self.insert(
                        Mark,
                        if self.is_written(marking) { 10 } else { 11 },
                        &gap,
                        &mark(marking, start),
                    );
                }
            }
        }

        for (place, first_use) in self.places(search) {
            for marking in &markings {
                let statement = mark(marking, &place);
                for gap in gaps.iter().filter(|gap| gap.at > first_use) {
                    self.insert(
                        Mark,
                        if gap.next.is_none() { 13 } else { 14 },
                        gap,
                        &statement,
                    );
                }
                for undoing in markings
                    .iter()
                    .filter(|other| other.0 == marking.0 && *other != marking)
                {
                    self.mark_and_undo(search, gaps, &statement, &mark(undoing, &place));
                }
                let [row, col] = &place;
                for gap in Self::gaps_before(gaps, first_use, search) {
                    let is_marked = format!("{}[{row}][{col}] == {}", marking.0, marking.1);
                    self.insert(Addition, 17, gap, &self.guard(search, gap, &is_marked));
                }
            }
        }
        self.add_opposites(search, gaps);
    }

    /// The gap before the statement that holds the node, in each block up to its function.
    fn gaps_at(&self, node: Node<'_>) -> Vec<Gap<'a>> {
        let blocks = self
            .source
            .all(Shape::Block)
            .into_iter()
            .filter(|block| block.holds(node));
        let gaps = blocks.flat_map(|block| Gap::of_block(self.source, block));
        gaps.filter(|gap| gap.next.is_some_and(|next| next.holds(node)))
            .collect()
    }

    /// Round the statements of one block that hold all of the search's own calls.
    fn mark_and_undo(&mut self, search: &Search, gaps: &[Gap], mark: &str, undo: &str) {
        let (Some(&first), Some(&last)) = (search.own_calls.first(), search.own_calls.last())
        else {
            return;
        };
        for before in gaps
            .iter()
            .filter(|gap| gap.next.is_some_and(|next| next.holds(first)))
        {
            let after = gaps
                .iter()
                .find(|gap| gap.block == before.block && gap.at >= last.end());
            if let Some(after) = after.filter(|_| self.variables.allow(mark, before.at)) {
                self.add(
                    Mark,
                    16,
                    vec![before.filled_with(mark), after.filled_with(undo)],
                );
            }
        }
    }

    /// The undoing of a mark that is not kept in a grid.
    fn add_opposites(&mut self, search: &Search, gaps: &[Gap]) {
        const OPPOSITES: [(&str, &str); 8] = [
            ("true", "false"),
            ("True", "False"),
            ("= 1", "= 0"),
            ("'X'", "'.'"),
            ("\"X\"", "\".\""),
            (".add(", ".remove("),
            (".insert(", ".erase("),
            ("++", "--"),
        ];
        for statement in search.function.all(Shape::Simple) {
            for (one, other) in OPPOSITES.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
                if statement.text().contains(one) && !statement.text().contains('\n') {
                    for gap in gaps {
                        self.insert(Mark, 15, gap, &statement.text().replace(one, other));
                    }
                }
            }
        }
    }
}
