//! A system without Landlock. Each item is described where `linux::confinement` has it.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    process::{Child, Command},
};

use super::usage::Overhead;

pub const WHY_UNAVAILABLE: &str = "that needs Landlock, which only Linux has";

pub fn is_available() -> bool {
    false
}

pub enum Confinement {}

impl Confinement {
    pub fn new(_: &[PathBuf], _: &Path, _: bool) -> io::Result<Self> {
        Err(io::Error::other(WHY_UNAVAILABLE))
    }

    pub fn spawn(self, _: Command, _: File, _: u8) -> io::Result<(Child, Overhead)> {
        match self {}
    }
}
