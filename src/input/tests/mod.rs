//! Tests of whole files, through [`super::read`].

mod drawings;
mod encodings;
mod ends;
mod images;
mod micromouse;
mod painter;
mod properties;
mod round_trips;
mod samples;
mod text;
mod writers;
