//! `gambol annotate`.

mod graph;
mod page;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::settings::Flags;
use gambol::NAME;
use gambol_analysis::review::Review;
use gambol_formats::FileKind;

use self::graph::Graph;
use crate::input::{Faults, Games, Writing};
use crate::output::{self, Output};
use crate::settings::{self, Effort};

#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    games: Games,
    /// Also draws each game's scores, one graph under another
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also writes one web page on which to step through the games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    flags: Flags,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut session = settings::exact_session(&self.flags)?;
        let inputs: Vec<_> = settings::files_of(&session).chain(self.games.files.clone()).collect();
        let picture = Output::optional(self.svg.as_deref(), FileKind::Picture, &inputs)?;
        let web_page = Output::optional(self.html.as_deref(), FileKind::Page, inputs.iter().chain(&self.svg))?;
        let (mut faults, mut graphs, mut reports) = (Faults::default(), Vec::new(), Vec::new());
        self.games.for_each(Writing::Meanwhile, &mut faults, |view| {
            let (mut game, bar) = (view.to_game(), output::progress(view.plies() as u64, "annotating"));
            let review = Review::of(&game.replay()?, &mut session, &self.effort.request(0.2), || bar.inc(1))?;
            drop(bar);
            graphs.extend(picture.is_some().then(|| Graph::new(&game, &review)));
            reports.extend(web_page.is_some().then(|| page::report(&game, &review)));
            game.set_tag("Annotator", NAME);
            review.annotate(&mut game);
            Ok(write!(io::stdout(), "{game}")?)
        })?;
        picture.map_or(Ok(()), |picture| picture.write(graph::draw(&graphs)))?;
        web_page.map_or(Ok(()), |web_page| web_page.write(page::html(reports)))?;
        Ok(faults.exit_code())
    }
}
