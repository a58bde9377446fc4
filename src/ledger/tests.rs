use super::{read::decode, *};

const ADA: &str = r#"{ "name": "Ada", "date": "2026-12-25", "generations": 5 }"#;
const ZOE: &str = r#"{ "name": "Zoë", "date": "2026-12-26", "generations": 7 }"#;

fn parse(bytes: &[u8]) -> Result<Ledger, SyntaxError> {
    Ledger::parse(&decode(bytes.into()))
}

fn rename(bytes: &[u8], old: &str, new: &str) -> Result<(Vec<u8>, usize), SyntaxError> {
    splice::rename(&decode(bytes.into()), old, new).map(|(text, count)| (text.into(), count))
}

fn as_json(bytes: &[u8]) -> Vec<String> {
    parse(bytes).unwrap().records.iter().map(PlayerRecord::to_json).collect()
}

fn with_zoe(bytes: impl Into<Vec<u8>>) -> Vec<u8> {
    let mut text = decode(bytes.into());
    let zoe = PlayerRecord::new("Zoë".into(), "2026-12-26".parse().unwrap(), 7);
    splice::append(&mut text, &zoe).unwrap();
    text.into()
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
fn utf16_is_saved_as_utf8() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        for bom in ["\u{feff}", ""] {
            let appended = with_zoe(utf16(&format!("{bom}[\n  {ADA}\n]\n"), to_bytes));
            assert_eq!(appended, format!("[\n  {ADA},\n  {ZOE}\n]\n").as_bytes());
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
        let ledger = parse(text.as_bytes()).unwrap();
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
        ("[\n{\"name\": \"Zoë\" \"x\"}]", "line 2, column 16: expected `,` or `}`"),
        ("[\r{“name”: 1}]", "line 2, column 2: key must be a string\n  {“name”: 1}]\n   ^"),
        ("\u{feff} {\"players\": []}", "line 1, column 2: expected `[`"),
        ("[\n{},\n", "line 2, column 4: EOF"),
        ("[,]", "line 1, column 2: expected value"),
        ("[/* é\né */ x]", "line 2, column 6: expected value"),
        ("[\n{} /* open\n]", "line 2, column 4: expected `,` or `]`\n  {} /* open\n     ^"),
        ("[] x", "line 1, column 4: trailing characters"),
    ] {
        let error = parse(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn no_formula_or_escape_sequence_is_exported() {
    let ledger = parse(br#"[{"name":"=1;@a\u001b\u009b","date":"-2","generations":1}]"#).unwrap();
    let (mut csv, mut json) = (Vec::new(), Vec::new());
    write_csv(&mut csv, crate::text::csv::CsvStyle::Plain, &ledger.records).unwrap();
    write_json(&mut json, &ledger.records).unwrap();
    assert!(String::from_utf8(csv).unwrap().contains("\n'=1;'@a\\u{1b}\\u{9b},'-2,1,"));
    assert!(String::from_utf8(json).unwrap().contains(r#""=1;@a\u001b\u009b""#));
}

#[test]
fn comments_are_read_past_and_kept() {
    for (before, after) in [
        (
            "// \"3b\" ]\n[\n  ADA // é ] \n]\n// ]",
            "// \"3b\" ]\n[\n  ADA, // é ] \n  ZOE\n]\n// ]",
        ),
        ("[\r\n\tADA /* , */ , // ,\r\n]", "[\r\n\tADA /* , */ , // ,\r\n\tZOE\r\n]"),
        ("[ADA /* a\n*/] /***/", "[ADA, /* a\n*/\n  ZOE\n] /***/"),
        ("[\n  // ADA,\n]", "[\n  // ADA,\n  ZOE\n]"),
        ("// [none]", "// [none]\n[\n  ZOE\n]\n"),
    ] {
        let [before, after] = [before, after].map(|t| t.replace("ADA", ADA).replace("ZOE", ZOE));
        assert_eq!(String::from_utf8(with_zoe(&*before)).unwrap(), after);
        assert_eq!(with_zoe(utf16(&before, u16::to_be_bytes)), after.as_bytes());
        assert_eq!(as_json(after.as_bytes()).last().unwrap(), ZOE);
    }
    let slashes = r#"{ "name": "a\\", "date": "\"// /* b */", "generations": 1 }"#;
    assert_eq!(as_json(format!("[{slashes}]").as_bytes()), [slashes]);
}

#[test]
fn a_stray_windows_1252_byte_spoils_no_other_name() {
    for bom in ["", "\u{feff}"] {
        let stray = b",{\"name\":\"Ren\xe9\x92s\",\"generations\":1}] // \xff";
        let ledger = parse(&with_zoe([format!("{bom}[{ZOE}").as_bytes(), stray].concat()));
        let names: Vec<_> = ledger.unwrap().records.into_iter().map(|record| record.name).collect();
        assert_eq!(names, ["Zoë", "René’s", "Zoë"]);
    }
}

#[test]
fn a_removal_takes_one_entry_and_its_comma_and_leaves_the_comments() {
    let zoe = parse(format!("[{ZOE}]").as_bytes()).unwrap().records.remove(0);
    for (before, after) in [
        ("[\n  ZOE\n]\n", "[\n]\n"),
        ("[\n  ZOE,\n  ADA\n]", "[\n  ADA\n]"),
        ("[\r\n  ADA, // a, b\r\n  ZOE\r\n]", "[\r\n  ADA // a, b\r\n]"),
        ("[\n  ADA,\n  ZOE /* , */, // é\n]", "[\n  ADA,\n   /* , */ // é\n]"),
        ("[ZOE,7,ZOE,ADA]", "[ZOE,7,ADA]"),
    ] {
        let [before, after] = [before, after].map(|t| t.replace("ADA", ADA).replace("ZOE", ZOE));
        assert_eq!(splice::remove(&before, &zoe).unwrap(), Some(after));
    }
    assert_eq!(splice::remove(&format!("[{ADA}]"), &zoe).unwrap(), None);
}

#[test]
fn a_rename_changes_only_the_names() {
    let ledger = |[a, b, c]: [&str; 3]| {
        format!(
            "/* 𝄞 \"name\": \"Zoe\" */ [{{\"Name\" : {a},\"generations\":1.0,}},\r\n\
             {{\"note\":{{\"name\":\"Zoe\"}},\"name\":{b}}}, {{\"name\":\"Zoey\"}}, \"Zoe\",\
             {{\"board\":\"é\",\"name\":{c}}}]"
        )
    };
    let before = ledger([r#""Zoe""#, r#"" ZOE ""#, r#""z\u006fe""#]);
    let after = ledger([r#""Zo\"ë""#; 3]);
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| utf16(text, u16::to_be_bytes),
        |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
    ];
    for encode in encodings {
        assert_eq!(rename(&encode(&before), "zoe", "Zo\"ë").unwrap(), (after.clone().into(), 3));
        assert_eq!(rename(&encode(&before), "Bo", "Al").unwrap(), (before.clone().into(), 0));
    }
    let mixed = b"[{\"name\":\"\xc3\xa9\xe9\"},{\"name\":\"Ren\xe9\"}]";
    let renamed = r#"[{"name":"éé"},{"name":"Renée"}]"#;
    assert_eq!(rename(mixed, "RENÉ", "Renée").unwrap(), (renamed.into(), 1));
}

#[test]
fn names_that_differ_only_in_case_are_one_player() {
    for (a, b, same) in [
        ("Ada", "aDA", true),
        ("Strauß", "STRAUSS", true),
        ("Νίκος", "ΝΊΚΟΣ", true),
        ("Zoë", "Zoe\u{308}", true),
        ("Zoë", "ZOË \u{200b}", true),
        ("Zoë", "\u{200e}Zo\u{ad}ë\u{fe0f}", true),
        ("कु", "क", false),
        ("Zoë", "Zoe", false),
    ] {
        assert_eq!([is_same_player(a, b), player_key(a) == player_key(b)], [same; 2], "{a}");
    }
}

/// Every short sequence of awkward pieces, in each encoding.
#[test]
fn whatever_can_be_read_can_be_appended_to_and_renamed() {
    let pieces: [&[u8]; 10] =
        [b"[", b"]", b",", b"//", b"/*", b"*/", b"\r", b"\xe9", "\"𝄞".as_bytes(), ADA.as_bytes()];
    for number in 0..10_000usize {
        let [a, b, c, d] = [1, 10, 100, 1000].map(|unit| pieces[number / unit % 10]);
        for bytes in [[a, b, c, d].concat(), [b"[", a, b, c, d, b"]"].concat()] {
            let wide = utf16(&String::from_utf8_lossy(&bytes), u16::to_le_bytes);
            let cut_short = [&wide[..], b"x"].concat();
            for bytes in [bytes, wide, cut_short] {
                let Ok((renamed, _)) = rename(&bytes, "ada", "Bo") else { continue };
                let expected = as_json(&bytes).into_iter().map(|json| json.replace("Ada", "Bo"));
                assert_eq!(
                    as_json(&with_zoe(renamed)),
                    expected.chain([ZOE.into()]).collect::<Vec<_>>()
                );
            }
        }
    }
}
