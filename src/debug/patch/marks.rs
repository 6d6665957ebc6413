//! How a program marks a cell as entered, and how it undoes that.

use super::solution::{Place, Solution};
use tempter_source::{Edit, Element, Node, Part, Shape, Syntax};

/// They stand for the parts of a place.
const BLANKS: [&str; 2] = ["\u{1}", "\u{2}"];
/// What marks a cell, and what undoes that.
const OPPOSITES: [(&str, &str); 10] = [
    ("true", "false"),
    ("True", "False"),
    ("= 1", "= 0"),
    ("=1", "=0"),
    (".add(", ".remove("),
    (".add(", ".discard("),
    (".insert(", ".erase("),
    ("|=", "^="),
    ("++", "--"),
    ("+= 1", "-= 1"),
];

/// A statement about one cell, with blanks for that cell.
#[derive(Clone, PartialEq)]
pub struct Template(String);

impl Template {
    /// If the statement names every part of the place.
    pub fn of(statement: Node, place: &Place) -> Option<Self> {
        let mut edits = Vec::new();
        for (part, blank) in place.iter().zip(BLANKS) {
            let part = part.replace(' ', "");
            let is_part = |node: &Node| {
                !node.is(Shape::Token)
                    && !node.is(Shape::Label)
                    && !node.is(Shape::Parens)
                    && node.compact() == part
            };
            let uses: Vec<Node> = statement.descendants().filter(is_part).collect();
            uses.first()?;
            edits.extend(uses.iter().map(|node| {
                Edit::splice(
                    node.start() - statement.start()..node.end() - statement.start(),
                    blank,
                )
            }));
        }
        let edit = Some(Edit::all(edits)).filter(|edit| !edit.is_void())?;
        Some(Self(
            String::from_utf8_lossy(&edit.apply(statement.text().as_bytes())).into(),
        ))
    }

    /// `None` for a place with another number of parts.
    pub fn at(&self, place: &Place) -> Option<String> {
        let mut code = self.0.clone();
        for (part, blank) in place.iter().zip(BLANKS) {
            code = code.replace(blank, part);
        }
        let has_two = self.0.contains(BLANKS[1]);
        (has_two == (place.len() == BLANKS.len()) || !self.0.contains(BLANKS[0])).then_some(code)
    }

    /// What tells whether this mark has been made.
    pub fn as_test(&self, syntax: Syntax) -> Option<Self> {
        let code = self.0.trim_end_matches(';');
        if let Some((set, cell)) = code.split_once(".add(").or(code.split_once(".insert(")) {
            return Some(Self(match syntax {
                Syntax::Python => format!("{} in {set}", cell.strip_suffix(')')?),
                Syntax::Java => format!("{set}.contains({cell}"),
                _ => format!("{set}.count({cell}"),
            }));
        }
        let (cell, value) = code.split_once('=')?;
        Some(Self(match value.trim() {
            "true" | "True" => cell.trim().into(),
            value => format!("{} == {value}", cell.trim()),
        }))
    }

    fn opposites(&self, solution: &Solution) -> Vec<Self> {
        let mut found = Vec::new();
        for (one, other) in OPPOSITES
            .into_iter()
            .flat_map(|(mark, undo)| [(mark, undo), (undo, mark)])
        {
            found.extend(
                self.0
                    .contains(one)
                    .then(|| Self(self.0.replace(one, other))),
            );
        }
        for (push, pop) in [(".append(", ".pop()"), (".push_back(", ".pop_back();")] {
            found.extend(
                self.0
                    .split_once(push)
                    .map(|(list, _)| Self(format!("{list}{pop}"))),
            );
        }
        let io = &solution.edition.io;
        if let [before, letter, after] = self.0.split(['\'', '"']).collect::<Vec<_>>()[..] {
            let (other, quote) = (
                if letter.starts_with(io.floor) {
                    io.wall
                } else {
                    io.floor
                },
                &self.0[before.len()..][..1],
            );
            found.push(Self(format!("{before}{quote}{other}{quote}{after}")));
        }
        found
    }
}

/// The program's own come first in each list.
#[derive(Default)]
pub struct Marks<'a> {
    pub marks: Vec<Template>,
    pub undoings: Vec<Template>,
    /// Each statement that marks, with its cell.
    pub made: Vec<(Node<'a>, Place)>,
}

impl<'a> Marks<'a> {
    /// A statement about a cell marks it if the search goes deeper after it.
    pub fn of(solution: &Solution<'a>) -> Self {
        let (mut found, places, calls) = (Self::default(), solution.places(), solution.calls(true));
        for statement in solution
            .in_search()
            .filter(|node| node.is(Shape::Simple) && !calls.iter().any(|call| node.holds(*call)))
        {
            let stores = |action: &Node| {
                action.is(Shape::Call)
                    || action.is(Shape::Step)
                    || action.operator().len() > 1
                    || action
                        .part(Part::Left)
                        .is_some_and(|left| left.is(Shape::Index))
            };
            let about = places
                .iter()
                .rev()
                .find_map(|place| Some((Template::of(statement, place)?, place)));
            let Some((template, place)) =
                about.filter(|_| statement.children().first().is_some_and(stores))
            else {
                continue;
            };
            let goes_deeper = |call: &Node| {
                call.start() > statement.start()
                    && statement.parent().is_some_and(|block| block.holds(*call))
            };
            let is_undoing = OPPOSITES.iter().any(|(_, undo)| template.0.contains(undo))
                || solution.has_letter(statement, solution.edition.io.floor);
            if calls.iter().any(goes_deeper)
                && !found
                    .marks
                    .iter()
                    .any(|mark| is_undoing && mark.opposites(solution).contains(&template))
                || (calls.is_empty() && !is_undoing)
            {
                found.made.push((statement, place.clone()));
                found.marks.push(template);
            } else {
                found.undoings.push(template);
            }
        }
        let undoings: Vec<Template> = found
            .marks
            .iter()
            .flat_map(|mark| mark.opposites(solution))
            .collect();
        found.marks.extend(
            found
                .undoings
                .iter()
                .flat_map(|undoing| undoing.opposites(solution)),
        );
        found.undoings.extend(undoings);
        found.add_for_other_grids(solution);
        found
    }

    fn add_for_other_grids(&mut self, solution: &Solution) {
        let io = &solution.edition.io;
        for grid in solution
            .variables
            .0
            .iter()
            .filter(|grid| grid.rank == BLANKS.len() && !grid.is_constant)
        {
            let (name, value) = (grid.name.text(), grid.value.map_or("", Node::text));
            if value.contains("-1") {
                continue;
            }
            let is_python = solution.syntax == Syntax::Python;
            let [mark, undoing] = match grid.element {
                _ if grid.element == Element::Bool || value.contains("False") => {
                    [true, false].map(|it| solution.syntax.bool(it).to_owned())
                }
                _ if grid.type_name.starts_with("String[][]") => {
                    [io.wall, io.floor].map(|it| format!("\"{it}\""))
                }
                _ if grid.element == Element::Letter || (is_python && !value.contains("[0]")) => {
                    [io.wall, io.floor].map(|it| format!("'{it}'"))
                }
                _ => ["1".into(), "0".into()],
            }
            .map(|value| {
                Template(
                    solution
                        .syntax
                        .statement(&format!("{name}[{}][{}] = {value}", BLANKS[0], BLANKS[1])),
                )
            });
            let is_marked = self
                .marks
                .iter()
                .any(|known| known.0.starts_with(&format!("{name}[")));
            self.marks.extend((!is_marked).then_some(mark));
            self.undoings.push(undoing);
        }
    }
}

/// Each template at each place.
pub fn filled(templates: &[Template], places: &[Place]) -> Vec<String> {
    templates
        .iter()
        .flat_map(|template| places.iter().filter_map(|place| template.at(place)))
        .collect()
}
