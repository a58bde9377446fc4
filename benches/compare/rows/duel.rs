//! The duel's computer: each level against the one below, and how fast it looks ahead.
//!
//! Two levels cannot meet through the command, so their source is compiled in here.

#[path = "../../../src/duel/computer.rs"]
mod computer;
#[path = "../../../src/duel/rules.rs"]
#[allow(dead_code, reason = "nothing is shown or recorded here")]
mod rules;
#[path = "../../../tests/support/two_colours.rs"]
#[allow(dead_code, reason = "only its speed is wanted")]
mod two_colours;

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    hint::black_box,
    time::{Duration, Instant},
};

use self::{
    computer::{TOP_LEVEL, choose_flip},
    rules::{CELLS, Outcome::Won, Position, Side},
};
use super::Row;
use crate::{Result, bench::Bench, outcome::Outcome};

pub(super) const ROWS: &[Row] = &[
    Row { name: "ladder", work: "400 duels of each level against the one below", measure: ladder },
    Row { name: "search", work: "The duel's computer, looking ahead", measure: search },
];

/// Each is played from both sides.
const STARTS: u32 = 200;

fn random_numbers() -> impl FnMut() -> u64 {
    let mut hasher = DefaultHasher::new();
    move || {
        0u8.hash(&mut hasher);
        hasher.finish()
    }
}

fn ladder(_: &Bench) -> Result<Outcome> {
    let (mut outcome, mut random) = (Outcome::of("A draw counts half"), random_numbers());
    for level in 2..=TOP_LEVEL {
        let mut points = 0.0;
        for _ in 0..STARTS {
            let start = Position::random_start(&mut random);
            points +=
                play(start, level, Side::X, &mut random) + play(start, level, Side::O, &mut random);
        }
        let percent = 50.0 * points / f64::from(STARTS);
        outcome = outcome.at_least(65.0, percent, &format!("% for level {level}"));
    }
    Ok(outcome)
}

/// The points that `level` gets as `side`, against the level below.
fn play(mut position: Position, level: u8, side: Side, random: &mut impl FnMut() -> u64) -> f64 {
    while position.outcome().is_none() {
        let mover = if position.side_to_move() == side { level } else { level - 1 };
        position = position.after_turn(choose_flip(position, mover, random));
    }
    match position.outcome() {
        Some(Won(winner)) => f64::from(u8::from(winner == side)),
        _ => 0.5,
    }
}

fn search(_: &Bench) -> Result<Outcome> {
    let (mut random, mut slowest) = (random_numbers(), Duration::ZERO);
    let start = Position::random_start(&mut random);
    for _ in 0..20 {
        let mut position = Position::random_start(&mut random);
        while position.outcome().is_none() {
            let began = Instant::now();
            position = position.after_turn(choose_flip(position, TOP_LEVEL, &mut random));
            slowest = slowest.max(began.elapsed());
        }
    }
    let grid = start.rows("").iter().map(|row| row.chars().collect()).collect();
    let ours = turns_a_second(|cell| _ = black_box(black_box(start).after_turn(cell)));
    let plain =
        turns_a_second(|cell| _ = black_box(two_colours::turn(&grid, 'X', (cell / 10, cell % 10))));
    Ok(Outcome::of(format_args!("{:.0} million turns a second", ours / 1e6))
        .against("a plain stepper", format_args!("{:.2} million", plain / 1e6))
        .figure(ours / plain, "× its speed")
        .at_most(1000.0, 1000.0 * slowest.as_secs_f64(), " ms for level 7's slowest answer"))
}

fn turns_a_second(turn: impl Fn(usize)) -> f64 {
    const TURNS: usize = 500_000;
    let began = Instant::now();
    (0..TURNS).for_each(|number| turn(number % CELLS));
    TURNS as f64 / began.elapsed().as_secs_f64()
}
