//! The flags and messages of drawings, through the real binary. The grammar itself is tested
//! beside its code.

use crate::support::{Folder, Outcome};

const BOARD: &str = "1001/0110/0100";

fn convert(text: &str, flags: &str) -> Outcome {
    Folder::new().answer(&format!("convert - - {flags}"), text)
}

/// The rows in `1` and `0`, between slashes.
fn read(text: &str, flags: &str) -> String {
    convert(text, &format!("--format binary {flags}")).success().trim_end().replace('\n', "/")
}

#[test]
fn an_error_shows_its_line_and_the_flag_that_settles_it() {
    let refused = Folder::with("b.txt", "xoox\noxxo\noxoo\n").run("run b.txt 1");
    assert_eq!(
        refused.stderr,
        "error: b.txt: line 1, column 1: the cells are `o` and `x`, and either could be alive; \
         say which with --alive SYMBOL\n  xoox\n  ^\n"
    );
    assert_eq!(read("xoox\noxxo\noxoo", "--alive X"), BOARD);
    assert_eq!(read("X-\n--", "--alive -"), "01/11");
}

#[test]
fn pairs_may_have_the_row_first_and_read_alike_under_any_name() {
    assert_eq!(read("0 0\n0 3\n1 1\n1 2\n2 1", "--row-first"), BOARD);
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
    assert_eq!(read("P1 3 2 101001", "--alive 0"), "010/110");
}

#[test]
fn an_apgcode_stands_for_a_board() {
    let cells = |code| Folder::new().run(&format!("convert {code} - --format binary")).stdout;
    assert_eq!(cells("xq4_153"), "111\n001\n010\n");
    assert_eq!(cells("xs8_33y133"), "110000011\n110000011\n");
    Folder::new().run("info xq4_1?3").fails(1, &["no such file"]);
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
