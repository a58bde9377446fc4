//! The languages that can be built and run.

use std::path::Path;

use super::listing::Listing;

/// In the commands, `{sources}` is every file of the program, `{main}` the one where it starts,
/// `{includes}` the flags that find its headers, `{class}` the name that Java has for it, and
/// `{program}` the file to make.
#[derive(Debug)]
pub(super) struct Language {
    pub(super) extensions: &'static str,
    /// What marks the file where a program starts.
    pub(super) entry: &'static str,
    /// A file that says how to build, and the command that obeys it.
    pub(super) project: Option<(&'static str, &'static str)>,
    /// These are tried in turn.
    pub(super) builds: &'static [&'static str],
    /// `None` if what is run is the file that the build makes.
    pub(super) run: Option<&'static str>,
    /// Commands that succeed if the tools are in order.
    pub(super) proofs: &'static [&'static str],
    pub(super) has_sanitizers: bool,
}

/// Newer compilers refuse much that a course's older one let pass, unless they have these flags.
const C: Language = Language {
    extensions: "c",
    entry: "main",
    project: Some(("Makefile", "make")),
    builds: &[
        "cc -std=gnu17 -fcommon -fpermissive -w {includes} -o {program} -x c {sources} -lm",
        "cc -fcommon -w {includes} -o {program} -x c {sources} -lm -lncurses",
    ],
    run: None,
    proofs: &["cc -x c -c -o proof.o proof"],
    has_sanitizers: true,
};
const SCRIPT: Language = Language { project: None, builds: &[], has_sanitizers: false, ..C };

static LANGUAGES: [Language; 6] = [
    C,
    Language {
        extensions: "cpp cc cxx c++",
        builds: &[
            "c++ -std=gnu++17 -fpermissive -w -pthread {includes} -o {program} {sources}",
            "c++ -std=gnu++20 -fpermissive -w -pthread {includes} -o {program} {sources}",
            "c++ -std=gnu++20 -w -pthread {includes} -o {program} {sources} -lncurses",
        ],
        proofs: &["c++ -x c++ -c -o proof.o proof"],
        ..C
    },
    Language {
        extensions: "java",
        entry: "void main",
        builds: &["javac -encoding UTF-8 -nowarn -d . {sources}"],
        run: Some("java -cp . {class}"),
        proofs: &["javac -version", "java -version"],
        ..SCRIPT
    },
    Language {
        extensions: "rs",
        entry: "fn main",
        project: Some(("Cargo.toml", "cargo build --quiet --target-dir built")),
        builds: &["rustc --edition 2021 -o {program} {main}"],
        proofs: &["rustc --version"],
        ..SCRIPT
    },
    Language {
        extensions: "py",
        entry: "__main__",
        run: Some(if cfg!(windows) { "python {main}" } else { "python3 {main}" }),
        proofs: &[if cfg!(windows) { "python proof" } else { "python3 proof" }],
        ..SCRIPT
    },
    Language {
        extensions: "js mjs cjs",
        entry: "require.main",
        run: Some("node {main}"),
        proofs: &["node proof"],
        ..SCRIPT
    },
];

impl Language {
    pub(super) fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        let has_it =
            |it: &&Self| it.extensions.split(' ').any(|own| extension.eq_ignore_ascii_case(own));
        LANGUAGES.iter().find(has_it)
    }

    /// The command for the project file in `listing`, if there is one.
    pub(super) fn project_command(&self, listing: &Listing) -> Option<&'static str> {
        let (file, command) = self.project?;
        listing.own_files().any(|own| own.as_os_str().eq_ignore_ascii_case(file)).then_some(command)
    }
}
