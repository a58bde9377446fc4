//! Explains one report to the student, in a screen of 80 by 24.

use std::{
    io::{self, Write},
    ops::Range,
};

use dialoguer::console::{Alignment, measure_text_width, pad_str, style};
use unicode_width::UnicodeWidthStr;

use super::{
    Checked,
    assignment::{Rules, cells, dimensions, is_alive, is_on_border},
    report::{Difference, Ending, ProgramRun, Reading, Report, Shortfall, Symbols, Verdict},
};
use crate::{
    board::{Grid, Point},
    formats::symbols::{BLANK, plain_text},
    text::{
        is_control,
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
    let name = if checked.name == "-" { "standard input" } else { &checked.name };
    // The board comes first, so that it is what scrolls off a small screen.
    let run = report.run.as_ref().filter(|_| chose_boards);
    if let Some(run) = run.filter(|run| !matches!(run.ending, Ending::NotStarted(_)))
        && !report.is_right()
    {
        write_failed_board(out, run)?;
    }
    let verdict = style(report.verdict.name()).bold();
    let verdict = if report.is_right() { verdict.green() } else { verdict.red() };
    let place = report.wrong_generation().map(|number| format!(" at generation {number}"));
    writeln!(out, "{}: {verdict}{}", shortened(&printable(name), 50), place.unwrap_or_default())?;

    if let Some(ProgramRun { ending: Ending::NotStarted(reason), .. }) = &report.run {
        return say(out, reason);
    }
    if let Some(run) = run.filter(|_| report.is_right()) {
        say(out, &format!("It is right on all {} boards. On the first:", run.boards))?;
    }
    report.reading.iter().try_for_each(|reading| say(out, &understood(reading)))?;
    match (&report.verdict, &report.reading) {
        (Verdict::Right, _) => write_unrevealed(out, report, chose_boards)?,
        (Verdict::Wrong(difference), Some(reading)) => {
            write_wrong(out, report, difference, reading)?
        }
        (Verdict::Incomplete(shortfall), _) => say(out, &what_is_missing(*shortfall))?,
        (Verdict::Unreadable, _) => say(out, &what_was_looked_for(report))?,
        (_, Some(_)) => say(out, "Those frames are right.")?,
        (_, None) => say(out, "It printed no frame.")?,
    }
    report.run.iter().try_for_each(|run| write_ending(out, report, run))
}

fn say(out: &mut impl Write, text: &str) -> io::Result<()> {
    word_wrap(&printable(text), WIDTH).iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn write_failed_board(out: &mut impl Write, run: &ProgramRun) -> io::Result<()> {
    let ProgramRun { boards, right_boards, file_name, file_text, .. } = run;
    let newline = if file_text.ends_with('\n') { "" } else { ", with no newline at its end" };
    let failed = boards - right_boards;
    say(
        out,
        &format!(
            "The program fails on {failed} of {boards} boards, such as this {file_name}{newline}:"
        ),
    )?;
    writeln!(out, "{}\n", file_text.trim_end())
}

fn understood(reading: &Reading) -> String {
    let Reading { symbols, frames, generations, skips, stopped_early, .. } = reading;
    let name = |symbol: &str| match symbol {
        BLANK => "a space".into(),
        _ => format!("`{}`", shortened(symbol, 12)),
    };
    let alive = symbols.alive.as_deref().map_or("nothing".into(), name);
    let (first, last) = (grouped(*generations.start()), grouped(*generations.end()));
    let which = match (first == last, skips) {
        (true, _) => format!("generation {first}"),
        (_, false) => format!("generations {first} to {last}"),
        (_, true) => format!("some generations from {first} to {last}"),
    };
    let rest = if *stopped_early { " The rest was not read." } else { "" };
    let (frames, dead) = (counted(*frames, "frame"), name(&symbols.dead));
    format!("Read {frames}, as {which}, with {alive} alive and {dead} dead.{rest}")
}

fn write_unrevealed(out: &mut impl Write, report: &Report, chose_boards: bool) -> io::Result<()> {
    let names = report.unrevealed().join(", ");
    let boards = if chose_boards { "These boards" } else { "This board" };
    if names.is_empty() {
        return say(out, &format!("{boards} would have revealed any of the known mistakes."));
    }
    say(out, &format!("{boards} could not have revealed these mistakes: {names}."))?;
    if report.unrevealed().len() > 2 && !chose_boards {
        writeln!(out, "For a harder board: life run probe 0 -o probe.txt")?;
    }
    Ok(())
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
    write_panels(out, difference, &reading.symbols, focus)?;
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
    let Some((diagnosis, others)) = report.diagnoses.split_first() else {
        return say(
            out,
            match previous {
                Some(_) => {
                    "No one known mistake gives exactly these frames. Print your count of that \
                        cell's neighbours, and compare it with the board on the left."
                }
                None => {
                    "No one known mistake gives exactly these frames. No step has been made yet, \
                     so look at how the board is read and printed."
                }
            },
        );
    };
    let (cause, detail) = (diagnosis.cause, &diagnosis.detail);
    let behaviour = format!("Your program behaves as if {}. {detail}", cause.behaviour);
    say(out, format!("Cause: {}. {behaviour}", cause.name).trim_end())?;
    say(out, &format!("Fix: {}", cause.fix))?;
    if !others.is_empty() {
        let names: Vec<_> = others.iter().map(|other| other.cause.name).collect();
        say(out, &format!("On this board, these look the same: {}.", names.join(", ")))?;
    }
    Ok(())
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

fn shape(grid: &Grid) -> String {
    let (rows, cols) = (grid.size().rows() as u64, grid.size().cols() as u64);
    format!("{} of {}", counted(rows, "row"), counted(cols, "cell"))
}

fn what_is_missing(shortfall: Shortfall) -> String {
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
    }
}

fn what_was_looked_for(report: &Report) -> String {
    let advice = match report.run {
        Some(_) => "If the program reads a file of another name, give that with --as NAME.",
        None => "If this file is the program itself, run it, as in: life check -- python3 game.py",
    };
    format!(
        "No frame was found. A frame of this board is {}, a row to a line, drawn in two symbols \
         such as X and -. If the program works on another size, give that with --size ROWSxCOLS. \
         {advice}",
        shape(&report.assignment.start)
    )
}

fn write_ending(out: &mut impl Write, report: &Report, run: &ProgramRun) -> io::Result<()> {
    match &run.ending {
        Ending::Exited(status) if status.success() => {}
        Ending::Exited(status) => say(out, &format!("It ended with {status}."))?,
        Ending::Endless => say(out, "It was still printing frames, and was stopped.")?,
        Ending::OutOfTime(limit) => say(
            out,
            &format!(
                "It was stopped after {limit:?}. Look for a loop that never ends. If it is only slow, \
             raise --timeout. If it never ends on purpose, have it flush its output."
            ),
        )?,
        Ending::TooMuchOutput => say(
            out,
            "It was stopped for printing far too much. Look for a loop that never ends, such as \
             one that asks again after the input has run out.",
        )?,
        Ending::NotStarted(_) => {}
    }
    if matches!(report.verdict, Verdict::Right | Verdict::Wrong(_)) {
        return Ok(());
    }
    if !run.input.is_empty() {
        let answers = run.input.trim_end().replace('\n', " / ");
        say(out, &format!("Typed at it (see --input): {}", shortened(&answers, 50)))?;
    }
    let errors = quoted_lines(&run.printed.stderr_tail);
    let errors = &errors[errors.len().saturating_sub(QUOTED_LINES)..];
    // Many programs complain of a missing file or a wrong answer on standard output.
    let mut output = quoted_lines(&run.printed.stdout_head);
    output.truncate(if report.reading.is_none() { QUOTED_LINES - errors.len() } else { 0 });
    for (title, lines) in
        [("The start of its output:", &output[..]), ("The end of its standard error:", errors)]
    {
        if !lines.is_empty() {
            writeln!(out, "{title}\n  {}", lines.join("\n  "))?;
        }
    }
    Ok(())
}

/// The lines of a program's text that are not empty, made safe to print.
fn quoted_lines(text: &str) -> Vec<String> {
    let lines = text.lines().map(|line| plain_text(line).replace('\t', "  "));
    let lines = lines.filter(|line| !line.trim().is_empty());
    lines.map(|line| shortened(&printable(&line), 2 * WIDTH - 2).to_string()).collect()
}

/// Three panels of this width, with row numbers, fit in 80 columns.
const PANEL_WIDTH: usize = 23;
/// The rest of the report leaves this many of 24 lines.
const MAX_ROWS: i64 = 10;

/// Draws the part of the board around `focus`, and says which part if that is not all.
pub(crate) fn write_panels(
    out: &mut impl Write,
    difference: &Difference,
    symbols: &Symbols,
    focus: Point,
) -> io::Result<()> {
    let Difference { generation, previous, expected, found, line } = difference;
    let symbols = drawn_symbols(symbols);
    let width = symbols[0].width().max(symbols[1].width());
    let (rows, cols) = dimensions(expected);
    let (rows, cols) = (rows.max(dimensions(found).0), cols.max(dimensions(found).1));
    let shown_rows = around(focus.row, MAX_ROWS, rows);
    let shown_cols = around(focus.col, ((PANEL_WIDTH - 1) / (width + 1)) as i64, cols);

    let before = previous.iter().map(|grid| (format!("Generation {}", generation - 1), grid, None));
    let yours = line.map_or("Yours".into(), |line| format!("Yours, at line {line}"));
    let panels: Vec<_> = before
        .chain([(format!("Correct generation {generation}"), expected, None)])
        .chain([(yours, found, Some(expected))])
        .collect();
    let mut write_line = |margin: String, texts: Vec<String>| {
        let width = |text: &String| measure_text_width(text).max(PANEL_WIDTH + 1);
        let texts = texts.iter().map(|text| pad_str(text, width(text), Alignment::Left, None));
        writeln!(out, "{}", format!("{margin:>4} {}", texts.collect::<String>()).trim_end())
    };
    write_line(String::new(), panels.iter().map(|(title, ..)| format!(" {title}")).collect())?;
    let numbers = panels.iter().map(|(_, grid, _)| {
        let cols = shown_cols.start..shown_cols.end.min(dimensions(grid).1);
        style(cols.map(|col| format!(" {:<width$}", col % 10)).collect::<String>())
            .dim()
            .to_string()
    });
    write_line(String::new(), numbers.collect())?;
    for row in shown_rows.clone() {
        let draw = |&(_, grid, right): &(_, _, _)| {
            draw_row(grid, right, row, shown_cols.clone(), &symbols, width)
        };
        write_line(
            style(format!("{row:>4}")).dim().to_string(),
            panels.iter().map(draw).collect(),
        )?;
    }
    if (&shown_rows, &shown_cols) != (&(0..rows), &(0..cols)) {
        let span = |range: Range<i64>| format!("{} to {}", range.start, range.end - 1);
        writeln!(out, "These are rows {} and columns {}.", span(shown_rows), span(shown_cols))?;
    }
    Ok(())
}

/// Cells that differ from `right` stand in brackets.
fn draw_row(
    grid: &Grid,
    right: Option<&Grid>,
    row: i64,
    cols: Range<i64>,
    symbols: &[String; 2],
    width: usize,
) -> String {
    let (mut text, mut was_wrong) = (String::new(), false);
    for col in cols.filter(|&col| row < dimensions(grid).0 && col < dimensions(grid).1) {
        let alive = is_alive(grid, row, col);
        let is_wrong = right
            .is_some_and(|right| right.size() == grid.size() && is_alive(right, row, col) != alive);
        text.push(match (was_wrong, is_wrong) {
            (false, true) => '[',
            (true, false) => ']',
            _ => ' ',
        });
        let cell = pad_str(&symbols[usize::from(alive)], width, Alignment::Left, None);
        text += &if is_wrong { style(cell).red().bold().to_string() } else { cell.into() };
        was_wrong = is_wrong;
    }
    text + if was_wrong { "]" } else { "" }
}

/// The student's own symbols, dead then alive, unless they are words or cannot be printed.
fn drawn_symbols(Symbols { dead, alive }: &Symbols) -> [String; 2] {
    let alive = alive.as_deref().unwrap_or(if dead == "0" { "1" } else { "X" });
    let is_drawable =
        |symbol: &str| (1..=2).contains(&symbol.width()) && !symbol.contains(is_control);
    let own = [dead, alive];
    if own.into_iter().all(is_drawable) { own } else { [".", "X"] }.map(String::from)
}

/// At most `length` of the numbers below `total`, with `centre` as near the middle as it can be.
fn around(centre: i64, length: i64, total: i64) -> Range<i64> {
    let start = (centre - length / 2).min(total - length).max(0);
    start..total.min(start + length)
}
