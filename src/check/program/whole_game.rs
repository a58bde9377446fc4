//! Tries the parts of our own game that are not its rules: the end of all life, the offer of more
//! generations, and the list of players.

use std::collections::HashSet;

use super::{
    Fault, Submission,
    attempt::{Attempt, Run},
    questions::{ADA, GRACE, Person, Player, Topic},
};
use crate::{
    check::{
        frames,
        mistakes::{NO_EXTINCTION, NO_MORE, NO_PLAYERS},
        probe::Trial,
        report::{Ending, GamePart, Reading, Report, Shortfall, Verdict},
        suspects::Diagnosis,
    },
    formats::find::STATE_FILE,
};

/// The two games that fill the list: the player, the count, and whether they ask for more.
const GAMES: [(Player, u64, bool); 2] = [(ADA, 3, true), (GRACE, 4, false)];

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
                    is_done: self.lists_players(attempt, more.is_some(), report)?,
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

    /// To say so, in whatever language, is to print a line of text that an ordinary game does not.
    fn stops_at_extinction(&self, attempt: Attempt, run: &Run, ordinary: &Run) -> Option<bool> {
        let report = self.judge_frames(&attempt, run, false);
        let last = report.last_generation().filter(|_| report.is_right())?;
        let dies_at =
            (1..attempt.trial.count()).find(|&n| report.assignment.generation(n).is_empty())?;
        let went_on = last > dies_at + 1 || run.person.times(Topic::Stop) > 0;
        let says_so = !sentences(run).is_subset(&sentences(ordinary));
        Some(says_so && !went_on)
    }

    /// Plays two games in one folder, and reads what follows the last frame of the second. A crash
    /// in either goes into `report`.
    fn lists_players(
        &self,
        attempt: Attempt,
        offers_more: bool,
        report: &mut Report,
    ) -> Result<Option<bool>, Fault> {
        let copy = self.copy_of(attempt.program)?;
        let mut games: Vec<Game> = Vec::new();
        for (player, count, wants_more) in GAMES {
            let (trial, wants_more) = (attempt.trial.with_count(count), wants_more && offers_more);
            let attempt = Attempt { trial: &trial, player, wants_more, ..attempt };
            let run = self.attempt_in(&copy, attempt)?;
            let result = run.with_blame(self.judge_frames(&attempt, &run, !wants_more));
            if matches!(result.verdict, Verdict::Crashed) {
                report.keep_worse(&result);
            }
            let has_ended = matches!(run.facts.ending, Ending::Exited(_)) && result.is_right();
            let Some(reading) = result.reading.filter(|_| has_ended) else { return Ok(None) };
            games.push(Game { run, reading });
        }
        Ok(are_listed(&games))
    }
}

struct Game {
    run: Run,
    reading: Reading,
}

/// `None` where we cannot tell: the list may lie behind an offer that we declined, a game may be
/// listed a batch at a time, and a program that asks for no date may list today's.
fn are_listed(games: &[Game]) -> Option<bool> {
    let last = games.last()?;
    let lines = text_of(&last.run);
    let listed = words(&lines[lines.len().saturating_sub(last.reading.lines_after_frames)..]);
    // The start may be counted as a generation too.
    let has_count =
        |count: u64| [count, count + 1].iter().any(|it| listed.contains(&it.to_string()));
    let mut is_sure = true;
    for Game { run, reading } in games {
        let Person { player, count, .. } = run.person;
        let was_asked_date = run.person.times(Topic::Date) > 0;
        let lacks_date = was_asked_date && !listed.contains(player.day);
        let has_total = has_count(*reading.generations.end());
        let lacks_count = !has_total && !has_count(count);
        if !listed.contains(&player.name.to_lowercase()) || lacks_date || lacks_count {
            return (last.run.person.times(Topic::Decline) == 0).then_some(false);
        }
        is_sure &= has_total && was_asked_date;
    }
    is_sure.then_some(true)
}

fn offers_more(first: &Run, more: Option<&Report>) -> Option<bool> {
    let Some(more) = more else {
        let was_offered = first.person.times(Topic::Stop) + first.person.times(Topic::Decline) > 0;
        let has_ended = matches!(first.facts.ending, Ending::Exited(_));
        return (has_ended && !was_offered).then_some(false);
    };
    let has_gone_on = more.last_generation() > first.told;
    let is_fair_test = more.is_right() && !first.person.has_guessed();
    (has_gone_on || is_fair_test).then_some(has_gone_on)
}

fn text_of(run: &Run) -> Vec<String> {
    run.recording.lines().iter().map(|line| line.text()).collect()
}

/// The letters of each line of text. A row of cells has at most two different ones.
fn sentences(run: &Run) -> HashSet<String> {
    let lines = text_of(run).into_iter().map(|line| line.replace(|c: char| !c.is_alphabetic(), ""));
    lines.filter(|letters| letters.chars().collect::<HashSet<char>>().len() > 2).collect()
}

/// In lower case, and numbers without the zeros in front. `25th` is two words.
fn words(lines: &[String]) -> HashSet<String> {
    let words = lines.iter().flat_map(|line| frames::words(line));
    words.map(|word| word.trim_start_matches('0').to_lowercase()).collect()
}
