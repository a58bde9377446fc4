//! Builds a program from its sources, in a copy of its folder.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    Fault, Program, Submission,
    launch::Launch,
    listing::Listing,
    process::{self, Limits},
    recording::Recording,
    sources::Sources,
};
use crate::check::{CheckError, frames::ScreenSize, report::Ending};

const TIME_LIMIT: Duration = Duration::from_secs(120);
const MAX_OUTPUT_BYTES: usize = 1 << 20;
const SANITIZERS: [&str; 2] = ["-g", "-fsanitize=address,undefined"];
/// How executable files start on Linux, Windows and macOS.
const EXECUTABLE_STARTS: [&[u8]; 4] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// The endings of compiled files that are no programs.
const OBJECTS: [&str; 7] = ["o", "obj", "gch", "class", "so", "dll", "dylib"];

type Words = Vec<OsString>;

impl Submission<'_> {
    /// The program, built if need be.
    pub(super) fn prepare(
        &self,
        listing: Listing,
        sources: Option<&Sources>,
    ) -> Result<Program, Fault> {
        let given = Some(self.settings.command.clone()).filter(|command| !command.is_empty());
        let run = given.clone().or(sources.and_then(|it| Some(it.command(it.language.run?))));
        if let Some(line) = &self.settings.build {
            return self.build(&listing, None, in_shell(line)?, run);
        } else if let Some(command) = given {
            return Ok(Program { listing, command, has_sanitizers: false });
        }
        let sources = sources.ok_or(Fault::NoSource)?;
        let project = sources.language.project_command(&listing).map(|it| sources.command(it));
        let project = project.filter(|command| which::which(&command[0]).is_ok());
        if sources.is_ambiguous && project.is_none() {
            return Err(several_sources(sources));
        } else if let (Some(command), []) = (&run, sources.language.builds) {
            return Ok(Program { listing, command: command.clone(), has_sanitizers: false });
        }
        // A Makefile may want another compiler, or go on to run the game. The sources may still do.
        let plain = sources.language.builds.iter().filter(|_| !sources.is_ambiguous);
        let mut failures = Vec::new();
        for command in project.into_iter().chain(plain.map(|it| sources.command(it))) {
            match self.build(&listing, Some(sources), command, run.clone()) {
                Err(Fault::Unbuilt(messages)) => failures.push(messages),
                built => return built,
            }
        }
        self.prove_tools(sources)?;
        // Error 127 only says that `make` lacked a tool, so the compiler's own messages tell more.
        let telling = failures.iter().find(|messages| !messages.contains("] Error 127"));
        Err(Fault::Unbuilt(telling.or(failures.first()).cloned().unwrap_or_default()))
    }

    /// `None` unless the language has sanitizers, and so has this machine's compiler.
    pub(super) fn build_with_sanitizers(
        &self,
        program: &Program,
        sources: &Sources,
    ) -> Option<Program> {
        let mut builds = sources.language.builds.iter().filter(|_| sources.language.has_sanitizers);
        let mut built = builds.find_map(|build| {
            let mut command = sources.command(build);
            command.extend(SANITIZERS.map(OsString::from));
            self.build(&program.listing, Some(sources), command, None).ok()
        })?;
        built.command.extend(program.command.iter().skip(1).cloned());
        Some(Program { has_sanitizers: true, ..built })
    }

    /// A tool that is only a stub, or cannot start for want of memory, is no student's fault.
    pub(super) fn prove_tools(&self, sources: &Sources) -> Result<(), Fault> {
        let folder = self.scratch_path();
        fs::create_dir(&folder)?;
        fs::write(folder.join("proof"), "")?;
        for proof in sources.language.proofs {
            let command = sources.command(proof);
            let tool = PathBuf::from(&command[0]);
            match self.run_tool(&folder, self.list(&folder)?, command) {
                Err(Fault::Unbuilt(messages) | Fault::Unstartable(messages)) => {
                    return Err(CheckError::BrokenTool { tool, messages }.into());
                }
                result => result?,
            }
        }
        Ok(())
    }

    /// Without `run`, what is run is the executable file that the build has made.
    fn build(
        &self,
        listing: &Listing,
        sources: Option<&Sources>,
        command: Words,
        run: Option<Words>,
    ) -> Result<Program, Fault> {
        let folder = self.scratch_path();
        listing.copy_to(&folder)?;
        // An old binary may not be what the sources give, and `make` would keep it.
        for file in listing.own_files().map(|file| folder.join(file)) {
            if is_object(&file) || is_executable(&file) {
                fs::remove_file(file)?;
            }
        }
        for (file, text) in sources.iter().flat_map(|sources| &sources.rewritten) {
            let _ = fs::remove_file(folder.join(file));
            fs::write(folder.join(file), text)?;
        }
        self.run_tool(&folder, listing.clone(), command)?;
        let listing = Listing::of(&folder, &folder, false)?;
        let command = run.map_or_else(|| made_program(&listing), Ok)?;
        Ok(Program { listing, command, has_sanitizers: false })
    }

    /// Runs a compiler or the like in `folder`, which is a copy of `listing`.
    fn run_tool(&self, folder: &Path, listing: Listing, command: Words) -> Result<(), Fault> {
        let (program, temporary) =
            (Program { listing, command, has_sanitizers: false }, self.scratch_path());
        let started = self.start(&Launch {
            program: &program,
            words: &program.command,
            copy: folder,
            temporary: &temporary,
            screen: None,
            input: Some(""),
        })?;
        let limits = Limits {
            time: TIME_LIMIT,
            bytes: MAX_OUTPUT_BYTES,
            folders: [folder, &temporary],
            has_shown_enough: &mut |_, _| false,
        };
        let mut recording = Recording::new(ScreenSize::USUAL, false);
        let ending = process::run(self.workspace, started, limits, &mut recording, None);
        let lines = [recording.error_lines(), recording.first_lines()].concat();
        let messages = self.without_temporary_paths(lines).join("\n");
        match ending.map_err(CheckError::Machine)? {
            Ending::Exited(status) if status.success() => Ok(()),
            Ending::Exited(_) => {
                // A compiler also quotes the source, so its word for a full disk is put to the test.
                if messages.contains("No space left") {
                    fs::write(self.scratch_path(), vec![0; 16 << 20])?;
                }
                Err(Fault::Unbuilt(messages))
            }
            Ending::TooMuchOutput => Err(Fault::Unbuilt("The build wrote far too much.".into())),
            _ => Err(Fault::Unbuilt(format!("The build was stopped after {TIME_LIMIT:?}."))),
        }
    }
}

fn made_program(listing: &Listing) -> Result<Words, Fault> {
    let is_program = |file: &&Path| !is_object(file) && is_executable(&listing.root.join(file));
    let mut made: Vec<&Path> = listing.own_files().filter(is_program).collect();
    let is_test = |file: &&Path| file.to_string_lossy().contains("test");
    if !made.iter().all(is_test) {
        made.retain(|file| !is_test(file));
    }
    match made[..] {
        [] => Err(Fault::Unbuilt("The build made no program.".into())),
        [only] => Ok(vec![Path::new(".").join(only).into()]),
        [first, ..] => Err(several(&made, format!("--build make -- ./{}", first.display()))),
    }
}

fn several_sources(sources: &Sources) -> Fault {
    let line = |template: &str| sources.command(template).join(" ".as_ref()).display().to_string();
    let mut flags: Vec<String> = Vec::new();
    flags.extend(sources.language.builds.first().map(|build| format!("--build '{}'", line(build))));
    flags.extend(sources.language.run.map(|run| format!("-- {}", line(run))));
    let files: Vec<&Path> =
        sources.files[..1].iter().chain(&sources.others).map(|it| &**it).collect();
    several(&files, flags.join(" "))
}

fn several(files: &[&Path], flags: String) -> Fault {
    let names: Vec<String> = files.iter().take(10).map(|file| file.display().to_string()).collect();
    Fault::SeveralPrograms { names: names.join(", "), flags }
}

fn is_object(path: &Path) -> bool {
    path.extension().is_some_and(|end| OBJECTS.iter().any(|it| end.eq_ignore_ascii_case(it)))
}

fn is_executable(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && EXECUTABLE_STARTS.iter().any(|magic| start.starts_with(magic))
}

/// The command that has the shell run `line`. A tool that is missing is no student's fault.
fn in_shell(line: &str) -> Result<Words, CheckError> {
    let tool = line.split_whitespace().next().unwrap_or(line);
    let is_bare_name = tool.chars().all(|c| c.is_alphanumeric() || "+-_".contains(c));
    if is_bare_name && tool != "cd" && which::which(tool).is_err() {
        return Err(CheckError::NoTool(tool.into()));
    }
    let words = if cfg!(windows) { ["cmd", "/C", line] } else { ["sh", "-c", line] };
    Ok(words.map(OsString::from).into())
}
