//! A case's walk or route as text or as an image, for `solve`.

use gridsweep_report::{Scene, printable};
use gridsweep_run::units::InstanceKind;
use gridsweep_solve::{Query, grid::Square};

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
            return Scene::of_walk(grid, walk).numbered();
        }
        let names = Vec::from_iter(walk.iter().map(|&square| grid.name_of(square)));
        printable(&names.join(" ")).into_owned() + "\n"
    }

    pub(crate) fn walk_image(&self, walk: &[Square], format: ImageFormat) -> Result<Vec<u8>> {
        image(&Scene::of_walk(&self.whole_problem().grid, walk), format)
    }

    /// A maze with its route and the squares that were tried. On a board, the route's squares are numbered.
    pub(crate) fn route_text(&self, query: Query, route: &Route) -> String {
        if self.unit.header.kind() != InstanceKind::Maze {
            return self.walk_text(route.squares());
        }
        self.scene(query, route).text()
    }

    /// The 0/1 matrix with each square that was visited as 2.
    pub(crate) fn marks_text(&self, route: &Route) -> String {
        let scene = Scene {
            tried: route.tried(),
            ..Scene::of_walk(&self.whole_problem().grid, route.squares())
        };
        scene.matrix()
    }

    fn scene<'s>(&'s self, query: Query, route: &'s Route) -> Scene<'s> {
        let problem = self.whole_problem();
        Scene {
            start: query.start().square(),
            goal: problem.goal(query),
            routes: vec![route.squares()],
            tried: route.tried(),
            ..Scene::new(&problem.grid)
        }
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
        let scene = self.scene(query, route);
        let placement = self.unit.placement.as_ref();
        let drawing = placement
            .and_then(|placement| placement.drawing.as_deref())
            .zip(placement);
        match (format, drawing) {
            (ImageFormat::Png, Some((file, placement))) => Ok(scene.png_over(file, placement)?),
            (ImageFormat::Svg, Some((file, placement))) => {
                Ok(scene.svg_over(file, placement)?.to_string().into())
            }
            (_, None) => image(&scene, format),
        }
    }
}

fn image(scene: &Scene, format: ImageFormat) -> Result<Vec<u8>> {
    match format {
        ImageFormat::Png => Ok(scene.png()?),
        ImageFormat::Svg => Ok(scene.svg(MAX_SVG_SHAPES)?.to_string().into()),
    }
}
