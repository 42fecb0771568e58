//! A parameter to tune, as OpenBench writes it.

use std::fmt;
use std::str::FromStr;

use gambol_engine::search::Parameter;
use gambol_engine::text::excerpt;
use serde::{Deserialize, Serialize};

/// A parameter to tune. It parses from and displays as a line for OpenBench.
///
/// ```
/// let margin: gambol_arena::Tunable = "futility_margin, int, 85, 0, 500, 10, 0.002".parse()?;
/// assert_eq!((margin.name.as_str(), margin.value), ("futility_margin", 85.0));
/// # Ok::<(), gambol_arena::TunableError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tunable {
    /// The engine's option.
    pub name: String,
    /// Whether it takes only whole numbers.
    pub is_whole: bool,
    /// Its value.
    pub value: f64,
    /// Its least and greatest.
    pub range: [f64; 2],
    /// How far it is moved either way in the last pair (C).
    pub step: f64,
    /// The last learning rate (R).
    pub rate: f64,
}

/// Why a line is no [`Tunable`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{line}`: {cause}")]
pub struct TunableError {
    line: String,
    cause: &'static str,
}

impl Tunable {
    /// The nearest value within its range.
    pub(super) const fn clamp(&self, value: f64) -> f64 {
        value.max(self.range[0]).min(self.range[1])
    }

    fn parse(line: &str) -> Result<Self, &'static str> {
        const FORM: &str = "it must be of the form `name, int, value, least, most, C, R`";
        let fields: Vec<_> = line.split(',').map(str::trim).collect();
        let [name, kind @ ("int" | "float"), ref numbers @ ..] = fields[..] else { return Err(FORM) };
        let number = |text: &&str| text.parse().ok().filter(|number: &f64| number.abs() < 1e15);
        let numbers: Vec<f64> = numbers.iter().map(number).collect::<Option<_>>().ok_or(FORM)?;
        let [value, least, most, step, rate] = numbers[..] else { return Err(FORM) };
        if !(least..=most).contains(&value) {
            return Err("the value must be from the least to the most");
        }
        if step <= 0.0 || rate <= 0.0 {
            return Err("C and R must be above 0");
        }
        Ok(Self { name: name.to_owned(), is_whole: kind == "int", value, range: [least, most], step, rate })
    }
}

impl From<Parameter> for Tunable {
    fn from(Parameter { name, value, min, max, .. }: Parameter) -> Self {
        let step = (f64::from(value.abs()) / 5.0).max(f64::from(max - min) / 40.0).max(0.5);
        let range = [min, max].map(f64::from);
        Self { name: name.to_owned(), is_whole: true, value: value.into(), range, step, rate: 0.002 }
    }
}

impl FromStr for Tunable {
    type Err = TunableError;

    fn from_str(line: &str) -> Result<Self, TunableError> {
        Self::parse(line).map_err(|cause| TunableError { line: excerpt(line), cause })
    }
}

impl fmt::Display for Tunable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, is_whole, value, range: [least, most], step, rate } = self;
        let (kind, value) = if *is_whole { ("int", value.round()) } else { ("float", *value) };
        write!(f, "{name}, {kind}, {value}, {least}, {most}, {step}, {rate}")
    }
}
