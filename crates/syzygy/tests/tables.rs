//! The tests marked `ignore` need every table of up to four pieces, in the folder that `SYZYGY_PATH` names, with
//! `expected.epd` beside them: `SYZYGY_PATH=... cargo test --release -p gambol-syzygy -- --ignored`.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use gambol_board::{Color, Game, Piece, PieceKind, Position, Setup, Square};
use gambol_eval::Rebel;
use gambol_formats::epd;
use gambol_search::{Limits, Searcher};
use gambol_syzygy::{Error, Syzygy};
use gambol_traits::{Evaluator, Tablebase, Wdl};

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
    let mut random = fastrand::Rng::with_seed(1);
    let random_position = || {
        let mut pieces = [Color::White, Color::Black, Color::ALL[random.usize(..2)], Color::ALL[random.usize(..2)]]
            .map(|color| (Square::ALL[random.usize(..64)], color, PieceKind::ALL[random.usize(..5)]));
        (pieces[0].2, pieces[1].2) = (PieceKind::King, PieceKind::King);
        position(&pieces, Color::ALL[random.usize(..2)]).filter(|position| position.count_moves() > 0)
    };
    for position in std::iter::repeat_with(random_position).flatten().take(1000) {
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
