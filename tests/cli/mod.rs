//! The commands that belong to no one feature.

mod animation;
mod run;

#[test]
fn the_rarer_flags_are_only_in_the_long_help() {
    let [short, long] =
        ["--help", "help"].map(|ask| crate::support::Folder::new().run(ask).success());
    for flag in ["--max-memory", "--alive", "--from"] {
        assert!(!short.contains(flag) && long.contains(flag), "{flag}");
    }
}
