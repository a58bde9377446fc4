//! Draws the footer: the status line and, under it, a prompt, a message or hints about the keys.

use ratatui::{
    buffer::Buffer,
    style::{Color, Stylize},
    text::Line,
    widgets::{Clear, Widget},
};
use unicode_width::UnicodeWidthStr;

use super::hints::{Hint, has_hint_bar, hint_bar, hint_line, with_hints};
use crate::{
    terminal::Capabilities,
    text::{number::grouped, printable, printable_path, shortened, shortened_at_start, word_wrap},
    viewer::{
        Afterwards, Zoom,
        state::{Choice, Dialog, Mode, Prompt, PromptKind, TextField, Viewer},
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
        lines.insert(0, status_line(viewer, width));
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
            &[("y", "save"), ("n", "discard"), back, ("Ctrl-C", "leave")],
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

const GAP: &str = "  ";
/// The fate is left out rather than cut shorter than this.
const MIN_FATE_WIDTH: usize = 12;
/// Room for any Life-like rule. A `MAP` rule would fill the line.
const MAX_RULE_WIDTH: usize = 21;
const MAX_NAME_WIDTH: usize = 16;

pub(super) fn status_line(viewer: &Viewer, width: usize) -> Line<'static> {
    let fate = viewer.playback.fate.as_deref().unwrap_or_default();
    let room = width.saturating_sub(1);
    let fits = |text: &str, more: &str| text.width() + GAP.len() + more.width() <= room;
    let mut text = fields(viewer, ["Generation", "Population"]).join(GAP);
    if !fits(&text, fate) {
        let mut fields = fields(viewer, ["Gen", "Pop"]).to_vec();
        // Drop the zoom, then the rule, then the activity, until the rest fits.
        for index in [4, 3, 0] {
            if fields.join(GAP).width() > room {
                fields.remove(index);
            }
        }
        text = fields.join(GAP);
    }
    let room_for_fate = room.saturating_sub(text.width() + GAP.len());
    if !fate.is_empty() && room_for_fate >= MIN_FATE_WIDTH.min(fate.width()) {
        text = text + GAP + &shortened(fate, room_for_fate);
    }
    let unsaved = if viewer.has_unsaved_changes() { "*" } else { "" };
    let name = format!("{}{unsaved} ", viewer.document.label);
    let endings =
        [format!("{}{GAP}{name}", viewer.describe_boundary()), name, format!("{unsaved} ")];
    let ending = endings.into_iter().find(|ending| fits(&text, ending)).unwrap_or_default();
    let padding = " ".repeat(room.saturating_sub(text.width() + ending.width()));
    Line::from(format!(" {text}{padding}{ending}").reversed())
}

fn fields(viewer: &Viewer, [generation, population]: [&str; 2]) -> [String; 5] {
    [
        activity(viewer),
        format!("{generation} {}", grouped(viewer.current().generation)),
        format!("{population} {}", grouped(viewer.current().population)),
        shortened(&viewer.board().rule().to_string(), MAX_RULE_WIDTH).into(),
        format!("Zoom {}", scale(viewer.view.camera.zoom)),
    ]
}

fn activity(viewer: &Viewer) -> String {
    let (row, col) = (viewer.editor.cursor.row + 1, viewer.editor.cursor.col + 1);
    if viewer.playback.is_running {
        let speed = viewer.playback.meter.describe(viewer.playback.speed);
        return match &viewer.view.follow {
            Some(follow) => {
                format!("Following {} {speed}", shortened(follow.name(), MAX_NAME_WIDTH))
            }
            None => format!("Running {speed}"),
        };
    }
    match &viewer.editor.mode {
        _ if viewer.playback.jump_progress.is_some() => "Working".into(),
        Mode::Watch => "Paused".into(),
        Mode::Edit { pen: None } => format!("Edit {row},{col}"),
        Mode::Edit { pen: Some(true) } => format!("Draw {row},{col}"),
        Mode::Edit { pen: Some(false) } => format!("Erase {row},{col}"),
        Mode::Select(selection) => {
            format!("Select {}x{}", selection.area.rows(), selection.area.cols())
        }
        Mode::Stamp(stamp) if stamp.source.is_some() => format!("Move {row},{col}"),
        Mode::Stamp(_) => format!("Stamp {row},{col}"),
    }
}

/// The zoom, as a ratio of screen columns to board columns.
fn scale(zoom: Zoom) -> String {
    match (zoom, zoom.dot_size_log2() + 1) {
        (Zoom::BLOCKS, _) => "2:1".into(),
        (Zoom::HALF_BLOCKS, _) => "1:1".into(),
        (_, power @ ..=13) => format!("1:{}", 1 << power),
        (_, power) => format!("1:2^{power}"),
    }
}
