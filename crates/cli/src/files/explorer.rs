//! `gambol pgn explore`.

use std::io::Write;
use std::path::PathBuf;

use gambol_board::{Notation, Position};
use gambol_files::FileKind;
use gambol_formats::{Continuation, Explorer};
use serde_json::{Value, json};

use super::collection::Collection;
use super::conditions::{self, Conditions};
use crate::input::{Faults, Writing};
use crate::output::{self, Force};
use crate::svg::{self, rectangle, text};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    collection: Collection,
    /// The position, if not the starting one
    #[arg(long)]
    fen: Option<String>,
    /// The moves that lead on to the position to look at, as in "1. e4 c5"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Prints JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Also draws the moves and their results
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(self, faults: &mut Faults, out: &mut impl Write) -> anyhow::Result<()> {
        let Collection { games, threads } = &self.collection;
        let picture = self.force.claim_optional(self.svg.as_deref(), FileKind::Picture, &games.files)?;
        let position = conditions::line(self.fen.as_deref(), &self.moves, games.letters)?.position().clone();
        let (blank, mut explorer) = (Explorer::new(&position), Explorer::new(&position));
        let reading = (Writing::Afterwards, usize::from(*threads), Some(&self.conditions.filter()));
        games.map(
            reading,
            |game| blank.visit(game),
            |path, visit| faults.sift(path, visit).map(|visit| explorer.extend(visit.flatten())),
        )?;

        let moves = explorer.continuations();
        writeln!(
            out,
            "{}",
            if self.json { output::json(&to_json(&position, &moves)) } else { to_table(&position, &moves) }
        )?;
        if let Some(picture) = picture {
            picture.write(draw(&position, &moves))?;
        }
        Ok(())
    }
}

/// White's wins, the draws and Black's wins, as shares of the games that have a result.
fn shares(known: &Continuation) -> [f64; 3] {
    let counts = [known.white_wins, known.draws, known.black_wins];
    counts.map(|count| count as f64 / counts.iter().sum::<u64>().max(1) as f64)
}

fn total(moves: &[Continuation]) -> u64 {
    moves.iter().map(|known| known.games).sum()
}

fn rating(known: &Continuation) -> String {
    known.mean_rating().map_or_else(|| "-".to_owned(), |rating| rating.to_string())
}

fn to_table(position: &Position, moves: &[Continuation]) -> String {
    let mut lines = vec!["move        games   White   draws   Black  rating".to_owned()];
    lines.extend(moves.iter().map(|known| {
        let results = shares(known).map(|share| format!("{:7.0}%", 100.0 * share)).concat();
        format!("{:8}{:9}{results}{:>8}", position.san(known.mv), known.games, rating(known))
    }));
    lines.push(format!("{:8}{:9}", "all", total(moves)));
    lines.join("\n")
}

fn to_json(position: &Position, moves: &[Continuation]) -> Value {
    let describe = |known: &Continuation| {
        json!({
            "san": position.san(known.mv),
            "uci": position.write_move(known.mv, Notation::Coordinate),
            "games": known.games,
            "white": known.white_wins,
            "draws": known.draws,
            "black": known.black_wins,
            "rating": known.mean_rating(),
        })
    };
    json!({"fen": position.to_string(), "games": total(moves), "moves": moves.iter().map(describe).collect::<Value>()})
}

fn draw(position: &Position, moves: &[Continuation]) -> String {
    const BAR: (f64, f64) = (220.0, 400.0);
    const PAINTS: [(&str, &str); 3] = [("#f4f4f4", "#222"), ("#9e9e9e", "#222"), ("#333", "#fff")];
    let right = r#"text-anchor="end""#;
    let row = |y, cells: [&str; 3]| {
        [text((16.0, y), "", cells[0]), text((145.0, y), right, cells[1]), text((205.0, y), right, cells[2])]
    };
    let mut elements = vec![text((16.0, 24.0), r#"font-weight="bold""#, &position.fen_without_counters())];
    elements.extend(row(52.0, ["move", "games", "rating"]));
    elements.push(text((BAR.0, 52.0), "", "White wins, draws, Black wins"));
    for (index, known) in moves.iter().enumerate() {
        let (mut x, y) = (BAR.0, 78.0 + 24.0 * index as f64);
        elements.extend(row(y, [&position.san(known.mv), &known.games.to_string(), &rating(known)]));
        for (share, (ground, ink)) in shares(known).into_iter().zip(PAINTS) {
            let (width, middle) = (BAR.1 * share, format!(r#"text-anchor="middle" fill="{ink}""#));
            elements.push(rectangle((x, y - 14.0), (width, 19.0), &format!(r##"fill="{ground}" stroke="#777""##)));
            elements
                .extend((share >= 0.1).then(|| text((x + width / 2.0, y), &middle, &format!("{:.0}%", 100.0 * share))));
            x += width;
        }
    }
    svg::picture((640, 76 + 24 * moves.len() as u32), &elements)
}
