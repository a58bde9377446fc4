//! Finds a board by its name: a file, standard input, a library pattern, `random` or `probe`.

use std::{
    collections::BTreeSet,
    fmt::Display,
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{
    BoardFile, BoardRequest, Format, Hints, LoadedBoard, Origin, Overrides, ReadError,
    apgcode::apgcode_as_rle,
    patterns::{self, Pattern},
    read::{check_length, read},
    read_with_hints, with_overrides,
};
use crate::{
    board::{
        Board, Edges, PlaneError, Quadtree, Rule, Size, SizeError, probe::probe, random::Random,
    },
    text::{closest, io_reason, printable_path},
};

/// The game's board, in the current folder.
pub(crate) const STATE_FILE: &str = "state.txt";
pub(crate) const BUILT_IN_STATE: &str = include_str!("../../data/state.txt");
const PROBE: &str = "probe";
const RANDOM: &str = "random";

const RANDOM_SIZE: (u64, u64) = (20, 38);
const RANDOM_DENSITY: f64 = 0.5;

/// Why there is no board.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum BoardError {
    #[error("{}: no such file or library pattern ({})", printable_path(.0), suggestion(.0))]
    NotFound(PathBuf),
    #[error("cannot read {}: {}", printable_path(.0), io_reason(.1))]
    Unreadable(PathBuf, io::Error),
    #[error("{0}: {1}")]
    Faulty(String, ReadError),
    #[error("--seed and --density go with the board `random`, not with {0}")]
    NotRandom(String),
    #[error(transparent)]
    Size(#[from] SizeError),
}

impl BoardError {
    /// Whether the mistake is in the flags, and not in the board.
    pub(crate) fn is_usage(&self) -> bool {
        matches!(self, Self::NotRandom(_)) || matches!(self, Self::Faulty(_, e) if e.is_usage())
    }
}

/// An existing file wins over a name.
pub(crate) fn find_board(request: &BoardRequest) -> Result<LoadedBoard, BoardError> {
    if let Some(drawn) = &request.drawn {
        return copy(drawn, request.overrides.max_memory);
    }
    let path = request.source.as_deref().unwrap_or(Path::new(STATE_FILE));
    // A broken link counts as a file, so that the built-in board never hides it.
    let is_file = path.symlink_metadata().is_ok() && !path.is_dir();
    let name = if is_file { "" } else { path.to_str().unwrap_or_default() };
    let overrides = &request.overrides;
    if name == RANDOM {
        random(request)
    } else if request.seed.is_some() || request.density.is_some() {
        Err(BoardError::NotRandom(printable_path(path)))
    } else if request.reads_standard_input() {
        let file = read_with_hints(io::stdin().lock(), &request.hints, overrides);
        named("standard input", file, overrides)
    } else if name == PROBE {
        probe_board(overrides)
    } else if let Some(pattern) = patterns::find(name) {
        from_library(pattern, overrides)
    } else if let Some(rle) = apgcode_as_rle(name) {
        named(name, read(rle.as_bytes(), None, overrides), overrides)
    } else if request.source.is_none() && path.symlink_metadata().is_err() {
        built_in_state(overrides)
    } else {
        from_file(path, request)
    }
}

/// Whether `name` stands for a board that needs no file.
pub(crate) fn is_built_in(name: &str) -> bool {
    [RANDOM, PROBE].contains(&name)
        || patterns::find(name).is_some()
        || apgcode_as_rle(name).is_some()
}

fn from_file(path: &Path, request: &BoardRequest) -> Result<LoadedBoard, BoardError> {
    if path.is_dir() {
        return Err(BoardError::Unreadable(path.into(), io::Error::other("it is a folder")));
    }
    let input = File::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound if !path.is_symlink() => BoardError::NotFound(path.into()),
        _ => BoardError::Unreadable(path.into(), error),
    })?;
    let hints = Hints { extension: Format::from_path(path), ..request.hints.clone() };
    let file = check_length(input.metadata().map_or(0, |metadata| metadata.len()))
        .and_then(|()| read_with_hints(input, &hints, &request.overrides));
    let board = named(&printable_path(path), file, &request.overrides)?;
    Ok(LoadedBoard { path: Some(path.into()), ..board })
}

fn from_library(pattern: &Pattern, overrides: &Overrides) -> Result<LoadedBoard, BoardError> {
    let mut loaded = named(pattern.name, pattern.read(overrides), overrides)?;
    // The description says what the pattern does under Conway's rule.
    if loaded.file.board.rule() != Rule::LIFE {
        loaded.file.drop_description();
    }
    Ok(loaded)
}

/// The menu keeps the drawing, to play again or to go on with.
fn copy(drawn: &LoadedBoard, limit: u64) -> Result<LoadedBoard, BoardError> {
    let LoadedBoard { file: BoardFile { board, format, .. }, origin, path, .. } = drawn;
    let too_large =
        |_| BoardError::Faulty(origin.to_string(), PlaneError::OutOfMemory { limit }.into());
    let file =
        BoardFile::new(board.try_clone(limit, board.heap_bytes()).map_err(too_large)?, *format);
    Ok(LoadedBoard { file, origin: origin.clone(), path: path.clone(), notice: None })
}

/// A board with no live cell, on the plane unless `overrides` says otherwise.
pub(crate) fn empty_board(
    name: &str,
    format: Format,
    overrides: &Overrides,
) -> Result<LoadedBoard, BoardError> {
    let plane = Board::plane(Quadtree::new(overrides.max_memory), Rule::LIFE);
    let file = with_overrides(plane, overrides).map(|board| BoardFile::new(board, format));
    named(name, file, &Overrides::default())
}

fn built_in_state(overrides: &Overrides) -> Result<LoadedBoard, BoardError> {
    let file = read(BUILT_IN_STATE.as_bytes(), None, overrides);
    Ok(LoadedBoard { path: Some(STATE_FILE.into()), ..named("built-in", file, overrides)? })
}

/// Puts `name` on the board that was read, or on the error.
fn named(
    name: &str,
    file: Result<BoardFile, ReadError>,
    overrides: &Overrides,
) -> Result<LoadedBoard, BoardError> {
    let file = file.map_err(|error| BoardError::Faulty(name.into(), error))?;
    let origin = Origin::Named(format!("{name}{}", flag("size", overrides.size)));
    Ok(LoadedBoard { file, origin, path: None, notice: None })
}

/// The board that shows up the usual mistakes in a program, for `life check`.
pub(crate) fn probe_board(overrides: &Overrides) -> Result<LoadedBoard, BoardError> {
    let board = Board::bounded(probe(overrides.size)?, false, Rule::LIFE);
    let size = overrides.size.filter(|_| overrides.edges != Some(Edges::None));
    let board = with_overrides(board, &Overrides { size, ..*overrides });
    named(PROBE, board.map(|board| BoardFile::new(board, Format::State)), overrides)
}

fn random(request: &BoardRequest) -> Result<LoadedBoard, BoardError> {
    let BoardRequest { overrides, seed, density, .. } = *request;
    let seed = seed.unwrap_or_else(Random::fresh_seed);
    let flags =
        format!("--seed {seed}{}{}", flag("size", overrides.size), flag("density", density));
    let origin = Origin::Random { flags };

    let size = overrides.size.map_or_else(|| Size::new(RANDOM_SIZE.0, RANDOM_SIZE.1), Ok)?;
    let grid = Random::new(seed).soup(size, density.unwrap_or(RANDOM_DENSITY))?;
    let rule = overrides.rule.unwrap_or(Rule::LIFE);
    let board = Board::bounded(grid, overrides.edges == Some(Edges::Wrap), rule);
    let file = if overrides.edges == Some(Edges::None) {
        let plane = with_overrides(board, &Overrides { size: None, ..overrides })
            .map_err(|error| BoardError::Faulty(origin.to_string(), error))?;
        BoardFile::new(plane, Format::Rle)
    } else {
        BoardFile::new(board, Format::State)
    };
    let notice = Some(format!("The seed is {seed}. For these cells again: {origin}"));
    Ok(LoadedBoard { file, origin, path: None, notice })
}

/// Such as ` --size 8x8`, or nothing if there is no value.
fn flag(name: &str, value: Option<impl Display>) -> String {
    value.map(|value| format!(" --{name} {value}")).unwrap_or_default()
}

fn suggestion(path: &Path) -> String {
    let pattern = || path.to_str().and_then(patterns::suggest).map(String::from);
    match similar_file(path).or_else(pattern) {
        Some(name) => format!("did you mean {name}?"),
        None => "`life patterns` lists the library".into(),
    }
}

/// The file beside `path` whose name, with or without its extension, is nearly the same.
fn similar_file(path: &Path) -> Option<String> {
    const MAX_FILES: usize = 20_000;
    let typed = path.file_name()?.to_string_lossy().to_lowercase();
    let files = fs::read_dir(Path::new(".").join(path.parent()?)).ok()?.take(MAX_FILES).flatten();
    let files = files.filter(|file| file.file_type().is_ok_and(|kind| !kind.is_dir()));
    let files: BTreeSet<PathBuf> =
        files.map(|file| path.with_file_name(file.file_name())).collect();
    let spellings = files.iter().flat_map(|file| {
        [file.file_name(), file.file_stem()]
            .map(|name| (name.unwrap_or_default().to_string_lossy().to_lowercase(), file))
    });
    closest(&typed, spellings, (typed.len() / 4).min(2)).map(|file| printable_path(file))
}
