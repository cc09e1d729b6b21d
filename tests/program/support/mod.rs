//! What the tests share: ways to run the program, and to talk to it as a page does.

mod command;
mod folder;
mod page;
mod running;
mod serving;

pub use command::{PATIENCE, PROGRAM, Run, answer, assert_bad_input, assert_wrong_usage, json, program, run};
pub use folder::Folder;
pub use page::{Page, new_game, place, terms};
pub use running::{Running, piped, wait_until};
pub use serving::{OPEN, Server, request};
