//! Ending a search sooner: on parity, at second T, at an early door, or after a success.

use super::Roles;
use crate::source::edit::EditKind::{Addition, Cut};
use crate::source::edit::{Editor, Splice};
use crate::source::gap::Gap;
use crate::source::roles::Search;
use crate::source::tree::{Shape, Syntax};
use crate::source::variables::Element;

impl<'a> Editor<'a> {
    /// The steps that are left, as an expression.
    fn steps_left(search: &Search, roles: &Roles) -> Option<String> {
        let clock = search.clock.as_ref()?;
        if clock.counts_down {
            return Some(clock.name.into());
        }
        Some(format!("{} - {}", roles.header?[2], clock.name))
    }

    pub(super) fn add_cuts(&mut self, search: &Search, gaps: &[Gap<'a>], roles: &Roles) {
        let mut cuts = Vec::new();
        if let (Some(clock), Some([_, _, time])) = (&search.clock, roles.header) {
            let name = clock.name;
            cuts.extend(if clock.counts_down {
                [format!("{name} < 0"), format!("{name} <= 0")]
            } else {
                [format!("{name} > {time}"), format!("{name} >= {time}")]
            });
        }
        if let (Some([row, col]), Some([door_row, door_col])) = (&search.place, &roles.door) {
            cuts.push(format!(
                "{row} == {door_row} {} {col} == {door_col}",
                self.source.syntax.and()
            ));
            if let Some(left) = Self::steps_left(search, roles) {
                cuts.push(format!(
                    "({row} + {col} + {door_row} + {door_col} + {left}) % 2 != 0"
                ));
                cuts.push(format!(
                    "({row} + {col} + {door_row} + {door_col} + {left}) % 2 == 0"
                ));
            }
        }
        if let Some([row, col]) = &search.place {
            for (grid, _) in self.markings().iter().filter(|(_, value)| value == "'X'") {
                cuts.push(format!("{grid}[{row}][{col}] == 'D'"));
            }
        }
        for flag in self.flags(search) {
            let is_number = self
                .variables
                .find(flag, search.function.start())
                .is_some_and(|flag| flag.element == Element::Number);
            cuts.push(if is_number && self.source.syntax == Syntax::Java {
                format!("{flag} != 0")
            } else {
                flag.into()
            });
        }
        for gap in Self::gaps_before(gaps, search.function.start(), search) {
            for cut in &cuts {
                self.insert(Cut, 13, gap, &self.guard(search, gap, cut));
            }
        }
    }

    /// What the search sets when it succeeds.
    fn flags(&self, search: &Search<'_>) -> Vec<&'a str> {
        let mut flags = Vec::new();
        for assignment in self.source.all(Shape::Assignment) {
            if let (Some(left), Some(value)) = (assignment.field("left"), assignment.field("right"))
                && search.function.holds(assignment)
                && left
                    .array_and_indices()
                    .1
                    .iter()
                    .all(|index| index.is(Shape::Number))
                && ["1", "true", "True"]
                    .iter()
                    .any(|set| value.text().ends_with(set) && !value.is(Shape::Binary))
            {
                flags.push(left.text());
            }
        }
        flags
    }

    /// A call whose success is dropped, or whose failure is taken for the last word.
    pub(super) fn pass_success_on(&mut self, search: &Search, gaps: &[Gap]) {
        let success = self.exit(search.function, true);
        let mut splices = Vec::new();
        for call in &search.own_calls {
            let statement = call
                .parent()
                .filter(|parent| parent.is(Shape::Simple) || parent.is(Shape::Return));
            if let Some(statement) = statement.filter(|_| success.starts_with("return ")) {
                let level = if statement.indentation().contains('\t') {
                    "\t"
                } else {
                    "    "
                };
                let new_line = format!(
                    "{}{}{level}",
                    self.source.line_break(),
                    statement.indentation()
                );
                splices.push(Splice::replacing(
                    statement,
                    self.source
                        .syntax
                        .when(call.text(), &success)
                        .replace("\n\t", &new_line),
                ));
            }
        }
        self.add(Addition, 10, splices);
        for flag in self.flags(search) {
            for gap in gaps.iter().filter(|gap| gap.is_in_loop()) {
                self.insert(Cut, 16, gap, &self.source.syntax.when(flag, &success));
            }
        }
    }

    /// Parity, tested once before the search.
    pub(super) fn test_before_searching(&mut self, search: &Search, roles: &Roles) {
        let syntax = self.source.syntax;
        let (Some([_, _, time]), Some([a, b]), Some([c, d])) =
            (roles.header, &roles.start, &roles.door)
        else {
            return;
        };
        let is_even = format!("({a} + {b} + {c} + {d} + {time}) % 2 == 0");
        for call in search
            .first_calls
            .iter()
            .filter(|call| self.variables.allow(&is_even, call.start()))
            .collect::<Vec<_>>()
        {
            let Some(parent) = call.parent() else {
                continue;
            };
            let tested = format!("{is_even} {} {}", syntax.and(), call.text());
            if parent.is(Shape::Simple) {
                self.replace(
                    Cut,
                    12,
                    parent,
                    syntax.when(&is_even, parent.text()).replace("\n\t", " "),
                );
            } else if parent.is(Shape::Unary) || parent.is(Shape::Binary) {
                self.replace(Cut, 12, *call, format!("({tested})"));
            } else {
                self.replace(Cut, 12, *call, tested);
            }
        }
    }
}
