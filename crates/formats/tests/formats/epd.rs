use gambol_board::Move;
use gambol_formats::epd::{Reader, Record};
use proptest::prelude::*;

use crate::config;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn record(operations: &str) -> Record {
    format!("{START} {operations}").parse().unwrap()
}

fn written(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn separators_and_quotes_may_be_lax() {
    for operations in [
        r#"bm e4 c4; am Nf3; id "a; b";"#,
        r#"; bm e4 + , c4 ! am Nf3 id "a; b""#,
        "0 1 id\t'a; b'  BM e2e4,c2-c4;;am g1f3\0",
        r#"bm 1.e4 c4 c1 "am e3" am "Nf3"; id “a; b”"#,
    ] {
        let record = record(operations);
        let found = (written(&record.best_moves()), written(&record.avoid_moves()), record.id());
        assert_eq!(found, ("e2e4 c2c4".into(), "g1f3".into(), Some("a; b")), "{operations}");
    }
    assert_eq!(record("id BK 01; c0 I am here;").operations().count(), 2);
    assert_eq!(record(r#"id "the “best” move";"#).id(), Some("the “best” move"));
    assert_eq!(record(r#"id "mixed”; c0 "next";"#).id(), Some("mixed"));
}

#[test]
fn mates_points_counts_and_counters_are_understood() {
    assert_eq!(
        ["dm 3;", "bm #-2;", "ce +M4;", "ce 35;"].map(|text| record(text).mate_moves()),
        [Some(3), Some(-2), Some(4), None]
    );
    assert_eq!(record(r#"c0 "e4=10, Nf3+=3";"#).points().iter().map(|entry| entry.1).collect::<Vec<_>>(), [10, 3]);
    assert_eq!(record("0 1 ;D1 20 ;D2 400").perft_counts(), [(1, 20), (2, 400)]);
    assert_eq!(written(&record("pv e4 e5 2. Nf3;").variation()), "e2e4 e7e5 g1f3");
    assert_eq!(record("hmvc 7; fmvn 9;"), record("7 9"));
}

#[test]
fn a_bad_line_gives_its_number_and_costs_only_itself() {
    let long = |bytes| format!("{START} c0 \"{}\";", "x".repeat(bytes - START.len() - 7));
    let lines = [
        "# comment",
        "; another",
        "",
        "8/8 w - -",
        &format!("{START} bm e5;"),
        &format!("{START} dm x;"),
        &long((64 << 10) + 1),
        &long(1 << 20),
        &long(64 << 10),
    ];
    let read: Vec<_> = Reader::new(lines.join("\r\n").as_bytes())
        .map(|record| record.map_or_else(|error| error.to_string(), |record| record.line().to_string()))
        .collect();
    assert_eq!(read[0], "4: bad FEN: the board has 2 ranks, not 8");
    assert!(read[1].starts_with("5: `e5` is illegal"));
    assert_eq!(
        read[2..],
        [
            "6: `dm` takes a whole number, not `x`",
            "7: the line is longer than 64 KiB",
            "8: the line is longer than 64 KiB",
            "9"
        ]
    );
}

#[test]
fn the_writer_keeps_unknown_opcodes() {
    let mut record = record("3 5 bm g1f3; mine 1 two; noop;");
    record.set("id", &["say \"hi\";\n"]).unwrap();
    assert!(record.set("bm", &["e5"]).is_err() && record.set("a b", &[]).is_err());
    assert_eq!(
        record.to_string(),
        format!(r#"{START} hmvc 3; fmvn 5; bm Nf3; mine 1 "two"; noop; id "say \"hi\"; ";"#)
    );
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn whatever_is_read_is_written_so_that_it_reads_the_same(tokens in prop::collection::vec(prop::sample::select(&[
        " ", " ", ";", "\"", "'", "\\", "bm", "id", "c0", "c4", "e4", "x", "D1", "7", "#2", ",", "é", "pv", "”", "„",
    ][..]), 0..16)) {
        if let Ok(record) = format!("{START} {}", tokens.concat()).parse::<Record>() {
            prop_assert_eq!(record.to_string().parse::<Record>().ok(), Some(record.clone()), "{}", record);
        }
    }
}
