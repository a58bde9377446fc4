//! The dialogs: prompts and choices in the footer, the pattern picker, and what their answers do.

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use dialoguer::console::Key;

use super::{ActionError, Picker, SaveRequest, Viewer};
use crate::{
    board::{Boundary, Edges},
    files::expand_typed_path,
    formats::Format,
    terminal::Line,
    text::number::parse_generations,
};

/// The room left around a pattern when it is first given edges.
const MARGIN: u64 = 10;

/// An open dialog receives every key.
#[derive(Debug)]
pub(crate) enum Dialog {
    Help { scroll: u16 },
    Prompt(Prompt),
    Choice(Choice),
    Picker(Picker),
}

/// A question whose answer is typed.
#[derive(Debug)]
pub(crate) struct Prompt {
    pub(crate) kind: PromptKind,
    pub(crate) typed: TextField,
    /// The answer if nothing is typed.
    pub(crate) default: String,
}

/// What a prompt asks for. When saving, a `format` overrides the one that the file name implies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PromptKind {
    Generation,
    Rule,
    Size(Edges),
    Density,
    Save { format: Option<Format>, then_quit: bool },
}

/// A question whose answer is one key.
#[derive(Debug)]
pub(crate) enum Choice {
    Edges,
    Overwrite(Box<SaveRequest>),
    SaveBeforeQuitting,
}

impl Prompt {
    pub(crate) fn answer(&self) -> String {
        match self.typed.text().trim() {
            "" => self.default.clone(),
            typed => typed.into(),
        }
    }

    pub(crate) fn path(&self) -> PathBuf {
        expand_typed_path(&self.answer()).into()
    }
}

impl Viewer {
    pub(crate) fn open(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
    }

    pub(crate) fn ask_to_save(&mut self, then_quit: bool) {
        self.ask(PromptKind::Save { format: None, then_quit });
    }

    pub(crate) fn ask_for_size(&mut self) {
        let wraps = self.board().edges() == Edges::Wrap;
        self.ask(PromptKind::Size(if wraps { Edges::Wrap } else { Edges::Dead }));
    }

    /// Opens a prompt. It pauses first, so that the answer applies to what is on the screen.
    pub(crate) fn ask(&mut self, kind: PromptKind) {
        self.stop();
        let default = match kind {
            PromptKind::Generation => String::new(),
            PromptKind::Rule => self.board().rule().to_string(),
            PromptKind::Size(_) => self.suggested_size(),
            PromptKind::Density => "0.5".into(),
            PromptKind::Save { .. } => self.document.suggested_name(),
        };
        self.dialog = Some(Dialog::Prompt(Prompt { kind, typed: TextField::default(), default }));
    }

    /// Applies the answer, or shows what is wrong with it and keeps the prompt open.
    pub(crate) fn submit(&mut self, prompt: Prompt) {
        if let Err(error) = self.apply_answer(&prompt) {
            self.show_error(error);
            self.open(Dialog::Prompt(prompt));
        }
    }

    pub(crate) fn choose_edges(&mut self, edges: Edges) -> Result<(), ActionError> {
        if edges != Edges::None && self.board().size().is_none() {
            self.ask(PromptKind::Size(edges));
            return Ok(());
        }
        self.set_boundary(edges, None)?;
        self.show_message(format_args!("The board is now {}.", self.describe_boundary()));
        Ok(())
    }

    /// The size and edges in a few words.
    pub(crate) fn describe_boundary(&self) -> String {
        match self.board().boundary() {
            Boundary::Plane => "infinite".into(),
            Boundary::Torus(size) => format!("{size}, wrapping"),
            Boundary::Dead(size) => format!("{size}, dead edges"),
        }
    }

    fn apply_answer(&mut self, prompt: &Prompt) -> Result<(), ActionError> {
        let answer = &prompt.answer()[..];
        match prompt.kind {
            PromptKind::Generation if answer.is_empty() => {}
            PromptKind::Generation => self.go_to(self.parse_target(answer)?),
            PromptKind::Rule if answer.contains(':') => Err(ActionError::RuleWithGrid)?,
            PromptKind::Rule => self.set_rule(answer.parse()?)?,
            PromptKind::Size(edges) => self.set_boundary(edges, Some(answer.parse()?))?,
            PromptKind::Density => self.fill(answer)?,
            PromptKind::Save { format, then_quit } => {
                self.save_as(prompt.path(), format, then_quit)?
            }
        }
        Ok(())
    }

    /// Parses a generation. With a `+` or `-`, it counts from the current one.
    fn parse_target(&self, answer: &str) -> Result<u64, ActionError> {
        let now = self.current().generation;
        Ok(match answer.split_at_checked(1) {
            Some(("+", count)) => now + parse_generations(count)?,
            Some(("-", count)) => now.saturating_sub(parse_generations(count)?),
            _ => parse_generations(answer)?,
        })
    }

    fn suggested_size(&self) -> String {
        let around_cells = self.current().bounds.and_then(|live| live.grown(MARGIN).size().ok());
        self.board().size().or(around_cells).map_or("20x38".into(), |size| size.to_string())
    }
}

const MAX_BYTES: usize = 4096;

#[derive(Debug, Clone, Default)]
pub(crate) struct TextField(pub(crate) Line);

impl TextField {
    /// A field with the cursor after `text`.
    pub(crate) fn new(text: &str) -> Self {
        let mut field = Self::default();
        field.insert(text);
        field
    }

    pub(crate) fn text(&self) -> String {
        format!("{}{}", self.0.before, self.0.after)
    }

    /// Inserts `text` at the cursor, without its control characters.
    pub(crate) fn insert(&mut self, text: &str) {
        let room = MAX_BYTES.saturating_sub(self.0.before.len() + self.0.after.len());
        let printable = text.chars().filter(|&c| !crate::text::is_control(c));
        self.0.before.extend(printable.take(room));
    }

    pub(crate) fn press(&mut self, key: KeyEvent) {
        let is_ctrl = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL;
        self.0.edit(match (key.code, is_ctrl) {
            (KeyCode::Char(typed), false) => return self.insert(&typed.to_string()),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => Key::Backspace,
            (KeyCode::Delete, _) => Key::Del,
            (KeyCode::Left, _) => Key::ArrowLeft,
            (KeyCode::Right, _) => Key::ArrowRight,
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => Key::Home,
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => Key::End,
            (KeyCode::Char(letter @ 'a'..='z'), true) => Key::Char((letter as u8 & 0x1f).into()),
            _ => return,
        });
    }
}
