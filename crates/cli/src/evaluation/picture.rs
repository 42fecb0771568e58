//! An evaluation as a picture.

use gambol_board::{Color, Piece, Square};

use super::findings::Findings;
use crate::svg::{self, rectangle, text};

const MARGIN: f64 = 24.0;
const SQUARE: f64 = 52.0;
/// Of White's attacks and advantages, and of Black's.
const INKS: [&str; 2] = ["#1565c0", "#c62828"];
const BARS_AXIS: f64 = 715.0;
const LONGEST_BAR: f64 = 85.0;

pub fn draw(findings: &Findings) -> String {
    let mut elements: Vec<_> = Square::ALL.into_iter().flat_map(|square| draw_square(findings, square)).collect();
    for (line, middle) in (0..8_u8).map(|line| (line, MARGIN + SQUARE * (f64::from(line) + 0.5))) {
        elements.push(text(
            (middle - 4.0, 2.0 * MARGIN + 8.0 * SQUARE - 8.0),
            "",
            &char::from(b'a' + line).to_string(),
        ));
        elements.push(text((8.0, middle + 5.0), "", &(8 - line).to_string()));
    }
    let legend = "Corner numbers count the attackers, blue for White and red for Black. A ring marks a hanging piece.";
    elements.push(text((MARGIN, 482.0), r##"fill="#555""##, legend));
    elements.extend(draw_bars(findings));
    elements.push(text((MARGIN, 506.0), "", &format!("{} The network: {}.", findings.verdict(), findings.neural)));
    svg::picture((850, 520), &elements)
}

fn draw_square(findings: &Findings, square: Square) -> Vec<String> {
    let (x, y) = (MARGIN + SQUARE * f64::from(square.file()), MARGIN + SQUARE * f64::from(7 - square.rank()));
    let shade =
        if gambol_board::SquareSet::DARK.contains(square) { r##"fill="#c9b48f""## } else { r##"fill="#f1e7d0""## };
    let mut elements = vec![rectangle((x, y), (SQUARE, SQUARE), shade)];
    for (side, corner) in Color::ALL.into_iter().zip([(x + 2.0, y + SQUARE - 3.0), (x + SQUARE - 9.0, y + 11.0)]) {
        let (count, ink) = (findings.attacks[side.index()][square].count(), INKS[side.index()]);
        elements
            .extend((count > 0).then(|| text(corner, &format!(r#"font-size="11" fill="{ink}""#), &count.to_string())));
        if findings.explanation.assessment.hanging(side).iter().flatten().any(|piece| piece.square == square) {
            let (x, y) = (x + SQUARE / 2.0, y + SQUARE / 2.0);
            elements
                .push(format!(r##"<circle cx="{x}" cy="{y}" r="22" fill="none" stroke="#ef6c00" stroke-width="3"/>"##));
        }
    }
    if let Some(piece) = findings.position.piece_at(square) {
        // The filled shape serves both sides; the selector keeps the pawn from being drawn as an emoji.
        let shape = format!("{}\u{fe0e}", Piece::new(Color::Black, piece.kind).figurine());
        let paint = if piece.color == Color::White { r##"fill="#fff" stroke="#222""## } else { "" };
        elements.push(text(
            (x + SQUARE / 2.0, y + 40.0),
            &format!(r#"font-size="40" text-anchor="middle" {paint}"#),
            &shape,
        ));
    }
    elements
}

fn draw_bars(findings: &Findings) -> Vec<String> {
    let (groups, left) = (findings.groups(), 2.0 * MARGIN + 8.0 * SQUARE);
    let greatest = groups.iter().map(|(_, balance)| balance.abs()).fold(50.0, f64::max);
    let (phase, scale) = (100.0 * findings.explanation.phase, 100.0 * findings.explanation.scale);
    let mut elements = vec![
        text((left, 38.0), r#"font-size="16" font-weight="bold""#, &findings.total()),
        text(
            (left, 58.0),
            r##"fill="#555""##,
            &format!("Centipawns for White; {phase:.0}% middlegame, scale {scale:.0}%"),
        ),
    ];
    for (row, (group, balance)) in groups.into_iter().enumerate() {
        let (y, length) = (88.0 + 23.0 * row as f64, LONGEST_BAR * balance / greatest);
        let ink = format!(r#"fill="{}""#, INKS[usize::from(balance < 0.0)]);
        elements.push(text((left, y), "", group));
        elements.push(text((left + 155.0, y), r#"text-anchor="end""#, &format!("{:+}", balance.round() as i32)));
        elements.push(rectangle((BARS_AXIS + length.min(0.0), y - 12.0), (length.abs().max(0.5), 15.0), &ink));
    }
    elements
}
