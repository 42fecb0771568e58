//! An option takes effect, or the session says why it cannot.

use gambol::built_in::{EVALUATOR, EvaluatorKind};
use gambol_engine::options::{ELO, RESIGN, SAVE_GAMES};
use gambol_engine::{Color, Session};

use crate::Disk;

type Layer<'a> = &'a [(&'a str, &'a str)];

fn with_layers(layers: &[Layer]) -> Session {
    let disk = Disk::default();
    disk.write("weights", "gambol-weights 1\ntempo = 5,5").write("rules", "plan A\nput pawn on e4 worth 5");
    let mut session = disk.write("games", "[White \"Olive\"] 1. e4 e5 0-1").session();
    for layer in layers {
        session.set_options(None, layer).unwrap();
    }
    session
}

#[test]
fn a_rating_or_a_level_holds_if_it_is_the_last_word() {
    let cases: [(&[Layer], _); 6] = [
        (&[&[("uci-elo", "600")]], Some(600)),
        (&[&[("uci-elo", "1500")]], Some(1500)),
        (&[&[("uci-limit-strength", "false")], &[("uci-elo", "900")]], Some(900)),
        (&[&[("uci-elo", "900")], &[("uci-limit-strength", "false")]], None),
        (&[&[("uci-elo", "900")], &[("level", "2")]], Some(1200)),
        (&[&[("level", "2")], &[("uci-elo", "900")]], Some(900)),
    ];
    for (layers, rating) in cases {
        let mut session = with_layers(layers);
        assert_eq!((session.rating(Color::White), session.take_remarks()), (rating, vec![]), "{layers:?}");
    }
}

#[test]
fn an_option_turns_on_what_it_needs() {
    let session = with_layers(&[&[("resign-score", "500"), ("games-file", "mine.pgn")]]);
    assert!(session.options().get(RESIGN) && session.options().get(SAVE_GAMES));
    let cases: [(&[Layer], _); 5] = [
        (&[&[("rules-file", "rules")]], EvaluatorKind::Oracle),
        (&[&[("criteria", "mobility=1")]], EvaluatorKind::Bishbosh),
        (&[&[("rules-file", "rules")], &[("weights-file", "weights")]], EvaluatorKind::Oracle),
        (&[&[("evaluator", "neural")], &[("weights-file", "weights")]], EvaluatorKind::Rebel),
        (&[&[("weights-file", "weights")], &[("weights-file", "")]], EvaluatorKind::Neural),
    ];
    for (layers, evaluator) in cases {
        let mut session = with_layers(layers);
        assert_eq!((session.take_remarks(), session.options().get(EVALUATOR)), (vec![], evaluator), "{layers:?}");
    }
}

#[test]
fn a_file_that_is_refused_takes_its_need_with_it() {
    let mut session = with_layers(&[&[("weights-file", "missing")]]);
    assert!(session.apply_options().is_err());
    assert_eq!(session.options().get(EVALUATOR), EvaluatorKind::Neural);
}

#[test]
fn an_option_that_is_set_in_vain_is_told_of_once() {
    let cases: [(Layer, _); 7] = [
        (&[("syzygy-probe-limit", "4")], "`syzygy-probe-limit` has no effect without a `syzygy-path`"),
        (
            &[("uci-elo", "600"), ("uci-limit-strength", "false")],
            "`uci-elo` has no effect while `uci-limit-strength` is false",
        ),
        (&[("uci-elo", "600"), ("level", "3")], "`level` has no effect while `uci-limit-strength` is true"),
        (&[("rules-file", "rules"), ("evaluator", "rebel")], "`rules-file` has no effect while `evaluator` is rebel"),
        (&[("margin", "50")], "`margin` has no effect without a `desire` or a `study-file`"),
        (&[("study-file", "games")], "`study-file` has no effect until the `opponent` is named"),
        (&[("study-file", "games"), ("opponent", "Piet")], "`study-file` has no game of Piet"),
    ];
    for (layer, remark) in cases {
        let mut session = with_layers(&[layer]);
        assert_eq!(session.take_remarks(), [remark]);
        assert!(session.take_remarks().is_empty());
    }
}

#[test]
fn a_switch_that_an_interface_shows_stays_as_it_is_shown() {
    let mut session = with_layers(&[]);
    session.hold_switches();
    session.set(ELO, 600).unwrap();
    assert_eq!((session.rating(Color::White), session.take_remarks().len()), (None, 1));
}

#[test]
fn one_side_s_rating_leaves_the_other_at_full_strength() {
    let mut session = with_layers(&[]);
    session.set_options(Some(Color::Black), &[("uci-elo", "800")]).unwrap();
    assert_eq!(Color::ALL.map(|side| session.rating(side)), [None, Some(800)]);
    let own: Vec<_> =
        session.options_for(Color::Black).map(|(option, value)| format!("{} {value}", option.key())).collect();
    assert_eq!(own, ["uci-limit-strength true", "uci-elo 800"]);
}

#[test]
fn options_that_are_given_together_are_refused_together() {
    let mut session = with_layers(&[]);
    assert!(session.set_options(None, &[("level", "1"), ("hash", "0")]).is_err());
    assert_eq!(session.rating(Color::White), None);
}
