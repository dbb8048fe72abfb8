//! The mazes in data/mazes, embedded so that a sweep with no flags works in any folder.

use crate::solve::Question::{self, Route, Routes, ShortestRoutes};

pub struct Bundled {
    pub name: &'static str,
    pub bytes: &'static [u8],
    pub questions: &'static [Question],
}

const SMALL: &[Question] = &[Route, ShortestRoutes, Routes];
/// The questions for mazes that have too many routes to list.
const LARGE: &[Question] = &[Route, ShortestRoutes];

macro_rules! bundle {
    ($($file:literal $questions:ident,)+) => {
        &[$(Bundled {
            name: concat!("data/mazes/", $file),
            bytes: include_bytes!(concat!("../../data/mazes/", $file)),
            questions: $questions,
        }),+]
    };
}

pub const MAZES: &[Bundled] = bundle![
    "braided-21x21-seed1.txt" SMALL,
    "braided-200x200-seed1.txt" LARGE,
    "dead-ends.txt" SMALL,
    "loops.txt" SMALL,
    "no-route.txt" SMALL,
    "obstacles-40x60-seed1.txt" LARGE,
    "open-room.txt" SMALL,
    "perfect-41x41-seed1.txt" SMALL,
    "rooms-33x33-seed1.txt" LARGE,
    "thin-walls.txt" SMALL,
];
