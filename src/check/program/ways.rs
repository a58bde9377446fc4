//! The ways in which a program may take its board. Its source is never read to guess which.

use std::path::{Path, PathBuf};

use super::{languages::Language, listing::Listing, settings::Settings};
use crate::{
    board::Size,
    check::probe::{Purpose, Trial},
    formats::{FileLayout, Format, find::STATE_FILE},
};

const BOARD_FILE: &str = "board.txt";
const MAX_FILES_READ: usize = 100;
const MAX_DRAWINGS: usize = 4;
/// A larger drawing's size is not tried.
const MAX_CELLS: usize = 1 << 14;
/// Windows gives a program pipes, in which C holds its questions back. These answer our own game's.
const GAME_INPUT: &str = "Ada\n2026-12-25\n{n}\nno\n";

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Way {
    /// What is added to the command.
    pub(super) arguments: String,
    /// `None` if the program is given nothing, and shows a board of its own.
    pub(super) file: Option<(PathBuf, Writing)>,
    /// What is typed ahead. With `None`, each question is answered when it is asked.
    pub(super) input: Option<String>,
    /// The one size that the boards must have, which a drawing has suggested.
    pub(super) size: Option<Size>,
    pub(super) has_terminal: bool,
}

/// How the board's file is written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Writing {
    Format(Format),
    Like(FileLayout),
    /// The bytes of the BOARD that was named.
    Verbatim(Vec<u8>),
}

/// A drawing in the program's folder.
struct Drawing {
    path: PathBuf,
    layout: FileLayout,
}

impl Way {
    pub(super) fn file_name(&self) -> Option<String> {
        self.file.as_ref().map(|(name, _)| name.to_string_lossy().into_owned())
    }

    pub(super) fn file_bytes(&self, trial: &Trial) -> Vec<u8> {
        let mut bytes = Vec::new();
        match self.file.as_ref().map(|(_, writing)| writing) {
            // A board that is small enough to check is within the limits of every format.
            Some(Writing::Format(format)) => {
                _ = trial.assignment.board().write(&mut bytes, *format)
            }
            Some(Writing::Like(layout)) => bytes = layout.write(&trial.assignment.start).into(),
            Some(Writing::Verbatim(verbatim)) => bytes.clone_from(verbatim),
            None => {}
        }
        if trial.purpose == Purpose::LastNewline && !bytes.ends_with(b"\r\n") {
            bytes.pop_if(|last| *last == b'\n');
        }
        bytes
    }

    pub(super) fn mentions(&self, placeholder: &str) -> bool {
        self.arguments.contains(placeholder) || self.input.iter().any(|it| it.contains(placeholder))
    }

    /// The flags that would state it.
    pub(super) fn flags(&self) -> String {
        let mut flags = Vec::new();
        if !self.arguments.is_empty() {
            flags.push(format!("--args '{}'", self.arguments));
        }
        if let Some((name, _)) = self.file.as_ref().filter(|_| !self.mentions("{board}")) {
            flags.push(format!("--as {}", name.display()));
        }
        flags.extend(self.size.map(|size| format!("--size {size}")));
        flags.join(" ")
    }
}

/// The ways to try, in order. There is at least one.
pub(super) fn candidates(settings: &Settings, listing: &Listing) -> Vec<Way> {
    let drawings = drawings(listing);
    let stated = settings.arguments.as_deref().unwrap_or("");
    let board_file = Path::new(BOARD_FILE);
    let mut ways = Vec::new();
    let mut add = |arguments: &str, file: &Path| {
        ways.extend(ways_to_write(settings, &drawings, arguments, file));
    };
    if settings.states_way() {
        add(stated, settings.file_name.as_deref().unwrap_or(board_file));
    } else {
        if settings.arguments.is_none() && !settings.mentions("{") {
            add("{board} {n}", board_file);
            add("{board}", board_file);
        }
        add(stated, Path::new(STATE_FILE));
        for drawing in &drawings {
            add(stated, &drawing.path);
        }
        // For a program that asks for a file's name.
        add(stated, board_file);
    }
    // One size is a last resort, as it hides mistakes.
    ways.sort_by_key(|way| way.size.is_some());
    let game = ways.iter().find(|way| way.file_name().is_some_and(|name| name == STATE_FILE));
    if let Some(game) = game.filter(|way| cfg!(windows) && way.input.is_none()) {
        ways.push(Way { input: Some(GAME_INPUT.into()), ..game.clone() });
    }
    // A program that is run as it is may draw plainly only into a pipe.
    if cfg!(unix) && !settings.command.is_empty() {
        let piped: Vec<Way> =
            ways.iter().map(|way| Way { has_terminal: false, ..way.clone() }).collect();
        ways.extend(piped);
    }
    if !settings.states_way() {
        ways.push(no_board(settings));
    }
    let mut distinct = Vec::new();
    for way in ways {
        if !distinct.contains(&way) {
            distinct.push(way);
        }
    }
    distinct
}

pub(super) fn no_board(settings: &Settings) -> Way {
    let arguments = settings.arguments.clone().unwrap_or_default();
    Way { arguments, file: None, input: settings.input.clone(), size: None, has_terminal: true }
}

/// A way for each layout that `file` may have: its own, or else another drawing's or the usual one.
fn ways_to_write(
    settings: &Settings,
    drawings: &[Drawing],
    arguments: &str,
    file: &Path,
) -> Vec<Way> {
    let way = |writing: Writing, size: Option<Size>| Way {
        arguments: arguments.into(),
        file: Some((file.into(), writing)),
        size,
        ..no_board(settings)
    };
    if let Some(format) = settings.format {
        return vec![way(Writing::Format(format), None)];
    }
    let mut ways = Vec::new();
    ways.extend(settings.verbatim.clone().map(|bytes| way(Writing::Verbatim(bytes), None)));
    let own = drawings.iter().find(|drawing| drawing.path == file);
    let is_state = file == Path::new(STATE_FILE);
    let models: Vec<&Drawing> = match own {
        None if !is_state => drawings.iter().collect(),
        _ => own.into_iter().collect(),
    };
    let may_choose_size = !settings.is_board_named && !settings.is_size_stated;
    for Drawing { layout, .. } in models {
        let like = Writing::Like(layout.clone());
        if !layout.is_for_squares() || !may_choose_size {
            ways.push(way(like.clone(), None));
        }
        // Our own game puts the rows first. Another's square drawing does not say.
        ways.extend(
            layout
                .with_columns_first()
                .filter(|_| !is_state)
                .map(|it| way(Writing::Like(it), None)),
        );
        let size = layout.size().filter(|size| size.rows() * size.cols() <= MAX_CELLS);
        ways.extend(size.filter(|_| may_choose_size).map(|size| way(like, Some(size))));
    }
    if own.is_none() || ways.is_empty() {
        let is_argument = arguments.contains("{board}") || settings.mentions("{board}");
        let usual = if is_argument || file == Path::new(BOARD_FILE) {
            Format::Binary
        } else {
            Format::State
        };
        ways.push(way(Writing::Format(Format::from_path(file).unwrap_or(usual)), None));
    }
    ways
}

/// `state.txt` comes first.
fn drawings(listing: &Listing) -> Vec<Drawing> {
    let mut files: Vec<&Path> =
        listing.own_files().filter(|file| Language::of(file).is_none()).collect();
    files.sort_by_key(|&file| (file != Path::new(STATE_FILE), file.iter().count()));
    let drawing = |path: &Path| {
        Some(Drawing { layout: FileLayout::of(&listing.text(path))?, path: path.into() })
    };
    files.into_iter().take(MAX_FILES_READ).filter_map(drawing).take(MAX_DRAWINGS).collect()
}
