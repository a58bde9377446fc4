//! Draws the status line. On a narrow screen it shortens labels and drops less important fields.

use ratatui::{style::Stylize, text::Line};
use unicode_width::UnicodeWidthStr;

use crate::{
    text::{number::grouped, shortened},
    viewer::{
        Zoom,
        state::{Mode, Viewer},
    },
};

const GAP: &str = "  ";
/// The fate is left out rather than cut shorter than this.
const MIN_FATE_WIDTH: usize = 12;
/// Room for any Life-like rule. A `MAP` rule would fill the line.
const MAX_RULE_WIDTH: usize = 21;
const MAX_NAME_WIDTH: usize = 16;

pub(super) fn line(viewer: &Viewer, width: usize) -> Line<'static> {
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
