use std::fs;

use gambol_board::{Color, Position};
use gambol_formats::book::{Book, Builder, Match, Variations};
use gambol_formats::pgn::Reader;

use crate::after;

const GAMES: &str = r#"
[White "Anna"][Black "Ben"][WhiteElo "2400"] 1. d4 d5 2. Nf3 Nf6 3. c4 1-0
[White "Ben"][Black "Anna"][Opening "Reti"] 1. Nf3 Nf6 2. d4 d5 3. Bf4 e6 1/2-1/2
[White "Ben"][Black "Carl"] 1. e4 e5 0-1
[White "Carl"][Black "Ben"][Round "4"] 1. b3 *
"#;

fn built(mut builder: Builder, games: &str) -> Builder {
    let mut reader = Reader::new(games.as_bytes());
    while let Some(game) = reader.next_view() {
        builder.add(&game.unwrap());
    }
    builder
}

fn weights(book: &Book, position: &Position) -> String {
    book.probe(position)
        .iter()
        .map(|known| format!("{}={}", position.san(known.mv), known.weight))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_text_book_is_belofte_s_and_merges_transpositions() {
    let text = built(Builder::new(), GAMES).to_text();
    assert!(text.starts_with(
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\nd4 1 1 0 0 4\nNf3 1 0 0 1 5\ne4 1 0 1 0 1\n\n"
    ));
    let book = Book::from_text(text.as_bytes());
    assert_eq!(weights(&book, &after("Nf3 d5 d4 Nf6")), "c4=2 Bf4=1");
    assert_eq!(
        weights(&Book::from_text(text.repeat(2).replace('\n', "\r\n").as_bytes()), &Position::start()),
        "d4=4 Nf3=2 e4=0"
    );
}

#[test]
fn the_filters_choose_games_and_sides() {
    let first_moves = |builder| {
        [Position::start(), after("e4")]
            .map(|position| weights(&built(Builder::clone(&builder), GAMES).build(), &position))
    };
    assert_eq!(first_moves(Builder::new().plies(1)), ["d4=2 Nf3=1 e4=0", ""]);
    assert_eq!(first_moves(Builder::new().color(Color::Black)), ["", "e5=2"]);
    assert_eq!(first_moves(Builder::new().player("ben")), ["Nf3=1 e4=0", ""]);
    assert_eq!(first_moves(Builder::new().least_rating(2400)), ["d4=2", ""]);
    assert_eq!(first_moves(Builder::new().least_games(2)), ["", ""]);
}

#[test]
fn a_position_is_found_with_its_colours_exchanged() {
    let position = after("e3 e5 e4");
    for book in [built(Builder::new(), "1. e4 e5 2. Nf3 1-0").build(), Book::from_pgn(&b"1. e4 e5 2. Nf3 1-0"[..])] {
        let [known] = &book.probe(&position)[..] else { panic!() };
        assert_eq!(
            (position.san(known.mv), known.found, known.statistics.unwrap().black_wins),
            ("Nf6".into(), Match::Flipped, 1)
        );
    }
}

#[test]
fn a_database_prefers_winners_joins_known_positions_and_names_its_games() {
    let book = Book::from_pgn(GAMES.as_bytes());
    assert_eq!(weights(&book, &Position::start()), "d4=1 b3=0 e4=0 Nf3=0");
    assert_eq!(weights(&book, &after("d4")), "d5=1");
    let position = after("Nf3 d5 d4 e6 Bf4");
    let [known] = &book.probe(&position)[..] else { panic!() };
    assert_eq!(
        (position.san(known.mv), known.found, &known.names[0][..]),
        ("Nf6".into(), Match::Joining, "Ben - Anna, Reti")
    );
    assert!(known.details().to_string().ends_with(", joining: Ben - Anna, Reti"));
}

#[test]
fn choice_follows_the_weights_and_repeats_under_a_seed() {
    let (book, start) = (built(Builder::new(), GAMES).build(), Position::start());
    let choices = || (0..900).map(|seed| start.san(book.choose(&start, seed).unwrap())).collect::<Vec<_>>();
    let count = |san| choices().iter().filter(|choice| *choice == san).count();
    assert!((550..650).contains(&count("d4")) && count("e4") == 0);
    assert_eq!(choices(), choices());
    assert_eq!(book.choose(&after("h4"), 0), None);
}

fn entry(position: &Position, mv: u16, weight: u16) -> Vec<u8> {
    [&position.polyglot_key().to_be_bytes()[..], &mv.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

#[test]
fn polyglot_moves_are_checked_and_castle_only_with_a_king() {
    // In octal a move reads as promotion, then rank and file of each square.
    const E1A1: u16 = 0o04_00;
    for (fen, expected) in [("4k3/1P6/8/8/8/8/8/R3K3 w Q", "O-O-O=5 b8=R+=2"), ("7k/8/8/8/8/8/7K/4R3 w", "Ra1=5")] {
        let position = fen.parse().unwrap();
        let moves = [(E1A1, 5), (0, 9), (0o3_61_71, 2), (0o04_14, 0), (0xffff, 1)];
        let book = Book::from_polyglot(&moves.map(|(mv, weight)| entry(&position, mv, weight)).concat()).unwrap();
        assert_eq!(weights(&book, &position), expected);
    }
    assert_eq!(built(Builder::new().plies(1), "1. e4 1-0").to_polyglot(), entry(&Position::start(), 0o14_34, 2));
    assert!(Book::from_polyglot(&[]).unwrap().probe(&Position::start()).is_empty());
    assert_eq!(Book::from_polyglot(&[0; 17]).unwrap_err().to_string(), "the Polyglot book is cut off at byte 17");
    assert!(Book::from_polyglot(&[[1; 16], [0; 16]].concat()).is_err());
}

#[test]
fn a_move_that_is_added_to_a_book_is_saved_with_it() {
    let (folder, mut book) = (tempfile::tempdir().unwrap(), built(Builder::new(), "1. e4 1-0").build());
    let (path, start) = (folder.path().join("book.bin"), Position::start());
    book.add(&start, start.parse_move("d4").unwrap(), 7).unwrap();
    fs::write(&path, book.to_polyglot()).unwrap();
    assert_eq!(weights(&Book::open(path).unwrap(), &start), "d4=7 e4=2");
}

#[test]
fn the_kind_is_told_from_the_contents() {
    let (folder, builder) = (tempfile::tempdir().unwrap(), built(Builder::new(), GAMES));
    for contents in [builder.to_polyglot(), builder.to_text().into(), GAMES.into()] {
        fs::write(folder.path().join("book"), contents).unwrap();
        assert!(weights(&Book::open(folder.path().join("book")).unwrap(), &after("e4")).starts_with("e5="));
    }
}

#[test]
fn the_cache_is_used_when_it_matches_and_rebuilt_when_stale_or_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let (path, cache) = (folder.path().join("a.book"), folder.path().join("a.book.cache"));
    let first_moves = || weights(&Book::open(&path).unwrap(), &Position::start());
    fs::write(&path, built(Builder::new(), "1. e4 1-0").to_text()).unwrap();
    assert_eq!(first_moves(), "e4=2");
    let good = fs::read(&cache).unwrap();

    // Only the cache says that White won seven times.
    let mut edited = good[..good.len() - 4].to_vec();
    edited[good.len() - 20] = 7;
    edited.extend(crc32fast::hash(&edited).to_le_bytes());
    fs::write(&cache, edited).unwrap();
    assert_eq!(first_moves(), "e4=14");

    for at in (0..good.len()).step_by(3) {
        let mut damaged = good.clone();
        damaged[at] ^= 1;
        fs::write(&cache, if at % 2 == 0 { &damaged } else { &good[..at] }).unwrap();
        assert_eq!((first_moves(), fs::read(&cache).unwrap()), ("e4=2".into(), good.clone()));
    }
    fs::write(&path, built(Builder::new(), "1. d4 1-0").to_text()).unwrap();
    assert_eq!(first_moves(), "d4=2");
}

#[test]
fn a_user_s_file_with_the_cache_s_name_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, cache) = (folder.path().join("a.book"), folder.path().join("a.book.cache"));
    fs::write(&cache, "lines that I want to try\n").unwrap();
    fs::write(&path, built(Builder::new(), "1. e4 1-0").to_text()).unwrap();
    assert_eq!(weights(&Book::open(&path).unwrap(), &Position::start()), "e4=2");
    assert_eq!(fs::read_to_string(&cache).unwrap(), "lines that I want to try\n");
}

#[test]
fn a_book_s_faults_are_reported_each_time_that_it_is_opened() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.book");
    fs::write(&path, format!("{}\ne5 1 1 0 0 0\nc4 1 1 0 0 0\n", Position::start().fen_without_counters())).unwrap();
    assert_eq!([(); 2].map(|()| Book::open(&path).unwrap().faults().len()), [1, 1]);
}

#[test]
fn a_bad_line_of_a_text_book_is_skipped() {
    let start = Position::start().fen_without_counters();
    let book =
        Book::from_text(format!("{start}\ne5 1 1 0 0 0\nd4 1 1\nc4 1 1 0 0 0\n\n8/8 w\ne4 1 1 0 0 0\n").as_bytes());
    assert_eq!(book.faults().iter().map(gambol_formats::Error::line).collect::<Vec<_>>(), [2, 3, 6]);
    assert_eq!(weights(&book, &Position::start()), "c4=2");
}

#[test]
fn a_repertoire_s_variations_are_moves_to_play_and_an_annotator_s_are_not() {
    let moves = "1. e4 e5 (1... c5 2. Nf3) (1... f6? 2. d4)";
    for (tags, result, is_repertoire) in
        [("", "*", true), ("[Event \"Répertoire\"]", "1-0", true), ("", "1-0", false), ("[Round \"2\"]", "*", false)]
    {
        let game = format!("{tags} {moves} {result}");
        for book in [built(Builder::new(), &game).build(), Book::from_pgn(game.as_bytes())] {
            let found = ["e4 c5", "e4 f6"].map(|moves| weights(&book, &after(moves)));
            assert_eq!(found, if is_repertoire { ["Nf3=1", "d4=1"] } else { [""; 2] }, "{game}");
            assert!(!weights(&book, &after("e4")).contains("f6"));
            let side_lines = book.probe(&after("e4 c5")).into_iter().filter_map(|known| known.statistics);
            assert!(side_lines.into_iter().all(|sum| (sum.played, sum.draws, sum.repertoires) == (0, 0, 1)));
        }
    }
    let taken = |variations, result| {
        let builder = built(Builder::new().variations(variations), &format!("{moves} {result}"));
        weights(&Book::from_polyglot(&builder.to_polyglot()).unwrap(), &after("e4 c5"))
    };
    assert_eq!([taken(Variations::All, "1-0"), taken(Variations::None, "*")], ["Nf3=1", ""]);
}

#[test]
fn a_move_that_a_game_repeats_counts_once() {
    let book = built(Builder::new(), "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 1-0").build();
    assert_eq!(weights(&book, &Position::start()), "Nf3=2");
}

#[test]
fn a_database_does_not_join_a_known_position_past_a_hanging_piece() {
    let book = Book::from_pgn(&b"1. d4 Nf6 2. Bg5 e6 3. e4 1-0"[..]);
    assert_eq!(weights(&book, &after("d4 e6 Bg5")), "");
}
