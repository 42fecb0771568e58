//! Names, dates and ratings as people write them, and copies of games.

use gambol_board::Color;
use gambol_formats::pgn::{Date, Doubt, Entry, Filter, Game, Identity, PlayerName, Reader, Unique, write_remark};
use proptest::prelude::*;

use crate::{after, config};

/// Whether the one game passes, and the doubt if it does not.
fn verdict(filter: &Filter, game: &str) -> Result<(), Option<Doubt>> {
    match Reader::new(game.as_bytes()).with_filter(filter.clone()).next_entry() {
        Some(Entry::Game(_)) => Ok(()),
        Some(Entry::LeftOut(doubt)) => Err(doubt),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_name_finds_its_player_and_no_other() {
    let cases: [(&str, &[&str], &[&str]); 16] = [
        (
            "Magnus Carlsen",
            &["Carlsen,M", "CARLSEN, Magnus", "M. Carlsen", "M.Carlsen", "Carlsen.M"],
            &["Carlsen,H", "Carlsen"],
        ),
        ("Marwick, H.", &["Marwick, Helena", "Marwick,He", "Helena Marwick"], &["Marwick, Tomas", "Hall, Marwick"]),
        ("Marwick, Helena", &["Marwick,He", "Marwick, He", "Marwick H"], &["Marwick,Hu", "Marwick, Helen"]),
        ("Anatoly Karpov", &["Karpov,Ana", "Karpov,An", "Karpov, Anatoli"], &["Karpov,Al", "Karpova, Anatoly"]),
        ("Short, Michael", &["Short,M"], &["Short, Philip M"]),
        ("Jose Raul Capablanca", &["Capablanca, José", "Capablanca,JR", "Capablanca, J. R."], &["Capablanca, Raul"]),
        ("tal", &["Tal, Mihail", "Tal"], &["Portal, A", "tal_fan", "tal-1936"]),
        ("Magnus", &["Carlsen, Magnus"], &["Carlsen,M"]),
        ("Vrbacek", &["Vrbáček, Jiří", "Vrba\u{301}c\u{30c}ek, Jan"], &["Vrba, Jan"]),
        ("Hübner", &["Huebner,R", "Hubner, R", "Hu\u{308}bner"], &["Hobner"]),
        ("Pawel Leczynski", &["Łęczyński, Paweł"], &[]),
        ("Wang Yue", &["Wang, Yue", "Yue Wang"], &["Wang Yu", "Wang Hao"]),
        ("Vachier-Lagrave", &["Vachier Lagrave,M", "Vachier-Lagrave"], &["lagrave-vachier"]),
        ("OKelly", &["O'Kelly de Galway, Alberic"], &["Kelly, Brian"]),
        ("dusk_knight", &["Dusk_Knight"], &["dusk_knight_77", "knight-dusk", "dusk_k", "dusk-knight", "Knight, Dusk"]),
        ("Fritz 6", &["Deep Fritz 6"], &["Fritz 66", "Fritz"]),
    ];
    for (typed, same, others) in cases {
        let name = PlayerName::new(typed);
        for player in same.iter().chain(others) {
            assert_eq!(name.matches(player), same.contains(player), "{typed} and {player}");
        }
    }
}

#[test]
fn a_name_that_is_only_similar_is_a_doubt() {
    for (typed, player, is_similar) in [
        ("Korchnoi", "Kortschnoj, Viktor", true),
        ("Garry Kasparov", "Kasparov", true),
        ("Judit Polgar", "Polgar, Sofia", false),
    ] {
        let doubt = is_similar.then(|| Doubt::SimilarName(player.into()));
        assert_eq!(verdict(&Filter::new().player(typed), &format!("[Black \"{player}\"] *")), Err(doubt));
    }
}

#[test]
fn two_names_are_two_players() {
    let sisters = Filter::new().player("Polgar").player("Polgar");
    assert_eq!(verdict(&sisters, "[White \"Polgar,J\"] [Black \"Polgar,S\"] *"), Ok(()));
    assert_eq!(verdict(&sisters, "[White \"Polgar,J\"] [Black \"Anand,V\"] *"), Err(None));
}

#[test]
fn dates_are_read_as_people_write_them() {
    let read = |text: &str| text.parse::<Date>().ok().map(|date| date.to_string());
    let days = "1985.11.09|1985-11-9|1985/11/09|19851109|09.11.1985|9. 11. 1985|9 Nov 1985|November 9th, 1985|9.XI.1985|\
                9 de noviembre de 1985|1985-11-09T14:00:00Z|09.11.1985 14:00";
    for text in days.split('|') {
        assert_eq!(read(text).as_deref(), Some("1985.11.09"), "{text}");
    }
    for (text, date) in [
        ("31/12/2020", "2020.12.31"),
        ("12/31/2020", "2020.12.31"),
        ("31122020", "2020.12.31"),
        ("März 1999", "1999.03.??"),
        ("??.??.1985", "1985.??.??"),
        ("1985.00.00", "1985.??.??"),
    ] {
        assert_eq!(read(text).as_deref(), Some(date), "{text}");
    }
    for text in ["09/11/1985", "85.11.09", "1985/86", "2010/11", "????.11.09", "198?.??.??", "1985.13.01", "soon", ""] {
        assert_eq!(read(text), None, "{text}");
    }
}

#[test]
fn a_date_is_compared_only_as_far_as_it_is_understood() {
    let filter = Filter::new().since("2020.04".parse().unwrap());
    for (tags, expected) in [
        ("[UTCDate \"2020.12.31\"]", Ok(())),
        ("[Date \"????.??.??\"] [UTCDate \"2019.12.31\"]", Err(None)),
        ("[Date \"2021.19.11\"]", Ok(())),
        ("[Date \"05/06/2020\"]", Ok(())),
        ("[Date \"03/06/2020\"]", Err(Some(Doubt::AmbiguousDate("03/06/2020".into())))),
        ("[Date \"spring\"]", Err(Some(Doubt::UnreadableDate("spring".into())))),
        ("[Date \"?.??.??\"]", Err(Some(Doubt::NoDate))),
    ] {
        assert_eq!(verdict(&filter, &format!("{tags} *")), expected, "{tags}");
    }
    let is_vague = |date| {
        let game = format!("[Date \"{date}\"] *");
        filter.has_vague_date(&Reader::new(game.as_bytes()).next_tags().unwrap().unwrap())
    };
    assert_eq!(["2020.??.??", "2020.04.??", "2021"].map(is_vague), [true, false, false]);
}

#[test]
fn ratings_are_read_as_people_write_them() {
    let game = |rating| format!("[WhiteElo \"{rating}\"] [BlackRating \"2000\"] *");
    for text in ["1820", "1820 (FIDE)", "FIDE 1820", "1820?", "1820P12", "1,820", "1820.4", "1820 (2019)"] {
        assert_eq!(Reader::new(game(text).as_bytes()).next_tags().unwrap().unwrap().rating(Color::White), Some(1820));
    }
    let filter = Filter::new().least_rating(1900);
    assert_eq!(verdict(&filter, &game("1950 (FIDE)")), Ok(()));
    assert_eq!(verdict(&filter, &game("unrated")), Err(Some(Doubt::NoRating)));
    assert_eq!(verdict(&filter, &game("2700:2650")), Err(Some(Doubt::UnreadableRating("2700:2650".into()))));
    assert_eq!(verdict(&Filter::new().least_rating(2100), &game("?")), Err(None));
}

#[test]
fn a_game_without_a_code_has_that_of_its_moves() {
    let sicilians = Filter::new().opening_codes("B2", "B9");
    let passes = |game| verdict(&sicilians, game).is_ok();
    let games = ["1. e4 c5 *", "[ECO \"?\"] 1. e4 c5 *", "[ECO \"b90a\"] *", "1. e4 e5 *", "[ECO \"A00\"] 1. e4 c5 *"];
    assert_eq!(games.map(passes), [true, true, true, false, false]);
}

#[test]
fn other_castling_rights_are_a_doubt_unless_only_the_diagram_is_asked_for() {
    let position = after("e4 e5");
    let game = "1. e3 e6 2. Ke2 Ke7 3. Ke1 Ke8 4. e4 e5 *";
    assert_eq!(verdict(&Filter::new().position(&position), game), Err(Some(Doubt::OtherRights)));
    assert_eq!(verdict(&Filter::new().diagram(&position), game), Ok(()));
}

/// The indices of the games that stay.
fn unique(games: &[String]) -> Vec<usize> {
    let mut unique = Unique::new();
    for (index, game) in games.iter().enumerate() {
        unique.add(Identity::of(&game.parse::<Game>().unwrap()), index);
    }
    unique.kept().map(|(_, &index)| index).collect()
}

#[test]
fn only_true_copies_are_dropped() {
    let long = "Nf3 Nf6 Ng1 Ng8 ".repeat(10);
    // Whether the second is a copy as a short game, and as a long one.
    for (white, more, expected) in [
        ("Korchnoi, Victor", "", [true, true]),
        ("KORCHNOI,V", "[Date \"1978.??.??\"]", [true, true]),
        ("Viktor Kortschnoj", "[Round \"3.1\"]", [true, true]),
        ("Korchnoi", "", [true, true]),
        ("Korchnio, Victor", "", [false, true]),
        ("Korchnoi, Victor", "[Date \"1981.10.01\"]", [false, true]),
        ("Korchnoi, Victor", "[Round \"4\"]", [false, true]),
        ("Korchnoi, Igor", "", [false, false]),
        ("Spassky, Boris", "", [false, false]),
        ("?", "", [false, false]),
    ] {
        let is_copy = |moves: &str| {
            let rest = format!("[Black \"Karpov\"]\n1. {moves} 1/2-1/2");
            let first = format!("[White \"Korchnoi, Victor\"] [Date \"1978.07.22\"] [Round \"3\"] {rest}");
            unique(&[first, format!("[White \"{white}\"] {more} {rest}")]) == [0]
        };
        assert_eq!(["e4 e5", &long].map(is_copy), expected, "{white} {more}");
    }
    let accounts = ["knight1", "knight2", "Knight1"].map(|name| format!("[White \"{name}\"] 1. {long} *"));
    assert_eq!(unique(&accounts), [0, 1]);
    let forfeits = ["A", "B", "A"].map(|event| format!("[Event \"{event}\"] [White \"Tal\"] 1-0"));
    assert_eq!(unique(&forfeits), [0, 1]);

    // These are not compared each with each, which would take minutes.
    let many: Vec<_> = (0..20_000).map(|number| format!("[White \"Player {number}\"] 1-0")).collect();
    assert_eq!(unique(&many).len(), many.len());
}

#[test]
fn a_game_that_the_same_players_repeat_is_no_copy() {
    for (first, second) in [
        ("[Round \"3.1\"]", "[Round \"3.2\"]"),
        ("[UTCTime \"20:15:03\"]", "[UTCTime \"20:16:40\"]"),
        ("[White \"Fritz\"] [Black \"Fritz 6\"]", "[White \"Fritz 6\"] [Black \"Fritz\"]"),
    ] {
        assert_eq!(unique(&[first, second, first].map(|tags| format!("{tags} 1. e4 1/2-1/2"))), [0, 1], "{first}");
    }
}

#[test]
fn the_copy_with_the_result_stays() {
    assert_eq!(unique(&["1. e4 *", "1. e4 1-0", "1. e4 *"].map(String::from)), [1]);
}

#[test]
fn no_note_is_lost_with_a_copy() {
    let games =
        ["1. e4 *", "1. d4 *", "1. e4 {mine} *", "1. e4 {mine} (1. c4) *", "1. e4 {yours} *", "1. e4 (1. c4) *"];
    assert_eq!(unique(&games.map(String::from)), [3, 1, 4]);
}

/// What a converter writes.
fn rewritten(text: &str) -> String {
    let mut reader = Reader::new(text.as_bytes());
    let mut written = String::new();
    while let Some(entry) = reader.next_entry() {
        match entry {
            Entry::Game(game) => written += &game.to_game().to_string(),
            Entry::Remark(remark) => write_remark(&remark, &mut written),
            Entry::LeftOut(_) | Entry::Fault(_) => {}
        }
    }
    written
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn any_name_finds_itself_and_any_date_reads_back(text in "[aJjß李é\u{308}_,.:'T ?/0-3-]{1,12}") {
        prop_assert!(text.trim().is_empty() || PlayerName::new(&text).matches(&text), "{:?}", text);
        if let Ok(date) = text.parse::<Date>() {
            prop_assert_eq!(date.to_string().parse::<Date>().unwrap(), date);
        }
    }

    #[test]
    fn remarks_read_back_and_make_no_game(tokens in prop::collection::vec(prop::sample::select(&[
        "{", "}", ";", "%", "\n", "\n\n", " ", "word", "1-0", "1. e4 ", "[", "[Event \"b\"]", "\u{1}", "é",
    ][..]), 0..20)) {
        let once = rewritten(&tokens.concat());
        prop_assert_eq!(rewritten(&once), once);
    }
}
