//! Edits of whole statements: dropped, moved, copied, or ending something else than they do.

use super::edit::EditKind::{Addition, Drop, Move, Operator};
use super::edit::{Editor, Splice};
use super::gap::{Gap, unindented};
use super::tree::{Node, Shape, Syntax};

/// A longer statement is neither dropped, moved nor copied.
const MOST_LINES: usize = 8;
/// How many statements away one may be moved.
const REACH: usize = 4;

impl<'a> Editor<'a> {
    pub(super) fn add_statement_edits(&mut self) {
        let mut routines = self.source.all(Shape::Function);
        if self.source.syntax == Syntax::Python {
            routines.push(self.source.root());
        }
        for routine in routines {
            let gaps = Gap::within(self.source, routine);
            let function = Some(routine).filter(|routine| routine.is(Shape::Function));
            for statement in routine.descendants() {
                if statement.is_action() && statement.enclosing(Shape::Function) == function {
                    self.mend_layout(statement);
                    self.change_exit(statement);
                    if statement.text().lines().count() <= MOST_LINES {
                        self.drop_move_and_copy(statement, &gaps);
                    }
                }
            }
            for gap in &gaps {
                self.add_exits(gap);
                self.add_skipped_step(gap);
            }
        }
    }

    pub(super) fn can_drop(&self, statement: Node) -> bool {
        let Some(block) = statement.parent().filter(|parent| parent.is(Shape::Block)) else {
            return false;
        };
        self.source.syntax != Syntax::Python
            || (block.children().len() > 1 && statement.begins_line())
    }

    fn drop_move_and_copy(&mut self, statement: Node<'a>, gaps: &[Gap<'a>]) {
        let text = unindented(statement);
        let needs_loop = !statement.all(Shape::Jump).is_empty();
        let is_removable = self.can_drop(statement);
        if is_removable {
            let cost = match statement.shape() {
                Shape::Jump => 11,
                Shape::Simple => 15,
                _ => 17,
            };
            self.replace(Drop, cost, statement, "");
        }
        for gap in gaps {
            if (needs_loop && !gap.is_in_loop())
                || (statement.start()..=statement.end()).contains(&gap.at)
                || !self.variables.allow(&text, gap.at)
            {
                continue;
            }
            if is_removable && let Some(distance) = distance(statement, gap) {
                let splices = vec![Splice::replacing(statement, ""), gap.filled_with(&text)];
                self.add(Move, 13 + 2 * distance as u32, splices);
            }
            if statement.is(Shape::Simple) {
                self.insert(Addition, 26, gap, &text);
            }
        }
    }

    /// What leaves the function without a success, or with one.
    pub(super) fn exit(&self, function: Node, is_success: bool) -> String {
        let syntax = self.source.syntax;
        let returns_value = |statement: &Node| {
            statement.enclosing(Shape::Function) == Some(function)
                && !statement.children().is_empty()
        };
        let value = match function.field("type").map(Node::text) {
            Some("void") => return syntax.statement("return"),
            None if !function.all(Shape::Return).iter().any(returns_value) => {
                return "return".into();
            }
            Some("int" | "long") => Syntax::C.truth(is_success),
            Some("bool") => Syntax::Cpp.truth(is_success),
            _ => syntax.truth(is_success),
        };
        syntax.statement(&format!("return {value}"))
    }

    fn change_exit(&mut self, statement: Node) {
        if !statement.is(Shape::Jump) && !statement.is(Shape::Return) {
            return;
        }
        let mut exits = Vec::new();
        if statement.enclosing(Shape::Loop).is_some() {
            exits.extend(["continue", "break"].map(|word| self.source.syntax.statement(word)));
        }
        if let Some(function) = statement
            .enclosing(Shape::Function)
            .filter(|_| statement.is(Shape::Jump))
        {
            exits.push(self.exit(function, false));
        }
        for (exit, cost) in exits.into_iter().zip([12, 14, 16]) {
            self.replace(Operator, cost, statement, exit);
        }
    }

    /// At the end of a branch, which may have been meant to go no further.
    fn add_exits(&mut self, gap: &Gap) {
        let is_branch = gap
            .block
            .parent()
            .is_some_and(|parent| parent.is(Shape::If) || parent.kind() == "else_clause");
        if gap.next.is_some() || !is_branch {
            return;
        }
        if gap.is_in_loop() {
            self.insert(Addition, 15, gap, &self.source.syntax.statement("continue"));
            self.insert(Addition, 17, gap, &self.source.syntax.statement("break"));
        }
        if let Some(function) = gap.block.enclosing(Shape::Function) {
            self.insert(Addition, 13, gap, &self.exit(function, true));
            self.insert(Addition, 13, gap, &self.exit(function, false));
        }
    }

    /// A `continue` skips the end of a `while`, which may be where the next case is read.
    fn add_skipped_step(&mut self, gap: &Gap) {
        if gap
            .next
            .is_none_or(|next| next.kind() != "continue_statement")
        {
            return;
        }
        if let Some(repeated) = gap.block.enclosing(Shape::Loop)
            && repeated.kind() == "while_statement"
            && let Some(body) = repeated.field("body")
            && let Some(last) = body.children().pop()
            && last.is(Shape::Simple)
        {
            self.insert(Addition, 11, gap, &unindented(last));
        }
    }

    /// A stray `;` after a condition, and an indented statement that braces do not hold.
    fn mend_layout(&mut self, statement: Node) {
        let body = statement.field("consequence").or(statement.field("body"));
        let Some(body) =
            body.filter(|body| !body.is(Shape::Block) && statement.field("alternative").is_none())
        else {
            return;
        };
        if body.text() == ";" {
            self.add_with_own_build(Drop, 5, vec![Splice::replacing(body, "")]);
            return;
        }
        let siblings = statement.parent().map(Node::children).unwrap_or_default();
        let later = siblings
            .into_iter()
            .skip_while(|sibling| *sibling != statement)
            .skip(1);
        let is_held = |next: &Node| {
            if next.begins_line() {
                body.begins_line()
                    && next.indentation() == body.indentation()
                    && next.indentation().len() > statement.indentation().len()
            } else {
                statement.begins_line()
            }
        };
        if let Some(last) = later.take_while(is_held).last() {
            let splices = vec![
                Splice::replacing(body, format!("{{ {}", body.text())),
                Splice::replacing(last, format!("{} }}", last.text())),
            ];
            self.add_with_own_build(Move, if last.begins_line() { 6 } else { 19 }, splices);
        }
    }
}

/// How far a statement would move to the gap: within its block, or one block in or out.
fn distance(statement: Node, gap: &Gap) -> Option<usize> {
    let block = statement.parent()?;
    let place =
        |block: Node, inner: Node| block.children().iter().position(|child| child.holds(inner));
    let steps = |from: usize, to: usize| if to > from { to - from - 1 } else { from - to };
    let distance = if gap.block == block {
        steps(place(block, statement)?, gap.index)
    } else if block.enclosing(Shape::Block) == Some(gap.block) {
        1 + steps(place(gap.block, statement)?, gap.index)
    } else if gap.block.enclosing(Shape::Block) == Some(block) {
        let is_at_an_end = gap.index <= 2 || gap.next.is_none();
        place(block, statement)?
            .abs_diff(place(block, gap.block)?)
            .min(2)
            + if is_at_an_end { 0 } else { 2 }
    } else {
        return None;
    };
    (1..=REACH).contains(&distance).then_some(distance)
}
