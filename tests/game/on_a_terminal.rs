//! The game and its menu on a terminal.

#![cfg(unix)]

use std::time::{Duration, Instant};

use crate::support::{
    Folder,
    terminal::{CTRL_C, CTRL_D, DOWN, End, LEFT, Terminal, UP},
};
use nix::sys::signal::Signal;

const QUESTIONS: [(&str, &str); 4] =
    [("name?", "Ada"), ("date?", "2026-12-25"), ("How many", "2"), ("Display more", "no")];

/// `life play`, with the first `answered` questions answered and the next one open.
fn game_at(folder: &Folder, answered: usize) -> Terminal {
    let mut game = folder.terminal("play");
    for (question, answer) in &QUESTIONS[..answered] {
        game.answer(question, answer);
    }
    game.wait_for_question(QUESTIONS[answered].0);
    game
}

fn menu(folder: &Folder) -> Terminal {
    let mut game = folder.terminal("");
    game.answer("name?", "Ada").answer("date?", "2026-12-25").wait_for("Quit");
    game
}

fn scores(folder: &Folder) -> Vec<u64> {
    folder.records().iter().map(|record| record["generations"].as_u64().unwrap()).collect()
}

#[test]
fn the_menu_plays_state_txt_and_quits_with_the_summary_on_the_screen() {
    let folder = Folder::new();
    let mut game = menu(&folder);
    assert!(game.text().contains("do? ›\n❯ Play state.txt\n"), "{}", game.text());
    game.send("\r").answer("How many", "2").answer("Display more", "yes");
    game.answer("How many", "3").answer("Display more", "no").wait_for("❯ Quit").send("\r");
    assert_eq!(game.end(), End::Status(0));
    assert!(game.text().contains("Ada   2026-12-25            5"), "{}", game.text());
    assert_eq!(scores(&folder), [5]);
}

#[test]
fn quitting_at_once_still_shows_the_summary() {
    let folder =
        Folder::with("players.json", r#"[{"name":"Bo","date":"2026-01-02","generations":9}]"#);
    let mut game = menu(&folder);
    assert_eq!(game.send(UP).send("\r").end(), End::Status(0));
    assert!(game.text().contains("Bo    2026-01-02            9"));
}

#[test]
fn a_faulty_board_leads_back_to_the_menu() {
    let folder = Folder::with("state.txt", "2 2\nX -\n- Q\n");
    folder.write("my grid.txt", "11\n11\n");
    let mut game = menu(&folder);
    game.send("\r").wait_for("line 3, column 3").wait_for("❯ Play state.txt").send(DOWN).send("\r");
    game.wait_for("Which board?")
        .send(UP)
        .send("\r")
        .answer("path or name?", "'my grid.txt'")
        .answer("How many", "1")
        .answer("Display more", "n");
    game.wait_for("❯ Quit");
    assert_eq!(folder.records()[0]["board"], "my grid.txt");
}

#[test]
fn the_last_name_is_the_default_and_an_ambiguous_date_is_a_choice() {
    let folder = Folder::with("players.json", r#"[{"name":"Bo","generations":9}]"#);
    let mut game = folder.terminal("play");
    game.answer("name? (Bo)", "").answer("date?", "03/04/2026").wait_for("4 March 2026");
    game.send(DOWN).send("\r").wait_for_question("How many").send(CTRL_D);
    assert_eq!(game.end(), End::Status(0));
    assert_eq!(folder.records()[1]["name"], "Bo");
    assert_eq!(folder.records()[1]["date"], "2026-03-04");
}

#[test]
fn an_answer_can_be_edited() {
    let mut game = game_at(&Folder::new(), 0);
    game.send("junk\x15two words\x17李小龍\x7f\x7f!").send(LEFT).send("?").wait_for("› two 李?!");
    assert!(game.text().ends_with("› two 李?!"));
}

#[test]
fn ctrl_c_or_sigterm_at_each_prompt_restores_the_terminal_and_records_what_was_shown() {
    for (answered, recorded) in [(0, &[][..]), (1, &[]), (2, &[0]), (3, &[2])] {
        let (first, second) = (Folder::new(), Folder::new());
        assert_eq!(game_at(&first, answered).send(CTRL_C).end(), End::Signal(Signal::SIGINT));
        assert_eq!(
            game_at(&second, answered).signal(Signal::SIGTERM).end(),
            End::Signal(Signal::SIGTERM)
        );
        assert_eq!([scores(&first), scores(&second)], [recorded; 2]);
    }
}

#[test]
fn ctrl_c_or_sigterm_in_the_menu_brings_the_cursor_back() {
    let folder = Folder::new();
    assert_eq!(menu(&folder).send(CTRL_C).end(), End::Signal(Signal::SIGINT));
    assert_eq!(menu(&folder).signal(Signal::SIGTERM).end(), End::Signal(Signal::SIGTERM));
    assert!(folder.records().is_empty());
}

#[test]
fn ctrl_c_in_a_billion_generations_records_those_displayed() {
    let folder = Folder::new();
    let mut game = game_at(&folder, 2);
    game.send("1000000000\r")
        .wait_for("Generation: ")
        .send(" ")
        .wait_until("some output", |game| game.received.len() > 50_000);
    assert_eq!(game.send(CTRL_C).end(), End::Signal(Signal::SIGINT));
    let displayed = String::from_utf8_lossy(&game.received).matches("Generation: ").count();
    assert_eq!(scores(&folder), [displayed as u64]);
    assert!(game.text().contains("<- this game"), "{}", game.text());
}

#[test]
fn a_closed_terminal_records_the_game_once() {
    let (at_a_prompt, in_a_run) = (Folder::new(), Folder::new());
    game_at(&at_a_prompt, 3).close().end();
    assert_eq!(scores(&at_a_prompt), [2]);
    game_at(&in_a_run, 2).send("1000000000\r").wait_for("Generation: ").close().end();
    assert_eq!(in_a_run.records().len(), 1);
    assert_eq!(in_a_run.records()[0]["ended"], "disconnected");
}

#[test]
fn a_broken_ledger_can_be_fixed_and_retried_or_left_alone() {
    let folder = Folder::with("players.json", "[{");
    let mut game = folder.terminal("play");
    game.wait_for("Play unrecorded").send(DOWN).send("\r");
    QUESTIONS
        .iter()
        .fold(&mut game, |game, (question, answer)| game.answer(question, answer))
        .end();
    assert_eq!(folder.read("players.json"), "[{");

    let mut game = folder.terminal("play");
    game.wait_for("❯ Retry");
    folder.write("players.json", "[]");
    game.send("\r").answer("name?", "Ada").answer("date?", "").answer("How many", "1");
    game.wait_for_question("Display more");
    folder.write("players.json", "[{");
    game.send("no\r").wait_for_question("Try again");
    folder.write("players.json", "[]");
    assert_eq!(game.send("yes\r").end(), End::Status(0));
    assert_eq!(scores(&folder), [1]);
}

#[test]
fn the_menu_works_in_two_rows() {
    let folder = Folder::new();
    let mut game = folder.terminal_with("", (2, 80), &[]);
    game.answer("name?", "Ada")
        .answer("date?", "")
        .answer("like to do?", "1")
        .answer("How many", "1");
    game.answer("Display more", "no").wait_for("Enter to quit").send("\r");
    assert_eq!((game.end(), scores(&folder)), (End::Status(0), vec![1]));
}

#[test]
fn a_dumb_terminal_gets_no_escape_code_and_no_color_gets_no_colour() {
    for (setting, unwanted) in
        [(("TERM", "dumb"), "\x1b"), (("NO_COLOR", "1"), "\x1b[0m"), (("NO_COLOR", "1"), "\x1b[m")]
    {
        let folder = Folder::new();
        let mut game = folder.terminal_with("play", (24, 80), &[setting]);
        QUESTIONS
            .iter()
            .fold(&mut game, |game, (question, answer)| game.answer(question, answer))
            .end();
        assert!(!String::from_utf8_lossy(&game.received).contains(unwanted));
        assert_eq!(scores(&folder), [2]);
    }
}

#[test]
fn ctrl_z_restores_the_terminal_until_the_game_resumes() {
    let folder = Folder::new();
    let mut game = game_at(&folder, 2);
    game.send("\x1a").wait_until("the keyboard back", |game| game.is_as_found());
    game.wait_until("the keyboard taken again", |game| !game.signal(Signal::SIGCONT).is_as_found());
    game.send("3\r").answer("Display more", "no");
    assert_eq!((game.end(), scores(&folder)), (End::Status(0), vec![3]));
}

#[test]
fn a_wide_pattern_is_shown_through_a_window_that_fits_the_terminal() {
    let folder = Folder::new();
    let mut game = folder.terminal_with("play gosper-glider-gun", (40, 80), &[]);
    let text = game.answer("name?", "Ada").answer("date?", "").wait_for_question("How many").text();
    assert_eq!(
        (text.lines().filter(|row| row.len() == 79).count(), text.matches('X').count()),
        (29, 36)
    );
}

#[test]
fn generations_come_one_at_a_time_and_a_key_skips_the_wait() {
    let folder = Folder::new();
    let mut game = game_at(&folder, 2);
    let start = Instant::now();
    game.send("5\r").answer("Display more", "yes");
    assert!(start.elapsed() > Duration::from_millis(600));
    // The key is used up. If it reached the next question, `xno` would be refused.
    game.answer("How many", "200").wait_for("Generation: 6").send("x");
    game.answer("Display more", "no");
    assert_eq!((game.end(), scores(&folder)), (End::Status(0), vec![205]));
    assert_eq!(String::from_utf8_lossy(&game.received).matches("Generation: ").count(), 205);
}

#[test]
fn answers_that_are_typed_ahead_are_not_taken_for_keys_that_skip() {
    let folder = Folder::new();
    let mut game = game_at(&folder, 2);
    assert_eq!(game.send("9\ryes\r9\rno\r").end(), End::Status(0));
    assert_eq!(scores(&folder), [18]);
}

#[test]
fn cells_just_born_are_green_and_those_just_died_are_red() {
    let mut game = game_at(&Folder::new(), 2);
    let text = game.send("1\r").wait_for_question("Display more").text();
    assert!(text.contains("Generation: 1\n- - - - -\n- - X - -\n- - X - -\n- - X - -\n"), "{text}");
    let top = text.lines().position(|line| line == "Generation: 1").unwrap() as u16 + 1;
    let colour =
        |row: u16, col: u16| match game.screen().cell(top + row, 2 * col).unwrap().fgcolor() {
            vt100::Color::Idx(1) => 'r',
            vt100::Color::Idx(2) => 'g',
            _ => '.',
        };
    let colours = [1, 2, 3].map(|row| String::from_iter((0..5).map(|col| colour(row, col))));
    assert_eq!(colours, ["..g..", ".r.r.", "..g.."]);
}

#[test]
fn the_remark_that_the_board_repeats_is_in_view_at_the_next_question() {
    let mut game = game_at(&Folder::new(), 2);
    let text = game.send("6\r").wait_for_question("Display more").text();
    assert!(
        text.contains("Generation 2 repeats the initial state: period 2\n\n? Display"),
        "{text}"
    );
}

#[test]
fn players_take_turns_from_the_menu() {
    let folder = Folder::with("players.json", r#"[{"name":"Bo","generations":9}]"#);
    let mut game = menu(&folder);
    game.resize(40, 80);
    let change_player = format!("{UP}{UP}{UP}\r");
    game.wait_for("Ada's turn").send(&change_player).wait_for("❯ Someone new\n  Bo");
    game.send(DOWN).send("\r").wait_for("? Bo's turn").send("\r");
    game.answer("How many", "1").answer("Display more", "no").wait_for("❯ Quit");
    game.send(&change_player[UP.len()..]).answer("their name?", "Cy");
    game.wait_for("? Cy's turn").send("\r").answer("How many", "0").answer("Display more", "no");
    game.wait_for("❯ Quit");
    let turns =
        Vec::from_iter(folder.records().iter().map(|it| format!("{} {}", it["name"], it["date"])));
    assert_eq!(turns[1..], [r#""Bo" "2026-12-25""#, r#""Cy" "2026-12-25""#]);
}

#[test]
fn a_name_that_is_not_in_a_long_list_of_players_leads_to_someone_new() {
    let records = (10..40).map(|n| serde_json::json!({"name": format!("P{n}"), "generations": n}));
    let folder = Folder::with("players.json", serde_json::Value::from_iter(records).to_string());
    let mut game = menu(&folder);
    game.send(&UP.repeat(3)).send("\r").wait_for("Type to search").send("\r");
    game.answer("their name?", "Zadie").wait_for("? Zadie's turn");
    game.send(&UP.repeat(3)).send("\r").wait_for("❯ Someone new").send("p37\r");
    game.wait_for("? P37's turn");
}

#[test]
fn esc_or_q_stops_a_long_batch_even_after_a_key_has_hurried_it() {
    for keys in [["\x1b", ""], ["x", "q"]] {
        let folder = Folder::new();
        let mut game = game_at(&folder, 2);
        game.send("1e18\r").wait_for("Generation: 2").send(keys[0]);
        if !keys[1].is_empty() {
            game.wait_until("some output", |game| game.received.len() > 50_000).send(keys[1]);
        }
        assert_eq!(game.answer("Display more", "no").end(), End::Status(0));
        let displayed = String::from_utf8_lossy(&game.received).matches("Generation: ").count();
        assert_eq!(scores(&folder), [displayed as u64]);
    }
}

#[test]
fn a_narrow_terminal_shows_each_question_once() {
    let folder = Folder::new();
    let mut game = folder.terminal_with("play", (24, 40), &[]);
    let text = game.wait_for("name?").send("Ada\r\r").wait_for("How many").text();
    assert_eq!(text.matches("What is the date?").count(), 1, "{text}");
}

#[test]
fn a_player_is_renamed_and_a_game_removed_from_the_menu() {
    let folder = Folder::new();
    for name in ["Adda", "Bo"] {
        folder.answer("", format!("{name}\n2026-12-25\n")).success();
    }
    let mut game = menu(&folder);
    game.send(&UP.repeat(2)).send("\r").wait_for("❯ Rename a player\n").send("\r");
    game.wait_for("❯ Adda").send("\r").answer("new name?", "Ada").wait_for("❯ Show the players");
    game.send(&DOWN.repeat(2)).send("\r").wait_for("❯ Rename a player\n").send(DOWN).send("\r");
    game.wait_for("❯ Bo, 2026-12-25").send("\r").answer("Remove Bo", "yes");
    game.wait_for("is removed").wait_for("❯ Show the players").send("q").end();
    assert_eq!(folder.records().iter().map(|it| &it["name"]).collect::<Vec<_>>(), ["Ada"]);
    assert_eq!(folder.run("players").stderr, "");
}
