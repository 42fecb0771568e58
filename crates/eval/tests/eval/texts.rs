use gambol_board::{Color, Position};
use gambol_eval::{Criteria, Oracle, Rebel, Rules, Weights};
use gambol_traits::{Evaluation, Evaluator};

#[test]
fn the_built_in_weights_are_complete_and_round_trip() {
    assert_eq!(Weights::default().to_string(), include_str!("../../src/weights/tuned.txt"));
    assert_eq!(Weights::untuned().to_string().parse(), Ok(Weights::untuned()));
}

#[test]
fn weights_are_read_as_people_save_them_and_missing_names_take_defaults() {
    let weights: Weights =
        "\u{feff}# mine\r\ngambol-weights 1\r\n\r\n  Rook=1,-2 # cheap\rpassed[ 1 ] = 0,0 1,1 2,2 3,3 4,4 5,5 6,6"
            .parse()
            .unwrap();
    let (text, usual) = (weights.to_string(), Weights::default().to_string());
    let changed: Vec<_> = text.lines().zip(usual.lines()).filter(|(a, b)| a != b).map(|(line, _)| line).collect();
    assert_eq!(changed, ["rook = 1,-2", "passed[1] = 0,0 1,1 2,2 3,3 4,4 5,5 6,6"]);
}

#[test]
fn a_bad_line_of_weights_is_an_error_with_its_place() {
    let error = |text: &str| text.parse::<Weights>().unwrap_err().to_string();
    assert_eq!(error("pawn = 1,1"), "line 1: the text must begin with `gambol-weights 1`");
    assert_eq!(error("gambol-weights 2"), "line 1: the format's version is `2`, and this release reads up to 1");
    for (line, cause) in [
        ("prawn = 1,1", "there is no weight `prawn`"),
        ("pawn 1,1", "expected a name, `=` and values"),
        ("pawn = 1,1 2,2", "`pawn` takes 1 values, not 2"),
        ("pawn = 1,99999", "`1,99999` is not two whole numbers within 20000 of zero, as in `12,-30`"),
        ("passed[4] = 1,1", "`passed` has the rows 0 to 3, written as in `passed[0]`"),
        (&"#".repeat((64 << 10) + 1), "it is over 64 KiB long"),
    ] {
        assert_eq!(error(&format!("gambol-weights 1\n\n{line}")), format!("line 3: {cause}"));
    }
    assert!(format!("gambol-weights 1\n{}", "#".repeat(64 << 10)).parse::<Weights>().is_ok());
}

#[test]
fn the_most_extreme_weights_keep_the_score_in_range() {
    for value in [-20_000.0, 20_000.0] {
        let mut rebel =
            Rebel::with_weights(Weights::from_values(&vec![[value; 2]; Weights::untuned().to_values().len()]));
        let score = rebel.assess(&"6nk/6pp/8/8/8/QQQQQ3/QQQQQ3/QQQQQK2 w".parse().unwrap()).centipawns();
        assert!((6_000..=20_000).contains(&score), "{score}");
    }
}

#[derive(Clone)]
struct Indifferent;

impl Evaluator for Indifferent {
    fn evaluate(&mut self, _: &Position) -> Evaluation {
        Evaluation::default()
    }
}

#[test]
fn plans_come_from_the_root_and_fade_with_distance() {
    let rules = "plan Blockade\n when any their isolanis\n put knight, king on below their isolanis worth 30 fading 10";
    let mut oracle = Oracle::new(Indifferent, rules.parse().unwrap());
    let position = |fen: &str| fen.parse::<Position>().unwrap();
    let fingerprint = oracle.set_root(&position("7k/8/8/3p4/8/8/8/N6K w"));
    for (fen, centipawns) in
        [("7k/8/8/8/3N4/8/8/7K w", 30), ("7k/8/8/8/8/8/3N4/7K b", -10), ("7k/8/8/8/8/8/8/N6K w", 0)]
    {
        assert_eq!(oracle.evaluate(&position(fen)).score().centipawns(), centipawns, "{fen}");
    }
    assert_eq!(oracle.set_root(&position("6k1/8/8/3p4/8/8/8/1N5K b")), fingerprint);
    assert_ne!(oracle.set_root(&position("7k/8/8/4p3/8/8/8/N6K w")), fingerprint);
}

#[test]
fn the_default_rules_see_a_pawn_storm() {
    let rules: Rules = Rules::DEFAULT_TEXT.parse().unwrap();
    let root = "r2q1rk1/pp2ppbp/2np1np1/8/3NP3/2N1BP2/PPPQ2PP/2KR3R w".parse().unwrap();
    assert!(Color::ALL.iter().all(|&side| rules.plans(&root, side).contains(&"Storm the king on the other wing")));
    assert!(!rules.plans(&Position::start(), Color::White).contains(&"Storm the king on the other wing"));
}

#[test]
fn an_error_in_the_rules_gives_its_line_and_column() {
    let error = |text: &str| text.parse::<Rules>().unwrap_err().to_string();
    assert_eq!(error("when any e4"), "line 1, column 1: expected `plan`, not `when`");
    assert_eq!(
        error("plan A\r\n  put knigt on e4"),
        "line 2, column 7: expected a kind of piece, such as `knight`, not `knigt`"
    );
    assert_eq!(
        error("plan A\nwhen no (e4 or"),
        "line 2, column 15: expected a region, such as `e4` or `our pawns`, but the line ends"
    );
    assert_eq!(error("plan A\nput pawn on e4 worth 5 6"), "line 2, column 24: expected the end of the line, not `6`");
    assert!(error(&format!("plan A\nwhen any {}", "(".repeat(9000))).ends_with("nested more than 64 deep"));
}

#[test]
fn each_criterion_prefers_what_it_names() {
    for (name, fen) in [
        ("material", "4k3/8/8/8/8/8/P7/4K3 w"),
        ("mobility", "7k/8/8/8/3K4/8/8/8 w"),
        ("piece-square-value", "n3k3/8/8/8/3N4/8/8/4K3 w"),
        ("castling-potential", "r3k3/8/8/8/8/8/8/5RK1 w q"),
        ("defence", "4k3/8/8/8/8/8/4P3/4K3 w"),
        ("doubled-pawns", "4k3/p7/p7/8/8/8/8/4K3 w"),
        ("isolated-pawns", "4k3/p7/8/8/8/8/PP6/4K3 w"),
        ("passed-pawns", "4k3/p7/8/7P/8/8/8/4K3 w"),
    ] {
        let only: Criteria =
            format!("material=0,mobility=0,piece-square-value=0,castling-potential=0,{name}=1").parse().unwrap();
        assert!((0.001..=1.0).contains(&only.fitness(&fen.parse().unwrap())), "{name}");
    }
    assert_eq!(
        "mobility=2".parse::<Criteria>().unwrap_err().to_string(),
        "`mobility` takes `=` and a weight from 0 to 1"
    );
}
