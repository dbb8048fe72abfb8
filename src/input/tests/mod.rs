//! Tests of whole files, through [`super::read`].

mod encodings;
mod ends;
mod images;
mod micromouse;
mod properties;
mod samples;
mod text;
mod writers;
