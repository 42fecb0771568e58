//! The commands that change the position.

use std::fmt::Display;

use gambol_engine::board::{MoveErrorKind, Piece, PieceKind, Setup, Square, SquareSet};
use gambol_engine::text::read_fen;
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
    fn obey(&mut self, command: &str) -> Outcome {
        match command {
            "c" => self.color = !self.color,
            "#" => Square::ALL.into_iter().for_each(|square| self.setup[square] = None),
            _ => {
                let unknown = || Refusal::error("expected c, #, a piece and a square, or .");
                let (square, piece) = self.placement(command).ok_or_else(unknown)?;
                self.setup[square] = piece;
            }
        }
        Ok(())
    }

    /// `Nf3` puts a knight there, and `xf3` empties the square.
    fn placement(&self, command: &str) -> Option<(Square, Option<Piece>)> {
        let (letter, square) = command.split_at_checked(1)?;
        let square = square.parse().ok()?;
        if letter == "x" {
            return Some((square, None));
        }
        let kind = PieceKind::from_letter(letter.parse().ok()?)?;
        Some((square, Some(Piece::new(self.color, kind))))
    }

    fn finish(mut self, is_chess960: bool) -> Setup {
        self.setup.en_passant = None;
        self.setup.halfmove_clock = 0;
        self.setup.infer_castling();
        if is_chess960 {
            // Rights that no rook and king can use are dropped.
            self.setup.castling_rooks = SquareSet::rank(0) | SquareSet::rank(7);
        }
        self.setup
    }
}

impl Cecp {
    pub(crate) fn set_board(&mut self, fen: &str) -> Outcome {
        self.editor = None;
        self.set_position(read_fen(fen, self.is_chess960))
    }

    fn set_position(&mut self, position: Result<Position, impl Display>) -> Outcome {
        self.is_position_refused = position.is_err();
        match position {
            Ok(start) => {
                self.session.set_game(Game::new(start));
                Ok(())
            }
            Err(error) => {
                self.session.set_game(Game::default());
                Err(Refusal::IllegalPosition(error.to_string()))
            }
        }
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
                let setup = self.editor.take()?.finish(self.is_chess960);
                Some(self.set_position(Position::try_from(&setup)))
            }
            _ => Some(editor.obey(command)),
        }
    }

    /// The first version's `white` and `black`: this side is to move, and the engine plays the other.
    pub(crate) fn give_the_move(&mut self, side: Color) -> Outcome {
        let position = self.session.game().position();
        if position.side_to_move() != side && !self.is_position_refused {
            let mut setup = Setup::from(position);
            setup.side_to_move = side;
            setup.en_passant = None;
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
        if text.is_empty() {
            return Err(Refusal::error("expected a move"));
        }
        if self.is_position_refused {
            return Err(Refusal::illegal_move("there is no legal position"));
        }
        if self.session.role() == Role::Player(position.side_to_move()) && self.session.is_busy() {
            return Err(Refusal::illegal_move("it is the engine's turn"));
        }
        let mv = match text {
            NULL_MOVE => Move::NULL,
            _ => position.parse_move(text).map_err(|error| Refusal::illegal_move(error.reason()))?,
        };
        self.apply_readings();
        // Only the null move can still be illegal.
        self.session.play(mv).map_err(|_| Refusal::illegal_move("the king is in check"))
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
