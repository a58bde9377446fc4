//! Writes a duel as a record of the ledger, and finds out from the records who has won what. The
//! ledger is edited by hand, so a result comes from replaying the flips, and never from `result`.

use std::collections::HashMap;

use super::{
    Duel, Opponent, TOP_LEVEL, cell_at,
    rules::{Outcome, Position, SIDE, Side},
};
use crate::{
    ledger::{DuelKeys, Field, Ledger, PlayerRecord, is_same_player, player_key},
    text::{date::Date, printable},
};

/// What one player has earned in duels.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct DuelResults {
    /// The highest level of the computer that they have beaten, or 0.
    pub(crate) level: u8,
    /// Against people.
    pub(crate) won: u32,
    pub(crate) lost: u32,
}

/// What a replay finds wrong with a record.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Disagreement {
    #[error("it needs either another player as its opponent, or a level from 1 to {TOP_LEVEL}")]
    Opponent,
    #[error("its start is not ten rows of ten cells that are the same for both sides")]
    Start,
    #[error("its flips are not [row, col] pairs on the board that stop when the duel does")]
    Flips,
    #[error("its result is {:.20}, but by its flips it is {}", printable(.0), .1)]
    Result(String, &'static str),
}

impl Duel {
    pub(super) fn to_record(&self, date: Date) -> PlayerRecord {
        let (opponent, level) = match &self.opponent {
            Opponent::Person(name) => (Some(name.clone()), None),
            Opponent::Computer { level } => (None, Some(Field::Parsed(u64::from(*level)))),
        };
        let (start, result) = (self.start.rows("").join("/"), Some(self.result_word().into()));
        let pair = |cell: &usize| [(cell / SIDE + 1) as u64, (cell % SIDE + 1) as u64];
        PlayerRecord {
            duel: Some(Box::new(DuelKeys { opponent, level, start, result })),
            flips: Some(Field::Parsed(self.flips.iter().map(pair).collect())),
            ..PlayerRecord::new(self.player.clone(), date, self.flips.len() as u64)
        }
    }

    fn replay(record: &PlayerRecord, keys: &DuelKeys) -> Result<Self, Disagreement> {
        let level = keys.level.as_ref().and_then(Field::parsed);
        let opponent = match (&keys.opponent, level) {
            (Some(name), None) if !is_same_player(name, &record.name) => {
                Opponent::Person(name.clone())
            }
            (None, Some(&level)) if (1..=TOP_LEVEL.into()).contains(&level) => {
                Opponent::Computer { level: level as u8 }
            }
            _ => return Err(Disagreement::Opponent),
        };
        let start = Position::parse_start(&keys.start).ok_or(Disagreement::Start)?;
        let (mut position, mut flips) = (start, Vec::new());
        for &[row, col] in
            record.flips.as_ref().and_then(Field::parsed).ok_or(Disagreement::Flips)?
        {
            let cell = cell_at(row, col).filter(|_| position.outcome().is_none());
            let cell = cell.ok_or(Disagreement::Flips)?;
            position = position.after_turn(cell);
            flips.push(cell);
        }
        Ok(Self { player: record.name.clone(), opponent, start, flips })
    }

    /// From the side of X, whose record it is.
    fn result_word(&self) -> &'static str {
        match self.result() {
            Some(Outcome::Won(Side::X)) => "won",
            Some(Outcome::Won(Side::O)) => "lost",
            Some(Outcome::Drawn) => "drawn",
            None => "abandoned",
        }
    }
}

/// What is wrong with `record`, if it is of a duel.
pub(crate) fn disagreement(record: &PlayerRecord) -> Option<Disagreement> {
    let keys = record.duel.as_deref()?;
    let replayed = match Duel::replay(record, keys) {
        Ok(duel) => duel.result_word(),
        Err(disagreement) => return Some(disagreement),
    };
    let claimed = keys.result.clone().filter(|claimed| claimed != replayed)?;
    Some(Disagreement::Result(claimed, replayed))
}

/// Who won the duel of this record, and why.
pub(crate) fn describe_result(record: &PlayerRecord) -> Option<String> {
    let duel = Duel::replay(record, record.duel.as_deref()?).ok()?;
    Some(printable(&duel.describe_result()).into())
}

/// The results of everyone who has duelled, by [`player_key`].
pub(crate) fn duel_results(ledger: &Ledger) -> HashMap<String, DuelResults> {
    let mut players: HashMap<String, DuelResults> = HashMap::new();
    let duels = ledger.records().iter().filter_map(|it| Duel::replay(it, it.duel.as_deref()?).ok());
    for duel in duels {
        let result = duel.result();
        if let Opponent::Computer { level } = duel.opponent {
            let player = players.entry(player_key(&duel.player)).or_default();
            if result == Some(Outcome::Won(Side::X)) {
                player.level = player.level.max(level);
            }
            continue;
        }
        for side in [Side::X, Side::O] {
            let player = players.entry(player_key(&duel.name(side))).or_default();
            player.won += u32::from(result == Some(Outcome::Won(side)));
            player.lost += u32::from(result == Some(Outcome::Won(side.other())));
        }
    }
    players
}

/// The lowest level that `player` has not beaten, or the top one if they have beaten them all.
pub(crate) fn next_level(ledger: &Ledger, player: &str) -> u8 {
    let theirs = ledger.records().iter().filter(|record| is_same_player(&record.name, player));
    let duels = theirs.filter_map(|it| Duel::replay(it, it.duel.as_deref()?).ok());
    let won = duels.filter(|duel| duel.result() == Some(Outcome::Won(Side::X)));
    let beaten: Vec<Opponent> = won.map(|duel| duel.opponent).collect();
    (1..TOP_LEVEL)
        .find(|&level| !beaten.contains(&Opponent::Computer { level }))
        .unwrap_or(TOP_LEVEL)
}
