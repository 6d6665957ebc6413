//! A program's own I/O style, found by running it. Talking to it in that style tests its search,
//! with no edit to its source.

use regex::bytes::Regex;

use crate::run::{Ending, Limits, NamedFiles, Outcome, Program, Runner};
use crate::{Printed, run_test};
use tempter_maze::{Framing, IoStyle};
use tempter_plumbing::error::Result;
use tempter_problem::Edition;
use tempter_problem::dataset::Test;

/// Each pair of them costs a run.
const MAX_FILE_NAMES: usize = 4;
/// Two lengths, so that a fixed number of answers is not taken for one answer to each case.
const CASES_TRIED: [usize; 2] = [3, 5];

#[derive(Clone, PartialEq)]
pub struct Habits {
    pub framing: Framing,
    pub files: NamedFiles,
    /// It gives one more answer, to `0 0 0`.
    answers_terminator: bool,
    /// It needs a space between the cells of a row.
    reads_cells_as_words: bool,
}

/// A difference between a program's style and the edition's. Its text is as the program printed it.
#[derive(Clone, PartialEq)]
pub enum Slip {
    Files(NamedFiles),
    Framing(Framing),
    Spelling { got: Vec<u8>, answer: bool },
    ExtraOutput(Vec<u8>),
    Layout,
    CellsAsWords,
    BadExit(Ending),
}

impl Habits {
    fn of(io: &IoStyle) -> Self {
        let files = NamedFiles {
            input: io.input_file.clone(),
            output: io.output_file.clone(),
        };
        Self {
            framing: io.cases,
            answers_terminator: false,
            reads_cells_as_words: false,
            files,
        }
    }

    /// The first style in which it gives one answer to each case of the sample, and its slips there.
    /// `source` only suggests names of files.
    pub fn observe(
        runner: &Runner,
        program: &Program,
        edition: &Edition,
        source: &[u8],
    ) -> Result<Option<(Self, Vec<Slip>)>> {
        match Self::first_that_fits(runner, program, edition, source, false)? {
            None => Self::first_that_fits(runner, program, edition, source, true),
            found => Ok(found),
        }
    }

    fn first_that_fits(
        runner: &Runner,
        program: &Program,
        edition: &Edition,
        source: &[u8],
        reads_cells_as_words: bool,
    ) -> Result<Option<(Self, Vec<Slip>)>> {
        let wanted = Self::of(&edition.io);
        let limits = program.short_limits();
        let sample = |cases: usize| {
            let cases = edition
                .sample
                .iter()
                .cycle()
                .take(cases.min(edition.bounds.max_cases));
            edition.test(cases.copied().collect())
        };
        let file_choices = file_choices(&wanted.files, source);
        let may_read_a_file = file_choices.iter().any(|files| files.input.is_some());
        'files: for files in file_choices {
            let framings = [
                wanted.framing,
                Framing::Terminator,
                Framing::EndOfFile,
                Framing::Count,
                Framing::Single,
            ];
            let mut choices = framings.map(|framing| (framing, false)).to_vec();
            choices.remove(
                1 + framings[1..]
                    .iter()
                    .position(|&it| it == wanted.framing)
                    .unwrap_or(0),
            );
            choices.insert(1, (Framing::Terminator, true));
            for (framing, answers_terminator) in choices {
                let habits = Self {
                    framing,
                    files: files.clone(),
                    answers_terminator,
                    reads_cells_as_words,
                };
                let mut slips = Vec::new();
                let mut fits = true;
                for cases in CASES_TRIED {
                    let test = sample(if framing == Framing::Single { 1 } else { cases });
                    let outcome = habits.run_as_it_is(runner, program, &test, limits)?;
                    // One that failed to open its file may still print an answer.
                    if may_read_a_file && files.input.is_none() && !outcome.usage.has_read_input {
                        continue 'files;
                    }
                    // Spaces would keep many a faulty search from its crash, so there the answers have to be right.
                    fits = answers_all(&test, &outcome, habits.answer_count(&test)).is_some_and(
                        |answers| !reads_cells_as_words || answers.starts_with(&test.answers),
                    );
                    if !fits {
                        break;
                    }
                    slips = slips_in(&test, &outcome, habits.answer_count(&test));
                }
                if fits
                    && (framing != Framing::Single
                        || wanted.framing == framing
                        || habits.stops_after_one(
                            runner,
                            program,
                            [1, CASES_TRIED[0]].map(sample),
                            limits,
                        )?)
                {
                    slips.extend((framing != wanted.framing).then_some(Slip::Framing(framing)));
                    slips.extend(
                        (answers_terminator && framing == wanted.framing)
                            .then_some(Slip::Framing(Framing::EndOfFile)),
                    );
                    slips.extend(reads_cells_as_words.then_some(Slip::CellsAsWords));
                    slips.extend((files != wanted.files).then_some(Slip::Files(files)));
                    return Ok(Some((habits, slips)));
                }
            }
        }
        Ok(None)
    }

    /// One that fails on a second case has a fault of another kind. It ends otherwise on a proper file of one.
    fn stops_after_one(
        &self,
        runner: &Runner,
        program: &Program,
        [one, several]: [Test; 2],
        limits: Limits,
    ) -> Result<bool> {
        let outcome = self.run_as_it_is(runner, program, &several, limits)?;
        let answers = Printed::of(&outcome.stdout, &several.io, 1).answers;
        if answers.len() != 1 || !matches!(outcome.ending, Ending::Exited(_)) {
            return Ok(false);
        }
        let proper = Self {
            framing: one.io.cases,
            ..self.clone()
        };
        Ok(!outcome.ending.is_crash()
            || proper.run_as_it_is(runner, program, &one, limits)?.ending == outcome.ending)
    }

    pub fn answer_count(&self, test: &Test) -> usize {
        test.cases.len() + usize::from(self.answers_terminator)
    }

    /// The test's input as this program wants it.
    pub fn input(&self, test: &Test) -> String {
        let mut input = test.input.clone();
        if self.framing != test.io.cases {
            let io = IoStyle {
                cases: self.framing,
                ..(*test.io).clone()
            };
            input = io.input_text(&test.cases);
        }
        if !self.reads_cells_as_words {
            return input;
        }
        // Only a row has no space in it, but for a count of cases before them all.
        let has_count = self.framing == Framing::Count;
        let spaced = |(number, line): (usize, &str)| {
            if line.contains(' ') || (has_count && number == 0) {
                return format!("{line}\n");
            }
            Vec::from_iter(line.chars().map(String::from)).join(" ") + "\n"
        };
        input.lines().enumerate().map(spaced).collect()
    }

    fn run_as_it_is(
        &self,
        runner: &Runner,
        program: &Program,
        test: &Test,
        limits: Limits,
    ) -> Result<Outcome> {
        run_test(
            runner,
            &program.with_files(self.files.clone()),
            test,
            self.input(test).as_bytes(),
            limits,
        )
    }

    /// The outcome that a program with the same answers and no slips would have.
    pub fn run(
        &self,
        runner: &Runner,
        program: &Program,
        test: &Test,
        limits: Limits,
    ) -> Result<Outcome> {
        let mut outcome = self.run_as_it_is(runner, program, test, limits)?;
        if let Some(answers) = answers_all(test, &outcome, self.answer_count(test)) {
            outcome.stdout = test.io.answer_text(&answers[..test.cases.len()]).into();
            outcome.ending = Ending::Exited(0);
        }
        Ok(outcome)
    }
}

/// If it ended by itself, with so many answers.
fn answers_all(test: &Test, outcome: &Outcome, count: usize) -> Option<Vec<bool>> {
    if matches!(outcome.ending, Ending::Exceeded(_)) {
        return None;
    }
    let answers = super::replies(&outcome.stdout, &test.io)
        .unwrap_or_else(|| Printed::of(&outcome.stdout, &test.io, count).answers);
    (answers.len() == count).then_some(answers)
}

/// Those of printing and ending, in a run that gave so many answers.
pub fn slips_in(test: &Test, outcome: &Outcome, count: usize) -> Vec<Slip> {
    let mut slips = Vec::new();
    if answers_all(test, outcome, count).is_none() {
        return slips;
    }
    let printed = Printed::of(&outcome.stdout, &test.io, count);
    slips.extend(printed.misspelt.map(|(got, answer)| Slip::Spelling {
        got: got.into(),
        answer,
    }));
    slips.extend(printed.other.map(|line| Slip::ExtraOutput(line.into())));
    if slips.is_empty() && super::replies(&outcome.stdout, &test.io).is_none() {
        slips.push(Slip::Layout);
    }
    if outcome.ending.is_crash() {
        slips.push(Slip::BadExit(outcome.ending));
    }
    slips
}

/// The wanted ones first.
fn file_choices(wanted: &NamedFiles, source: &[u8]) -> Vec<NamedFiles> {
    // A name with a usual extension, or any that is handed to something that opens files.
    let with_extension = r#"["'](?:\./)?((?:\w:)?[\w\\ -][\w\\ .-]{0,80}\.(?:txt|in|out|ans|dat|data|inp|input|output|std))["']"#;
    let opened = r#"(?:open|File\w*|fstream\s+\w+)\s*\(\s*["'](\w[\w .-]{0,80})["']"#;
    let pattern = &format!("(?i-u){with_extension}|{opened}");
    let mut names = vec![None];
    for found in Regex::new(pattern)
        .expect("the pattern is valid")
        .captures_iter(source)
    {
        // To Linux, a path of Windows is one name.
        let name = Some(String::from_utf8_lossy(found.extract::<1>().1[0]).replace("\\\\", "\\"));
        if !names.contains(&name) && names.len() <= MAX_FILE_NAMES {
            names.push(name);
        }
    }
    let mut choices = vec![wanted.clone()];
    for output in &names {
        for input in names
            .iter()
            .filter(|&input| input.is_none() || input != output)
        {
            let files = NamedFiles {
                input: input.clone(),
                output: output.clone(),
            };
            if !choices.contains(&files) {
                choices.push(files);
            }
        }
    }
    choices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_within_the_programs_own_folder_are_tried() {
        let source = br#"open("./in.txt"); open("E:\\a.out"); open("../up.txt"); open("/etc/x.txt"); puts("YES."); open("maze1")"#;
        let choices = file_choices(&NamedFiles::default(), source);
        let inputs: Vec<_> = choices
            .iter()
            .filter(|files| files.output.is_none())
            .map(|files| files.input.as_deref())
            .collect();
        assert_eq!(
            inputs,
            [None, Some("in.txt"), Some("E:\\a.out"), Some("maze1")]
        );
        assert_eq!(choices.len(), 13);
    }
}
