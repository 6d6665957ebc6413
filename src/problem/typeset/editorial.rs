//! The editorial: each subtask's intended idea, what times out and why, and drawn examples.

use super::Document;
use crate::dataset::{Ladder, Pace};
use crate::guarantee::Guarantee;
use crate::{CREDIT, Edition, Statement, Subtask, drawing, markdown, subtask_line};
use tempter_generators::example;
use tempter_maze::Case;
use tempter_maze::solve::cost::ReferenceSolution;
use tempter_maze::solve::{Dog, has_room, solve};
use tempter_plumbing::messages::{Lang, Message};

/// For each reference solution of the ladder, a NO that shows its idea.
const SHOWS_IDEA: [fn(&Case) -> bool; 5] = [
    |case| is_near_enough(case) && !case.is_trivial_no() && !solve(case),
    |case| {
        is_near_enough(case) && !case.has_right_parity() && case.steps() < case.maze.open_count()
    },
    |case| {
        is_near_enough(case) && case.has_right_parity() && case.steps() >= case.maze.open_count()
    },
    |case| case.maze.distance().is_none() && !case.is_trivial_no(),
    |case| {
        has_room(Dog::at_start(case), case.maze.door())
            && is_near_enough(case)
            && !case.is_trivial_no()
            && !solve(case)
    },
];

fn is_near_enough(case: &Case) -> bool {
    case.maze
        .distance()
        .is_some_and(|distance| distance < case.steps())
}

impl Document {
    /// Without a ladder, only what the plan makes too slow is said to be.
    pub fn editorial(edition: &Edition, statement: &Statement, ladder: Option<&Ladder>) -> Self {
        let lang = statement.lang;
        let mut shown = Vec::new();
        let mut blocks = vec![lang.say("editorial-introduction")];
        for (index, (subtask, stage)) in edition.stages().into_iter().enumerate() {
            if subtask.is_some() {
                blocks.push(format!("## {}", markdown::escaped(&stage.name)));
                blocks.push(subtask_line(
                    &statement.language,
                    index + 1,
                    &stage,
                    edition,
                ));
            } else {
                blocks.push(format!("## {}", lang.say("editorial-whole-problem")));
            }
            let pace = |rung: usize| ladder.map(|ladder| ladder.rungs[rung].subtasks[index].pace);
            blocks.extend(on_stage(lang, edition, &stage, pace, &mut shown));
        }
        let frontier = ReferenceSolution::Frontier;
        if edition
            .stages()
            .iter()
            .all(|(_, stage)| stage.goal.intended != Some(frontier))
        {
            blocks.push(format!("## {}", lang.say("editorial-every-input")));
            blocks.push(about(Message::new("editorial-idea"), frontier).text(lang));
        }
        blocks.extend([
            lang.say("editorial-mistakes"),
            format!("## {}", lang.say("editorial-source")),
        ]);
        if edition.source != CREDIT {
            blocks.push(markdown::escaped(&edition.source));
        }
        blocks.push(format!("{CREDIT}.\n"));
        Self {
            language: statement.language.clone(),
            title: Message::new("editorial-title")
                .with("title", &*statement.title)
                .text(lang),
            body: blocks.join("\n\n"),
            images: Default::default(),
        }
    }
}

fn about(message: Message, solution: ReferenceSolution) -> Message {
    message.with("solution", solution.to_string())
}

/// `shown` are the examples so far.
fn on_stage(
    lang: Lang,
    edition: &Edition,
    stage: &Subtask,
    pace: impl Fn(usize) -> Option<Pace>,
    shown: &mut Vec<Case>,
) -> Vec<String> {
    let ladder = ReferenceSolution::LADDER;
    let intended = stage.goal.intended.unwrap_or(ReferenceSolution::Plain);
    let idea = ladder
        .iter()
        .position(|&solution| solution == intended)
        .unwrap_or_default();
    let mut blocks = vec![about(Message::new("editorial-idea"), ladder[idea]).text(lang)];
    if let Some(Guarantee { cells, .. }) = Guarantee::of(edition, stage) {
        blocks.push(
            Message::new("editorial-guarantee")
                .with("cells", cells)
                .text(lang),
        );
    }

    let has_detour = |case: &Case| is_near_enough(case) && solve(case) && !shown.contains(case);
    let yes = example(stage.bounds, &has_detour).or_else(|| example(stage.bounds, &solve));
    let no = example(stage.bounds, &SHOWS_IDEA[idea]);
    for (sentence, case) in [
        (Message::new("editorial-yes-example"), yes),
        (
            about(Message::new("editorial-no-example"), ladder[idea]),
            no,
        ),
    ] {
        if let Some(case) = case.filter(|case| !shown.contains(case)) {
            shown.push(case);
            blocks.extend([
                sentence.with("time", case.time).text(lang),
                drawing(&case, &edition.io),
            ]);
        }
    }

    let mut items = String::new();
    for (rung, solution) in ladder.into_iter().enumerate() {
        if pace(rung).map_or(stage.goal.too_slow == Some(solution), |pace| {
            pace == Pace::TooSlow
        }) {
            let cells = solution.hopeless_cost(edition.time_limit());
            let proof = Message::new("editorial-proof").with("cells", cells);
            let item = about(Message::new("editorial-too-slow"), solution).and(proof);
            items += &format!("\n- {}", item.text(lang));
        }
    }
    if !items.is_empty() {
        blocks.push(format!(
            "{}\n{items}",
            lang.say("editorial-too-slow-heading")
        ));
    }
    blocks
}
