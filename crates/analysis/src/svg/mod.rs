//! What the pictures have in common.

use gambol_board::{Color, Piece};
use gambol_engine::text::printable;

/// The shapes of the pieces, each 100 units square. A picture that shows a [`piece`] has this among its elements.
pub const PIECES: &str = include_str!("pieces.svg");
/// Colours that tell lines apart.
const INKS: [&str; 4] = ["#1565c0", "#c62828", "#2e7d32", "#ef6c00"];

/// Text that is safe between tags and in attributes.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A picture of these elements on white.
pub fn picture((width, height): (u32, u32), elements: &[String]) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" data-generator=\"Gambol\" \
         viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
         height=\"{height}\" font-family=\"DejaVu Sans, Segoe UI, sans-serif\" font-size=\"13\" fill=\"#222\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}\n</svg>\n",
        elements.join("\n")
    )
}

/// A rectangle with this top left corner and size; `style` is its other attributes.
pub fn rectangle((x, y): (f64, f64), (width, height): (f64, f64), style: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {style}/>"#)
}

/// A line of text; `style` is its other attributes.
pub fn text((x, y): (f64, f64), style: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escape(text))
}

/// One of the [`PIECES`], in the square with this top left corner and side.
pub fn piece((x, y): (f64, f64), side: f64, piece: Piece) -> String {
    let paint = match piece.color {
        Color::White => r##"fill="#fff" stroke="#222" color="#222""##,
        Color::Black => r##"fill="#333" stroke="#111" color="#ddd""##,
    };
    let kind = piece.kind.letter().to_ascii_lowercase();
    format!(r##"<use href="#piece-{kind}" transform="translate({x:.1} {y:.1}) scale({:.3})" {paint}/>"##, side / 100.0)
}

/// Lines of values at even steps, in a frame that they fill.
#[derive(Clone, Copy, Debug)]
pub struct Chart<'a> {
    /// What stands above it.
    pub title: &'a str,
    /// Each with its name, which may be empty.
    pub lines: &'a [(&'a str, Vec<f64>)],
    /// What stands under the last step.
    pub end: &'a str,
}

impl Chart<'_> {
    /// Draws it in the box with this top left corner and size, labels included.
    pub fn draw(&self, (left, top): (f64, f64), (width, height): (f64, f64)) -> Vec<String> {
        // The frame, inside the labels.
        let (left, top) = (left + 64.0, top + 28.0);
        let (width, height) = (width - 76.0, height - 52.0);
        let values = || self.lines.iter().flat_map(|(_, values)| values).copied().filter(|value| value.is_finite());
        let least = values().reduce(f64::min).unwrap_or(0.0);
        let most = values().reduce(f64::max).unwrap_or(0.0);
        let span = if most > least { most - least } else { 1.0 };
        let figure = |value: f64| format!("{value:.*}", (2.0 - span.log10()).clamp(0.0, 6.0) as usize);
        let right = r#"text-anchor="end""#;
        let mut elements = vec![
            text((left, top - 8.0), r#"font-weight="bold""#, self.title),
            rectangle((left, top), (width, height), r##"fill="none" stroke="#999""##),
            text((left - 4.0, top + 10.0), right, &figure(least + span)),
            text((left - 4.0, top + height), right, &figure(least)),
            text((left + width, top + height + 16.0), right, self.end),
        ];
        for (row, ((name, values), ink)) in self.lines.iter().zip(INKS.iter().cycle()).enumerate() {
            let step = width / (values.len().max(2) - 1) as f64;
            let point = |(index, value): (usize, &f64)| {
                format!("{:.1},{:.1}", left + step * index as f64, top + height * (1.0 - (value - least) / span))
            };
            let points: Vec<_> = values.iter().enumerate().filter(|(_, value)| value.is_finite()).map(point).collect();
            elements.push(format!(
                r#"<polyline points="{}" fill="none" stroke="{ink}" stroke-width="2"/>"#,
                points.join(" ")
            ));
            elements.push(text(
                (left + width - 8.0, top + 18.0 * (row + 1) as f64),
                &format!(r#"{right} fill="{ink}""#),
                name,
            ));
        }
        elements
    }
}
