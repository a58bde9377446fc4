//! A spatial hash, which finds the rectangles near a place without looking at all the others.

use std::collections::HashMap;

use crate::board::{Point, Rectangle};

/// A bucket covers a square 2^this cells across.
const BUCKET_LEVEL: u32 = 5;

/// Numbered rectangles, each listed in every bucket that it overlaps.
#[derive(Default)]
pub(super) struct SpatialIndex {
    buckets: HashMap<Point, Vec<(usize, Rectangle)>>,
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
        let found = listed.flatten().filter(|(_, other)| area.overlaps(*other));
        let mut numbers: Vec<usize> = found.map(|&(number, _)| number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}

fn buckets(area: Rectangle) -> impl Iterator<Item = Point> {
    let Rectangle { top, left, bottom, right } = area.zoomed_out(BUCKET_LEVEL);
    (top..=bottom).flat_map(move |row| (left..=right).map(move |col| Point { row, col }))
}
