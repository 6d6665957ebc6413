//! Guesses which of a program's names stand for N, M, T, the start, the door and the search.

use super::tree::{Node, Shape, Source};

/// A row and a column, as the program writes them.
pub(super) type Place = [String; 2];

/// A function that calls itself.
pub(super) struct Search<'a> {
    pub function: Node<'a>,
    pub own_calls: Vec<Node<'a>>,
    pub first_calls: Vec<Node<'a>>,
    /// The cell that it is at.
    pub place: Option<Place>,
    pub clock: Option<Clock<'a>>,
}

/// The parameter that changes by one with each call.
pub(super) struct Clock<'a> {
    pub name: &'a str,
    pub counts_down: bool,
}

/// The first three numbers that the program reads: N, M and T.
pub(super) fn header(source: &Source) -> Option<[&str; 3]> {
    let mut names = Vec::new();
    for node in source.root().descendants() {
        if node.is(Shape::Call) && node.name().starts_with("scanf") && node.text().contains("%d") {
            names.extend(
                node.arguments()
                    .into_iter()
                    .filter(|argument| argument.text().starts_with('&'))
                    .flat_map(Node::children),
            );
        } else if node.is(Shape::Binary) && node.operator() == ">>" && node.text().contains("cin") {
            names.extend(node.field("right"));
        } else if let Some(value) = node.field("right").or(node.field("value"))
            && !node.is(Shape::Binary)
            && !node.is(Shape::Loop)
            && ["Int(", "int(", "(int,", "nval"]
                .iter()
                .any(|reader| value.text().contains(reader))
        {
            names.extend(
                node.field("left")
                    .or(node.field("name"))
                    .map(Node::parts)
                    .unwrap_or_default(),
            );
        }
    }
    names.sort_by_key(|name| name.start());
    let names: Vec<&str> = names.into_iter().map(Node::text).collect();
    names.first_chunk().copied()
}

/// Where the program notes the cell that holds this letter.
pub(super) fn place_of(source: &Source, letter: char) -> Option<Place> {
    for literal in source
        .all(Shape::Text)
        .into_iter()
        .filter(|literal| literal.is_letter(letter))
    {
        let Some(branch) = literal.ancestors().find(|node| {
            node.is(Shape::If) || ["elif_clause", "case_statement"].contains(&node.kind())
        }) else {
            continue;
        };
        let mut targets = Vec::new();
        for assignment in branch
            .field("consequence")
            .unwrap_or(branch)
            .all(Shape::Assignment)
        {
            let (Some(left), Some(right)) = (assignment.field("left"), assignment.field("right"))
            else {
                continue;
            };
            match (&left.parts()[..], right.parts().len()) {
                ([pair], 2) => return Some([0, 1].map(|axis| format!("{}[{axis}]", pair.text()))),
                (names, _)
                    if !left.is(Shape::Index)
                        && right
                            .parts()
                            .first()
                            .is_some_and(|part| part.is(Shape::Name)) =>
                {
                    targets.extend(names.iter().map(|name| name.text().to_owned()))
                }
                _ => {}
            }
        }
        if let Some(place) = targets.first_chunk() {
            return Some(place.clone());
        }
    }
    None
}

pub(super) fn searches(source: &Source) -> Vec<Search<'_>> {
    let calls = source.all(Shape::Call);
    let mut searches = Vec::new();
    for function in source.all(Shape::Function) {
        let to_it = calls.iter().filter(|call| call.name() == function.name());
        let (own_calls, first_calls): (Vec<Node>, Vec<Node>) =
            to_it.partition(|call| function.holds(**call));
        if own_calls.is_empty() {
            continue;
        }
        let mut clock = None;
        let mut moving = Vec::new();
        let mut parameters = parameters(function);
        parameters.retain(|name| *name != "self");
        for (index, name) in parameters.into_iter().enumerate() {
            let passed: Vec<String> = own_calls
                .iter()
                .filter_map(|call| Some(call.arguments().get(index)?.text().replace(' ', "")))
                .collect();
            let all_are = |text: String| passed.iter().all(|argument| *argument == text);
            let counts_down = all_are(format!("{name}-1"));
            if clock.is_none() && (counts_down || all_are(format!("{name}+1"))) {
                clock = Some(Clock { name, counts_down });
            } else if !all_are(name.into()) {
                moving.push(name.to_owned());
            }
        }
        let place = match &moving[..] {
            [row, col, ..] => Some([row.clone(), col.clone()]),
            [pair] if function.text().contains(&format!("{pair}.x")) => {
                Some(["x", "y"].map(|axis| format!("{pair}.{axis}")))
            }
            _ => None,
        };
        searches.push(Search {
            function,
            own_calls,
            first_calls,
            place,
            clock,
        });
    }
    searches
}

fn parameters(function: Node<'_>) -> Vec<&str> {
    let list = function
        .descendants()
        .into_iter()
        .find_map(|node| node.field("parameters"));
    let parameters = list.map(Node::children).unwrap_or_default();
    parameters
        .into_iter()
        .map(|parameter| {
            parameter
                .all(Shape::Name)
                .first()
                .map_or("", |name| name.text())
        })
        .collect()
}
