//! The generations of a game on a terminal, where they have to fit.

#![cfg(unix)]

use crate::support::{
    Folder,
    oracle::{self, Cells, LIFE, World},
    terminal::Terminal,
};

const UNICODE: &[(&str, &str)] = &[("LC_ALL", "C.UTF-8")];
const ASCII: &[(&str, &str)] = &[("LC_ALL", "C")];

/// The game after `count` generations, at the question of more.
fn after(folder: &Folder, args: &str, count: u64, settings: &[(&str, &str)]) -> Terminal {
    let mut game = folder.terminal_with(args, (24, 80), settings);
    game.answer("name?", "Ada").answer("date?", "").wait_for_question("How many");
    // With the next answer typed ahead there are no pauses.
    game.send(&format!("{count}\ry")).wait_for_question("Display more");
    assert!(!(0..24).any(|row| game.screen().row_wrapped(row)), "{}", game.text());
    game
}

/// The lines under the last heading.
fn frame(game: &Terminal) -> Vec<String> {
    let text = game.text();
    let lines = text.rsplit("Generation: ").next().unwrap().lines().skip(1);
    lines.take_while(|line| !line.is_empty()).map(String::from).collect()
}

fn soup(size: &str) -> (Folder, Cells) {
    let folder = Folder::new();
    folder.run(&format!("run random 0 --seed 1 --size {size} --format stars -o b.txt")).success();
    let cells = oracle::cells(&folder.read("b.txt").replace('*', "X").replace('\n', "/"));
    (folder, cells)
}

#[test]
fn a_wide_board_is_drawn_whole_in_dots() {
    let (folder, start) = soup("60x100");
    let lines = frame(&after(&folder, "play b.txt", 1, UNICODE));
    let mut seen = Cells::new();
    for (row, line) in (0..).zip(&lines[1..lines.len() - 1]) {
        for (col, symbol) in (0..).zip(line.trim_matches('│').chars()) {
            // Unicode numbers the dots down the left, down the right, and then along the bottom.
            let dots = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (3, 0), (3, 1)];
            let raised = (0..8).filter(|bit| symbol != ' ' && symbol as u32 >> bit & 1 == 1);
            seen.extend(raised.map(|bit| (4 * row + dots[bit].0, 2 * col + dots[bit].1)));
        }
    }
    assert_eq!(seen, oracle::step(&start, World::Dead(60, 100), LIFE));
}

#[test]
fn a_board_too_wide_for_any_cells_shows_its_middle_and_says_so() {
    let (folder, start) = soup("60x100");
    let game = after(&folder, "play b.txt", 1, ASCII);
    assert!(game.text().contains("Generation: 1 (the middle 18x80 of 60x100)"), "{}", game.text());
    let next = oracle::step(&start, World::Dead(60, 100), LIFE);
    let middle = next.iter().map(|(row, col)| (row - 21, col - 10));
    let middle = middle.filter(|(row, col)| (0..18).contains(row) && (0..80).contains(col));
    assert_eq!(oracle::cells(&frame(&game).join("/")), middle.collect());
}

#[test]
fn below_a_board_that_scrolls_the_question_names_the_generation() {
    let game = after(&soup("90x10").0, "play b.txt", 3, UNICODE);
    assert!(game.text().contains("? Generation 3. Display more"), "{}", game.text());
}

#[test]
fn the_window_follows_a_glider() {
    let folder = Folder::new();
    for count in [0, 30, 45, 500] {
        let game = after(&folder, "play glider", count, UNICODE);
        let heading =
            if count == 0 { "Initial state".into() } else { format!("Generation: {count}\n") };
        assert_eq!(game.text().split_once(&heading).unwrap().1.matches('X').count(), 5);
    }
    insta::assert_snapshot!(after(&folder, "play glider", 8, UNICODE).wait_for("› y").text());
}

#[test]
fn when_gliders_fly_apart_the_window_stays_with_one() {
    let folder = Folder::with("two.rle", "x = 0, y = 0\n3o$o$bo8$11bo$12bo$10b3o!");
    let game = after(&folder, "play two.rle", 400, ASCII);
    assert!(game.text().contains("Generation: 400 (5 of 10 cells in view)"), "{}", game.text());
}
