//! Boards as people really save them: in any two symbols and any layout, or as bare pairs.

use crate::support::{Folder, Outcome};
use proptest::{prelude::*, test_runner::RngSeed};

fn convert(text: &str, flags: &str) -> Outcome {
    Folder::new().answer(&format!("convert - - {flags}"), text)
}

/// The rows in `1` and `0` between slashes, and what was said on standard error.
fn read(text: &str, flags: &str) -> (String, String) {
    let outcome = convert(text, &format!("--format binary {flags}"));
    let said = outcome.stderr.lines().filter(|line| !line.contains("format leaves out"));
    (outcome.stdout.trim_end().replace('\n', "/"), said.collect())
}

const BOARD: &str = "1001/0110/0100";

#[test]
fn any_two_known_symbols_and_any_layout_read_without_a_word() {
    let faults: Vec<_> = [
        "#..#\n.##.\n.#..",
        "########\n# A kite\n########\n#..#\n.##. # middle\n.#..\n# the end",
        "x  x\n xx \n x  ",
        "3 4\nx  x\n xx\n x",
        "3 4\nX     X\n  X X\n  X",
        "@__@\n_@@_\n_@__",
        "* - - *\n- * * -\n- * - -",
        "O . . O\n. O O .\n. O . .",
        "TFFT\nFTTF\nFTFF",
        "0..0\n.00.\n.0..",
        "obbo\nboob\nbobb",
        "boo!\nX..X\n.XX.\n.X..",
        "Kite\n----------\nX..X\n.XX.\n.X..",
        "live dead dead live\ndead live live dead\ndead live dead dead",
        "1.0e+00 0.0e+00 0.0e+00 1.0e+00\n0.0 1.0 1.0 0.0\n0. 1. 0. 0.",
        "[[1,0,0,1],[0,1,1,0],[0,1,0,0]]",
        "[[1 0\n  0 1]\n [0 1 1 0]\n [0 1 0 0]]",
        "int cells[3][4] = {\n  {1,0,0,1}, // top\n  {0,1,1,0},\n  {0,1,0,0},\n};",
        "+--+\n-++-\n-+--",
        "+----+\n|+--+|\n|-++-|\n|-+--|\n+----+",
        "[[1,null,null,1],[null,1,1,null],[null,1,null,null]]",
        "rows = ['#  #', ' ## ', ' #  ']",
        "[1 0 0 1; 0 1 1 0; 0 1 0 0]",
        "[1, 0, 0, 1]\n[0, 1, 1, 0]\n[0, 1, 0, 0]",
        "# Kite\n\nIt looks so:\n\n```text\n#..#\n.##.\n.#..\n```\nThat is all.",
        "+----+\n|X  X|\n| XX |\n| X  |\n+----+",
        "| X |   |   | X |\n|---|---|---|---|\n|   | X | X |   |\n|   | X |   |   |",
        "[X][ ][ ][X]\n[ ][X][X][ ]\n[ ][X][ ][ ]",
        "\x1b[2J\x1b[32m█\x1b[0m░░\x1b[32m█\x1b[0m\n░██░\n░█░░",
        "3\n1001\n0110\n0100",
        "P1 4 3 100101100100 and a few words",
        "3 by 4\n#..#\n.##.\n.#..",
        "P1\n# a kite\n4 3\n1001011\n00100",
    ]
    .into_iter()
    .map(|text| (text, read(text, "")))
    .filter(|(_, (rows, said))| rows != BOARD || !said.is_empty())
    .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn what_was_assumed_is_said() {
    let faults: Vec<_> = [
        ("*oo*\no**o\no*oo", BOARD, "--alive"),
        ("x  x\n xx\n x", BOARD, "infinite plane"),
        ("#  #\n####\n#  #", "1001/1111/1001", "infinite plane"),
        ("4 3\nX  X\n XX \n X  ", BOARD, "swapped"),
        ("4 3\n1001\n0110\n0100", BOARD, "swapped"),
        ("x=0, y=0\nx=3, y=0\nx=1, y=1\nx=2, y=1\nx=1, y=2", BOARD, "--row-first"),
        ("{\"alive\": [[0, 0], [3, 0], [1, 1], [2, 1], [1, 2]]}", BOARD, "--row-first"),
        ("O  O\n OO\n O", BOARD, "infinite plane"),
        ("*..*\n.**\n.*", BOARD, "infinite plane"),
        ("██    ██\n  ████  \n  ██    ", BOARD, "two characters wide"),
        ("3 4 50\n*..*\n.**.\n.*..", BOARD, "skipped: 50"),
        ("3\n4\n1\n1001\n0110\n0100", BOARD, "skipped: 1"),
        (",A,B,C,D\n1,1,0,0,1\n2,0,1,1,0\n3,0,1,0,0", BOARD, "labels"),
        ("0,1,2,3\n1,0,0,1\n0,1,1,0\n0,1,0,0", BOARD, "labels"),
        ("(5, 2)\n(8, 2)\n(6, 3)\n(7, 3)\n(6, 4)", BOARD, "x (the column) first"),
        ("x,y\n0,0\n3,0\n1,1\n2,1\n1,2", BOARD, "x (the column) first"),
        ("[[0,0],[3,0],[1,1],[2,1],[1,2]]", BOARD, "x (the column) first"),
        ("row,col\n0,0\n0,3\n1,1\n1,2\n2,1", BOARD, "y (the row) first"),
        ("1. X..X\n2. .XX.\n3. .X..", BOARD, "labels"),
        ("1) X..X\n2) .XX.\n3) .X..", BOARD, "labels"),
        (
            "{\n\"size\": [\n3,\n4\n],\n\"grid\": [[1,0,0,1],[0,1,1,0],[0,1,0,0]]\n}",
            BOARD,
            "line 6",
        ),
        ("{\"on\": [[true,false,false],[false,true,true]]}", "100/011", "JSON"),
        ("1,0,0,1,\n0,1,1,0,\n0,1,0,0,", BOARD, "end of a row"),
        ("\"X..X\",\n\".XX.\",\n\".X..\"", BOARD, "end of a row"),
        ("x,y\n0.00e+00,0.00e+00\n3,0\n1.00,1.00\n2,1\n1,2", BOARD, "x (the column) first"),
        ("1,,0\n0,1,", "100/010", "empty fields"),
        ("010;101", "010101", "one row"),
        ("0,1,0; 1,0,1", "010101", "one row"),
        (".X. X.X", "010101", "one row"),
        ("[0,1,0,1,0,1]", "010101", "one row"),
        ("XX \nXX ", "110/110", "spaces that end every row"),
        (".|.\n.|.", "00/00", "not as cells"),
        ("0.0,0.0\n3e0,0\n1,1\n2,1\n1,2", BOARD, "x (the column) first"),
        ("0 1\n1 0\n1 1", "01/10/11", "--from life106"),
        ("X--\n-X-\n\n--X\n-X-", "100/010/001/010", "life check"),
    ]
    .into_iter()
    .map(|(text, rows, warning)| (text, rows, warning, read(text, "")))
    .filter(|(_, expected, warning, (rows, said))| rows != expected || !said.contains(warning))
    .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_doubt_names_the_flag_that_settles_it() {
    for (text, flag, value) in [
        ("xoox\noxxo\noxoo", "--alive", "x"),
        ("O X X O\nX O O X\nX O X X", "--alive", "O"),
        (".  .\n .. \n .  ", "--alive", "."),
        ("20\n0 0\n3 0\n1 1\n2 1\n1 2", "--from", "life106"),
    ] {
        convert(text, "").fails(1, &[flag]);
        assert_eq!(read(text, &format!("{flag} {value}")).0, BOARD, "{text:?}");
    }
    convert("9 9\n3 4\n4 4\n5 4", "").fails(1, &["size", "--from life106"]);
    assert_eq!(read("0 1\n1 0\n1 1", "--from life106"), ("01/11".into(), String::new()));
    assert_eq!(read("X-\n--", "--alive -").0, "01/11");
}

#[test]
fn a_flag_that_would_not_help_is_not_named() {
    for text in ["a 3 1\na 4 2\np", "*****\n* # *\n*****", "0|4 0|5 0|6", "XO\nO?"] {
        let outcome = convert(text, "");
        assert!(!outcome.stderr.contains("--"), "{outcome:?}");
        outcome.fails(1, &[]);
    }
    convert("2 3\n..x\nx.", "").fails(1, &["--from cells"]);
    assert_eq!(read("2 3\n..x\nx.", "--from cells").0, "001/100");
}

#[test]
fn pairs_may_have_the_row_first_and_read_alike_under_any_name() {
    assert_eq!(read("0 0\n0 3\n1 1\n1 2\n2 1", "--row-first").0, BOARD);
    Folder::with("a.life", "9 9\n1 2\n2 3")
        .run("info a.life")
        .fails(1, &["size", "--from life106"]);
}

#[test]
fn a_rule_above_a_drawing_is_obeyed_and_a_bitmap_can_be_inverted() {
    for cells in ["X - X\n- - X", "2 3\nX-X\n--X", "P1 3 2 101001"] {
        let rle = convert(&format!("#R B36/S23\n{cells}"), "--format rle").success();
        assert!(rle.contains("rule = B36/S23:P3,2"), "{rle}");
    }
    assert_eq!(read("P1 3 2 101001", "--alive 0"), ("010/110".into(), String::new()));
    assert!(read("P1 3 2 101001", "--from rle").1.contains("PBM"));
}

#[test]
fn an_apgcode_stands_for_a_board() {
    let cells = |code| Folder::new().run(&format!("convert {code} - --format binary")).stdout;
    assert_eq!(cells("xq4_153"), "111\n001\n010\n");
    assert_eq!(cells("xs8_33y133"), "110000011\n110000011\n");
    Folder::new().run("info xq4_1?3").fails(1, &["no such file"]);
}

#[test]
fn a_refusal_says_what_the_file_seems_to_be() {
    for (text, mention) in [
        ("{\"cells\": [{\"x\": 1, \"y\": 2}]}", "JSON"),
        ("{\n\"width\": 2,\n\"cells\": [\n0,1,1,0\n]\n}", "JSON"),
        ("[\n 0,\n 1,\n 0,\n 1\n]", "row 4"),
        ("7,8,8,8,9,8", "list of numbers"),
        ("Generation 0\nX-\n-X\nGeneration 1\n--\n--", "life check"),
        ("#..#\n#.?.\n.#..", "line 2, column 3"),
        ("#####\n#.X.#\n#.X.#\n#####", "line 2"),
        ("# Notes\n#\n", "comment"),
        ("x,y\n1,0\n#N/A,1\n3,5\n3,7", "line 3"),
        ("n/a,5\n3,5\n3,7", "line 1"),
        ("a b c dead dead\ndead live live\nlive live live", "line 1"),
        ("P1 2 2 1 0 1", "as many cells"),
    ] {
        convert(text, "").fails(1, &[mention]);
    }
}

#[test]
fn the_live_symbol_may_first_appear_far_down() {
    for last_rows in ["#..#\n.#..", ".#..\n#..#", "X..X\n.X.."] {
        let rows = "....\n".repeat(40_000) + last_rows;
        assert_eq!(Folder::new().answer("run - 0 --json", rows).json()["population"], 3);
    }
}

#[test]
fn frames_take_a_format() {
    let frames =
        |format| Folder::new().answer(&format!("- 1 --format {format}"), "**\n*.").success();
    assert_eq!(frames("state"), "X X\nX -\n\nX X\nX X\n");
    assert_eq!(frames("binary"), "11\n10\n\n11\n11\n");
}

const PAIRS: [[&str; 2]; 11] = [
    ["-", "+"],
    ["0", "1"],
    ["-", "X"],
    [".", "*"],
    [".", "#"],
    [".", "O"],
    [" ", "#"],
    [" ", "x"],
    ["░", "█"],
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
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_drawing_reads_back_the_same_or_gets_a_message(
        rows in (3..8usize).prop_flat_map(|cols| {
            prop::collection::vec(prop::collection::vec(0..2usize, cols), 2..7)
        }),
        symbols in prop::sample::select(&PAIRS[..]),
        [open, gap, close] in prop::sample::select(&LAYOUTS[..]),
        has_header: bool,
    ) {
        prop_assume!(rows.concat().contains(&1));
        let draw = |symbols: [&'static str; 2], gap: &str| -> Vec<String> {
            let cells = |row: &Vec<usize>| row.iter().map(|&cell| symbols[cell]).collect::<Vec<_>>();
            rows.iter().map(|row| cells(row).join(gap)).collect()
        };
        let header = if has_header { format!("{} {}\n", rows.len(), rows[0].len()) } else { "".into() };
        let text = draw(symbols, gap).iter().fold(header, |text, row| text + open + row + close + "\n");
        // Plaintext is on the plane, where the dead margins are not kept.
        let is_plaintext = symbols[1] == "O" && !has_header && open.is_empty() && gap.is_empty();
        let expected = draw(["0", "1"], "").join("/");
        let expected = if is_plaintext { read(&expected.replace('/', "\n"), "--edges none").0 } else { expected };
        let (found, said) = read(&text, "");
        // Only spaces as cells leave room for doubt.
        let is_excused = symbols[0] == " " && !said.is_empty();
        prop_assert!(found == expected || is_excused, "{text:?} was read as {found}");
    }
}
