#include "engine/render/integrators/direct_integrator.h"

#include <algorithm>

#include "engine/render/device/map_sources.h"
#include "engine/render/integrators/shadow_catcher.h"

namespace gnomon {
namespace {

size_t visibility_words(size_t lights) {
    return (lights + 31) / 32;
}

Defines picking(const FrameTile& tile) {
    return tile.frame.picked_lamps > 0 ? Defines().with("PICKS_LAMPS", 1) : Defines();
}

/// For FILM_PARAMETERS.
auto film_arguments(const FrameTile& tile, const Film& film) {
    return std::tuple(film.pixels.handle(), uint32_t{film.has.aovs && tile.frame.picked_lamps > 0}, film.aovs.handle());
}

}  // namespace

template <class Element>
const Buffer<Element>& DirectIntegrator::room_in(Buffer<Element>& buffer, const FrameTile& tile, size_t elements) {
    buffer.reserve(device_.compute().context, tile.size.area() * elements, "the rays of a frame");
    return buffer;
}

const DirectIntegrator::Visibility& DirectIntegrator::room_for_lights(Visibility& visibility, const FrameTile& tile) {
    return room_in(visibility, tile, visibility_words(tile.frame.light_count));
}

// What passes hand to each other is kept for one tile at a time, so it fits whatever the picture's size.
uint64_t DirectIntegrator::most_pixels(const shared::Frame& frame) const {
    constexpr uint64_t enough_for_4k = uint64_t{1} << 23;
    const size_t pixel_bytes =
        std::max(sizeof(shared::RayRecord), sizeof(uint32_t) * visibility_words(frame.light_count));
    return std::min(device_.compute().context.device().max_allocation / pixel_bytes, enough_for_4k);
}

Steps DirectIntegrator::steps(const FrameTile& tile, const Film& film) {
    const Needs needs = info_of(static_cast<View>(tile.frame.view)).needs;
    const Traversal traversal =
        needs == Needs::both_tracers ? Traversal::bvh : device_.traversal_for(tile.settings.launch);
    const bool is_one_kernel = needs == Needs::all_lights && (has_glass() || tile.frame.sky_rays > 0);

    List steps;
    const bool catches = catches_shadows(tile, film);
    if (!is_one_kernel || film.has.aovs || catches) find_hits(tile, traversal, hits_, steps);
    if (catches) steps.push_back(catch_shadows(device_, lighting_, tile, film, hits_));
    if (film.has.aovs) steps.push_back(note_aovs(tile, film));
    if (is_one_kernel) {
        steps.push_back(trace_and_shade(tile, film));
    } else {
        find_for_view(tile, needs == Needs::one_light && has_glass() ? Needs::share : needs, traversal, steps);
        steps.push_back(needs == Needs::all_lights ? shade(tile, film) : inspect(tile, film));
    }
    return {std::move(steps)};
}

void DirectIntegrator::scramble() {
    constexpr uint8_t all_ones = 0xff;  // a miss, and every light seen
    hits_.fill(all_ones);
    visibility_.fill(all_ones);
}

void DirectIntegrator::find_for_view(const FrameTile& tile, Needs needs, Traversal traversal, List& steps) {
    const RayKernel counting{.counts_steps = true};
    switch (needs) {
        case Needs::nothing: break;
        case Needs::all_lights:
        case Needs::one_light: find_visibility(tile, traversal, visibility_, steps); break;
        case Needs::share: steps.push_back(find_shares(tile)); break;
        case Needs::blocker: find_blockers(tile, traversal, steps); break;
        case Needs::shadow_steps:
            if (tile.frame.light_count == 0) break;
            steps.push_back(list_shadow_rays(tile, 0, visibility_));
            steps.push_back(trace_list(tile, RayQuery::any_blocker, Traversal::bvh, other_hits_, counting));
            break;
        case Needs::primary_steps:
            steps.push_back(list_primary_rays(tile));
            steps.push_back(trace_list(tile, RayQuery::nearest, Traversal::bvh, other_hits_, counting));
            break;
        case Needs::both_tracers:
            find_visibility(tile, Traversal::bvh, visibility_, steps);
            find_visibility(tile, Traversal::exhaustive, other_visibility_, steps);
            find_hits(tile, Traversal::exhaustive, other_hits_, steps);
            break;
    }
}

void DirectIntegrator::find_hits(const FrameTile& tile, Traversal traversal, Hits& hits, List& steps) {
    if (traversal == Traversal::bvh) {
        return steps.push_back(prepare(pass::primary, tile).with([this, &tile, &hits](const Step& step) {
            device_.launch<pass::primary.kind>(step, tile.frame, tile.size, room_in(hits, tile));
        }));
    }
    steps.push_back(list_primary_rays(tile));
    steps.push_back(trace_list(tile, RayQuery::nearest, traversal, hits));
}

void DirectIntegrator::find_visibility(const FrameTile& tile, Traversal traversal, Visibility& visibility,
                                       List& steps) {
    const uint32_t lights = tile.frame.light_count;
    if (lights == 0) return;
    if (traversal == Traversal::bvh) {
        const auto launch = [this, &tile, &visibility](const Step& step) {
            device_.launch<pass::shadows.kind>(step, tile.frame, tile.size, lighting_.arguments(), hits_,
                                               room_for_lights(visibility, tile));
        };
        return steps.push_back(prepare_lit(pass::shadows, tile, Defines().with("ONE_LIGHT", lights == 1)).with(launch));
    }
    for (uint32_t light = 0; light < lights; ++light) {
        steps.push_back(list_shadow_rays(tile, light, visibility));
        steps.push_back(trace_list(tile, RayQuery::any_blocker, traversal, other_hits_));
        steps.push_back(prepare(pass::blockers, tile).with([this, light, &visibility](const Step& step) {
            device_.launch<pass::blockers.kind>(step, light, other_hits_, visibility);
        }));
    }
}

void DirectIntegrator::find_blockers(const FrameTile& tile, Traversal traversal, List& steps) {
    if (tile.frame.light_count == 0) return;
    steps.push_back(list_shadow_rays(tile, 0, visibility_));
    if (!has_glass()) return steps.push_back(trace_list(tile, RayQuery::nearest_blocker, traversal, other_hits_));
    steps.push_back(prepare(pass::trace_blockers, tile).with([this, &tile](const Step& step) {
        device_.launch<pass::trace_blockers.kind>(step, rays_, room_in(other_hits_, tile), 0U, 0U,
                                                  Buffer<shared::CrossingRecord>());
    }));
}

Step DirectIntegrator::prepare(const Pass& pass, const FrameTile& tile, const Defines& defines) {
    const Size items = pass.per_pixel ? tile.size : Size{static_cast<uint32_t>(tile.size.area()), 1};
    // That view is about the work-groups of single rays.
    if (tile.frame.view == VIEW_IMBALANCE) return device_.prepare(pass, tile.settings.launch, items, defines);
    const bool are_fans = &pass == &pass::primary && !tile.frame.is_parallel;
    return device_.prepare(pass, tile.settings.launch, items, defines, are_fans ? Coherence::fans : Coherence::bundles);
}

Step DirectIntegrator::prepare_lit(const Pass& pass, const FrameTile& tile, const Defines& defines) {
    Step step = prepare(pass, tile, defines.with(picking(tile)));
    step.work.weight *= std::max(tile.frame.light_count + tile.frame.sky_rays, 1U);
    return step;
}

Step DirectIntegrator::find_shares(const FrameTile& tile) {
    const auto view = static_cast<View>(tile.frame.view);
    const bool leaves_out = compares(tile.settings, view);
    const auto launch = [this, &tile, view, leaves_out](const Step& step) {
        const StudyMap map = leaves_out ? tile.settings.study.map : StudyMap::with;
        vec2 factors =
            map == StudyMap::difference ? vec2(1, -1) : vec2(map == StudyMap::with, map == StudyMap::without);
        if (sums_days(view) && !MapSources::of(tile.settings, view).error().empty()) factors = vec2(NAN);
        device_.launch<pass::shares.kind>(step, tile.frame, lighting_.arguments(), lighting_.left_out().arguments(),
                                          factors, hits_, room_in(other_hits_, tile));
    };
    return prepare_lit(pass::shares, tile, Defines().with("LEAVES_OUT", leaves_out)).with(launch);
}

Step DirectIntegrator::list_primary_rays(const FrameTile& tile) {
    return prepare(pass::primary_list, tile).with([this, &tile](const Step& step) {
        device_.launch<pass::primary_list.kind>(step, tile.frame, room_in(rays_, tile));
    });
}

Step DirectIntegrator::list_shadow_rays(const FrameTile& tile, uint32_t light, Visibility& visibility) {
    return prepare(pass::shadow_list, tile, picking(tile)).with([this, &tile, light, &visibility](const Step& step) {
        device_.launch<pass::shadow_list.kind>(step, tile.frame, lighting_.arguments(), light, hits_,
                                               room_in(rays_, tile), room_for_lights(visibility, tile));
    });
}

Step DirectIntegrator::trace_list(const FrameTile& tile, RayQuery query, Traversal traversal, Hits& hits,
                                  const RayKernel& kernel) {
    const auto launch = [this, &tile, &hits](const Step& step) {
        device_.launch_rays(step, {rays_, room_in(hits, tile), tile.size});
    };
    return device_.prepare_rays(tile.size, query, traversal, tile.settings.launch, kernel).with(launch);
}

Step DirectIntegrator::note_aovs(const FrameTile& tile, const Film& film) {
    return prepare(pass::aovs, tile).with([this, &tile, &film](const Step& step) {
        device_.launch<pass::aovs.kind>(step, tile.frame, hits_, 0U, 0U, film.aovs);
    });
}

Step DirectIntegrator::shade(const FrameTile& tile, const Film& film) {
    const auto launch = [this, &tile, &film](const Step& step) {
        device_.launch<pass::shade.kind>(step, tile.frame, lighting_.arguments(), lighting_.map().texels, hits_,
                                         visibility_, film_arguments(tile, film));
    };
    return prepare_lit(pass::shade, tile, DeviceLighting::defines_for(tile.settings)).with(launch);
}

Step DirectIntegrator::trace_and_shade(const FrameTile& tile, const Film& film) {
    const auto launch = [this, &tile, &film](const Step& step) {
        device_.launch<pass::trace_and_shade.kind>(step, tile.frame, lighting_.arguments(), lighting_.map().texels,
                                                   film_arguments(tile, film));
    };
    return prepare_lit(pass::trace_and_shade, tile, DeviceLighting::defines_for(tile.settings)).with(launch);
}

Step DirectIntegrator::inspect(const FrameTile& tile, const Film& film) {
    Step prepared = prepare(pass::inspect, tile);
    if (tile.frame.view == VIEW_IMBALANCE) prepared.work.group = prepare(pass::primary, tile).work.group;
    return std::move(prepared).with([this, &tile, &film](const Step& step) {
        device_.launch<pass::inspect.kind>(step, tile.frame, lighting_.arguments(), hits_,
                                           room_for_lights(visibility_, tile), other_hits_, other_visibility_,
                                           film.pixels);
    });
}

}  // namespace gnomon
