//! A case's walk or route as text or as an image, for `solve`.

use std::collections::HashMap;

use gridsweep_report::{self as report, Scene, WalkPicture};
use gridsweep_run::units::InstanceKind;
use gridsweep_solve::{Query, QueryExt, Trace, grid::Square};

use super::{
    case::{Case, Route},
    error::Result,
};

const MAX_SVG_SHAPES: usize = 1_000_000;

#[derive(Clone, Copy)]
pub enum ImageFormat {
    Png,
    Svg,
}

impl Case<'_> {
    /// The grid with the squares of `walk` numbered, or on a graph the names of its vertices.
    pub(crate) fn walk_text(&self, walk: &[Square]) -> String {
        let grid = &self.whole_problem().grid;
        if grid.network().is_none() {
            return report::numbered(grid, walk);
        }
        let names = Vec::from_iter(walk.iter().map(|&square| grid.name_of(square)));
        report::printable(&names.join(" ")).into_owned() + "\n"
    }

    pub(crate) fn walk_image(&self, walk: &[Square], format: ImageFormat) -> Result<Vec<u8>> {
        let picture = WalkPicture {
            grid: &self.whole_problem().grid,
            walk,
        };
        match format {
            ImageFormat::Png => Ok(picture.png()?),
            ImageFormat::Svg => Ok(picture.svg().to_string().into()),
        }
    }

    /// A maze with its route and the squares that were tried. On a board, the route's squares are numbered.
    pub(crate) fn route_text(&self, query: Query, route: &Route) -> String {
        if self.unit.header.kind() != InstanceKind::Maze {
            return self.walk_text(route.squares());
        }
        // Later marks cover earlier ones.
        let mut marks = HashMap::new();
        // The squares that were tried would hide the costs.
        if self.whole_problem().terrain().is_none() {
            marks.extend(route.tried().iter().map(|&square| (square, '.')));
        }
        marks.extend(route.squares().iter().map(|&square| (square, '*')));
        if let Some(&end) = route.squares().last() {
            marks.insert(end, 'G');
        } else {
            marks.extend(
                self.whole_problem()
                    .goal(query)
                    .iter()
                    .map(|&square| (square, 'G')),
            );
        }
        marks.insert(query.square(), 'S');
        let grid = &self.whole_problem().grid;
        if grid.has_thin_walls() {
            report::drawing(grid, &marks)
        } else {
            report::picture(grid, &marks)
        }
    }

    /// The 0/1 matrix with each square that was visited as 2.
    pub(crate) fn marks_text(&self, route: &Route) -> String {
        report::matrix(
            &self.whole_problem().grid,
            &[route.tried(), route.squares()].concat(),
        )
    }

    /// A maze that was read from a drawing has its route drawn over that drawing.
    pub(crate) fn route_image(
        &self,
        query: Query,
        route: &Route,
        format: ImageFormat,
    ) -> Result<Vec<u8>> {
        if self.unit.header.kind() == InstanceKind::Board {
            return self.walk_image(route.squares(), format);
        }
        let problem = self.whole_problem();
        let shades = problem.grid.shades();
        let scene = Scene {
            grid: &problem.grid,
            start: query.start().square(),
            goal: problem.goal(query),
            corners: &Trace::new(route.squares().into(), Vec::new()).corners(&problem.grid),
            tried: route.tried(),
            shades: shades.as_deref(),
        };
        let placement = self.unit.placement.as_ref();
        let drawing = placement
            .and_then(|placement| placement.drawing.as_deref())
            .zip(placement);
        match (format, drawing) {
            (ImageFormat::Png, Some((file, placement))) => Ok(scene.png_over(file, placement)?),
            (ImageFormat::Png, None) => Ok(scene.png()?),
            (ImageFormat::Svg, Some((file, placement))) => {
                Ok(scene.svg_over(file, placement)?.to_string().into())
            }
            (ImageFormat::Svg, None) => Ok(scene.svg(MAX_SVG_SHAPES)?.to_string().into()),
        }
    }
}
