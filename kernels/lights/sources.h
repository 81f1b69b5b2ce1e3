// Light sampling for next-event estimation. The sources are the suns (the frame's listed lights), the lamps, the
// emissive surfaces and the environment. At each vertex a path picks one sun or one of the other three kinds, in
// proportion to the square root of its importance there, which leaves dim sources a fair probability. A light tree then
// picks among the lamps or among the surfaces.
#include "kernels/lights/emitters.h"
#include "kernels/lights/environment.h"
#include "kernels/lights/lamps.h"
#include "kernels/lights/light_tree.h"

typedef struct {
    const Scene* scene;
    const Frame* frame;
    const Bounce* bounce;
    Lights lights;
    global const Emitter* emitters;  // only with HAS_EMITTERS
    global const LightNode* emitter_tree;
    global const float* emitter_cdf;
    global const float4* map;
    global const float* map_cdf;  // the conditional CDF of each row of cells, and then the marginal CDF over the rows
} Sources;

#define SOURCE_PARAMETERS                                                                                     \
    LIGHT_PARAMETERS, global const Emitter *restrict emitters, global const LightNode *restrict emitter_tree, \
        global const float *restrict emitter_cdf, global const float4 *restrict map,                          \
        global const float *restrict map_cdf
#define OPEN_SOURCES \
    OPEN_LIGHTS;     \
    const Sources sources = {&scene, &frame, &bounce, lights, emitters, emitter_tree, emitter_cdf, map, map_cdf}

// A smooth environment gets no weight, because BSDF sampling finds it with less noise.
INLINE float environment_weight(const Sources* sources) {
    const float scale = PI * luminance(sources->frame->environment.color.xyz);
    if (HAS_MAP) return sqrt(scale * sources->bounce->map_luminance);
    return sources->bounce->sampling == SAMPLING_LIGHTS ? sqrt(scale) : 0;
}

INLINE float emitters_weight(const Sources* sources, float3 point) {
    return HAS_EMITTERS ? sqrt(node_importance(sources->emitter_tree, point, (float3)(0))) : 0;
}

INLINE float lamps_weight(const Sources* sources, float3 point) {
    return PICKS_LAMPS ? sqrt(node_importance(sources->lights.lamps, point, (float3)(0))) : 0;
}

INLINE global const Light* sun_of(const Sources* sources, uint index) {
    return sources->lights.list + sources->frame->first_light + index;
}

INLINE float sun_weight(global const Light* sun) {
    return sun->cos_outer < 1 ? sqrt(luminance(sun->power.xyz)) : 0;
}

INLINE float total_weight(const Sources* sources, float3 point) {
    float total = environment_weight(sources) + emitters_weight(sources, point) + lamps_weight(sources, point);
    for (uint i = 0; i < sources->frame->light_count; ++i) total += sun_weight(sun_of(sources, i));
    return total;
}

// The solid-angle pdf with which `sample_environment` gives a direction.
INLINE float environment_pdf(const Sources* sources, float3 direction) {
    if (!HAS_MAP) return 1 / (4 * PI);
    const uint2 cells = sources->bounce->map_cells;
    const float2 uv = direction_to_map_uv(&sources->frame->environment, direction);
    const uint row = min((uint)(saturate(uv.y) * cells.y), cells.y - 1);
    const uint column = min((uint)(saturate(uv.x) * cells.x), cells.x - 1);
    const float probability = pmf_from_cdf(sources->map_cdf + cells.x * cells.y, row) *
                              pmf_from_cdf(sources->map_cdf + cells.x * row, column);
    return probability * (cells.x * cells.y) / (2 * PI * PI * fmax(sinpi(uv.y), 1e-6f));
}

INLINE float3 sample_environment(const Sources* sources, float2 choice, float2 random) {
    if (!HAS_MAP) return sample_cone((float3)(0, 1, 0), 2, random);
    const uint2 cells = sources->bounce->map_cells;
    const uint row = sample_cdf(sources->map_cdf + cells.x * cells.y, cells.y, choice.y);
    const uint column = sample_cdf(sources->map_cdf + cells.x * row, cells.x, choice.x);
    // Rounding must not carry the direction into the next cell, whose pdf may be far lower.
    const float2 within = (float2)(column, row) + 0.001f + 0.998f * random;
    return direction_on_map(&sources->frame->environment, within / convert_float2(cells));
}

// Samples a direction toward a source. The sample's irradiance is divided by the probability of picking that source.
// `pdf`, which is for the MIS weight, includes that probability too, but leaves the normal out: a BSDF ray that hits
// the source no longer has the normal at its origin, and both strategies must use the same weights.
INLINE LightSample sample_source(const Sources* sources, float3 point, float3 normal, float pick, float2 choice,
                                 float2 random, float* pdf) {
    LightSample sample = {(float3)(0, 1, 0), INFINITY, (float3)(0), true};
    *pdf = 0;
    const float total = total_weight(sources, point);
    const float environment_importance = environment_weight(sources);
    const float emitters_importance = emitters_weight(sources, point);
    const float lamps_importance = lamps_weight(sources, point);
    float remaining = pick * total;
    float weight = 0;
    if (remaining < environment_importance) {
        weight = environment_importance;
        sample.direction = sample_environment(sources, choice, random);
        *pdf = environment_pdf(sources, sample.direction);
        sample.irradiance = environment_radiance(&sources->frame->environment, sources->map, sample.direction) / *pdf;
    } else {
        remaining -= environment_importance;
        const bool is_emitter = HAS_EMITTERS != 0 && remaining < emitters_importance;
        const bool is_in_tree = HAS_EMITTERS + PICKS_LAMPS != 0 && remaining < emitters_importance + lamps_importance;
        global const LightNode* tree = is_emitter ? sources->emitter_tree : sources->lights.lamps;
        SampledLight picked = {0, 0, 1};
        if (is_in_tree) {
            weight = is_emitter ? emitters_importance : lamps_importance;
            picked = sample_light_tree(tree, point, normal, choice);
        } else {
            remaining -= emitters_importance + lamps_importance;
            for (uint i = 0; i < sources->frame->light_count && remaining >= 0; ++i) {
                const float sun_importance = sun_weight(sun_of(sources, i));
                remaining -= sun_importance;
                if (sun_importance == 0) continue;
                picked.light = sources->frame->first_light + i;
                weight = sun_importance;
            }
        }
        if (weight == 0 || picked.probability == 0) return sample;
        if (is_emitter) {
            Emitter emitter = sources->emitters[picked.light];
            if (is_instanced(emitter.instance))
                emitter.primitive += sample_cdf(sources->emitter_cdf + emitter.cdf_start, emitter.count, choice.y);
            sample =
                sample_emitter(sources->scene, emitter.area, emitter.primitive, emitter.instance, point, random, pdf);
        } else {
            sample = sample_light(sources->lights.list + picked.light, point, random, false);
            *pdf = light_pdf(sources->lights.list + picked.light, point, sample.direction, sample.distance);
        }
        sample.irradiance /= picked.probability;
        if (is_in_tree && *pdf < INFINITY) *pdf *= light_tree_pmf(tree, picked.leaf_index, point);
    }
    sample.irradiance *= total / weight;
    *pdf *= weight / total;
    return sample;
}

// The multiple importance sampling (MIS) weight of light sampling against BSDF sampling, given the pdf of each: Veach's
// power heuristic.
INLINE float mis_weight(const Sources* sources, float light_sampling_pdf, float bsdf_pdf) {
    if (!(light_sampling_pdf > 0)) return 0;
    if (light_sampling_pdf == INFINITY) return 1;
    if (sources->bounce->sampling != SAMPLING_BOTH) return sources->bounce->sampling == SAMPLING_LIGHTS ? 1 : 0;
    return 1 / (1 + square(bsdf_pdf / light_sampling_pdf));
}
