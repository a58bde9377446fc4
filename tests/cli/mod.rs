//! The commands that belong to no one feature.

mod animation;
mod run;

#[test]
fn one_help_shows_every_flag() {
    let help = crate::support::Folder::new().run("run --help").success();
    for flag in ["--max-memory", "--alive", "--from", "--row-first"] {
        assert!(help.contains(flag), "{flag}");
    }
}
