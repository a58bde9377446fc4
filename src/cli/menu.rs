//! The menu that `life` shows on a terminal. Its first entry is the plain game.

use std::{fmt, io, path::Path};

use crate::{
    cli::{failure::Failure, puzzle::play::play_puzzles},
    engine::board::Size,
    game::{
        Game,
        board_init::{BoardRequest, LoadedBoard, STATE_FILE, board_init},
        display_summary::display_players,
        read_players::read_players,
        session::Session,
        start_session,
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

const ENTRIES: [Entry; 8] = [
    Entry::PlayState,
    Entry::PlayAnother,
    Entry::PlayPattern,
    Entry::PlayDrawn,
    Entry::View,
    Entry::Puzzles,
    Entry::ShowPlayers,
    Entry::Quit,
];

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PlayState => write!(f, "Play {STATE_FILE}"),
            Self::PlayAnother => f.write_str("Play another board"),
            Self::PlayPattern => f.write_str("Play a pattern from the library"),
            Self::PlayDrawn => f.write_str("Play the board you drew"),
            Self::View => f.write_str("Watch or draw a board, full screen"),
            Self::Puzzles => f.write_str("Solve puzzles"),
            Self::ShowPlayers => f.write_str("Show the players"),
            Self::Quit => f.write_str("Quit"),
        }
    }
}

struct Menu<'a> {
    prompter: &'a mut Prompter,
    session: Session,
    /// The flags of the command line, which apply to every board played.
    flags: BoardRequest,
    window: Option<Size>,
    /// The last board that was edited in the viewer.
    drawn: Option<LoadedBoard>,
    summary_is_on_screen: bool,
}

/// Asks for the name and date, then offers the menu until the player quits.
pub(crate) fn menu(
    prompter: &mut Prompter,
    flags: BoardRequest,
    window: Option<Size>,
    ledger: &Path,
) -> Result<(), Failure> {
    terminal::notice("Conway's Game of Life\n");
    let session = start_session(prompter, ledger)?;
    Menu { prompter, session, flags, window, drawn: None, summary_is_on_screen: false }.offer()
}

impl Menu<'_> {
    fn offer(mut self) -> Result<(), Failure> {
        let mut preselected = Entry::PlayState;
        loop {
            let is_offered = |&entry: &Entry| entry != Entry::PlayDrawn || self.drawn.is_some();
            let entries: Vec<_> = ENTRIES.into_iter().filter(is_offered).collect();
            let index = entries.iter().position(|&entry| entry == preselected).unwrap_or(0);
            let choice = self.prompter.choose("What would you like to do?", &entries, index)?;
            let entry = choice.map_or(Entry::Quit, |index| entries[index]);
            if entry == Entry::Quit {
                return if self.summary_is_on_screen {
                    Ok(())
                } else {
                    self.show_players().map(drop)
                };
            }
            self.summary_is_on_screen = false;
            preselected = match self.carry_out(entry) {
                Ok(next) => next,
                Err(Failure::Prompt(PromptError::EndOfInput)) => entry,
                Err(
                    mendable @ (Failure::Board(_)
                    | Failure::Window(_)
                    | Failure::Step(_)
                    | Failure::View(_)
                    | Failure::Ledger(_)),
                ) => {
                    terminal::error(mendable);
                    entry
                }
                Err(failure) => return Err(failure),
            };
            terminal::notice("");
        }
    }

    /// Returns the entry to preselect next.
    fn carry_out(&mut self, entry: Entry) -> Result<Entry, Failure> {
        let board = match entry {
            Entry::PlayState => Some(self.load(None)?),
            Entry::PlayAnother => self.ask_for_board(None)?,
            Entry::PlayPattern => {
                self.search_library()?.map(|name| self.load(Some(name))).transpose()?
            }
            Entry::PlayDrawn => self.drawn.clone(),
            Entry::View => return self.view(),
            Entry::Puzzles => return self.solve_puzzles(),
            Entry::ShowPlayers => return self.show_players(),
            Entry::Quit => None,
        };
        let Some(board) = board else { return Ok(entry) };
        Game::new(board, self.window, self.flags.resources())?
            .play(self.prompter, &self.session)?;
        self.summary_is_on_screen = true;
        Ok(Entry::Quit)
    }

    fn load(&self, source: Option<&str>) -> Result<LoadedBoard, Failure> {
        Ok(board_init(BoardRequest { source: source.map(Into::into), ..self.flags.clone() })?)
    }

    /// `None` if the player types nothing, and there is no `default`.
    fn ask_for_board(&mut self, default: Option<&str>) -> Result<Option<LoadedBoard>, Failure> {
        let question = "Which board? (a file, a pattern's name, or random)";
        let typed =
            self.prompter.ask(question, default, |typed| match expand_typed_path(typed) {
                path if path == "-" => {
                    Err("standard input is for your answers, so it cannot be the board")
                }
                path => Ok(path),
            })?;
        match typed.as_str() {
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
        let resources = self.flags.resources();
        let drawn =
            board.map(|board| view(board, resources, Afterwards::Menu)).transpose()?.flatten();
        let next = if drawn.is_some() { Entry::PlayDrawn } else { Entry::View };
        self.drawn = drawn.or(self.drawn.take());
        Ok(next)
    }

    fn solve_puzzles(&mut self) -> Result<Entry, Failure> {
        self.summary_is_on_screen = play_puzzles(self.prompter, &self.session, None)?;
        Ok(if self.summary_is_on_screen { Entry::Quit } else { Entry::Puzzles })
    }

    fn search_library(&mut self) -> Result<Option<&'static str>, PromptError> {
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
