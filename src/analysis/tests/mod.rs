//! Tests against the plain oracle and published figures, and the boards that they share.

mod census;
mod growth;
mod repeats;
mod settling;

use super::{Analysis, analyse};
use crate::{
    board::{Board, Grid, Macrocell, MacrocellBuilder, PlaneBuilder, Rule, Size},
    engine::{Progress, Resources},
    formats::{Overrides, patterns},
    oracle::{Cells, World, cells},
};

const MEMORY: u64 = 1 << 30;
/// It flies south-east.
const GLIDER: &str = ".O./..O/OOO";
/// It flies east.
const LIGHTWEIGHT: &str = "O..O./....O/O...O/.OOOO";
const BLOCK: &str = "OO/OO";

fn board(cells: &Cells, world: World, rule: Rule) -> Board {
    let mut board = match world {
        World::Plane => Board::plane(PlaneBuilder::new(MEMORY).finish().unwrap(), rule),
        World::Dead(rows, cols) | World::Torus(rows, cols) => {
            let grid = Grid::new(Size::new(rows as u64, cols as u64).unwrap()).unwrap();
            Board::bounded(grid, matches!(world, World::Torus(..)), rule)
        }
    };
    cells.iter().for_each(|&(row, col)| board.set(row, col, true).unwrap());
    board
}

fn plane(cells: &Cells) -> Board {
    board(cells, World::Plane, Rule::LIFE)
}

fn pattern(name: &str) -> Cells {
    let file = patterns::find(name).unwrap().read(&Overrides::default()).unwrap();
    file.board.live_cells().collect()
}

fn moved(cells: &Cells, down: i64, across: i64) -> Cells {
    cells.iter().map(|&(row, col)| (row + down, col + across)).collect()
}

/// Some pictures, each with its top left at a row and a column.
fn scene(pictures: &[(&str, i64, i64)]) -> Cells {
    pictures.iter().flat_map(|&(picture, row, col)| moved(&cells(picture), row, col)).collect()
}

/// A copy of the picture in every 8×8 block of a square 2^`level` cells across.
fn tiled(picture: &str, level: u32) -> Board {
    let mut builder = MacrocellBuilder::new(MEMORY);
    let block = builder.leaf(cells(picture).iter().map(|(row, col)| 1 << (8 * row + col)).sum());
    let double = |part: Macrocell, level| builder.node(level, [part; 4]).unwrap();
    let root = (4..=level).fold(block, double);
    Board::plane(builder.finish(root).unwrap(), Rule::LIFE)
}

fn analysed(board: &Board, limit: u64) -> Analysis {
    analyse(board, limit, Resources::default(), &Progress::default()).unwrap()
}
