//! The sentences that tell a player how an attempt went.

use super::attempts::Attempt;
use crate::{
    game::commentary::describe_repeat,
    puzzle::{End, Goal, Outcome, Puzzle, Ranking},
    text::number::grouped,
};

pub(super) fn what_happened(Outcome { last, end, .. }: Outcome) -> String {
    match end {
        End::Empties(empty) if empty == last => format!("The board is empty at generation {last}."),
        End::Empties(0) => format!("The board starts empty, so the run ends at generation {last}."),
        End::Empties(empty) => {
            format!(
                "The board dies out at generation {empty}, so the run ends at generation {last}."
            )
        }
        End::Repeats(earlier) => describe_repeat(last.into(), earlier.into()) + ".",
    }
}

/// The score, and how it compares with par and with the player's best.
pub(super) fn score(puzzle: &Puzzle, Attempt { outcome, best_before, .. }: Attempt) -> String {
    let (par, goal) = (puzzle.par(), puzzle.goal);
    let better = if goal == Goal::Snuff { "lower" } else { "higher" };
    let against_par = match outcome.score {
        None => format!("Not solved: this board never empties. Par is {par}."),
        Some(score) if score == par => format!("Score {score}. That is par: it cannot be beaten!"),
        Some(score) => format!("Score {score}. Par is {par}, and {better} is better."),
    };
    let against_best = match best_before {
        Some(_) if goal.rank(outcome.score, best_before).is_lt() => " A new best for you.".into(),
        Some(best) if outcome.score != Some(par) => format!(" Your best is {best}."),
        _ => String::new(),
    };
    against_par + &against_best
}

/// How the score compares with that of every possible choice of flips.
pub(super) fn rank(puzzle: &Puzzle, Outcome { score, .. }: Outcome) -> String {
    let Ranking { better, equal, worse } = puzzle.ranking(score);
    let that = |count: u32, one: &str, many: &str| {
        format!("{} {}", grouped(count), if count == 1 { one } else { many })
    };
    let comparison = match (score, better) {
        (None, _) => that(better, "empties the board", "empty the board"),
        (_, 0) if equal == 1 => "only yours makes par".into(),
        (_, 0) => format!("{} make par", grouped(equal)),
        _ => {
            format!("{} better than yours, and {} worse", that(better, "is", "are"), grouped(worse))
        }
    };
    format!("Of all {} possible choices, {comparison}.", grouped(better + equal + worse))
}
