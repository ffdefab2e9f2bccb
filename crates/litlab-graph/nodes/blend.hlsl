// The Blend node. Several of its modes swap the roles that paint programs give to the two layers.

//: Blend (0 floatN Base; 1 floatN Top; 3 float Opacity = 1.0)
//:     2 floatN Out = lerp(Base, ${m_BlendMode=15: Node_Burn(Base, Top) | min(Base, Top) | abs(Base - Top)
//:         | Node_Dodge(Base, Top) | Base / (Top + 1e-12) | Node_Exclusion(Base, Top) | Node_Overlay(Top, Base)
//:         | step(1.0 - Base, Top) | max(Base, Top) | Base + Top - 1.0 | Base + Top | Node_LinearLight(Base, Top)
//:         | 2.0 * Base + Top - 1.0 | Base * Top | 1.0 - abs(1.0 - Top - Base) | Node_Overlay(Base, Top)
//:         | Node_PinLight(Base, Top) | Node_Screen(Base, Top) | Node_SoftLight(Base, Top) | Base - Top
//:         | Node_VividLight(Base, Top) | Top}, Opacity)

floatN Node_Burn(floatN base, floatN top) { return 1.0 + (top - 1.0) / (base + 1e-12); }

floatN Node_Dodge(floatN base, floatN top) { return base / (1.0 - clamp(top, 0.000001, 0.999999)); }

floatN Node_Exclusion(floatN base, floatN top) { return lerp(base, 1.0 - base, top); }

floatN Node_Screen(floatN base, floatN top) { return base + top - base * top; }

floatN Node_Overlay(floatN base, floatN top) { return base > 0.5 ? Node_Screen(2.0 * base - 1.0, top) : 2.0 * base * top; }

floatN Node_LinearLight(floatN base, floatN top)
{
    floatN sum = base + 2.0 * top - 1.0;
    return top < 0.5 ? max(sum, 0.0) : min(sum, 1.0);
}

floatN Node_PinLight(floatN base, floatN top) { return top < 0.5 ? min(top, 2.0 * base) : max(top, 2.0 * base - 1.0); }

floatN Node_SoftLight(floatN base, floatN top)
{
    return base + (2.0 * top - 1.0) * (lerp(base * (2.0 - base), sqrt(base), step(0.5, top)) - base);
}

floatN Node_VividLight(floatN base, floatN top)
{
    floatN twice = 2.0 * clamp(base, 0.000001, 0.999999);
    return twice < 1.0 ? 1.0 + (top - 1.0) / twice : top / (2.0 - twice);
}
