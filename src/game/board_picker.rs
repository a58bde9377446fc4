//! Lets the player pick a board: a file in this folder, a random one, or one from the library.

use std::path::{Path, PathBuf};

use super::board_init::{BoardError, STATE_FILE};
use crate::{
    check::probe::PROBE_NAME,
    files::expand_typed_path,
    formats::{
        apgcode_as_rle,
        nearby::boards_here,
        patterns::{self, Kind},
    },
    terminal::{Item, PromptError, Prompter},
    text::printable_path,
};

/// The liveliest first.
const KINDS: [Kind; 7] = [
    Kind::Gun,
    Kind::Methuselah,
    Kind::Puffer,
    Kind::Spacefiller,
    Kind::Spaceship,
    Kind::Oscillator,
    Kind::StillLife,
];

#[derive(Clone)]
pub(crate) enum Pick {
    Empty,
    /// `state.txt`, or its built-in copy.
    State,
    /// What could be typed in place of BOARD.
    Named(PathBuf),
}

/// `None` if the player backs out. Only for drawing is an empty board offered.
pub(crate) fn pick_board(
    prompter: &mut Prompter,
    is_for_drawing: bool,
) -> Result<Option<Pick>, PromptError> {
    let mut choices = Vec::new();
    let mut offer = |name: &str, about: &str, pick| {
        choices.push(Item { name: name.into(), about: about.into(), value: pick })
    };
    if is_for_drawing {
        offer("an empty board", "To draw on.", Pick::Empty);
        if !Path::new(STATE_FILE).exists() {
            offer(STATE_FILE, "The built-in copy.", Pick::State);
        }
    }
    for (path, about) in boards_here() {
        offer(&printable_path(&path), &about, Pick::Named(path));
    }
    offer("random", "Different cells each time.", Pick::Named("random".into()));
    for pattern in
        KINDS.iter().flat_map(|&kind| patterns::all().iter().filter(move |it| it.kind == kind))
    {
        offer(pattern.name, pattern.description, Pick::Named(pattern.name.into()));
    }
    prompter.search("Which board? Type a name or a path, or Esc", &choices, parse_board)
}

fn parse_board(typed: &str) -> Result<Pick, BoardError> {
    let name = expand_typed_path(typed);
    let is_built_in =
        name == PROBE_NAME || patterns::find(&name).is_some() || apgcode_as_rle(&name).is_some();
    match &*name {
        STATE_FILE => Ok(Pick::State),
        // That would mean standard input, which is for the answers.
        "-" => Err(BoardError::NotFound(name.into())),
        _ if is_built_in || Path::new(&name).exists() => Ok(Pick::Named(name.into())),
        _ => Err(BoardError::NotFound(name.into())),
    }
}
