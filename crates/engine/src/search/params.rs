//! Every margin and threshold of the search. Scores are centipawns and depths are half-moves.

use super::tunable::tunables;

tunables! {
    // Aspiration windows
    aspiration_width = 16 in 6..=40;
    aspiration_growth_percent = 50 in 25..=120;
    aspiration_max_reduction = 3 in 1..=7;

    // The evaluation would shrink to nothing after this many half-moves without progress.
    fade_halfmoves = 220 in 120..=500;

    // Reverse futility
    reverse_futility_max_depth = 8 in 2..=16;
    reverse_futility_margin = 70 in 22..=136;
    reverse_futility_improving = 38 in 0..=80;
    reverse_futility_unthreatened = 35 in 0..=80;

    // Razoring
    razoring_max_depth = 3 in 1..=7;
    razoring_margin = 220 in 86..=520;

    // Null move
    null_move_min_depth = 3 in 2..=6;
    null_move_margin = 130 in 0..=300;
    null_move_margin_per_depth = 14 in 0..=40;
    null_move_reduction = 4 in 1..=7;
    null_move_depth_divisor = 4 in 1..=9;
    null_move_lead_divisor = 165 in 63..=380;
    null_move_max_lead_reduction = 3 in 1..=7;

    // ProbCut
    probcut_min_depth = 5 in 4..=9;
    probcut_margin = 175 in 80..=380;

    // Internal iterative reduction
    iir_min_depth = 4 in 2..=8;

    // Pruning of single moves
    late_move_base = 6 in 1..=12;
    futility_max_depth = 7 in 2..=14;
    futility_base = 95 in 31..=190;
    futility_margin = 85 in 28..=170;
    futility_history_divisor = 270 in 100..=800;
    history_pruning_max_depth = 4 in 1..=9;
    history_pruning_margin = 3_000 in 1_000..=6_000;
    quiet_see_margin = 24 in 8..=48;
    noisy_see_margin = 95 in 31..=190;
    sacrificial_check_min_depth = 4 in 1..=7;

    // Extensions
    singular_min_depth = 5 in 3..=10;
    singular_depth_slack = 3 in 1..=7;
    singular_margin_sixteenths = 17 in 6..=40;
    double_extension_margin = 17 in 6..=36;

    // Late-move reductions, in 1024ths of a half-move
    reduction_base = 700 in 183..=1_100;
    reduction_slope = 445 in 140..=840;
    reduction_noisy = 950 in 316..=1_900;
    reduction_tt_pv = 900 in 300..=1_800;
    reduction_cut_node = 1_000 in 333..=2_000;
    reduction_not_improving = 750 in 200..=1_200;
    reduction_check = 1_250 in 466..=2_800;
    reduction_killer = 800 in 266..=1_600;
    reduction_noisy_tt_move = 700 in 233..=1_400;
    reduction_many_cutoffs = 3 in 1..=8;
    reduction_refuted_siblings = 950 in 0..=1_600;
    reduction_history_divisor = 15 in 6..=30;
    deeper_research_margin = 55 in 18..=110;
    shallower_research_margin = 8 in 2..=16;

    // Revising a reduction by what the move did to the evaluation
    turn_value = 30 in 0..=60;
    hindsight_min_reduction = 3 in 1..=6;
    hindsight_gain = 30 in 0..=80;
    hindsight_loss = 45 in 10..=150;

    // Quiescence
    quiescence_futility_margin = 140 in 46..=280;
    quiescence_max_moves = 3 in 1..=7;

    // Move ordering and histories
    victim_weight = 16 in 4..=28;
    good_exchange_history_divisor = 64 in 21..=128;
    quiet_check_bonus = 7_000 in 2_000..=12_000;
    escape_bonus = 9_500 in 2_666..=16_000;
    history_bonus_per_depth = 360 in 150..=600;
    history_bonus_offset = 130 in 0..=150;
    history_max_bonus = 2_200 in 666..=4_000;
    history_lead_margin = 60 in 20..=200;
    history_penalty_percent = 135 in 60..=220;
    history_penalty_decay = 3 in 0..=10;
    history_butterfly_eighths = 7 in 2..=14;
    history_reply_eighths = 10 in 2..=16;
    previous_move_percent = 10 in 0..=100;
    previous_move_surprise_percent = 75 in 0..=200;
    previous_move_gain_weight = 4 in 0..=24;
    previous_move_max_step = 600 in 200..=1_600;

    // Correction history
    correction_max_step = 2_048 in 682..=4_096;
    correction_pawn_eighths = 6 in 0..=16;
    correction_divisor = 130 in 53..=320;

    // Time, in percent of the soft limit
    time_effort_base = 205 in 170..=300;
    time_effort_slope = 145 in 60..=165;
    time_max_falling_score = 50 in 16..=100;
}

// These are not worth tuning, or must be known at compile time.
pub const NULL_MOVE_VERIFY_DEPTH: i32 = 12;
pub const PROBCUT_REDUCTION: i32 = 4;
pub const MAX_DOUBLE_EXTENSIONS: i32 = 8;
pub const REDUCTION_MIN_DEPTH: i32 = 2;
pub const SEE_VALUES: [i32; 6] = [100, 320, 320, 500, 950, 0];
pub const HISTORY_LIMIT: i32 = 16_000;
pub const CORRECTION_LIMIT: i32 = 8_192;
pub const TIME_BY_STABILITY: [i32; 5] = [170, 125, 105, 90, 80];
pub const TIME_ONLY_MOVE: i32 = 5;
pub const TIME_MATE_FOUND: i32 = 35;
pub const ASPIRATION_MIN_DEPTH: i32 = 4;
/// A tablebase probe is stored as if it came from a search this much deeper, since it is dear and
/// certain.
pub const TABLEBASE_DEPTH_BONUS: i32 = 6;
/// The table is not trusted this close to the fifty-move rule, which its keys know nothing of.
pub const TT_MAX_HALFMOVE_CLOCK: u32 = 90;
