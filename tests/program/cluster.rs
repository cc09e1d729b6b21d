//! `--cluster`, as far as it goes without Dask. `python/tests/test_cluster.py` has the rest.

use crate::support::{Run, assert_bad_input, assert_wrong_usage, program};

#[test]
fn with_no_python_it_says_what_to_install() {
    let (empty, mut command) = (tempfile::tempdir().unwrap(), program(&["solve", "--file", "-", "--cluster", "local"]));
    command.env("PATH", empty.path());
    Run::of(command, "3x3").assert_failed(1, "pip install \".[cluster]\"");
}

#[test]
fn what_cannot_run_on_a_cluster_is_refused() {
    assert_wrong_usage(&["solve", "--file", "-", "--cluster", "127.0.0.1"], "host and port");
    assert_wrong_usage(&["solve", "--file", "-", "--cluster", "http://127.0.0.1:8787"], "dashboard");
    assert_wrong_usage(&["analyze", "3x3", "--cluster", "local"], "--cluster");
    assert_wrong_usage(&["cube", "solve", "R U", "--cluster", "local"], "--cluster");
    assert_bad_input(&["solve", "3x3", "--cluster", "local"], "--resume");
}
