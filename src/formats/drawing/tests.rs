//! The grammar of drawings, a rule at a time. `/` stands for a line break.

use proptest::{prelude::*, test_runner::RngSeed};

use super::FileLayout;
use crate::{
    board::{Board, Grid, Rule, Size, probe::drawn},
    formats::{BoardFile, Format, Hints, Overrides, ReadError, read_with_hints},
};

const KITE: &str = "1001/0110/0100";

fn load(bytes: &[u8], hints: &Hints) -> Result<BoardFile, ReadError> {
    read_with_hints(bytes, hints, &Overrides::default())
}

/// The rows in `1` and `0`, with `plane ` before them if there are no edges, and the warnings.
fn read_with(text: &str, hints: &Hints) -> (String, String) {
    let file = load(text.replace('/', "\n").replace('∕', "/").as_bytes(), hints);
    let file = file.unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let mut rows = Vec::new();
    file.board.write(&mut rows, Format::Binary).unwrap();
    let rows = String::from_utf8(rows).unwrap().trim_end().replace('\n', "/");
    let plane = if file.board.size().is_none() { "plane " } else { "" };
    (format!("{plane}{rows}"), file.warnings.join("; "))
}

fn read(text: &str) -> (String, String) {
    read_with(text, &Hints::default())
}

fn refusal(text: &str) -> String {
    match load(text.replace('/', "\n").replace('∕', "/").as_bytes(), &Hints::default()) {
        Ok(_) => format!("read as {:?}", read(text)),
        Err(error) => error.with_advice(),
    }
}

#[test]
fn any_two_known_symbols_in_any_layout_read_without_a_word() {
    for text in [
        "#..#/.##./.#..",
        "########/# A kite/########/#..#/.##./.#../# the end",
        "x  x/ xx / x  ",
        "3 4/x  x/ xx/ x",
        "O..O/.OO./.O..",
        "* - - */- * * -/- * - -",
        "X - - x/- x X -/- X - -",
        "TFFT/FTTF/FTFF",
        "0..0/.00./.0..",
        "obbo/boob/bobb",
        "*oo*/o**o/o*oo",
        "1-0-0-1/0-1-1-0/0-1-0-0",
        "live dead dead live/dead live live dead/dead live dead dead",
        "1.0e+00 0.0e+00 0.0e+00 1.0e+00/0.0 1.0 1.0 0.0/0. 1. 0. 0.",
        "[[1,0,0,1],[0,1,1,0],[0,1,0,0]]",
        "[[1 0/  0 1]/ [0 1 1 0]/ [0 1 0 0]]",
        "int cells[3][4] = {/  {1,0,0,1},/  {0,1,1,0},/  {0,1,0,0},/};",
        "[[1,null,null,1],[null,1,1,null],[null,1,null,null]]",
        "rows = ['#  #', ' ## ', ' #  ']",
        "[1, 0, 0, 1]/[0, 1, 1, 0]/[0, 1, 0, 0]",
        "\"X..X\",/\".XX.\",/\".X..\"",
        "# Kite//It looks so://```text/#..#/.##./.#../```/That is all.",
        "+--+/-++-/-+--",
        "+----+/|+--+|/|-++-|/|-+--|/+----+",
        "┌────┐/│X  X│/│ XX │/│ X  │/└────┘",
        "| X |   |   | X |/|---|---|---|---|/|   | X | X |   |/|   | X |   |   |",
        "\x1b[2J\x1b[32m█\x1b[0m░░\x1b[32m█\x1b[0m/░██░/░█░░",
        "3/1001/0110/0100",
        "3//4/1001//0110//0100//",
        "3 by 4/#..#/.##./.#..",
        "Width: 4/Height: 3/#..#/.##./.#..",
        "\u{feff}3 × 4\rX\u{a0}– – X \r— X X −\r- X - -\r\x1a",
        "\t1001/\t0110/\t0100",
        "1,0,0,1,/0,1,1,0,/0,1,0,0,/,,,,",
        "3,4,,/X,,,X/,X,X,/,X,,",
        "\"X\";\"-\";\"-\";\"X\"/\"-\";\"X\";\"X\";\"-\"/\"-\";\"X\";\"-\";\"-\"",
        "X\t\t\tX/\tX\tX\t/\tX\t\t",
        "P1 4 3 100101100100 and a few words",
        "P1/# a kite/4 3/1001011/00100",
    ] {
        assert_eq!(read(text), (KITE.into(), String::new()), "{text:?}");
    }
}

#[test]
fn what_was_skipped_or_assumed_is_said() {
    let on_plane = &format!("plane {KITE}")[..];
    for (text, rows, warning) in [
        ("My kite/-------/X--X/-XX-/-X--", KITE, "line 1 was skipped as a title: `My kite`"),
        ("X..X/.XX./.X../The end", KITE, "line 4 was skipped as a title: `The end`"),
        ("x  x/ xx/ x", on_plane, "infinite plane"),
        ("*..*/.**/.*", on_plane, "infinite plane"),
        ("xx// x", "plane 11/00/01", "infinite plane"),
        ("4 3/1001/0110/0100", KITE, "swapped"),
        ("3 4 50/*..*/.**./.*..", KITE, "skipped: 50"),
        ("25/*..*/.**./.*..", KITE, "skipped: 25"),
        (",A,B,C,D/1,1,0,0,1/2,0,1,1,0/3,0,1,0,0", KITE, "labels"),
        ("1 2 3 4/1 0 0 1/0 1 1 0/0 1 0 0", KITE, "labels"),
        ("1) X..X/2) .XX./3) .X..", KITE, "labels"),
        (",0,1/0,0,1/1,1,0", "01/10", "labels"),
        ("0, 0, 0/0, 0, 0", "000/000", ""),
        ("\t1\t/\t\t1/1\t1\t1", "010/001/111", ""),
        ("111/1/ 1", "plane 111/100/010", "infinite plane"),
        (",1/1,", "01/10", ""),
        (",0,1/1,0,0/0,0,1", "001/100/001", "empty fields"),
        ("1,,0/0,1,0", "100/010", "empty fields"),
        ("(5, 2)/(8, 2)/(6, 3)/(7, 3)/(6, 4)", on_plane, "x (the column) first"),
        ("x=0, y=0/x=3, y=0/x=1, y=1/x=2, y=1/x=1, y=2", on_plane, "--row-first"),
        ("[[0,0],[3,0],[1,1],[2,1],[1,2]]", on_plane, "x (the column) first"),
        ("x,y/0.00e+00,0.00e+00/3,0/1.00,1.00/2,1/1,2", on_plane, ""),
        ("row,col/0,0/0,3/1,1/1,2/2,1", on_plane, ""),
        ("3o!/x = 1, y = 1/o!", "plane 111", "a second pattern, at line 2"),
    ] {
        let (found, said) = read(text);
        assert!(found == rows && said.contains(warning), "{text:?} gave {found}, {said}");
    }
}

#[test]
fn a_slip_or_a_doubt_is_refused_at_its_line() {
    for (text, message) in [
        ("OOlOO/00100/00100", "line 1, column 1: found `O`, a third symbol"),
        (
            "#.#/.X./.X.",
            "line 1, column 1: found `#`, a third symbol beside `.` and `X`\n  #.#\n  ^",
        ),
        ("# v2/.X../.X../.X..", "line 1, column 1: this is too short for a comment"),
        ("..../.#?./.#..", "line 2, column 3: found `?`"),
        ("1120/1100/1000", "line 1, column 3: found `2`"),
        ("– é/X -/X -", "line 1, column 3: found `é`"),
        ("X-/X\x07/--", "line 2, column 2: found `\\u{7}`"),
        ("0,1,0/0,1,10/0,0,0", "line 2, column 5: found `10`; expected one symbol"),
        ("0abc0/00100/00100", "line 1, column 1: this may be a title or a mistyped row"),
        (".#./.#./.#. the last row", "line 3, column 1: this may be a title or a mistyped row"),
        ("about 0,1,0/0,1,0/0,1,0", "line 1, column 1: this may be a title or a mistyped row"),
        ("0 1 oops/0 1 0/0 1 0", "line 1, column 1: this may be a title or a mistyped row"),
        ("Kite/----/X--X/-XX-", "line 2, column 1: this may be a row, or may underline"),
        ("10 10/0 1 0 1/1 0 0 0", "line 1, column 1: this is no row, and as a size, 10x10,"),
        ("101/11/010", "line 2, column 1: this row is 2 wide, but the board is 3 wide"),
        ("2 3/X-/X--", "line 2, column 1: this row is 2 wide"),
        ("000/111//010/010", "line 3, column 1: an empty line parts the rows"),
        ("Generation 0/X-/-X/Generation 1/--/--", "line 4, column 1: text stands between the rows"),
        (
            "{\"previous\": [[0,0],[0,0]], \"board\": [[1,1],[0,0]]}",
            "line 1, column 1: a JSON object",
        ),
        ("[[0,1,0],[0,1,0]]/[[0,0,0],[1,1,1]]", "one list of rows"),
        ("Rule: B36∕S23/.X./.X.", "line 1, column 1: a title cannot set the rule"),
        ("0-0-0/0-0-0", "may only part the cells"),
        ("##..##/..##..", "two characters wide"),
        ("X   X/  X", "the spaces may be dead cells, or may part the cells"),
        ("3 0/", "line 1, column 1: a 3x0 grid has no cells"),
        ("99999 99999/X", "limit of 2^32 cells"),
        ("x,y/1,0/#N∕A,1/3,5/3,7", "line 3"),
        ("oops,5/3,5/3,7", "line 1"),
        ("#REF!,1,0/0,1,0/0,1,0", "line 1, column 1: a spreadsheet's error"),
        ("#abc/.#../.#..", "line 1, column 1: this may be a row"),
        ("X;;/;X;/;;Xabc", "line 3, column 1: this may be a row"),
        ("###/# hello/#.#/###", "line 1, column 1: this may be a row"),
        ("Title/*****/ *** /*****", "line 2, column 1: this may be a row"),
        ("# glider/#/.#/..#/###", "line 2, column 1: this may be a row"),
        ("# 3 #/. # ./. # .", "line 1, column 3: found `3`"),
        ("[0][1][0]/[0][1][0]", "a bracket holds a row"),
        ("Dear Ada,/hello", "only text"),
        (" /", "empty"),
        ("P1 2 2 1 0 1", "as many cells"),
        ("```/X./```/```/.X/```", "line 4, column 1: expected one Markdown fence"),
    ] {
        assert!(refusal(text).contains(message), "{text:?} gave {}", refusal(text));
    }
}

#[test]
fn a_flag_is_advised_only_where_it_works() {
    let alive = |symbol: &str| Hints { alive: Some(symbol.into()), ..Hints::default() };
    let from = |format| Hints { from: Some(format), ..Hints::default() };
    for (text, flag, hints, rows) in [
        ("xoox/oxxo/oxoo", "--alive", alive("x"), KITE),
        (".../.,./...", "--alive", alive(","), "000/010/000"),
        (".  ./ .. / .  ", "--alive", alive("."), KITE),
        ("20/0 0/3 0", "--from life106", from(Format::Life106), "plane 1001"),
        ("9 9/7 8/8 8", "--from life106", from(Format::Life106), "plane 110/001"),
        ("0 1/1 0/1 1", "--from life106", from(Format::Life106), "plane 01/11"),
        ("0 1/1 0/1 1", "--from binary", from(Format::Binary), "01/10/11"),
        ("2 3/..x/x.", "--from cells", from(Format::Cells), "001/100"),
        ("x./x.//x.", "--from cells", from(Format::Cells), "plane 1/1/0/1"),
    ] {
        assert!(refusal(text).contains(flag), "{text:?} gave {}", refusal(text));
        assert_eq!(read_with(text, &hints).0, rows, "{text:?}");
    }
    for text in ["a 3 1/a 4 2/p", "XOX/OXO/XO", "1 2/..x/x."] {
        assert!(refusal(text).starts_with("line ") && !refusal(text).contains("--"), "{text}");
    }
}

#[test]
fn a_drawing_is_written_back_in_the_nearest_format() {
    use Format::{Binary, Cells, Stars, State};
    for (text, format) in
        [("1.\n.1", Binary), ("#.\n.#", Stars), ("#-\n-#", State), ("..O\nO", Cells)]
    {
        assert_eq!(load(text.as_bytes(), &Hints::default()).unwrap().format, format, "{text}");
    }
}

#[test]
fn utf16_is_read_and_a_byte_that_is_not_utf8_is_dead_beside_a_live_symbol() {
    let utf16: Vec<u8> = "\u{feff}X –\r\n– X".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [&utf16[..], b"X \x96\r\n\x96 X"] {
        let board = load(bytes, &Hints::default()).unwrap().board;
        assert_eq!(board, Board::bounded(drawn("10 01").unwrap(), false, Rule::LIFE));
    }
    assert!(load(&utf16[2..], &Hints::default()).unwrap_err().to_string().contains("UTF-16"));
}

/// Where a size, a row and a pair are most alike, every board is tried.
#[test]
fn every_small_board_opens_as_it_was_saved() {
    for (rows, cols) in (1..=10).flat_map(|rows| (1..=10 / rows).map(move |cols| (rows, cols))) {
        for bits in 0..1u32 << (rows * cols) {
            let mut grid = Grid::new(Size::new(rows as u64, cols as u64).unwrap()).unwrap();
            (0..rows * cols).for_each(|n| grid.set(n / cols, n % cols, bits >> n & 1 == 1));
            let board = Board::bounded(grid, false, Rule::LIFE);
            for format in [Format::State, Format::Binary, Format::Stars] {
                let mut text = Vec::new();
                board.write(&mut text, format).unwrap();
                let file = load(&text, &Hints::default());
                let is_same = file.is_ok_and(|it| {
                    it.board == board && it.format == format && it.warnings.is_empty()
                });
                assert!(is_same, "{:?}", String::from_utf8(text));
            }
        }
    }
}

#[test]
fn a_board_is_written_in_the_layout_of_an_example() {
    let grid = drawn("1000 0110 0001").unwrap();
    for (example, expected) in [
        ("3 3\n- X - \n- X - \n- X - \n", "3 4\nX - - - \n- X X - \n- - - X \n"),
        (
            "# Mine\r\n4\r\n3\r\n...\r\n.o.\r\n.o.\r\n...",
            "# Mine\r\n3\r\n4\r\no...\r\n.oo.\r\n...o\r\n",
        ),
        ("0, 0, 0\n0, 0, 0\n0, 0, 0\n", "1, 0, 0, 0\n0, 1, 1, 0\n0, 0, 0, 1\n"),
    ] {
        assert_eq!(FileLayout::of(example).unwrap().write(&grid), expected);
    }
    for other in ["Ada 2026-12-25 5\nBo 2026-12-25 7\nCy 2026-12-25 9\n", "1 2\n3 4\n5 6\n", ""] {
        assert_eq!(FileLayout::of(other), None);
    }
}

const SYMBOLS: [[&str; 2]; 8] = [
    ["-", "+"],
    ["0", "1"],
    ["-", "X"],
    [".", "*"],
    [".", "O"],
    ["□", "■"],
    ["F", "T"],
    ["_", "@"],
];
/// What opens a row, parts its cells and ends it.
const LAYOUTS: [[&str; 3]; 7] = [
    ["", "", ""],
    ["", " ", ""],
    ["", ",", ""],
    ["|", "", "|"],
    ["| ", " | ", " |"],
    ["[", ", ", "]"],
    ["\x1b[1m", "\x1b[0m", ""],
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_drawing_reads_back_the_same_and_with_a_slip_is_refused_at_that_line(
        mut rows in (3..8usize).prop_flat_map(|cols| {
            prop::collection::vec(prop::collection::vec(0..2usize, cols), 3..7)
        }),
        [dead, alive] in prop::sample::select(&SYMBOLS[..]),
        [open, gap, close] in prop::sample::select(&LAYOUTS[..]),
        has_size: bool,
        slipped_row in 0..3usize,
    ) {
        rows.iter_mut().for_each(|row| row[..2].copy_from_slice(&[0, 1]));
        let draw = |rows: &[Vec<usize>], symbols: [&str; 3], [open, gap, close]: [&str; 3]| {
            let cells = |row: &Vec<usize>| row.iter().map(|&cell| symbols[cell]).collect::<Vec<_>>();
            rows.iter().map(|row| format!("{open}{}{close}", cells(row).join(gap))).collect::<Vec<_>>().join("/")
        };
        let size = if has_size { format!("{} {}/", rows.len(), rows[0].len()) } else { "".into() };
        let text = |rows: &[Vec<usize>]| size.clone() + &draw(rows, [dead, alive, "q"], [open, gap, close]);
        prop_assert_eq!(read(&text(&rows)), (draw(&rows, ["0", "1", ""], [""; 3]), String::new()));

        rows[slipped_row][2] = 2;
        let line = format!("line {},", slipped_row + 1 + usize::from(has_size));
        prop_assert!(refusal(&text(&rows)).starts_with(&line), "{}", refusal(&text(&rows)));
    }
}
