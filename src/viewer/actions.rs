//! The viewer's keys. [`SECTIONS`] gives both the key bindings and the help screen, so a new action
//! needs one row there and its handler.

use crossterm::event::{
    KeyCode::{self, *},
    KeyEvent, KeyModifiers,
};

use super::state::{Choice, Dialog, Exit, Mode, Picker, PromptKind, Stamp, Viewer};

pub(super) struct Action {
    keys: &'static [KeyCode],
    /// Letters that run the action when pressed with Ctrl.
    ctrl_keys: &'static [char],
    handler: fn(&mut Viewer),
    /// Whether it is refused during a move, when the screen shows cells where the board has none.
    needs_move_finished: bool,
    /// The keys as the help names them, and what they do. Opposite actions share one line.
    pub(super) help: Option<(&'static str, &'static str)>,
}

/// Each heading of the help, with its actions.
#[rustfmt::skip]
pub(super) const SECTIONS: [(&str, &[Action]); 7] = [
    ("Watch", &[
        on(&[Char(' ')], Viewer::toggle_running).help("Space", "run or pause"),
        on(&[Char('n')], |v| v.step(1)).help("n b", "step on, step back"),
        on(&[Char('b')], |v| v.step(-1)),
        on(&[Char('g')], |v| v.ask(PromptKind::Generation))
            .help("g 0", "go to a generation, go to 0"),
        on(&[Char('0'), Home], |v| v.go_to(v.revision.start.generation)),
        on(&[Char('+'), Char('=')], |v| v.change_speed(1)).help("+ -", "faster, slower"),
        on(&[Char('-'), Char('_')], |v| v.change_speed(-1)),
    ]),
    ("See", &[
        help_only("arrows", "pan; or hjkl, HJKL, a drag"),
        on(&[Char('i'), Char(']')], |v| v.zoom_by(-1, None))
            .help("i o", "zoom in, out; or the wheel"),
        on(&[Char('o'), Char('[')], |v| v.zoom_by(1, None)),
        on(&[Char('f')], Viewer::fit).help("f F", "fit all, follow a spaceship"),
        on(&[Char('F')], Viewer::toggle_follow),
        on(&[Char('c')], |v| v.view.shows_chart ^= true).help("c", "population chart"),
        on(&[Char('?'), F(1)], |v| v.open(Dialog::Help { scroll: 0 })),
        help_only("Ctrl-L", "draw the screen again"),
    ]),
    ("World", &[
        on(&[Char('R')], |v| v.ask(PromptKind::Rule)).help("R", "rule"),
        on(&[Char('E')], |v| v.open(Dialog::Choice(Choice::Edges)))
            .help("E", "edges: dead, wrap or none"),
        on(&[Char('S')], Viewer::ask_for_size).help("S", "size"),
    ]),
    ("Leave", &[
        on(&[Char('s')], |v| v.ask_to_save(false)).or_ctrl(&['s']).not_in_a_move()
            .help("s", "save, in any format"),
        on(&[Char('q'), Char('Q')], |v| v.quit(Exit::Quit)).not_in_a_move().help("q", "quit"),
        help_only("Ctrl-Z", "suspend"),
    ]),
    ("Edit", &[
        on(&[Char('e')], Viewer::toggle_editing).help("e", "cursor on or off; arrows move"),
        on(&[Enter], Viewer::enter).help("Enter x", "toggle the cell; or click"),
        on(&[Char('d')], |v| v.toggle_pen(true)).help("d D", "draw, erase as you move"),
        on(&[Char('D')], |v| v.toggle_pen(false)),
        help_only("drag", "draw; the right button pans"),
        on(&[Char('%')], |v| v.ask(PromptKind::Density)).not_in_a_move()
            .help("% C", "fill at random, clear"),
        on(&[Char('C')], |v| v.attempt(Viewer::clear)).not_in_a_move(),
        on(&[Char('u')], Viewer::undo).help("u U", "undo, redo"),
        on(&[Char('U')], Viewer::redo).or_ctrl(&['r', 'y']),
        on(&[Esc], Viewer::escape).help("Esc", "cancel, or put things back"),
    ]),
    ("Select", &[
        on(&[Char('v')], Viewer::toggle_selecting).help("v", "select by arrows or a drag"),
        help_only("drag", "with Ctrl or Alt, selects"),
        on(&[Char('a')], |v| v.attempt(Viewer::select_all)).or_ctrl(&['a']).help("a", "select all"),
        on(&[Char('y')], |v| v.attempt(Viewer::copy)).not_in_a_move()
            .help("y x Del", "copy, cut, erase"),
        on(&[Char('x')], cut_or_enter).not_in_a_move(),
        on(&[], |v| v.attempt(Viewer::cut)).or_ctrl(&['x']).not_in_a_move(),
        on(&[Delete, Backspace], |v| v.attempt(Viewer::erase_selection)).not_in_a_move(),
        help_only("Enter", "move it; or drag it"),
    ]),
    ("Stamp", &[
        on(&[Char('p')], |v| v.open(Dialog::Picker(Picker { files: (v.find_boards)(), ..Picker::default() })))
            .help("p", "pick a library pattern"),
        on(&[Char('P')], |v| v.attempt(Viewer::paste_copy)).or_ctrl(&['v'])
            .help("P", "paste what was copied"),
        help_only("paste", "RLE, or any other format"),
        on(&[Char('r')], |v| v.attempt(|v| v.transform(Stamp::rotate)))
            .help("r m", "rotate, mirror; selection too"),
        on(&[Char('m')], |v| v.attempt(|v| v.transform(Stamp::mirror))),
        help_only("Enter", "place it; or click"),
    ]),
];

const UNBOUND_KEY: &str = "That key does nothing here. ? shows the keys.";
const UNFINISHED_MOVE: &str =
    "finish the move first: Enter places the cells, and Esc puts them back";

const fn on(keys: &'static [KeyCode], handler: fn(&mut Viewer)) -> Action {
    Action { keys, ctrl_keys: &[], handler, needs_move_finished: false, help: None }
}

/// A line of help for input that is handled by [`direction`], the mouse code or the screen.
const fn help_only(keys: &'static str, description: &'static str) -> Action {
    on(&[], |_| {}).help(keys, description)
}

impl Action {
    const fn help(self, keys: &'static str, description: &'static str) -> Self {
        Self { help: Some((keys, description)), ..self }
    }

    const fn not_in_a_move(self) -> Self {
        Self { needs_move_finished: true, ..self }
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
        (Some(action), _) if action.needs_move_finished && viewer.source_of_move().is_some() => {
            viewer.show_error(UNFINISHED_MOVE);
        }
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

fn cut_or_enter(viewer: &mut Viewer) {
    match viewer.editor.mode {
        Mode::Select(_) => viewer.attempt(Viewer::cut),
        _ => viewer.enter(),
    }
}
