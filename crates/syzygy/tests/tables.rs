//! The tests marked `ignore` need every table of up to four pieces, in the folder that `SYZYGY_PATH` names, with
//! `expected.epd` beside them: `SYZYGY_PATH=... cargo test --release -p gambol-syzygy -- --ignored`.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use gambol_board::{Color, Game, Piece, PieceKind, Placement, Position, Setup, Square};
use gambol_eval::Rebel;
use gambol_formats::epd;
use gambol_search::{Limits, Searcher};
use gambol_syzygy::{Error, Syzygy};
use gambol_traits::{Evaluator, Tablebase, Wdl, draws};

fn folder() -> PathBuf {
    std::env::var_os("SYZYGY_PATH").expect("SYZYGY_PATH names the tables").into()
}

fn position(pieces: &[(Square, Color, PieceKind)], side: Color) -> Option<Position> {
    let mut setup = Setup::default();
    for &(square, color, kind) in pieces {
        setup[square] = Some(Piece::new(color, kind));
    }
    setup.side_to_move = side;
    Position::try_from(&setup).ok().filter(|position| position.occupied().len() as usize == pieces.len())
}

fn copies(names: &[&str], into: &str) -> (tempfile::TempDir, PathBuf) {
    let parent = tempfile::tempdir().unwrap();
    let copy = parent.path().join(into);
    fs::create_dir(&copy).unwrap();
    for name in names {
        fs::write(copy.join(name), fs::read(folder().join(name)).unwrap()).unwrap();
    }
    (parent, copy)
}

#[test]
fn a_folder_without_sound_tables_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(Syzygy::open([folder.path().join("none")]), Err(Error::Io(..))));
    fs::write(folder.path().join("KvKQ.rtbw"), [0; 80]).unwrap();
    assert!(matches!(Syzygy::open([folder.path()]), Err(Error::NoTables(_))));
    fs::write(folder.path().join("KQvK.rtbw"), [0; 80]).unwrap();
    assert!(Syzygy::open([folder.path()]).unwrap_err().to_string().ends_with("KQvK.rtbw is cut off or damaged"));
}

/// A whole table in which White always wins, and Black to move always loses.
fn constant_table() -> Vec<u8> {
    let mut bytes = vec![0x71, 0xe8, 0x23, 0x5d, 1, 0, 0x66, 0x55, 0xee, 0, 0x80, 4, 0x80, 0];
    bytes.resize(64, 0);
    bytes.resize(80, 0xc5);
    bytes
}

#[test]
fn a_download_that_stopped_is_left_out_and_a_file_that_vanishes_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let mut blank_at_its_end = constant_table();
    blank_at_its_end[40..].fill(0);
    fs::write(folder.path().join("KQvK.rtbw"), constant_table()).unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), blank_at_its_end).unwrap();
    let tables = Syzygy::open([folder.path()]).unwrap();
    assert!(matches!(tables.faults(), [Error::Damaged(path)] if path.ends_with("KRvK.rtbw")));

    let position = "8/8/8/8/8/2k5/8/KQ6 w".parse().unwrap();
    fs::remove_file(folder.path().join("KQvK.rtbw")).unwrap();
    assert_eq!(tables.value(&position), None);
    assert!(matches!(&tables.take_faults()[..], [fault] if fault.contains("KQvK.rtbw")));
    fs::write(folder.path().join("KQvK.rtbw"), constant_table()).unwrap();
    assert_eq!(tables.value(&position), Some(2));
}

#[test]
#[ignore = "needs tables"]
fn the_published_answers_match() {
    let (tables, mut checked) = (Syzygy::open([folder()]).unwrap(), 0);
    assert!(tables.faults().is_empty(), "{:?}", tables.faults());
    for record in epd::Reader::new(fs::File::open(folder().join("expected.epd")).unwrap()).map(Result::unwrap) {
        let (position, answer) = (record.position(), |name| record.operand(name).unwrap().parse().ok());
        if position.occupied().len() <= 4 {
            assert_eq!(
                (tables.value(position), tables.distance_to_zero(position)),
                (answer("wdl"), answer("dtz")),
                "{record}"
            );
            checked += 1;
        }
    }
    assert!(checked >= 100, "{checked}");
}

#[test]
#[ignore = "needs tables"]
fn a_shallow_search_never_gives_the_result_away() {
    let (tables, mut searcher) = (Arc::new(Syzygy::open([folder()]).unwrap()), Searcher::new(Rebel::new()));
    searcher.set_tablebase(Some(tables.clone()));
    for position in random_endings().take(1000) {
        let report = searcher.search(&Game::new(position.clone()), &Limits::new().depth(2));
        let after = tables.value(&position.after(report.best_move().unwrap())).unwrap();
        assert_eq!(Some(-after), tables.value(&position), "{position}");
        assert!(report.tablebase_hits() > 0);
    }
}

#[test]
#[ignore = "needs tables"]
fn the_evaluator_knows_every_king_and_pawn_ending() {
    let (tables, mut rebel, mut checked) = (Syzygy::open([folder()]).unwrap(), Rebel::new(), 0);
    for index in 0..4 << 18 {
        let [pawn, king, enemy] = [0, 6, 12].map(|shift| Square::ALL[index >> shift & 63]);
        let (owner, mover) = (Color::ALL[index >> 18 & 1], Color::ALL[index >> 19]);
        let pieces = [(pawn, owner, PieceKind::Pawn), (king, owner, PieceKind::King), (enemy, !owner, PieceKind::King)];
        let Some(position) = position(&pieces, mover) else { continue };
        assert_eq!(
            Some(2 * rebel.evaluate(&position).score().centipawns().signum()),
            tables.value(&position),
            "{position}"
        );
        checked += 1;
    }
    assert_eq!(checked, 2 * 331_352);
}

#[test]
#[ignore = "needs tables"]
fn the_fifty_move_rule_is_respected_at_the_root() {
    let tables = Syzygy::open([folder()]).unwrap();
    let verdict = |clock| {
        tables.probe_root(&Game::new(format!("8/8/8/3k4/8/8/8/R3K3 w - - {clock} 90").parse().unwrap())).unwrap()
    };
    assert_eq!([0, 70, 90].map(|clock| verdict(clock).wdl), [Wdl::Win, Wdl::Win, Wdl::Draw]);
    assert!(verdict(70).moves.len() < verdict(0).moves.len());
}

#[test]
#[ignore = "needs tables"]
fn a_cut_off_table_and_a_colon_cost_only_that_table() {
    let (_parent, copy) = copies(&["KQvK.rtbw", "KRvKN.rtbw"], if cfg!(unix) { "a:b" } else { "ab" });
    let whole = fs::read(copy.join("KRvKN.rtbw")).unwrap();
    fs::write(copy.join("KRvKN.rtbw"), &whole[..whole.len() - 64]).unwrap();
    let tables = Syzygy::open([&copy]).unwrap();
    assert!(matches!(tables.faults(), [Error::Damaged(_)]));
    assert_eq!((tables.max_men(), tables.value(&"8/8/8/8/8/2k5/8/KQ6 w".parse().unwrap())), (3, Some(2)));
}

#[test]
#[ignore = "needs tables"]
fn two_sets_of_tables_can_change_places_under_two_threads() {
    let (_parent, copy) = copies(&["KQvK.rtbw", "KRvK.rtbw"], "few");
    let sets = [folder(), copy].map(|folder| Arc::new(Syzygy::open([folder]).unwrap()));
    let (mut searcher, game) = (Searcher::new(Rebel::new()), Game::new("8/8/8/3k4/8/1p6/1r6/QK6 w".parse().unwrap()));
    searcher.set_threads(2).unwrap();
    for tables in sets.iter().cycle().take(6) {
        searcher.set_tablebase(Some(tables.clone()));
        assert!(searcher.search(&game, &Limits::new().depth(9)).tablebase_hits() > 0);
    }
}

#[test]
#[ignore = "needs tables"]
fn a_missing_or_shortened_file_costs_only_its_own_probes() {
    let (_parent, copy) = copies(&["KQvK.rtbw", "KRvK.rtbw", "KQvKR.rtbw"], "few");
    let (tables, position) = (Syzygy::open([&copy]).unwrap(), "7K/3r4/1k6/8/8/8/8/2Q5 w".parse::<Position>().unwrap());
    assert_eq!((tables.probe_root(&position.clone().into()), tables.value(&position)), (None, Some(2)));
    fs::File::options().write(true).open(copy.join("KQvKR.rtbw")).unwrap().set_len(100).unwrap();
    assert_eq!((tables.value(&position), tables.value(&"8/8/8/8/8/2k5/8/KQ6 w".parse().unwrap())), (None, Some(2)));
    assert!(matches!(&tables.take_faults()[..], [fault] if fault.ends_with("KQvKR.rtbw is cut off or damaged")));
    assert_eq!((tables.value(&position), tables.take_faults()), (None, vec![]));
}

#[test]
#[ignore = "needs tables"]
fn no_damage_makes_a_probe_panic() {
    let names = ["KPvKP.rtbw", "KPvKP.rtbz", "KRvKN.rtbw", "KRvKN.rtbz", "KRvK.rtbw"];
    let ((_parent, copy), mut random, mut answers) = (copies(&names, "few"), fastrand::Rng::with_seed(1), 0);
    for name in names.repeat(60) {
        let whole = fs::read(copy.join(name)).unwrap();
        let (mut damaged, reach) = (whole.clone(), whole.len().min(16 << random.u32(..14)));
        damaged[random.usize(..reach)] = random.u8(..);
        fs::write(copy.join(name), damaged).unwrap();
        let tables = Syzygy::open([&copy]).unwrap();
        for fen in ["8/2k3p1/8/8/8/8/1P2K3/8 w", "8/8/1n6/8/4K3/8/k7/4R3 w", "8/8/8/3k4/8/8/8/R3K3 b"] {
            answers += usize::from(tables.value(&fen.parse().unwrap()).is_some());
            tables.probe_root(&Game::new(fen.parse().unwrap()));
        }
        fs::write(copy.join(name), whole).unwrap();
    }
    assert!(answers > 600, "{answers}");
}

#[test]
#[ignore = "needs tables"]
fn several_lines_show_the_lesser_moves_after_the_best() {
    let mut searcher = Searcher::new(Rebel::new());
    searcher.set_tablebase(Some(Arc::new(Syzygy::open([folder()]).unwrap())));
    let game = Game::new("8/8/4k3/8/8/4K3/4P3/8 w".parse().unwrap());
    let report = searcher.search(&game, &Limits::new().depth(5).multi_pv(9));
    let signs: Vec<_> = report.lines().iter().map(|line| line.score().centipawns().signum()).collect();
    assert_eq!(signs, [1, 1, 1, 0, 0, 0, 0]);
}

/// Kings and two more men of any kind and colour, with a move to make.
fn random_endings() -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(1);
    let attempt = move || {
        let mut pieces = [Color::White, Color::Black, Color::ALL[random.usize(..2)], Color::ALL[random.usize(..2)]]
            .map(|color| (Square::ALL[random.usize(..64)], color, PieceKind::ALL[random.usize(..5)]));
        pieces[0].2 = PieceKind::King;
        pieces[1].2 = PieceKind::King;
        position(&pieces, Color::ALL[random.usize(..2)]).filter(|position| position.count_moves() > 0)
    };
    std::iter::repeat_with(attempt).flatten()
}

#[test]
#[ignore = "needs tables"]
fn the_known_draws_are_seldom_wins() {
    let tables = Syzygy::open([folder()]).unwrap();
    let mut counts = std::collections::BTreeMap::<_, (u32, Vec<_>)>::new();
    // Tactics are the search's business.
    for position in random_endings().take(3_000_000).filter(|position| !position.is_check()) {
        let Some(draw) = draws::recognise(&Placement::from(&position)) else { continue };
        let value = tables.value(&position).unwrap();
        let winner = if value > 0 { position.side_to_move() } else { !position.side_to_move() };
        let (all, wins) = counts.entry(draw.name).or_default();
        *all += 1;
        if value != 0 && draw.share(winner) < draws::WHOLE {
            wins.push(position);
        }
    }
    assert!(tables.take_faults().is_empty());
    assert!(counts.len() >= 6, "{:?}", counts.keys());
    for (name, (all, wins)) in counts {
        assert!(20 * wins.len() as u32 <= all, "{name}: of {all}, these are won: {wins:?}");
    }
}

#[test]
#[ignore = "needs tables"]
fn a_gap_in_a_download_is_named_when_a_probe_meets_it() {
    let (_parent, copy) = copies(&["KRvKN.rtbw", "KRvK.rtbw", "KNvK.rtbw"], "few");
    let mut bytes = fs::read(copy.join("KRvKN.rtbw")).unwrap();
    let length = bytes.len();
    bytes[length / 2..length - 4096].fill(0);
    fs::write(copy.join("KRvKN.rtbw"), bytes).unwrap();
    let tables = Syzygy::open([&copy]).unwrap();
    assert_eq!(tables.value(&"8/8/n6k/8/8/1R6/3K4/8 b".parse().unwrap()), None);
    assert_eq!(tables.take_faults().len(), 1);
}

/// The game after the winner's best move and a reply have twice been played and taken back, if they can be.
fn after_shuffling(tables: &Syzygy, start: &Position) -> Option<Game> {
    let distance = |mv: &_| tables.distance_to_zero(&start.after(*mv)).filter(|&dtz| dtz < 0);
    let best = start.legal_moves().into_iter().filter(|mv| distance(mv).is_some()).max_by_key(distance)?;
    let reply = *start.after(best).legal_moves().first()?;
    let squares =
        [(best.from(), best.to()), (reply.from(), reply.to()), (best.to(), best.from()), (reply.to(), reply.from())];
    // The game starts after the best move, so that only its position would stand for the third time.
    let mut game = Game::new(start.after(best));
    for &(from, to) in squares.iter().cycle().skip(1).take(7) {
        game.play(game.position().find_move(from, to, None)?).ok()?;
    }
    (game.position().key() == start.key()).then_some(game)
}

#[test]
#[ignore = "needs tables"]
fn a_won_ending_is_won_whatever_has_stood_twice() {
    let tables = Syzygy::open([folder()]).unwrap();
    let is_long_win = |position: &Position| tables.distance_to_zero(position).is_some_and(|dtz| (5..50).contains(&dtz));
    let mut wins = 0;
    for mut game in random_endings().filter(is_long_win).filter_map(|start| after_shuffling(&tables, &start)).take(100)
    {
        let start = game.position().to_string();
        if tables.probe_root(&game).unwrap().wdl != Wdl::Win {
            continue;
        }
        while game.position().halfmove_clock() > 0 && game.outcome().is_none() {
            let verdict = tables.probe_root(&game).unwrap();
            assert_eq!(verdict.wdl, Wdl::Win, "{start}: {:?}", game.moves().collect::<Vec<_>>());
            game.play(verdict.moves[0]).unwrap();
            // The loser repeats when it can, and otherwise holds out longest.
            let resistance = |&mv: &_| {
                let next = game.position().after(mv);
                (game.repeatable_keys().filter(|&key| key == next.key()).count(), tables.distance_to_zero(&next))
            };
            if let Some(reply) = game.position().legal_moves().into_iter().max_by_key(resistance)
                && game.position().halfmove_clock() > 0
            {
                assert_eq!(game.claimable_draw(), None, "{start}");
                game.play(reply).unwrap();
                assert_eq!(game.claimable_draw(), None, "{start}");
            }
        }
        wins += 1;
    }
    assert!(wins >= 90, "{wins}");
}

#[test]
#[ignore = "needs tables"]
fn the_loser_takes_a_third_repetition() {
    let mut game = Game::new("8/7k/8/5K2/8/R7/8/8 w - - 1 1".parse().unwrap());
    for text in "Kg4 Kh6 Kf5 Kh7 Kg4 Kh6 Kf5".split(' ') {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    let verdict = Syzygy::open([folder()]).unwrap().probe_root(&game).unwrap();
    assert_eq!((verdict.wdl, verdict.moves), (Wdl::Draw, vec![game.position().parse_move("Kh7").unwrap()]));
}
