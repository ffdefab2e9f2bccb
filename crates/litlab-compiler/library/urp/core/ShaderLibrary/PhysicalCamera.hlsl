// Exposure as photographers reckon it. EV100 is the exposure value at ISO 100.
#ifndef UNITY_PHYSICAL_CAMERA_INCLUDED
#define UNITY_PHYSICAL_CAMERA_INCLUDED

// The EV100 of a camera's settings.
float ComputeEV100(float fStop, float seconds, float iso) { return log2(100.0 * Sq(fStop) / (seconds * iso)); }
// The EV100 that a light meter with this calibration asks for.
float ComputeEV100FromAvgLuminance(float mean, float calibration = 12.5) { return log2(100.0 / calibration * mean); }
// What to multiply light by for an EV100.
float ConvertEV100ToExposure(float ev, float headroom = 1.2) { return exp2(-ev) / headroom; }
// The ISO that gives an EV100.
float ComputeISO(float fStop, float seconds, float ev) { return 100.0 * Sq(fStop) * exp2(-ev) / seconds; }
// The luminance that an eye has adapted to after some seconds.
float ComputeLuminanceAdaptation(float before, float now, float speedUp, float speedDown, float seconds)
{
    return lerp(now, before, exp2(-seconds * (now > before ? speedUp : speedDown)));
}

#endif
