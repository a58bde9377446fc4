//! Judges a program that has a board of its own. Its first frame, of whatever size, is the start.
//!
//! Which symbol is alive, what the edges do and where the board ends are not known, so each is
//! tried. A reading under which the program is right always wins.

use std::cmp::Reverse;

use super::{Judge, Start, Terms};
use crate::{
    board::{Grid, Rectangle},
    check::{
        assignment::{Assignment, Rules, area, cells, distance, is_alive, map_cells},
        frames::{Frame, Line, OwnFrames, Remains, Symbols, own_frames},
        mistakes::WRONG_RULE,
        report::{Report, Shortfall, Verdict},
        suspects::Suspects,
    },
};

const TERMS: Terms = Terms { start: Start::Own, is_count_stated: false, last_generation: u64::MAX };
/// How many cells of frames are judged, in each reading.
const CELL_BUDGET: u64 = 60_000;
const MIN_FRAMES: usize = 6;
const MIN_CELLS: u64 = 16;
/// For how many candidates every mistake is simulated.
const MAX_SIMULATED: usize = 4;
/// How many of the first answers may have gone into setting the board up.
const MAX_STARTS: usize = 6;
/// To pass over frames, more must follow than could fit by chance.
const MIN_STEPS_OF_A_LATE_START: usize = 3;

/// One way to understand the frames.
struct Candidate {
    frames: Vec<Frame>,
    symbols: Symbols,
    rules: Rules,
    has_unseen_edges: bool,
}

/// `None` if there are no frames. With `are_edges_stated`, the edges must be those of `rules`.
pub(in crate::check) fn judge_own_board(
    lines: &[Line],
    rules: Rules,
    are_edges_stated: bool,
) -> Option<Report> {
    let mut all_rules = vec![rules];
    all_rules.extend((!are_edges_stated).then_some(Rules { wraps: !rules.wraps, ..rules }));
    let readings = own_frames(lines);
    let starts: Vec<Vec<&[Frame]>> =
        readings.iter().map(|reading| possible_starts(after_setting_up(&reading.frames))).collect();
    let mut unexplained = None;
    for index in 0..MAX_STARTS {
        let mut candidates = Vec::new();
        for (reading, starts) in readings.iter().zip(&starts) {
            if let Some(frames) = starts.get(index) {
                candidates.extend(candidates_for(reading, frames, &all_rules));
            }
        }
        match best_report(&candidates) {
            Some(report) if may_be_text(&report) => {}
            Some(report) if !matches!(report.verdict, Verdict::Unreadable) => return Some(report),
            report => unexplained = unexplained.or(report),
        }
    }
    unexplained
}

/// Each choice of the live symbol, the border and the edges.
fn candidates_for(reading: &OwnFrames, frames: &[Frame], all_rules: &[Rules]) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (frames, symbols) in both_ways_round(frames, reading.symbols) {
        for (frames, is_cropped) in croppings(frames) {
            let has_unseen_edges = reading.has_unseen_edges || is_cropped;
            for &rules in all_rules {
                let frames = frames.clone();
                candidates.push(Candidate { frames, symbols, rules, has_unseen_edges });
            }
        }
    }
    candidates
}

/// A little block that takes a step, or any block that takes none, may be a title or a ruling.
fn may_be_text(report: &Report) -> bool {
    let has_no_step = report.last_generation() == Some(0);
    area(&report.assignment.start) < MIN_CELLS || (has_no_step && report.frames() < 3)
}

/// Simulating every mistake is slow, so the candidates are first tried without any.
fn best_report(candidates: &[Candidate]) -> Option<Report> {
    let mut quick: Vec<(Report, &Candidate)> =
        candidates.iter().map(|it| (judge(it, Suspects::none), it)).collect();
    quick.sort_by_cached_key(|(report, it)| {
        (fit(report), it.has_unseen_edges, first_misfit(it), Reverse(report.frames()))
    });
    let (first, best) = quick.first()?;
    if fit(first) == Fit::Right {
        return Some(judge(best, Suspects::new));
    }
    // Cells that are not drawn could explain a difference as well as a mistake can.
    let whole =
        quick.iter().map(|&(_, it)| it).filter(|it| !it.has_unseen_edges).take(MAX_SIMULATED);
    let reports = whole.map(|it| judge(it, Suspects::new)).chain([judge(best, Suspects::none)]);
    reports.min_by_key(|report| (fit(report), report.assignment.start.population()))
}

/// The share of cells, in percent, that the first step gets wrong.
fn first_misfit(Candidate { frames, rules, .. }: &Candidate) -> u64 {
    let start = &frames[0].cells;
    let second = frames.iter().find(|frame| frame.cells != *start);
    second.map_or(0, |second| 100 * distance(&rules.advance(start, 1), &second.cells) / area(start))
}

/// How well a candidate explains the output, the best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Right,
    KnownMistake,
    AnotherRule,
    NoStep,
    Unexplained,
}

fn fit(report: &Report) -> Fit {
    match report.verdict {
        Verdict::Incomplete(Shortfall::NoStep) => Fit::NoStep,
        Verdict::Right | Verdict::Incomplete(_) => Fit::Right,
        Verdict::Wrong(_) if report.cause() == Some(WRONG_RULE.name) => Fit::AnotherRule,
        Verdict::Wrong(_) => Fit::KnownMistake,
        _ => Fit::Unexplained,
    }
}

fn judge(candidate: &Candidate, suspects: fn(&Assignment) -> Suspects) -> Report {
    let Candidate { frames, symbols, rules, has_unseen_edges } = candidate;
    let assignment =
        Assignment { start: frames[0].cells.clone(), rules: *rules, generations: None };
    let mut judge = Judge::new(&assignment, TERMS, suspects(&assignment));
    let count = (CELL_BUDGET / area(&assignment.start)) as usize;
    for frame in frames.iter().take(count.max(MIN_FRAMES)) {
        judge.take(frame.clone());
    }
    let mut report = judge.report(*symbols, &Remains::default(), *has_unseen_edges);
    if let Some(mut suspects) =
        report.suspects.take().filter(|_| !report.lookalikes.is_empty() && report.is_right())
    {
        suspects.clear_those_hidden_by_size();
        report.lookalikes = suspects.unrevealed();
    }
    if *has_unseen_edges && matches!(report.verdict, Verdict::Wrong(_)) {
        (report.verdict, report.causes) = (Verdict::Unreadable, Vec::new());
    } else if report.is_right() && *has_unseen_edges {
        report.verdict = Verdict::Incomplete(Shortfall::UnseenEdges);
    } else if report.is_right() && !report.lookalikes.is_empty() {
        report.verdict = Verdict::Incomplete(Shortfall::NotRuledOut);
    }
    report
}

/// A board may first be shown empty, or be filled a cell at a time as questions are answered.
fn after_setting_up(mut frames: &[Frame]) -> &[Frame] {
    while let [first, second, ..] = frames {
        let is_edited =
            first.answers != second.answers && distance(&first.cells, &second.cells) <= 1;
        if !is_edited && !is_all_one_symbol(first) {
            break;
        }
        frames = &frames[1..];
    }
    frames
}

/// The frames from each place where the run may have begun: the first frame, the second in case
/// the first was a title, and each that follows an answer.
fn possible_starts(frames: &[Frame]) -> Vec<&[Frame]> {
    let mut starts = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        let steps = frames[index..].iter().filter(|later| later.cells != frame.cells).count();
        let is_possible = match index {
            0 => true,
            1 => steps >= MIN_STEPS_OF_A_LATE_START,
            _ => steps >= MIN_STEPS_OF_A_LATE_START && frame.answers != frames[index - 1].answers,
        };
        if is_possible && !is_all_one_symbol(frame) {
            starts.push(&frames[index..]);
        }
    }
    starts
}

fn is_all_one_symbol(Frame { cells, .. }: &Frame) -> bool {
    cells.is_empty() || cells.population() == area(cells)
}

fn both_ways_round(frames: &[Frame], symbols: Symbols) -> [(Vec<Frame>, Symbols); 2] {
    let inverted = |frame: &Frame| {
        let cells = map_cells(&frame.cells, |cell| !is_alive(&frame.cells, cell.row, cell.col));
        Frame { cells, ..frame.clone() }
    };
    let swapped = Symbols { dead: symbols.alive.unwrap_or(' '), alive: Some(symbols.dead) };
    [(frames.to_vec(), symbols), (frames.iter().map(inverted).collect(), swapped)]
}

/// The frames as they are, and without each border that never changes: a wall, or a margin.
fn croppings(frames: Vec<Frame>) -> Vec<(Vec<Frame>, bool)> {
    let cropped = [true, false].map(|is_alive| without_border(&frames, is_alive));
    let cropped = cropped.into_iter().flatten().map(|frames| (frames, true));
    [(frames, false)].into_iter().chain(cropped).collect()
}

/// `None` if there is no such border, or too little inside it.
fn without_border(frames: &[Frame], is_border_alive: bool) -> Option<Vec<Frame>> {
    let inside = frames.iter().flat_map(|frame| {
        let grid = &frame.cells;
        cells(grid).filter(move |cell| is_alive(grid, cell.row, cell.col) != is_border_alive)
    });
    let window = Rectangle::around(inside)?;
    let size = window.size().ok()?;
    if size == frames[0].cells.size() || size.rows().min(size.cols()) < 3 {
        return None;
    }
    let mut cropped = Vec::new();
    for frame in frames {
        let mut cells = Grid::new(size).ok()?;
        frame.cells.copy_window(window.top, window.left, &mut cells);
        cropped.push(Frame { cells, ..frame.clone() });
    }
    Some(cropped)
}
