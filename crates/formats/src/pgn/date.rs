//! Dates as people write them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use gambol_board::internal::excerpt;

use crate::error::{Cause, Error};
use crate::text::folded;

/// How the months' names begin in English, German, French, Spanish, Italian and Dutch.
const MONTHS: [&[&str]; 12] = [
    &["jan", "ene", "gen"],
    &["feb", "fev"],
    &["mar", "maer", "maa", "mrz"],
    &["apr", "avr", "abr"],
    &["may", "mai", "mag", "mei"],
    &["jun", "juin", "giu"],
    &["jul", "juil", "lug"],
    &["aug", "aou", "ago"],
    &["sep", "set"],
    &["oct", "okt", "ott"],
    &["nov"],
    &["dec", "dez", "dic"],
];
const ROMAN_MONTHS: [&str; 12] = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"];
const YEARS: RangeInclusive<u32> = 1000..=2999;

/// A day, or a month or a year where no more is known. It displays as in PGN.
///
/// It parses from `1985.11.09`, `1985-11`, `1985.??.??`, `19851109`, `9.11.1985`, `9 Nov 1985` and the like. With stops
/// the day comes before the month; with other marks the numbers must leave no doubt.
///
/// ```
/// use gambol_formats::pgn::Date;
///
/// assert_eq!("November 9th, 1985".parse::<Date>()?.to_string(), "1985.11.09");
/// assert!("09/11/1985".parse::<Date>().is_err());
/// # Ok::<(), gambol_formats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

/// What a text says about a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    /// Nothing, or not even the year.
    Unknown,
    One(Date),
    /// With the day first, and with the month first.
    Two([Date; 2]),
    /// The year comes first, but the rest is no month and day.
    OnlyYear(Date),
    Unreadable,
}

#[derive(Clone, Copy)]
enum Field {
    Year(u32),
    Number(u32),
    MonthName(u32),
    /// `??` or `00`.
    Unknown,
}

impl Date {
    /// Whether all of it comes before all of the other.
    pub fn is_before(self, other: Self) -> bool {
        self.last_day() < other.first_day()
    }

    pub(super) fn first_day(self) -> (u16, u8, u8) {
        (self.year, self.month.unwrap_or(1), self.day.unwrap_or(1))
    }

    pub(super) fn last_day(self) -> (u16, u8, u8) {
        (self.year, self.month.unwrap_or(12), self.day.unwrap_or(31))
    }

    fn new(year: u32, month: Field, day: Field) -> Option<Self> {
        let month = match month {
            Field::Number(month @ 1..=12) | Field::MonthName(month) => Some(month as u8),
            Field::Unknown => None,
            _ => return None,
        };
        let day = match day {
            Field::Number(day @ 1..=31) if month.is_some() => Some(day as u8),
            Field::Number(1..=31) | Field::Unknown => None,
            _ => return None,
        };
        YEARS.contains(&year).then_some(Self { year: year as u16, month, day })
    }
}

impl Reading {
    pub fn of(text: &str) -> Self {
        let text = folded(text);
        let text = without_time(&text).trim();
        if !text.contains(|c: char| c.is_ascii_alphanumeric() && c != '0') || text.starts_with("????") {
            return Self::Unknown;
        }
        if text.len() == 8
            && let Ok(digits) = text.parse()
        {
            return Self::of_digits(digits);
        }
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '?');
        let words = words.filter(|word| !matches!(*word, "" | "of" | "de"));
        let Some(fields) = words.map(Field::of).collect::<Option<Vec<_>>>() else { return Self::Unreadable };
        let date = match fields[..] {
            [Field::Year(year)] => Date::new(year, Field::Unknown, Field::Unknown),
            // `2010/11` is rather a season than a month.
            [Field::Year(year), Field::Number(next)] if text.contains('/') && next == (year + 1) % 100 => None,
            [Field::Year(year), month] | [month, Field::Year(year)] => Date::new(year, month, Field::Unknown),
            [Field::Year(year), month, day] => {
                let only_year =
                    Date::new(year, Field::Unknown, Field::Unknown).map_or(Self::Unreadable, Self::OnlyYear);
                return Date::new(year, month, day).map_or(only_year, Self::One);
            }
            [first, second, Field::Year(year)] if text.contains('.') => {
                Date::new(year, second, first).or(Date::new(year, first, second))
            }
            [first, second, Field::Year(year)] => return Self::in_either_order(year, first, second),
            _ => None,
        };
        date.map_or(Self::Unreadable, Self::One)
    }

    fn of_digits(digits: u32) -> Self {
        let pair = |place: u32| Field::of_number(digits / place % 100);
        match Date::new(digits / 10_000, pair(100), pair(1)) {
            // `12112020` is not in the year 1211.
            Some(date) if date.year >= 1400 => Self::One(date),
            _ => Self::in_either_order(digits % 10_000, pair(1_000_000), pair(10_000)),
        }
    }

    fn in_either_order(year: u32, first: Field, second: Field) -> Self {
        match (Date::new(year, second, first), Date::new(year, first, second)) {
            (Some(day_first), Some(month_first)) if day_first != month_first => Self::Two([day_first, month_first]),
            (day_first, month_first) => day_first.or(month_first).map_or(Self::Unreadable, Self::One),
        }
    }

    /// A game's: that of its `Date` tag or, failing that, of `UTCDate`.
    pub fn of_game<T: AsRef<str>>(tag: impl Fn(&str) -> Option<T>) -> Self {
        let read = |name| tag(name).map_or(Self::Unknown, |text| Self::of(text.as_ref()));
        match read("Date") {
            one @ Self::One(_) => one,
            unsure => match read("UTCDate") {
                Self::Unknown => unsure,
                universal => universal,
            },
        }
    }

    /// The dates that it may mean.
    pub fn dates(&self) -> &[Date] {
        match self {
            Self::One(date) | Self::OnlyYear(date) => std::slice::from_ref(date),
            Self::Two(dates) => dates,
            Self::Unknown | Self::Unreadable => &[],
        }
    }
}

/// Cuts `2020-12-31t10:15:00z` and `31.12.2020 10:15` before the hour.
fn without_time(text: &str) -> &str {
    let Some((to_the_hour, _)) = text.split_once(':') else { return text };
    to_the_hour.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(['t', ' ']).unwrap_or(text)
}

impl Field {
    fn of(word: &str) -> Option<Self> {
        if word.len() <= 2 && word.contains('?') {
            return Some(Self::Unknown);
        }
        let digits = ["st", "nd", "rd", "th", "er"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
        match (digits.parse(), digits.len()) {
            (Ok(year), 4) => return Some(Self::Year(year)),
            (Ok(number), 1 | 2) => return Some(Self::of_number(number)),
            _ => {}
        }
        let by_name = MONTHS.iter().position(|starts| starts.iter().any(|start| word.starts_with(start)));
        let index = by_name.or_else(|| ROMAN_MONTHS.iter().position(|&numeral| numeral == word))?;
        Some(Self::MonthName(index as u32 + 1))
    }

    const fn of_number(number: u32) -> Self {
        if number == 0 { Self::Unknown } else { Self::Number(number) }
    }
}

impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let cause = match Reading::of(text) {
            Reading::One(date) => return Ok(date),
            Reading::Two([first, second]) => format!("may be {first} or {second}; put the year first"),
            Reading::Unknown | Reading::OnlyYear(_) | Reading::Unreadable => {
                "is not a date such as 1985, 1985.11 or 1985.11.09".to_owned()
            }
        };
        Err(Error::on_line(1, Cause::syntax(format!("`{}` {cause}", excerpt(text)))))
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [month, day] = [self.month, self.day].map(|part| part.map_or("??".to_owned(), |part| format!("{part:02}")));
        write!(f, "{}.{month}.{day}", self.year)
    }
}
