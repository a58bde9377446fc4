//! Says in plain words what a sanitizer found, and where.

use std::path::{Path, PathBuf};

use self::Kind::{Freeing, Null, Other};
use crate::check::{mistakes::MEMORY, suspects::Diagnosis};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Null,
    Freeing,
    /// Such as an overrun, which unexpected input can cause.
    Other,
}

/// The sanitizers' words for a fault, and ours.
const FAULTS: [(&str, Kind, &str); 12] = [
    ("out of bounds for type", Other, "it uses an index that is outside its array"),
    ("null pointer", Null, "it follows a pointer that is NULL"),
    (
        "heap-buffer-overflow",
        Other,
        "it goes past the end, or the start, of memory that it allocated",
    ),
    ("-buffer-overflow", Other, "it goes past the end of an array"),
    ("-buffer-underflow", Other, "it goes before the start of an array"),
    ("double-free", Freeing, "it frees memory that is already free"),
    ("heap-use-after-free", Freeing, "it uses memory that it has freed"),
    ("stack-use-after", Other, "it uses a local variable that no longer exists"),
    ("not malloc()-ed", Freeing, "it frees memory that it did not allocate"),
    ("alloc-dealloc-mismatch", Freeing, "it frees memory in another way than it was allocated"),
    (
        "stack-overflow",
        Other,
        "it runs out of stack, through recursion or a very large local array",
    ),
    ("SEGV", Other, "it follows a pointer that leads nowhere"),
];

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Finding {
    kind: Kind,
    fault: &'static str,
    /// The first line of the student's in the report, as in `life.c:12`.
    place: String,
    /// Whether the fault happened there, and not in a library that was called from there.
    is_at_place: bool,
}

impl Finding {
    pub(super) fn diagnosis(&self) -> Diagnosis {
        Diagnosis { cause: &MEMORY, detail: format!("At {}, {}.", self.place, self.fault) }
    }

    /// Whether unexpected input is unlikely to be behind it.
    pub(super) fn is_in_own_code(&self) -> bool {
        match self.kind {
            Freeing => true,
            Null => self.is_at_place,
            Other => false,
        }
    }
}

/// The first fault in a program's standard error, if it can be placed in one of its `files`.
pub(super) fn find(errors: &[String], files: &[PathBuf]) -> Option<Finding> {
    let (start, kind, fault) = errors.iter().enumerate().find_map(|(index, line)| {
        let is_report = line.contains("runtime error") || line.contains("AddressSanitizer");
        let (_, kind, fault) =
            FAULTS.iter().find(|(words, ..)| is_report && line.contains(words))?;
        Some((index, *kind, *fault))
    })?;
    let place =
        errors[start..].iter().find_map(|line| files.iter().find_map(|it| place_in(line, it)))?;
    let is_at_place = errors[start].contains(&place) && !errors[start].contains("as argument");
    Some(Finding { kind, fault, place, is_at_place })
}

fn place_in(line: &str, file: &Path) -> Option<String> {
    let name = file.file_name()?.to_string_lossy();
    let (_, rest) = line.split_once(&format!("{name}:"))?;
    let number: u32 = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    Some(format!("{name}:{number}"))
}
