// What a sun study traces.
#pragma once

#include "kernels/shared.h"

SHARED_BEGIN

// A moment counts as sunny, in full, if at least this share of the sun gets through.
#define LEAST_SUN_SHARE 0.1F

SHARED_STRUCT(SensorRecord) {
    float4 start;  // the origin of its rays
    float4 normal;
};

SHARED_STRUCT(SourceRecord) {
    float4 direction;
    float4 contribution;  // hours, sky, beam and diffuse; all but the first fall with the cosine
};

SHARED_END
