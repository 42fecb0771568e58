//! An evaluation as a picture.

use gambol_board::{Color, Square, SquareSet};

use super::Findings;
use crate::svg::{self, rectangle, text};

const MARGIN: f64 = 24.0;
const SQUARE: f64 = 52.0;
/// Of White's attacks and advantages, and of Black's.
const INKS: [&str; 2] = ["#1565c0", "#c62828"];
const BARS_AXIS: f64 = 715.0;
const LONGEST_BAR: f64 = 85.0;
const LEGEND: &str =
    "Corner numbers count the attackers, blue for White and red for Black. A ring marks a hanging piece.";

impl Findings {
    /// The board with its attacks, beside a bar for each group of Rebel's terms.
    pub fn to_svg(&self) -> String {
        let mut elements = vec![svg::PIECES.to_owned()];
        elements.extend(Square::ALL.into_iter().flat_map(|square| draw_square(self, square)));
        for line in 0..8_u8 {
            let middle = MARGIN + SQUARE * (f64::from(line) + 0.5);
            let file = char::from(b'a' + line).to_string();
            elements.push(text((middle - 4.0, 2.0 * MARGIN + 8.0 * SQUARE - 8.0), "", &file));
            elements.push(text((8.0, middle + 5.0), "", &(8 - line).to_string()));
        }
        elements.push(text((MARGIN, 482.0), r##"fill="#555""##, LEGEND));
        elements.extend(draw_bars(self));
        elements.push(text((MARGIN, 506.0), "", &format!("{} The network: {}.", self.verdict(), self.neural)));
        svg::picture((850, 520), &elements)
    }
}

fn draw_square(findings: &Findings, square: Square) -> Vec<String> {
    let x = MARGIN + SQUARE * f64::from(square.file());
    let y = MARGIN + SQUARE * f64::from(7 - square.rank());
    let shade = if SquareSet::DARK.contains(square) { r##"fill="#c9b48f""## } else { r##"fill="#f1e7d0""## };
    let mut elements = vec![rectangle((x, y), (SQUARE, SQUARE), shade)];
    if let Some(piece) = findings.position.piece_at(square) {
        elements.push(svg::piece((x + 3.0, y + 3.0), SQUARE - 6.0, piece));
    }
    for (side, corner) in [(Color::White, (x + 2.0, y + SQUARE - 3.0)), (Color::Black, (x + SQUARE - 9.0, y + 11.0))] {
        let attackers = findings.attacks[side.index()][square].count();
        if attackers > 0 {
            let style = format!(r#"font-size="11" fill="{}""#, INKS[side.index()]);
            elements.push(text(corner, &style, &attackers.to_string()));
        }
        if findings.explanation.assessment.hanging(side).iter().flatten().any(|piece| piece.square == square) {
            let centre = format!(r#"cx="{}" cy="{}""#, x + SQUARE / 2.0, y + SQUARE / 2.0);
            elements.push(format!(r##"<circle {centre} r="22" fill="none" stroke="#ef6c00" stroke-width="3"/>"##));
        }
    }
    elements
}

fn draw_bars(findings: &Findings) -> Vec<String> {
    let groups = findings.groups();
    let left = 2.0 * MARGIN + 8.0 * SQUARE;
    let greatest = groups.iter().map(|(_, balance)| balance.abs()).fold(50.0, f64::max);
    let phase = 100.0 * findings.explanation.phase;
    let scale = 100.0 * findings.explanation.scale;
    let mut elements = vec![
        text((left, 38.0), r#"font-size="16" font-weight="bold""#, &findings.total()),
        text(
            (left, 58.0),
            r##"fill="#555""##,
            &format!("Centipawns for White; {phase:.0}% middlegame, scale {scale:.0}%"),
        ),
    ];
    for (row, (group, balance)) in groups.into_iter().enumerate() {
        let y = 88.0 + 23.0 * row as f64;
        let length = LONGEST_BAR * balance / greatest;
        let ink = format!(r#"fill="{}""#, INKS[usize::from(balance < 0.0)]);
        elements.push(text((left, y), "", group));
        elements.push(text((left + 155.0, y), r#"text-anchor="end""#, &format!("{:+}", balance.round() as i32)));
        elements.push(rectangle((BARS_AXIS + length.min(0.0), y - 12.0), (length.abs().max(0.5), 15.0), &ink));
    }
    elements
}
