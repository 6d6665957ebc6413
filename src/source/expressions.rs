//! Edits within one expression: an operator, a constant, a name or a clause.

use super::edit::EditKind::{Constant, Drop, Name, Operator};
use super::edit::{Editor, Splice};
use super::tree::{Node, Shape, Syntax};
use super::variables::Element;

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// What an operator may have been meant to be, with the cost of that.
fn other_operators(operator: &str) -> &'static [(&'static str, u32)] {
    match operator {
        "<" => &[("<=", 10), (">", 12), ("==", 13), ("!=", 14), (">=", 14)],
        ">" => &[(">=", 10), ("<", 12), ("==", 13), ("!=", 14), ("<=", 14)],
        "<=" => &[("<", 10), ("==", 11), (">=", 12), (">", 14)],
        ">=" => &[(">", 10), ("==", 11), ("<=", 12), ("<", 14)],
        "==" => &[("!=", 12), (">=", 14), ("<=", 14)],
        "!=" => &[("==", 12), ("<", 15), (">", 15)],
        "&&" => &[("||", 11)],
        "||" => &[("&&", 11)],
        "and" => &[("or", 11)],
        "or" => &[("and", 11)],
        "+" => &[("-", 12)],
        "-" => &[("+", 12)],
        "*" => &[("+", 16)],
        "%" => &[("/", 18)],
        "/" | "//" => &[("%", 14)],
        "&" => &[("&&", 16)],
        "++" => &[("--", 15)],
        "--" => &[("++", 15)],
        "+=" => &[("-=", 15), ("=", 16)],
        "-=" => &[("+=", 15)],
        _ => &[],
    }
}

impl<'a> Editor<'a> {
    pub(super) fn add_expression_edits(&mut self) {
        for node in self.source.root().descendants() {
            let is_in_code =
                self.source.syntax == Syntax::Python || node.enclosing(Shape::Block).is_some();
            if !is_in_code || node.is_broken() {
                continue;
            }
            match node.shape() {
                Shape::Binary => self.edit_binary(node),
                Shape::Step => self.edit_step(node),
                Shape::Assignment => self.edit_assignment(node),
                Shape::Unary => self.drop_operator(node),
                Shape::Number => self.edit_number(node),
                Shape::Truth => self.flip_truth(node),
                Shape::Text => self.edit_letter(node),
                Shape::Name => self.edit_name(node),
                Shape::Simple => self.swap_names(node),
                Shape::Member => self.edit_member(node),
                Shape::Call => self.swap_neighbours(&node.arguments()),
                Shape::Index => self.swap_neighbours(&node.array_and_indices().1),
                Shape::If | Shape::Loop => self.edit_condition(node),
                Shape::Return => {
                    self.swap_names(node);
                    self.change_operators_alike(node);
                }
                _ => {}
            }
        }
    }

    fn change_operators(&mut self, node: Node) {
        let is_stream = node.text().starts_with("cin") || node.text().starts_with("cout");
        for operator in node.operators().into_iter().filter(|_| !is_stream) {
            for &(other, cost) in other_operators(operator.text()) {
                self.replace(Operator, cost, operator, other);
            }
        }
    }

    fn edit_binary(&mut self, node: Node) {
        self.change_operators(node);
        let [left, right] = node.children()[..] else {
            return;
        };
        let operator = node.operator();
        if operator == ">>"
            && let Some(earlier) = left.field("right")
        {
            self.add(
                Name,
                10,
                vec![
                    Splice::replacing(earlier, right.text()),
                    Splice::replacing(right, earlier.text()),
                ],
            );
        }
        if ["&&", "||", "and", "or"].contains(&operator) {
            self.replace(Drop, 16, node, left.text());
            self.replace(Drop, 16, node, right.text());
            if !left.is(Shape::Binary) || left.operator() != operator {
                self.add(
                    Operator,
                    18,
                    vec![
                        Splice::replacing(left, right.text()),
                        Splice::replacing(right, left.text()),
                    ],
                );
            }
        } else if ["+", "-"].contains(&operator) {
            self.replace(
                Drop,
                if right.is(Shape::Number) { 9 } else { 19 },
                node,
                left.text(),
            );
        } else if COMPARISONS.contains(&operator)
            && left.is(Shape::Binary)
            && left.operator() == "%"
            && right.text() == "1"
        {
            // The remainder of a negative number is -1.
            let zero_test = if operator == "==" { "!=" } else { "==" };
            self.replace(Operator, 10, node, format!("{} {zero_test} 0", left.text()));
        }
        // `a & 1 == 0` compares first, and `a + b % 2` divides first.
        let binds_too_tightly = right.is(Shape::Binary)
            && ((operator == "&" && COMPARISONS.contains(&right.operator()))
                || (["+", "-"].contains(&operator) && right.operator() == "%"));
        if binds_too_tightly && let [first, second] = right.children()[..] {
            let grouped = format!(
                "({} {operator} {}) {} {}",
                left.text(),
                first.text(),
                right.operator(),
                second.text()
            );
            self.replace(Operator, 9, node, grouped);
        }
    }

    fn edit_step(&mut self, node: Node) {
        self.change_operators(node);
        let is_argument = node
            .parent()
            .is_some_and(|parent| parent.kind() == "argument_list");
        if is_argument && let [variable] = node.children()[..] {
            self.replace(
                Operator,
                9,
                node,
                format!("{} {} 1", variable.text(), &node.operator()[..1]),
            );
        }
    }

    fn edit_assignment(&mut self, node: Node) {
        self.change_operators(node);
        let is_tested = node
            .parent()
            .is_some_and(|parent| parent.is(Shape::Parens) || parent.is(Shape::Binary));
        if is_tested && node.operator() == "=" {
            self.replace(Operator, 9, node.operators()[0], "==");
        }
        if let Some(targets) = node.field("left") {
            self.swap_neighbours(&targets.parts());
        }
    }

    fn drop_operator(&mut self, node: Node) {
        if let [operand] = node.children()[..] {
            self.replace(Operator, 13, node, operand.text());
        }
    }

    fn edit_number(&mut self, node: Node) {
        let Ok(value) = node.text().parse::<i32>().map(i64::from) else {
            return;
        };
        // The sizes of arrays are declarations' edits.
        if node
            .parent()
            .is_some_and(|parent| parent.kind() == "array_declarator")
        {
            return;
        }
        self.replace(Constant, 12, node, (value + 1).to_string());
        self.replace(
            Constant,
            if value == 0 { 17 } else { 12 },
            node,
            (value - 1).to_string(),
        );
        if value > 1 {
            self.replace(Constant, 18, node, "0");
        }
    }

    fn flip_truth(&mut self, node: Node) {
        let is_true = node.kind() == "true";
        let syntax = if self.source.syntax == Syntax::C {
            Syntax::Cpp
        } else {
            self.source.syntax
        };
        self.replace(Constant, 12, node, syntax.truth(!is_true));
    }

    fn edit_letter(&mut self, node: Node) {
        let &[quote, letter, _] = node.text().as_bytes() else {
            return;
        };
        for other in ['X', '.', 'S', 'D'] {
            let is_miscased = char::from(letter.to_ascii_uppercase()) == other;
            let cost = if is_miscased || !b"X.SD".contains(&letter) {
                11
            } else {
                15
            };
            let quote = char::from(quote);
            self.replace(Constant, cost, node, format!("{quote}{other}{quote}"));
        }
    }

    fn edit_name(&mut self, node: Node) {
        let (Some(parent), Some(variable)) = (
            node.parent(),
            self.variables.find(node.text(), node.start()).cloned(),
        ) else {
            return;
        };
        let is_member_name = parent.is(Shape::Member) && parent.start() != node.start();
        let is_declared_here = variable.name == node && self.source.syntax != Syntax::Python;
        if is_member_name
            || is_declared_here
            || parent.kind().contains("parameter")
            || parent.kind() == "global_statement"
        {
            return;
        }
        let others = self
            .variables
            .visible(node.start())
            .filter(|other| other.can_stand_for(&variable));
        let others: Vec<_> = others.map(|other| other.name).collect();
        // Comparing a variable with itself only switches a test off.
        let comparison = node
            .ancestors()
            .find(|outer| outer.is(Shape::Binary) && COMPARISONS.contains(&outer.operator()));
        let mut opposite = Vec::new();
        for side in comparison.map(Node::children).unwrap_or_default() {
            if !side.holds(node) {
                opposite.extend(side.all(Shape::Name).into_iter().map(Node::text));
            }
        }
        for other in others {
            if opposite.contains(&other.text()) {
                continue;
            }
            let cost = if are_a_pair(variable.name, other) {
                13
            } else {
                24
            };
            self.replace(Name, cost, node, other.text());
        }
        let is_value = parent.kind() == "argument_list"
            || (parent.is(Shape::Binary) && COMPARISONS.contains(&parent.operator()))
            || parent.kind() == "dimensions_expr";
        if is_value && variable.rank == 0 && variable.element == Element::Number {
            self.replace(Constant, 17, node, format!("{} + 1", node.text()));
            self.replace(Constant, 17, node, format!("{} - 1", node.text()));
        }
    }

    /// `p.x` for `p.y`.
    fn edit_member(&mut self, node: Node) {
        let object =
            |member: Node<'a>| member.children().first().map_or("", |object| object.text());
        let is_called = |member: Node| member.parent().is_some_and(|parent| parent.is(Shape::Call));
        let Some(own) = node
            .children()
            .first()
            .map(|object| object.text())
            .filter(|_| !is_called(node))
        else {
            return;
        };
        for other in self.source.all(Shape::Member) {
            if object(other) == own && !is_called(other) {
                self.replace(Name, 15, node, other.text());
            }
        }
    }

    fn swap_neighbours(&mut self, nodes: &[Node]) {
        for pair in nodes.windows(2) {
            if !pair[0].is(Shape::Text) {
                self.add(
                    Name,
                    13,
                    vec![
                        Splice::replacing(pair[0], pair[1].text()),
                        Splice::replacing(pair[1], pair[0].text()),
                    ],
                );
            }
        }
    }

    fn edit_condition(&mut self, statement: Node) {
        let Some(condition) = statement.field("condition").map(Node::bare) else {
            return;
        };
        self.swap_names(condition);
        self.change_operators_alike(condition);
        if statement.is(Shape::If) && !condition.is(Shape::Unary) {
            let not = if self.source.syntax == Syntax::Python {
                "not "
            } else {
                "!"
            };
            let negated = if condition.is(Shape::Binary) {
                format!("{not}({})", condition.text())
            } else {
                format!("{not}{}", condition.text())
            };
            self.replace(Operator, 17, condition, negated);
        }
    }

    /// A bound that is wrong for the rows is mostly wrong for the columns too.
    fn change_operators_alike(&mut self, node: Node) {
        let operators: Vec<Node> = node
            .all(Shape::Binary)
            .into_iter()
            .flat_map(Node::operators)
            .collect();
        for (old, new) in [
            ("<", "<="),
            ("<=", "<"),
            (">", ">="),
            (">=", ">"),
            ("&&", "||"),
            ("||", "&&"),
        ] {
            let alike = operators.iter().filter(|operator| operator.text() == old);
            let splices: Vec<Splice> = alike
                .map(|&operator| Splice::replacing(operator, new))
                .collect();
            self.add(Operator, 10 + u32::from(splices.len() < 2), splices);
        }
    }

    /// Exchanges two variables throughout the node.
    fn swap_names(&mut self, node: Node) {
        let names = node.all(Shape::Name);
        let mut used: Vec<_> = names
            .iter()
            .filter_map(|name| self.variables.find(name.text(), name.start()).cloned())
            .collect();
        used.sort_by_key(|variable| variable.name.start());
        used.dedup_by_key(|variable| variable.name.start());
        for (index, first) in used.iter().enumerate() {
            for second in used[index + 1..]
                .iter()
                .filter(|second| second.can_stand_for(first))
            {
                let mut splices = Vec::new();
                for &name in &names {
                    if name.text() == first.name.text() {
                        splices.push(Splice::replacing(name, second.name.text()));
                    } else if name.text() == second.name.text() {
                        splices.push(Splice::replacing(name, first.name.text()));
                    }
                }
                self.add(
                    Name,
                    if are_a_pair(first.name, second.name) {
                        11
                    } else {
                        22
                    },
                    splices,
                );
            }
        }
    }
}

/// Whether two variables are easy to mix up: alike in name, or declared side by side.
fn are_a_pair(first: Node, second: Node) -> bool {
    let (a, b) = (first.text(), second.text());
    let differing = a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count();
    let are_alike = match (a.as_bytes(), b.as_bytes()) {
        ([a], [b]) => a.abs_diff(*b) == 1,
        _ => a.len() == b.len() && differing == 1,
    };
    let between = first
        .start()
        .max(second.start())
        .saturating_sub(first.end().min(second.end()));
    are_alike || between <= ", int ".len()
}
