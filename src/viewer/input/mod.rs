//! Routes each key, mouse event and paste to the open dialog or to its action.

mod mouse;
#[cfg(test)]
mod tests;

use crossterm::event::{
    Event,
    KeyCode::{self, *},
    KeyEvent, KeyModifiers, MouseEventKind,
};
use ratatui::layout::Rect;

use super::{
    actions,
    draw::max_help_scroll,
    state::{ActionError, Choice, Dialog, Exit, Picker, Prompt, PromptKind, TextField, Viewer},
};
use crate::{board::Edges, formats::Format, terminal::is_ctrl};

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
        Some(dialog) => press_in_dialog(viewer, dialog, key),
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

const PAGE: u16 = 10;

/// The caller has taken `dialog` out of `viewer`. To keep it open, a handler puts it back.
fn press_in_dialog(viewer: &mut Viewer, dialog: Dialog, key: KeyEvent) {
    match dialog {
        _ if key.code == Esc => {}
        Dialog::Help { scroll } => scroll_help(viewer, scroll, key),
        Dialog::Prompt(prompt) => press_in_prompt(viewer, prompt, key),
        Dialog::Choice(choice) => viewer.attempt(|viewer| press_in_choice(viewer, choice, key)),
        Dialog::Picker(picker) => viewer.attempt(|viewer| press_in_picker(viewer, picker, key)),
    }
}

fn scroll_help(viewer: &mut Viewer, scroll: u16, key: KeyEvent) {
    let scroll = match key.code {
        Up | Char('k') => scroll.saturating_sub(1),
        Down | Char('j') => scroll + 1,
        PageUp => scroll.saturating_sub(PAGE),
        PageDown => scroll + PAGE,
        _ => return,
    };
    viewer.open(Dialog::Help { scroll: scroll.min(max_help_scroll(viewer.view.area)) });
}

fn press_in_prompt(viewer: &mut Viewer, mut prompt: Prompt, key: KeyEvent) {
    let path = prompt.path();
    match (key.code, &mut prompt.kind) {
        (Enter, _) => return viewer.submit(prompt),
        (Tab, PromptKind::Save { format, .. }) => {
            let current = viewer.document.format_for(&path, *format);
            let mut later = Format::ALL.into_iter().skip_while(|&format| Some(format) != current);
            let next = *format.insert(later.nth(1).unwrap_or(Format::ALL[0]));
            let has_extension_of =
                |format: Format| path.extension().is_some_and(|end| end == format.extension());
            if Format::ALL.into_iter().any(has_extension_of) {
                prompt.typed =
                    TextField::new(&path.with_extension(next.extension()).to_string_lossy());
            }
        }
        // A cursor key in an empty field starts editing the default.
        (Left | Right | Home | End, _) if prompt.typed.0.is_empty() => {
            prompt.typed = TextField::new(&prompt.default);
            prompt.typed.press(key);
        }
        _ => prompt.typed.press(key),
    }
    viewer.open(Dialog::Prompt(prompt));
}

fn press_in_choice(viewer: &mut Viewer, choice: Choice, key: KeyEvent) -> Result<(), ActionError> {
    let letter = key.code.as_char().filter(|_| !key.modifiers.contains(KeyModifiers::CONTROL));
    match (choice, letter.map(|letter| letter.to_ascii_lowercase())) {
        (Choice::Edges, Some('d')) => viewer.choose_edges(Edges::Dead)?,
        (Choice::Edges, Some('w')) => viewer.choose_edges(Edges::Wrap)?,
        (Choice::Edges, Some('n')) => viewer.choose_edges(Edges::None)?,
        (Choice::Overwrite(request), Some('y')) => viewer.begin_saving(*request),
        (Choice::Overwrite(request), Some('n')) => viewer.ask_to_save(request.then_quit),
        (Choice::SaveBeforeQuitting, Some('y' | 's')) => viewer.ask_to_save(true),
        (Choice::SaveBeforeQuitting, Some('n')) => viewer.exit = Some(Exit::Quit),
        (choice, _) => viewer.open(Dialog::Choice(choice)),
    }
    Ok(())
}

fn press_in_picker(
    viewer: &mut Viewer,
    mut picker: Picker,
    key: KeyEvent,
) -> Result<(), ActionError> {
    let query = picker.query.text();
    let matches = picker.entries();
    let selected = match (key.code, matches.get(picker.selected)) {
        (Enter, Some(entry)) => return viewer.start_stamp(entry.name(), &entry.read()?),
        (Up, _) => picker.selected.saturating_sub(1),
        (Down | Tab, _) => picker.selected + 1,
        (PageUp, _) => picker.selected.saturating_sub(PAGE.into()),
        (PageDown, _) => picker.selected + usize::from(PAGE),
        _ => {
            picker.query.press(key);
            if picker.query.text() == query { picker.selected } else { 0 }
        }
    };
    picker.selected = selected.min(matches.len().saturating_sub(1));
    viewer.open(Dialog::Picker(picker));
    Ok(())
}
