//! Explains one report to the student, in a screen of 80 by 24.

use std::io::{self, Write};

use dialoguer::console::style;

use super::{
    Checked,
    assignment::{Rules, cells, is_alive, is_on_border},
    panels::write_panels,
    report::{Difference, Ending, ProgramRun, Reading, Report, Shortfall, Verdict},
    suspects::Diagnosis,
};
use crate::{
    board::{Grid, Point},
    check::frames::symbols::{BLANK, plain_text},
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
    let name = if checked.name == "-" { "standard input" } else { &checked.name };
    // The board comes first, so that it is what scrolls off a small screen.
    let run = report
        .run
        .as_ref()
        .filter(|run| chose_boards && !run.has_own_board && !run.file_text.is_empty());
    if let Some(run) = run.filter(|_| !report.is_right()) {
        write_failed_board(out, run, &report.assignment.start)?;
    }
    let verdict = style(report.verdict.name()).bold();
    let verdict = if report.is_right() { verdict.green() } else { verdict.red() };
    let is_unproven = report.is_right() && report.run.as_ref().is_some_and(|run| run.has_own_board);
    let place = report.wrong_generation().map(|number| format!(" at generation {number}"));
    let place = place.or(is_unproven.then(|| ", as far as its own board shows".into()));
    writeln!(out, "{}: {verdict}{}", shortened(&printable(name), 50), place.unwrap_or_default())?;

    match (&report.verdict, &report.run) {
        (Verdict::NotStarted(reason), _) => return say(out, reason),
        (Verdict::NotBuilt(messages), _) => {
            return writeln!(out, "{}", first_errors(messages).join("\n"));
        }
        (_, Some(run)) => how_it_ran(report, run).lines().try_for_each(|line| say(out, line))?,
        _ => {}
    }
    report.reading.iter().try_for_each(|reading| say(out, &understood(reading)))?;
    match (&report.verdict, &report.reading) {
        (Verdict::Right, _) => write_unrevealed(out, report, run.is_some())?,
        (Verdict::Wrong(Some(difference)), Some(reading)) => {
            write_wrong(out, report, difference, reading)?
        }
        (Verdict::Wrong(_), _) => {}
        (Verdict::Incomplete(shortfall), _) => say(out, &what_is_missing(*shortfall))?,
        (Verdict::Unreadable, _) => say(out, &what_was_looked_for(report))?,
        (_, Some(_)) => say(out, "Those frames are right.")?,
        (_, None) => say(out, "It printed no frame.")?,
    }
    for Diagnosis { cause, detail } in &report.causes {
        let behaviour = format!("Your program behaves as if {}. {detail}", cause.behaviour);
        say(out, format!("Cause: {}. {behaviour}", cause.name).trim_end())?;
        say(out, &format!("Fix: {}", cause.fix))?;
    }
    if !report.is_right() && !report.lookalikes.is_empty() {
        say(
            out,
            &format!("On this board, these look the same: {}.", report.lookalikes.join(", ")),
        )?;
    }
    report.run.iter().try_for_each(|run| write_ending(out, report, run))
}

/// Why the verdict is what it is, in one line.
pub(super) fn summary(report: &Report) -> String {
    let run = report.run.as_ref();
    let causes = report.causes.iter().map(|Diagnosis { cause, detail }| {
        format!("It behaves as if {}. {detail}", cause.behaviour).trim_end().to_owned()
    });
    let text = match &report.verdict {
        _ if !report.causes.is_empty() => Vec::from_iter(causes).join(" "),
        Verdict::Right => match run {
            Some(run) if run.has_own_board => format!(
                "`{}` is right, but only on a board of its own, which hides {}.",
                run.command,
                counted(report.lookalikes.len() as u64, "known mistake")
            ),
            Some(run) => format!("`{}` is right in every frame.", run.command),
            None => "Every frame is right.".into(),
        },
        Verdict::Wrong(_) => "Some cells are wrong, in no known way.".into(),
        Verdict::Incomplete(shortfall) => what_is_missing(*shortfall),
        Verdict::Unreadable => "No frame of the board was found.".into(),
        Verdict::NotStarted(reason) => reason.clone(),
        Verdict::NotBuilt(messages) => {
            let errors = first_errors(messages);
            errors
                .iter()
                .find(|line| line.contains("error"))
                .or(errors.first())
                .cloned()
                .unwrap_or_default()
        }
        Verdict::Crashed | Verdict::TimedOut => {
            let errors = run.map(|run| quoted_lines(&run.printed.stderr_tail)).unwrap_or_default();
            let error = errors
                .iter()
                .rfind(|line| line.contains("Error") || line.contains("Exception"))
                .or(errors.last());
            let ending = run.and_then(|run| how_it_ended(&run.ending)).map(|(what, _)| what);
            Vec::from_iter(ending.into_iter().chain(error.map(|line| line.trim().into()))).join(" ")
        }
    };
    printable(&text).into()
}

fn how_it_ran(report: &Report, run: &ProgramRun) -> String {
    let command = shortened(&printable(&run.command), 70).into_owned();
    match run {
        ProgramRun { has_own_board: true, .. } => format!(
            "Ran `{command}`. It took none of our boards, and shows one of its own, {}. Its first frame is the start.",
            shape(&report.assignment.start)
        ),
        _ if run.file_text.is_empty() => format!("Ran `{command}`."),
        _ if report.is_right() && run.boards > 1 => format!(
            "Ran `{command}`.\nIt is right on all {} boards, each given in {}. On the first:",
            run.boards, run.file_name
        ),
        _ if run.command.contains(&run.file_name) => format!("Ran `{command}`."),
        _ => format!("Ran `{command}` with the board in {}.", run.file_name),
    }
}

/// A compiler's messages, from the first error on. A linker calls its errors undefined references.
fn first_errors(messages: &str) -> Vec<String> {
    let lines = quoted_lines(messages);
    let first = lines.iter().position(|line| line.contains("error") || line.contains("undefined"));
    lines.into_iter().skip(first.unwrap_or(0)).take(2 * QUOTED_LINES).collect()
}

fn say(out: &mut impl Write, text: &str) -> io::Result<()> {
    word_wrap(&printable(text), WIDTH).iter().try_for_each(|line| writeln!(out, "{line}"))
}

fn write_failed_board(out: &mut impl Write, run: &ProgramRun, board: &Grid) -> io::Result<()> {
    let ProgramRun { boards, right_boards, file_name, file_text, .. } = run;
    let newline = if file_text.ends_with('\n') { "" } else { ", with no newline at its end" };
    let fails = match boards {
        1 => "The program fails on the first board,".into(),
        _ => format!("The program fails on {} of {boards} boards, such as", boards - right_boards),
    };
    if board.size().cols() > WIDTH / 2 {
        return say(out, &format!("{fails} one with {}{newline}.", shape(board)));
    }
    say(out, &format!("{fails} this {file_name}{newline}:"))?;
    let file_text = Vec::from_iter(file_text.lines().map(printable)).join("\n");
    writeln!(out, "{}\n", file_text.trim_end())
}

fn understood(reading: &Reading) -> String {
    let Reading { symbols, frames, generations, skips, stopped_early, .. } = reading;
    let name = |symbol: &str| match symbol {
        BLANK => "a space".into(),
        _ => format!("`{}`", shortened(symbol, 12)),
    };
    let alive = symbols.alive.as_deref().map_or("no cell".into(), name);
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
    let names = report.lookalikes.join(", ");
    let boards = if chose_boards { "These boards" } else { "This board" };
    if names.is_empty() {
        return say(out, &format!("{boards} would have revealed any known mistake in the cells."));
    }
    say(out, &format!("{boards} could not have revealed these mistakes: {names}."))?;
    if report.lookalikes.len() > 2
        && !chose_boards
        && report.run.as_ref().is_none_or(|run| !run.has_own_board)
    {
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

fn shape(grid: &Grid) -> String {
    let (rows, cols) = (grid.size().rows() as u64, grid.size().cols() as u64);
    format!("{} of {}", counted(rows, "row"), counted(cols, "cell"))
}

fn what_is_missing(shortfall: Shortfall) -> String {
    match shortfall {
        Shortfall::NoStep => "That is the starting board, but no later generation follows.".into(),
        Shortfall::NotUnderstood => {
            "It kept asking a question that was not understood. Say what to type with --input."
                .into()
        }
        Shortfall::NoChange => {
            "Its own board never changes, or dies at once, so it cannot show that a step is right."
                .into()
        }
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
    let advice = match &report.run {
        Some(run) if run.right_boards > 0 => return "No frame of this board was found.".into(),
        Some(_) => "If the program reads a file of another name, give that with --as NAME.",
        None => "If this file is the program itself, type only `life check` in its folder.",
    };
    format!(
        "No frame was found. A frame of this board is {}, a row to a line, drawn in two symbols \
         such as X and -. If the program works on another size, give that with --size ROWSxCOLS. \
         {advice}",
        shape(&report.assignment.start)
    )
}

/// What became of the program, and what to do about it, unless it simply finished.
fn how_it_ended(ending: &Ending) -> Option<(String, &'static str)> {
    const BAD_MEMORY: &str = "That comes of using memory that is not its own, as through an index \
        outside an array, a pointer that is NULL, or a second free.";
    Some(match ending {
        Ending::Exited(status) if status.success() => return None,
        Ending::Exited(status) => {
            let is_memory = ["SIGSEGV", "SIGBUS", "SIGABRT", "0xc0000005"]
                .iter()
                .any(|it| status.to_string().contains(it));
            (
                format!("It ended with {status}."),
                if is_memory {
                    BAD_MEMORY
                } else {
                    "A program that went well should end with status 0."
                },
            )
        }
        Ending::Endless => ("It was still printing frames, and was stopped.".into(), ""),
        Ending::StillAsking => ("It was still asking, and was stopped.".into(), ""),
        Ending::OutOfTime(limit) => (
            format!("It was stopped after {limit:?}."),
            "Look for a loop that never ends. If it is only slow, raise --timeout.",
        ),
        Ending::TooMuchOutput => (
            "It was stopped for printing far too much.".into(),
            "Look for a loop that never ends, such as one that asks again after a bad answer.",
        ),
    })
}

fn write_ending(out: &mut impl Write, report: &Report, run: &ProgramRun) -> io::Result<()> {
    if let Some((what, advice)) = how_it_ended(&run.ending) {
        say(
            out,
            format!("{what} {}", if report.causes.is_empty() { advice } else { "" }).trim_end(),
        )?;
    }
    if report.is_right()
        || report.wrong_generation().is_some()
        || matches!(report.verdict, Verdict::Wrong(_)) && report.frames() > 0
    {
        return Ok(());
    }
    if !run.input.is_empty() {
        let answers = run.input.trim_end().replace('\n', " / ");
        say(
            out,
            &format!(
                "Typed at it (see --input, and --as - for a board): {}",
                shortened(&answers, 100)
            ),
        )?;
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
