// SVGF: an edge-aware filter with temporal reprojection, after Schied et al., "Spatiotemporal Variance-Guided
// Filtering", 2017. It filters the illumination, which is the colour with the albedo divided out (demodulated), and
// filters less as the variance shrinks.
#include "kernels/common/launch.h"
#include "kernels/film/denoise_types.h"
#include "kernels/film/film.h"

INLINE uint index_of(const DenoiseParams* params, uint2 item) {
    return (params->corner.y + item.y) * params->now.picture.x + params->corner.x + item.x;
}

// The width of a pixel at that depth.
INLINE float pixel_width_at(const Viewpoint* viewpoint, float depth) {
    return length3(viewpoint->right.xyz) * (viewpoint->is_parallel ? 1 : depth);
}

// The albedo by which a pixel is demodulated. The fraction of the pixel that sees nothing counts as white, and no
// surface counts as quite black.
INLINE float3 demodulation_albedo(const DenoiseParams* params, global const float4* aovs, uint index) {
    const float4 albedo = mean_of(aovs[AOV_COUNT * index + AOV_ALBEDO], params->samples);
    return albedo.xyz + (1.03f - albedo.w);
}

// Returns the illumination that the previous picture had at that position, and in w its history length in samples.
INLINE float4 reproject_history(const DenoiseParams* params, global const GBufferTexel* history, float3 position,
                                float3 normal) {
    const Viewpoint* previous_view = &params->before;
    const float3 previous_position = position + params->moved.xyz;
    const float depth = dot3(previous_position, previous_view->forward.xyz);
    const float pixel = pixel_width_at(previous_view, depth);
    const float2 at = (float2)(dot3(previous_position, unit(previous_view->right.xyz)),
                               dot3(previous_position, unit(previous_view->down.xyz))) /
                          pixel +
                      0.5f * convert_float2(previous_view->picture) - 0.5f;
    if (!(depth > 0 && at.x > -1 && at.y > -1 && at.x < previous_view->picture.x && at.y < previous_view->picture.y))
        return (float4)(0);
    float4 sum = 0;
    float weight_sum = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const uint x = (int)floor(at.x) + corner % 2;
        const uint y = (int)floor(at.y) + corner / 2;
        if (x >= previous_view->picture.x || y >= previous_view->picture.y) continue;
        global const GBufferTexel* previous = history + y * previous_view->picture.x + x;
        if (previous->position.w == 0 || dot3(previous->normal.xyz, normal) < 0.7f) continue;
        if (!(fabs(dot3(previous->position.xyz - previous_position, normal)) < 3 * pixel)) continue;
        const float weight = (1 - fabs(at.x - x)) * (1 - fabs(at.y - y));
        sum += weight * previous->light;
        weight_sum += weight;
    }
    return weight_sum > 0.05f ? with_w(sum.xyz / weight_sum, fmin(sum.w / weight_sum, params->max_history))
                              : (float4)(0);
}

// A firefly is a pixel that one sample has made far brighter than any around it. Filtering would spread it into a
// blotch, so this gives the factor that clamps it. A small highlight, on which the samples agree, keeps its light.
INLINE float firefly_factor(const DenoiseParams* params, global const float4* film, uint2 item, uint2 extent,
                            float brightness, float error) {
    const float max_contrast = 2;
    float brightest = 0;
    for (int tap = 0; tap < 25 && max_contrast * brightest < brightness; ++tap) {
        const uint2 other = item + (uint2)(tap % 5 - 2, tap / 5 - 2);
        if (tap == 12 || other.x >= extent.x || other.y >= extent.y) continue;
        brightest = fmax(brightest, luminance(mean_of(film[index_of(params, other)], params->samples).xyz));
    }
    const float limit = max_contrast * brightest;
    return brightness > limit && (params->samples == 1 || error > 0.4f * (brightness - brightest)) ? limit / brightness
                                                                                                   : 1;
}

kernel void reproject(LAUNCH_PARAMETERS, DenoiseParams params, global const float4* restrict film,
                      global const float4* restrict aovs, global const GBufferTexel* restrict history,
                      global GBufferTexel* restrict gbuffer) {
    if (HAS_WORK) {
        const uint index = index_of(&params, ITEM);
        const float4 mean = mean_of(film[index], params.samples);
        const float3 albedo = demodulation_albedo(&params, aovs, index);
        global const float4* pixel_aovs = aovs + AOV_COUNT * index;
        const float depth = mean.w > 0 ? mean_of(pixel_aovs[AOV_DEPTH], params.samples).x / mean.w : 0;
        const float2 offset = convert_float2(params.corner + ITEM) + (float2)(0.5f, params.first_row + 0.5f) -
                              0.5f * convert_float2(params.now.picture);
        const float3 lateral = offset.x * params.now.right.xyz + offset.y * params.now.down.xyz;
        const float3 direction =
            params.now.is_parallel ? params.now.forward.xyz : unit(params.now.forward.xyz + lateral);
        const float3 position = params.now.is_parallel ? lateral + depth * direction : depth * direction;
        const float3 normal = unit_or(pixel_aovs[AOV_NORMAL].xyz, -direction);

        const float4 reprojected =
            params.max_history > 0 && depth > 0 ? reproject_history(&params, history, position, normal) : (float4)(0);
        const float samples = params.samples + reprojected.w;
        const float3 deviation =
            sqrt(fmax(mean_of(pixel_aovs[AOV_SQUARES], params.samples).xyz - mean.xyz * mean.xyz, 0.0f));
        const float firefly_scale = mean.w == 0
                                        ? 1
                                        : firefly_factor(&params, film, ITEM, launch.extent, luminance(mean.xyz),
                                                         luminance(deviation) * reciprocal_sqrt((float)params.samples));
        const float variance =
            params.samples < 8 ? -1 : fmin(square(firefly_scale * luminance(deviation / albedo)) / samples, 1e30f);
        gbuffer[index].light =
            with_w(mix(firefly_scale * mean.xyz / albedo, reprojected.xyz, reprojected.w / samples), samples);
        gbuffer[index].position = with_w(position, depth);
        gbuffer[index].normal = with_w(normal, variance);
    }
    COUNT_COMPLETION;
}

// The edge-stopping function: a weight for how surely two pixels see one smooth surface, from their positions and
// normals.
INLINE float edge_stopping_weight(const DenoiseParams* params, float4 position, float3 normal,
                                  global const GBufferTexel* other) {
    const float4 other_position = other->position;
    const float pixel = pixel_width_at(&params->now, position.w);
    const float plane_distance =
        fabs(dot3(other_position.xyz - position.xyz, normal)) / (pixel * (2 + 0.5f * params->stride));
    const float similarity =
        saturate(1 - plane_distance) * square(square(square(saturate(dot3(other->normal.xyz, normal)))));
    // A pixel on a silhouette is like none of its neighbours, and would keep all its noise without a little of theirs.
    return other_position.w == 0 ? 0 : fmax(similarity, params->stride == 1 ? 0.15f : 0);
}

// Variance estimation: writes each pixel's illumination with its variance in w. A pixel's own few samples give a poor
// estimate, so its neighbours count too.
kernel void gauge_noise(LAUNCH_PARAMETERS, DenoiseParams params, global const GBufferTexel* restrict gbuffer,
                        global float4* restrict light) {
    if (HAS_WORK) {
        const uint index = index_of(&params, ITEM);
        const float4 position = gbuffer[index].position;
        const float4 normal = gbuffer[index].normal;
        const int radius = normal.w < 0 ? 2 : 1;
        float4 moments = (float4)(0, 0, 0, 1e-20f);
        for (int y = -radius; y <= radius; ++y) {
            for (int x = -radius; x <= radius; ++x) {
                const uint2 item = ITEM + (uint2)(x, y);
                if (item.x >= launch.extent.x || item.y >= launch.extent.y || position.w == 0) continue;
                global const GBufferTexel* other = gbuffer + index_of(&params, item);
                const float brightness = fmin(luminance(other->light.xyz), 1e15f);
                moments += edge_stopping_weight(&params, position, normal.xyz, other) *
                           (float4)(brightness, square(brightness), other->normal.w, 1);
            }
        }
        moments /= moments.w;
        light[index] =
            with_w(gbuffer[index].light.xyz, fmax(normal.w < 0 ? moments.y - square(moments.x) : moments.z, 0.0f));
    }
    COUNT_COMPLETION;
}

// One level of an a-trous wavelet filter (Dammertz et al., 2010). The last one writes its result in the form of a film.
kernel void smooth_light(LAUNCH_PARAMETERS, DenoiseParams params, global const GBufferTexel* restrict gbuffer,
                         global const float4* restrict light, global const float4* restrict film,
                         global const float4* restrict aovs, global float4* restrict smoothed) {
    if (HAS_WORK) {
        const uint index = index_of(&params, ITEM);
        const float4 position = gbuffer[index].position;
        const float3 normal = gbuffer[index].normal.xyz;
        const float4 center = light[index];
        float4 sum = center;
        float weight_sum = 1;
        for (int tap = 0; tap < 9; ++tap) {
            const uint2 item = ITEM + params.stride * (uint2)(tap % 3 - 1, tap / 3 - 1);
            if (tap == 4 || item.x >= launch.extent.x || item.y >= launch.extent.y || position.w == 0) continue;
            const float4 other = light[index_of(&params, item)];
            // Both variances count, so that the weight between two pixels is symmetric, and the picture keeps its
            // brightness.
            const float contrast = square(luminance(other.xyz - center.xyz)) / (12 * (center.w + other.w) + 1e-30f);
            // The gaps between one level's taps vanish in the next only if each side tap weighs a half. Other weights
            // leave a chequered pattern.
            const float tap_weight = params.stride == 1 ? 0.75f : 0.5f;
            const float weight = (tap % 2 == 0 ? square(tap_weight) : tap_weight) *
                                 edge_stopping_weight(&params, position, normal, gbuffer + index_of(&params, item)) /
                                 square(1 + contrast);
            sum += with_w(weight * other.xyz, square(weight) * other.w);
            weight_sum += weight;
        }
        float4 result = with_w(sum.xyz / weight_sum, sum.w / square(weight_sum));
        if (params.is_last) {
            const float4 pixel = film[index];
            result = with_w(
                result.xyz * demodulation_albedo(&params, aovs, index) * (float)samples_in(pixel, params.samples),
                pixel.w);
        }
        smoothed[index] = result;
    }
    COUNT_COMPLETION;
}
