#include "engine/render/still.h"

namespace gnomon {
namespace {

uint32_t rows_per_strip(const Device& device, Size size) {
    const uint64_t bytes = std::min({device.max_allocation, device.global_memory / 4, uint64_t{1} << 30});
    return static_cast<uint32_t>(std::clamp<uint64_t>(bytes / sizeof(vec4) / size.width, 1, size.height));
}

void copy_values(const Film& film, Still& still) {
    float* value = still.values.data() + size_t{film.rows.first} * film.picture.width * still.channels;
    for (const vec4& sum : film.pixels.read(film.size().area())) {
        for (uint32_t channel = 0; channel < still.channels; ++channel) {
            *value++ = sum[static_cast<int>(channel)] / static_cast<float>(still.samples);
        }
    }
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
    Still still{size, info_of(settings.view).channels, wanted_samples(settings)};
    if (form == StillForm::linear) {
        still.values.resize(size.area() * still.channels);
    } else {
        still.rgba.resize(size.area() * 4);
    }
    const Context& context = renderer.tracer().compute().context;
    const uint32_t strip = rows_per_strip(context.device(), size);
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
            copy_values(film, still);
        } else {
            copy_developed(renderer, settings, film, still);
        }
    }
    return still;
}

}  // namespace gnomon
