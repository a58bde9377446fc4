//! Shows the ledger: everyone's games, or on a terminal as much about them as fits.

mod games_table;

use std::{
    io::{self, BufWriter, IsTerminal, Write},
    path::Path,
};

use self::games_table::{Totals, write_games};
use super::read_players::read_players;
use crate::{
    ledger::{LEDGER_FILE, Ledger, PlayerRecord, is_same_player},
    puzzle::{
        Standings,
        standings_table::{Rows, write_standings},
    },
    terminal,
    text::{number::counted, printable_path, word_wrap},
};

/// The width of a pipe or a file.
const ANY_WIDTH: usize = usize::MAX;
/// The shell's prompt, and the line that the summary follows.
const OTHER_ROWS: usize = 2;
/// The latest games that are shown even if the players alone overflow the screen.
const MIN_LATEST_GAMES: usize = 3;

/// Writes every game in the ledger, oldest first, and the top of each puzzle's standings.
///
/// A game that has just been played is marked, and its table comes last, just above the prompt.
pub fn display_summary(out: impl Write, ledger: &Ledger) -> io::Result<()> {
    Tables::new(ledger, ANY_WIDTH).write_all_games(out)
}

/// What to show if standard output is a terminal that [`display_summary`] would not fit: narrower
/// rows, or each player once and the latest games. If it can, it leaves `rows_above` rows in view.
pub(super) fn shortened_summary(
    ledger: &Ledger,
    path: &Path,
    rows_above: usize,
) -> io::Result<Option<String>> {
    let Some((rows, width)) = terminal::screen_size() else { return Ok(None) };
    let rows = rows.saturating_sub(OTHER_ROWS);
    Tables::new(ledger, width).fitted(path, [rows.saturating_sub(rows_above), rows])
}

/// Shows the summary on standard output, [shortened](shortened_summary) if need be.
pub(crate) fn display_summary_to_fit(
    ledger: &Ledger,
    path: &Path,
    rows_above: usize,
) -> io::Result<()> {
    match shortened_summary(ledger, path, rows_above)? {
        None => display_summary(io::stdout(), ledger),
        Some(text) => io::stdout().write_all(text.as_bytes()),
    }
}

/// Shows the ledger that was just `saved`. Someone who leaves a puzzle untried has saved nothing,
/// and on a terminal gets the summary all the same.
pub(crate) fn show_summary(saved: Option<Ledger>, path: Option<&Path>) -> io::Result<()> {
    let ledger = saved.or_else(|| read_players(path.filter(|_| io::stdout().is_terminal())?).ok());
    ledger.zip(path).map_or(Ok(()), |(ledger, path)| display_summary_to_fit(&ledger, path, 0))
}

/// Writes every game, each player's games, total and best, and each puzzle's full standings.
/// With a `player`, it writes only that player's rows.
pub(crate) fn display_players(ledger: &Ledger, player: Option<&str>) -> io::Result<()> {
    let width = terminal::screen_size().map_or(ANY_WIDTH, |(_, width)| width);
    let standings = Table::Standings(player.map_or(Rows::All, Rows::Player));
    let tables = Tables { player, ..Tables::new(ledger, width) };
    tables.write(io::stdout(), &[Table::Games, Table::Totals, standings])
}

#[derive(Clone, Copy)]
enum Table<'a> {
    Games,
    Totals,
    Standings(Rows<'a>),
}

struct Tables<'a> {
    ledger: &'a Ledger,
    standings: Standings<'a>,
    /// Whose games to show, if not everyone's.
    player: Option<&'a str>,
    width: usize,
}

impl<'a> Tables<'a> {
    fn new(ledger: &'a Ledger, width: usize) -> Self {
        Self { ledger, standings: Standings::replay(ledger.records()), player: None, width }
    }

    fn games(&self) -> impl Iterator<Item = &'a PlayerRecord> + Clone {
        let is_shown =
            |game: &&PlayerRecord| self.player.is_none_or(|p| is_same_player(p, &game.name));
        self.ledger.classic_games().filter(is_shown)
    }

    fn write_all_games(&self, out: impl Write) -> io::Result<()> {
        let mut tables = [Table::Games, Table::Standings(Rows::Around(self.ledger.this_game()))];
        if self.ledger.this_game().is_some_and(PlayerRecord::is_classic) {
            tables.reverse();
        }
        self.write(out, &tables)
    }

    /// Writes those of `tables` that have rows, with an empty line between them.
    fn write(&self, out: impl Write, tables: &[Table]) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        let has_rows = |table: &&Table| match **table {
            Table::Games | Table::Totals => self.games().next().is_some(),
            Table::Standings(rows) => rows.any_in(&self.standings),
        };
        if !tables.iter().any(|table| has_rows(&table)) {
            writeln!(out, "No games have been played yet.")?;
        }
        for (index, &table) in tables.iter().filter(has_rows).enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            match table {
                Table::Games => {
                    write_games(&mut out, self.games(), self.ledger.this_game(), self.width)?;
                }
                Table::Totals => Totals::of(self.games()).write(&mut out, self.width)?,
                Table::Standings(rows) => {
                    write_standings(&mut out, &self.standings, rows, self.width)?;
                }
            }
        }
        out.flush()
    }

    /// The fullest summary that fits the first of `heights`, or else the second, or else the
    /// shortest that there is. `None` if nothing has to be left out.
    fn fitted(&self, path: &Path, heights @ [_, screen]: [usize; 2]) -> io::Result<Option<String>> {
        let count = self.games().count();
        let whole = (count <= screen).then(|| text(|out| self.write_all_games(out))).transpose()?;
        let totals = Totals::of(self.games());
        let players = [totals.in_one_column(self.width), totals.in_two_columns(self.width)];
        let footer = self.footer(path);
        let short = |players: &str, latest: usize| -> io::Result<String> {
            let gap = if players.is_empty() { "" } else { "\n" };
            Ok(format!("{players}{gap}{}{footer}", self.latest(latest, count)?))
        };
        let fits = |text: &str, height| text.lines().count() <= height;

        for height in heights {
            if let Some(whole) = whole.as_ref().filter(|whole| fits(whole, height)) {
                let uncut = text(|out| display_summary(out, self.ledger))?;
                return Ok((*whole != uncut).then(|| whole.clone()));
            }
            // Two columns are harder to read, so one is used if it leaves room for a few games.
            for (players, at_least) in players.iter().zip([MIN_LATEST_GAMES, 1]) {
                let spare = height.checked_sub(short(players, at_least)?.lines().count());
                if let Some(spare) = spare {
                    return short(players, at_least + spare).map(Some);
                }
            }
        }
        short(&players[1], MIN_LATEST_GAMES).map(Some)
    }

    /// The last `latest` of the `count` games, or the standings of the puzzle that was last played.
    fn latest(&self, latest: usize, count: usize) -> io::Result<String> {
        let this_game = self.ledger.this_game();
        let puzzle = this_game.filter(|game| !game.is_classic());
        text(|out| match puzzle.or(self.ledger.records().last().filter(|_| count == 0)) {
            Some(last) => {
                let rows = Rows::OnePuzzle { of: last, this_game, room: latest };
                write_standings(out, &self.standings, rows, self.width)
            }
            None => {
                let games = self.ledger.classic_games().rev().take(latest).collect::<Vec<_>>();
                write_games(out, games.into_iter().rev(), this_game, self.width)
            }
        })
    }

    fn footer(&self, path: &Path) -> String {
        let (name, games) = (printable_path(path), self.ledger.records().len() as u64);
        let flag = match &name {
            _ if path == LEDGER_FILE => String::new(),
            spaced if spaced.contains(' ') => format!(" --players \"{name}\""),
            _ => format!(" --players {name}"),
        };
        let line =
            format!("{name} has {}. To see them all: life players{flag}", counted(games, "game"));
        word_wrap(&line, self.width).join("\n") + "\n"
    }
}

fn text(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| String::from_utf8_lossy(&bytes).into_owned())
}
