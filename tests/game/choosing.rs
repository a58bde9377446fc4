//! Choosing a board from the menu.

#![cfg(unix)]

use crate::support::{
    Folder,
    terminal::{DOWN, Terminal, UP},
};

fn picker(folder: &Folder, entry: usize) -> Terminal {
    let mut game = folder.terminal("");
    game.answer("name?", "Ada").answer("date?", "2026-12-25").wait_for("Quit");
    game.send(&DOWN.repeat(entry)).send("\r").wait_for("gosper");
    game
}

fn folder() -> Folder {
    let folder = Folder::with("blinker.txt", "000\n111\n000\n");
    folder.write("ship.rle", "x = 3, y = 3\nbo$2bo$3o!");
    folder.write("notes.txt", "Hand in on Friday.\nAsk about the edges.\n");
    folder.write("game.py", "import sys\nprint('hello')\n");
    folder.write(
        "players.json",
        r#"[{"name":"Bo","generations":1,"puzzle":"blinker","flips":[[3,3]]}]"#,
    );
    folder
}

#[test]
fn the_boards_in_the_folder_come_first_and_then_the_liveliest_patterns() {
    let last_line = "b-heptomino                 methuselah";
    insta::assert_snapshot!(picker(&folder(), 1).wait_for(last_line).text());
}

#[test]
fn a_path_can_be_typed_and_a_mistyped_one_is_asked_for_again() {
    let folder = folder();
    std::fs::create_dir(folder.path("sub")).unwrap();
    folder.write("sub/block.txt", "11\n11\n");
    let mut game = picker(&folder, 1);
    game.send(UP).send("\r").answer("path or name?", "sub/blokc.txt");
    game.wait_for("did you mean sub/block.txt?").answer("path or name?", "sub/block.txt");
    game.answer("How many", "1").answer("Display more", "no");
    game.wait_for("Saved in");
    assert_eq!(folder.records()[1]["board"], "sub/block.txt");
}

#[test]
fn an_exact_name_comes_first_and_a_slip_can_be_taken_back() {
    let folder = folder();
    let mut game = picker(&folder, 1);
    game.send("blockzz").wait_for("blockzz").send("\x7f\x7f\r");
    game.answer("How many", "1").answer("Display more", "no").wait_for("Saved in");
    assert_eq!(folder.records()[1]["board"], "block");
}

#[test]
fn the_command_line_suggests_files_too() {
    folder().run("run blinkre.txt 1").fails(1, &["did you mean blinker.txt?"]);
}

#[test]
fn a_drawing_can_start_empty_and_then_be_played_twice() {
    let folder = Folder::new();
    let mut game = picker(&folder, 5);
    game.send(DOWN).wait_for("❯ an empty board").send("\r").wait_for("Edit ");
    game.send("\rl\rl\r").wait_for("Population 3").send("q").wait_for("Save your board too?");
    game.send("n")
        .wait_for("❯ Play another")
        .send("\r")
        .wait_for("❯ the board you drew")
        .send("\r");
    game.answer("How many", "2").answer("Display more", "no").wait_for("❯ Quit");
    game.send(&DOWN.repeat(2)).send("\r").wait_for("❯ the board you drew").send("\r");
    game.answer("How many", "0").answer("Display more", "no").wait_for("Ada: 0 generations");
    assert!(
        folder
            .records()
            .iter()
            .all(|game| game["board"] == "drawn" && game["fate"] == "oscillator")
    );
}

#[test]
fn state_txt_is_edited_from_the_menu_and_saved_under_its_own_name() {
    let folder = Folder::new();
    let mut game = picker(&folder, 5);
    game.wait_for("❯ state.txt").send("\r").wait_for("Population 3").send("ex");
    game.wait_for("Population 2")
        .send("s")
        .wait_for("state.txt")
        .send("\r")
        .wait_for("Saved state.txt");
    game.send("q").wait_for("❯ Play state.txt");
    assert_eq!(folder.read("state.txt").lines().nth(3), Some("- X - X -"));
}
