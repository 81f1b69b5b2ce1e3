#include "engine/formats/builtin/builtin.h"

#include "engine/formats/builtin/patterns.h"
#include "engine/formats/builtin/shapes.h"
#include "engine/formats/builtin/sundial.h"
#include "engine/support/error.h"

namespace gnomon {
namespace builtin {
namespace {

constexpr double floor_height = 0.45;

uint32_t add_textured(Model& model, std::string name, Texture (*paint)()) {
    Material material{std::move(name), vec3(1)};
    material.color_map.texture = add_texture(model, [paint](Warnings&) { return paint(); });
    return add_material(model, std::move(material));
}

uint32_t add_glaze(Model& model, std::string name, const vec3& color) {
    return add_material(model, {.name = std::move(name), .color = color, .roughness = 0.3F, .specular = 1});
}

/// The ground is flat in the middle, with a rim of hills that hides its edge.
void add_ground(Model& model) {
    add_surface(model, 96, 20, [](double s, double t) {
        const double radius = t == 1 ? 0 : 40 - 26 * t;
        const double hills = 4.3 + 0.7 * std::sin(5 * full_turn * s) + 0.5 * std::sin(8 * full_turn * s + 1 + 3 * t);
        const dvec3 point = around(-s, radius, hills * glm::smoothstep(17.0, 38.0, radius));
        return SurfacePoint{point, dvec2(point.x, point.z) / 9.0};
    });
    close_part(model, add_object(model, "Lawn"), add_textured(model, "Lawn", lawn_texture));
}

/// One ring of stones, between two points of (radius, height).
void add_course(Model& model, int course, const dvec2& from, const dvec2& to) {
    const double stones = std::round(full_turn * from.x / 0.75);
    add_surface(model, 96, 1, [&](double s, double t) {
        const dvec2 point = t == 0 ? from : to;
        const dvec2 place(s * stones + hash_to_unit(course, 1), course + t);
        return SurfacePoint{around(-s, point.x, point.y), place / dvec2(stones_across, stones_down)};
    });
}

void add_terrace(Model& model) {
    constexpr int steps = 3;
    for (int course = 0; course < 11; ++course) {
        const double radius = 7.5 - 0.5 * course;
        const double height = floor_height * std::min(course + 1, steps) / steps;
        if (course < steps) add_course(model, course, {radius, floor_height * course / steps}, {radius, height});
        add_course(model, course, {radius, height}, {radius - 0.5, height});
    }
    close_part(model, add_object(model, "Terrace"), add_textured(model, "Paving", paving_texture));
}

void add_column(Model& model, const dvec3& base, double height) {
    add_beam(model, base - dvec3(0, 0.02, 0), base + dvec3(0, 0.12, 0), 0.5, 0.5);
    add_lathe(model, base,
              {{0.2, 0.1},
               {0.23, 0.14},
               {0.23, 0.18},
               {0.2, 0.22},
               {0.175, 0.22},
               {0.175, 0.4 * height},
               {0.14, height - 0.26},
               {0.165, height - 0.26},
               {0.165, height - 0.22},
               {0.14, height - 0.22},
               {0.21, height - 0.08}},
              24);
    add_beam(model, base + dvec3(0, height - 0.09, 0), base + dvec3(0, height, 0), 0.46, 0.46);
}

void add_pergola(Model& model, uint32_t stone) {
    constexpr int bays = 7;
    constexpr int slats_a_bay = 6;
    constexpr double radius = 5.6;
    constexpr double height = 2.5;
    const auto at = [](double bay, double out, double up) {
        return around(-0.19 + 0.39 * bay / bays, radius + out, floor_height + up);
    };
    for (int bay = 0; bay <= bays; ++bay) {
        add_column(model, at(bay, 0, 0), height);
        close_part(model, add_object(model, fmt::format("Column {}", bay + 1)), stone);
    }
    for (int bay = 0; bay < bays; ++bay) {
        // Neighbouring beams overlap, so their depths differ a little to avoid coplanar faces.
        add_beam(model, at(bay - 0.1, 0, height + 0.08), at(bay + 1.1, 0, height + 0.08), 0.18, 0.2 + 0.01 * (bay % 2));
    }
    for (int slat = 0; slat <= bays * slats_a_bay; ++slat) {
        const double bay = 1.0 * slat / slats_a_bay;
        add_beam(model, at(bay, -0.85, height + 0.22), at(bay, 0.7, height + 0.22), 0.07, 0.1);
    }
    close_part(model, add_object(model, "Pergola"), add_material(model, {"Cedar", {0.36F, 0.18F, 0.08F}}));
}

/// The lattice stands across the sunlight, to cast its pattern on the paving in front of the dial.
void add_lattice(Model& model) {
    constexpr int cells = 5;
    const dvec3 foot(-4.2, floor_height, 3.7);
    const dvec3 across(-0.8, 0, -1.6);
    const auto at = [&](double s, double t) { return foot + s * across + dvec3(0, 0.15 + 1.6 * t, 0); };
    for (const double edge : {0.0, 1.0}) {
        add_beam(model, at(edge, -0.09), at(edge, 1.08), 0.11, 0.11);
        add_beam(model, at(0, edge), at(1, edge), 0.07, 0.08);
    }
    for (int line = 1; line < 2 * cells; ++line) {
        const double low = std::max(0.0, 1.0 * line / cells - 1);
        const double high = std::min(1.0, 1.0 * line / cells);
        add_beam(model, at(low, high), at(high, low), 0.02, 0.06);
        add_beam(model, at(1 - low, high), at(1 - high, low), 0.035, 0.06);
    }
    close_part(model, add_object(model, "Lattice"), add_material(model, {"Teal paint", {0.05F, 0.22F, 0.24F}}));
}

void add_knot(Model& model, const dvec3& base, uint32_t stone) {
    add_column(model, base, 0.8);
    close_part(model, add_object(model, "Pedestal"), stone);
    const dvec3 facing = around(0.62, 1, 0);
    const auto trefoil = [&](double t) {
        const dvec3 coil = around(3 * t, 0.19, 0);
        const dvec3 sweep = around(2 * t, 0.42 - coil.z, 0);
        return base + dvec3(0, 1.47 + sweep.z, 0) + sweep.x * dvec3(facing.z, 0, -facing.x) + coil.x * facing;
    };
    add_loop(model, trefoil, facing, 0.085, 160);
    close_part(model, add_object(model, "Knot"), add_glaze(model, "Copper glaze", {0.75F, 0.2F, 0.06F}));
}

void add_balls(Model& model) {
    const auto add = [&](const std::string& name, dvec2 place, double radius, const vec3& color) {
        model.scene.spheres.push_back({{place.x, floor_height + radius, place.y},
                                       radius,
                                       add_object(model, name + " ball"),
                                       add_glaze(model, name, color)});
    };
    add("Blue", {2.3, 3.1}, 0.5, {0.04F, 0.17F, 0.55F});
    add("Red", {1.0, 3.9}, 0.32, {0.65F, 0.04F, 0.03F});
    add("Yellow", {1.5, 4.75}, 0.2, {0.85F, 0.55F, 0.04F});
}

dvec3 scattered_direction(int index, int seed) {
    const double height = 2 * hash_to_unit(index, seed) - 1;
    return around(hash_to_unit(index, seed + 1), std::sqrt(1 - height * height), height);
}

void add_trees(Model& model) {
    const uint32_t bark = add_material(model, {"Bark", {0.16F, 0.1F, 0.06F}});
    const uint32_t leaves = add_material(model, {"Leaves", {0.12F, 0.24F, 0.05F}});
    int tree = 0;
    for (const double turns : {-0.17, -0.075, 0.02, 0.125, 0.21, 0.31}) {
        const uint32_t object = add_object(model, fmt::format("Tree {}", ++tree));
        const dvec3 base = around(turns, 11 + 3 * hash_to_unit(tree, 3), 0);
        const dvec3 crown = dvec3(1.25, 1.1, 1.25) * (0.9 + 0.3 * hash_to_unit(tree, 4));
        add_lathe(model, base, {{0.17, -0.05}, {0.11, 0.4}, {0.08, 1.9}, {0, 3}}, 12);
        close_part(model, object, bark);
        for (int leaf = 1000 * tree; leaf < 1000 * (tree + 1); ++leaf) {
            const dvec3 place = crown * scattered_direction(leaf, 10) * (0.55 + 0.45 * hash_to_unit(leaf, 12));
            const dvec3 along = scattered_direction(leaf, 13);
            const dvec3 across = glm::normalize(glm::cross(along, place + 0.6 * scattered_direction(leaf, 15)));
            add_leaf(model, base + dvec3(0, 2.5, 0) + place, 0.17 * along, 0.09 * across);
        }
        close_part(model, object, leaves);
    }
}

}  // namespace
}  // namespace builtin

Model builtin_model() {
    using namespace builtin;
    Model model;
    const uint32_t stone = add_material(model, {"Limestone", {0.74F, 0.7F, 0.62F}});
    add_sundial(model, floor_height, stone);
    // Rotate the sundial so that the camera sees the gnomon from the side.
    transform(model, matrix_of({.rotate = {0, 24, 0}}));
    add_terrace(model);
    add_pergola(model, stone);
    add_lattice(model);
    add_knot(model, {4.2, floor_height, 1.6}, stone);
    add_balls(model);
    add_trees(model);
    add_ground(model);
    model.stated.camera = Camera{.eye = {-3.9, 4.3, 10.2}, .target = {-0.1, 0.95, 0.3}, .fov = 39};
    model.stated.environment = Environment{.intensity = 0.7F};
    model.stated.lights = {
        {.name = "Sun", .direction = {-1, 0.52, 0}, .color = {1, 0.86F, 0.68F}, .intensity = 4.5, .angle = 1}};
    return model;
}

}  // namespace gnomon
