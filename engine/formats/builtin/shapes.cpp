#include "engine/formats/builtin/shapes.h"

#include "engine/formats/finish/area.h"

namespace gnomon::builtin {
namespace {

uint32_t add_vertex(Model& model, const SurfacePoint& point) {
    model.positions.push_back(point.position);
    model.uvs[0].emplace_back(point.uv);
    return static_cast<uint32_t>(model.positions.size() - 1);
}

/// At a pole, half of a quad has no area.
void add_quad(Model& model, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    for (const uvec3 corners : {uvec3(a, b, c), uvec3(a, c, d)}) {
        if (has_area(model.positions[corners.x], model.positions[corners.y], model.positions[corners.z])) {
            model.triangles.push_back(corners);
        }
    }
}

void add_face(Model& model, const std::array<dvec3, 4>& corners) {
    const auto first = static_cast<uint32_t>(model.positions.size());
    for (const dvec3& corner : corners) add_vertex(model, {corner});
    add_quad(model, first, first + 1, first + 2, first + 3);
}

}  // namespace

dvec3 around(double turns, double radius, double height) {
    const double angle = full_turn * (turns - std::floor(turns));
    return {radius * std::sin(angle), height, -radius * std::cos(angle)};
}

void add_surface(Model& model, int columns, int rows, const std::function<SurfacePoint(double, double)>& point) {
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const uint32_t vertex = add_vertex(model, point(1.0 * column / columns, 1.0 * row / rows));
            const uint32_t below = vertex - static_cast<uint32_t>(columns) - 1;
            if (row > 0 && column > 0) add_quad(model, below - 1, below, vertex, vertex - 1);
        }
    }
}

void add_lathe(Model& model, const dvec3& base, const std::vector<dvec2>& outline, int sides) {
    const int rows = static_cast<int>(outline.size()) - 1;
    add_surface(model, sides, rows, [&](double s, double t) {
        const dvec2& point = outline[std::lround(t * rows)];
        return SurfacePoint{base + around(-s, point.x, point.y)};
    });
}

void add_beam(Model& model, const dvec3& from, const dvec3& to, double width, double depth) {
    const dvec3 along = glm::normalize(to - from);
    const dvec3 level = std::abs(along.y) > 0.9999 ? dvec3(1, 0, 0) : glm::normalize(dvec3(along.z, 0, -along.x));
    const dvec3 side = width / 2 * level;
    const dvec3 top = depth / 2 * glm::cross(along, level);
    const std::array<dvec3, 4> ring{side + top, top - side, -side - top, side - top};
    for (size_t at = 0; at < ring.size(); ++at) {
        const dvec3& next = ring[(at + 1) % ring.size()];
        add_face(model, {from + ring[at], from + next, to + next, to + ring[at]});
    }
    add_face(model, {to + ring[0], to + ring[1], to + ring[2], to + ring[3]});
    add_face(model, {from + ring[3], from + ring[2], from + ring[1], from + ring[0]});
}

void add_loop(Model& model, const std::function<dvec3(double)>& curve, const dvec3& across, double radius, int steps) {
    add_surface(model, 12, steps, [&](double s, double t) {
        const double at = t - std::floor(t);
        const dvec3 along = glm::normalize(curve(at + 1e-4) - curve(at));
        const dvec3 side = glm::normalize(glm::cross(along, across));
        const dvec3 offset = around(s, radius, 0);
        return SurfacePoint{curve(at) + offset.x * side + offset.z * glm::cross(along, side)};
    });
}

void add_leaf(Model& model, const dvec3& center, const dvec3& along, const dvec3& across) {
    add_face(model, {center - along, center + across, center + along, center - across});
}

}  // namespace gnomon::builtin
