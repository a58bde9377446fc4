//! `life` with no command: the menu, whose first entry is the plain game.

use std::io;

use super::{failure::Failure, puzzle::play::play_puzzles};
use crate::{
    game::{
        self,
        board_init::{BoardRequest, LoadedBoard, STATE_FILE, board_init},
        display_summary::{display_players, display_summary},
        error::GameError::{Board, Ledger, Prompt, Step, Window},
        read_players::read_players,
        session::Session,
        setup::{Options, Setup},
    },
    storage::{files::expand_typed_path, patterns},
    terminal::{self, PromptError, Prompter},
    viewer::{Afterwards, view},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Entry {
    PlayState,
    PlayAnother,
    PlayPattern,
    PlayDrawn,
    View,
    Puzzles,
    ShowPlayers,
    Quit,
}

const ENTRIES: [(Entry, &str); 8] = [
    (Entry::PlayState, "Play state.txt"),
    (Entry::PlayAnother, "Play another board"),
    (Entry::PlayPattern, "Play a pattern from the library"),
    (Entry::PlayDrawn, "Play the board you drew"),
    (Entry::View, "Watch or draw a board, full screen"),
    (Entry::Puzzles, "Solve puzzles"),
    (Entry::ShowPlayers, "Show the players"),
    (Entry::Quit, "Quit"),
];

struct Menu {
    prompter: Prompter,
    session: Session,
    /// The flags of the command line, which apply to every board played.
    options: Options,
    /// The last board that was edited in the viewer.
    drawn: Option<LoadedBoard>,
    summary_is_on_screen: bool,
}

/// Asks for the name and date, then shows the menu until the player quits. Without a terminal
/// there is no menu, and this is `life play`.
pub(super) fn run(options: Options) -> Result<(), Failure> {
    let mut prompter = Prompter::stdio();
    if !prompter.is_interactive() {
        return Ok(game::play(&mut prompter, &options)?);
    }
    terminal::notice("Conway's Game of Life\n");
    let session = Session::start(&mut prompter, &options.ledger)?;
    Menu { prompter, session, options, drawn: None, summary_is_on_screen: false }.run()
}

impl Menu {
    fn run(mut self) -> Result<(), Failure> {
        let mut preselected = Entry::PlayState;
        loop {
            let entry = self.choose(preselected)?;
            if entry == Entry::Quit {
                if !self.summary_is_on_screen {
                    self.show_players()?;
                }
                return Ok(());
            }
            self.summary_is_on_screen = false;
            preselected = match self.run_entry(entry) {
                Ok(next) => next,
                Err(Failure::Game(Prompt(PromptError::EndOfInput))) => entry,
                // After these the player can fix a file or choose another board.
                Err(
                    error @ (Failure::Game(Board(_) | Window(_) | Step(_) | Ledger(_))
                    | Failure::View(_)),
                ) => {
                    terminal::error(error);
                    entry
                }
                Err(error) => return Err(error),
            };
            terminal::notice("");
        }
    }

    fn choose(&mut self, preselected: Entry) -> Result<Entry, PromptError> {
        let is_offered = |&(entry, _): &_| entry != Entry::PlayDrawn || self.drawn.is_some();
        let (entries, labels): (Vec<_>, Vec<_>) = ENTRIES.into_iter().filter(is_offered).unzip();
        let index = entries.iter().position(|&entry| entry == preselected).unwrap_or(0);
        let choice = self.prompter.choose("What would you like to do?", &labels, index)?;
        Ok(choice.map_or(Entry::Quit, |index| entries[index]))
    }

    /// Returns the entry to preselect next.
    fn run_entry(&mut self, entry: Entry) -> Result<Entry, Failure> {
        let board = match entry {
            Entry::PlayState => Some(self.load(None)?),
            Entry::PlayAnother => self.ask_for_board(None)?,
            Entry::PlayPattern => {
                self.search_patterns()?.map(|name| self.load(Some(name))).transpose()?
            }
            Entry::PlayDrawn => self.drawn.clone(),
            Entry::View => return self.view(),
            Entry::Puzzles => return self.solve_puzzles(),
            Entry::ShowPlayers => return self.show_players(),
            Entry::Quit => None,
        };
        let Some(board) = board else { return Ok(entry) };
        let setup = Setup::new(board, &self.options)?;
        if let Some(ledger) = game::run_and_record(&mut self.prompter, &self.session, setup)? {
            display_summary(io::stdout(), &ledger)?;
        }
        self.summary_is_on_screen = true;
        Ok(Entry::Quit)
    }

    fn load(&self, source: Option<&str>) -> Result<LoadedBoard, Failure> {
        let source = source.map(Into::into);
        Ok(board_init(BoardRequest { source, ..self.options.board.clone() })?)
    }

    /// `None` if the player types nothing, and there is no `default`.
    fn ask_for_board(&mut self, default: Option<&str>) -> Result<Option<LoadedBoard>, Failure> {
        let question = "Which board? (a file, a pattern's name, or random)";
        let parse = |typed: &str| {
            let path = Some(expand_typed_path(typed)).filter(|path| path != "-");
            path.ok_or("standard input is for your answers, so it cannot be the board")
        };
        match self.prompter.ask(question, default, parse)?.as_str() {
            "" => Ok(None),
            STATE_FILE => self.load(None).map(Some),
            source => self.load(Some(source)).map(Some),
        }
    }

    fn view(&mut self) -> Result<Entry, Failure> {
        let board = match self.drawn.clone() {
            Some(drawn) if self.prompter.confirm("Go on with the board you drew?")? => Some(drawn),
            _ => self.ask_for_board(Some(STATE_FILE))?,
        };
        let Some(board) = board else { return Ok(Entry::View) };
        let drawn = view(board, self.options.board.resources(), Afterwards::Menu)?;
        let next = if drawn.is_some() { Entry::PlayDrawn } else { Entry::View };
        self.drawn = drawn.or(self.drawn.take());
        Ok(next)
    }

    fn solve_puzzles(&mut self) -> Result<Entry, Failure> {
        self.summary_is_on_screen = play_puzzles(&mut self.prompter, &self.session, None)?;
        Ok(if self.summary_is_on_screen { Entry::Quit } else { Entry::Puzzles })
    }

    fn search_patterns(&mut self) -> Result<Option<&'static str>, PromptError> {
        let patterns = patterns::all();
        let width = patterns.iter().map(|pattern| pattern.name.len()).max().unwrap_or(0);
        let lines: Vec<_> = patterns
            .iter()
            .map(|pattern| format!("{:width$}  {}", pattern.name, pattern.description))
            .collect();
        let choice = self.prompter.search("Type to search, Esc to go back", &lines)?;
        Ok(choice.map(|index| patterns[index].name))
    }

    fn show_players(&mut self) -> Result<Entry, Failure> {
        match &self.session.ledger {
            Some(path) => display_players(io::stdout(), &read_players(path)?)?,
            None => terminal::notice("There is no summary, since the ledger cannot be used."),
        }
        self.summary_is_on_screen = true;
        Ok(Entry::PlayState)
    }
}
