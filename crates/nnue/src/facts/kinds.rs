//! How facts are numbered. Network files depend on it, and on what each fact means.

/// Facts with the same traits. Each combination of the traits' values is one fact.
#[derive(Clone, Copy)]
pub struct Kind<const N: usize> {
    first: usize,
    /// How many values each trait has.
    values: [usize; N],
}

impl<const N: usize> Kind<N> {
    const fn end(self) -> usize {
        let (mut count, mut place) = (1, 0);
        while place < N {
            count *= self.values[place];
            place += 1;
        }
        self.first + count
    }

    const fn then<const M: usize>(self, values: [usize; M]) -> Kind<M> {
        Kind { first: self.end(), values }
    }

    /// For each trait after the first `shared` ones and each of its values, the facts that have that
    /// value and agree in the shared traits.
    fn families(self, shared: usize) -> impl Iterator<Item = Vec<usize>> {
        let stride = move |place: usize| self.values[place..].iter().product::<usize>();
        let blocks = (self.first..self.end()).step_by(stride(shared));
        blocks.flat_map(move |block| {
            (shared..N).flat_map(move |place| {
                (0..self.values[place]).map(move |value| {
                    let has_value =
                        |at: &usize| at / stride(place + 1) % self.values[place] == value;
                    (0..stride(shared)).filter(has_value).map(|at| block + at).collect()
                })
            })
        })
    }

    /// Each fact about the mover, with the same about the other side.
    fn twins(self) -> impl Iterator<Item = [usize; 2]> {
        let half = (self.end() - self.first) / 2;
        (self.first..self.first + half).map(move |fact| [fact, fact + half])
    }

    /// A value that is too high counts as the highest.
    #[inline(always)]
    pub fn number(self, traits: [usize; N]) -> u16 {
        let mut number = 0;
        for (value, values) in traits.into_iter().zip(self.values) {
            number = number * values + value.min(values - 1);
        }
        (self.first + number) as u16
    }
}

pub const BALANCE: Kind<4> = Kind { first: 0, values: [7, 5, 3, 3] };
pub const ENDING: Kind<2> = BALANCE.then([15, 15]);
// From here on, the first trait is the side: the mover or the other.
pub const MOBILITY: Kind<3> = ENDING.then([2, 9, 9]);
pub const PLACEMENT: Kind<5> = MOBILITY.then([2, 3, 5, 3, 4]);
pub const CHECKS: Kind<4> = PLACEMENT.then([2, 16, 2, 4]);
pub const SIEGE: Kind<5> = CHECKS.then([2, 3, 4, 3, 2]);
pub const LOOMING: Kind<4> = SIEGE.then([2, 3, 2, 4]);
pub const ATTACKED: Kind<5> = LOOMING.then([2, 9, 6, 2, 4]);
pub const PIN: Kind<4> = ATTACKED.then([2, 5, 3, 3]);
pub const DISCOVERY: Kind<2> = PIN.then([2, 6]);
pub const PASSER: Kind<5> = DISCOVERY.then([2, 6, 4, 4, 2]);
pub const ESCORT: Kind<5> = PASSER.then([2, 4, 2, 3, 2]);
pub const KING_REACH: Kind<3> = ESCORT.then([2, 5, 5]);
pub const ACTIVITY: Kind<6> = KING_REACH.then([2, 4, 6, 3, 3, 4]);

pub const BASIC_COUNT: usize = KING_REACH.end();
pub const COUNT: usize = ACTIVITY.end();

pub fn families() -> impl Iterator<Item = Vec<usize>> {
    (BALANCE.families(0).chain(ENDING.families(0)))
        .chain(MOBILITY.families(1))
        .chain(PLACEMENT.families(1))
        .chain(CHECKS.families(1))
        .chain(SIEGE.families(1))
        .chain(LOOMING.families(1))
        .chain(ATTACKED.families(1))
        .chain(PIN.families(1))
        .chain(PASSER.families(1))
        .chain(ESCORT.families(1))
        .chain(KING_REACH.families(1))
        .chain(ACTIVITY.families(2))
}

pub fn twins() -> impl Iterator<Item = [usize; 2]> {
    (MOBILITY.twins().chain(PLACEMENT.twins()))
        .chain(CHECKS.twins())
        .chain(SIEGE.twins())
        .chain(LOOMING.twins())
        .chain(ATTACKED.twins())
        .chain(PIN.twins())
        .chain(DISCOVERY.twins())
        .chain(PASSER.twins())
        .chain(ESCORT.twins())
        .chain(KING_REACH.twins())
        .chain(ACTIVITY.twins())
}
