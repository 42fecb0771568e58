//! Reading the rule language.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::RangeInclusive;
use core::str::FromStr;

use gambol_board::internal::excerpt;
use gambol_board::{Color, PieceKind, Square, SquareSet};

use super::region::{AREAS, FEATURES, RELATIONS, Region};
use super::rules::{Goal, MOST_CENTIPAWNS, Plan, Rules};
use crate::lines::{self, LONGEST_LINE, Line};

const DEEPEST_REGION: usize = 64;

/// A place in a rules text that cannot be understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct RulesError {
    line: u64,
    column: u64,
    message: String,
}

impl RulesError {
    /// The line, counted from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// The column, in characters from 1.
    pub const fn column(&self) -> u64 {
        self.column
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut plans = Vec::new();
        for line in lines::meaningful(text) {
            Parser { rest: line.text.trim_start(), line }.statement(&mut plans)?;
        }
        Ok(Self(plans))
    }
}

struct Parser<'a> {
    line: Line<'a>,
    /// From the next word on.
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn statement(mut self, plans: &mut Vec<Plan>) -> Result<(), RulesError> {
        if self.line.length > LONGEST_LINE {
            return Err(self.error("the line is over 64 KiB long".into()));
        }
        if self.accept("plan") {
            let name = self.rest.trim().replace(char::is_control, " ");
            plans.push(Plan { name, conditions: Vec::new(), goals: Vec::new() });
            return Ok(());
        }
        let plan = plans.last_mut();
        match plan {
            None if self.accept("gambol-rules") => drop(self.number(1..=1, "the version 1")?),
            None => return Err(self.expected("`plan`")),
            Some(plan) if self.accept("when") => plan.conditions.push((self.count()?, self.region(0)?)),
            Some(plan) if self.accept("put") => plan.goals.push(self.goal()?),
            Some(_) => return Err(self.expected("`plan`, `when` or `put`")),
        }
        if self.rest.is_empty() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    fn count(&mut self) -> Result<RangeInclusive<u32>, RulesError> {
        let squares = |parser: &mut Self| parser.number(0..=64, "a number from 0 to 64").map(i32::unsigned_abs);
        match self.one_of([("any", 0), ("no", 1), ("at-least", 2), ("at-most", 3)]) {
            Some(0) => Ok(1..=64),
            Some(1) => Ok(0..=0),
            Some(2) => Ok(squares(self)?..=64),
            Some(_) => Ok(0..=squares(self)?),
            None => Err(self.expected("`any`, `no`, `at-least` or `at-most`")),
        }
    }

    fn goal(&mut self) -> Result<Goal, RulesError> {
        let mut kinds = Vec::new();
        while kinds.is_empty() || self.accept(",") {
            kinds.push(self.kind().ok_or_else(|| self.expected("a kind of piece, such as `knight`"))?);
        }
        self.require("on")?;
        let region = self.region(0)?;
        self.require("worth")?;
        let worth = self.number(-MOST_CENTIPAWNS..=MOST_CENTIPAWNS, "centipawns from -1000 to 1000")?;
        let fading = self.accept("fading").then(|| self.number(0..=MOST_CENTIPAWNS, "centipawns from 0 to 1000"));
        Ok(Goal { kinds, region, worth, fading: fading.transpose()? })
    }

    /// `and` binds more tightly than `or`.
    fn region(&mut self, depth: usize) -> Result<Region, RulesError> {
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.accept("or") {
            let mut parts = vec![self.simple_region(depth)?];
            while self.accept("and") {
                parts.push(self.simple_region(depth)?);
            }
            alternatives.push(Region::All(parts));
        }
        Ok(Region::Any(alternatives))
    }

    fn simple_region(&mut self, depth: usize) -> Result<Region, RulesError> {
        if depth > DEEPEST_REGION {
            Err(self.error(format!("the region is nested more than {DEEPEST_REGION} deep")))
        } else if self.accept("(") {
            let region = self.region(depth + 1)?;
            self.require(")").map(|()| region)
        } else if let Some(relation) = self.one_of(RELATIONS) {
            Ok(Region::Related(relation, Box::new(self.simple_region(depth + 1)?)))
        } else if let Some(side) = self.one_of([("our", Color::White), ("their", Color::Black)]) {
            let pieces = self.kind().map(|kind| Region::Pieces(side, kind));
            let region = pieces.or_else(|| self.one_of(FEATURES).map(|feature| Region::Feature(side, feature)));
            region.ok_or_else(|| {
                self.expected(&format!("a kind of piece or {}", FEATURES.map(|known| known.0).join(", ")))
            })
        } else {
            self.fixed_region().map(Region::Fixed)
        }
    }

    fn fixed_region(&mut self) -> Result<SquareSet, RulesError> {
        if self.accept("rank") {
            Ok(SquareSet::rank(self.number(1..=8, "a rank from 1 to 8")? as u8 - 1))
        } else if self.accept("file") {
            let file = self.one_of(["a", "b", "c", "d", "e", "f", "g", "h"].into_iter().zip(0..));
            file.map(SquareSet::file).ok_or_else(|| self.expected("a file from a to h"))
        } else {
            let square = self.take(|word| word.parse::<Square>().ok()).map(Square::to_set);
            square.or_else(|| self.one_of(AREAS)).ok_or_else(|| self.expected("a region, such as `e4` or `our pawns`"))
        }
    }

    fn kind(&mut self) -> Option<PieceKind> {
        self.take(|word| {
            let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
            PieceKind::ALL.into_iter().find(|kind| kind.to_string().eq_ignore_ascii_case(singular))
        })
    }

    fn number(&mut self, range: RangeInclusive<i32>, wanted: &str) -> Result<i32, RulesError> {
        self.take(|word| word.parse().ok().filter(|number| range.contains(number))).ok_or_else(|| self.expected(wanted))
    }

    fn one_of<T>(&mut self, choices: impl IntoIterator<Item = (&'static str, T)>) -> Option<T> {
        self.take(|word| choices.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, value)| value))
    }

    fn accept(&mut self, word: &'static str) -> bool {
        self.one_of([(word, ())]).is_some()
    }

    fn require(&mut self, word: &'static str) -> Result<(), RulesError> {
        if self.accept(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// Moves past the next word if it means something.
    fn take<T>(&mut self, meaning: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let word = self.next_word();
        let meant = meaning(word)?;
        self.rest = self.rest[word.len()..].trim_start();
        Some(meant)
    }

    fn next_word(&self) -> &'a str {
        let end = self.rest.find(|c: char| c.is_whitespace() || "(),".contains(c));
        &self.rest[..end.map_or(self.rest.len(), |end| end.max(1))]
    }

    fn expected(&self, wanted: &str) -> RulesError {
        self.error(match self.next_word() {
            "" => format!("expected {wanted}, but the line ends"),
            word => format!("expected {wanted}, not `{}`", excerpt(word)),
        })
    }

    fn error(&self, message: String) -> RulesError {
        let column = self.line.text[..self.line.text.len() - self.rest.len()].chars().count() as u64 + 1;
        RulesError { line: self.line.number, column, message }
    }
}
