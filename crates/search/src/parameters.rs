//! The switches and margins of the search, in one table.

use std::ops::RangeInclusive;

/// The type of a parameter. Outside the search each is an integer.
trait Value: Copy + Into<i32> {
    /// The integers that stand for a value, unless the parameter's row narrows them.
    const RANGE: RangeInclusive<i32>;

    fn from_number(number: i32) -> Self;
}

impl Value for i32 {
    const RANGE: RangeInclusive<i32> = Self::MIN..=Self::MAX;

    fn from_number(number: i32) -> Self {
        number
    }
}

impl Value for bool {
    const RANGE: RangeInclusive<i32> = 0..=1;

    fn from_number(number: i32) -> Self {
        number != 0
    }
}

/// What captures are sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CaptureOrder {
    /// The victim, and the capture history.
    History,
    /// The value of the whole exchange.
    See,
    /// The most valuable victim, then the least valuable attacker.
    MvvLva,
}

impl Value for CaptureOrder {
    const RANGE: RangeInclusive<i32> = 0..=2;

    fn from_number(number: i32) -> Self {
        [Self::History, Self::See, Self::MvvLva][number as usize]
    }
}

impl From<CaptureOrder> for i32 {
    fn from(order: CaptureOrder) -> Self {
        order as Self
    }
}

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $default:expr, $spike:expr $(, $range:expr)?;)*) => {
        /// The switches and margins of the search, each a named integer. Names and values may change between
        /// releases; the presets' names do not.
        ///
        /// ```
        /// use gambol_search::Parameters;
        ///
        /// let mut parameters = Parameters::preset("spike").expect("a preset");
        /// parameters.set("killers", 2)?;
        /// assert!(parameters.set("killers", 9).is_err());
        /// # Ok::<(), gambol_search::ParameterError>(())
        /// ```
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[allow(clippy::struct_excessive_bools, reason = "each switches a technique of its own")]
        #[doc(alias = "LMR", alias = "LMP", alias = "NMP", alias = "RFP", alias = "IIR")]
        pub struct Parameters {
            $($(#[$doc])* pub(crate) $name: $type,)*
        }

        impl Parameters {
            const DEFAULT: Self = Self { $($name: $default,)* };
            const SPIKE: Self = Self { $($name: $spike,)* };

            /// Every parameter with its value and range.
            pub fn iter(&self) -> impl Iterator<Item = Parameter> + use<> {
                [$({
                    let ranges = [<$type>::RANGE $(, $range)?];
                    let (min, max) = ranges[ranges.len() - 1].clone().into_inner();
                    Parameter { name: stringify!($name), value: self.$name.into(), min, max }
                },)*].into_iter()
            }

            /// The value must be within the range.
            fn assign(&mut self, name: &str, value: i32) {
                $(if name == stringify!($name) {
                    self.$name = Value::from_number(value);
                })*
            }
        }
    };
}

// Each row gives the default, the value in the `spike` preset, and an integer's range. Depths are in plies and margins in
// centipawns. A technique's first row turns it off at 0.
parameters! {
    /// The first half-width of the window around the last iteration's value.
    aspiration_window: i32 = 10, 0, 0..=200;
    /// By how much it grows after each failure, in percent.
    aspiration_growth: i32 = 39, 50, 10..=200;

    /// The searches for which an entry is used after its own; 30 is for ever.
    table_lifetime: i32 = 30, 30, 0..=30;
    /// How much shallower a result may be and still replace the position's entry. At 0 the table's two lines decide.
    tt_replace_margin: i32 = 4, 0, 0..=16;
    /// Whether an evaluation is stored at once, in case the node ends without a result worth keeping.
    tt_stores_eval: bool = true, false;
    /// Whether a stored value stands in for the static evaluation in pruning.
    tt_refines_eval: bool = true, false;
    /// Whether a move that would repeat a position of the line counts as a draw in hand.
    upcoming_repetition: bool = true, false;
    /// How far the evaluation is moved by its past errors in like positions, in percent.
    correction_percent: i32 = 93, 0, 0..=300;
    /// How fast it learns, in sixteenths of the error for each ply.
    correction_rate: i32 = 36, 0, 0..=128;
    /// The weight of each likeness: the pawns, a side's pieces, kings and minor pieces, the last moves, the material.
    correction_pawns: i32 = 35, 0, 0..=150;
    correction_pieces: i32 = 43, 0, 0..=150;
    correction_minors: i32 = 39, 0, 0..=150;
    correction_moves: i32 = 49, 0, 0..=150;
    correction_material: i32 = 19, 0, 0..=150;
    /// Evaluations fade towards a draw by this many 1024ths for each ply on the fifty-move count.
    fifty_move_fade: i32 = 5, 0, 0..=9;

    /// How far outside the window a guess at the evaluation must lie to stand for it.
    lazy_margin: i32 = 100, 0, 0..=1000;
    /// What the guess allows for the turn having passed.
    lazy_turn: i32 = 55, 0, 0..=200;

    /// Reverse futility pruning (RFP): the greatest depth at which a position far above beta is taken to hold.
    rfp_depth: i32 = 12, 0, 0..=16;
    rfp_margin: i32 = 30, 0, 0..=300;
    /// What that margin for each ply grows by with each ply, in sixteenths.
    rfp_growth: i32 = 27, 0, 0..=200;
    rfp_improving: i32 = 45, 0, 0..=300;
    /// Added to the margin in a position that has been on a principal variation.
    rfp_tt_pv: i32 = 63, 0, 0..=300;
    /// Added to the margin when a piece of the mover's hangs, or is attacked by a cheaper one.
    rfp_threatened: i32 = 33, 0, 0..=300;
    /// The share of the evaluation's correction that is added to it, in percent.
    rfp_correction: i32 = 60, 0, 0..=200;

    /// The greatest depth at which a position far below alpha is left to quiescence.
    razoring_depth: i32 = 4, 0, 0..=8;
    razoring_margin: i32 = 164, 0, 0..=800;

    /// Null-move pruning (NMP): the least depth for it.
    nmp_depth: i32 = 3, 2, 0..=16;
    nmp_reduction: i32 = 4, 2, 1..=8;
    /// The depth above which it reduces by one ply more.
    nmp_deep: i32 = 100, 6, 0..=100;
    /// Further reduction, in sixteenths of the depth.
    nmp_depth_share: i32 = 5, 0, 0..=12;
    /// The lead over beta that earns a further ply, up to three. At 0 the evaluation is not consulted at all.
    nmp_lead: i32 = 90, 0, 0..=1000;
    /// The least lead for a null move at no depth; each ply takes an eighth off.
    nmp_margin: i32 = 27, 0, 0..=400;
    /// The further lead that it needs where no cutoff is expected.
    nmp_all_node: i32 = 12, 0, 0..=400;
    /// And where the mover is threatened.
    nmp_threatened: i32 = 31, 0, 0..=400;
    /// The least depth at which a null-move cutoff is verified, against zugzwang.
    nmp_verification_depth: i32 = 12, 0, 0..=100;

    /// How far above beta a capture must get in a shallow search to stand for the deep one.
    probcut_margin: i32 = 142, 0, 0..=800;
    /// What that margin loses where the position is improving.
    probcut_improving: i32 = 23, 0, 0..=100;
    probcut_depth: i32 = 5, 5, 5..=16;
    /// How far above beta a stored value must lie to stand for a search four plies deeper.
    probcut_tt_margin: i32 = 230, 0, 0..=1000;

    /// Internal iterative reduction (IIR): the least depth at which a node with no TT move is searched a ply less.
    iir_depth: i32 = 4, 0, 0..=16;
    /// Whether a reduction is corrected by a ply once the position that it led to has been evaluated.
    hindsight: bool = true, false;
    /// How much the move must have spoilt to lose that ply.
    hindsight_margin: i32 = 45, 80, 0..=300;
    /// The least depth at which the moves after one that raised alpha are searched a ply less.
    raised_alpha_depth: i32 = 4, 0, 0..=16;

    /// Late-move pruning (LMP): the moves tried before the quiet ones are dropped, besides the square of the depth.
    lmp_base: i32 = 5, 0, 0..=20;
    /// The share of that square which counts, in percent.
    lmp_percent: i32 = 134, 100, 30..=300;
    /// The further moves that 8192 points of history earn, in sixteenths.
    lmp_history: i32 = 16, 0, 0..=160;
    /// The greatest reduced depth at which quiet moves far below alpha are dropped.
    futility_depth: i32 = 8, 0, 0..=16;
    futility_base: i32 = 26, 0, 0..=500;
    futility_margin: i32 = 40, 0, 0..=500;
    /// What a capture may be expected to gain beyond its victim, for each ply of reduced depth and one more.
    futility_capture: i32 = 77, 0, 0..=500;
    /// The history, for each ply of depth, below which a quiet move is dropped.
    history_pruning: i32 = 5700, 0, 0..=20000;
    history_pruning_depth: i32 = 5, 5, 1..=12;
    /// Static exchange (SEE) pruning: the material that a quiet move may lose, times the square of the reduced depth.
    see_quiet: i32 = 28, 0, 0..=200;
    /// The material that a capture may lose for each ply of depth.
    see_capture: i32 = 117, 0, 0..=400;
    /// What it may lose besides, for 8192 points of history.
    see_history: i32 = 139, 0, 0..=500;

    /// Extensions, in quarter plies.
    extend_check_evasion: i32 = 0, 3, 0..=4;
    extend_recapture: i32 = 0, 3, 0..=4;
    extend_pawn_to_seventh: i32 = 0, 3, 0..=4;
    extend_null_move_threat: i32 = 0, 3, 0..=4;
    /// The least stored depth at which a TT move takes a principal variation a ply past its end.
    extend_pv_depth: i32 = 2, 0, 0..=16;

    /// The least depth at which the TT move is tested for being the only good one.
    singular_depth: i32 = 6, 0, 0..=16;
    /// How far the other moves must stay below it, in sixteenths of a centipawn for each ply.
    singular_margin: i32 = 11, 0, 0..=100;
    /// And further, in a null window on a position that has been on a principal variation.
    singular_tt_pv: i32 = 9, 0, 0..=100;
    /// How much further below earns a second ply, and a third for a quiet move.
    singular_double_margin: i32 = 8, 0, 0..=400;
    singular_triple_margin: i32 = 47, 0, 0..=800;
    /// What those two margins grow by in an open window.
    singular_pv_margin: i32 = 98, 0, 0..=800;
    /// The length of a line, in percent of the iteration's depth, up to which it may earn those plies. Without a limit
    /// a line of forced moves grows faster than it is searched.
    singular_horizon_percent: i32 = 120, 0, 0..=300;
    /// The plies taken from a TT move that proves not to be singular.
    singular_negative: i32 = 2, 0, 0..=3;
    /// Too shallow for that test, a TT move is extended if it cut off from so far below alpha.
    singular_shallow_margin: i32 = 21, 0, 0..=300;

    /// Late-move reductions (LMR), in 1024ths of a ply: the factor of ln(depth) ln(move number), and what is added.
    lmr_scale: i32 = 400, 0, 0..=1200;
    lmr_base: i32 = 1120, 0, 0..=3000;
    lmr_capture: i32 = 860, 0, 0..=3000;
    lmr_cut_node: i32 = 1340, 0, 0..=3000;
    lmr_no_tt_move: i32 = 510, 0, 0..=3000;
    lmr_not_improving: i32 = 800, 0, 0..=3000;
    lmr_tt_capture: i32 = 740, 0, 0..=3000;
    lmr_many_cutoffs: i32 = 1230, 0, 0..=3000;
    lmr_pv: i32 = 330, 0, 0..=3000;
    lmr_tt_pv: i32 = 810, 0, 0..=3000;
    /// Of that, what is lost if the stored value is no better than alpha, and what is gained if it is deep enough.
    lmr_tt_below_alpha: i32 = 460, 0, 0..=3000;
    lmr_tt_deep: i32 = 360, 0, 0..=3000;
    lmr_check: i32 = 1090, 0, 0..=3000;
    lmr_killer: i32 = 1060, 0, 0..=3000;
    /// The reduction spared where the evaluation was corrected by 100 centipawns.
    lmr_correction: i32 = 2060, 0, 0..=5000;
    /// The reduction of a quiet move where the evaluation lies 100 centipawns below alpha.
    lmr_below_alpha: i32 = 340, 0, 0..=3000;
    /// The reduction spared by 8192 points of history.
    lmr_history: i32 = 630, 0, 0..=3000;
    lmr_capture_history: i32 = 820, 0, 0..=3000;
    /// How far below nothing a reduction must come to extend the move.
    lmr_to_extend: i32 = 1710, 0, 0..=10000;
    /// The least depth at which a node that fails low counts as `tt_pv` if its parent does.
    tt_pv_inheritance_depth: i32 = 4, 100, 1..=100;
    /// How far above the best value a reduced move must come to be searched again a ply deeper.
    research_deeper_margin: i32 = 25, 0, 0..=400;

    /// 0: by victim and capture history. 1: by exchange value. 2: by victim, then cheapest attacker (MVV-LVA).
    capture_order: CaptureOrder = CaptureOrder::History, CaptureOrder::See;
    /// Whether captures that lose material wait until after the quiet moves.
    losing_captures_last: bool = true, false;
    /// The killers tried: two of this ply, then two from two plies before.
    killers: i32 = 1, 4, 0..=4;
    /// The searches for which killers are kept after their own. At 0 they are kept only among sibling nodes.
    killer_lifetime: i32 = 0, 1, 0..=100;
    /// How many quiet moves are put in order; the rest come as generated.
    sorted_quiets: i32 = 500, 4, 0..=500;
    /// The earlier moves, of the last six, that continuation histories follow.
    continuation_plies: i32 = 6, 0, 0..=6;
    /// The share of a move's continuation histories together, in percent, that holds each of them back. At 0 each is
    /// held back by its own size.
    continuation_gravity: i32 = 71, 0, 0..=150;
    /// The share of a change, in percent, for those that follow the moves four and six plies back.
    continuation_far_percent: i32 = 78, 100, 0..=150;
    /// The history that a quiet move gains by fleeing a cheaper attacker, and loses by walking into one.
    threat_bonus: i32 = 10700, 0, 0..=30000;
    /// The history that a quiet move gains by giving check from a square that is not attacked.
    check_bonus: i32 = 13000, 0, 0..=30000;
    /// The history that a move gains by taking or saving a piece that the evaluator sees hanging.
    hanging_bonus: i32 = 3000, 0, 0..=30000;
    /// A cutoff's gain in history for each ply of depth, and the loss of the moves tried before it.
    history_bonus: i32 = 320, 30, 0..=1000;
    history_malus: i32 = 234, 0, 0..=1000;
    history_max: i32 = 1390, 2000, 0..=8000;
    /// The 256ths by which the loss shrinks from one quiet move to the next.
    history_malus_decay: i32 = 12, 0, 0..=128;
    /// What both gain, in percent, where the cutoff came from far below.
    history_upset_percent: i32 = 21, 0, 0..=200;
    /// The weight, in 64ths, of a quiet move's butterfly history.
    butterfly_weight: i32 = 58, 64, 0..=200;
    /// The weight of its history under the same pawn structure, which only orders moves.
    pawn_history_weight: i32 = 46, 0, 0..=128;
    /// The share of the bonus, in percent, for a move that the opponent could not answer.
    history_fail_low_percent: i32 = 58, 0, 0..=300;
    /// What is added to that if the move came late, and if it proved much better than it looked.
    history_late_percent: i32 = 75, 0, 0..=300;
    history_surprise_percent: i32 = 61, 0, 0..=300;
    /// The share of the loss, in percent, for an early move that the table refutes.
    history_refuted_percent: i32 = 81, 0, 0..=200;
    /// The share of the bonus, in percent, for the best move of an open window.
    history_exact_percent: i32 = 60, 0, 0..=200;
    /// The share, won or lost, for a reduced move by its second search.
    history_research_percent: i32 = 63, 0, 0..=200;
    /// The share of the butterfly history that is lost from one search to the next, in percent.
    history_fade_percent: i32 = 24, 0, 0..=100;
    /// The history that a quiet move gains for each centipawn by which it raised the evaluation.
    history_by_evaluation: i32 = 8, 0, 0..=40;
    /// What having the move adds to both sides' evaluations together.
    history_tempo: i32 = 10, 30, 0..=100;

    /// Whether quiescence reads and writes the table.
    qsearch_uses_tt: bool = true, false;
    /// The most that a capture may be expected to gain beyond its victim.
    qsearch_margin: i32 = 95, 200, 0..=2000;
    /// The material that a capture may lose.
    qsearch_loss: i32 = 30, 0, 0..=300;
    /// The captures tried, recaptures aside, before the rest are dropped.
    qsearch_moves: i32 = 2, 0, 0..=32;
    /// Whether `qsearch_margin` is added to what the whole exchange wins, and not to the first victim.
    qsearch_see_futility: bool = true, false;
    /// Fail firm: how much of its excess over beta a value gives up for being so shallow, in percent.
    qsearch_fail_firm: i32 = 47, 0, 0..=100;
    /// The same for a full search of one ply; a deeper one gives up less.
    cutoff_fail_firm: i32 = 53, 0, 0..=100;

    /// The least depth at which a move that another thread is searching is put off. At 0 the threads only share the
    /// table (Lazy SMP).
    deferral_depth: i32 = 3, 3, 0..=32;
    /// Whether threads that defer also skip the moves that another has searched in vain, and the rest of an iteration
    /// that another thread or a peer has finished.
    shared_results: bool = true, false;

    /// The moves among which the clock is shared out.
    time_horizon: i32 = 28, 30, 2..=100;
    /// The part of a move's share after which no iteration begins, and how much of that the move may take at most.
    time_soft_percent: i32 = 96, 60, 10..=200;
    time_hard_percent: i32 = 520, 400, 100..=1000;
    /// How strongly the best move's stability, its share of the nodes, and a falling value change the time.
    time_stability: i32 = 47, 0, 0..=100;
    time_effort: i32 = 157, 0, 0..=300;
    time_fall: i32 = 137, 0, 0..=300;
}

/// One entry of [`Parameters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name, in lower case with underscores.
    pub name: &'static str,
    /// Its present value.
    pub value: i32,
    /// The least value allowed.
    pub min: i32,
    /// The greatest value allowed.
    pub max: i32,
}

/// Why a parameter cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParameterError {
    /// No parameter has this name.
    #[error("the search has no parameter `{0}`")]
    Unknown(String),
    /// The value is outside this parameter's range.
    #[error("`{}` must be from {} to {}", .0.name, .0.min, .0.max)]
    OutOfRange(Parameter),
}

impl Parameters {
    /// The names that [`preset`](Self::preset) knows.
    pub const PRESETS: &[&str] = &["default", "spike"];

    /// `default` is whatever plays best. `spike` is the search of the engine Spike: extensions in quarter plies, an
    /// adaptive null move and four killers, with no other pruning outside quiescence.
    pub fn preset(name: &str) -> Option<Self> {
        let index = Self::PRESETS.iter().position(|preset| preset.eq_ignore_ascii_case(name))?;
        [Self::DEFAULT, Self::SPIKE].into_iter().nth(index)
    }

    /// Sets one parameter.
    ///
    /// # Errors
    /// If the name is unknown or the value out of range; nothing then changes.
    pub fn set(&mut self, name: &str, value: i32) -> Result<(), ParameterError> {
        let Some(parameter) = self.iter().find(|parameter| parameter.name == name) else {
            return Err(ParameterError::Unknown(name.to_owned()));
        };
        if value < parameter.min || value > parameter.max {
            return Err(ParameterError::OutOfRange(parameter));
        }
        self.assign(name, value);
        Ok(())
    }
}

impl Default for Parameters {
    fn default() -> Self {
        Self::DEFAULT
    }
}
