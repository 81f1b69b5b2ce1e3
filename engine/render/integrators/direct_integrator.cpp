#include "engine/render/integrators/direct_integrator.h"

#include <algorithm>

#include "engine/render/device/map_sources.h"
#include "engine/render/integrators/shadow_catcher.h"

namespace gnomon {
namespace {

Defines lamp_sampling_defines(const FrameTile& tile) {
    return tile.frame.picked_lamps > 0 ? Defines().with("PICKS_LAMPS", 1) : Defines();
}

/// For FILM_PARAMETERS.
auto film_arguments(const FrameTile& tile, const Film& film) {
    return std::tuple(film.pixels.handle(), uint32_t{film.has.aovs && tile.frame.picked_lamps > 0}, film.aovs.handle());
}

}  // namespace

// The buffers between passes hold one tile at a time, so they fit the device whatever the picture's size.
uint64_t DirectIntegrator::max_pixels(const shared::Frame& frame) const {
    constexpr uint64_t enough_for_4k = uint64_t{1} << 23;
    const uint64_t max_bytes = device_.compute().context.device().max_allocation;
    return std::min(max_bytes / TileBuffers::max_pixel_bytes(frame), enough_for_4k);
}

Steps DirectIntegrator::steps(const FrameTile& tile, const Film& film) {
    const ViewInfo& view = info_of(static_cast<View>(tile.frame.view));
    // A visibility bit cannot say how much light gets through glass.
    const Needs needs = view.needs == Needs::one_light && has_glass() ? Needs::share : view.needs;
    const Traversal traversal =
        needs == Needs::both_tracers ? Traversal::bvh : device_.traversal_for(tile.settings.launch);
    const bool is_fused = needs == Needs::all_lights && (has_glass() || tile.frame.sky_rays > 0);

    List steps;
    const bool catches = catches_shadows(tile, film);
    const bool finds_hits = !is_fused || film.has.aovs || catches;
    if (finds_hits) find_hits(tile, traversal, Resource::hits, steps);
    if (catches) steps.push_back(catch_shadows(device_, lighting_, tile, film, buffers_.hits));
    if (film.has.aovs) steps.push_back(write_aovs(tile, film));
    if (is_fused) {
        // `trace_primary` looks through the faint parts of an alpha-blended surface, which this pass must shade.
        steps.push_back(trace_and_shade(tile, film, finds_hits && !device_.device_scene().has_blends()));
    } else {
        find_for_view(tile, needs, traversal, steps);
        steps.push_back(needs == Needs::all_lights ? shade(tile, film) : inspect(tile, film));
    }
    for (Step& each : steps) {
        each.launch = [this, &tile, launch = std::move(each.launch)](const Step& step) {
            buffers_.reserve(device_.compute().context, step.writes, tile);
            launch(step);
        };
    }
    return {std::move(steps)};
}

void DirectIntegrator::poison_buffers() {
    constexpr uint8_t all_ones = 0xff;  // reads as a miss, and as every light visible
    buffers_.hits.fill(all_ones);
    buffers_.visibility.fill(all_ones);
}

void DirectIntegrator::find_for_view(const FrameTile& tile, Needs needs, Traversal traversal, List& steps) {
    switch (needs) {
        case Needs::nothing: break;
        case Needs::all_lights:
        case Needs::one_light: find_visibility(tile, traversal, Resource::visibility, steps); break;
        case Needs::share: steps.push_back(trace_transmittance(tile)); break;
        case Needs::blocker: find_blockers(tile, traversal, steps); break;
        case Needs::shadow_steps:
            if (tile.frame.light_count == 0) break;
            steps.push_back(list_shadow_rays(tile, 0));
            steps.push_back(trace_list(tile, RayQuery::any_blocker, Traversal::bvh, Resource::step_counts));
            break;
        case Needs::primary_steps:
            steps.push_back(list_primary_rays(tile));
            steps.push_back(trace_list(tile, RayQuery::nearest, Traversal::bvh, Resource::step_counts));
            break;
        case Needs::both_tracers:
            find_visibility(tile, Traversal::bvh, Resource::visibility, steps);
            find_visibility(tile, Traversal::exhaustive, Resource::reference_visibility, steps);
            find_hits(tile, Traversal::exhaustive, Resource::reference_hits, steps);
            break;
    }
}

void DirectIntegrator::find_hits(const FrameTile& tile, Traversal traversal, Resource output, List& steps) {
    if (traversal == Traversal::bvh) {
        const auto launch = [this, &tile, output](const Step& step) {
            device_.launch(step, tile.frame, tile.size, buffers_[output].handle());
        };
        return steps.push_back(prepare(pass::primary, tile).redirected(Resource::hits, output).with(launch));
    }
    steps.push_back(list_primary_rays(tile));
    steps.push_back(trace_list(tile, RayQuery::nearest, traversal, output));
}

void DirectIntegrator::find_visibility(const FrameTile& tile, Traversal traversal, Resource output, List& steps) {
    const uint32_t lights = tile.frame.light_count;
    if (lights == 0) return;
    if (traversal == Traversal::bvh) {
        const auto launch = [this, &tile, output](const Step& step) {
            device_.launch(step, tile.frame, tile.size, lighting_.arguments(), buffers_.hits,
                           buffers_[output].handle());
        };
        Step prepared = prepare_lit(pass::shadows, tile, Defines().with("SEVERAL_LIGHTS", lights > 1));
        return steps.push_back(std::move(prepared).redirected(Resource::visibility, output).with(launch));
    }
    for (uint32_t light = 0; light < lights; ++light) {
        const auto launch = [this, light, output](const Step& step) {
            device_.launch(step, light, buffers_.blockers, buffers_[output].handle());
        };
        steps.push_back(list_shadow_rays(tile, light, output));
        steps.push_back(trace_list(tile, RayQuery::any_blocker, traversal, Resource::blockers));
        steps.push_back(prepare(pass::mark_blocked, tile).redirected(Resource::visibility, output).with(launch));
    }
}

void DirectIntegrator::find_blockers(const FrameTile& tile, Traversal traversal, List& steps) {
    if (tile.frame.light_count == 0) return;
    steps.push_back(list_shadow_rays(tile, 0));
    if (!has_glass())
        return steps.push_back(trace_list(tile, RayQuery::nearest_blocker, traversal, Resource::blockers));
    steps.push_back(prepare(pass::trace_blockers, tile).with([this](const Step& step) {
        device_.launch(step, buffers_.rays, buffers_.blockers, 0U, 0U, Buffer<shared::CrossingRecord>());
    }));
}

Step DirectIntegrator::prepare(const Pass& pass, const FrameTile& tile, const Defines& defines) {
    const Size items = pass.per_pixel() ? tile.size : Size{tile.pixels(), 1};
    // The imbalance view measures work-groups of single rays, so it must not get beam traversal.
    if (tile.frame.view == VIEW_IMBALANCE) return device_.prepare(pass, tile.settings.launch, items, defines);
    const Coherence coherence = pass.rays == RayKind::camera ? tile.camera_coherence() : Coherence::bundles;
    return device_.prepare(pass, tile.settings.launch, items, defines, coherence);
}

Step DirectIntegrator::prepare_lit(const Pass& pass, const FrameTile& tile, const Defines& defines) {
    Step step = prepare(pass, tile, defines.with(lamp_sampling_defines(tile)));
    step.work.weight *= std::max(tile.frame.light_count + tile.frame.sky_rays, 1U);
    return step;
}

Step DirectIntegrator::trace_transmittance(const FrameTile& tile) {
    const auto view = static_cast<View>(tile.frame.view);
    const bool leaves_out = compares(tile.settings, view);
    const auto launch = [this, &tile, view, leaves_out](const Step& step) {
        const StudyMap map = leaves_out ? tile.settings.study.map : StudyMap::with;
        vec2 factors =
            map == StudyMap::difference ? vec2(1, -1) : vec2(map == StudyMap::with, map == StudyMap::without);
        if (sums_days(view) && !MapSources::of(tile.settings, view)->error().empty()) factors = vec2(NAN);
        device_.launch(step, tile.frame, lighting_.arguments(), lighting_.left_out().arguments(), factors,
                       buffers_.hits, buffers_.transmittance);
    };
    return prepare_lit(pass::transmittance, tile, Defines().with("EXCLUDES_OBJECTS", leaves_out)).with(launch);
}

Step DirectIntegrator::list_primary_rays(const FrameTile& tile) {
    return prepare(pass::list_primary_rays, tile).with([this, &tile](const Step& step) {
        device_.launch(step, tile.frame, buffers_.rays);
    });
}

Step DirectIntegrator::list_shadow_rays(const FrameTile& tile, uint32_t light, Resource visibility) {
    const auto launch = [this, &tile, light, visibility](const Step& step) {
        device_.launch(step, tile.frame, lighting_.arguments(), light, buffers_.hits, buffers_.rays,
                       buffers_[visibility].handle());
    };
    Step prepared = prepare(pass::list_shadow_rays, tile, lamp_sampling_defines(tile));
    return std::move(prepared).redirected(Resource::visibility, visibility).with(launch);
}

Step DirectIntegrator::trace_list(const FrameTile& tile, RayQuery query, Traversal traversal, Resource output) {
    const auto launch = [this, &tile, output](const Step& step) {
        device_.launch_rays(step, {buffers_.rays, buffers_[output], tile.size});
    };
    const RayKernel kernel{.counts_steps = output == Resource::step_counts};
    Step prepared = device_.prepare_rays(tile.size, query, traversal, tile.settings.launch, kernel);
    return std::move(prepared).redirected(Resource::hits, output).with(launch);
}

Step DirectIntegrator::write_aovs(const FrameTile& tile, const Film& film) {
    return prepare(pass::aovs, tile).with([this, &tile, &film](const Step& step) {
        device_.launch(step, tile.frame, buffers_.hits, 0U, film.aovs);
    });
}

Step DirectIntegrator::shade(const FrameTile& tile, const Film& film) {
    const auto launch = [this, &tile, &film](const Step& step) {
        device_.launch(step, tile.frame, tile.size, lighting_.arguments(), lighting_.map().texels, buffers_.hits,
                       buffers_.visibility, film_arguments(tile, film));
    };
    return prepare_lit(pass::shade, tile, DeviceLighting::defines_for(tile.settings)).with(launch);
}

Step DirectIntegrator::trace_and_shade(const FrameTile& tile, const Film& film, bool has_hits) {
    const auto launch = [this, &tile, &film, has_hits](const Step& step) {
        device_.launch(step, tile.frame, lighting_.arguments(), lighting_.map().texels, uint32_t{has_hits},
                       buffers_.hits, film_arguments(tile, film));
    };
    return prepare_lit(pass::trace_and_shade, tile, DeviceLighting::defines_for(tile.settings)).with(launch);
}

Step DirectIntegrator::inspect(const FrameTile& tile, const Film& film) {
    Step prepared = prepare(pass::inspect, tile);
    if (tile.frame.view == VIEW_IMBALANCE) prepared.work.group = prepare(pass::primary, tile).work.group;
    return std::move(prepared).with([this, &tile, &film](const Step& step) {
        device_.launch(step, tile.frame, lighting_.arguments(), buffers_.hits, buffers_.visibility, buffers_.blockers,
                       buffers_.step_counts, buffers_.transmittance, buffers_.reference_hits,
                       buffers_.reference_visibility, film.pixels);
    });
}

}  // namespace gnomon
