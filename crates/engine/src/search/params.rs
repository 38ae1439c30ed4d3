//! The search's margins and thresholds. Scores are centipawns and depths are half-moves.

use super::tunable::tunables;

tunables! {
    // Aspiration windows
    aspiration_width = 7 in 3..=30;
    aspiration_growth_percent = 50 in 35..=120;
    aspiration_max_reduction = 4 in 1..=7;

    // The evaluation would shrink to nothing after this many half-moves without progress.
    fade_halfmoves = 221 in 120..=500;
    // The share of a lead over beta that is believed after little or no search
    tempered_percent = 73 in 20..=100;

    // Reverse futility
    reverse_futility_max_depth = 10 in 2..=16;
    reverse_futility_base = -4 in -40..=60;
    reverse_futility_margin = 42 in 15..=120;
    reverse_futility_quadratic_quarters = 7 in 0..=20;
    reverse_futility_correction_percent = 36 in 0..=150;
    reverse_futility_danger_percent = 88 in 0..=250;
    reverse_futility_danger_percent_per_depth = 13 in 0..=80;
    reverse_futility_history_divisor = 600 in 150..=1_500;
    reverse_futility_improving = 32 in 0..=80;
    reverse_futility_worsening = 8 in 0..=40;
    reverse_futility_unthreatened = 18 in 0..=80;

    // Razoring
    razoring_max_depth = 3 in 1..=7;
    razoring_base = 29 in 0..=250;
    razoring_margin = 79 in 40..=400;

    // Null move; its reductions are in 1024ths of a half-move
    null_move_min_depth = 3 in 2..=6;
    null_move_margin = 105 in 0..=300;
    null_move_margin_per_depth = 8 in 0..=40;
    null_move_danger_percent = 256 in 0..=400;
    null_move_improving = 60 in 0..=150;
    null_move_reduction = 4_580 in 2_048..=7_168;
    null_move_reduction_per_depth = 389 in 100..=600;
    null_move_lead_divisor = 151 in 63..=380;
    null_move_max_lead_reduction = 3 in 1..=7;

    // ProbCut
    probcut_min_depth = 5 in 5..=9;
    probcut_margin = 126 in 80..=380;
    probcut_improving = 53 in 0..=75;
    tt_probcut_margin = 230 in 100..=500;
    tt_fail_low_margin = 70 in 20..=250;

    // A position's entry in the TT survives a new bound that is this much shallower.
    tt_kept_depth_lead = 2 in 1..=6;

    // Internal iterative reduction
    iir_min_depth = 5 in 2..=8;
    iir_depth_gap = 4 in 2..=10;

    // Pruning of single moves
    late_move_base = 6 in 1..=12;
    late_move_improving_sixteenths = 18 in 8..=32;
    late_move_worsening_sixteenths = 8 in 4..=20;
    futility_max_depth = 9 in 2..=14;
    futility_base = 59 in 0..=190;
    futility_margin = 35 in 15..=150;
    futility_history_divisor = 176 in 80..=800;
    futility_correction_percent = 22 in 0..=150;
    futility_danger_percent = 30 in 0..=250;
    futility_no_tt_move = 22 in 0..=80;
    history_pruning_max_depth = 4 in 1..=9;
    history_pruning_margin = 4_900 in 1_000..=6_000;
    quiet_see_margin = 26 in 8..=48;
    quiet_see_history_divisor = 122 in 40..=500;
    noisy_see_margin = 112 in 31..=190;
    noisy_see_history_divisor = 39 in 20..=300;
    sacrificial_check_min_depth = 3 in 1..=7;

    // Extensions
    check_extension_max_depth = 4 in 0..=8;
    singular_min_depth = 5 in 3..=10;
    singular_depth_slack = 2 in 1..=7;
    singular_margin_sixteenths = 19 in 6..=40;
    singular_tt_pv_sixteenths = 8 in 0..=40;
    double_extension_margin = 6 in 2..=36;
    pv_double_extension_margin = 100 in 30..=200;
    triple_extension_margin = 24 in 15..=150;
    negative_extension_above_beta = 2 in 0..=3;
    negative_extension_cut_node = 1 in 0..=3;

    // Late-move reductions, in 1024ths of a half-move
    reduction_base = 590 in 0..=1_600;
    reduction_slope = 305 in 140..=840;
    reduction_noisy = 510 in 0..=1_900;
    reduction_pv = 480 in 0..=1_400;
    reduction_tt_pv = 610 in 0..=1_800;
    reduction_tt_pv_fail_low = 900 in 0..=1_800;
    reduction_deep_tt = 490 in 0..=1_400;
    reduction_cut_node = 1_210 in 333..=2_600;
    reduction_cut_node_no_tt_move = 560 in 0..=1_600;
    reduction_all_node = 1_560 in 0..=5_000;
    reduction_not_improving = 690 in 200..=1_600;
    reduction_check = 1_640 in 466..=2_800;
    reduction_noisy_tt_move = 990 in 233..=1_800;
    reduction_many_cutoffs = 1 in 0..=6;
    reduction_refuted_siblings = 930 in 0..=1_800;
    reduction_correction = 5 in 0..=20;
    reduction_danger_percent = 1_610 in 0..=3_500;
    reduction_below_alpha = 3 in 0..=10;
    reduction_history_divisor = 8 in 6..=30;
    reduction_noisy_history_divisor = 15 in 6..=36;
    lmr_extension_margin = 700 in 0..=2_000;
    lmr_depth_base = 183 in 0..=1_000;
    lmr_depth_not_improving = 440 in 0..=1_400;
    lmr_depth_tt_pv = 1_010 in 0..=1_600;
    deeper_research_margin = 55 in 18..=110;
    shallower_research_margin = 6 in 0..=16;
    // A smaller lead than this is checked at half the depth that it was spared first.
    halfway_research_margin = 25 in 0..=80;
    alpha_reduction_min_depth = 4 in 2..=12;

    // Revising a reduction by what the move did to the evaluation
    turn_value = 11 in 0..=60;
    hindsight_min_reduction = 3 in 1..=6;
    hindsight_gain = 16 in 0..=80;
    hindsight_loss = 15 in 0..=80;
    hindsight_double_loss = 60 in 20..=200;

    // Quiescence
    quiescence_futility_margin = 151 in 46..=280;
    quiescence_max_moves = 3 in 1..=7;
    quiescence_see_slack = 24 in 0..=99;

    // Move ordering and histories
    victim_weight = 13 in 4..=28;
    capture_history_sixteenths = 6 in 2..=16;
    good_exchange_history_divisor = 70 in 21..=128;
    quiet_check_bonus = 3_290 in 0..=10_000;
    escape_bonus = 12_080 in 2_666..=18_000;
    attack_bonus = 3_940 in 0..=10_000;
    history_bonus_per_depth = 340 in 200..=700;
    history_bonus_offset = 90 in 0..=200;
    history_bonus_per_failure = 100 in 0..=300;
    history_max_bonus = 2_000 in 666..=4_000;
    // The share of the butterfly history that one search hands to the next
    butterfly_kept_percent = 55 in 0..=100;
    history_lead_margin = 49 in 20..=200;
    history_penalty_percent = 179 in 60..=300;
    history_penalty_halving_place = 6 in 2..=30;
    history_butterfly_eighths = 6 in 2..=14;
    history_reply_eighths = 6 in 2..=16;
    history_follow_up_eighths = 11 in 2..=16;
    history_earlier_eighths = 4 in 0..=10;
    early_move_max_number = 3 in 1..=6;
    previous_capture_bonus = 430 in 0..=1_500;
    previous_move_percent = 10 in 0..=100;
    previous_move_surprise_percent = 100 in 0..=200;
    previous_move_gain_weight = 8 in 0..=24;
    previous_move_max_step = 470 in 200..=1_600;
    previous_move_continuation_divisor = 3 in 1..=10;

    // Correction history
    correction_max_step = 2_820 in 682..=4_096;
    correction_pawn_weight = 6 in 0..=16;
    correction_non_pawn_weight = 9 in 0..=16;
    correction_reply_weight = 8 in 0..=16;
    correction_earlier_weight = 7 in 0..=16;
    correction_divisor = 1_200 in 420..=2_600;

    // Time, in percent of the soft limit
    time_full_board = 55 in 30..=150;
    time_bare_board = 184 in 50..=250;
    time_new_move = 212 in 80..=300;
    time_stable_move = 77 in 40..=130;
    time_stability_decay = 68 in 20..=90;
    time_no_effort = 245 in 100..=350;
    time_all_effort = 27 in 10..=100;
    time_falling_slope = 245 in 0..=500;
    time_max_falling_score = 103 in 16..=150;
    time_max_rising_score = 12 in 0..=40;
    time_complexity = 72 in 0..=200;
}

// These are not worth tuning, or must be known at compile time.
pub const NULL_MOVE_VERIFY_DEPTH: i32 = 12;
/// While a null move is verified, no other is tried for this share of the depth.
pub const NULL_MOVE_VERIFY_PERCENT: usize = 75;
pub const PROBCUT_REDUCTION: i32 = 4;
pub const MAX_DOUBLE_EXTENSIONS: i32 = 8;
/// How far the evaluation's distance below alpha counts in a reduction.
pub const REDUCTION_GAP_RANGE: [i32; 2] = [-40, 100];
/// From here on, the pruning of the remaining quiet moves spares the checks among them.
pub const LATE_CHECK_MIN_DEPTH: i32 = 2;
/// A re-search that adds this many half-moves or more may be tried halfway first.
pub const HALFWAY_RESEARCH_MIN_GAP: i32 = 3;
/// From this iteration on, the best line follows the TT's moves past the horizon.
pub const PV_EXTENSION_MIN_DEPTH: i32 = 7;
pub const REDUCTION_MIN_DEPTH: i32 = 2;
pub const SEE_VALUES: [i32; 6] = [100, 320, 320, 500, 950, 0];
/// Least valuable attacker: what a capture loses in rank for each step up from the pawn.
pub const ATTACKER_WEIGHT: i32 = 4;
/// A TT cutoff or a re-search changes the history by this much less than a cutoff by search.
pub const INDIRECT_BONUS_DIVISOR: i32 = 2;
pub const LATE_CUTOFF_MAX_FAILURES: usize = 10;
pub const HISTORY_LIMIT: i32 = 16_000;
pub const CORRECTION_LIMIT: i32 = 8_192;
/// The distance between score and evaluation that is usual, and the greatest that counts.
pub const TIME_COMPLEXITY_RANGE: [i32; 2] = [25, 100];
pub const TIME_ONLY_MOVE: i32 = 5;
pub const TIME_MATE_FOUND: i32 = 35;
pub const ASPIRATION_MIN_DEPTH: i32 = 4;
/// A window that reaches past this score is open on that side.
pub const ASPIRATION_LIMIT: i32 = 4_000;
/// A tablebase probe is stored as if it came from a search this much deeper, since it is dear and
/// certain.
pub const TABLEBASE_DEPTH_BONUS: i32 = 6;
/// This close to the fifty-move rule, which the TT's keys know only roughly, only ProbCut takes a
/// cutoff from it.
pub const TT_MAX_HALFMOVE_CLOCK: u32 = 90;
