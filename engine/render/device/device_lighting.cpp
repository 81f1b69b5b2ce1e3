#include "engine/render/device/device_lighting.h"

#include <algorithm>

#include "engine/render/device/frame_setup.h"
#include "engine/render/device/light_tree.h"
#include "engine/render/device/map_sources.h"
#include "engine/render/device/panorama_suns.h"
#include "engine/render/sun_steps.h"

namespace gnomon {
namespace {

/// How many lamps direct mode samples for each pixel and sample, when there are too many to trace them all.
constexpr uint32_t picked_lamps = 2;

LightBounds bounds_of(const shared::Light& lamp, uint32_t index) {
    LightBounds bounds{index, lamp.position, lamp.size, luminance(vec3(lamp.power)), lamp.direction};
    if (lamp.kind == LIGHT_SPOT) bounds.angle = std::acos(lamp.cos_outer);
    if (lamp.kind == LIGHT_RECTANGLE) {
        bounds.radius = glm::length(lamp.width + lamp.height) / 2;
        bounds.angle = std::numbers::pi_v<float> / 2;
    }
    return bounds;
}

}  // namespace

void DeviceLighting::update(const Context& context, const Settings& settings, const dvec3& origin, View view,
                            uint32_t sample) {
    const Lighting& lighting = settings.lighting;
    update_map(context, lighting);

    const bool has_suns = lighting.environment.shown_kind() == EnvironmentKind::map &&
                          settings.transport.environment_shadows != EnvironmentShadows::off;
    panorama_suns_ = has_suns ? suns_in_world(map_.suns, lighting) : std::vector<Light>();

    if (!uploaded_ || uploaded_->lights != lighting.lights || uploaded_->panorama_suns != panorama_suns_ ||
        uploaded_->zenith != lighting.zenith || uploaded_->origin != origin) {
        uploaded_.reset();
        Source source{lighting.lights, panorama_suns_, lighting.zenith, origin};
        upload(context, source);
        uploaded_ = std::move(source);
    }
    left_out_.update(context, settings.study.without);
    day_.clear();
    if (!sums_days(view)) return;
    day_ = MapSources::of(settings, view)->suns_of_sample(sample);
    day_suns_.reserve(context, day_.size(), "the suns of a day");
    day_suns_.write(day_);
}

void DeviceLighting::update_map(const Context& context, const Lighting& lighting) {
    const Environment& environment = lighting.environment;
    std::optional<PhysicalSky> sky;
    if (environment.kind == EnvironmentKind::physical)
        sky = {glm::dot(toward_sun_of_sky(lighting), glm::normalize(lighting.zenith)), environment.turbidity};
    if (sky == sky_ && (sky || environment.map == map_.source)) return;
    sky_.reset();
    map_ = {};  // first, so that the old and the new map need not fit at once
    if (sky || environment.map)
        map_ = {context, sky ? std::make_shared<EnvironmentMap>(map_of(*sky)) : environment.map};
    sky_ = sky;
}

void DeviceLighting::upload(const Context& context, const Source& source) {
    std::vector<shared::Light> records;
    std::vector<LightBounds> lamps;
    suns_.clear();
    for (const Light& light : source.lights) {
        const auto index = static_cast<uint32_t>(records.size());
        records.push_back(device_light(light, source.zenith, source.origin));
        if (light.kind == LightKind::sun) {
            suns_.push_back(index);
        } else if (const LightBounds lamp = bounds_of(records.back(), index); lamp.intensity > 0) {
            lamps.push_back(lamp);
        }
    }
    for (const Light& sun : source.panorama_suns) records.push_back(device_light(sun, source.zenith, source.origin));
    for (const uint32_t sun : suns_) records.push_back(records[sun]);
    lights_.reserve(context, records.size(), "the lights");
    lights_.write(records);

    const std::vector<shared::LightNode> tree = build_light_tree(lamps);
    lamp_tree_.reserve(context, tree.size(), "the lamps' tree");
    lamp_tree_.write(tree);
    has_lamps_ = !lamps.empty();
}

void DeviceLighting::set_lights(shared::Frame& frame, const Settings& settings, View view) const {
    frame.environment.map_size = {map_.size.width, map_.size.height};
    if (sums_days(view)) {
        frame.first_light = 0;
        frame.light_count = suns_per_sample;
    }
    if (info_of(view).needs != Needs::all_lights) return;
    if (!traces_paths(settings, view)) return set_direct_lights(frame, settings);
    // Paths sample the panorama's suns as part of the environment map, and the lamps through the light tree.
    list_suns_only(frame, settings, 0);
}

void DeviceLighting::set_direct_lights(shared::Frame& frame, const Settings& settings) const {
    const auto panorama_sun_count = static_cast<uint32_t>(panorama_suns_.size());
    frame.environment.has_suns_apart = panorama_sun_count > 0;
    frame.first_light = 0;
    frame.light_count = static_cast<uint32_t>(settings.lighting.lights.size()) + panorama_sun_count;
    if (!has_many_lamps(settings.lighting)) return;
    list_suns_only(frame, settings, panorama_sun_count);
    frame.picked_lamps = has_lamps_ ? picked_lamps : 0;
    frame.light_count += frame.picked_lamps;
}

void DeviceLighting::list_suns_only(shared::Frame& frame, const Settings& settings, uint32_t panorama_sun_count) const {
    const auto first_sun = static_cast<uint32_t>(settings.lighting.lights.size() + panorama_suns_.size());
    frame.first_light = first_sun - panorama_sun_count;
    frame.light_count = panorama_sun_count + static_cast<uint32_t>(suns_.size());
    if (const auto sun = std::find(suns_.begin(), suns_.end(), frame.unlit_sun); sun != suns_.end())
        frame.unlit_sun = first_sun + static_cast<uint32_t>(sun - suns_.begin());
}

Defines DeviceLighting::defines_for(const Settings& settings) {
    return Defines().with("HAS_MAP", is_read_from_map(settings.lighting.environment));
}

}  // namespace gnomon
