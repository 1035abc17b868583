//! The queens on the four edges of a board, one placement for each class under the eight symmetries.
//!
//! Every solution has a queen on each edge (a corner queen serves two), and turning or mirroring the board
//! turns or mirrors that border. So all borders of a class have equally many completions.

use super::position::Position;

/// How far along its edge each queen stands, going clockwise: top, right, bottom, left.
type Offsets = [u32; 4];

/// The border that stands for its class.
#[derive(Clone, Copy)]
pub struct Border {
    pub position: Position,
    /// How many borders the class has.
    pub images: u64,
    /// How many of the four rotations leave the border as it is: 1, 2 or 4. No mirror does, because a queen
    /// would attack her own image.
    pub rotations: u64,
}

/// One border of each class, on a board of 1 to 32 rows.
pub fn classes(size: u32) -> Vec<Border> {
    let offsets = |code: u32| [0, 1, 2, 3].map(|edge| code / size.pow(edge) % size);
    (0..size.pow(4)).filter_map(|code| representative(size, offsets(code))).collect()
}

fn representative(size: u32, offsets: Offsets) -> Option<Border> {
    let last = size - 1;
    let [top, right, bottom, left] = offsets;
    let mirrored = [top, left, bottom, right].map(|offset| last - offset);
    let image = |index: usize| {
        let mut image = if index < 4 { offsets } else { mirrored };
        image.rotate_left(index % 4);
        image
    };
    // Any member would do; the search from the top is shortest when the side queens stand low.
    let rank = |offsets: Offsets| (offsets[1] + last - offsets[3], offsets);
    if (1..8).any(|index| rank(image(index)) > rank(offsets)) {
        return None;
    }
    let squares = [(0, top), (right, last), (last, last - bottom), (last - left, 0)];
    let unmoved = |symmetries| (0..symmetries).filter(|&index| image(index) == offsets).count() as u64;
    Some(Border {
        position: Position::empty(size).with(&squares)?,
        images: 8 / unmoved(8),
        rotations: unmoved(4),
    })
}
