//! The game: a board, who is playing, its generations, and the summary of everyone's games.

pub(crate) mod board_init;
pub(crate) mod commentary;
pub(crate) mod display_generation;
pub(crate) mod display_summary;
pub(crate) mod generations;
pub(crate) mod player_info;
pub(crate) mod read_players;
pub(crate) mod recorder;
pub(crate) mod save_player;
pub(crate) mod session;
mod standings_table;

use std::{
    io::{self, Write},
    path::Path,
};

use crate::{
    cli::failure::Failure,
    engine::{
        Generations, Resources,
        board::{Board, Edges, Rule, Size},
    },
    game::{
        board_init::{BoardRequest, LoadedBoard, board_init},
        commentary::Commentary,
        display_generation::{Viewport, display_generation},
        display_summary::display_summary,
        generations::generations,
        player_info::player_info,
        read_players::read_players,
        recorder::Recorder,
        session::{Session, usable_ledger},
    },
    storage::ledger::{Ending, PlayerRecord},
    terminal::{self, PromptError, Prompter},
    text::number::parse_generations,
};

/// Plays one whole game. A faulty board or ledger is reported before any question is asked.
pub(crate) fn play(
    prompter: &mut Prompter,
    request: BoardRequest,
    window: Option<Size>,
    ledger: &Path,
) -> Result<(), Failure> {
    let resources = request.resources();
    let game = Game::new(board_init(request)?, window, resources)?;
    let session = start_session(prompter, ledger)?;
    game.play(prompter, &session)
}

/// Reads the ledger, and asks who is playing.
pub(crate) fn start_session(prompter: &mut Prompter, path: &Path) -> Result<Session, Failure> {
    let ledger = usable_ledger(prompter, path, || read_players(path))?;
    let last_game = ledger.as_ref().and_then(|ledger| ledger.records().last());
    let player = player_info(prompter, last_game.map(PlayerRecord::name))?;
    Ok(Session { player, ledger: ledger.map(|_| path.into()) })
}

/// A board that is ready to be played.
#[derive(Debug)]
pub(crate) struct Game {
    label: String,
    notices: Vec<String>,
    generations: Generations,
    viewport: Viewport,
    commentary: Commentary,
}

impl Game {
    pub(crate) fn new(
        loaded: LoadedBoard,
        window: Option<Size>,
        resources: Resources,
    ) -> Result<Self, Failure> {
        loaded.warnings().for_each(terminal::warning);
        let board = loaded.file.board;
        let (window, width_notice) = fit_to_terminal(&board, window);
        let viewport = Viewport::new(&board, window).map_err(Failure::Window)?;
        Ok(Self {
            label: loaded.label,
            notices: loaded.notice.into_iter().chain(width_notice).collect(),
            viewport,
            commentary: Commentary::new(&board),
            generations: generations(board).within(resources),
        })
    }

    /// Displays generations until the game ends, then records it and displays the summary.
    pub(crate) fn play(
        mut self,
        prompter: &mut Prompter,
        session: &Session,
    ) -> Result<(), Failure> {
        let recorder = Recorder::start(session.ledger.as_deref(), Some(self.record(session)));
        let outcome = self.evolve(prompter, &recorder);
        let ending = outcome.as_ref().map_or_else(Failure::ending, |&ending| ending);
        let ledger = recorder.save(ending, prompter)?;
        outcome?;
        match ledger {
            Some(ledger) => display_summary(io::stdout(), &ledger)?,
            None => terminal::notice("This game was not recorded."),
        }
        Ok(())
    }

    fn evolve(&mut self, prompter: &mut Prompter, recorder: &Recorder) -> Result<Ending, Failure> {
        self.notices.iter().for_each(terminal::notice);
        self.display(recorder)?;
        while !self.is_extinct() {
            let count = match prompter.ask("How many generations?", None, parse_generations) {
                Err(PromptError::EndOfInput) => return self.stop(recorder),
                count => count?,
            };
            self.display_next(count, recorder)?;
            if !self.is_extinct() && !prompter.confirm("Display more generations?")? {
                return self.stop(recorder);
            }
        }
        let last = self.generations.number();
        let line = format!("After {last} generation, all cells in the board is inactive.");
        self.say(&line, recorder)?;
        Ok(Ending::Extinct)
    }

    /// Displays `count` more generations, or as many as it takes for every cell to die.
    fn display_next(&mut self, count: u64, recorder: &Recorder) -> Result<(), Failure> {
        let last = self.generations.number().saturating_add(count);
        while self.generations.number() < last && !self.is_extinct() {
            self.generations.advance(1)?;
            self.display(recorder)?;
            if let Some(remark) = self.commentary.remark_on(self.generations.board()) {
                self.say(&remark, recorder)?;
            }
        }
        Ok(())
    }

    fn stop(&mut self, recorder: &Recorder) -> Result<Ending, Failure> {
        let what_is_left = self.commentary.sum_up(self.generations.board());
        self.say(&what_is_left, recorder)?;
        Ok(Ending::Stopped)
    }

    /// Displays the current generation, and counts it.
    fn display(&mut self, recorder: &Recorder) -> io::Result<()> {
        recorder.display_and_update(
            || display_generation(io::stdout().lock(), &self.generations, &mut self.viewport),
            |record| record.generations = self.generations.number(),
        )
    }

    /// Prints a line about the board, and notes the fate that it tells of.
    fn say(&self, line: &str, recorder: &Recorder) -> io::Result<()> {
        recorder.display_and_update(
            || io::stdout().write_all(format!("{line}\n\n").as_bytes()),
            |record| record.fate = Some(self.commentary.fate().name().into()),
        )
    }

    fn is_extinct(&self) -> bool {
        self.generations.board().is_empty()
    }

    fn record(&self, session: &Session) -> PlayerRecord {
        let board = self.generations.board();
        PlayerRecord {
            board: Some(self.label.clone()),
            rule: (board.rule() != Rule::LIFE).then(|| board.rule().to_string()),
            edges: (board.edges() != Edges::Dead).then(|| board.edges().to_string()),
            fate: Some(self.commentary.fate().name().into()),
            ..session.new_record()
        }
    }
}

/// Rows that wrap cannot be read, so the window onto the plane narrows to fit a terminal, unless
/// the player chose it. A board with edges is always shown whole.
fn fit_to_terminal(board: &Board, chosen: Option<Size>) -> (Option<Size>, Option<String>) {
    let whole = board.default_window(chosen);
    let room = terminal::screen_size().map_or(u64::MAX, |(_, cols)| cols.div_ceil(2) as u64);
    let Some(narrow) = Size::new(whole.rows(), room).ok().filter(|_| whole.cols() > room) else {
        return (chosen, None);
    };
    if chosen.is_none() && board.size().is_none() {
        (Some(narrow), Some(format!("Only the middle {room} columns fit this terminal.")))
    } else {
        (
            chosen,
            Some(format!("These rows will wrap. To see just the middle, use --window {narrow}.")),
        )
    }
}
