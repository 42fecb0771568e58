//! The switches and margins of the search, in one table.

macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $default:literal, $spike:literal, $min:literal..=$max:literal;)*) => {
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
        #[doc(alias = "LMR", alias = "LMP", alias = "NMP", alias = "RFP", alias = "IIR")]
        pub struct Parameters {
            $($(#[$doc])* pub(crate) $name: i32,)*
        }

        impl Parameters {
            const DEFAULT: Self = Self { $($name: $default,)* };
            const SPIKE: Self = Self { $($name: $spike,)* };

            /// Every parameter with its value and range.
            pub fn iter(&self) -> impl Iterator<Item = Parameter> + use<> {
                [$(Parameter { name: stringify!($name), value: self.$name, min: $min, max: $max },)*].into_iter()
            }

            fn field(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

// Each row gives the default, the value in the `spike` preset, and the range. Depths are in plies and margins in
// centipawns. A technique's first row turns it off at 0.
parameters! {
    /// The first half-width of the window around the last iteration's value.
    aspiration_window: 9, 0, 0..=200;
    /// By how much it grows after each failure, in percent.
    aspiration_growth: 41, 50, 10..=200;

    /// The searches for which an entry is used after its own; 30 is for ever.
    table_lifetime: 30, 30, 0..=30;
    /// How much shallower a result may be and still replace the position's entry. At 0 the table's two lines decide.
    table_slack: 4, 0, 0..=16;
    /// Whether an evaluation is stored at once, in case the node ends without a result worth keeping.
    table_keeps_evaluation: 1, 0, 0..=1;
    /// Whether a stored value stands in for the static evaluation in pruning.
    table_refines_evaluation: 1, 0, 0..=1;
    /// Whether a move that would repeat a position of the line counts as a draw in hand.
    upcoming_repetition: 1, 0, 0..=1;
    /// How far the evaluation is moved by its past errors in like positions, in percent.
    correction_percent: 100, 0, 0..=300;
    /// How fast it learns, in sixteenths of the error for each ply.
    correction_rate: 33, 0, 0..=128;
    /// The weight of each likeness: the pawns, a side's pieces, kings and minor pieces, the last moves, the material.
    correction_pawns: 37, 0, 0..=150;
    correction_pieces: 46, 0, 0..=150;
    correction_minors: 37, 0, 0..=150;
    correction_moves: 47, 0, 0..=150;
    correction_material: 20, 0, 0..=150;
    /// Evaluations fade towards a draw by this many 1024ths for each ply on the fifty-move count.
    fifty_move_fade: 5, 0, 0..=9;

    /// How far outside the window a guess at the evaluation must lie to stand for it.
    lazy_margin: 100, 0, 0..=1000;
    /// What the guess allows for the turn having passed.
    lazy_turn: 55, 0, 0..=200;

    /// The greatest depth at which a position far above beta is taken to hold.
    reverse_futility_depth: 8, 0, 0..=16;
    reverse_futility_margin: 40, 0, 0..=300;
    /// What that margin for each ply grows by with each ply, in sixteenths.
    reverse_futility_growth: 25, 0, 0..=200;
    reverse_futility_improving: 44, 0, 0..=300;
    /// Added to the margin in a position that has been on a principal variation.
    reverse_futility_principal: 53, 0, 0..=300;
    /// Added to the margin when a piece of the mover's hangs, or is attacked by a cheaper one.
    reverse_futility_threatened: 29, 0, 0..=300;
    /// The share of the evaluation's correction that is added to it, in percent.
    reverse_futility_correction: 57, 0, 0..=200;

    /// The greatest depth at which a position far below alpha is left to quiescence.
    razoring_depth: 4, 0, 0..=8;
    razoring_margin: 159, 0, 0..=800;

    /// The least depth for a null move.
    null_move_depth: 3, 2, 0..=16;
    null_move_reduction: 4, 2, 1..=8;
    /// The depth above which it reduces by one ply more.
    null_move_deep: 100, 6, 0..=100;
    /// Further reduction, in sixteenths of the depth.
    null_move_depth_share: 5, 0, 0..=12;
    /// The lead over beta that earns a further ply, up to three. At 0 the evaluation is not consulted at all.
    null_move_lead: 94, 0, 0..=1000;
    /// The least lead for a null move at no depth; each ply takes an eighth off.
    null_move_margin: 28, 0, 0..=400;
    /// The further lead that it needs where no cutoff is expected.
    null_move_all_node: 12, 0, 0..=400;
    /// And where the mover is threatened.
    null_move_threatened: 32, 0, 0..=400;
    /// The least depth at which a null-move cutoff is verified, against zugzwang.
    null_move_verification_depth: 12, 0, 0..=100;

    /// How far above beta a capture must get in a shallow search to stand for the deep one.
    probcut_margin: 138, 0, 0..=800;
    /// What that margin loses where the position is improving.
    probcut_improving: 23, 0, 0..=100;
    probcut_depth: 5, 5, 5..=16;
    /// How far above beta a stored value must lie to stand for a search four plies deeper.
    probcut_table_margin: 230, 0, 0..=1000;

    /// The least depth at which a node with no table move is searched a ply less.
    internal_reduction_depth: 4, 0, 0..=16;
    /// Whether a reduction is corrected by a ply once the position that it led to has been evaluated.
    hindsight: 1, 0, 0..=1;
    /// How much the move must have spoilt to lose that ply.
    hindsight_margin: 54, 80, 0..=300;
    /// The least depth at which the moves after one that raised alpha are searched a ply less.
    raised_alpha_depth: 4, 0, 0..=16;

    /// The moves tried before the quiet ones are dropped, besides the square of the depth.
    late_move_base: 5, 0, 0..=20;
    /// The share of that square which counts, in percent.
    late_move_percent: 130, 100, 30..=300;
    /// The further moves that 8192 points of history earn, in sixteenths.
    late_move_history: 17, 0, 0..=160;
    /// The greatest reduced depth at which quiet moves far below alpha are dropped.
    futility_depth: 8, 0, 0..=16;
    futility_base: 34, 0, 0..=500;
    futility_margin: 42, 0, 0..=500;
    /// What a capture may be expected to gain beyond its victim, for each ply of reduced depth and one more.
    futility_capture: 73, 0, 0..=500;
    /// The history, for each ply of depth, below which a quiet move is dropped.
    history_pruning: 5600, 0, 0..=20000;
    history_pruning_depth: 5, 5, 1..=12;
    /// The material that a quiet move may lose, times the square of the reduced depth.
    exchange_quiet: 26, 0, 0..=200;
    /// The material that a capture may lose for each ply of depth.
    exchange_capture: 114, 0, 0..=400;
    /// What it may lose besides, for 8192 points of history.
    exchange_history: 140, 0, 0..=500;

    /// Extensions, in quarter plies.
    extend_check_evasion: 0, 3, 0..=4;
    extend_recapture: 0, 3, 0..=4;
    extend_pawn_to_seventh: 0, 3, 0..=4;
    extend_null_move_threat: 0, 3, 0..=4;
    /// The least stored depth at which a table move takes a principal variation a ply past its end.
    extend_principal_depth: 2, 0, 0..=16;

    /// The least depth at which the table move is tested for being the only good one.
    singular_depth: 6, 0, 0..=16;
    /// How far the other moves must stay below it, in sixteenths of a centipawn for each ply.
    singular_margin: 11, 0, 0..=100;
    /// And further, in a null window on a position that has been on a principal variation.
    singular_was_principal: 9, 0, 0..=100;
    /// How much further below earns a second ply, and a third for a quiet move.
    singular_double_margin: 8, 0, 0..=400;
    singular_triple_margin: 47, 0, 0..=800;
    /// What those two margins grow by in an open window.
    singular_principal_margin: 98, 0, 0..=800;
    /// The length of a line, in percent of the iteration's depth, up to which it may earn those plies. Without a limit
    /// a line of forced moves grows faster than it is searched.
    singular_horizon_percent: 120, 0, 0..=300;
    /// The plies taken from a table move that proves not to be singular.
    singular_negative: 2, 0, 0..=3;
    /// Too shallow for that test, a table move is extended if it cut off from so far below alpha.
    singular_shallow_margin: 21, 0, 0..=300;

    /// Late-move reductions, in 1024ths of a ply: the factor of ln(depth) ln(move number), and what is added to it.
    reduction_scale: 400, 0, 0..=1200;
    reduction_base: 1120, 0, 0..=3000;
    reduction_capture: 890, 0, 0..=3000;
    reduction_cut_node: 1320, 0, 0..=3000;
    reduction_no_table_move: 490, 0, 0..=3000;
    reduction_not_improving: 780, 0, 0..=3000;
    reduction_table_capture: 740, 0, 0..=3000;
    reduction_many_cutoffs: 1110, 0, 0..=3000;
    reduction_principal: 360, 0, 0..=3000;
    reduction_was_principal: 850, 0, 0..=3000;
    /// Of that, what is lost if the stored value is no better than alpha, and what is gained if it is deep enough.
    reduction_table_below_alpha: 480, 0, 0..=3000;
    reduction_table_deep: 430, 0, 0..=3000;
    reduction_check: 1070, 0, 0..=3000;
    reduction_killer: 1110, 0, 0..=3000;
    /// The reduction spared where the evaluation was corrected by 100 centipawns.
    reduction_correction: 1920, 0, 0..=5000;
    /// The reduction of a quiet move where the evaluation lies 100 centipawns below alpha.
    reduction_below_alpha: 330, 0, 0..=3000;
    /// The reduction spared by 8192 points of history.
    reduction_history: 660, 0, 0..=3000;
    reduction_capture_history: 780, 0, 0..=3000;
    /// How far below nothing a reduction must come to extend the move.
    reduction_to_extend: 1770, 0, 0..=10000;
    /// The least depth at which a node that fails low counts as principal if its parent does.
    principal_inheritance_depth: 4, 100, 1..=100;
    /// How far above the best value a reduced move must come to be searched again a ply deeper.
    research_deeper_margin: 26, 0, 0..=400;

    /// 0: by victim and capture history. 1: by exchange value. 2: by victim, then cheapest attacker (MVV-LVA).
    capture_order: 0, 1, 0..=2;
    /// Whether captures that lose material wait until after the quiet moves.
    losing_captures_last: 1, 0, 0..=1;
    /// The killers tried: two of this ply, then two from two plies before.
    killers: 1, 4, 0..=4;
    /// The searches for which killers are kept after their own. At 0 they are kept only among sibling nodes.
    killer_lifetime: 0, 1, 0..=100;
    /// Whether the last refutation of the opponent's move is tried after the killers.
    counter_move: 0, 0, 0..=1;
    /// How many quiet moves are put in order; the rest come as generated.
    sorted_quiets: 500, 4, 0..=500;
    /// The earlier moves, of the last six, that continuation histories follow.
    continuation_plies: 6, 0, 0..=6;
    /// The share of a move's continuation histories together, in percent, that holds each of them back. At 0 each is
    /// held back by its own size.
    continuation_gravity: 71, 0, 0..=150;
    /// The share of a change, in percent, for those that follow the moves four and six plies back.
    continuation_far_percent: 74, 100, 0..=150;
    /// The history that a quiet move gains by fleeing a cheaper attacker, and loses by walking into one.
    threat_bonus: 10400, 0, 0..=30000;
    /// The history that a quiet move gains by giving check from a square that is not attacked.
    check_bonus: 12400, 0, 0..=30000;
    /// The history that a move gains by taking or saving a piece that the evaluator sees hanging.
    hanging_bonus: 3000, 0, 0..=30000;
    /// A cutoff's gain in history for each ply of depth, and the loss of the moves tried before it.
    history_bonus: 290, 30, 0..=1000;
    history_malus: 260, 0, 0..=1000;
    history_most: 1520, 2000, 0..=8000;
    /// The 256ths by which the loss shrinks from one quiet move to the next.
    history_malus_decay: 12, 0, 0..=128;
    /// What both gain, in percent, where the cutoff came from far below.
    history_upset_percent: 21, 0, 0..=200;
    /// The weight, in 64ths, of a quiet move's history by its squares.
    history_squares_weight: 60, 64, 0..=200;
    /// The share of the bonus, in percent, for a move that the opponent could not answer.
    history_unanswered_percent: 58, 0, 0..=300;
    /// What is added to that if the move came late, and if it proved much better than it looked.
    history_late_percent: 72, 0, 0..=300;
    history_surprise_percent: 58, 0, 0..=300;
    /// The share of the loss, in percent, for an early move that the table refutes.
    history_refuted_percent: 81, 0, 0..=200;
    /// The share of the bonus, in percent, for the best move of an open window.
    history_exact_percent: 65, 0, 0..=200;
    /// The share, won or lost, for a reduced move by its second search.
    history_research_percent: 63, 0, 0..=200;
    /// The share of the squares' history that is lost from one search to the next, in percent.
    history_fade_percent: 23, 0, 0..=100;
    /// The history that a quiet move gains for each centipawn by which it raised the evaluation.
    history_by_evaluation: 7, 0, 0..=40;
    /// What having the move adds to both sides' evaluations together.
    history_tempo: 10, 30, 0..=100;

    /// Whether quiescence reads and writes the table.
    quiescence_table: 1, 0, 0..=1;
    /// The most that a capture may be expected to gain beyond its victim.
    quiescence_margin: 75, 200, 0..=2000;
    /// The material that a capture may lose.
    quiescence_loss: 25, 0, 0..=300;
    /// The captures tried, recaptures aside, before the rest are dropped.
    quiescence_moves: 2, 0, 0..=32;
    /// Whether `quiescence_margin` is added to what the whole exchange wins, and not to the first victim.
    quiescence_exchange: 1, 0, 0..=1;
    /// How much of its excess over beta a value gives up for being so shallow, in percent.
    quiescence_doubt: 58, 0, 0..=100;
    /// The same for a full search of one ply; a deeper one gives up less.
    cutoff_doubt: 55, 0, 0..=100;

    /// The least depth at which a move that another thread is searching is put off. At 0 the threads only share the
    /// table (Lazy SMP).
    deferral_depth: 3, 3, 0..=32;
    /// Whether threads that defer also skip the moves that another has searched in vain, and the rest of an iteration
    /// that another thread or a peer has finished.
    shared_results: 1, 0, 0..=1;

    /// The moves among which the clock is shared out.
    time_horizon: 26, 30, 2..=100;
    /// The part of a move's share after which no iteration begins, and how much of that the move may take at most.
    time_soft_percent: 92, 60, 10..=200;
    time_hard_percent: 500, 400, 100..=1000;
    /// How strongly the best move's stability, its share of the nodes, and a falling value change the time.
    time_stability: 49, 0, 0..=100;
    time_effort: 161, 0, 0..=300;
    time_fall: 135, 0, 0..=300;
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
        match self.iter().find(|parameter| parameter.name == name).zip(self.field(name)) {
            None => Err(ParameterError::Unknown(name.to_owned())),
            Some((parameter, _)) if value < parameter.min || value > parameter.max => {
                Err(ParameterError::OutOfRange(parameter))
            }
            Some((_, field)) => {
                *field = value;
                Ok(())
            }
        }
    }
}

impl Default for Parameters {
    fn default() -> Self {
        Self::DEFAULT
    }
}
