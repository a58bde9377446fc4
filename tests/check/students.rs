//! `life check` with no PROGRAM: it builds the sources, and finds out how to run them.

use std::{
    env,
    ffi::OsString,
    fs,
    io::{Cursor, Write},
    path::PathBuf,
    process::Command,
    sync::LazyLock,
};

use serde_json::Value;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::{Folder, Outcome, finish, has};

/// `defines` are parted by ` & `.
pub(super) fn student(defines: &str) -> String {
    let lines =
        defines.split(" & ").filter(|it| !it.is_empty()).map(|it| format!("#define {it}\n"));
    lines.collect::<String>() + include_str!("student.c")
}

/// A version manager's script takes longer to start Python than a program takes to run.
static PATH_TO_PYTHON: LazyLock<Option<OsString>> = LazyLock::new(|| {
    let script = "import os, sys; print(os.path.dirname(sys.executable), end='')";
    let folder = Command::new("python3").args(["-c", script]).output().ok()?.stdout;
    let folder = PathBuf::from(String::from_utf8(folder).ok().filter(|it| !it.is_empty())?);
    env::join_paths([folder].into_iter().chain(env::split_paths(&env::var_os("PATH")?))).ok()
});

pub(super) fn check(folder: &Folder, flags: &str) -> Outcome {
    let temporary = Folder::new();
    let mut command = folder.command(&format!("check {flags}"));
    command.envs(["TMPDIR", "TMP"].map(|name| (name, temporary.path(""))));
    command.envs(PATH_TO_PYTHON.iter().map(|path| ("PATH", path)));
    let outcome = finish(command.spawn().unwrap(), "");
    assert_eq!(fs::read_dir(temporary.path("")).unwrap().count(), 0, "a copy was left");
    outcome
}

/// Each as in `wrong in-place: It behaves as if...`.
fn results(folder: &Folder, flags: &str) -> Vec<String> {
    let outcome = check(folder, &format!("--json {flags}"));
    let reports: Vec<Value> = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
    let line = |it: &Value| format!("{} {}: {}", it["verdict"], it["cause"], it["summary"]);
    reports.iter().map(|it| line(it).replace('"', "").replace(" null", "")).collect()
}

#[test]
fn a_c_program_is_built_and_its_mistake_is_named() {
    if !has("cc") {
        return;
    }
    for (defines, flags, start, mention) in [
        ("", "", "right", ""),
        ("ASKS", "", "right", ""),
        ("OWN", "", "incomplete", "not ruled out"),
        ("OWN & FORGETS y>r&&x>c", "", "wrong missing-neighbour", "below and to the right."),
        ("FORGETS k==cols-1&&y>r&&x<c", "", "wrong missing-neighbour", "top right corner"),
        ("STRIDE rows", "", "wrong row-stride", ""),
        ("MAX 78", "", "wrong size-limit", ""),
        ("MAX 78", "--size 6x9", "right", ""),
        ("EXTRA 1", "", "wrong wrong-count", "Asked for 4, it showed 5."),
        ("ASKS & AFTER load(word);", "", "wrong restarts", ""),
        ("", "--symbols .#", "wrong wrong-symbols", ""),
        ("OWN", "probe", "incomplete", "none of ours"),
        ("OWN", "--args {board}", "wrong ignores-board", ""),
        ("AFTER oops", "", "not-built", "life.c:"),
    ] {
        let folder = Folder::with("life.c", student(defines));
        let [result] = &results(&folder, flags)[..] else { panic!() };
        assert!(
            result.starts_with(&format!("{start}:")) && result.contains(mention),
            "{defines}: {result}"
        );
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_crash_is_explained_at_the_students_line_and_an_old_binary_is_not_trusted() {
    if !has("cc") || !has("make") {
        return;
    }
    let source = student("AFTER { volatile int *none = 0; *none = 1; }");
    let line =
        1 + source.lines().collect::<Vec<_>>().iter().rposition(|it| it.trim() == "AFTER").unwrap();
    let folder = Folder::with("life.c", source);
    folder.write("Makefile", "life:\n\tcc -o life life.c\n");
    folder.write("starter_main.c", student(""));
    fs::copy(crate::support::LIFE, folder.path("life")).unwrap();
    let [result] = &results(&folder, "")[..] else { panic!() };
    assert!(
        result.starts_with("crashed memory") && result.contains(&format!("life.c:{line},")),
        "{result}"
    );
}

#[test]
fn our_boards_follow_the_layout_of_the_students_file() {
    if !has("cc") {
        return;
    }
    let folder = Folder::with("life.c", student("ASKS & FORGETS y<r&&x==c"));
    folder.write("colony.txt", "3\n4\n_#__\n_#__\n_#__\n");
    let text = check(&folder, "").stdout;
    assert!(text.contains(".txt:\n5\n8\n##___#_#\n") && text.contains("the one above."), "{text}");
}

#[cfg(unix)]
const PYTHON: &str = "
import sys
def run(grid):
    for _ in range(5):
        print(*(''.join('.*'[cell] for cell in row) for row in grid), '', sep='\\n')
        near = lambda r, c: sum(sum(row[max(c - 1, 0):c + 2]) for row in grid[max(r - 1, 0):r + 2])
        grid = [[int(near(r, c) == 3 or cell and near(r, c) == 4) for c, cell in enumerate(row)]
                for r, row in enumerate(grid)]
";

#[cfg(unix)]
#[test]
fn python_needs_no_build_and_can_be_typed_at() {
    if !has("python3") {
        return;
    }
    for (main, flags, start) in [
        (
            "run([[int(c == '1') for c in line] for line in open(sys.argv[1])])",
            "",
            "wrong extra-column",
        ),
        (
            "open('/dev/tty'); run([[int(c) for c in line.strip()] for line in open(input('File? '))])",
            "",
            "right",
        ),
        (
            "run([[int(c) for c in line.strip()] for line in open(input('Name of the initial state: '))])",
            "",
            "right",
        ),
        ("run([[0, 0, 0, 0], [0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 0]])", "", "incomplete"),
        (
            "while (key := input('1) Load a file\\n2) Start\\n3) Quit\\n> ')) == '1':\n \
             grid = [[int(c) for c in line.strip()] for line in open(input('File? '))]\n\
             if input('Ready? [Y/N] ') == 'Y': run(grid)",
            "",
            "unreadable: We could not tell",
        ),
        (
            "rows, cols = int(input()), int(input()); live = set(sys.stdin.read().splitlines())\n\
             run([[int(f'{r} {c}' in live) for c in range(cols)] for r in range(rows)])",
            r"--input {rows}\n{cols}\n{pairs}",
            "right",
        ),
    ] {
        let results = results(&Folder::with("game.py", format!("{PYTHON}{main}\n")), flags);
        assert!(results[0].starts_with(start), "{main}: {results:?}");
    }
}

/// Only Linux says whether a program is busy.
#[cfg(target_os = "linux")]
#[test]
fn short_waits_while_a_program_starts_are_not_a_question() {
    const MAIN: &str = "
import select, time
for _ in range(25):
    end = time.time() + 0.02
    while time.time() < end: pass
    assert not select.select([0], [], [], 0.01)[0], 'answered before it asked'
run([[int(c) for c in line.strip()] for line in open(input('File? '))])
";
    if has("python3") {
        let results = results(&Folder::with("game.py", format!("{PYTHON}{MAIN}")), "");
        assert!(results[0].starts_with("right"), "{results:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_tame_board_of_its_own_is_never_called_right_or_wrong() {
    const GAME: &str = "
import sys
def run(rows, cols, count, live, wraps=False, prompt=''):
    for _ in range(count + 1):
        print(prompt + '\\n'.join(''.join('.*'[(r, c) in live] for c in range(cols)) for r in range(rows)), end='\\n\\n')
        at = lambda r, c: ((r % rows, c % cols) if wraps else (r, c)) in live
        near = lambda r, c: sum(at(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1))
        last, live = live, {(r, c) for r in range(rows) for c in range(cols) if near(r, c) == 3 or at(r, c) and near(r, c) == 4}
    return last
glider = {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}
";
    if !has("python3") {
        return;
    }
    for (main, start) in [
        ("run(9, 11, 30, glider)", "incomplete: No mistake"),
        ("run(9, 11, 40, glider, wraps=True)", "incomplete: No mistake"),
        ("run(int(input('Rows? ')), int(input('Columns? ')), 6, glider)", "incomplete: No mistake"),
        ("run(9, 11, 6, glider); 1 / 0", "crashed"),
        (
            "run(9, 11, 6, {(0, 1), (0, 2), (0, 3), (1, 2)}, prompt='Next: ')",
            "incomplete: No mistake",
        ),
        ("run(9, 11, 3, glider); run(9, 11, 3, glider)", "unreadable"),
        ("run(9, 11, int(sys.argv[1]), glider)", "unreadable"),
        ("input('Which would you like? ')", "unreadable"),
        // A part of a board in many colours must not pass for one of ours.
        (
            "import random, builtins\n\
             paint = lambda c: f'\\x1b[3{random.randrange(1, 7)}m*\\x1b[0m' if c == '*' else c\n\
             print = lambda text, end: builtins.print(''.join(map(paint, text)), end=end)\n\
             run(20, 32, 8, {(r, c) for r in range(20) for c in range(32) if (r * r + 3 * c * c + r * c) % 7 < 3})",
            "incomplete: No mistake",
        ),
    ] {
        let results = results(&Folder::with("game.py", format!("{GAME}{main}\n")), "");
        assert!(results[0].starts_with(start), "{main}: {results:?}");
    }
}

/// The question comes late, from a child of the command, and must not get an answer meant for silence.
#[cfg(target_os = "linux")]
#[test]
fn a_program_that_is_slow_to_start_is_not_answered_before_it_asks() {
    if !has("python3") {
        return;
    }
    let main = "
import select, time
start = time.time()
while time.time() < start + 0.7:
    assert not select.select([sys.stdin], [], [], 0)[0]
run([[int(c == 'X') for c in line.split()] for line in open(input('File? '))][1:])";
    let folder = Folder::with("game.py", format!("{PYTHON}{main}\n"));
    folder.write("run.sh", "python3 game.py\nexit $?\n");
    let results = results(&folder, "probe --format state -- sh run.sh");
    assert!(results[0].starts_with("right"), "{results:?}");
}

#[test]
fn java_is_compiled_and_run_in_its_package() {
    if !has("javac") {
        return;
    }
    let source = r#"package school; public class Game { public static void main(String[] args) {
        String flat = "·····\n·····\n·███·\n·····\n·····\n", tall = "·····\n··█··\n··█··\n··█··\n·····\n";
        for (int n = 0; n < 4; n++) System.out.println(n % 2 == 0 ? flat : tall);
    } }"#;
    let text = check(&Folder::with("Game.java", source), "").stdout;
    assert!(
        text.contains(": incomplete") && text.contains("school.Game") && text.contains("`█` alive"),
        "{text}"
    );
}

pub(super) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        match name.split_once(" -> ") {
            Some((name, target)) => {
                zip.add_symlink(name, target, SimpleFileOptions::default()).unwrap()
            }
            None => zip
                .start_file(*name, SimpleFileOptions::default())
                .and_then(|()| Ok(zip.write_all(content)?))
                .unwrap(),
        }
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_class_is_marked_as_it_was_handed_in() {
    if !has("cc") {
        return;
    }
    let (right, folder) = (student(""), Folder::new());
    let right = right.as_bytes();
    let mut bomb = zip(&[("life.c", right)]);
    // The size that the zip's directory states for the file.
    let entry = bomb.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&(1u32 << 31).to_le_bytes());
    let class = [
        ("ada.zip", zip(&[("hw/v2/life.c", right), ("__MACOSX/hw/._life.c", b"\0")]), "right: "),
        ("ada.c", student("STRIDE rows").into(), "wrong row-stride"),
        (
            "=b\u{202e}o.zip",
            zip(&[("life.c", right)])[..99].into(),
            "not-built: It cannot be unpacked",
        ),
        (
            "cy.zip",
            zip(&[("../../../out.c", right)]),
            "not-built: It cannot be unpacked or copied: `../../../out.c` leads out of the zip, in cy.zip",
        ),
        ("di.zip", zip(&[("life.c", right), ("up -> ../..", b"")]), "right: "),
        ("ed.zip", bomb, "not-built: It cannot be unpacked or copied: it holds over 500 MB"),
        ("flo.zip", zip(&[("essay.txt", b"Life is hard.")]), "unreadable: There is no source file"),
    ];
    class.iter().for_each(|(name, bytes, _)| folder.write(name, bytes));
    fs::create_dir(folder.path("notes")).unwrap();
    let each = format!(
        "--feedback notes --unconfined --each {}",
        class.each_ref().map(|it| it.0).join(" ")
    );
    for (result, (name, _, expected)) in results(&folder, &each).iter().zip(&class) {
        assert!(result.starts_with(expected), "{name}: {result}");
    }
    let json = check(&folder, &format!("--json {each}")).stdout;
    assert!(json.contains(r"=b\u202eo.zip") && json.contains(r#""boards_right": 7"#), "{json}");
    folder.write("notes/cy.txt", "mine");
    check(&folder, &each).fails(1, &["cy.txt", "--force"]);
    assert_eq!(fs::read_dir(folder.path("notes")).unwrap().count(), class.len());
    assert_eq!(folder.read("notes/cy.txt"), "mine");
    assert!(folder.read("notes/ada.txt").contains("ada.zip: right"));
    assert!(folder.read("notes/ada-2.txt").contains("Cause: row-stride"));
}

#[test]
fn a_fault_of_the_teachers_is_an_error_and_no_verdict() {
    let folder = Folder::with("life.c", student(""));
    check(&folder, "--csv --unconfined --each . -- pyton3 game.py")
        .fails(1, &["pyton3 is not installed"]);
    check(&folder, "--build gxx").fails(1, &["gxx is not installed"]);
    check(&Folder::new(), "").fails(2, &["nothing to check"]);
    let mut without_compiler = folder.command("check");
    without_compiler.env("PATH", folder.path(""));
    finish(without_compiler.spawn().unwrap(), "").fails(1, &["cc is not installed"]);
}

#[cfg(unix)]
#[test]
fn a_stub_for_a_tool_is_an_error_and_no_verdict() {
    let folder = Folder::with("game.py", "print('hello')");
    let tools =
        Folder::with("python3", "#!/bin/sh\necho 'Install me from the store' >&2; exit 9\n");
    let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    fs::set_permissions(tools.path("python3"), runnable).unwrap();
    let mut command = folder.command("check");
    command.env("PATH", tools.path(""));
    finish(command.spawn().unwrap(), "").fails(1, &["python3 does not work", "from the store"]);
}
