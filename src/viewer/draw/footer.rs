//! Draws the footer: the status line and, under it, a prompt, a message or hints about the keys.

use ratatui::{
    buffer::Buffer,
    style::{Color, Stylize},
    text::{Line, Span},
    widgets::{Clear, Widget},
};
use unicode_width::UnicodeWidthStr;

use super::{chart, status};
use crate::{
    analysis::explain,
    terminal::Capabilities,
    text::{number::grouped, printable, printable_path, shortened, shortened_at_start, word_wrap},
    viewer::{
        Afterwards,
        state::{Choice, Dialog, Mode, Prompt, PromptKind, Viewer},
    },
};

/// Keys, and what each does.
type Hints<'a> = &'a [(&'a str, &'a str)];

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
        _ if lines.is_empty() && viewer.view.area.height >= viewer.board_area().height + 2 => {
            lines.push(hint_bar(viewer, capabilities, width));
        }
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

/// Describes the current activity, and lists the keys most likely to be wanted next.
fn hint_bar(viewer: &Viewer, capabilities: Capabilities, width: usize) -> Line<'static> {
    let space = ("Space", if viewer.playback.is_running { "pause" } else { "run" });
    let (keys, quit) = (("?", "keys"), ("q", "quit"));
    let jump = viewer.playback.target.zip(viewer.playback.jump_progress);
    let cell = || explain(viewer.board(), viewer.editor.cursor);
    let (text, hints): (String, Hints) = match (&viewer.editor.mode, jump) {
        (_, Some((target, reached))) if !viewer.playback.is_running => {
            (format!("Going to {}: at {}", grouped(target), grouped(reached)), &[("Esc", "cancel")])
        }
        (Mode::Stamp(stamp), _) => (
            shortened(&printable(&stamp.name), width / 3).into(),
            &[("Enter", "place"), ("r", "rotate"), ("m", "mirror"), ("Esc", "cancel")],
        ),
        (Mode::Edit { pen: Some(_) }, _) => (cell(), &[("Esc", "lift the pen"), ("u", "undo")]),
        (Mode::Edit { pen: None }, _) => (
            cell(),
            &[keys, ("Enter", "toggle"), ("p", "pattern"), ("s", "save"), space, ("u", "undo")],
        ),
        (Mode::Watch, _) => {
            let step = if viewer.playback.is_running { ("+/-", "speed") } else { ("n/b", "step") };
            let hints = [keys, quit, space, step, ("i/o", "zoom"), ("e", "edit")];
            let mut line = hint_line(&hints, width);
            let spark =
                chart::sparkline(viewer, capabilities, width.saturating_sub(line.width() + 3));
            line.push_span(" ".repeat(width.saturating_sub(line.width() + spark.width() + 1)));
            line.push_span(Span::styled(spark, capabilities.coloured(Color::Cyan)));
            return line;
        }
    };
    with_hints(text.into(), hints, width)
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
    let (question, hints): (String, Hints) = match (choice, viewer.afterwards) {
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

/// A label and the typed text. If they are too long, the start is cut off.
fn text_field(label: &str, typed: &str, width: usize) -> Line<'static> {
    let text = format!("{label}{typed}");
    let starts = text.char_indices().map(|(start, _)| start).rev();
    let start = starts.take_while(|&start| text[start..].width() < width).last();
    Line::from(vec![text[start.unwrap_or(text.len())..].to_owned().into(), " ".reversed()])
}

/// `line`, with as many hints as fit at the right.
fn with_hints(mut line: Line<'static>, hints: Hints, width: usize) -> Line<'static> {
    let hints = hint_line(hints, width.saturating_sub(line.width() + 3));
    line.push_span(" ".repeat(width.saturating_sub(line.width() + hints.width() + 1)));
    line.extend(hints.spans);
    line
}

fn hint_line(hints: Hints, width: usize) -> Line<'static> {
    let mut line = Line::default();
    for (key, action) in hints {
        let gap = if line.spans.is_empty() { "" } else { "  " };
        if line.width() + gap.len() + key.len() + 1 + action.len() > width {
            break;
        }
        line.extend([format!("{gap}{key}").bold(), format!(" {action}").dim()]);
    }
    line
}
