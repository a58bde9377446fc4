//! Finds the students in what `--each` names: their own folders, zips and source files, or a whole
//! export from Canvas or Moodle.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::BufReader,
    path::{Path, PathBuf},
};

use zip::ZipArchive;

use super::{
    CheckError,
    program::{is_submission, is_zip},
};
use crate::{terminal, text::printable_path};

#[derive(Debug)]
pub(super) struct Student {
    pub(super) name: String,
    pub(super) parts: Vec<Part>,
}

/// Something that was handed in, with its name in the student's folder.
#[derive(Debug)]
pub(super) enum Part {
    Folder(PathBuf),
    File {
        path: PathBuf,
        name: PathBuf,
    },
    /// By their numbers in the export. Each student's are unpacked apart, so that none can harm another.
    Entries {
        zip: PathBuf,
        entries: Vec<(usize, PathBuf)>,
    },
}

/// What the name of an export's file or folder says.
struct Owner {
    name: String,
    id: String,
    /// The name that the student gave the file, or nothing for a folder.
    file: String,
}

impl Owner {
    fn of(name: &str) -> Option<Self> {
        Self::in_moodle(name).or_else(|| Self::in_canvas(name))
    }

    /// `Full Name_ID_assignsubmission_file`, perhaps with `_File` after it.
    fn in_moodle(name: &str) -> Option<Self> {
        let (owner, rest) = name.split_once("_assignsubmission_")?;
        let (name, id) = owner.rsplit_once('_')?;
        let file = rest.split_once('_').map_or("", |(_, file)| file);
        Some(Self { name: name.into(), id: id.into(), file: file.into() })
    }

    /// `name_USERID_FILEID_File`, perhaps with `_LATE` after the name. Typed text has no FILEID.
    fn in_canvas(name: &str) -> Option<Self> {
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
        let (name, rest) = name.split_once('_')?;
        let (id, rest) = rest.strip_prefix("LATE_").unwrap_or(rest).split_once('_')?;
        let file = match rest.split_once('_') {
            Some((file_id, file)) if is_number(file_id) => file,
            _ if ["text.html", "link.html"].contains(&rest) => rest,
            _ => return None,
        };
        is_number(id).then(|| Self { name: name.into(), id: id.into(), file: first_name_of(file) })
    }
}

/// Canvas calls a file `life-1.h` when it is handed in again, but the program still wants `life.h`.
fn first_name_of(file: &str) -> String {
    let renamed = || {
        let (stem, extension) = file.rsplit_once('.')?;
        let (stem, number) = stem.rsplit_once('-')?;
        number.parse::<u8>().ok().map(|_| format!("{stem}.{extension}"))
    };
    renamed().unwrap_or(file.into())
}

#[derive(Default)]
struct Class {
    /// Those who are named by a path.
    students: Vec<Student>,
    /// Those of an export, by name and ID.
    exported: BTreeMap<(String, String), Vec<Part>>,
}

pub(super) fn students(paths: &[PathBuf]) -> Result<Vec<Student>, CheckError> {
    let (mut class, mut others) = (Class::default(), Vec::new());
    for path in paths {
        if !path.exists() {
            return Err(CheckError::NoFolder(path.clone()));
        } else if !class.add_exported(path) && !class.add_export(path) && !class.add_own(path) {
            others.push(CheckError::NoFolder(path.clone()));
        }
    }
    if class.students.is_empty() && class.exported.is_empty() {
        return Err(others.pop().unwrap_or(CheckError::NothingToCheck));
    }
    others.iter().for_each(terminal::warning);
    class.name_those_left_out(paths);
    let names: Vec<String> = class.exported.keys().map(|(name, _)| name.clone()).collect();
    for ((name, id), parts) in class.exported {
        let is_shared = names.iter().filter(|&other| *other == name).count() > 1;
        class
            .students
            .push(Student { name: if is_shared { format!("{name} {id}") } else { name }, parts });
    }
    Ok(class.students)
}

impl Class {
    fn add_own(&mut self, path: &Path) -> bool {
        let part = match path.file_name().filter(|_| !path.is_dir()) {
            Some(name) => Part::File { path: path.into(), name: name.into() },
            None => Part::Folder(path.into()),
        };
        let student = Student { name: path.to_string_lossy().into(), parts: vec![part] };
        self.students.extend(is_submission(path).then_some(student));
        is_submission(path)
    }

    /// Adds `path` if it is named as a file or folder of an export.
    fn add_exported(&mut self, path: &Path) -> bool {
        let Some(Owner { name, id, file }) = owner_of(path) else { return false };
        let part = if path.is_dir() {
            Part::Folder(path.into())
        } else {
            Part::File { path: path.into(), name: file.into() }
        };
        self.exported.entry((name, id)).or_default().push(part);
        true
    }

    /// Adds everyone in `path` if it is a whole export.
    fn add_export(&mut self, path: &Path) -> bool {
        if is_zip(path) && path.is_file() {
            return self.add_zipped_export(path).is_some();
        }
        let entries = entries_of(path);
        if !entries.iter().any(|entry| owner_of(entry).is_some()) {
            return false;
        }
        for entry in entries {
            if !self.add_exported(&entry) && !self.add_own(&entry) {
                terminal::warning(format_args!("{} is no student's", printable_path(&entry)));
            }
        }
        true
    }

    fn add_zipped_export(&mut self, path: &Path) -> Option<()> {
        let mut zip = ZipArchive::new(BufReader::new(File::open(path).ok()?)).ok()?;
        let mut found: BTreeMap<(String, String), Vec<(usize, PathBuf)>> = BTreeMap::new();
        let mut strays = Vec::new();
        for index in 0..zip.len() {
            let name = zip.by_index_raw(index).ok()?.name().ok()?.replace('\\', "/");
            if name.split('/').any(|part| part == "__MACOSX" || part == ".DS_Store") {
                continue;
            }
            // The export may have been unpacked into a folder, and zipped again.
            let mut parts = name.split('/');
            match parts.by_ref().take(2).find_map(Owner::of) {
                Some(Owner { name, id, file }) => {
                    let inside =
                        [&*file].into_iter().chain(parts).filter(|it| !it.is_empty()).collect();
                    found.entry((name, id)).or_default().push((index, inside));
                }
                None if name.ends_with('/') => {}
                None => strays.push(name.clone()),
            }
        }
        // One student's zip may hold a file with such a name by chance.
        if found.is_empty() || (found.len() == 1 && !strays.is_empty()) {
            return None;
        }
        for stray in strays {
            terminal::warning(format_args!("{} is no student's", printable_path(stray.as_ref())));
        }
        for (owner, entries) in found {
            self.exported
                .entry(owner)
                .or_default()
                .push(Part::Entries { zip: path.into(), entries });
        }
        Some(())
    }

    /// A pattern such as `*.zip` misses what was handed in loose. Those students are named.
    fn name_those_left_out(&self, paths: &[PathBuf]) {
        let Some(first) =
            paths.iter().find(|path| owner_of(path).is_some()).filter(|_| paths.len() > 1)
        else {
            return;
        };
        let folder = Path::new(".").join(first.parent().unwrap_or(first));
        let owners = entries_of(&folder).into_iter().filter_map(|entry| owner_of(&entry));
        let mut left_out: Vec<String> = owners
            .filter(|it| !self.exported.contains_key(&(it.name.clone(), it.id.clone())))
            .map(|owner| owner.name)
            .collect();
        left_out.dedup();
        if !left_out.is_empty() {
            let names = left_out.join(", ");
            terminal::warning(format_args!(
                "this leaves out {names}. For everyone, give --each the whole folder"
            ));
        }
    }
}

fn owner_of(path: &Path) -> Option<Owner> {
    Owner::of(&path.file_name()?.to_string_lossy())
}

/// In order, and without the hidden ones. A file has none.
fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown =
        entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '_']));
    let mut paths: Vec<PathBuf> = shown.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
