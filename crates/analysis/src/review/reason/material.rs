//! Material that is lost, or that could have been won.

use gambol_board::PieceKind;

use super::tactic::{Tactic, name};
use super::{Case, Chance, Claim, Theme, listed};
use crate::review::Phase;
use crate::review::line::Line;

const PAWN: i32 = PieceKind::Pawn.exchange_value();
/// A side that is this far ahead, after either move, has many ways to win and gives material back to simplify.
const DECIDED_CENTIPAWNS: i32 = 275;
/// In a longer line the defender has too many choices to say just what it loses.
const MOST_SURE_PLIES: usize = 7;
/// So it has in a line longer than this, unless it must answer a check or a capture at every move.
const MOST_UNFORCED_PLIES: usize = 4;
/// A later tactic depends on too many moves before it.
const LAST_TACTIC_PLY: usize = 6;

/// Material that a side wins in one line and not in the other, and keeps.
#[derive(Clone, Copy)]
pub(super) struct Gain<'a> {
    pub chance: Chance<'a>,
    /// By when it is won.
    pub plies: usize,
    /// How much of the difference between the lines it makes up.
    pub centipawns: i32,
}

pub(super) fn explain(case: Case<'_>) -> Option<Claim> {
    let gain = telling_gain(case)?;
    let claim = if gain.is_sure(case) { gain.claim(case) } else { gain.tactic_alone()? };
    Some(Claim { material: Some(gain.won()), ..claim })
}

/// A tactic early in a line that goes on too wildly to say what is won in the end.
pub(super) fn tactic_on_the_way(case: Case<'_>) -> Option<Claim> {
    let tactics = [case.missed(), case.allowed()].into_iter().flat_map(|chance| {
        let plies = (chance.first_ply()..=LAST_TACTIC_PLY).step_by(2);
        plies.filter_map(move |ply| Some((chance, Tactic::at(chance, ply)?)))
    });
    let (chance, (tactic, haul)) = tactics.max_by_key(|&(_, (_, haul))| haul)?;
    let shown = tactic.ply + 3;
    (2 * worth(case, haul) >= case.level_loss()).then(|| without_prize(chance, &tactic, shown))
}

/// A run of checks and captures that has no tactic's name, and in which the defender can choose what to lose.
pub(super) fn combination(case: Case<'_>) -> Option<Claim> {
    let gain = telling_gain(case)?;
    (gain.centipawns > PAWN && gain.is_forcing()).then(|| Claim { material: Some(gain.won()), ..gain.amount_open() })
}

/// A piece that the move puts where it is taken, in a line too wild to count to its end.
pub(super) fn unsound_sacrifice(case: Case<'_>) -> Option<Claim> {
    let chance = case.allowed();
    let line = chance.line;
    let &[mistake, reply] = line.moves().first_chunk()?;
    let is_sacrifice = line.position(0).exchange_value(mistake) < -PAWN && reply.to() == mistake.landing();
    (is_sacrifice && comes_out_ahead(chance)).then(|| {
        let piece = name(line.position(1), reply.to());
        chance.claim(Theme::Material, 2, format!("It gives up {piece} for too little: {}.", chance.text(2)))
    })
}

/// Likewise a piece that the better move takes.
pub(super) fn spared_piece(case: Case<'_>) -> Option<Claim> {
    let capture = *case.better.moves().first()?;
    (case.better.position(0).exchange_value(capture) > PAWN).then(|| capture_alone(case.missed()))?
}

/// A pawn that the better move takes and keeps, though the opponent has some play for it.
pub(super) fn spared_pawn(case: Case<'_>) -> Option<Claim> {
    let (_, by) = case.better.lasting_gain(case.missed().side)?;
    (by == 1 && accounts_for_loss(case, PAWN)).then(|| capture_alone(case.missed()))?
}

/// A piece or pawn that the reply takes, if its side is still ahead where the lines that are shown end.
pub(super) fn left_to_be_taken(case: Case<'_>) -> Option<Claim> {
    let chance = case.allowed();
    let won = |shown: Chance<'_>| shown.line.material_won(chance.side, shown.shown_plies(0));
    let gain = won(chance) - won(case.missed()).max(0);
    (gain > 0 && accounts_for_loss(case, gain)).then(|| capture_alone(chance))?
}

/// Says only that its side's first move takes something.
fn capture_alone(chance: Chance<'_>) -> Option<Claim> {
    let ply = chance.first_ply();
    let capture = *chance.line.moves().get(ply)?;
    let position = chance.line.position(ply);
    let is_plain = position.piece_at(capture.to()).is_some() && capture.promotion().is_none();
    let is_taken_anyway = chance.other.moves().iter().skip(ply).step_by(2).any(|mv| mv.to() == capture.to());
    (is_plain && !is_taken_anyway && comes_out_ahead(chance)).then(|| {
        let piece = name(position, capture.to());
        let sentence = format!("It {} {}, which takes {piece}.", chance.verb(), chance.text(ply + 1));
        chance.claim(Theme::Material, ply + 1, sentence)
    })
}

/// Whether its side has won material once the captures that follow its first move are over.
fn comes_out_ahead(chance: Chance<'_>) -> bool {
    let quiet = chance.line.quiet_plies(chance.first_ply() + 1).next();
    quiet.is_some_and(|ply| chance.line.material_won(chance.side, ply) > 0)
}

/// The greatest gain, if it is worth most of the lost score.
fn telling_gain(case: Case<'_>) -> Option<Gain<'_>> {
    greatest_gain(case).filter(|gain| accounts_for_loss(case, gain.centipawns))
}

/// Whether so much material is worth most of the lost score.
fn accounts_for_loss(case: Case<'_>, material: i32) -> bool {
    2 * worth(case, material) >= case.loss()
}

/// A pawn moves the score by more than 100, and by more still when few pieces are left.
fn worth(case: Case<'_>, material: i32) -> i32 {
    match Phase::of(case.played.position(0)) {
        Phase::Endgame => 3 * material,
        _ => 3 * material / 2,
    }
}

/// Names a tactic, and leaves open what it wins.
fn without_prize(chance: Chance<'_>, Tactic { theme, ply, words }: &Tactic, plies: usize) -> Claim {
    chance.claim(*theme, plies, format!("It {} {}, which {words}.", chance.verb(), chance.text(ply + 1)))
}

pub(super) fn greatest_gain(case: Case<'_>) -> Option<Gain<'_>> {
    if case.is_material_disputed {
        return None;
    }
    // Of two that are equal, the last is taken: a loss is plainer than a missed win.
    [case.missed(), case.allowed()].into_iter().filter_map(Gain::of).max_by_key(|gain| gain.centipawns)
}

impl<'a> Gain<'a> {
    fn of(chance: Chance<'a>) -> Option<Self> {
        let Chance { line, other, side, .. } = chance;
        let at_last = |line: &Line| Some(line.material_won(side, line.quiet_plies(1).next_back()?));
        let won_anyway = at_last(other)?.max(0);
        let (most, _) = line.lasting_gain(side)?;
        // The first stop at which most of it is in hand. A pawn that is taken on the way to the queen is not the point.
        let quiet = line.early_quiet_plies().find(|&ply| {
            let kept = line.material_kept(side, ply);
            kept > won_anyway && 3 * kept >= 2 * most.max(line.material_won(side, ply))
        })?;
        let settled = (0..quiet).rfind(|&ply| line.changes_material(ply))? + 1;
        // Nor is a pawn that falls after it.
        let all = line.material_won(side, settled);
        let plies = (1..=settled)
            .rev()
            .take_while(|&ply| (all * 4 / 5..=all).contains(&line.material_won(side, ply)))
            .last()?;
        let centipawns = line.material_won(side, plies) - won_anyway;
        let gain = Self { chance, plies, centipawns };
        // Given a free move, the defender often finds a way to keep a mere pawn, or to get another for it.
        if centipawns <= PAWN && !gain.is_forcing() {
            return None;
        }
        (1..=gain.most_plies_to_name()).contains(&gain.length()).then_some(gain)
    }

    /// Whether it is won by captures and checks alone.
    fn is_forcing(self) -> bool {
        let line = self.chance.line;
        (self.chance.first_ply()..self.plies).step_by(2).all(|ply| line.changes_material(ply) || line.gives_check(ply))
    }

    /// Whether the defender has the time to lose something else in its place.
    pub fn leaves_choices(self) -> bool {
        self.length() > MOST_UNFORCED_PLIES && !self.is_forcing()
    }

    /// The plies from its side's first move on.
    fn length(self) -> usize {
        self.plies.saturating_sub(self.chance.first_ply())
    }

    /// Beyond so many, not even its tactic is named. A great gain can bear it if a deeper search finds a way to lose less.
    const fn most_plies_to_name(self) -> usize {
        match self.centipawns / PAWN {
            ..=1 => MOST_SURE_PLIES,
            2..=3 => 9,
            _ => 15,
        }
    }

    /// Whether another strong player would win the same, and not something else that is as good.
    pub fn is_sure(self, case: Case<'_>) -> bool {
        let plies = self.length();
        let is_decided = case.played.score.centipawns() >= DECIDED_CENTIPAWNS
            || case.better.score.centipawns() <= -DECIDED_CENTIPAWNS;
        match (self.centipawns > PAWN, is_decided) {
            (true, false) => plies <= MOST_SURE_PLIES && !self.rests_on_a_sacrifice() && !self.rests_on_a_refusal(),
            (true, true) => plies <= 2,
            // A better move that takes time to win a pawn mostly has other merits.
            (false, false) => plies == 1 || !self.chance.is_missed,
            (false, true) => false,
        }
    }

    /// Whether the defender gives up a piece that was in no danger, as one of several ways to meet some other threat.
    fn rests_on_a_sacrifice(self) -> bool {
        let line = self.chance.line;
        (self.chance.first_ply() + 1..self.plies).step_by(2).any(|ply| {
            let position = line.position(ply);
            let mv = line.moves()[ply];
            let is_free_choice = !position.is_check()
                && mv.to() != line.moves()[ply - 1].to()
                && !position.is_attacked(mv.from(), self.chance.side);
            is_free_choice && position.is_capture(mv) && position.exchange_value(mv) < 0
        })
    }

    /// Whether the defender declines a piece that is offered. Taking it would lose something else.
    fn rests_on_a_refusal(self) -> bool {
        let line = self.chance.line;
        (self.chance.first_ply() + 1..self.plies).step_by(2).any(|ply| {
            let offer = line.moves()[ply - 1];
            let is_taken = line.moves()[ply..self.plies].iter().step_by(2).any(|mv| mv.to() == offer.landing());
            line.position(ply - 1).exchange_value(offer) < -PAWN && !is_taken
        })
    }

    fn tactic_alone(self) -> Option<Claim> {
        let tactic = Tactic::behind(self)?;
        let is_telling = tactic.theme != Theme::HangingPiece && tactic.ply <= LAST_TACTIC_PLY;
        is_telling.then(|| without_prize(self.chance, &tactic, self.plies))
    }

    /// Says that material is won, but not which.
    fn amount_open(self) -> Claim {
        let Self { chance, plies, centipawns } = self;
        let prize = if self.won() > centipawns { "more material" } else { "material" };
        chance.claim(
            Theme::Material,
            plies,
            format!("It {} {}, which wins {prize}.", chance.verb(), chance.text(plies)),
        )
    }

    fn claim(self, case: Case<'_>) -> Claim {
        let Self { chance, plies, .. } = self;
        let moves = chance.text(plies);
        if self.is_promotion() {
            let sentence = if chance.is_missed {
                format!("It misses {moves}, which promotes a pawn.")
            } else {
                format!("It lets a pawn promote: {moves}.")
            };
            return chance.claim(Theme::Promotion, plies, sentence);
        }
        let prize = self.in_words();
        if let Some(kind) = self.recaptured(case) {
            let sentence = format!("It misses {}, which takes back {}.", chance.text(1), counted(1, kind));
            return chance.claim(Theme::Material, plies, sentence);
        }
        let (theme, sentence) = match (Tactic::behind(self), chance.is_missed) {
            (Some(Tactic { theme: Theme::HangingPiece, words, .. }), false) => {
                (Theme::HangingPiece, format!("It leaves {words} hanging to {moves}."))
            }
            (Some(Tactic { theme: Theme::HangingPiece, words, .. }), true) => {
                (Theme::HangingPiece, format!("It misses {moves}, which wins {words}."))
            }
            (Some(Tactic { theme, ply, words }), false) => {
                (theme, format!("It loses {prize} to {}, which {words}.", chance.text(ply + 1)))
            }
            (Some(Tactic { theme, ply, words }), true) => {
                (theme, format!("It misses {}, which {words}, and wins {prize}.", chance.text(ply + 1)))
            }
            (None, _) if self.leaves_choices() => return self.amount_open(),
            (None, false) => (Theme::Material, format!("It loses {prize} to {moves}.")),
            (None, true) => (Theme::Material, format!("It misses {moves}, which wins {prize}.")),
        };
        chance.claim(theme, plies, sentence)
    }

    /// The piece that the better move takes back, if that is all the gain, give or take a pawn.
    fn recaptured(self, case: Case<'_>) -> Option<PieceKind> {
        let Chance { line, side, is_missed, .. } = self.chance;
        let mv = line.moves()[0];
        let kind = line.position(0).captured_kind(mv)?;
        let won = line.material_won(side, self.plies);
        let is_all = (kind.exchange_value() - PAWN..=kind.exchange_value()).contains(&won);
        (is_missed && case.last_capture == Some(mv.to()) && is_all).then_some(kind)
    }

    /// All that is won in its line, whatever the other line wins.
    pub fn won(self) -> i32 {
        self.chance.line.material_won(self.chance.side, self.plies)
    }

    /// Whether the gain is a new piece, which stays on the board.
    pub fn is_promotion(self) -> bool {
        let Chance { line, side, .. } = self.chance;
        let count = |kind, ply| line.position(ply).pieces(side, kind).len();
        PieceKind::ALL.into_iter().any(|kind| count(kind, self.plies) > count(kind, 0))
    }

    /// `a knight`, `the exchange and a pawn`, `the queen for a rook`.
    pub fn in_words(self) -> String {
        use PieceKind::{Bishop, Knight, Pawn, Queen, Rook};
        let Chance { line, side, .. } = self.chance;
        let mut won = PieceKind::ALL.map(|kind| line.pieces_won(side, kind, self.plies));
        // A knight for a bishop is an even trade.
        while won[Knight.index()] * won[Bishop.index()] < 0 {
            won[Knight.index()] -= won[Knight.index()].signum();
            won[Bishop.index()] -= won[Bishop.index()].signum();
        }
        let mut taken = Vec::new();
        let mut given = Vec::new();
        if won[Queen.index()] == 0 && won[Rook.index()] == 1 && won[Knight.index()] + won[Bishop.index()] == -1 {
            taken.push("the exchange".to_owned());
            for kind in [Rook, Bishop, Knight] {
                won[kind.index()] = 0;
            }
        }
        // Where a knight and a bishop both fall for one of them, neither is the one that is lost.
        let has_fallen =
            |kind| line.position(self.plies).pieces(!side, kind).len() < line.position(0).pieces(!side, kind).len();
        let is_either = won[Knight.index()] + won[Bishop.index()] == 1 && has_fallen(Knight) && has_fallen(Bishop);
        for kind in [Queen, Rook, Bishop, Knight, Pawn] {
            match won[kind.index()] {
                0 => {}
                1 if is_either && matches!(kind, Knight | Bishop) => taken.push("a piece".to_owned()),
                count @ 1.. => taken.push(counted(count, kind)),
                count => given.push(counted(-count, kind)),
            }
        }
        if given.is_empty() { listed(&taken) } else { format!("{} for {}", listed(&taken), listed(&given)) }
    }
}

fn counted(count: i32, kind: PieceKind) -> String {
    match count {
        1 if kind == PieceKind::Queen => "the queen".to_owned(),
        1 => format!("a {kind}"),
        2 => format!("two {kind}s"),
        3 => format!("three {kind}s"),
        _ => format!("{count} {kind}s"),
    }
}
