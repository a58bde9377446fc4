//! The game: who is playing, the board, its generations, and the summary of everyone's games.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{
    board::{Edges, Rule, Size},
    board_init::{BoardRequest, LoadedBoard, board_init},
    count::parse_generations,
    display_generation::{Viewport, display_generation},
    display_summary::display_summary,
    failure::Failure,
    generations::{Generations, generations},
    ledger::{Ending, Ledger, PlayerRecord},
    player_info::{Player, player_info},
    read_players::read_players,
    save_player::check_writable,
    scorecard::Scorecard,
    terminal::{self, PromptError, Prompter},
    text::shown,
};

/// Plays one whole game. A faulty board or ledger is reported before any question is asked.
pub(crate) fn play(
    prompter: &mut Prompter,
    request: BoardRequest,
    window: Option<Size>,
    ledger: &Path,
) -> Result<(), Failure> {
    let game = Game::set_up(request, window)?;
    let sitting = Sitting::begin(prompter, ledger)?;
    game.play(prompter, &sitting)
}

/// A player who has given a name and a date, and the ledger that their games go into.
#[derive(Debug)]
pub(crate) struct Sitting {
    pub(crate) player: Player,
    /// `None` if the ledger cannot be used, and the player chose to go on without it.
    pub(crate) ledger: Option<PathBuf>,
}

impl Sitting {
    pub(crate) fn begin(prompter: &mut Prompter, path: &Path) -> Result<Self, Failure> {
        let ledger = open_ledger(prompter, path)?;
        let last_game = ledger.as_ref().and_then(|ledger| ledger.records().last());
        let player = player_info(prompter, last_game.map(PlayerRecord::name))?;
        Ok(Self { player, ledger: ledger.map(|_| path.into()) })
    }

    /// The record of a game that has yet to display a generation.
    pub(crate) fn blank_record(&self) -> PlayerRecord {
        PlayerRecord::new(self.player.name().into(), self.player.date(), 0)
    }
}

/// A board that is ready to be played.
#[derive(Debug)]
pub(crate) struct Game {
    label: String,
    notices: Vec<String>,
    generations: Generations,
    viewport: Viewport,
}

impl Game {
    pub(crate) fn set_up(request: BoardRequest, window: Option<Size>) -> Result<Self, Failure> {
        let max_memory = request.overrides.max_memory;
        Self::on(board_init(request)?, window, max_memory)
    }

    pub(crate) fn on(
        loaded: LoadedBoard,
        window: Option<Size>,
        max_memory: u64,
    ) -> Result<Self, Failure> {
        loaded.warnings().for_each(terminal::warning);
        let viewport = Viewport::new(&loaded.file.board, window).map_err(Failure::Window)?;
        let notices = loaded.notice.into_iter().chain(too_wide_notice(&viewport)).collect();
        let generations = generations(loaded.file.board).max_memory(max_memory);
        Ok(Self { label: loaded.label, notices, generations, viewport })
    }

    /// Displays generations until the game ends, then records it and displays the summary.
    pub(crate) fn play(
        mut self,
        prompter: &mut Prompter,
        sitting: &Sitting,
    ) -> Result<(), Failure> {
        let scorecard = Scorecard::open(sitting.ledger.as_deref(), Some(self.record(sitting)));
        let outcome = self.evolve(prompter, &scorecard);
        let ledger = scorecard
            .hand_in(outcome.as_ref().map_or_else(Failure::ending, |&ending| ending), prompter)?;
        outcome?;
        match ledger {
            Some(ledger) => display_summary(io::stdout(), &ledger)?,
            None => terminal::notice("This game was not recorded."),
        }
        Ok(())
    }

    fn evolve(
        &mut self,
        prompter: &mut Prompter,
        scorecard: &Scorecard,
    ) -> Result<Ending, Failure> {
        self.notices.iter().for_each(terminal::notice);
        self.display(scorecard)?;
        while !self.generations.board().is_empty() {
            let count = match prompter.ask("How many generations?", None, parse_generations) {
                Err(PromptError::EndOfInput) => return Ok(Ending::Stopped),
                count => count?,
            };
            self.display_next(count, scorecard)?;
            let is_alive = !self.generations.board().is_empty();
            if is_alive && !prompter.confirm("Display more generations?")? {
                return Ok(Ending::Stopped);
            }
        }
        let last = self.generations.number();
        writeln!(io::stdout(), "After {last} generation, all cells in the board is inactive.\n")?;
        Ok(Ending::Extinct)
    }

    /// Displays `count` more generations, or as many as it takes for every cell to die.
    fn display_next(&mut self, count: u64, scorecard: &Scorecard) -> Result<(), Failure> {
        for _ in 0..count {
            self.generations.advance(1)?;
            self.display(scorecard)?;
            if self.generations.board().is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn display(&mut self, scorecard: &Scorecard) -> io::Result<()> {
        let displayed = self.generations.number();
        scorecard.count(
            || display_generation(io::stdout().lock(), &self.generations, &mut self.viewport),
            |record| record.generations = displayed,
        )
    }

    fn record(&self, sitting: &Sitting) -> PlayerRecord {
        let board = self.generations.board();
        PlayerRecord {
            board: Some(self.label.clone()),
            rule: (board.rule() != Rule::LIFE).then(|| board.rule().to_string()),
            edges: (board.edges() != Edges::Dead).then(|| board.edges().to_string()),
            ..sitting.blank_record()
        }
    }
}

/// The ledger, once it is known to be readable and writable, or `None` to play unrecorded.
fn open_ledger(prompter: &mut Prompter, path: &Path) -> Result<Option<Ledger>, Failure> {
    loop {
        let error =
            match read_players(path).and_then(|ledger| check_writable(path).map(|()| ledger)) {
                Ok(ledger) => {
                    warn_of_skipped_records(path, &ledger);
                    return Ok(Some(ledger));
                }
                Err(error) if prompter.is_interactive() => error,
                Err(error) => return Err(error.into()),
            };
        terminal::error(&error);
        let choices = ["Retry, now that I have fixed it", "Play unrecorded", "Quit"];
        match prompter.choose("The ledger cannot be used. What now?", &choices, 0)? {
            Some(0) => {}
            Some(1) => return Ok(None),
            _ => return Err(error.into()),
        }
    }
}

pub(crate) fn warn_of_skipped_records(path: &Path, ledger: &Ledger) {
    for warning in ledger.warnings() {
        terminal::warning(format_args!("{}, {warning}", shown(path)));
    }
}

fn too_wide_notice(viewport: &Viewport) -> Option<String> {
    let (rows, cols) = terminal::screen_size()?;
    let fitting = cols.div_ceil(2) as u64;
    let rows = viewport.window().rows().min(rows as u64);
    (viewport.window().cols() > fitting).then(|| {
        format!(
            "This board's rows will wrap. To see just its middle, use --window {rows}x{fitting}."
        )
    })
}
