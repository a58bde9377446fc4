//! The menu that `life` shows on a terminal. Its first entry is the plain game.

use std::{fmt, io, path::Path};

use crate::{
    board::Size,
    board_init::{BoardRequest, STATE_FILE},
    display_summary::display_players,
    failure::Failure,
    files::typed_path,
    game::{Game, Sitting},
    library,
    read_players::read_players,
    terminal::{self, PromptError, Prompter},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Entry {
    PlayState,
    PlayAnother,
    PlayPattern,
    ShowPlayers,
    Quit,
}

const ENTRIES: [Entry; 5] =
    [Entry::PlayState, Entry::PlayAnother, Entry::PlayPattern, Entry::ShowPlayers, Entry::Quit];

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PlayState => write!(f, "Play {STATE_FILE}"),
            Self::PlayAnother => f.write_str("Play another board"),
            Self::PlayPattern => f.write_str("Play a pattern from the library"),
            Self::ShowPlayers => f.write_str("Show the players"),
            Self::Quit => f.write_str("Quit"),
        }
    }
}

struct Menu<'a> {
    prompter: &'a mut Prompter,
    sitting: Sitting,
    /// The flags of the command line, which apply to every board played.
    flags: BoardRequest,
    window: Option<Size>,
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
    let sitting = Sitting::begin(prompter, ledger)?;
    Menu { prompter, sitting, flags, window, summary_is_on_screen: false }.offer()
}

impl Menu<'_> {
    fn offer(mut self) -> Result<(), Failure> {
        let mut preselected = Entry::PlayState;
        loop {
            let index = ENTRIES.iter().position(|&entry| entry == preselected).unwrap_or(0);
            let choice = self.prompter.choose("What would you like to do?", &ENTRIES, index)?;
            let entry = choice.map_or(Entry::Quit, |index| ENTRIES[index]);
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
        let source = match entry {
            Entry::PlayState => return self.play(None),
            Entry::PlayAnother => self.ask_for_board()?,
            Entry::PlayPattern => self.search_library()?,
            Entry::ShowPlayers => return self.show_players(),
            Entry::Quit => None,
        };
        source.map_or(Ok(entry), |source| self.play(Some(&source)))
    }

    fn play(&mut self, source: Option<&str>) -> Result<Entry, Failure> {
        let request = BoardRequest { source: source.map(Into::into), ..self.flags.clone() };
        Game::set_up(request, self.window)?.play(self.prompter, &self.sitting)?;
        self.summary_is_on_screen = true;
        Ok(Entry::Quit)
    }

    /// `None` if the player types nothing.
    fn ask_for_board(&mut self) -> Result<Option<String>, PromptError> {
        let question = "Which board? (a file, a pattern's name, or random)";
        self.prompter.ask(question, None, |typed| match typed_path(typed).as_str() {
            "-" => {
                Err("the game reads your answers from standard input, so it cannot be the board")
            }
            "" => Ok(None),
            path => Ok(Some(path.into())),
        })
    }

    fn search_library(&mut self) -> Result<Option<String>, PromptError> {
        let patterns = library::all();
        let width = patterns.iter().map(|pattern| pattern.name.len()).max().unwrap_or(0);
        let lines: Vec<_> = patterns
            .iter()
            .map(|pattern| format!("{:width$}  {}", pattern.name, pattern.description))
            .collect();
        let choice = self.prompter.search("Type to search, Esc to go back", &lines)?;
        Ok(choice.map(|index| patterns[index].name.into()))
    }

    fn show_players(&mut self) -> Result<Entry, Failure> {
        match &self.sitting.ledger {
            Some(path) => display_players(io::stdout(), &read_players(path)?)?,
            None => terminal::notice("There is no summary, since the ledger cannot be used."),
        }
        self.summary_is_on_screen = true;
        Ok(Entry::PlayState)
    }
}
