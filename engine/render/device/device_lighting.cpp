#include "engine/render/device/device_lighting.h"

#include <algorithm>
#include <cstring>

#include "engine/render/device/frame_setup.h"
#include "engine/render/device/panorama_suns.h"

namespace gnomon {

void DeviceLighting::follow(const Context& context, const Settings& settings, const dvec3& origin,
                            std::optional<uint32_t> sun_sample) {
    const Lighting& lighting = settings.lighting;
    if (lighting.environment.map != map_.source) {
        map_ = {};  // first, so that both need not fit at once
        if (lighting.environment.map) map_ = {context, lighting.environment.map};
    }

    const bool has_suns = lighting.environment.shown_kind() == EnvironmentKind::map &&
                          settings.transport.environment_shadows != EnvironmentShadows::off;
    panorama_suns_ = has_suns ? suns_in_world(map_.suns, lighting) : std::vector<Light>();

    wanted_.clear();
    const auto add = [&](const std::vector<Light>& lights) {
        for (const Light& light : lights) wanted_.push_back(device_light(light, lighting.zenith, origin));
    };
    add(lighting.lights);
    add(panorama_suns_);
    if (sun_sample) add(suns_of_sample(settings, *sun_sample));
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
