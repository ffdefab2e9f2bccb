//! The table of the methods of textures, buffers and streams.

use super::Signature;
use crate::ObjectKind;

macro_rules! methods {
    ($($name:ident { $($applies:ident $signature:literal)+ })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Method {
            $($name,)*
        }

        impl Method {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// Its signatures on one kind of object; none if that lacks the method. A `?` marks an optional parameter.
            pub fn signatures(self, object: ObjectKind) -> Vec<&'static str> {
                let all: &[(bool, &str)] = match self {
                    $(Self::$name => &[$(($applies(object), $signature)),+],)*
                };
                all.iter().filter(|(applies, _)| *applies).map(|&(_, signature)| signature).collect()
            }
        }
    };
}

methods! {
    Sample { filtered "Element Sample(SamplerState s, Coordinates at, Offset offset?, float lowest?, out uint status?)" }
    SampleBias {
        filtered "Element SampleBias(SamplerState s, Coordinates at, float bias, Offset offset?, float lowest?)"
    }
    SampleLevel {
        filtered "Element SampleLevel(SamplerState s, Coordinates at, float level, Offset offset?, out uint status?)"
    }
    SampleGrad {
        filtered "Element SampleGrad(SamplerState s, Coordinates at, Direction ddx, Direction ddy, Offset offset?)"
    }
    SampleCmp { filtered "float SampleCmp(SamplerComparisonState s, Coordinates at, float depth, Offset offset?)" }
    SampleCmpLevelZero {
        filtered "float SampleCmpLevelZero(SamplerComparisonState s, Coordinates at, float depth, Offset offset?)"
    }
    Gather { gathered "Element4 Gather(SamplerState s, Coordinates at, Offset offset?, out uint status?)" }
    GatherRed {
        gathered "Element4 GatherRed(SamplerState s, Coordinates at, Offset offset?)"
        gathered "Element4 GatherRed(SamplerState s, Coordinates at, Offset x, Offset y, Offset z, Offset w)"
    }
    GatherGreen {
        gathered "Element4 GatherGreen(SamplerState s, Coordinates at, Offset offset?)"
        gathered "Element4 GatherGreen(SamplerState s, Coordinates at, Offset x, Offset y, Offset z, Offset w)"
    }
    GatherBlue {
        gathered "Element4 GatherBlue(SamplerState s, Coordinates at, Offset offset?)"
        gathered "Element4 GatherBlue(SamplerState s, Coordinates at, Offset x, Offset y, Offset z, Offset w)"
    }
    GatherAlpha {
        gathered "Element4 GatherAlpha(SamplerState s, Coordinates at, Offset offset?)"
        gathered "Element4 GatherAlpha(SamplerState s, Coordinates at, Offset x, Offset y, Offset z, Offset w)"
    }
    GatherCmp { gathered "float4 GatherCmp(SamplerComparisonState s, Coordinates at, float depth, Offset offset?)" }
    GatherCmpRed {
        gathered "float4 GatherCmpRed(SamplerComparisonState s, Coordinates at, float depth, Offset offset?)"
        gathered "float4 GatherCmpRed(SamplerComparisonState s, Coordinates at, float depth, Offset x, Offset y, Offset z, Offset w)"
    }
    GatherCmpGreen {
        gathered "float4 GatherCmpGreen(SamplerComparisonState s, Coordinates at, float depth, Offset offset?)"
        gathered "float4 GatherCmpGreen(SamplerComparisonState s, Coordinates at, float depth, Offset x, Offset y, Offset z, Offset w)"
    }
    GatherCmpBlue {
        gathered "float4 GatherCmpBlue(SamplerComparisonState s, Coordinates at, float depth, Offset offset?)"
        gathered "float4 GatherCmpBlue(SamplerComparisonState s, Coordinates at, float depth, Offset x, Offset y, Offset z, Offset w)"
    }
    GatherCmpAlpha {
        gathered "float4 GatherCmpAlpha(SamplerComparisonState s, Coordinates at, float depth, Offset offset?)"
        gathered "float4 GatherCmpAlpha(SamplerComparisonState s, Coordinates at, float depth, Offset x, Offset y, Offset z, Offset w)"
    }
    CalculateLevelOfDetail { filtered "float CalculateLevelOfDetail(SamplerState s, Direction at)" }
    CalculateLevelOfDetailUnclamped { filtered "float CalculateLevelOfDetailUnclamped(SamplerState s, Direction at)" }
    GetSamplePosition { multisampled "float2 GetSamplePosition(int index)" }
    GetDimensions {
        sized "void GetDimensions(out Sizes size)"
        filtered "void GetDimensions(uint level, out Sizes size, out uint levels)"
    }
    Load {
        fetched "Element Load(Address at, Offset offset?, out uint status?)"
        multisampled "Element Load(Address at, int index, Offset offset?)"
        indexed "Element Load(Address at)"
        raw "uint Load(uint address)"
    }
    Load2 { raw "uint2 Load2(uint address)" }
    Load3 { raw "uint3 Load3(uint address)" }
    Load4 { raw "uint4 Load4(uint address)" }
    Store { writable_raw "void Store(uint address, uint value)" }
    Store2 { writable_raw "void Store2(uint address, uint2 value)" }
    Store3 { writable_raw "void Store3(uint address, uint3 value)" }
    Store4 { writable_raw "void Store4(uint address, uint4 value)" }
    InterlockedAdd { writable_raw "void InterlockedAdd(uint address, uint value, out uint old?)" }
    InterlockedAnd { writable_raw "void InterlockedAnd(uint address, uint value, out uint old?)" }
    InterlockedExchange { writable_raw "void InterlockedExchange(uint address, uint value, out uint old)" }
    InterlockedMax { writable_raw "void InterlockedMax(uint address, uint value, out uint old?)" }
    InterlockedMin { writable_raw "void InterlockedMin(uint address, uint value, out uint old?)" }
    InterlockedOr { writable_raw "void InterlockedOr(uint address, uint value, out uint old?)" }
    InterlockedXor { writable_raw "void InterlockedXor(uint address, uint value, out uint old?)" }
    InterlockedCompareStore { writable_raw "void InterlockedCompareStore(uint address, uint compare, uint value)" }
    InterlockedCompareExchange {
        writable_raw "void InterlockedCompareExchange(uint address, uint compare, uint value, out uint old)"
    }
    IncrementCounter { counted "uint IncrementCounter()" }
    DecrementCounter { counted "uint DecrementCounter()" }
    Append { appended "void Append(Element value)" }
    Consume { consumed "Element Consume()" }
    RestartStrip { stream "void RestartStrip()" }
}

impl Method {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|method| method.name() == name)
    }

    /// With `Sizes` spelled out.
    pub(crate) fn parsed_signatures(self, object: ObjectKind) -> Vec<Signature> {
        let sizes = vec!["out uint size"; size_count(object)].join(", ");
        self.signatures(object).iter().map(|text| Signature::parse(&text.replace("out Sizes size", &sizes))).collect()
    }

    /// Whether it looks at neighbouring pixels, as only a fragment stage can.
    pub fn needs_derivatives(self) -> bool {
        use Method::*;
        matches!(self, Sample | SampleBias | SampleCmp | CalculateLevelOfDetail | CalculateLevelOfDetailUnclamped)
    }
}

/// How many sizes `GetDimensions` gives, mip levels aside.
pub(crate) fn size_count(object: ObjectKind) -> usize {
    use ObjectKind::*;
    match object {
        Texture(shape) | RwTexture(shape) => {
            usize::from(shape.coordinates()) + usize::from(shape.is_multisampled()) - usize::from(shape.is_cube())
        }
        Buffer | RwBuffer | ByteAddressBuffer | RwByteAddressBuffer => 1,
        StructuredBuffer | RwStructuredBuffer | AppendStructuredBuffer | ConsumeStructuredBuffer => 2,
        _ => 0,
    }
}

fn sized(object: ObjectKind) -> bool {
    size_count(object) > 0
}

fn filtered(object: ObjectKind) -> bool {
    matches!(object, ObjectKind::Texture(shape) if !shape.is_multisampled())
}

fn gathered(object: ObjectKind) -> bool {
    filtered(object) && matches!(object, ObjectKind::Texture(shape) if shape.axes() == 2 || shape.is_cube())
}

fn fetched(object: ObjectKind) -> bool {
    filtered(object) && matches!(object, ObjectKind::Texture(shape) if !shape.is_cube())
}

fn multisampled(object: ObjectKind) -> bool {
    matches!(object, ObjectKind::Texture(shape) if shape.is_multisampled())
}

fn indexed(object: ObjectKind) -> bool {
    use ObjectKind::*;
    matches!(object, RwTexture(_) | Buffer | RwBuffer | StructuredBuffer | RwStructuredBuffer)
}

fn raw(object: ObjectKind) -> bool {
    object == ObjectKind::ByteAddressBuffer || writable_raw(object)
}

fn writable_raw(object: ObjectKind) -> bool {
    object == ObjectKind::RwByteAddressBuffer
}

fn counted(object: ObjectKind) -> bool {
    object == ObjectKind::RwStructuredBuffer
}

fn appended(object: ObjectKind) -> bool {
    object == ObjectKind::AppendStructuredBuffer || stream(object)
}

fn consumed(object: ObjectKind) -> bool {
    object == ObjectKind::ConsumeStructuredBuffer
}

fn stream(object: ObjectKind) -> bool {
    object.is_stream()
}
