//! Explains one report to the student, in a screen of 80 by 24.

use std::io::{self, Write};

use dialoguer::console::style;

use super::{
    Checked,
    advice::{
        first_errors, how_it_ended, next_steps, shape, unchecked_programs, what_is_missing,
        why_unreadable,
    },
    assignment::{Rules, cells, is_alive, is_on_border},
    mistakes::Cause,
    panels::write_panels,
    report::{Difference, GamePart, ProgramRun, Reading, Report, Verdict},
    suspects::Diagnosis,
};
use crate::{
    board::{Grid, Point},
    text::{
        number::{counted, grouped},
        printable, shortened, word_wrap,
    },
};

const WIDTH: usize = 79;
/// How many lines of a program's own text are shown.
const QUOTED_LINES: usize = 6;

/// `chose_boards` says that the boards were ours, so the student has not seen the one that failed.
pub(crate) fn write(mut out: impl Write, checked: &Checked, chose_boards: bool) -> io::Result<()> {
    let (out, report) = (&mut out, &checked.report);
    // The board comes first, so that it is what scrolls off a small screen.
    let has_failed = !report.is_right() && !report.is_undecided() && !report.is_incomplete();
    if let Some(run) = report.run.as_ref().filter(|_| chose_boards && has_failed) {
        write_failed_board(out, run, &report.assignment.start)?;
    }
    write_heading(out, checked)?;
    match &report.verdict {
        Verdict::NotStarted(reason) | Verdict::NotRun(reason) => return say(out, reason),
        Verdict::NotBuilt(messages) => return quote(out, "", &first_errors(messages)),
        _ => {}
    }
    if let Some(run) = &report.run {
        write_how_it_ran(out, report, run)?;
    }
    if let Some(reading) = &report.reading {
        say(out, &understood(reading))?;
    }
    write_finding(out, report)?;
    for Diagnosis { cause, detail } in &report.causes {
        let Cause { name, behaviour, fix, .. } = cause;
        say(
            out,
            format!("Cause: {name}. Your program behaves as if {behaviour}. {detail}").trim_end(),
        )?;
        say(out, &format!("Fix: {fix}"))?;
    }
    if report.is_wrong() && !report.lookalikes.is_empty() {
        say(
            out,
            &format!("On this board, these look the same: {}.", report.lookalikes.join(", ")),
        )?;
    }
    if let Some(run) = &report.run {
        write_game(out, &run.game)?;
        write_ending(out, report, run)?;
    }
    next_steps(report).iter().try_for_each(|line| say(out, line))
}

fn write_heading(out: &mut impl Write, Checked { name, report }: &Checked) -> io::Result<()> {
    let name = if name == "-" { "standard input" } else { name };
    let verdict = style(report.verdict.name()).bold();
    let verdict = if report.is_right() {
        verdict.green()
    } else if report.is_undecided() {
        verdict.yellow()
    } else {
        verdict.red()
    };
    let place = report.wrong_generation().map(|number| format!(" at generation {number}"));
    writeln!(out, "{}: {verdict}{}", shortened(&printable(name), 50), place.unwrap_or_default())
}

fn write_how_it_ran(out: &mut impl Write, report: &Report, run: &ProgramRun) -> io::Result<()> {
    let mut text = format!("Ran `{}`", shortened(&run.command, 70));
    if run.has_own_board {
        text +=
            &format!(". It shows a board of its own, read as {}", shape(&report.assignment.start));
    } else if !run.way.is_empty() && report.frames() > 0 {
        text += &format!(", as with {}", run.way);
    }
    say(out, &(text + "."))?;
    if let Some(others) = unchecked_programs(run) {
        say(out, &others)?;
    }
    if run.boards > 1 && run.right_boards == run.boards {
        say(out, &format!("Every frame is right, on all {} boards. On the first:", run.boards))?;
    }
    Ok(())
}

fn write_finding(out: &mut impl Write, report: &Report) -> io::Result<()> {
    match (&report.verdict, &report.reading) {
        (Verdict::Right, _) if report.lookalikes.is_empty() => {
            say(out, "Every known mistake in the cells is ruled out.")
        }
        (Verdict::Right, _) => {
            let names = report.lookalikes.join(", ");
            say(out, &format!("This board could not have revealed these mistakes: {names}."))
        }
        (Verdict::Wrong(Some(difference)), Some(reading)) => {
            write_wrong(out, report, difference, reading)
        }
        (Verdict::Wrong(_), _) => Ok(()),
        (Verdict::Incomplete(shortfall), _) => say(out, &what_is_missing(report, *shortfall)),
        (Verdict::Unreadable, _) => say(out, &why_unreadable(report)),
        (_, Some(_)) => say(out, "No mistake was seen in those frames."),
        (_, None) => say(out, "It printed no frame."),
    }
}

fn say(out: &mut impl Write, text: &str) -> io::Result<()> {
    // A line that is indented is a command, to be copied whole.
    if text.starts_with(' ') {
        return writeln!(out, "{}", printable(text));
    }
    word_wrap(&printable(text), WIDTH).iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn quote(out: &mut impl Write, indent: &str, lines: &[String]) -> io::Result<()> {
    lines.iter().try_for_each(|line| {
        writeln!(out, "{indent}{}", shortened(&printable(line), 2 * WIDTH - 2))
    })
}

fn write_failed_board(out: &mut impl Write, run: &ProgramRun, board: &Grid) -> io::Result<()> {
    let Some((name, text)) = &run.file else { return Ok(()) };
    let newline = if text.ends_with('\n') { "" } else { ", with no newline at its end" };
    let fails = match run.boards {
        1 => "The program fails on".into(),
        boards => format!(
            "The program fails on {} of {boards} boards, such as",
            (boards - run.right_boards).max(1)
        ),
    };
    if board.size().cols() > WIDTH / 2 {
        return say(out, &format!("{fails} one with {}{newline}.", shape(board)));
    }
    say(out, &format!("{fails} this {name}{newline}:"))?;
    text.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    writeln!(out)
}

fn understood(reading: &Reading) -> String {
    let Reading { symbols, frames, generations, skips, stopped_early, .. } = reading;
    let name = |symbol: char| if symbol == ' ' { "a space".into() } else { format!("`{symbol}`") };
    let cells = match symbols.alive {
        Some(alive) if alive == symbols.dead => "in two colours".into(),
        Some(alive) => format!("with {} alive and {} dead", name(alive), name(symbols.dead)),
        None => format!("with {} dead", name(symbols.dead)),
    };
    let (first, last) = (grouped(*generations.start()), grouped(*generations.end()));
    let which = match (first == last, skips) {
        (true, _) => format!("generation {first}"),
        (_, false) => format!("generations {first} to {last}"),
        (_, true) => format!("some generations from {first} to {last}"),
    };
    let rest = if *stopped_early { " The rest was not read." } else { "" };
    format!("Read {}, as {which}, {cells}.{rest}", counted(*frames, "frame"))
}

fn write_wrong(
    out: &mut impl Write,
    report: &Report,
    difference: &Difference,
    reading: &Reading,
) -> io::Result<()> {
    let Difference { previous, expected, found, .. } = difference;
    let wrong = || {
        cells(expected)
            .filter(|c| is_alive(expected, c.row, c.col) != is_alive(found, c.row, c.col))
    };
    // A cell with all its neighbours on the board is the easiest to count.
    let inner = wrong().find(|&cell| !is_on_border(expected, cell));
    let focus = inner.or_else(|| wrong().next()).unwrap_or(Point::ORIGIN);
    writeln!(out)?;
    write_panels(out, difference, reading.symbols, focus)?;
    if found.size() == expected.size() {
        let count = wrong().count() as u64;
        let (verb, all) = if count == 1 { ("is", "It is") } else { ("are", "All are") };
        let border = inner.map_or(format!(" {all} on the border."), |_| String::new());
        say(out, &format!("{} {verb} wrong, marked [ ].{border}", counted(count, "cell")))?;
        say(out, &explain(previous.as_ref(), expected, focus, &report.assignment.rules))?;
    } else {
        say(out, &format!("Yours has {}, but the board has {}.", shape(found), shape(expected)))?;
    }
    writeln!(out)?;
    let advice = match previous {
        _ if !report.causes.is_empty() => return Ok(()),
        Some(_) => {
            "Print your count of that cell's neighbours, and compare it with the board on the left."
        }
        None => "No step has been made yet, so look at how the board is read and printed.",
    };
    say(out, &format!("No one known mistake gives exactly these frames. {advice}"))
}

fn explain(previous: Option<&Grid>, expected: &Grid, cell: Point, rules: &Rules) -> String {
    let place = format!("Row {}, column {}", cell.row, cell.col);
    let state = |alive| if alive { "alive" } else { "dead" };
    let lives = is_alive(expected, cell.row, cell.col);
    let Some(previous) = previous else {
        return format!(
            "{place} is {} on the board, and {} in yours.",
            state(lives),
            state(!lives)
        );
    };
    let block = rules.neighbourhood(previous, cell);
    let fate = match (block.is_alive(), lives) {
        (false, false) => "stay dead",
        (false, true) => "come alive",
        (true, false) => "die",
        (true, true) => "stay alive",
    };
    let neighbours = counted(block.neighbours(), "live neighbour");
    format!("{place} is {} with {neighbours}, and should {fate}.", state(block.is_alive()))
}

fn write_game(out: &mut impl Write, parts: &[GamePart]) -> io::Result<()> {
    if !parts.is_empty() {
        writeln!(out, "As a solution of the whole game, does it:")?;
    }
    for GamePart { duty, is_done, .. } in parts {
        let answer =
            is_done.map_or("We could not tell.", |is_done| if is_done { "Yes." } else { "No." });
        writeln!(out, "  {duty}? {answer}")?;
    }
    Ok(())
}

fn write_ending(out: &mut impl Write, report: &Report, run: &ProgramRun) -> io::Result<()> {
    let is_about_cells = report.is_right() || report.is_wrong();
    if let Some((what, advice)) = how_it_ended(report, run).filter(|_| !report.is_wrong()) {
        let has_advice = report.causes.is_empty() && !is_about_cells && !report.is_undecided();
        say(out, &if has_advice { format!("{what} {advice}") } else { what })?;
    }
    let has_nothing_to_add = report.is_incomplete() && run.errors.is_empty();
    if is_about_cells || has_nothing_to_add {
        return Ok(());
    }
    if !run.typed.is_empty() {
        say(out, &format!("Typed at it: {}", shortened(&run.typed.join(" / "), 100)))?;
    }
    let errors = &run.errors[run.errors.len().saturating_sub(QUOTED_LINES)..];
    // Many programs complain of a missing file or a wrong answer on standard output.
    let room = if report.reading.is_none() { QUOTED_LINES - errors.len() } else { 0 };
    let output = &run.output[..run.output.len().min(room)];
    for (title, lines) in
        [("The start of its output:", output), ("The end of its standard error:", errors)]
    {
        if !lines.is_empty() {
            writeln!(out, "{title}")?;
            quote(out, "  ", lines)?;
        }
    }
    Ok(())
}
