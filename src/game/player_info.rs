//! Asks who is playing, and on what date.

use crate::{
    ledger::{names::parse_name, session::Player},
    terminal::{Item, PromptError, Prompter},
    text::date::{Date, DateError},
};

/// A longer list of players can be narrowed by typing.
const MAX_LISTED_PLAYERS: usize = 12;

/// Asks for a name and then a date. A terminal offers `last_name` as the default.
pub fn player_info(
    prompter: &mut Prompter,
    last_name: Option<&str>,
) -> Result<Player, PromptError> {
    let default = last_name.filter(|name| prompter.is_interactive() && parse_name(name).is_ok());
    let name = prompter.ask("What is your name?", default, parse_name)?;
    Ok(Player { name, date: ask_date(prompter)? })
}

/// Asks who plays next: one of `known`, or someone new. The date stays as it is.
pub(crate) fn change_player(
    prompter: &mut Prompter,
    player: &mut Player,
    mut known: Vec<&str>,
) -> Result<(), PromptError> {
    known.retain(|name| parse_name(name).is_ok());
    if known.len() > MAX_LISTED_PLAYERS {
        let item =
            |&name: &&str| Item { name: name.into(), about: String::new(), value: name.to_owned() };
        let items = Vec::from_iter(known.iter().map(item));
        let Some(name) = prompter.search("Whose turn is it? Type any name", &items, parse_name)?
        else {
            return Ok(());
        };
        player.name = name;
        return Ok(());
    }
    let choices = [&["Someone new"], &known[..]].concat();
    match if known.is_empty() {
        Some(0)
    } else {
        prompter.choose("Whose turn is it?", &choices, 0)?
    } {
        Some(0) => player.name = prompter.ask("What is your name?", None, parse_name)?,
        Some(index) => player.name = choices[index].into(),
        None => {}
    }
    Ok(())
}

/// On a terminal, an ambiguous date such as 03/04/2026 leads to a choice of the two days.
fn ask_date(prompter: &mut Prompter) -> Result<Date, PromptError> {
    let can_choose = prompter.is_interactive();
    let default = can_choose.then(|| Date::today().to_string());
    let question =
        if can_choose { "What is the date?" } else { "What is the date? (Enter for today)" };
    loop {
        let candidates =
            prompter.ask(question, default.as_deref(), |typed| match typed.parse() {
                Err(_) if ["", "today"].contains(&&*typed.to_lowercase()) => {
                    Ok(vec![Date::today()])
                }
                Err(DateError::Ambiguous(candidates)) if can_choose => Ok(candidates.into()),
                parsed => parsed.map(|date| vec![date]),
            })?;
        if let [date] = candidates[..] {
            return Ok(date);
        }
        let choices: Vec<_> =
            candidates.iter().map(|date| format!("{} ({date})", date.in_words())).collect();
        if let Some(choice) = prompter.choose("Which day is that?", &choices, 0)? {
            return Ok(candidates[choice]);
        }
    }
}
