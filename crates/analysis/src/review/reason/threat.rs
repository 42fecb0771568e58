//! Moves that have to be answered.

use gambol_board::{Move, Square};

use super::tactic::name;
use super::{Case, Chance, Claim, Theme};
use crate::review::line::Line;

/// A gain of time explains no greater loss.
const MOST_TEMPO_CENTIPAWNS: i32 = 200;

/// What a move threatens to do next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Threat {
    Check,
    Mate,
    /// To win the piece on this square, with the one that has moved.
    Capture(Square),
}

impl Threat {
    /// A move that is itself taken, or that only takes back, is part of a trade. It threatens nothing but mate.
    pub fn of(line: &Line, ply: usize) -> Option<Self> {
        let mv = line.moves()[ply];
        let is_taken = line.moves().get(ply + 1).is_some_and(|reply| reply.to() == mv.landing());
        let takes_back = ply > 0 && line.moves()[ply - 1].landing() == mv.to();
        let is_trade = is_taken || takes_back;
        let mut again = line.position(ply + 1).clone();
        if again.pass().is_err() {
            return (!is_trade).then_some(Self::Check);
        }
        let moves = again.legal_moves();
        if moves.iter().any(|&next| again.gives_check(next) && again.after(next).legal_moves().is_empty()) {
            return Some(Self::Mate);
        }
        if is_trade {
            return None;
        }
        // To attack a piece with its like only offers a trade.
        let wins = |next: &&Move| {
            let is_other_kind = again.captured_kind(**next).is_some_and(|kind| kind != again.moved_kind(**next));
            next.from() == mv.landing() && is_other_kind && again.exchange_value(**next) > 0
        };
        moves.iter().filter(wins).max_by_key(|&&next| again.exchange_value(next)).map(|next| Self::Capture(next.to()))
    }
}

/// A line that begins with a threat of mate, or with an attack that goes on to win something.
pub(super) fn telling(case: Case<'_>) -> Option<Claim> {
    [case.allowed(), case.missed()].into_iter().find_map(|chance| {
        let threat = first_threat(chance)?;
        let gain = |line: &Line| line.lasting_gain(chance.side).map_or(0, |(gain, _)| gain);
        (threat == Threat::Mate || gain(chance.line) > gain(chance.other)).then(|| claim(chance, threat))?
    })
}

/// A line that begins with an attack which only gains time.
pub(super) fn tempo(case: Case<'_>) -> Option<Claim> {
    if case.level_loss() > MOST_TEMPO_CENTIPAWNS {
        return None;
    }
    [case.allowed(), case.missed()].into_iter().find_map(|chance| claim(chance, first_threat(chance)?))
}

/// The threat with which a line begins, unless the other line has that move as well.
fn first_threat(chance: Chance<'_>) -> Option<Threat> {
    let ply = chance.first_ply();
    let mv = chance.line.moves().get(ply)?;
    if chance.other.moves().iter().take(4).any(|same| same == mv) { None } else { Threat::of(chance.line, ply) }
}

fn claim(chance: Chance<'_>, threat: Threat) -> Option<Claim> {
    let plies = chance.first_ply() + 1;
    let (theme, what) = match threat {
        Threat::Check => return None,
        Threat::Mate => (Theme::KingSafety, "threatens mate".to_owned()),
        Threat::Capture(square) => {
            (Theme::Initiative, format!("attacks {}", name(chance.line.position(plies), square)))
        }
    };
    let verb = chance.verb();
    Some(chance.claim(theme, plies, format!("It {verb} {}, which {what}.", chance.text(plies))))
}
