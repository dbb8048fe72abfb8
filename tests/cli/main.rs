//! Tests through the real binary. Those that need a browser, LaTeX, pandas or Slurm are ignored; `.ci/run` runs them.

mod agreement;
mod bad_input;
mod cluster;
mod comparing;
mod counting;
mod desk;
mod judging;
mod lengths;
mod library;
mod limits;
mod mazes;
mod measures;
mod outside_tools;
mod pairs;
mod piping;
mod plans;
mod programs;
mod ranking;
mod reading;
mod reports;
mod resuming;
mod seeds;
mod sweeping;
mod walks;
mod warnings;
mod wrapping;
