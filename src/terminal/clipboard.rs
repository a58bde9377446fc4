//! Puts text on the system's clipboard by asking the terminal to (OSC 52), which works over SSH.

use std::{
    env,
    io::{self, Write},
};

use super::signals;

/// The terminal gives no answer, and one that lacks the feature ignores the request.
pub(crate) fn copy_to_clipboard(text: &str) -> io::Result<()> {
    // These have no clipboard, and may print the request.
    if env::var("TERM").is_ok_and(|term| term == "linux" || term.starts_with("vt")) {
        return Ok(());
    }
    let request = format!("\x1b]52;c;{}\x07", base64(text.as_bytes()));
    signals::defer_signals(|| {
        let mut out = io::stdout().lock();
        out.write_all(request.as_bytes()).and_then(|()| out.flush())
    })
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let encode = |group: &[u8]| -> [char; 4] {
        let bits = (0..3).fold(0, |bits, n| bits << 8 | usize::from(*group.get(n).unwrap_or(&0)));
        let digit = |n: usize| DIGITS[bits >> (18 - 6 * n) & 63].into();
        std::array::from_fn(|n| if n <= group.len() { digit(n) } else { '=' })
    };
    bytes.chunks(3).flat_map(encode).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn base64_matches_the_examples_of_rfc_4648() {
        let encoded = ["", "f", "fo", "foo", "foobar"].map(|text| super::base64(text.as_bytes()));
        assert_eq!(encoded, ["", "Zg==", "Zm8=", "Zm9v", "Zm9vYmFy"]);
    }
}
