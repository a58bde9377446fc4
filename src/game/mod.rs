//! The game. [`play`] is all of it, and calls six functions that each have a module of their name:
//! `board_init`, `read_players`, `player_info`, `generations`, `display_generation` and
//! `display_summary`.

pub(crate) mod board_init;
pub(crate) mod display_generation;
pub(crate) mod display_summary;
pub(crate) mod generations;
mod pace;
pub(crate) mod player_info;
mod questions;
pub(crate) mod read_players;
mod scorekeeper;

use std::{
    io::{self, stdout},
    path::PathBuf,
};

use self::{
    board_init::{board_init, create_state_file},
    display_generation::{Viewport, display_generation},
    display_summary::display_summary,
    generations::{generations, run_generations},
    pace::Pace,
    player_info::player_info,
    questions::{ask_for_more, ask_how_many},
    read_players::read_players,
    scorekeeper::Scorekeeper,
};
use crate::{
    board::{Size, SizeError},
    engine::StepError,
    formats::{BoardError, BoardRequest},
    ledger::{
        Ledger,
        recorder::NotRecordedError,
        session::{Session, SessionError, check_ledger},
    },
    terminal::{self, PromptError, Prompter},
    text::io_reason,
};

/// Plays one whole game, and returns the ledger that it was added to. Only the menu has a
/// `session`, since it has asked who is playing already.
pub(crate) fn play(
    prompter: &mut Prompter,
    options: &Options,
    session: Option<Session>,
) -> Result<Option<Ledger>, GameError> {
    // Read state.txt. It comes first, so that a faulty board is reported before any question.
    let start = board_init(options.board.clone())?;
    start.warnings().for_each(terminal::warning);
    let mut viewport = Viewport::for_stdout(&start.file.board, options.window)?;

    // Read players.json, and ask for a name and a date.
    let session = match session {
        Some(session) => session,
        None => {
            let ledger = check_ledger(prompter, &options.ledger, read_players(&options.ledger))?;
            let player = player_info(prompter, ledger.as_ref().and_then(Ledger::last_name))?;
            Session::new(player, ledger)
        }
    };
    create_state_file(&start, &options.ledger);
    start.notice.iter().for_each(terminal::notice);

    // Show the board, and then N generations at a time, until the answer is no or all cells die.
    let mut score = Scorekeeper::start(&session, &start, options.board.resources());
    let mut life = generations(start.into_board());
    life.set_max_memory(options.board.overrides.max_memory);
    score.count(&life, || display_generation(stdout().lock(), &life, &mut viewport))?;
    while !life.board().is_extinct() {
        let Some(count) = ask_how_many(prompter, &life, &viewport)? else { break };
        run_generations(&mut life, count, Pace::new(prompter), |life| {
            score.count(life, || display_generation(stdout().lock(), life, &mut viewport))
        })?;
        score.end_batch()?;
        if life.board().is_extinct() || !ask_for_more(prompter, &life, &viewport)? {
            break;
        }
    }

    // Append the PlayerRecord to players.json, and show all the players.
    let ledger = score.save(&life, prompter)?.map(Ledger::for_stdout);
    match &ledger {
        Some(ledger) => display_summary(stdout(), ledger)?,
        None => terminal::notice("This game was not recorded."),
    }
    Ok(ledger)
}

/// What the command line says about a game.
#[derive(Clone)]
pub(crate) struct Options {
    pub(crate) board: BoardRequest,
    pub(crate) window: Option<Size>,
    pub(crate) ledger: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum GameError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("this board is too large to show: {0}")]
    Window(#[from] SizeError),
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Session(#[from] SessionError),
    #[error(transparent)]
    NotRecorded(#[from] NotRecordedError),
    #[error(transparent)]
    Prompt(#[from] PromptError),
    #[error("cannot write the output: {}", io_reason(.0))]
    Output(#[from] io::Error),
}
