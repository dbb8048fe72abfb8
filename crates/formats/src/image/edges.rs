//! Where walls begin and end along one axis of a drawing.

use super::{
    drawing::Drawing,
    ink::{Area, sampled},
    spots::Spot,
};

/// A place at which many rows, or many columns, turn from floor to wall or back.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The position in pixels, which a soft edge gives to a fraction.
    pub position: f64,
    /// The chance that it belongs to a wall, and not to something else such as a letter. That grows with its length.
    pub weight: f64,
    /// Whether the wall begins here.
    pub is_rise: bool,
}

/// Crossings of the threshold that lie close together.
#[derive(Clone, Copy, Default)]
struct Crossings {
    count: f64,
    mean_position: f64,
}

impl Crossings {
    fn add(&mut self, count: f64, position: f64) {
        self.count += count;
        self.mean_position += (position - self.mean_position) * count / self.count;
    }
}

/// The edges of `area` along `axis`. A spot that is a full rectangle may be a tile, so its sides count too.
pub fn edges(drawing: Drawing, area: &Area, spots: &[Spot], axis: usize) -> Vec<Edge> {
    let Drawing { ink, contrast } = drawing;
    let extent = ink.whole().0[axis].len();
    let (along, across) = (&area.0[axis], &area.0[1 - axis]);
    let shares = contrast.shares();
    // Beyond the image there is floor.
    let share_at = |place: usize, line: usize| match axis {
        _ if place >= extent => 0.0,
        0 => shares[usize::from(ink.at(place, line))],
        _ => shares[usize::from(ink.at(line, place))],
    };
    // The falls, and then the rises, at each boundary between pixels.
    let mut crossings = [(); 2].map(|()| vec![Crossings::default(); extent + 1]);
    let lines = Vec::from_iter(sampled(across));
    for place in along.start.saturating_sub(1)..=(along.end + 1).min(extent) {
        for &line in &lines {
            let [before, after] = [place.wrapping_sub(1), place].map(|side| share_at(side, line));
            if (before < 0.5) != (after < 0.5) {
                let position = place as f64 - 0.5 + (0.5 - before) / (after - before);
                let of_kind = &mut crossings[usize::from(after > before)];
                of_kind[place].add(1.0, position);
            }
        }
    }
    for Spot { area, .. } in spots.iter().filter(|spot| spot.is_rectangle()) {
        let count = (area.0[1 - axis].len() * lines.len()) as f64 / across.len() as f64;
        for (kind, place) in [area.0[axis].end, area.0[axis].start]
            .into_iter()
            .enumerate()
        {
            crossings[kind][place].add(count, place as f64);
        }
    }

    let [falls, rises] = crossings.map(merged);
    let longest = falls
        .iter()
        .chain(&rises)
        .fold(0.0, |most, it| it.count.max(most));
    let mut edges = Vec::new();
    for (is_rise, all) in [(false, falls), (true, rises)] {
        edges.extend(all.iter().map(|crossings| Edge {
            position: crossings.mean_position,
            weight: 0.995 * (1.0 - (1.0 - (crossings.count / longest).sqrt()).powi(3)),
            is_rise,
        }));
    }
    edges
}

/// Joins the crossings of one soft edge, which fall on both sides of a pixel's middle.
fn merged(mut crossings: Vec<Crossings>) -> Vec<Crossings> {
    crossings.retain(|crossings| crossings.count > 0.0);
    crossings.dedup_by(|next, last| {
        let is_same_edge = next.mean_position - last.mean_position < 1.0;
        if is_same_edge {
            last.add(next.count, next.mean_position);
        }
        is_same_edge
    });
    crossings
}
