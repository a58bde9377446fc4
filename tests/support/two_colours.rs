//! The rules of a duel, written as plainly as they are stated.

/// Ten rows of `X`, `O` and `-`.
pub(crate) type Grid = Vec<Vec<char>>;

pub(crate) fn count(grid: &Grid, side: char) -> usize {
    grid.iter().flatten().filter(|&&cell| cell == side).count()
}

/// `side` flips the cell at `row`, `col`, counted from 0, and a generation passes.
pub(crate) fn turn(grid: &Grid, side: char, (row, col): (usize, usize)) -> Grid {
    let mut grid = grid.clone();
    grid[row][col] = if grid[row][col] == '-' { side } else { '-' };
    let mut next = grid.clone();
    for (row, col) in (0..100usize).map(|cell| (cell / 10, cell % 10)) {
        let (mut xs, mut os) = (0, 0);
        for (r, cells) in grid.iter().enumerate().take(row + 2).skip(row.saturating_sub(1)) {
            for (c, &cell) in cells.iter().enumerate().take(col + 2).skip(col.saturating_sub(1)) {
                xs += usize::from((r, c) != (row, col) && cell == 'X');
                os += usize::from((r, c) != (row, col) && cell == 'O');
            }
        }
        next[row][col] = match (grid[row][col], xs + os) {
            ('-', 3) if xs > os => 'X',
            ('-', 3) => 'O',
            (owner, 2 | 3) => owner,
            _ => '-',
        };
    }
    next
}
