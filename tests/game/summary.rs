//! The summary on a terminal, where it has to fit.

#![cfg(unix)]

use crate::support::{
    Folder,
    terminal::{CTRL_C, CTRL_D, DOWN, Terminal, UP},
};
use serde_json::json;

const LAST_BOARD: &str = "Generation: 2\n- - - - -\n- - - - -\n- X X X -\n- - - - -\n- - - - -\n";
const FOOTER: &str = "players.json has 301 games. To see them all: life players";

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

#[test]
fn after_300_games_the_summary_leaves_the_last_board_in_view_however_one_quits() {
    // Ada's games are the even numbers below 300, which add up to 149 × 150, and then this one.
    let summary = format!(
        "\
Player  Games  Total  Best  Last date
Bo        150  22500   299  2026-11-30
Ada       151  22352   298  2026-12-25

Name  Date        Generations  Board      Fate
Bo    2026-11-30          297  state.txt  still
Ada   2026-11-30          298  state.txt  still
Bo    2026-11-30          299  state.txt  still
ada   2026-12-25            2  built-in   oscillator  <- this game
{FOOTER}"
    );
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
            assert!(game.send("no\r").wait_for("❯ Quit").text().contains(LAST_BOARD));
        }
        let screen = last_screen(game.send(keys));
        assert!(screen.ends_with(&summary), "{keys:?}:\n{screen}");
        assert!(screen.contains(LAST_BOARD), "{keys:?}:\n{screen}");
    }
}

#[test]
fn a_class_of_thirty_fits_one_screen_with_each_player_once() {
    let names = Vec::from_iter((10..40).map(|n| format!("{n} Longername")));
    let folder = ledger(300, &names);
    let screen = last_screen(play(folder.terminal("play"), false).send("no\r"));
    let (players, games) = screen.split_once("\nName ").unwrap();
    assert!(players.contains("Player ") && games.contains("<- this game"), "{screen}");
    assert!(names.iter().all(|name| players.matches(&name[..6]).count() == 1), "{screen}");
    assert!(screen.ends_with(FOOTER));
}

#[test]
fn names_that_start_alike_keep_their_ends_and_a_class_still_fits() {
    let mut names = Vec::from_iter((10..36).map(|n| format!("Class 7b pupil {n}")));
    names.extend(["Christopher Ali", "Christopher Roe", "Bartholomew Ng", "Bo"].map(String::from));
    let folder = ledger(300, &names);
    let screen = last_screen(play(folder.terminal("play"), false).send("no\r"));
    let (players, _) = screen.split_once("\nName ").unwrap();
    for name in
        ["Player ", "Chris… Ali ", "Chris… Roe ", "Bartholom… ", "Class…l 10 ", "Class…l 35 "]
    {
        assert!(players.contains(name), "{name}:\n{screen}");
    }
}

#[test]
fn a_class_still_fits_above_the_standings_of_a_puzzle() {
    let records = (10..40).flat_map(|n| {
        let (name, date) = (format!("P{n}"), "2026-11-01");
        let game = json!({"name": name, "date": date, "generations": n});
        [game, json!({"name": name, "date": date, "generations": 2, "puzzle": "blinker"})]
    });
    let folder = Folder::with("players.json", json!(Vec::from_iter(records)).to_string());
    let mut game = folder.terminal("puzzle blinker");
    game.answer("name?", "P25").answer("date?", "").wait_for("q quit").send("s");
    let screen = last_screen(game.wait_for("step back").send("q"));
    assert!(screen.contains("Player ") && screen.contains("<- your best"), "{screen}");
    assert!((10..40).all(|n| screen.contains(&format!("P{n}"))), "{screen}");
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
    assert!(screen.contains("Player  Games") && !screen.contains("this game"), "{screen}");
    assert!(screen.ends_with("300 games. To see them all: life players --players class.json"));
}

#[test]
fn the_menu_waits_until_a_long_list_of_players_has_been_read() {
    let folder = ledger(300, &Vec::from_iter((10..40).map(|n| format!("P{n}"))));
    let mut game = folder.terminal("");
    game.answer("name?", "").answer("date?", "").wait_for("Quit").send(&UP.repeat(4)).send("\r");
    let screen = game.wait_for_question("Press Enter").text();
    assert!((10..40).all(|n| screen.contains(&format!("P{n}"))), "{screen}");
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
        assert!(
            screen.contains("李李…") && (cols < 50 || screen.contains("<- this game")),
            "{screen}"
        );
    }
}

#[test]
fn a_pipe_still_gets_every_game() {
    let summary = ledger(300, &["Ada", "Bo"]).answer("", "Ada\n\n").success();
    assert_eq!(summary.matches("  still\n").count(), 300);
}
