//! Questions that are answered by picking from a list.

use std::{
    fmt::Display,
    io::{self, ErrorKind},
};

use dialoguer::{FuzzySelect, Select, console::Term, theme::ColorfulTheme};

use super::{HIDE_CURSOR, PromptError, Prompter, SHOW_CURSOR, Stream, TerminalGuard, signals};
use crate::text::{printable, shortened};

/// In a terminal of fewer rows or columns than this, the items are numbered instead.
const MIN_SIZE: (u16, u16) = (5, 20);
const MAX_SEARCH_ROWS: usize = 12;

impl Prompter {
    /// The index of the item chosen, or `None` if the person backs out.
    pub(crate) fn choose(
        &mut self,
        question: &str,
        items: &[impl Display],
        preselected: usize,
    ) -> Result<Option<usize>, PromptError> {
        if !self.can_show_list() {
            return self.pick_by_number(question, items, preselected);
        }
        let theme = ColorfulTheme::default();
        let list = Select::with_theme(&theme).with_prompt(fitted(question, 20));
        let list = list.items(items.iter().map(|item| fitted(item, 3))).default(preselected);
        Ok(interact(items.len(), |term| list.interact_on_opt(term))?)
    }

    /// Like [`choose`](Self::choose), for a long list that typing narrows.
    pub(crate) fn search(
        &mut self,
        question: &str,
        items: &[impl Display],
        preselected: usize,
    ) -> Result<Option<usize>, PromptError> {
        if !self.can_show_list() {
            return self.pick_by_number(question, items, preselected);
        }
        // dialoguer finds the choice by its text, so items that look alike must differ.
        let mut lines: Vec<String> = Vec::new();
        for item in items {
            let line = fitted(item, 3);
            let numbered = fitted(format!("{}. {item}", lines.len() + 1), 3);
            lines.push(if lines.contains(&line) { numbered } else { line });
        }
        let theme = ColorfulTheme::default();
        let list = FuzzySelect::with_theme(&theme).with_prompt(fitted(question, 20)).report(false);
        let list = list.items(&lines).default(preselected).max_length(MAX_SEARCH_ROWS);
        Ok(interact(items.len().min(MAX_SEARCH_ROWS), |term| list.interact_on_opt(term))?)
    }

    fn can_show_list(&self) -> bool {
        let (rows, cols) = Term::stderr().size();
        self.is_interactive() && rows >= MIN_SIZE.0 && cols >= MIN_SIZE.1
    }

    fn pick_by_number(
        &mut self,
        question: &str,
        items: &[impl Display],
        preselected: usize,
    ) -> Result<Option<usize>, PromptError> {
        let numbered = (1..)
            .zip(items)
            .map(|(number, item)| format!("{number}. {}\n", printable(&item.to_string())));
        self.write(&numbered.collect::<String>());
        let listed = |typed: &str| match typed.parse::<usize>() {
            Ok(number) if (1..=items.len()).contains(&number) => Ok(Some(number - 1)),
            _ => Err(format!("please type a number from 1 to {}", items.len())),
        };
        match self.ask(question, Some(&(preselected + 1).to_string()), listed) {
            Err(PromptError::EndOfInput) => Ok(None),
            choice => choice,
        }
    }
}

/// `text` in one line of the terminal, less `margin`. dialoguer cannot erase a line that wraps, and
/// takes any line of more bytes than columns for one that does.
fn fitted(text: impl Display, margin: usize) -> String {
    let room = usize::from(Term::stderr().size().1).saturating_sub(margin).max(8);
    let text = printable(&text.to_string()).into_owned();
    let mut cuts = (1..=room).rev().map(|columns| shortened(&text, columns));
    cuts.find(|cut| cut.len() <= room).unwrap_or_default().into()
}

/// Shows a list of so many `items`, and sees that the cursor comes back however that ends.
fn interact<T>(items: usize, list: impl FnOnce(&Term) -> dialoguer::Result<T>) -> io::Result<T> {
    let (term, _guard) =
        (Term::stderr(), TerminalGuard::begin(Stream::Error, HIDE_CURSOR, SHOW_CURSOR));
    let is_ctrl_c = |error: &io::Error| error.kind() == ErrorKind::Interrupted;
    let choice = signals::read_keys(|| {
        let choice = list(&term).map_err(io::Error::from);
        if choice.as_ref().is_err_and(is_ctrl_c) && items < usize::from(term.size().0) - 2 {
            // The list would push what is above it off the screen, once the summary follows.
            term.clear_last_lines(items + 1)?;
        }
        choice
    });
    if choice.as_ref().is_err_and(is_ctrl_c) { signals::interrupt() } else { choice }
}
