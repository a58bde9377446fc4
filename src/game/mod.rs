//! The game. [`play`] calls its six functions, each of which has the module of its own name here:
//! `board_init`, `read_players`, `player_info`, `generations`, `display_generation` and
//! `display_summary`. What they need besides is in `playing/` and `saving/`.

pub(crate) mod board_init;
pub(crate) mod commentary;
pub(crate) mod display_generation;
pub(crate) mod display_summary;
pub(crate) mod generations;
pub(crate) mod highlight;
pub(crate) mod player_info;
pub(crate) mod read_players;
pub(crate) mod setup;

use std::io::{self, Write, stdout};

use self::{
    board_init::{BoardError, board_init},
    display_generation::display_generation,
    display_summary::{display_summary, shortened_summary},
    generations::generations,
    highlight::Highlight,
    player_info::player_info,
    read_players::read_players,
    setup::{Options, Pace, Setup},
};
use crate::{
    board::SizeError,
    engine::{Generations, StepError},
    ledger::{
        Ending, Ledger,
        recorder::{NotRecordedError, Recorder},
        session::{Session, SessionError},
    },
    terminal::{self, PromptError, Prompter, is_disconnected},
    text::{io_reason, number::parse_generations},
};

/// Plays one whole game. A faulty board or ledger is reported before any question is asked.
pub(crate) fn play(prompter: &mut Prompter, options: &Options) -> Result<(), GameError> {
    let board = board_init(options.board.clone())?;
    let setup = Setup::new(board, options)?;
    let session = Session::start(prompter, &options.ledger, read_players, player_info)?;
    let last_board_rows = setup.closing_rows();
    // This calls `run_generations`, below, and then appends the player's record.
    let Some(ledger) = run_and_record(prompter, &session, setup)? else { return Ok(()) };
    match shortened_summary(&ledger, &options.ledger, last_board_rows)? {
        None => display_summary(stdout(), &ledger)?,
        Some(text) => stdout().write_all(text.as_bytes())?,
    }
    Ok(())
}

/// Displays N generations and asks whether to go on, until the answer is no or every cell is dead.
fn run_generations(
    prompter: &mut Prompter,
    setup: Setup,
    recorder: &Recorder,
) -> Result<Ending, GameError> {
    let Setup { board, mut viewport, mut commentary, notices, max_memory, .. } = setup;
    let mut life = generations(board);
    life.set_max_memory(max_memory);
    let mut highlight = Highlight::new(viewport.window());
    let mut display = |life: &Generations| {
        recorder.display_and_update(
            || display_generation(highlight.next(stdout().lock()), life, &mut viewport),
            |record| record.generations = life.number(),
        )
    };
    notices.iter().for_each(terminal::notice);
    display(&life)?;
    while !life.board().is_extinct() {
        let count = match prompter.ask("How many generations?", None, parse_generations) {
            Err(PromptError::EndOfInput) => break,
            count => count?,
        };
        let last = life.number().saturating_add(count);
        let mut pace = Pace::new(prompter);
        while life.number() < last && !life.board().is_extinct() {
            pace.wait();
            life.advance(1)?;
            display(&life)?;
            commentary.observe(life.board(), recorder)?;
        }
        commentary.end_batch(recorder)?;
        if life.board().is_extinct() || !prompter.confirm("Display more generations?")? {
            break;
        }
    }
    Ok(commentary.conclude(&life, recorder)?)
}

/// Runs the generations, and appends a record however they end. Returns the ledger that holds it.
pub(crate) fn run_and_record(
    prompter: &mut Prompter,
    session: &Session,
    setup: Setup,
) -> Result<Option<Ledger>, GameError> {
    let record = Some(setup.new_record(session));
    let (path, rows_above) = (session.ledger.clone(), setup.closing_rows());
    let recorder = Recorder::start(session.ledger.as_deref(), record, move |saved| {
        drop(saved.zip(path).map(|(ledger, path)| {
            display_summary::display_summary_to_fit(&ledger, &path, rows_above)
        }));
    });
    let outcome = run_generations(prompter, setup, &recorder);
    let ending = outcome.as_ref().map_or_else(GameError::ending, |&ending| ending);
    let ledger = recorder.save(ending, prompter)?;
    outcome?;
    if ledger.is_none() {
        terminal::notice("This game was not recorded.");
    }
    Ok(ledger)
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

impl GameError {
    /// How the ledger describes a game that this error stopped.
    pub(crate) fn ending(&self) -> Ending {
        match self {
            Self::Output(error) if is_disconnected(error) => Ending::Disconnected,
            Self::Prompt(PromptError::Disconnected) => Ending::Disconnected,
            _ => Ending::Failed,
        }
    }
}
