#include "app/commands/render/shots.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "engine/options/camera_options.h"
#include "engine/options/light_options.h"
#include "engine/render/device/frame_setup.h"
#include "engine/scene/calendar.h"
#include "engine/scene/measures.h"
#include "engine/scene/sun.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

constexpr double default_frame_rate = 30;
constexpr uint32_t default_picture_count = 120;

}  // namespace

Shots::Shots(const Options& options, const Scene& scene, Settings settings)
    : sequence_(options.sequence.value()),
      scene_(scene),
      settings_(std::move(settings)),
      count_(options.count.value_or(default_picture_count)) {
    if (sequence_ == Sequence::clip) {
        seconds_ = scene.geometry->clips.at(scene.playhead.value().clip).seconds;
        count_ = options.count.value_or(
            static_cast<uint32_t>(std::clamp(std::round(seconds_ * default_frame_rate), 1.0, 1e6)));
    }
    if (sequence_ == Sequence::turntable && is_framed(options, scene)) frame_for_turntable(options);
    if (sequence_ != Sequence::day) return;
    const Light* sun = placed_sun(settings_);
    if (sun == nullptr)
        throw UsageError("--sequence day needs to know where and when; add --place LAT,LON --date YYYY-MM-DD");
    daylight_ = daylight_minutes(sun->place.value());
    if (daylight_.empty())
        throw UsageError(fmt::format("the sun does not rise there on {}", date_text(sun->place.value())));
}

/// Moves the camera back until the scene fits from every side, since the first picture was framed for one side only.
void Shots::frame_for_turntable(const Options& options) {
    const Bounds bounds = bounds_over_clip(scene_);
    Camera& camera = settings_.camera;
    double distance = 0;
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const Camera fitted = framed(orbit_camera(degrees), bounds, options.aspect());
        distance = std::max(distance, glm::distance(fitted.eye, fitted.target));
        if (options.orthographic == height_that_fits)
            camera.orthographic = std::max(camera.orthographic, fitted.orthographic);
    }
    const dvec3 forward = axes_of(camera).forward;
    camera.target = options.fields.given<dvec3>("camera.target").value_or(bounds.center());
    camera.eye = camera.target - distance * forward;
}

double Shots::frame_rate() const {
    return seconds_ > 0 ? count_ / seconds_ : default_frame_rate;
}

double Shots::step_at(uint32_t number) const {
    // A clip and a turntable stop one step short of their start, so that they loop. A day includes both of its ends.
    if (sequence_ != Sequence::day) return (sequence_ == Sequence::clip ? seconds_ : 360) * number / count_;
    const double fraction = count_ > 1 ? static_cast<double>(number) / (count_ - 1) : 0.5;
    const double place = fraction * static_cast<double>(daylight_.size() - 1);
    const auto minute = static_cast<size_t>(place);
    return daylight_[minute] + (place - static_cast<double>(minute)) / 60;
}

Camera Shots::orbit_camera(double degrees) const {
    const glm::dquat turn = glm::angleAxis(glm::radians(degrees), glm::normalize(settings_.lighting.zenith));
    Camera camera = settings_.camera;
    if (degrees == 0) return camera;
    camera.eye = camera.target + turn * (camera.eye - camera.target);
    camera.up = turn * camera.up;
    return camera;
}

Shot Shots::at(uint32_t number) const {
    Shot shot{settings_, scene_.playhead};
    std::vector<Light>& lights = shot.settings.lighting.lights;
    if (sequence_ == Sequence::turntable) shot.settings.camera = orbit_camera(step_at(number));
    if (sequence_ == Sequence::clip) {
        shot.playhead = {scene_.playhead.value().clip, step_at(number)};
        move_attached_nodes(scene_, scene_.playhead, shot.playhead, shot.settings.camera, lights);
    }
    for (Light& light : lights) {
        if (sequence_ == Sequence::day && is_placed_sun(light)) light.place.value().hour = step_at(number);
    }
    return shot;
}

}  // namespace gnomon
