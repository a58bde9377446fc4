//! Devices, open descriptors and permissions, which each system has in its own way.

use std::fs;

use crate::support::Folder;

#[test]
fn a_file_that_holds_something_else_is_replaced_only_by_force() {
    for (name, command) in [
        ("players.json", "run glider 4 -o players.json"),
        ("b.rle", "convert glider b.rle"),
        ("b.rle.gz", "convert glider b.rle.gz"),
        ("b.png", "convert glider b.png"),
        ("b.gif", "run glider 4 -o b.gif"),
        ("b.gif", "run glider --loop -o b.gif"),
    ] {
        let folder = Folder::with(name, "mine");
        folder.run(command).fails(1, &[name, "--force"]);
        assert_eq!(folder.read(name), "mine");
        folder.run(&format!("{command} --force")).success();
        assert_ne!(fs::read(folder.path(name)).unwrap(), b"mine");
        // The same bytes again need no consent, but other bytes of the same length do.
        folder.run(command).success();
        let mut bytes = fs::read(folder.path(name)).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        folder.write(name, bytes);
        folder.run(command).fails(1, &["--force"]);
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_is_asked_before_a_file_is_replaced() {
    use crate::support::terminal::End;

    let folder = Folder::with("b.rle", "mine");
    for (answer, status, content) in [("no", 1, "mine"), ("yes", 0, "3o!")] {
        let mut life = folder.terminal("convert blinker b.rle");
        assert_eq!(life.answer("Replace it?", answer).end(), End::Status(status));
        assert!(folder.read("b.rle").contains(content));
    }
}

#[cfg(unix)]
#[test]
fn saves_of_one_file_at_once_all_succeed() {
    let folder = Folder::new();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| (0..30).for_each(|_| _ = folder.run("convert glider a.rle").success()));
        }
    });
}

#[test]
fn the_null_device_takes_a_board_or_a_game() {
    let (folder, null) = (Folder::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    folder.run(&format!("run glider 4 -o {null}")).success();
    let game = folder.answer(&format!("play --players {null}"), "Ada\n\n2\nno\n");
    assert!(game.success().contains("Ada"));
    fs::remove_file(folder.path("state.txt")).unwrap();
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn an_open_file_is_written_to_and_not_replaced() {
    let folder = Folder::new();
    let run = |script: &str| crate::support::finish(folder.shell(script).spawn().unwrap(), "");
    let blinker = folder.run("convert blinker - --format rle").success();
    std::os::unix::fs::symlink("/dev/stdout", folder.path("link")).unwrap();
    std::os::unix::fs::symlink("/dev/fd", folder.path("folder")).unwrap();
    let mut paths = vec!["/dev/stdout", "/dev/stderr", "/dev/fd/5", "link", "folder/5"];
    if cfg!(target_os = "linux") {
        paths.extend(["/proc/self/fd/5", "/proc/thread-self/fd/1"]);
    }
    for path in paths {
        let convert = format!(r#""$0" convert blinker {path} --format rle"#);
        for (redirection, kept) in [(">>", "keep\n"), (">", "")] {
            folder.write("log", "keep\n");
            run(&format!("(echo a; {convert}; echo z) {redirection} log 2>&1 5>&1")).success();
            assert_eq!(folder.read("log"), format!("{kept}a\n{blinker}z\n"), "{path}");
        }
    }
    folder.write("log", "keep\n");
    run(r#""$0" convert blinker /dev/stdin < log"#).fails(1, &["cannot write /dev/stdin"]);
    run(r#""$0" convert blinker /dev/fd/77"#).fails(1, &["cannot write /dev/fd/77"]);
    assert_eq!(folder.read("log"), "keep\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_replaced_file_keeps_its_access_control_list() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    const NAME: &str = "system.posix_acl_access";
    // Version 2, then a tag, permissions and an id for the owner, user 4321, the group, the mask
    // and others.
    let entry = |tag: u16, permissions: u16, id: u32| {
        [&tag.to_le_bytes()[..], &permissions.to_le_bytes(), &id.to_le_bytes()].concat()
    };
    let entries = [entry(1, 6, !0), entry(2, 6, 4321), entry(4, 4, !0), entry(16, 6, !0)];
    let list = [vec![2, 0, 0, 0], entries.concat(), entry(32, 0, !0)].concat();
    let folder = Folder::with("players.json", "[]");
    let path = folder.path("players.json");
    if setxattr(&path, NAME, &list, XattrFlags::empty()).is_err() {
        return; // This file system has no such lists.
    }
    folder.answer("play", "Ada\n\n2\nno\n").success();
    let mut found = [0; 100];
    let length = getxattr(&path, NAME, &mut found[..]).unwrap();
    assert_eq!((&found[..length], folder.records().len()), (&list[..], 1));
}

#[cfg(windows)]
#[test]
fn a_replaced_file_keeps_its_access_control_list() {
    use windows_permissions::{
        LocalBox, SecurityDescriptor,
        constants::{SeObjectType::SE_FILE_OBJECT, SecurityInformation as Part},
        wrappers::{GetNamedSecurityInfo, SetNamedSecurityInfo},
    };

    let folder = Folder::with("players.json", "[]");
    let path = folder.path("players.json");
    let list = || {
        let found = GetNamedSecurityInfo(&path, SE_FILE_OBJECT, Part::Dacl).unwrap();
        found.as_sddl().unwrap()
    };
    let usual = list();
    let everyone: LocalBox<SecurityDescriptor> = "D:P(A;;FA;;;WD)".parse().unwrap();
    let part = Part::Dacl | Part::ProtectedDacl;
    SetNamedSecurityInfo(&path, SE_FILE_OBJECT, part, None, None, everyone.dacl(), None).unwrap();
    let shared = list();
    assert_ne!(shared, usual);
    folder.answer("play", "Ada\n\n2\nno\n").success();
    assert_eq!((list(), folder.records().len()), (shared, 1));
}

#[cfg(windows)]
#[test]
fn a_save_waits_for_a_program_that_has_the_file_open() {
    use std::{os::windows::fs::OpenOptionsExt, thread, time::Duration};

    const SHARE_READ_AND_WRITE: u32 = 3;
    let folder = Folder::with("b.rle", "old");
    let mut options = fs::File::options();
    let reader = options.read(true).share_mode(SHARE_READ_AND_WRITE).open(folder.path("b.rle"));
    let mut save = folder.command("convert blinker b.rle --force").spawn().unwrap();
    let is_written = |file: fs::DirEntry| fs::read(file.path()).is_ok_and(|bytes| bytes.len() > 3);
    while save.try_wait().unwrap().is_none()
        && !fs::read_dir(folder.path("")).unwrap().flatten().any(is_written)
    {
        thread::sleep(Duration::from_millis(10));
    }
    thread::sleep(Duration::from_millis(200));
    drop(reader.unwrap());
    crate::support::finish(save, "").success();
    assert!(folder.read("b.rle").contains("3o!"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn the_manual_gives_the_value_of_each_option() {
    let manual = Folder::new().run("man").success();
    let plain =
        ["\\fB", "\\fI", "\\fR", "\\"].iter().fold(manual, |text, code| text.replace(code, ""));
    let synopsis = plain.lines().find(|line| line.starts_with("life run [")).unwrap();
    for part in ["[--rule RULE]", "[--json]", "] BOARD [N]"] {
        assert!(synopsis.contains(part), "no {part} in {synopsis}");
    }
}
