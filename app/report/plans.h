#pragma once

#include "engine/render/film/bands.h"
#include "engine/render/session/still.h"

namespace gnomon {

/// The colours of a shadow plan, in sRGB.
namespace shadow_color {
inline const vec3 unchanged{0.52F, 0.58F, 0.69F};
inline const vec3 added{0.9F, 0.5F, 0.2F};
inline const vec3 removed{0.45F, 0.78F, 0.5F};
}  // namespace shadow_color

/// A line drawing of a scene around a study's sensors, into which the sensors' values or the shadows are painted. A
/// copy can draw another design within the same frame.
class StudyPlan {
public:
    /// The view is from above with north up, or from `bearing` if that is given. From above, sensors under trees and
    /// roofs are shown too. The frame is `room` times as large as the sensors and the objects left out.
    StudyPlan(const Scene& scene, const StudyResult& result, Unit unit, std::optional<double> bearing, double room);

    /// Draws the renderer's scene, with its shadows at those moments, or with the sensors if there are none.
    void draw(Renderer& renderer, std::span<const SunPlace> moments = {});

    /// Whether any sensor is visible in the drawing.
    bool shows_sensors() const;
    /// Paints the sensors' values, and adds the north arrow and the scale bar.
    Still painted(const Bands& bands) const;
    /// Paints the shadows of one moment. Those that differ from the drawing `before` get colours of their own.
    Still shadowed(size_t moment, const StudyPlan& before) const;

private:
    void aim(std::optional<double> bearing, const Bounds& scene_bounds, double room);
    void draw_scene(Renderer& renderer);
    std::vector<uint8_t> sunlight_at(const SunPlace& moment, Renderer& renderer) const;
    /// Projects a point to pixel coordinates in x and y, and its depth in z.
    dvec3 projected(const dvec3& point) const;
    void rasterize_triangle(const std::array<dvec3, 3>& corners, uint32_t sensor, std::span<float> depths);
    void add_sensors(const Scene& drawn);
    Still finished(const std::function<vec3(size_t pixel)>& color_of) const;

    const Scene& scene_;
    const StudyResult& result_;
    bool is_from_above_;
    Settings settings_;
    Axes axes_{};
    Size size_;
    Ground ground_;  ///< catches the shadows that fall beside the model
    // Per-pixel buffers.
    std::vector<float> greys_;
    std::vector<bool> edges_;
    std::vector<float> depths_;
    std::vector<uint32_t> sensors_;               ///< empty in a drawing of shadows
    std::vector<std::vector<uint8_t>> sunlight_;  ///< for each moment, the share of the sun that arrives, in 255ths
};

}  // namespace gnomon
