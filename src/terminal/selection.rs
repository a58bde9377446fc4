//! Shows a list on a terminal and lets the person pick from it, in dialoguer's theme.
//!
//! dialoguer's `Select` and `FuzzySelect` read the keys themselves, and ignore Ctrl-D and Ctrl-Z.

use std::{cmp::Reverse, io};

use dialoguer::{
    console::{Key, Term},
    theme::Theme,
};
use fuzzy_matcher::{FuzzyMatcher, skim::SkimMatcherV2};

use super::{
    CLEAR_TO_LINE_END, HIDE_CURSOR, SHOW_CURSOR, Stream, TerminalGuard,
    line_editor::{CTRL_D, CTRL_Z, Line},
    prompter::themed,
    signals,
};
use crate::text::shortened;

const MAX_SEARCH_ROWS: usize = 12;
const CLEAR_TO_SCREEN_END: &str = "\x1b[J";

/// A list, and where the person is in it.
pub(super) struct Selection<'a> {
    question: &'a str,
    items: &'a [String],
    /// What has been typed, if typing narrows the list.
    search: Option<Line>,
    /// The item to offer when what has been typed matches none.
    if_no_match: Option<usize>,
    matcher: SkimMatcherV2,
    /// The indices of the items on offer, best match first.
    matches: Vec<usize>,
    /// Positions in `matches`: of the highlighted item, and of the first one on the screen.
    current: usize,
    top: usize,
}

impl<'a> Selection<'a> {
    pub(super) fn menu(question: &'a str, items: &'a [String], preselected: usize) -> Self {
        let (matcher, matches) = (SkimMatcherV2::default(), (0..items.len()).collect());
        Self {
            question,
            items,
            search: None,
            if_no_match: None,
            matcher,
            matches,
            current: preselected,
            top: 0,
        }
    }

    pub(super) fn search(
        question: &'a str,
        items: &'a [String],
        if_no_match: Option<usize>,
    ) -> Self {
        Self { search: Some(Line::default()), if_no_match, ..Self::menu(question, items, 0) }
    }

    /// The index of the item picked, or `None` if the person backs out.
    pub(super) fn run(mut self, term: &Term) -> io::Result<Option<usize>> {
        let _guard = TerminalGuard::begin(Stream::Error, HIDE_CURSOR, SHOW_CURSOR);
        let mut to_top = String::new();
        let choice = loop {
            let lines = self.lines(term.size());
            let text: String = lines.iter().flat_map(|l| [l, CLEAR_TO_LINE_END, "\n"]).collect();
            term.write_str(&format!("{to_top}{text}{CLEAR_TO_SCREEN_END}"))?;
            to_top = format!("\r\x1b[{}A", lines.len());
            let is_menu = self.search.is_none();
            match signals::read_key(term)? {
                Key::CtrlC => {
                    // The list would push what is above it off the screen, once the summary follows.
                    let _ = term.write_str(&(to_top + CLEAR_TO_SCREEN_END));
                    signals::interrupt()
                }
                Key::Char(CTRL_Z) => {
                    // The shell will write here, so the list is drawn afresh below that.
                    term.write_str(&(std::mem::take(&mut to_top) + CLEAR_TO_SCREEN_END))?;
                    signals::suspend();
                }
                // A Ctrl-D typed before line buffering was turned off arrives as a NUL.
                Key::Escape | Key::Char(CTRL_D | '\0') => break None,
                Key::Char('q') if is_menu => break None,
                Key::Char(' ') if is_menu => break self.highlighted(),
                Key::Enter if self.highlighted().is_some() => break self.highlighted(),
                key => self.press(key, lines.len() - 1),
            }
        };
        term.write_str(&(to_top + CLEAR_TO_SCREEN_END))?;
        if let (Some(index), None) = (choice, &self.search) {
            term.write_line(&themed(|theme, f| {
                theme.format_select_prompt_selection(f, self.question, &self.items[index])
            }))?;
        }
        Ok(choice)
    }

    fn highlighted(&self) -> Option<usize> {
        self.matches.get(self.current).copied()
    }

    fn press(&mut self, key: Key, page: usize) {
        let (count, current) = (self.matches.len().max(1), self.current);
        self.current = match (key, &mut self.search) {
            (Key::ArrowDown | Key::Tab, _) | (Key::Char('j'), None) => (current + 1) % count,
            (Key::ArrowUp | Key::BackTab, _) | (Key::Char('k'), None) => {
                (current + count - 1) % count
            }
            (Key::PageDown, _) => (current + page).min(count - 1),
            (Key::PageUp, _) => current.saturating_sub(page),
            (Key::Home, None) => 0,
            (Key::End, None) => count - 1,
            (_, None) => current,
            (key, Some(line)) => {
                line.edit(key);
                let typed = format!("{}{}", line.before, line.after);
                let score = |index: usize| self.matcher.fuzzy_match(&self.items[index], &typed);
                self.matches = (0..self.items.len()).filter(|&i| score(i).is_some()).collect();
                self.matches.sort_by_cached_key(|&index| Reverse(score(index)));
                self.matches.extend(self.if_no_match.filter(|_| self.matches.is_empty()));
                0
            }
        };
    }

    /// The question and the items that fit, scrolled to the highlighted one. No line wraps, since
    /// it could not be erased.
    fn lines(&mut self, (rows, cols): (u16, u16)) -> Vec<String> {
        let (room, cols) = (usize::from(rows).saturating_sub(2).max(1), usize::from(cols));
        let room = if self.search.is_some() { room.min(MAX_SEARCH_ROWS) } else { room };
        self.top = self.top.clamp((self.current + 1).saturating_sub(room), self.current);

        let (before, after) = self.search.as_ref().map_or(("", ""), |line| line.visible(cols / 3));
        let typed = format!("{before}{after}");
        let question = match self.matches.len() {
            count if count > room && self.search.is_none() => {
                format!("{} ({} of {count})", self.question, self.current + 1)
            }
            _ => self.question.into(),
        };
        let question = shortened(&question, cols.saturating_sub(7 + typed.len()).max(1));
        let heading = themed(|theme, f| match self.search {
            Some(_) => theme.format_fuzzy_select_prompt(f, &question, &typed, before.len()),
            None => theme.format_select_prompt(f, &question),
        });
        let shown = self.matches.iter().enumerate().skip(self.top).take(room);
        let items = shown.map(|(position, &index)| {
            let text = shortened(&self.items[index], cols.saturating_sub(3).max(1));
            let (is_active, marks_matches) = (position == self.current, !typed.is_empty());
            themed(|theme, f| {
                let matcher = &self.matcher;
                theme.format_fuzzy_select_prompt_item(
                    f,
                    &text,
                    is_active,
                    marks_matches,
                    matcher,
                    &typed,
                )
            })
        });
        [heading].into_iter().chain(items).collect()
    }
}
