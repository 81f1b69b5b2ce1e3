#include "engine/render/session/still_tile.h"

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

void copy_values(const StillTile& tile, const Settings& settings, Still& still) {
    const Film& film = tile.film;
    const std::vector<vec4> sums = film.pixels.read(film.size().area());
    std::vector<vec4> smoothed;
    if (denoises(settings)) {
        const Buffer<vec4>* result = nullptr;
        tile.renderer.device().launcher().run(
            [&] { result = &tile.renderer.denoiser().denoise(settings, film, tile.samples); });
        smoothed = result->read(sums.size());
    }
    const dvec3& origin = tile.renderer.device().scene().geometry->origin;
    for (const Region& region : Regions(settings, film.picture, tile.rows)) {
        const ViewInfo& view = info_of(region.view);
        const auto samples = static_cast<float>(view.varies == Varies::nothing ? 1 : tile.samples);
        const std::vector<vec4>& own = !smoothed.empty() && is_noisy(settings, region.view) ? smoothed : sums;
        for_each_pixel(film, region.pixels, [&](size_t at, size_t pixel) {
            vec3 mean = (view.channels == 1 ? vec3(own[at].x) : vec3(own[at])) / samples;
            if (region.view == View::position && hit_count_of(own[at]) > 0) mean = dvec3(mean) + origin;
            std::copy_n(&mean.x, still.channels, &still.values[pixel * still.channels]);
        });
    }
}

void copy_layers(const StillTile& tile, const Settings& settings, Still& still) {
    const Film& film = tile.film;
    const std::vector<vec4> sums = film.pixels.read(film.size().area());
    const std::vector<vec4> aovs = film.aovs.read(film.has.aovs ? AOV_COUNT * sums.size() : 0);
    const std::vector<vec4> alpha = film.alpha.read(film.has.alpha ? sums.size() : 0);
    const std::vector<vec4> shadows = film.has.shadows ? film.shadows.read(sums.size()) : std::vector<vec4>();
    for (const Region& region : Regions(settings, film.picture, tile.rows)) {
        const auto samples = static_cast<float>(info_of(region.view).varies == Varies::nothing ? 1 : tile.samples);
        for_each_pixel(film, region.pixels, [&](size_t at, size_t pixel) {
            if (is_users(region.view)) {
                still.coverage[pixel] =
                    region.view == View::watch ? static_cast<float>(hit_count_of(sums[at]) > 0) : alpha[at].x / samples;
                if (film.has.aovs) still.depth[pixel] = HUGE_VALF;
                return;
            }
            const vec4* own = &aovs[AOV_COUNT * at];
            const auto hits = static_cast<float>(hit_count_of(own[AOV_DEPTH]));
            still.coverage[pixel] = static_cast<float>(hit_count_of(sums[at])) / samples;
            if (region.view == View::shaded && film.has.shadows && hit_count_of(shadows[at]) > 0)
                still.coverage[pixel] +=
                    (1 - still.coverage[pixel]) * shadows[at].x / static_cast<float>(hit_count_of(shadows[at]));
            still.depth[pixel] = hits > 0 ? own[AOV_DEPTH].x / hits : HUGE_VALF;
            for (int channel = 0; channel < 3; ++channel) {
                still.albedo[3 * pixel + channel] = own[AOV_ALBEDO][channel] / samples;
                still.normal[3 * pixel + channel] = own[AOV_NORMAL][channel] / samples;
            }
        });
    }
}

void copy_resolved(const StillTile& tile, const Settings& settings, Still& still) {
    const Film& film = tile.film;
    RenderDevice& render_device = tile.renderer.device();
    const size_t row_bytes = size_t{4} * film.picture.width;
    const Buffer<uint8_t> bytes(render_device.compute().context, row_bytes * film.rows.count, "the picture");
    render_device.launcher().run([&] {
        tile.renderer.resolve(settings, film, tile.samples, {bytes.handle()}, still.exposure - settings.look.exposure);
    });
    still.summary.add(tile.renderer.summary());
    bytes.read(std::span(still.rgba).subspan(row_bytes * tile.rows.first, row_bytes * tile.rows.count),
               row_bytes * (tile.rows.first - film.rows.first));
}

}  // namespace

Still blank_still(const Settings& settings, Size size, StillForm form) {
    Still still{size, 1};
    for (const Region& region : Regions(settings, size, {0, size.height}))
        still.channels = std::max(still.channels, info_of(region.view).channels);
    if (form == StillForm::for_eye) {
        still.rgba.resize(size.area() * 4);
    } else {
        still.values.resize(size.area() * still.channels);
    }
    if (form == StillForm::layered) still.coverage.resize(size.area());
    if (form == StillForm::layered && !shows_only_user_kernel(settings)) {
        still.depth.resize(size.area());
        still.albedo.resize(3 * size.area());
        still.normal.resize(3 * size.area());
    }
    return still;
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
    copy_values(tile, rest, still);
    if (form == StillForm::layered) copy_layers(tile, rest, still);
}

}  // namespace gnomon
