//! Asks who is playing, and on what date.

use crate::{
    ledger::{names::parse_name, session::Player},
    terminal::{PromptError, Prompter},
    text::date::{Date, DateError},
};

/// Asks for a name and then a date. A terminal offers `last_name` as the default.
pub fn player_info(
    prompter: &mut Prompter,
    last_name: Option<&str>,
) -> Result<Player, PromptError> {
    let default = last_name.filter(|name| prompter.is_interactive() && parse_name(name).is_ok());
    let name = prompter.ask("What is your name?", default, parse_name)?;
    Ok(Player { name, date: ask_date(prompter)? })
}

/// On a terminal, an ambiguous date such as 03/04/2026 leads to a choice of the two days.
fn ask_date(prompter: &mut Prompter) -> Result<Date, PromptError> {
    let can_choose = prompter.is_interactive();
    let default = can_choose.then(|| Date::today().to_string());
    let question =
        if can_choose { "What is the date?" } else { "What is the date? (Enter for today)" };
    loop {
        let days =
            prompter.ask(question, default.as_deref(), |typed| days_meant(typed, can_choose))?;
        if let [date] = days[..] {
            return Ok(date);
        }
        let choices: Vec<_> =
            days.iter().map(|date| format!("{} ({date})", date.in_words())).collect();
        if let Some(choice) = prompter.choose("Which day is that?", &choices, 0)? {
            return Ok(days[choice]);
        }
    }
}

/// The one day that `typed` means or, if the player can choose between them, the two.
fn days_meant(typed: &str, can_choose: bool) -> Result<Vec<Date>, DateError> {
    if typed.is_empty() || typed.eq_ignore_ascii_case("today") {
        return Ok(vec![Date::today()]);
    }
    match typed.parse() {
        Err(DateError::Ambiguous(days)) if can_choose => Ok(days.into()),
        parsed => parsed.map(|date| vec![date]),
    }
}
