use std::io::Cursor;
use std::thread;

use gambol_board::{Color, Position};
use gambol_formats::pgn::{Extras, Filter, Game, GameResult, Reader};
use gambol_formats::{Encoding, Explorer, read_openings};

use crate::after;

const GAMES: &str = r#"[White "Tal, Mihail"] [Black "Botvinnik, Mikhail"] [Date "1960.03.15"] [ECO "C18"] [Site "Moscow"]
[WhiteElo "2700"] [BlackElo "2690"] [Result "1-0"]
1. e4 e6 2. d4 d5 3. Nc3 1-0

[White "Portal, A"] [Black "Tal, Mihail"] [Date "1975.??.??"] [ECO "C01"] [WhiteElo "2400"] [BlackElo "2650"] [Result "0-1"]
1. d4 e6 2. e4 d5 3. exd5 exd5 0-1

[White "Other"] [FEN "4k3/r7/8/8/8/8/4P3/R3K3 w - - 0 1"] [Result "1/2-1/2"]
1. Rxa7 1/2-1/2
"#;

fn plies(text: impl AsRef<[u8]>) -> Vec<usize> {
    Reader::new(text.as_ref()).map(|game| game.unwrap().main_line.nodes.len()).collect()
}

#[test]
fn what_holds_no_move_costs_no_game() {
    for (text, expected) in [
        ("[Result \"0-0\"]\n\n0-0\n\n[Result \"*\"]\n\n1. e4 *", &[0, 1][..]),
        ("[Result \"0-0\"]\n\n1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 0-0\n", &[6]),
        ("[Result \"+/-\"]\n\n+/-\n\n[Result \"*\"]\n\n1. e4 *", &[0, 1]),
        ("0. e4 e5 1. Nf3 *", &[3]),
        ("1 e4 e5 7 Nf3 *", &[3]),
        ("1. e4 e5 ({Sharper is} 1... c5 2. Nf3 d6.) 2. Nf3, Nc6 *", &[4]),
        ("1. e4 c6 {Line: 2. d4 d5 {+0.25/18} } 2. Nc3 d5 *", &[4]),
        ("[FEN \"8/5P1k/5K2/8/8/8/8/8 w - - 0 1\"] 1. f8 = R *", &[1]),
        ("[White\n\"A\"]\n[Event \"A long\nname\"]\n\n1. e4 *", &[1]),
    ] {
        assert_eq!(plies(text), expected, "{text}");
    }
}

#[test]
fn windows_1251_is_guessed_and_another_encoding_can_be_named() {
    let text = "1. e4 {Самый частый первый ход в партиях нашего клуба. Я предлагаю и повторяю ход.} e5 1-0";
    let (guessed, named) = (encoding_rs::WINDOWS_1251.encode(text).0, encoding_rs::IBM866.encode(text).0);
    let clean = Some(text.parse::<Game>().unwrap());
    assert_eq!(Reader::new(&*guessed).next().transpose().unwrap(), clean);
    assert_eq!(Reader::new("cp866".parse::<Encoding>().unwrap().decode(&*named)).next().transpose().unwrap(), clean);
}

#[test]
fn a_result_that_disagrees_is_a_warning() {
    let warns = |text: &str| Reader::new(text.as_bytes()).next_view().unwrap().unwrap().warning().is_some();
    assert!(
        warns("[Result \"1-0\"] 1. e4 0-1") && warns("1. f3 e5 2. g4 Qh4# 1-0") && !warns("[Result \"1-0\"] 1. e4 1-0")
    );
}

#[test]
fn each_condition_chooses_its_games() {
    for (filter, expected) in [
        (Filter::new().player("tal"), &[5, 6][..]),
        (Filter::new().player("Mihail Tal").color(Color::Black), &[6]),
        (Filter::new().player("Tal").player("Botvinnik"), &[5]),
        (Filter::new().player_of(Color::White, "Tal"), &[5]),
        (Filter::new().least_rating(2600), &[5]),
        (Filter::new().since("1960.04".parse().unwrap()), &[6]),
        (Filter::new().opening_codes("C1", "C99"), &[5]),
        (Filter::new().tag("Site", "mosc"), &[5]),
        (Filter::new().result(GameResult::Draw), &[1]),
        (Filter::new().plies(2..=5), &[5]),
        (Filter::new().opening(Position::start().parse_move("d4")), &[6]),
        (Filter::new().position(&after("e4 e6 d4 d5")), &[5, 6]),
        (Filter::new().material("KvKRP".parse().unwrap()), &[1]),
    ] {
        let games = Reader::new(GAMES.as_bytes()).with_filter(filter.clone());
        assert_eq!(games.map(|game| game.unwrap().main_line.nodes.len()).collect::<Vec<_>>(), expected, "{filter:?}");
    }
}

#[test]
fn a_start_that_is_announced_and_not_given_is_reported() {
    let read = |tags| Reader::new(format!("{tags} 1. e4 *").as_bytes()).next_view().unwrap().map(|game| game.warning());
    assert!(read("[Variant \"Chess960\"] [SetUp \"1\"] [FEN \"?\"]").is_err());
    assert!(read("[Variant \"Chess960\"]").unwrap().is_some() && read("[SetUp \"1\"]").unwrap().is_some());
}

#[test]
fn openings_are_told_by_their_contents() {
    let fen = after("e4").to_string();
    for text in [&fen, &format!("# 1. d4\n{fen}"), "1. e4 *", "e4 1-0", "[Event \"?\"] 1. e4 *"] {
        let positions: Vec<_> = read_openings(text.as_bytes()).unwrap().map(Result::unwrap).collect();
        assert_eq!(positions, [after("e4")], "{text}");
    }
    assert!(read_openings(&[0x46, 0x3b, 0x96, 0x18, 0x16, 0x91, 0xfc, 0x9c, 3, 0x1c, 0, 2, 0, 0, 0, 0][..]).is_err());
}

#[test]
fn the_explorer_counts_across_transpositions() {
    let (mut explorer, mut games) = (Explorer::new(&after("e4 e6 d4")), Reader::new(GAMES.as_bytes()));
    while let Some(game) = games.next_view() {
        explorer.add(explorer.visit(&game.unwrap()));
    }
    let [only] = &explorer.continuations()[..] else { panic!("{explorer:?}") };
    assert_eq!((only.games, only.white_wins, only.black_wins, only.mean_rating()), (2, 1, 1, Some(2670)));
}

#[test]
fn reading_goes_on_from_a_game_s_offset() {
    let latin = encoding_rs::WINDOWS_1252.encode(&GAMES.replace("Moscow", "Köln, Düsseldorf")).0.into_owned();
    let mut reader = Reader::new(&latin[..]);
    assert!(reader.skip_game().unwrap());
    let offset = reader.next_tags().unwrap().unwrap().offset();
    let rest = Reader::starting_at(Cursor::new(&latin), offset).unwrap();
    assert_eq!(
        rest.map(|game| game.unwrap().tag("White").unwrap().to_owned()).collect::<Vec<_>>(),
        ["Portal, A", "Other"]
    );
}

#[test]
fn threads_give_the_same_games_and_errors_in_the_same_order() {
    let text = format!("{GAMES}\n[White \"Broken\"]\n\n1. e4 e4 *\n\n").repeat(3000);
    let read = |threads| {
        let mut all = Vec::new();
        let take = |game: Result<_, gambol_formats::Error>| {
            all.push(game.map_err(|error| error.to_string()));
            Ok::<_, ()>(())
        };
        Reader::new(text.as_bytes())
            .map_games(threads, |game| (game.line(), game.offset(), game.plies()), take)
            .unwrap();
        all
    };
    assert!(read(3) == read(1) && read(1).len() == 12_000);
}

#[test]
fn other_threads_map_most_games_of_a_long_file() {
    let (text, caller, mut elsewhere) = (GAMES.repeat(6000), thread::current().id(), Vec::new());
    let take = |game: Result<(u64, bool), _>| game.map(|(_, is_elsewhere)| elsewhere.push(is_elsewhere));
    Reader::new(text.as_bytes()).map_games(2, |_| thread::current().id() != caller, take).unwrap();
    assert!(elsewhere.iter().filter(|&&is_elsewhere| is_elsewhere).count() > elsewhere.len() / 2);
}

#[test]
fn each_extra_can_be_stripped_alone() {
    let marks = [(Extras::COMMENTS, "good"), (Extras::VARIATIONS, "d4"), (Extras::GLYPHS, "$1"), (Extras::TAGS, "ECO")];
    for (stripped, _) in marks {
        let mut game: Game = "[ECO \"B00\"] 1. e4 $1 {good} (1. d4) *".parse().unwrap();
        game.strip(stripped);
        assert!(marks.iter().all(|(extra, mark)| game.to_string().contains(mark) == (*extra != stripped)), "{game}");
    }
}

#[test]
fn a_variation_can_replace_the_last_of_many_plain_moves() {
    let game: Game = "1. e4 Nf6 2. e5 d5 3. d4 (3. exd6 cxd6) 3... Nfd7 (3... Ne4) 4. c4 *".parse().unwrap();
    assert_eq!(game.replay().unwrap().position(), &after("e4 Nf6 e5 d5 d4 Nfd7 c4"));
    assert!(game.main_line.nodes[4].variations[0].nodes[0].mv.is_en_passant());
}
