//! Cuts a frame into submissions, so that the GPU can start on the first while the others are being recorded.

use litlab_frame::{Attachment, Command, Draw, Frame, TargetId};

/// Each submission may hold twice as many draws as the one before, since a GPU that has work is in no hurry.
const FIRST_DRAWS: usize = 384;
const MOST_DRAWS: usize = FIRST_DRAWS << 6;

/// A command, or a piece of one.
pub enum Step<'a> {
    Pass(Stretch<'a>),
    Copy { from: TargetId, to: TargetId },
}

/// Consecutive draws of a pass. Only its first stretch clears.
pub struct Stretch<'a> {
    pub color: Option<Attachment<[f32; 4]>>,
    pub depth: Option<Attachment<f32>>,
    pub draws: &'a [Draw],
}

/// There is at least one.
pub fn submissions(frame: &Frame) -> Vec<Vec<Step<'_>>> {
    let (mut full, mut open) = (Vec::new(), Vec::new());
    let (mut capacity, mut room) = (FIRST_DRAWS, FIRST_DRAWS);
    for command in &frame.commands {
        let mut rest = match *command {
            Command::Pass(ref pass) => Stretch { color: pass.color, depth: pass.depth, draws: &pass.draws },
            Command::Copy { from, to } => {
                open.push(Step::Copy { from, to });
                continue;
            }
        };
        while rest.draws.len() > room {
            let (draws, later) = rest.draws.split_at(room);
            open.push(Step::Pass(Stretch { draws, ..rest }));
            full.push(std::mem::take(&mut open));
            rest = Stretch { color: rest.color.map(kept), depth: rest.depth.map(kept), draws: later };
            capacity = MOST_DRAWS.min(capacity * 2);
            room = capacity;
        }
        room -= rest.draws.len();
        open.push(Step::Pass(rest));
    }
    full.push(open);
    full
}

fn kept<Clear>(attachment: Attachment<Clear>) -> Attachment<Clear> {
    Attachment { clear: None, ..attachment }
}
