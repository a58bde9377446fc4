//! The README's examples do what it says.

#![cfg(unix)]

use std::{path::Path, process::Command};

use crate::support::{Folder, LIFE};

const README: &str = include_str!("../README.md");

#[test]
fn the_game_looks_as_it_is_shown() {
    let shown = README.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = Folder::with("state.txt", include_str!("../data/state.txt"));
    let mut game = folder.terminal_with("", (50, 80), &[]);
    game.answer("name?", "Ada").answer("date?", "2026-12-26").wait_for("Quit").send("\r");
    game.answer("How many", "1").answer("Display more", "no").wait_for("❯ Quit");
    assert!(game.text().contains(shown), "{}", game.text());
}

#[test]
fn each_console_example_prints_what_is_shown() {
    let folder = Folder::new();
    let path = format!(
        "{}:{}",
        Path::new(LIFE).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let blocks =
        README.split("```console\n").skip(1).map(|block| block.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", command])
            .current_dir(folder.path(""))
            .env("PATH", &path)
            .env_remove("LIFE_PLAYERS");
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{command}: {output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stdout), shown, "{command}");
    }
    let (made, published) =
        (std::fs::read(folder.path("gun.gif")).unwrap(), include_bytes!("../docs/gun.gif"));
    assert!(frames(published).len() > 1);
    assert!(frames(&made) == frames(published), "docs/gun.gif is out of date");
}

/// The delay and the colours of each frame as a viewer shows it, however it was encoded.
fn frames(bytes: &[u8]) -> Vec<(u16, Vec<Vec<[u8; 4]>>)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let mut screen = vec![vec![[0; 4]; decoder.width().into()]; decoder.height().into()];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        // A frame may hold only what changed, with the rest left out or transparent.
        let (top, left, width) = (frame.top as usize, frame.left as usize, frame.width as usize);
        for (index, &pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate() {
            if pixel[3] != 0 {
                screen[top + index / width][left + index % width] = pixel;
            }
        }
        frames.push((frame.delay, screen.clone()));
    }
    frames
}

#[test]
fn the_duel_looks_as_it_is_shown() {
    let shown = README.split("```text\n").nth(2).unwrap().split("```").next().unwrap();
    let screen = include_str!("snapshots/life__duel__on_a_terminal__third_turn.snap");
    assert!(shown.lines().count() > 10 && screen.contains(shown), "{screen}");
}
