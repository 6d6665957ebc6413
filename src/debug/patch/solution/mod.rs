//! One model of a solution, for every rule to write its edits with. Its roles come from observed values.

mod cells;

use crate::diagnose::{Clock, Role, Roles, Term};
use tempter_problem::Edition;
use tempter_source::{Edit, Node, Part, Shape, Source, Syntax, Variable, Variables, reads_input};

pub struct Solution<'a> {
    pub source: &'a Source,
    pub syntax: Syntax,
    pub variables: Variables<'a>,
    pub edition: &'a Edition,
    roles: &'a Roles,
    /// The function or the loop that searches.
    pub search: Option<Node<'a>>,
}

/// A cell as the program writes it: a row and a column, or one value that holds both.
pub type Place = Vec<String>;

impl<'a> Solution<'a> {
    pub fn new(source: &'a Source, roles: &'a Roles, edition: &'a Edition) -> Self {
        let search = roles.routine.and_then(|routine| source.node(routine));
        Self {
            source,
            syntax: source.syntax,
            variables: Variables::of(source),
            edition,
            roles,
            search,
        }
    }

    /// Every node that is worked out while the program runs.
    pub fn code(&self) -> impl Iterator<Item = Node<'a>> {
        self.source
            .root()
            .descendants()
            .filter(|node| !node.is(Shape::Token) && node.is_code() && !is_in_constructor(*node))
    }

    pub fn all(&self, shape: Shape) -> impl Iterator<Item = Node<'a>> {
        let nodes = self.source.all(shape).into_iter();
        nodes.filter(|node| node.is_code() && !is_in_constructor(*node))
    }

    pub fn in_search(&self) -> impl Iterator<Item = Node<'a>> {
        self.search
            .into_iter()
            .flat_map(Node::descendants)
            .filter(|node| node.is_code())
    }

    /// The statements directly in the search.
    pub fn search_body(&self) -> Vec<Node<'a>> {
        let body = self.search.and_then(|search| search.part(Part::Body));
        let block = body.filter(|body| body.is(Shape::Block));
        let children = block.into_iter().flat_map(Node::children);
        children.filter(|it| it.is_statement()).collect()
    }

    /// Also if nothing was seen to run.
    pub fn has_run(&self, line: usize) -> bool {
        self.roles.lines.is_empty() || self.roles.lines.contains(&line)
    }

    fn is_known_at(&self, term: &Term, at: usize) -> bool {
        let is_in_scope = |(name, declared): &(String, usize)| {
            self.variables
                .find(name, at)
                .is_some_and(|found| found.name.start() == *declared)
        };
        !term.code.contains('#') && term.variable.as_ref().is_some_and(is_in_scope)
    }

    /// What holds that value, for code at that node.
    pub fn holder(&self, role: Role, at: Node) -> Option<&'a str> {
        let mut holders = self.roles.holders.iter().filter(|(held, term)| {
            *held == role && (at.is_in_macro() || self.is_known_at(term, at.start()))
        });
        holders.next().map(|(_, term)| term.code.as_str())
    }

    /// Code for the number of rows, or of columns. A program that never looks at its width has shown no holder of
    /// that, so it is guessed from the height's.
    pub fn size(&self, role: Role, at: Node) -> Option<String> {
        if let Some(holder) = self.holder(role, at) {
            return Some(holder.into());
        }
        let own = self.plays(at, Role::Rows).then(|| at.text());
        let height = own
            .or(self.holder(Role::Rows, at))
            .filter(|_| role == Role::Cols)?;
        let mut later = self
            .variables
            .visible(at.start())
            .map(|it| it.name.text())
            .skip_while(|name| *name != height);
        width_for_height(height).or(later.nth(1).map(String::from))
    }

    pub fn plays(&self, node: Node, role: Role) -> bool {
        let is_term = matches!(
            node.shape(),
            Shape::Name | Shape::Member | Shape::Index | Shape::Call
        );
        is_term
            && self
                .roles
                .holders
                .iter()
                .any(|(held, term)| *held == role && term.code == node.compact())
    }

    pub fn mentions(&self, node: Node, role: Role) -> bool {
        node.descendants().any(|inner| self.plays(inner, role))
    }

    pub fn has_letter(&self, node: Node, letter: char) -> bool {
        node.all(Shape::Text)
            .iter()
            .any(|text| text.text().trim_matches(['"', '\'']) == letter.to_string())
    }

    fn clock(&self) -> Option<(&'a str, Clock)> {
        let clock = self.roles.search?.clock?;
        Some((&self.roles.terms[clock.term].code, clock))
    }

    pub fn mentions_clock(&self, node: Node) -> bool {
        self.clock().is_some_and(|(code, _)| {
            node.descendants()
                .any(|inner| inner.text().len() < 2 * code.len() + 2 && inner.compact() == code)
        })
    }

    /// Compares the steps taken with T, by `==`, `>` or `>=`.
    pub fn time_test(&self, operator: &str, at: Node) -> Option<String> {
        let (code, clock) = self.clock()?;
        Some(match (clock.counts_down, clock.first) {
            (true, first) => format!("{code} {} {first}", operator.replace('>', "<")),
            (false, 0) => format!("{code} {operator} {}", self.holder(Role::Time, at)?),
            (false, first) => format!(
                "{code} {operator} {} + {first}",
                self.holder(Role::Time, at)?
            ),
        })
    }

    /// Terms whose sum has the parity of the steps that are left.
    pub fn time_left(&self, at: Node) -> Option<Vec<String>> {
        let (code, clock) = self.clock()?;
        let mut terms = vec![code.to_owned()];
        if !clock.counts_down {
            terms.insert(0, self.holder(Role::Time, at)?.into());
        }
        terms.extend((clock.first != 0).then(|| "1".into()));
        Some(terms)
    }

    /// Those of the search: from within it, or else from outside.
    pub fn calls(&self, are_own: bool) -> Vec<Node<'a>> {
        let Some(search) = self.search.filter(|search| !search.is_loop()) else {
            return Vec::new();
        };
        // A lambda is handed itself.
        let itself = self
            .variables
            .parameters(search)
            .first()
            .map(|parameter| parameter.text());
        let is_call =
            |call: &Node| call.name() == search.name() || (are_own && Some(call.name()) == itself);
        self.source
            .all(Shape::Call)
            .into_iter()
            .filter(|call| search.holds(*call) == are_own && is_call(call))
            .collect()
    }

    /// What leaves the function that holds `at`, with a success or without.
    pub fn exit(&self, at: Node, is_success: bool) -> String {
        let function = at.enclosing(Shape::Function);
        let returns = function
            .map(|function| function.all(Shape::Return))
            .unwrap_or_default();
        let values: Vec<Node> = returns
            .iter()
            .filter(|it| it.enclosing(Shape::Function) == function)
            .flat_map(|it| it.children())
            .collect();
        let value = match function
            .and_then(|function| function.part(Part::Type))
            .map(Node::text)
        {
            Some("int" | "long") => Syntax::C.bool(is_success),
            // In C, `bool` may be the program's own name for `int`.
            Some("bool") if self.syntax == Syntax::Cpp || self.source.text.contains("stdbool") => {
                Syntax::Cpp.bool(is_success)
            }
            _ if values.is_empty() => return self.syntax.statement("return"),
            _ => self.syntax.bool(is_success),
        };
        self.syntax.statement(&format!("return {value}"))
    }

    /// Gives up this branch of the search, just before the statement, if the condition holds.
    pub fn guard(&self, statement: Node, condition: &str) -> Edit {
        let is_in_loop = statement.enclosing_loop().is_some();
        let exit = if is_in_loop {
            self.syntax.statement("continue")
        } else {
            self.exit(statement, false)
        };
        Edit::before(statement, &self.syntax.when(condition, &exit))
    }

    /// The first statement, declaration or head of a loop that reads that number.
    pub fn reading_of(&self, role: Role) -> Option<Node<'a>> {
        let reads = |node: &Node| {
            let head = node.source.text.get(
                node.start()
                    ..node
                        .part(Part::Body)
                        .or(node.part(Part::Then))
                        .map_or(node.end(), Node::start),
            );
            head.is_some_and(reads_input)
        };
        self.code()
            .filter(|node| self.plays(*node, role))
            .filter_map(Node::statement)
            .find(reads)
    }

    /// The loop over the cases: the one that reads T, or else the longest outside the search.
    pub fn case_loop(&self) -> Option<Node<'a>> {
        let reading = self.reading_of(Role::Time);
        let is_outermost = |node: &Node| {
            node.is_loop()
                && node.enclosing_loop().is_none()
                && self.search.is_none_or(|search| !search.holds(*node))
        };
        let loops = self.code().filter(is_outermost);
        loops.max_by_key(|node| {
            (
                reading.is_some_and(|reading| node.holds(reading)),
                node.text().contains(&self.edition.io.yes),
                node.range().len(),
            )
        })
    }

    /// The value of a named constant, or else the node itself.
    pub fn definition_of(&self, name: Node<'a>) -> Node<'a> {
        let constant = self
            .variables
            .named_by(name)
            .filter(|it| it.is_constant || self.syntax == Syntax::Python);
        let defined = || {
            self.source
                .all(Shape::Macro)
                .into_iter()
                .find(|it| it.name() == name.text())?
                .part(Part::Value)
        };
        constant
            .and_then(|it| it.value)
            .or_else(|| name.is(Shape::Name).then(defined)?)
            .unwrap_or(name)
    }

    /// The variables that are easy to mistake for this one: of its type, and alike in name or declared beside it.
    pub fn twins(&self, name: Node) -> Vec<&'a str> {
        let Some(own) = self
            .variables
            .named_by(name)
            .filter(|_| name.is(Shape::Name))
        else {
            return Vec::new();
        };
        let is_twin = |other: &&Variable| {
            let (one, two) = (own.name.text().as_bytes(), other.name.text().as_bytes());
            let are_alike = match (one, two) {
                ([one], [two]) => one.abs_diff(*two) == 1,
                _ => {
                    one.ends_with(two)
                        || two.ends_with(one)
                        || (one.len() == two.len()
                            && one.iter().zip(two).filter(|(a, b)| a != b).count() == 1)
                }
            };
            let between = own
                .name
                .start()
                .max(other.name.start())
                .saturating_sub(own.name.end().min(other.name.end()));
            one != two
                && (own.rank, own.element) == (other.rank, other.element)
                && (are_alike || between <= " = 0, int ".len())
        };
        let at = if name.is_in_macro() {
            self.source.root().end() - 1
        } else {
            name.start()
        };
        self.variables
            .visible(at)
            .filter(is_twin)
            .map(|other| other.name.text())
            .collect()
    }

    /// A name that the program does not use.
    pub fn fresh(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.variables.has(&name) || self.source.is_macro(&name) {
            name.push('2');
        }
        name
    }
}

/// The innermost statement that holds the node, and then each one round that, up to its function.
pub fn statements_round(node: Node) -> impl Iterator<Item = Node> {
    let outwards = std::iter::once(node)
        .chain(node.ancestors())
        .take_while(|node| !node.is(Shape::Function));
    outwards.filter(|node| {
        node.is_statement() || (node.is_in(Shape::Block) && node.is(Shape::Declaration))
    })
}

/// The length of a grid's first row, from the length of the grid.
fn width_for_height(height: &str) -> Option<String> {
    if let Some(grid) = height.strip_prefix("len(") {
        return Some(format!("len({}[0])", grid.strip_suffix(')')?));
    }
    let (grid, length) = height.rsplit_once('.')?;
    Some(format!("{grid}[0].{length}"))
}

/// Java cannot see that a final field is still given one value, whatever edit is switched on.
fn is_in_constructor(node: Node) -> bool {
    node.source.syntax == Syntax::Java
        && node
            .enclosing(Shape::Function)
            .is_some_and(|it| it.part(Part::Type).is_none())
        && node.statement().is_some_and(|it| {
            it.last_child().is_some_and(|it| it.operator() == "=") && it.enclosing_loop().is_none()
        })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_width_is_written_as_the_height_is() {
        for (height, width) in [
            ("len(self.g)", Some("len(self.g[0])")),
            ("g.size()", Some("g[0].size()")),
            ("g.length", Some("g[0].length")),
            ("n", None),
        ] {
            assert_eq!(super::width_for_height(height).as_deref(), width);
        }
    }
}
