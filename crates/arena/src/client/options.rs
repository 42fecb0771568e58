//! The options that an engine declares, and what it says about their values.

use std::ops::RangeInclusive;

use gambol_engine::text::{excerpt, printable};

/// An option as its engine declares it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineOption {
    /// Its name.
    pub name: String,
    /// What it takes.
    pub kind: OptionKind,
    /// Its value until it is set; empty if the engine names none.
    pub default: String,
}

/// What an [`EngineOption`] takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Check,
    /// A whole number in this range.
    Spin(RangeInclusive<i64>),
    /// One of these words.
    Combo(Vec<String>),
    /// No value: setting it acts.
    Button,
    /// Any text, such as a file's name.
    String,
}

impl EngineOption {
    pub(super) fn new(name: &str, kind: OptionKind, default: &str) -> Self {
        Self { name: name.to_owned(), kind, default: default.to_owned() }
    }

    /// The value in the engine's own spelling, or why the declaration does not allow it.
    pub(super) fn check(&self, value: &str) -> Result<String, String> {
        let refuse = |allowed: &str| format!("{} takes {allowed}, not `{}`", printable(&self.name), excerpt(value));
        match &self.kind {
            OptionKind::Check => match value.to_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Ok("true".to_owned()),
                "false" | "off" | "no" | "0" => Ok("false".to_owned()),
                _ => Err(refuse("true or false")),
            },
            OptionKind::Spin(range) => match value.parse::<i64>() {
                Ok(number) if range.contains(&number) => Ok(number.to_string()),
                _ => Err(refuse(&format!("a whole number from {} to {}", range.start(), range.end()))),
            },
            OptionKind::Combo(words) => {
                let word = words.iter().find(|word| word.eq_ignore_ascii_case(value));
                word.cloned().ok_or_else(|| refuse(&format!("one of {}", printable(&words.join(", ")))))
            }
            OptionKind::Button => Ok(String::new()),
            OptionKind::String if printable(value) == value => Ok(value.to_owned()),
            OptionKind::String => Err(refuse("one line of text")),
        }
    }
}

pub(super) fn is_multi_pv(option: &EngineOption) -> bool {
    option.name.replace(['-', ' '], "").eq_ignore_ascii_case("MultiPV")
}

/// UCI has no way to refuse a value, so engines say it in their own words. These are the ones they use.
const COMPLAINTS: [&str; 22] = [
    "error",
    "tellusererror",
    "cannot",
    "can t",
    "could not",
    "couldn t",
    "unable",
    "fail",
    "failed",
    "failure",
    "invalid",
    "illegal",
    "unknown",
    "unsupported",
    "missing",
    "no such",
    "no effect",
    "not found",
    "not exist",
    "not loaded",
    "not supported",
    "found 0",
];

/// Whether a line has a word of complaint, apart from the option's name and value, which it may merely echo.
pub(super) fn is_complaint(line: &str, name: &str, value: &str) -> bool {
    let spaced = |text: &str| {
        let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        format!(" {} ", words.join(" ").to_lowercase())
    };
    let rest = spaced(line).replace(&spaced(name), " ").replace(&spaced(value), " ");
    COMPLAINTS.iter().any(|complaint| rest.contains(&format!(" {complaint} ")))
}

#[test]
fn a_value_is_checked_and_spelt_as_declared() {
    let option = |kind| EngineOption::new("X", kind, "");
    assert_eq!(option(OptionKind::Check).check("True").as_deref(), Ok("true"));
    assert_eq!(option(OptionKind::Combo(vec!["Calm".into()])).check("calm").as_deref(), Ok("Calm"));
    let refusal = option(OptionKind::Spin(0..=10)).check("11").unwrap_err();
    assert_eq!(refusal, "X takes a whole number from 0 to 10, not `11`");
    assert!(option(OptionKind::String).check("a\nquit").is_err());
}

#[test]
fn an_echo_is_no_complaint() {
    assert!(is_complaint("info string Couldn't open a.net", "EvalFile", "a.net"));
    assert!(is_complaint("info string Found 0 tablebases", "SyzygyPath", "tb"));
    assert!(!is_complaint("info string Found 35 tablebases", "SyzygyPath", "tb"));
    assert!(!is_complaint("info string loaded nets/failed-run/a.net", "EvalFile", "nets/failed-run/a.net"));
    assert!(!is_complaint("info string set fail_low_margin to 3", "fail_low_margin", "3"));
}
