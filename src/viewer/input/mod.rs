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
            if let Some(key) = mouse::clicked_hint(viewer, mouse) {
                return press(viewer, key.into());
            }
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
        Some(Dialog::Prompt(prompt)) => prompt.typed.insert(text.trim()),
        Some(Dialog::Choice(_)) => {}
        _ => {
            viewer.dialog = None;
            viewer.attempt(|viewer| viewer.paste(text));
        }
    }
}
