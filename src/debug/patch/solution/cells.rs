//! How a solution writes its cells: the two ends, the one where its search stands, and those round that.

use super::{Place, Solution};
use crate::diagnose::{Cell, Coordinates, Role, Term};
use tempter_source::{Node, Part, Shape, Syntax};

impl<'a> Solution<'a> {
    /// The first row and the first column.
    pub fn corner(&self) -> Cell {
        self.roles.search.map_or([0, 0], |search| search.corner)
    }

    fn row_and_col(&self, number: &str, at: Node) -> Option<[String; 2]> {
        let Coordinates::Flat {
            width, adds_cols, ..
        } = self.roles.search?.coordinates
        else {
            return None;
        };
        let width = match (adds_cols, width) {
            (false, _) => width.to_string(),
            (true, 0) => self.holder(Role::Cols, at)?.into(),
            (true, _) => format!("({} + {width})", self.holder(Role::Cols, at)?),
        };
        let over = if self.syntax == Syntax::Python {
            "//"
        } else {
            "/"
        };
        Some([
            format!("{number} {over} {width}"),
            format!("{number} % {width}"),
        ])
    }

    fn end(&self, [row, col, number]: [Role; 3], at: Node) -> Option<[String; 2]> {
        match (self.holder(row, at), self.holder(col, at)) {
            (Some(row), Some(col)) => Some([row.into(), col.into()]),
            _ => self.row_and_col(self.holder(number, at)?, at),
        }
    }

    pub fn start(&self, at: Node) -> Option<[String; 2]> {
        self.end([Role::StartRow, Role::StartCol, Role::Start], at)
    }

    pub fn door(&self, at: Node) -> Option<[String; 2]> {
        self.end([Role::DoorRow, Role::DoorCol, Role::Door], at)
    }

    fn cell_terms(&self) -> Vec<&'a Term> {
        let terms = &self.roles.terms;
        match self.roles.search.map(|search| search.coordinates) {
            Some(Coordinates::Pair { row, col }) => vec![&terms[row], &terms[col]],
            Some(Coordinates::Flat { term, .. }) => vec![&terms[term]],
            None => Vec::new(),
        }
    }

    /// The row and the column at which the search stands.
    pub fn here(&self, at: Node) -> Option<[String; 2]> {
        match self.cell_terms()[..] {
            ref terms if !terms.iter().all(|term| self.is_known_at(term, at.start())) => None,
            [row, col] => Some([row.code.clone(), col.code.clone()]),
            [number] => self.row_and_col(&number.code, at),
            _ => None,
        }
    }

    /// Ways to ask whether the search stands at the door.
    pub fn door_tests(&self, at: Node) -> Vec<String> {
        let mut tests = Vec::new();
        if let (Some([row, col]), Some([door_row, door_col])) = (self.here(at), self.door(at)) {
            tests.push(format!(
                "{row} == {door_row} {} {col} == {door_col}",
                self.syntax.and()
            ));
        }
        let is_door_test = |node: &Node| {
            node.operator() == "=="
                && (self.has_letter(*node, self.edition.io.door)
                    || node
                        .children()
                        .iter()
                        .any(|side| self.plays(*side, Role::Door)))
        };
        tests.extend(
            self.in_search()
                .filter(is_door_test)
                .map(|test| test.text().into()),
        );
        tests
    }

    /// Each test for that letter: the cell that it looks at, and the last thing that is done if it is there.
    pub fn finding_of(&self, letter: char) -> Vec<(Place, Node<'a>)> {
        let mut findings = Vec::new();
        for test in self
            .code()
            .filter(|node| node.is_comparison() && self.has_letter(*node, letter))
        {
            let indices = test
                .children()
                .into_iter()
                .flat_map(|side| side.array_and_indices().1);
            let branch = test.enclosing(Shape::If).and_then(|it| it.part(Part::Then));
            let last = branch.and_then(|it| {
                if it.is(Shape::Block) {
                    it.last_child()
                } else {
                    Some(it)
                }
            });
            findings.extend(
                last.map(|last| (indices.map(|index| index.text().into()).collect(), last)),
            );
        }
        findings
    }

    /// The cell at which the search stands: its parameters, if it has such.
    pub fn own_place(&self) -> Place {
        let parameters = self
            .search
            .map(|search| self.variables.parameters(search))
            .unwrap_or_default();
        let mut place = Place::new();
        for term in self.cell_terms() {
            let whole = term
                .variable
                .iter()
                .find(|(_, at)| parameters.iter().any(|parameter| parameter.start() == *at));
            place.push(whole.map_or(&term.code, |(name, _)| name).clone());
        }
        place.dedup();
        place
    }

    /// The arguments that tell a call of the search its cell.
    pub fn place_arguments(&self, call: Node<'a>) -> Option<Vec<Node<'a>>> {
        let mut parameters = self.variables.parameters(self.search?);
        parameters.retain(|parameter| self.syntax != Syntax::Python || parameter.text() != "self");
        let argument = |part: &String| {
            let position = parameters.iter().position(|it| it.text() == part)?;
            call.arguments().get(position).copied()
        };
        self.own_place().iter().map(argument).collect()
    }

    /// The cell that a call of the search is for.
    pub fn place_in(&self, call: Node<'a>) -> Option<Place> {
        let arguments = self.place_arguments(call)?;
        Some(arguments.iter().map(|it| it.text().into()).collect())
    }

    /// The cells beside its own for which none of these calls is.
    pub fn neighbours_missed_by(&self, calls: &[Node<'a>]) -> Vec<Place> {
        let [row, col] = &self.own_place()[..] else {
            return Vec::new();
        };
        let is_spaced = calls.iter().any(|call| call.text().contains(" 1"));
        let [less, more] = if is_spaced {
            [" - 1", " + 1"]
        } else {
            ["-1", "+1"]
        };
        let compact = |place: &Place| place.concat().replace(' ', "");
        let reached: Vec<String> = calls
            .iter()
            .filter_map(|call| Some(compact(&self.place_in(*call)?)))
            .collect();
        let mut neighbours = Vec::new();
        for [down, right] in [[less, ""], [more, ""], ["", less], ["", more]] {
            neighbours.push(vec![format!("{row}{down}"), format!("{col}{right}")]);
        }
        neighbours.retain(|place| !reached.contains(&compact(place)));
        neighbours
    }

    /// Every cell that the search names: its own, those that it calls itself for, pairs of indices, and any key that
    /// it stores under.
    pub fn places(&self) -> Vec<Place> {
        let mut all = vec![self.own_place()];
        all.extend(
            self.calls(true)
                .into_iter()
                .filter_map(|call| self.place_in(call)),
        );
        for node in self.in_search() {
            let indices = node.array_and_indices().1;
            let is_cell = indices.len() == 2
                || (indices.len() == 1 && node.plays(Part::Left) && node.is_in(Shape::Assignment));
            if is_cell && !indices.iter().any(|index| index.is_literal()) {
                all.push(indices.iter().map(|index| index.text().into()).collect());
            }
        }
        let sorted = |place: &Place| {
            place
                .iter()
                .map(|part| part.replace(' ', ""))
                .collect::<std::collections::BTreeSet<_>>()
        };
        let mut places: Vec<Place> = Vec::new();
        for place in all {
            if !place.is_empty() && places.iter().all(|known| sorted(known) != sorted(&place)) {
                places.push(place);
            }
        }
        places
    }
}
