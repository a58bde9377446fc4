use super::*;

fn read(text: &str) -> Result<String, DateError> {
    text.parse::<Date>().map(|date| date.to_string())
}

#[test]
fn every_spelling_of_one_day_is_that_day() {
    let spellings = "2026-12-25|2026/12/25|25.12.2026|12/25/2026|25/12/2026|12/25/26|25/12/26|\
        25 Dec 2026|December 25th, 2026|25-dec-26|20261225|Friday, 25th of December 2026|\
        2026-12-25T09:30:00Z|12/25/2026 9:30 AM| 2026.12.25 |2026年12月25日";
    for text in spellings.split('|') {
        assert_eq!(read(text).as_deref(), Ok("2026-12-25"), "{text}");
    }
}

#[test]
fn a_short_year_is_in_this_century() {
    assert_eq!(read("1/31/90").as_deref(), Ok("2090-01-31"));
}

#[test]
fn two_readings_of_the_same_day_are_one() {
    assert_eq!(read("04/04/2026").as_deref(), Ok("2026-04-04"));
}

#[test]
fn a_date_with_two_readings_gives_both() {
    for (text, candidates) in
        [("03/04/2026", [20260403, 20260304]), ("26-12-25", [20251226, 20261225])]
    {
        let Err(DateError::Ambiguous(found)) = read(text) else { panic!("{text} was taken") };
        assert_eq!(found.map(Date::as_number), candidates);
    }
}

#[test]
fn a_day_that_does_not_exist_is_refused() {
    for text in ["2026-02-29", "31/04/2026", "2026-13-01", "2026-25-12", "0 Dec 2026"] {
        assert_eq!(read(text), Err(DateError::NoSuchDay(text.into())));
    }
    assert_eq!(read("29 Feb 2028").as_deref(), Ok("2028-02-29"));
}

#[test]
fn part_of_a_date_is_not_completed() {
    for text in ["March 1990", "25/12", "2026", "today", "", "1/2/345", "1 2 2026 4", "é é é"] {
        assert_eq!(read(text), Err(DateError::Unreadable(text.into())));
    }
}
