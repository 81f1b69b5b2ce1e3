// An edge-aware filter with temporal reprojection, after Schied et al., "Spatiotemporal Variance-Guided Filtering",
// 2017. It smooths the light that falls on surfaces, not their colours, and by less as the variance shrinks.
#include "kernels/common/launch.h"
#include "kernels/film/denoise_types.h"
#include "kernels/film/film.h"

INLINE uint index_of(const Denoising* job, uint2 item) {
    return (job->corner.y + item.y) * job->now.picture.x + job->corner.x + item.x;
}

// The width of a pixel that far ahead.
INLINE float pixel_at(const Viewpoint* viewpoint, float depth) {
    return length3(viewpoint->right.xyz) * (viewpoint->is_parallel ? 1 : depth);
}

// The share of a pixel that sees nothing counts as white, and no surface as quite black.
INLINE float3 color_of(const Denoising* job, global const float4* aovs, uint index) {
    const float4 albedo = mean_of(aovs[AOV_COUNT * index + AOV_ALBEDO], job->samples);
    return albedo.xyz + (1.03f - albedo.w);
}

// The light that the last picture had at that place, and in w how many samples it stands for.
INLINE float4 remembered(const Denoising* job, global const Seen* history, float3 place, float3 normal) {
    const Viewpoint* before = &job->before;
    const float3 from_then = place + job->moved.xyz;
    const float ahead = dot3(from_then, before->forward.xyz);
    const float pixel = pixel_at(before, ahead);
    const float2 at =
        (float2)(dot3(from_then, unit(before->right.xyz)), dot3(from_then, unit(before->down.xyz))) / pixel +
        0.5f * convert_float2(before->picture) - 0.5f;
    if (!(ahead > 0 && at.x > -1 && at.y > -1 && at.x < before->picture.x && at.y < before->picture.y))
        return (float4)(0);
    float4 sum = 0;
    float weights = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const uint x = (int)floor(at.x) + corner % 2;
        const uint y = (int)floor(at.y) + corner / 2;
        if (x >= before->picture.x || y >= before->picture.y) continue;
        global const Seen* then = history + y * before->picture.x + x;
        if (then->place.w == 0 || dot3(then->normal.xyz, normal) < 0.7f) continue;
        if (!(fabs(dot3(then->place.xyz - from_then, normal)) < 3 * pixel)) continue;
        const float weight = (1 - fabs(at.x - x)) * (1 - fabs(at.y - y));
        sum += weight * then->light;
        weights += weight;
    }
    return weights > 0.05f ? with_w(sum.xyz / weights, fmin(sum.w / weights, job->memory)) : (float4)(0);
}

// A firefly is a pixel that one sample has made far brighter than any around it. Smoothing would spread it into a
// blotch, so this gives the factor that dims it. A small highlight, on which the samples agree, keeps its light.
INLINE float firefly_factor(const Denoising* job, global const float4* film, uint2 item, uint2 extent, float level,
                            float error) {
    const float most_contrast = 2;
    float brightest = 0;
    for (int tap = 0; tap < 25 && most_contrast * brightest < level; ++tap) {
        const uint2 other = item + (uint2)(tap % 5 - 2, tap / 5 - 2);
        if (tap == 12 || other.x >= extent.x || other.y >= extent.y) continue;
        brightest = fmax(brightest, luminance(mean_of(film[index_of(job, other)], job->samples).xyz));
    }
    const float limit = most_contrast * brightest;
    return level > limit && (job->samples == 1 || error > 0.4f * (level - brightest)) ? limit / level : 1;
}

kernel void reproject(LAUNCH_PARAMETERS, Denoising job, global const float4* restrict film,
                      global const float4* restrict aovs, global const Seen* restrict history,
                      global Seen* restrict seen) {
    if (HAS_WORK) {
        const uint index = index_of(&job, ITEM);
        const float4 mean = mean_of(film[index], job.samples);
        const float3 color = color_of(&job, aovs, index);
        global const float4* own = aovs + AOV_COUNT * index;
        const float depth = mean.w > 0 ? mean_of(own[AOV_DEPTH], job.samples).x / mean.w : 0;
        const float2 offset = convert_float2(job.corner + ITEM) + (float2)(0.5f, job.first_row + 0.5f) -
                              0.5f * convert_float2(job.now.picture);
        const float3 aside = offset.x * job.now.right.xyz + offset.y * job.now.down.xyz;
        const float3 direction = job.now.is_parallel ? job.now.forward.xyz : unit(job.now.forward.xyz + aside);
        const float3 place = job.now.is_parallel ? aside + depth * direction : depth * direction;
        const float3 normal = unit_or(own[AOV_NORMAL].xyz, -direction);

        const float4 past = job.memory > 0 && depth > 0 ? remembered(&job, history, place, normal) : (float4)(0);
        const float samples = job.samples + past.w;
        const float3 spread = sqrt(fmax(mean_of(own[AOV_SQUARES], job.samples).xyz - mean.xyz * mean.xyz, 0.0f));
        const float kept = mean.w == 0 ? 1
                                       : firefly_factor(&job, film, ITEM, launch.extent, luminance(mean.xyz),
                                                        luminance(spread) * reciprocal_sqrt((float)job.samples));
        const float variance = job.samples < 8 ? -1 : fmin(square(kept * luminance(spread / color)) / samples, 1e30f);
        seen[index].light = with_w(mix(kept * mean.xyz / color, past.xyz, past.w / samples), samples);
        seen[index].place = with_w(place, depth);
        seen[index].normal = with_w(normal, variance);
    }
    COUNT_COMPLETION;
}

// How surely two pixels see one smooth surface.
INLINE float kinship(const Denoising* job, float4 place, float3 normal, global const Seen* other) {
    const float4 there = other->place;
    const float pixel = pixel_at(&job->now, place.w);
    const float rise = fabs(dot3(there.xyz - place.xyz, normal)) / (pixel * (2 + 0.5f * job->stride));
    const float alike = saturate(1 - rise) * square(square(square(saturate(dot3(other->normal.xyz, normal)))));
    // A pixel on an outline is like none of its neighbours, and would keep all its noise without a little of theirs.
    return there.w == 0 ? 0 : fmax(alike, job->stride == 1 ? 0.15f : 0);
}

// Writes each pixel's light with its variance in w. A pixel's own samples say little, so its neighbours are asked too.
kernel void gauge_noise(LAUNCH_PARAMETERS, Denoising job, global const Seen* restrict seen,
                        global float4* restrict light) {
    if (HAS_WORK) {
        const uint index = index_of(&job, ITEM);
        const float4 place = seen[index].place;
        const float4 normal = seen[index].normal;
        const int reach = normal.w < 0 ? 2 : 1;
        float4 sums = (float4)(0, 0, 0, 1e-20f);
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const uint2 item = ITEM + (uint2)(x, y);
                if (item.x >= launch.extent.x || item.y >= launch.extent.y || place.w == 0) continue;
                global const Seen* other = seen + index_of(&job, item);
                const float level = fmin(luminance(other->light.xyz), 1e15f);
                sums += kinship(&job, place, normal.xyz, other) * (float4)(level, square(level), other->normal.w, 1);
            }
        }
        sums /= sums.w;
        light[index] = with_w(seen[index].light.xyz, fmax(normal.w < 0 ? sums.y - square(sums.x) : sums.z, 0.0f));
    }
    COUNT_COMPLETION;
}

// One level of an a-trous wavelet (Dammertz et al., 2010). The last one writes its result in the form of a film.
kernel void smooth_light(LAUNCH_PARAMETERS, Denoising job, global const Seen* restrict seen,
                         global const float4* restrict light, global const float4* restrict film,
                         global const float4* restrict aovs, global float4* restrict smoothed) {
    if (HAS_WORK) {
        const uint index = index_of(&job, ITEM);
        const float4 place = seen[index].place;
        const float3 normal = seen[index].normal.xyz;
        const float4 own = light[index];
        float4 sum = own;
        float weights = 1;
        for (int tap = 0; tap < 9; ++tap) {
            const uint2 item = ITEM + job.stride * (uint2)(tap % 3 - 1, tap / 3 - 1);
            if (tap == 4 || item.x >= launch.extent.x || item.y >= launch.extent.y || place.w == 0) continue;
            const float4 other = light[index_of(&job, item)];
            // Both variances count, so that two pixels give each other as much, and the picture keeps its brightness.
            const float contrast = square(luminance(other.xyz - own.xyz)) / (12 * (own.w + other.w) + 1e-30f);
            // Only with a half on each side do the gaps of one level vanish in the next. Others leave a chequer.
            const float side = job.stride == 1 ? 0.75f : 0.5f;
            const float weight = (tap % 2 == 0 ? square(side) : side) *
                                 kinship(&job, place, normal, seen + index_of(&job, item)) / square(1 + contrast);
            sum += with_w(weight * other.xyz, square(weight) * other.w);
            weights += weight;
        }
        float4 result = with_w(sum.xyz / weights, sum.w / square(weights));
        if (job.is_last) {
            const float4 pixel = film[index];
            result = with_w(result.xyz * color_of(&job, aovs, index) * (float)samples_in(pixel, job.samples), pixel.w);
        }
        smoothed[index] = result;
    }
    COUNT_COMPLETION;
}
