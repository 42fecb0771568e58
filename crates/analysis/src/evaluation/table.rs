//! An evaluation as text.

use std::fmt::{self, Formatter};

use gambol_board::{Color, Piece, Square};
use gambol_eval::Explanation;

use super::Findings;

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}\n", self.verdict(), self.position)?;
        if self.ending().is_some() {
            return write!(f, "{}", self.position.diagram());
        }
        self.write_worths(f)?;
        self.write_attacks(f)?;
        self.write_terms(f)?;
        self.write_conclusions(f)
    }
}

impl Findings {
    fn write_worths(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mover = self.position.side_to_move();
        writeln!(f, "The network: {} for {mover}. Each piece's worth, in pawns:", self.neural)?;
        let cell = |square: Square| {
            let worth = match self.worths.iter().find(|(own, _)| *own == square) {
                Some(&(_, centipawns)) => format!("{:.2}", f64::from(centipawns) / 100.0),
                None => String::new(),
            };
            format!("{} {worth:<6}", self.position.piece_at(square).map_or('.', Piece::letter))
        };
        for rank in (0..8).rev() {
            writeln!(f, "{}  {}", rank + 1, squares_of(rank).map(cell).collect::<String>().trim_end())?;
        }
        Ok(())
    }

    fn write_attacks(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bytes = |side: Color, rank: u8| {
            let byte = |square| format!("{:02x}", self.attacks[side.index()][square].bits());
            squares_of(rank).map(byte).collect::<Vec<_>>().join(" ")
        };
        writeln!(f, "\n{:22}{:27}Black's attack bytes", "Rebel:", "White's attack bytes")?;
        let mut ranks = (0..8).rev();
        for line in self.position.diagram().to_string().lines() {
            match ranks.next() {
                Some(rank) => writeln!(f, "{line:22}{:27}{}", bytes(Color::White, rank), bytes(Color::Black, rank))?,
                None => writeln!(f, "{line}")?,
            }
        }
        Ok(())
    }

    fn write_terms(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{:28}{:>16}{:>16}{:>10}", "centipawns", "White", "Black", "balance")?;
        writeln!(f, "{:28}{:>8}{:>8}{:>8}{:>8}", "", "middle", "end", "middle", "end")?;
        for (group, balance) in self.groups() {
            writeln!(f, "{group:60}{balance:+10.0}")?;
            for term in self.explanation.terms.iter().filter(|term| term.group == group) {
                let [white_middle, black_middle] = term.middlegame;
                let [white_end, black_end] = term.endgame;
                writeln!(f, "  {:26}{white_middle:8.0}{white_end:8.0}{black_middle:8.0}{black_end:8.0}", term.name)?;
            }
        }
        Ok(())
    }

    fn write_conclusions(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Explanation { phase, scale, ending, assessment, .. } = &self.explanation;
        writeln!(f, "\nphase {:.0}% middlegame, scale {:.0}%", 100.0 * phase, 100.0 * scale)?;
        if let Some(name) = ending {
            writeln!(f, "known ending: {name}")?;
        }
        for side in Color::ALL {
            for piece in assessment.hanging(side).into_iter().flatten() {
                writeln!(f, "{side}'s piece on {} hangs, for a loss of {}", piece.square, piece.loss)?;
            }
            for plan in &self.plans[side.index()] {
                writeln!(f, "{side}'s plan, by the oracle: {plan}")?;
            }
        }
        f.write_str(&self.total())
    }
}

fn squares_of(rank: u8) -> impl Iterator<Item = Square> {
    (0..8).filter_map(move |file| Square::new(file, rank))
}
