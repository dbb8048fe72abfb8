//! Tests of whole files, through [`super::read`].

mod drawings;
mod encodings;
mod ends;
mod exports;
mod fields;
mod images;
mod micromouse;
mod painter;
mod properties;
mod round_trips;
pub mod samples;
mod text;
mod writers;
