//! Another program as a contestant.

use std::fmt::Write;
use std::time::Duration;

use gambol_engine::board::{Notation, Wing};
use gambol_engine::text::{excerpt, printable};
use gambol_engine::{Game, Move, Position, Score};

use crate::pipes::Pipes;
use crate::{Contestant, Fault, Pace, Reply, Turn};

const START_TIME: Duration = Duration::from_secs(10);
/// An engine hangs if it takes this much more than its clock, or this long without one.
const GRACE: Duration = Duration::from_secs(5);
const UNTIMED: Duration = Duration::from_mins(2);
const CECP_MATE: i32 = 100_000;

/// An engine that runs as a program of its own. It is ended when this is dropped.
///
/// ```no_run
/// use gambol_arena::{Contestant, Pace, Process, Turn};
///
/// let reply = Process::uci("stockfish")?.reply(Turn::new(&Default::default(), Pace::Depth(10)))?;
/// # Ok::<(), gambol_arena::Fault>(())
/// ```
#[derive(Debug)]
pub struct Process {
    pipes: Pipes,
    name: String,
    options: Vec<String>,
    /// What a CECP engine has declared; none under UCI.
    features: Option<String>,
    is_chess960: bool,
    /// The plies of the game that a CECP engine knows.
    told: usize,
}

impl Process {
    /// Starts a program that speaks UCI.
    ///
    /// # Errors
    /// If it cannot be started, or does not answer.
    pub fn uci(command: &str) -> Result<Self, Fault> {
        let (mut pipes, mut name, mut options) = (Pipes::open(command)?, command.to_owned(), Vec::new());
        let greeted = pipes.send("uci").and_then(|()| {
            pipes.find(START_TIME, |line| {
                line.strip_prefix("id name ").into_iter().for_each(|own| name = printable(own));
                options.extend(
                    line.strip_prefix("option name ").and_then(|rest| Some(rest.split_once(" type ")?.0.to_owned())),
                );
                (line == "uciok").then_some(())
            })
        });
        greeted.map_err(|fault| Fault::Setup(format!("`{command}` does not speak UCI: {fault}")))?;
        Ok(Self { pipes, name, options, features: None, is_chess960: false, told: 0 })
    }

    /// Starts a program that speaks CECP version 2, with `setboard`.
    ///
    /// # Errors
    /// If it cannot be started, or does not answer so.
    pub fn cecp(command: &str) -> Result<Self, Fault> {
        let (mut pipes, mut features) = (Pipes::open(command)?, String::new());
        let _ = pipes.send("xboard\nprotover 2").and_then(|()| {
            pipes.find(START_TIME, |line| {
                features.extend(line.strip_prefix("feature"));
                line.contains("done=1").then_some(())
            })
        });
        if !features.contains("setboard=1") {
            return Err(Fault::Setup(format!("`{command}` does not speak CECP with setboard")));
        }
        let quoted = |start| features.split(start).skip(1).filter_map(|rest| rest.split('"').next());
        let name = printable(quoted("myname=\"").next().unwrap_or(command));
        let options = quoted("option=\"").filter_map(|option| option.split(" -").next()).chain(["cores", "memory"]);
        let options = options.map(str::to_owned).collect();
        Ok(Self { pipes, name, options, features: Some(features), is_chess960: false, told: 0 })
    }

    fn has(&self, feature: &str) -> bool {
        self.features.as_ref().is_some_and(|features| features.contains(feature))
    }

    fn write(&self, position: &Position, mv: Move) -> String {
        match mv.castling_wing().filter(|_| self.is_chess960) {
            Some(_) if self.features.is_none() => position.write_move(mv, Notation::Chess960),
            Some(wing) => if wing == Wing::King { "O-O" } else { "O-O-O" }.to_owned(),
            None => position.write_move(mv, Notation::Coordinate),
        }
    }

    fn ask_uci(&mut self, turn: Turn, patience: Duration) -> Result<(Option<String>, Option<Score>), Fault> {
        let (mut lines, mut score) = (format!("position fen {}", turn.game.start()), None);
        for (index, (position, mv)) in turn.game.replay().enumerate() {
            lines.extend([if index == 0 { " moves " } else { " " }, &self.write(&position, mv)]);
        }
        let [white, black] = turn.clocks.map(|time| time.as_millis());
        let _ = match turn.pace {
            Pace::Clock(_, more) => {
                write!(lines, "\ngo wtime {white} btime {black} winc {0} binc {0}", more.as_millis())
            }
            Pace::Nodes(nodes) => write!(lines, "\ngo nodes {nodes}"),
            Pace::Depth(plies) => write!(lines, "\ngo depth {plies}"),
        };
        self.pipes.send(&lines)?;
        let mv = self.pipes.find(patience, |line| {
            score = uci_score(line).or(score);
            line.strip_prefix("bestmove").map(|rest| rest.split_whitespace().next().unwrap_or_default().to_owned())
        })?;
        Ok((Some(mv), score))
    }

    fn ask_cecp(&mut self, turn: Turn, patience: Duration) -> Result<(Option<String>, Option<Score>), Fault> {
        let (mut lines, mut score) = ("force\n".to_owned(), None);
        for (position, mv) in turn.game.replay().skip(self.told) {
            lines.extend([if self.has("usermove=1") { "usermove " } else { "" }, &self.write(&position, mv), "\n"]);
        }
        if let Pace::Clock(..) = turn.pace {
            let other = turn.clocks[(!turn.game.position().side_to_move()).index()];
            let _ = writeln!(lines, "time {}\notim {}", turn.own_time().as_millis() / 10, other.as_millis() / 10);
        }
        self.pipes.send(&(lines + "go"))?;
        self.told = turn.game.moves().len() + 1;
        let mv = self.pipes.find(patience, |line| {
            score = cecp_score(line).or(score);
            line.strip_prefix("move ").map(|mv| Some(mv.to_owned())).or((line == "resign").then_some(None))
        })?;
        Ok((mv, score))
    }
}

impl Contestant for Process {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let known = self.options.iter().find(|known| known.eq_ignore_ascii_case(name));
        let name = known.ok_or_else(|| Fault::Setup(format!("{} has no option `{}`", self.name, excerpt(name))))?;
        self.pipes.send(&printable(&match (&self.features, name.as_str(), value) {
            (None, ..) => format!("setoption name {name} value {value}"),
            (_, "cores" | "memory", _) => format!("{name} {value}"),
            (_, _, "true" | "false") => format!("option {name}={}", u8::from(value == "true")),
            _ => format!("option {name}={value}"),
        }))
    }

    fn new_game(&mut self, turn: Turn) -> Result<(), Fault> {
        let start = turn.game.start();
        let was_chess960 = std::mem::replace(&mut self.is_chess960, start.has_chess960_castling());
        if self.features.is_none() {
            if was_chess960 != self.is_chess960 {
                self.set_option("UCI_Chess960", &self.is_chess960.to_string())?;
            }
            self.pipes.send("ucinewgame\nisready")?;
            return self.pipes.find(UNTIMED, |line| (line == "readyok").then_some(()));
        }
        let pace = match turn.pace {
            Pace::Clock(base, more) => {
                format!("level 0 {}:{:02} {}", base.as_secs() / 60, base.as_secs() % 60, more.as_secs_f64())
            }
            Pace::Nodes(nodes) => format!("nps 1\nst {nodes}"),
            Pace::Depth(plies) => format!("st {}\nsd {plies}", UNTIMED.as_secs() / 2),
        };
        let variant = if self.is_chess960 { "variant fischerandom\n" } else { "" };
        self.pipes.send(&format!("new\n{variant}force\neasy\npost\nsetboard {start}\n{pace}"))?;
        self.told = 0;
        if !self.has("ping=1") {
            return Ok(());
        }
        self.pipes.send("ping 1")?;
        self.pipes.find(UNTIMED, |line| (line == "pong 1").then_some(()))
    }

    fn reply(&mut self, turn: Turn) -> Result<Reply, Fault> {
        let patience = if let Pace::Clock(..) = turn.pace { turn.own_time().saturating_add(GRACE) } else { UNTIMED };
        let (text, score) =
            if self.features.is_none() { self.ask_uci(turn, patience) } else { self.ask_cecp(turn, patience) }?;
        let read = |text: String, game: &Game| {
            game.position().parse_move(&text).map_err(|_| Fault::IllegalMove(excerpt(&text)))
        };
        Ok(Reply { mv: text.map(|text| read(text, turn.game)).transpose()?, score })
    }
}

fn mate_in(moves: i32) -> Score {
    let plies = 2 * moves.unsigned_abs().min(400);
    if moves > 0 { Score::mate_in_plies(plies - 1) } else { Score::mated_in_plies(plies) }
}

/// That of the best line.
fn uci_score(line: &str) -> Option<Score> {
    let after = |word| {
        line.split_whitespace().take_while(|&other| other != "string").skip_while(move |&other| other != word).skip(1)
    };
    let mut words = Some(after("score")).filter(|_| after("multipv").next().is_none_or(|number| number == "1"))?;
    match (words.next()?, words.next()?.parse().ok()?) {
        ("mate", moves) => Some(mate_in(moves)),
        (_, centipawns) => Some(Score::from_centipawns(centipawns)),
    }
}

fn cecp_score(line: &str) -> Option<Score> {
    let numbers: Vec<i64> = line.split_whitespace().take(4).map_while(|word| word.parse().ok()).collect();
    let score = i32::try_from(*numbers.get(1).filter(|_| numbers.len() == 4)?).ok()?;
    Some(if score.unsigned_abs() >= CECP_MATE as u32 {
        mate_in(score % CECP_MATE)
    } else {
        Score::from_centipawns(score)
    })
}

#[test]
fn scores_are_read_in_both_protocols() {
    assert_eq!(uci_score("info depth 3 multipv 1 score cp -20 pv e2e4"), Some(Score::from_centipawns(-20)));
    assert_eq!(uci_score("info score mate -2").and_then(Score::mate_moves), Some(-2));
    assert_eq!([uci_score("info multipv 2 score cp 5"), uci_score("info string score cp 5")], [None; 2]);
    assert_eq!(cecp_score("5 100003 1 900 Qh5").and_then(Score::mate_moves), Some(3));
}
