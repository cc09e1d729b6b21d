//! The commands that remake what the engine has built in.

use std::fs;

use crate::support::{Folder, assert_bad_input, piped, program, run};

#[test]
fn each_network_is_written_with_as_many_bytes_as_the_one_that_is_built_in() {
    let solvers = include_bytes!("../../src/engine/zugzwang/network.bin").len();
    let bots = include_bytes!("../../src/engine/bots/zugzwang/network.bin").len();
    let guide = include_bytes!("../../src/engine/first_line/network.bin").len();
    for (arguments, size) in
        [("make guide --nodes 8000", guide), ("make network --nodes 8000", solvers), ("make judge --games 0", bots)]
    {
        let folder = Folder::new();
        let file = folder.path.join("network.bin");
        assert!(folder.command(arguments).arg(&file).status().unwrap().success());
        assert_eq!(fs::read(file).unwrap().len(), size, "{arguments}");
        folder.assert_fails(&format!("{arguments} ."), "", 1, "cannot write .");
    }
}

#[test]
fn making_the_opening_table_goes_on_from_its_file_and_spoils_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let make = ["make", "openings", path.to_str().unwrap()];
    assert_bad_input(&[&make[..], &["--time", "0s"]].concat(), "stopped with 0 of 21,646 openings solved");

    // The empty board's byte, which comes first, follows from the others.
    let whole = include_bytes!("../../src/engine/openings/table.bin");
    let mut bytes = whole.to_vec();
    bytes[whole.len() - 21_646] = 0;
    fs::write(&path, bytes).unwrap();
    assert!(piped(program(&make)).wait_with_output().unwrap().status.success());
    assert!(fs::read(&path).unwrap() == whole);

    // The second opening has one piece, on cell 0, which is then no move. Nor has an unsolved opening a move.
    let is_refused = |byte: u8| {
        let mut bytes = whole.to_vec();
        bytes[whole.len() - 21_645] = byte;
        fs::write(&path, bytes).unwrap();
        run(&[&make[..], &["--time", "0s"]].concat(), "").messages.contains("it is damaged")
    };
    assert_eq!([0, 1, 64, 65].map(is_refused), [false, true, true, false]);

    fs::write(&path, "a letter").unwrap();
    assert_bad_input(&make, "it is not an opening table");
    assert_eq!(fs::read_to_string(&path).unwrap(), "a letter");
}
