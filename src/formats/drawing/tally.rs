//! Finds a drawing's two symbols, among lines that may also be titles, headers and comments.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::line::{numbers, starts_with_hash};
use crate::formats::symbols::{Split, live_symbol, meaning};

/// How sure it is that a line of one or two symbols is a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    /// It may be a header, such as `10 10`, or a title, such as `Go`.
    Low,
    /// It starts with `#`, so it may be a comment.
    Medium,
    High,
}

/// A line that has no more than two symbols.
struct PossibleRow<'a> {
    symbols: Vec<&'a str>,
    width: usize,
    trust: Trust,
}

/// The two or fewer symbols that the rows among `lines` are drawn in. `alive` is the user's choice.
pub(super) fn symbols(lines: &[String], split: Split, alive: Option<&str>) -> Vec<String> {
    let rows: Vec<_> = lines.iter().filter_map(|line| possible_row(line, split, alive)).collect();
    let Some(first) = commonest(&rows) else { return Vec::new() };
    let second = partner(&rows, first, alive).or_else(|| other_case(lines, split, first));
    let is_known = |symbol: &str| meaning(symbol).is_some() || Some(symbol) == alive;
    let has_symbols = |row: &&PossibleRow| row.symbols.contains(&first);
    // One short line of prose is not a drawing.
    let is_prose = first.contains(char::is_alphanumeric)
        && rows.iter().filter(has_symbols).count() == 1
        && !(is_known(first) || second.is_some_and(is_known));
    if is_prose {
        Vec::new()
    } else {
        [first].into_iter().chain(second).map(String::from).collect()
    }
}

/// Whether the cells are words or decimal numbers, and not single characters.
pub(super) fn has_words(lines: &[String], alive: Option<&str>) -> bool {
    let is_known = |word: &&str| meaning(word).is_some() || Some(*word) == alive;
    let is_row_of_words = |line: &&String| {
        let words = Split::Words.split(line);
        let Some(symbols) = at_most_two(&words) else { return false };
        let is_repeated = words.len() > 2 && at_most_two(&Split::Characters.split(line)).is_none();
        let has_long_words = Split::Characters.split(line).len() > words.len();
        // `0.0` and `1.0` are rows of characters too, where `0` or `1` is alive and `.` is dead.
        let is_lone_number = words.len() == 1 && !line.contains(char::is_alphabetic);
        has_long_words && !is_lone_number && (symbols.iter().all(is_known) || is_repeated)
    };
    let (words, others): (Vec<_>, Vec<_>) = lines.iter().partition(is_row_of_words);
    let rows = others.iter().filter_map(|line| possible_row(line, Split::Characters, alive));
    words.len() > rows.filter(|row| row.trust == Trust::High).count()
}

fn at_most_two<'a>(cells: &[&'a str]) -> Option<Vec<&'a str>> {
    let mut symbols = Vec::<&str>::new();
    for cell in cells {
        if !symbols.iter().any(|symbol| symbol.eq_ignore_ascii_case(cell)) {
            symbols.push(cell);
        }
        if symbols.len() > 2 {
            return None;
        }
    }
    (!symbols.is_empty()).then_some(symbols)
}

fn possible_row<'a>(line: &'a str, split: Split, alive: Option<&str>) -> Option<PossibleRow<'a>> {
    let cells = split.split(line);
    let symbols = at_most_two(&cells)?;
    let text = line.trim();
    let is_capitalised = text.starts_with(char::is_uppercase)
        && text.chars().skip(1).all(char::is_lowercase)
        && symbols.len() == 2;
    let trust = match numbers(line) {
        Some(numbers) => {
            let is_cell = |symbol: &&str| meaning(symbol).is_some() || Some(*symbol) == alive;
            let is_long = cells.len() > 3 && (numbers.len() == cells.len() || numbers.len() == 1);
            if !symbols.iter().all(is_cell) && !symbols.contains(&alive.unwrap_or("")) && !is_long {
                return None;
            }
            let may_be_size = |number: &&str| number.len() <= 4 && !number.starts_with('0');
            if numbers.len() <= 2 && numbers.iter().all(may_be_size) {
                Trust::Low
            } else {
                Trust::High
            }
        }
        // Such as `#C` and `#N` in a pattern file.
        None if matches!(text.as_bytes(), [b'#', b'A'..=b'Z']) => return None,
        None if starts_with_hash(line) => Trust::Medium,
        None if is_capitalised => Trust::Low,
        None => Trust::High,
    };
    Some(PossibleRow { symbols, width: cells.len(), trust })
}

/// The symbol that is in the most rows, of those that are trusted most.
fn commonest<'a>(rows: &[PossibleRow<'a>]) -> Option<&'a str> {
    let trust = rows.iter().map(|row| row.trust).max()?;
    let mut counts = BTreeMap::<&str, usize>::new();
    for row in rows.iter().filter(|row| row.trust == trust) {
        for symbol in &row.symbols {
            *counts.entry(symbol).or_default() += row.symbols.len() * row.width.min(4);
        }
    }
    let best = counts.into_iter().max_by_key(|&(symbol, count)| (count, meaning(symbol).is_some()));
    best.map(|(symbol, _)| symbol)
}

/// The symbol that shares rows with `first`, or else fills rows of the same width.
fn partner<'a>(rows: &[PossibleRow<'a>], first: &str, alive: Option<&str>) -> Option<&'a str> {
    let is_first = |symbol: &&str| symbol.eq_ignore_ascii_case(first);
    let has_first = |row: &&PossibleRow| row.symbols.iter().any(is_first);
    let best_trust = rows.iter().filter(has_first).map(|row| row.trust).max()?;
    let trusted = rows.iter().filter(has_first).filter(|row| row.trust == best_trust);
    let widths: BTreeSet<usize> = trusted.map(|row| row.width).collect();
    let mut scores = BTreeMap::new();
    for row in rows {
        let Some(&other) = row.symbols.iter().find(|symbol| !is_first(symbol)) else { continue };
        let (is_shared, fits) = (has_first(&row), widths.contains(&row.width));
        let is_settled = || {
            live_symbol(first, other).is_some()
                || alive.is_some_and(|it| it == first || it == other)
        };
        let is_partner = match row.trust {
            _ if !is_shared && (row.symbols.len() > 1 || !fits) => false,
            trust if trust >= best_trust => true,
            Trust::Low => fits && meaning(other).is_some() && first != "-" && is_settled(),
            _ => (fits || first == ".") && is_settled(),
        };
        if is_partner {
            let (rank, count) = scores.entry(other).or_insert(((false, Trust::Low), 0));
            *rank = (*rank).max((is_shared && row.trust == Trust::High, row.trust));
            *count += 1;
        }
    }
    let key = |&(symbol, (rank, count)): &(&'a str, _)| {
        (rank, count, meaning(symbol).is_some(), Reverse(symbol))
    };
    scores.into_iter().max_by_key(key).map(|(symbol, _)| symbol)
}

/// Letters match in either case, unless the case is all that tells the cells apart.
fn other_case<'a>(lines: &'a [String], split: Split, first: &str) -> Option<&'a str> {
    let rows = lines.iter().map(|line| split.split(line));
    let rows = rows.filter(|cells| cells.iter().all(|cell| cell.eq_ignore_ascii_case(first)));
    rows.flatten().find(|&cell| cell != first)
}
