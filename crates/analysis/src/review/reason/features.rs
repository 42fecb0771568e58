//! What a player would point to in a quiet position: one side's strengths and weaknesses.
//!
//! Their worths are rough, in centipawns. They only choose what to mention; the scores come from the search.

use gambol_board::{Color, PieceKind, Position, Square, SquareSet, attacks};
use gambol_traits::Score;

use super::Theme;
use super::tactic::{behind, reach};
use super::threat::Threat;
use crate::review::Phase;
use crate::review::line::Line;

/// Features of one kind are added up and compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Attack,
    Shelter,
    PassedPawn,
    WeakPawn,
    BishopPair,
    Mobility,
    Post,
    Pin,
    KingActivity,
    Development,
    Space,
    Initiative,
    Ending,
}

impl Kind {
    pub const ALL: [Self; 13] = [
        Self::Attack,
        Self::Shelter,
        Self::PassedPawn,
        Self::WeakPawn,
        Self::BishopPair,
        Self::Mobility,
        Self::Post,
        Self::Pin,
        Self::KingActivity,
        Self::Development,
        Self::Space,
        Self::Initiative,
        Self::Ending,
    ];

    /// Whether it is worth a mention even if it was there before the move.
    pub const fn is_weighty(self) -> bool {
        use Kind::{Attack, BishopPair, KingActivity, Mobility, PassedPawn, Shelter};
        matches!(self, Attack | Shelter | PassedPawn | BishopPair | Mobility | KingActivity)
    }

    pub const fn theme(self) -> Theme {
        match self {
            Self::Attack | Self::Shelter => Theme::KingSafety,
            Self::PassedPawn => Theme::PassedPawn,
            Self::WeakPawn => Theme::PawnStructure,
            Self::BishopPair | Self::Mobility | Self::Post | Self::KingActivity => Theme::Activity,
            Self::Pin => Theme::Pin,
            Self::Development => Theme::Development,
            Self::Space => Theme::Space,
            Self::Initiative => Theme::Initiative,
            Self::Ending => Theme::Simplification,
        }
    }
}

#[derive(Clone)]
pub(super) struct Feature {
    pub kind: Kind,
    /// Below 0 for a weakness.
    pub worth: i32,
    /// What the side has, as `a passed pawn on d6`.
    pub words: String,
}

/// A side's features at one ply of a line.
pub(super) fn of(line: &Line, ply: usize, side: Color) -> Vec<Feature> {
    let position = line.position(ply);
    let mut survey = Survey { position, side, is_endgame: Phase::of(position) == Phase::Endgame, found: Vec::new() };
    let own_moves = || (0..ply).filter(|&earlier| line.mover(earlier) == side);
    let threats: Vec<_> = own_moves().filter_map(|earlier| Threat::of(line, earlier)).collect();
    let checks = own_moves().filter(|&earlier| line.gives_check(earlier)).count();
    let mating_threats = threats.iter().filter(|&&threat| threat == Threat::Mate).count();
    survey.attack((checks + 3 * mating_threats) as i32);
    survey.initiative(threats.len() as i32);
    survey.ending(line.position(0), if line.mover(0) == side { line.score } else { -line.score });
    survey.shelter();
    survey.pawns();
    survey.pieces();
    survey.pins();
    survey.king_activity();
    survey.development();
    survey.space();
    survey.found
}

struct Survey<'a> {
    position: &'a Position,
    side: Color,
    is_endgame: bool,
    found: Vec<Feature>,
}

impl Survey<'_> {
    fn note(&mut self, kind: Kind, worth: i32, words: impl Into<String>) {
        self.found.push(Feature { kind, worth, words: words.into() });
    }

    fn own(&self, kind: PieceKind) -> SquareSet {
        self.position.pieces(self.side, kind)
    }

    fn enemy(&self, kind: PieceKind) -> SquareSet {
        self.position.pieces(!self.side, kind)
    }

    /// Without the king and the pawns.
    fn own_pieces(&self) -> SquareSet {
        self.position.by_color(self.side) & !self.own(PieceKind::Pawn) & !self.own(PieceKind::King)
    }

    /// `blows` counts each check so far, and each threat of mate thrice.
    fn attack(&mut self, blows: i32) {
        let has_queen = !self.own(PieceKind::Queen).is_empty();
        if !has_queen && self.own_pieces().len() < 3 {
            return;
        }
        let king = self.position.king(!self.side);
        let ring = attacks::king(king) | king.to_set();
        let zone = ring | ring.forward(!self.side);
        let mut attackers = 0;
        let mut hits = 0;
        for square in self.own_pieces() {
            let attacked = (reach(self.position, square) & zone).len() as i32;
            attackers += attacked.min(1);
            hits += attacked;
        }
        if attackers >= 2 || blows >= 2 {
            let worth = attackers * (4 * hits + 12 * open_files_at_king(self.position, !self.side)) + 25 * blows;
            self.note(Kind::Attack, if has_queen { worth } else { worth / 2 }, "an attack on the king");
        }
    }

    fn initiative(&mut self, threats: i32) {
        if threats >= 2 {
            self.note(Kind::Initiative, 25 * threats, "the initiative");
        }
    }

    /// An ending that the line has traded into, and that the search finds good.
    fn ending(&mut self, start: &Position, score: Score) {
        let has_only_pawns =
            |position: &Position| position.occupied().len() == position.by_kind(PieceKind::Pawn).len() + 2;
        let has_queens = |position: &Position| !position.by_kind(PieceKind::Queen).is_empty();
        if has_only_pawns(self.position) && !has_only_pawns(start) && score.centipawns() >= 250 {
            self.note(Kind::Ending, 200, "a won pawn ending");
        } else if !has_queens(self.position) && has_queens(start) && score.centipawns() >= 100 {
            self.note(Kind::Ending, 40, "the better game without queens");
        }
    }

    fn shelter(&mut self) {
        if self.enemy(PieceKind::Queen).is_empty() {
            return;
        }
        let is_central = (3..=4).contains(&self.position.king(self.side).file());
        let can_castle = self.position.castling_rooks().intersects(self.position.by_color(self.side));
        if is_central && !can_castle && !self.is_endgame {
            self.note(Kind::Shelter, -60, "a king stuck in the centre");
        } else if is_central && !self.is_endgame {
            self.note(Kind::Shelter, -25, "an uncastled king");
        }
        match open_files_at_king(self.position, self.side) {
            _ if is_central && can_castle => {}
            0 => {}
            1 => self.note(Kind::Shelter, -25, "a gap in the king's pawn cover"),
            files => self.note(Kind::Shelter, -35 * files, "an exposed king"),
        }
    }

    fn pawns(&mut self) {
        let pawns = self.own(PieceKind::Pawn);
        for pawn in pawns {
            let file = SquareSet::file(pawn.file());
            let path = ahead(pawn, self.side);
            if !widened(path).intersects(self.enemy(PieceKind::Pawn)) && !path.intersects(pawns) {
                let mut worth = [0, 15, 15, 30, 55, 100, 170, 0][usize::from(pawn.relative_to(self.side).rank())];
                if self.is_endgame {
                    worth += worth / 2;
                }
                if pawn.to_set().forward(self.side).intersects(self.position.by_color(!self.side)) {
                    worth /= 2;
                }
                self.note(Kind::PassedPawn, worth, format!("a passed pawn on {pawn}"));
            } else if path.intersects(pawns) {
                self.note(Kind::WeakPawn, -25, format!("doubled pawns on the {}-file", file_letter(pawn)));
            } else if !(file.east() | file.west()).intersects(pawns) {
                self.note(Kind::WeakPawn, -20, format!("an isolated pawn on {pawn}"));
            }
        }
    }

    fn pieces(&mut self) {
        if self.own(PieceKind::Bishop).has_several() && !self.enemy(PieceKind::Bishop).has_several() {
            self.note(Kind::BishopPair, 50, "the bishop pair");
        }
        let guarded = attacks::pawns(!self.side, self.enemy(PieceKind::Pawn));
        let safe = !self.position.by_color(self.side) & !guarded;
        let mut mobility = 0;
        for (kind, usual_moves, per_move) in
            [(PieceKind::Knight, 4, 7), (PieceKind::Bishop, 5, 6), (PieceKind::Rook, 5, 4), (PieceKind::Queen, 9, 2)]
        {
            for square in self.own(kind) {
                let moves = (reach(self.position, square) & safe).len() as i32;
                mobility += per_move * (moves - usual_moves);
                self.post(kind, square);
            }
        }
        self.note(Kind::Mobility, mobility, if mobility >= 0 { "more active pieces" } else { "less active pieces" });
    }

    fn post(&mut self, kind: PieceKind, square: Square) {
        let rank = square.relative_to(self.side).rank();
        let path = ahead(square, self.side);
        let is_supported = attacks::pawns(self.side, self.own(PieceKind::Pawn)).contains(square);
        let can_be_chased = (path.east() | path.west()).intersects(self.enemy(PieceKind::Pawn));
        let is_on_open_file = !SquareSet::file(square.file()).intersects(self.position.by_kind(PieceKind::Pawn));
        match kind {
            PieceKind::Knight if (3..=5).contains(&rank) && is_supported && !can_be_chased => {
                self.note(Kind::Post, 40, format!("an outpost for the knight on {square}"));
            }
            PieceKind::Knight if matches!(square.file(), 0 | 7) => {
                self.note(Kind::Post, -20, format!("a knight on the rim at {square}"));
            }
            PieceKind::Rook if rank == 6 => self.note(Kind::Post, 40, format!("an active rook on {square}")),
            PieceKind::Rook if is_on_open_file && !self.is_endgame => {
                self.note(Kind::Post, 20, format!("a rook on the open {}-file", file_letter(square)));
            }
            _ => {}
        }
    }

    fn pins(&mut self) {
        let royals = self.own(PieceKind::King) | self.own(PieceKind::Queen);
        let pinners = self.enemy(PieceKind::Bishop) | self.enemy(PieceKind::Rook);
        for kind in [PieceKind::Knight, PieceKind::Bishop, PieceKind::Rook] {
            for square in self.own(kind) {
                let pins = |pinner| behind(self.position, pinner, square).is_some_and(|last| royals.contains(last));
                // A piece that attacks its pinner can just take it.
                if (pinners & !reach(self.position, square)).into_iter().any(pins) {
                    self.note(Kind::Pin, -30, format!("a pinned {kind} on {square}"));
                }
            }
        }
    }

    fn king_activity(&mut self) {
        let pawns = self.position.by_kind(PieceKind::Pawn);
        if self.own_pieces().len() > 2
            || !self.is_endgame
            || pawns.is_empty()
            || !self.enemy(PieceKind::Queen).is_empty()
        {
            return;
        }
        let king = self.position.king(self.side);
        let distances: i32 = pawns.into_iter().map(|pawn| i32::from(king.distance(pawn))).sum();
        let worth =
            80 - 30 * distances / pawns.len() as i32 + 12 * i32::from(king.relative_to(self.side).rank().min(5));
        self.note(Kind::KingActivity, worth, if worth >= 0 { "a more active king" } else { "a less active king" });
    }

    fn development(&mut self) {
        let at_home = |side: Color| {
            let minors = self.position.pieces(side, PieceKind::Knight) | self.position.pieces(side, PieceKind::Bishop);
            (minors & SquareSet::rank(0).relative_to(side)).len() as i32
        };
        let lead = at_home(!self.side) - at_home(self.side);
        if lead > 0 && self.position.move_number() <= 18 && !self.is_endgame {
            self.note(Kind::Development, 22 * lead, "a lead in development");
        }
    }

    fn space(&mut self) {
        let advance = |side: Color| -> i32 {
            let central =
                self.position.pieces(side, PieceKind::Pawn).into_iter().filter(|pawn| (2..=5).contains(&pawn.file()));
            central.map(|pawn| (i32::from(pawn.relative_to(side).rank()) - 2).max(0)).sum()
        };
        let lead = advance(self.side) - advance(!self.side);
        if lead > 0 && !self.is_endgame {
            self.note(Kind::Space, 14 * lead, "more space in the centre");
        }
    }
}

/// How many of the files at a side's king have no pawn of its own on the next two ranks.
fn open_files_at_king(position: &Position, side: Color) -> i32 {
    let beside = widened(position.king(side).to_set());
    let pawns = position.pieces(side, PieceKind::Pawn);
    let is_open = |square: &Square| {
        let next = square.to_set().forward(side);
        !(square.to_set() | next | next.forward(side)).intersects(pawns)
    };
    beside.into_iter().filter(is_open).count() as i32
}

/// The squares in front of this one, on its file.
fn ahead(square: Square, side: Color) -> SquareSet {
    let is_ahead = |other: &Square| other.relative_to(side).rank() > square.relative_to(side).rank();
    SquareSet::file(square.file()).into_iter().filter(is_ahead).collect()
}

fn widened(squares: SquareSet) -> SquareSet {
    squares | squares.east() | squares.west()
}

fn file_letter(square: Square) -> char {
    char::from(b'a' + square.file())
}
