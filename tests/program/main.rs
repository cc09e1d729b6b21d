//! Tests of the built program. They are one binary, since each binary takes long to link.
#![cfg(feature = "app")]

mod backup;
mod choose;
mod closing;
mod cluster;
mod cube;
mod engine;
mod find;
mod friends;
mod layers;
mod league;
mod limits;
mod lines;
mod make;
mod messages;
mod opponent;
mod pipes;
mod play;
mod released;
mod render;
mod resume;
mod round_trip;
mod rules;
mod saved_files;
mod saving;
mod scan;
mod server;
mod socket;
mod solve;
mod study;
mod support;
mod usage;
mod visitors;
