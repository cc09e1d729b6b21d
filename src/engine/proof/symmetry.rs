//! A proof's symmetries are tested, not trusted.

use std::collections::BTreeSet;

use crate::board::{Cell, Shape};

/// Tests that it rearranges the cells and takes lines to lines. Gives the place of each line's image.
pub fn check(shape: Shape, symmetry: &[Cell]) -> Result<Vec<u16>, String> {
    if symmetry.len() != shape.cell_count() || BTreeSet::from_iter(symmetry).len() != symmetry.len() {
        return Err("it does not name every cell once".into());
    }
    let image = |cells: &[Cell]| {
        let holds_all = |&place: &u16| {
            cells.iter().all(|cell| shape.lines()[usize::from(place)].cells().contains(&symmetry[cell.index()]))
        };
        let found = shape.places_through()[symmetry[cells[0].index()].index()].iter().copied().find(holds_all);
        found.ok_or_else(|| format!("it takes {} to cells that are not a line", shape.cell_names(cells)))
    };
    shape.lines().iter().map(|line| image(line.cells())).collect()
}
