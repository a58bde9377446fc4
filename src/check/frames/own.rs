//! Finds the frames of a board that is not known. Rows are the lines that hold two symbols at one
//! stride, and frames are their blocks of one height.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashSet},
    ops::Range,
};

use super::{
    Frame, Symbols, grid_of, is_mixed,
    label::Caption,
    row::{Length, MAX_STRIDE, Margin, RowStyle, View},
    screen::{Line, Symbol},
};

const MIN_SIDE: usize = 3;
const MAX_HEIGHT: usize = 300;
const MAX_WIDTH: usize = 2000;
const MAX_EXAMPLES: usize = 300;
const ROWS_TO_FIND_HEIGHT: usize = 100;
const MAX_FRAMES: usize = 80;

/// One way to read an output. Either symbol may be the live one.
pub(in crate::check) struct OwnFrames {
    pub(in crate::check) frames: Vec<Frame>,
    pub(in crate::check) symbols: Symbols,
    /// Whether dead cells are not printed, so that the board may be larger than its live ones show.
    pub(in crate::check) has_unseen_edges: bool,
}

/// A row, and the index of its line.
type Row = (usize, Vec<bool>);

pub(in crate::check) fn own_frames(lines: &[Line]) -> Vec<OwnFrames> {
    let mut seen = HashSet::new();
    let mut examples: Vec<&Line> = lines.iter().filter(|it| seen.insert(&it.symbols)).collect();
    examples.retain(|line| line.symbols.len() <= MAX_WIDTH);
    examples.truncate(MAX_EXAMPLES);
    let mut readings = Vec::new();
    for style in best_styles(&examples).into_iter().chain(ragged_style(&examples)) {
        let rows = rows_in(lines, &style);
        let has_unseen_edges = style.is_ragged();
        let mut framings = vec![blocks(&rows, lines, true), blocks(&rows, lines, false)];
        framings.push(
            height_by_the_rules(&rows)
                .map_or(Vec::new(), |height| rows.chunks_exact(height).collect()),
        );
        framings.dedup();
        for blocks in framings.iter().filter(|blocks| !blocks.is_empty()) {
            let frames = frames_of(blocks, lines);
            readings.push(OwnFrames { frames, symbols: style.symbols(), has_unseen_edges });
        }
    }
    readings
}

/// The style that most cells are in, and any near tie. A runner-up is a part of the board, and
/// would fit false mistakes.
fn best_styles(examples: &[&Line]) -> Vec<RowStyle> {
    let mut votes: BTreeMap<RowStyle, usize> = BTreeMap::new();
    for view in examples.iter().flat_map(|line| View::all_of(line)) {
        for stride in 1..=MAX_STRIDE {
            for (x, cols) in (0..stride).flat_map(|offset| runs(view, offset, stride)) {
                let Some(style) = RowStyle::of(view, x, stride, cols) else { continue };
                let style = RowStyle { length: Length::Any, margin: Margin::Plain, ..style };
                *votes.entry(style).or_default() += cols * stride;
            }
        }
    }
    let mut votes: Vec<(RowStyle, usize)> = votes.into_iter().collect();
    votes.sort_by_key(|&(_, votes)| Reverse(votes));
    let most = votes.first().map_or(0, |&(_, votes)| votes);
    let best = votes.into_iter().take_while(|&(_, votes)| 10 * votes >= 9 * most);
    best.map(|(style, _)| style).take(4).collect()
}

/// The first column and the number of cells of each longest stretch that holds just two symbols.
/// `aabbacc` has the groups `aa`, `bb`, `a` and `cc`, and the stretches `aabba` and `acc`: one ends
/// where a group differs from the last but one.
fn runs(view: View, offset: usize, stride: usize) -> Vec<(usize, usize)> {
    let cells: Vec<Symbol> = (offset..view.len()).step_by(stride).map(|x| view.at(x)).collect();
    let mut groups: Vec<Range<usize>> = Vec::new();
    for same in cells.chunk_by(|a, b| a == b) {
        let start = groups.last().map_or(0, |last| last.end);
        groups.push(start..start + same.len());
    }
    let (mut runs, mut first) = (Vec::new(), 0);
    for next in 2..=groups.len() {
        if groups.get(next).is_none_or(|it| cells[it.start] != cells[groups[next - 2].start]) {
            let (start, end) = (groups[first].start, groups[next - 1].end);
            runs.push((offset + start * stride, end - start));
            first = next - 1;
        }
    }
    runs.retain(|&(_, cols)| cols >= MIN_SIDE);
    runs
}

/// For a program that prints only its live cells. Their columns give the stride and the width.
fn ragged_style(examples: &[&Line]) -> Option<RowStyle> {
    let (live, lines) = lines_of_one_symbol(examples)?;
    if lines.iter().all(|line| line.symbols.len() == lines[0].symbols.len()) {
        return None;
    }
    let places = lines.iter().flat_map(|line| line.symbols.iter().enumerate());
    let columns: BTreeSet<usize> = places.filter(|&(_, &it)| it == live).map(|(x, _)| x).collect();
    let (&x, &last) = (columns.first()?, columns.last()?);
    let fits = |stride: &usize| columns.iter().all(|other| (other - x).is_multiple_of(*stride));
    let stride = (1..=MAX_STRIDE).rfind(fits)?;
    let dead = vec![Symbol::BLANK; stride];
    let live = [&[live], &dead[1..]].concat();
    let cols = (last - x) / stride + 1;
    let style = RowStyle {
        length: Length::Ragged,
        sees_colours: true,
        x,
        cols,
        dead,
        live,
        margin: Margin::Plain,
    };
    (cols >= MIN_SIDE).then_some(style)
}

/// The symbol that most often has a line to itself, apart from spaces, and those lines.
fn lines_of_one_symbol<'a>(examples: &[&'a Line]) -> Option<(Symbol, Vec<&'a Line>)> {
    let mut lines_of: BTreeMap<Symbol, Vec<&Line>> = BTreeMap::new();
    for &line in examples {
        let mut visible = line.symbols.iter().filter(|&&it| it != Symbol::BLANK);
        if let Some(first) = visible.next()
            && visible.all(|other| other == first)
        {
            lines_of.entry(*first).or_default().push(line);
        }
    }
    lines_of.into_iter().max_by_key(|(_, lines)| lines.len())
}

fn rows_in(lines: &[Line], style: &RowStyle) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let view = View { line, sees_colours: style.sees_colours };
        // A question that no Enter ended may stand before the first row.
        let after_prompt = || {
            let length = lines.get(index + 1)?.symbols.len();
            let shift = view.len().checked_sub(length)?;
            if style.is_ragged() { None } else { style.cells_at(view, style.x + shift) }
        };
        let cells = style.cells_at(view, style.x).or_else(after_prompt);
        rows.extend(cells.map(|cells| (index, cells)));
    }
    rows
}

/// The blocks of the height that most rows are in. With `by_page`, a page's end also ends a block.
fn blocks<'a>(rows: &'a [Row], lines: &[Line], by_page: bool) -> Vec<&'a [Row]> {
    let lines_per_row = most_common(rows.windows(2).map(|pair| pair[1].0 - pair[0].0));
    let are_together = |(above, _): &Row, (below, _): &Row| {
        let is_parted_by_page = by_page && lines[*above].page != lines[*below].page;
        Some(below - above) == lines_per_row && !is_parted_by_page
    };
    let mut blocks: Vec<&[Row]> = rows.chunk_by(are_together).collect();
    blocks.retain(|block| block.iter().any(|(_, row)| is_mixed(row)) || block.len() >= MIN_SIDE);
    let drawn = blocks.iter().filter(|block| block.iter().any(|(_, row)| is_mixed(row)));
    let height = most_common(drawn.flat_map(|block| std::iter::repeat_n(block.len(), block.len())));
    blocks.retain(|block| {
        Some(block.len()) == height && (MIN_SIDE..=MAX_HEIGHT).contains(&block.len())
    });
    blocks
}

/// The height of frames that have nothing between them. Any three rows settle what their middle row
/// becomes, and that new row stands one frame further down.
fn height_by_the_rules(rows: &[Row]) -> Option<usize> {
    let mut heights = Vec::new();
    for (top, three) in rows.windows(3).take(ROWS_TO_FIND_HEIGHT).enumerate() {
        for live in [false, true] {
            let next = middle_row_of_next_generation(three, live);
            // A dead row would be found anywhere.
            if !next.contains(&live) {
                continue;
            }
            for height in MIN_SIDE..MAX_HEIGHT {
                let below = rows.get(top + 1 + height);
                if below.is_some_and(|(_, row)| row[1..].starts_with(&next)) {
                    heights.push(height);
                }
            }
        }
    }
    most_common(heights.into_iter())
}

/// Without its two ends, which depend on the edges.
fn middle_row_of_next_generation(three: &[Row], live: bool) -> Vec<bool> {
    let next = |col: usize| {
        let block = three.iter().flat_map(|(_, row)| &row[col - 1..=col + 1]);
        let count = block.filter(|&&cell| cell == live).count();
        let lives = count == 3 || (count == 4 && three[1].1[col] == live);
        lives == live
    };
    (1..three[1].1.len() - 1).map(next).collect()
}

/// The least of them, in a tie.
fn most_common(numbers: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for number in numbers {
        *counts.entry(number).or_default() += 1;
    }
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count)).map(|(number, _)| number)
}

fn frames_of(blocks: &[&[Row]], lines: &[Line]) -> Vec<Frame> {
    let (mut frames, mut next_line) = (Vec::new(), 0);
    for block in blocks.iter().take(MAX_FRAMES) {
        let (first, last) = (block[0].0, block[block.len() - 1].0);
        let mut caption = Caption::default();
        for line in &lines[next_line..first] {
            caption.add_line(&line.text());
        }
        next_line = last + 1;
        let rows: Vec<Vec<bool>> = block.iter().map(|(_, row)| row.clone()).collect();
        let Line { answers, is_redrawn, .. } = lines[last];
        let frame = |cells| Frame { cells, line: None, caption, answers, is_redrawn, damage: None };
        frames.extend(grid_of(&rows).map(frame));
    }
    frames
}
