//! A case with what settles it.

use std::sync::Arc;

use tempter_maze::solve::{self, Evidence, Reason};
use tempter_maze::{Case, IoStyle, Letters};
use tempter_plumbing::messages::Message;

/// A case, with the path or the reason that is drawn with it.
#[derive(Clone)]
pub struct Picture {
    pub case: Case,
    pub evidence: Evidence,
    pub io: Arc<IoStyle>,
}

impl Picture {
    pub fn of(case: Case, io: &Arc<IoStyle>) -> Self {
        Self {
            case,
            evidence: solve::evidence(&case),
            io: io.clone(),
        }
    }

    /// The answer, and why.
    pub fn caption(&self) -> Message {
        let Self { case, evidence, io } = self;
        let (answer, why) = match *evidence {
            Evidence::Yes(_) => (&io.yes, Message::new("evidence-path")),
            Evidence::No(reason) => (&io.no, why_not(reason, io.letters())),
        };
        Message::new("caption")
            .with("size", case.maze.size().to_string())
            .with("time", case.time.to_string())
            .with("answer", answer.as_str())
            .with("why", why)
    }
}

pub fn why_not(reason: Reason, letters: Letters) -> Message {
    let [start, door] = ['S', 'D'].map(|end| letters.for_drawing().spell(end).to_string());
    let message = Message::new(&format!("evidence-{}", reason.name()))
        .with("start", start)
        .with("door", door);
    match reason {
        Reason::TooFar { shortest } | Reason::Parity { shortest } => {
            message.with("shortest", shortest).with("odd", shortest % 2)
        }
        Reason::TooFewCells { usable } => {
            message.with("usable", usable).with("longest", usable - 1)
        }
        Reason::TooFewOfOneColour { longest } => message.with("longest", longest),
        Reason::DoorCutOff | Reason::NoPathOfThisLength => message,
    }
}
