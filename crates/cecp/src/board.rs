//! The commands that change the position.

use std::fmt::Display;

use gambol_engine::board::{MoveErrorKind, Piece, PieceKind, Setup, Square, SquareSet};
use gambol_engine::{Color, Game, Move, Position, Role};

use crate::Cecp;
use crate::refusal::{Outcome, Refusal};

const NULL_MOVE: &str = "@@@@";

/// A position being built by `edit`, the first version's way.
#[derive(Debug)]
pub struct Editor {
    setup: Setup,
    color: Color,
}

impl Editor {
    /// Obeys a subcommand, if that is what it is.
    fn obey(&mut self, command: &str) -> Option<()> {
        match command {
            "c" => self.color = !self.color,
            "#" => Square::ALL.into_iter().for_each(|square| self.setup[square] = None),
            _ => {
                let (letter, square) = command.split_at_checked(1)?;
                let kind = if letter == "x" { None } else { Some(PieceKind::from_letter(letter.parse().ok()?)?) };
                self.setup[square.parse::<Square>().ok()?] = kind.map(|kind| Piece::new(self.color, kind));
            }
        }
        Some(())
    }

    fn finish(mut self, chess960: bool) -> Setup {
        (self.setup.en_passant, self.setup.halfmove_clock) = (None, 0);
        self.setup.infer_castling();
        if chess960 {
            // Rights that no rook and king can use are dropped.
            self.setup.castling_rooks = SquareSet::rank(0) | SquareSet::rank(7);
        }
        self.setup
    }
}

impl Cecp {
    pub(crate) fn set_board(&mut self, fen: &str) -> Outcome {
        self.editor = None;
        self.set_position(gambol_engine::text::read_fen(fen, self.chess960))
    }

    fn set_position(&mut self, position: Result<Position, impl Display>) -> Outcome {
        self.no_position = position.is_err();
        self.session.set_game(position.as_ref().map_or_else(|_| Game::default(), |start| Game::new(start.clone())));
        position.map(drop).map_err(|error| Refusal::IllegalPosition(error.to_string()))
    }

    pub(crate) fn start_editing(&mut self) {
        self.editor = Some(Editor { setup: self.session.game().position().into(), color: Color::White });
        // This stops the search, and none starts while the editor is open.
        self.session.set_excluded(Vec::new());
    }

    /// Obeys a command while the editor is open, except for those that make sense there too.
    pub(crate) fn edit(&mut self, command: &str) -> Option<Outcome> {
        let editor = self.editor.as_mut()?;
        match command {
            "new" | "setboard" | "edit" | "ping" | "force" => None,
            "." => {
                let setup = self.editor.take()?.finish(self.chess960);
                Some(self.set_position(Position::try_from(&setup)))
            }
            _ => Some(editor.obey(command).ok_or_else(|| Refusal::error("expected c, #, a piece and a square, or ."))),
        }
    }

    /// The first version's `white` and `black`: this side is to move, and the engine plays the other.
    pub(crate) fn give_the_move(&mut self, side: Color) -> Outcome {
        let position = self.session.game().position();
        if position.side_to_move() != side && !self.no_position {
            let mut setup = Setup::from(position);
            (setup.side_to_move, setup.en_passant) = (side, None);
            self.session.set_game(Game::new(Position::try_from(&setup).map_err(Refusal::error)?));
        }
        if matches!(self.session.role(), Role::Player(_)) {
            self.set_role(Role::Player(!side));
        }
        Ok(())
    }

    pub(crate) fn looks_like_a_move(&self, text: &str) -> bool {
        let parsed = self.session.game().position().parse_move(text);
        text == NULL_MOVE || !parsed.is_err_and(|error| error.kind() == MoveErrorKind::Unreadable)
    }

    pub(crate) fn user_move(&mut self, text: &str) -> Outcome {
        let position = self.session.game().position();
        let illegal = |cause: &dyn Display| Refusal::IllegalMove(cause.to_string());
        if text.is_empty() {
            return Err(Refusal::error("expected a move"));
        } else if self.no_position {
            return Err(illegal(&"there is no legal position"));
        } else if self.session.role() == Role::Player(position.side_to_move()) && self.session.is_busy() {
            return Err(illegal(&"it is the engine's turn"));
        }
        let mv =
            if text == NULL_MOVE { Move::NULL } else { position.parse_move(text).map_err(|e| illegal(&e.reason()))? };
        self.apply_readings();
        self.session.play(mv).map_err(|_| illegal(&"the king is in check"))
    }

    pub(crate) fn take_back(&mut self, plies: usize) -> Outcome {
        if self.session.undo(plies) { Ok(()) } else { Err(Refusal::error("too few moves to take back")) }
    }

    pub(crate) fn exclude(&mut self, text: &str, exclude: bool) -> Outcome {
        let position = self.session.game().position();
        let named = match text {
            "all" => position.legal_moves().to_vec(),
            _ => vec![position.parse_move(text).map_err(|error| Refusal::error(error.reason()))?],
        };
        let mut excluded: Vec<_> = self.session.excluded().iter().copied().filter(|mv| !named.contains(mv)).collect();
        if exclude {
            excluded.extend(named);
        }
        self.session.set_excluded(excluded);
        Ok(())
    }
}
