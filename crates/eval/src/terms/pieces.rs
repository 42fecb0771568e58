//! Step one: each piece's square, mobility and lines.

use gambol_board::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use gambol_board::internal::Lines;
use gambol_board::{Square, SquareSet, attacks};

use super::king_attack::zone;
use super::{Side, SideView};
use crate::geometry::{CENTRE, ahead, beside, files, from_edge, path, ranks, same_color, separation};
use crate::reach::Reach;
use crate::sink::Sink;
use crate::weights::table::*;

/// The squares that each piece can move to, with its row in the tables that go by kind.
#[derive(Default)]
pub(super) struct Moves {
    squares: [SquareSet; 16],
    rows: [u8; 16],
    count: usize,
}

/// What all of a side's pieces are measured against.
struct Terrain {
    /// The squares that count for mobility.
    usable: SquareSet,
    /// The squares in or near the enemy's half that no enemy pawn can ever attack.
    holes: SquareSet,
    held_by_pawns: SquareSet,
    enemy_zone: SquareSet,
}

impl Side<'_> {
    #[inline(always)]
    pub(super) fn pieces(self, moves: &mut Moves, sink: &mut impl Sink) -> Reach {
        let us = self.us;
        let fixed_pawns = self.own(Pawn) & (self.placement.occupied().forward(!us) | ranks(us, 1, 1));
        let terrain = Terrain {
            usable: !(fixed_pawns | self.own(King) | attacks::pawns(!us, self.enemy(Pawn))),
            holes: ranks(us, 3, 5) - beside(ahead(!us, self.enemy(Pawn))),
            held_by_pawns: attacks::pawns(us, self.own(Pawn)),
            enemy_zone: zone(!us, self.enemy_king()),
        };
        let mut reach = Reach::of_pawns_and_king(self.placement, us);
        for knight in self.own(Knight) {
            self.any_piece(Knight, knight, &terrain, &mut reach, moves, sink);
        }
        for bishop in self.own(Bishop) {
            let attacked = self.any_piece(Bishop, bishop, &terrain, &mut reach, moves, sink);
            self.bishop(bishop, attacked, sink);
        }
        for rook in self.own(Rook) {
            let attacked = self.any_piece(Rook, rook, &terrain, &mut reach, moves, sink);
            self.rook(rook, attacked, sink);
        }
        for queen in self.own(Queen) {
            let attacked = self.any_piece(Queen, queen, &terrain, &mut reach, moves, sink);
            self.queen(queen, attacked, sink);
        }
        self.minor_pieces(Knight, &reach, &terrain, sink);
        self.minor_pieces(Bishop, &reach, &terrain, sink);
        self.invasion(sink);
        reach
    }

    /// Notes a piece's attacks, scores its square and its mobility, and gives the squares that it attacks directly.
    #[inline(always)]
    fn any_piece(
        self,
        kind: PieceKind,
        from: Square,
        terrain: &Terrain,
        reach: &mut Reach,
        moves: &mut Moves,
        sink: &mut impl Sink,
    ) -> SquareSet {
        let us = self.us;
        let row = kind.index() - 1;
        let lines = Lines::of(self.placement, self.us, kind, from);
        let reached = lines.with_x_rays & terrain.usable;
        reach.add(kind, lines);
        moves.note(kind, lines.direct - self.all_own());
        sink.once(us, [KNIGHT_SQUARE, BISHOP_SQUARE, ROOK_SQUARE, QUEEN_SQUARE][row].at(self.table_entry(from)));
        sink.once(us, PIECE_BY_OWN_KING.row(8 * row).at(separation(self.own_king(), from)));
        sink.once(us, PIECE_BY_ENEMY_KING.row(8 * row).at(separation(self.enemy_king(), from)));
        sink.once(
            us,
            [KNIGHT_MOBILITY, BISHOP_MOBILITY, ROOK_MOBILITY, QUEEN_MOBILITY][row].at(reached.len() as usize),
        );
        sink.once(us, FORWARD_MOBILITY.row(row).at((reached & ranks(us, 4, 7)).len().min(7) as usize));
        sink.when(us, ZONE_ATTACKER.at(row), lines.with_x_rays.intersects(terrain.enemy_zone));
        if matches!(kind, Knight | Bishop) {
            sink.once(us, MINOR_FILE.row(4 * row + from_edge(from.file())).at(self.file_state(from)));
        }
        lines.direct
    }

    /// Outposts, and the cover of a pawn.
    #[inline(always)]
    fn minor_pieces(self, kind: PieceKind, reach: &Reach, terrain: &Terrain, sink: &mut impl Sink) {
        let us = self.us;
        let row = kind.index() - 1;
        let pieces = self.own(kind);
        let outposts = terrain.holes & terrain.held_by_pawns;
        sink.each(us, OUTPOST.row(row), pieces & (terrain.holes - outposts));
        sink.each(us, OUTPOST.row(row).at(true), pieces & outposts);
        sink.each(us, OUTPOST_IN_REACH.at(row), reach.by(kind) & (outposts - self.all_own()));
        sink.each(us, BEHIND_PAWN.at(row), pieces & self.placement.by_kind(Pawn).forward(!us));
    }

    #[inline(always)]
    fn bishop(self, bishop: Square, seen: SquareSet, sink: &mut impl Sink) {
        let us = self.us;
        let color = same_color(bishop);
        let own = self.own(Pawn) & color;
        let enemy = self.enemy(Pawn) & color;
        let forward =
            attacks::bishop_lines(bishop) & SquareSet::from_bits(!0 << bishop.relative_to(us).index()).relative_to(us);
        let firm = enemy & attacks::pawns(!us, enemy);
        sink.once(us, BAD_BISHOP.at(own.len() as usize));
        sink.each(us, BISHOP_BLOCKED_PAWN, own & files(2, 5) & self.placement.occupied().forward(!us));
        sink.each(us, BISHOP_FACING_PAWN, own & forward);
        sink.each(us, BISHOP_FACING_PAWN.at(true), firm & forward);
        sink.each(us, BISHOP_TARGET, enemy);
        sink.when(us, LONG_DIAGONAL, ((seen | bishop) & CENTRE).has_several());
        let outlook = attacks::bishop(bishop, own | enemy) & (forward - own - firm);
        sink.once(us, BISHOP_OUTLOOK.at(outlook.len().min(7) as usize));
        let in_the_corner = bishop.to_set() & ranks(us, 6, 6) & !files(1, 6);
        sink.when(us, CAUGHT_BISHOP, attacks::pawns(!us, in_the_corner).intersects(enemy));

        let targets = self.enemy(Rook) | self.enemy(Queen) | self.enemy(King);
        self.line_ups(bishop, (attacks::bishop_lines(bishop) - seen) & targets, 0, sink);
    }

    #[inline(always)]
    fn rook(self, rook: Square, seen: SquareSet, sink: &mut impl Sink) {
        let us = self.us;
        let front = path(self.us, rook);
        let file = from_edge(rook.file());
        let is_free = !front.intersects(self.own(Pawn));
        let is_open = !front.intersects(self.placement.by_kind(Pawn));
        sink.when(us, ROOK_OPEN_FILE.at(file), is_open);
        sink.when(us, ROOK_HALF_OPEN_FILE.at(file), is_free & !is_open);
        let blocked_pawns = self.own(Pawn) & self.placement.occupied().forward(!us);
        sink.when(us, ROOK_BEHIND_BLOCKED_PAWN, front.intersects(blocked_pawns));
        sink.when(us, DOUBLED_ROOKS.at(is_free), (seen & front).intersects(self.own(Rook)));
        sink.when(us, COOPERATING_ROOKS, (seen & SquareSet::rank(rook.rank())).intersects(self.own(Rook)));

        let files_from_king = rook.file().abs_diff(self.enemy_king().file()).min(3);
        sink.once(us, ATTACK_ROOK_FILE.row(files_from_king).at(self.file_state(rook)));

        let king = self.own_king();
        let is_outside_king = ranks(us, 0, 0).contains(king) & ((king.file() < 4) == (rook.file() < king.file()));
        let is_trapped =
            is_outside_king & !is_free & ranks(us, 0, 1).contains(rook) & ((seen - self.all_own()).len() <= 3);
        sink.when(us, TRAPPED_ROOK.at(self.placement.castling_rooks().intersects(self.all_own())), is_trapped);

        self.line_ups(rook, (attacks::rook_lines(rook) - seen) & (self.enemy(Queen) | self.enemy(King)), 2, sink);
    }

    #[inline(always)]
    fn queen(self, queen: Square, seen: SquareSet, sink: &mut impl Sink) {
        let lines = attacks::bishop_lines(queen) | attacks::rook_lines(queen);
        self.line_ups(queen, (lines - seen) & self.enemy(King), 3, sink);
    }

    /// Pins, discoveries and skewers: a single piece stands between a slider and a dearer target.
    #[inline(always)]
    fn line_ups(self, slider: Square, targets: SquareSet, rook_row: usize, sink: &mut impl Sink) {
        let us = self.us;
        for target in targets {
            let screen = attacks::between(slider, target) & self.placement.occupied();
            let Some(square) = screen.only() else { continue };
            let front = self.placement.kind_index(square);
            let behind = self.placement.kind_index(target);
            let row = rook_row + behind - Rook.index();
            let is_ours = self.all_own().contains(square);
            if is_ours {
                sink.once(us, DISCOVERY.row(row).at(front));
            } else if front > behind {
                sink.once(us, SKEWER);
            } else {
                sink.once(us, PIN.row(row).at(front));
            }
            sink.when(us, KING_LINE_UP.at(is_ours), behind == King.index());
        }
    }

    /// Rooks and queens that cut the enemy king off on its first rank, or have joined it there.
    #[inline(always)]
    fn invasion(self, sink: &mut impl Sink) {
        let us = self.us;
        let is_confined = self.enemy(King).intersects(ranks(us, 7, 7));
        if is_confined && (self.own(Rook) | self.own(Queen)).intersects(ranks(us, 6, 7)) {
            for (row, kind) in [Rook, Queen].into_iter().enumerate() {
                sink.each(us, INVASION.row(row), self.own(kind) & ranks(us, 6, 6));
                sink.each(us, INVASION.row(row).at(true), self.own(kind) & ranks(us, 7, 7));
            }
        }
    }
}

impl Moves {
    #[inline(always)]
    fn note(&mut self, kind: PieceKind, squares: SquareSet) {
        self.squares[self.count % 16] = squares;
        self.rows[self.count % 16] = kind.index() as u8 - 1;
        self.count += 1;
    }
}

impl SideView<'_> {
    /// A piece with few squares where it could not simply be taken is close to being trapped.
    #[inline(always)]
    pub(super) fn safe_mobility(self, moves: &Moves, sink: &mut impl Sink) {
        let theirs = self.theirs;
        let for_minors = theirs.by(Pawn) | (theirs.once - self.ours.twice);
        let for_rooks = for_minors | theirs.by(Knight) | theirs.by(Bishop);
        let unsafe_squares = [for_minors, for_minors, for_rooks, for_rooks | theirs.by(Rook)];
        for (&squares, &row) in moves.squares.iter().zip(&moves.rows).take(moves.count) {
            let safe = squares - unsafe_squares[usize::from(row % 4)];
            sink.once(self.side.us, SAFE_MOBILITY.row(row).at(safe.len().min(3) as usize));
            sink.each(self.side.us, ATTACK_MOBILITY, safe);
        }
    }
}
