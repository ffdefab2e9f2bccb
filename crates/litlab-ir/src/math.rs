//! Transcendental functions that give the same bits on every machine.

pub fn exp2(x: f32) -> f32 {
    libm::exp2f(x)
}

pub fn log2(x: f32) -> f32 {
    libm::log2f(x)
}

pub fn sin(x: f32) -> f32 {
    libm::sinf(x)
}

pub fn cos(x: f32) -> f32 {
    libm::cosf(x)
}
