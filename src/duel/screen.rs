//! Plays a duel full screen, with the keys of the puzzles.

use std::{
    io,
    time::{Duration, Instant},
};

use crossterm::event::KeyCode;

use super::{
    draw::{DuelScreen, board_size},
    referee::Referee,
    rules::SIDE,
};
use crate::{
    board::{Point, Rectangle},
    puzzle::{
        controls::{Input, direction, is_flip, read_input},
        error::PlayError,
    },
    terminal::Screen,
};

/// Long enough to see what one's own flip did, before the computer answers.
const PAUSE: Duration = Duration::from_millis(600);

/// What the player wants after a duel.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum AfterDuel {
    Rematch,
    NextLevel,
    Stop,
}

pub(super) fn play_on_screen(referee: &mut Referee) -> Result<AfterDuel, PlayError> {
    let mut screen = Screen::enter().map_err(PlayError::Terminal)?;
    let (capabilities, board) = (screen.capabilities(), Rectangle::whole(board_size()));
    let (mut cursor, mut is_leaving) = (Point::new(4, 4), false);
    loop {
        let view =
            DuelScreen { duel: &referee.duel, cursor: cell_of(cursor), is_leaving, capabilities };
        screen.draw(|area, buffer| view.draw(area, buffer))?;
        if let Some(level) = referee.duel.computers_turn() {
            ignore_keys(&mut screen, PAUSE)?;
            referee.flip_for_computer(level);
            ignore_keys(&mut screen, Duration::from_millis(1))?;
            continue;
        }
        let is_over = referee.duel.is_over();
        let input = read_input(&mut screen, None)?;
        let was_leaving = is_leaving;
        is_leaving &= input.is_none();
        match input {
            Some(Input::Leave) if !was_leaving && !is_over && referee.duel.result().is_some() => {
                is_leaving = true
            }
            Some(Input::Leave) => return Ok(AfterDuel::Stop),
            Some(Input::Key(KeyCode::Char('r'))) if is_over => return Ok(AfterDuel::Rematch),
            Some(Input::Key(KeyCode::Char('n'))) if referee.duel.offers_next_level() => {
                return Ok(AfterDuel::NextLevel);
            }
            _ if is_over => {}
            Some(Input::Key(key)) if is_flip(key) => referee.flip(cell_of(cursor)),
            Some(Input::Key(key)) => {
                cursor = board.clamp(cursor + direction(key).unwrap_or_default())
            }
            // A turn cannot be taken back, so the first click only shows what it would do.
            Some(Input::Click(position)) => match view.cell_at(screen.area(), position) {
                Some(cell) if cell == cursor => referee.flip(cell_of(cursor)),
                Some(cell) => cursor = cell,
                None => {}
            },
            None => {}
        }
    }
}

/// A key that is pressed while the computer thinks would flip a cell of a board not yet seen.
fn ignore_keys(screen: &mut Screen, time: Duration) -> io::Result<()> {
    let end = Instant::now() + time;
    while let Some(left) = end.checked_duration_since(Instant::now()) {
        read_input(screen, Some(left))?;
    }
    Ok(())
}

fn cell_of(point: Point) -> usize {
    SIDE * point.row as usize + point.col as usize
}
