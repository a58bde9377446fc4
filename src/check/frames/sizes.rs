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
    let blocks = Vec::from_iter(
        styles.iter().take(MAX_STYLES).filter_map(|(style, _)| usual_block(style, &lines)),
    );
    // A few rows may fit some style by chance, and even follow from each other.
    let most = blocks.iter().map(|block| block.lines).max().unwrap_or(0);
    for &Block { height, cols, are_lids, .. } in
        blocks.iter().filter(|block| 4 * block.lines > 3 * most)
    {
        let lids = are_lids.iter().filter(|&&is_lid| is_lid).count();
        let heights = (height - lids..=height).rev().filter(|&rows| rows >= MIN_SIDE);
        for size in heights.filter_map(|rows| Size::new(rows as u64, cols as u64).ok()) {
            if !sizes.contains(&size) && sizes.len() < MAX_SIZES {
                sizes.push(size);
            }
        }
    }
    sizes
}

/// The runs of rows that have one height.
struct Block {
    height: usize,
    cols: usize,
    /// How many lines they have in all.
    lines: usize,
    /// Whether the first line, and the last, is of one symbol in every run.
    are_lids: [bool; 2],
}

/// The runs that hold the most rows.
fn usual_block(style: &Style, lines: &[Line]) -> Option<Block> {
    let mut style = style.clone();
    style.follows_prompts = true;
    let rows = Vec::from_iter(lines.iter().map(|line| {
        let row = style.read(&line.text, true);
        let starts_frame =
            line.follows_clearing || row.as_ref().is_some_and(|row| row.prompt_bytes > 0);
        (starts_frame, row.map(|row| row.is_mixed))
    }));
    let runs = rows.chunk_by(|a, b| a.1.is_some() == b.1.is_some() && !b.0);
    let mut by_height = BTreeMap::new();
    for run in runs.filter(|run| run.len() >= MIN_SIDE && run[0].1.is_some()) {
        let height = run.len();
        let block = by_height.entry(height).or_insert(Block {
            height,
            cols: style.cols,
            lines: 0,
            are_lids: [true; 2],
        });
        block.lines += height;
        block.are_lids[0] &= run[0].1 == Some(false);
        block.are_lids[1] &= run[height - 1].1 == Some(false);
    }
    by_height.into_values().max_by_key(|block| block.lines)
}
