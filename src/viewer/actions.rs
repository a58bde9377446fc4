//! The viewer's keys. [`SECTIONS`] gives both the key bindings and the help screen, so a new action
//! needs one row there and its handler.

use ratatui::crossterm::event::{KeyCode, KeyCode::*, KeyEvent, KeyModifiers};

use super::state::{Choice, Dialog, Exit, Mode, Picker, PromptKind, Stamp, Viewer};

pub(super) struct Action {
    keys: &'static [KeyCode],
    /// Letters that run the action when pressed with Ctrl.
    ctrl_keys: &'static [char],
    handler: fn(&mut Viewer),
    /// The keys as the help names them, and what they do. Opposite actions share one line.
    pub(super) help: Option<(&'static str, &'static str)>,
}

/// Each heading of the help, with its actions.
#[rustfmt::skip]
pub(super) const SECTIONS: [(&str, &[Action]); 6] = [
    ("Watch", &[
        on(&[Char(' ')], Viewer::toggle_running).help("Space", "run or pause"),
        on(&[Char('n')], |v| v.step(1)).help("n b", "step on, step back"),
        on(&[Char('b')], |v| v.step(-1)),
        on(&[Char('g')], |v| v.ask(PromptKind::Generation)).help("g", "go to a generation"),
        on(&[Char('0'), Home], |v| v.go_to(v.revision.start.generation))
            .help("0", "go back to the start"),
        on(&[Char('+'), Char('=')], |v| v.change_speed(1)).help("+ -", "faster, slower"),
        on(&[Char('-'), Char('_')], |v| v.change_speed(-1)),
        on(&[Esc], Viewer::escape).help("Esc", "cancel a long jump"),
    ]),
    ("See", &[
        help_only("arrows", "pan; so do hjkl and a drag"),
        help_only("HJKL", "pan or move further"),
        on(&[Char('i'), Char(']')], |v| v.zoom_by(-1, None))
            .help("i o", "zoom in, out; or the wheel"),
        on(&[Char('o'), Char('[')], |v| v.zoom_by(1, None)),
        on(&[Char('f')], Viewer::fit).help("f", "fit the pattern"),
        on(&[Char('F')], Viewer::toggle_follow).help("F", "follow a spaceship"),
        on(&[Char('c')], |v| v.view.shows_chart ^= true).help("c", "population chart"),
        on(&[Char('?'), F(1)], |v| v.open(Dialog::Help { scroll: 0 })),
        help_only("Ctrl-L", "draw the screen again"),
    ]),
    ("Leave", &[
        on(&[Char('s')], |v| v.ask_to_save(false)).or_ctrl(&['s']).help("s", "save, in any format"),
        on(&[Char('q'), Char('Q')], |v| v.quit(Exit::Quit)).help("q", "quit"),
        help_only("Ctrl-Z", "suspend"),
    ]),
    ("Edit", &[
        on(&[Char('e')], Viewer::toggle_editing).help("e", "show or hide the cursor"),
        help_only("arrows", "move the cursor"),
        on(&[Enter, Char('x')], Viewer::toggle_cell_or_stamp).help("Enter x", "toggle the cell"),
        on(&[Char('d')], |v| v.toggle_pen(true)).help("d D", "draw, erase as you move"),
        on(&[Char('D')], |v| v.toggle_pen(false)),
        help_only("click", "show the cursor, then toggle"),
        help_only("drag", "draw; the right button pans"),
        on(&[Char('%')], |v| v.ask(PromptKind::Density)).help("%", "fill at random"),
        on(&[Char('C')], |v| v.attempt(Viewer::clear)).help("C", "clear"),
        on(&[Char('u')], Viewer::undo).help("u U", "undo, redo"),
        on(&[Char('U')], Viewer::redo).or_ctrl(&['r', 'y']),
    ]),
    ("Stamp", &[
        on(&[Char('p')], |v| v.open(Dialog::Picker(Picker::default())))
            .help("p", "pick a library pattern"),
        help_only("paste", "RLE, or any other format"),
        on(&[Char('r')], |v| transform_stamp(v, Stamp::rotate)).help("r m", "rotate, mirror"),
        on(&[Char('m')], |v| transform_stamp(v, Stamp::mirror)),
        help_only("Enter", "place it; or click"),
    ]),
    ("World", &[
        on(&[Char('R')], |v| v.ask(PromptKind::Rule)).help("R", "rule"),
        on(&[Char('E')], |v| v.open(Dialog::Choice(Choice::Edges)))
            .help("E", "edges: dead, wrap or none"),
        on(&[Char('S')], Viewer::ask_for_size).help("S", "size"),
    ]),
];

const UNBOUND_KEY: &str = "That key does nothing here. ? shows the keys.";

const fn on(keys: &'static [KeyCode], handler: fn(&mut Viewer)) -> Action {
    Action { keys, ctrl_keys: &[], handler, help: None }
}

/// A line of help for input that is handled by [`direction`], the mouse code or the screen.
const fn help_only(keys: &'static str, description: &'static str) -> Action {
    on(&[], |_| {}).help(keys, description)
}

impl Action {
    const fn help(self, keys: &'static str, description: &'static str) -> Self {
        Self { help: Some((keys, description)), ..self }
    }

    const fn or_ctrl(self, ctrl_keys: &'static [char]) -> Self {
        Self { ctrl_keys, ..self }
    }
}

/// Runs the action for a key that was pressed while no dialog is open.
pub(super) fn press(viewer: &mut Viewer, key: KeyEvent) {
    let ctrl_key = key.code.as_char().filter(|_| key.modifiers == KeyModifiers::CONTROL);
    let action = SECTIONS.iter().flat_map(|section| section.1).find(|action| {
        ctrl_key.map_or(action.keys.contains(&key.code), |key| action.ctrl_keys.contains(&key))
    });
    let is_far = key.modifiers.contains(KeyModifiers::SHIFT)
        || matches!(key.code, PageUp | PageDown | Char('A'..='Z'));
    match (action, direction(key.code)) {
        (Some(action), _) => (action.handler)(viewer),
        _ if ctrl_key.is_some() => {}
        (_, Some((down, across))) => viewer.move_or_pan(down, across, is_far),
        _ if key.code.as_char().is_some() => viewer.show_message(UNBOUND_KEY),
        _ => {}
    }
}

/// The rows down and the columns across that a movement key points to.
fn direction(code: KeyCode) -> Option<(i128, i128)> {
    match code {
        Up | PageUp | Char('k' | 'K') => Some((-1, 0)),
        Down | PageDown | Char('j' | 'J') => Some((1, 0)),
        Left | Char('h' | 'H') => Some((0, -1)),
        Right | Char('l' | 'L') => Some((0, 1)),
        _ => None,
    }
}

fn transform_stamp(viewer: &mut Viewer, transform: fn(&mut Stamp)) {
    match &mut viewer.editor.mode {
        Mode::Stamp(stamp) => transform(stamp),
        _ => viewer.show_message(UNBOUND_KEY),
    }
}
