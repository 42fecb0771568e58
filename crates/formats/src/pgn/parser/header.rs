//! The tag section of a game.

use std::ops::ControlFlow::{Break, Continue};

use gambol_board::internal::excerpt;

use super::record::{Span, Tag};
use super::{Parser, Phase, Step, Stop, prose, tag};
use crate::error::Cause;
use crate::pgn::{GameResult, Variant};

impl Parser<'_> {
    pub(super) fn tag(&mut self) -> Step {
        if self.progress.phase == Phase::Moves || self.progress.phase == Phase::Tags && self.tag_opens_next_game() {
            return Break(Stop::EndOfGame);
        }
        let start = self.at;
        let rest = self.rest();
        if self.begin.is_none() {
            self.begin = Some(start);
            self.record.items.clear();
        }
        self.progress.phase = Phase::Tags;
        let span = |range: std::ops::Range<usize>| Span::new(start + range.start..start + range.end);
        if let Some(tag) = tag::read(rest) {
            self.afford(start + tag.examined)?;
            self.at += tag.length;
            self.record.tags.push(Tag { name: span(tag.name), value: span(tag.value) });
            self.plain_tags();
        } else {
            let length = prose::length(rest);
            self.take(start + length)?;
            let text = excerpt(rest[..length].trim_end());
            let cause = Cause::syntax(format!("`{text}` is not a tag of the form [Name \"value\"]"));
            let bears_on_moves =
                ["FEN", "Variant"].iter().any(|name| name.eq_ignore_ascii_case(&rest[tag::name(rest)]));
            if self.wants.salvages && !bears_on_moves {
                self.lesser_faults.push((start, cause));
                return Continue(());
            }
            self.fail(start, cause);
            self.record.tags.push(Tag { name: span(tag::name(rest)), value: span(0..0) });
        }
        Continue(())
    }

    /// Takes the tags on the next lines for as long as they are plainly written and cannot open another game.
    fn plain_tags(&mut self) {
        let bytes = &self.text.as_bytes()[..self.safe_end];
        while let [b'\n', b'[', line @ ..] | [b'\r', b'\n', b'[', line @ ..] = &bytes[self.at..] {
            let name = line.iter().take(64).take_while(|byte| byte.is_ascii_alphabetic()).count();
            let ([_, ..], [b' ', b'"', rest @ ..]) = line.split_at(name) else { break };
            let Some(value) = memchr::memchr3(b'"', b'\\', b'\n', rest) else { break };
            if !rest[value..].starts_with(b"\"]") || line.starts_with(b"Event ") {
                break;
            }
            let start = bytes.len() - line.len();
            let name = start..start + name;
            let value = name.end + 2..name.end + 2 + value;
            self.at = value.end + 2;
            self.record.tags.push(Tag { name: Span::new(name), value: Span::new(value) });
        }
    }

    /// A game may have tags and nothing else. Then the next game shows by repeating one.
    fn tag_opens_next_game(&self) -> bool {
        if !self.rest().starts_with("[Event ") && !self.follows_empty_line() {
            return false;
        }
        let name = &self.rest()[tag::name(self.rest())];
        let has_forgotten_tags = matches!(self.fault, Some((_, Cause::Limit(_)))) && self.begin != Some(self.at);
        let follows_broken_tag = self.fault.is_some() && name == "Event" && self.begin != Some(self.at);
        has_forgotten_tags
            || follows_broken_tag
            || self.record.tags.iter().take(64).any(|tag| tag.name.of(self.text) == name)
    }

    /// Stray words do not end the tags: those that follow them would pass for a game of their own.
    pub(super) fn after_tags(&mut self) -> Step {
        let rest = self.rest();
        let is_forfeit = || GameResult::of_forfeit(rest[..prose::length(rest)].trim_end()).is_some();
        if rest.starts_with("1.") || !prose::precedes_tag(rest) || is_forfeit() {
            self.begin_moves();
            return Continue(());
        }
        let start = self.at;
        let length = prose::length(rest);
        self.take(start + length)?;
        self.fail(
            start,
            Cause::syntax(format!("`{}` is neither a tag nor a move", excerpt(rest[..length].trim_end()))),
        );
        Continue(())
    }

    pub(super) fn begin_moves(&mut self) {
        self.progress.phase = Phase::Moves;
        let text = self.text;
        let offset = |value: &str| value.as_ptr().addr() - text.as_ptr().addr();
        let value = |name| self.record.tag(text, name).map(|tag| tag.value.of(text).trim());
        let variant = value("Variant").map(|name| (name, Variant::named(name)));
        let fen = value("FEN").filter(|fen| !matches!(*fen, "" | "?"));
        let says_set_up = fen.is_none() && value("SetUp") == Some("1");
        self.record.lacks_start = says_set_up;
        match variant {
            Some((variant, Some(Variant::Chess960))) => {
                self.record.lacks_start = fen.is_none();
                if says_set_up {
                    self.fail(offset(variant), Cause::syntax("the Chess960 game has no FEN that gives its start"));
                }
            }
            Some((variant, None)) => {
                self.fail(offset(variant), Cause::Variant(excerpt(variant)));
            }
            _ => {}
        }
        self.awaits_first_number = fen.is_none();
        self.record.is_skimmed = !(self.wants.moves_of)(text, self.record);
        match fen.map(|fen| (fen, fen.parse())) {
            Some((_, Ok(position))) => self.record.position.clone_from(self.record.set_up.insert(position)),
            Some((fen, Err(error))) => self.fail(offset(fen), Cause::Position(error)),
            None => {}
        }
    }
}
