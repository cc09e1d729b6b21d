//! Tests of the built program. They are one binary, since each binary takes long to link.
#![cfg(feature = "app")]

mod choose;
mod command;
mod layers;
mod lines;
mod render;
mod server;
mod serving;
mod socket;
mod solve;
mod usage;
