//! Questions that are answered by picking from a list.

use std::{fmt::Display, io::ErrorKind};

use dialoguer::{FuzzySelect, Select, console::Term, theme::ColorfulTheme};

use super::{PromptError, Prompter, SHOW_CURSOR, Stream, TerminalGuard, platform, signals};
use crate::text::{printable, shortened};

/// dialoguer panics on a very short terminal. In less than this, the items are numbered instead.
const MIN_SIZE: (u16, u16) = (5, 20);

impl Prompter {
    /// The index of the item chosen, or `None` if the person backs out.
    pub(crate) fn choose(
        &mut self,
        question: &str,
        items: &[impl Display],
        preselected: usize,
    ) -> Result<Option<usize>, PromptError> {
        self.pick(question, items, preselected, |theme, question, items| {
            let list = Select::with_theme(theme).with_prompt(question).items(items);
            list.default(preselected).interact_opt()
        })
    }

    /// Like [`choose`](Self::choose), for a long list that typing narrows.
    pub(crate) fn search(
        &mut self,
        question: &str,
        items: &[impl Display],
    ) -> Result<Option<usize>, PromptError> {
        self.pick(question, items, 0, |theme, question, items| {
            let list = FuzzySelect::with_theme(theme).with_prompt(question).items(items);
            list.default(0).max_length(12).report(false).interact_opt()
        })
    }

    fn pick(
        &mut self,
        question: &str,
        items: &[impl Display],
        preselected: usize,
        show: impl FnOnce(&ColorfulTheme, &str, &[String]) -> dialoguer::Result<Option<usize>>,
    ) -> Result<Option<usize>, PromptError> {
        let items = items.iter().map(|item| printable(&item.to_string()).into_owned());
        let (rows, cols) = Term::stderr().size();
        if !self.is_interactive() || rows < MIN_SIZE.0 || cols < MIN_SIZE.1 {
            return self.pick_by_number(question, &items.collect::<Vec<_>>(), preselected);
        }
        // dialoguer does not fully erase a line that wraps.
        let cols = usize::from(cols);
        let items: Vec<_> = items.map(|item| shortened(&item, cols - 3).into_owned()).collect();
        let _guard = TerminalGuard::begin(Stream::Error, "", SHOW_CURSOR);
        let (theme, question) = (ColorfulTheme::default(), shortened(question, cols - 7));
        let choice = platform::with_signals_blocked(|| show(&theme, &question, &items));
        choice.map_err(|dialoguer::Error::IO(error)| match error.kind() {
            ErrorKind::Interrupted => signals::interrupt(),
            _ => error.into(),
        })
    }

    fn pick_by_number(
        &mut self,
        question: &str,
        items: &[String],
        preselected: usize,
    ) -> Result<Option<usize>, PromptError> {
        let numbered = (1..).zip(items).map(|(number, item)| format!("{number}. {item}\n"));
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
