//! Writing Betza notation for moves that were chosen square by square.

use std::collections::{BTreeMap, BTreeSet};

use super::{Manner, Mark, Movement, betza, diagram};

type Step = (i8, i8);

/// The letter of each leap, and of the rider that repeats it.
const ATOMS: [(&str, &str); 9] = [
    ("W", "R"),
    ("F", "B"),
    ("D", "DD"),
    ("N", "NN"),
    ("A", "AA"),
    ("H", "HH"),
    ("C", "CC"),
    ("Z", "ZZ"),
    ("G", "GG"),
];

/// Of modifiers that select the same steps, the first is written.
const DIRECTIONS: [&str; 23] = [
    "", "f", "b", "l", "r", "v", "s", "fh", "bh", "lh", "rh", "fs", "bs", "lv", "rv", "fl", "fr",
    "bl", "br", "lf", "rf", "lb", "rb",
];

/// A piece's moves, given by the first step of each.
///
/// ```
/// use tabiya_fairy::{Manner, Sketch};
///
/// let mut sketch = Sketch::default();
/// sketch.add((0, 1), Some(Manner::Ride), None)?;
/// sketch.add((-1, 1), None, Some(Manner::Leap))?;
/// sketch.add((1, 1), None, Some(Manner::Leap))?;
/// assert_eq!(sketch.betza(), "fmRfcF");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sketch(BTreeMap<Step, [Option<Manner>; 2]>);

impl Sketch {
    /// The longest step, in files or ranks.
    pub const RADIUS: u8 = 3;

    /// Says how the piece moves, and how it captures, by a step of files to the right and ranks
    /// ahead. Riders and hoppers go as far as the board allows.
    ///
    /// # Errors
    /// If the notation has no such step.
    pub fn add(
        &mut self,
        step: (i8, i8),
        moves: Option<Manner>,
        captures: Option<Manner>,
    ) -> Result<(), String> {
        if !(1..=Sketch::RADIUS).contains(&step.0.unsigned_abs().max(step.1.unsigned_abs())) {
            return Err(format!("a step goes 1 to {} files or ranks", Sketch::RADIUS));
        }
        self.0.insert(step, [moves, captures]);
        Ok(())
    }

    /// The sketch of some movements, unless it would lose something of them, such as a range.
    pub fn of(movements: &[Movement]) -> Option<Sketch> {
        let mut sketch = Sketch::default();
        for movement in movements {
            let is_single = matches!(movement.manner, Manner::Leap | Manner::Lame);
            if movement.is_initial || !(is_single || movement.range.is_none()) {
                return None;
            }
            let manners = sketch.0.entry(movement.step).or_default();
            for (manner, applies) in manners.iter_mut().zip([movement.moves, movement.captures]) {
                if applies && manner.replace(movement.manner).is_some() {
                    return None;
                }
            }
        }
        Some(sketch)
    }

    /// Each step, with how the piece moves by it and how it captures.
    pub fn steps(&self) -> impl Iterator<Item = ((i8, i8), Option<Manner>, Option<Manner>)> {
        self.0.iter().map(|(&step, &[moves, captures])| (step, moves, captures))
    }

    /// The squares within `radius` files and ranks that the piece could reach, for drawing.
    pub fn diagram(&self, radius: u8) -> Vec<Mark> {
        let groups = self.groups();
        let movements = groups.iter().flat_map(|it| betza::parse(it).unwrap_or_default());
        diagram(&movements.collect::<Vec<_>>(), radius)
    }

    /// The moves in Betza notation.
    pub fn betza(&self) -> String {
        self.groups().concat()
    }

    /// Each atom with its modifiers.
    fn groups(&self) -> Vec<String> {
        let mut sets: BTreeMap<(Manner, &str), BTreeSet<Step>> = BTreeMap::new();
        for (&step, &[moves, captures]) in &self.0 {
            let modes = match moves == captures {
                true => vec![(moves, "")],
                false => vec![(moves, "m"), (captures, "c")],
            };
            for (manner, mode) in modes.into_iter().filter_map(|(it, mode)| Some((it?, mode))) {
                sets.entry((manner, mode)).or_default().insert(step);
            }
        }
        // Riders are written first, as in `BN`.
        let mut sets = Vec::from_iter(sets);
        sets.sort_by_key(|&((manner, _), _)| manner != Manner::Ride);
        sets.into_iter().flat_map(|((manner, mode), steps)| cover(steps, manner, mode)).collect()
    }
}

/// Covers the steps with few groups, by taking the widest that fits first.
fn cover(mut steps: BTreeSet<Step>, manner: Manner, mode: &str) -> Vec<String> {
    let (rides, prefix) = match manner {
        Manner::Leap => (false, ""),
        Manner::Lame => (false, "n"),
        Manner::Ride => (true, ""),
        Manner::Hop => (true, "p"),
        Manner::Grasshop => (true, "g"),
    };
    let mut groups = Vec::new();
    // A direction before K or Q has rules of its own, so those stand only for all eight steps.
    let compound = (("K", "Q"), &DIRECTIONS[..1]);
    for ((leaper, rider), directions) in
        [compound].into_iter().chain(ATOMS.map(|atom| (atom, &DIRECTIONS[..])))
    {
        let atom = if rides { rider } else { leaper };
        let mut candidates = Vec::from_iter(directions.iter().map(|direction| {
            let group = format!("{direction}{mode}{prefix}{atom}");
            let movements = betza::parse(&group).expect("the group is well formed");
            (group, BTreeSet::from_iter(movements.iter().map(|it| it.step)))
        }));
        candidates.sort_by_key(|(_, selected)| std::cmp::Reverse(selected.len()));
        for (group, selected) in candidates {
            if !selected.is_empty() && selected.is_subset(&steps) {
                steps.retain(|step| !selected.contains(step));
                groups.push(group);
            }
        }
    }
    debug_assert!(steps.is_empty(), "each step has a modifier of its own");
    groups
}
