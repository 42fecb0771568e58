//! Why a move is bad, in a player's words. Each reason is checked on the board and against the engine's line.

use gambol_board::{Color, Move, Notation, PieceKind, Position, Square, SquareSet, attacks};
use gambol_eval::{Placement, Rebel};
use gambol_traits::Score;

use gambol_engine::text::numbered;

const PAWN: i32 = 100;
/// A line is trusted this far.
const PLIES: usize = 8;
/// The least that a part of the position must lose to be blamed.
const SPOILT_CENTIPAWNS: f64 = 25.0;

/// Rebel's groups of terms, each with what it means for the mover's own share to fall and for the opponent's to rise.
const PARTS: [(&str, &str, &str); 5] = [
    ("king attack", "It eases the pressure on the enemy king.", "It makes the king less safe."),
    ("pawn structure", "It weakens the pawn structure.", "It improves the opponent's pawn structure."),
    (
        "passed pawns",
        "It gives up the promise of a passed pawn.",
        "It gives the opponent's passed pawns better prospects.",
    ),
    ("mobility", "It leaves the pieces less active.", "It frees the opponent's pieces."),
    ("space", "It gives up space.", "It gives the opponent more space."),
];

/// What the engine makes of one position.
pub(super) struct Opinion {
    pub position: Position,
    /// For the side to move.
    pub score: Score,
    pub line: Vec<Move>,
}

impl Opinion {
    pub fn for_white(&self) -> Score {
        if self.position.side_to_move() == Color::White { self.score } else { -self.score }
    }

    fn mates_in(&self) -> Option<i32> {
        self.score.mate_moves().filter(|&moves| moves > 0)
    }

    fn first_move(&self) -> String {
        self.line.first().map(|&mv| self.position.san(mv)).unwrap_or_default()
    }

    /// The material that the mover has won along the line once nothing more is taken, and the plies that this takes.
    fn winnings(&self) -> Option<(i32, usize)> {
        let (mut position, mut settled) = (self.position.clone(), None);
        for (ply, &mv) in self.line.iter().enumerate().take(PLIES + 1) {
            let is_quiet = !position.is_check() && !position.is_capture(mv) && mv.promotion().is_none();
            let lead = material_lead(&position) * if ply % 2 == 0 { 1 } else { -1 } - material_lead(&self.position);
            if is_quiet && settled.is_none_or(|(earlier, _)| earlier != lead) {
                settled = Some((lead, ply));
            }
            position.play_unchecked(mv);
        }
        settled
    }

    /// What its first move takes for nothing, or for something cheaper.
    fn prize(&self) -> Option<Square> {
        let &mv = self.line.first()?;
        let is_plain = self.position.is_capture(mv) && !mv.is_en_passant() && mv.promotion().is_none();
        (is_plain && self.position.exchange_value(mv) >= PAWN).then(|| mv.to())
    }

    /// The pieces that its first move forks, if the line goes on to take one with the forking piece.
    fn fork(&self) -> Option<String> {
        let &[mv, _, capture, ..] = &self.line[..] else { return None };
        let (after, at) = (self.position.after(mv), mv.landing());
        let forker = after.piece_at(at)?;
        let is_target = |&square: &Square| {
            after.piece_at(square).is_some_and(|piece| {
                let is_loose = piece.kind != PieceKind::Pawn && !after.is_attacked(square, piece.color);
                piece.kind == PieceKind::King
                    || piece.kind.exchange_value() > forker.kind.exchange_value() + PAWN
                    || is_loose
            })
        };
        let attacked = attacks::piece(forker, at, after.occupied()) & after.by_color(!forker.color);
        let targets: SquareSet = attacked.into_iter().filter(is_target).collect();
        let names: Vec<_> = targets.into_iter().map(|square| name(&after, square)).collect();
        (targets.has_several() && capture.from() == at && targets.contains(capture.to())).then(|| names.join(" and "))
    }
}

fn material_lead(position: &Position) -> i32 {
    let side = position.side_to_move();
    let lead = |kind| position.pieces(side, kind).len() as i32 - position.pieces(!side, kind).len() as i32;
    PieceKind::ALL.into_iter().map(|kind| lead(kind) * kind.exchange_value()).sum()
}

fn name(position: &Position, square: Square) -> String {
    match position.piece_at(square).map(|piece| piece.kind) {
        Some(PieceKind::King) | None => "the king".to_owned(),
        Some(kind) => format!("the {kind} on {square}"),
    }
}

#[derive(Default)]
pub(super) struct Reasoner {
    rebel: Rebel,
}

impl Reasoner {
    pub fn reason(&mut self, before: &Opinion, mv: Move, after: &Opinion) -> Option<String> {
        mate(before, after).or_else(|| material(before, mv, after)).or_else(|| self.spoilt_part(before, mv, after))
    }

    /// The part of the position that the move itself makes worse, and the better move does not.
    fn spoilt_part(&mut self, before: &Opinion, mv: Move, after: &Opinion) -> Option<String> {
        let (root, &best) = (&before.position, before.line.first()?);
        let is_calm = |opinion: &Opinion| opinion.winnings().is_some_and(|(won, _)| won.abs() < PAWN);
        if !is_calm(before) || !is_calm(after) || root.is_capture(mv) || root.is_capture(best) {
            return None;
        }
        let side = root.side_to_move();
        let [old, better, new] =
            [root, &root.after(best), &after.position].map(|position| self.rebel.explain(&Placement::from(position)));
        let share = |explanation: &gambol_eval::Explanation, group: &str, side: Color| {
            let blend = |term: &gambol_eval::Term| {
                term.middlegame[side.index()] * explanation.phase
                    + term.endgame[side.index()] * (1.0 - explanation.phase)
            };
            explanation.terms.iter().filter(|term| term.group == group).map(blend).sum::<f64>()
        };
        let harms = PARTS.iter().flat_map(|&(group, own, other)| {
            let fall = share(&old, group, side).min(share(&better, group, side)) - share(&new, group, side);
            let rise = share(&new, group, !side) - share(&old, group, !side).max(share(&better, group, !side));
            [(fall, own), (rise, other)]
        });
        let (harm, words) = harms.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (harm >= SPOILT_CENTIPAWNS).then(|| words.to_owned())
    }
}

fn mate(before: &Opinion, after: &Opinion) -> Option<String> {
    Some(match (before.mates_in(), after.mates_in()) {
        _ if after.position.is_stalemate() => "It gives stalemate.".to_owned(),
        (_, Some(1)) => format!("It allows mate by {}.", after.first_move()),
        (_, Some(moves)) => format!("It allows mate in {moves}, beginning with {}.", after.first_move()),
        (Some(1), None) => format!("It misses mate by {}.", before.first_move()),
        (Some(moves), None) => format!("It misses mate in {moves}, beginning with {}.", before.first_move()),
        (None, None) => return None,
    })
}

fn material(before: &Opinion, mv: Move, after: &Opinion) -> Option<String> {
    let taken = -material_lead(&after.position) - material_lead(&before.position);
    let ((possible, best_plies), (given, plies)) = (before.winnings()?, after.winnings()?);
    let (kept, line) = (taken - given, |opinion: &Opinion, plies| {
        numbered(&opinion.position, opinion.line.iter().copied().take(plies), Notation::SAN)
    });
    if possible - kept < PAWN {
        None
    } else if kept <= -PAWN {
        // A piece that is given for as good a one is traded, and does not hang.
        let worth = |square| after.position.piece_at(square).map_or(0, |piece| piece.kind.exchange_value());
        let hangs = |&square: &Square| taken == 0 || square != mv.to() && worth(square) > taken + PAWN;
        Some(match (after.prize().filter(hangs), after.fork()) {
            (Some(square), _) => {
                format!("It leaves {} hanging to {}.", name(&after.position, square), after.first_move())
            }
            (None, Some(targets)) => format!("It allows {}, which forks {targets}.", after.first_move()),
            (None, None) => format!("It loses material to {}.", line(after, plies)),
        })
    } else if possible >= PAWN {
        Some(match (before.prize().filter(|&square| square != mv.to()), before.fork()) {
            (Some(square), _) => {
                format!("It misses {}, which wins {}.", before.first_move(), name(&before.position, square))
            }
            (None, Some(targets)) => format!("It misses {}, which forks {targets}.", before.first_move()),
            (None, None) => format!("It misses the win of material by {}.", line(before, best_plies)),
        })
    } else {
        None
    }
}
