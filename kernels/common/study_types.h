// What a sun study traces.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

// A moment counts as sunny, in full, if at least this share of the sun gets through.
#define LEAST_SUN_SHARE 0.1F

SHARED_FUNCTION float sunniness(float transmittance) {
    return transmittance >= LEAST_SUN_SHARE ? 1.0F : 0.0F;
}

SHARED_STRUCT(SensorRecord) {
    float4 start;   // the origin of its rays
    float4 normal;  // a source's hours do not count at a transmittance under w
};

SHARED_STRUCT(SourceRecord) {
    float4 direction;     // w is its part of the sky component, which falls with the cosine
    float4 contribution;  // hours, sky, beam and diffuse; all but the first fall with the cosine
};

SHARED_STRUCT(SensorSums) {
    float4 received;  // as in `SourceRecord::contribution`
    float2 more;      // the hours weighted by their transmittance, and the sky component
    float2 padding;
};

SHARED_END
