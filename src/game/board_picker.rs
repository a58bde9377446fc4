//! Lets the player pick a board: a file in this folder, a random one, or one from the library.

use std::{
    cmp::Reverse,
    fs::{self, File},
    iter,
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use super::board_init::{BoardError, STATE_FILE};
use crate::{
    check::probe::PROBE_NAME,
    files::expand_typed_path,
    formats::{
        self, Format, Overrides, apgcode_as_rle,
        patterns::{self, Kind},
    },
    terminal::{Item, PromptError, Prompter},
    text::{number::counted, printable_path},
};

/// How long the folder is searched. A file that is not listed by then can still be typed.
const SEARCH_TIME: Duration = Duration::from_millis(300);
const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_FILES_LISTED: usize = 200;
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

/// The files here that read as boards, each with a few words. The likeliest are tried first, on a
/// thread that is left behind if one of them is slow.
fn boards_here() -> Vec<(PathBuf, String)> {
    let (sender, found) = mpsc::channel();
    let deadline = Instant::now() + SEARCH_TIME;
    let _ = thread::Builder::new().spawn(move || {
        let files = fs::read_dir(".").into_iter().flatten().flatten();
        let mut paths = Vec::from_iter(files.map(|file| PathBuf::from(file.file_name())));
        let is_text = |path: &Path| path.extension().is_some_and(|extension| extension == "txt");
        paths.sort_by_cached_key(|path| {
            Reverse((path == STATE_FILE, Format::from_path(path).is_some(), is_text(path)))
        });
        let in_time = paths.into_iter().take_while(|_| Instant::now() < deadline);
        in_time
            .filter_map(|path| Some((describe(&path)?, path)))
            .try_for_each(|(about, path)| sender.send((path, about)))
    });
    let found = iter::from_fn(|| found.recv_timeout(deadline - Instant::now()).ok());
    let mut found = Vec::from_iter(found.take(MAX_FILES_LISTED));
    found.sort();
    found
}

/// `None` unless the file reads as a board, with no doubt about it or with a board's extension.
fn describe(path: &Path) -> Option<String> {
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)?;
    let (format, overrides) =
        (Format::from_path(path), Overrides { max_memory: 64 << 20, ..Overrides::default() });
    let file = formats::read(File::open(path).ok()?, format, &overrides).ok()?;
    let cells = counted(file.board.population(), "live cell");
    let size = file.board.size().map_or("on the plane".into(), |size| size.to_string());
    let is_hidden = path.to_string_lossy().starts_with(['.', '-']);
    let is_likely =
        format.is_some() || path.extension().is_some_and(|extension| extension == "txt");
    (!is_hidden && (is_likely || file.warnings.is_empty() && file.board.population() > 0))
        .then(|| format!("In this folder: {size}, {cells}."))
}
