//! A spatial hash, which finds the rectangles near a place without looking at all the others.

use std::collections::HashMap;

use super::components::{Cell, overlap};
use crate::engine::board::Rectangle;

/// A bucket covers a square 2^this cells across.
const BUCKET_LEVEL: u32 = 5;

/// Numbered rectangles, each listed in every bucket that it overlaps.
#[derive(Default)]
pub(super) struct SpatialIndex {
    buckets: HashMap<Cell, Vec<(usize, Rectangle)>>,
}

impl SpatialIndex {
    pub(super) fn add(&mut self, number: usize, area: Rectangle) {
        for bucket in buckets(area) {
            self.buckets.entry(bucket).or_default().push((number, area));
        }
    }

    /// The numbers of the rectangles that overlap this one, in order.
    pub(super) fn overlapping(&self, area: Rectangle) -> Vec<usize> {
        let listed = buckets(area).filter_map(|bucket| self.buckets.get(&bucket));
        let found = listed.flatten().filter(|(_, other)| overlap(area, *other));
        let mut numbers: Vec<usize> = found.map(|&(number, _)| number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

fn buckets(area: Rectangle) -> impl Iterator<Item = Cell> {
    let span = |first: i64, last: i64| first >> BUCKET_LEVEL..=last >> BUCKET_LEVEL;
    let rows = span(area.top, area.bottom);
    rows.flat_map(move |row| span(area.left, area.right).map(move |col| (row, col)))
}
