//! Static exchange evaluation.

use crate::{Color, Move, PieceKind, Position, Square, SquareSet, attacks};

impl PieceKind {
    /// The value in exchanges, in centipawns: 100, 300, 300, 500 and 900. A king is never taken and counts 0.
    #[inline]
    pub const fn exchange_value(self) -> i32 {
        [100, 300, 300, 500, 900, 0][self.index()]
    }
}

const fn promotion_gain(kind: PieceKind) -> i32 {
    kind.exchange_value() - PieceKind::Pawn.exchange_value()
}

impl Position {
    /// What a legal move wins or loses, in centipawns, if both sides go on capturing on its square with their
    /// cheapest piece for as long as it pays. Promotions count; pins do not.
    ///
    /// ```
    /// # use gambol_board::Position;
    /// let position: Position = "4k3/8/2p5/3p4/8/8/8/3RK3 w - - 0 1".parse()?;
    /// assert_eq!(position.exchange_value(position.parse_move("Rxd5")?), 100 - 500);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "SEE", alias = "static_exchange_evaluation")]
    pub fn exchange_value(&self, mv: Move) -> i32 {
        if mv.is_castling() {
            return 0;
        }
        let (gain, at_risk) = self.gain_and_risk(mv);
        gain - Exchange::after(self, mv).best_gain(at_risk)
    }

    /// Whether [`exchange_value`](Self::exchange_value) is at least `threshold`. It stops as soon as it knows.
    #[inline]
    #[doc(alias = "see_ge")]
    pub fn exchange_at_least(&self, mv: Move, threshold: i32) -> bool {
        if mv.is_castling() {
            return threshold <= 0;
        }
        let (gain, mut at_risk) = self.gain_and_risk(mv);
        if gain < threshold {
            return false;
        }
        let promotes = SquareSet::END_RANKS.contains(mv.to());
        // How much the side that took last can lose and still have its way.
        let mut spare = gain.saturating_sub(threshold);
        if !promotes && spare >= at_risk {
            return true;
        }
        let mut exchange = Exchange::after(self, mv);
        while let Some((bonus, next_at_risk)) = exchange.recapture() {
            spare = at_risk + bonus - spare - 1;
            if spare < 0 {
                return exchange.side == self.side_to_move();
            }
            at_risk = next_at_risk;
            if !promotes && spare >= at_risk {
                break;
            }
        }
        exchange.side != self.side_to_move()
    }

    /// What the move gains at once, and the value that it leaves on the square.
    #[inline]
    fn gain_and_risk(&self, mv: Move) -> (i32, i32) {
        let taken = self.captured_kind(mv).map_or(0, PieceKind::exchange_value);
        match mv.promotion() {
            Some(kind) => (taken + promotion_gain(kind), kind.exchange_value()),
            None => (taken, self.moved_kind(mv).exchange_value()),
        }
    }
}

/// The captures on one square, in order.
struct Exchange<'a> {
    position: &'a Position,
    square: Square,
    occupied: SquareSet,
    attackers: SquareSet,
    /// Who captures next.
    side: Color,
}

impl<'a> Exchange<'a> {
    #[inline]
    fn after(position: &'a Position, mv: Move) -> Self {
        let side = position.side_to_move();
        let square = mv.to();
        let mut occupied = position.occupied() - mv.from();
        if mv.is_en_passant() {
            occupied -= square.shifted(-side.forward());
        }
        Self { position, square, occupied, attackers: position.attackers(square, occupied) & occupied, side: !side }
    }

    /// Captures with the cheapest piece. Gives the gain by promotion, and the value then on the square.
    #[inline]
    fn recapture(&mut self) -> Option<(i32, i32)> {
        let position = self.position;
        let own = self.attackers & position.by_color(self.side);
        if own.is_empty() {
            return None;
        }
        let kind = PieceKind::ALL.into_iter().find(|&kind| own.intersects(position.by_kind(kind)))?;
        self.occupied ^= (own & position.by_kind(kind)).lowest();
        if !matches!(kind, PieceKind::Knight | PieceKind::Rook) {
            self.attackers |= attacks::bishop(self.square, self.occupied) & position.diagonal_sliders();
        }
        if kind >= PieceKind::Rook {
            self.attackers |= attacks::rook(self.square, self.occupied) & position.straight_sliders();
        }
        self.attackers &= self.occupied;
        if kind == PieceKind::King && self.attackers.intersects(position.by_color(!self.side)) {
            return None;
        }
        self.side = !self.side;
        if kind == PieceKind::Pawn && SquareSet::END_RANKS.contains(self.square) {
            return Some((promotion_gain(PieceKind::Queen), PieceKind::Queen.exchange_value()));
        }
        Some((0, kind.exchange_value()))
    }

    /// The most that the side to capture can gain; it may also decline.
    fn best_gain(&mut self, at_risk: i32) -> i32 {
        self.recapture().map_or(0, |(bonus, next_at_risk)| (at_risk + bonus - self.best_gain(next_at_risk)).max(0))
    }
}
