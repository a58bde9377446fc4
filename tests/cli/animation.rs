//! `life BOARD N`.

use std::io::Read;

use crate::support::{
    Folder, finish,
    oracle::{self, Cells, World},
};

const STARTING_GRID: &str = include_str!("../../data/starting_grid.txt");

fn stars(cells: &Cells, rows: i64, cols: i64) -> String {
    let row = |row| (0..cols).map(move |col| if cells.contains(&(row, col)) { '*' } else { '.' });
    (0..rows).flat_map(|number| row(number).chain(['\n'])).collect()
}

fn frames(grid: &str, world: World, last: u64) -> Vec<String> {
    let (rows, cols) = (grid.lines().count() as i64, grid.lines().next().unwrap().len() as i64);
    let first = oracle::cells(grid);
    let generations =
        std::iter::successors(Some(first), |cells| Some(oracle::step(cells, world, oracle::LIFE)));
    generations.take(last as usize + 1).map(|cells| stars(&cells, rows, cols)).collect()
}

#[test]
fn a_pipe_gets_every_frame_and_nothing_else() {
    let folder = Folder::with("grid.txt", STARTING_GRID);
    for (flags, world) in [("", World::Dead(5, 20)), ("--edges wrap", World::Torus(5, 20))] {
        let animation = folder.run(&format!("grid.txt 250 {flags}"));
        assert_eq!(animation.stderr, "");
        assert_eq!(animation.success(), frames(STARTING_GRID, world, 250).join("\n"));
    }
    assert!(!folder.path("players.json").exists());
}

#[test]
fn a_board_of_many_strips_is_printed_whole() {
    let grid = Folder::new().run("run random 0 --seed 1 --size 301x300 --format binary").success();
    let animation = Folder::new().answer("- 1", &grid).success();
    assert!(animation == frames(&grid, World::Dead(301, 300), 1).join("\n"));
}

#[test]
fn a_dead_board_still_gets_all_its_frames() {
    assert_eq!(Folder::new().answer("- 2", "10\n00\n").success(), "*.\n..\n\n..\n..\n\n..\n..\n");
}

#[test]
fn wrong_usage_has_status_2() {
    let folder = Folder::with("grid.txt", STARTING_GRID);
    for (args, mention) in [
        ("grid.txt -1", "whole number"),
        ("grid.txt ten", "whole number"),
        ("grid.txt 1000000000000000001", "10^18"),
        ("grid.txt", "N, is missing"),
        ("palyers", "life players"),
        ("grid.txt 1 --seed 5", "random"),
        ("--rule B36/S23 run grid.txt 1", "after the command"),
    ] {
        folder.run(args).fails(2, &[mention]);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::with("grid.txt", STARTING_GRID);
    let mut animation = folder.command("grid.txt 10^18").spawn().unwrap();
    animation.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let animation = finish(animation, "");
    assert_eq!((animation.status, &*animation.stderr), (Some(0), ""));
}

#[cfg(unix)]
#[test]
fn space_pauses_and_q_ends_and_neither_reaches_the_shell() {
    let folder = Folder::new();
    let mut life =
        folder.shell_in_terminal("\"$0\" blinker 1e9 --delay 1; read line; echo \"[$line]\"");
    let paused = life.wait_for("Space pauses").send(" ").wait_for("paused").text();
    std::thread::sleep(std::time::Duration::from_millis(100));
    while life.receive() {}
    assert_eq!(life.text(), paused);
    life.send(" ").wait_for("Space pauses").send("q");
    life.wait_until("the end", |life| life.is_as_found()).send("next\r").wait_for("[next]");
}

#[cfg(unix)]
mod on_a_terminal {
    use nix::sys::signal::Signal;

    use super::*;
    use crate::support::terminal::{CTRL_C, End};

    #[test]
    fn each_frame_replaces_the_last_and_the_last_stays() {
        let folder = Folder::with("grid.txt", STARTING_GRID);
        let mut animation = folder.terminal("grid.txt 12 --delay 1");
        assert_eq!(animation.end(), End::Status(0));
        let last = frames(STARTING_GRID, World::Dead(5, 20), 12).pop().unwrap();
        let population = last.matches('*').count();
        assert_eq!(animation.text(), format!("{last}Generation 12 of 12, population {population}"));
    }

    #[test]
    fn a_large_board_is_cropped_to_the_terminal_as_it_is_resized() {
        let folder = Folder::new();
        let mut animation = folder.terminal("random 10^9 --size 100x200 --delay 5");
        animation
            .wait_for("cropped to 22x80 of 100x200")
            .resize(10, 60)
            .wait_for("cropped to 8x60");
        assert_eq!(animation.send(CTRL_C).end(), End::Signal(Signal::SIGINT));
        let widths: Vec<_> = animation.text().lines().map(str::len).collect();
        assert_eq!((&widths[..8], widths.len()), (&[60; 8][..], 9));
    }
}
