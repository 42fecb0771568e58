//! A position's assessment in a player's words.

use gambol_board::Color;

use super::Findings;

/// The centipawns from which each phrase holds.
const PHRASES: [(i32, &str); 4] =
    [(400, "is winning"), (170, "is much better"), (80, "is better"), (35, "is slightly better")];
/// The least that a group of terms must give to be named as the cause.
const CAUSE_CENTIPAWNS: f64 = 20.0;

impl Findings {
    /// Who stands better by the network, and why by Rebel: `White is better, above all in mobility.`
    pub fn verdict(&self) -> String {
        if let Some(ending) = self.ending() {
            return format!("{ending}.");
        }
        let mover = self.position.side_to_move();
        let centipawns = self.neural.centipawns();
        let check = if self.position.is_check() { format!(" {mover} is in check.") } else { String::new() };
        let Some((_, phrase)) = PHRASES.iter().find(|(least, _)| centipawns.abs() >= *least) else {
            return format!("The position is about equal.{check}");
        };
        let leader = if centipawns >= 0 { mover } else { !mover };
        match self.greatest_asset(leader) {
            Some(group) => format!("{leader} {phrase}, above all in {}.{check}", group.replace('_', " ")),
            None => format!("{leader} {phrase}.{check}"),
        }
    }

    fn greatest_asset(&self, side: Color) -> Option<&'static str> {
        let sign = if side == Color::White { 1.0 } else { -1.0 };
        let assets = self.groups().into_iter().map(|(group, balance)| (group, sign * balance));
        let telling = assets.filter(|&(group, lead)| lead >= CAUSE_CENTIPAWNS && group != "initiative");
        telling.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(group, _)| group)
    }
}
