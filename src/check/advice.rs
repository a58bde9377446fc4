//! The sentences that say why a verdict is what it is, and what to try next.

use super::{
    report::{Ending, ProgramRun, Report, Shortfall, Verdict},
    suspects::Diagnosis,
};
use crate::{
    board::Grid,
    text::{
        number::{counted, grouped},
        printable, shortened,
    },
};

const MAX_ERROR_LINES: usize = 12;
const MISSING_SIGNS: [&str; 3] = ["No module named", "Cannot find module", "shared libraries"];
const MEMORY_SIGNS: [&str; 4] = ["SIGSEGV", "SIGBUS", "SIGABRT", "0xc0000005"];

/// Why the verdict is what it is, in one line.
pub(super) fn summary(report: &Report) -> String {
    let mut sentences: Vec<String> = report.causes.iter().map(cause_in_words).collect();
    if sentences.is_empty() {
        sentences.push(verdict_in_words(report));
    }
    if let Some(run) = &report.run {
        if report.is_right() {
            let missing = run.game.iter().filter(|part| part.is_done == Some(false));
            sentences.extend(missing.map(|part| format!("It does not {}.", part.duty)));
        }
        sentences.extend(unchecked_programs(run));
    }
    printable(sentences.join(" ").trim_end()).into()
}

fn cause_in_words(Diagnosis { cause, detail }: &Diagnosis) -> String {
    format!("It behaves as if {}. {detail}", cause.behaviour).trim_end().into()
}

fn verdict_in_words(report: &Report) -> String {
    match (&report.verdict, &report.run) {
        (Verdict::Right, Some(run)) => format!("`{}` is right in every frame.", run.command),
        (Verdict::Right, None) => "Every frame is right.".into(),
        (Verdict::Wrong(_), _) => "Some cells are wrong, in no known way.".into(),
        (Verdict::Incomplete(shortfall), _) => what_is_missing(report, *shortfall),
        (Verdict::NotStarted(reason) | Verdict::NotRun(reason), _) => reason.clone(),
        (Verdict::NotBuilt(messages), _) => {
            first_errors(messages).into_iter().next().unwrap_or_default()
        }
        (_, None) => "No frame of the board was found.".into(),
        (Verdict::Unreadable, Some(run)) => {
            format!("{} {}", why_unreadable(report), failure(report, run))
        }
        (Verdict::Crashed | Verdict::TimedOut, Some(run)) => failure(report, run),
    }
}

/// Names the folder's other programs, if it has any.
pub(super) fn unchecked_programs(run: &ProgramRun) -> Option<String> {
    let names = shortened(&run.others.join(", "), 140).to_string();
    (!names.is_empty()).then(|| format!("Not checked: {names}."))
}

/// How it ended, and the most telling line of its standard error.
fn failure(report: &Report, run: &ProgramRun) -> String {
    let is_telling = |line: &&String| line.contains("Error") || line.contains("Exception");
    let error = run.errors.iter().rfind(is_telling).or(run.errors.last());
    let error = error.filter(|_| matches!(run.ending, Ending::Exited(_)));
    let what = how_it_ended(report, run).map(|(what, _)| what).unwrap_or_default();
    format!("{what} {}", shortened(error.map_or("", |line| line.trim()), 200))
}

/// A compiler's messages, from the first error on. A linker calls its errors undefined references.
pub(super) fn first_errors(messages: &str) -> Vec<String> {
    let first =
        messages.lines().position(|line| line.contains("error") || line.contains("undefined"));
    messages.lines().skip(first.unwrap_or(0)).take(MAX_ERROR_LINES).map(String::from).collect()
}

pub(super) fn shape(grid: &Grid) -> String {
    let (rows, cols) = (grid.size().rows() as u64, grid.size().cols() as u64);
    format!("{} of {}", counted(rows, "row"), counted(cols, "cell"))
}

pub(super) fn what_is_missing(report: &Report, shortfall: Shortfall) -> String {
    match shortfall {
        Shortfall::NoStep => "That is the starting board, but no later generation follows.".into(),
        Shortfall::TooFew { asked } => {
            format!("Those are right, but it should go on to generation {}.", grouped(asked))
        }
        Shortfall::DamagedFrame { line } => format!(
            "Those are right, but what starts at line {line} is no whole frame. Look there for a \
             missing row, a row of another length, a third symbol or an error message."
        ),
        Shortfall::Unasked { generation } => format!(
            "If the program prints only its last generation, and was asked for {generation}, it \
             is right. Say how many it was asked for with --generations N."
        ),
        Shortfall::NotRuledOut => format!(
            "No mistake was seen, which is good. But these would have shown the same frames, so \
             they are not ruled out: {}.",
            report.lookalikes.join(", ")
        ),
        Shortfall::UnseenEdges => {
            "No mistake was seen, which is good. But the frames do not show where the board ends, \
             so mistakes at its edges are not ruled out.".into()
        }
        Shortfall::OwnBoard => "No mistake was seen on its own board, but it took none of ours.".into(),
        Shortfall::LargeBoard => {
            format!("It is right on the small boards, but did not get through {}.", shape(&report.assignment.start))
        }
        Shortfall::Game if report.run.as_ref().is_some_and(|run| run.game.is_empty()) => {
            "Its cells are right, but it does not ask for a name and read state.txt, so the rest of \
             the game was not tried."
                .into()
        }
        Shortfall::Game if report.causes.is_empty() => {
            "Its cells are right, but we could not tell about a part of the game. Play it to see.".into()
        }
        Shortfall::Game => "Its cells are right, but a part of the game is missing.".into(),
    }
}

pub(super) fn why_unreadable(report: &Report) -> String {
    if report.frames() > 0 {
        return "We could not tell: those do not follow one another by the rules, nor by any known \
                mistake. They may have been misread."
            .into();
    }
    match &report.run {
        Some(run) if run.right_boards > 0 => "No frame of one of our boards was found.".into(),
        Some(_) => "We could not tell: no frame was found.".into(),
        None => format!(
            "No frame was found. A frame of this board is {}, a row to a line, drawn in two \
             symbols such as X and -. If the program works on another size, give that with --size \
             ROWSxCOLS. If this file is the program itself, type only `life check` in its folder.",
            shape(&report.assignment.start)
        ),
    }
}

/// What became of the program, and what to do if that is a fault. `None` if it simply finished.
pub(super) fn how_it_ended(report: &Report, run: &ProgramRun) -> Option<(String, &'static str)> {
    const BAD_MEMORY: &str = "That comes of using memory that is not its own, as through an index \
        outside an array, a pointer that is NULL, or a second free.";
    const ENDLESS: &str = "Look for a loop that never ends. If it is only slow, raise --timeout.";
    Some(match &run.ending {
        Ending::Exited(status) if !status.success() => {
            let is_memory = MEMORY_SIGNS.iter().any(|sign| status.to_string().contains(sign));
            (format!("It ended with {status}."), if is_memory { BAD_MEMORY } else { "" })
        }
        Ending::Exited(_) | Ending::Enough => return None,
        Ending::Asked(_) if report.is_right() && run.game.is_empty() => return None,
        Ending::Asked(question) if question.contains(char::is_alphabetic) => (
            format!(
                "It was stopped at a question that we cannot answer: {}",
                shortened(question, 150)
            ),
            "",
        ),
        Ending::Asked(_) => ("It was stopped while it waited for input.".into(), ""),
        Ending::OutOfTime(limit) | Ending::Stuck(limit) => {
            (format!("It was stopped after {limit:?}."), ENDLESS)
        }
        Ending::TooMuchOutput => ("It was stopped for writing far too much.".into(), ENDLESS),
    })
}

/// What to try, where the check could not tell. A line that is indented is a command.
pub(super) fn next_steps(report: &Report) -> Vec<String> {
    let Some(run) = &report.run else { return harder_board(report) };
    if !report.is_undecided() || matches!(report.verdict, Verdict::Incomplete(Shortfall::Game)) {
        return Vec::new();
    }
    if run.errors.iter().any(|line| MISSING_SIGNS.iter().any(|sign| line.contains(sign))) {
        return vec![
            "It needs a library that is not on this machine. Install that, or do without.".into(),
        ];
    }
    how_to_take_a_board(report, run).into_iter().chain(how_to_run(report, run)).collect()
}

/// For saved output of a board that hides many mistakes.
fn harder_board(report: &Report) -> Vec<String> {
    if !report.is_right() || report.lookalikes.len() <= 2 {
        return Vec::new();
    }
    vec!["For a harder board:".into(), "  life run probe 0 --size 16x24 -o probe.txt".into()]
}

/// Whether its frames were read and are right, but are too few to prove it right.
fn is_unproven(report: &Report) -> bool {
    use Shortfall::{NotRuledOut, OwnBoard, UnseenEdges};
    matches!(report.verdict, Verdict::Incomplete(NotRuledOut | UnseenEdges | OwnBoard))
}

fn how_to_take_a_board(report: &Report, run: &ProgramRun) -> Option<String> {
    if matches!(report.verdict, Verdict::Incomplete(Shortfall::UnseenEdges)) {
        Some("For a full verdict, have it take FILE N, and print dead cells too.".into())
    } else if run.has_own_board && is_unproven(report) {
        Some(format!(
            "For harder boards, have it take FILE N, where FILE holds rows of 0 and 1. If it can \
             then work only at this size, check it with --size {}.",
            report.assignment.start.size()
        ))
    } else if report.frames() == 0 && run.watch.is_some() {
        Some(
            "If it reads a board, keep one in its folder, or name the layout with --format state, \
             binary or stars. Say how it takes it, as with --args '-f {board}' or --as input.txt."
                .into(),
        )
    } else {
        None
    }
}

fn how_to_run(report: &Report, run: &ProgramRun) -> Vec<String> {
    let is_waiting = matches!(run.ending, Ending::Asked(_) | Ending::Stuck(_));
    match &run.watch {
        Some(command) if is_waiting || !is_unproven(report) => vec![
            "To run it by hand, with any arguments that it needs in --args '...':".into(),
            format!("  {command}"),
        ],
        None if report.frames() == 0 => vec![
            "If it needs arguments, give them in --args '...'. Let it draw a few generations."
                .into(),
        ],
        _ => Vec::new(),
    }
}
