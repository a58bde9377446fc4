//! The library, as a Rust program uses it. Whatever is used here is promised.

#[path = "../examples/game.rs"]
#[allow(unreachable_pub, reason = "its `main` is public so that a test can call it")]
mod example;

use std::{
    env,
    process::{self, Command, Stdio},
};

use crate::support::{Folder, finish};
use conway_life::{
    Board, BoardError, BoardRequest, Edges, Format, Prompter, Rule, Size, Viewport, board_init,
    display_generation, display_summary, generations, player_info, read_players, save_player,
};
use serde_json::json;

#[test]
fn the_six_functions_make_a_game() {
    let folder = Folder::with(
        "players.json",
        r#"[{"name": "Bo", "date": "2 Jan 2026", "generations": 9}, 0]"#,
    );
    folder.write("row.txt", "000\n111\n000\n");
    let mut out = Vec::new();

    let board = board_init(folder.path("row.txt")).unwrap().into_board();
    let ledger = read_players(folder.path("players.json")).unwrap();
    let mut prompter = Prompter::lines(&b"Ada\n25.12.2026\n1\nno\n"[..], std::io::sink());
    let player = player_info(&mut prompter, None).unwrap();
    let mut viewport = Viewport::new(&board, None).unwrap();
    let mut life = generations(board);
    life.advance(prompter.ask("How many?", None, str::parse).unwrap()).unwrap();
    assert!(!prompter.confirm("More?").unwrap());
    display_generation(&mut out, &life, &mut viewport).unwrap();
    display_summary(&mut out, &ledger).unwrap();

    assert_eq!((player.name(), &*player.date().to_string()), ("Ada", "2026-12-25"));
    let bo = &ledger.records()[0];
    assert_eq!((bo.name(), bo.date(), bo.generations()), ("Bo", "2026-01-02".parse().ok(), 9));
    assert_eq!((ledger.warnings().count(), life.number()), (1, 1));
    let shown = "Generation: 1\n- X -\n- X -\n- X -\n\nName  Date        Generations\nBo    2026-01-02            9\n";
    assert_eq!(String::from_utf8(out).unwrap(), shown);

    let saved = save_player(folder.path("players.json"), &player.record(life.number())).unwrap();
    let ada = &saved.records()[1];
    assert_eq!((ada.name(), ada.date(), ada.generations()), ("Ada", Some(player.date()), 1));
    assert_eq!(folder.records()[2], json!({"name": "Ada", "date": "2026-12-25", "generations": 1}));
}

/// `cargo test --test api` does not build examples. So the example is compiled into this test
/// program, which starts itself again to give the example its own folder and standard input.
#[test]
fn the_example_plays_and_records_a_game() {
    const IS_CHILD: &str = "LIFE_TEST_RUNS_EXAMPLE";
    if env::var_os(IS_CHILD).is_some() {
        example::main().unwrap();
        process::exit(0);
    }
    let folder = Folder::with("state.txt", "000\n111\n000\n");
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", "api::the_example_plays_and_records_a_game"]).env(IS_CHILD, "1");
    command.current_dir(folder.path(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let shown = finish(command.spawn().unwrap(), "Ada\n2026-12-25\n2\nyes\n1\nno\n").success();

    let (across, upright) = ("- - -\nX X X\n- - -\n", "- X -\n- X -\n- X -\n");
    let expected = format!(
        "Initial state\n{across}\nGeneration: 1\n{upright}\nGeneration: 2\n{across}\n\
         Generation: 3\n{upright}\n\
         Name  Date        Generations\nAda   2026-12-25            3  <- this game\n"
    );
    // The test harness prints its own heading first.
    assert!(shown.ends_with(&expected), "{shown}");
    assert_eq!(
        folder.ledger_without_ids(),
        "[\n  { \"name\": \"Ada\", \"date\": \"2026-12-25\", \"generations\": 3 }\n]\n"
    );
}

#[test]
fn a_board_is_loaded_with_a_size_edges_and_rule_and_survives_writing_and_reading() {
    let (size, rule) = (Size::new(3, 4).unwrap(), "HighLife".parse::<Rule>().unwrap());
    let board = board_init(BoardRequest::from("block").size(size).edges(Edges::Wrap).rule(rule))
        .unwrap()
        .into_board();
    assert_eq!((board.size(), board.edges(), board.rule()), (Some(size), Edges::Wrap, rule));
    assert_eq!(board.live_cells().collect::<Vec<_>>().len(), 4);

    let mut rle = Vec::new();
    assert!(board.write(&mut rle, Format::Rle).unwrap().is_empty());
    assert_eq!(Board::read(&*rle).unwrap(), board);
    assert!(!board.write(std::io::sink(), Format::Binary).unwrap().is_empty());
    assert!(matches!(board_init("no such board"), Err(BoardError::NotFound(_))));
}
