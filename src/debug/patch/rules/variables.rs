//! Where a value lives, and how it is passed on.

use super::*;

/// A local variable that is used before it is sure to have a value.
pub const INITIALISE: Rule = Rule {
    name: "initialise",
    message: "Give this variable a first value. A local variable starts with whatever was in memory.",
    signs: &[Sign::Clue(ClueKind::DependsOnOptimisation)],
    needs_own_build: true,
    edits: initialise,
    ..NAMED
};

fn initialise(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for variable in solution.variables.0.iter().filter(|it| {
        it.is_local() && it.is_scalar() && it.value.is_none() && solution.syntax.is_c()
    }) {
        let name = variable.name.text();
        let mut uses = solution.code().filter(|node| {
            node.id > variable.name.id
                && node.text() == name
                && variable.scope.contains(&node.start())
        });
        let Some(first) = uses.next().and_then(Node::parent) else {
            continue;
        };
        let is_set = first.operator() == "=" && first.text().starts_with(name);
        let is_read_into = first.text().starts_with('&') || first.operator() == ">>";
        let is_flag = is_set
            && first
                .part(Part::Value)
                .is_some_and(|value| ["1", "true"].contains(&value.text()))
            && first.enclosing(Shape::If).is_some();
        if is_flag || !(is_set || is_read_into) {
            let zero = if variable.element == Element::Bool {
                "false"
            } else {
                "0"
            };
            edits.push(Edit::replace(variable.name, format!("{name} = {zero}")));
        }
    }
    edits
}

/// A local variable that hides the one that another function uses.
pub const USE_OUTER_VARIABLE: Rule = Rule {
    name: "use-outer-variable",
    message: "Use the outer variable here. This was a new, local one of the same name, which the rest of the program never saw.",
    signs: &[
        Sign::Clue(ClueKind::AlwaysNo),
        Sign::Walk(Reason::LosesSuccess),
    ],
    needs_own_build: true,
    edits: use_outer_variable,
    ..NAMED
};

fn use_outer_variable(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for variable in &solution.variables.0 {
        let (name, Some(function)) = (
            variable.name.text(),
            variable.name.enclosing(Shape::Function),
        ) else {
            continue;
        };
        let Some(outer) = solution
            .variables
            .find(name, function.start().saturating_sub(1))
            .filter(|outer| outer.name != variable.name)
        else {
            continue;
        };
        let uses_outer = |node: Node| {
            node.text() == name
                && !function.holds(node)
                && solution
                    .variables
                    .named_by(node)
                    .is_some_and(|it| it.name == outer.name)
        };
        if variable.name.enclosing(Shape::Parameter).is_some() || !solution.code().any(uses_outer) {
            continue;
        }
        if solution.syntax == Syntax::Python {
            let word = if outer.scope.start > 0 {
                "nonlocal"
            } else {
                "global"
            };
            let first = function
                .part(Part::Body)
                .and_then(|body| body.children().first().copied());
            edits.extend(first.map(|first| Edit::before(first, &format!("{word} {name}"))));
        } else if let Some(declaration) =
            variable.declarator.parent().filter(|_| variable.is_local())
        {
            edits.push(undeclared(solution, declaration, variable.type_name));
        }
    }
    edits
}

/// Whatever in it hides another variable becomes an assignment to that, or goes.
fn undeclared(solution: &Solution, declaration: Node, type_name: &str) -> Edit {
    let declarators = declaration
        .children()
        .into_iter()
        .filter(|it| it.plays(Part::Name));
    let (hiding, kept): (Vec<Node>, Vec<Node>) = declarators.partition(|it| {
        solution
            .variables
            .find(it.name(), declaration.start())
            .is_some()
    });
    let mut statements: Vec<String> = hiding
        .iter()
        .filter(|it| it.part(Part::Value).is_some())
        .map(|it| format!("{};", it.text()))
        .collect();
    if !kept.is_empty() {
        statements.insert(
            0,
            format!(
                "{type_name} {};",
                kept.iter()
                    .map(|it| it.text())
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
        );
    }
    Edit::replace(declaration, statements.join(" "))
}

/// A global variable that each call of the search sets for itself, and still needs after a deeper one.
pub const MAKE_LOCAL: Rule = Rule {
    name: "make-local",
    message: "Make this variable local. All calls shared it, so a deeper call changed it while this one still needed it.",
    needs_own_build: true,
    edits: make_local,
    ..NAMED
};

fn make_local(solution: &Solution) -> Vec<Edit> {
    let (Some(search), calls) = (solution.search, solution.calls(true)) else {
        return Vec::new();
    };
    let (mut edits, mut declared) = (Vec::new(), Vec::new());
    for assignment in solution.in_search().filter(|node| node.operator() == "=") {
        let target = assignment.part(Part::Left);
        let variable = target.and_then(|name| solution.variables.named_by(name));
        let (Some(variable), Some(statement)) = (variable, assignment.statement()) else {
            continue;
        };
        let name = variable.name.text();
        // A loop comes back to its counter after each call.
        let (scope, is_counter) = match statement.parent() {
            Some(block) if !statement.is(Shape::For) => (block, false),
            _ => (statement, true),
        };
        let later = scope
            .descendants()
            .filter(|node| node.start() > assignment.end());
        let mut from_call = later.skip_while(|node| !calls.contains(node));
        let is_needed = from_call.next().is_some_and(|call| {
            is_counter || from_call.any(|node| node.text() == name && !call.holds(node))
        });
        if is_needed
            && !search.holds(variable.name)
            && !variable.type_name.is_empty()
            && !declared.contains(&(name, scope))
        {
            declared.push((name, scope));
            let declaration = format!("{} {name}", variable.type_name);
            edits.extend(target.map(|target| Edit::replace(target, declaration)));
        }
    }
    vec![Edit::all(edits)]
}

/// A parameter in C++ that the search stores its result in, though it is only a copy.
pub const PASS_BY_REFERENCE: Rule = Rule {
    name: "pass-by-reference",
    message: "Pass this by reference. The function changed only its own copy, which the caller never saw.",
    signs: &[Sign::Walk(Reason::LosesSuccess)],
    needs_own_build: true,
    edits: pass_by_reference,
    ..NAMED
};

fn pass_by_reference(solution: &Solution) -> Vec<Edit> {
    let Some(search) = solution.search.filter(|_| solution.syntax == Syntax::Cpp) else {
        return Vec::new();
    };
    let is_stored_in = |name: &Node| {
        solution.in_search().any(|node| {
            node.is(Shape::Assignment)
                && node
                    .part(Part::Left)
                    .is_some_and(|left| left.text() == name.text())
        })
    };
    let parameters = solution.variables.parameters(search).into_iter();
    let copies = parameters
        .filter(|name| name.is_in(Shape::Parameter))
        .filter(is_stored_in);
    copies
        .map(|name| Edit::replace(name, format!("&{}", name.text())))
        .collect()
}

/// `dfs(x, y, step++)`.
pub const PASS_NEXT_VALUE: Rule = Rule {
    name: "pass-next-value",
    message: "Pass the next value, and leave the variable as it is for the other directions. `++` and `--` change it.",
    edits: pass_next_value,
    ..NAMED
};

fn pass_next_value(solution: &Solution) -> Vec<Edit> {
    let mut edits = Vec::new();
    for step in solution
        .all(Shape::Step)
        .filter(|node| node.is_in(Shape::Arguments))
    {
        if let ([variable], Some(sign)) = (&step.children()[..], step.operator().get(..1)) {
            edits.push(Edit::replace(step, format!("{} {sign} 1", variable.text())));
        }
    }
    each_and_all(edits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patch::rules::testing::{C, PYTHON, restores, writes};

    #[test]
    fn initialise_fixes_its_fault() {
        writes(
            &INITIALISE,
            C,
            &[("found = 0;", "int walls; walls++;")],
            "int walls = 0;",
        );
    }

    #[test]
    fn use_outer_variable_fixes_its_fault() {
        restores(&USE_OUTER_VARIABLE, C, &[("found = 0;", "int found = 0;")]);
        restores(&USE_OUTER_VARIABLE, PYTHON, &[("    global found\n", "")]);
    }

    #[test]
    fn make_local_fixes_its_fault() {
        writes(
            &MAKE_LOCAL,
            C,
            &[("ey, found;", "ey, found, i;"), ("    int i;\n", "")],
            "for (int i = 0; i < 4",
        );
        let shared = [
            ("ey, found;", "ey, found, nx, ny;"),
            ("int nx", "nx"),
            ("int ny", "ny"),
        ];
        writes(
            &MAKE_LOCAL,
            C,
            &shared,
            "int nx = x + dx[i];\n        int ny",
        );
    }

    #[test]
    fn pass_by_reference_fixes_its_fault() {
        let right = "void go(int x, int y, int step, bool &ok) { if (step == t) ok = true; }";
        restores(&PASS_BY_REFERENCE, (Syntax::Cpp, right), &[("&ok", "ok")]);
    }

    #[test]
    fn pass_next_value_fixes_its_fault() {
        restores(&PASS_NEXT_VALUE, C, &[("step + 1", "step++")]);
    }
}
