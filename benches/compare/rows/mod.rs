//! The rows of the table, a file for each kind of work.

mod check;
mod collection;
mod duel;
mod fate;
mod ledger;
mod plane;
mod printing;
mod quiet;
mod reading;
mod soups;
mod viewer;

use crate::{Result, bench::Bench, outcome::Outcome};

pub(crate) struct Row {
    /// A word to choose the row by.
    pub(crate) name: &'static str,
    pub(crate) work: &'static str,
    pub(crate) measure: fn(&Bench) -> Result<Outcome>,
}

pub(crate) fn all() -> impl Iterator<Item = &'static Row> {
    [
        collection::ROWS,
        soups::ROWS,
        quiet::ROWS,
        plane::ROWS,
        reading::ROWS,
        printing::ROWS,
        ledger::ROWS,
        duel::ROWS,
        fate::ROWS,
        viewer::ROWS,
        check::ROWS,
    ]
    .into_iter()
    .flatten()
}
