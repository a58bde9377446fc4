//! `life` with no command: the menu, whose first entry is the plain game.

use std::{borrow::Cow, io, path::PathBuf, sync::Arc};

use super::failure::Failure;
use crate::{
    formats::{Format, LoadedBoard},
    game::{
        self, GameError, Options,
        board_init::{BoardRequest, board_init, empty_board},
        board_picker::{Pick, pick_board},
        display_summary::{display_summary, on_terminal::display_to_fit, show_summary},
        player_info::{change_player, player_info},
        read_players::read_players,
    },
    ledger::{
        LEDGER_FILE, Ledger, edit_players::edit_players, lost_games::recover_lost_games,
        session::Session,
    },
    puzzle::{
        Puzzle, daily,
        play::{PuzzleError, play_puzzles},
    },
    terminal::{self, PromptError, Prompter, signals::ExitHook},
    text::{date::Date, printable_path, shortened},
    viewer::{Afterwards, view},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Entry {
    PlayState,
    PlayAnother,
    PlayDrawn,
    Daily,
    Puzzles,
    View,
    ShowPlayers,
    ChangePlayer,
    EditPlayers,
    Quit,
}

const ENTRIES: [(Entry, &str); 10] = [
    (Entry::PlayState, "Play state.txt"),
    (Entry::PlayAnother, "Play another board"),
    (Entry::PlayDrawn, "Play the board you drew"),
    (Entry::Daily, "Solve today's puzzle"),
    (Entry::Puzzles, "Solve other puzzles"),
    (Entry::View, "Watch or draw a board, full screen"),
    (Entry::ShowPlayers, "Show the players"),
    (Entry::ChangePlayer, "Change player"),
    (Entry::EditPlayers, "Edit players.json"),
    (Entry::Quit, "Quit"),
];

/// A longer name would push the question off its line.
const MAX_NAME_COLUMNS: usize = 24;
/// The entries, the question, and an empty line above and below.
const MENU_ROWS: usize = ENTRIES.len() + 3;

struct Menu {
    prompter: Prompter,
    session: Session,
    /// The flags of the command line, which apply to every board played.
    options: Options,
    /// The last board that was edited in the viewer.
    drawn: Option<Arc<LoadedBoard>>,
}

/// What an entry has left on the screen.
enum Shown {
    /// The summary, in so many rows.
    Summary(usize),
    /// Nothing that matters. The menu starts at this entry.
    Nothing(Entry),
}

/// Asks for the name and date, then shows the menu until the player quits. Without a terminal
/// there is no menu, and this is `life play`.
pub(super) fn run(options: Options) -> Result<(), Failure> {
    let mut prompter = Prompter::stdio();
    if !prompter.is_interactive() {
        game::play(&mut prompter, &options, None)?;
        return Ok(());
    }
    terminal::notice("Conway's Game of Life\n");
    let session = Session::start(&mut prompter, &options.ledger, read_players, player_info)?;
    Menu { prompter, session, options, drawn: None }.run()
}

impl Menu {
    fn run(mut self) -> Result<(), Failure> {
        let mut shown = Shown::Nothing(Entry::PlayState);
        loop {
            let (preselected, _on_signal) = match shown {
                Shown::Nothing(entry) => {
                    (entry, Some(summary_on_signal(self.session.ledger.clone())))
                }
                Shown::Summary(rows) if menu_fits_below(rows) => (Entry::Quit, None),
                Shown::Summary(_) => {
                    if self
                        .prompter
                        .wait_for_key("Press Enter to quit, or any other key for the menu.")?
                    {
                        return Ok(());
                    }
                    (Entry::PlayState, None)
                }
            };
            let entry = self.choose(preselected)?;
            shown = match (entry, &shown, self.run_entry(entry)) {
                (Entry::Quit, Shown::Summary(_), _) => return Ok(()),
                (Entry::Quit, ..) => return self.quit(),
                (.., Ok(shown)) => shown,
                (.., Err(Failure::Prompt(PromptError::EndOfInput))) => Shown::Nothing(entry),
                (.., Err(error)) if can_be_mended(&error) => {
                    error.print();
                    Shown::Nothing(entry)
                }
                (.., Err(error)) => return Err(error),
            };
            terminal::notice("");
        }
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

    fn run_entry(&mut self, entry: Entry) -> Result<Shown, Failure> {
        match entry {
            Entry::PlayState => self.play(self.request(Pick::State)),
            Entry::PlayAnother => match pick_board(&mut self.prompter, false)? {
                Some(pick) => self.play(self.request(pick)),
                None => Ok(Shown::Nothing(entry)),
            },
            Entry::PlayDrawn => self.play(self.drawing()),
            Entry::Daily => self.solve_puzzles(entry, Some(Cow::Owned(daily(Date::today())))),
            Entry::Puzzles => self.solve_puzzles(entry, None),
            Entry::View => self.view(),
            Entry::ShowPlayers => self.show_players(),
            Entry::ChangePlayer => self.change_player(),
            Entry::EditPlayers => self.edit_players(),
            Entry::Quit => Ok(Shown::Nothing(entry)),
        }
    }

    fn request(&self, pick: Pick) -> BoardRequest {
        let source = if let Pick::Named(name) = pick { Some(name) } else { None };
        BoardRequest { source, ..self.options.board.clone() }
    }

    fn drawing(&self) -> BoardRequest {
        BoardRequest { drawn: self.drawn.clone(), ..self.options.board.clone() }
    }

    fn play(&mut self, board: BoardRequest) -> Result<Shown, Failure> {
        let options = Options { board, ..self.options.clone() };
        let rows = game::play(&mut self.prompter, &options, Some(&self.session))?;
        Ok(Shown::Summary(rows.unwrap_or(0)))
    }

    fn view(&mut self) -> Result<Shown, Failure> {
        let board =
            if self.drawn.is_some() && self.prompter.confirm("Go on with the board you drew?")? {
                board_init(self.drawing())?
            } else {
                match pick_board(&mut self.prompter, true)? {
                    Some(Pick::Empty) => {
                        empty_board("new board", Format::Rle, &self.options.board.overrides)?
                    }
                    Some(pick) => board_init(self.request(pick))?,
                    None => return Ok(Shown::Nothing(Entry::View)),
                }
            };
        let drawn = view(board, self.options.board.resources(), Afterwards::Menu)?;
        let next = if drawn.is_some() { Entry::PlayDrawn } else { Entry::View };
        self.drawn = drawn.map(Arc::new).or(self.drawn.take());
        Ok(Shown::Nothing(next))
    }

    fn solve_puzzles(
        &mut self,
        entry: Entry,
        first: Option<Cow<'static, Puzzle>>,
    ) -> Result<Shown, Failure> {
        match play_puzzles(&mut self.prompter, &self.session, first, show_summary)? {
            Some(saved) => Ok(Shown::Summary(self.summarise(&saved)?)),
            None => Ok(Shown::Nothing(entry)),
        }
    }

    /// Shows the summary, and returns how many rows of the screen it took.
    fn summarise(&self, ledger: &Ledger) -> io::Result<usize> {
        match terminal::screen_size() {
            Some(screen) => display_to_fit(ledger, &self.options.ledger, screen),
            None => display_summary(io::stdout(), ledger).map(|()| 0),
        }
    }

    fn show_players(&mut self) -> Result<Shown, Failure> {
        let path = &self.options.ledger;
        let ledger = recover_lost_games(&mut self.prompter, path, read_players(path)?)?;
        if !menu_fits_below(self.summarise(&ledger)?) {
            terminal::notice("");
            self.prompter.wait_for_key("Press Enter for the menu.")?;
        }
        Ok(Shown::Nothing(Entry::PlayState))
    }

    fn change_player(&mut self) -> Result<Shown, Failure> {
        // Even with no ledger to list, a new name can be typed.
        let ledger = read_players(&self.options.ledger).unwrap_or_default();
        change_player(&mut self.prompter, &mut self.session.player, ledger.player_names())?;
        Ok(Shown::Nothing(Entry::PlayState))
    }

    fn edit_players(&mut self) -> Result<Shown, Failure> {
        edit_players(&mut self.prompter, &self.options.ledger)?;
        // If the ledger could not be used before, it may now have been mended.
        if read_players(&self.options.ledger).is_ok() {
            self.session.ledger = Some(self.options.ledger.clone());
        }
        Ok(Shown::Nothing(Entry::ShowPlayers))
    }

    fn quit(&self) -> Result<(), Failure> {
        match &self.session.ledger {
            Some(path) => _ = self.summarise(&read_players(path)?)?,
            None => terminal::notice("There is no summary, since the ledger cannot be used."),
        }
        Ok(())
    }
}

fn menu_fits_below(rows: usize) -> bool {
    terminal::screen_size().is_none_or(|(height, _)| rows + MENU_ROWS <= height)
}

fn summary_on_signal(ledger: Option<PathBuf>) -> ExitHook {
    ExitHook::new(|_| {
        Box::new(move || {
            // Start a new line, since the cursor may be in the middle of a prompt.
            terminal::notice("");
            let _ = show_summary(None, ledger.as_deref());
        })
    })
}

/// Whether the player can fix a file, or choose another board, and go on.
fn can_be_mended(error: &Failure) -> bool {
    matches!(
        error,
        Failure::Game(GameError::Board(_) | GameError::Window(_) | GameError::Step(_))
            | Failure::Puzzle(PuzzleError::Ledger(_))
            | Failure::Board(_)
            | Failure::Ledger(_)
            | Failure::View(_)
            | Failure::Edit(_)
    )
}
