// A slow planet
//
// It marches a ray through each pixel near the planet. Press Measure on the Tuning tab to see why that is slow.

// How far a point is from the ball, or from its tilted ring.
float gap_at(float3 point) {
    const float height = dot(point, (float3)(-0.3f, 0.9f, -0.316f));
    const float across = sqrt(fmax(dot(point, point) - height * height, 0.0f));
    return fmin(length(point) - 0.45f, hypot(fmax(fabs(across - 0.8f) - 0.17f, 0.0f), height) - 0.01f);
}

float3 color_at(float3 point) {
    const float3 sun = (float3)(-0.6f, 0.48f, -0.64f);
    const float radius = length(point);
    if (radius > 0.5f) return (float3)(0.6f, 0.5f, 0.36f) * (0.75f + 0.25f * cos(45 * radius));
    const float band = 0.85f + 0.15f * cos(40 * dot(point, (float3)(-0.3f, 0.9f, -0.316f)));
    return (float3)(0.95f, 0.62f, 0.3f) * band * (0.02f + fmax(dot(point, sun) / radius, 0.0f));
}

kernel void planet(global float4* image, uint2 size) {
    const uint2 pixel = (uint2)(get_global_id(0), get_global_id(1));
    if (pixel.x >= size.x || pixel.y >= size.y) return;

    // The sky, with a star in one pixel of a thousand.
    uint hash = (pixel.x * 7919 + pixel.y) * 2654435761U;
    hash = (hash ^ hash >> 15) * 2246822519U;
    float3 color = hash >> 22 == 0 ? (float3)(0.7f) : (float3)(0.004f, 0.006f, 0.02f);

    // The planet lies within a radius of 1.
    const float2 here = (convert_float2(pixel) - (float2)(0.65f * size.x, 0.55f * size.y)) / (0.12f * size.y);
    for (float depth = -1; depth < 1 && length(here) < 1;) {
        const float3 point = (float3)(here.x, -here.y, depth);
        const float gap = gap_at(point);
        if (gap < 0.001f) {
            color = color_at(point);
            break;
        }
        depth += 0.001f;
    }
    image[pixel.y * size.x + pixel.x] = (float4)(color, 1);
}
