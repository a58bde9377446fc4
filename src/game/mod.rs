//! The game. [`play`] calls its six functions, each of which has the module of its own name here:
//! `board_init`, `read_players`, `player_info`, `generations`, `display_generation` and
//! `display_summary`. The other modules make it pleasant on a terminal.

pub(crate) mod board_init;
pub(crate) mod board_picker;
mod commentary;
pub(crate) mod display_generation;
pub(crate) mod display_summary;
mod frames;
pub(crate) mod generations;
mod pace;
pub(crate) mod player_info;
pub(crate) mod read_players;

use std::{
    io::{self, stdout},
    path::PathBuf,
};

use self::{
    board_init::{BoardError, BoardRequest, board_init},
    commentary::Commentary,
    display_generation::display_generation,
    display_summary::{display_summary, on_terminal::display_to_fit, show_summary},
    frames::Frames,
    generations::generations,
    pace::Pace,
    player_info::player_info,
    read_players::read_players,
};
use crate::{
    board::{Size, SizeError},
    engine::{Generations, StepError},
    formats::Viewport,
    ledger::{
        Ending,
        recorder::{NotRecordedError, Recorder},
        session::{Session, SessionError},
    },
    terminal::{self, PromptError, Prompter, is_disconnected},
    text::{
        io_reason,
        number::{grouped, parse_generations},
    },
};

/// What the command line says about a game.
#[derive(Clone)]
pub(crate) struct Options {
    pub(crate) board: BoardRequest,
    pub(crate) window: Option<Size>,
    pub(crate) ledger: PathBuf,
}

/// Plays one whole game, for the menu, for `life play` or through a pipe. Only the menu has a
/// `session` already. Returns how many rows the summary took, if it went to a terminal.
pub(crate) fn play(
    prompter: &mut Prompter,
    options: &Options,
    session: Option<&Session>,
) -> Result<Option<usize>, GameError> {
    // A faulty board or ledger is reported before any question is asked.
    let start = board_init(options.board.clone())?;
    start.warnings().for_each(terminal::warning);
    let mut output = match terminal::screen_size() {
        Some(_) => Output::Terminal(Frames::new(&start.file.board, options.window)),
        None => Output::Pipe(Viewport::new(&start.file.board, options.window)?),
    };
    let session = match session {
        Some(session) => session,
        None => &Session::start(prompter, &options.ledger, read_players, player_info)?,
    };

    let max_memory = options.board.overrides.max_memory;
    let commentary = Commentary::new(&start.file.board, max_memory);
    let mut record = session.player.record(0);
    record.set_board(start.origin, start.file.board.rule(), start.file.board.edges());
    commentary.record_fate(&mut record);
    let recorder = Recorder::start(session, Some(record), show_summary);

    let mut life = generations(start.file.board);
    life.set_max_memory(max_memory);
    start.notice.iter().for_each(terminal::notice);
    let outcome = run(prompter, life, commentary, &recorder, |life| match &mut output {
        Output::Terminal(frames) => frames.display(life),
        Output::Pipe(viewport) => {
            display_generation(stdout().lock(), life, viewport).map(|()| false)
        }
    });

    // The game is recorded however it ended.
    let ending = outcome.as_ref().map_or_else(GameError::ending, |&ending| ending);
    let saved = recorder.save(ending, prompter)?;
    outcome?;
    match (saved, terminal::screen_size()) {
        (Some(ledger), Some(screen)) => {
            return Ok(Some(display_to_fit(&ledger, &options.ledger, screen)?));
        }
        (Some(ledger), None) => display_summary(stdout(), &ledger)?,
        (None, _) => terminal::notice("This game was not recorded."),
    }
    Ok(None)
}

enum Output {
    Terminal(Frames),
    Pipe(Viewport),
}

/// Displays N generations and asks whether to go on, until the answer is no or every cell is dead.
/// `display` says whether the frame is so tall that its heading may scroll out of sight.
fn run(
    prompter: &mut Prompter,
    mut life: Generations,
    mut commentary: Commentary,
    recorder: &Recorder,
    mut display: impl FnMut(&Generations) -> io::Result<bool>,
) -> Result<Ending, GameError> {
    let mut display = |life: &Generations| {
        recorder.display_and_update(|| display(life), |record| record.generations = life.number())
    };
    let mut is_tall = display(&life)?;
    while !life.board().is_extinct() {
        let how_many = question("How many generations?", &life, is_tall);
        let count = match prompter.ask(&how_many, None, parse_generations) {
            Err(PromptError::EndOfInput) => break,
            count => count?,
        };
        let last = life.number().saturating_add(count);
        let mut pace = Pace::new(prompter);
        while life.number() < last && !life.board().is_extinct() {
            pace.wait();
            life.advance(1)?;
            is_tall = display(&life)?;
            commentary.observe(life.board(), recorder)?;
        }
        commentary.end_batch(recorder)?;
        let more = question("Display more generations?", &life, is_tall);
        if life.board().is_extinct() || !prompter.confirm(&more)? {
            break;
        }
    }
    Ok(commentary.conclude(&life, recorder)?)
}

/// Below a tall frame, the question itself says which generation that was.
fn question(text: &str, life: &Generations, is_tall: bool) -> String {
    if is_tall { format!("Generation {}. {text}", grouped(life.number())) } else { text.into() }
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
    fn ending(&self) -> Ending {
        match self {
            Self::Output(error) if is_disconnected(error) => Ending::Disconnected,
            Self::Prompt(PromptError::Disconnected) => Ending::Disconnected,
            _ => Ending::Failed,
        }
    }
}
