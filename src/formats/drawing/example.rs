//! Writes boards the way that some example file is laid out, for a program that reads that file.

use super::{edges, take_drawing, text};
use crate::{
    board::{Board, Grid, Rule, Size, probe::probe},
    formats::{header::Header, hints::Hints, overrides::Overrides, scan::offset_in},
};

/// Anything smaller may be some other data.
const MIN_SIDE: usize = 3;

/// The header, symbols and spacing of a drawing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct FileLayout {
    above: Vec<Piece>,
    /// What opens a row, parts its cells and ends it.
    row: [String; 3],
    /// Dead, then alive.
    symbols: [String; 2],
    below: String,
    line_end: &'static str,
    size: Option<Size>,
}

/// A part of the text above the rows.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Piece {
    Text(String),
    Rows,
    Cols,
}

impl FileLayout {
    /// `None` unless `text` is a drawing with a row to a line.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = &text.replace("\r\n", "\n");
        let (mut header, hints) = (Header::default(), Hints::default());
        let parts = text::take_apart(text, &mut header).ok()?;
        let drawing = take_drawing(text, parts, &mut header, &hints).ok()?;
        let board =
            edges::build(&drawing, &hints, &Overrides::default(), &mut header.notes).ok()?;
        let widest = drawing.rows.iter().max_by_key(|row| drawing.spacing.split(row).len())?;
        let cells: Vec<&str> = drawing.spacing.split(widest).iter().collect();
        if drawing.rows.len().min(cells.len()) < MIN_SIDE {
            return None;
        }
        let (rows, cols) = board.size().map_or((0, 0), |size| (size.rows(), size.cols()));
        let start = |part: &str| offset_in(text, part);
        let end = |part: &str| start(part) + part.len();
        let [first, second, last] = [cells[0], cells[1], cells[cells.len() - 1]].map(unpadded);
        let row = [
            &text[start_of_line(text, start(first))..start(first)],
            &text[end(first)..start(second)],
            &text[end(last)..end_of_line(text, end(last))],
        ];
        let below = end_of_line(text, end(drawing.rows.last()?));
        Some(Self {
            above: pieces(&text[..start_of_line(text, start(drawing.rows[0]))], rows, cols),
            row: row.map(String::from),
            symbols: both_symbols(drawing.legend.dead.first(), drawing.legend.live.first()),
            below: text.get(below + 1..).unwrap_or_default().into(),
            line_end,
            size: board.size(),
        })
        .filter(Self::reads_back)
    }

    /// Labels, a box or a list would not come out right at another size.
    fn reads_back(&self) -> bool {
        let size = self.is_for_squares().then(|| "8x8".parse().ok()).flatten();
        let Ok(grid) = probe(size) else { return false };
        let text = self.write(&grid).replace(self.line_end, "\n");
        let file = super::read(&text, &text, &Hints::default(), &Overrides::default());
        file.is_ok_and(|file| file.board == Board::bounded(grid, false, Rule::LIFE))
    }

    /// Whether the header has one number for both the rows and the columns.
    pub(crate) fn is_for_squares(&self) -> bool {
        self.above.contains(&Piece::Rows) && !self.above.contains(&Piece::Cols)
    }

    /// The size of the example.
    pub(crate) fn size(&self) -> Option<Size> {
        self.size
    }

    /// The other layout that the example may have, if it is a square with two numbers above it.
    pub(crate) fn with_columns_first(&self) -> Option<Self> {
        let mut other = self.clone();
        let place = |piece: Piece| self.above.iter().position(|it| *it == piece);
        other.above.swap(place(Piece::Rows)?, place(Piece::Cols)?);
        self.size.is_some_and(|size| size.rows() == size.cols()).then_some(other)
    }

    pub(crate) fn write(&self, grid: &Grid) -> String {
        let (size, [before, gap, after]) = (grid.size(), &self.row);
        let mut text = String::new();
        for piece in &self.above {
            text += &match piece {
                Piece::Text(text) => text.clone(),
                Piece::Rows => size.rows().to_string(),
                Piece::Cols => size.cols().to_string(),
            };
        }
        for row in 0..size.rows() {
            let symbol = |col: usize| &*self.symbols[usize::from(grid.get(row, col))];
            let cells: Vec<&str> = (0..size.cols()).map(symbol).collect();
            text += &format!("{before}{}{after}\n", cells.join(gap));
        }
        (text + &self.below).replace('\n', self.line_end)
    }
}

fn unpadded(cell: &str) -> &str {
    if cell.trim().is_empty() { cell } else { cell.trim() }
}

fn start_of_line(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

fn end_of_line(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |at| offset + at)
}

/// Finds the size in `header`. Where the example is a square, the rows are taken to come first.
fn pieces(header: &str, rows: usize, cols: usize) -> Vec<Piece> {
    let (mut pieces, mut wanted) = (Vec::new(), vec![(rows, Piece::Rows), (cols, Piece::Cols)]);
    for run in header.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let text = String::from_utf8_lossy(run);
        pieces.push(match wanted.iter().position(|(number, _)| text.parse() == Ok(*number)) {
            Some(index) => wanted.remove(index).1,
            None => Piece::Text(text.into()),
        });
    }
    pieces
}

/// An example that is all dead or all alive gets the usual partner for its symbol.
fn both_symbols(dead: Option<&&str>, live: Option<&&str>) -> [String; 2] {
    const PARTNERS: [[&str; 2]; 3] = [["0", "1"], [".", "*"], ["-", "X"]];
    let usual = PARTNERS.iter().find(|[d, l]| dead == Some(d) || live == Some(l));
    let [usual_dead, usual_live] = usual.unwrap_or(&PARTNERS[2]);
    [dead.unwrap_or(usual_dead), live.unwrap_or(usual_live)].map(|symbol| symbol.to_string())
}
