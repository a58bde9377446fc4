//! `life` with no command: the menu, whose first entry is the plain game.

use std::{convert::Infallible, sync::Arc};

use super::failure::Failure;
use crate::{
    files::expand_typed_path,
    formats::{LoadedBoard, patterns},
    game::{
        self,
        GameError::{Board, Step, Window},
        board_init::{BoardRequest, STATE_FILE, board_init},
        display_summary::{display_players, display_summary_to_fit, show_summary},
        player_info::{change_player, player_info},
        read_players::read_players,
        setup::{Options, Setup},
    },
    ledger::{self, LEDGER_FILE, edit_players::edit_players, session::Session},
    puzzle::play::{PuzzleError, play_puzzles},
    terminal::{self, Found, PromptError, Prompter, signals::ExitHook},
    text::{printable_path, shortened},
    viewer::{Afterwards, copy_drawing, view},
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
    ChangePlayer,
    EditPlayers,
    Quit,
}

const ENTRIES: [(Entry, &str); 10] = [
    (Entry::PlayState, "Play state.txt"),
    (Entry::PlayAnother, "Play another board"),
    (Entry::PlayPattern, "Play a pattern from the library"),
    (Entry::PlayDrawn, "Play the board you drew"),
    (Entry::View, "Watch or draw a board, full screen"),
    (Entry::Puzzles, "Solve puzzles"),
    (Entry::ShowPlayers, "Show the players"),
    (Entry::ChangePlayer, "Change player"),
    (Entry::EditPlayers, "Edit players.json"),
    (Entry::Quit, "Quit, and show the summary"),
];

/// A longer name would push the question off its line.
const MAX_NAME_COLUMNS: usize = 30;
/// With more games than this, "Show the players" gives the summary in place of every table.
const MAX_GAMES_LISTED: usize = 4;

struct Menu {
    prompter: Prompter,
    session: Session,
    /// The flags of the command line, which apply to every board played.
    options: Options,
    /// The last board that was edited in the viewer.
    drawn: Option<LoadedBoard>,
    /// The ledger with the last game marked. The summary waits until the player quits, since the
    /// menu would push it and the last board off the screen.
    saved: Option<Arc<ledger::Ledger>>,
    /// The rows that the summary should leave in view: the last board's, while it is on the screen.
    rows_above: usize,
    on_signal: Option<ExitHook>,
}

/// Asks for the name and date, then shows the menu until the player quits. Without a terminal
/// there is no menu, and this is `life play`.
pub(super) fn run(options: Options) -> Result<(), Failure> {
    let mut prompter = Prompter::stdio();
    if !prompter.is_interactive() {
        return Ok(game::play(&mut prompter, &options)?);
    }
    terminal::notice("Conway's Game of Life\n");
    let session = Session::start(&mut prompter, &options.ledger, read_players, player_info)?;
    Menu { prompter, session, options, drawn: None, saved: None, rows_above: 0, on_signal: None }
        .run()
}

impl Menu {
    fn run(mut self) -> Result<(), Failure> {
        let mut preselected = Entry::PlayState;
        loop {
            self.show_summary_on_signal();
            let entry = self.choose(preselected)?;
            if entry == Entry::Quit {
                self.on_signal = None;
                return self.summary()();
            }
            self.rows_above = 0;
            preselected = match self.run_entry(entry) {
                Ok(next) => next,
                Err(Failure::Prompt(PromptError::EndOfInput)) => entry,
                // After these the player can fix a file or choose another board.
                Err(
                    error @ (Failure::Game(Board(_) | Window(_) | Step(_))
                    | Failure::Board(_)
                    | Failure::Ledger(_)
                    | Failure::Puzzle(PuzzleError::Ledger(_))
                    | Failure::View(_)
                    | Failure::Edit(_)),
                ) => {
                    error.print();
                    entry
                }
                Err(error) => return Err(error),
            };
            // A game ends with an empty line of its own.
            if self.rows_above == 0 {
                terminal::notice("");
            }
        }
    }

    /// A function that shows the summary as it now stands.
    fn summary(&self) -> impl FnOnce() -> Result<(), Failure> + use<> {
        let (path, saved) = (self.session.ledger.clone(), self.saved.clone());
        let rows_above = self.rows_above;
        move || {
            let Some(path) = path else {
                terminal::notice("There is no summary, since the ledger cannot be used.");
                return Ok(());
            };
            let ledger = saved.map_or_else(|| read_players(&path).map(Arc::new), Ok)?;
            Ok(display_summary_to_fit(&ledger, &path, rows_above)?)
        }
    }

    fn show_summary_on_signal(&mut self) {
        let summary = self.summary();
        // The old hook must go first.
        self.on_signal = None;
        self.on_signal = Some(ExitHook::new(|_| {
            Box::new(|| {
                // Start a new line, since the cursor may be in the middle of a prompt.
                terminal::notice("");
                summary().unwrap_or_else(terminal::error);
            })
        }));
    }

    fn choose(&mut self, preselected: Entry) -> Result<Entry, PromptError> {
        let is_offered = |&(entry, _): &_| entry != Entry::PlayDrawn || self.drawn.is_some();
        let ledger = printable_path(&self.options.ledger);
        let (entries, labels): (Vec<_>, Vec<_>) = (ENTRIES.into_iter().filter(is_offered))
            .map(|(entry, label)| (entry, label.replace(LEDGER_FILE, &ledger)))
            .unzip();
        let index = entries.iter().position(|&entry| entry == preselected).unwrap_or(0);
        let name = shortened(self.session.player.name(), MAX_NAME_COLUMNS);
        let question = format!("{name}'s turn. What would you like to do?");
        let choice = self.prompter.choose(&question, &labels, index)?;
        Ok(choice.map_or(Entry::Quit, |index| entries[index]))
    }

    /// Returns the entry to preselect next.
    fn run_entry(&mut self, entry: Entry) -> Result<Entry, Failure> {
        let board = match entry {
            Entry::PlayState => Some(self.load(None)?),
            Entry::PlayAnother => self.ask_for_board(None)?,
            Entry::PlayPattern => self.search_patterns()?,
            Entry::PlayDrawn => self.copy_of_drawing()?,
            Entry::View => return self.view(),
            Entry::Puzzles => return self.solve_puzzles(),
            Entry::ShowPlayers => return self.show_players(),
            Entry::ChangePlayer => return self.change_player(),
            Entry::EditPlayers => return self.edit_players(),
            Entry::Quit => None,
        };
        let Some(board) = board else { return Ok(entry) };
        let setup = Setup::new(board, &self.options).map_err(Failure::Window)?;
        let rows_above = setup.closing_rows();
        // Two copies of a large ledger must not be in memory at once. The hook holds one too.
        (self.saved, self.on_signal) = (None, None);
        self.saved = game::run_and_record(&mut self.prompter, &self.session, setup)?.map(Arc::new);
        self.rows_above = rows_above;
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

    fn copy_of_drawing(&self) -> Result<Option<LoadedBoard>, Failure> {
        let copy = |drawing| copy_drawing(drawing, self.options.board.resources());
        Ok(self.drawn.as_ref().map(copy).transpose()?)
    }

    fn view(&mut self) -> Result<Entry, Failure> {
        let board = match self.drawn {
            Some(_) if self.prompter.confirm("Go on with the board you drew?")? => {
                self.copy_of_drawing()?
            }
            _ => self.ask_for_board(Some(STATE_FILE))?,
        };
        let Some(board) = board else { return Ok(Entry::View) };
        let drawn = view(board, self.options.board.resources(), Afterwards::Menu)?;
        let next = if drawn.is_some() { Entry::PlayDrawn } else { Entry::View };
        self.drawn = drawn.or(self.drawn.take());
        Ok(next)
    }

    fn solve_puzzles(&mut self) -> Result<Entry, Failure> {
        let Some(saved) = play_puzzles(&mut self.prompter, &self.session, None, show_summary)?
        else {
            return Ok(Entry::Puzzles);
        };
        self.saved = Some(saved.into());
        Ok(Entry::Quit)
    }

    fn search_patterns(&mut self) -> Result<Option<LoadedBoard>, Failure> {
        let patterns = patterns::all();
        let width = patterns.iter().map(|pattern| pattern.name.len()).max().unwrap_or(0);
        let lines: Vec<_> = patterns
            .iter()
            .map(|pattern| format!("{:width$}  {}", pattern.name, pattern.description))
            .collect();
        let choice = self.prompter.search("Type to search, Esc to go back", &lines)?;
        Ok(match choice {
            Some(Found::Item(index)) => Some(self.load(Some(patterns[index].name))?),
            Some(Found::Other) => self.ask_for_board(None)?,
            None => None,
        })
    }

    fn show_players(&mut self) -> Result<Entry, Failure> {
        let (path, ledger) = (&self.options.ledger, read_players(&self.options.ledger)?);
        if ledger.records().len() <= MAX_GAMES_LISTED {
            display_players(&ledger, None)?;
        } else {
            display_summary_to_fit(&ledger, path, 0)?;
            // The menu would push the first players off the screen.
            self.prompter.ask("Press Enter for the menu", None, |_| Ok::<_, Infallible>(()))?;
        }
        Ok(Entry::PlayState)
    }

    fn change_player(&mut self) -> Result<Entry, Failure> {
        // Even with no ledger to list, a new name can be typed.
        let ledger = read_players(&self.options.ledger).unwrap_or_default();
        change_player(&mut self.prompter, &mut self.session.player, ledger.player_names())?;
        Ok(Entry::PlayState)
    }

    fn edit_players(&mut self) -> Result<Entry, Failure> {
        edit_players(&mut self.prompter, &self.options.ledger)?;
        // The ledger has changed, and if it could not be used before, it may now have been mended.
        self.saved = None;
        if read_players(&self.options.ledger).is_ok() {
            self.session.ledger = Some(self.options.ledger.clone());
        }
        Ok(Entry::ShowPlayers)
    }
}
