//! Lets the player pick a board: a file in this folder, a random one, or one from the library.

use std::path::{Path, PathBuf};

use crate::{
    files::expand_typed_path,
    formats::{
        BoardError,
        find::{STATE_FILE, is_built_in},
        nearby::boards_here,
        patterns::{self, Kind},
    },
    terminal::{self, PromptError, Prompter},
    text::printable_path,
};

/// The liveliest first, except that `block` and `loaf` come before the names that start with them.
const KINDS: [Kind; 7] = [
    Kind::Gun,
    Kind::Methuselah,
    Kind::Spacefiller,
    Kind::Oscillator,
    Kind::StillLife,
    Kind::Spaceship,
    Kind::Puffer,
];

#[derive(Debug, Clone)]
pub(super) enum Pick {
    Empty,
    /// The last board that was edited in the viewer.
    Drawn,
    /// `state.txt`, or its built-in copy.
    State,
    /// What could be typed in place of BOARD.
    Named(PathBuf),
}

/// Offers the boards in `first`, and then all the others. `None` if the player backs out.
pub(super) fn pick_board(
    prompter: &mut Prompter,
    first: &[Pick],
) -> Result<Option<Pick>, PromptError> {
    let mut choices: Vec<(Pick, String)> =
        first.iter().map(|it| (it.clone(), String::new())).collect();
    for (path, about) in boards_here() {
        if path != Path::new(STATE_FILE) {
            choices.push((Pick::Named(path), about));
        }
    }
    choices.push((Pick::Named("random".into()), "different cells each time".into()));
    for kind in KINDS {
        let of_kind = patterns::all().iter().filter(|pattern| pattern.kind == kind);
        choices.extend(of_kind.map(|it| (Pick::Named(it.name.into()), kind.name().into())));
    }
    let mut lines = vec!["Type a path or another name...".to_owned()];
    lines.extend(choices.iter().map(|(pick, about)| format!("{:28}{about}", pick.name() + " ")));
    match prompter.search("Which board? Type to search, or Esc", &lines, 1)? {
        None => Ok(None),
        Some(0) => prompter.ask("Its path or name?", None, parse_board).map(Some),
        Some(line) => {
            let (pick, _) = choices.swap_remove(line - 1);
            terminal::notice(format_args!("Board: {}", pick.name()));
            Ok(Some(pick))
        }
    }
}

impl Pick {
    fn name(&self) -> String {
        match self {
            Self::Empty => "an empty board".into(),
            Self::Drawn => "the board you drew".into(),
            Self::State => STATE_FILE.into(),
            Self::Named(path) => printable_path(path),
        }
    }
}

fn parse_board(typed: &str) -> Result<Pick, BoardError> {
    let name = expand_typed_path(typed);
    // `-` would mean standard input, which is for the answers.
    let is_file = name != "-" && Path::new(&name).exists();
    if name == STATE_FILE {
        Ok(Pick::State)
    } else if is_file || is_built_in(&name) {
        Ok(Pick::Named(name.into()))
    } else {
        Err(BoardError::NotFound(name.into()))
    }
}
