//! A bar chart in plain characters.

/// The rows of a chart, from the top, with a character for each bar.
///
/// `symbols` are the fillings of one row, from empty to full, and `levels` count those steps: a bar
/// that is two full rows high has the level `2 * (symbols.len() - 1)`.
pub(crate) fn bar_rows(levels: &[usize], height: usize, symbols: &[char]) -> Vec<String> {
    let steps = symbols.len() - 1;
    let row = |row: usize| {
        levels.iter().map(|level| symbols[level.saturating_sub(row * steps).min(steps)]).collect()
    };
    (0..height).rev().map(row).collect()
}
