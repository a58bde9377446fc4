//! Everything that changes `players.json`: recording a game, renaming a player, and editing.

pub(crate) mod edit_players;
mod editor;
mod ledger_lock;
pub(crate) mod recorder;
pub(crate) mod save_player;
