//! The languages that can be built and run, and how to find the program among a folder's files.

use std::{
    collections::BTreeSet,
    env::consts::EXE_SUFFIX,
    ffi::OsString,
    path::{Path, PathBuf},
    ptr,
};

use super::listing::Listing;

const MAX_SOURCES: usize = 300;
/// Files with such a word in their path are tests, or what the student was given to start from.
const ASIDES: [&str; 7] =
    ["test", "starter", "template", "skeleton", "backup", "setup", "conftest"];

/// In the commands, `{sources}` is every file of the program, `{main}` the one where it starts,
/// `{includes}` the flags that find its headers, `{class}` the name that Java has for it, and
/// `{program}` the file to make.
#[derive(Debug)]
pub(super) struct Language {
    extensions: &'static str,
    /// What marks the file where a program starts.
    entry: &'static str,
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

/// The source files of one program.
#[derive(Debug)]
pub(super) struct Sources {
    pub(super) language: &'static Language,
    /// The one where it starts comes first. Those of other programs, such as tests, are left out.
    pub(super) files: Vec<PathBuf>,
    /// Java files as `javac` needs them: in UTF-8, and named after their class.
    pub(super) rewritten: Vec<(PathBuf, String)>,
    class: String,
    header_folders: BTreeSet<PathBuf>,
    /// Where the folder's other programs start.
    pub(super) others: Vec<PathBuf>,
    /// Whether one of those may as well be the one that is meant.
    pub(super) is_in_doubt: bool,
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

    fn is_java(&self) -> bool {
        self.language.extensions == "java"
    }

    /// A course's site may have renamed the file, as in `Life-1.java`.
    fn java_class(&self) -> String {
        let code = self.text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
        let mut declared: Vec<(bool, &str)> = Vec::new();
        for line in code {
            let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            if words.any(|word| ["class", "interface", "enum", "record"].contains(&word)) {
                declared.extend(
                    words.find(|word| !word.is_empty()).map(|name| (line.contains("public"), name)),
                );
            }
        }
        let best =
            declared.iter().min_by_key(|&&(is_public, name)| (name != self.stem(), !is_public));
        best.map_or(self.stem(), |&(_, name)| name.into())
    }

    fn full_java_class(&self) -> String {
        let package = self
            .text
            .lines()
            .find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
        package.map_or(self.java_class(), |package| {
            format!("{}.{}", package.trim(), self.java_class())
        })
    }

    fn path_for_compiler(&self) -> PathBuf {
        if self.is_java() {
            self.path.with_file_name(self.java_class() + ".java")
        } else {
            self.path.into()
        }
    }

    fn is_aside(&self) -> bool {
        let path = self.path.to_string_lossy().replace("Test", "_test").to_lowercase();
        let mut words = path.split(|c: char| !c.is_alphabetic());
        words.any(|word| ASIDES.iter().any(|mark| word.starts_with(mark)))
    }

    fn has_entry(&self) -> bool {
        let mut after = self.text.split(self.language.entry).skip(1);
        after.any(|rest| self.language.builds.is_empty() || rest.trim_start().starts_with('('))
    }

    /// Whether a program starts here. Any script may be one, unless another imports it.
    fn is_start(&self, all: &[&Self]) -> bool {
        if !self.language.builds.is_empty() {
            return self.has_entry();
        }
        let is_imported =
            all.iter().any(|other| other.path != self.path && other.imports(&self.stem()));
        !is_imported && self.stem() != "__init__" && !self.text.trim().is_empty()
    }

    fn imports(&self, name: &str) -> bool {
        let lines =
            self.text.lines().filter(|line| line.contains("import") || line.contains("require("));
        lines
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .any(|word| word == name)
    }

    /// Whether `other` is compiled along with this one.
    fn needs(&self, other: &Self) -> bool {
        let name = other.path.file_name().unwrap_or_default().display();
        let is_included = self.text.contains(&format!("{name}\""));
        let is_another_program = other.has_entry() || other.is_aside();
        ptr::eq(self.language, other.language) && !is_included && !is_another_program
    }
}

/// The one that is clearly meant, of several programs side by side.
fn clear_choice<'a>(starts: &[&'a SourceFile<'a>]) -> Option<&'a SourceFile<'a>> {
    let only = |holds: fn(&SourceFile) -> bool| {
        let mut found = starts.iter().copied().filter(|file| holds(file));
        found.next().filter(|_| found.next().is_none())
    };
    let are_side_by_side = starts.iter().all(|file| file.path.parent() == starts[0].path.parent());
    let is_named_main =
        |file: &SourceFile| file.stem().trim_matches('_').eq_ignore_ascii_case("main");
    only(|_| true)
        .or(only(is_named_main))
        .or(only(|file| file.has_entry()))
        .filter(|_| are_side_by_side)
}

impl Sources {
    /// `None` if the folder has no source in a known language.
    pub(super) fn find(listing: &Listing) -> Option<Self> {
        let read = |path| {
            Some(SourceFile { path, language: Language::of(path)?, text: listing.text(path) })
        };
        let all: Vec<SourceFile> = listing.own_files().filter_map(read).take(MAX_SOURCES).collect();
        let mut own: Vec<&SourceFile> = all.iter().filter(|file| !file.is_aside()).collect();
        if own.is_empty() {
            own.extend(&all);
        }
        let mut starts: Vec<&SourceFile> =
            own.iter().copied().filter(|file| file.is_start(&own)).collect();
        // This only decides which one the advice offers.
        starts.sort_by_key(|file| !file.stem().to_lowercase().contains("life"));
        let mut of_project = starts.clone();
        of_project.retain(|file| file.language.project_command(listing).is_some());
        let rivals = if of_project.is_empty() { &starts } else { &of_project };
        let chosen = clear_choice(rivals);
        let main = chosen.or(rivals.first().copied()).or(own.first().copied())?;

        let parts = all.iter().filter(|file| file.path != main.path && main.needs(file));
        let files: Vec<&SourceFile> = [main].into_iter().chain(parts).collect();
        let is_header =
            |file: &&Path| file.extension().is_some_and(|end| end == "h" || end == "hpp");
        let java = files.iter().filter(|file| file.is_java());
        Some(Self {
            language: main.language,
            files: files.iter().map(|file| file.path_for_compiler()).collect(),
            rewritten: java.map(|file| (file.path_for_compiler(), file.text.clone())).collect(),
            class: main.full_java_class(),
            header_folders: listing
                .own_files()
                .filter(is_header)
                .filter_map(Path::parent)
                .map(PathBuf::from)
                .collect(),
            others: starts
                .iter()
                .map(|file| file.path.to_owned())
                .filter(|it| it != main.path)
                .collect(),
            is_in_doubt: chosen.is_none() && rivals.len() > 1,
        })
    }

    /// The words of one of the language's commands.
    pub(super) fn command(&self, template: &str) -> Vec<OsString> {
        // A file's name must not pass for an option.
        let path = |path: &PathBuf| -> OsString {
            let is_like_option = path.to_string_lossy().starts_with(['-', '@']);
            if is_like_option { Path::new(".").join(path).into() } else { path.into() }
        };
        let include = |folder: &PathBuf| ["-I".into(), Path::new(".").join(folder).into()];
        let words = template.split(' ').flat_map(|word| match word {
            "{sources}" => self.files.iter().map(path).collect(),
            "{main}" => vec![path(&self.files[0])],
            "{includes}" => self.header_folders.iter().flat_map(include).collect(),
            "{program}" => vec![format!("program{EXE_SUFFIX}").into()],
            "{class}" => vec![self.class.clone().into()],
            _ => vec![word.into()],
        });
        words.collect()
    }
}
