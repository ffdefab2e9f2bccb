// The Utility nodes. A Boolean is a float, as in Unity.

//: All (0 floatN In) 1 bool Out = all(In)
//: Any (0 floatN In) 1 bool Out = any(In)
//: And (0 bool A; 1 bool B) 2 bool Out = A && B
//: Or (0 bool A; 1 bool B) 2 bool Out = A || B
//: Not (0 bool In) 1 bool Out = !In
//: Nand (0 bool A; 1 bool B) 2 bool Out = ${project<1400: !(A && B) | !A && !B}
//: Branch (0 bool Predicate; 1 floatN True = 1.0; 2 floatN False) 3 floatN Out = Predicate ? True : False
//: Comparison (0 float A; 1 float B) 2 bool Out = A ${m_ComparisonType: == | != | < | <= | > | >=} B
//: IsFrontFace () 0 bool Out = IN.isFront
//: IsInfinite (0 float In) 1 bool Out = isinf(In)
//: IsNan (0 float In) 1 bool Out = isnan(In)
//: Preview (0 floatN In) 1 floatN Out = In
