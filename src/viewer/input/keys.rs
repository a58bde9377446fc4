//! The keys, while no question is open. `draw::help` lists them.

use ratatui::crossterm::event::{KeyCode, KeyCode::*, KeyEvent, KeyModifiers};

use crate::{
    engine::board::Edges,
    viewer::state::{ActionError, Choice, Dialog, Exit, Mode, Picker, PromptKind, Viewer},
};

/// How many cells the cursor moves with Shift.
const CURSOR_FAST_STEP: i128 = 8;

pub(super) fn press(viewer: &mut Viewer, key: KeyEvent) -> Result<(), ActionError> {
    let code = match key.code {
        Char(character) if key.modifiers == KeyModifiers::CONTROL => match character {
            'r' | 'y' => Char('U'),
            's' => Char('s'),
            _ => return Ok(()),
        },
        code => code,
    };
    if let Some((direction, is_far)) = direction(code) {
        go(viewer, direction, is_far || key.modifiers.contains(KeyModifiers::SHIFT));
        return Ok(());
    }
    match (code, &mut viewer.mode) {
        (Char('r'), Mode::Stamp(stamp)) => stamp.rotate(),
        (Char('m'), Mode::Stamp(stamp)) => stamp.mirror(),
        (Enter | Char('x'), Mode::Stamp(_)) => viewer.place_stamp(),

        (Char(' '), _) => viewer.toggle_running(),
        (Char('n'), _) => viewer.step(1),
        (Char('b'), _) => viewer.step(-1),
        (Char('g'), _) => viewer.ask(PromptKind::Generation),
        (Char('0') | Home, _) => viewer.go_to(viewer.revision.start.generation),
        (Char('+' | '='), _) => viewer.set_speed(viewer.speed.faster()),
        (Char('-' | '_'), _) => viewer.set_speed(viewer.speed.slower()),

        (Char('i' | ']'), _) => viewer.zoom(viewer.camera.zoom.zoomed_in(), None),
        (Char('o' | '['), _) => viewer.zoom(viewer.camera.zoom.zoomed_out(), None),
        (Char('f'), _) => viewer.fit(),
        (Char('F'), _) => viewer.toggle_follow(),
        (Char('c'), _) => viewer.shows_chart = !viewer.shows_chart,

        (Char('e'), Mode::Edit { .. }) => viewer.mode = Mode::Watch,
        (Char('e'), _) => viewer.start_editing(),
        (Enter | Char('x'), _) => toggle(viewer),
        (Char('d'), _) => use_pen(viewer, true),
        (Char('D'), _) => use_pen(viewer, false),
        (Char('p'), _) => viewer.dialog = Some(Dialog::Picker(Picker::default())),
        (Char('%'), _) => viewer.ask(PromptKind::Density),
        (Char('C'), _) => viewer.clear()?,
        (Char('u'), _) => viewer.undo(),
        (Char('U'), _) => viewer.redo(),
        (Char('R'), _) => viewer.ask(PromptKind::Rule),
        (Char('E'), _) => viewer.dialog = Some(Dialog::Choice(Choice::Edges)),
        (Char('S'), _) => {
            let wraps = viewer.board().edges() == Edges::Wrap;
            viewer.ask(PromptKind::Size(if wraps { Edges::Wrap } else { Edges::Dead }));
        }
        (Char('s'), _) => viewer.ask(PromptKind::Save { format: None, then_quit: false }),

        (Char('?') | F(1), _) => viewer.dialog = Some(Dialog::Help { scroll: 0 }),
        (Char('q' | 'Q'), _) => viewer.quit(Exit::Quit),
        (Esc, _) => back_out(viewer),
        (Char(_), _) => viewer.show_message("That key does nothing here. ? shows the keys."),
        _ => {}
    }
    Ok(())
}

/// Down and across, and whether the key itself means a long way.
fn direction(code: KeyCode) -> Option<((i128, i128), bool)> {
    let direction = match code {
        Up | PageUp | Char('k' | 'K') => (-1, 0),
        Down | PageDown | Char('j' | 'J') => (1, 0),
        Left | Char('h' | 'H') => (0, -1),
        Right | Char('l' | 'L') => (0, 1),
        _ => return None,
    };
    Some((direction, matches!(code, PageUp | PageDown | Char('A'..='Z'))))
}

fn go(viewer: &mut Viewer, (down, across): (i128, i128), is_far: bool) {
    if viewer.has_cursor() {
        let cells = if is_far { CURSOR_FAST_STEP } else { 1 };
        viewer.move_cursor(down * cells, across * cells);
    } else {
        let height = i128::from(viewer.board_area().height);
        let rows = (height / if is_far { 2 } else { 10 }).max(1);
        viewer.pan(down * rows, across * rows * 2);
    }
}

fn toggle(viewer: &mut Viewer) {
    if viewer.ensure_cursor() {
        viewer.begin_stroke(!viewer.is_cursor_alive());
    }
}

/// Puts down the pen that makes cells `alive`, or lifts it.
fn use_pen(viewer: &mut Viewer, alive: bool) {
    if matches!(viewer.mode, Mode::Edit { pen } if pen == Some(alive)) {
        viewer.mode = Mode::Edit { pen: None };
    } else {
        viewer.ensure_cursor();
        viewer.mode = Mode::Edit { pen: Some(alive) };
        viewer.begin_stroke(alive);
    }
}

/// Ends whatever began last.
fn back_out(viewer: &mut Viewer) {
    match viewer.mode {
        _ if viewer.target.is_some() && !viewer.is_running => viewer.stop(),
        Mode::Stamp(_) | Mode::Edit { pen: Some(_) } => viewer.mode = Mode::Edit { pen: None },
        Mode::Edit { pen: None } => viewer.mode = Mode::Watch,
        Mode::Watch => viewer.stop(),
    }
}
