//! Parses and formats whole numbers as people write them: `1000000`, `1,000,000`, `1e6`, `10^6`.

use super::printable;

/// The last generation that can be reached.
pub(crate) const MAX_GENERATIONS: u64 = 1_000_000_000_000_000_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CountError {
    #[error("expected a whole number, 0 or more, such as 5")]
    Missing,
    #[error("\"{}\" is not a whole number, 0 or more, such as 5", printable(.0))]
    NotWhole(String),
    #[error("{0} is past the limit of 10^18 generations")]
    TooLarge(String),
}

/// A number of generations.
pub(crate) fn parse_generations(text: &str) -> Result<u64, CountError> {
    match (text.trim(), parse_whole(text)) {
        ("", _) => Err(CountError::Missing),
        (typed, None) => Err(CountError::NotWhole(typed.into())),
        (_, Some(count)) if count <= MAX_GENERATIONS.into() => Ok(count as u64),
        (typed, Some(_)) => Err(CountError::TooLarge(typed.into())),
    }
}

/// Any whole number. One too large to hold comes back as `u128::MAX`.
pub(crate) fn parse_whole(text: &str) -> Option<u128> {
    if let Ok(plain) = text.parse::<u64>() {
        return Some(plain.into());
    }
    let text = text.trim();
    let text = text.strip_prefix('+').unwrap_or(text);
    let power = |base: u128, exponent| {
        Some(base.saturating_pow(digits(exponent)?.try_into().unwrap_or(u32::MAX)))
    };
    if let Some((base, exponent)) = text.split_once('^') {
        power(digits(base)?, exponent)
    } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        Some(digits(factor)?.saturating_mul(power(10, exponent)?))
    } else {
        grouped_digits(text)
    }
}

/// Only full groups of three may follow a separator, so that `1,5` is not read as 15.
fn grouped_digits(text: &str) -> Option<u128> {
    let mut groups = text.split([',', '_', ' ', '\'', '’', '\u{a0}', '\u{202f}']);
    let first = digits(groups.next()?)?;
    groups.try_fold(first, |number, group| {
        let group = digits(group).filter(|_| group.len() == 3 && first > 0)?;
        Some(number.saturating_mul(1000).saturating_add(group))
    })
}

fn digits(text: &str) -> Option<u128> {
    let all_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    all_digits.then(|| text.parse().unwrap_or(u128::MAX))
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// Such as `1 cell` and `1,200 cells`.
pub(crate) fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{} {}", grouped(count), plural(count, noun))
}

/// `noun` as it is written after `count`.
pub(crate) fn plural(count: impl Into<u128>, noun: &str) -> String {
    format!("{noun}{}", if count.into() == 1 { "" } else { "s" })
}

/// Such as `1st`, `2nd` and `11th`.
pub(crate) fn ordinal(number: usize) -> String {
    let ending = match (number / 10 % 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{number}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_million_is_a_million() {
        for text in ["1000000", " 1000000 ", "+1000000", "1,000,000", "1_000_000", "1e6", "10^6"] {
            assert_eq!(parse_generations(text), Ok(1_000_000), "{text}");
        }
    }

    #[test]
    fn what_is_not_a_whole_number_is_refused() {
        for text in ["-1", "2.5", "1,5", "0,500", "1.000", "five", "5 5", "e", "1e-3", "^"] {
            assert_eq!(parse_generations(text), Err(CountError::NotWhole(text.into())));
        }
    }

    #[test]
    fn the_limit_is_reached_but_not_passed() {
        assert_eq!(parse_generations("10^18"), Ok(MAX_GENERATIONS));
        for text in ["1000000000000000001", "9^99999999999", &"9".repeat(50)] {
            assert_eq!(parse_generations(text), Err(CountError::TooLarge(text.into())));
        }
    }

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!([0u64, 999, 1000, 12_034_005].map(grouped), ["0", "999", "1,000", "12,034,005"]);
    }
}
