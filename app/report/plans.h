#pragma once

#include "engine/render/film/bands.h"
#include "engine/render/session/still.h"

namespace gnomon {

/// A line drawing of the scene around a study's sensors, which their values are painted into.
class StudyPlan {
public:
    /// From above, with north up, or else from that bearing. A plan shows the sensors under trees and roofs too.
    StudyPlan(Renderer& renderer, const StudyResult& result, Unit unit, std::optional<double> bearing);

    /// Whether any sensor is in it.
    bool shows_sensors() const;
    /// With its north arrow and scale bar.
    Still painted(const Bands& bands) const;

private:
    void aim(std::optional<double> bearing, const Bounds& scene_bounds);
    void draw_scene(Renderer& renderer);
    /// Pixels across and down, and the depth.
    dvec3 projected(const dvec3& point) const;
    void add_triangle(const std::array<dvec3, 3>& corners, uint32_t sensor);
    void add_sensors();

    const Scene& scene_;
    const StudyResult& result_;
    bool is_from_above_;
    Settings settings_;
    Axes axes_{};
    Size size_;
    // For each pixel.
    std::vector<float> greys_;
    std::vector<bool> edges_;
    std::vector<float> depths_;
    std::vector<std::optional<uint32_t>> sensors_;
};

}  // namespace gnomon
