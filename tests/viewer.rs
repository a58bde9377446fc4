//! `life view`, in a real pseudo-terminal.

#![cfg(unix)]

use crate::support::{
    Folder,
    terminal::{CTRL_C, End, Terminal},
};
use nix::sys::signal::Signal;

fn viewer(folder: &Folder, args: &str) -> Terminal {
    let mut terminal = folder.terminal(&format!("view {args}"));
    terminal.wait_for("Pop");
    terminal
}

#[test]
fn it_opens_paused_then_steps_runs_and_leaves_no_file() {
    let folder = Folder::new();
    let mut view = viewer(&folder, "glider");
    view.wait_for("Paused  Generation 0  Population 5  B3/S23");
    view.send("nnnb").wait_for("Generation 2 ");
    view.send("g10^12\r").wait_for("1,000,000,000,000 ");
    view.send("0 ").wait_for("Running").wait_for("spaceship").send("q");
    assert_eq!(view.end(), End::Status(0));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn a_new_file_is_drawn_with_the_mouse_and_a_paste_and_then_saved() {
    let folder = Folder::new();
    let mut view = viewer(&folder, "mine.rle");
    view.send("\x1b[<0;11;3M\x1b[<32;15;3M\x1b[<0;15;3m").wait_for("Population 3");
    view.send("JJ\x1b[200~x = 2, y = 2\r2o$2o!\x1b[201~").wait_for("pasted pattern");
    view.send("\rq").wait_for("Save your changes").send("y\r");
    assert_eq!(view.end(), End::Status(0));
    assert_eq!(folder.run("run mine.rle 9 --json").json()["population"], 7);
}

#[test]
fn unsaved_edits_go_to_a_new_file_when_the_viewer_is_ended_from_outside() {
    let folder = Folder::with("mine.txt", "000\n000\n000\n");
    let edited = || {
        let mut view = viewer(&folder, "mine.txt --rule B36/S23");
        view.send("xlx").wait_for("Population 2").send("n").wait_for("Population 0");
        view
    };
    edited().close().end();
    let mut view = edited();
    view.signal(Signal::SIGTERM).end();
    assert!(view.text().contains("Your edits are in unsaved-drawing-2.rle"), "{}", view.text());
    for name in ["unsaved-drawing.rle", "unsaved-drawing-2.rle"] {
        let saved = folder.run(&format!("run {name} 0 --json")).json();
        let expected = r#"{"edges":"dead","generation":0,"population":2,"rule":"B36/S23"}"#;
        assert_eq!(saved.to_string(), expected);
    }
    viewer(&folder, "mine.txt").close().end();
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let mut view = Folder::new().terminal("view glidr");
    assert_eq!(view.wait_for("did you mean glider?").end(), End::Status(1));
    Folder::new().terminal("view glidr.rle").wait_for("no glidr.rle yet (did you mean glider?)");
}

#[test]
fn without_a_terminal_it_points_to_run() {
    let outcome = Folder::new().run("view glider");
    outcome.fails(1, &["needs a terminal", "life run"]);
    assert_eq!(outcome.stdout, "");
}

#[test]
fn keys_work_during_an_endless_jump() {
    let folder = Folder::new();
    let mut view = viewer(&folder, "random --size 300x300 --edges wrap --rule B2/S");
    view.send("g10^18\r").wait_for("Going to").send("iiiiii").wait_for("Zoom 2:1");
    view.send(" ").wait_for("Jump cancelled").send("g10^18\r").wait_for("Going to").send("q");
    assert_eq!(view.end(), End::Status(0));
}

#[test]
fn a_paused_viewer_sends_nothing() {
    let folder = Folder::new();
    let mut view = viewer(&folder, "blinker");
    view.send(" ").wait_for("oscillator").send(" ").wait_for("Space run");
    while (0..20).any(|_| view.receive()) {}
    assert!(!(0..100).any(|_| view.receive()));
}

#[test]
fn every_kind_of_exit_restores_the_terminal() {
    let folder = Folder::new();
    assert_eq!(viewer(&folder, "acorn").send(" ").send(CTRL_C).end(), End::Signal(Signal::SIGINT));
    let mut edited = viewer(&folder, "acorn");
    edited.send("ex").send(CTRL_C).wait_for("Save your changes").send(CTRL_C);
    assert_eq!(edited.end(), End::Signal(Signal::SIGINT));
    assert_eq!(
        viewer(&folder, "acorn").signal(Signal::SIGTERM).end(),
        End::Signal(Signal::SIGTERM)
    );
    let hung_up = viewer(&folder, "acorn").close().end();
    assert!(matches!(hung_up, End::Signal(Signal::SIGHUP) | End::Status(0)), "{hung_up:?}");
}

#[test]
fn after_ctrl_z_the_screen_is_drawn_again() {
    let folder = Folder::new();
    let mut view = viewer(&folder, "glider");
    view.send("\x1a").wait_until("the terminal back", |view| view.is_as_found());
    view.wait_until("the viewer back", |view| view.signal(Signal::SIGCONT).text().contains("Pop"));
    assert_eq!(view.send("n").wait_for("Generation 1").send("q").end(), End::Status(0));
}

#[test]
fn it_survives_being_shrunk_to_one_character() {
    let folder = Folder::new();
    let mut view = viewer(&folder, "glider");
    // crossterm holds back keys that arrive together with a resize, until the next key.
    view.received.clear();
    view.resize(1, 1)
        .wait_until("a new frame", |view| view.received.windows(4).any(|code| code == b"\x1b[2J"));
    view.send("nn?xcp");
    while (0..20).any(|_| view.receive()) {}
    view.resize(30, 100).wait_for("Stamp a pattern").wait_for("Generation 2");
}

#[test]
fn no_colour_and_no_unicode_are_honoured() {
    let folder = Folder::new();
    let plain = [("NO_COLOR", "1"), ("LC_ALL", "C")];
    let mut view = folder.terminal_with("view", (24, 80), &plain);
    view.wait_for("######").send("ncoo?").wait_for("Keys").send("qq").end();
    let sent = String::from_utf8(view.received.clone()).unwrap();
    let styles = sent.split("\x1b[").filter_map(|code| Some(code.split_once('m')?.0));
    let mut numbers = styles.flat_map(|style| style.split(';')).flat_map(str::parse::<u8>);
    assert!(sent.is_ascii() && numbers.all(|number| number < 30), "{sent:?}");
}

#[test]
fn a_later_generation_replaces_a_drawing_only_when_asked_and_leaves_it_unsaved() {
    let folder = Folder::new();
    let mut view = folder.terminal("view gun.rle");
    view.wait_for("no gun.rle yet").send("xs\r").wait_for("Saved gun.rle").wait_for("Population 1");
    view.send("n").wait_for("Population 0").send("s\r").wait_for("Overwrite it?").send("y");
    view.wait_for("Saved gun.rle").send("q").wait_for("Save your changes").send("y\r");
    assert_eq!(view.wait_for("Overwrite it?").send("y").end(), End::Status(0));
    assert_eq!(folder.run("run gun.rle 0 --json").json()["population"], 1);
}

#[test]
fn an_unbracketed_paste_is_not_run_as_keys() {
    let folder = Folder::new();
    let mut view = folder.terminal("view new.rle");
    view.wait_for("Edit").send("#C A small ship, quite common\rx = 3, y = 3\rbob$2bo$3o!");
    view.wait_for("Stamp").send("\r").wait_for("Population 5");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn a_gun_gets_an_eater_without_leaving_the_viewer() {
    let folder = Folder::new();
    let mut view = viewer(&folder, "trap.rle");
    view.send("pgosper\r\r").wait_for(" 36 ");
    view.send(" ").wait_for("a gun").send("0").wait_for("Stamp").wait_for(" 0  Pop");
    // Place the eater anywhere, then select it and move it into the gliders' path.
    view.send("peater-1\rJJ\r").wait_for(" 43 ").send("\x1b").wait_for("Edit");
    view.send("kkhhvjjjjjlllll").wait_for("Select 6x6").send("\r").wait_for("Move");
    view.send("LL\rs\r").wait_for("Saved trap.rle").send("q");
    assert_eq!(view.end(), End::Status(0));
    let info = folder.run("info trap.rle --json").json();
    assert_eq!((&info["fate"], &info["period"]), (&"oscillator".into(), &30.into()));
}

#[test]
fn the_mouse_selects_and_moves_and_a_copy_reaches_the_clipboard() {
    let folder = Folder::new();
    let mut view = viewer(&folder, "block");
    // A drag with Ctrl, and then one from inside the selection.
    view.send("\x1b[<16;35;9M\x1b[<48;45;14M\x1b[<16;45;14m").wait_for("Select 6x6");
    view.send("\x1b[<0;41;12M\x1b[<32;47;13M\x1b[<0;47;13m").wait_for("block*");
    view.send("y").wait_for("Copied 4 cells");
    // `printf 'x = 2, y = 2, rule = B3/S23\n2o$2o!\n' | base64`
    let request = "\x1b]52;c;eCA9IDIsIHkgPSAyLCBydWxlID0gQjMvUzIzCjJvJDJvIQo=\x1b\\";
    assert!(String::from_utf8_lossy(&view.received).contains(request));
    view.send("smoved.rle\r").wait_for("Saved");
    assert!(std::fs::read_to_string(folder.path("moved.rle")).unwrap().contains("Pos=3,1"));
}

#[test]
#[cfg(target_os = "linux")]
fn edits_survive_when_the_system_has_no_memory_for_another_copy() {
    let folder = Folder::new();
    // A board of 512 MiB, and room for two.
    let board = "x = 3, y = 1, rule = B3/S23:P65536,65536\n3o!\n";
    std::fs::write(folder.path("big.rle"), board).unwrap();
    let mut view = folder.shell_in_terminal("ulimit -v 1400000; exec \"$0\" view big.rle");
    view.wait_for("Pop").send("ejx").wait_for(" 4 ").send("jx").wait_for(" 5 ");
    view.send("jx").wait_for(" 6 ").send("n").wait_for("Nothing is lost");
    view.send("sedited.rle\r").wait_for("Saved").send("q");
    assert_eq!(view.end(), End::Status(0));
    let saved = std::fs::read_to_string(folder.path("edited.rle")).unwrap();
    assert_eq!(saved.lines().last().unwrap().matches('o').count(), 4);
}

#[test]
fn a_file_of_my_own_can_be_stamped() {
    let folder = Folder::with("mine.txt", "X X\nX -\n");
    let mut view = viewer(&folder, "new.rle");
    view.send("p").wait_for("in this folder: 2x2").send("min\r").wait_for("rotate");
    view.send("\r").wait_for("Population 3");
}

#[test]
fn it_ends_when_its_terminal_closes_though_sighup_is_ignored() {
    let folder = Folder::new();
    let mut view = folder.shell_in_terminal("trap '' HUP; exec \"$0\" view glider");
    assert!(matches!(view.wait_for("Paused").close().end(), End::Status(_)));
}

#[cfg(target_os = "linux")]
#[test]
fn it_carries_on_after_a_stop_in_which_the_shell_had_the_terminal() {
    let folder = Folder::new();
    let mut view = viewer(&folder, "glider");
    let terminal = format!("/proc/{}/fd/0", view.signal(Signal::SIGSTOP).pid());
    let shell = format!("stty sane <{terminal}; printf '\\033[2JStopped' >{terminal}");
    assert!(folder.shell(&shell).status().unwrap().success());
    view.wait_for("Stopped").signal(Signal::SIGCONT).wait_for("Paused").send("q");
    assert_eq!(view.end(), End::Status(0));
}
