#include "engine/render/session/still_tile.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "engine/render/film/open_image_denoise.h"
#include "engine/render/film/regions.h"
#include "engine/render/film/sums.h"

namespace gnomon {
namespace {

/// Denoises the film's sums in place, with Open Image Denoise.
void denoise_on_host(const StillTile& tile, const Settings& settings) {
    Film& film = tile.film;
    std::vector<vec4> sums = film.pixels.read(film.size().area());
    const std::vector<vec4> aovs = film.aovs.read(AOV_COUNT * sums.size());
    const auto samples = static_cast<float>(tile.samples);
    for (const Region& region : Regions(settings, film.picture, film.rows)) {
        if (!is_noisy(settings, region.view)) continue;
        std::vector<vec3> light;
        std::vector<vec3> albedo;
        std::vector<vec3> normal;
        for_each_pixel(film, region.pixels, [&](size_t at, size_t) {
            light.emplace_back(sums[at] / samples);
            albedo.emplace_back(aovs[AOV_COUNT * at + AOV_ALBEDO] / samples);
            normal.emplace_back(aovs[AOV_COUNT * at + AOV_NORMAL] / samples);
        });
        open_image_denoise(region.pixels.size, light, albedo, normal);
        const vec3* next = light.data();
        for_each_pixel(film, region.pixels, [&](size_t at, size_t) { sums[at] = vec4(*next++ * samples, sums[at].w); });
    }
    film.pixels.write(sums);
}

/// Some rows of a film's sums, on the host. A layer that the still does not need is empty.
struct FilmRows {
    std::vector<vec4> sums;
    std::vector<vec4> denoised;
    std::vector<vec4> aovs;
    std::vector<vec4> alpha;
    std::vector<vec4> shadows;
};

/// Part of one row of a region.
struct PixelRun {
    View view;
    float samples;
    size_t count;
    size_t from;  ///< its start in a `FilmRows`
    size_t to;    ///< its start in the still
};

void copy_values(const FilmRows& film, const PixelRun& run, bool is_denoised, const dvec3& origin, Still& still) {
    const bool is_grey = info_of(run.view).channels == 1;
    const vec4* sums = &(is_denoised ? film.denoised : film.sums)[run.from];
    float* values = &still.values[run.to * still.channels];
    for (const vec4& sum : std::span(sums, run.count)) {
        vec3 mean = (is_grey ? vec3(sum.x) : vec3(sum)) / run.samples;
        if (run.view == View::position && hit_count_of(sum) > 0) mean = dvec3(mean) + origin;
        *values++ = mean.x;
        if (still.channels == 1) continue;
        *values++ = mean.y;
        *values++ = mean.z;
    }
}

void copy_layers(const FilmRows& film, const PixelRun& run, Still& still) {
    for (size_t at = run.from, pixel = run.to; at < run.from + run.count; ++at, ++pixel) {
        float& coverage = still.coverage[pixel];
        if (is_users(run.view)) {
            coverage = run.view == View::watch ? static_cast<float>(hit_count_of(film.sums[at]) > 0)
                                               : film.alpha[at].x / run.samples;
            if (!film.aovs.empty()) still.depth[pixel] = HUGE_VALF;
            continue;
        }
        const vec4* own = &film.aovs[AOV_COUNT * at];
        const auto hits = static_cast<float>(hit_count_of(own[AOV_DEPTH]));
        coverage = static_cast<float>(hit_count_of(film.sums[at])) / run.samples;
        if (run.view == View::shaded && !film.shadows.empty() && hit_count_of(film.shadows[at]) > 0)
            coverage += (1 - coverage) * film.shadows[at].x / static_cast<float>(hit_count_of(film.shadows[at]));
        still.depth[pixel] = hits > 0 ? own[AOV_DEPTH].x / hits : HUGE_VALF;
        for (int channel = 0; channel < 3; ++channel) {
            still.albedo[3 * pixel + channel] = own[AOV_ALBEDO][channel] / run.samples;
            still.normal[3 * pixel + channel] = own[AOV_NORMAL][channel] / run.samples;
        }
    }
}

/// Reads the film a few rows at a time, since a whole copy would be larger than the still.
void copy_linear(const StillTile& tile, const Settings& settings, StillForm form, Still& still) {
    const Film& film = tile.film;
    const Buffer<vec4>* denoised = nullptr;
    if (denoises(settings)) {
        tile.renderer.device().launcher().run(
            [&] { denoised = &tile.renderer.denoiser().denoise(settings, film, tile.samples); });
    }
    const dvec3& origin = tile.renderer.device().scene().geometry->origin;
    const bool is_layered = form == StillForm::layered;
    const size_t width = film.picture.width;
    const uint32_t max_rows = (1U << 17U) / film.picture.width + 1;
    FilmRows host;
    for (uint32_t first = tile.rows.first; first < tile.rows.end(); first += max_rows) {
        const Rows rows{first, std::min(max_rows, tile.rows.end() - first)};
        const auto read = [&](const Buffer<vec4>& from, std::vector<vec4>& to, size_t per_pixel = 1) {
            to.resize(per_pixel * width * rows.count);
            from.read(std::span(to), per_pixel * width * (first - film.rows.first));
        };
        read(film.pixels, host.sums);
        if (denoised != nullptr) read(*denoised, host.denoised);
        if (is_layered && film.has.aovs) read(film.aovs, host.aovs, AOV_COUNT);
        if (is_layered && film.has.alpha) read(film.alpha, host.alpha);
        if (is_layered && film.has.shadows) read(film.shadows, host.shadows);
        for (const Region& region : Regions(settings, film.picture, rows)) {
            const Tile& pixels = region.pixels;
            const auto samples = static_cast<float>(info_of(region.view).varies == Varies::nothing ? 1 : tile.samples);
            const bool is_denoised = denoised != nullptr && is_noisy(settings, region.view);
            tbb::parallel_for(pixels.y, pixels.y + pixels.size.height, [&](uint32_t y) {
                const PixelRun run{region.view, samples, pixels.size.width, (y - first) * width + pixels.x,
                                   y * width + pixels.x};
                copy_values(host, run, is_denoised, origin, still);
                if (is_layered) copy_layers(host, run, still);
            });
        }
    }
}

void copy_resolved(const StillTile& tile, const Settings& settings, Still& still) {
    Film& film = tile.film;
    RenderDevice& render_device = tile.renderer.device();
    const size_t row_bytes = size_t{4} * film.picture.width;
    Buffer<uint8_t>& bytes = film.developed;
    bytes.reserve(render_device.compute().context, row_bytes * film.rows.count, "the picture");
    render_device.launcher().run([&] {
        tile.renderer.resolve(settings, film, tile.samples, {bytes.handle()}, still.exposure - settings.look.exposure);
    });
    still.summary.add(tile.renderer.summary());
    bytes.read(std::span(still.rgba).subspan(row_bytes * tile.rows.first, row_bytes * tile.rows.count),
               row_bytes * (tile.rows.first - film.rows.first));
}

}  // namespace

std::future<void> start_blank_still(const Settings& settings, Size size, StillForm form, Still& still) {
    still = {size, 1};
    for (const Region& region : Regions(settings, size, {0, size.height}))
        still.channels = std::max(still.channels, info_of(region.view).channels);
    const bool has_aovs = form == StillForm::layered && !shows_only_user_kernel(settings);
    const auto for_each_array = [&still, area = size.area(), form, has_aovs](const auto& visit) {
        form == StillForm::for_eye ? visit(still.rgba, 4 * area) : visit(still.values, still.channels * area);
        if (form == StillForm::layered) visit(still.coverage, area);
        if (!has_aovs) return;
        visit(still.depth, area);
        visit(still.albedo, 3 * area);
        visit(still.normal, 3 * area);
    };
    for_each_array([](auto& array, size_t count) { array.reserve(count); });
    const bool is_large = size.area() > size_t{1} << 19U;
    return std::async(is_large ? std::launch::async : std::launch::deferred,
                      [for_each_array] { for_each_array([](auto& array, size_t count) { array.resize(count); }); });
}

void finish_tile(const StillTile& tile, const Settings& settings, StillForm form, Still& still) {
    count_blockers(settings, tile.film, tile.rows, still.blockers);
    Settings rest = settings;
    tile.renderer.denoiser().reset_history();
    if (denoises(settings)) still.denoiser = "gnomon";
    if (denoises(settings) && has_open_image_denoise()) {
        try {
            denoise_on_host(tile, settings);
            rest.look.denoise = false;
            still.denoiser = "oidn";
        } catch (const Error& error) {
            still.warnings.push_back(fmt::format("{}; Gnomon's own filter is used instead", error.what()));
        }
    }
    if (form == StillForm::for_eye) return copy_resolved(tile, rest, still);
    tile.renderer.device().launcher().run([&] { tile.renderer.summarize(rest, tile.film); });
    still.summary.add(tile.renderer.summary());
    copy_linear(tile, rest, form, still);
}

}  // namespace gnomon
