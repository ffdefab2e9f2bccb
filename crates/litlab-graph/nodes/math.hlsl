// The Math nodes that work on each component alone. `src/library/mod.rs` explains the lines that start with `//:`.

//: Add (0 floatN A; 1 floatN B) 2 floatN Out = A + B
//: Subtract (0 floatN A = 1.0; 1 floatN B = 1.0) 2 floatN Out = A - B
//: Divide (0 floatN A; 1 floatN B = 2.0) 2 floatN Out = A / B
//: Power (0 floatN A; 1 floatN B = 2.0) 2 floatN Out = pow(A, B)
//: SquareRoot (0 floatN In) 1 floatN Out = sqrt(In)

//: Absolute (0 floatN In) 1 floatN Out = abs(In)
//: Exponential (0 floatN In) 1 floatN Out = ${m_ExponentialBase: exp | exp2}(In)
//: Log (0 floatN In = 1.0) 1 floatN Out = ${m_LogBase: log | log2 | log10}(In)
//: Modulo (0 floatN A; 1 floatN B = 1.0) 2 floatN Out = fmod(A, B)
//: Negate (0 floatN In) 1 floatN Out = -1.0 * In
//: Posterize (0 floatN In; 1 floatN Steps = 4.0) 2 floatN Out = floor(In * Steps) / Steps
//: Reciprocal (0 floatN In = 1.0) 1 floatN Out = ${m_ReciprocalMethod: 1.0 / In | rcp(In)}
//: ReciprocalSquareRoot (0 floatN In = 1.0) 1 floatN Out = rsqrt(In)

//: DDX (0 floatN In) 1 floatN Out = ddx(In)
//: DDY (0 floatN In) 1 floatN Out = ddy(In)
//: DDXY (0 floatN In) 1 floatN Out = fwidth(In)

//: InverseLerp (0 floatN A; 1 floatN B = 1.0; 2 floatN T) 3 floatN Out = (T - A) / (B - A)
//: Lerp (0 floatN A; 1 floatN B = 1.0; 2 floatN T) 3 floatN Out = lerp(A, B, T)
//: Smoothstep (0 floatN Edge1; 1 floatN Edge2 = 1.0; 2 floatN In) 3 floatN Out = smoothstep(Edge1, Edge2, In)

//: Clamp (0 floatN In; 1 floatN Min; 2 floatN Max = 1.0) 3 floatN Out = clamp(In, Min, Max)
//: Fraction (0 floatN In) 1 floatN Out = frac(In)
//: Maximum (0 floatN A; 1 floatN B) 2 floatN Out = max(A, B)
//: Minimum (0 floatN A; 1 floatN B = 1.0) 2 floatN Out = min(A, B)
//: OneMinus (0 floatN In = 1.0) 1 floatN Out = 1.0 - In
//: Saturate (0 floatN In) 1 floatN Out = saturate(In)

//: RandomRange (0 float2 Seed; 1 float Min; 2 float Max = 1.0)
//:     3 float Out = lerp(Min, Max, Node_SineHash(dot(Seed, float2(12.9898, 78.233))))

float Node_SineHash(float angle) { return frac(43758.5453 * sin(angle)); }

//: Remap (0 floatN In = -1.0; 1 float2 From = float2(-1.0, 1.0); 2 float2 To = float2(0.0, 1.0))
//:     3 floatN Out = Node_Remap(In, From, To)

floatN Node_Remap(floatN value, float2 from, float2 to)
{
    return (value - from.x) * (to.y - to.x) / (from.y - from.x) + to.x;
}

//: Ceiling (0 floatN In) 1 floatN Out = ceil(In)
//: Floor (0 floatN In) 1 floatN Out = floor(In)
//: Round (0 floatN In) 1 floatN Out = round(In)
//: Sign (0 floatN In) 1 floatN Out = sign(In)
//: Step (0 floatN Edge = 1.0; 1 floatN In) 2 floatN Out = step(Edge, In)
//: Truncate (0 floatN In) 1 floatN Out = trunc(In)

//: Sine (0 floatN In) 1 floatN Out = sin(In)
//: Cosine (0 floatN In) 1 floatN Out = cos(In)
//: Tangent (0 floatN In) 1 floatN Out = tan(In)
//: Arcsine (0 floatN In) 1 floatN Out = asin(In)
//: Arccosine (0 floatN In = 1.0) 1 floatN Out = acos(In)
//: Arctangent (0 floatN In) 1 floatN Out = atan(In)
//: Arctangent2 (0 floatN A; 1 floatN B) 2 floatN Out = atan2(A, B)
//: HyperbolicSine (0 floatN In) 1 floatN Out = sinh(In)
//: HyperbolicTangent (0 floatN In) 1 floatN Out = tanh(In)
//: DegreesToRadians (0 floatN In) 1 floatN Out = radians(In)
//: RadiansToDegrees (0 floatN In) 1 floatN Out = degrees(In)

// Before version 16, Unity's own node has a slip of the pen.
//: HyperbolicCosine (0 floatN In) 1 floatN Out = ${project<1600: cosh | sinh}(In)

//: SawtoothWave (0 floatN In) 1 floatN Out = 2.0 * (In - floor(In + 0.5))
//: SquareWave (0 floatN In) 1 floatN Out = 1.0 - 2.0 * round(frac(In))
//: TriangleWave (0 floatN In) 1 floatN Out = 4.0 * abs(In - floor(In + 0.5)) - 1.0

// Version 0 of the node works on the first component only.
//: NoiseSineWave (0 floatN In; 1 float2 MinMax = float2(-0.5, 0.5))
//:     2 floatN Out = Node_NoiseSineWave(${m_SGVersion: (floatN)(float)In | In}, MinMax)

floatN Node_NoiseSineWave(floatN angle, float2 range)
{
    floatN wave = sin(angle);
    return wave + lerp(range.x, range.y, frac(43758.5453 * sin((wave - sin(angle + 1.0)) * (12.9898 + 78.233))));
}
