//! "Tempter of the Bone": can a dog walk from `S` to `D` in a small maze in exactly T steps, never
//! entering a cell twice?
//!
//! This is the library behind the `tempter` command. It reads mazes, solves them with two
//! independent engines, and measures what they cost the intended solution. Generating, judging,
//! stress testing and exporting are offered through the command line and its JSON.
//!
//! ```
//! use tempter::{Case, Reader};
//!
//! let input = "3 4 5\nS.X.\n..X.\n...D\n0 0 0\n";
//! let cases = Reader::new(input.as_bytes(), "sample").collect::<Result<Vec<Case>, _>>()?;
//! let case = cases[0];
//!
//! assert!(tempter::solve(&case));
//! assert_eq!(tempter::find_path(&case).map(|cells| cells.len()), Some(6));
//! assert_eq!(tempter::count_paths(case.maze())[5], 3);
//! assert!(tempter::plain_cost(&cases, 2_000_000).is_some());
//!
//! // One second more has the wrong parity.
//! assert!(!tempter::solve(&Case::new(*case.maze(), 6).unwrap()));
//! # Ok::<(), tempter::ReadError>(())
//! ```

pub use tempter_maze::solve::cost::plain_cost;
pub use tempter_maze::solve::frontier::count_paths;
pub use tempter_maze::solve::{find_path, solve};
pub use tempter_maze::{Case, Maze, Position, ReadError, Reader};
pub use tempter_problem::validate;
