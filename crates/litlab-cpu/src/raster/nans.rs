//! Keeps count of fragments that were written with NaN, which a target of bytes would hide.

use litlab_frame::{BlendFactor, BlendOp, NanOutputs, RenderState};

use super::fragments::Span;
use crate::plan::Plan;
use crate::shader::File;
use crate::simd::*;
use crate::surface::{BLOCK, BLOCKS_ACROSS, LANE_X, LANE_Y};

/// The sum of both counts, and the earlier of both places.
pub fn combine_nans(a: Option<NanOutputs>, b: Option<NanOutputs>) -> Option<NanOutputs> {
    let count = [a, b].iter().flatten().map(|nans| nans.count).sum();
    let first = [a, b].into_iter().flatten().min_by_key(|nans| (nans.draw, nans.pixel[1], nans.pixel[0]));
    first.map(|first| NanOutputs { count, ..first })
}

/// The channels of the fragment stage's colour that reach the target's red, green or blue.
fn visible_channels(state: &RenderState) -> [bool; 4] {
    use BlendFactor::{OneMinusSrcAlpha, SrcAlpha, SrcAlphaSaturate};
    let [red, green, blue, _] = state.color_mask;
    let equation = state.blend.map(|blend| blend.color).filter(|it| !matches!(it.op, BlendOp::Min | BlendOp::Max));
    let mut factors = equation.into_iter().flat_map(|equation| [equation.source, equation.destination]);
    let reads_alpha = factors.any(|factor| matches!(factor, SrcAlpha | OneMinusSrcAlpha | SrcAlphaSaturate));
    [red, green, blue, reads_alpha && (red || green || blue)]
}

/// Looks through a batch that has been merged.
#[cold]
pub fn find(plan: &Plan, spans: &[Span], file: &File, origin: [i32; 2]) -> Option<NanOutputs> {
    let visible = visible_channels(&plan.draw.state);
    let outputs = plan.shader.fragment.outputs.iter().zip(visible).filter(|&(_, visible)| visible);
    let mut found = None;
    for span in spans {
        let (written, block) = (span.any_covered(), usize::from(span.block));
        let corner = [block % BLOCKS_ACROSS, block / BLOCKS_ACROSS].map(|blocks| (blocks * BLOCK) as i32);
        for (lane, place) in (usize::from(span.first_lane)..).zip(set_bits(span.shaded)) {
            let is_nan = outputs.clone().any(|(&output, _)| f32::from_bits(file.lane(output, lane)).is_nan());
            if is_nan && written >> place & 1 != 0 {
                let pixel =
                    [origin[0] + corner[0] + LANE_X[place], origin[1] + corner[1] + LANE_Y[place]].map(|at| at as u32);
                found = combine_nans(found, Some(NanOutputs { draw: plan.number, pixel, count: 1 }));
            }
        }
    }
    found
}
