//! What the fuzz targets share.

pub mod protocol;

use arbitrary::Unstructured;
use gambol_board::{Color, Piece, PieceKind, Position, Setup, Square, SquareSet};
use gambol_formats::book::Book;

/// A Chess960 start, or pieces scattered as no game would leave them; then a few moves.
pub fn position(bytes: &mut Unstructured) -> Option<Position> {
    let mut position = match bytes.arbitrary::<u16>().ok()? {
        number @ ..0x4000 => Position::chess960(u32::from(number) % 960)?,
        pieces => scattered(bytes, pieces % 31)?,
    };
    for _ in 0..bytes.int_in_range(0..=24).ok()? {
        let Ok(&mv) = bytes.choose(&position.legal_moves()) else { break };
        position.play_unchecked(mv);
    }
    Some(position)
}

fn scattered(bytes: &mut Unstructured, pieces: u16) -> Option<Position> {
    let mut setup = Setup::default();
    for _ in 0..pieces {
        let piece = Piece::new(*bytes.choose(&Color::ALL).ok()?, *bytes.choose(&PieceKind::ALL[..5]).ok()?);
        setup[*bytes.choose(&Square::ALL).ok()?] = Some(piece);
    }
    for side in Color::ALL {
        setup[*bytes.choose(&Square::ALL).ok()?] = Some(Piece::new(side, PieceKind::King));
    }
    setup.side_to_move = *bytes.choose(&Color::ALL).ok()?;
    setup.castling_rooks = SquareSet::from_bits(u64::from(bytes.arbitrary::<u16>().ok()?).rotate_right(8));
    setup.en_passant = Square::from_index(bytes.int_in_range(0..=64).ok()?);
    Position::try_from(&setup).ok()
}

/// An error must say something, on one line, and be safe to show on a terminal.
pub fn check_message(error: impl ToString) {
    let message = error.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// Follows a book from the start: all its moves are legal, and it chooses only among those with a weight.
pub fn check_book(book: &Book) {
    book.faults().iter().for_each(check_message);
    let mut position = Position::start();
    for seed in 0..12 {
        let (known, chosen) = (book.probe(&position), book.choose(&position, seed));
        assert!(known.iter().all(|known| position.is_legal(known.mv)));
        known.iter().map(|known| known.details()).for_each(check_message);
        let mut weighted = known.iter().filter(|known| known.weight > 0);
        assert_eq!(
            chosen,
            weighted.clone().find(|known| Some(known.mv) == chosen).or(weighted.next()).map(|known| known.mv)
        );
        let Some(mv) = chosen else { break };
        position.play_unchecked(mv);
    }
}
