//! The mazes and the terrain in data/, embedded so that a sweep with no flags works in any folder.

use gridsweep_plan::Bundled;
use gridsweep_solve::Question::{self, Route, Routes, ShortestRoutes};

const SMALL: &[Question] = &[Route, ShortestRoutes, Routes];
/// The questions for mazes that have too many routes to list.
const LARGE: &[Question] = &[Route, ShortestRoutes];
const ONE_ROUTE: &[Question] = &[Route];

macro_rules! bundle {
    ($($folder:literal $file:literal $questions:ident,)+) => {
        &[$(Bundled {
            name: concat!("data/", $folder, "/", $file),
            bytes: include_bytes!(concat!("../../data/", $folder, "/", $file)),
            questions: $questions,
            has_costs: matches!($folder.as_bytes(), b"terrain"),
        }),+]
    };
}

pub const MAZES: &[Bundled] = bundle![
    "mazes" "braided-21x21-seed1.txt" SMALL,
    "mazes" "braided-200x200-seed1.txt" LARGE,
    "mazes" "dead-ends.txt" SMALL,
    "mazes" "loops.txt" SMALL,
    "mazes" "no-route.txt" SMALL,
    "mazes" "obstacles-40x60-seed1.txt" LARGE,
    "mazes" "open-room.txt" SMALL,
    "mazes" "perfect-41x41-seed1.txt" SMALL,
    "mazes" "rooms-33x33-seed1.txt" LARGE,
    "mazes" "thin-walls.txt" SMALL,
    "terrain" "terrain-32x48-seed1.txt" ONE_ROUTE,
];
