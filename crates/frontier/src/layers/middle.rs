//! The frontier at which a half of a symmetric graph meets its own image.
//!
//! The order is a half, the edges that are their own images, and the half's image. The layer after the half serves for
//! both sides. As the *left* side it also takes the fixed edges. As the *right* side it stands for the image, so there
//! a vertex has the status that its image has in the layer.

use std::cmp::Ordering;

use super::{
    key::{Key, SlotStatus, Slots},
    loops::Matching,
    phase_code::near_slots,
    schedule::{EdgeStep, Schedule, StepScheduler},
    slot_layout::SlotOrder,
};
use crate::graph::{EdgeId, Involution, Multigraph};

#[derive(Clone, Hash)]
pub struct Middle {
    pub fixed_steps: Vec<EdgeStep>,
    /// The slots on the right whose vertices can be closed by either side, or by neither.
    pub contested: Slots,
    /// The vertices between the two sides, in the order of the left line.
    vertices: Vec<SharedVertex>,
    /// The slots that no fixed edge touches.
    far: Slots,
    /// For each byte of a set of far slots, the slots of the images of their vertices.
    far_images: Box<[[Slots; 256]; size_of::<Slots>()]>,
}

#[derive(Clone, Hash)]
struct SharedVertex {
    left_slot: Slots,
    right_slot: Slots,
    /// The slots before this one in the right line.
    right_earlier: Slots,
    /// Whether the vertex is closed on both sides unless it is a path end. It has one edge on each, and may be left out.
    is_closed_twice: bool,
}

impl Middle {
    /// The steps of the first half of `order`, which `involution` has made symmetric, and the middle after them.
    pub fn with_schedule(
        graph: &Multigraph,
        order: &[EdgeId],
        slot_order: SlotOrder,
        involution: &Involution,
    ) -> (Self, Schedule) {
        let mut scheduler = StepScheduler::new(graph, order, slot_order);
        scheduler.slot_layout.mirror_middle(involution);
        let steps = scheduler.steps_until(involution.half_len());
        let right_line = scheduler.slot_layout.line().to_vec();
        let fixed_steps = scheduler.steps_until(steps.len() + involution.fixed_edges.len());

        let mut middle = Self {
            contested: 0,
            vertices: Vec::new(),
            far: !near_slots(&fixed_steps),
            far_images: Box::new([[0; 256]; _]),
            fixed_steps,
        };
        for left in scheduler.slot_layout.line() {
            let image = involution.vertices[left.vertex];
            let position = right_line.iter().position(|right| right.vertex == image);
            let position = position.expect("the image of a shared vertex is on the frontier");
            let right_slot = right_line[position].slot;
            let degrees = scheduler.degrees[left.vertex];
            if !degrees.required && degrees.decided >= 2 && degrees.left >= 2 {
                middle.contested |= right_slot;
            }
            middle.add_image(left.slot & middle.far, right_slot);
            middle.vertices.push(SharedVertex {
                left_slot: left.slot,
                right_slot,
                right_earlier: right_line[..position].iter().map(|right| right.slot).sum(),
                is_closed_twice: !degrees.required && degrees.decided == 1 && degrees.left == 1,
            });
        }

        let is_nested = middle.keeps_nesting()
            && (steps.iter().chain(&middle.fixed_steps)).all(EdgeStep::joins_neighbours);
        (middle, Schedule::of(graph, steps, is_nested, slot_order))
    }

    fn add_image(&mut self, slot: Slots, image: Slots) {
        for (images, bit) in self.far_images.iter_mut().zip(slot.to_le_bytes()) {
            for byte in 0..=u8::MAX {
                if byte & bit != 0 {
                    images[usize::from(byte)] |= image;
                }
            }
        }
    }

    /// Whether the two lines, bent into rings, have the vertices in the same order or in the opposite one.
    fn keeps_nesting(&self) -> bool {
        let width = self.vertices.len() as u32;
        let position = |vertex: &SharedVertex| vertex.right_earlier.count_ones();
        [1, width.saturating_sub(1)].into_iter().any(|stride| {
            let mut neighbours = self.vertices.windows(2);
            neighbours.all(|pair| (position(&pair[0]) + stride) % width == position(&pair[1]))
        })
    }

    /// The far ends of the rows that a row with `key` can be joined with.
    fn far_image(&self, key: Key) -> Slots {
        let bytes = (key.ends() & self.far).to_le_bytes();
        let mut image = 0;
        for (images, byte) in self.far_images.iter().zip(bytes) {
            image |= images[usize::from(byte)];
        }
        image
    }

    /// Compares the far ends of a row with those of the rows that it can be joined with. Joining two rows gives the same
    /// whichever is on the left, so only the lesser goes there.
    pub fn compare_with_partners(&self, key: Key) -> Ordering {
        (key.ends() & self.far).cmp(&self.far_image(key))
    }

    /// A number that a row shares with all rows that it can be joined with.
    pub fn task_of(&self, key: Key) -> Slots {
        (key.ends() & self.far).min(self.far_image(key))
    }

    /// The key on the right that completes the row with `key` on the left: an end meets an end, and a free vertex meets a
    /// closed one.
    pub fn partner_of(&self, key: Key) -> Key {
        let mut partner = Key::default();
        for vertex in &self.vertices {
            let status = match key.status(vertex.left_slot) {
                SlotStatus::End => SlotStatus::End,
                SlotStatus::Closed if !vertex.is_closed_twice => SlotStatus::Free,
                SlotStatus::Closed | SlotStatus::Free => SlotStatus::Closed,
            };
            partner = partner.with(vertex.right_slot, status);
        }
        partner
    }

    /// Which end on the right each of the `left_ends` meets.
    pub fn matching_of(&self, left_ends: Slots, right_ends: Slots) -> Matching {
        let mut matching = Matching::default();
        for vertex in &self.vertices {
            if left_ends & vertex.left_slot != 0 {
                matching.push((right_ends & vertex.right_earlier).count_ones() as u8);
            }
        }
        matching
    }
}
