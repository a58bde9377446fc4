//! The duel: two sides take turns to flip a cell, and Life goes on between their turns.
//!
//! `rules` is the game itself and `computer` its opponent. `play` runs a duel through a pipe, or on
//! the `screen` that `draw` paints. `record` writes a duel into the ledger, and replays it.

mod computer;
mod draw;
pub(crate) mod play;
pub(crate) mod record;
mod referee;
mod rules;
mod screen;
#[cfg(test)]
mod tests;

pub(crate) use computer::TOP_LEVEL;

use self::rules::{Outcome, Position, SIDE, Side, TURNS};
use crate::text::number::counted;

/// They must fit in three lines of a screen.
const RULES: [&str; 3] = [
    "Flip a cell: a live one dies, an empty one becomes yours. A generation passes.",
    "A newborn cell belongs to the side that has most of its three parents.",
    "Wipe out the other side, or have more cells after 30 turns. The edges are dead.",
];

/// Who plays O.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Opponent {
    Computer { level: u8 },
    Person(String),
}

/// One duel, as far as it has gone.
#[derive(Debug, Clone)]
struct Duel {
    /// Who plays X.
    player: String,
    opponent: Opponent,
    start: Position,
    flips: Vec<usize>,
}

impl Duel {
    fn position_after(&self, turns: usize) -> Position {
        self.flips[..turns].iter().fold(self.start, |position, &cell| position.after_turn(cell))
    }

    fn position(&self) -> Position {
        self.position_after(self.flips.len())
    }

    /// The position before the latest turn, and the cell that was flipped in it.
    fn last_turn(&self) -> Option<(Position, usize)> {
        let cell = *self.flips.last()?;
        Some((self.position_after(self.flips.len() - 1), cell))
    }

    fn is_over(&self) -> bool {
        self.position().outcome().is_some()
    }

    /// The computer's level, if it is to flip now.
    fn computers_turn(&self) -> Option<u8> {
        let Opponent::Computer { level } = self.opponent else { return None };
        (self.position().side_to_move() == Side::O && !self.is_over()).then_some(level)
    }

    /// The result if the duel ends here. Someone who leaves after their first flip has lost.
    fn result(&self) -> Option<Outcome> {
        if self.is_over() {
            return self.position().outcome();
        }
        let leaver = match self.opponent {
            Opponent::Computer { .. } => Side::X,
            Opponent::Person(_) => self.position().side_to_move(),
        };
        let first_turn = if leaver == Side::X { 1 } else { 2 };
        (self.flips.len() >= first_turn).then_some(Outcome::Won(leaver.other()))
    }

    fn offers_next_level(&self) -> bool {
        matches!(self.opponent, Opponent::Computer { level } if level < TOP_LEVEL)
            && self.position().outcome() == Some(Outcome::Won(Side::X))
    }

    fn name(&self, side: Side) -> String {
        match (side, &self.opponent) {
            (Side::X, _) => self.player.clone(),
            (Side::O, Opponent::Person(name)) => name.clone(),
            (Side::O, Opponent::Computer { level }) => format!("Level {level}"),
        }
    }

    /// Who has won, and why.
    fn describe_result(&self) -> String {
        let position = self.position();
        let winner = match self.result() {
            None => return "The duel was left before both had flipped, so nobody wins.".into(),
            Some(Outcome::Drawn) if position.count(Side::X) == 0 => {
                return "It is a draw: both sides died out together.".into();
            }
            Some(Outcome::Drawn) => {
                let cells = counted(position.count(Side::X), "cell");
                return format!("It is a draw: after {TURNS} turns each side has {cells}.");
            }
            Some(Outcome::Won(winner)) => winner,
        };
        let (name, loser) = (self.name(winner), self.name(winner.other()));
        let (more, fewer) = (position.count(winner), position.count(winner.other()));
        if !self.is_over() {
            format!("{name} wins: {loser} left the duel.")
        } else if fewer == 0 {
            format!(
                "{name} wins: after {}, {loser} has no cells.",
                counted(position.turns(), "turn")
            )
        } else {
            format!("{name} wins, by {more} cells to {fewer} after {TURNS} turns.")
        }
    }

    /// The latest flip, and what it changed.
    fn describe_last_turn(&self) -> Option<String> {
        let (before, cell) = self.last_turn()?;
        let name = self.name(before.side_to_move());
        let verb = if before.owner(cell).is_some() { "killed" } else { "placed" };
        Some(format!("{name} {verb} {}.", describe_flip(before, cell)))
    }
}

/// Such as `the O at row 2, column 5: X +1, O -3`. The numbers compare it with flipping nothing.
fn describe_flip(before: Position, cell: usize) -> String {
    let what = match before.owner(cell) {
        Some(owner) => format!("the {}", owner.letter()),
        None => format!("an {}", before.side_to_move().letter()),
    };
    let (with, without) = (before.after_turn(cell), before.next_generation());
    let [x, o] =
        [Side::X, Side::O].map(|side| with.count(side) as i32 - without.count(side) as i32);
    format!("{what} at row {}, column {}: X {x:+}, O {o:+}", cell / SIDE + 1, cell % SIDE + 1)
}

/// The cell at a row and a column that count from 1, if that is on the board.
fn cell_at(row: u64, col: u64) -> Option<usize> {
    let on_board = 1..=SIDE as u64;
    (on_board.contains(&row) && on_board.contains(&col))
        .then(|| SIDE * (row as usize - 1) + col as usize - 1)
}
