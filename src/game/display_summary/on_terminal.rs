//! The summary on a terminal: the result of the game, and below it all the players, in the fullest
//! tables that fit the screen.

use std::{io, path::Path};

use super::{games_lines, players_table::Players, write_tables};
use crate::{
    ledger::{LEDGER_FILE, Ledger, PlayerRecord, is_same_player},
    puzzle::{
        Standings,
        standings_table::{Rows, daily_result, standings_lines},
    },
    text::{
        date::Date,
        number::{counted, grouped, ordinal},
        printable, printable_path, shortened, word_wrap,
    },
};

/// An empty line, and the shell's prompt or the offer of the menu.
const ROWS_BELOW: usize = 2;

/// Lines that belong together. An empty line parts them from the next.
type Lines = Vec<String>;

/// Displays the summary on a screen of so many rows and columns, and returns the rows that it took.
pub(crate) fn display_to_fit(
    ledger: &Ledger,
    path: &Path,
    (rows, width): (usize, usize),
) -> io::Result<usize> {
    let (standings, this_game) = (Standings::replay(ledger.records()), ledger.this_game());
    let today = this_game.and_then(PlayerRecord::date).unwrap_or_else(Date::today);
    let players = Players::of(ledger, &standings, today);
    let attempt = this_game.filter(|game| !game.is_classic());
    let wrapped =
        |lines: Lines| Lines::from_iter(lines.iter().flat_map(|line| word_wrap(line, width)));
    let result = wrapped(match attempt {
        Some(attempt) => daily_result(&standings, attempt),
        None => Lines::from_iter(game_result(ledger, &players, path)),
    });

    let titled = |table: Lines, footer: Lines| match table[..] {
        [] => table,
        _ => [vec![shortened(&players.title(), width).into()], table, wrapped(footer)].concat(),
    };
    let one_column = players.in_one_column(width);
    let two_columns = players.in_two_columns(width).unwrap_or(one_column.clone());
    // Each choice is a list of tables, and the fullest comes first.
    let mut choices: Vec<Vec<Lines>> = Vec::new();
    if let Some(attempt) = attempt {
        for (table, each_side) in
            [(&one_column, rows), (&one_column, 2), (&two_columns, 2), (&two_columns, 0)]
        {
            let puzzle = standings_lines(&standings, Rows::OnePuzzle(attempt, each_side), width);
            choices.push(vec![titled(table.clone(), vec![]), puzzle]);
        }
    } else {
        if ledger.classic_games().count() < rows {
            let games = Lines::from_iter(games_lines(ledger.classic_games(), this_game, width));
            // With one player, or one game each, the games say it all.
            if (2..ledger.records().len()).contains(&players.all().len())
                || !standings.leaderboards.is_empty()
            {
                choices.push(vec![games.clone(), titled(one_column.clone(), vec![])]);
            }
            choices.push(vec![[games, wrapped(puzzle_players(&players))].concat()]);
        }
        let tables =
            [one_column, two_columns].map(|table| titled(table, vec![footer(ledger, path)]));
        choices.extend(tables.map(|table| vec![table]));
    }

    let height = |tables: &[Lines]| {
        let shown = tables.iter().chain([&result]).filter(|lines| !lines.is_empty());
        shown.map(|lines| lines.len() + 1).sum::<usize>().max(2) - 1
    };
    let fitting = choices.iter().find(|tables| height(tables) + ROWS_BELOW <= rows);
    let tables = match fitting {
        Some(tables) => [&[result.clone()][..], tables].concat(),
        // The top will scroll away, so the result goes below.
        None => [&choices[choices.len() - 1][..], std::slice::from_ref(&result)].concat(),
    };
    let height = height(fitting.unwrap_or(&tables));
    write_tables(io::stdout(), tables.into_iter().map(Lines::into_iter))?;
    Ok(height)
}

/// Such as `Ada: 12 generations, a personal best, 2nd of 6. Saved in players.json.`
fn game_result(ledger: &Ledger, players: &Players, path: &Path) -> Option<String> {
    let (game, me) =
        (ledger.this_game()?, players.all().iter().find(|player| players.is_me(player))?);
    let earlier =
        ledger.classic_games().rev().skip(1).filter(|it| is_same_player(&it.name, &game.name));
    let place = format!("{} of {}", ordinal(me.place), players.all().len());
    let standing = match earlier.map(PlayerRecord::generations).max() {
        Some(best) if best >= game.generations => {
            format!(". Your best, {}, is {place}", grouped(best))
        }
        _ => format!(", a personal best, {place}"),
    };
    let (name, score) = (printable(&game.name), counted(game.generations, "generation"));
    Some(format!("{name}: {score}{standing}. Saved in {}.", printable_path(path)))
}

/// A line that names the players whom a table of classic games leaves out, if there are any.
fn puzzle_players(players: &Players) -> Lines {
    let others = players.all().iter().filter(|player| player.games == 0);
    let names = Vec::from_iter(others.map(|player| printable(player.name))).join(", ");
    if names.is_empty() { vec![] } else { vec![format!("At puzzles only: {names}")] }
}

fn footer(ledger: &Ledger, path: &Path) -> String {
    let (name, games) = (printable_path(path), ledger.records().len() as u64);
    let flag = match &name {
        _ if path == LEDGER_FILE => String::new(),
        spaced if spaced.contains(' ') => format!(" --players \"{name}\""),
        _ => format!(" --players {name}"),
    };
    format!("{name} has {}. To see them all: life players{flag}", counted(games, "game"))
}
