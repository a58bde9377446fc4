//! The languages that can be built and run, and how to find the program among a folder's files.

use std::{
    cmp::Reverse,
    env::consts::EXE_SUFFIX,
    ffi::OsString,
    path::{Path, PathBuf},
    ptr,
};

use super::listing::Listing;

const MAX_SOURCES: usize = 300;

/// In the commands, `{sources}` is every file of the program, `{main}` the one where it starts,
/// `{class}` the name that Java has for that, and `{program}` the file to make.
#[derive(Debug)]
pub(super) struct Language {
    extensions: &'static str,
    /// What marks the file where a program starts.
    entry: &'static str,
    /// A file that says how to build, and the command that obeys it.
    pub(super) project: Option<(&'static str, &'static str)>,
    pub(super) build: Option<&'static str>,
    /// `None` if what is run is the file that the build makes.
    pub(super) run: Option<&'static str>,
    pub(super) has_sanitizers: bool,
}

const C: Language = Language {
    extensions: "c",
    entry: "main",
    project: Some(("Makefile", "make")),
    build: Some("cc -o {program} {sources} -lm"),
    run: None,
    has_sanitizers: true,
};
const SCRIPT: Language = Language { project: None, build: None, has_sanitizers: false, ..C };
const PYTHON: &str = if cfg!(windows) { "python {main}" } else { "python3 {main}" };

static LANGUAGES: [Language; 6] = [
    C,
    Language {
        extensions: "cpp cc cxx c++",
        build: Some("c++ -std=gnu++17 -pthread -o {program} {sources}"),
        ..C
    },
    Language {
        extensions: "java",
        entry: "void main",
        build: Some("javac -encoding UTF-8 -nowarn -d . {sources}"),
        run: Some("java -cp . {class}"),
        ..SCRIPT
    },
    Language {
        extensions: "rs",
        entry: "fn main",
        project: Some(("Cargo.toml", "cargo build --quiet --target-dir built")),
        build: Some("rustc --edition 2021 -o {program} {main}"),
        ..SCRIPT
    },
    Language { extensions: "py", entry: "__main__", run: Some(PYTHON), ..SCRIPT },
    Language { extensions: "js mjs cjs", entry: "process.", run: Some("node {main}"), ..SCRIPT },
];

impl Language {
    pub(super) fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        LANGUAGES
            .iter()
            .find(|it| it.extensions.split(' ').any(|own| extension.eq_ignore_ascii_case(own)))
    }
}

/// The source files of one program.
#[derive(Debug)]
pub(super) struct Sources {
    pub(super) language: &'static Language,
    main: PathBuf,
    class: String,
    /// Without those of other programs, such as tests.
    pub(super) files: Vec<PathBuf>,
    /// The text of them all, the main one first.
    pub(super) text: String,
}

struct SourceFile<'a> {
    path: &'a Path,
    language: &'static Language,
    text: String,
}

impl SourceFile<'_> {
    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    fn class(&self) -> String {
        let package = self
            .text
            .lines()
            .find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
        package.map_or(self.stem(), |package| format!("{}.{}", package.trim(), self.stem()))
    }

    /// Whether its name says that it is a test, or what the student was given to start from.
    fn is_aside(&self) -> bool {
        const MARKS: [&str; 5] = ["test", "starter", "template", "skeleton", "backup"];
        let path = self.path.to_string_lossy().replace("Test", "_test").to_lowercase();
        let mut words = path.split(|c: char| !c.is_alphabetic());
        words.any(|word| MARKS.iter().any(|mark| word.starts_with(mark)))
    }

    /// Whether a program could start here.
    fn has_entry(&self) -> bool {
        let mut after = self.text.split(self.language.entry).skip(1);
        after.any(|rest| self.language.build.is_none() || rest.trim_start().starts_with('('))
    }

    fn imports(&self, name: &str) -> bool {
        let imports =
            self.text.lines().filter(|line| line.contains("import") || line.contains("require("));
        imports
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .any(|word| word == name)
    }
}

impl Sources {
    /// `None` if the folder has no source in a known language.
    pub(super) fn find(listing: &Listing) -> Option<Self> {
        let read = |path| {
            Some(SourceFile { path, language: Language::of(path)?, text: listing.text(path) })
        };
        let all = Vec::from_iter(listing.own_files().filter_map(read).take(MAX_SOURCES));
        let main = all.iter().max_by_key(|file| {
            let stem = file.stem();
            let is_imported =
                all.iter().any(|it| it.path != file.path && !it.is_aside() && it.imports(&stem));
            let hint = ["main", "life", "game", "gol"]
                .iter()
                .position(|hint| stem.to_lowercase().contains(hint));
            let depth = Reverse(file.path.iter().count());
            (
                !file.is_aside(),
                !is_imported,
                file.has_entry(),
                hint.map(Reverse),
                depth,
                file.text.len(),
            )
        })?;
        let is_part = |file: &&SourceFile| {
            let is_included = main
                .text
                .contains(&format!("{}\"", file.path.file_name().unwrap_or_default().display()));
            let is_another_program =
                file.language.build.is_some() && (file.has_entry() || file.is_aside());
            ptr::eq(file.language, main.language)
                && file.path != main.path
                && !is_included
                && !is_another_program
        };
        let files = || [main].into_iter().chain(all.iter().filter(is_part));
        Some(Self {
            language: main.language,
            main: main.path.into(),
            class: main.class(),
            files: files().map(|file| file.path.into()).collect(),
            text: files().map(|file| &*file.text).collect(),
        })
    }

    /// The words of one of the language's commands.
    pub(super) fn command(&self, template: &str) -> Vec<OsString> {
        // A file's name must not pass for an option.
        let path = |path: &PathBuf| {
            if path.to_string_lossy().starts_with(['-', '@']) {
                Path::new(".").join(path).into()
            } else {
                path.into()
            }
        };
        let words = template.split(' ').flat_map(|word| match word {
            "{sources}" => self.files.iter().map(path).collect(),
            "{main}" => vec![path(&self.main)],
            "{program}" => vec![format!("program{EXE_SUFFIX}").into()],
            "{class}" => vec![self.class.clone().into()],
            _ => vec![word.into()],
        });
        words.collect()
    }
}
