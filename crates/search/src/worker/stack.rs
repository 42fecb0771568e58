//! What is known about each ply of the line being searched.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;
use gambol_board::{Move, PieceKind};

use crate::correction::Material;
use crate::ordering::{PieceTo, Threats, boxed};
use crate::value::{MAX_PLY, UNKNOWN};

#[derive(Clone, Copy)]
pub struct Frame {
    /// The corrected static evaluation; unknown in check.
    pub static_eval: i32,
    pub material: Material,
    /// The move being searched from here.
    pub mv: Move,
    pub piece_to: PieceTo,
    pub captured: Option<PieceKind>,
    /// The plies by which that move is reduced.
    pub reduction: i32,
    /// How many moves came before it.
    pub moves_before: i32,
    /// Quiescence looks for them only if it cannot stand pat.
    pub threats: Threats,
    /// Whether the position is, or has been, on a principal variation.
    pub tt_pv: bool,
    pub killers: [Move; 2],
    /// The cutoffs at this ply under the present grandparent.
    pub cutoffs: i32,
}

impl Frame {
    const BLANK: Self = Self {
        static_eval: UNKNOWN,
        material: Material::NONE,
        mv: Move::NULL,
        piece_to: PieceTo::NONE,
        captured: None,
        reduction: 0,
        moves_before: 0,
        threats: Threats::NONE,
        tt_pv: false,
        killers: [Move::NULL; 2],
        cutoffs: 0,
    };

    pub fn played_quiet_move(&self) -> bool {
        self.mv != Move::NULL && self.captured.is_none() && self.mv.promotion().is_none()
    }
}

/// Indices wrap, so that the plies before the root read as blank frames and no index needs a check.
const FRAMES: usize = 2 * MAX_PLY;

pub struct Stack {
    frames: Box<[Frame; FRAMES]>,
    /// The searches since the killers were last cleared.
    killer_age: i32,
}

impl Stack {
    pub fn new() -> Self {
        Self { frames: boxed(Frame::BLANK), killer_age: 0 }
    }

    pub fn begin_search(&mut self, killer_lifetime: i32) {
        self.killer_age = (self.killer_age + 1) % (killer_lifetime + 1);
        for ply in 0..MAX_PLY + 2 {
            // A move later, what was two plies away is at the root.
            let killers = if self.killer_age == 0 { [Move::NULL; 2] } else { self[ply + 2].killers };
            self[ply] = Frame { killers, ..Frame::BLANK };
        }
    }

    /// The frame so many plies before `ply`.
    #[inline]
    pub fn back(&self, ply: usize, plies: usize) -> &Frame {
        &self[ply.wrapping_sub(plies)]
    }
}

impl Index<usize> for Stack {
    type Output = Frame;

    #[inline]
    fn index(&self, ply: usize) -> &Frame {
        &self.frames[ply % FRAMES]
    }
}

impl IndexMut<usize> for Stack {
    #[inline]
    fn index_mut(&mut self, ply: usize) -> &mut Frame {
        &mut self.frames[ply % FRAMES]
    }
}

/// The best line from each ply.
pub struct PvTable(Box<[ArrayVec<Move, MAX_PLY>; MAX_PLY + 1]>);

impl PvTable {
    pub fn new() -> Self {
        Self(boxed(ArrayVec::new()))
    }

    pub fn from(&self, ply: usize) -> &[Move] {
        &self.0[ply]
    }

    #[inline]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// The line from `ply` becomes `mv` and then the line from the next.
    pub fn extend(&mut self, ply: usize, mv: Move) {
        if let [line, rest, ..] = &mut self.0[ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }
}
