//! Reads a line as a row of cells: two symbols, at one stride.
//!
//! ```text
//! 12 | X | . | X |
//!      ^   ^          x is 5, the stride is 4, and the margin is numbered
//! ```
//!
//! A tile is a symbol with the gap after it: here `X | ` is the live one, and `. | ` the dead one.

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
    pub(super) length: Length,
    pub(super) sees_colours: bool,
    /// The column of the first cell.
    pub(super) x: usize,
    pub(super) cols: usize,
    pub(super) dead: Tile,
    pub(super) live: Tile,
    pub(super) margin: Margin,
}

/// A cell's symbol, and what parts it from the next cell.
pub(super) type Tile = Vec<Symbol>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Length {
    /// Dead cells at the end of a line are left out.
    Ragged,
    /// Every cell is printed, in a line of this length.
    Of(usize),
    /// Every cell is printed, in a line of any length.
    Any,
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
        let last = x + (cols - 1) * stride;
        if last >= example.len() {
            return None;
        }
        let [dead, live] = two_tiles(example, x, last, stride);
        let (length, sees_colours) = (Length::Of(example.len()), example.sees_colours);
        let style = Self { length, sees_colours, x, cols, dead, live, margin: Margin::Plain };
        style.cells_at(example, x)?;
        Some(Self { margin: style.margin_in(example), ..style })
    }

    fn margin_in(&self, example: View) -> Margin {
        let before = self.places_to_the_left().next().map(|place| example.at(place));
        if let Some(wall) = before
            && self.is_visible_cell(wall)
            && wall == example.at(self.end())
        {
            return Margin::Walled(wall);
        }
        let mut margin = (0..self.x).map(|place| example.at(place));
        let has_number = margin.any(|it| it.character.is_ascii_digit() && !self.is_symbol(it));
        if has_number { Margin::Numbered } else { Margin::Plain }
    }

    pub(super) fn stride(&self) -> usize {
        self.dead.len()
    }

    /// Where one more cell would stand.
    fn end(&self) -> usize {
        self.x + self.cols * self.stride()
    }

    /// Where more cells would stand before the first, the nearest first.
    fn places_to_the_left(&self) -> impl Iterator<Item = usize> {
        (1..=self.x / self.stride()).map(|cells| self.x - cells * self.stride())
    }

    fn tiles(&self) -> [&Tile; 2] {
        [&self.dead, &self.live]
    }

    pub(super) fn is_ragged(&self) -> bool {
        self.length == Length::Ragged
    }

    pub(super) fn has_blank_cells(&self) -> bool {
        self.is_symbol(Symbol::BLANK)
    }

    /// Whether it is plain where the row starts and ends.
    pub(super) fn has_sure_edges(&self) -> bool {
        !self.is_ragged() && !matches!(self.margin, Margin::Walled(_))
    }

    pub(super) fn has_two_symbols(&self) -> bool {
        !self.is_symbol(UNSEEN)
    }

    /// The same, with the other symbol as the live one.
    pub(super) fn inverted(&self) -> Self {
        Self { dead: self.live.clone(), live: self.dead.clone(), ..self.clone() }
    }

    pub(super) fn symbols(&self) -> Symbols {
        let alive = Some(self.live[0]).filter(|&alive| alive != UNSEEN);
        Symbols { dead: self.dead[0].character, alive: alive.map(|it| it.character) }
    }

    /// Reads a whole row, and not a part of a wider one.
    pub(super) fn read(&self, line: &Line) -> Option<Row> {
        let view = View { line, sees_colours: self.sees_colours };
        let shift = match self.length {
            Length::Of(length) => view.len().saturating_sub(length),
            Length::Ragged | Length::Any => 0,
        };
        if shift > 0
            && self.may_be_shifted(view, shift)
            && let Some(cells) = self.cells_at(view, self.x + shift)
        {
            return Some(Row { cells, prompt: line.text().chars().take(shift).collect() });
        }
        let cells = self.cells_at(view, self.x).filter(|_| self.has_clear_sides(view))?;
        Some(Row { cells, prompt: String::new() })
    }

    /// The cells from column `first` on, whatever stands beside them.
    pub(super) fn cells_at(&self, view: View, first: usize) -> Option<Vec<bool>> {
        let last = first + (self.cols - 1) * self.stride();
        if !self.is_ragged() && view.len() <= last {
            return None;
        }
        let mut cells = Vec::new();
        for place in (first..=last).step_by(self.stride()) {
            // The last cell need not have a gap after it.
            let width = if place == last { 1 } else { self.stride() };
            let is_dead = view.has(place, &self.dead[..width]);
            if !is_dead && !view.has(place, &self.live[..width]) {
                return None;
            }
            cells.push(!is_dead);
        }
        Some(cells)
    }

    /// A question, or one more digit in its number, pushes a row to the right.
    fn may_be_shifted(&self, view: View, shift: usize) -> bool {
        let last_digit = view.at((self.x + shift).saturating_sub(2));
        let has_longer_number =
            self.margin == Margin::Numbered && shift <= 2 && last_digit.character.is_ascii_digit();
        has_longer_number || (0..shift).any(|place| self.is_foreign(view.at(place)))
    }

    fn is_foreign(&self, symbol: Symbol) -> bool {
        symbol != Symbol::BLANK && !self.dead.contains(&symbol) && !self.live.contains(&symbol)
    }

    /// Whether no more cells stand on either side.
    fn has_clear_sides(&self, view: View) -> bool {
        let left = self.cells_in(view, self.places_to_the_left());
        let right = self.cells_in(view, (self.end()..view.len()).step_by(self.stride()));
        match self.margin {
            Margin::Walled(wall) => left == [wall] && right == [wall],
            Margin::Numbered => self.is_right_clear(&right),
            Margin::Plain => self.is_left_clear(view, &left) && self.is_right_clear(&right),
        }
    }

    /// The symbols at `places`, for as long as they could be cells.
    fn cells_in(&self, view: View, places: impl Iterator<Item = usize>) -> Vec<Symbol> {
        places.map(|place| view.at(place)).take_while(|&it| self.is_symbol(it)).collect()
    }

    /// Blanks may only indent the row.
    fn is_left_clear(&self, view: View, cells: &[Symbol]) -> bool {
        cells.iter().all(|&cell| cell == Symbol::BLANK) && !self.follows_a_ruled_cell(view)
    }

    /// Blanks that were printed may be dead cells of a wider board.
    fn is_right_clear(&self, cells: &[Symbol]) -> bool {
        if self.is_ragged() {
            cells.iter().all(|&cell| cell == Symbol::BLANK)
        } else {
            cells.is_empty()
        }
    }

    /// In a ruled grid, even a blank cell shows.
    fn follows_a_ruled_cell(&self, view: View) -> bool {
        let Some(before) = self.places_to_the_left().next() else { return false };
        let is_ruled = |tile: &[Symbol]| tile[1..].iter().any(|&it| it != Symbol::BLANK);
        self.tiles().into_iter().any(|tile| is_ruled(tile) && view.has(before, tile))
    }

    /// In another colour it is still a cell, unless colour is all that it has.
    fn is_symbol(&self, symbol: Symbol) -> bool {
        let mut own = self.tiles().into_iter().map(|tile| tile[0]);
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

/// The tiles of the cell at `first`, and of the next that differs from it, up to `last`.
fn two_tiles(example: View, first: usize, last: usize, stride: usize) -> [Tile; 2] {
    let tile_at =
        |start: usize| -> Tile { (start..start + stride).map(|x| example.at(x)).collect() };
    let mut places = (first..=last).step_by(stride);
    let mut tiles = [tile_at(first), tile_at(first)];
    match places.find(|&place| example.at(place) != example.at(first)) {
        None => {
            tiles[1][0] = UNSEEN;
            return tiles;
        }
        // The last cell may have no gap after it, so it borrows the first one's.
        Some(other) if other == last => tiles[1][0] = example.at(last),
        Some(other) => tiles[1] = tile_at(other),
    }
    // Rows in the same symbols must have the same style, whichever symbol they start with.
    tiles.sort();
    tiles
}
