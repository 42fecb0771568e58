//! `gambol annotate`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use gambol_analysis::report::Report;
use gambol_analysis::review::Review;
use gambol_files::FileKind;

use crate::input::{Faults, Games, Writing};
use crate::output::{self, Force};
use crate::settings::{self, Effort, Flags};

const DEFAULT_SECONDS: f64 = 0.1;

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
    force: Force,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    flags: Flags,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut session = settings::exact_session(&self.flags)?;
        let inputs: Vec<_> = settings::files_of(&session).chain(self.games.files.clone()).collect();
        let picture = self.force.claim_optional(self.svg.as_deref(), FileKind::Picture, &inputs)?;
        let page = self.force.claim_optional(self.html.as_deref(), FileKind::Page, inputs.iter().chain(&self.svg))?;
        let wants_report = picture.is_some() || page.is_some();
        let request = self.effort.request(DEFAULT_SECONDS);

        let mut faults = Faults::default();
        let mut report = Report::default();
        self.games.for_each(Writing::Meanwhile, &mut faults, |view| {
            let mut game = view.to_game();
            let bar = output::progress(view.plies() as u64, "annotating");
            let review = Review::of(&game.replay()?, &mut session, &request, || bar.inc(1))?;
            drop(bar);
            review.annotate(&mut game);
            if wants_report {
                report.add(&game, review);
            }
            match write!(io::stdout(), "{game}") {
                // The reader has seen enough of the games, but the report is still wanted.
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe && wants_report => Ok(()),
                written => Ok(written?),
            }
        })?;

        anyhow::ensure!(!wants_report || !report.is_empty(), "there is no game, so no report is written");
        if let Some(picture) = picture {
            picture.write(report.to_svg())?;
        }
        if let Some(page) = page {
            page.write(report.to_html())?;
        }
        Ok(faults.exit_code())
    }
}
