//! Routes each key, mouse event and paste to the open dialog or to its action.

mod dialogs;

mod mouse;
#[cfg(test)]
mod tests;

use ratatui::{
    crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEventKind},
    layout::Rect,
};

use super::{
    actions,
    state::{Choice, Dialog, Exit, Viewer},
};
use crate::terminal::is_ctrl;

/// Whether this key may start pasted RLE. Terminals without bracketed paste send a paste as key
/// presses, which must not be run as commands.
pub(super) fn may_start_paste(viewer: &Viewer, event: &Event) -> bool {
    viewer.dialog.is_none() && matches!(character(event), Some('#' | 'x'))
}

/// Handles events that arrived together: as a paste if they spell a pattern, or else one by one.
pub(super) fn handle_batch(viewer: &mut Viewer, events: Vec<Event>) {
    let is_pattern = |text: &String| {
        text.len() > 3 && (text.starts_with('#') || text.replace(' ', "").starts_with("x="))
    };
    match events.iter().map(character).collect::<Option<String>>().filter(is_pattern) {
        Some(text) => paste(viewer, &text),
        None => events.into_iter().for_each(|event| handle(viewer, event)),
    }
}

/// The text that a key stands for, if any.
fn character(event: &Event) -> Option<char> {
    let key = event.as_key_event()?;
    match key.code {
        KeyCode::Tab => Some('\t'),
        _ if key.code == KeyCode::Enter || is_ctrl(key, 'j') => Some('\n'),
        code => code.as_char().filter(|_| !key.modifiers.contains(KeyModifiers::CONTROL)),
    }
}

pub(super) fn handle(viewer: &mut Viewer, event: Event) {
    match event {
        Event::Resize(cols, rows) => viewer.resize(Rect::new(0, 0, cols, rows)),
        // Esc followed quickly by a letter arrives as Alt and that letter.
        Event::Key(KeyEvent { code, modifiers, .. })
            if (modifiers - KeyModifiers::SHIFT) == KeyModifiers::ALT
                && code.as_char().is_some() =>
        {
            press(viewer, KeyCode::Esc.into());
            press(viewer, code.into());
        }
        Event::Key(key) => press(viewer, key),
        Event::Mouse(mouse) if viewer.dialog.is_none() => {
            if matches!(mouse.kind, MouseEventKind::Down(_)) {
                viewer.message = None;
            }
            mouse::handle(viewer, mouse);
        }
        Event::Mouse(mouse) => match mouse.kind {
            MouseEventKind::ScrollUp => press(viewer, KeyCode::Up.into()),
            MouseEventKind::ScrollDown => press(viewer, KeyCode::Down.into()),
            _ => {}
        },
        Event::Paste(text) => paste(viewer, &text),
        Event::FocusGained | Event::FocusLost => {}
    }
}

fn press(viewer: &mut Viewer, key: KeyEvent) {
    (viewer.message, viewer.editor.drag) = (None, None);
    let key = if is_ctrl(key, 'j') { KeyCode::Enter.into() } else { key };
    match viewer.dialog.take() {
        Some(Dialog::Choice(Choice::SaveBeforeQuitting)) if is_ctrl(key, 'c') => {
            viewer.exit = Some(Exit::Interrupt);
        }
        _ if is_ctrl(key, 'c') => viewer.quit(Exit::Interrupt),
        Some(dialog) => dialogs::press(viewer, dialog, key),
        None => actions::press(viewer, key),
    }
}

fn paste(viewer: &mut Viewer, text: &str) {
    viewer.message = None;
    match &mut viewer.dialog {
        Some(Dialog::Prompt(prompt)) => dialogs::append(&mut prompt.typed, text.trim()),
        Some(Dialog::Choice(_)) => {}
        _ => {
            viewer.dialog = None;
            viewer.attempt(|viewer| viewer.paste(text));
        }
    }
}
