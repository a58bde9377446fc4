//! The arguments that several commands share, so that each means the same everywhere.

use std::{
    env,
    io::{self, ErrorKind, IsTerminal},
    path::{Path, PathBuf},
};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};

use super::failure::Failure;
use crate::{
    board::{Edges, Rule, Size, random::parse_density},
    engine::{DEFAULT_MAX_MEMORY, Resources},
    files::{self, Consent},
    formats::{BoardRequest, Format, Hints, LoadedBoard, Overrides},
    game::board_init::board_init,
    ledger::LEDGER_FILE,
    terminal::{self, Prompter},
    text::{csv::CsvStyle, printable_path},
};

#[derive(Debug, Args)]
#[command(next_help_heading = "The board's world")]
pub(super) struct WorldArgs {
    /// A rule, such as B36/S23, B3/S2-i34q or HighLife, in place of the board's own
    #[arg(long)]
    rule: Option<Rule>,
    /// Beyond the last row and column: dead cells, the other side, or the infinite plane
    #[arg(long, value_parser = one_of([Edges::Dead, Edges::Wrap, Edges::None], Edges::name))]
    edges: Option<Edges>,
    /// The size of the world; the cells are centred in it
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,
    /// Fixes the cells of the board `random`
    #[arg(long)]
    seed: Option<u64>,
    /// The share of live cells in the board `random`, from 0 to 1 [default: 0.5]
    #[arg(long, value_parser = parse_density, allow_negative_numbers = true)]
    density: Option<f64>,
    /// The most memory for the infinite plane, and for copies of any board [default: 2G]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes)]
    max_memory: Option<u64>,
    /// The symbol of a live cell in the board's file, where that is in doubt
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    alive: Option<String>,
    /// The format of the board's file, where that is in doubt
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL, Format::name))]
    from: Option<Format>,
    /// Each pair in the board's file has its row first, and not its column
    #[arg(long)]
    row_first: bool,
}

impl WorldArgs {
    /// With no `source`, the request is for `state.txt`.
    pub(super) fn request(&self, source: Option<PathBuf>) -> BoardRequest {
        let Self { rule, edges, size, seed, density, max_memory, .. } = *self;
        let max_memory = max_memory.unwrap_or(DEFAULT_MAX_MEMORY);
        let overrides = Overrides { rule, edges, size, max_memory };
        let hints = Hints {
            extension: None,
            from: self.from,
            alive: self.alive.clone(),
            is_row_first: self.row_first,
        };
        BoardRequest { source, overrides, hints, seed, density, drawn: None }
    }

    pub(super) fn resources(&self) -> Resources {
        self.request(None).resources()
    }

    /// Loads a board, and prints its notice and warnings.
    pub(super) fn load(&self, source: PathBuf) -> Result<LoadedBoard, Failure> {
        let loaded = board_init(self.request(Some(source)))?;
        loaded.notice.iter().for_each(terminal::notice);
        loaded.warnings().for_each(terminal::warning);
        Ok(loaded)
    }
}

#[derive(Debug, Args)]
pub(super) struct WindowArg {
    /// How much of the board to show, around its centre
    #[arg(long, value_name = "ROWSxCOLS")]
    pub(super) window: Option<Size>,
}

#[derive(Debug, Args)]
pub(super) struct LedgerArg {
    /// The ledger [default: $LIFE_PLAYERS, or players.json]
    #[arg(long, global = true, value_name = "FILE")]
    players: Option<PathBuf>,
}

impl LedgerArg {
    pub(super) fn path(self) -> PathBuf {
        let from_environment = || env::var_os("LIFE_PLAYERS").filter(|path| !path.is_empty());
        self.players.unwrap_or_else(|| from_environment().unwrap_or(LEDGER_FILE.into()).into())
    }
}

#[derive(Debug, Args)]
pub(super) struct ForceArg {
    /// Replace a file that holds something else, without asking
    #[arg(long)]
    force: bool,
}

impl ForceArg {
    pub(super) fn consent(&self) -> Consent {
        if self.force { files::always } else { ask_to_replace }
    }
}

fn ask_to_replace(path: &Path) -> io::Result<()> {
    let can_ask = io::stdin().is_terminal() && io::stderr().is_terminal();
    let question = format!("{} holds something else. Replace it?", printable_path(path));
    if can_ask && Prompter::stdio().confirm(&question).unwrap_or(false) {
        return Ok(());
    }
    let reason = "it holds something else, and is unchanged. --force replaces it";
    Err(io::Error::new(ErrorKind::AlreadyExists, reason))
}

/// Another flag can conflict with both of these by naming the group `csv_output`.
#[derive(Debug, Args)]
#[group(id = "csv_output")]
pub(super) struct CsvArgs {
    /// Print CSV
    #[arg(long)]
    csv: bool,
    /// Print CSV with a byte order mark, which Excel needs to read names such as Zoë
    #[arg(long)]
    excel: bool,
}

impl CsvArgs {
    /// `None` if no CSV was asked for.
    pub(super) fn style(&self) -> Option<CsvStyle> {
        if self.excel { Some(CsvStyle::Excel) } else { self.csv.then_some(CsvStyle::Plain) }
    }
}

/// Parses a value by its name, which `--help` and the shell's completions can then list.
pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(name)).try_map(move |typed| {
        values
            .into_iter()
            .find(|&value| name(value) == typed)
            .ok_or("not one of the possible values")
    })
}

/// An amount of memory, such as `256M` or `4GiB`.
fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let unit_starts = text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len());
    let (number, unit) = text.split_at(unit_starts);
    let unit = unit.trim_end_matches("IB").trim_end_matches('B');
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as u64)
        }
        _ => Err("expected an amount of memory, such as 256M or 4G"),
    }
}
