//! The four ways to step, and the orders in which a program can try them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Its place in [`Self::ALL`].
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

pub type DirectionOrder = [Direction; 4];

/// All 24 orders, in dictionary order.
pub const ORDERS: [DirectionOrder; 24] = {
    use Direction::{Down, Left, Right, Up};
    [
        [Up, Down, Left, Right],
        [Up, Down, Right, Left],
        [Up, Left, Down, Right],
        [Up, Left, Right, Down],
        [Up, Right, Down, Left],
        [Up, Right, Left, Down],
        [Down, Up, Left, Right],
        [Down, Up, Right, Left],
        [Down, Left, Up, Right],
        [Down, Left, Right, Up],
        [Down, Right, Up, Left],
        [Down, Right, Left, Up],
        [Left, Up, Down, Right],
        [Left, Up, Right, Down],
        [Left, Down, Up, Right],
        [Left, Down, Right, Up],
        [Left, Right, Up, Down],
        [Left, Right, Down, Up],
        [Right, Up, Down, Left],
        [Right, Up, Left, Down],
        [Right, Down, Up, Left],
        [Right, Down, Left, Up],
        [Right, Left, Up, Down],
        [Right, Left, Down, Up],
    ]
};

/// The index of an order in [`ORDERS`].
#[inline]
pub fn place_of(order: DirectionOrder) -> usize {
    let later_below = |index: usize| {
        let is_lower = |later: &&Direction| later.index() < order[index].index();
        order[index + 1..].iter().filter(is_lower).count()
    };
    6 * later_below(0) + 2 * later_below(1) + later_below(2)
}
