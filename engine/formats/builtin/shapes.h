#pragma once

#include <numbers>

#include "engine/formats/model.h"

/// These functions add triangles without normals to a model; `close_part` then assigns their object and material. Up is
/// +Y.
namespace gnomon::builtin {

constexpr double full_turn = 2 * std::numbers::pi;

/// A point in cylindrical coordinates. `turns` run clockwise from north, which is -Z. Whole turns give exactly the same
/// point, so that seams close.
dvec3 around(double turns, double radius, double height);

struct SurfacePoint {
    dvec3 position;
    dvec2 uv{0};
};

/// Tessellates a parametric surface over s and t from 0 to 1. Seen from the front, s runs to the right and t upward.
void add_surface(Model& model, int columns, int rows, const std::function<SurfacePoint(double s, double t)>& point);

/// A surface of revolution about a vertical axis through `base`. The outline is (radius, height), from the bottom up.
void add_lathe(Model& model, const dvec3& base, const std::vector<dvec2>& outline, int sides);

/// A box from one point to another. `width` is horizontal, and `depth` is perpendicular to it.
void add_beam(Model& model, const dvec3& from, const dvec3& to, double width, double depth);

/// A round tube along a closed curve over 0 to 1. The curve's tangent must never be parallel to `across`.
void add_loop(Model& model, const std::function<dvec3(double)>& curve, const dvec3& across, double radius, int steps);

/// A flat diamond.
void add_leaf(Model& model, const dvec3& center, const dvec3& along, const dvec3& across);

}  // namespace gnomon::builtin
