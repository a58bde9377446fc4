//! Finds the things that are near a place, without looking at all the others.

use std::collections::HashMap;

use super::cells::{Cell, overlap};
use crate::engine::board::Rectangle;

/// A district is 2^this cells across.
const DISTRICT_LEVEL: u32 = 5;

/// Numbered windows, filed under each district that they reach into.
#[derive(Default)]
pub(super) struct Index {
    districts: HashMap<Cell, Vec<(usize, Rectangle)>>,
}

impl Index {
    pub(super) fn add(&mut self, number: usize, window: Rectangle) {
        for district in districts(window) {
            self.districts.entry(district).or_default().push((number, window));
        }
    }

    /// The numbers of the windows that overlap this one, in order.
    pub(super) fn overlapping(&self, window: Rectangle) -> Vec<usize> {
        let filed = districts(window).filter_map(|district| self.districts.get(&district));
        let found = filed.flatten().filter(|(_, other)| overlap(window, *other));
        let mut numbers: Vec<usize> = found.map(|&(number, _)| number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

fn districts(window: Rectangle) -> impl Iterator<Item = Cell> {
    let span = |first: i64, last: i64| first >> DISTRICT_LEVEL..=last >> DISTRICT_LEVEL;
    let rows = span(window.top, window.bottom);
    rows.flat_map(move |row| span(window.left, window.right).map(move |col| (row, col)))
}
