//! Reads a drawing: its labels, its header, and then its rows.

use super::{
    frames::Frames,
    header,
    header::Claim,
    legend::Legend,
    line::{cleaned, has_word, is_separator, marks, starts_with_hash},
    row::{Dialect, Row},
    rows::Rows,
    sparse::{SparseRows, warn_of_skipped_number},
    style::{Style, sample},
};
use crate::{
    board::{Board, Rule},
    formats::{
        Format,
        error::{ErrorKind, Location, ReadError},
        preamble::Preamble,
        source::{Source, trim},
        symbols::{BLANK, Split},
    },
};

/// Reads a drawing, and says which format is most like it.
pub(in crate::formats) fn read(
    source: &mut Source,
    preamble: &mut Preamble,
) -> Result<(Board, Format), ReadError> {
    let alive = preamble.hints.alive.clone();
    let mut style = Style::of(source.ahead(), alive.as_deref());
    let mut claim = Claim::Nothing;
    if !skip_column_labels(source, &style, preamble)? && !preamble.is_list {
        claim = header::read(source, &style, &mut preamble.metadata)?;
    }
    if !matches!(claim, Claim::Nothing) {
        (preamble.separator_only_lines, preamble.blank_rows) = (0, (0, 0));
        skip_title(source, &style, claim)?;
        skip_column_labels(source, &style, preamble)?;
    }
    // Rows of spaces above the first live cell have been passed, but are part of the drawing.
    let (count, width) = preamble.blank_rows;
    let blank_row = if count > 0 && width < 1 << 10 { " ".repeat(width) + "\n" } else { "".into() };
    let text = blank_row + sample(source.ahead());
    // Two labelled rows are only recognised below the columns' labels, which have been passed.
    if !style.has_row_labels() || claim.header().is_some() {
        style = Style::below_header(&text, alive.as_deref(), claim.header());
    }
    style.guess.into_iter().for_each(|guess| preamble.metadata.warn(guess));
    if style.has_row_labels() {
        preamble.metadata.warn("the first column was read as labels for the rows, not as cells");
    }

    let may_be_many_rows = matches!(claim, Claim::Nothing) && style.may_be_many_rows(&text);
    let legend = Legend::new(&style.symbols, alive.as_deref())?;
    let mut reader =
        Reader { source, style, legend, frames: Frames::default(), has_colours: false };
    let is_sparse = reader.style.has_blank_cells()
        || reader.style.is_ragged
        || preamble.hints.from == Some(Format::Cells);
    let board = match is_sparse {
        true => reader.read_sparse(claim, preamble)?,
        false => reader.read_rectangle(claim, preamble)?,
    };
    let Reader { legend, frames, style, has_colours, .. } = reader;
    if has_colours && style.symbols.len() < 2 {
        preamble.metadata.warn("every cell has the same symbol, and their colours were ignored");
    }
    if may_be_many_rows && board.size().is_some_and(|size| size.rows() == 1) {
        preamble.metadata.warn("the cells were read as one row; each row needs a line of its own");
    }
    frames.warn(&mut preamble.metadata);
    legend.warn(|| board.population() > 0, &mut preamble.metadata);
    let format = if board.size().is_some() { legend.format() } else { Format::Cells };
    Ok((board, format))
}

fn skip_column_labels(
    source: &mut Source,
    style: &Style,
    preamble: &mut Preamble,
) -> Result<bool, ReadError> {
    let has_labels = !preamble.is_list && style.is_column_labels(source.line());
    if has_labels {
        preamble.metadata.warn("the first row was read as labels for the columns, not as cells");
        (preamble.separator_only_lines, preamble.blank_rows) = (0, (0, 0));
        source.skip_line()?;
    }
    Ok(has_labels)
}

/// Moves past a title between the header and the first row.
fn skip_title(source: &mut Source, style: &Style, claim: Claim) -> Result<(), ReadError> {
    let rest = source.ahead().trim_start_matches('\n');
    let line = rest.lines().next().unwrap_or("");
    let is_title = has_word(line)
        && !style.is_comment(line)
        && !style.is_row(line)
        && (style.has_blank_cells()
            || claim.header().is_none_or(|header| marks(line) as u64 != header.cols));
    if is_title {
        source.skip(|c| c == '\n')?;
        source.skip_line()?;
    }
    Ok(())
}

struct Reader<'a, 'b> {
    source: &'a mut Source<'b>,
    style: Style,
    legend: Legend,
    frames: Frames,
    has_colours: bool,
}

impl Reader<'_, '_> {
    fn read_rectangle(
        &mut self,
        claim: Claim,
        preamble: &mut Preamble,
    ) -> Result<Board, ReadError> {
        let has_header = claim.header().is_some();
        let mut dialect = Dialect::of(self.source.ahead(), &self.style, &self.legend, has_header);
        let mut rows = Rows::new(claim.header());
        if dialect.has_fields {
            (0..preamble.separator_only_lines).try_for_each(|_| rows.add_hollow())?;
        }
        while !self.source.has_ended() {
            let location = self.source.location();
            let is_plain = !self.style.is_decorated && dialect.starts_row(self.source.ahead());
            if !is_plain && self.skip_comment_or_border()? {
                continue;
            }
            let row = if self.style.is_decorated {
                Row::from_cells(&self.read_decorated_row()?, &mut rows.cells)?
            } else {
                let row = dialect.read_row(self.source, &mut self.legend, &mut rows.cells);
                row.map_err(|error| self.explain(error, location, !rows.is_empty()))?
            };
            rows.add(&row, location)?;
            if row.is_terminated {
                preamble.metadata.warn("the `,` or `;` at the end of a row was ignored");
            }
            if row.cells == 0 {
                self.frames.end_frame();
                self.source.skip(|c| c == '\n')?;
            } else {
                self.frames.add_row();
            }
        }
        if !has_header && dialect.spells_dead_cells {
            rows.settle_empty_fields(&mut preamble.metadata);
        }
        let grid = rows.into_grid(&mut preamble.metadata)?;
        match claim {
            Claim::Number(number) if number != grid.size().rows() as u64 => {
                warn_of_skipped_number(number, &mut preamble.metadata);
            }
            Claim::Nothing => {}
            // The header says how tall the board is, however its rows are grouped.
            _ => self.frames = Frames::default(),
        }
        Ok(Board::bounded(grid, false, Rule::LIFE))
    }

    fn read_sparse(&mut self, claim: Claim, preamble: &mut Preamble) -> Result<Board, ReadError> {
        let mut rows = SparseRows::new(preamble.overrides.max_memory);
        let (count, width) = preamble.blank_rows;
        if self.style.has_blank_cells() && !self.style.is_boxed && count > 0 {
            let spaces = " ".repeat(width);
            let width_of =
                |line: &str| self.style.layout.cells(line).map_or(0, |cells| cells.len());
            let blank_row = vec![self.legend.cell(BLANK)?; width_of(&spaces)];
            // Only rows as long as the first drawn one can be a rectangle's top.
            if blank_row.len() == width_of(&cleaned(self.source.line())) {
                (0..count).try_for_each(|_| rows.add(&blank_row, Location::START))?;
            }
        }
        while !self.source.has_ended() {
            let location = self.source.location();
            if self.source.ahead().starts_with('\n') && !self.style.is_boxed {
                rows.add(&[], location)?;
                self.source.skip_line()?;
            } else if !self.skip_comment_or_border()? {
                if self.style.has_blank_cells() && self.source.line().trim_end().contains('\t') {
                    preamble.metadata.warn("each tab was read as one dead cell");
                }
                let is_outside_box = self.style.is_boxed && trim(self.source.line()).is_empty();
                let cells = self.read_decorated_row()?;
                if !is_outside_box {
                    rows.add(&cells, location)?;
                }
                if self.style.is_boxed && !is_outside_box {
                    self.frames.add_row();
                }
            }
        }
        rows.into_board(claim, &self.style, &mut preamble.metadata)
    }

    /// Moves past this line if it is not a row, and says whether it did.
    fn skip_comment_or_border(&mut self) -> Result<bool, ReadError> {
        let line = self.source.line();
        if line.is_empty() {
            return Ok(false);
        }
        if self.style.symbols.len() == 1 && self.is_first_row_with_hash(line) {
            self.style.symbols.push("#".into());
        }
        if !self.style.is_comment(line) {
            let starts_with_symbol =
                line.matches(|c| !is_separator(c)).next().is_some_and(|it| self.style.has(it));
            if starts_with_symbol && !self.style.is_decorated
                || !self.style.is_border(&cleaned(line))
            {
                return Ok(false);
            }
            self.frames.end_frame();
        }
        self.source.skip_line()?;
        Ok(true)
    }

    /// Whether `#` turns out to be the second symbol, below the lines that the style came from.
    fn is_first_row_with_hash(&self, line: &str) -> bool {
        let is_dead = |symbol: &str| self.legend.known_cell(symbol) == Some(false);
        let is_row = || {
            let cells = Split::Characters.split(line);
            cells.len() >= self.style.width
                && cells.iter().all(|&cell| cell == "#" || is_dead(cell))
        };
        starts_with_hash(line)
            && (self.legend.known_cell("#").is_some()
                || self.legend.lacks_live_symbol() && is_row())
    }

    fn read_decorated_row(&mut self) -> Result<Vec<bool>, ReadError> {
        let location = self.source.location();
        if !self.source.load_line()? {
            return Err(location.error(ErrorKind::LineTooLong));
        }
        self.has_colours |= self.source.line().contains('\x1b');
        let line = cleaned(self.source.line());
        let mut cells = Vec::new();
        if self.style.has_blank_cells() || !trim(&line).is_empty() {
            let symbols = self.style.layout.cells(&line).or(trim(&line).is_empty().then(Vec::new));
            let misfit = || self.source.unexpected(self.source.line(), "a row like those above it");
            for symbol in symbols.ok_or_else(misfit)? {
                let cell = self.legend.cell(symbol).map_err(|kind| {
                    let offset = self.source.line().find(symbol).unwrap_or(0);
                    self.explain(self.source.location_at(offset).error(kind), location, true)
                });
                cells.push(cell?);
            }
        }
        self.source.skip_line()?;
        Ok(cells)
    }

    /// Replaces an error about one symbol, if the whole line that starts at `start` is text.
    fn explain(&self, error: ReadError, start: Location, is_below_rows: bool) -> ReadError {
        let line = self.source.line();
        let is_text = self.source.location() == start && is_below_rows && !self.style.is_row(line);
        if is_text && error.is_about_a_symbol() {
            return self.source.unexpected(
                trim(line),
                "another row; if this is a program's output with several frames, use `life check`",
            );
        }
        error
    }
}
