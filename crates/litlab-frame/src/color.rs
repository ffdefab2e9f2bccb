//! The sRGB curve and 8-bit quantisation, with the same bits on every platform.

pub fn srgb_to_linear(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { libm::powf((encoded + 0.055) / 1.055, 2.4) }
}

pub fn linear_to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055 }
}

/// Clamps to 0..1 and rounds to the nearest level; NaN becomes 0.
pub fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

pub fn from_byte(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

/// As [`to_byte`], with 16 bits.
pub fn to_short(value: f32) -> u16 {
    (value * 65_535.0 + 0.5) as u16
}

pub fn from_short(short: u16) -> f32 {
    f32::from(short) / 65_535.0
}
