//! Texture instructions.

use litlab_ir::{Dimension, Extent, Sample, SampleMode, TextureId, UnaryOp, Value};
use wgpu::naga::{
    AddressSpace, BinaryOperator as Op, Expression, ImageClass, ImageDimension, ImageQuery, Literal, MathFunction,
    SampleLevel, Scalar, ScalarKind, SwizzleComponent, TypeInner,
};

use super::function::{Expr, Operand};
use super::{Lowering, SlotUse, TEXTURE_GROUP, operations};

#[derive(Clone, Copy)]
pub struct BoundTexture {
    image: Expr,
    sampler: Expr,
    dimension: Dimension,
    used: SlotUse,
}

impl BoundTexture {
    /// How many coordinates it has, besides an array's layer.
    fn axes(self) -> usize {
        if matches!(self.dimension, Dimension::D2 | Dimension::D2Array) { 2 } else { 3 }
    }
}

impl Lowering<'_> {
    /// `first_slot` is this stage's first in [`super::Variant::slots`].
    pub fn declare_textures(&mut self, first_slot: usize) {
        for (slot, index) in self.stage.textures.iter().zip(first_slot..) {
            let used = self.variant.slots[index];
            let dim = match slot.dimension {
                Dimension::D2 | Dimension::D2Array => ImageDimension::D2,
                Dimension::D3 => ImageDimension::D3,
                Dimension::Cube => ImageDimension::Cube,
            };
            let color = ImageClass::Sampled { kind: ScalarKind::Float, multi: false };
            let class = if used.depth { ImageClass::Depth { multi: false } } else { color };
            let image = TypeInner::Image { dim, arrayed: slot.dimension == Dimension::D2Array, class };
            let mut declare = |binding, inner| {
                let ty = self.code.ty(inner);
                self.code.global(AddressSpace::Handle, TEXTURE_GROUP, binding, ty)
            };
            let image = declare(used.texture, image);
            let sampler = match self.places.textures.iter().find(|earlier| earlier.used.sampler == used.sampler) {
                Some(earlier) => earlier.sampler,
                None => declare(used.sampler, TypeInner::Sampler { comparison: slot.comparison }),
            };
            self.places.textures.push(BoundTexture { image, sampler, dimension: slot.dimension, used });
        }
    }

    /// Gives a `vec4<f32>`.
    pub fn sample(&mut self, sample: &Sample) -> Expr {
        let texture = self.places.textures[sample.texture.index()];
        match sample.mode {
            SampleMode::Fetch(level) => self.fetch(texture, sample, level),
            // A depth texture has only red to gather.
            SampleMode::Gather(channel @ 1..) if texture.used.depth && sample.reference.is_none() => {
                self.splat(if channel == 3 { 1.0 } else { 0.0 })
            }
            _ => self.filter(texture, sample),
        }
    }

    fn filter(&mut self, texture: BoundTexture, sample: &Sample) -> Expr {
        let gather = match sample.mode {
            SampleMode::Gather(_) if texture.used.depth => Some(SwizzleComponent::X),
            SampleMode::Gather(channel) => Some(SwizzleComponent::from_index(channel.into())),
            _ => None,
        };
        let depth_ref = sample.reference.map(|reference| self.value(reference));
        let expression = Expression::ImageSample {
            image: texture.image,
            sampler: texture.sampler,
            gather,
            coordinate: self.coordinate(texture, sample),
            array_index: sample.coordinates.get(texture.axes()).map(|&layer| self.layer(texture, layer)),
            offset: self.offset(texture, sample),
            level: self.level(texture, sample),
            depth_ref,
            clamp_to_edge: false,
        };
        let sampled = self.code.emit(expression);
        let Some(reference) = depth_ref else {
            return if gather.is_none() { self.widen(texture, sampled) } else { sampled };
        };
        let compared = if gather.is_none() { self.splat(sampled) } else { sampled };
        // Against a texture of 16-bit depths, a negative reference would be clamped to 0, and pass.
        let (possible, zero) = (self.code.binary(reference, Op::GreaterEqual, 0.0), self.splat(0.0));
        self.code.select(possible, compared, zero)
    }

    fn coordinate(&mut self, texture: BoundTexture, sample: &Sample) -> Expr {
        let axes = sample.coordinates.iter().zip(texture.used.mirror_once).take(texture.axes());
        let components = axes.map(|(&value, mirror_once)| {
            let value = self.value(value);
            if mirror_once { self.code.math(MathFunction::Abs, value) } else { value }
        });
        let components = components.collect();
        self.code.vector(Scalar::F32, components)
    }

    fn layer(&mut self, texture: BoundTexture, layer: Value) -> Expr {
        let layer = self.value(layer);
        let rounded = self.code.math(MathFunction::Round, layer);
        let index = operations::unary(&mut self.code, UnaryOp::FloatToUnsigned, rounded);
        let layers = self.query(texture, ImageQuery::NumLayers);
        let last = self.code.binary(layers, Op::Subtract, 1);
        self.code.math2(MathFunction::Min, index, last)
    }

    fn offset(&mut self, texture: BoundTexture, sample: &Sample) -> Option<Expr> {
        (sample.offset != [0; 3] && texture.dimension != Dimension::Cube).then(|| {
            let literal = |&texels: &i8| self.code.emit(Expression::Literal(Literal::I32(texels.into())));
            let components = sample.offset[..texture.axes()].iter().map(literal).collect();
            self.code.vector(Scalar::I32, components)
        })
    }

    fn level(&mut self, texture: BoundTexture, sample: &Sample) -> SampleLevel {
        let coordinates = &sample.coordinates[..texture.axes()];
        match &sample.mode {
            SampleMode::Fetch(_) | SampleMode::Gather(_) => SampleLevel::Zero,
            // Only level 0 of a depth texture is ever read. naga's HLSL for `Zero` is valid only with a comparison.
            _ if texture.used.depth && sample.reference.is_some() => SampleLevel::Zero,
            _ if texture.used.depth => SampleLevel::Exact(self.code.emit(Expression::Literal(Literal::I32(0)))),
            SampleMode::Implicit => self.gradients(coordinates, None).unwrap_or(SampleLevel::Auto),
            &SampleMode::Bias(bias) => {
                let bias = self.value(bias);
                self.gradients(coordinates, Some(bias)).unwrap_or(SampleLevel::Bias(bias))
            }
            &SampleMode::Level(level) => SampleLevel::Exact(self.value(level)),
            SampleMode::Gradient(x, y) => {
                let [x, y] = [x, y].map(|gradient| {
                    let components = gradient.iter().map(|&value| self.value(value)).collect();
                    self.code.vector(Scalar::F32, components)
                });
                SampleLevel::Gradient { x, y }
            }
        }
    }

    fn fetch(&mut self, texture: BoundTexture, sample: &Sample, level: Value) -> Expr {
        let (mut inside, level) = self.checked_level(texture, level);
        let mut indices = Vec::new();
        for (axis, &index) in sample.coordinates.iter().enumerate() {
            let offset = if axis < texture.axes() { i32::from(sample.offset[axis]) } else { 0 };
            let index = self.value(index);
            let (index, len) = (self.code.binary(index, Op::Add, offset as u32), self.extent(texture, axis, level));
            let (on_axis, index) = self.checked_index(index, len);
            inside = self.code.binary(inside, Op::LogicalAnd, on_axis);
            indices.push(index);
        }
        let array_index = indices.split_off(texture.axes()).pop();
        let coordinate = self.code.vector(Scalar::U32, indices);
        let (image, level) = (texture.image, Some(level));
        let loaded = self.code.emit(Expression::ImageLoad { image, coordinate, array_index, sample: None, level });
        let (texel, zero) = (self.widen(texture, loaded), self.splat(0.0));
        self.code.select(inside, texel, zero)
    }

    pub fn texture_size(&mut self, texture: TextureId, extent: Extent, level: Value) -> Expr {
        let texture = self.places.textures[texture.index()];
        let axis = match extent {
            Extent::Width => 0,
            Extent::Height => 1,
            Extent::Depth => 2,
            Extent::Levels => return self.query(texture, ImageQuery::NumLevels),
        };
        let (exists, level) = self.checked_level(texture, level);
        let size = self.extent(texture, axis, level);
        self.code.select(exists, size, 0)
    }

    fn checked_level(&mut self, texture: BoundTexture, level: Value) -> (Expr, Expr) {
        let (level, levels) = (self.value(level), self.query(texture, ImageQuery::NumLevels));
        self.checked_index(level, levels)
    }

    fn extent(&mut self, texture: BoundTexture, axis: usize, level: Expr) -> Expr {
        match (axis, texture.dimension) {
            (2, Dimension::D2) => 1.expr(&mut self.code),
            (2, Dimension::Cube) => 6.expr(&mut self.code),
            (2, Dimension::D2Array) => self.query(texture, ImageQuery::NumLayers),
            _ => {
                // Older lavapipe would measure a whole group of pixels at the level of the first.
                let size = self.query(texture, ImageQuery::Size { level: None });
                let largest = self.code.component(size, axis as u32);
                let halved = self.code.binary(largest, Op::ShiftRight, level);
                self.code.math2(MathFunction::Max, halved, 1)
            }
        }
    }

    fn query(&mut self, texture: BoundTexture, query: ImageQuery) -> Expr {
        self.code.emit(Expression::ImageQuery { image: texture.image, query })
    }

    fn splat(&mut self, value: impl Operand) -> Expr {
        let value = value.expr(&mut self.code);
        self.code.vector(Scalar::F32, vec![value; 4])
    }

    /// A depth texture gives one number, which becomes (depth, 0, 0, 1).
    fn widen(&mut self, texture: BoundTexture, texel: Expr) -> Expr {
        if !texture.used.depth {
            return texel;
        }
        let [zero, one] = [0.0, 1.0].map(|value: f32| value.expr(&mut self.code));
        self.code.vector(Scalar::F32, vec![texel, zero, zero, one])
    }
}
