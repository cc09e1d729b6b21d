//! What several commands share: their options, their files, and their ways of printing.

pub mod bar;
pub mod cluster;
pub mod entrants;
pub mod files;
pub mod games;
pub mod options;
pub mod output;
pub mod picture;
pub mod positions;
pub mod progress;
pub mod saved;
pub mod study;
