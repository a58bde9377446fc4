//! Asks who is playing, and on what date.

use crate::{
    date::{Date, DateError},
    terminal::{PromptError, Prompter},
    text::is_control,
};

const MOST_NAME_CHARACTERS: usize = 100;

/// Who is playing, and when.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Player {
    name: String,
    date: Date,
}

impl Player {
    /// From 1 to 100 characters, trimmed, none of them a control character.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The date that the player gave.
    pub fn date(&self) -> Date {
        self.date
    }
}

#[derive(Debug, thiserror::Error)]
enum NameError {
    #[error("please type a name")]
    Empty,
    #[error("a name can have at most {MOST_NAME_CHARACTERS} characters")]
    TooLong,
    #[error("a name cannot hold a control character such as {}", .0.escape_default())]
    Control(char),
}

/// Asks for a name and then a date. A terminal offers `last_name` as the default.
pub fn player_info(
    prompter: &mut Prompter,
    last_name: Option<&str>,
) -> Result<Player, PromptError> {
    let default = last_name.filter(|name| prompter.is_interactive() && read_name(name).is_ok());
    let name = prompter.ask("What is your name?", default, read_name)?;
    Ok(Player { name, date: ask_date(prompter)? })
}

fn read_name(typed: &str) -> Result<String, NameError> {
    match (typed.chars().count(), typed.chars().find(|&c| is_control(c))) {
        (0, _) => Err(NameError::Empty),
        (_, Some(control)) => Err(NameError::Control(control)),
        (..=MOST_NAME_CHARACTERS, None) => Ok(typed.into()),
        _ => Err(NameError::TooLong),
    }
}

fn ask_date(prompter: &mut Prompter) -> Result<Date, PromptError> {
    loop {
        let typed = if prompter.is_interactive() {
            prompter.read_answer("What is the date?", Some(&Date::today().to_string()))?
        } else {
            prompter.read_answer("What is the date? (Enter for today)", None)?
        };
        match typed.parse() {
            Ok(date) => return Ok(date),
            Err(_) if ["", "today"].contains(&&*typed.to_lowercase()) => return Ok(Date::today()),
            Err(DateError::Ambiguous(readings)) if prompter.is_interactive() => {
                let choices = readings.map(|date| format!("{} ({date})", date.in_words()));
                if let Some(choice) = prompter.choose("Which day is that?", &choices, 0)? {
                    return Ok(readings[choice]);
                }
            }
            Err(reason) => prompter.object(reason),
        }
    }
}
