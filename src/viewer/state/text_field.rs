//! The text that is typed into a prompt or a search, with the keys of the game's own prompts.

use dialoguer::console::Key;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::terminal::Line;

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
