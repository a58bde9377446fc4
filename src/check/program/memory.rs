//! Says in plain words what a sanitizer found, and where.

use std::path::PathBuf;

use crate::check::{mistakes::MEMORY, suspects::Diagnosis};

/// The sanitizers' words for a fault, and ours.
const FAULTS: [(&str, &str); 12] = [
    ("out of bounds for type", "it uses an index that is outside its array"),
    ("null pointer", "it follows a pointer that is NULL"),
    ("heap-buffer-overflow", "it goes past the end, or the start, of memory that it allocated"),
    ("-buffer-overflow", "it goes past the end of an array"),
    ("-buffer-underflow", "it goes before the start of an array"),
    ("double-free", "it frees memory that is already free"),
    ("heap-use-after-free", "it uses memory that it has freed"),
    ("stack-use-after", "it uses a local variable that no longer exists"),
    ("not malloc()-ed", "it frees memory that it did not allocate"),
    ("alloc-dealloc-mismatch", "it frees memory in another way than it was allocated"),
    ("stack-overflow", "it runs out of stack, through recursion or a very large local array"),
    ("SEGV", "it follows a pointer that leads nowhere"),
];

/// The first fault in a program's standard error, at the first line that is in one of its `files`.
pub(super) fn diagnosis(errors: &str, files: &[PathBuf]) -> Option<Diagnosis> {
    let lines = Vec::from_iter(errors.lines());
    let (start, fault) = lines.iter().enumerate().find_map(|(index, line)| {
        let is_report = line.contains("runtime error") || line.contains("AddressSanitizer");
        let (_, fault) = FAULTS.iter().find(|(words, _)| is_report && line.contains(words))?;
        Some((index, fault))
    })?;
    let place = lines[start..]
        .iter()
        .flat_map(|line| files.iter().map(move |file| (line, file)))
        .find_map(|(line, file)| {
            let name = file.file_name()?.to_string_lossy();
            let (_, rest) = line.split_once(&format!("{name}:"))?;
            let number: u32 = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            Some(format!("At {name}:{number}"))
        });
    Some(Diagnosis {
        cause: &MEMORY,
        detail: format!("{}, {fault}.", place.as_deref().unwrap_or("Somewhere")),
    })
}
