//! Hanging pieces, found by looking up both sides' attack bytes.

use gambol_board::{Color, PieceKind, Square};

use crate::{AttackBoard, Attackers, Placement};

/// A piece that its owner would lose by exchanges on its square, as far as the attack bytes tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hanging {
    /// Where it stands.
    pub square: Square,
    /// The loss, in whole pawns.
    pub loss: u8,
}

/// The two greatest losses so far, each above its square.
#[derive(Clone, Copy, Default)]
pub(crate) struct WorstTwo([u32; 2]);

impl WorstTwo {
    /// `square` is as its owner sees it, so that ties fall alike for both colours.
    #[inline(always)]
    pub fn note(&mut self, square: Square, loss: u8) {
        let (new, [first, second]) = (u32::from(loss) << 6 | square.index() as u32, self.0);
        self.0 = [first.max(new), second.max(first.min(new))];
    }

    #[inline(always)]
    pub fn get(self, owner: gambol_board::Color) -> [Option<Hanging>; 2] {
        self.0.map(|entry| {
            let square = Square::ALL[entry as usize % 64].relative_to(owner);
            (entry >= 64).then_some(Hanging { square, loss: (entry >> 6) as u8 })
        })
    }
}

impl Attackers {
    /// What the owner of a `victim` that these pieces attack would lose, in whole pawns, if they began to capture. A
    /// king counts 0.
    ///
    /// It is a table's estimate: it knows the three cheapest pieces of each side, guesses at those that share a bit, and
    /// ignores pins and promotions.
    pub fn gain(self, victim: PieceKind, defenders: Self) -> u8 {
        if victim == PieceKind::King { 0 } else { loss(victim.index(), self, defenders) }
    }
}

#[inline(always)]
pub(crate) fn loss(victim: usize, attackers: Attackers, defenders: Attackers) -> u8 {
    let class = |side: Attackers| usize::from(CLASSES.of_byte[usize::from(side.0)]) % MOST_CLASSES;
    LOSSES[victim.min(4)][class(attackers)][class(defenders)]
}

const KING: u8 = 99;
const VALUES: [u8; 5] = [1, 3, 5, 9, KING];
const MOST_CLASSES: usize = 64;

/// The values of up to three pieces in the order in which they capture, then zeros.
type Queue = [u8; 3];

/// Bytes that give the same queue share a class, which shrinks Rebel's table of 900 KB to 20.
struct Classes {
    of_byte: [u8; 256],
    queues: [Queue; MOST_CLASSES],
}

static CLASSES: Classes = {
    let (mut classes, mut known, mut byte) = (Classes { of_byte: [0; 256], queues: [[0; 3]; MOST_CLASSES] }, 1, 0);
    while byte < 256 {
        let (new, mut class) = (queue(byte as u8), 0);
        while class < known && !is_same(classes.queues[class], new) {
            class += 1;
        }
        known += (class == known) as usize;
        (classes.queues[class], classes.of_byte[byte]) = (new, class as u8);
        byte += 1;
    }
    classes
};

const fn is_same(a: Queue, b: Queue) -> bool {
    a[0] == b[0] && a[1] == b[1] && a[2] == b[2]
}

/// Pieces beyond those that the bits name are most often of the dearest kind under a queen that is there.
const fn queue(byte: u8) -> Queue {
    let (kinds, count) = (byte >> 3, if byte & 7 > 3 { 3 } else { byte & 7 });
    let mut unnamed = count.saturating_sub(kinds.count_ones() as u8);
    let repeated = match kinds & 7 {
        0 => 3,
        cheap => cheap.ilog2() as usize,
    };
    let (mut queue, mut length, mut kind) = ([0; 3], 0, 0);
    while kind < 5 && length < 3 {
        if kinds >> kind & 1 == 1 {
            queue[length] = VALUES[kind];
            length += 1;
            while kind == repeated && unnamed > 0 {
                queue[length] = VALUES[kind];
                (length, unnamed) = (length + 1, unnamed - 1);
            }
        }
        kind += 1;
    }
    queue
}

/// What the side with `takers` gains from a piece worth `stake`; it may decline.
const fn swap_off(stake: u8, takers: Queue, others: Queue) -> u8 {
    match takers {
        [0, ..] => 0,
        [taker, second, third] => stake.saturating_sub(swap_off(taker, others, [second, third, 0])),
    }
}

/// By victim, attackers and defenders.
static LOSSES: [[[u8; MOST_CLASSES]; MOST_CLASSES]; 5] = {
    let (mut losses, mut i) = ([[[0; MOST_CLASSES]; MOST_CLASSES]; 5], 0);
    while i < 5 * MOST_CLASSES * MOST_CLASSES {
        let (victim, attackers, defenders) =
            (i / MOST_CLASSES.pow(2), i / MOST_CLASSES % MOST_CLASSES, i % MOST_CLASSES);
        losses[victim][attackers][defenders] =
            swap_off([1, 3, 3, 5, 9][victim], CLASSES.queues[attackers], CLASSES.queues[defenders]);
        i += 1;
    }
    losses
};

impl Placement {
    /// The two pieces whose capture would cost `owner` most, the worse first, as [`Rebel`](crate::Rebel) finds them
    /// on the way to its score.
    pub fn hanging(&self, owner: Color) -> [Option<Hanging>; 2] {
        let (attacks, defence) = (AttackBoard::new(self, !owner), AttackBoard::new(self, owner));
        let mut worst = WorstTwo::default();
        for square in self.by_color(owner) - self.by_kind(PieceKind::King) {
            let victim = PieceKind::ALL[self.kind_index(square)];
            worst.note(square.relative_to(owner), attacks[square].gain(victim, defence[square]));
        }
        worst.get(owner)
    }
}
