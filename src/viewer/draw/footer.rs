//! Draws the footer: the status line and, under it, a prompt, a message or hints about the keys.

use ratatui::{
    buffer::Buffer,
    style::{Color, Stylize},
    text::Line,
    widgets::{Clear, Widget},
};
use unicode_width::UnicodeWidthStr;

use super::{
    hints::{Hint, has_hint_bar, hint_bar, hint_line, with_hints},
    status,
};
use crate::{
    terminal::Capabilities,
    text::{number::grouped, printable, printable_path, shortened_at_start, word_wrap},
    viewer::{
        Afterwards,
        state::{Choice, Dialog, Prompt, PromptKind, TextField, Viewer},
    },
};

const MAX_MESSAGE_LINES: usize = 4;

pub(super) fn draw(viewer: &Viewer, capabilities: Capabilities, buffer: &mut Buffer) {
    let width = viewer.view.area.width.into();
    let mut lines = Vec::new();
    if let Some(message) = &viewer.message {
        let (label, colour) =
            if message.is_error { ("Error: ", Color::Red) } else { ("", Color::Reset) };
        let text = word_wrap(&format!("{label}{}", message.text), width);
        let styled = |line| Line::styled(line, capabilities.coloured(colour));
        lines.extend(text.into_iter().take(MAX_MESSAGE_LINES).map(styled));
    }
    match &viewer.dialog {
        Some(Dialog::Prompt(prompt)) => lines.push(prompt_line(viewer, prompt, width)),
        Some(Dialog::Choice(choice)) => lines.extend(choice_lines(viewer, choice, width)),
        Some(Dialog::Picker(picker)) => {
            let hints = [("Enter", "take"), ("Up/Down", "choose"), ("Esc", "cancel")];
            lines.push(with_hints(text_field("Search: ", &picker.query, width), &hints, width));
        }
        _ if has_hint_bar(viewer) => lines.push(hint_bar(viewer, capabilities)),
        _ => {}
    }
    if viewer.view.area.height > lines.len() as u16 + 1 {
        lines.insert(0, status::line(viewer, width));
    }
    // A long message pushes the status line up, over the board.
    for (line, row) in lines.into_iter().rev().zip(viewer.view.area.rows().rev()) {
        Clear.render(row, buffer);
        line.render(row, buffer);
    }
}

fn prompt_line(viewer: &Viewer, prompt: &Prompt, width: usize) -> Line<'static> {
    let format_hint;
    let (label, hint) = match prompt.kind {
        PromptKind::Generation => {
            ("Go to generation".into(), ("", "such as 500, 10^9, +100 or -100"))
        }
        PromptKind::Rule => ("Rule".into(), ("", "such as B36/S23 or HighLife")),
        PromptKind::Size(_) => ("Size".into(), ("", "rows x columns")),
        PromptKind::Density => ("Fill at random, with density".into(), ("", "from 0 to 1")),
        PromptKind::Save { format, then_quit } => {
            let format = viewer.document.format_for(&prompt.path(), format);
            format_hint = format!("format: {}", format.map_or("picture", |format| format.name()));
            let label = match viewer.snapshot_to_save(then_quit).generation {
                0 if viewer.current().generation == 0 => "Save as".into(),
                generation => format!("Save generation {} as", grouped(generation)),
            };
            (label, ("Tab", format_hint.as_str()))
        }
    };
    let label = match shortened_at_start(&printable(&prompt.default), width / 3).as_ref() {
        "" => format!("{label}: "),
        default => format!("{label} [{default}]: "),
    };
    with_hints(text_field(&label, &prompt.typed, width), &[hint, ("Esc", "cancel")], width)
}

fn choice_lines(viewer: &Viewer, choice: &Choice, width: usize) -> Vec<Line<'static>> {
    let back = ("Esc", "back");
    let yes_or_no = &[("y", "yes"), ("n", "no"), back];
    let (question, hints): (String, &[Hint]) = match (choice, viewer.afterwards) {
        (Choice::Edges, _) => (
            format!("Edges (now {})?", viewer.board().edges()),
            &[("d", "dead"), ("w", "wrap"), ("n", "none: infinite"), back],
        ),
        (Choice::Overwrite(request), _) => {
            let path = printable_path(&request.path);
            (format!("{} exists. Overwrite it?", shortened_at_start(&path, width / 2)), yes_or_no)
        }
        (Choice::SaveBeforeQuitting, Afterwards::Exit) => (
            "Save your changes before quitting?".into(),
            &[("y", "save"), ("n", "discard"), back, ("Ctrl-C", "discard")],
        ),
        (Choice::SaveBeforeQuitting, Afterwards::Menu) => {
            ("Save your board too? You can play it either way.".into(), yes_or_no)
        }
    };
    let mut keys = hint_line(hints, width);
    if question.width() + 2 + keys.width() > width {
        return vec![question.into(), keys];
    }
    keys.spans.insert(0, (question + "  ").into());
    vec![keys]
}

/// A label and the typed text, with the cursor. If they are too long, they scroll to show it.
fn text_field(label: &str, TextField(typed): &TextField, width: usize) -> Line<'static> {
    let mut line = typed.clone();
    line.before.insert_str(0, label);
    let (before, after) = line.visible(width.saturating_sub(1));
    let mut after = after.chars();
    let cursor = after.next().unwrap_or(' ').to_string().reversed();
    Line::from(vec![before.to_owned().into(), cursor, after.as_str().to_owned().into()])
}
