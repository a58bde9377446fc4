//! Finds the program among a folder's source files, and fills in the commands that build it.

use std::{
    collections::BTreeSet,
    env::consts::EXE_SUFFIX,
    ffi::OsString,
    path::{Path, PathBuf},
    ptr,
};

use super::{languages::Language, listing::Listing};

const MAX_SOURCES: usize = 300;
/// Files with such a word in their path are tests, or what the student was given to start from.
const ASIDES: [&str; 7] =
    ["test", "starter", "template", "skeleton", "backup", "setup", "conftest"];

/// What may stand just before `main(`, `void main(` or `fn main(`.
const BEFORE_ENTRY: [&str; 10] =
    ["", "int", "void", "auto", "signed", "int32_t", "public", "static", "pub", "async"];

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
    pub(super) is_ambiguous: bool,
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

    fn is_named_main(&self) -> bool {
        self.stem().trim_matches('_').eq_ignore_ascii_case("main")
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
        if self.language.builds.is_empty() {
            return self.text.contains(self.language.entry);
        }
        self.text.lines().any(|line| declares(self.language.entry, line))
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

/// Whether `line` starts the function `entry`, and does not only mention it.
fn declares(entry: &str, line: &str) -> bool {
    let code = line.split("//").next().unwrap_or(line);
    code.match_indices(entry).any(|(at, _)| {
        let word_before = code[..at].trim_end().rsplit([' ', '\t', ';', '{', '}']).next();
        let has_arguments = code[at + entry.len()..].trim_start().starts_with('(');
        has_arguments && BEFORE_ENTRY.contains(&word_before.unwrap_or_default())
    })
}

/// The files where a program starts. Tests and the like count only if there is nothing else.
fn starts<'a>(all: &'a [SourceFile<'a>]) -> Vec<&'a SourceFile<'a>> {
    let mut own: Vec<&SourceFile> = all.iter().filter(|file| !file.is_aside()).collect();
    if own.is_empty() {
        own.extend(all);
    }
    let mut starts: Vec<&SourceFile> = own.iter().copied().filter(|it| it.is_start(&own)).collect();
    if starts.is_empty() {
        starts.extend(own.first());
    }
    // This only decides which one the advice offers.
    starts.sort_by_key(|file| !file.stem().to_lowercase().contains("life"));
    starts
}

/// The one that is clearly meant, of several programs side by side.
fn clear_choice<'a>(starts: &[&'a SourceFile<'a>]) -> Option<&'a SourceFile<'a>> {
    if !starts.iter().all(|file| file.path.parent() == starts[0].path.parent()) {
        return None;
    }
    the_only(starts, |_| true)
        .or(the_only(starts, SourceFile::is_named_main))
        .or(the_only(starts, SourceFile::has_entry))
}

fn the_only<'a>(
    files: &[&'a SourceFile<'a>],
    holds: fn(&SourceFile<'a>) -> bool,
) -> Option<&'a SourceFile<'a>> {
    let mut found = files.iter().copied().filter(|file| holds(file));
    found.next().filter(|_| found.next().is_none())
}

fn header_folders(listing: &Listing) -> BTreeSet<PathBuf> {
    let is_header = |file: &&Path| file.extension().is_some_and(|end| end == "h" || end == "hpp");
    listing.own_files().filter(is_header).filter_map(Path::parent).map(PathBuf::from).collect()
}

impl Sources {
    /// `None` if the folder has no source in a known language.
    pub(super) fn find(listing: &Listing) -> Option<Self> {
        let read = |path| {
            Some(SourceFile { path, language: Language::of(path)?, text: listing.text(path) })
        };
        let all: Vec<SourceFile> = listing.own_files().filter_map(read).take(MAX_SOURCES).collect();
        let starts = starts(&all);
        // A Makefile or the like says which language is meant.
        let mut rivals = starts.clone();
        rivals.retain(|file| file.language.project_command(listing).is_some());
        if rivals.is_empty() {
            rivals.clone_from(&starts);
        }
        let chosen = clear_choice(&rivals);
        let main = chosen.or(rivals.first().copied())?;

        let parts = all.iter().filter(|file| file.path != main.path && main.needs(file));
        let files: Vec<&SourceFile> = [main].into_iter().chain(parts).collect();
        let java = files.iter().filter(|file| file.is_java());
        let others = starts.iter().filter(|file| file.path != main.path);
        Some(Self {
            language: main.language,
            files: files.iter().map(|file| file.path_for_compiler()).collect(),
            rewritten: java.map(|file| (file.path_for_compiler(), file.text.clone())).collect(),
            class: main.full_java_class(),
            header_folders: header_folders(listing),
            others: others.map(|file| file.path.into()).collect(),
            is_ambiguous: chosen.is_none(),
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
