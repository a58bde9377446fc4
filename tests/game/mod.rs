//! The game through a pipe.

mod choosing;
mod frames;
mod on_a_terminal;
mod summary;

use std::io::{BufRead, BufReader, Write};

use crate::support::{Folder, finish};
use serde_json::json;

const BLINKER: &str = "5 5\n- - - - -\n- - - - -\n- X X X -\n- - - - -\n- - - - -\n";
const ACROSS: &str = "- - - - -\n- - - - -\n- X X X -\n- - - - -\n- - - - -\n";
const UPRIGHT: &str = "- - - - -\n- - X - -\n- - X - -\n- - X - -\n- - - - -\n";

fn generations_shown(transcript: &str) -> usize {
    transcript.matches("Generation: ").count()
}

#[test]
fn a_whole_game_reads_exactly_like_this() {
    let folder = Folder::with("state.txt", BLINKER);
    let game = folder.answer("", "Ada\n2026-12-25\n2\nyes\n1\nno\n");
    assert_eq!(
        game.stderr,
        "What is your name? \nWhat is the date? (Enter for today) \n\
         How many generations? \nDisplay more generations? (yes/no) \n\
         How many generations? \nDisplay more generations? (yes/no) \n"
    );
    assert_eq!(
        game.success(),
        format!(
            "Initial state\n{ACROSS}\nGeneration: 1\n{UPRIGHT}\nGeneration: 2\n{ACROSS}\n\
             Generation 2 repeats the initial state: period 2\n\n\
             Generation: 3\n{UPRIGHT}\nLeft on the board: a blinker.\n\n\
             Name  Date        Generations  Board      Fate\n\
             Ada   2026-12-25            3  state.txt  oscillator  <- this game\n"
        )
    );
    assert_eq!(
        folder.ledger_without_ids(),
        "[\n  { \"name\": \"Ada\", \"date\": \"2026-12-25\", \"generations\": 3, \
         \"board\": \"state.txt\", \"ended\": \"stopped\", \"fate\": \"oscillator\" }\n]\n"
    );
}

#[test]
fn extinction_stops_the_game_early() {
    let folder = Folder::with("state.txt", "3 3\nX - -\n- X -\n- - X\n");
    let game = folder.answer("play", "Ada\n2026-12-25\n10\n");
    assert!(!game.stderr.contains("more"));
    let last = "Generation: 2\n- - -\n- - -\n- - -\n\nAfter 2 generation, all cells in the board is inactive.\n";
    assert!(game.success().contains(last));
    assert_eq!(folder.records()[0]["generations"], 2);
    assert_eq!(folder.records()[0]["ended"], "extinct");
    assert_eq!(folder.records()[0]["fate"], "extinct");
}

#[test]
fn an_empty_board_asks_for_no_generations() {
    let folder = Folder::with("state.txt", "1 2\n- -\n");
    let game = folder.answer("", "Ada\n\n");
    assert!(!game.stderr.contains("How many"));
    assert!(game.success().starts_with("Initial state\n- -\n\nAfter 0 generation, all cells"));
    assert_eq!(folder.records()[0]["generations"], 0);
}

#[test]
fn an_empty_board_under_a_b0_rule_blinks_and_is_not_extinct() {
    let folder = Folder::with("state.txt", "1 2\n- -\n");
    let game = folder.answer("play --rule B0/S", "Ada\n\n2\nyes\n1\nno\n").success();
    assert!(
        game.contains("1\nX X\n\nGeneration: 2\n- -\n") && !game.contains("inactive"),
        "{game}"
    );
    let record = &folder.records()[0];
    assert_eq!(json!([record["generations"], record["ended"]]), json!([3, "stopped"]));
}

#[test]
fn the_first_game_creates_state_txt_and_the_next_plays_it_as_edited() {
    let folder = Folder::new();
    let game = folder.answer("", "Ada\ntoday\n0\nN\n");
    assert!(game.stderr.contains("built-in copy"));
    assert!(game.success().starts_with(&format!("Initial state\n{ACROSS}\n")));
    assert_eq!(folder.read("state.txt"), BLINKER);
    folder.write("state.txt", format!("5 5\n{UPRIGHT}"));
    let game = folder.answer("", "Bo\n\n").success();
    assert!(game.starts_with(&format!("Initial state\n{UPRIGHT}\n")));
    assert_eq!(folder.records()[1]["board"], "state.txt");
}

#[test]
fn a_lone_number_is_missing_its_board() {
    Folder::with("state.txt", BLINKER).run("5").fails(2, &["life state.txt 5"]);
    Folder::new().run("5").fails(2, &["life random 5"]);
}

#[test]
fn a_faulty_or_missing_board_is_reported_before_any_question() {
    let folder = Folder::with("state.txt", "2 2\nX -\n- Q\n");
    for (args, mentions) in
        [("", ["state.txt", "line 3, column 3"]), ("play gone.txt", ["gone.txt", "no such file"])]
    {
        let game = folder.answer(args, "Ada\n\n1\nno\n");
        game.fails(1, &mentions);
        assert!(!game.stderr.contains("name?"));
    }
    assert!(folder.records().is_empty());
}

#[test]
fn the_board_cannot_be_standard_input() {
    Folder::new().answer("play -", BLINKER).fails(2, &["standard input"]);
}

#[test]
fn each_invalid_answer_gets_a_reason_and_the_question_again() {
    let folder = Folder::with("state.txt", BLINKER);
    let names = format!("\n{}\na\x1b[31m\n  李 Ada \r\n", "x".repeat(101));
    let dates = "30/02/2026\n03/04/2026\nMarch 1990\nDecember 25th, 2026\n";
    let game = folder.answer("", format!("{names}{dates}-1\n2.5\n\n1e19\n1 \nmaybe\n\nY\n1\nNO\n"));
    let asked =
        ["name?", "date?", "How many", "Display more"].map(|q| game.stderr.matches(q).count());
    assert_eq!(asked, [4, 4, 6, 4]);
    assert_eq!(game.stderr.lines().count(), 18 + 12);
    assert!(game.stderr.contains("2026-04-03") && game.stderr.contains("2026-03-04"));
    assert!(!game.stderr.contains('\x1b'));
    let record = &folder.records()[0];
    assert_eq!(
        json!([record["name"], record["date"], record["generations"]]),
        json!(["李 Ada", "2026-12-25", 2])
    );
}

#[test]
fn input_that_ends_before_the_board_records_nothing() {
    let folder = Folder::new();
    for input in ["", "Ada\n"] {
        folder.answer("", input).fails(1, &["input ended"]);
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn input_that_ends_after_the_board_counts_as_no() {
    let folder = Folder::new();
    for input in ["Ada\n\n", "Ada\n\n4", "Ada\n\n2\nyes\n"] {
        assert!(folder.answer("", input).success().ends_with("<- this game\n"));
    }
    assert_eq!(
        folder.records().iter().map(|r| r["generations"].clone()).collect::<Vec<_>>(),
        [0, 4, 2]
    );
}

#[test]
fn a_closed_pipe_ends_the_game_quietly_and_records_it() {
    let folder = Folder::with("state.txt", BLINKER);
    let mut game = folder.command("").spawn().unwrap();
    game.stdin.as_ref().unwrap().write_all(b"Ada\n\n1000000000\n").unwrap();
    BufReader::new(game.stdout.take().unwrap())
        .lines()
        .find(|line| line.as_ref().unwrap() == "Generation: 3");
    let game = finish(game, "");
    assert!(game.stderr.ends_with("How many generations? \n"), "{game:?}");
    game.success();
    let records = folder.records();
    assert_eq!((records.len(), &records[0]["ended"]), (1, &json!("disconnected")));
    assert!(records[0]["generations"].as_u64().unwrap() >= 3);
}

#[cfg(unix)]
#[test]
fn a_signal_records_the_generations_displayed_even_if_nobody_is_reading() {
    use nix::{
        sys::signal::{Signal, kill},
        unistd::Pid,
    };
    use std::{io::Read, os::unix::process::ExitStatusExt};

    for (signal, keep_reading) in
        [(Signal::SIGINT, true), (Signal::SIGTERM, true), (Signal::SIGTERM, false)]
    {
        let folder = Folder::with("state.txt", BLINKER);
        let mut game = folder.command("").spawn().unwrap();
        game.stdin.as_ref().unwrap().write_all(b"Ada\n\n1000000000\n").unwrap();
        let (mut stdout, mut shown) = (game.stdout.take().unwrap(), String::new());
        stdout.by_ref().take(100_000).read_to_string(&mut shown).unwrap();
        if !keep_reading {
            std::thread::sleep(std::time::Duration::from_millis(200));
        }
        kill(Pid::from_raw(game.id() as i32), signal).unwrap();
        if keep_reading {
            stdout.read_to_string(&mut shown).unwrap();
        }
        assert_eq!(game.wait().unwrap().signal(), Some(signal as i32));
        stdout.read_to_string(&mut shown).unwrap();
        let records = folder.records();
        assert_eq!((records.len(), &records[0]["ended"]), (1, &json!("interrupted")));
        assert_eq!(records[0]["generations"], generations_shown(&shown));
    }
}

#[test]
fn a_rule_or_edges_that_are_not_the_default_are_recorded() {
    let folder = Folder::with("state.txt", BLINKER);
    folder.answer("play --rule 23/36 --edges wrap", "Ada\n\n").success();
    let record = &folder.records()[0];
    assert_eq!(json!([record["rule"], record["edges"]]), json!(["B36/S23", "wrap"]));
}

#[test]
fn the_game_says_what_became_of_the_board_and_records_it() {
    for (board, count, says, fate) in [
        ("block", 3, "Generation 1 repeats the initial state: period 1\n", "still"),
        ("blinker", 1, "Left on the board: a blinker.", "oscillator"),
        (
            "glider",
            9,
            "Generation 4 repeats the initial state: period 4, moving at c/4 diagonal",
            "spaceship",
        ),
        ("ten.rle", 20, "Generation 17 repeats generation 2: period 15", "oscillator"),
        ("twin-bees-shuttle", 50, "Left on the board: a twin-bees-shuttle.", "oscillator"),
        ("block --size 2x2 --rule B0/S", 1, "empty for now", "unsettled"),
        ("block --size 2x2 --rule B0/S", 5, "Generation 2 repeats the initial state", "oscillator"),
        ("r-pentomino", 50, "still changing", "unsettled"),
        ("r-pentomino", 1103, "8 blocks, 6 gliders, 4 beehives, 4 blinkers, a boat,", "settled"),
    ] {
        let folder = Folder::with("ten.rle", "10o!");
        let game = folder
            .answer(&format!("play {board} --window 3x3"), format!("Ada\n\n{count}\nno\n"))
            .success();
        assert_eq!(
            (game.matches(says).count(), generations_shown(&game)),
            (1, count),
            "{board}: {says}"
        );
        assert_eq!(folder.records()[0]["fate"], fate, "{board}");
    }
}
