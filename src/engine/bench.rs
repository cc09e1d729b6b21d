//! A fixed workload for the solver. Its node total is a fingerprint: any change to the search changes it.

/// What each position tests, and the position.
pub const WORKLOAD: [(&str, &str); 7] = [
    ("empty 4x4x4", "4x4x4"),
    ("a loss", "................/.....oo..ox...../.....x...xx...../................"),
    ("a draw", ".o.x...ox......x/...x.xoo.o....../...o.ox..xo...../....x..........."),
    ("a long chain of threats", "...o............/..x..xo........./.....xx..xo...../...o.........o.."),
    ("most lines", "3x3x3 most-lines .o......./....x..../x.o......"),
    ("four dimensions", "3^4"),
    ("empty 4x4", "4x4"),
];
