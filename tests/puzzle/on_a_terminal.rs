//! Puzzles on the full screen.

use nix::sys::signal::Signal;

use super::*;
use crate::support::terminal::{CTRL_C, End, LEFT, RIGHT, Terminal, UP};

fn begin(folder: &Folder, args: &str) -> Terminal {
    let mut game = folder.terminal(args);
    game.answer("name?", "Ada").answer("date?", "2026-12-25");
    game
}

/// The live cells of each board on the screen, from left to right.
fn boards(game: &Terminal) -> Vec<Cells> {
    let mut boards = Vec::new();
    let text = game.text();
    for (row, line) in (0..).zip(text.lines().filter(|line| line.contains('│'))) {
        for (index, cells) in line.split('│').skip(1).step_by(2).enumerate() {
            boards.resize(boards.len().max(index + 1), Cells::new());
            let columns = (0..).zip(cells.chars().step_by(2));
            boards[index].extend(columns.filter(|&(_, c)| c == '█').map(|(col, _)| (row, col)));
        }
    }
    boards
}

fn runs_of(name: &str) -> Vec<Choice> {
    every_single_flip(&Folder::new().run(&format!("puzzle {name} --list --json")).json()[0])
}

/// The keys that flip `cell`, when the cursor is at the top left.
fn keys_to_flip((row, col): (i64, i64)) -> String {
    "j".repeat(row as usize) + &"l".repeat(col as usize) + "\r"
}

#[test]
fn the_next_generations_stand_beside_the_board_and_follow_each_flip() {
    let (folder, runs) = (Folder::new(), runs_of("beehive"));
    let (flip, run) = runs.iter().max_by_key(|(_, run)| run.len()).unwrap();
    let mut game = begin(&folder, "puzzle beehive");
    game.wait_for("Generation 3")
        .wait_until("the still life", |game| boards(game) == vec![runs[0].1[0].clone(); 4]);
    game.send(&keys_to_flip(flip.unwrap()))
        .wait_until("the previews", |game| boards(game).get(1..) == Some(&run[1..4]));
    game.resize(24, 40).wait_until("one preview", |game| boards(game).get(1..) == Some(&run[1..2]));
    game.send("q").end();
    assert!(folder.records().is_empty());
}

#[test]
fn a_click_flips_a_cell_of_the_board_and_not_of_a_preview() {
    let folder = Folder::new();
    let mut game = begin(&folder, "puzzle blinker");
    let text = game.wait_for("q quit").text();
    let (y, line) = text.lines().enumerate().find(|(_, line)| line.contains("██████")).unwrap();
    let live: Vec<_> = line.chars().enumerate().filter(|&(_, c)| c == '█').collect();
    for (x, _) in [live[live.len() - 1], live[0]] {
        game.send(&format!("\x1b[<0;{};{}M", x + 1, y + 1));
    }
    game.send("s").wait_for("That is par").send("q").end();
    assert_eq!(folder.records()[0]["flips"], json!([[3, 2]]));
}

#[test]
fn a_run_can_be_stepped_both_ways_and_is_ranked_among_all_choices() {
    let (folder, mut runs) = (Folder::new(), runs_of("take-off"));
    runs.sort_by_key(|(_, run)| run.len());
    let par = runs.last().unwrap().1.len();
    let (flip, run) = runs.iter().rfind(|(_, run)| run.len() < par).unwrap();
    let mut game = begin(&folder, "puzzle take-off");
    game.wait_for("q quit").send(&keys_to_flip(flip.unwrap()));
    for (keys, generation) in [("s", 1), ("ss", 3), ("b", 2), (RIGHT, 3), (LEFT, 2)] {
        game.send(keys)
            .wait_for(&format!("Generation {generation}"))
            .wait_until("its cells", |game| boards(game) == [run[generation].clone()]);
    }
    assert!(!game.text().contains("Score"));
    let better = runs.iter().filter(|(_, other)| other.len() > run.len()).count();
    let worse = runs.iter().filter(|(_, other)| other.len() < run.len()).count();
    game.send("  ")
        .wait_for(&format!("Of all 50 possible choices, {better} "))
        .wait_for(&format!("better than yours, and {worse} worse."));
    game.send("bb").wait_for("Space run on").send("q").end();
    assert_eq!(folder.records()[0]["generations"], run.len());
}

#[test]
fn a_hint_taken_just_before_leaving_marks_the_next_attempt() {
    for leave in ["q", CTRL_C] {
        let folder = Folder::new();
        let mut game = begin(&folder, "puzzle blinker");
        game.wait_for("q quit").send("t").wait_for("Hint: ").send(leave).end();
        assert!(!folder.run("players").success().contains("Ada"));
        let mut game = begin(&folder, "puzzle blinker");
        game.wait_for("Hint taken").send("jjll\rs").wait_for("3 make par").send("q").end();
        assert!(game.text().ends_with("hinted <- this game"), "{}", game.text());
    }
}

#[test]
fn flip_run_try_again_take_a_hint_and_go_on_to_the_next() {
    let folder = Folder::new();
    let mut game = begin(&folder, "puzzle");
    game.wait_for("❯ blinker").send("\r").wait_for("Puzzle 1 of").send("  ").wait_for("Not solved");
    game.send(" jjll\r").wait_for("1 of 1").send(LEFT).send("\r").wait_for("No flips are left");
    game.send("  ").wait_for("Score 1. That is par").send("n").wait_for("Puzzle 2 of");
    game.send("t")
        .wait_for("a cell in rows 4 to ")
        .send("tt")
        .wait_for("flips row 4, column 4")
        .send("jjjlll\r  ")
        .wait_for("but with a hint");
    assert_eq!(game.send("q").end(), End::Status(0));
    assert!(game.text().ends_with("hinted <- this game"), "{}", game.text());
    let kept = |r: &Value| json!([r["puzzle"], r["flips"], r["generations"], r["hinted"]]);
    assert_eq!(
        folder.records().iter().map(kept).collect::<Value>(),
        json!([["blinker", [[3, 3]], 1, false], ["diagonal", [[4, 4]], 1, true]])
    );
}

#[test]
fn ctrl_c_records_the_best_attempt_if_there_was_one() {
    let folder = Folder::new();
    begin(&folder, "puzzle blinker").wait_for("Puzzle 1 of").send("\r").send(CTRL_C).end();
    assert!(folder.records().is_empty());
    let mut game = begin(&folder, "puzzle blinker");
    game.wait_for("Puzzle 1 of").send("jjll\r  ").wait_for("That is par");
    assert_eq!(game.send(CTRL_C).end(), End::Signal(Signal::SIGINT));
    assert_eq!(folder.records()[0]["score"], 1);
}

#[test]
fn the_menu_leads_to_the_puzzles_and_back_at_any_size() {
    let folder = Folder::new();
    let mut game = begin(&folder, "");
    game.wait_for("Quit")
        .send(&UP.repeat(6))
        .wait_for("❯ Solve other")
        .send("\r")
        .wait_for("❯ blinker")
        .send("\r");
    for (rows, cols) in [(1, 1), (3, 200), (9, 7)] {
        let seen =
            game.wait_until("the screen", |game| game.screen().alternate_screen()).received.len();
        game.resize(rows, cols).wait_until("a new frame", |game| game.received.len() > seen);
    }
    game.resize(24, 80).wait_for("Puzzle 1 of").send("q").wait_for("❯ Solve other");
    assert_eq!(game.resize(30, 90).send("q").end(), End::Status(0));
}

#[test]
fn two_friends_on_their_third_daily() {
    let folder = two_friends();
    let flip = &solved_daily("Ada", "2026-12-25")["flips"][0];
    let cell = (flip[0].as_i64().unwrap() - 1, flip[1].as_i64().unwrap() - 1);
    let mut game = begin(&folder, "puzzle daily --date 2026-12-25");
    game.wait_for("q quit").send(&keys_to_flip(cell)).send("  ").wait_for("streak 3");
    insta::assert_snapshot!("daily_solved", game.text());
    game.send("q").end();
    // The streaks in the standings depend on today's date.
    insta::assert_snapshot!("daily_summary", game.text().split_once("neither.").unwrap().1.trim());
}

#[test]
fn an_outlast_puzzle_shows_its_score_at_each_flip() {
    let (folder, runs) = (Folder::new(), runs_of("take-off"));
    let (flip, run) = runs.iter().max_by_key(|(_, run)| run.len()).unwrap();
    let mut game = begin(&folder, "puzzle take-off");
    game.wait_for(&format!("this board scores {}.", runs[0].1.len()));
    game.send(&keys_to_flip(flip.unwrap())).wait_for(&format!("scores {}. That is par", run.len()));
}

#[test]
fn the_daily_is_in_the_menu_and_first_in_the_list_which_keys_lead_back_to() {
    let folder = Folder::new();
    let mut game = begin(&folder, "");
    game.wait_for("Quit").send(&UP.repeat(7)).wait_for("❯ Solve today's").send("\r");
    game.wait_for("Puzzle: daily-")
        .send("n")
        .wait_for("Puzzle 1 of")
        .send("n")
        .wait_for("Puzzle 2 of");
    game.send("p").wait_for("Puzzle 1 of").send("L").wait_for("❯ blinker");
    assert!(
        game.text()
            .split("Which puzzle?")
            .nth(1)
            .unwrap()
            .lines()
            .nth(1)
            .unwrap()
            .contains("daily-")
    );
}
