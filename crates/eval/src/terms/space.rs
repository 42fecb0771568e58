//! Control of squares.

use gambol_board::PieceKind::Pawn;

use super::SideView;
use crate::geometry::{ahead, files, ranks};
use crate::sink::Sink;
use crate::weights::table::*;

impl SideView<'_> {
    #[inline(always)]
    pub(super) fn space(self, sink: &mut impl Sink) {
        let Self { side, ours, theirs } = self;
        let us = side.us;
        let pieces = side.own_pieces().len().min(7);
        let room = (ahead(!us, side.own(Pawn)) & files(2, 5) & ranks(us, 1, 4)) - theirs.once;
        sink.each(us, SPACE.at(pieces as usize), room);
        sink.each(us, RESTRICTION, (ours.once & theirs.once) - self.firmly_held());

        let inroads = ours.once & ranks(us, 5, 7);
        let entries = inroads & (ours.twice - theirs.twice - theirs.by(Pawn));
        for (index, squares) in
            [ours.once & ranks(us, 0, 3), inroads, inroads - theirs.once, entries].into_iter().enumerate()
        {
            sink.each(us, CONTROL.at(index), squares);
        }
    }
}
