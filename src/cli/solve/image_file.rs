//! The file of `solve --image`.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use crate::{
    cli::output::note,
    grid::{Grid, Square},
    plan::usage_error,
    report::{Scene, WalkPicture},
    solve::{Query, Trace},
    units::Unit,
};

const MAX_SVG_SHAPES: usize = 1_000_000;

pub enum ImageFile<'p> {
    Png(&'p Path),
    Svg(&'p Path),
}

impl<'p> ImageFile<'p> {
    pub fn new(path: &'p Path, maze: &Path) -> Result<Self> {
        let shown = path.display();
        if let (Ok(image), Ok(maze)) = (fs::canonicalize(path), fs::canonicalize(maze))
            && image == maze
        {
            usage_error!("--image {shown} would overwrite the maze: name another file");
        }
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("png") => Ok(Self::Png(path)),
            Some("svg") => Ok(Self::Svg(path)),
            _ => usage_error!("--image {shown} must end in .png or .svg"),
        }
    }

    pub fn write_route(&self, unit: &Unit, query: Query, trace: &Trace) -> Result<()> {
        let problem = &unit.problem;
        let scene = Scene {
            grid: &problem.grid,
            start: query.start.square(),
            goal: problem.goal(query),
            corners: &trace.corners(&problem.grid),
            tried: &trace.tried,
        };
        let placement = unit.placement.as_ref();
        let drawing = placement
            .and_then(|it| it.drawing.as_deref())
            .zip(placement);
        let bytes = match (self, drawing) {
            (Self::Png(_), Some((file, placement))) => scene.png_over(file, placement)?,
            (Self::Svg(_), Some((file, placement))) => {
                scene.svg_over(file, placement)?.to_string().into()
            }
            (Self::Png(_), None) => scene.png()?,
            (Self::Svg(_), None) => scene.svg(MAX_SVG_SHAPES)?.to_string().into(),
        };
        self.save(bytes, &format!(", with the route from {}", query.start))
    }

    pub fn write_walk(&self, grid: &Grid, walk: &[Square]) -> Result<()> {
        let picture = WalkPicture { grid, walk };
        let bytes = match self {
            Self::Png(_) => picture.png()?,
            Self::Svg(_) => picture.svg().to_string().into(),
        };
        self.save(bytes, "")
    }

    fn save(&self, bytes: Vec<u8>, remark: &str) -> Result<()> {
        let (Self::Png(path) | Self::Svg(path)) = self;
        let shown = path.display();
        fs::write(path, bytes).with_context(|| format!("cannot write {shown}"))?;
        note(format!("wrote {shown}{remark}"));
        Ok(())
    }
}
