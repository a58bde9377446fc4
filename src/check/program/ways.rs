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
    let mut ways = Vec::new();
    for (arguments, file) in places(settings, &drawings) {
        for (writing, size) in writings(settings, &drawings, arguments, file) {
            let (arguments, file) = (arguments.into(), Some((file.into(), writing)));
            ways.push(Way { arguments, file, size, ..no_board(settings) });
        }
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

/// The arguments to try, each with the file that gets the board.
fn places<'a>(settings: &'a Settings, drawings: &'a [Drawing]) -> Vec<(&'a str, &'a Path)> {
    let stated = settings.arguments.as_deref().unwrap_or("");
    let board_file = Path::new(BOARD_FILE);
    if settings.states_way() {
        return vec![(stated, settings.file_name.as_deref().unwrap_or(board_file))];
    }
    let mut places = Vec::new();
    if settings.arguments.is_none() && !settings.mentions("{") {
        places.extend([("{board} {n}", board_file), ("{board}", board_file)]);
    }
    places.push((stated, Path::new(STATE_FILE)));
    places.extend(drawings.iter().map(|drawing| (stated, &*drawing.path)));
    // For a program that asks for a file's name.
    places.push((stated, board_file));
    places
}

/// How `file` may be laid out: as it is now, or else like another drawing or in the usual format.
/// Some layouts go with one size.
fn writings(
    settings: &Settings,
    drawings: &[Drawing],
    arguments: &str,
    file: &Path,
) -> Vec<(Writing, Option<Size>)> {
    if let Some(format) = settings.format {
        return vec![(Writing::Format(format), None)];
    }
    let mut writings = Vec::new();
    writings.extend(settings.verbatim.clone().map(|bytes| (Writing::Verbatim(bytes), None)));
    let is_state = file == Path::new(STATE_FILE);
    let own = drawings.iter().find(|drawing| drawing.path == file);
    if let Some(own) = own {
        writings.extend(writings_like(&own.layout, settings, is_state));
    } else if !is_state {
        writings.extend(drawings.iter().flat_map(|it| writings_like(&it.layout, settings, false)));
    }
    if own.is_none() || writings.is_empty() {
        let is_argument = arguments.contains("{board}") || settings.mentions("{board}");
        let is_ours = file == Path::new(BOARD_FILE);
        let usual = if is_argument || is_ours { Format::Binary } else { Format::State };
        writings.push((Writing::Format(Format::from_path(file).unwrap_or(usual)), None));
    }
    writings
}

fn writings_like(
    layout: &FileLayout,
    settings: &Settings,
    is_state: bool,
) -> Vec<(Writing, Option<Size>)> {
    let may_choose_size = !settings.is_board_named && !settings.is_size_stated;
    let mut writings = Vec::new();
    if !layout.is_for_squares() || !may_choose_size {
        writings.push((Writing::Like(layout.clone()), None));
    }
    // Our own game puts the rows first. Another's square drawing does not say.
    if !is_state && let Some(swapped) = layout.with_columns_first() {
        writings.push((Writing::Like(swapped), None));
    }
    let size = layout.size().filter(|size| size.rows() * size.cols() <= MAX_CELLS);
    if may_choose_size && size.is_some() {
        writings.push((Writing::Like(layout.clone()), size));
    }
    writings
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
