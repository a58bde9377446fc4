//! Plays a duel full screen, with the keys of the puzzles.

use std::{thread, time::Duration};

use crossterm::event::KeyCode;

use super::{
    draw::{DuelScreen, board_size},
    play::Referee,
    rules::SIDE,
};
use crate::{
    board::{Point, Rectangle},
    puzzle::{
        controls::{Input, direction, is_flip, read_input},
        play::PlayError,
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
    let mut cursor = Point::new(4, 4);
    loop {
        let view = DuelScreen { duel: &referee.duel, cursor: cell_of(cursor), capabilities };
        screen.draw(|area, buffer| view.draw(area, buffer))?;
        if let Some(level) = referee.duel.computers_turn() {
            thread::sleep(PAUSE);
            referee.flip_for_computer(level);
            continue;
        }
        let is_over = referee.duel.is_over();
        match read_input(&mut screen, None)? {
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

fn cell_of(point: Point) -> usize {
    SIDE * point.row as usize + point.col as usize
}
