#include "engine/formats/polygons.h"

#include <numbers>

#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

/// Adds a star, or a square, around that centre, and returns its area.
double add_ring(const dvec2& center, double radius, bool is_square, Dice& dice,
                std::vector<std::vector<uint32_t>>& rings, Model& model) {
    const int count = is_square ? 4 : 8 + static_cast<int>(dice.between(0, 8));
    std::vector<dvec2> points;
    for (int at = 0; at < count; ++at) {
        const double angle = 2 * std::numbers::pi * (at + 0.5) / count;
        const dvec2 way(std::cos(angle), std::sin(angle));
        points.push_back(center + radius * (is_square ? glm::sign(way) : dice.between(0.6, 1) * way));
    }
    double area = 0;
    std::vector<uint32_t>& ring = rings.emplace_back();
    for (size_t at = 0; at < points.size(); ++at) {
        const dvec2& next = points[(at + 1) % points.size()];
        area += (points[at].x * next.y - points[at].y * next.x) / 2;
        ring.push_back(static_cast<uint32_t>(model.positions.size()));
        model.positions.emplace_back(points[at], 0);
    }
    if (dice.unit() < 0.5) std::reverse(ring.begin(), ring.end());
    return area;
}

// Squares in rows, as windows are, put corners on the very line of a cut.
TEST(Triangulator, AFaceWithHolesIsCoveredExactlyOnce) {
    Dice dice(3);
    for (int face = 0; face < 400; ++face) {
        Model model;
        std::vector<std::vector<uint32_t>> rings;
        double area = add_ring({0, 0}, 16, face % 4 < 2, dice, rings, model);
        for (const double y : {-4, 0, 4}) {
            for (const double x : {-4, 0, 4}) {
                if (dice.unit() < 0.6) area -= add_ring({x, y}, 1.5, face % 2 == 0, dice, rings, model);
            }
        }
        Triangulator polygons;
        polygons.add_with_holes(rings, model);
        polygons.triangulate_concave(model);
        for (const uvec3& corners : model.triangles) {
            const std::vector<dvec3>& at = model.positions;
            area -= glm::length(glm::cross(at[corners.y] - at[corners.x], at[corners.z] - at[corners.x])) / 2;
        }
        EXPECT_NEAR(area, 0, 1e-9) << face;
    }
}

}  // namespace
}  // namespace gnomon::test
