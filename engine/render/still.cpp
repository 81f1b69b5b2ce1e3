#include "engine/render/still.h"

#include <algorithm>

#include "engine/render/regions.h"

namespace gnomon {
namespace {

uint32_t rows_per_strip(const Device& device, Size size, uint32_t step) {
    const uint64_t bytes = std::min({device.max_allocation, device.global_memory / 4, uint64_t{1} << 30});
    return rows_within(bytes / sizeof(vec4), size.width, step);
}

void copy_values(const Settings& settings, const dvec3& origin, const Film& film, Still& still) {
    const std::vector<vec4> sums = film.pixels.read(film.size().area());
    const size_t width = film.picture.width;
    for (const Region& region : Regions(settings, film.picture, film.rows)) {
        const ViewInfo& view = info_of(region.view);
        const auto samples = static_cast<float>(view.varies == Varies::nothing ? 1 : still.samples);
        const Piece& piece = region.pixels;
        for (size_t y = piece.y; y < piece.y + piece.size.height; ++y) {
            for (size_t x = piece.x; x < piece.x + piece.size.width; ++x) {
                const vec4& sum = sums[(y - film.rows.first) * width + x];
                vec3 mean = (view.channels == 1 ? vec3(sum.x) : vec3(sum)) / samples;
                const bool is_hit = shared::as_uint(sum.w) >> 8U != 0;
                if (region.view == View::position && is_hit) mean = dvec3(mean) + origin;
                std::copy_n(&mean.x, still.channels, &still.values[(y * width + x) * still.channels]);
            }
        }
    }
}

uint32_t channels_of(const Settings& settings, Size size) {
    uint32_t channels = 1;
    for (const Region& region : Regions(settings, size, {0, size.height}))
        channels = std::max(channels, info_of(region.view).channels);
    return channels;
}

void copy_developed(Renderer& renderer, const Settings& settings, const Film& film, Still& still) {
    const Buffer<uint8_t> bytes(renderer.tracer().compute().context, 4 * film.size().area(), "the picture");
    renderer.tracer().launcher().run([&] { renderer.develop(settings, film, still.samples, {bytes.handle()}); });
    bytes.read(std::span(still.rgba).subspan(size_t{4} * film.rows.first * film.picture.width, bytes.size()));
}

}  // namespace

Still render_still(Renderer& renderer, const Settings& settings, Size size, StillForm form,
                   const StillProgress& progress) {
    for (const PassReport& pass : renderer.passes(settings, size)) {
        if (pass.plan.refusal) throw RefusedLaunch(pass.plan.refusal->reason);
    }
    Still still{size, channels_of(settings, size), wanted_samples(settings)};
    if (form == StillForm::linear) {
        still.values.resize(size.area() * still.channels);
    } else {
        still.rgba.resize(size.area() * 4);
    }
    const Context& context = renderer.tracer().compute().context;
    const uint32_t strip = rows_per_strip(context.device(), size, renderer.row_step(settings));
    Film film;
    for (uint32_t first = 0; first < size.height; first += strip) {
        film.reset(context, size, {first, std::min(strip, size.height - first)});
        for (uint32_t index = 0; index < still.samples; ++index) {
            renderer.tracer().launcher().run([&] {
                renderer.add_sample(settings, film, film.rows, {index, still.samples == 1});
            });
            if (progress) progress((first + film.rows.count * (index + 1.0) / still.samples) / size.height);
        }
        if (form == StillForm::linear) {
            copy_values(settings, renderer.tracer().scene().geometry->origin, film, still);
        } else {
            copy_developed(renderer, settings, film, still);
        }
    }
    return still;
}

}  // namespace gnomon
