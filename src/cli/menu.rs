//! `life` with no command: the menu, whose first entry is the plain game.

use std::{borrow::Cow, io, path::Path, sync::Arc};

use super::{
    board_picker::{Pick, pick_board},
    duel::choose_opponent,
    failure::Failure,
    players_menu::{change_ledger, choose_name},
    sitting::sign_in,
};
use crate::{
    duel::play::play_duels,
    formats::{
        BoardRequest, Format, LoadedBoard,
        find::{STATE_FILE, empty_board},
    },
    game::{
        self, GameError, Options,
        board_init::board_init,
        display_summary::{display_summary, summary_height, summary_on_signal},
        read_players::read_players,
    },
    ledger::{
        Ledger, lost_games::recover_lost_games, save_player::check_writable, session::Session,
    },
    puzzle::{Puzzle, daily, error::PlayError, play::play_puzzles},
    terminal::{self, PromptError, Prompter, signals::ExitHook},
    text::{date::Date, shortened},
    viewer::{Afterwards, view},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Entry {
    PlayState,
    PlayAnother,
    Duel,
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
    (Entry::Duel, "Duel the computer or a friend"),
    (Entry::Daily, "Solve today's puzzle"),
    (Entry::Puzzles, "Solve other puzzles"),
    (Entry::View, "Edit state.txt, or watch or draw a board"),
    (Entry::ShowPlayers, "Show the players"),
    (Entry::ChangePlayer, "Change player"),
    (Entry::EditPlayers, "Rename a player, remove a game, or edit players.json"),
    (Entry::Quit, "Quit"),
];

/// A longer name would push the question off its line.
const MAX_NAME_COLUMNS: usize = 24;
/// The entries, the question, and the line that the cursor rests on.
const MENU_ROWS: usize = ENTRIES.len() + 2;

struct Menu {
    prompter: Prompter,
    session: Session,
    /// The flags of the command line, which apply to every board played.
    options: Options,
    /// The last board that was edited in the viewer.
    drawn: Option<Arc<LoadedBoard>>,
}

/// What an entry has left on the screen.
#[derive(Clone, Copy)]
enum Shown {
    /// The summary, and whether the menu fits below it.
    Summary { has_room: bool },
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
    let session = sign_in(&mut prompter, &options.ledger)?;
    Menu { prompter, session, options, drawn: None }.run()
}

impl Menu {
    fn run(mut self) -> Result<(), Failure> {
        let mut shown = Shown::Nothing(Entry::PlayState);
        loop {
            // However the player leaves, the summary is the last thing on the screen, once.
            let needs_summary = matches!(shown, Shown::Nothing(_));
            let on_signal = needs_summary.then(|| self.show_summary_on_signal());
            let entry = self.choose(shown)?;
            if entry == Entry::Quit {
                drop(on_signal);
                return if needs_summary { self.quit() } else { Ok(()) };
            }
            shown = match self.run_entry(entry) {
                Ok(shown) => shown,
                Err(Failure::Prompt(PromptError::EndOfInput)) => Shown::Nothing(entry),
                Err(error) if can_be_mended(&error) => {
                    error.print();
                    Shown::Nothing(entry)
                }
                Err(error) => return Err(error),
            };
            terminal::notice("");
        }
    }

    fn choose(&mut self, shown: Shown) -> Result<Entry, PromptError> {
        let preselected = match shown {
            Shown::Nothing(entry) => entry,
            Shown::Summary { has_room: true } => Entry::Quit,
            Shown::Summary { has_room: false } => {
                let offer = "Press Enter to quit, or any other key for the menu.";
                if self.prompter.wait_for_key(offer)? {
                    return Ok(Entry::Quit);
                }
                Entry::PlayState
            }
        };
        let index = ENTRIES.iter().position(|&(entry, _)| entry == preselected).unwrap_or(0);
        let name = shortened(self.session.player.name(), MAX_NAME_COLUMNS);
        let question = format!("{name}'s turn. What would you like to do?");
        let choice = self.prompter.choose(&question, &ENTRIES.map(|(_, label)| label), index)?;
        Ok(choice.map_or(Entry::Quit, |index| ENTRIES[index].0))
    }

    fn run_entry(&mut self, entry: Entry) -> Result<Shown, Failure> {
        match entry {
            Entry::PlayState => self.play(Pick::State),
            Entry::PlayAnother => match self.pick(&[])? {
                Some(pick) => self.play(pick),
                None => Ok(Shown::Nothing(entry)),
            },
            Entry::Duel => self.duel(),
            Entry::Daily => self.solve_puzzles(entry, Some(Cow::Owned(daily(Date::today())))),
            Entry::Puzzles => self.solve_puzzles(entry, None),
            Entry::View => self.view(),
            Entry::ShowPlayers => self.show_players(),
            Entry::ChangePlayer => self.change_player(),
            Entry::EditPlayers => self.edit_players(),
            Entry::Quit => Ok(Shown::Nothing(entry)),
        }
    }

    /// The list starts with the drawing, if there is one, and then `first`.
    fn pick(&mut self, first: &[Pick]) -> Result<Option<Pick>, PromptError> {
        let drawn: &[Pick] = if self.drawn.is_some() { &[Pick::Drawn] } else { &[] };
        pick_board(&mut self.prompter, &[drawn, first].concat())
    }

    fn request(&self, pick: Pick) -> BoardRequest {
        let flags = self.options.board.clone();
        match pick {
            Pick::Named(name) => BoardRequest { source: Some(name), ..flags },
            Pick::Drawn => BoardRequest { drawn: self.drawn.clone(), ..flags },
            Pick::State | Pick::Empty => flags,
        }
    }

    fn play(&mut self, pick: Pick) -> Result<Shown, Failure> {
        let options = Options { board: self.request(pick), ..self.options.clone() };
        let ledger = game::play(&mut self.prompter, &options, Some(self.session.clone()))?;
        Ok(Shown::Summary { has_room: ledger.is_none_or(|ledger| menu_fits_below(&ledger)) })
    }

    fn view(&mut self) -> Result<Shown, Failure> {
        let board = match self.pick(&[Pick::State, Pick::Empty])? {
            Some(Pick::Empty) => {
                empty_board("new board", Format::Rle, &self.options.board.overrides)?
            }
            Some(pick) => board_init(self.request(pick))?,
            None => return Ok(Shown::Nothing(Entry::View)),
        };
        let Some(drawn) = view(board, self.options.board.resources(), Afterwards::Menu)? else {
            return Ok(Shown::Nothing(Entry::View));
        };
        if drawn.path.as_deref() == Some(Path::new(STATE_FILE)) {
            self.drawn = None;
            return Ok(Shown::Nothing(Entry::PlayState));
        }
        self.drawn = Some(Arc::new(drawn));
        terminal::notice("The board you drew is first under \"Play another board\".");
        Ok(Shown::Nothing(Entry::PlayAnother))
    }

    fn duel(&mut self) -> Result<Shown, Failure> {
        let (prompter, session) = (&mut self.prompter, &self.session);
        let saved = match choose_opponent(prompter, &self.options.ledger, session.player.name())? {
            Some(opponent) => play_duels(prompter, session, opponent, None, summary_on_signal)?,
            None => None,
        };
        match saved {
            Some(saved) => Ok(Shown::Summary { has_room: summarise(saved)? }),
            None => Ok(Shown::Nothing(Entry::Duel)),
        }
    }

    fn solve_puzzles(
        &mut self,
        entry: Entry,
        first: Option<Cow<'static, Puzzle>>,
    ) -> Result<Shown, Failure> {
        match play_puzzles(&mut self.prompter, &self.session, first, summary_on_signal)? {
            Some(saved) => Ok(Shown::Summary { has_room: summarise(saved)? }),
            None => Ok(Shown::Nothing(entry)),
        }
    }

    fn show_players(&mut self) -> Result<Shown, Failure> {
        let path = &self.options.ledger;
        let ledger = recover_lost_games(&mut self.prompter, path, read_players(path)?)?;
        if !summarise(ledger)? {
            terminal::notice("");
            self.prompter.wait_for_key("Press Enter for the menu.")?;
        }
        Ok(Shown::Nothing(Entry::PlayState))
    }

    fn change_player(&mut self) -> Result<Shown, Failure> {
        let (path, player) = (&self.options.ledger, &mut self.session.player);
        if let Some(name) =
            choose_name(&mut self.prompter, "Whose turn is it?", path, &player.name)?
        {
            player.name = name;
        }
        Ok(Shown::Nothing(Entry::PlayState))
    }

    fn edit_players(&mut self) -> Result<Shown, Failure> {
        change_ledger(&mut self.prompter, &self.options.ledger, &mut self.session.player)?;
        // If the ledger could not be used before, it may now have been mended.
        let path = &self.options.ledger;
        if read_players(path).is_ok() && check_writable(path).is_ok() {
            self.session.ledger = Some(path.clone());
        }
        Ok(Shown::Nothing(Entry::ShowPlayers))
    }

    fn quit(&mut self) -> Result<(), Failure> {
        match &self.session.ledger {
            Some(path) => {
                summarise(recover_lost_games(&mut self.prompter, path, read_players(path)?)?)?;
            }
            None => terminal::notice("There is no summary, since the ledger cannot be used."),
        }
        Ok(())
    }

    fn show_summary_on_signal(&self) -> ExitHook {
        let ledger = self.session.ledger.clone();
        ExitHook::new(|_| {
            Box::new(move || {
                // Start a new line, since the cursor may be in the middle of a prompt.
                terminal::notice("");
                summary_on_signal(None, ledger.as_deref());
            })
        })
    }
}

/// Shows the summary, and says whether the menu fits below it.
fn summarise(ledger: Ledger) -> io::Result<bool> {
    let ledger = ledger.for_stdout();
    display_summary(io::stdout(), &ledger)?;
    Ok(menu_fits_below(&ledger))
}

fn menu_fits_below(ledger: &Ledger) -> bool {
    ledger.screen.is_none_or(|(rows, _)| summary_height(ledger) + MENU_ROWS <= rows)
}

/// Whether the player can fix a file, or choose another board, and go on.
fn can_be_mended(error: &Failure) -> bool {
    matches!(
        error,
        Failure::Game(GameError::Board(_) | GameError::Window(_) | GameError::Step(_))
            | Failure::Play(PlayError::Ledger(_))
            | Failure::Board(_)
            | Failure::Ledger(_)
            | Failure::View(_)
            | Failure::Edit(_)
    )
}
