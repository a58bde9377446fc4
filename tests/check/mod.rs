//! `life check` on saved output. The frames come from the oracle, or from a student written here.

mod class;
mod confinement;
mod programs;
mod students;
#[cfg(unix)]
mod watch;

use std::collections::BTreeSet;

use crate::support::{
    Folder,
    oracle::{self, Cells, LIFE, World},
};
use serde_json::{Value, json};

const BOARD: &str = "11000101\n10010011\n00111000\n10000101\n11001011\n";
const BLINKER: &str = "00000000\n00000000\n00111000\n00000000\n00000000\n";
const ROWS: i64 = 5;
const COLS: i64 = 8;

fn generation(board: &str, number: u64) -> Cells {
    oracle::run(&oracle::cells(board), World::Dead(ROWS, COLS), LIFE, number)
}

/// A frame. `row` has `{}` for the cells, and may have `{r}` for the row's number.
fn draw(cells: &Cells, [dead, alive, gap]: [&str; 3], row: &str) -> String {
    let line = |r| {
        let symbols = (0..COLS).map(|c| if cells.contains(&(r, c)) { alive } else { dead });
        let row = row.replace("{r}", &(r + 7).to_string());
        row.replace("{}", &symbols.collect::<Vec<_>>().join(gap))
    };
    (0..ROWS).map(line).collect()
}

/// Each word is a generation of `BOARD` to draw, or else a line of text with `_` for its spaces.
fn script(words: &str) -> String {
    let piece = |word: &str| match word.parse() {
        Ok(number) => draw(&generation(BOARD, number), ["-", "X", " "], "{}\n"),
        Err(_) => word.replace('_', " ") + "\n",
    };
    words.split(' ').map(piece).collect()
}

/// The verdict, the generation and the cause, as in `wrong 1 in-place`.
fn verdict(board: &str, output: impl AsRef<[u8]>, flags: &str) -> String {
    let outcome = Folder::with("b", board).answer(&format!("check b - --json {flags}"), output);
    let report = &serde_json::from_str::<Value>(&outcome.stdout).unwrap()[0];
    assert_eq!(outcome.status, Some(i32::from(report["verdict"] != "right")));
    let values = ["verdict", "generation", "cause"].map(|key| report[key].to_string());
    values.join(" ").replace('"', "").replace(" null", "")
}

#[test]
fn every_way_of_drawing_is_read_and_one_wrong_cell_is_seen() {
    let table_row = ": {} :\n ----- ----- -----\n";
    for (symbols, row, before) in [
        ([".", "*", ""], "{}\n", ""),
        (["0", "1", ", "], "[{}]\n", "\n"),
        (["0", "1", " "], "{r} {}\n", "  0 1 2 3 4 5 6 7\n"),
        (["[ ]", "[X]", " "], "{r} {}\n", "\n"),
        (["[ ]", "[X]", ""], "{}\n", "\n"),
        ([" ", "o", " "], "{r} {}\n", "Next\n"),
        ([".", "X", " "], "B {}\n", "\n"),
        (["0", "1", " : "], table_row, "Next:\n"),
        (["False", "True", ", "], "[{}]\r\n", "\r\n"),
        (["-", "X", ""], "{}\n", "--------\n"),
        (["-", "X", " "], "{} \n", "How many? "),
        (["-", "O", ""], "|{}|\n", "+--------+\n"),
        ([" ", "*", ""], "{}\n", "********\n"),
        ([" ", "#", ""], "#{}#\n", "##########\n"),
        ([" ", "O", " "], "   {}\n", "Generation\n"),
        (["   ", " o ", ""], "{}\n", "\n"),
        (["  ", "██", ""], "│{}│\n", "┌────────────────┐\n"),
        (["⬜", "⬛", ""], "{}\n\n", "=====\n"),
        (["X", "O", ""], "{}\n", "\x1b[H\x1b[2J"),
        (["q", "w", "\t"], "{}\n", "\n"),
        (["\x1b[34m0\x1b[0m", "\x1b[31m1\x1b[0m", " "], "{}\n", "\n"),
        (["\x1b[40m  \x1b[0m", "\x1b[47m  \x1b[0m", ""], "{}\n", "\n"),
        ([".", "#", ""], "\x1b[{r};1H{}", "\x1b[H"),
    ] {
        for (board, first) in [(BOARD, 0), (BOARD, 1), (BLINKER, 0)] {
            let mut frames: Vec<_> = (first..=4).map(|number| generation(board, number)).collect();
            let output = |frames: &[Cells]| -> String {
                frames.iter().map(|cells| before.to_owned() + &draw(cells, symbols, row)).collect()
            };
            let text = output(&frames);
            assert_eq!(verdict(board, &text, "--generations 4"), "right", "\n{text}");
            frames.last_mut().unwrap().insert((4, 7));
            let text = output(&frames);
            // A frame that is drawn over the last may have been caught half drawn.
            let expected = if before == "\x1b[H" { "unreadable" } else { "wrong 4" };
            assert_eq!(verdict(board, &text, ""), expected, "\n{text}");
        }
    }
}

#[test]
fn powershells_utf16_and_a_grid_on_one_line_are_read() {
    let text = format!("\u{feff}{}", script("0 _ 1 _ 2")).replace('\n', "\r\n");
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(verdict(BOARD, bytes, ""), "right");
    let list = |number| draw(&generation(BOARD, number), ["0", "1", ", "], "[{}], ");
    let lists = [0, 1, 2].map(|number| format!("[{}]\n", list(number).trim_end_matches(", ")));
    assert_eq!(verdict(BOARD, lists.concat(), "--generations 2"), "right");
}

#[test]
fn text_that_is_not_utf8_is_not_partly_utf8() {
    // In code page 437, a full block and a light shade side by side are also a UTF-8 character.
    let frames =
        (0..3).map(|number| draw(&generation(BOARD, number), ["d", "a", ""], "|{}|\n") + "\n");
    let byte = |byte| match byte {
        b'a' => 0xdb,
        b'd' => 0xb0,
        b'|' => 0xba,
        other => other,
    };
    assert_eq!(
        verdict(BOARD, Vec::from_iter(frames.collect::<String>().bytes().map(byte)), ""),
        "right"
    );
}

#[test]
fn a_wrong_first_frame_with_a_blank_top_row_is_not_passed_over() {
    let output = "Gen 0\n.....\n.XXX.\n.....\nX...X\nGen 1\n..X..\n..X..\n..X..\n.....\n";
    assert_eq!(verdict(".....\n.XXX.\n.....\n.....\n", output, ""), "wrong 0");
}

#[test]
fn frames_are_matched_to_generations() {
    for (words, flags, expected) in [
        ("Gen_1 0 Gen_2 1 Gen_3 2", "", "right"),
        ("Gen_1 0 Gen_2 1 Gen_3 2", "--generations 2", "right"),
        ("Gen_1 0 Gen_2 1 Gen_3 2", "--generations 3", "wrong 1 off-by-one"),
        ("0 Gen_1 0 Gen_2 1", "", "wrong 1 off-by-one"),
        ("Read: 0 Gen_0 0 Gen_1 1", "", "right"),
        ("0 Gen_1 1 More? Initial 1 Gen_2 2 Ada,_2", "", "right"),
        ("0 Gen_1 1 More? Gen_2 1", "", "wrong 2 never-advances"),
        ("0 1 1 1", "", "wrong 2 never-advances"),
        ("0 First 1 Second 1 Third 1", "", "wrong 2 never-advances"),
        ("0 After 1 Before 1 After 1", "--generations 2", "wrong 2 never-advances"),
        ("0 After 1 Now 1 Before 1 After 2 Final 2 Saved 2", "", "right"),
        ("Gen_0,_time_0.1 0 Gen_1,_time_0.2 1 Gen_2,_time_0.3 1", "", "wrong 2 never-advances"),
        ("Gen_0 Time:_0_ms 0 Gen_1 Time:_17_ms 2", "", "wrong 1"),
        // The board has 19 live cells.
        ("0 _19 2", "", "wrong 1"),
        ("Gen_0 0 Gen_4 1", "", "wrong 4 never-advances"),
        ("0 Gen_2 1", "", "right"),
        ("Gen_0 0 Gen_1 1 Gen_2 Traceback: IndexError", "", "incomplete"),
        ("Gen_0 0 Gen_1 1 Gen_2 Gen_3 Gen_4", "", "incomplete"),
        ("Gen_0 0 Gen_1 1 Gen_2", "", "right"),
        ("Gen_0 0 Gen_1 1 Show_gen_2? Players: Ada", "", "right"),
        ("0 Gen_0 1 Gen_1 2 Gen_2 Players: Ada", "", "right"),
        ("0 0 0", "", "wrong 1 never-advances"),
        ("0 1 3", "", "wrong 2"),
        ("0 _ 1 _ 1 _ 2 _ 2 _ 3", "--generations 3", "right"),
        ("0 _ 0 _ 1 _ 1 _ 2 _ 2", "--generations 2", "right"),
        ("Gen_0 0 Gen_1 2 Gen_2 4", "", "wrong 1"),
        ("Gen_0 0 Gen_2 2 Gen_4 4", "--generations 4", "right"),
        ("4", "--generations 4", "right"),
        ("0 _ 4", "--generations 4", "right"),
        ("3", "--generations 4", "wrong 4"),
        ("4", "", "incomplete"),
        ("0", "", "incomplete"),
        ("0 1 2", "--generations 3", "incomplete"),
        ("0 1 X_X_-_-_-_-_-_X Bye", "", "incomplete"),
        ("0 1 X_X_X_-_-_-_-_X", "", "incomplete"),
        ("0 1 X_X_-_-_-_-_-_X", "", "right"),
        ("Segmentation_fault", "", "unreadable"),
    ] {
        assert_eq!(verdict(BOARD, script(words), flags), expected, "{words} {flags}");
    }
}

#[test]
fn a_larger_grid_is_not_read_as_pairs_of_symbols() {
    let row = |row: &str| format!("{row:0<20}\n").replace('0', ".").replace('1', "*");
    let rows = BOARD.lines().chain([""; 5]).chain(["0010"]).chain([""; 9]);
    let output: String = rows.map(row).collect();
    // By generation 8 the board is empty, like much of this grid.
    for flags in ["", "--generations 8"] {
        assert_eq!(verdict(BOARD, &output, flags), "unreadable");
    }
}

#[test]
fn a_program_may_stop_once_the_board_is_empty_or_still() {
    let frames = "0110\n0100\n0000\n\n0110\n0110\n0000\n";
    assert_eq!(verdict("0110\n0100\n0000\n", frames, "--generations 9"), "right");
    let frames = "*...\n.*..\n..*.\n\n....\n.*..\n....\nAll dead\n";
    assert_eq!(verdict("1000\n0100\n0010\n", frames, "--generations 9"), "right");
}

/// One step of a student's program.
fn student_step(cells: &Cells, mistake: &str) -> Cells {
    let (mut old, mut new) = (cells.clone(), BTreeSet::new());
    for (r, c) in (0..ROWS).flat_map(|r| (0..COLS).map(move |c| (r, c))) {
        let around = (r - 1..=r + 1).flat_map(|y| (c - 1..=c + 1).map(move |x| (y, x)));
        let seen = around.filter(|&cell| cell != (r, c) || mistake == "counts-itself");
        let count = seen.filter(|&(y, x)| match mistake {
            "wraps" => old.contains(&((y + ROWS) % ROWS, (x + COLS) % COLS)),
            "negative-index" => {
                old.contains(&(y + ROWS * i64::from(y < 0), x + COLS * i64::from(x < 0)))
            }
            "side-leak" => old.iter().any(|(row, col)| row * COLS + col == y * COLS + x),
            "zero-guard" => y > 0 && x > 0 && old.contains(&(y, x)),
            "missing-neighbour" => (y, x) != (r + 1, c - 1) && old.contains(&(y, x)),
            "unknown" => y < ROWS - 1 && old.contains(&(y, x)),
            _ => old.contains(&(y, x)),
        });
        let is_skipped =
            mistake == "border-skipped" && (r % (ROWS - 1) == 0 || c % (COLS - 1) == 0);
        let lives = match count.count() {
            _ if is_skipped => false,
            3 => true,
            2 => old.contains(&(r, c)),
            count => count == 4 && mistake == "wrong-rule",
        };
        new.extend(lives.then_some((r, c)));
        if mistake == "in-place" {
            _ = if lives { old.insert((r, c)) } else { old.remove(&(r, c)) };
        }
    }
    new
}

fn student_output(mistake: &str) -> String {
    let step = |cells: &Cells| Some(student_step(cells, mistake));
    let frames = std::iter::successors(Some(oracle::cells(BOARD)), step).take(4);
    frames.map(|cells| draw(&cells, ["-", "X", " "], "{}\n") + "\n").collect()
}

/// The names are promises.
#[test]
fn each_mistake_is_named_and_an_unknown_one_is_not() {
    let causes = "in-place counts-itself wrong-rule border-skipped wraps negative-index side-leak \
                  zero-guard missing-neighbour";
    for cause in causes.split(' ') {
        assert_eq!(verdict(BOARD, student_output(cause), ""), format!("wrong 1 {cause}"));
    }
    assert_eq!(verdict(BOARD, student_output("unknown"), ""), "wrong 1");
    assert_eq!(verdict(BOARD, student_output("in-place") + &script("0"), ""), "wrong 1");
    assert_eq!(verdict(BOARD, student_output("wraps"), "--edges wrap"), "right");
    assert_eq!(verdict(BOARD, student_output(""), "--edges wrap"), "wrong 1 no-wrap");
    let narrow: String = BOARD.lines().map(|row| format!("{}\n", &row[..7])).collect();
    assert_eq!(verdict(BOARD, narrow, ""), "wrong 0 lost-column");
    let reshaped = "11000\n10110\n01001\n10011\n10001\n00001\n01110\n01011\n";
    assert_eq!(verdict(BOARD, reshaped, ""), "wrong 0 swapped-size");
}

#[test]
fn a_diagnosis_fits_one_screen_and_explains_a_cell() {
    let folder = Folder::with("b", BOARD);
    for (mistake, mention) in [
        ("in-place", "Row 1, column 4 is dead with 4 live neighbours, and should stay dead."),
        ("wraps", "All are on the border."),
        ("wraps", "--edges wrap"),
        ("wrong-rule", "B34/S234"),
        ("missing-neighbour", "below and to the left"),
    ] {
        let text = folder.answer("check b -", student_output(mistake)).stdout;
        assert!(text.replace('\n', " ").contains(mention), "{text}");
        assert!(text.lines().count() < 24 && text.lines().all(|line| line.len() < 80), "{text}");
    }
    let blinks = [0, 1].map(|number| draw(&generation(BLINKER, number), [".", "*", ""], "{}\n"));
    let text = Folder::with("b", BLINKER).answer("check b -", blinks.concat()).success();
    assert!(text.contains("could not have revealed") && text.contains("zero-guard"), "{text}");
}

#[test]
fn several_outputs_make_a_table_and_names_stay_text() {
    let folder = Folder::with("b", BOARD);
    folder.write("=a.out", student_output(""));
    folder.write("b.out", student_output("in-place"));
    let in_place = "It behaves as if it wrote each cell into the grid that it is still reading.";
    let reports = json!([
        {"name": "=a.out", "verdict": "right", "frames": 4, "generation": null, "cause": null,
         "boards": 1, "boards_right": 1, "summary": "Every frame is right."},
        {"name": "b.out", "verdict": "wrong", "frames": 4, "generation": 1, "cause": "in-place",
         "boards": 1, "boards_right": 0, "summary": in_place},
    ]);
    let json = folder.run("check b *.out --json").stdout;
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), reports);
    assert_eq!(
        folder.run("check b =a.out b.out gone --csv").stdout,
        format!(
            "name,verdict,frames,generation,cause,boards,boards_right,summary\n\
                 '=a.out,right,4,,,1,1,Every frame is right.\nb.out,wrong,4,1,in-place,1,0,{in_place}\n\
                 gone,unreadable,0,,,1,0,No frame of the board was found.\n"
        )
    );
    assert!(
        folder.run("check b =a.out b.out").stdout.ends_with("1  right\n   1  wrong: in-place\n")
    );
    folder.run("check b gone").fails(1, &["cannot read gone"]);
    folder.run("check b").fails(2, &["nothing to check"]);
    folder.run("check glider b.out").fails(2, &["--size"]);
}

#[test]
fn probe_is_a_board() {
    let folder = Folder::new();
    assert_eq!(folder.run("run probe 0 --format binary").success(), BOARD);
    let frames = folder.run("probe 3 --size 12x30").success();
    assert_eq!(frames.lines().next().map(str::len), Some(30));
    folder.answer("check probe - --size 12x30", frames).success();
}

#[test]
fn the_readme_shows_a_real_report() {
    let readme = include_str!("../../README.md").replace('\r', "");
    let shown = readme.split("```text\n").nth(3).unwrap();
    let output = student_output("in-place").replace(' ', "").replace('-', ".").replace('X', "*");
    let text = Folder::with("b", BOARD).answer("check b -", output).stdout;
    assert!(text.contains(shown.split("```").next().unwrap()), "{text}");
}
