//! Makes each flip of a duel, and keeps its record up to date.

use super::{Duel, computer::choose_flip};
use crate::{board::random::Random, ledger::recorder::Recorder, text::date::Date};

/// A duel in progress. From its first flip on, it is recorded however it ends.
pub(super) struct Referee<'a> {
    pub(super) duel: Duel,
    pub(super) random: &'a mut Random,
    pub(super) recorder: Recorder,
    pub(super) date: Date,
}

impl Referee<'_> {
    pub(super) fn flip(&mut self, cell: usize) {
        self.duel.flips.push(cell);
        self.recorder.set_record(self.duel.to_record(self.date));
    }

    pub(super) fn flip_for_computer(&mut self, level: u8) {
        let cell = choose_flip(self.duel.position(), level, &mut || self.random.next());
        self.flip(cell);
    }
}
