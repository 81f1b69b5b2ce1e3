#include "engine/render/device/map_sources.h"

#include <algorithm>

#include "engine/render/device/frame_setup.h"
#include "engine/render/sun_steps.h"
#include "engine/study/sky_sources.h"
#include "engine/support/error.h"

namespace gnomon {

const MapSources& MapSources::of(const Settings& settings, View view) {
    thread_local std::array<MapSources, 2> kept;
    const Study& study = settings.study;
    Question question{{study.from, study.to, 0, study.weather}, place_of_sun(settings), settings.lighting.zenith};
    question.place.hour = 0;
    MapSources& own = kept.at(view == View::irradiation ? 1 : 0);
    if (own.question_ == question) return own;
    own = {};
    try {
        own.list(question, view);
    } catch (const Error& error) {
        own = {};
        own.error_ = error.what();
    }
    own.question_ = question;
    return own;
}

void MapSources::list(const Question& question, View view) {
    const bool counts_hours = view == View::sun_hours;
    if (!counts_hours && !question.study.weather) fail("irradiation needs a weather file");
    Study study = question.study;
    // No more suns than the samples can use.
    study.step = std::max(step_of(study, question.place), days_of(study, question.place).count() / 24.0);
    const Axes world = world_axes(question.zenith);
    dvec3 brightest(0);
    const auto add = [&](const SkySource& source) {
        const double weight = source.hours + source.beam + source.diffuse;
        if (weight == 0) return;
        // Neighbours in the list are neighbours in the sky, which stratifies the samples: suns by the time of day, and
        // then the rest by bearing.
        const double bearing =
            std::atan2(glm::dot(source.direction, world.right), glm::dot(source.direction, world.forward));
        sources_.push_back(
            {source.direction, static_cast<float>(source.time > 0 ? source.time : 100 + bearing), weight});
        brightest += weight * source.direction;
    };
    (counts_hours ? for_each_sun : for_each_glow)(study, question.place, question.zenith, add);
    std::stable_sort(sources_.begin(), sources_.end(),
                     [](const Source& a, const Source& b) { return a.order < b.order; });
    double sum = 0;
    for (const Source& source : sources_) {
        cdf_.push_back(sum += std::abs(source.weight));
        most_ += source.weight *
                 (counts_hours ? 1 : std::max(glm::dot(dvec3(source.direction), glm::normalize(brightest)), 0.0));
    }
}

std::vector<shared::Light> MapSources::suns_of_sample(uint32_t sample) const {
    std::vector<shared::Light> suns(suns_in_a_sample, {.direction = {0, 1, 0, 0}, .kind = LIGHT_SUN});
    // The van der Corput sequence, from the middle of a step.
    double shift = 0.5 + 0.5 / samples_for_a_day;
    for (double bit = 0.5; sample != 0; sample /= 2, bit /= 2) shift += bit * (sample % 2);
    for (size_t i = 0; i < suns.size() && !cdf_.empty(); ++i) {
        const double share = (static_cast<double>(i) + std::fmod(shift, 1)) / suns_in_a_sample;
        const auto drawn = std::lower_bound(cdf_.begin(), cdf_.end(), share * cdf_.back());
        const Source& source = sources_[static_cast<size_t>(drawn - cdf_.begin())];
        suns[i].direction = vec4(source.direction, 0);
        suns[i].power = vec4(static_cast<float>(std::copysign(cdf_.back(), source.weight)));
    }
    return suns;
}

}  // namespace gnomon
