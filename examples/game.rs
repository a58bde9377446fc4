//! The whole game, written with the library's public functions: `cargo run --example game`.

use std::{error::Error, io::stdout};

use conway_life::*;

/// Plays `state.txt`, and appends the game to `players.json`.
pub fn main() -> Result<(), Box<dyn Error>> {
    let board = board_init("state.txt")?.into_board();
    let ledger = read_players("players.json")?;
    let mut prompter = Prompter::stdio();
    let player = player_info(&mut prompter, ledger.records().last().map(PlayerRecord::name))?;

    let mut viewport = Viewport::new(&board, None)?;
    let mut life = generations(board);
    display_generation(stdout(), &life, &mut viewport)?;
    while !life.board().is_empty() {
        let count: u64 = prompter.ask("How many generations?", None, str::parse)?;
        let last = life.number().saturating_add(count);
        while life.number() < last && !life.board().is_empty() {
            life.advance(1)?;
            display_generation(stdout(), &life, &mut viewport)?;
        }
        if life.board().is_empty() || !prompter.confirm("Display more generations?")? {
            break;
        }
    }

    let ledger = save_player("players.json", &player.record(life.number()))?;
    Ok(display_summary(stdout(), &ledger)?)
}
