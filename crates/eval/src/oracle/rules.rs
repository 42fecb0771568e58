//! Plans, and the tables that they give.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use gambol_board::{Color, PieceKind, Position, Square};

use super::Tables;
use super::region::Region;

/// No square is worth more than this either way, however many plans agree.
pub(super) const MOST_CENTIPAWNS: i32 = 1000;

/// The plans of an [`Oracle`](super::Oracle). They parse from a small language, which `docs/evaluator.md` defines:
///
/// ```text
/// plan Blockade the isolated pawn
///     when any their isolanis
///     put knight on below their isolanis worth 12 fading 4
/// ```
///
/// Rules speak as White. Black follows the same rules with the board turned.
#[derive(Clone, Debug)]
pub struct Rules(pub(super) Vec<Plan>);

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub name: String,
    /// Each region must have so many squares.
    pub conditions: Vec<(RangeInclusive<u32>, Region)>,
    pub goals: Vec<Goal>,
}

#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub kinds: Vec<PieceKind>,
    pub region: Region,
    pub worth: i32,
    /// How much of the worth goes with each king step from the region.
    pub fading: Option<i32>,
}

impl Rules {
    /// The text of the default rules, to start from.
    pub const DEFAULT_TEXT: &str = include_str!("default.rules");

    /// The names of the plans that apply to a side.
    pub fn plans(&self, root: &Position, side: Color) -> Vec<&str> {
        self.applying(&as_white(root, side)).map(|plan| plan.name.as_str()).collect()
    }

    fn applying<'a>(&'a self, position: &Position) -> impl Iterator<Item = &'a Plan> {
        let holds = |(count, region): &(RangeInclusive<u32>, Region)| count.contains(&region.squares(position).len());
        self.0.iter().filter(move |plan| plan.conditions.iter().all(holds))
    }

    pub(super) fn tables(&self, root: &Position, side: Color) -> Tables {
        let position = as_white(root, side);
        let mut tables = [[0; 64]; 6];
        for goal in self.applying(&position).flat_map(|plan| &plan.goals) {
            let targets = goal.region.squares(&position);
            for square in Square::ALL {
                let Some(steps) = targets.into_iter().map(|target| square.distance(target)).min() else { break };
                let loss = i32::from(steps) * goal.fading.unwrap_or(MOST_CENTIPAWNS);
                let worth = goal.worth.signum() * (goal.worth.abs() - loss).max(0);
                for kind in &goal.kinds {
                    let entry: &mut i16 = &mut tables[kind.index()][square.relative_to(side).index()];
                    *entry = (i32::from(*entry) + worth).clamp(-MOST_CENTIPAWNS, MOST_CENTIPAWNS) as i16;
                }
            }
        }
        tables
    }
}

fn as_white(root: &Position, side: Color) -> Position {
    if side == Color::White { root.clone() } else { root.color_flipped() }
}

impl Default for Rules {
    fn default() -> Self {
        // A test holds the text to be free of errors.
        Self::DEFAULT_TEXT.parse().unwrap_or(Self(Vec::new()))
    }
}
