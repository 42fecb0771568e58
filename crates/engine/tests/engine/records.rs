use std::time::Duration;

use gambol_engine::{Cause, Color, Ending, Pace, Role};

use crate::Disk;
use crate::puppet::{deeds, play, scoring};

#[test]
fn the_record_names_the_players_and_how_the_game_ended() {
    let mut session = scoring(&[0]);
    session.set_option("Opponent", "Olive").unwrap();
    session.set_role(Role::Player(Color::White));
    deeds(&mut session);
    session.set_role(Role::Idle);
    session.end_game(Ending::new(Some(Color::White), Cause::Time));
    let game = session.to_pgn();
    let tags = ["White", "Black", "Result", "Termination"].map(|name| game.tag(name).unwrap());
    assert_eq!(tags, ["Puppet", "Olive", "1-0", "time forfeit"]);
    assert_eq!(game.main_line.nodes[0].comments, ["White wins on time"]);
}

#[test]
fn the_record_has_the_time_control() {
    let periods = |moves, increment| Pace::Periods { moves, base: Duration::from_secs(90), increment };
    for (pace, tag) in [
        (Pace::Free, "-"),
        (Pace::PerMove(Duration::from_millis(1500)), "1/1.5"),
        (periods(0, Duration::from_secs(2)), "90+2"),
        (periods(40, Duration::ZERO), "40/90"),
    ] {
        let mut session = scoring(&[0]);
        session.set_pace(pace);
        assert_eq!(session.pgn_tags().tag("TimeControl"), Some(tag));
    }
}

#[test]
fn a_finished_game_is_saved_once_or_is_known_to_be_unsaved() {
    let disk = Disk::default();
    let mut session = scoring(&[0]);
    let draw = Ending::new(None, Cause::Agreement);
    session.set_storage(disk.clone());
    session.apply_option("SaveGames", "true").unwrap();
    session.end_game(draw.clone());
    play(&mut session, "e4");
    assert!(deeds(&mut session).is_empty() && !session.has_unsaved_game());

    session.end_game(draw.clone());
    assert_eq!(deeds(&mut session), ["the game could not be saved: there is no usual file"]);
    assert!(session.has_unsaved_game());

    session.apply_option("GamesFile", "games").unwrap();
    session.end_game(draw.clone());
    session.end_game(draw);
    assert!(!session.has_unsaved_game());
    assert_eq!(disk.read("games").unwrap().matches("1. e4").count(), 1);
}
