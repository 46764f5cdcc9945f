//! The search's adjustable numbers, each declared once. `shashki train tune` tunes them together.

/// One number of a [`Tuning`].
#[derive(Clone, Copy, Debug)]
pub struct Tunable {
    /// The field's name.
    pub name: &'static str,
    /// The least value that makes sense.
    pub min: i32,
    /// The greatest value that makes sense.
    pub max: i32,
    /// Reaches the field.
    pub field: fn(&mut Tuning) -> &mut i32,
}

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:literal in $min:literal..=$max:literal;)*) => {
        /// The search's adjustable numbers. Margins are in hundredths of a man, and reductions in
        /// hundredths of a ply. A margin around the evaluation is that of a usual position. Surprises are in
        /// hundredths of a natural logarithm.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Tuning {
            /// Every field, with its range.
            pub const ALL: &[Tunable] =
                &[$(Tunable { name: stringify!($name), min: $min, max: $max, field: |tuning| &mut tuning.$name },)*];
        }
    };
}

impl Tuning {
    /// The field with this name.
    pub fn find(name: &str) -> Option<Tunable> {
        Self::ALL.iter().find(|tunable| tunable.name == name).copied()
    }
}

tunables! {
    /// Half the width of the first aspiration window.
    aspiration = 4 in 2..=40;
    /// Reverse futility pruning: the greatest depth at which a high evaluation ends a node.
    reverse_futility_depth = 5 in 0..=10;
    /// The lead that this takes.
    reverse_futility_margin = 21 in 0..=80;
    /// The further lead that it takes for each ply.
    reverse_futility_margin_a_ply = 13 in 0..=80;
    /// Razoring: the greatest depth at which a low evaluation ends a node.
    razoring_depth = 7 in 0..=12;
    /// How far below alpha it has to be.
    razoring_margin = 10 in 0..=80;
    /// How much further for each ply.
    razoring_margin_a_ply = 41 in 10..=130;
    /// The lead of the evaluation over beta for which a node is searched one ply less.
    ahead_lead_a_ply = 21 in 8..=80;
    /// How much less the first such ply takes.
    ahead_head_start = 6 in 0..=40;
    /// The most plies that a lead can save.
    ahead_plies = 3 in 0..=8;
    /// ProbCut: the least depth at which a shallow search can end a node.
    probcut_depth = 7 in 2..=10;
    /// The lead that the shallow search has to show.
    probcut_margin = 8 in 0..=80;
    /// The further lead for each ply.
    probcut_margin_a_ply = 6 in 0..=15;
    /// The shallow search's depth, in per cent.
    probcut_share = 42 in 15..=70;
    /// Pruning by the network's rating of moves: the greatest surprise that is searched at depth 1.
    surprise_limit = 191 in 0..=400;
    /// How much greater for each further ply.
    surprise_limit_a_ply = 89 in 20..=200;
    /// How much greater where a search is expected to find twice as much as usual.
    surprise_promise = 62 in 0..=200;
    /// How much less when the evaluation is far below alpha.
    surprise_deficit = 85 in -100..=300;
    /// How many per cent of a surprise count where there are kings.
    surprise_with_kings = 50 in 10..=100;
    /// The greatest depth at which a node that faces a threat is extended.
    threat_depth = 3 in 0..=6;
    /// Singular extensions: the least depth at which the only good move is extended.
    singular_depth = 8 in 4..=14;
    /// How much worse the other moves have to be.
    singular_margin = 10 in 2..=80;
    /// Late move reductions: the reduction of every late move.
    reduction_base = 27 in -50..=200;
    /// The reduction for each unit of ln(depth) times ln(move number).
    reduction_growth = 57 in 10..=130;
    /// How much less a move is reduced on the principal variation.
    reduction_pv = 120 in 0..=250;
    /// How much less a move is reduced if it offers a piece.
    reduction_offer = 52 in -50..=250;
    /// How much more a move is reduced for being e times less likely.
    reduction_surprise = 54 in 0..=160;
    /// The surprise beyond which it is reduced no further.
    reduction_most_surprise = 605 in 200..=900;
    /// The least depth at which moves have a history.
    history_depth = 3 in 1..=8;
    /// How much less surprising a move is for one full entry of history.
    history_weight = 59 in 0..=160;
    /// The history bonus for each ply of depth.
    history_bonus = 170 in 20..=500;
    /// The weight of the history of a move among the same neighbours, in sixteenths.
    pattern_weight = 18 in 0..=64;
    /// The weight of the history of a move as an answer to the last one, in sixteenths.
    answer_weight = 16 in 0..=64;
    /// Internal iterative reduction: the least depth at which a node that is not in the table is searched one ply less.
    iir_depth = 5 in 2..=12;
    /// How much more a move is reduced when the evaluation is far below alpha.
    reduction_deficit = 170 in -50..=300;
    /// How much less a move is reduced where a search is expected to find twice as much as usual.
    reduction_promise = 125 in 0..=250;
    /// The hunt for long sacrifices: its share of an analysis, in per cent.
    hunt_share = 20 in 0..=60;
    /// What a sacrifice has to gain.
    hunt_gain = 40 in 10..=150;
    /// How far the evaluation at the end of a line may fall short of that, for the line still to be searched.
    hunt_slack = 60 in 0..=150;
    /// Pressure: the least nodes of a search that presses, in thousands.
    pressure_nodes = 150 in 40..=1000;
    /// How many per cent of a short search's score count.
    pressure_glance = 47 in 0..=150;
    /// What a piece on the board is worth, in ten-thousandths of a man.
    pressure_piece = 200 in 0..=600;
    /// The same for a move of either side that offers nothing.
    pressure_choice = 55 in 0..=200;
    /// The most score that is given up for pressure.
    pressure_most = 10 in 0..=40;
    /// How far below zero a move may score and still gain by its pressure.
    pressure_floor = 10 in 0..=60;
    /// The score from which moves are chosen by their scores alone.
    pressure_ceiling = 25 in 10..=100;
    /// The moves over which a clock is spread.
    clock_moves = 16 in 6..=40;
    /// The most that a move may take, in per cent of its share of the clock.
    clock_most = 400 in 150..=700;
    /// After how many per cent of its share a move starts no further iteration, if the search has
    /// spent no nodes on the best move.
    clock_unclear = 125 in 60..=300;
    /// The same if it has spent all its nodes on the best move.
    clock_clear = 25 in 0..=100;
    /// How many per cent longer it goes on for each hundredth of a man by which the score has fallen.
    clock_drop = 5 in 0..=20;
}
