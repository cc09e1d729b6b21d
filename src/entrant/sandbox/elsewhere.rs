//! Systems that have no sandbox.

use std::process::Child;

use super::room::Room;
use crate::entrant::Forfeit;

const WHY_NOT: &str = "it needs Linux, on x86-64 or 64-bit ARM";

pub fn check() -> Result<(), String> {
    Err(WHY_NOT.into())
}

pub enum Confined {}

impl Confined {
    pub fn spawn(_: &Room, _: &[String], _: &[(&str, String)]) -> Result<(Confined, Child), String> {
        Err(WHY_NOT.into())
    }

    pub fn end(&self) {
        match *self {}
    }

    pub fn breach(&self) -> Option<Forfeit> {
        match *self {}
    }

    pub fn breach_behind(&self, _: &Forfeit) -> Option<Forfeit> {
        match *self {}
    }
}
