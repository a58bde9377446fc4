//! Handles keys while a prompt, a choice, the picker or the help is open. Esc closes each of them.

use ratatui::crossterm::event::{KeyCode::*, KeyEvent, KeyModifiers};

use crate::{
    engine::board::Edges,
    storage::{formats::Format, patterns},
    terminal::is_ctrl,
    text::is_control,
    viewer::{
        draw::max_help_scroll,
        state::{ActionError, Choice, Dialog, Exit, Picker, Prompt, PromptKind, Viewer},
    },
};

const MAX_TYPED_BYTES: usize = 4096;
const PAGE: u16 = 10;

/// The caller has taken `dialog` out of `viewer`. To keep it open, a handler puts it back.
pub(super) fn press(viewer: &mut Viewer, dialog: Dialog, key: KeyEvent) {
    match dialog {
        _ if key.code == Esc => {}
        Dialog::Help { scroll } => scroll_help(viewer, scroll, key),
        Dialog::Prompt(prompt) => press_in_prompt(viewer, prompt, key),
        Dialog::Choice(choice) => viewer.attempt(|viewer| press_in_choice(viewer, choice, key)),
        Dialog::Picker(picker) => viewer.attempt(|viewer| press_in_picker(viewer, picker, key)),
    }
}

pub(super) fn append(typed: &mut String, text: &str) {
    let room = MAX_TYPED_BYTES.saturating_sub(typed.len());
    typed.extend(text.chars().filter(|&c| !is_control(c)).take(room));
}

fn edit_text(typed: &mut String, key: KeyEvent) {
    match key.code {
        _ if key.code == Backspace || is_ctrl(key, 'h') => drop(typed.pop()),
        _ if is_ctrl(key, 'u') => typed.clear(),
        _ if is_ctrl(key, 'w') => {
            let earlier_words = typed.trim_end_matches([' ', '/']).rfind([' ', '/']);
            typed.truncate(earlier_words.map_or(0, |end| end + 1));
        }
        Char(character) if key.modifiers - KeyModifiers::SHIFT != KeyModifiers::CONTROL => {
            append(typed, &character.to_string());
        }
        _ => {}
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
                prompt.typed = path.with_extension(next.extension()).to_string_lossy().into();
            }
        }
        _ => edit_text(&mut prompt.typed, key),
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
    let matches = patterns::search(&picker.query);
    let selected = match (key.code, matches.get(picker.selected)) {
        (Enter, Some(pattern)) => {
            return viewer
                .start_stamp(pattern.name.into(), &pattern.read(&Default::default())?.board);
        }
        (Up, _) => picker.selected.saturating_sub(1),
        (Down | Tab, _) => picker.selected + 1,
        (PageUp, _) => picker.selected.saturating_sub(PAGE.into()),
        (PageDown, _) => picker.selected + usize::from(PAGE),
        _ => {
            edit_text(&mut picker.query, key);
            0
        }
    };
    picker.selected = selected.min(matches.len().saturating_sub(1));
    viewer.open(Dialog::Picker(picker));
    Ok(())
}
