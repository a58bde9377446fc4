use crossterm::event::{Event, MouseButton::Left, MouseEventKind::*};

use crate::{
    board::{Edges, PlaneError},
    oracle::{self, Cells, LIFE, World},
    viewer::{state::ActionError, test_harness::*},
};

/// The cells, moved to the top left corner.
fn shape(cells: &Cells) -> Cells {
    let (top, left) = (cells.iter().map(|c| c.0).min(), cells.iter().map(|c| c.1).min());
    cells.iter().map(|(row, col)| (row - top.unwrap(), col - left.unwrap())).collect()
}

#[test]
fn steps_and_jumps_in_either_direction_agree_with_the_oracle() {
    let torus = "x = 9, y = 8, rule = B3/S23:T9,8\nb2o$2o$bo!";
    for (text, world) in [(R_PENTOMINO, World::Plane), (torus, World::Torus(8, 9))] {
        let mut ui = Harness::new(text);
        let start = ui.cells();
        let moves = [("b", 0), ("nnn", 3), ("b", 2), ("g100\r", 100), ("bbb", 97), ("g-60\r", 37)];
        for (keys, generation) in moves.into_iter().chain([("g+4\r", 41), ("0", 0)]) {
            assert_eq!(ui.keys(keys).viewer.current().generation, generation);
            assert_eq!(ui.cells(), oracle::run(&start, world, LIFE, generation));
        }
    }
}

#[test]
fn an_edited_generation_evolves_from_there_under_its_own_rule() {
    let mut ui = Harness::new(R_PENTOMINO);
    let edited = ui.keys("g20\r0g9\rexRB36/S23\r").cells();
    ui.keys("g20\r");
    assert_eq!(ui.cells(), oracle::run(&edited, World::Plane, (&[3, 6], &[2, 3]), 11));
    assert!(ui.keys("g2\r").message().contains("You edited generation 9"));
}

#[test]
fn a_pen_stroke_is_undone_and_redone_as_one() {
    let mut ui = Harness::new(EMPTY_PLANE);
    let stroke = oracle::cells("XXX/--X");
    assert_eq!(ui.keys("dlljd").cells(), stroke);
    assert_eq!(ui.keys("u").cells(), Cells::new());
    assert_eq!(ui.keys("U").cells(), stroke);
}

#[test]
fn a_drag_draws_without_gaps_when_editing_and_pans_when_watching() {
    let mut ui = Harness::new(EMPTY_PLANE);
    let drag = |ui: &mut Harness| {
        ui.mouse(Down(Left), (11, 40)).mouse(Drag(Left), (14, 46)).mouse(Up(Left), (14, 46));
    };
    drag(&mut ui);
    let diagonal = oracle::cells("X/-X/--X/---X");
    assert_eq!(ui.cells(), diagonal);
    drag(ui.keys("e"));
    assert_eq!((ui.cells(), ui.viewer.view.camera.centre), (diagonal, (-3, -3).into()));
}

#[test]
fn the_first_click_only_shows_the_cursor() {
    let mut ui = Harness::new(BLINKER);
    for population in [3, 4] {
        ui.mouse(Down(Left), (9, 37)).mouse(Up(Left), (9, 37));
        assert_eq!((ui.viewer.editor.cursor, ui.cells().len()), ((0, 0).into(), population));
    }
}

#[test]
fn a_stamp_is_rotated_and_mirrored() {
    for (keys, expected) in [("", "-X/--X/XXX"), ("r", "X/X-X/XX"), ("m", "-X/X/XXX")] {
        let mut ui = Harness::new(EMPTY_PLANE);
        ui.send(Event::Paste("#C from the web\rx = 3, y = 3\rbo$2bo$\r3o!\r".into())).keys(keys);
        assert!(ui.cells().is_empty());
        assert_eq!(shape(&ui.keys("\r").cells()), oracle::cells(expected));
    }
}

#[test]
fn a_stamp_is_refused_at_a_dead_edge_and_wraps_on_a_torus() {
    let mut ui = Harness::new(BLINKER);
    assert!(ui.keys("CKHpblinker\r\r").message().contains("past the edges"));
    assert!(ui.cells().is_empty());
    assert_eq!(ui.keys("Ew\r").cells().len(), 3);
}

#[test]
fn a_paste_that_is_no_pattern_or_too_large_changes_nothing() {
    for (text, reason) in [("hello \x1b[2J", "cannot read"), ("x=0,y=0\n999999999o!", "at most")] {
        let mut ui = Harness::new(GLIDER);
        ui.send(Event::Paste(text.into()));
        assert!(ui.message().contains(reason) && !ui.message().contains('\x1b'));
        assert!(!ui.viewer.has_unsaved_changes());
    }
}

#[test]
fn the_plane_is_given_edges_once_the_size_is_large_enough() {
    let mut ui = Harness::new(GLIDER);
    assert!(ui.keys("Ew2x9\r").message().contains("span 3x3"));
    let board = ui.keys("\x157x9\r").viewer.board();
    assert_eq!((board.edges(), board.size()), (Edges::Wrap, "7x9".parse().ok()));
    assert_eq!(ui.keys("%100%\r").cells().len(), 63);
    assert_eq!(ui.keys("uu").viewer.board().edges(), Edges::None);
}

#[test]
fn a_stamp_stays_in_hand_until_esc_and_each_one_is_undone_alone() {
    let mut ui = Harness::new(EMPTY_PLANE);
    assert_eq!(ui.keys("pblock\r\r\rL\rL\r").cells().len(), 12);
    assert_eq!(ui.keys("uu").cells().len(), 4);
    assert_eq!(ui.keys("u").cells().len(), 0);
    assert_eq!(ui.keys("\x1b\r").cells().len(), 1);
}

#[test]
fn a_stamp_is_always_in_view_whole() {
    let mut ui = Harness::new(EMPTY_PLANE);
    ui.keys("LLpgosper\r");
    for key in "LLLLjJJJrKKKKKKKHHHHHHHHHmrrlll".chars() {
        let viewer = &ui.keys(&key.to_string()).viewer;
        let visible = viewer.view.camera.visible_cells(viewer.board_area());
        let cells = viewer.stamped_cells();
        assert!(cells.len() == 36 && cells.iter().all(|&cell| visible.contains(cell)), "{key}");
    }
}

#[test]
fn cursor_keys_edit_what_is_typed() {
    use crossterm::event::KeyCode;
    let mut ui = Harness::new(GLIDER);
    ui.keys("g924").press(KeyCode::Left).keys("3").press(KeyCode::Home).press(KeyCode::Delete);
    ui.keys("1").press(KeyCode::Right).press(KeyCode::End).keys("5\r");
    assert_eq!(ui.viewer.current().generation, 12345);

    // In an empty field they edit the default.
    ui.keys("R").press(KeyCode::Home).press(KeyCode::Right).press(KeyCode::Right).keys("6\r");
    assert_eq!(ui.viewer.board().rule().to_string(), "B36/S23");

    ui.keys("pbock").press(KeyCode::Home).press(KeyCode::Right).keys("l\r");
    assert_eq!(ui.viewer.stamped_cells().len(), 4);
}

#[test]
fn no_error_advises_a_flag() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str| format!("s{}\r", folder.path().join(name).display());
    let wide = "x = 0, y = 0\no99999999999bo!";
    // A solid square of 2^34 cells.
    let levels: String = (4..=17).map(|n| format!("{n} {0} {0} {0} {0}\n", n - 3)).collect();
    let solid = format!("[M2]\n{}\n{levels}", "********$".repeat(8));
    let cases = [
        (GLIDER, "RB3/S23:T9,9\r".into(), "E sets the edges"),
        (&solid, save("solid.rle"), "a name in .mc"),
        (wide, save("wide.png"), "wide.png. Each pixel stands for"),
        ("x = 1, y = 1, rule = B3/S23:P1000001,1\no!", save("long.png"), "limit for a PNG"),
    ];
    for (board, keys, expected) in cases {
        let mut ui = Harness::new(board);
        let message = ui.keys(&keys).message();
        assert!(message.contains(expected) && !message.contains("--"), "{message}");
    }
    for rule in ["B03/S23:T9,9", "Wireworld", "B3/S23:K9,9"] {
        let mut ui = Harness::new(EMPTY_PLANE);
        ui.send(Event::Paste(format!("x = 3, y = 1, rule = {rule}\r3o!")));
        assert!(!ui.message().contains("--"), "{}", ui.message());
        assert_eq!(ui.keys("\r").cells().len(), 3, "{rule}");
    }
    for (text, problem) in [("pq\rqp", "either could be alive"), ("7 7", "no rows of cells")] {
        let mut ui = Harness::new(EMPTY_PLANE);
        let message = ui.send(Event::Paste(text.into())).message();
        assert!(message.ends_with(problem), "{message}");
    }
    let error = ActionError::of_step(PlaneError::OutOfMemory { limit: 1 }.into(), 1 << 20);
    assert!(error.to_string().ends_with("1 MiB, or than is free"), "{error}");
}

#[test]
fn an_error_that_quotes_two_dashes_is_shown_whole() {
    let mut ui = Harness::new(EMPTY_PLANE);
    let message = ui.send(Event::Paste("#Life 1.06\r1 2\r3, --4".into())).message();
    assert!(message.contains("--4") && message.contains("expected"), "{message}");
}

#[test]
fn a_warning_about_the_file_keeps_the_flag_that_would_open_it_otherwise() {
    assert!(Harness::new("#C rule B36/S23\n.O\nO.").message().contains("only --rule would"));
}
