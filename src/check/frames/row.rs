//! Reads a line as a row of cells: two symbols, at one stride.

use super::{
    Symbols,
    screen::{Line, Symbol},
};

/// The most columns from one cell to the next.
pub(super) const MAX_STRIDE: usize = 8;
/// Stands for the second symbol, where the example has only one.
const UNSEEN: Symbol = Symbol::plain('\0');

/// A line, with or without its colours. Beyond its end it is blank.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) line: &'a Line,
    pub(super) sees_colours: bool,
}

impl<'a> View<'a> {
    /// Colour may be all that tells cells apart, or may only decorate them.
    pub(super) fn all_of(line: &'a Line) -> impl Iterator<Item = Self> {
        let has_colours = line.symbols.iter().any(|symbol| symbol.colours != 0);
        let views = [false, true].map(|sees_colours| Self { line, sees_colours });
        views.into_iter().take(1 + usize::from(has_colours))
    }

    pub(super) fn len(self) -> usize {
        self.line.symbols.len()
    }

    pub(super) fn at(self, x: usize) -> Symbol {
        let symbol = self.line.symbols.get(x).copied().unwrap_or(Symbol::BLANK);
        if self.sees_colours { symbol } else { Symbol::plain(symbol.character) }
    }

    fn has(self, x: usize, tile: &[Symbol]) -> bool {
        tile.iter().enumerate().all(|(offset, &symbol)| self.at(x + offset) == symbol)
    }
}

/// Where a row's cells stand in its line, and how they are drawn.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RowStyle {
    /// The length of the line. `None` if dead cells at its end are left out.
    pub(super) length: Option<usize>,
    pub(super) sees_colours: bool,
    pub(super) x: usize,
    pub(super) cols: usize,
    /// A dead cell and a live one, each with what parts it from the next.
    pub(super) tiles: [Vec<Symbol>; 2],
    pub(super) margin: Margin,
}

/// What stands beside the cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Margin {
    /// Nothing that could be a cell.
    Plain,
    /// The row's number, which may look like a cell.
    Numbered,
    /// A wall on each side, in one of the cells' own symbols.
    Walled(Symbol),
}

pub(super) struct Row {
    pub(super) cells: Vec<bool>,
    /// The text before them, such as a question that no Enter ended.
    pub(super) prompt: String,
}

impl RowStyle {
    /// The style in which `example` has `cols` cells from `x` on, if it has.
    pub(super) fn of(example: View, x: usize, stride: usize, cols: usize) -> Option<Self> {
        let tile = |x: usize| (x..x + stride).map(|x| example.at(x)).collect::<Vec<Symbol>>();
        let last = x + (cols - 1) * stride;
        if last >= example.len() {
            return None;
        }
        let other = (x..=last).step_by(stride).find(|&other| example.at(other) != example.at(x));
        let mut tiles = [tile(x), tile(other.filter(|&other| other < last).unwrap_or(x))];
        tiles[1][0] = other.map_or(UNSEEN, |other| example.at(other));
        if other.is_some() {
            tiles.sort();
        }
        let (length, sees_colours) = (Some(example.len()), example.sees_colours);
        let mut style = Self { length, sees_colours, x, cols, tiles, margin: Margin::Plain };
        style.cells_at(example, x)?;
        let before = x.checked_sub(stride).map(|x| example.at(x));
        let is_number = |x: usize| example.at(x).character.is_ascii_digit();
        if let Some(wall) =
            before.filter(|&it| style.is_visible_cell(it) && it == example.at(last + stride))
        {
            style.margin = Margin::Walled(wall);
        } else if (0..x).any(|x| is_number(x) && !style.is_symbol(example.at(x))) {
            style.margin = Margin::Numbered;
        }
        Some(style)
    }

    pub(super) fn stride(&self) -> usize {
        self.tiles[0].len()
    }

    pub(super) fn has_blank_cells(&self) -> bool {
        self.is_symbol(Symbol::BLANK)
    }

    /// Whether it is plain where the row starts and ends.
    pub(super) fn has_sure_edges(&self) -> bool {
        self.length.is_some() && !matches!(self.margin, Margin::Walled(_))
    }

    pub(super) fn has_two_symbols(&self) -> bool {
        !self.is_symbol(UNSEEN)
    }

    /// The same, with the other symbol as the live one.
    pub(super) fn inverted(&self) -> Self {
        let [dead, alive] = self.tiles.clone();
        Self { tiles: [alive, dead], ..self.clone() }
    }

    pub(super) fn symbols(&self) -> Symbols {
        let alive = Some(self.tiles[1][0]).filter(|&alive| alive != UNSEEN);
        Symbols { dead: self.tiles[0][0].character, alive: alive.map(|it| it.character) }
    }

    /// Reads a whole row, and not a part of a wider one.
    pub(super) fn read(&self, line: &Line) -> Option<Row> {
        let view = View { line, sees_colours: self.sees_colours };
        let shift = self.length.map_or(0, |length| view.len().saturating_sub(length));
        if shift > 0
            && self.may_be_shifted(view, shift)
            && let Some(cells) = self.cells_at(view, self.x + shift)
        {
            return Some(Row { cells, prompt: line.text().chars().take(shift).collect() });
        }
        let cells = self.cells_at(view, self.x).filter(|_| self.has_clear_sides(view))?;
        Some(Row { cells, prompt: String::new() })
    }

    /// The cells from `x` on, whatever stands beside them.
    pub(super) fn cells_at(&self, view: View, x: usize) -> Option<Vec<bool>> {
        let last = x + (self.cols - 1) * self.stride();
        if self.length.is_some() && view.len() <= last {
            return None;
        }
        let cell = |x: usize| {
            let width = if x == last { 1 } else { self.stride() };
            self.tiles.iter().position(|tile| view.has(x, &tile[..width])).map(|index| index == 1)
        };
        (x..=last).step_by(self.stride()).map(cell).collect()
    }

    /// A question, or one more digit in its number, pushes a row to the right.
    fn may_be_shifted(&self, view: View, shift: usize) -> bool {
        let is_foreign = |symbol: Symbol| {
            symbol != Symbol::BLANK && !self.tiles.iter().any(|tile| tile.contains(&symbol))
        };
        let has_longer_number = self.margin == Margin::Numbered
            && shift <= 2
            && view.at(self.x + shift - 2.min(self.x + shift)).character.is_ascii_digit();
        has_longer_number || (0..shift).any(|x| is_foreign(view.at(x)))
    }

    /// Whether no more cells stand on either side.
    fn has_clear_sides(&self, view: View) -> bool {
        let after = self.x + self.cols * self.stride();
        let left = (0..self.x).rev().skip(self.stride() - 1).step_by(self.stride());
        let right = (after..view.len()).step_by(self.stride());
        let mut left = left.map(|x| view.at(x)).take_while(|&it| self.is_symbol(it));
        let mut right = right.map(|x| view.at(x)).take_while(|&it| self.is_symbol(it));
        let is_left_clear = match self.margin {
            Margin::Walled(wall) => return left.eq([wall]) && right.eq([wall]),
            Margin::Numbered => true,
            Margin::Plain => {
                !left.any(|it| self.is_visible_cell(it)) && !self.follows_a_ruled_cell(view)
            }
        };
        // Blanks that were printed may be dead cells of a wider board.
        let is_right_clear = !right.any(|it| self.length.is_some() || self.is_visible_cell(it));
        is_left_clear && is_right_clear
    }

    /// In a ruled grid, even a blank cell shows.
    fn follows_a_ruled_cell(&self, view: View) -> bool {
        let Some(before) = self.x.checked_sub(self.stride()) else { return false };
        let is_ruled = |tile: &[Symbol]| tile[1..].iter().any(|&it| it != Symbol::BLANK);
        self.tiles.iter().any(|tile| is_ruled(tile) && view.has(before, tile))
    }

    /// In another colour it is still a cell, unless colour is all that it has.
    fn is_symbol(&self, symbol: Symbol) -> bool {
        let mut own = self.tiles.iter().map(|tile| tile[0]);
        if symbol.character == ' ' {
            own.any(|own| own == symbol)
        } else {
            own.any(|own| own.character == symbol.character)
        }
    }

    fn is_visible_cell(&self, symbol: Symbol) -> bool {
        symbol != Symbol::BLANK && self.is_symbol(symbol)
    }
}
