//! A game's scores as a picture.

use gambol_analysis::review::{Mistake, Review, winning_percent};
use gambol_board::Color;
use gambol_engine::Score;
use gambol_formats::pgn::Game;

use crate::svg::{self, rectangle, text};

const LEFT: f64 = 44.0;
const WIDTH: f64 = 740.0;
const HEIGHT: f64 = 200.0;
/// From one graph's title to the next.
const PITCH: u32 = 270;
const DOTS: [(Mistake, &str); 3] =
    [(Mistake::Blunder, "#c62828"), (Mistake::Mistake, "#ef6c00"), (Mistake::Inaccuracy, "#f9c22e")];

pub struct Graph {
    title: String,
    /// Of the first position, counted from White's first move.
    first_ply: usize,
    /// For each position: White's expectation, and the colour for a mistake that led to it.
    points: Vec<(f64, Option<&'static str>)>,
}

impl Graph {
    pub fn new(game: &Game, review: &Review) -> Self {
        let [white, black] = ["White", "Black"].map(|side| game.tag(side).unwrap_or("?"));
        let dots = review
            .moves()
            .iter()
            .map(|verdict| DOTS.iter().find(|dot| Some(dot.0) == verdict.mistake).map(|dot| dot.1));
        Self {
            title: format!("{white} - {black}, {}", game.result()),
            first_ply: 2 * game.start().move_number() as usize - 2
                + usize::from(game.start().side_to_move() == Color::Black),
            points: review.scores().iter().copied().map(expectation).zip(std::iter::once(None).chain(dots)).collect(),
        }
    }

    fn draw(&self, top: f64) -> Vec<String> {
        let step = WIDTH / (self.points.len() - 1).max(1) as f64;
        let place = |ply: usize, share: f64| (LEFT + step * ply as f64, top + HEIGHT * (1.0 - share));
        let corners = self.points.iter().enumerate().map(|(ply, &(share, _))| place(ply, share));
        let corners = corners.chain([(LEFT + WIDTH, top + HEIGHT), (LEFT, top + HEIGHT)]);
        let outline: Vec<_> = corners.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let mut elements = vec![
            text((LEFT, top - 12.0), r#"font-weight="bold""#, &self.title),
            rectangle((LEFT, top), (WIDTH, HEIGHT), r##"fill="#4a4a4a""##),
            format!(r##"<polygon points="{}" fill="#ececec"/>"##, outline.join(" ")),
        ];
        for pawns in [-3, -1, 0, 1, 3] {
            let (x, y) = place(0, expectation(Score::from_centipawns(100 * pawns)));
            elements.push(rectangle((x, y), (WIDTH, 0.5), r##"fill="#999""##));
            elements.push(text((x - 6.0, y + 4.0), r#"text-anchor="end""#, &pawns.to_string()));
        }
        for (ply, &(share, dot)) in self.points.iter().enumerate() {
            let ((x, y), played) = (place(ply, share), self.first_ply + ply);
            elements.extend(dot.map(|fill| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{fill}"/>"#)));
            if played.is_multiple_of(10 * (self.points.len() / 200 + 1)) {
                elements.push(text((x, top + HEIGHT + 16.0), r#"text-anchor="middle""#, &(played / 2).to_string()));
            }
        }
        elements
    }
}

/// White's expected share of the point.
fn expectation(score: Score) -> f64 {
    winning_percent(score) / 100.0
}

pub fn draw(graphs: &[Graph]) -> String {
    let elements: Vec<_> =
        (0..).zip(graphs).flat_map(|(index, graph)| graph.draw(f64::from(index * PITCH) + 34.0)).collect();
    svg::picture((810, PITCH * graphs.len().max(1) as u32), &elements)
}
