//! Solves the state that it is given, or else a scramble of its own: `cargo run --release --example solve_cube [STATE]`.

use qubik::Budget;
use qubik::twisty::{Cube, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let solver = Solver::new();
    let cube: Cube = match std::env::args().nth(1) {
        Some(state) => state.parse()?,
        None => Cube::solved(3)?.after(&solver.scramble(3, 1)?)?,
    };
    let turns = solver.solve(&cube, Budget::UNLIMITED)?.turns;
    assert!(cube.after(&turns)?.is_solved());
    println!("{cube}\nis solved in {} turns: {turns}", turns.len());
    Ok(())
}
