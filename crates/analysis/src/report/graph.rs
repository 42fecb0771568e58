//! Games' scores as a picture.

use gambol_board::Color;
use gambol_formats::pgn::Game;
use gambol_traits::Score;

use crate::review::{Review, winning_percent};
use crate::svg::{self, rectangle, text};

const LEFT: f64 = 44.0;
const WIDTH: f64 = 740.0;
const HEIGHT: f64 = 200.0;
/// The room for a game's title.
const TITLE: u32 = 34;
/// The room for a graph and the numbers under it.
const GRAPH: u32 = 236;
/// For an inaccuracy, a mistake and a blunder.
const DOTS: [&str; 3] = ["#f9c22e", "#ef6c00", "#c62828"];

pub(super) fn draw(games: &[(Game, Review)]) -> String {
    let mut elements = Vec::new();
    let mut bottom = 0;
    for (game, review) in games {
        let [white, black] = ["White", "Black"].map(|side| game.tag(side).unwrap_or("?"));
        let remark = if review.moves().is_empty() { ": no moves" } else { "" };
        let title = format!("{white} - {black}, {}{remark}", game.result());
        bottom += TITLE;
        elements.push(text((LEFT, f64::from(bottom) - 12.0), r#"font-weight="bold""#, &title));
        if !review.moves().is_empty() {
            elements.extend(graph(game, review, f64::from(bottom)));
            bottom += GRAPH;
        }
    }
    svg::picture((810, bottom.max(TITLE)), &elements)
}

fn graph(game: &Game, review: &Review, top: f64) -> Vec<String> {
    let plies = review.moves().len();
    let place = |ply: usize, score: Score| {
        (LEFT + WIDTH * ply as f64 / plies as f64, top + HEIGHT * (1.0 - winning_percent(score) / 100.0))
    };
    let points: Vec<_> = review.scores().iter().enumerate().map(|(ply, &score)| place(ply, score)).collect();
    let floor = [(LEFT + WIDTH, top + HEIGHT), (LEFT, top + HEIGHT)];
    let outline: Vec<_> = points.iter().chain(&floor).map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    let mut elements = vec![
        rectangle((LEFT, top), (WIDTH, HEIGHT), r##"fill="#4a4a4a""##),
        format!(r##"<polygon points="{}" fill="#ececec"/>"##, outline.join(" ")),
    ];
    for pawns in [-3, -1, 0, 1, 3] {
        let (x, y) = place(0, Score::from_centipawns(100 * pawns));
        elements.push(rectangle((x, y), (WIDTH, 0.5), r##"fill="#999""##));
        elements.push(text((x - 6.0, y + 4.0), r#"text-anchor="end""#, &pawns.to_string()));
    }
    for (verdict, (x, y)) in review.moves().iter().zip(&points[1..]) {
        if let Some(mistake) = verdict.mistake {
            elements.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{}"/>"#, DOTS[mistake as usize]));
        }
    }
    let start = game.start();
    let plies_before = 2 * (start.move_number() as usize - 1) + usize::from(start.side_to_move() == Color::Black);
    for (played, &(x, _)) in (plies_before..).zip(&points) {
        if played.is_multiple_of(10 * (plies / 200 + 1)) {
            elements.push(text((x, top + HEIGHT + 16.0), r#"text-anchor="middle""#, &(played / 2).to_string()));
        }
    }
    elements
}
