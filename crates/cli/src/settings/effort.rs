//! How long a command searches each position.

use std::time::Duration;

use gambol_engine::{MAX_DEPTH, Request};

#[derive(Debug, clap::Args)]
pub struct Effort {
    /// The seconds for each position
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// The plies for each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The nodes for each position
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
}

impl Effort {
    /// A request for the best move within these limits or, if there is none, within so many seconds.
    pub fn request(&self, default_seconds: f64) -> Request {
        let mut request = Request::default();
        request.move_time = self.time;
        request.depth = self.depth;
        request.nodes = self.nodes;
        request.analysis = true;
        if request.is_endless() {
            request.move_time = Some(Duration::from_secs_f64(default_seconds));
        }
        request
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("it must be a number from 0 up")
}
