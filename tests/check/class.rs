//! A whole class, as a course's site exports it, marked with one command.

#![cfg(unix)]

use serde_json::Value;

use super::students::{check, student, zip};
use crate::support::{Folder, has};

const STATE: &[u8] = b"3 3\n- X -\n- X -\n- X -\n";

/// Each word in capitals can be replaced, to give it a habit or a mistake.
const PYTHON: &str = r#"
name, date = input("Who is playing? "), input("Date (dd.mm.yyyy): ")
grid = [[cell == "X" for cell in line.split()] for line in open("state.txt").readlines()[1:]]
def show(title): print(title, *("".join(".#"[cell] for cell in row) for row in grid), sep="\n")
def near(r, c): return sum(sum(row[max(c - 1, 0):c + 2]) for row in grid[max(r - 1, 0):r + 2]) - grid[r][c]
show("Start")
shown, is_over = 0, False
while not is_over:
    for _ in range(int(input("Number of steps: "))):
        grid = [[near(r, c) in BIRTH or cell and near(r, c) == 2 for c, cell in enumerate(row)] for r, row in enumerate(grid)]
        shown += 1
        show(f"Step {shown}")
        if NOTICES and not any(map(any, grid)):
            print("Everyone has died.")
            is_over = True
            break
    is_over = is_over or not OFFERS or input("Continue? [y/n] ") != "y"
with open("scores.csv", MODE) as file: print(name, date, shown, sep=",", file=file)
print(open("scores.csv").read())
"#;

const JAVA: &str = r#"// Zoë's game
import java.nio.file.*;
import java.util.*;
public class Life {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in), file = new Scanner(Paths.get("state.txt"));
        System.out.println("Enter your name");
        String name = in.nextLine();
        System.out.println("Enter the date");
        String date = in.nextLine();
        int rows = file.nextInt(), cols = file.nextInt(), shown = 0, alive = 1;
        int[][] now = new int[rows + 2][cols + 2];
        for (int k = 0; k < rows * cols; k++) now[1 + k / cols][1 + k % cols] = file.next().equals("X") ? 1 : 0;
        do {
            System.out.println("How many generations?");
            for (int n = Integer.parseInt(in.nextLine()); n > 0 && alive > 0; n--) {
                int[][] next = new int[rows + 2][cols + 2];
                alive = 0;
                System.out.println("Generation " + ++shown);
                for (int r = 1; r <= rows; r++, System.out.println("|"))
                    for (int c = 1; c <= cols; c++) {
                        int near = -now[r][c];
                        for (int k = 0; k < 9; k++) near += now[r - 1 + k / 3][c - 1 + k % 3];
                        alive += next[r][c] = near == 3 || near == 2 && now[r][c] == 1 ? 1 : 0;
                        System.out.print(next[r][c] == 1 ? "| O " : "|   ");
                    }
                now = next;
            }
            System.out.println(alive > 0 ? "Show more? (yes/no)" : "No cell is left");
        } while (alive > 0 && in.nextLine().equals("yes"));
        Path list = Paths.get("players.dat");
        Files.write(list, List.of(name + " played " + shown + " on " + date), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        Files.readAllLines(list).forEach(System.out::println);
    }
}
"#;

const NODE: &str = r#"
const fs = require("fs"), lines = require("readline/promises").createInterface(process.stdin, process.stdout);
(async () => {
  const me = { name: await lines.question("Name: "), date: await lines.question("Date: "), generations: 0 };
  let grid = fs.readFileSync("state.txt", "utf8").trim().split("\n").slice(1).map(row => row.trim().split(" ").map(cell => +(cell == "X")));
  const near = (r, c) => [-1, 0, 1].flatMap(y => [-1, 0, 1].map(x => (y || x) && grid.at((r + y) % grid.length).at((c + x) % grid[0].length))).reduce((a, b) => a + b);
  for (let n = +(await lines.question("Generations? ")); n >= 0; n--, me.generations++) {
    console.log(grid.map(row => row.join(" ")).join("\n") + "\n");
    grid = grid.map((row, r) => row.map((cell, c) => +(near(r, c) == 3 || cell && near(r, c) == 2)));
  }
  lines.close();
})();
"#;

fn python(changes: &[(&str, &str)]) -> Vec<u8> {
    let usual = [("BIRTH", "[3]"), ("NOTICES", "True"), ("OFFERS", "True"), ("MODE", "'a'")];
    changes
        .iter()
        .chain(&usual)
        .fold(PYTHON.to_owned(), |text, (old, new)| text.replace(old, new))
        .into()
}

type Files = Vec<(&'static str, Vec<u8>)>;

/// Each student's name, files and mark. The marks follow from what was written into each program.
fn class() -> Vec<(&'static str, Files, &'static str)> {
    let script = |changes| vec![("game.py", python(changes)), ("state.txt", STATE.into())];
    let zipped =
        zip(&[("hw/game.py", &python(&[])), ("hw/venv/bin/python -> /usr/bin/python3", b"")]);
    let windows_1252 = JAVA.chars().map(|c| c as u8).collect();
    vec![
        ("ada", script(&[]), "right"),
        ("bo", vec![("Life-1.java", windows_1252)], "right"),
        ("cy", vec![("work.zip", zip(&[("final.zip", &zipped)]))], "right"),
        ("di", script(&[("NOTICES", "False")]), "incomplete no-extinction"),
        ("ed", script(&[("OFFERS", "False")]), "incomplete no-more"),
        ("flo", script(&[("MODE", "'w'")]), "incomplete no-players"),
        ("gus", script(&[("BIRTH", "[3, 6]")]), "wrong wrong-rule"),
        ("hal", vec![("life.js", NODE.into())], "wrong wraps"),
        ("ivy", vec![("LIFE.C", student("ASKS & STRIDE rows").into())], "wrong row-stride"),
        ("jo", vec![("life.cpp", b"int main() { oops }".into())], "not-built"),
        ("kit", vec![("work.zip", zipped[..99].into())], "not-built"),
        ("lu", vec![("game.py", b"input('Which would you like? ')".into())], "unreadable"),
    ]
}

#[test]
fn a_name_that_canvas_changed_is_restored_unless_another_file_would_share_it() {
    if !has("cc") {
        return;
    }
    let main = "#include \"life.h\"\n".to_owned() + &student("AFTER helper();");
    let export = zip(&[
        ("ada_1_11_life-1.h", b"void helper(void);"),
        ("ada_1_12_part-1.c", main.as_bytes()),
        ("ada_1_13_part-2.c", b"// Called from main()\n/* main() needs it */ void helper(void) {}"),
        ("bo_2_14_../life.c", student("").as_bytes()),
    ]);
    let outcome = check(&Folder::with("all.zip", export), "--csv --unconfined --each all.zip");
    let rows: Vec<&str> = outcome.stdout.lines().collect();
    assert!(rows[1].starts_with("ada,right,"), "{rows:?}");
    assert!(rows[2].starts_with("bo,not-built,") && rows[2].contains("leads out of"), "{rows:?}");
}

/// Each is a change to a right game, and the mark that is then true.
#[test]
fn the_rest_of_the_game_is_blamed_only_for_what_was_seen() {
    if !has("python3") {
        return;
    }
    let (more, list) =
        (r#"input("Continue? [y/n] ") != "y""#, r#"print(open("scores.csv").read())"#);
    let asks_first = format!(r#"if input("Show the players? (y/n) ") == "y": {list}"#);
    let crashes_later = format!(r#"{list}; assert len(open("scores.csv").readlines()) < 2"#);
    for (old, new, mark) in [
        (more, r#"input("More? (1 for yes, 0 for no) ") != "1""#, ",right,"),
        ("print(name, date,", r#"print(name, date[:2] + "th","#, ",right,"),
        (list, &asks_first, "could not tell"),
        (r#"input("Date (dd.mm.yyyy): ")"#, "''", "could not tell"),
        ("date, shown,", "date, _ + 1,", "could not tell"),
        (list, &crashes_later, ",crashed,"),
    ] {
        let folder = Folder::with("game.py", python(&[(old, new)]));
        let row = check(&folder, "--whole-game --csv --timeout 60 --as state.txt").stdout;
        assert!(row.contains(mark), "{new}: {row}");
    }
}

#[test]
fn a_damaged_export_is_an_error_and_a_commented_report_is_kept() {
    let export = zip(&[("de_la_cruz_LATE_1_11_essay.txt", b"Life is hard.")]);
    let (folder, flags) =
        (Folder::with("all.zip", &export), "--csv --feedback . --unconfined --each");
    folder.write("cut.zip", &export[..export.len() - 30]);
    check(&folder, &format!("{flags} cut.zip")).fails(1, &["cannot read cut.zip", "cut short"]);
    assert!(
        check(&folder, &format!("{flags} all.zip")).stdout.contains("\nde_la_cruz,unreadable,")
    );
    let commented = folder.read("de_la_cruz.txt") + "See me.\n";
    folder.write("de_la_cruz.txt", &commented);
    let again = check(&folder, &format!("{flags} all.zip")).stderr;
    assert!(again.contains("keeps your comments") && !again.contains("error"), "{again}");
    assert_eq!(folder.read("de_la_cruz.txt"), commented);
}

#[test]
fn canvas_and_moodle_exports_get_the_same_true_marks() {
    if !["cc", "c++", "python3", "javac", "node"].into_iter().all(has) {
        return;
    }
    let class = class();
    let expected: Vec<String> =
        class.iter().map(|(name, _, mark)| format!("{name} {mark}")).collect();
    for layout in ["NAME_LATE_ID_77_FILE", "NAME_ID_assignsubmission_file/FILE"] {
        let mut entries = Vec::new();
        for (id, (name, files, _)) in class.iter().enumerate() {
            let path = layout.replace("NAME", name).replace("ID", &id.to_string());
            entries.extend(files.iter().map(|(file, bytes)| (path.replace("FILE", file), bytes)));
        }
        let entries: Vec<(&str, &[u8])> =
            entries.iter().map(|(path, bytes)| (&**path, &bytes[..])).collect();
        let folder = Folder::with("submissions.zip", zip(&entries));
        let flags =
            "--whole-game --json --timeout 60 --feedback notes --unconfined --each submissions.zip";
        let outcome = check(&folder, flags);
        let rows: Vec<Value> = serde_json::from_str(&outcome.stdout).expect(&outcome.stderr);
        let mark = |row: &Value| format!("{} {} {}", row["name"], row["verdict"], row["cause"]);
        let marks: Vec<String> =
            rows.iter().map(|row| mark(row).replace('"', "").replace(" null", "")).collect();
        assert_eq!(marks, expected, "{}", outcome.stdout);
        assert!(outcome.stderr.trim_end().ends_with("by hand: lu"), "{}", outcome.stderr);
        assert!(folder.read("notes/ed.txt").contains("offer more generations? No."));
    }
}
