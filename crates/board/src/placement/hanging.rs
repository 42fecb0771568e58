//! Hanging pieces, found by looking up both sides' attack bytes.

use crate::{AttackBoard, Attackers, Color, PieceKind, Placement, Square};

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
#[derive(Clone, Copy, Debug, Default)]
pub struct WorstTwo([u32; 2]);

impl WorstTwo {
    /// `square` is as its owner sees it, so that ties fall alike for both colours.
    #[inline(always)]
    pub fn note(&mut self, square: Square, loss: u8) {
        let new = u32::from(loss) << 6 | square.index() as u32;
        let [first, second] = self.0;
        self.0 = [first.max(new), second.max(first.min(new))];
    }

    /// The pieces, the worse loss first.
    #[inline(always)]
    pub fn get(self, owner: Color) -> [Option<Hanging>; 2] {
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
        if victim == PieceKind::King { 0 } else { exchange_loss(victim.index(), self, defenders) }
    }
}

/// [`Attackers::gain`] by the index of a kind other than the king.
#[inline(always)]
pub fn exchange_loss(victim: usize, attackers: Attackers, defenders: Attackers) -> u8 {
    let class = |side: Attackers| usize::from(CLASSES.of_byte[usize::from(side.bits())]) % MOST_CLASSES;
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
    let mut classes = Classes { of_byte: [0; 256], queues: [[0; 3]; MOST_CLASSES] };
    // Class 0 is the empty queue.
    let mut known = 1;
    let mut byte = 0;
    while byte < 256 {
        let queue = queue(byte as u8);
        let mut class = 0;
        while class < known && !is_same(classes.queues[class], queue) {
            class += 1;
        }
        if class == known {
            classes.queues[class] = queue;
            known += 1;
        }
        classes.of_byte[byte] = class as u8;
        byte += 1;
    }
    classes
};

const fn is_same(a: Queue, b: Queue) -> bool {
    a[0] == b[0] && a[1] == b[1] && a[2] == b[2]
}

/// Pieces beyond those that the bits name are most often of the dearest kind under a queen that is there.
const fn queue(byte: u8) -> Queue {
    let kinds = byte >> 3;
    let count = if byte & 7 > 3 { 3 } else { byte & 7 };
    let mut unnamed = count.saturating_sub(kinds.count_ones() as u8);
    let repeated = match kinds & 7 {
        0 => 3,
        cheap => cheap.ilog2() as usize,
    };
    let mut queue = [0; 3];
    let mut length = 0;
    let mut kind = 0;
    while kind < 5 && length < 3 {
        if kinds >> kind & 1 == 1 {
            queue[length] = VALUES[kind];
            length += 1;
            while kind == repeated && unnamed > 0 {
                queue[length] = VALUES[kind];
                length += 1;
                unnamed -= 1;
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
    let mut losses = [[[0; MOST_CLASSES]; MOST_CLASSES]; 5];
    let mut i = 0;
    while i < 5 * MOST_CLASSES * MOST_CLASSES {
        let victim = i / (MOST_CLASSES * MOST_CLASSES);
        let attackers = i / MOST_CLASSES % MOST_CLASSES;
        let defenders = i % MOST_CLASSES;
        losses[victim][attackers][defenders] =
            swap_off([1, 3, 3, 5, 9][victim], CLASSES.queues[attackers], CLASSES.queues[defenders]);
        i += 1;
    }
    losses
};

impl Placement {
    /// The two pieces whose capture would cost `owner` most, the worse first.
    pub fn hanging(&self, owner: Color) -> [Option<Hanging>; 2] {
        let attacks = AttackBoard::new(self, !owner);
        let defence = AttackBoard::new(self, owner);
        let mut worst = WorstTwo::default();
        for square in self.by_color(owner) - self.by_kind(PieceKind::King) {
            let victim = PieceKind::ALL[self.kind_index(square)];
            worst.note(square.relative_to(owner), attacks[square].gain(victim, defence[square]));
        }
        worst.get(owner)
    }
}
