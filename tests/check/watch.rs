//! `life check --watch`, on a terminal.

use super::students::student;
use crate::support::{Folder, has};

#[test]
fn a_program_that_is_run_by_hand_is_judged_at_ctrl_c() {
    if !has("cc") {
        return;
    }
    for (defines, expected) in
        [("OWN", ": incomplete"), ("OWN & FORGETS y>r&&x>c", "Cause: missing-neighbour")]
    {
        let folder = Folder::with("life.c", student(defines));
        let mut check = folder.terminal_with("check --watch", (50, 80), &[]);
        for frames in 1..=5 {
            let asked =
                |bytes: &[u8]| String::from_utf8_lossy(bytes).matches("Press Enter").count();
            check
                .wait_until("a frame", |check| asked(&check.received) == frames)
                .send(if frames < 5 { "\r" } else { "\x03" });
        }
        check.wait_for("Read 5 frames").end();
        assert!(check.text().contains(expected), "{}", check.text());
    }
}
