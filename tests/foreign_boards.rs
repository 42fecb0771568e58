//! The cheap ways in to both evaluators take any board.

#![cfg(all(feature = "neural", feature = "rebel"))]

use gambol::{Color, Fault, Neural, Placement, PlacementError, Rebel, Square};

/// Two kings and mostly few other pieces, since it is the rules for endings that look at squares and tables.
fn strewn(random: &mut fastrand::Rng) -> [u8; 64] {
    let mut letters = [b'.'; 64];
    let most = if random.u8(..8) == 0 { 40 } else { 4 };
    let choice: &[u8] = random.choice([&b"PPPNBRQpppnbrq"[..], b"Pp", b"QQQQq", b"PBNpbnKx"]).unwrap();
    for _ in 0..random.usize(..=most) {
        letters[random.usize(..64)] = choice[random.usize(..choice.len())];
    }
    letters[random.usize(..64)] = b'K';
    letters[random.usize(..64)] = b'k';
    letters
}

#[test]
fn a_board_is_refused_as_by_placement_unless_only_the_waiting_side_is_in_check() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut rebel = Rebel::new();
    let mut neural = Neural::new();
    let mut seen = [0; 3];
    for _ in 0..200_000 {
        let letters = strewn(&mut random);
        let mover = Color::ALL[random.usize(..2)];
        let scores = [rebel.score_letters(mover, &letters), neural.score_letters(mover, &letters)];
        let centipawns = scores.map(|score| score.map(gambol::Score::centipawns));
        let board = String::from_utf8_lossy(&letters);
        assert!(centipawns.iter().flatten().all(|centipawns| centipawns.abs() <= 20_000), "{board}");
        match Placement::from_letters(mover, &letters) {
            Ok(placement) => {
                assert_eq!(centipawns[0], Ok(rebel.assess(&placement).centipawns()), "{board}");
                assert_eq!(scores[1], Ok(neural.assess(&placement)), "{board}");
                seen[0] += 1;
            }
            Err(PlacementError::Impossible(Fault::WaitingSideInCheck(_))) => {
                assert!(scores.iter().all(Result::is_ok), "{board}");
                seen[1] += 1;
            }
            Err(cause) => {
                assert_eq!(scores, [Err(cause); 2], "{board}");
                seen[2] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 10_000), "{seen:?}");
}

#[test]
fn letters_run_from_a1_and_an_unknown_one_is_named() {
    let mut letters = *b"R...K...PP      \0\0N\0\0\0\0\0.......B........q...........pp.....rk.nb";
    let same = "3rk1nb/4pp2/q7/8/7B/2N5/PP6/R3K3 b -".parse();
    assert_eq!(Placement::from_letters(Color::Black, &letters).ok(), Some(same.unwrap()));
    letters[Square::G5.index()] = 0xd0;
    assert_eq!(Placement::from_letters(Color::Black, &letters), Err(PlacementError::UnknownCode(Square::G5)));
}
