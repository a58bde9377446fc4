//! Questions that are answered by picking from a list.

use std::{
    fmt::Display,
    io::{self, ErrorKind},
};

use dialoguer::{
    Select,
    console::{Key, Term},
    theme::{ColorfulTheme, Theme},
};

use super::{
    HIDE_CURSOR, PromptError, Prompter, SHOW_CURSOR, Stream, TerminalGuard, prompter::themed,
    signals,
};
use crate::text::{printable, shortened, shortened_at_start};

/// In a terminal of fewer rows or columns than this, the items are numbered instead.
const MIN_SIZE: (u16, u16) = (5, 20);
const MAX_SEARCH_ROWS: usize = 12;

/// A line of a list that typing narrows.
pub(crate) struct Item<T> {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) value: T,
}

/// The `items` that fit `typed`: the one of that name, those that start so, and then the rest.
pub(crate) fn matching<'a, T>(items: &'a [Item<T>], typed: &str) -> Vec<&'a Item<T>> {
    let typed = typed.trim().to_lowercase();
    let rank = |item: &Item<T>| {
        let (name, about) = (item.name.to_lowercase(), item.about.to_lowercase());
        let fits = [
            name == typed,
            name.starts_with(&typed),
            name.contains(&typed),
            about.contains(&typed),
        ];
        fits.iter().position(|&fits| fits)
    };
    let mut found = Vec::from_iter(items.iter().filter(|item| rank(item).is_some()));
    found.sort_by_cached_key(|item| rank(item));
    found
}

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

    /// Like [`choose`](Self::choose), for a long list that typing narrows. Where nothing listed
    /// fits what was typed, `parse` makes the answer of it.
    pub(crate) fn search<T: Clone, E: Display>(
        &mut self,
        question: &str,
        items: &[Item<T>],
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, PromptError> {
        let line = |item: &Item<T>| format!("{:22}  {}", item.name, item.about);
        if !self.can_show_list() {
            let choice =
                self.pick_by_number(question, &Vec::from_iter(items.iter().map(line)), 0)?;
            return Ok(choice.map(|index| items[index].value.clone()));
        }
        let (mut typed, mut selected) = (String::new(), 0);
        loop {
            let found = matching(items, &typed);
            let lines = Vec::from_iter(found.iter().map(|item| line(item)));
            match interact(usize::MAX, |term| {
                Ok(read_key_below(term, question, &typed, &lines, selected)?)
            })? {
                Key::Enter => match found.get(selected) {
                    Some(item) => {
                        self.accept(question, &printable(&item.name));
                        return Ok(Some(item.value.clone()));
                    }
                    None => match parse(typed.trim()) {
                        Ok(value) => {
                            self.accept(question, &typed);
                            return Ok(Some(value));
                        }
                        Err(reason) => self.reject(&printable(&reason.to_string())),
                    },
                },
                Key::Escape | Key::Char('\x04') => return Ok(None),
                Key::ArrowDown | Key::Tab => selected = (selected + 1) % found.len().max(1),
                Key::ArrowUp => {
                    selected = selected.checked_sub(1).unwrap_or(found.len().max(1) - 1)
                }
                Key::Backspace => (_, selected) = (typed.pop(), 0),
                Key::Char('\x15') => (typed, selected) = (String::new(), 0),
                Key::Char(c) if !c.is_control() => (_, selected) = (typed.push(c), 0),
                _ => {}
            }
        }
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

/// Shows the question and the `lines` around the selected one, until a key is pressed.
fn read_key_below(
    term: &Term,
    question: &str,
    typed: &str,
    lines: &[String],
    selected: usize,
) -> io::Result<Key> {
    let room = MAX_SEARCH_ROWS.min(usize::from(term.size().0).saturating_sub(2));
    let (question, typed) = (fitted(question, 20), printable(typed));
    let typed =
        shortened_at_start(&typed, usize::from(term.size().1).saturating_sub(question.len() + 6));
    let mut rows = vec![themed(|theme, f| theme.format_input_prompt(f, &question, None)) + &typed];
    let shown = lines.iter().enumerate().skip((selected + 1).saturating_sub(room)).take(room);
    rows.extend(shown.map(|(index, line)| {
        themed(|theme, f| theme.format_select_prompt_item(f, &fitted(line, 3), index == selected))
    }));
    if lines.is_empty() {
        rows.push(fitted("  That is not listed. Enter tries it as typed.", 1));
    }
    term.write_line(&rows.join("\n"))?;
    let key = term.read_key();
    term.clear_last_lines(rows.len())?;
    key
}
