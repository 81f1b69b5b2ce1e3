#include "engine/formats/builtin/sundial.h"

#include "engine/formats/builtin/shapes.h"

namespace gnomon::builtin {
namespace {

constexpr double latitude = 45 * full_turn / 360;
/// How far south of the centre the gnomon meets the dial. The hour lines fan out from there.
constexpr double root_offset = 0.75;

/// The direction of the shadow's edge from the gnomon's root.
dvec3 shadow_at(int hour) {
    const double angle = (hour - 12) * full_turn / 24;
    return glm::normalize(dvec3(std::sin(latitude) * std::sin(angle), 0, -std::cos(angle)));
}

/// Where a line from the root crosses a circle about the centre.
dvec3 crossing(const dvec3& root, const dvec3& direction, double radius) {
    const double along = root.z * direction.z;
    return root + (std::sqrt(along * along + radius * radius - root.z * root.z) - along) * direction;
}

void add_numeral(Model& model, int hour, const dvec3& center) {
    constexpr std::array<std::string_view, 12> numerals{"XII", "I",   "II",   "III", "IV", "V",
                                                        "VI",  "VII", "VIII", "IX",  "X",  "XI"};
    const dvec3 up = 0.12 * glm::normalize(dvec3(center.x, 0, center.z));
    const dvec3 right = 0.3 * dvec3(-up.z, 0, up.x);
    const std::string_view numeral = numerals[hour % 12];
    const auto half_width = [](char letter) { return letter == 'I' ? 0.75 : 1.75; };
    dvec3 at = center;
    for (const char letter : numeral) at -= half_width(letter) * right;
    // Strokes that cross differ in height, so that no two faces are coplanar.
    const auto stroke = [&](double foot, double head, double height) {
        add_beam(model, at - up + foot * right, at + up + head * right, 0.026, height);
    };
    for (const char letter : numeral) {
        at += half_width(letter) * right;
        stroke(letter == 'X' ? 1.2 : 0, letter == 'I' ? 0 : -1.2, 0.02);
        if (letter != 'I') stroke(letter == 'X' ? -1.2 : 0, 1.2, 0.016);
        at += half_width(letter) * right;
    }
}

void add_marks(Model& model, const dvec3& root) {
    for (int hour = 5; hour <= 19; ++hour) {
        const dvec3 direction = shadow_at(hour);
        add_beam(model, root + 0.45 * direction, crossing(root, direction, 1.5), 0.014, 0.008);
        add_numeral(model, hour, crossing(root, direction, 1.73));
    }
    for (const double radius : {1.5, 1.95}) {
        add_lathe(model, {0, root.y, 0},
                  {{radius + 0.014, -0.01}, {radius + 0.014, 0.008}, {radius - 0.014, 0.008}, {radius - 0.014, -0.01}},
                  96);
    }
}

/// A right triangle whose slope points at the pole, filled with ever smaller rings.
void add_gnomon(Model& model, const dvec3& root) {
    constexpr double base = 1.75;
    const dvec3 heel = root - dvec3(0, 0, base);
    const dvec3 tip = heel + dvec3(0, base * std::tan(latitude), 0);
    const dvec3 finial = glm::mix(root, tip, 1.14);
    add_beam(model, root, finial, 0.09, 0.1);
    add_beam(model, root, heel, 0.08, 0.12);
    add_beam(model, heel, tip, 0.07, 0.09);
    const double sine = std::sin(latitude / 2);
    double radius = (base + tip.y - root.y - glm::distance(root, tip)) / 2;
    for (int ring = 0; ring < 3; ++ring, radius *= (1 - sine) / (1 + sine)) {
        const dvec3 center = root + dvec3(0, radius, -radius / std::tan(latitude / 2));
        const auto circle = [&](double t) {
            const dvec3 flat = around(t, radius - 0.035, 0);
            return center + dvec3(0, flat.x, flat.z);
        };
        add_loop(model, circle, {1, 0, 0}, 0.04 - 0.008 * ring, 40);
    }
}

}  // namespace

void add_sundial(Model& model, double floor, uint32_t stone) {
    constexpr double height = 0.3;
    add_lathe(model, {0, floor, 0},
              {{2.25, -0.02}, {2.25, 0.09}, {2.04, 0.09}, {2.04, 0.2}, {2.12, 0.2}, {2.12, height}, {0, height}}, 96);
    close_part(model, add_object(model, "Dial"), stone);
    const dvec3 root(0, floor + height, root_offset);
    add_marks(model, root);
    close_part(model, add_object(model, "Hour marks"), add_material(model, {"Dark bronze", {0.1F, 0.06F, 0.03F}}));
    add_gnomon(model, root);
    const Material brass{
        .name = "Brass", .color = {0.75F, 0.45F, 0.12F}, .metallic = 0.5F, .roughness = 0.4F, .specular = 1};
    close_part(model, add_object(model, "Gnomon"), add_material(model, brass));
}

}  // namespace gnomon::builtin
