//! Applying the keys of post-processing.

use crate::file::document::*;
use crate::file::key::{Allowed, Key};
use crate::file::set;
use crate::{Bloom, ColorAdjustments, PostProcessing, Result, Vignette};

const PERCENT: Allowed = Allowed::Between(-100.0, 100.0);
/// What a half float holds.
const LIGHT: Allowed = Allowed::Between(0.0, 65504.0);

pub(super) fn apply(mut post: PostProcessing, table: &PostTable, key: Key) -> Result<Option<PostProcessing>> {
    set(&mut post.tonemapping, table.tonemapping);
    set(&mut post.hdr_grading, table.hdr_grading);
    if let Some(table) = &table.bloom {
        bloom(&mut post.bloom, table, key.field("bloom"))?;
    }
    if let Some(table) = &table.vignette {
        vignette(&mut post.vignette, table, key.field("vignette"))?;
    }
    if let Some(table) = &table.adjustments {
        adjustments(&mut post.adjustments, table, key.field("adjustments"))?;
    }
    if let Some(table) = &table.white_balance {
        let key = key.field("white_balance");
        set(&mut post.white_balance.temperature, key.number("temperature", table.temperature, PERCENT)?);
        set(&mut post.white_balance.tint, key.number("tint", table.tint, PERCENT)?);
    }
    Ok(table.enabled.unwrap_or(true).then_some(post))
}

fn bloom(bloom: &mut Bloom, table: &BloomTable, key: Key) -> Result<()> {
    set(&mut bloom.intensity, key.number("intensity", table.intensity, LIGHT)?);
    set(&mut bloom.threshold, key.number("threshold", table.threshold, LIGHT)?);
    set(&mut bloom.scatter, key.number("scatter", table.scatter, Allowed::FRACTION)?);
    set(&mut bloom.clamp, key.number("clamp", table.clamp, LIGHT)?);
    set(&mut bloom.tint, table.tint);
    set(&mut bloom.high_quality, table.high_quality);
    set(&mut bloom.quarter_size, table.quarter_size);
    set(&mut bloom.max_levels, key.byte("max_levels", table.max_levels, 1, 16)?);
    set(&mut bloom.skipped_levels, key.byte("skipped_levels", table.skipped_levels, 0, 16)?);
    Ok(())
}

fn vignette(vignette: &mut Vignette, table: &VignetteTable, key: Key) -> Result<()> {
    set(&mut vignette.intensity, key.number("intensity", table.intensity, Allowed::FRACTION)?);
    set(&mut vignette.smoothness, key.number("smoothness", table.smoothness, Allowed::Between(0.01, 1.0))?);
    set(&mut vignette.color, table.color);
    set(&mut vignette.center, key.vector("center", table.center.as_ref())?);
    set(&mut vignette.rounded, table.rounded);
    Ok(())
}

fn adjustments(adjustments: &mut ColorAdjustments, table: &AdjustmentsTable, key: Key) -> Result<()> {
    set(&mut adjustments.exposure, key.number("exposure", table.exposure, Allowed::Between(-32.0, 32.0))?);
    set(&mut adjustments.contrast, key.number("contrast", table.contrast, PERCENT)?);
    set(&mut adjustments.filter, table.filter);
    set(&mut adjustments.hue_shift, key.number("hue_shift", table.hue_shift, Allowed::Between(-180.0, 180.0))?);
    set(&mut adjustments.saturation, key.number("saturation", table.saturation, PERCENT)?);
    Ok(())
}
