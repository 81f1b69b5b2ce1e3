#include "engine/render/device_lighting.h"

#include <algorithm>
#include <cstring>

#include "engine/render/frame_setup.h"

namespace gnomon {

void DeviceLighting::follow(const Context& context, const Settings& settings, const dvec3& origin,
                            std::optional<uint32_t> sun_sample) {
    const Lighting& lighting = settings.lighting;
    if (lighting.environment.map != map_.source) {
        map_ = {};  // first, so that both need not fit at once
        if (lighting.environment.map) map_ = {context, lighting.environment.map};
    }

    wanted_.clear();
    for (const Light& light : lighting.lights) wanted_.push_back(device_light(light, lighting.zenith, origin));
    if (sun_sample) wanted_.push_back(device_light(sun_of_sample(settings, *sun_sample), lighting.zenith, origin));
    const auto same = [](const shared::Light& a, const shared::Light& b) { return std::memcmp(&a, &b, sizeof a) == 0; };
    if (std::equal(wanted_.begin(), wanted_.end(), uploaded_.begin(), uploaded_.end(), same)) return;
    uploaded_.clear();
    lights_.reserve(context, wanted_.size(), "the lights");
    lights_.write(wanted_);
    uploaded_ = wanted_;
}

Defines DeviceLighting::defines_for(const Settings& settings) {
    return Defines().with("HAS_MAP", settings.lighting.environment.shown_kind() == EnvironmentKind::map);
}

}  // namespace gnomon
