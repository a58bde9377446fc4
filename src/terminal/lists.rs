//! Questions that are answered by picking from a list.

use std::fmt::Display;

use dialoguer::console::Term;

use super::{PromptError, Prompter, selection::Selection};
use crate::text::printable;

/// In a terminal of fewer rows or columns than this, the items are numbered instead.
const MIN_SIZE: (u16, u16) = (5, 20);

impl Prompter {
    /// The index of the item chosen, or `None` if the person backs out.
    pub(crate) fn choose(
        &mut self,
        question: &str,
        items: &[impl Display],
        preselected: usize,
    ) -> Result<Option<usize>, PromptError> {
        let items = labels(items);
        if !self.can_show_list() {
            return self.pick_by_number(question, &items, preselected);
        }
        Ok(Selection::menu(question, &items, preselected).run(&Term::stderr())?)
    }

    /// Like [`choose`](Self::choose), for a long list that typing narrows. If that leaves no item,
    /// `if_no_match` is offered.
    pub(crate) fn search(
        &mut self,
        question: &str,
        items: &[impl Display],
        if_no_match: Option<usize>,
    ) -> Result<Option<usize>, PromptError> {
        let items = labels(items);
        if !self.can_show_list() {
            return self.pick_by_number(question, &items, 0);
        }
        Ok(Selection::search(question, &items, if_no_match).run(&Term::stderr())?)
    }

    fn can_show_list(&self) -> bool {
        let (rows, cols) = Term::stderr().size();
        self.is_interactive() && rows >= MIN_SIZE.0 && cols >= MIN_SIZE.1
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

fn labels(items: &[impl Display]) -> Vec<String> {
    items.iter().map(|item| printable(&item.to_string()).into_owned()).collect()
}
