//! The board as a program holds it, where that is not the board that it was given.

use super::trace::{Action, Event};
use super::{Clue, ClueKind};
use tempter_maze::{Case, IoStyle};
use tempter_plumbing::escape;
use tempter_plumbing::messages::Message;
use tempter_source::{Node, Source, reads_input};

/// `events` are those of this case. Nearly every program goes once through the cells, to find the start. If the
/// first letters that it looks at in that way are not the board's, it has misread them.
pub fn misread(source: &Source, events: &[Event], case: &Case, io: &IoStyle) -> Option<Clue> {
    let letter_at = |event: &Event| match event.action {
        Action::Read { value, sign, .. }
            if sign == b'l' || b"\0\n".contains(&u8::try_from(value).ok()?) =>
        {
            u8::try_from(value).ok()
        }
        _ => None,
    };
    let is_compared_with_letter = |node: Node| {
        let test = node.parent().filter(|it| it.is_comparison());
        test.is_some_and(|test| {
            test.children().iter().any(|side| {
                [io.start, io.door, io.wall, io.floor]
                    .iter()
                    .any(|&letter| side.text().trim_matches(['"', '\'']) == letter.to_string())
            })
        })
    };
    let first = events.iter().position(|event| {
        letter_at(event).is_some() && source.node(event.node).is_some_and(is_compared_with_letter)
    })?;
    let looks = source.node(events[first].node)?;
    let seen: Vec<u8> = events
        .iter()
        .filter(|event| event.node == looks.id)
        .filter_map(letter_at)
        .collect();

    let text = io.cases_text(&[*case]);
    let rows: Vec<&str> = text.lines().skip(1).collect();
    if !are_other_cells(&seen, rows.concat().as_bytes()) {
        return None;
    }
    let seen_rows: Vec<String> = seen.chunks(rows[0].len()).map(escape::visible).collect();
    let message = Message::new("clue-misread")
        .with("line", looks.line())
        .with("seen", seen_rows.join(" / "))
        .with("rows", rows.join(" / "));
    let mut steps = events[..first]
        .iter()
        .rev()
        .filter(|event| event.action == Action::Step);
    let reading = steps.find_map(|event| {
        source
            .node(event.node)
            .filter(|it| !it.is_loop() && reads_input(it.text()))
    });
    Some(Clue {
        line: reading.map(Node::line),
        ..Clue::new(ClueKind::MisreadsBoard, message)
    })
}

/// A program may go through the cells in any order, and may change a letter once it has seen it. So only what no
/// board holds shows that it has read other cells.
fn are_other_cells(seen: &[u8], cells: &[u8]) -> bool {
    seen.len() == cells.len()
        && seen
            .iter()
            .any(|byte| !byte.is_ascii_graphic() || byte.is_ascii_digit())
        && seen.iter().any(|byte| cells.contains(byte))
}

#[cfg(test)]
mod tests {
    use super::are_other_cells;

    #[test]
    fn another_order_or_a_mark_is_no_misreading() {
        for (seen, expected) in [
            ("\nSD\n", true),
            ("SD\0\0", true),
            ("SD..", false),
            ("S.D.", false),
            ("#D..", false),
            ("\0SD..\0", false),
        ] {
            assert_eq!(
                are_other_cells(seen.as_bytes(), b"SD.."),
                expected,
                "{seen:?}"
            );
        }
    }
}
