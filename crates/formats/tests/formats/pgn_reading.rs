use std::io::Write;
use std::time::Duration;

use gambol_board::Letters;
use gambol_formats::pgn::{Eval, Game, GameResult, Glyph, Reader};
use gambol_formats::{ErrorKind, decompress};

use crate::after;

/// Each game's plies, or its error.
pub fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<usize, String>> {
    Reader::new(bytes.as_ref())
        .map(|game| game.map(|game| game.main_line.nodes.len()).map_err(|e| e.to_string()))
        .collect()
}

fn one(bytes: impl AsRef<[u8]>) -> Game {
    let [game] = Reader::new(bytes.as_ref()).collect::<Result<Vec<_>, _>>().unwrap().try_into().unwrap();
    game
}

#[test]
fn every_encoding_and_line_end_gives_the_same_game() {
    let text = "[White \"Réti\"]\n\n1. Nf3 {très\nbien} d5 ; note\n2. c4 1-0\n";
    let wide = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let forms: [Vec<u8>; 6] = [
        format!("\u{feff}{text}\u{1a}").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").replace(" d5", "\u{a0}d5").into(),
        text.chars().map(|c| c as u8).collect(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ];
    assert_eq!(one(text).tag("White"), Some("Réti"));
    for bytes in &forms {
        assert_eq!(one(bytes), one(text));
    }
    assert_eq!(read(forms[..5].concat()), vec![Ok(3); 5]);
}

#[test]
fn layout_means_nothing() {
    assert_eq!(read("[A \"1\"]\n1. e4 1-0\n[A \"2\"]\n1. d4 d5\n[A \"3\"] 1.c4 *"), [Ok(1), Ok(2), Ok(1)]);
    assert_eq!(read("\n\n[A \"1\"]\n\n\n[B \"1\"]\n\n\n\n1. e4\n\n\ne5 *"), [Ok(2)]);
    assert_eq!(read("My best games\n; remark\n%escape\n{aside}\n[A \"1\"]\n1. e4 *\nThe end."), [Ok(1)]);
    assert_eq!(read("[A \"1\"]\n\n{forfeit} 1-0\n\n[A \"2\"]\n\n1. e4 *"), [Ok(0), Ok(1)]);
    assert_eq!(read("[A \"1\"]\n1. e4 {one\n\n[%clk 0:01:00]} e5 *"), [Ok(2)]);
    assert_eq!(read(""), []);
}

#[test]
fn tag_values_are_strings_however_they_are_quoted() {
    for (written, value) in
        [(r"a]b", "a]b"), (r#"a \"b\" \\"#, r#"a "b" \"#), (r"C:\", r"C:\"), (r#"the "Open""#, r#"the "Open""#)]
    {
        assert_eq!(one(format!("[Site \"{written}\"]\n1. e4 *")).tag("site"), Some(value));
    }
}

#[test]
fn any_spelling_that_names_one_move_is_read() {
    let game = one("1.e2-e4 e7e5 2.♘f3 Nb8c6+/= 3.Bc4!? Ngf6 = 4.0–0 h5 5.a4 h4 6.g4 hxg3e.p. 7.a5 g2 8.a6 gxf1Q+ ½–½");
    assert_eq!(
        *game.replay().unwrap().position(),
        after("e4 e5 Nf3 Nc6 Bc4 Nf6 O-O h5 a4 h4 g4 hxg3 a5 g2 a6 gxf1=Q+")
    );
    assert_eq!((game.result(), &game.main_line.nodes[4].glyphs[..]), (GameResult::Draw, &[Glyph::INTERESTING][..]));
    assert_eq!(read("1. e4 -- 2. d4 Z0 3. c4 *"), [Ok(5)]);
    let german = Reader::new(&b"1. Sf3 e5 2. Sxe5 De7 *"[..]).with_letters(Letters::German).next().unwrap().unwrap();
    assert_eq!(*german.replay().unwrap().position(), after("Nf3 e5 Nxe5 Qe7"));
}

#[test]
fn the_main_line_is_kept_apart_from_variations_and_commands() {
    let game = one("[A \"1\"] {start} 1. e4 {[%clk 0:01:05.5] [%eval #-3]} (1. d4 d5 (1... Nf6 $14)) e5 *");
    let first = &game.main_line.nodes[0];
    assert_eq!((game.main_line.moves().len(), first.variations[0].nodes[1].variations.len()), (2, 1));
    assert_eq!((first.clock(), first.eval()), (Some(Duration::from_millis(65_500)), Some(Eval::Mate(-3))));
    assert_eq!(game.main_line.introduction, ["start"]);
}

#[test]
fn set_up_positions_and_chess960_are_played() {
    let game = one("[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/5KR1 w G - 0 9\"]\n9. O-O Kd7 *");
    assert_eq!(game.replay().unwrap().position().to_string(), "8/3k4/8/8/8/8/8/5RK1 w - - 2 10");
}

#[test]
fn a_bad_game_gives_its_place_and_cause_and_the_rest_are_read() {
    for (bad, kind, place, cause) in [
        ("1. Nf3 a6 2. d3 a5 3. Nd2 *", ErrorKind::Move, "4:23", "`Nd2` is ambiguous"),
        ("1. e4 e4 *", ErrorKind::Move, "4:7", "`e4` is illegal"),
        ("1. e4 (1. d4 Ke7) e5 *", ErrorKind::Move, "4:14", "`Ke7` is illegal"),
        ("1. e4 oops e5 *", ErrorKind::Move, "4:7", "`oops` is not a move"),
        ("1. Sf3 *", ErrorKind::Move, "4:4", "`Sf3` is not a move; it is one with other piece letters"),
        ("1. e4 {open e5 *", ErrorKind::Syntax, "4:7", "the comment is never closed"),
        ("1. e4 (1. d4 *", ErrorKind::Syntax, "4:7", "the variation is never closed"),
        ("1. e4 ) *", ErrorKind::Syntax, "4:7", "`)` closes no variation"),
        ("[FEN \"8/8/8/8/8/8/8/8 w\"] *", ErrorKind::Position, "4:7", "bad FEN: White has no king"),
        ("[Variant \"Atomic\"] 1. e4 *", ErrorKind::Variant, "4:11", "the variant `Atomic` is not supported"),
    ] {
        let text = format!("[Event \"1\"]\n1. e4 *\n[Event \"2\"]\n{bad}\n[Event \"3\"]\n1. d4 {{fine}} d5 *");
        let [Ok(1), Err(error), Ok(2)] = &read(&text)[..] else { panic!("{bad}: {:?}", read(&text)) };
        assert!(error.starts_with(&format!("{place}: game 2: {cause}")), "{error}");
        assert_eq!(Reader::new(text.as_bytes()).find_map(Result::err).unwrap().kind(), kind);
    }
}

#[test]
fn compressed_files_are_read_and_a_cut_off_one_is_an_error() {
    let text = "1. e4 e5 1-0\n\n".repeat(50);
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    let zstandard = zstd::encode_all(text.as_bytes(), 0).unwrap();
    for packed in [encoder.finish().unwrap(), zstandard] {
        assert_eq!(Reader::new(decompress(&packed.repeat(2)[..]).unwrap()).map(Result::unwrap).count(), 100);
        let last = Reader::new(decompress(&packed[..packed.len() - 9]).unwrap()).last().unwrap();
        assert_eq!(last.unwrap_err().kind(), ErrorKind::Io);
    }
}

#[test]
fn a_cut_off_zstandard_file_gives_the_games_before_the_cut() {
    let text: String =
        (0..20_000).flat_map(|round| ["[Round \"".into(), round.to_string(), "\"] 1. e4 *\n\n".into()]).collect();
    let whole = zstd::encode_all(text.as_bytes(), 0).unwrap();
    let games: Vec<_> = Reader::new(decompress(&whole[..whole.len() - 20]).unwrap()).collect();
    assert!(games.len() > 10_000 && games.iter().filter(|game| game.is_err()).count() == 1);
}

#[test]
fn wide_text_is_whole_wherever_the_buffer_ends() {
    for padding in 0..4 {
        let comment = format!("{}{}", "x".repeat(padding), "é𝄞 ".repeat(20_000));
        let text = format!("\u{feff}1. e4 {{{comment}}}\r\n*");
        let utf_16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let utf_32: Vec<_> = text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect();
        assert!(one(utf_16) == one(&text) && one(utf_32) == one(&text));
    }
}
