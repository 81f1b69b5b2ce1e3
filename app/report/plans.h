#pragma once

#include "engine/render/film/bands.h"
#include "engine/render/session/still.h"

namespace gnomon {

/// A line drawing of the scene around a study's sensors, into which the sensors' values are painted.
class StudyPlan {
public:
    /// The view is from above with north up, or from `bearing` if that is given. From above, sensors under trees and
    /// roofs are shown too.
    StudyPlan(Renderer& renderer, const StudyResult& result, Unit unit, std::optional<double> bearing);

    /// Whether any sensor is visible in the drawing.
    bool shows_sensors() const;
    /// Paints the sensors' values, and adds the north arrow and the scale bar.
    Still painted(const Bands& bands) const;

private:
    void aim(std::optional<double> bearing, const Bounds& scene_bounds);
    void draw_scene(Renderer& renderer);
    /// Projects a point to pixel coordinates in x and y, and its depth in z.
    dvec3 projected(const dvec3& point) const;
    void rasterize_triangle(const std::array<dvec3, 3>& corners, uint32_t sensor);
    void add_sensors();

    const Scene& scene_;
    const StudyResult& result_;
    bool is_from_above_;
    Settings settings_;
    Axes axes_{};
    Size size_;
    // Per-pixel buffers.
    std::vector<float> greys_;
    std::vector<bool> edges_;
    std::vector<float> depths_;
    std::vector<std::optional<uint32_t>> sensors_;
};

}  // namespace gnomon
