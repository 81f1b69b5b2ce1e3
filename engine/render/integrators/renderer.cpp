#include "engine/render/integrators/renderer.h"

#include <algorithm>

#include "engine/render/device/frame_setup.h"
#include "engine/render/film/legend.h"
#include "engine/render/film/regions.h"

namespace gnomon {
namespace {

/// Of each sample. A picture of one sample, as a moving one is, takes more.
uint32_t sky_rays_for(const Settings& settings, View view, Sample sample) {
    const bool is_lit_by_sky = info_of(view).needs == Needs::all_lights && !traces_paths(settings, view) &&
                               settings.transport.environment_shadows == EnvironmentShadows::on;
    if (!is_lit_by_sky && view != View::sky) return 0;
    return sample.centered ? 16 : 4;
}

}  // namespace

Steps Renderer::steps_for(const FrameTile& tile, View view, const Film& film) {
    return traces_paths(tile.settings, view) ? paths_.steps(tile, film) : direct_.steps(tile, film);
}

std::vector<PassReport> Renderer::passes(const Settings& settings, Size picture) {
    follow_lighting(settings);
    std::vector<PassReport> reports;
    const auto report = [&](const Step& step) {
        const Pass& pass = *step.pass;
        if (std::any_of(reports.begin(), reports.end(),
                        [&](const PassReport& each) { return each.name == pass.name(); }))
            return;
        const bool walks = pass.kind == PassKind::traverses;
        reports.push_back({std::string(pass.name()), std::string(pass.help), step.work.group,
                           walks ? std::optional(step.stack) : std::nullopt,
                           walks ? std::optional(step.walk) : std::nullopt, step.kernel->limits,
                           plan_launch(step.work, step.kernel->limits), pass.per_pixel, device_.walks_for(pass)});
    };
    const auto report_all = [&](const Steps& steps) {
        for (const std::vector<Step>* part : {&steps.first, &steps.loop, &steps.last})
            std::for_each(part->begin(), part->end(), report);
    };
    const Film film{.picture = picture, .rows = {0, picture.height}, .has_aovs = denoises(settings)};
    for (const Region& region : Regions(settings, picture, film.rows))
        report_all(steps_for({settings, frame_of(settings, region, {}), picture}, region.view, film));
    if (film.has_aovs) report_all(denoiser_.steps(settings, film, 1));
    report_all(resolve_steps(settings, film, 1, film.pixels, {.is_image = last_target_was_image_}));
    return reports;
}

uint32_t Renderer::row_step(const Settings& settings) {
    return std::max(device_.prepare(traces_paths(settings) ? pass::start_paths : pass::primary, settings.launch, {1, 1})
                        .work.group.height,
                    1U);
}

void Renderer::follow_lighting(const Settings& settings, std::optional<uint32_t> sun_sample) {
    lighting_.follow(device_.compute().context, settings, device_.scene().geometry->origin, sun_sample);
}

const DeviceLighting& Renderer::lighting(const Settings& settings) {
    follow_lighting(settings);
    return lighting_;
}

std::vector<PathRecord> Renderer::follow_path(const Settings& settings, Size picture, glm::uvec2 pixel, Sample sample) {
    follow_lighting(settings);
    FrameTile tile{settings, frame_of(settings, {.canvas = {0, 0, picture}}, sample), {1, 1}};
    tile.frame.corner = pixel;
    std::vector<PathRecord> records;
    device_.launcher().run([&] { records = paths_.follow(tile); });
    return records;
}

shared::Frame Renderer::frame_of(const Settings& settings, const Region& region, Sample sample) const {
    shared::Frame frame =
        frame_for(settings, region.view, device_.scene().geometry->origin, device_.bounds(), region.canvas.size);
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

void Renderer::add_sample(const Settings& settings, const Film& film, Rows rows, Sample sample) {
    for (const Region& region : Regions(settings, film.picture, rows)) {
        if (sample.index > sample.skipped && info_of(region.view).varies == Varies::nothing) continue;
        follow_lighting(settings, region.view == View::sun_hours ? std::optional(sample.index) : std::nullopt);
        const Tile& pixels = region.pixels;
        FrameTile tile{settings, frame_of(settings, region, sample), pixels.size};
        tile.frame.film_width = film.picture.width;
        const uint64_t most =
            traces_paths(settings, region.view) ? paths_.most_pixels() : direct_.most_pixels(settings);
        const uint32_t most_rows =
            rows_within(most, pixels.size.width, pixels.size.area() > most ? row_step(settings) : 1);
        for (uint32_t y = pixels.y; y < pixels.y + pixels.size.height; y += most_rows) {
            tile.size.height = std::min(most_rows, pixels.y + pixels.size.height - y);
            tile.frame.corner = {pixels.x - region.canvas.x, y - region.canvas.y};
            tile.frame.film_start = (y - film.rows.first) * film.picture.width + pixels.x;
            steps_for(tile, region.view, film).launch();
        }
    }
}

void Renderer::resolve(const Settings& settings, const Film& film, uint32_t samples, const Target& target) {
    last_target_was_image_ = target.is_image;
    const Buffer<vec4>& of_paths =
        denoises(settings) && film.has_aovs ? denoiser_.smooth(settings, film, samples) : film.pixels;
    resolve_steps(settings, film, samples, of_paths, target).launch();
}

Steps Renderer::resolve_steps(const Settings& settings, const Film& film, uint32_t samples,
                              const Buffer<vec4>& of_paths, const Target& target) {
    const Defines defines = Defines().with("TO_IMAGE", target.is_image);
    Steps steps;
    for (const Region& region : Regions(settings, film.picture, film.rows)) {
        const auto launch = [this, &settings, &film, &of_paths, samples, target, region](const Step& step) {
            shared::Look look = look_for(region.view, settings, device_.scene(), device_.bounds());
            look.corner = {region.pixels.x, region.pixels.y - film.rows.first};
            look.width = film.picture.width;
            look.samples = info_of(region.view).varies == Varies::nothing ? 1 : samples;
            device_.launch<pass::develop.kind>(step, look, traces_paths(settings, region.view) ? of_paths : film.pixels,
                                               target.memory);
        };
        steps.first.push_back(
            device_.prepare(pass::develop, settings.launch, region.pixels.size, defines).with(launch));
    }
    return steps;
}

void Renderer::scramble() {
    direct_.scramble();
    paths_.scramble();
}

}  // namespace gnomon
