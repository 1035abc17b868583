//! Matching variables to different values, where each one's choices are the bits of a word.

use super::small::places;

const BITS: usize = u64::BITS as usize;

pub(super) struct Matching {
    /// Each variable's value.
    value: [u8; BITS],
    /// The values that are taken in every matching.
    vital: u64,
    /// For each of those, the values that a chain of moves starting with its owner can end on.
    reach: [u64; BITS],
}

impl Matching {
    /// Gives each variable one of its choices, unless that cannot be done.
    pub fn of(choices: &[u64]) -> Option<Matching> {
        let (mut value, mut owner, mut taken) = ([0_u8; BITS], [0_u8; BITS], 0_u64);
        for start in 0..choices.len() {
            // A breadth-first search for a free value, which notes who wants each value that it meets.
            let (mut wanted_by, mut seen, mut waiting, mut variable) = ([0_u8; BITS], 0, 0, start);
            while choices[variable] & !taken == 0 {
                let new = choices[variable] & !seen;
                places(new).for_each(|place| wanted_by[place] = variable as u8);
                let next = places(waiting | new).next()?;
                (seen, waiting, variable) = (seen | new, (waiting | new) & !(1 << next), owner[next].into());
            }
            let mut given = (choices[variable] & !taken).trailing_zeros() as u8;
            taken |= 1 << given;
            loop {
                owner[usize::from(given)] = variable as u8;
                given = std::mem::replace(&mut value[variable], given);
                if variable == start {
                    break;
                }
                variable = wanted_by[usize::from(given)].into();
            }
        }
        let mut reach = [0; BITS];
        places(taken).for_each(|place| reach[place] = choices[usize::from(owner[place])]);
        for through in places(taken) {
            let further = reach[through];
            places(taken).for_each(|from| reach[from] |= further * (reach[from] >> through & 1));
        }
        let vital = places(taken).filter(|&place| reach[place] & !taken == 0).map(|place| 1 << place).sum();
        Some(Matching { value, vital, reach })
    }

    /// The values that some matching could give `variable`, were they among its choices.
    pub fn usable(&self, variable: usize) -> u64 {
        let own = self.value[variable];
        let returning = places(self.vital).filter(|&place| self.reach[place] >> own & 1 == 1);
        returning.fold(!self.vital, |usable, place| usable | 1 << place)
    }
}
