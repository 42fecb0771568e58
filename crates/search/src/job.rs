//! What all the threads of one search share.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use gambol_board::{Game, Move};
use gambol_traits::Tablebase;
use gambol_tt::Table;

use crate::Parameters;
use crate::busy::BusyMoves;
use crate::correction::Corrections;
use crate::fail_low::FailLowTable;
use crate::node_counter::NodeCounter;
use crate::root_line::RootLine;
use crate::root_moves::RootMoves;

pub struct Job {
    pub game: Game,
    pub root_moves: RootMoves,
    pub lines: usize,
    /// How far below the best a line may lie and still be wanted.
    pub margin: Option<u16>,
    /// What the caller adds to the values of root moves.
    pub bonuses: Vec<(Move, i32)>,
    pub parameters: Parameters,
    pub table: Arc<Table>,
    pub corrections: Corrections,
    /// Older entries were scored for another root, and give only their move.
    pub trusted_age: u8,
    /// Present when there are threads or peers to defer to.
    pub busy: Option<Arc<BusyMoves>>,
    /// Present when there are threads to share them with.
    pub fail_lows: Option<FailLowTable>,
    /// By depth, the lines of the first thread or peer to finish it. Empty if each thread is to finish its own.
    pub iterations: Vec<OnceLock<Vec<RootLine>>>,
    pub tablebase: Option<Arc<dyn Tablebase>>,
    pub tablebase_hits: AtomicU64,
    pub has_peers: bool,
    pub counter: NodeCounter,
}

impl Job {
    pub fn bonus(&self, mv: Move) -> i32 {
        self.bonuses.iter().find(|&&(own, _)| own == mv).map_or(0, |&(_, bonus)| bonus)
    }
}
