//! Edits to declarations. Each costs a build of its own, so each needs a reason in the source.

use super::edit::EditKind::{Addition, Constant, Declaration, Room};
use super::edit::{Editor, Splice};
use super::gap::Gap;
use super::tree::{Node, Shape, Syntax};
use super::variables::{Element, Variable};
use crate::maze::Bounds;

const STEPS: [[i64; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];
/// An array of this many elements or more is taken to have one for each case.
const ONE_FOR_EACH_CASE: usize = 100;

impl<'a> Editor<'a> {
    pub(super) fn add_declaration_edits(&mut self, bounds: &Bounds) {
        self.mend_table_of_steps();
        if self.source.syntax == Syntax::Python {
            self.share_variables();
            return;
        }
        for variable in self.variables.0.clone() {
            if variable.is_local() && variable.is_scalar() {
                self.initialise(&variable);
                self.stop_shadowing(&variable);
            }
        }
        self.enlarge_arrays(bounds);
        if self.source.syntax.is_c() {
            self.return_at_the_end();
        }
    }

    /// A local whose value is used before it is sure to have one.
    fn initialise(&mut self, variable: &Variable) {
        let name = variable.name.text();
        let uses = self.source.all(Shape::Name).into_iter();
        let mut uses = uses.filter(|used| {
            used.text() == name && *used != variable.name && variable.scope.contains(&used.start())
        });
        let Some(first) = uses
            .next()
            .and_then(Node::parent)
            .filter(|_| variable.value.is_none())
        else {
            return;
        };
        let is_set = first.is(Shape::Assignment)
            && first.operator() == "="
            && first.text().starts_with(name);
        let is_read_into = first.text().starts_with('&') || first.operator() == ">>";
        let is_flag = is_set
            && first
                .field("right")
                .is_some_and(|value| ["1", "true"].contains(&value.text()))
            && first.enclosing(Shape::If).is_some();
        if is_flag || !(is_set || is_read_into) {
            let zero = if variable.element == Element::Truth {
                "false"
            } else {
                "0"
            };
            self.add_with_own_build(
                Declaration,
                6,
                vec![Splice::replacing(variable.name, format!("{name} = {zero}"))],
            );
        }
    }

    /// A local with the name of a global that another function uses.
    fn stop_shadowing(&mut self, variable: &Variable) {
        let name = variable.name.text();
        let (Some(declaration), Some(function)) = (
            variable.declarator.parent(),
            variable.name.enclosing(Shape::Function),
        ) else {
            return;
        };
        let hidden = self
            .variables
            .find(name, declaration.start())
            .map(|outer| outer.name);
        let uses_hidden = |used: Node| {
            used.text() == name
                && !function.holds(used)
                && used.enclosing(Shape::Block).is_some()
                && self
                    .variables
                    .find(name, used.start())
                    .map(|found| found.name)
                    == hidden
        };
        if hidden.is_none() || !self.source.all(Shape::Name).into_iter().any(uses_hidden) {
            return;
        }
        let mut kept = Vec::new();
        let mut statements = Vec::new();
        for declarator in declaration.fields("declarator") {
            let own_name = declarator
                .all(Shape::Name)
                .first()
                .map_or("", |name| name.text());
            if self.variables.find(own_name, declaration.start()).is_none() {
                kept.push(declarator.text());
            } else if declarator.field("value").is_some() {
                statements.push(format!("{};", declarator.text()));
            }
        }
        if !kept.is_empty() {
            statements.insert(0, format!("{} {};", variable.type_name, kept.join(", ")));
        }
        self.add_with_own_build(
            Declaration,
            6,
            vec![Splice::replacing(declaration, statements.join(" "))],
        );
    }

    /// In Python, a function that assigns to an outer variable has to say so.
    fn share_variables(&mut self) {
        for variable in self.variables.0.clone() {
            let function = variable.name.enclosing(Shape::Function);
            let Some(function) =
                function.filter(|function| variable.scope.start == function.start())
            else {
                continue;
            };
            let name = variable.name.text();
            let outer = self.variables.0.iter().find(|outer| {
                outer.name.text() == name
                    && outer.scope.start < function.start()
                    && outer.scope.contains(&function.start())
            });
            let word = match outer {
                Some(outer) if outer.scope.start > 0 => "nonlocal",
                _ => "global",
            };
            let cost = if outer.is_some() { 9 } else { 23 };
            let gaps = function
                .field("body")
                .map(|body| Gap::of_block(self.source, body))
                .unwrap_or_default();
            if let Some(first) = gaps.first() {
                self.insert(Addition, cost, first, &format!("{word} {name}"));
            }
        }
    }

    /// Falling off the end of a function that has a type is undefined, and `-O2` makes use of that.
    fn return_at_the_end(&mut self) {
        for function in self.source.all(Shape::Function) {
            let has_value = function
                .field("type")
                .is_some_and(|kind| ["int", "bool"].contains(&kind.text()));
            let Some(body) = function
                .field("body")
                .filter(|_| has_value && function.name() != "main")
            else {
                continue;
            };
            if let Some(gap) = Gap::of_block(self.source, body)
                .pop()
                .filter(|gap| gap.next.is_none())
                && !always_returns(body)
            {
                self.add_with_own_build(
                    Addition,
                    5,
                    vec![gap.filled_with(&self.exit(function, false))],
                );
            }
        }
    }

    fn enlarge_arrays(&mut self, bounds: &Bounds) {
        let side = bounds.rows.high().max(bounds.cols.high()) as usize;
        let mut all_boards = Vec::new();
        for variable in self.variables.0.clone() {
            let sizes = sizes(&variable);
            let mut splices = Vec::new();
            for (place, &size) in sizes.iter().enumerate() {
                let written = self.definition_of(size);
                let larger = match (written.text().trim().parse::<usize>(), sizes.len()) {
                    (Ok(old), 1) if (ONE_FOR_EACH_CASE..=bounds.max_cases).contains(&old) => {
                        (bounds.max_cases + 5).to_string()
                    }
                    (Ok(old), _) if (side - 1..side + 2).contains(&old) => (side + 4).to_string(),
                    // A row that is read as a string needs room for its end.
                    (Err(_), 2)
                        if place == 1 && written.is(Shape::Name) && self.source.syntax.is_c() =>
                    {
                        format!("{} + 1", written.text())
                    }
                    _ => continue,
                };
                splices.push(Splice::replacing(written, larger));
            }
            splices.dedup();
            if sizes.len() > 1 {
                all_boards.extend(splices.iter().cloned());
            }
            self.add_with_own_build(Room, 20, splices);
        }
        all_boards.sort_by_key(|splice| splice.range.start);
        all_boards.dedup();
        self.add_with_own_build(Room, 21, all_boards);
    }

    /// The value of a named constant, or else the node itself.
    fn definition_of(&self, size: Node<'a>) -> Node<'a> {
        let constant = self
            .variables
            .find(size.text(), size.start())
            .filter(|found| found.is_constant);
        let defines = |node: &Node| node.kind() == "preproc_def" && node.name() == size.text();
        let defined = self.source.root().descendants().into_iter().find(defines);
        constant
            .and_then(|constant| constant.value)
            .or(defined.and_then(|node| node.field("value")))
            .unwrap_or(size)
    }

    /// Where the table has three of the four steps, gives it the fourth.
    fn mend_table_of_steps(&mut self) {
        let mut tables: Vec<Vec<(Node, i64)>> = Vec::new();
        for list in self.source.root().descendants() {
            let is_list = |node: Node| {
                ["initializer_list", "array_initializer", "list", "tuple"].contains(&node.kind())
            };
            if !is_list(list) || list.parent().is_some_and(is_list) {
                continue;
            }
            let entries = list.children().into_iter().flat_map(|entry| {
                if is_list(entry) {
                    entry.children()
                } else {
                    vec![entry]
                }
            });
            let numbers: Option<Vec<_>> = entries
                .map(|entry| Some((entry, entry.text().parse().ok()?)))
                .collect();
            tables.extend(numbers);
        }
        let mut layouts: Vec<Vec<[(Node, i64); 2]>> = Vec::new();
        for (index, table) in tables.iter().enumerate() {
            let side_by_side = |rows: &[(Node<'a>, i64)], cols: &[(Node<'a>, i64)]| {
                (0..4).map(|step| [rows[step], cols[step]]).collect()
            };
            if table.len() == 8 {
                layouts.push(table.chunks(2).map(|step| [step[0], step[1]]).collect());
                layouts.push(side_by_side(&table[..4], &table[4..]));
            } else if let Some(next) = tables
                .get(index + 1)
                .filter(|next| table.len() == 4 && next.len() == 4)
            {
                layouts.push(side_by_side(table, next));
            }
        }
        let values = |step: &[(Node, i64); 2]| [step[0].1, step[1].1];
        let missing = |layout: &[[(Node, i64); 2]]| -> Vec<[i64; 2]> {
            STEPS
                .into_iter()
                .filter(|wanted| layout.iter().all(|step| values(step) != *wanted))
                .collect()
        };
        if layouts.iter().any(|layout| missing(layout).is_empty()) {
            return;
        }
        for layout in layouts {
            let [wanted] = missing(&layout)[..] else {
                continue;
            };
            for step in &layout {
                let is_repeated = layout
                    .iter()
                    .filter(|other| values(other) == values(step))
                    .count()
                    > 1;
                if is_repeated || !STEPS.contains(&values(step)) {
                    let splices = (0..2)
                        .map(|axis| Splice::replacing(step[axis].0, wanted[axis].to_string()));
                    let changes = (0..2).filter(|&axis| step[axis].1 != wanted[axis]).count();
                    self.add_with_own_build(Constant, 4 + changes as u32, splices.collect());
                }
            }
        }
    }
}

/// The outermost first.
fn sizes<'a>(variable: &Variable<'a>) -> Vec<Node<'a>> {
    let mut sizes = Vec::new();
    for node in variable.declarator.descendants() {
        match node.kind() {
            "array_declarator" => sizes.extend(node.field("size")),
            "dimensions_expr" => sizes.extend(node.children()),
            _ => {}
        }
    }
    sizes.sort_by_key(|size| size.start());
    sizes
}

fn always_returns(statement: Node) -> bool {
    match statement.shape() {
        Shape::Return => true,
        Shape::If => ["consequence", "alternative"]
            .iter()
            .all(|branch| statement.field(branch).is_some_and(always_returns)),
        _ if statement.is(Shape::Block) || statement.kind() == "else_clause" => {
            statement.children().pop().is_some_and(always_returns)
        }
        _ => false,
    }
}
