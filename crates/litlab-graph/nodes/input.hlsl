// The Input nodes: constants, the geometry, and the scene.

//: Boolean () 0 bool Out = ${m_Value}
//: Integer () 0 float Out = ${m_Value}
//: Slider () 0 float Out = ${m_Value.x}
//: Constant () 0 float Out = ${m_constant: 3.141593 | 6.283185 | 1.618034 | 2.718282 | 1.414214}
//: Vector1 (1 float X) 0 float Out = X
//: Vector2 (1 float X; 2 float Y) 0 float2 Out = float2(X, Y)
//: Vector3 (1 float X; 2 float Y; 3 float Z) 0 float3 Out = float3(X, Y, Z)
//: Vector4 (1 float X; 2 float Y; 3 float Z; 4 float W) 0 float4 Out = float4(X, Y, Z, W)
//: Matrix2 () 0 float2x2 Out = float2x2(${m_Row0}, ${m_Row1})
//: Matrix3 () 0 float3x3 Out = float3x3(${m_Row0}, ${m_Row1}, ${m_Row2})
//: Matrix4 () 0 float4x4 Out = float4x4(${m_Row0}, ${m_Row1}, ${m_Row2}, ${m_Row3})

//: Color ()
//:     0 float4 Out = ${m_SGVersion: Node_Color | ${m_Color.mode: Node_Color | Node_HdrColor}}(${m_Color.color})

float4 Node_Color(float4 sRGB) { return IsGammaSpace() ? sRGB : float4(SRGBToLinear(sRGB.rgb), sRGB.a); }

float4 Node_HdrColor(float4 light) { return IsGammaSpace() ? float4(LinearToSRGB(light.rgb), light.a) : light; }

//: Time ()
//:     0 float Time = _TimeParameters.x
//:     1 float SineTime = _TimeParameters.y
//:     2 float CosineTime = _TimeParameters.z
//:     3 float DeltaTime = unity_DeltaTime.x
//:     4 float SmoothDelta = unity_DeltaTime.z

//: Position, WorldPos ()
//:     0 float3 Out = IN.position${m_Space=2: OS | VS | WS | TS | WS}
//: NormalVector, Normal () 0 float3 Out = IN.normal${m_Space=2: OS | VS | WS | TS | WS}
//: TangentVector () 0 float3 Out = IN.tangent${m_Space=2: OS | VS | WS | TS | WS}
//: BitangentVector () 0 float3 Out = IN.bitangent${m_Space=2: OS | VS | WS | TS | WS}
//: ViewDirection () 0 float3 Out = IN.view${m_Space=2: OS | VS | WS | TS | WS}
//: UV () 0 float4 Out = IN.uv${m_OutputChannel: 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7}
//: VertexColor () 0 float4 Out = IN.color
//: VertexID () 0 float Out = IN.vertexID
//: InstanceID () 0 float Out = Node_InstanceID()

float Node_InstanceID()
{
#if UNITY_ANY_INSTANCING_ENABLED
    return unity_InstanceID;
#else
    return 0.0;
#endif
}

//: ScreenPosition ()
//:     0 float4 Out = ${m_ScreenSpaceType: float4(IN.screenUV, 0.0, 0.0) | IN.screenRaw
//:         | float4(2.0 * IN.screenUV - 1.0, 0.0, 0.0)
//:         | float4(frac((2.0 * IN.screenUV - 1.0) * float2(_ScreenParams.x / _ScreenParams.y, 1.0)), 0.0, 0.0)
//:         | float4(IN.pixel, 0.0, 0.0)}

//: ViewVector ()
//:     _ float3 World = Node_ViewVector(IN.positionWS)
//:     0 float3 Out = ${m_Space=2: TransformWorldToObjectDir(World, false) | TransformWorldToViewDir(World) | World
//:         | length(World) * TransformWorldToTangent(World, IN.frame)}

float3 Node_ViewVector(float3 positionWS)
{
    float3 toCamera = _WorldSpaceCameraPos - positionWS, back = UNITY_MATRIX_V[2].xyz;
    return unity_OrthoParams.w == 0.0 ? toCamera : dot(toCamera, back) * back;
}

// Files from before version 4 name the matrix in `m_matrix`; later ones have -1 there.
//: TransformationMatrix ()
//:     0 float4x4 Out = UNITY_MATRIX_${m_matrix>=0: ${m_MatrixType: M | I_M | V | I_V | P | I_P | VP | I_VP}
//:         | ${m_matrix: M | V | P | VP | M | M | M | I_M}}

//: Camera ()
//:     0 float3 Position = _WorldSpaceCameraPos
//:     1 float3 Direction = -UNITY_MATRIX_V[2].xyz
//:     2 float Orthographic = unity_OrthoParams.w
//:     3 float NearPlane = _ProjectionParams.y
//:     4 float FarPlane = _ProjectionParams.z
//:     5 float ZBufferSign = _ProjectionParams.x
//:     6 float Width = unity_OrthoParams.x
//:     7 float Height = unity_OrthoParams.y
//: Screen ()
//:     0 float Width = _ScreenParams.x
//:     1 float Height = _ScreenParams.y
//: EyeIndex () 0 float Out = unity_StereoEyeIndex

//: Object ()
//:     0 float3 Position = SHADERGRAPH_OBJECT_POSITION
//:     1 float3 Scale = Node_Lengths(transpose((float3x3)UNITY_MATRIX_M))
//:     2 float3 BoundsMin = SHADERGRAPH_RENDERER_BOUNDS_MIN
//:     3 float3 BoundsMax = SHADERGRAPH_RENDERER_BOUNDS_MAX
//:     4 float3 BoundsSize = BoundsMax - BoundsMin

float3 Node_Lengths(float3x3 rows) { return float3(length(rows[0]), length(rows[1]), length(rows[2])); }

//: Fog (2 float3 Position = IN.positionOS)
//:     0 float4 Color = unity_FogColor
//:     1 float Density = Node_FogDensity(Position)

float Node_FogDensity(float3 positionOS)
{
    float4 color;
    float density;
    SHADERGRAPH_FOG(positionOS, color, density);
    return density;
}

//: SceneColor (0 float4 UV = float4(IN.screenUV, 0.0, 0.0))
//:     #define REQUIRE_OPAQUE_TEXTURE
//:     1 float3 Out = SHADERGRAPH_SAMPLE_SCENE_COLOR(UV.xy)

//: SceneDepth (0 float4 UV = float4(IN.screenUV, 0.0, 0.0))
//:     #define REQUIRE_DEPTH_TEXTURE
//:     _ float Raw = SHADERGRAPH_SAMPLE_SCENE_DEPTH(UV.xy)
//:     1 float Out = ${m_DepthSamplingMode: Linear01Depth(Raw, _ZBufferParams) | Raw
//:         | Node_EyeDepth(Raw, UV.xy, unity_OrthoParams.w == 1.0)}

// The short formula holds only in perspective; the way through world space always does.
float Node_EyeDepth(float raw, float2 uv, bool throughWorld)
{
    if (!throughWorld) return LinearEyeDepth(raw, _ZBufferParams);
    return LinearEyeDepth(ComputeWorldSpacePosition(uv, raw, UNITY_MATRIX_I_VP), UNITY_MATRIX_V);
}

// As in Unity, two modes measure from the world's origin, where only HDRP has its camera, and one drops z.
//: SceneDepthDifference, HDSceneDepthDifference
//:     (1 float2 SceneUV = IN.screenUV; 2 float3 PositionWS = IN.positionWS)
//:     #define REQUIRE_DEPTH_TEXTURE
//:     _ float Raw = SHADERGRAPH_SAMPLE_SCENE_DEPTH(SceneUV)
//:     0 float Out = ${m_DepthSamplingMode: Linear01Depth(Raw, _ZBufferParams)
//:             - (length(PositionWS.xy) - _ProjectionParams.y) / (_ProjectionParams.z - _ProjectionParams.y)
//:         | ComputeNormalizedDeviceCoordinatesWithZ(PositionWS, UNITY_MATRIX_VP).z - Raw
//:         | Node_EyeDepth(Raw, SceneUV, unity_OrthoParams.w == 0.0) - length(PositionWS)}

//: UniversalSampleBuffer (0 float4 UV = float4(IN.screenUV, 0.0, 0.0))
//:     2 ${m_BufferType: float3 Out = SHADERGRAPH_SAMPLE_SCENE_NORMAL(UV.xy) | ?motion vectors
//:         | float4 Out = Node_BlitSource(UV.xy)}

TEXTURE2D_X(_BlitTexture);
float4 Node_BlitSource(float2 uv) { return LOAD_TEXTURE2D_X_LOD(_BlitTexture, uint2(uv * _ScreenSize.xy), 0); }

//: Ambient ()
//:     0 float3 Sky = SHADERGRAPH_AMBIENT_SKY.rgb
//:     1 float3 Equator = SHADERGRAPH_AMBIENT_EQUATOR.rgb
//:     2 float3 Ground = SHADERGRAPH_AMBIENT_GROUND.rgb
//: MainLightDirection () 0 float3 Direction = SHADERGRAPH_MAIN_LIGHT_DIRECTION()
//: ReflectionProbe (0 float3 ViewDir = IN.viewOS; 1 float3 Normal = IN.normalOS; 2 float LOD)
//:     3 float3 Out = SHADERGRAPH_REFLECTION_PROBE(ViewDir, Normal, LOD)
//: BakedGI, LightProbe (2 float3 Position = IN.positionWS; 0 float3 Normal = IN.normalWS;
//:         3 float2 StaticUV = IN.uv1.xy; 4 float2 DynamicUV = IN.uv2.xy)
//:     1 float3 Out = SHADERGRAPH_BAKED_GI(Position, Normal, ${project>=1500: | (uint2)IN.pixel,} StaticUV, DynamicUV,
//:         ${m_ApplyScaling=1: false | true})

//: DielectricSpecular ()
//:     _ float Index = ${m_Material.indexOfRefraction=1}
//:     0 float Out = ${m_Material.type: lerp(0.034, 0.048, ${m_Material.range}) | 0.03 | 0.02 | 0.018 | 0.04
//:         | (Index - 1.0) * (Index - 1.0) / ((Index + 1.0) * (Index + 1.0))}
//: MetalReflectance ()
//:     0 float3 Out = float3(${m_Material: 0.56, 0.57, 0.58 | 0.972, 0.96, 0.915 | 0.913, 0.921, 0.925
//:         | 1.0, 0.766, 0.336 | 0.955, 0.637, 0.538 | 0.55, 0.556, 0.554 | 0.66, 0.609, 0.526 | 0.542, 0.497, 0.449
//:         | 0.662, 0.655, 0.634 | 0.672, 0.637, 0.585})

//: Blackbody (0 float Temperature = 512.0) 1 float3 Out = Node_Blackbody(Temperature)

float3 Node_Blackbody(float kelvin)
{
    float falling = rsqrt(kelvin) / kelvin, rising = log(kelvin);
    float green = kelvin > 6500.0 ? 184.0 + 35200000.0 * falling : 100.04 * rising - 623.6;
    return saturate(float3(148.0 + 56100000.0 * falling, green, 194.18 * rising - 1448.6) / 255.0) * min(kelvin / 1000.0, 1.0);
}

// Version 0 takes the keys for sRGB, and version 1 for linear.
//: SampleGradient (0 gradient Keys; 1 float Time)
//:     2 float4 Out = ${m_SGVersion: Node_Color | Node_HdrColor}(Node_SampleGradient(Keys, Time))

float Node_KeyShare(Gradient keys, float time, float before, float after)
{
    float share = saturate((time - before) / (after - before));
    return keys.type == 1 ? step(0.01, share) : share;
}

float4 Node_SampleGradient(Gradient keys, float time)
{
    float4 blend = float4(Node_GradientSpace(keys, keys.colors[0].rgb), keys.alphas[0].x);
    [unroll] for (int key = 1; key < 8; key++)
    {
        if (key < keys.colorsLength)
            blend.rgb = lerp(blend.rgb, Node_GradientSpace(keys, keys.colors[key].rgb),
                Node_KeyShare(keys, time, keys.colors[key - 1].w, keys.colors[key].w));
        if (key < keys.alphasLength)
            blend.a = lerp(blend.a, keys.alphas[key].x, Node_KeyShare(keys, time, keys.alphas[key - 1].y, keys.alphas[key].y));
    }
    return ${project<1700: keys.type == 2 ? float4(OklabToLinear(blend.rgb), blend.a) : blend | blend};
}

float3 Node_GradientSpace(Gradient keys, float3 color) { return ${project<1700: keys.type == 2 ? LinearToOklab(color) : color | color}; }
