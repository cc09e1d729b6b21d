//! The commands that remake what the engine has built in.

use std::fs;

use crate::support::Folder;

#[test]
fn each_network_is_written_with_as_many_bytes_as_the_one_that_is_built_in() {
    let solvers = include_bytes!("../../src/engine/zugzwang/network.bin").len();
    let bots = include_bytes!("../../src/engine/bots/zugzwang/network.bin").len();
    for (arguments, size) in [("make network --nodes 8000", solvers), ("make judge --games 0", bots)] {
        let folder = Folder::new();
        let file = folder.path.join("network.bin");
        assert!(folder.command(arguments).arg(&file).status().unwrap().success());
        assert_eq!(fs::read(file).unwrap().len(), size, "{arguments}");
        folder.assert_fails(&format!("{arguments} ."), "", 1, "cannot write .");
    }
}
