//! Guesses how large the frames of an output are, where nothing says.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    SAMPLE_BYTES,
    lines::{Line, Lines},
    style::Style,
};
use crate::board::Size;

const MAX_LINES: usize = 400;
/// How many styles are tried, and how many sizes come of them.
const MAX_STYLES: usize = 12;
const MAX_SIZES: usize = 6;
const MIN_SIDE: usize = 3;

/// The sizes of the blocks of rows in `output`, with and without lines that may be a box's lids.
pub(in crate::check) fn likely_sizes(output: &[u8]) -> Vec<Size> {
    let Ok(mut reader) = Lines::new(output, SAMPLE_BYTES) else { return Vec::new() };
    let lines = Vec::from_iter(std::iter::from_fn(|| reader.next().ok()?).take(MAX_LINES));
    let mut styles = Vec::<(Style, usize)>::new();
    // Long lines are prose or noise, and finding their styles is slow.
    for line in lines.iter().filter(|line| line.text.len() < 2000).step_by(lines.len() / 40 + 1) {
        for style in
            Style::of_whole_line(&line.text).into_iter().filter(|style| style.cols >= MIN_SIDE)
        {
            match styles.iter_mut().find(|(known, _)| *known == style) {
                Some((_, votes)) => *votes += 1,
                None => styles.push((style, 1)),
            }
        }
    }
    styles.sort_by_key(|&(_, votes)| Reverse(votes));
    let mut sizes = Vec::new();
    for (style, _) in styles.iter().take(MAX_STYLES) {
        let Some((height, lids)) = usual_block(style, &lines) else { continue };
        let heights = (height - lids..=height).rev().filter(|&rows| rows >= MIN_SIDE);
        for size in heights.filter_map(|rows| Size::new(rows as u64, style.cols as u64).ok()) {
            if !sizes.contains(&size) && sizes.len() < MAX_SIZES {
                sizes.push(size);
            }
        }
    }
    sizes
}

/// The height of the blocks that hold the most rows, and how many of their first and last lines are
/// of one symbol in every block.
fn usual_block(style: &Style, lines: &[Line]) -> Option<(usize, usize)> {
    let rows =
        Vec::from_iter(lines.iter().map(|line| {
            (line.follows_clearing, style.read(&line.text, true).map(|row| row.is_mixed))
        }));
    let blocks = rows.chunk_by(|a, b| a.1.is_some() == b.1.is_some() && !b.0);
    let mut by_height = BTreeMap::<usize, (usize, [bool; 2])>::new();
    for block in blocks.filter(|block| block.len() >= MIN_SIDE && block[0].1.is_some()) {
        let (rows, are_lids) = by_height.entry(block.len()).or_insert((0, [true; 2]));
        *rows += block.len();
        are_lids[0] &= block[0].1 == Some(false);
        are_lids[1] &= block[block.len() - 1].1 == Some(false);
    }
    let (height, (_, are_lids)) = by_height.into_iter().max_by_key(|&(_, (rows, _))| rows)?;
    Some((height, are_lids.iter().filter(|&&is_lid| is_lid).count()))
}
