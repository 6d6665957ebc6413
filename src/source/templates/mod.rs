//! The statements that solutions to this problem leave out, written with the program's own names.

mod cuts;
mod marks;
mod resets;

use super::edit::EditKind::{Addition, Bounds};
use super::edit::Editor;
use super::gap::Gap;
use super::roles::{self, Place, Search};
use super::tree::{Node, Shape};

/// What has been guessed of the whole program.
struct Roles<'a> {
    header: Option<[&'a str; 3]>,
    start: Option<Place>,
    door: Option<Place>,
}

impl<'a> Editor<'a> {
    pub(super) fn add_templates(&mut self) {
        let roles = Roles {
            header: roles::header(self.source),
            start: roles::place_of(self.source, 'S'),
            door: roles::place_of(self.source, 'D'),
        };
        self.add_resets();
        for search in roles::searches(self.source) {
            let gaps = Gap::within(self.source, search.function);
            self.add_bounds_tests(&search, &gaps, &roles);
            self.add_marks(&search, &gaps, &roles);
            self.add_cuts(&search, &gaps, &roles);
            self.add_clauses(&search, &roles);
            self.pass_success_on(&search, &gaps);
            self.test_before_searching(&search, &roles);
        }
    }

    /// The cells that the search looks at, each with where it first does.
    fn places(&self, search: &Search) -> Vec<(Place, usize)> {
        let mut places: Vec<(Place, usize)> = search
            .place
            .iter()
            .map(|place| (place.clone(), search.function.start()))
            .collect();
        for node in search.function.descendants() {
            let pair = if node.is(Shape::Call) && search.own_calls.contains(&node) {
                node.arguments().into_iter().take(2).collect()
            } else {
                node.array_and_indices().1
            };
            if let [row, col] = pair[..]
                && !col.is(Shape::Number)
                && !row.is(Shape::Number)
            {
                let place = [row.text().to_owned(), col.text().to_owned()];
                if places.iter().all(|(known, _)| *known != place) {
                    places.push((place, node.start()));
                }
            }
        }
        places
    }

    /// Skips the rest of this step of the search if the condition holds.
    fn guard(&self, search: &Search, gap: &Gap, condition: &str) -> String {
        let syntax = self.source.syntax;
        let exit = if gap.is_in_loop() {
            syntax.statement("continue")
        } else {
            self.exit(search.function, false)
        };
        syntax.when(condition, &exit)
    }

    /// Where a test of this place belongs: before its first use, or at the top for the search's own.
    fn gaps_before<'g>(gaps: &'g [Gap<'a>], first_use: usize, search: &Search) -> Vec<&'g Gap<'a>> {
        let is_own = first_use == search.function.start();
        let fits = |gap: &&Gap| match gap.next {
            Some(_) if is_own => gap.block.parent() == Some(search.function),
            Some(next) => next.range().contains(&first_use),
            None => false,
        };
        gaps.iter().filter(fits).collect()
    }

    fn add_bounds_tests(&mut self, search: &Search, gaps: &[Gap<'a>], roles: &Roles) {
        let Some([n, m, _]) = roles.header else {
            return;
        };
        let or = self.source.syntax.or();
        for ([row, col], first_use) in self.places(search) {
            for gap in Self::gaps_before(gaps, first_use, search) {
                for (rows, cols, cost) in [(n, m, 11), (m, n, 13)] {
                    for (low, past) in [(0, ">="), (1, ">")] {
                        let outside = format!(
                            "{row} < {low} {or} {row} {past} {rows} {or} {col} < {low} {or} {col} {past} {cols}"
                        );
                        self.insert(Bounds, cost, gap, &self.guard(search, gap, &outside));
                    }
                }
            }
        }
    }

    /// A test of the door or of a step that asks too little.
    fn add_clauses(&mut self, search: &Search, roles: &Roles) {
        let syntax = self.source.syntax;
        let mut clauses = Vec::new();
        if let Some(clock) = &search.clock {
            let end = if clock.counts_down {
                Some("0")
            } else {
                roles.header.map(|[_, _, time]| time)
            };
            clauses.extend(end.map(|end| format!("{} == {end}", clock.name)));
        }
        if let (Some([row, col]), Some([door_row, door_col])) = (&search.place, &roles.door) {
            clauses.push(format!(
                "{row} == {door_row} {} {col} == {door_col}",
                syntax.and()
            ));
        }
        for branch in search.function.all(Shape::If) {
            let Some(condition) = branch.field("condition").map(Node::bare) else {
                continue;
            };
            let mut own = clauses.clone();
            for ([row, col], _) in self
                .places(search)
                .iter()
                .filter(|([row, _], _)| condition.text().contains(row.as_str()))
            {
                own.extend(
                    self.markings()
                        .iter()
                        .map(|(grid, value)| format!("{grid}[{row}][{col}] != {value}")),
                );
                if let Some([n, m, _]) = roles.header {
                    own.extend([
                        format!("{row} >= 0"),
                        format!("{col} >= 0"),
                        format!("{row} < {n}"),
                        format!("{col} < {m}"),
                    ]);
                }
            }
            let is_choice = condition.operator() == syntax.or();
            for clause in own
                .iter()
                .filter(|clause| self.variables.allow(clause, condition.start()))
                .collect::<Vec<_>>()
            {
                if is_choice {
                    self.replace(
                        Addition,
                        15,
                        condition,
                        format!("{} {} {}", condition.text(), syntax.or(), negated(clause)),
                    );
                } else {
                    self.replace(
                        Addition,
                        15,
                        condition,
                        format!("{} {} {clause}", condition.text(), syntax.and()),
                    );
                }
            }
        }
    }
}

/// Of a single comparison.
fn negated(clause: &str) -> String {
    for (operator, opposite) in [
        (" != ", " == "),
        (" == ", " != "),
        (" >= ", " < "),
        (" < ", " >= "),
    ] {
        if clause.contains(operator) {
            return clause
                .replace(operator, opposite)
                .replace(" && ", " || ")
                .replace(" and ", " or ");
        }
    }
    clause.into()
}
