//! Reads a path typed at a prompt, where there is no shell to interpret it.

use std::{
    env,
    path::{self, Path},
};

/// Expands `~`, and undoes the quotes or backslashes that a file gets when it is dragged in.
pub(crate) fn expand_typed_path(typed: &str) -> String {
    let unquoted = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
    match unquoted('"').or_else(|| unquoted('\'')) {
        Some(path) => with_home(path),
        None if cfg!(windows) || Path::new(&with_home(typed)).exists() => with_home(typed),
        None => with_home(&unescaped(typed)),
    }
}

fn with_home(path: &str) -> String {
    let rest = path.strip_prefix('~').and_then(|rest| rest.strip_prefix(path::is_separator));
    match (rest, env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest).to_string_lossy().into_owned(),
        _ => path.into(),
    }
}

/// macOS's Terminal puts a backslash before each space and symbol.
fn unescaped(typed: &str) -> String {
    let (mut path, mut rest) = (String::new(), typed.chars().peekable());
    while let Some(c) = rest.next() {
        path.push(rest.next_if(|next| c == '\\' && !next.is_alphanumeric()).unwrap_or(c));
    }
    path
}

#[cfg(test)]
mod tests {
    use super::expand_typed_path;

    #[test]
    fn a_dragged_file_loses_its_quotes_or_backslashes() {
        assert_eq!(expand_typed_path("'my boards/a (1).rle'"), "my boards/a (1).rle");
        assert_eq!(expand_typed_path(r#""C:\my boards\_a.rle""#), r"C:\my boards\_a.rle");
        assert_eq!(expand_typed_path(r"boards\a.rle"), r"boards\a.rle");
        let dragged = r"my\ boards/a\ \(1\).rle";
        let expected = if cfg!(windows) { dragged } else { "my boards/a (1).rle" };
        assert_eq!(expand_typed_path(dragged), expected);
    }
}
