//! Boundary cases. Each family goes through every board size, once for each of its variants.

use super::{Family, FamilyKind};
use crate::Scope;
use crate::attempt::{Attempt, Group, single};
use tempter_maze::Direction::{self, Down, Left, Right, Up};
use tempter_maze::solve::{has_path, longest};
use tempter_maze::{Case, Cells, Maze, Size};

const SCOPE: Scope = Scope::BASE.walls(0, 35);

/// ```text
/// 3 4 7
/// ...D
/// ...S
/// ....
/// YES
/// ```
pub const SHAPES: Family = Family {
    name: "shapes",
    kind: FamilyKind::Edge { variants: 2 },
    about: "a YES and a NO on every board shape",
    scope: SCOPE,
    make: shapes,
};

/// ```text
/// 3 4 1     3 4 3     3 4 11
/// ..D.      ..D.      ..D.
/// ..S.      ..S.      ..S.
/// ....      ....      ....
/// YES       YES       YES
/// ```
pub const ADJACENT: Family = Family {
    name: "adjacent",
    kind: FamilyKind::Edge { variants: 4 },
    about: "S beside D, in each direction",
    scope: SCOPE,
    make: adjacent,
};

/// ```text
/// 3 4 8
/// S..X
/// .D..
/// ....
/// YES
/// ```
pub const CORNERS: Family = Family {
    name: "corners",
    kind: FamilyKind::Edge { variants: 8 },
    about: "S or D in each corner",
    scope: SCOPE,
    make: corners,
};

/// ```text
/// 3 4 6
/// ...S
/// ...X
/// ...D
/// YES
/// ```
pub const SIDES: Family = Family {
    name: "sides",
    kind: FamilyKind::Edge { variants: 8 },
    about: "S or D on each side",
    scope: SCOPE,
    make: sides,
};

/// ```text
/// 3 4 3
/// XSX.
/// .XXD
/// .XX.
/// NO
/// ```
pub const WALLED_IN: Family = Family {
    name: "walled-in",
    kind: FamilyKind::Edge { variants: 2 },
    about: "S or D with walls all round",
    scope: SCOPE,
    make: walled_in,
};

/// ```text
/// 3 4 6
/// ...S
/// ..D.
/// ....
/// YES
/// ```
pub const NO_WALLS: Family = Family {
    name: "no-walls",
    kind: FamilyKind::Edge { variants: 2 },
    about: "boards without a wall",
    scope: SCOPE,
    make: no_walls,
};

/// ```text
/// 3 4 1
/// XSXX
/// XDXX
/// XXXX
/// YES
/// ```
pub const ALL_WALLS: Family = Family {
    name: "all-walls",
    kind: FamilyKind::Edge { variants: 2 },
    about: "nothing open but S and D",
    scope: SCOPE,
    make: all_walls,
};

/// ```text
/// 3 4 1
/// X..X
/// X...
/// ..SD
/// YES
/// ```
pub const EXTREME_TIME: Family = Family {
    name: "extreme-time",
    kind: FamilyKind::Edge { variants: 4 },
    about: "the least and the most T, and the two round the longest path of the largest board",
    scope: SCOPE,
    make: extreme_time,
};

/// ```text
/// 3 4 1     3 4 2     3 4 3     3 4 4     3 4 5
/// D..S      D..S      D..S      D..S      D..S
/// .X..      .X..      .X..      .X..      .X..
/// ....      ....      ....      ....      ....
/// NO        NO        YES       NO        YES
/// ```
pub const AROUND_SHORTEST: Family = Family {
    name: "around-shortest",
    kind: FamilyKind::Edge { variants: 1 },
    about: "T at, just under and just over the shortest path",
    scope: SCOPE,
    make: |attempt| around(attempt, Maze::distance),
};

/// ```text
/// 3 4 2     3 4 3     3 4 4     3 4 5     3 4 6
/// ..D.      ..D.      ..D.      ..D.      ..D.
/// .X.X      .X.X      .X.X      .X.X      .X.X
/// SX..      SX..      SX..      SX..      SX..
/// NO        NO        YES       NO        NO
/// ```
pub const AROUND_LONGEST: Family = Family {
    name: "around-longest",
    kind: FamilyKind::Edge { variants: 1 },
    about: "T at, just under and just over the longest path",
    scope: SCOPE,
    make: |attempt| around(attempt, longest),
};

/// ```text
/// 3 4 8     3 4 9     3 4 10    3 4 11    3 4 12
/// .D.X      .D.X      .D.X      .D.X      .D.X
/// ....      ....      ....      ....      ....
/// XS..      XS..      XS..      XS..      XS..
/// YES       NO        NO        NO        NO
/// ```
pub const AROUND_CELLS: Family = Family {
    name: "around-cells",
    kind: FamilyKind::Edge { variants: 1 },
    about: "T at, just under and just over the number of open cells",
    scope: SCOPE,
    make: |attempt| around(attempt, |maze| Some(maze.open_count())),
};

/// What a group stands for. The variant keeps counting up if more groups are asked for.
struct Slot {
    size: Size,
    variant: usize,
}

fn slot(attempt: &Attempt) -> Slot {
    let sizes = attempt.scope.sizes();
    let index = attempt.index as usize;
    Slot {
        size: sizes[index % sizes.len()],
        variant: index / sizes.len(),
    }
}

fn shapes(attempt: &mut Attempt) -> Option<Group> {
    let Slot { size, variant } = slot(attempt);
    let maze = attempt.maze_of(size)?;
    let time = 1 + attempt.draw.below(size.area());
    let wants_yes = variant % 2 == 0;
    if has_path(&maze, time) != wants_yes {
        return None;
    }
    single(maze, time)
}

fn adjacent(attempt: &mut Attempt) -> Option<Group> {
    let Slot { size, variant } = slot(attempt);
    let start = attempt.draw.cell(size.cells())?;
    let door = start.step(Direction::ALL[variant % 4]);
    let maze = attempt.maze_with(size, start, door)?;
    let longer = 5 + 2 * u64::from(attempt.draw.below(size.area() / 2));
    Some([1, 3, longer].map(|time| Case { maze, time }).into())
}

fn corners(attempt: &mut Attempt) -> Option<Group> {
    let Slot { size, variant } = slot(attempt);
    let (row, col) = [(Up, Left), (Down, Left), (Up, Right), (Down, Right)][variant % 4];
    one_end_in(attempt, size.cells().edge(row) & size.cells().edge(col))
}

fn sides(attempt: &mut Attempt) -> Option<Group> {
    let Slot { size, variant } = slot(attempt);
    one_end_in(attempt, size.cells().edge(Direction::ALL[variant % 4]))
}

/// Four variants place the start, and the next four the door.
fn one_end_in(attempt: &mut Attempt, place: Cells) -> Option<Group> {
    let Slot { size, variant } = slot(attempt);
    let maze = if variant % 8 < 4 {
        attempt.maze_with(size, place, Cells::ALL)?
    } else {
        attempt.maze_with(size, Cells::ALL, place)?
    };
    Some(vec![attempt.with_plausible_time(maze)?])
}

fn walled_in(attempt: &mut Attempt) -> Option<Group> {
    let Slot { size, variant } = slot(attempt);
    let maze = attempt.maze_of(size)?;
    if maze.manhattan() == 1 {
        return None;
    }
    let end = if variant % 2 == 0 {
        maze.start()
    } else {
        maze.door()
    };
    let maze = maze.with_walls_on(end.around());
    match attempt.with_plausible_time(maze) {
        Some(case) => Some(vec![case]),
        None => single(maze, maze.manhattan()),
    }
}

fn no_walls(attempt: &mut Attempt) -> Option<Group> {
    let maze = attempt.maze_of(slot(attempt).size)?.with_open(Cells::ALL);
    Some(vec![attempt.with_plausible_time(maze)?])
}

fn all_walls(attempt: &mut Attempt) -> Option<Group> {
    let Slot { size, variant } = slot(attempt);
    let maze = attempt.maze_of(size)?.with_open(Cells::NONE);
    let wants_adjacent = variant % 2 == 0;
    if (maze.manhattan() == 1) != wants_adjacent {
        return None;
    }
    single(maze, maze.manhattan())
}

fn extreme_time(attempt: &mut Attempt) -> Option<Group> {
    let Slot { size, variant } = slot(attempt);
    let mut maze = attempt.maze_of(size)?;
    let Scope {
        rows, cols, time, ..
    } = attempt.scope;
    let most_cells = rows.high() * cols.high();
    let time = [time.low(), most_cells - 1, most_cells, time.high()][variant % 4];
    if time + 1 == u64::from(size.area()) {
        // The only YES that this T has.
        maze = maze.with_open(Cells::ALL);
    }
    let case = Case::new(maze, time).filter(Case::has_right_parity)?;
    Some(vec![case])
}

/// Two either way, because one either way is settled by parity alone.
fn around(attempt: &mut Attempt, measure: fn(&Maze) -> Option<u32>) -> Option<Group> {
    let maze = attempt.maze_of(slot(attempt).size)?;
    let middle = u64::from(measure(&maze)?);
    let times = middle.saturating_sub(2)..=middle + 2;
    Some(times.filter_map(|time| Case::new(maze, time)).collect())
}
