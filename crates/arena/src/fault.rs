//! What can go wrong with an engine.

/// What an engine did wrong. [`Setup`](Self::Setup) stops a match, and any other fault forfeits the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It cannot be started, refuses a setting, or ignores its limit.
    #[error("{0}")]
    Setup(String),
    /// It ended, or its search failed.
    #[error("it crashed")]
    Crash,
    /// It gave no answer.
    #[error("it hung")]
    Hang,
    /// It gave this for a move.
    #[error("it played the illegal move {0}")]
    IllegalMove(String),
    /// It called a legal move illegal, in these words.
    #[error("it refused a legal move: {0}")]
    RefusedMove(String),
    /// It announced this result, which the board does not bear out.
    #[error("it falsely claimed {0}")]
    FalseClaim(String),
    /// Its flag fell.
    #[error("it ran out of time")]
    Time,
}
