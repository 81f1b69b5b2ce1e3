#include "engine/render/integrators/renderer.h"

#include <algorithm>

#include "engine/render/device/frame_setup.h"
#include "engine/render/film/legend.h"
#include "engine/render/film/regions.h"
#include "engine/render/integrators/shadow_catcher.h"

namespace gnomon {
namespace {

/// The number of sky rays in one sample. A picture of a single sample, as while the camera moves, takes more.
uint32_t sky_rays_for(const Settings& settings, View view, Sample sample) {
    const bool is_lit_by_sky = info_of(view).needs == Needs::all_lights && !traces_paths(settings, view) &&
                               settings.transport.environment_shadows == EnvironmentShadows::on;
    if (!is_lit_by_sky && view != View::sky) return 0;
    return sample.centered ? 16 : 4;
}

}  // namespace

Steps Renderer::steps_for(const FrameTile& tile, View view, const Film& film) {
    Steps steps = traces_paths(tile.settings, view) ? paths_.steps(tile, film) : direct_.steps(tile, film);
    if (!film.has.outlines) return steps;
    const auto outline = [this, &tile, &film](const Step& step) {
        for (uint32_t i = 0; i < tile.samples; ++i) device_.launch(step, tile.frame_of(i), film.outlines);
    };
    steps.last.push_back(device_.prepare(pass::outline_section, tile.settings.launch, tile.size).with(outline));
    return steps;
}

void Renderer::start_compiling(const Settings& settings) {
    device_.compute().kernels.start_all([&] { list_passes(settings, {1, 1}); });
}

std::vector<PassReport> Renderer::passes(const Settings& settings, Size picture) {
    std::vector<PassReport> reports;
    const bool are_ready = device_.compute().kernels.start_all([&] { reports = list_passes(settings, picture); });
    return are_ready ? reports : list_passes(settings, picture);
}

std::vector<PassReport> Renderer::list_passes(const Settings& settings, Size picture) {
    update_lighting(settings);
    std::vector<PassReport> reports;
    const auto report = [&](const Step& step) {
        const Pass& pass = *step.pass;
        if (std::any_of(reports.begin(), reports.end(),
                        [&](const PassReport& each) { return each.name == pass.name(); }))
            return;
        const bool traverses = pass.kind == PassKind::traverses;
        reports.push_back({std::string(pass.name()), std::string(pass.help), step.work.group,
                           traverses ? std::optional(step.stack) : std::nullopt,
                           traverses ? std::optional(step.method) : std::nullopt, step.kernel->limits,
                           plan_launch(step.work, step.kernel->limits), pass.per_pixel(), step.traversals, step.macros,
                           device_.compute().kernels.macros_in(pass.kernel.file), step.pixel_side(),
                           max_items(step.work, step.kernel->limits), std::string(pass.kernel.file),
                           step.kernel->warnings, step.wanted_method, std::string(pass.key_in_store()),
                           step.uses_stored});
    };
    const auto report_all = [&](const Steps& steps) {
        for (const std::vector<Step>* part : {&steps.first, &steps.loop, &steps.last})
            std::for_each(part->begin(), part->end(), report);
    };
    const Film film{.picture = picture, .rows = {0, picture.height}, .has = layers_for(settings)};
    for (const Region& region : Regions(settings, picture, film.rows)) {
        report_all(is_users(region.view)
                       ? user_kernel_.steps(settings, kernel_frame(settings, region.view, picture, {}), film, film.rows)
                       : steps_for({settings, frame_of(settings, region, {}), picture}, region.view, film));
    }
    if (film.has.aovs) report_all(denoiser_.steps(settings, film, 1));
    report_all(summarizer_.steps(settings, film));
    report_all(resolve_steps(settings, film, 1, film.pixels, {.is_image = last_target_was_image_}));
    return reports;
}

uint32_t Renderer::row_step(const Settings& settings) {
    if (shows_only_user_kernel(settings)) return 1;  // its bands take whole work-groups by themselves
    const Step step = traces_paths(settings)
                          ? device_.prepare(pass::start_paths, settings.launch, {1, 1})
                          : device_.prepare(pass::primary, settings.launch, {1, 1}, {}, Coherence::fans);
    return std::max(step.work.group.height * step.pixel_side(), 1U);
}

uint64_t Renderer::max_tile_pixels(const Settings& settings) {
    if (traces_paths(settings)) return paths_.max_pixels();
    update_lighting(settings);
    return direct_.max_pixels(frame_of(settings, {.view = settings.view, .canvas = {0, 0, {1, 1}}}, {}));
}

void Renderer::update_lighting(const Settings& settings, View view, uint32_t sample) {
    lighting_.update(device_.compute().context, settings, device_.scene().geometry->origin, view, sample);
}

const DeviceLighting& Renderer::lighting(const Settings& settings) {
    update_lighting(settings);
    return lighting_;
}

std::vector<PathRecord> Renderer::record_path(const Settings& settings, Size picture, glm::uvec2 pixel, Sample sample) {
    update_lighting(settings);
    FrameTile tile{settings, frame_of(settings, {.canvas = {0, 0, picture}}, sample), {1, 1}};
    tile.frame.corner = pixel;
    std::vector<PathRecord> records;
    device_.launcher().run([&] { records = paths_.record_path(tile); });
    return records;
}

shared::Frame Renderer::frame_of(const Settings& settings, const Region& region, Sample sample) const {
    shared::Frame frame =
        frame_for(settings, region.view, device_.scene().geometry->origin, device_.bounds(), region.canvas.size);
    const Varies varies = info_of(region.view).varies;
    frame.sample = sample.index;
    frame.taken = sample.index - sample.skipped;
    frame.to_light_center = sample.centered || varies == Varies::nothing;
    frame.through_pixel_center = sample.centered || varies != Varies::everything;
    frame.sky_rays = sky_rays_for(settings, region.view, sample);
    frame.keeps_faults = summarizer_.may_be_faulty(region.view);
    lighting_.set_lights(frame, settings, region.view);
    return frame;
}

shared::Frame Renderer::kernel_frame(const Settings& settings, View view, Size picture, Sample sample) {
    update_lighting(settings);
    // A kernel that does not take the sample's number draws the same picture each time.
    const bool varies = view != View::watch && kernel_for(settings, view)->signature.takes(ArgumentKind::sample);
    shared::Frame frame =
        frame_of(settings, {.view = view, .canvas = {0, 0, picture}}, varies ? sample : Sample{0, true});
    frame.taken = sample.index - sample.skipped;
    return frame;
}

KernelRun Renderer::run_kernel(const Settings& settings, Size picture, const KernelQuery& query, Sample sample) {
    return user_kernel_.run(settings, kernel_frame(settings, View::kernel, picture, sample), query);
}

void Renderer::add_from_kernel(const Settings& settings, View view, const Film& film, Rows rows, Sample sample,
                               uint32_t count) {
    for (uint32_t i = 0; i < count; ++i) {
        const Sample next{sample.index + i, sample.centered && i == 0, sample.skipped};
        if (view != View::watch || next.index == next.skipped || sample.retraces_constant_views)
            user_kernel_.steps(settings, kernel_frame(settings, view, film.picture, next), film, rows).launch();
    }
}

void Renderer::add_sample(const Settings& settings, const Film& film, Rows rows, Sample sample, uint32_t count) {
    // An edited kernel that skips a pixel must not leave an earlier picture showing there.
    if (device_.compute().kernels.are_edited() && sample.index == sample.skipped && rows.first == film.rows.first)
        film.pixels.fill(0xff);
    if (is_users(settings.view)) add_from_kernel(settings, settings.view, film, rows, sample, count);
    if (settings.compare != settings.view && is_users(settings.compare.value_or(View::shaded)))
        add_from_kernel(settings, *settings.compare, film, rows, sample, count);
    for (const Region& region : Regions(settings, film.picture, rows)) {
        if (is_users(region.view)) continue;
        if (info_of(region.view).varies == Varies::nothing) {
            // Such a region holds one sample, so it is always written as the film's first.
            if (sample.index == sample.skipped || sample.retraces_constant_views)
                add_to_region(settings, film, region, {sample.skipped, sample.centered, sample.skipped}, 1);
            continue;
        }
        // A wavefront takes many samples of few rows, since the paths of one pixel start alike.
        const uint64_t fit = traces_paths(settings, region.view)
                                 ? paths_.max_pixels() / (uint64_t{region.pixels.size.width} * row_step(settings))
                                 : 1;
        const auto batch_size = static_cast<uint32_t>(std::clamp<uint64_t>(fit, 1, count));
        for (uint32_t done = 0; done < count; done += batch_size) {
            const Sample next{sample.index + done, sample.centered && done == 0, sample.skipped};
            add_to_region(settings, film, region, next, std::min(batch_size, count - done));
        }
    }
}

void Renderer::add_to_region(const Settings& settings, const Film& film, const Region& region, Sample sample,
                             uint32_t count) {
    update_lighting(settings, region.view, sample.index);
    const Tile& pixels = region.pixels;
    FrameTile tile{settings, frame_of(settings, region, sample), pixels.size, count};
    tile.frame.film_width = film.picture.width;
    tile.frame.shows_floor = catches_shadows(tile, film) && shows_floor(settings);
    tile.frame.hides_ground = catches_shadows(tile, film) && !shows_floor(settings);
    const uint64_t max_tile_pixels =
        traces_paths(settings, region.view) ? paths_.max_pixels() / count : direct_.max_pixels(tile.frame);
    const uint32_t max_rows = pixels.size.area() > max_tile_pixels
                                  ? rows_within(max_tile_pixels, pixels.size.width, row_step(settings))
                                  : pixels.size.height;
    for (uint32_t y = pixels.y; y < pixels.y + pixels.size.height; y += max_rows) {
        tile.size.height = std::min(max_rows, pixels.y + pixels.size.height - y);
        tile.frame.corner = {pixels.x - region.canvas.x, y - region.canvas.y};
        tile.frame.film_start = (y - film.rows.first) * film.picture.width + pixels.x;
        steps_for(tile, region.view, film).launch();
    }
}

void Renderer::resolve(const Settings& settings, const Film& film, uint32_t samples, const Target& target,
                       float adaptation) {
    last_target_was_image_ = target.is_image;
    summarize(settings, film);
    const Buffer<vec4>& denoised =
        denoises(settings) && film.has.aovs ? denoiser_.denoise(settings, film, samples) : film.pixels;
    resolve_steps(settings, film, samples, denoised, target, adaptation).launch();
}

Steps Renderer::resolve_steps(const Settings& settings, const Film& film, uint32_t samples,
                              const Buffer<vec4>& denoised, const Target& target, float adaptation) {
    const Defines defines = Defines().with("TO_IMAGE", target.is_image);
    Steps steps;
    for (const Region& region : Regions(settings, film.picture, film.rows)) {
        const auto launch = [this, &settings, &film, &denoised, samples, target, region, adaptation](const Step& step) {
            shared::Look look = look_for(region.view, settings, device_.scene(), device_.bounds(), summary_);
            look.corner = {region.pixels.x, region.pixels.y - film.rows.first};
            if (is_tone_mapped(settings, region.view)) look.gain *= std::exp2(adaptation);
            look.has_shadows = film.has.shadows && region.view == View::shaded;
            look.has_outlines = film.has.outlines && !is_users(region.view);
            look.has_alpha = film.has.alpha && is_users(region.view) && region.view != View::watch;
            look.marks_faults = summarizer_.may_be_faulty(region.view);
            look.width = film.picture.width;
            look.samples = info_of(region.view).varies == Varies::nothing ? 1 : samples;
            device_.launch(step, look, is_noisy(settings, region.view) ? denoised : film.pixels, film.shadows,
                           film.outlines, film.alpha, target.memory);
        };
        steps.first.push_back(
            device_.prepare(pass::develop, settings.launch, region.pixels.size, defines).with(launch));
    }
    return steps;
}

void Renderer::poison_buffers() {
    direct_.poison_buffers();
    paths_.poison_buffers();
}

}  // namespace gnomon
