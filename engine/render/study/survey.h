#pragma once

#include <functional>

#include "engine/render/study/sensor_start.h"
#include "engine/study/readings.h"
#include "engine/study/sky_sources.h"

namespace gnomon {

inline Sensor flipped(Sensor sensor) {
    sensor.normal = -sensor.normal;
    return sensor;
}

/// A coarse measure of the sky that a sensor sees.
struct Exposure {
    double open = 0;  ///< the fraction of the sky's solid angle that is seen through no glass: 0.5 on an open wall
    double sky = 0;   ///< the sky view factor, also through glass
    bool sees_zenith = false;
};

/// The surface that a ray from a sensor hits first.
struct Neighbour {
    double distance = HUGE_VAL;
    dvec3 position{0};
    dvec3 normal{0};  ///< of the front; zero for a miss or a sphere
    uint32_t object = UINT32_MAX;
    double size = 0;  ///< the triangle's longest edge
    bool is_back = false;
};

/// Examines the surroundings of sensors, with far fewer rays than a study takes.
class Survey {
public:
    /// Must leave out the objects that the study leaves out, and count only hours that pass through no glass.
    using Meter = std::function<std::vector<Reading>(std::span<const Sensor>, std::span<const SkySource>)>;

    /// The device must outlive the survey.
    Survey(RenderDevice& device, const Settings& settings, Meter meter);

    std::vector<Exposure> exposures(std::span<const Sensor> sensors) const;

    shared::RayRecord ray(const Sensor& from, const dvec3& direction) const;
    /// The `index`th ray of a spiral around the normal. `slope` is the tangent of its angle with the normal.
    shared::RayRecord slanted_ray(const Sensor& from, size_t index, double slope) const;
    std::vector<Neighbour> cast(std::span<const shared::RayRecord> rays) const;

    const dvec3& up() const { return up_; }
    /// In the model's units. A model that states no unit is taken to be in metres.
    double metre() const { return metre_; }
    bool knows_unit() const { return knows_unit_; }

private:
    RenderDevice& device_;
    Meter meter_;
    SensorStart start_of_;
    dvec3 up_;
    double metre_;
    bool knows_unit_;
};

/// The indices of about `count` sensors from each group, evenly spread by area. `group` is a sensor's face or name.
std::vector<size_t> spread_over(std::span<const Sensor> sensors, uint32_t Sensor::*group, double count);

/// Moves each point that lies just behind a surface onto it. Typed and exported coordinates are rounded, often to a
/// millimetre, and a model that states no unit may be in millimetres.
std::vector<Sensor> lifted_onto_surfaces(const Survey& survey, std::vector<Sensor> points);

}  // namespace gnomon
