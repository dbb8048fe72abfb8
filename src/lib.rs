//! Counts and times searches on boards and mazes.
#![allow(dead_code, unused_imports)]

mod grid;
mod solve;
mod text_form;
