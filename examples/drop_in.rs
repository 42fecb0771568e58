//! Drops the evaluators into a small alpha-beta search on another library's board. At equal time, Rebel plays that
//! search's own material and square tables, and then the network plays Rebel.
//!
//! `cargo run --release --example drop_in [GAMES] [MILLISECONDS]`

use std::time::{Duration, Instant};

use cozy_chess::{Board, Color, GameStatus, Move, Piece};
use gambol::{Neural, Rebel, Score};

const MATE: i32 = 30_000;
const VALUES: [i32; 6] = [100, 320, 330, 500, 950, 0];

/// All that it takes.
fn bitboards(board: &Board) -> (gambol::Color, [u64; 2], [u64; 6]) {
    let side = gambol::Color::ALL[board.side_to_move() as usize];
    let colors = Color::ALL.map(|color| board.colors(color).0);
    let kinds = Piece::ALL.map(|kind| board.pieces(kind).0);
    (side, colors, kinds)
}

/// Pawns advance, pieces seek the centre, and the king shelters until the queens are gone.
fn square_tables(board: &Board) -> i32 {
    let has_queens = !board.pieces(Piece::Queen).is_empty();
    let value = |color: Color, kind: Piece, square: cozy_chess::Square| {
        let file = square.file() as i32;
        let rank = square.rank().relative_to(color) as i32;
        let inward = file.min(7 - file);
        let centre = file.min(7 - file) + rank.min(7 - rank);
        VALUES[kind as usize]
            + match kind {
                Piece::Pawn => (rank - 1) * (rank + inward),
                Piece::Knight => 9 * centre + 2 * rank,
                Piece::Bishop => 5 * centre,
                Piece::Rook => 3 * inward + 15 * i32::from(rank == 6),
                Piece::Queen => 2 * centre,
                Piece::King if has_queens => -20 * rank - 10 * (inward - 1).abs(),
                Piece::King => 10 * centre,
            }
    };
    let of_kind = |color, kind| board.colored_pieces(color, kind).into_iter().map(move |at| value(color, kind, at));
    let total = |color| Piece::ALL.into_iter().flat_map(|kind| of_kind(color, kind)).sum::<i32>();
    total(board.side_to_move()) - total(!board.side_to_move())
}

/// Captures first, the dearest victim by the cheapest piece.
fn moves(board: &Board, only_captures: bool) -> Vec<Move> {
    let mut moves = Vec::with_capacity(48);
    let enemies = board.colors(!board.side_to_move());
    board.generate_moves(|of_piece| {
        moves.extend(of_piece.into_iter().filter(|mv| !only_captures || enemies.has(mv.to)));
        false
    });
    let kind = |square| board.piece_on(square).map_or(0, |kind| kind as i32);
    moves.sort_by_key(|mv| if enemies.has(mv.to) { kind(mv.from) - 8 * kind(mv.to) - 8 } else { 0 });
    moves
}

type Evaluate<'a> = dyn FnMut(&Board) -> i32 + 'a;

struct Search<'a, 'b> {
    evaluate: &'a mut Evaluate<'b>,
    keys: Vec<u64>,
    deadline: Instant,
    nodes: u64,
}

impl Search<'_, '_> {
    /// Gives nothing once the time is up.
    fn value(&mut self, board: &Board, depth: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(64) && Instant::now() > self.deadline {
            return None;
        } else if self.keys.iter().rev().take(board.halfmove_clock().into()).any(|&key| key == board.hash()) {
            return Some(0);
        }
        let is_quiescent = depth <= 0 && board.checkers().is_empty();
        if is_quiescent {
            alpha = alpha.max((self.evaluate)(board));
        }
        let moves = if alpha < beta { moves(board, is_quiescent) } else { return Some(alpha) };
        if moves.is_empty() && !is_quiescent {
            return Some(if board.checkers().is_empty() { 0 } else { self.keys.len() as i32 - MATE });
        }
        for mv in moves {
            alpha = alpha.max(self.value_of(board, mv, depth, alpha, beta)?);
            if alpha >= beta {
                break;
            }
        }
        Some(alpha)
    }

    fn value_of(&mut self, board: &Board, mv: Move, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let mut next = board.clone();
        next.play_unchecked(mv);
        self.keys.push(board.hash());
        let value = self.value(&next, depth - 1, -beta, -alpha);
        self.keys.pop();
        value.map(|value| -value)
    }

    fn best_move(&mut self, board: &Board) -> Move {
        let mut moves = moves(board, false);
        for depth in 1..64 {
            let mut alpha = -MATE;
            for index in 0..moves.len() {
                let Some(value) = self.value_of(board, moves[index], depth, alpha, MATE) else { return moves[0] };
                if value > alpha {
                    alpha = value;
                    moves[..=index].rotate_right(1);
                }
            }
        }
        moves[0]
    }
}

/// The first player's share of the point. Each opening is six moves drawn by its number.
fn play(opening: u64, firsts_side: Color, time: Duration, players: &mut [&mut Evaluate; 2]) -> f64 {
    let mut board = Board::default();
    let mut keys = Vec::new();
    let mut random = fastrand::Rng::with_seed(opening);
    while board.status() == GameStatus::Ongoing && keys.iter().filter(|&&key| key == board.hash()).count() < 2 {
        let evaluate = &mut *players[usize::from(board.side_to_move() != firsts_side)];
        let drawn = if keys.len() < 6 { random.choice(moves(&board, false)) } else { None };
        let mv = match drawn {
            Some(mv) => mv,
            None => {
                Search { evaluate, keys: keys.clone(), deadline: Instant::now() + time, nodes: 0 }.best_move(&board)
            }
        };
        keys.push(board.hash());
        board.play(mv);
    }
    if board.status() == GameStatus::Won { f64::from(board.side_to_move() != firsts_side) } else { 0.5 }
}

fn contest(title: &str, pairs: u64, time: Duration, mut players: [&mut Evaluate; 2]) {
    let mut pair = |opening| Color::ALL.map(|side| play(opening, side, time, &mut players)).iter().sum::<f64>() / 2.0;
    let shares: Vec<f64> = (0..pairs).map(&mut pair).collect();
    let mean = shares.iter().sum::<f64>() / pairs as f64;
    let margin = 1.96 * shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>().sqrt() / pairs as f64;
    let elo = |share: f64| -400.0 * (1.0 / share.clamp(0.001, 0.999) - 1.0).log10();
    let percent = 100.0 * mean;
    let low = elo(mean - margin);
    let high = elo(mean + margin);
    println!("{title}: {} games, {percent:.1}%, Elo {:+.0} [{low:+.0}, {high:+.0}]", 2 * pairs, elo(mean));
}

fn main() -> Result<(), std::num::ParseIntError> {
    let argument = |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse::<u64>());
    let pairs = argument(1, 100)?.div_ceil(2);
    let time = Duration::from_millis(argument(2, 10)?);
    let mut rebel = Rebel::new();
    let mut neural = Neural::new();
    let mut by_rebel = |board: &Board| {
        let (side, colors, kinds) = bitboards(board);
        rebel.score_bitboards(side, &colors, &kinds).map_or(0, Score::centipawns)
    };
    let mut by_network = |board: &Board| {
        let (side, colors, kinds) = bitboards(board);
        neural.score_bitboards(side, &colors, &kinds).map_or(0, Score::centipawns)
    };
    contest("Rebel against the square tables", pairs, time, [&mut by_rebel, &mut square_tables]);
    contest("The network against Rebel", pairs, time, [&mut by_network, &mut by_rebel]);
    Ok(())
}
