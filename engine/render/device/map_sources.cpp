#include "engine/render/device/map_sources.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "engine/render/device/frame_setup.h"
#include "engine/render/sun_steps.h"
#include "engine/study/sky_sources.h"
#include "engine/support/error.h"

namespace gnomon {

std::shared_ptr<const MapSources> MapSources::of(const Settings& settings, View view) {
    // The two sides of a split, as the interface has them and as the render thread still does.
    constexpr size_t max_cached = 4;
    static std::mutex mutex;
    static std::deque<std::shared_ptr<const MapSources>> cache;
    const Study& study = settings.study;
    CacheKey key{{study.from, study.to, 0, study.weather}, place_of_sun(settings), settings.lighting.zenith, view};
    key.place.hour = 0;
    const std::scoped_lock lock(mutex);
    for (const std::shared_ptr<const MapSources>& cached : cache) {
        if (cached->key_ == key) return cached;
    }
    const auto made = std::make_shared<MapSources>();
    try {
        made->list(key);
    } catch (const Error& error) {
        *made = {};
        made->error_ = error.what();
    }
    made->key_ = key;
    if (cache.size() == max_cached) cache.pop_front();
    return cache.emplace_back(made);
}

void MapSources::list(const CacheKey& key) {
    const bool counts_hours = key.view == View::sun_hours;
    if (!counts_hours && !key.study.weather) fail("irradiation needs a weather file");
    Study study = key.study;
    // The step is long enough to give no more sun positions than the samples can use.
    study.step = std::max(step_of(study, key.place), days_of(study, key.place).count() / 24.0);
    const Axes world = world_axes(key.zenith);
    dvec3 brightest(0);
    const auto add = [&](const SkySource& source) {
        const double weight = source.hours + source.beam + source.diffuse;
        if (weight == 0) return;
        // Sorting makes neighbours in the list neighbours in the sky, which stratifies the samples. Suns come first, by
        // time of day, and then the sky's patches by azimuth.
        const double azimuth =
            std::atan2(glm::dot(source.direction, world.right), glm::dot(source.direction, world.forward));
        sources_.push_back(
            {source.direction, static_cast<float>(source.time > 0 ? source.time : 100 + azimuth), weight});
        brightest += weight * source.direction;
    };
    (counts_hours ? for_each_sun : for_each_sky_patch)(study, key.place, key.zenith, add);
    std::stable_sort(sources_.begin(), sources_.end(),
                     [](const Source& a, const Source& b) { return a.order < b.order; });
    double sum = 0;
    for (const Source& source : sources_) {
        cumulative_weights_.push_back(sum += std::abs(source.weight));
        max_value_ += source.weight *
                      (counts_hours ? 1 : std::max(glm::dot(dvec3(source.direction), glm::normalize(brightest)), 0.0));
    }
}

std::vector<shared::Light> MapSources::suns_of_sample(uint32_t sample) const {
    std::vector<shared::Light> suns(suns_per_sample, {.direction = {0, 1, 0, 0}, .kind = LIGHT_SUN});
    // The van der Corput sequence, offset to start in the middle of a stratum.
    double shift = 0.5 + 0.5 / samples_per_day;
    for (double bit = 0.5; sample != 0; sample /= 2, bit /= 2) shift += bit * (sample % 2);
    for (size_t i = 0; i < suns.size() && !cumulative_weights_.empty(); ++i) {
        const double stratum = (static_cast<double>(i) + std::fmod(shift, 1)) / suns_per_sample;
        const auto drawn = std::lower_bound(cumulative_weights_.begin(), cumulative_weights_.end(),
                                            stratum * cumulative_weights_.back());
        const Source& source = sources_[static_cast<size_t>(drawn - cumulative_weights_.begin())];
        suns[i].direction = vec4(source.direction, 0);
        suns[i].power = vec4(static_cast<float>(std::copysign(cumulative_weights_.back(), source.weight)));
    }
    return suns;
}

}  // namespace gnomon
