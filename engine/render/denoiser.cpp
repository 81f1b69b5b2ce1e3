#include "engine/render/denoiser.h"

#include "engine/render/frame_setup.h"
#include "engine/render/regions.h"

namespace gnomon {

const Buffer<vec4>& Denoiser::smooth(const Settings& settings, const Film& film, uint32_t samples) {
    const Context& context = tracer_.compute().context;
    last_.viewpoint.reset();
    last_.seen.reserve(context, film.size().area(), "the denoiser");
    for (Buffer<vec4>& each : light_) each.reserve(context, film.size().area(), "the denoiser");

    const shared::Frame frame = frame_for(settings, View::shaded, {}, {}, film.picture);
    shared::Denoising job{.now = {frame.forward, frame.right, frame.down, frame.picture},
                          .before = history_.viewpoint.value_or(shared::Viewpoint{}),
                          .moved = vec4(settings.camera.eye - history_.eye, 0),
                          .first_row = film.rows.first,
                          .samples = samples,
                          .memory = memory_for(film, samples)};
    for (const Region& region : Regions(settings, film.picture, film.rows)) {
        if (!traces_paths(settings, region.view)) continue;
        const auto launch = [&](const Pass& pass, const auto&... arguments) {
            tracer_.launch<PassKind::plain>(tracer_.prepare(pass, settings.launch, region.pixels.size), job,
                                            arguments...);
        };
        job.corner = {region.pixels.x, region.pixels.y - film.rows.first};
        job.stride = 1;
        launch(pass::reproject, film.pixels, film.guides, history_.seen, last_.seen);
        launch(pass::gauge_noise, last_.seen, light_[0]);
        for (uint32_t level = 0; level < levels; ++level, job.stride *= 2) {
            job.is_last = level + 1 == levels;
            launch(pass::smooth_light, last_.seen, light_[level % 2], film.pixels, film.guides,
                   light_[(level + 1) % 2]);
        }
        if (region.pixels.size == film.picture) last_.viewpoint = job.now;
    }
    last_.eye = settings.camera.eye;
    return light_[levels % 2];
}

float Denoiser::memory_for(const Film& film, uint32_t samples) const {
    if (!history_.viewpoint) return 0;
    // More would smear reflections, which move over a surface. It gives way as the film fills, so that the picture at
    // rest owes nothing to the way there, and a coarse history counts for less.
    constexpr float most = 16;
    const vec2 before(history_.viewpoint->picture);
    const float detail = std::min(before.x * before.y / static_cast<float>(film.picture.area()), 1.0F);
    return std::max(most * detail - static_cast<float>(samples - 1), 0.0F);
}

void Denoiser::move_on() {
    if (!last_.viewpoint) return;
    std::swap(last_, history_);
    last_.viewpoint.reset();
}

void Denoiser::forget() {
    last_.viewpoint.reset();
    history_.viewpoint.reset();
}

}  // namespace gnomon
