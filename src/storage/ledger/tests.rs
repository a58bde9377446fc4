use super::*;

const ADA: &str = r#"{ "name": "Ada", "date": "2026-12-25", "generations": 5 }"#;
const ZOE: &str = r#"{ "name": "Zoë", "date": "2026-12-26", "generations": 7 }"#;

fn as_json(bytes: &[u8]) -> Vec<String> {
    Ledger::parse(bytes).unwrap().records.iter().map(PlayerRecord::to_json).collect()
}

fn with_zoe(bytes: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut bytes = bytes.into();
    let zoe = PlayerRecord::new("Zoë".into(), "2026-12-26".parse().unwrap(), 7);
    append(&mut bytes, &zoe).unwrap();
    bytes
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn a_record_reads_the_same_however_it_was_typed() {
    for typed in [
        r#"[{"name":"Ada","date":"2026-12-25","generations":5,},]"#,
        r#"[{"Name":" Ada ","DATE":"December 25th, 2026","Generations":"5"}]"#,
        r#"[{"generations":5.0,"date":20261225,"name":"\u0041da","note":"a \"comma\",]"}]"#,
        r#"[{"name":"Ada","Name":"Lovelace","date":"25.12.2026","generations":0.5e1}]"#,
        "\u{feff}[\r\n{\"name\":\"Ada\",\"date\":\"12/25/26\",\"generations\":5,\"board\":null}\r\n]",
    ] {
        assert_eq!(as_json(typed.as_bytes()), [ADA], "{typed}");
    }
}

#[test]
fn the_first_record_makes_an_indented_array() {
    for empty in ["", " \n", "[]\n", "[ ]\n", "[\n]\n"] {
        assert_eq!(with_zoe(empty), format!("[\n  {ZOE}\n]\n").as_bytes(), "{empty:?}");
    }
}

#[test]
fn an_append_keeps_every_record_as_it_was_typed() {
    let odd = r#"{"z":1.10,"generations":1e1,"z":[1,2,],"name":"B\u006f"}, 7,  "x""#;
    assert_eq!(with_zoe(format!("[{odd}]")), format!("[{odd},\n  {ZOE}\n]").as_bytes());
}

#[test]
fn an_append_follows_the_line_ends_and_indentation_and_uses_a_trailing_comma() {
    let appended = with_zoe(format!("\u{feff}[\r\n\t{ADA},\r\n]\r\n"));
    assert_eq!(appended, format!("\u{feff}[\r\n\t{ADA},\r\n\t{ZOE}\r\n]\r\n").as_bytes());
}

#[test]
fn utf16_stays_utf16() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        for bom in ["\u{feff}", ""] {
            let appended = with_zoe(utf16(&format!("{bom}[\n  {ADA}\n]\n"), to_bytes));
            assert_eq!(appended, utf16(&format!("{bom}[\n  {ADA},\n  {ZOE}\n]\n"), to_bytes));
            assert_eq!(as_json(&appended), [ADA, ZOE]);
        }
    }
}

#[test]
fn windows_1252_is_not_mixed_with_utf8() {
    let appended = with_zoe(*b"[{\"name\":\"Zo\xeb\",\"date\":\"2026-12-26\",\"generations\":7}]");
    assert_eq!(as_json(&appended), [ZOE, ZOE]);
}

#[test]
fn a_date_without_one_reading_is_kept_as_typed() {
    for date in ["03/04/2026", "last Tuesday", "2026-02-30"] {
        let record = ADA.replace("2026-12-25", date);
        assert_eq!(as_json(format!("[{record}]").as_bytes()), [record]);
    }
}

#[test]
fn an_unusable_record_is_skipped_with_its_line() {
    let unusable = [
        r#"["a", 3]"#,
        r#"{"name": " ", "generations": 1}"#,
        r#"{"name": "Bo"}"#,
        r#"{"name": "Bo", "generations": -1}"#,
        r#"{"name": "Bo", "generations": 2.5}"#,
        r#"{"name": "Bo", "generations": "1.000"}"#,
        r#"{"name": "Bo", "generations": 1e400}"#,
    ];
    for newline in ["\n", "\r\n", "\r"] {
        let text = format!("[\n{},\n{ADA}]", unusable.join(",\n")).replace('\n', newline);
        let ledger = Ledger::parse(text.as_bytes()).unwrap();
        assert_eq!(
            ledger.skipped.iter().map(|s| s.line).collect::<Vec<_>>(),
            [2, 3, 4, 5, 6, 7, 8]
        );
        assert_eq!(ledger.records.len(), 1);
    }
}

#[test]
fn a_syntax_error_is_placed_in_characters() {
    for (text, message) in [
        ("[\n{\"name\": \"Zoë\" \"x\"}]", "line 2, column 16: found `\"`: expected `,` or `}`"),
        ("[\r{“name”: 1}]", "line 2, column 2: found `“`: expected a key in straight"),
        (
            "[{\"name\": \"Ada\n}]",
            "line 1, column 15: found the end of the line: expected a closing",
        ),
        (" {\"players\": []}", "line 1, column 2: found `{`: expected `[`"),
        (
            "[\n{},\n",
            "line 2, column 4: found the end of the file: expected each record to be closed",
        ),
        ("[,]", "line 1, column 2: found `,`: expected a record, a number"),
        ("[tree]", "line 1, column 4: found `e`: expected a record, a number"),
        ("[] x", "line 1, column 4: found `x`: expected nothing after"),
    ] {
        let error = Ledger::parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn no_formula_or_escape_sequence_is_exported() {
    let ledger =
        Ledger::parse(br#"[{"name":"=1;@a\u001b\u009b","date":"-2","generations":1}]"#).unwrap();
    let (mut csv, mut json) = (Vec::new(), Vec::new());
    write_csv(&mut csv, crate::text::csv::CsvStyle::Plain, &ledger.records).unwrap();
    write_json(&mut json, &ledger.records).unwrap();
    assert!(String::from_utf8(csv).unwrap().contains("\n'=1;'@a\\u{1b}\\u{9b},'-2,1,"));
    assert!(String::from_utf8(json).unwrap().contains(r#""=1;@a\u001b\u009b""#));
}
