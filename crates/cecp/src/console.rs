//! Belofte's commands for a person at the console. Their lines begin with a space, so no interface acts on them.

use std::io::Read;
use std::path::Path;

use gambol_analysis::Trial;
use gambol_engine::board::Notation;
use gambol_engine::formats::epd;
use gambol_engine::options::Audience;
use gambol_engine::text::numbered;
use gambol_engine::{Event, Game, Output, Request, Role};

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

/// A test suite in progress.
pub struct Suite {
    records: epd::Reader<Box<dyn Read + Send>>,
    request: Request,
    trial: Option<Trial>,
    /// Solved, and tried.
    tally: (u64, u64),
    /// What to return to.
    before: (Game, Role),
}

impl std::fmt::Debug for Suite {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Suite").field("tally", &self.tally).finish_non_exhaustive()
    }
}

fn say(text: &str, output: Output<'_>) {
    output(&harmless(&format!(" {text}")));
}

impl Cecp {
    /// Obeys a console command, if that is what it is.
    pub(crate) fn console(&mut self, command: &str, arguments: &str, output: Output<'_>) -> Option<Outcome> {
        let game = self.session.game();
        match command {
            "alg" => return Some(self.choose_algorithm(arguments, output)),
            "createbook" | "epd" if arguments.is_empty() => return Some(Err(Refusal::error("expected a file"))),
            "createbook" => return Some(self.create_book(unquoted(arguments), output)),
            "epd" => return Some(self.start_suite(unquoted(arguments), output)),
            "help" | "again" | "eval" | "game" | "bk" | "board" | "d" if !arguments.is_empty() => {
                return Some(Err(Refusal::error("expected no argument")));
            }
            "again" => return Some(self.again()),
            "help" => HELP.lines().for_each(|line| say(line, output)),
            "eval" => say(&format!("{} for the side to move", self.session.evaluate()), output),
            "game" => say(&numbered(game.start(), game.moves(), Notation::SAN), output),
            "board" | "d" => {
                format!("{}\n{}", game.position().diagram(), game.position())
                    .lines()
                    .for_each(|line| say(line, output));
            }
            "bk" => self.list_book_moves(output),
            _ => return None,
        }
        Some(Ok(()))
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
        let offered =
            |name| self.session.options().definition(name).ok().filter(|option| option.is_for(Audience::Cecp)).cloned();
        let options: Vec<_> = [("search", "Preset"), ("evaluator", "Evaluator")]
            .into_iter()
            .filter_map(|(label, name)| Some((label, offered(name)?)))
            .collect();
        if options.is_empty() {
            return Err(Refusal::error("this engine has one search and one evaluator"));
        }
        let owner =
            |word| options.iter().find(|(_, option)| option.parse(word).is_ok()).map(|(_, option)| option.name());
        let settings: Option<Vec<_>> = words.split_whitespace().map(|word| Some((owner(word)?, word))).collect();
        let kinds: Vec<_> = options.iter().map(|(_, option)| option.kind().to_string()).collect();
        for (name, word) in settings.ok_or_else(|| Refusal::error(format!("expected {}", kinds.join(", or "))))? {
            self.set_option(name, word)?;
        }
        let state = options
            .iter()
            .map(|(label, option)| format!("{label} {} ({})", self.session.options()[option.name()], option.kind()));
        say(&state.collect::<Vec<_>>().join("; "), output);
        Ok(())
    }

    fn create_book(&mut self, games: &str, output: Output<'_>) -> Outcome {
        let book = Path::new(games).with_extension("book").to_string_lossy().into_owned();
        if book == games {
            return Err(Refusal::error("the book would replace its games"));
        }
        let (used, broken) = self.session.create_book(games, &book).map_err(Refusal::error)?;
        say(&format!("{book}: {used} games used, {broken} broken"), output);
        Ok(())
    }

    fn start_suite(&mut self, path: &str, output: Output<'_>) -> Outcome {
        let records = epd::Reader::new(self.session.storage().open(path).map_err(Refusal::error)?);
        let (request, before) = (self.session.move_limits(), (self.session.game().clone(), self.session.role()));
        self.set_role(Role::Idle);
        self.suite = Some(Suite { records, request, trial: None, tally: (0, 0), before });
        self.next_trial(output);
        Ok(())
    }

    /// Passes an event to the suite, and tells whether there is one.
    pub(crate) fn follow_suite(&mut self, event: &Event, output: Output<'_>) -> bool {
        let Some(Suite { trial: Some(trial), tally, .. }) = &mut self.suite else { return false };
        if trial.observe(event) {
            *tally = (tally.0 + u64::from(trial.solved_at().is_some()), tally.1 + 1);
            say(&trial.to_string(), output);
            self.next_trial(output);
        }
        !matches!(event, Event::Trouble(_))
    }

    fn next_trial(&mut self, output: Output<'_>) {
        let Some(mut suite) = self.suite.take() else { return };
        let mut trials = suite.records.by_ref().map(|record| match record {
            Ok(record) => {
                Trial::new(record.clone()).ok_or_else(|| format!("line {}: there is nothing to find", record.line()))
            }
            Err(error) => Err(format!("line {error}")),
        });
        suite.trial = trials.find_map(|trial| trial.map_err(|fault| say(&fault, output)).ok());
        if let Some(trial) = &suite.trial {
            trial.start(&mut self.session, suite.request.clone());
            self.suite = Some(suite);
        } else {
            say(&format!("solved {}/{}", suite.tally.0, suite.tally.1), output);
            self.session.set_game(suite.before.0);
            self.set_role(suite.before.1);
        }
    }
}

fn unquoted(path: &str) -> &str {
    path.strip_prefix('"').and_then(|path| path.strip_suffix('"')).unwrap_or(path)
}
