//! Where the cells stand on a line.

use super::{BLANK, Split, labels::split_row_label};

/// How every row of a drawing is set out.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(crate) split: Split,
    pub(crate) labels: RowLabels,
    /// How many symbols stand before the first cell: 1 in ` X   X`.
    pub(crate) indent: usize,
    /// How many symbols each cell takes: 2 in `X   X` and in `██░░██`, and 4 in `[X] [ ] [X]`.
    pub(crate) pitch: usize,
    /// What may stand between two cells, apart from blanks: `[]` in `[X] [ ] [X]`.
    pub(crate) between: &'static str,
    /// The visible symbols before and after the cells: `#` and `#` in `# . X . #`.
    pub(crate) margins: [String; 2],
}

/// Whether each row starts with a number or a letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum RowLabels {
    None,
    /// The cells start just after the label: `9: X.` and `10: .X`.
    Adjoining,
    /// The cells keep their columns: `9  X.` and `10 .X`.
    Aligned,
}

impl Layout {
    /// Rows of nothing but cells.
    pub(crate) fn plain(split: Split) -> Self {
        let margins = Default::default();
        Self { split, labels: RowLabels::None, indent: 0, pitch: 1, between: "", margins }
    }

    /// The row's label, and all the symbols after it.
    pub(crate) fn symbols<'a>(&self, line: &'a str) -> Option<(&'a str, Vec<&'a str>)> {
        if self.labels == RowLabels::None {
            return Some(("", self.split.split(line)));
        }
        let (label, rest) = split_row_label(line)?;
        let blanks = if self.labels == RowLabels::Aligned { line.len() - rest.len() } else { 0 };
        Some((label, [vec![BLANK; blanks], self.split.split(rest)].concat()))
    }

    /// The symbol of each cell, if `line` is set out this way. Blank cells at its end may be missing.
    pub(crate) fn cells<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        let (_, mut symbols) = self.symbols(line)?;
        let before = symbols.drain(..self.indent.min(symbols.len()));
        if before.filter(|&symbol| symbol != BLANK).collect::<String>() != self.margins[0] {
            return None;
        }
        let mut after = self.margins[1].as_str();
        while !after.is_empty() {
            after = after.strip_suffix(symbols.pop()?.trim())?;
        }
        let is_gap =
            |gap: &str, cell: &str| gap == BLANK || gap == cell || self.between.contains(gap);
        let cell = |group: &[&'a str]| {
            let (cell, gaps) = group.split_first()?;
            gaps.iter().all(|gap| is_gap(gap, cell)).then_some(*cell)
        };
        if self.pitch == 1 { Some(symbols) } else { symbols.chunks(self.pitch).map(cell).collect() }
    }
}
