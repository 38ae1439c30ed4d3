//! The model keeps its numbers for a few ratings, and interpolates between them.

/// The ratings that have numbers of their own.
pub const KNOTS: [u32; 5] = [800, 1200, 1600, 2000, 2400];

/// The knots at which levels are calibrated. A level's search is too short to see what sets stronger
/// people apart.
pub const CALIBRATED: [u32; 4] = [KNOTS[0], KNOTS[1], KNOTS[2], KNOTS[3]];

/// The indices of the two knots around a rating, each with its share. Ratings beyond the knots count
/// as the outermost.
pub fn shares(rating: u32) -> [(usize, f32); 2] {
    let rating = rating.clamp(KNOTS[0], KNOTS[KNOTS.len() - 1]);
    let above = KNOTS.partition_point(|&knot| knot < rating).max(1);
    let share = (rating - KNOTS[above - 1]) as f32 / (KNOTS[above] - KNOTS[above - 1]) as f32;
    [(above - 1, 1.0 - share), (above, share)]
}
