//! Whatever is written reads back, and no text makes a reader panic.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::board::{Board, Edges, Grid, PlaneBuilder, Rule, Size};

fn rules() -> impl Strategy<Value = Rule> {
    prop_oneof![Just(Rule::LIFE), any::<(u16, u16)>().prop_map(|(b, s)| Rule::from_masks(b, s))]
}

fn grids() -> impl Strategy<Value = Grid> {
    let cols = prop_oneof![1..13usize, 62..67usize, 1..200usize];
    (1..12usize, cols, prop_oneof![Just(0.0), Just(0.5), 0.0..=1.0]).prop_flat_map(
        |(rows, cols, density)| {
            prop::collection::vec(prop::bool::weighted(density), rows * cols).prop_map(
                move |cells| {
                    let mut grid = Grid::new(Size::new(rows as u64, cols as u64).unwrap()).unwrap();
                    (0..cells.len())
                        .for_each(|index| grid.set(index / cols, index % cols, cells[index]));
                    grid
                },
            )
        },
    )
}

fn on_the_plane(grid: Grid, (top, left): (i64, i64), rule: Rule) -> Board {
    let mut plane = PlaneBuilder::new(u64::MAX);
    for (row, col) in Board::bounded(grid, false, rule).live_cells() {
        plane.add_run(top + row, left + col, 1).unwrap();
    }
    Board::plane(plane.finish().unwrap(), if rule.has_b0() { Rule::LIFE } else { rule })
}

fn boards() -> impl Strategy<Value = Board> {
    let location = || prop_oneof![Just(0), -99..99i64, Just(-1 << 62), Just((1 << 62) - 199)];
    prop_oneof![
        (grids(), any::<bool>(), rules())
            .prop_map(|(grid, wraps, rule)| Board::bounded(grid, wraps, rule)),
        (grids(), (location(), location()), rules())
            .prop_map(|(grid, at, rule)| on_the_plane(grid, at, rule)),
    ]
}

/// The live cells, moved so that the first is at 0, 0.
fn shape(board: &Board) -> Vec<(i64, i64)> {
    let (top, left) = board.live_cells().next().unwrap_or_default();
    board.live_cells().map(|(row, col)| (row - top, col - left)).collect()
}

fn fragments() -> impl Strategy<Value = String> {
    let fragments = "\n|\n|\n|\r| |\t|,|0|1|3|9999999999|-|X|.|*|O|b|o|$|!|#|é|x = |, rule = |Life|History|\
        :T|B0/S|#P |#R |#CXRLE Pos=|#Life 1.05\n|#Life 1.06\n|[M2]\n|4 0 0 1 1|1 1 0 0 1";
    let fragment = prop::sample::select(fragments.split('|').collect::<Vec<_>>());
    prop::collection::vec(fragment, 0..14).prop_map(|parts| parts.concat())
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_board_reads_back_whole_unless_a_notice_says_otherwise(board in boards()) {
        for format in Format::ALL {
            let mut text = Vec::new();
            let notices = board.write(&mut text, format).unwrap();
            // Life 1.05 keeps a B0 rule, but not the edges that it needs.
            let needs_edges = format == Format::Life105 && board.rule().has_b0();
            let overrides = Overrides { rule: needs_edges.then_some(Rule::LIFE), ..Overrides::default() };
            let back = read(&text[..], None, &overrides).unwrap();
            let is_kept = |what| !notices.concat().contains(what);

            prop_assert_eq!((back.format, back.warnings.len(), back.name), (format, usize::from(back.board.rule().has_b0()), None));
            prop_assert_eq!(shape(&back.board), shape(&board));
            prop_assert_eq!(back.board.rule() == board.rule(), is_kept("rule") && !needs_edges);
            prop_assert_eq!(back.board.edges() == board.edges(), is_kept("edges"));
            prop_assert_eq!(back.board.bounds() == board.bounds(), is_kept("position"));
            if board.edges() != Edges::None && back.board.edges() != Edges::None {
                prop_assert_eq!(back.board.size(), board.size());
            }
        }
    }

    #[test]
    fn rle_lines_are_short_and_never_end_inside_an_item(board in boards()) {
        let text = saved(&BoardFile::new(board, Format::Rle), Format::Rle);
        for line in text.lines().filter(|line| !line.starts_with(['#', 'x'])) {
            prop_assert!(line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']));
        }
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text_is_refused_or_read_as_a_board_that_round_trips(text in fragments()) {
        if let Ok(file) = read(text.as_bytes(), None, &Overrides::default()) {
            prop_assert_eq!(load(&saved(&file, Format::Macrocell)).board, file.board);
        }
    }
}
