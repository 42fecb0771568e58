//! The tactic by which a line wins material. Each is named only if the line goes on to take the piece that it aims at.

use gambol_board::{Color, Move, PieceKind, Position, Square, SquareSet, attacks};

use super::material::Gain;
use super::{Chance, Theme, listed};
use crate::review::line::Line;

pub(super) struct Tactic {
    pub theme: Theme,
    /// Of the move that sets it up.
    pub ply: usize,
    /// What that move does, as `forks the king and the rook on a8`; for a hanging piece, its name.
    pub words: String,
}

impl Tactic {
    pub fn behind(gain: Gain<'_>) -> Option<Self> {
        let line = gain.chance.line;
        let first = gain.chance.first_ply();
        // A capture is the point of the line if it brings at least what is won in the end, give or take a pawn.
        let won = line.material_won(gain.chance.side, gain.plies);
        let is_prize = |&ply: &usize| {
            let mv = line.moves()[ply];
            let taken = line.position(ply).captured_kind(mv).map_or(0, PieceKind::exchange_value);
            // A great piece that is taken while another is lost elsewhere is only traded.
            let is_traded = taken > won + PieceKind::Pawn.exchange_value()
                && !(first + 1..gain.plies).step_by(2).any(|reply| is_part_of(line, reply, ply));
            !mv.is_en_passant() && taken > 0 && 3 * taken >= 2 * won && !is_traded
        };
        let mut prizes = (first..gain.plies).step_by(2).filter(is_prize);
        if gain.plies == first + 1 {
            let capture = prizes.next()?;
            return pinned_defender(line, capture).or_else(|| hanging(line, capture, won));
        }
        prizes.filter(|&capture| is_profit(line, capture, first)).find_map(|capture| {
            let blow = capture.checked_sub(2).filter(|&ply| ply >= first).and_then(|ply| Blow::new(line, ply));
            blow.and_then(Blow::tactic).or_else(|| pinned_defender(line, capture))
        })
    }

    /// The one that a chance's move sets up at this ply, unless the other line has it too. It comes with the centipawns
    /// that its side has won once the capture is answered.
    pub fn at(chance: Chance<'_>, ply: usize) -> Option<(Self, i32)> {
        let Chance { line, other, side, .. } = chance;
        let blow = Blow::new(line, ply)?;
        let takes = blow.after_reply.piece_at(blow.capture.to()).is_some();
        let haul = line.material_won(side, (ply + 4).min(line.plies())) - line.material_won(side, chance.first_ply());
        let is_in_other = other.moves().contains(&blow.capture);
        if !takes || haul <= 0 || !is_profit(line, ply + 2, chance.first_ply()) || is_in_other {
            return None;
        }
        Some((blow.tactic()?, haul))
    }
}

/// Whether a reply takes the piece that has made a capture, or the one that prepared it.
fn is_part_of(line: &Line, reply: usize, capture: usize) -> bool {
    reply.abs_diff(capture) == 1 && line.moves()[reply].to() == line.moves()[reply - 1].to()
}

/// Whether a capture puts its side ahead of where it stood two moves earlier, even after the reply.
fn is_profit(line: &Line, capture: usize, first: usize) -> bool {
    let side = line.mover(capture);
    let before = capture.saturating_sub(2).max(first);
    let after = (capture + 2).min(line.plies());
    line.material_won(side, after) > line.material_won(side, before)
}

/// A piece that nothing defends, and that is lost for nothing.
fn hanging(line: &Line, ply: usize, won: i32) -> Option<Tactic> {
    let position = line.position(ply);
    let square = line.moves()[ply].to();
    let is_free = defenders(line.position(ply + 1), square, !line.mover(ply)).is_empty();
    let is_all = worth(position, square) == won;
    (is_free && is_all).then(|| Tactic { theme: Theme::HangingPiece, ply, words: name(position, square) })
}

/// A capture that cannot be answered, as the only defender is pinned to its king.
fn pinned_defender(line: &Line, ply: usize) -> Option<Tactic> {
    let after = line.position(ply + 1);
    let square = line.moves()[ply].to();
    let guards = defenders(after, square, after.side_to_move());
    let guard = guards.first()?;
    let can_take_back = after.legal_moves().iter().any(|mv| mv.to() == square);
    let is_pinned = !guards.has_several() && after.pinned().contains(guard) && !can_take_back;
    is_pinned.then(|| Tactic { theme: Theme::Pin, ply, words: format!("uses the pin on {}", name(after, guard)) })
}

/// A move, its answer, and the capture that follows.
#[derive(Clone, Copy)]
struct Blow<'a> {
    ply: usize,
    side: Color,
    before: &'a Position,
    mv: Move,
    after: &'a Position,
    reply: Move,
    after_reply: &'a Position,
    capture: Move,
    /// Where the piece that is taken stands after the first move.
    victim: Square,
}

impl<'a> Blow<'a> {
    fn new(line: &'a Line, ply: usize) -> Option<Self> {
        let &[mv, reply, capture] = line.moves().get(ply..)?.first_chunk()?;
        let victim = if reply.landing() == capture.to() { reply.from() } else { capture.to() };
        Some(Self {
            ply,
            side: line.mover(ply),
            before: line.position(ply),
            mv,
            after: line.position(ply + 1),
            reply,
            after_reply: line.position(ply + 2),
            capture,
            victim,
        })
    }

    fn tactic(self) -> Option<Tactic> {
        let named = |theme, words: Option<String>| Some(Tactic { theme, ply: self.ply, words: words? });
        named(Theme::DiscoveredAttack, self.discovery())
            .or_else(|| named(Theme::Fork, self.fork()))
            .or_else(|| named(Theme::Skewer, self.skewer()))
            .or_else(|| named(Theme::Pin, self.pin()))
            .or_else(|| named(Theme::TrappedPiece, self.trap()))
            .or_else(|| named(Theme::RemovedDefender, self.removal()))
    }

    fn fork(self) -> Option<String> {
        let forker = self.mv.landing();
        let is_target = |&square: &Square| {
            let is_loose = defenders(self.after, square, !self.side).is_empty();
            let counts = square == self.victim || kind(self.after, square) != Some(PieceKind::Pawn);
            worth(self.after, square) > worth(self.after, forker) || is_loose && counts
        };
        let attacked = reach(self.after, forker) & self.after.by_color(!self.side);
        let mut targets: Vec<_> = attacked.into_iter().filter(is_target).collect();
        targets.sort_by_key(|&square| -worth(self.after, square));
        // The forker takes its victim, or the victim takes the forker and is taken in turn.
        let is_carried_out = self.capture.from() == forker || self.reply.to() == forker;
        let names: Vec<_> = targets.iter().map(|&square| name(self.after, square)).collect();
        (targets.len() > 1 && targets.contains(&self.victim) && is_carried_out)
            .then(|| format!("forks {}", listed(&names)))
    }

    fn skewer(self) -> Option<String> {
        let slider = self.mv.landing();
        let front = self.reply.from();
        let is_skewer = behind(self.after, slider, front) == Some(self.victim)
            && worth(self.after, front) > worth(self.after, self.victim)
            && self.capture.from() == slider;
        is_skewer.then(|| format!("skewers {} and {}", name(self.after, front), name(self.after, self.victim)))
    }

    fn pin(self) -> Option<String> {
        let shielded = |pinner| {
            let square = behind(self.after, pinner, self.victim)?;
            let is_greater = worth(self.after, square) > worth(self.after, self.victim).max(worth(self.after, pinner));
            is_greater.then_some((pinner, square))
        };
        let (pinner, shielded) = self.after.by_color(self.side).into_iter().find_map(shielded)?;
        let victim = name(self.after, self.victim);
        let shielded = name(self.after, shielded);
        if pinner == self.mv.landing() {
            Some(format!("pins {victim} to {shielded}"))
        } else if reach(self.after, self.mv.landing()).contains(self.victim) {
            Some(format!("attacks {victim}, pinned to {shielded}"))
        } else {
            None
        }
    }

    fn discovery(self) -> Option<String> {
        let is_uncovered = |slider: Square, target| {
            slider != self.mv.landing()
                && !self.mv.is_castling()
                && reach(self.after, slider).contains(target)
                && attacks::between(slider, target).contains(self.mv.from())
        };
        let king = self.after.king(!self.side);
        let victim = name(self.after, self.victim);
        let is_check = self.after.checkers().into_iter().any(|slider| is_uncovered(slider, king));
        if is_check && self.capture.from() == self.mv.landing() && self.capture.to() == self.victim {
            Some(format!("uncovers a check and attacks {victim}"))
        } else if is_uncovered(self.capture.from(), self.victim) && self.capture.to() == self.victim {
            Some(format!("uncovers an attack on {victim}"))
        } else {
            None
        }
    }

    fn trap(self) -> Option<String> {
        let is_piece = kind(self.after, self.victim) != Some(PieceKind::Pawn);
        let is_attacked = self.after.is_attacked(self.victim, self.side);
        let is_free_to_move = !self.after.is_check() && !self.after.pinned().contains(self.victim);
        let can_flee =
            self.after.legal_moves().iter().any(|&mv| mv.from() == self.victim && self.after.exchange_value(mv) >= 0);
        (is_piece && is_attacked && is_free_to_move && !can_flee)
            .then(|| format!("traps {}", name(self.after, self.victim)))
    }

    fn removal(self) -> Option<String> {
        let was_attacked = reach(self.before, self.capture.from()).contains(self.victim);
        let is_left_alone = defenders(self.after_reply, self.victim, !self.side).is_empty();
        // A defender that is a greater prize than its ward is taken for its own sake.
        let is_side_effect = self.before.exchange_value(self.mv) > worth(self.after, self.victim);
        if !was_attacked || !is_left_alone || is_side_effect || self.capture.to() != self.victim {
            return None;
        }
        let guards = defenders(self.before, self.victim, !self.side);
        let victim = name(self.after, self.victim);
        let is_forced =
            self.reply.to() == self.mv.to() || reach(self.after, self.mv.landing()).contains(self.reply.from());
        if guards.contains(self.mv.to()) {
            Some(format!("removes the defender of {victim}"))
        } else if guards.contains(self.reply.from()) && is_forced {
            Some(format!("draws away the defender of {victim}"))
        } else {
            None
        }
    }
}

fn kind(position: &Position, square: Square) -> Option<PieceKind> {
    position.piece_at(square).map(|piece| piece.kind)
}

/// In centipawns, with the king above all.
fn worth(position: &Position, square: Square) -> i32 {
    match kind(position, square) {
        Some(PieceKind::King) => 10_000,
        other => other.map_or(0, PieceKind::exchange_value),
    }
}

pub(super) fn name(position: &Position, square: Square) -> String {
    match kind(position, square) {
        Some(PieceKind::King) | None => "the king".to_owned(),
        Some(kind) => format!("the {kind} on {square}"),
    }
}

/// What the piece on a square attacks.
pub(super) fn reach(position: &Position, square: Square) -> SquareSet {
    position.piece_at(square).map_or(SquareSet::EMPTY, |piece| attacks::piece(piece, square, position.occupied()))
}

fn defenders(position: &Position, square: Square, side: Color) -> SquareSet {
    position.attackers(square, position.occupied()) & position.by_color(side)
}

/// The enemy piece that a slider would attack but for the one in `front`.
pub(super) fn behind(position: &Position, slider: Square, front: Square) -> Option<Square> {
    let piece = position.piece_at(slider)?;
    let through = attacks::piece(piece, slider, position.occupied() & !front.to_set());
    (through & !reach(position, slider) & position.by_color(!piece.color)).first()
}
