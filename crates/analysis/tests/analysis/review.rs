use gambol_analysis::review::{Mistake, Review};
use gambol_engine::formats::pgn;
use gambol_engine::{Color, Line, Request, Score};

use crate::engines::{saying, searching};

fn review(text: &str) -> (pgn::Game, Review) {
    let game: pgn::Game = text.parse().unwrap();
    let review = Review::of(&game.replay().unwrap(), &mut searching(), &Request::to_depth(7), || {}).unwrap();
    (game, review)
}

/// The review of one move, by an engine that gives these lines and scores before it and after it.
fn judge(fen: &str, played: &str, opinions: [(&'static str, Score); 2]) -> Review {
    let mut session = saying(move |game, _| {
        let ((line, score), mut position) = (opinions[game.moves().len()], game.position().clone());
        let moves =
            line.split(' ').map(|text| position.parse_move(text).inspect(|&mv| position.play_unchecked(mv)).unwrap());
        Line::new(moves.collect(), score, 1)
    });
    let game: pgn::Game = format!("[FEN \"{fen}\"] {played} *").parse().unwrap();
    Review::of(&game.replay().unwrap(), &mut session, &Request::to_depth(1), || {}).unwrap()
}

#[test]
fn a_mistake_is_graded_by_the_chances_that_it_loses() {
    for (centipawns, summary) in [
        (40, "0 inaccuracies, 0 mistakes, 0 blunders"),
        (45, "1 inaccuracy, 0 mistakes, 0 blunders"),
        (90, "0 inaccuracies, 1 mistake, 0 blunders"),
        (135, "0 inaccuracies, 0 mistakes, 1 blunder"),
    ] {
        let opinions = [("Ke2", Score::ZERO), ("Ke7", Score::from_centipawns(centipawns))];
        let review = judge("4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 1", "Kf2", opinions);
        assert!(review.summary(Color::White).unwrap().ends_with(summary), "{centipawns}: {review:?}");
        assert_eq!((review.scores()[1].centipawns(), &review.moves()[0].reason), (-centipawns, &None));
    }
}

#[test]
fn a_mate_that_is_missed_is_named() {
    for (played, best, plies, reason) in [
        ("Qf7", "Qf8#", 1, "It gives stalemate."),
        ("Qf2", "Qf8#", 1, "It misses mate by Qf8#."),
        ("Qf2", "Qf6+ Kg8 Qg7#", 3, "It misses mate in 2, beginning with Qf6+."),
    ] {
        let opinions = [(best, Score::mate_in_plies(plies)), ("Kg8", Score::ZERO)];
        let review = judge("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", played, opinions);
        assert_eq!(review.moves()[0].reason.as_deref(), Some(reason));
    }
}

#[test]
fn material_that_is_lost_or_missed_is_named() {
    let (pawn, fork, skewer) = ("4k3/8/8/3p4/8/2N5/8/4K3", "r3k3/7p/8/3N4/8/8/8/4K3", "r3k3/7p/8/8/8/8/8/4K1R1");
    let loose = "4k3/7p/8/1b1N4/8/8/8/4K3";
    for (board, mover, played, best, reply, reason) in [
        (pawn, 'w', "Ne4", "Ke2", "dxe4 Ke2", "It leaves the knight on e4 hanging to dxe4."),
        (pawn, 'w', "Ke2", "Nxd5 Kd7", "d4", "It misses Nxd5, which wins the pawn on d5."),
        (loose, 'b', "h6", "Kd7", "Nc7+ Kd7 Nxb5 Kc6", "It allows Nc7+, which forks the bishop on b5 and the king."),
        (fork, 'b', "h6", "Kd7", "Nc7+ Kd7 Nxa8 Kc6", "It allows Nc7+, which forks the rook on a8 and the king."),
        (fork, 'w', "Ke2", "Nc7+ Kd7 Nxa8 Kc6", "Kd7", "It misses Nc7+, which forks the rook on a8 and the king."),
        (skewer, 'b', "h6", "Kd7", "Rg8+ Kd7 Rxa8 Kc6", "It loses material to 2. Rg8+ Kd7 3. Rxa8."),
        (skewer, 'w', "Ke2", "Rg8+ Kd7 Rxa8 Kc6", "Kd7", "It misses the win of material by 1. Rg8+ Kd7 2. Rxa8."),
    ] {
        let opinions = [(best, Score::ZERO), (reply, Score::from_centipawns(300))];
        let review = judge(&format!("{board} {mover} - - 0 1"), played, opinions);
        assert_eq!(review.moves()[0].reason.as_deref(), Some(reason));
    }
}

#[test]
fn a_blunder_gets_the_reason_that_a_player_would_give() {
    for (game, ply, words) in [
        ("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0", 5, "allows mate by Qxf7#"),
        ("1. e4 e5 2. Nf3 Qh4 3. Nxh4 *", 3, "queen on h4"),
        ("[FEN \"r3k3/pp3ppp/n7/3N4/8/8/PPP2PPP/4K3 b - - 0 1\"] 1... Nb8 2. Nc7+ *", 0, "fork"),
    ] {
        let verdict = review(game).1.moves()[ply].clone();
        assert_eq!(verdict.mistake, Some(Mistake::Blunder), "{game}");
        assert!(verdict.reason.as_ref().is_some_and(|reason| reason.contains(words)), "{verdict:?}");
    }
}

#[test]
fn the_worse_player_has_the_lower_accuracy_and_old_notes_stay() {
    let (mut game, review) = review("1. e4 {[%eval 9.99] mine} e5 2. Qh5 Nc6 3. Bc4 Nf6 $1 4. Qxf7# 1-0");
    assert!(review.accuracy(Color::White).unwrap() > review.accuracy(Color::Black).unwrap() + 20.0);
    assert_eq!(review.count(Color::Black, Mistake::Blunder), 1);
    assert!(review.opening().is_some());
    review.annotate(&mut game);
    let text = game.to_string().replace('\n', " ");
    assert!(["[%eval 9.99] mine", "Nf6 $1"].iter().all(|kept| text.contains(kept)), "{text}");
}

#[test]
fn notes_are_added_once_and_credited_beside_the_earlier_annotator() {
    for (earlier, kept) in [("?", ""), ("Someone", "Someone; ")] {
        let (mut game, review) =
            review(&format!("[Annotator \"{earlier}\"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"));
        review.annotate(&mut game);
        assert!(game.tag("Annotator").unwrap().starts_with(&format!("{kept}Gambol")), "{game}");
        assert!(game.main_line.nodes[5].comments.concat().contains("Blunder. It allows mate by Qxf7#."), "{game}");
        let once = game.to_string();
        review.annotate(&mut game);
        assert_eq!(game.to_string(), once);
    }
}

#[test]
fn a_quiet_mistake_is_blamed_on_what_it_spoils() {
    let opinions = [("h3 h6", Score::ZERO), ("h6 h3", Score::from_centipawns(100))];
    for (played, reason) in [("Nh1", Some("It leaves the pieces less active.")), ("Ne4", None)] {
        let review = judge("2r3k1/5ppp/8/8/8/6N1/5PPP/R5K1 w - - 0 1", played, opinions);
        assert_eq!(review.moves()[0].reason.as_deref(), reason);
    }
}
