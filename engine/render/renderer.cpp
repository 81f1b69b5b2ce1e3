#include "engine/render/renderer.h"

#include <algorithm>

#include "engine/render/frame_setup.h"
#include "engine/render/legend.h"
#include "engine/render/regions.h"

namespace gnomon {
namespace {

size_t visibility_words(size_t lights) {
    return (lights + 31) / 32;
}

/// Of each sample. A picture of one sample, as a moving one is, takes more.
uint32_t sky_rays_for(const Settings& settings, View view, Sample sample) {
    const bool is_lit_by_sky = info_of(view).needs == Needs::all_lights && !traces_paths(settings, view) &&
                               settings.transport.environment_shadows == EnvironmentShadows::on;
    if (!is_lit_by_sky && view != View::sky) return 0;
    return sample.centered ? 16 : 4;
}

}  // namespace

Needs Renderer::needs_of(const Band& band) const {
    const Needs needs = info_of(static_cast<View>(band.frame.view)).needs;
    return needs == Needs::one_light && has_glass() ? Needs::share : needs;
}

bool Renderer::shades_in_one_kernel(const Band& band) const {
    return needs_of(band) == Needs::all_lights && (has_glass() || band.frame.sky_rays > 0);
}

std::vector<const Pass*> Renderer::passes_for(const Band& band) const {
    if (shades_in_one_kernel(band)) return {&pass::trace_and_shade};
    const Needs needs = needs_of(band);
    const bool by_tree = tracer_.traversal_for(band.settings.launch) == Traversal::bvh;
    const bool has_light = band.frame.light_count > 0;
    std::vector<const Pass*> passes;
    const auto add = [&](bool needed, std::initializer_list<const Pass*> some) {
        if (needed) passes.insert(passes.end(), some);
    };
    const bool both = needs == Needs::both_tracers;
    const bool visibility = has_light && (both || needs == Needs::all_lights || needs == Needs::one_light);
    const Pass* to_blockers = has_glass() ? &pass::trace_blockers : by_tree ? &pass::rays : &pass::exhaustive;
    add(by_tree || both, {&pass::primary});
    add(!by_tree || both, {&pass::primary_list, &pass::exhaustive});
    add(visibility && (by_tree || both), {&pass::shadows});
    add(visibility && (!by_tree || both), {&pass::shadow_list, &pass::blockers});
    add(needs == Needs::share, {&pass::shares});
    add(has_light && needs == Needs::blocker, {&pass::shadow_list, to_blockers});
    add(has_light && needs == Needs::shadow_steps, {&pass::shadow_list, &pass::rays});
    add(needs == Needs::primary_steps, {&pass::primary_list, &pass::rays});
    add(true, {needs == Needs::all_lights ? &pass::shade : &pass::inspect});
    return passes;
}

Step Renderer::prepare(const Pass& pass, const Band& band) {
    const LaunchSettings& launch = band.settings.launch;
    if (&pass == &pass::exhaustive || &pass == &pass::rays) {
        return tracer_.prepare_rays(band.size, Seek::nearest,
                                    &pass == &pass::rays ? Traversal::bvh : Traversal::exhaustive, launch);
    }
    Defines defines;
    if (&pass == &pass::shadows) defines = defines.with("ONE_LIGHT", band.frame.light_count == 1);
    if (&pass == &pass::shade || &pass == &pass::trace_and_shade) defines = DeviceLighting::defines_for(band.settings);
    if (&pass == &pass::develop) defines = defines.with("TO_IMAGE", last_target_was_image_);
    const Size items = pass.per_pixel ? band.size : Size{static_cast<uint32_t>(band.size.area()), 1};
    Step step = tracer_.prepare(pass, launch, items, defines);
    if (&pass == &pass::shadows || &pass == &pass::shade || &pass == &pass::shares || &pass == &pass::trace_and_shade)
        step.work.weight = std::max(band.frame.light_count + band.frame.sky_rays, 1U);
    if (&pass == &pass::inspect && band.frame.view == VIEW_IMBALANCE)
        step.work.group = prepare(pass::primary, band).work.group;
    return step;
}

std::vector<PassReport> Renderer::passes(const Settings& settings, Size picture) {
    follow_lighting(settings);
    std::vector<PassReport> reports;
    const auto report = [&](const Step& step) {
        const Pass& pass = *step.pass;
        if (std::any_of(reports.begin(), reports.end(),
                        [&](const PassReport& each) { return each.name == pass.name(); }))
            return;
        const bool walks = pass.kind == PassKind::walks_tree;
        reports.push_back({std::string(pass.name()), std::string(pass.help), step.work.group,
                           walks ? std::optional(step.stack) : std::nullopt,
                           walks ? std::optional(step.walk) : std::nullopt, step.kernel->limits,
                           plan_launch(step.work, step.kernel->limits), pass.per_pixel, tracer_.walks_for(pass)});
    };
    for (const Region& region : Regions(settings, picture, {0, picture.height})) {
        const Band band{settings, frame_of(settings, region, {}), picture};
        if (traces_paths(settings, region.view)) {
            for (const Step& step : paths_.steps(band, settings.look.denoise)) report(step);
            continue;
        }
        for (const Pass* pass : passes_for(band)) report(prepare(*pass, band));
    }
    for (const Pass* pass : Denoiser::passes) {
        if (denoises(settings)) report(tracer_.prepare(*pass, settings.launch, picture));
    }
    report(prepare(pass::develop, {settings, {}, picture}));
    return reports;
}

uint32_t Renderer::row_step(const Settings& settings) {
    return std::max(tracer_.prepare(traces_paths(settings) ? pass::start_paths : pass::primary, settings.launch, {1, 1})
                        .work.group.height,
                    1U);
}

std::optional<dvec3> Renderer::pick(const dvec3& origin, const dvec3& direction) {
    const shared::RayRecord ray{vec4(origin - tracer_.scene().geometry->origin, 0), vec4(direction, HUGE_VALF)};
    const shared::Hit hit = tracer_.trace({&ray, 1}, Seek::nearest).front();
    return hit.primitive < 0 ? std::nullopt : std::optional(origin + direction * double{hit.t});
}

void Renderer::follow_lighting(const Settings& settings, std::optional<uint32_t> sun_sample) {
    lighting_.follow(tracer_.compute().context, settings, tracer_.scene().geometry->origin, sun_sample);
}

const DeviceLighting& Renderer::lighting(const Settings& settings) {
    follow_lighting(settings);
    return lighting_;
}

std::vector<PathRecord> Renderer::follow_path(const Settings& settings, Size picture, glm::uvec2 pixel, Sample sample) {
    follow_lighting(settings);
    Band band{settings, frame_of(settings, {.canvas = {0, 0, picture}}, sample), {1, 1}};
    band.frame.corner = pixel;
    std::vector<PathRecord> records;
    tracer_.launcher().run([&] { records = paths_.follow(band); });
    return records;
}

shared::Frame Renderer::frame_of(const Settings& settings, const Region& region, Sample sample) const {
    shared::Frame frame =
        frame_for(settings, region.view, tracer_.scene().geometry->origin, tracer_.bounds(), region.canvas.size);
    const Varies varies = info_of(region.view).varies;
    frame.sample = sample.index;
    frame.taken = sample.index - sample.skipped;
    frame.environment.map_size = {lighting_.map().size.width, lighting_.map().size.height};
    frame.to_light_center = sample.centered || varies == Varies::nothing;
    frame.through_pixel_center = sample.centered || varies != Varies::everything;
    frame.sky_rays = sky_rays_for(settings, region.view, sample);
    const auto suns = static_cast<uint32_t>(lighting_.panorama_suns().size());
    if (info_of(region.view).needs == Needs::all_lights && !traces_paths(settings, region.view)) {
        frame.light_count += suns;
        frame.environment.has_suns_apart = suns > 0;
    }
    if (region.view == View::sun_hours) {
        frame.first_light = static_cast<uint32_t>(settings.lighting.lights.size()) + suns;
        frame.light_count = suns_in_a_sample;
    }
    return frame;
}

// What passes hand to each other is kept for one band at a time, so it fits whatever the picture's size.
uint64_t Renderer::most_pixels(const Settings& settings, View view) {
    if (traces_paths(settings, view)) return paths_.most_pixels();
    constexpr uint64_t enough_for_4k = uint64_t{1} << 23;
    const size_t pixel_bytes = std::max(
        sizeof(shared::RayRecord),
        sizeof(uint32_t) * visibility_words(settings.lighting.lights.size() + lighting_.panorama_suns().size()));
    return std::min(tracer_.compute().context.device().max_allocation / pixel_bytes, enough_for_4k);
}

void Renderer::add_sample(const Settings& settings, const Film& film, Rows rows, Sample sample) {
    for (const Region& region : Regions(settings, film.picture, rows)) {
        if (sample.index > sample.skipped && info_of(region.view).varies == Varies::nothing) continue;
        follow_lighting(settings, region.view == View::sun_hours ? std::optional(sample.index) : std::nullopt);
        const Piece& piece = region.pixels;
        Band band{settings, frame_of(settings, region, sample), piece.size};
        band.frame.film_width = film.picture.width;
        const uint64_t most = most_pixels(settings, region.view);
        const uint32_t most_rows =
            rows_within(most, piece.size.width, piece.size.area() > most ? row_step(settings) : 1);
        for (uint32_t y = piece.y; y < piece.y + piece.size.height; y += most_rows) {
            band.size.height = std::min(most_rows, piece.y + piece.size.height - y);
            band.frame.corner = {piece.x - region.canvas.x, y - region.canvas.y};
            band.frame.film_start = (y - film.rows.first) * film.picture.width + piece.x;
            if (traces_paths(settings, region.view)) {
                paths_.add_band(band, film);
            } else {
                add_band(band, film);
            }
        }
    }
}

template <class Element>
const Buffer<Element>& Renderer::room_in(Buffer<Element>& buffer, size_t count) {
    buffer.reserve(tracer_.compute().context, count, "the rays of a frame");
    return buffer;
}

void Renderer::add_band(const Band& band, const Film& film) {
    const LaunchSettings& launch = band.settings.launch;
    const Needs needs = needs_of(band);
    const Traversal traversal = needs == Needs::both_tracers ? Traversal::bvh : tracer_.traversal_for(launch);
    const size_t pixels = band.size.area();
    const bool has_light = band.frame.light_count > 0;
    room_in(visibility_, pixels * visibility_words(band.frame.light_count));

    const bool is_one_kernel = shades_in_one_kernel(band);
    if (!is_one_kernel || film.has_guides) find_hits(band, traversal, room_in(hits_, pixels));
    if (film.has_guides)
        tracer_.launch<pass::guides.kind>(prepare(pass::guides, band), band.frame, hits_, 0U, film.guides);
    if (is_one_kernel) {
        return tracer_.launch<pass::trace_and_shade.kind>(prepare(pass::trace_and_shade, band), band.frame,
                                                          lighting_.lights(), lighting_.map().texels, film.pixels);
    }
    switch (needs) {
        case Needs::nothing: break;
        case Needs::all_lights:
            find_visibility(band, traversal, visibility_);
            return tracer_.launch<pass::shade.kind>(prepare(pass::shade, band), band.frame, lighting_.lights(),
                                                    lighting_.map().texels, hits_, visibility_, film.pixels);
        case Needs::one_light: find_visibility(band, traversal, visibility_); break;
        case Needs::share:
            tracer_.launch<pass::shares.kind>(prepare(pass::shares, band), band.frame, lighting_.lights(), hits_,
                                              room_in(other_hits_, pixels));
            break;
        case Needs::blocker:
            if (has_light) find_blockers(band, traversal);
            break;
        case Needs::shadow_steps:
            if (has_light) tracer_.count_steps(list_shadow_rays(band, 0, visibility_), Seek::any_blocker, launch);
            break;
        case Needs::primary_steps:
            tracer_.count_steps(list_primary_rays(band, room_in(other_hits_, pixels)), Seek::nearest, launch);
            break;
        case Needs::both_tracers:
            find_visibility(band, Traversal::bvh, visibility_);
            find_visibility(band, Traversal::exhaustive, room_in(other_visibility_, pixels));
            find_hits(band, Traversal::exhaustive, room_in(other_hits_, pixels));
            break;
    }
    tracer_.launch<pass::inspect.kind>(prepare(pass::inspect, band), band.frame, lighting_.lights(), hits_, visibility_,
                                       other_hits_, other_visibility_, film.pixels);
}

void Renderer::find_hits(const Band& band, Traversal traversal, const Buffer<shared::Hit>& hits) {
    if (traversal == Traversal::bvh)
        return tracer_.launch<pass::primary.kind>(prepare(pass::primary, band), band.frame, hits);
    tracer_.launch_rays(list_primary_rays(band, hits), Seek::nearest, traversal, band.settings.launch);
}

void Renderer::find_visibility(const Band& band, Traversal traversal, const Buffer<uint32_t>& visibility) {
    if (band.frame.light_count == 0) return;
    if (traversal == Traversal::bvh) {
        return tracer_.launch<pass::shadows.kind>(prepare(pass::shadows, band), band.frame, lighting_.lights(), hits_,
                                                  visibility);
    }
    for (uint32_t light = 0; light < band.frame.light_count; ++light) {
        const RayList list = list_shadow_rays(band, light, visibility);
        tracer_.launch_rays(list, Seek::any_blocker, traversal, band.settings.launch);
        tracer_.launch<pass::blockers.kind>(prepare(pass::blockers, band), light, list.hits, visibility);
    }
}

void Renderer::find_blockers(const Band& band, Traversal traversal) {
    const RayList list = list_shadow_rays(band, 0, visibility_);
    if (!has_glass()) return tracer_.launch_rays(list, Seek::nearest_blocker, traversal, band.settings.launch);
    tracer_.launch<pass::trace_blockers.kind>(prepare(pass::trace_blockers, band), list.rays, list.hits, 0U, 0U,
                                              Buffer<shared::CrossingRecord>());
}

RayList Renderer::list_primary_rays(const Band& band, const Buffer<shared::Hit>& hits) {
    tracer_.launch<pass::primary_list.kind>(prepare(pass::primary_list, band), band.frame,
                                            room_in(rays_, band.size.area()));
    return {rays_, hits, band.size};
}

RayList Renderer::list_shadow_rays(const Band& band, uint32_t light, const Buffer<uint32_t>& visibility) {
    tracer_.launch<pass::shadow_list.kind>(prepare(pass::shadow_list, band), band.frame, lighting_.lights(), light,
                                           hits_, room_in(rays_, band.size.area()), visibility);
    return {rays_, room_in(other_hits_, band.size.area()), band.size};
}

void Renderer::develop(const Settings& settings, const Film& film, uint32_t samples, const Target& target) {
    last_target_was_image_ = target.is_image;
    const Buffer<vec4>& of_paths =
        denoises(settings) && film.has_guides ? denoiser_.smooth(settings, film, samples) : film.pixels;
    for (const Region& region : Regions(settings, film.picture, film.rows)) {
        shared::Look look = look_for(region.view, settings, tracer_.scene(), tracer_.bounds());
        look.corner = {region.pixels.x, region.pixels.y - film.rows.first};
        look.width = film.picture.width;
        look.samples = info_of(region.view).varies == Varies::nothing ? 1 : samples;
        tracer_.launch<pass::develop.kind>(prepare(pass::develop, {settings, {}, region.pixels.size}), look,
                                           traces_paths(settings, region.view) ? of_paths : film.pixels, target.memory);
    }
}

void Renderer::scramble() {
    constexpr uint8_t all_ones = 0xff;  // a miss, and every light seen
    hits_.fill(all_ones);
    visibility_.fill(all_ones);
    paths_.scramble();
}

}  // namespace gnomon
