//! `gambol annotate`.

mod graph;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use gambol_board::{Color, Game, Move};
use gambol_engine::{Event, NAME, Request, Score, Session};
use gambol_formats::pgn::{self, Eval, Glyph, Line, Node};

use crate::input::{self, Faults, Games};
use crate::settings::{Effort, Settings};

/// The expected share of the point that a move must lose to earn each mark.
const MARKS: [(f64, Glyph); 3] = [(0.25, Glyph::BLUNDER), (0.13, Glyph::MISTAKE), (0.07, Glyph::DUBIOUS)];
const BETTER_LINE_PLIES: usize = 6;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// Also draws each game's scores, one graph under another
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    settings: Settings,
}

/// What the engine makes of one position.
#[derive(Clone, Default)]
struct Opinion {
    /// For White.
    score: Score,
    line: Vec<Move>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (mut session, mut faults, mut graphs) = (self.settings.exact_session()?, Faults::default(), Vec::new());
        self.games.for_each(&mut faults, |view| {
            let mut game = view.to_game();
            let opinions = study(&mut session, game.replay()?, &self.effort.request(0.2))?;
            annotate(&mut game, &opinions);
            graphs.extend(
                self.svg.is_some().then(|| graph::Graph::new(&game, opinions.iter().map(|opinion| opinion.score))),
            );
            Ok(write!(io::stdout(), "{game}")?)
        })?;
        if let Some(path) = &self.svg {
            graph::save(path, &graphs)?;
        }
        Ok(faults.exit_code())
    }
}

/// An opinion of each position, the last included. They are searched from the end, so that hindsight helps.
fn study(session: &mut Session, mut game: Game, request: &Request) -> anyhow::Result<Vec<Opinion>> {
    let (mut opinions, bar) = (Vec::new(), input::progress(game.moves().len() as u64, "annotating"));
    session.forget();
    loop {
        let mut opinion = Opinion::default();
        session.set_game(game.clone());
        session.ask(request.clone());
        while let Some(event) = session.wait() {
            match event {
                Event::Thought(thought) => {
                    let (score, line) = (thought.report.score(), thought.lines.first());
                    opinion.score = if game.position().side_to_move() == Color::White { score } else { -score };
                    opinion.line = line.map(|line| line.moves().to_vec()).unwrap_or_default();
                }
                Event::Trouble(cause) => anyhow::bail!(cause),
                _ => {}
            }
        }
        opinions.push(opinion);
        bar.inc(1);
        if game.undo().is_none() {
            opinions.reverse();
            return Ok(opinions);
        }
    }
}

fn annotate(game: &mut pgn::Game, opinions: &[Opinion]) {
    let mut mover = game.start().side_to_move();
    game.set_tag("Annotator", NAME);
    for (node, pair) in game.main_line.nodes.iter_mut().zip(opinions.windows(2)) {
        let (before, after) = (&pair[0], &pair[1]);
        if after.score.mate_moves() != Some(0) {
            node.set_eval(to_eval(after.score));
        }
        let loss =
            (expectation(before.score) - expectation(after.score)) * if mover == Color::White { 1.0 } else { -1.0 };
        if let Some(&(_, mark)) = MARKS.iter().find(|&&(least, _)| loss >= least)
            && before.line.first().is_some_and(|&best| best != node.mv)
        {
            mark_mistake(node, mark, before);
        }
        mover = !mover;
    }
}

/// What an earlier annotator said stays.
fn mark_mistake(node: &mut Node, mark: Glyph, better: &Opinion) {
    if node.glyphs.iter().all(|&glyph| !(Glyph::GOOD..=Glyph::DUBIOUS).contains(&glyph)) {
        node.glyphs.insert(0, mark);
    }
    if node.variations.iter().all(|known| known.moves().next() != better.line.first().copied()) {
        let mut line: Line = better.line.iter().copied().take(BETTER_LINE_PLIES).collect();
        line.nodes.iter_mut().take(1).for_each(|first| first.set_eval(to_eval(better.score)));
        node.variations.push(line);
    }
}

/// White's expected share of the point.
fn expectation(score: Score) -> f64 {
    gambol_tune::expectation(score.centipawns() as f32).into()
}

fn to_eval(score: Score) -> Eval {
    score.mate_moves().map_or(Eval::Centipawns(score.centipawns()), Eval::Mate)
}
