//! The hints about keys in the footer. A click on one in the hint bar presses its key.

use crossterm::event::KeyCode::{self, *};
use ratatui::{
    style::{Color, Stylize},
    text::{Line, Span},
};

use super::chart;
use crate::{
    analysis::explain,
    terminal::Capabilities,
    text::{number::grouped, printable, shortened},
    viewer::state::{Mode, Viewer},
};

/// A key as the user sees it, and what it does.
pub(super) type Hint<'a> = (&'a str, &'a str);
/// A hint of the hint bar, and the key that a click on it presses.
type Button = (Hint<'static>, KeyCode);

const GAP: &str = "  ";

/// Whether the hint bar is shown, as opposed to only a message. Working with the mouse needs both.
pub(super) fn has_hint_bar(viewer: &Viewer) -> bool {
    let keeps_hints = matches!(viewer.editor.mode, Mode::Select(_) | Mode::Stamp(_));
    let has_room = viewer.view.area.height >= viewer.board_area().height + 2;
    has_room && (viewer.message.is_none() || keeps_hints)
}

/// Describes the current activity, and lists the keys most likely to be wanted next.
pub(super) fn hint_bar(viewer: &Viewer, capabilities: Capabilities) -> Line<'static> {
    let width = usize::from(viewer.view.area.width);
    let (mut line, _) = layout(viewer);
    if matches!(viewer.editor.mode, Mode::Watch) {
        let spark = chart::sparkline(viewer, capabilities, width.saturating_sub(line.width() + 3));
        line.push_span(" ".repeat(width.saturating_sub(line.width() + spark.chars().count() + 1)));
        line.push_span(Span::styled(spark, capabilities.coloured(Color::Cyan)));
    }
    line
}

/// The key of the hint that is drawn in this column of the screen's last row.
pub(crate) fn key_of_hint_at(viewer: &Viewer, column: u16) -> Option<KeyCode> {
    let (line, buttons) = layout(viewer);
    // Each hint is two spans, and the hints end the line.
    let mut spans = line.spans.iter().rev().map(Span::width);
    let mut end = line.width();
    let mut buttons = buttons.into_iter().rev().filter(|_| has_hint_bar(viewer));
    let clicked = buttons.find(|_| {
        let hint = end - spans.by_ref().take(2).sum::<usize>()..end;
        end = hint.start;
        hint.contains(&column.into())
    });
    clicked.map(|(_, key)| key)
}

/// The hint bar, and the buttons that fit on it.
fn layout(viewer: &Viewer) -> (Line<'static>, Vec<Button>) {
    let width = usize::from(viewer.view.area.width);
    let (text, mut buttons) = contents(viewer);
    let hints: Vec<_> = buttons.iter().map(|button| button.0).collect();
    let (line, spans_before) = match text {
        Some(text) => (with_hints(Span::from(text).into(), &hints, width), 2),
        None => (hint_line(&hints, width), 0),
    };
    buttons.truncate((line.spans.len() - spans_before) / 2);
    (line, buttons)
}

fn contents(viewer: &Viewer) -> (Option<String>, Vec<Button>) {
    let is_running = viewer.playback.is_running;
    let space = (("Space", if is_running { "pause" } else { "run" }), Char(' '));
    let (keys, undo) = ((("?", "keys"), Char('?')), (("u", "undo"), Char('u')));
    let (rotate, mirror) = ((("r", "rotate"), Char('r')), (("m", "mirror"), Char('m')));
    let select = (("v", "select"), Char('v'));
    let cell = || Some(explain(viewer.board(), viewer.editor.cursor));
    match (&viewer.editor.mode, viewer.playback.target.zip(viewer.playback.jump_progress)) {
        (_, Some((target, reached))) if !is_running => (
            Some(format!("Going to {}: at {}", grouped(target), grouped(reached))),
            vec![(("Esc", "cancel"), Esc)],
        ),
        (Mode::Stamp(stamp), _) => {
            let name = printable(&stamp.name);
            let name = shortened(&name, usize::from(viewer.view.area.width) / 4);
            let escape = ("Esc", if stamp.source.is_some() { "put back" } else { "done" });
            let buttons = vec![(("Enter", "place"), Enter), rotate, mirror, undo, (escape, Esc)];
            (Some(name.into()), buttons)
        }
        (Mode::Select(selection), _) if selection.is_only_a_corner() => (
            Some("Arrows or a drag extend the selection".into()),
            vec![(("a", "all"), Char('a')), (("P", "paste"), Char('P')), (("Esc", "done"), Esc)],
        ),
        (Mode::Select(_), _) => (
            None,
            vec![
                (("y", "copy"), Char('y')),
                (("x", "cut"), Char('x')),
                (("P", "paste"), Char('P')),
                (("Enter", "move"), Enter),
                rotate,
                mirror,
                (("Del", "erase"), Delete),
                (("Esc", "done"), Esc),
            ],
        ),
        (Mode::Edit { pen: Some(_) }, _) => (cell(), vec![(("Esc", "lift the pen"), Esc), undo]),
        (Mode::Edit { pen: None }, _) => {
            let (toggle, pattern) = ((("Enter", "toggle"), Enter), (("p", "pattern"), Char('p')));
            (cell(), vec![keys, toggle, pattern, (("s", "save"), Char('s')), select, space, undo])
        }
        (Mode::Watch, _) => {
            let step = match is_running {
                true => (("+/-", "speed"), Char('+')),
                false => (("n/b", "step"), Char('n')),
            };
            let (quit, zoom) = ((("q", "quit"), Char('q')), (("i/o", "zoom"), Char('i')));
            (None, vec![keys, quit, space, step, zoom, (("e", "edit"), Char('e')), select])
        }
    }
}

/// `line`, with as many hints as fit at the right.
pub(super) fn with_hints(mut line: Line<'static>, hints: &[Hint], width: usize) -> Line<'static> {
    let hints = hint_line(hints, width.saturating_sub(line.width() + 3));
    line.push_span(" ".repeat(width.saturating_sub(line.width() + hints.width() + 1)));
    line.extend(hints.spans);
    line
}

/// As many hints as fit in `width`.
pub(super) fn hint_line(hints: &[Hint], width: usize) -> Line<'static> {
    let mut line = Line::default();
    for (key, action) in hints {
        let gap = if line.spans.is_empty() { "" } else { GAP };
        if line.width() + gap.len() + key.len() + 1 + action.len() > width {
            break;
        }
        line.extend([format!("{gap}{key}").bold(), format!(" {action}").dim()]);
    }
    line
}
