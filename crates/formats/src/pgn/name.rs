//! Players' names, as people type them and databases store them.

use deunicode::deunicode_char;

/// A name to look for. Every word of it must be in the player's name, in any order and case, with or without accents.
///
/// A given name may be cut short on either side, as in `Carlsen,M` and `Adams,Mi`, or be transliterated otherwise. An
/// account's name, such as `dusk_knight`, is one word.
///
/// ```
/// let name = gambol_formats::pgn::PlayerName::new("Robert Hübner");
/// assert!(name.matches("HUEBNER, Robert") && name.matches("Hubner,R") && !name.matches("Hübner, Hans"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerName {
    text: String,
    words: Vec<Word>,
    /// Whether it is written as one word, though a hyphen may part it.
    is_one_word: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Word {
    /// In small ASCII letters: `hubner`.
    plain: String,
    /// With its umlauts spelt out: `huebner`.
    spelt_out: String,
    /// What its transliterations have in common.
    sound: String,
    part: Part,
    may_be_cut: bool,
}

/// Only a comma tells which words are which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    Surname,
    Given,
    Either,
}

/// How far the spellings of a surname may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// In case and accents.
    Same,
    /// Also in transliteration: Korchnoi and Kortschnoj.
    Transliterated,
    /// Also in a letter or two.
    #[cfg(feature = "filters")]
    Mistyped,
}

/// Ways of writing one sound in Latin letters, the longest first. None has one of the [`STEADY_LETTERS`].
const SOUNDS: [(&str, &str); 22] = [
    ("tsch", "h"),
    ("sch", "h"),
    ("tch", "h"),
    ("ch", "h"),
    ("kh", "h"),
    ("sh", "h"),
    ("cz", "h"),
    ("sz", "s"),
    ("ph", "v"),
    ("ae", "a"),
    ("oe", "o"),
    ("je", "e"),
    ("ye", "e"),
    ("ou", "u"),
    ("ue", "u"),
    ("c", "k"),
    ("f", "v"),
    ("j", "i"),
    ("w", "v"),
    ("x", "ks"),
    ("y", "i"),
    ("z", "s"),
];
/// A longer word is a whole name.
const LONGEST_CUT: usize = 4;
const STEADY_LETTERS: &[u8] = b"bdglmnr";

impl PlayerName {
    /// The name as someone has typed it.
    pub fn new(name: &str) -> Self {
        let text = name.trim();
        let mut words = Vec::new();
        match text.split_once(',') {
            None => words.extend(words_of(text, Part::Either, 1)),
            Some((surname, given)) => {
                // Databases that leave out the space keep as many letters as tell their players apart.
                let longest_cut = if given.starts_with(' ') { 2 } else { LONGEST_CUT };
                words.extend(words_of(surname, Part::Surname, 0));
                words.extend(words_of(&parted_initials(given), Part::Given, longest_cut));
            }
        }
        let is_one_word = !text.contains(|c: char| c.is_whitespace() || matches!(c, ',' | '.' | '/' | ':' | '&'));
        Self { text: text.to_owned(), words, is_one_word }
    }

    /// As it was typed.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether a tag's value names this player.
    pub fn matches(&self, player: &str) -> bool {
        self.could_resemble(player) && self.is_in(&Self::new(player), Spelling::Same)
    }

    /// A quick look, which rules out nearly all other names: some word must have the same steady letters.
    pub(super) fn could_resemble(&self, player: &str) -> bool {
        let is_wanted = |word: &str| {
            let letters = steady_letters(word);
            self.words
                .iter()
                .any(|own| steady_letters(&own.plain) == letters && (!own.may_be_cut || word.len() <= LONGEST_CUT))
        };
        !player.is_ascii()
            || self.words.is_empty()
            || player.split(is_separator).filter(|word| !word.is_empty()).any(is_wanted)
    }

    /// Whether the two can be one player's: either may be the fuller.
    #[cfg(feature = "filters")]
    pub(super) fn resembles(&self, other: &Self, spelling: Spelling) -> bool {
        let are_unknown = self.words.is_empty() && other.words.is_empty();
        are_unknown || self.is_in(other, spelling) || other.is_in(self, spelling)
    }

    /// The words that tell it best from other names, whatever the transliteration: its numbers, or else those that may
    /// be its surname.
    #[cfg(feature = "filters")]
    pub(super) fn keywords(&self) -> Vec<&str> {
        let tests: [fn(&Word) -> bool; 3] =
            [Word::is_verbatim, |word| word.part != Part::Given && !word.may_be_cut, |_| true];
        let passing = |test: fn(&Word) -> bool| self.words.iter().filter(move |word| test(word));
        match tests.into_iter().find(|&test| passing(test).next().is_some()) {
            Some(test) => passing(test).take(8).map(|word| word.sound.as_str()).collect(),
            None => vec![""],
        }
    }

    fn is_in(&self, player: &Self, spelling: Spelling) -> bool {
        if self.words.is_empty() {
            return !self.text.is_empty() && self.text == player.text;
        }
        if player.is_one_word {
            let spelling = if self.is_account() || player.is_account() { Spelling::Same } else { spelling };
            return self.words.len() == player.words.len()
                && self.words.iter().zip(&player.words).all(|(own, other)| own.is_spelt_as(other, spelling));
        }
        // For each of the player's words, which of ours stands for it.
        let mut partners = vec![None; player.words.len()];
        self.pair(player, &mut partners, |own, other| own.is_spelt_as(other, spelling));
        let is_paired = |partners: &[Option<usize>], wanted: fn(&Word) -> bool| {
            player.words.iter().zip(partners).any(|(word, partner)| partner.is_some() && wanted(word))
        };
        let has_surname = is_paired(&partners, |word| word.part != Part::Given && !word.may_be_cut);
        if has_surname {
            self.pair(player, &mut partners, Word::is_same_given_name);
        }
        // `Short, Philip M` is not Michael Short.
        let first_given = player.words.iter().position(|word| word.part == Part::Given);
        let skips_first_given = first_given.is_some_and(|first| partners[first].is_none())
            && player.words.iter().zip(&partners).any(|(word, partner)| {
                word.part == Part::Given && partner.is_some_and(|own| word.may_be_cut || self.words[own].may_be_cut)
            });
        let has_all_of_player = partners.len() > 1 && partners.iter().all(Option::is_some);
        let is_accounted_for = |own| partners.contains(&Some(own)) || (has_all_of_player && self.is_middle_name(own));
        !skips_first_given && (0..self.words.len()).all(is_accounted_for)
    }

    /// Gives each of our words that has no partner yet the first free word that fits.
    fn pair(&self, player: &Self, partners: &mut [Option<usize>], fits: impl Fn(&Word, &Word) -> bool) {
        for (index, own) in self.words.iter().enumerate() {
            let free =
                player.words.iter().zip(&*partners).position(|(other, taken)| taken.is_none() && fits(own, other));
            if let Some(free) = free
                && !partners.contains(&Some(index))
            {
                partners[free] = Some(index);
            }
        }
    }

    fn is_middle_name(&self, index: usize) -> bool {
        let word = &self.words[index];
        match word.part {
            _ if word.is_verbatim() => false,
            Part::Surname => false,
            Part::Given => index > 0 && self.words[index - 1].part == Part::Given,
            Part::Either => index > 0 && index + 1 < self.words.len(),
        }
    }

    fn is_account(&self) -> bool {
        self.is_one_word && (self.words.len() > 1 || !self.text.starts_with(char::is_uppercase))
    }
}

impl Word {
    fn new(text: &str, part: Part, may_be_cut: bool) -> Self {
        let mut plain = String::new();
        let mut spelt_out = String::new();
        for letter in text.chars().flat_map(char::to_lowercase) {
            let start = plain.len();
            let ascii = deunicode_char(letter).unwrap_or_default().chars();
            plain.extend(ascii.filter(|&c| c.is_ascii_alphanumeric() || c == '_').map(|c| c.to_ascii_lowercase()));
            spelt_out.push_str(&plain[start..]);
            match letter {
                'ä' | 'ö' | 'ü' | 'ø' | '\u{308}' => spelt_out.push('e'),
                'å' | '\u{30a}' => spelt_out.push('a'),
                _ => {}
            }
        }
        Self { sound: sound(&plain), plain, spelt_out, part, may_be_cut }
    }

    /// Numbers and accounts have only one spelling.
    fn is_verbatim(&self) -> bool {
        !self.plain.bytes().all(|byte| byte.is_ascii_alphabetic())
    }

    fn is_spelt_as(&self, other: &Self, spelling: Spelling) -> bool {
        if self.plain == other.plain || self.spelt_out == other.spelt_out {
            return true;
        }
        // Short names that differ in a letter are other names.
        let shorter = self.plain.len().min(other.plain.len());
        match spelling {
            _ if shorter < 4 || self.is_verbatim() || other.is_verbatim() => false,
            Spelling::Same => false,
            Spelling::Transliterated => self.sound == other.sound,
            #[cfg(feature = "filters")]
            Spelling::Mistyped => strsim::osa_distance(&self.sound, &other.sound) <= (shorter / 4).min(2),
        }
    }

    fn is_same_given_name(&self, other: &Self) -> bool {
        let is_cut_from = |short: &Self, long: &Self| {
            short.may_be_cut && (long.plain.starts_with(&short.plain) || long.spelt_out.starts_with(&short.spelt_out))
        };
        self.part != Part::Surname
            && other.part != Part::Surname
            && (is_cut_from(self, other)
                || is_cut_from(other, self)
                || self.is_spelt_as(other, Spelling::Transliterated))
    }
}

/// A short word with a stop after it, or one of at most `longest_cut` letters, may be a name that is cut short.
fn words_of(text: &str, part: Part, longest_cut: usize) -> impl Iterator<Item = Word> {
    let word = move |piece: &str| {
        let mut word = Word::new(piece.trim_end_matches(is_separator), part, false);
        let is_short = word.plain.len() <= longest_cut || (piece.ends_with('.') && word.plain.len() <= LONGEST_CUT);
        word.may_be_cut = is_short && part != Part::Surname && !word.is_verbatim();
        word
    };
    text.split_inclusive(is_separator).map(word).filter(|word| !word.plain.is_empty())
}

/// Two capitals, as in `Capablanca,JR`, are two initials.
fn parted_initials(given: &str) -> String {
    match *given.trim().as_bytes() {
        [first @ b'A'..=b'Z', second @ b'A'..=b'Z'] if !b"AEIOUY".contains(&second) => {
            format!("{} {}", char::from(first), char::from(second))
        }
        _ => given.to_owned(),
    }
}

fn is_separator(c: char) -> bool {
    let is_within_word = matches!(c, '_' | '\'' | '`' | '´' | '’' | '\u{300}'..='\u{36f}');
    !c.is_alphanumeric() && !is_within_word
}

fn sound(plain: &str) -> String {
    let mut sound = String::new();
    let mut rest = plain;
    while !rest.is_empty() {
        let known = SOUNDS.into_iter().find(|(written, _)| rest.starts_with(written));
        let (written, spoken) = known.unwrap_or((&rest[..1], &rest[..1]));
        for letter in spoken.chars() {
            if !sound.ends_with(letter) || letter.is_ascii_digit() {
                sound.push(letter);
            }
        }
        rest = &rest[written.len()..];
    }
    sound
}

fn steady_letters(word: &str) -> u32 {
    const fn bit(letter: u8) -> u32 {
        1 << (letter % 32)
    }
    let steady = STEADY_LETTERS.iter().fold(0, |set, &letter| set | bit(letter));
    word.bytes().filter(u8::is_ascii_alphabetic).fold(0, |set, letter| set | bit(letter)) & steady
}
