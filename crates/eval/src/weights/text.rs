//! The weights as text.

use alloc::collections::BTreeSet;
use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use gambol_board::internal::excerpt;

use super::table::FAMILIES;
use super::{Guess, LIMIT, Weights, offset};
use crate::lines::{self, LONGEST_LINE};
use crate::pair::Pair;

const HEADER: &str = "gambol-weights";
const VERSION: &str = "1";

/// A family's place in the table, and one of its rows.
type Row = (usize, usize);

/// A line of a weights text that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct WeightsError {
    line: u64,
    fault: Fault,
}

impl WeightsError {
    /// The line, counted from 1.
    pub const fn line(&self) -> u64 {
        self.line
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("the text must begin with `{HEADER} {VERSION}`")]
    Header,
    #[error("the format's version is `{0}`, and this release reads up to {VERSION}")]
    Version(String),
    #[error("it is over 64 KiB long")]
    TooLong,
    #[error("expected a name, `=` and values")]
    Shape,
    #[error("there is no weight `{0}`")]
    Name(String),
    #[error("`{0}` has the rows 0 to {1}, written as in `{0}[0]`")]
    Row(String, usize),
    #[error("`{0}` is not two whole numbers within {LIMIT} of zero, as in `12,-30`")]
    Value(String),
    #[error("`{name}` takes {wanted} values, not {given}")]
    Count { name: String, wanted: usize, given: usize },
}

impl Weights {
    pub(super) fn overlaid(mut self, text: &str) -> Result<Self, WeightsError> {
        let mut has_header = false;
        let mut given = BTreeSet::new();
        for line in lines::meaningful(text) {
            let read = match core::mem::replace(&mut has_header, true) {
                _ if line.length > LONGEST_LINE => Err(Fault::TooLong),
                false => check_header(line.text),
                true => self.read_row(line.text).map(|row| given.extend([row])),
            };
            read.map_err(|fault| WeightsError { line: line.number, fault })?;
        }
        self.drop_later_terms(&given);
        if has_header { Ok(self) } else { Err(WeightsError { line: 1, fault: Fault::Header }) }
    }

    /// A whole set from the first release was fitted without the later terms, whose defaults would upset it.
    fn drop_later_terms(&mut self, given: &BTreeSet<Row>) {
        let is_later = |place: &usize| matches!(FAMILIES[*place].guess, Guess::Later);
        let rows = |place: usize| (0..FAMILIES[place].rows).map(move |row| (place, row));
        if (0..FAMILIES.len()).filter(|place| !is_later(place)).flat_map(rows).all(|row| given.contains(&row)) {
            for (place, row) in (0..FAMILIES.len()).filter(is_later).flat_map(rows).filter(|row| !given.contains(row)) {
                self.row_mut((place, row)).fill(Pair::ZERO);
            }
        }
    }

    fn row_mut(&mut self, (place, row): Row) -> &mut [Pair] {
        let columns = FAMILIES[place].columns;
        &mut self.0[offset(place) + row * columns..][..columns]
    }

    fn read_row(&mut self, line: &str) -> Result<Row, Fault> {
        let (label, values) = line.split_once('=').ok_or(Fault::Shape)?;
        let (name, row) = label.split_once('[').map_or((label, None), |(name, row)| (name, Some(row)));
        let place = FAMILIES.iter().position(|family| family.name.eq_ignore_ascii_case(name.trim()));
        let place = place.ok_or_else(|| Fault::Name(excerpt(name.trim())))?;
        let family = &FAMILIES[place];
        let row = match row {
            None => (family.rows == 1).then_some(0),
            Some(row) => row.trim().strip_suffix(']').and_then(|row| row.trim().parse().ok()),
        };
        let row = row.filter(|&row| row < family.rows).ok_or_else(|| Fault::Row(family.name(), family.rows - 1))?;
        let wanted = family.columns;
        let given = values.split_whitespace().count();
        if given != wanted {
            return Err(Fault::Count { name: family.name(), wanted, given });
        }
        for (slot, text) in self.row_mut((place, row)).iter_mut().zip(values.split_whitespace()) {
            *slot = read_pair(text).ok_or_else(|| Fault::Value(excerpt(text)))?;
        }
        Ok((place, row))
    }
}

fn check_header(line: &str) -> Result<(), Fault> {
    match line.trim().strip_prefix(HEADER).map(str::trim) {
        Some(VERSION) => Ok(()),
        None | Some("") => Err(Fault::Header),
        Some(version) => Err(Fault::Version(excerpt(version))),
    }
}

fn read_pair(text: &str) -> Option<Pair> {
    let number = |text: &str| text.parse().ok().filter(|number| (-LIMIT..=LIMIT).contains(number));
    let (middlegame, endgame) = text.split_once(',')?;
    Some(Pair::new(number(middlegame)?, number(endgame)?))
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        Self::default().overlaid(text)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER} {VERSION}")?;
        let mut group = "";
        for (place, family) in FAMILIES.iter().enumerate() {
            if core::mem::replace(&mut group, family.group) != family.group {
                writeln!(f, "\n# {group}")?;
            }
            for (row, pairs) in self.0[offset(place)..][..family.len()].chunks(family.columns).enumerate() {
                f.write_str(&family.name())?;
                if family.rows > 1 {
                    write!(f, "[{row}]")?;
                }
                f.write_str(" =")?;
                pairs.iter().try_for_each(|pair| write!(f, " {},{}", pair.middlegame(), pair.endgame()))?;
                writeln!(f)?;
            }
        }
        Ok(())
    }
}
