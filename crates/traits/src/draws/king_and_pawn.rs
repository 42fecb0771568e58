//! King and pawn against king, solved while compiling.
//!
//! White has the pawn. One set holds all the squares of the black king on which it loses, so the backward analysis
//! handles 64 positions at a time.

use gambol_board::{Square, SquareSet};

/// Whether a white pawn and king beat a bare king.
pub fn wins(pawn: Square, king: Square, enemy_king: Square, white_to_move: bool) -> bool {
    let [pawn, king, enemy_king] =
        [pawn, king, enemy_king].map(|square| if pawn.file() < 4 { square } else { square.flip_file() });
    let solved = &SOLVED[usize::from(pawn.file())][usize::from(pawn.rank().clamp(1, 6) - 1)];
    let losing = if white_to_move { &solved.white_to_move } else { &solved.black_to_move };
    SquareSet::from_bits(losing[king.index()]).contains(enemy_king)
}

/// For one square of the pawn, by the white king's square: where the black king loses.
#[derive(Clone, Copy)]
struct Losses {
    white_to_move: [u64; 64],
    black_to_move: [u64; 64],
}

const NO_LOSSES: Losses = Losses { white_to_move: [0; 64], black_to_move: [0; 64] };

/// By the pawn's file, a to d, and its rank, second to seventh.
static SOLVED: [[Losses; 6]; 4] = [solve_file(0), solve_file(1), solve_file(2), solve_file(3)];

/// A pawn only advances, so each of its squares depends on those ahead alone.
const fn solve_file(file: usize) -> [Losses; 6] {
    let mut solved = [NO_LOSSES; 6];
    let mut rank = 6;
    while rank > 0 {
        let pawn = 1 << (8 * rank + file);
        let mut king = 0;
        while king < 64 {
            solved[rank - 1].white_to_move[king] = lost_to_a_push(&solved, pawn, rank, king);
            king += 1;
        }
        while add_king_moves(&mut solved[rank - 1], pawn) {}
        rank -= 1;
    }
    solved
}

const fn lost_to_a_push(solved: &[Losses; 6], pawn: u64, rank: usize, king: usize) -> u64 {
    let stop = pawn << 8;
    if stop == 1 << king {
        return 0;
    }
    let losses = match rank {
        // A safe promotion wins: where a queen would stalemate, a rook or a waiting move does not.
        6 if KING_MOVES[king] & stop != 0 => !0,
        6 => !around(stop),
        1 => solved[1].black_to_move[king] | solved[2].black_to_move[king],
        _ => solved[rank].black_to_move[king],
    };
    losses & !stop
}

/// Takes one step back from the losses found so far, and tells whether that found more.
const fn add_king_moves(losses: &mut Losses, pawn: u64) -> bool {
    let pawn_attacks = sideways(pawn << 8);
    let mut found_more = false;
    let mut king = 0;
    while king < 64 {
        let mut lost = losses.white_to_move[king];
        let mut moves = KING_MOVES[king];
        while moves != 0 {
            lost |= losses.black_to_move[moves.trailing_zeros() as usize];
            moves &= moves - 1;
        }
        let free = if pawn == 1 << king { 0 } else { !(KING_MOVES[king] | 1 << king) };
        let unattacked = free & !pawn_attacks;
        losses.white_to_move[king] = lost & unattacked & !pawn;

        // Black loses if it has a move and none of them saves it. Taking the pawn does.
        let saving = unattacked & !losses.white_to_move[king];
        let lost = free & !pawn & around(unattacked) & !around(saving);
        found_more |= lost != losses.black_to_move[king];
        losses.black_to_move[king] = lost;
        king += 1;
    }
    found_more
}

const KING_MOVES: &[u64; 64] = &{
    let mut moves = [0; 64];
    let mut king = 0;
    while king < 64 {
        moves[king] = around(1 << king);
        king += 1;
    }
    moves
};

/// The squares one king move from any of these.
const fn around(squares: u64) -> u64 {
    let beside = sideways(squares);
    beside | (beside | squares) << 8 | (beside | squares) >> 8
}

const fn sideways(squares: u64) -> u64 {
    const OFF_A_FILE: u64 = !SquareSet::file(0).bits();
    squares << 1 & OFF_A_FILE | (squares & OFF_A_FILE) >> 1
}
