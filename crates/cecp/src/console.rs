//! Belofte's commands for a person at the console. Their lines begin with a space, so no interface acts on them.

use std::path::Path;

use gambol_engine::Output;
use gambol_engine::board::Notation;
use gambol_engine::formats::book::Builder;
use gambol_engine::formats::{ErrorKind, pgn};
use gambol_engine::options::{Audience, BOOK_FILE, Definition, PRESET};
use gambol_engine::text::numbered;

use crate::Cecp;
use crate::refusal::{Outcome, Refusal, harmless};

const HELP: &str = "\
e2e4, Nf3        play a move           new              start a game
go               move for this side    force            only record moves
undo, remove     take back 1, 2 plies  again            take back and think again
board, d         show the board        game             show the moves
eval             the static score      hint             suggest a move
sd N             search N plies deep   st SECONDS       think so long
level M MIN INC  set the clocks        post, nopost     show or hide thinking
setboard FEN     set a position        analyze, exit    start or end analysis
bk               list the book moves   createbook PGN   make and use PGN's .book
epd FILE         run a test suite      alg [NAME...]    choose search and evaluator
option NAME=X    set an option         quit             leave";

pub(crate) fn say(text: &str, output: Output<'_>) {
    output(&harmless(&format!(" {text}")));
}

impl Cecp {
    /// Obeys a console command, if that is what it is.
    pub(crate) fn console(&mut self, command: &str, arguments: &str, output: Output<'_>) -> Option<Outcome> {
        let outcome = match command {
            "createbook" | "epd" if arguments.is_empty() => Err(Refusal::error("expected a file")),
            "help" | "again" | "eval" | "game" | "bk" | "board" | "d" if !arguments.is_empty() => {
                Err(Refusal::error("expected no argument"))
            }
            "alg" => self.choose_algorithm(arguments, output),
            "createbook" => self.create_book(unquoted(arguments), output),
            "epd" => self.start_suite(unquoted(arguments), output),
            "again" => self.again(),
            "bk" => {
                self.list_book_moves(output);
                Ok(())
            }
            _ => {
                self.description(command)?.split('\n').for_each(|line| say(line, output));
                Ok(())
            }
        };
        Some(outcome)
    }

    /// The answer to a command that only shows something.
    fn description(&mut self, command: &str) -> Option<String> {
        let game = self.session.game();
        Some(match command {
            "help" => HELP.to_owned(),
            "game" => numbered(game.start(), game.moves(), Notation::SAN),
            "board" | "d" => format!("{}\n{}", game.position().diagram(), game.position()),
            "eval" => {
                let position = game.position().clone();
                format!("{} for the side to move", self.session.evaluate(&position))
            }
            _ => return None,
        })
    }

    fn again(&mut self) -> Outcome {
        self.take_back(1)?;
        self.start_playing(self.session.game().position().side_to_move())
    }

    fn list_book_moves(&mut self, output: Output<'_>) {
        let position = self.session.game().position().clone();
        let moves = self.session.book_moves(&position);
        for known in &moves {
            say(&format!("{:7} {}", position.san(known.mv), known.details()), output);
        }
        if moves.is_empty() {
            say("no book moves", output);
        }
        output("");
    }

    /// Each word names a search preset or an evaluator.
    fn choose_algorithm(&mut self, words: &str, output: Output<'_>) -> Outcome {
        let algorithms = self.algorithms();
        if algorithms.is_empty() {
            return Err(Refusal::error("this engine has one search and one evaluator"));
        }
        let mut choices = Vec::new();
        for word in words.split_whitespace() {
            let Some((_, option)) = algorithms.iter().find(|(_, option)| option.parse(word).is_ok()) else {
                let kinds: Vec<_> = algorithms.iter().map(|(_, option)| option.kind().to_string()).collect();
                return Err(Refusal::error(format!("expected {}", kinds.join(", or "))));
            };
            choices.push((option.name(), word));
        }
        self.session.set_options(None, &choices)?;
        let mut states = Vec::new();
        for (label, option) in &algorithms {
            states.push(format!("{label} {} ({})", self.session.options()[option.name()], option.kind()));
        }
        say(&states.join("; "), output);
        Ok(())
    }

    /// The options that `alg` sets, of those that this engine offers. Any engine may have one named `Evaluator`.
    fn algorithms(&self) -> Vec<(&'static str, Definition)> {
        let mut algorithms = Vec::new();
        for (label, name) in [("search", PRESET.name()), ("evaluator", "Evaluator")] {
            if let Ok(option) = self.session.options().definition(name)
                && option.is_for(Audience::Cecp)
            {
                algorithms.push((label, option.clone()));
            }
        }
        algorithms
    }

    /// Makes a book of a PGN file's games that have a result, and takes it as the engine's.
    fn create_book(&mut self, games: &str, output: Output<'_>) -> Outcome {
        let book = Path::new(games).with_extension("book").to_string_lossy().into_owned();
        if book == games {
            return Err(Refusal::error("the book would replace its games"));
        }
        let mut reader = pgn::Reader::new(self.session.storage().open(games).map_err(Refusal::error)?);
        let mut builder = Builder::new();
        let mut used = 0_u64;
        let mut broken = 0_u64;
        while let Some(game) = reader.next_view() {
            match game {
                Ok(game) => used += u64::from(builder.add(&game)),
                Err(error) if error.kind() == ErrorKind::Io => return Err(Refusal::error(error)),
                Err(_) => broken += 1,
            }
        }
        if used == 0 {
            return Err(Refusal::error("there is no sound game with a result"));
        }
        self.session.storage().save_book(&book, &builder).map_err(Refusal::error)?;
        self.session.set_options(None, &[(BOOK_FILE.name(), &book)])?;
        say(&format!("{book}: {used} games used, {broken} broken"), output);
        Ok(())
    }
}

fn unquoted(path: &str) -> &str {
    path.strip_prefix('"').and_then(|path| path.strip_suffix('"')).unwrap_or(path)
}
