//! The README's examples do what it says.

#![cfg(unix)]

mod support;

use std::{path::Path, process::Command};

use support::{Folder, LIFE};

const README: &str = include_str!("../README.md");

#[test]
fn each_console_example_prints_what_is_shown() {
    let folder = Folder::new();
    let path = format!(
        "{}:{}",
        Path::new(LIFE).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let blocks =
        README.split("```console\n").skip(1).map(|block| block.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let (command, shown) = example.split_once('\n').unwrap();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", command])
            .current_dir(folder.path(""))
            .env("PATH", &path)
            .env_remove("LIFE_PLAYERS");
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{command}: {output:?}");
        assert_eq!(String::from_utf8_lossy(&output.stdout), shown, "{command}");
    }
    assert!(
        std::fs::read(folder.path("gun.gif")).unwrap() == include_bytes!("../docs/gun.gif"),
        "docs/gun.gif is out of date"
    );
}
