use crossterm::event::KeyEvent;

use super::*;

fn key(c: char) -> KeyEvent {
    match c {
        '\r' => KeyCode::Enter.into(),
        '\n' => KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL),
        c => KeyCode::Char(c).into(),
    }
}

/// What the screen delivers when `keys` arrive together.
fn delivered(keys: impl Iterator<Item = KeyEvent>) -> Vec<Event> {
    let (mut waiting, mut events) = (keys.map(Event::Key), Vec::new());
    while let Some(first) = waiting.next() {
        events.extend(read_burst(first, |_| Ok(waiting.next())).unwrap());
    }
    events
}

#[test]
fn a_pattern_or_a_long_text_is_one_paste() {
    let prose = "Chosen by mistake, and full of commands. ".repeat(100);
    let patterns = ["#C hi\r3o!", "x = 3, y = 1\r3o!", "!Name\rOOO", "bo$2bo$3o!", ".O.\r..O\rOOO"];
    for text in patterns.into_iter().chain([&*prose]) {
        for line_end in ["\r", "\n", "\r\n"] {
            let events = delivered(text.replace('\r', line_end).chars().map(key));
            assert_eq!(events, [Event::Paste(text.replace('\r', "\n"))]);
        }
    }
}

#[test]
fn keys_typed_ahead_or_held_stay_keys() {
    for text in ["x", "xlxlx", "g100\r0\r0", "sglider.rle\r", "bobo", &"n".repeat(3000)] {
        let keys: Vec<_> = text.chars().map(key).map(Event::Key).collect();
        assert_eq!(delivered(text.chars().map(key)), keys);
    }
}

#[test]
fn a_paste_on_windows_comes_with_releases_and_alt_gr() {
    let press_and_release = |c| {
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        let press = if c == '#' { KeyEvent { modifiers: alt_gr, ..key(c) } } else { key(c) };
        [press, KeyEvent { kind: KeyEventKind::Release, ..press }]
    };
    let events = delivered("#C hi\r3o!".chars().flat_map(press_and_release));
    assert_eq!(events, [Event::Paste("#C hi\n3o!".into())]);
    assert_eq!(delivered(press_and_release('#').into_iter()), [Event::Key(key('#'))]);
}
