//! `gambol pgn explore`.

use std::io::Write;
use std::path::PathBuf;

use gambol_board::{Notation, Position};
use gambol_files::FileKind;
use gambol_formats::pgn::{Entry, GameView};
use gambol_formats::{Continuation, Explorer, Opening};
use serde_json::{Value, json};

use super::collection::Collection;
use super::conditions::{self, Conditions};
use super::summary::{Kept, Summary, games, tell};
use crate::input::{self, Faults, Writing};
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
        let files = &self.collection.games;
        let filter = self.conditions.filter()?;
        let line = conditions::line(self.fen.as_deref(), &self.moves, files.letters)?;
        let position = line.position().clone();
        let picture = self.force.claim_optional(self.svg.as_deref(), FileKind::Picture, &files.files)?;

        let blank = Explorer::new(&position);
        let mut explorer = blank.clone();
        let mut summary = Summary::default();
        let visit = |game: &GameView| (blank.visit(game), Kept::of(&filter, game));
        files.map(self.collection.pass(Writing::Afterwards, Some(&filter)), faults, visit, |path, entry| {
            summary.count_other(&entry);
            match entry {
                Entry::Game((visit, kept)) => {
                    summary.keep(&kept);
                    explorer.add(visit);
                }
                Entry::Fault(error) => input::remark(path, error),
                Entry::LeftOut(_) | Entry::Remark(_) => {}
            }
            Ok(())
        })?;
        summary.tell_details(&filter);
        if explorer.with_other_rights() > 0 {
            let count = games(explorer.with_other_rights());
            tell(format_args!(
                "left out {count} with other castling or en passant than {}",
                position.fen_without_counters()
            ));
        }

        let moves = explorer.continuations();
        let opening = Opening::of(line.start(), line.moves());
        if self.json {
            writeln!(out, "{}", output::json(&to_json(&position, opening, &moves)))?;
        } else {
            writeln!(out, "{}", to_table(&position, opening, &moves))?;
        }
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

fn opening_after(position: &Position, known: &Continuation) -> Option<Opening> {
    Opening::of(position, [known.mv]).filter(|&opening| Some(opening) != Opening::at(position))
}

fn to_table(position: &Position, opening: Option<Opening>, moves: &[Continuation]) -> String {
    let label = |opening: Opening| format!("{} {opening}", opening.eco());
    let has_variations = moves.iter().any(|known| known.variations > 0);
    let variations = |cell: &dyn std::fmt::Display| if has_variations { format!("{cell:>12}") } else { String::new() };
    let mut lines = Vec::from_iter(opening.map(label));
    lines.push(format!("move        games   White   draws   Black  rating{}", variations(&"variations")));
    for known in moves {
        let has_results = known.white_wins + known.draws + known.black_wins > 0;
        let share = |share: f64| if has_results { format!("{:7.0}%", 100.0 * share) } else { format!("{:>8}", "-") };
        let line = format!(
            "{:8}{:9}{}{:>8}{}  {}",
            position.san(known.mv),
            known.games,
            shares(known).map(share).concat(),
            rating(known),
            variations(&known.variations),
            opening_after(position, known).map(label).unwrap_or_default(),
        );
        lines.push(line.trim_end().to_owned());
    }
    lines.push(format!("{:8}{:9}", "all", total(moves)));
    lines.join("\n")
}

fn to_json(position: &Position, opening: Option<Opening>, moves: &[Continuation]) -> Value {
    let describe = |known: &Continuation| {
        let opening = opening_after(position, known);
        json!({
            "san": position.san(known.mv),
            "uci": position.write_move(known.mv, Notation::Coordinate),
            "games": known.games,
            "white": known.white_wins,
            "draws": known.draws,
            "black": known.black_wins,
            "rating": known.mean_rating(),
            "variations": known.variations,
            "eco": opening.map(Opening::eco),
            "opening": opening.map(Opening::name),
        })
    };
    json!({
        "fen": position.to_string(),
        "eco": opening.map(Opening::eco),
        "opening": opening.map(Opening::name),
        "games": total(moves),
        "moves": moves.iter().map(describe).collect::<Value>(),
    })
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
        let mut x = BAR.0;
        let y = 78.0 + 24.0 * index as f64;
        elements.extend(row(y, [&position.san(known.mv), &known.games.to_string(), &rating(known)]));
        if known.games == 0 {
            elements.push(text((x, y), "", "only in variations"));
        }
        for (share, (ground, ink)) in shares(known).into_iter().zip(PAINTS) {
            let width = BAR.1 * share;
            let middle = format!(r#"text-anchor="middle" fill="{ink}""#);
            elements.push(rectangle((x, y - 14.0), (width, 19.0), &format!(r##"fill="{ground}" stroke="#777""##)));
            elements
                .extend((share >= 0.1).then(|| text((x + width / 2.0, y), &middle, &format!("{:.0}%", 100.0 * share))));
            x += width;
        }
    }
    svg::picture((640, 76 + 24 * moves.len() as u32), &elements)
}
