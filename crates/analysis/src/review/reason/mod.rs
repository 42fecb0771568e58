//! Why a move is bad, in a player's words.
//!
//! A reason is read from two lines that start before the move: the one that was played, and the better one. What it
//! claims happens in one of them and not in the other, and is large enough to explain the lost score.

mod ending;
mod features;
mod material;
mod position;
mod tactic;
mod threat;

use std::fmt;

use gambol_board::{Color, Square};
use gambol_traits::Score;

use super::line::Line;
use super::winning_percent;

/// A line is shown at least this far, if it is so long.
const SHOWN_PLIES: usize = 6;
/// A side that is this far ahead has won, and more does not count.
const DECISIVE_CENTIPAWNS: i32 = 700;

/// What a mistake is about. It displays in lower case, as `trapped piece`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// A forced mate.
    Mate,
    /// A draw by perpetual check.
    Perpetual,
    /// A draw by stalemate, repetition or lack of material.
    Draw,
    /// A piece or pawn that can simply be taken.
    HangingPiece,
    /// One piece attacks two.
    Fork,
    /// A piece cannot move without exposing a greater one.
    Pin,
    /// A piece must move, and exposes a lesser one.
    Skewer,
    /// One piece moves out of another's way.
    DiscoveredAttack,
    /// A piece has no safe square.
    TrappedPiece,
    /// A guard is taken or drawn away.
    RemovedDefender,
    /// A pawn promotes.
    Promotion,
    /// Material that changes hands in some other way.
    Material,
    /// An attack on a king, or its shelter.
    KingSafety,
    /// A passed pawn.
    PassedPawn,
    /// Doubled or isolated pawns.
    PawnStructure,
    /// How well the pieces stand, and in the endgame the king.
    Activity,
    /// Threats that keep the opponent busy.
    Initiative,
    /// Trading into an endgame.
    Simplification,
    /// Bringing the pieces out.
    Development,
    /// Pawns in the centre.
    Space,
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Mate => "mate",
            Self::Perpetual => "perpetual check",
            Self::Draw => "draw",
            Self::HangingPiece => "hanging piece",
            Self::Fork => "fork",
            Self::Pin => "pin",
            Self::Skewer => "skewer",
            Self::DiscoveredAttack => "discovered attack",
            Self::TrappedPiece => "trapped piece",
            Self::RemovedDefender => "removed defender",
            Self::Promotion => "promotion",
            Self::Material => "material",
            Self::KingSafety => "king safety",
            Self::PassedPawn => "passed pawn",
            Self::PawnStructure => "pawn structure",
            Self::Activity => "piece activity",
            Self::Initiative => "initiative",
            Self::Simplification => "simplification",
            Self::Development => "development",
            Self::Space => "space",
        })
    }
}

/// Why a move is a mistake. It displays as a sentence: `It loses a rook to 9. Nc7+, which forks the king and the rook
/// on a8.`
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What it is about.
    pub theme: Theme,
    /// Whether it is a chance that was missed, which the better line shows. Otherwise the refutation shows it.
    pub is_missed: bool,
    sentence: String,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.sentence)
    }
}

/// A mistake with its two lines.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    /// It begins with the mistake.
    pub played: &'a Line,
    pub better: &'a Line,
    /// Where the opponent has just taken something.
    pub last_capture: Option<Square>,
    /// Whether a deeper search has failed to win the material that the lines do.
    pub is_material_disputed: bool,
}

/// The reason, and how much of each line to show with it.
pub(super) struct Finding {
    pub reason: Option<Reason>,
    /// The centipawns of material that it rests on.
    pub material: Option<i32>,
    pub played_plies: usize,
    pub better_plies: usize,
}

/// One of the two lines, seen by the side that gains in it.
#[derive(Clone, Copy)]
struct Chance<'a> {
    line: &'a Line,
    /// The line in which that side does not get it.
    other: &'a Line,
    side: Color,
    is_missed: bool,
}

/// A reason, and the ply by which its line has shown it.
struct Claim {
    reason: Reason,
    plies: usize,
    material: Option<i32>,
}

impl<'a> Case<'a> {
    pub fn explain(self) -> Finding {
        let claim = ending::near_mate(self)
            .or_else(|| ending::near_draw(self))
            .or_else(|| material::explain(self))
            .or_else(|| ending::far_mate(self))
            .or_else(|| position::explain(self, self.level_loss() / 2))
            .or_else(|| material::tactic_on_the_way(self))
            .or_else(|| material::combination(self))
            .or_else(|| material::unsound_sacrifice(self))
            .or_else(|| material::spared_piece(self))
            .or_else(|| threat::telling(self))
            .or_else(|| material::spared_pawn(self))
            .or_else(|| material::left_to_be_taken(self))
            // The features' worths are on the low side, and leave out what follows from them.
            .or_else(|| position::explain(self, self.level_loss() / 4))
            .or_else(|| ending::far_draw(self))
            .or_else(|| threat::tempo(self));
        let shown = |chance: Chance<'_>| match &claim {
            Some(claim) if claim.reason.is_missed == chance.is_missed => chance.shown_plies(claim.plies),
            _ => chance.shown_plies(0),
        };
        Finding {
            played_plies: shown(self.allowed()),
            better_plies: shown(self.missed()),
            material: claim.as_ref().and_then(|claim| claim.material),
            reason: claim.map(|claim| claim.reason),
        }
    }

    /// The opponent's chance, in the line that was played.
    fn allowed(self) -> Chance<'a> {
        Chance { line: self.played, other: self.better, side: !self.played.mover(0), is_missed: false }
    }

    /// The mover's chance, in the better line.
    fn missed(self) -> Chance<'a> {
        Chance { line: self.better, other: self.played, side: self.better.mover(0), is_missed: true }
    }

    /// The centipawns that would cost as many chances in a level game. The further ahead a side is, the more every
    /// small thing moves the score.
    fn level_loss(self) -> i32 {
        let per_point = 100.0 / (winning_percent(Score::from_centipawns(100)) - 50.0);
        (per_point * (winning_percent(self.better.score) - winning_percent(self.played.score))) as i32
    }

    /// The centipawns that are lost.
    fn loss(self) -> i32 {
        let capped = |score: Score| score.centipawns().clamp(-DECISIVE_CENTIPAWNS, DECISIVE_CENTIPAWNS);
        capped(self.better.score) - capped(self.played.score)
    }
}

impl Chance<'_> {
    /// The ply of its side's first move.
    fn first_ply(self) -> usize {
        usize::from(!self.is_missed)
    }

    /// What the mistake does to it.
    fn verb(self) -> &'static str {
        if self.is_missed { "misses" } else { "allows" }
    }

    /// The moves from its side's first, up to this ply.
    fn text(self, plies: usize) -> String {
        self.line.text(self.first_ply()..plies)
    }

    fn claim(self, theme: Theme, plies: usize, sentence: String) -> Claim {
        Claim { reason: Reason { theme, is_missed: self.is_missed, sentence }, plies, material: None }
    }

    /// A line is shown up to a quiet position, and at least as far as its claim.
    fn shown_plies(self, claimed: usize) -> usize {
        self.line.quiet_plies(claimed.max(SHOWN_PLIES)).next().unwrap_or(self.line.plies())
    }
}

/// `a`, `a and b`, or `a, b and c`.
fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
