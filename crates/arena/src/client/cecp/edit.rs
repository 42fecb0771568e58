//! Setting up a position in an engine that lacks `setboard`.
//!
//! `edit` only places pieces. The engine assumes every castling right that the placement allows, and no en passant
//! capture. Where that would be wrong, it is given an earlier position and the moves that lead from there.

use gambol_engine::board::{PieceKind, Setup, Square};
use gambol_engine::{Color, Game, Position};

/// A game that `edit` can start, and that ends in this position.
pub(super) fn lead_in(target: &Position) -> Game {
    let before_push = before_double_push(target);
    let start = before_push.as_ref().unwrap_or(target);
    let mut game = giving_up_castling(start).unwrap_or_else(|| Game::new(start.clone()));
    let mut moves = game.position().legal_moves().into_iter();
    if let Some(push) = moves.find(|&mv| game.position().after(mv).key() == target.key()) {
        let _ = game.play(push);
    }
    game
}

/// The lines that place the pieces.
pub(super) fn commands(position: &Position) -> Vec<String> {
    let pieces = |side| {
        let place = |square| Some(format!("{}{square}", position.piece_at(square)?.letter().to_ascii_uppercase()));
        position.by_color(side).into_iter().filter_map(place)
    };
    let mut lines = vec!["edit".to_owned(), "#".to_owned()];
    lines.extend(pieces(Color::White));
    lines.push("c".to_owned());
    lines.extend(pieces(Color::Black));
    lines.push(".".to_owned());
    lines
}

/// The position as an engine understands it after `edit`.
fn as_edited(position: &Position) -> Option<Position> {
    let mut setup = Setup::from(position);
    setup.infer_castling();
    setup.en_passant = None;
    Position::try_from(&setup).ok()
}

fn before_double_push(position: &Position) -> Option<Position> {
    let file = position.en_passant()?.file();
    let pusher = !position.side_to_move();
    let mut setup = Setup::from(position);
    let pawn = setup[Square::new(file, 3)?.relative_to(pusher)].take();
    setup[Square::new(file, 1)?.relative_to(pusher)] = pawn;
    setup.side_to_move = pusher;
    setup.en_passant = None;
    Position::try_from(&setup).ok()
}

/// If `edit` would grant a right that is lost: a move by each side, which brings the king or rook home.
fn giving_up_castling(target: &Position) -> Option<Game> {
    if as_edited(target)?.key() == target.key() {
        return None;
    }
    let after_reversible_moves = |position: Position| {
        let mut moves = position.legal_moves();
        moves.retain(|mv| !position.is_capture(mv) && position.moved_kind(mv) != PieceKind::Pawn);
        moves.into_iter().map(move |mv| (mv, position.after(mv)))
    };
    after_reversible_moves(target.clone()).find_map(|(first, between)| {
        after_reversible_moves(between).find_map(|(second, away)| {
            let mut game = Game::new(as_edited(&away)?);
            for out in [first, second] {
                let mut moves = game.position().legal_moves().into_iter();
                game.play(moves.find(|back| back.from() == out.to() && back.to() == out.from())?).ok()?;
            }
            (game.position().key() == target.key()).then_some(game)
        })
    })
}

#[test]
fn lost_castling_and_en_passant_are_conveyed_by_moves() {
    for (fen, plies) in [
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", 0),
        ("r3k2r/p6p/8/8/8/8/P6P/R3K2R w Q -", 2),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", 1),
        ("r3k2r/p6p/8/8/3pP3/8/P6P/R3K2R b k e3", 3),
    ] {
        let target: Position = fen.parse().unwrap();
        let game = lead_in(&target);
        assert_eq!(as_edited(game.start()).unwrap().key(), game.start().key(), "{fen}");
        assert_eq!((game.position().key(), game.moves().len()), (target.key(), plies), "{fen}");
    }
}
