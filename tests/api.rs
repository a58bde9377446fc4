//! The library, as a Rust program uses it. Whatever is used here is promised.

mod support;

use conway_life::{
    Board, BoardError, BoardRequest, Edges, Format, Prompter, Rule, Size, Viewport, board_init,
    display_generation, display_summary, generations, player_info, read_players,
};
use support::Folder;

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
    let mut prompter = Prompter::lines(&b"Ada\n25.12.2026\n"[..], std::io::sink());
    let player = player_info(&mut prompter, None).unwrap();
    let mut viewport = Viewport::new(&board, None).unwrap();
    let mut life = generations(board);
    life.advance(1).unwrap();
    display_generation(&mut out, &life, &mut viewport).unwrap();
    display_summary(&mut out, &ledger).unwrap();

    assert_eq!((player.name(), &*player.date().to_string()), ("Ada", "2026-12-25"));
    let bo = &ledger.records()[0];
    assert_eq!((bo.name(), bo.date(), bo.generations()), ("Bo", "2026-01-02".parse().ok(), 9));
    assert_eq!((ledger.warnings().count(), life.number()), (1, 1));
    let shown = "Generation: 1\n- X -\n- X -\n- X -\n\nName  Date        Generations\nBo    2026-01-02            9\n";
    assert_eq!(String::from_utf8(out).unwrap(), shown);
}

#[test]
fn a_board_is_asked_for_in_a_world_and_written_and_read() {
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
