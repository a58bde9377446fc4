//! Tries the parts of our own game that are not its rules: the end of all life, the offer of more
//! generations, and the list of players.

use std::collections::HashSet;

use super::{
    Fault, Submission,
    attempt::{Attempt, Run},
    questions::{ADA, GRACE, Player, Topic},
};
use crate::{
    check::{
        mistakes::{NO_EXTINCTION, NO_MORE, NO_PLAYERS},
        probe::Trial,
        report::{Ending, GamePart, Report, Shortfall, Verdict},
        suspects::Diagnosis,
    },
    formats::find::STATE_FILE,
};

/// The two games that fill the list, and their generations.
const GAMES: [(Player, u64); 2] = [(ADA, 7), (GRACE, 4)];

impl Submission<'_> {
    /// `first` and `more` are of one board, with no and with yes to more generations.
    pub(super) fn examine_game(
        &self,
        attempt: Attempt,
        first: &Run,
        more: Option<&Report>,
        extinction: Option<(&Trial, &Run)>,
        report: &mut Report,
    ) -> Result<(), Fault> {
        let reads_state = attempt.way.file_name().is_some_and(|name| name == STATE_FILE);
        let mut parts = Vec::new();
        // Where the cells are wrong, so is the moment at which they die.
        if reads_state && first.person.times(Topic::Name) > 0 && !report.is_wrong() {
            let stops = extinction.and_then(|(trial, run)| {
                self.stops_at_extinction(Attempt { trial, ..attempt }, run, first)
            });
            parts = vec![
                GamePart {
                    duty: "stop at the first empty board, and say so",
                    cause: &NO_EXTINCTION,
                    is_done: stops,
                },
                GamePart {
                    duty: "offer more generations",
                    cause: &NO_MORE,
                    is_done: offers_more(first, more),
                },
                GamePart {
                    duty: "list every player's name, date and generations",
                    cause: &NO_PLAYERS,
                    is_done: self.lists_players(attempt)?,
                },
            ];
        }
        let is_whole = !parts.is_empty() && parts.iter().all(|part| part.is_done == Some(true));
        if self.settings.needs_whole_game && report.is_right() && !is_whole {
            report.verdict = Verdict::Incomplete(Shortfall::Game);
            let missing = parts.iter().filter(|part| part.is_done == Some(false));
            report.causes =
                missing.map(|it| Diagnosis { cause: it.cause, detail: String::new() }).collect();
        }
        if let Some(run) = &mut report.run {
            run.game = parts;
        }
        Ok(())
    }

    /// To say so, in whatever language, is to print a word that an ordinary game does not.
    fn stops_at_extinction(&self, attempt: Attempt, run: &Run, ordinary: &Run) -> Option<bool> {
        let report = self.judge_frames(&attempt, run, false);
        let last = report.last_generation().filter(|_| report.is_right())?;
        let dies_at =
            (1..attempt.trial.count()).find(|&n| report.assignment.generation(n).is_empty())?;
        let went_on = last > dies_at + 1 || run.person.times(Topic::Stop) > 0;
        let usual_words = words(&text_of(ordinary));
        let is_new =
            |word: &String| word.contains(char::is_alphabetic) && !usual_words.contains(word);
        Some(!went_on && words(&text_of(run)).iter().any(is_new))
    }

    /// Plays two games in one folder, and reads what follows the last frame of the second.
    fn lists_players(&self, attempt: Attempt) -> Result<Option<bool>, Fault> {
        let copy = self.copy_of(attempt.program)?;
        let (mut wanted, mut listed) = (Vec::new(), HashSet::new());
        for (player, count) in GAMES {
            let trial = attempt.trial.with_count(count);
            let attempt = Attempt { trial: &trial, player, ..attempt };
            let run = self.attempt_in(&copy, attempt)?;
            let reading = self.judge_frames(&attempt, &run, true).reading;
            let (Some(reading), Ending::Exited(_)) = (reading, &run.facts.ending) else {
                return Ok(None);
            };
            let lines = text_of(&run);
            listed = words(&lines[lines.len().saturating_sub(reading.lines_after_frames)..]);
            // The start may be counted as a generation too.
            let last = *reading.generations.end();
            wanted.push(vec![last.to_string(), (last + 1).to_string()]);
            wanted.push(vec![player.name.to_lowercase()]);
            if run.person.times(Topic::Date) > 0 {
                wanted.push(vec![player.day.to_owned()]);
            }
        }
        Ok(Some(wanted.iter().all(|spellings| spellings.iter().any(|word| listed.contains(word)))))
    }
}

fn offers_more(first: &Run, more: Option<&Report>) -> Option<bool> {
    let Some(more) = more else {
        let was_offered = first.person.times(Topic::Stop) + first.person.times(Topic::Decline) > 0;
        let has_ended = matches!(first.facts.ending, Ending::Exited(_));
        return (has_ended && !was_offered).then_some(false);
    };
    let has_gone_on = more.last_generation() > first.told;
    let was_guessed = first.person.answers.iter().any(|answer| answer.is_guess);
    (has_gone_on || !was_guessed).then_some(has_gone_on)
}

fn text_of(run: &Run) -> Vec<String> {
    run.recording.lines().iter().map(|line| line.text()).collect()
}

/// In lower case, and numbers without the zeros in front.
fn words(lines: &[String]) -> HashSet<String> {
    let words = lines.iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    words.map(|word| word.trim_start_matches('0').to_lowercase()).collect()
}
