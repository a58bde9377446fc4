//! Loads the board that was asked for: a file, standard input, a library pattern or random cells.

use std::{
    collections::BTreeSet,
    fmt::Display,
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    board::{Board, Edges, PlaneError, Quadtree, Rule, Size, SizeError, random::Random},
    check::probe::{PROBE_NAME, probe},
    engine::Resources,
    formats::{
        self, BoardFile, Format, Hints, LoadedBoard, Origin, Overrides, ReadError, apgcode_as_rle,
        patterns,
    },
    terminal::warn_if_given,
    text::{closest, io_reason, printable_path},
};

/// The game's board, in the current folder.
pub(crate) const STATE_FILE: &str = "state.txt";
const BUILT_IN_STATE: &str = include_str!("../../data/state.txt");

const RANDOM_SIZE: (u64, u64) = (20, 38);
const RANDOM_DENSITY: f64 = 0.5;

/// Which board to load, with any other rule, edges or size. Any path or name converts into one.
///
/// The default is `state.txt`, or the built-in copy where there is no such file.
#[derive(Debug, Clone, Default)]
pub struct BoardRequest {
    pub(crate) source: Option<PathBuf>,
    pub(crate) overrides: Overrides,
    pub(crate) hints: Hints,
    pub(crate) seed: Option<u64>,
    pub(crate) density: Option<f64>,
    /// A board that was drawn in the viewer, which stands in place of all the rest.
    pub(crate) drawn: Option<Arc<LoadedBoard>>,
}

impl<P: AsRef<Path>> From<P> for BoardRequest {
    fn from(source: P) -> Self {
        Self { source: Some(source.as_ref().into()), ..Self::default() }
    }
}

impl BoardRequest {
    /// Runs the board under this rule instead of its own.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.overrides.rule = Some(rule);
        self
    }

    /// Gives the board these edges instead of its own.
    pub fn edges(mut self, edges: Edges) -> Self {
        self.overrides.edges = Some(edges);
        self
    }

    /// Centres the cells on a board of this size. With `random`, it is the area filled.
    pub fn size(mut self, size: Size) -> Self {
        self.overrides.size = Some(size);
        self
    }

    /// Seeds the board `random`, so that it has the same cells each time.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// The threads and memory that the engines may use for this board.
    pub(crate) fn resources(&self) -> Resources {
        Resources { threads: None, max_memory: self.overrides.max_memory }
    }

    pub(crate) fn warn_of_unused_hints(&self) {
        let reason = "the board is not read from a file";
        warn_if_given("alive", self.hints.alive.as_ref(), reason);
        warn_if_given("from", self.hints.from, reason);
        warn_if_given("row-first", self.hints.is_row_first.then_some(""), reason);
    }

    pub(crate) fn reads_standard_input(&self) -> bool {
        self.source.as_deref() == Some(Path::new("-"))
    }
}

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

/// Loads a board from a path, `-` for standard input, a library name, an apgcode, `random` or `probe`.
///
/// An existing file wins over a name. Its format is recognised by its content.
pub fn board_init(request: impl Into<BoardRequest>) -> Result<LoadedBoard, BoardError> {
    let request = request.into();
    if let Some(drawn) = &request.drawn {
        return copy(drawn, request.overrides.max_memory);
    }
    let path = request.source.as_deref().unwrap_or(Path::new(STATE_FILE));
    // A broken link counts as a file, so that the built-in board never hides it.
    let is_file = path.symlink_metadata().is_ok() && !path.is_dir();
    if !is_file && !request.reads_standard_input() {
        request.warn_of_unused_hints();
    }
    if !is_file && path == Path::new("random") {
        return random(&request);
    }
    if request.seed.is_some() || request.density.is_some() {
        return Err(BoardError::NotRandom(printable_path(path)));
    }
    if !is_file && path == Path::new(PROBE_NAME) {
        return probe_board(&request);
    }
    let overrides = &request.overrides;
    if request.reads_standard_input() {
        let file = formats::read_with_hints(io::stdin().lock(), request.hints.clone(), overrides);
        return named("standard input", file, overrides);
    }
    if let Some(pattern) = path.to_str().filter(|_| !is_file).and_then(patterns::find) {
        let mut loaded = named(pattern.name, pattern.read(overrides), overrides)?;
        // The description says what the pattern does under its own rule.
        let own_rule = || pattern.read(&Overrides::default()).ok().map(|own| own.board.rule());
        if overrides.rule.is_some() && overrides.rule != own_rule() {
            loaded.file.drop_description();
        }
        return Ok(loaded);
    }
    if let Some(rle) = path.to_str().filter(|_| !is_file).and_then(apgcode_as_rle) {
        return named(
            &printable_path(path),
            formats::read(rle.as_bytes(), None, overrides),
            overrides,
        );
    }
    match File::open(path) {
        Ok(_) if path.is_dir() => {
            Err(BoardError::Unreadable(path.into(), io::Error::other("it is a folder")))
        }
        Ok(input) => {
            let hints = Hints { extension: Format::from_path(path), ..request.hints.clone() };
            let file = formats::check_length(input.metadata().map_or(0, |metadata| metadata.len()))
                .and_then(|()| formats::read_with_hints(input, hints, overrides));
            let board = named(&printable_path(path), file, overrides)?;
            Ok(LoadedBoard { path: Some(path.into()), ..board })
        }
        Err(error) if error.kind() != ErrorKind::NotFound || is_file => {
            Err(BoardError::Unreadable(path.into(), error))
        }
        Err(_) if request.source.is_none() => built_in_state(overrides),
        Err(_) => Err(BoardError::NotFound(path.into())),
    }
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
    let file = formats::with_overrides(plane, overrides).map(|board| BoardFile::new(board, format));
    named(name, file, &Overrides::default())
}

fn built_in_state(overrides: &Overrides) -> Result<LoadedBoard, BoardError> {
    let file = formats::read(BUILT_IN_STATE.as_bytes(), None, overrides);
    let notice = format!("There is no {STATE_FILE} in this folder, so this is the built-in copy.");
    Ok(LoadedBoard { notice: Some(notice), ..named("built-in", file, overrides)? })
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
pub(crate) fn probe_board(request: &BoardRequest) -> Result<LoadedBoard, BoardError> {
    if request.seed.is_some() || request.density.is_some() {
        return Err(BoardError::NotRandom(PROBE_NAME.into()));
    }
    let board = Board::bounded(probe(request.overrides.size)?, false, Rule::LIFE);
    let overrides = &request.overrides;
    let size = overrides.size.filter(|_| overrides.edges != Some(Edges::None));
    let board = formats::with_overrides(board, &Overrides { size, ..*overrides });
    named(PROBE_NAME, board.map(|board| BoardFile::new(board, Format::State)), overrides)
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
        let plane = formats::with_overrides(board, &Overrides { size: None, ..overrides })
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
    let files = BTreeSet::from_iter(files.map(|file| path.with_file_name(file.file_name())));
    let spellings = files.iter().flat_map(|file| {
        [file.file_name(), file.file_stem()]
            .map(|name| (name.unwrap_or_default().to_string_lossy().to_lowercase(), file))
    });
    closest(&typed, spellings, (typed.len() / 4).min(2)).map(|file| printable_path(file))
}
