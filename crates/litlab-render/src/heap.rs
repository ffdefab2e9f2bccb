//! Has the allocator keep one plan's memory for the next.
//!
//! glibc hands free memory back to the system once there is more than twice the largest block that it has unmapped.
//! A plan is many blocks, so a large one would fault all its pages in again for every frame, which takes as long as
//! the planning. Freeing one block of the plan's size, never touched, raises that mark.

use std::hint::black_box;

use litlab_frame::Draw;

use crate::plan::{DrawInfo, Plan};

/// glibc learns nothing from a block of 32 MiB or more.
const LARGEST_BLOCK: usize = 31 << 20;

#[derive(Default)]
pub struct Heap {
    largest_freed: usize,
}

impl Heap {
    pub fn keep_room_for(&mut self, plan: &Plan) {
        let filled = plan.draws.len() * size_of::<(Draw, DrawInfo)>() + size_of_val(&plan.frame.uniforms[..]);
        // Lists have room to grow, and planning has tables of its own.
        let block = filled.saturating_mul(2).min(LARGEST_BLOCK);
        if cfg!(target_env = "gnu") && block > self.largest_freed {
            black_box(Vec::<u8>::with_capacity(block));
            self.largest_freed = block;
        }
    }
}
