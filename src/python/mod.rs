//! `qubik._native`, the compiled half of the Python package. `python/qubik` gives it its public names.

#![allow(missing_debug_implementations, reason = "PyO3 makes classes look public, but only Python sees them")]

mod arguments;
mod arrays;
mod batch;
mod bot;
mod cube;
mod find;
mod games;
mod position;
mod program;
mod scan;
mod search;
mod solving;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::python::batch::Batch;
    #[pymodule_export]
    use crate::python::bot::PyBot;
    #[pymodule_export]
    use crate::python::cube::{PyCube, read_cubes, unpickle_cube};
    #[pymodule_export]
    use crate::python::find::find;
    #[pymodule_export]
    use crate::python::position::{PyPosition, read_positions};
    #[pymodule_export]
    use crate::python::program::run_program;
    #[pymodule_export]
    use crate::python::scan::{scan_arrays, scan_colours, scan_files};
    #[pymodule_export]
    use crate::python::search::{
        analyze, check_settings, labels, move_labels, prove, read_record, review, solve, solve_many, verify,
        verify_file,
    };
    #[pymodule_export]
    use crate::python::solving::{scramble_cube, solve_cube, solve_cubes};
    #[pymodule_export]
    use crate::python::work::wait_for_strays;

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "it is Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
