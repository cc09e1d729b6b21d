//! Runs an entrant under bubblewrap, where it sees little and can change nothing but a scratch folder.
//!
//! A [`Sandbox`] is what the organiser asked for, and may be sent to another machine. A [`Room`] is the file system that
//! one command will see here. `Confined` is that command running, with a watch on its limits.

// Only the description is of use where there is no sandbox.
#![cfg_attr(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))), allow(dead_code))]

mod limits;
mod room;
#[cfg_attr(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")), path = "linux/mod.rs")]
#[cfg_attr(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))), path = "elsewhere.rs")]
mod system;

pub use limits::USUAL_MEMORY;
pub use room::{Room, Sandbox};
pub use system::{Confined, check};
