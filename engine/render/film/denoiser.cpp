#include "engine/render/film/denoiser.h"

#include "engine/render/device/frame_setup.h"
#include "engine/render/film/regions.h"

namespace gnomon {

const Buffer<vec4>& Denoiser::denoise(const Settings& settings, const Film& film, uint32_t samples) {
    const Context& context = device_.compute().context;
    last_.viewpoint.reset();
    last_.seen.reserve(context, film.size().area(), "the denoiser");
    for (Buffer<vec4>& each : light_) each.reserve(context, film.size().area(), "the denoiser");

    steps(settings, film, samples).launch();
    last_.eye = settings.camera.eye;
    return light_[levels % 2];
}

Steps Denoiser::steps(const Settings& settings, const Film& film, uint32_t samples) {
    const shared::Frame frame = frame_for(settings, View::shaded, {}, {}, film.picture);
    shared::DenoiseParams job{.now = {frame.forward, frame.right, frame.down, frame.picture, frame.is_parallel},
                              .before = history_.viewpoint.value_or(shared::Viewpoint{}),
                              .moved = vec4(settings.camera.eye - history_.eye, 0),
                              .first_row = film.rows.first,
                              .samples = samples,
                              .max_history = history_samples_for(film, samples)};
    Steps steps;
    for (const Region& region : Regions(settings, film.picture, film.rows)) {
        if (!is_noisy(settings, region.view)) continue;
        const auto add = [&](const Pass& pass, const auto& buffers, bool completes = false) {
            const auto launch = [this, job, buffers, completes](const Step& step) {
                device_.launch(step, job, buffers);
                if (completes) last_.viewpoint = job.now;
            };
            steps.first.push_back(device_.prepare(pass, settings.launch, region.pixels.size).with(launch));
        };
        job.corner = {region.pixels.x, region.pixels.y - film.rows.first};
        job.stride = 1;
        add(pass::reproject, std::tie(film.pixels, film.aovs, history_.seen, last_.seen));
        add(pass::estimate_variance, std::tie(last_.seen, light_[0]));
        for (uint32_t level = 0; level < levels; ++level, job.stride *= 2) {
            job.is_last = level + 1 == levels;
            add(pass::filter_light,
                std::tie(last_.seen, light_[level % 2], film.pixels, film.aovs, light_[(level + 1) % 2]),
                level + 1 == levels && region.pixels.size == film.picture);
        }
    }
    return steps;
}

float Denoiser::history_samples_for(const Film& film, uint32_t samples) const {
    if (!history_.viewpoint) return 0;
    // A longer history would leave ghosts of reflections, which move over their surface. The history's weight falls as
    // the film gains samples, so the picture at rest does not depend on how the camera got there. A history of lower
    // resolution also counts for less.
    constexpr float max_history = 16;
    const vec2 before(history_.viewpoint->picture);
    const float detail = std::min(before.x * before.y / static_cast<float>(film.picture.area()), 1.0F);
    return std::max(max_history * detail - static_cast<float>(samples - 1), 0.0F);
}

void Denoiser::advance_history() {
    if (!last_.viewpoint) return;
    std::swap(last_, history_);
    last_.viewpoint.reset();
}

void Denoiser::reset_history() {
    last_.viewpoint.reset();
    history_.viewpoint.reset();
}

}  // namespace gnomon
