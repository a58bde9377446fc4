//! The summary on a terminal, where it has to fit.

#![cfg(unix)]

use crate::support::{
    Folder,
    terminal::{CTRL_C, CTRL_D, DOWN, Terminal, UP},
};
use serde_json::json;

const FOOTER: &str = "Each player's latest game. All 301: life players";

/// Game N, counted from 0, has N generations, and the players take turns.
fn ledger(games: usize, names: &[impl AsRef<str>]) -> Folder {
    let record = |n: usize| {
        let (name, date) = (names[n % names.len()].as_ref(), format!("2026-11-{:02}", 1 + n / 10));
        json!({"name": name, "date": date, "generations": n, "board": "state.txt", "fate": "still"})
    };
    Folder::with("players.json", json!(Vec::from_iter((0..games).map(record))).to_string())
}

/// Plays two generations, from the menu if there is one, and stops at the question of more.
fn play(mut game: Terminal, has_menu: bool) -> Terminal {
    game.answer("name?", "ada").answer("date?", "2026-12-25");
    if has_menu {
        game.wait_for("❯ Play state.txt").send("\r");
    }
    game.answer("How many", "2").wait_for_question("Display more");
    game
}

fn last_screen(game: &mut Terminal) -> String {
    game.end();
    game.text()
}

fn class_of(size: usize) -> Vec<String> {
    let names = "Ada Bo Cy Di Eve Fay Gus Hal Ivy Jo Kit Lu".split(' ').map(String::from);
    names.chain((10..).map(|n| format!("{n} Longername"))).take(size).collect()
}

#[test]
fn a_first_game_ends_with_its_result_the_players_and_the_menu() {
    let folder = Folder::new();
    let mut game = play(folder.terminal(""), true);
    insta::assert_snapshot!(game.send("no\r").wait_for("❯ Quit").text());
    let screen = last_screen(game.send("\r"));
    assert_eq!(screen.matches("<- this game").count(), 1, "{screen}");
}

#[test]
fn the_fortieth_game_of_a_class_of_twelve_ends_with_each_player_once_at_any_size() {
    for (name, size, last) in [("small", (24, 80), "Enter to quit"), ("large", (40, 120), "❯ Quit")]
    {
        let folder = ledger(39, &class_of(12));
        let mut game = play(folder.terminal_with("", size, &[]), true);
        let screen = game.send("no\r").wait_for(last).text();
        insta::assert_snapshot!(format!("fortieth_game_{name}"), screen);
    }
}

#[test]
fn every_game_is_listed_whenever_that_fits() {
    let folder = ledger(18, &class_of(12));
    let screen = last_screen(play(folder.terminal("play"), false).send("no\r"));
    assert_eq!(screen.matches("  still\n").count(), 18, "{screen}");
    assert!(screen.contains("ada: 2 generations. Saved in players.json."), "{screen}");
}

#[test]
fn the_summary_is_shown_once_however_one_quits() {
    let summary = "\
ada: 2 generations. Saved in players.json.

Name  Date        Generations  Board      Fate
Bo    2026-11-30          299  state.txt  still
ada   2026-12-25            2  built-in   oscillator  <- this game
"
    .to_owned()
        + FOOTER;
    for (has_menu, keys) in [
        (false, "no\r"),
        (false, CTRL_D),
        (false, CTRL_C),
        (true, "\r"),
        (true, "\x1b"),
        (true, CTRL_C),
    ] {
        let folder = ledger(300, &["Ada", "Bo"]);
        let mut game = play(folder.terminal(if has_menu { "" } else { "play" }), has_menu);
        if has_menu {
            assert!(game.send("no\r").wait_for("❯ Quit").text().contains(&summary));
        }
        let screen = last_screen(game.send(keys));
        assert!(screen.contains(&summary), "{keys:?}:\n{screen}");
        assert_eq!(String::from_utf8_lossy(&game.received).matches("<- this game").count(), 1);
    }
}

#[test]
fn below_a_long_summary_enter_quits_and_another_key_brings_the_menu() {
    let folder = ledger(39, &class_of(12));
    let mut game = play(folder.terminal(""), true);
    game.send("no\r").wait_for("Enter to quit").send(" ").wait_for("❯ Play state.txt").send("\r");
    game.answer("How many", "99")
        .wait_for("Generation: 3")
        .send("x")
        .answer("Display more", "no")
        .wait_for("Enter to quit");
    let screen = last_screen(game.send("\r"));
    assert!(screen.contains("ada: 99 generations. Saved"), "{screen}");
    assert_eq!(String::from_utf8_lossy(&game.received).matches("<- this game").count(), 2);
}

#[test]
fn extinction_ends_with_the_result_too() {
    let folder = Folder::with("state.txt", "000\n110\n000\n");
    let mut game = folder.terminal("");
    game.answer("name?", "Ada")
        .answer("date?", "")
        .wait_for("Quit")
        .send("\r")
        .answer("How many", "5");
    assert!(game.wait_for("❯ Quit").text().contains("Ada: 1 generation. Saved"));
}

#[test]
fn when_the_players_overflow_the_screen_the_result_comes_last() {
    let folder = ledger(300, &class_of(100));
    let mut game = play(folder.terminal("play"), false);
    assert!(last_screen(game.send("no\r")).ends_with("Saved in players.json."));
    let sent = String::from_utf8_lossy(&game.received);
    assert!(sent.contains("ada ") && class_of(100)[1..].iter().all(|name| sent.contains(name)));
}

#[test]
fn leaving_a_puzzle_untried_still_shows_the_summary() {
    let folder = ledger(300, &["Ada", "Bo"]);
    let mut game = folder.terminal("");
    game.answer("name?", "").answer("date?", "").wait_for("Quit").send(&DOWN.repeat(4)).send("\r");
    game.wait_for("Which puzzle?").send("\r").wait_for("q quit");
    let mut alone = folder.terminal("puzzle blinker");
    alone.answer("name?", "").answer("date?", "").wait_for("q quit");
    for screen in [last_screen(game.send(CTRL_C)), last_screen(alone.send("q"))] {
        assert!(screen.ends_with(&FOOTER.replace("301", "300")), "{screen}");
    }
}

#[test]
fn quitting_without_a_game_gives_the_same_kind_of_summary_and_names_the_ledger() {
    let folder = Folder::with("class.json", ledger(300, &["Ada", "Bo"]).read("players.json"));
    let mut game = folder.terminal("--players class.json");
    game.answer("name?", "").answer("date?", "").wait_for("Quit").send(UP).send("\r");
    let screen = last_screen(&mut game);
    assert!(screen.contains("  299  ") && !screen.contains("this game"), "{screen}");
    assert!(screen.ends_with("All 300: life players --players class.json"));
}

#[test]
fn the_menu_waits_until_a_long_list_of_players_has_been_read() {
    let folder = ledger(300, &Vec::from_iter((10..40).map(|n| format!("P{n}"))));
    let mut game = folder.terminal("");
    game.answer("name?", "").answer("date?", "").wait_for("Quit").send(&UP.repeat(4)).send("\r");
    let screen = game.wait_for_question("Press Enter").text();
    assert!((20..40).all(|n| screen.contains(&format!("P{n}"))), "{screen}");
    game.send("\r").wait_for("❯ Play state.txt");
}

#[test]
fn no_row_wraps() {
    for (games, cols) in [(3, 80), (300, 80), (3, 50), (300, 30)] {
        let folder = ledger(games, &["李".repeat(100), "x".repeat(90)]);
        let mut game = folder.terminal_with("play", (40, cols), &[]);
        let screen = last_screen(game.wait_for("name?").send("ada\r\r2\rno\r"));
        let first = screen.lines().position(|line| line.starts_with("Left on")).unwrap() as u16;
        assert!(!(first..40).any(|row| game.screen().row_wrapped(row)), "{screen}");
        assert!(screen.contains("李李…") && (cols < 50 || screen.contains("<- ")), "{screen}");
    }
}

#[test]
fn a_pipe_still_gets_every_game() {
    let summary = ledger(300, &["Ada", "Bo"]).answer("", "Ada\n\n").success();
    assert_eq!(summary.matches("  still\n").count(), 300);
}
