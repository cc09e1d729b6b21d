//! Other people's programs as players, and our own bots as UGI engines.
//!
//! An [`Entry`] says what a player is, and a [`Contestant`] asks it for moves: by `function`, by `ugi`, or through a
//! `handin`'s loader. Each of those starts a `process`, which runs in a `group` or a `sandbox` so that all of it can be
//! ended. Whatever goes wrong becomes a [`Forfeit`].

mod cause;
mod children;
mod class;
mod contestant;
mod engine;
mod entry;
mod forfeit;
mod function;
mod group;
mod handin;
mod interpreter;
mod launch;
mod log;
pub mod myself;
mod process;
mod program;
mod question;
pub mod sandbox;
mod ugi;

pub use class::Class;
pub use contestant::Contestant;
pub use engine::speak_ugi;
pub use entry::{Entry, Kind, Kit, with_kits};
pub use forfeit::{Failure, Forfeit, Reason};
#[cfg(target_os = "linux")]
pub use group::keeper;
pub use log::Log;
pub use program::is_script;
pub use question::{Clock, Question, USUAL_STARTUP};
