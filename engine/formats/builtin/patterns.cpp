#include "engine/formats/builtin/patterns.h"

#include <algorithm>

#include "engine/formats/parallel.h"

namespace gnomon::builtin {
namespace {

/// Value noise from -1 to 1, with `cells` to a side of the unit square.
double noise(const dvec2& uv, int cells) {
    const glm::ivec2 cell(uv * static_cast<double>(cells));
    const dvec2 blend = glm::smoothstep(0.0, 1.0, uv * static_cast<double>(cells) - dvec2(cell));
    const auto row = [&](int y) {
        const int line = cells + y % cells;
        return glm::mix(hash_to_unit(cell.x % cells, line), hash_to_unit((cell.x + 1) % cells, line), blend.x);
    };
    return 2 * glm::mix(row(cell.y), row(cell.y + 1), blend.y) - 1;
}

/// `color` gives sRGB from 0 to 1.
template <class Color>
Texture paint(std::string name, Size size, const Color& color) {
    Texture texture{std::move(name), size, std::vector<uint8_t>(4 * size.area(), UINT8_MAX)};
    for_each_index(size.area(), [&](size_t texel) {
        const size_t row = texel / size.width;
        const dvec3 value = color((dvec2(texel % size.width, row) + 0.5) / dvec2(size.width, size.height));
        for (int channel = 0; channel < 3; ++channel) {
            texture.rgba[4 * texel + channel] = static_cast<uint8_t>(std::clamp(value[channel], 0.0, 1.0) * UINT8_MAX);
        }
    });
    return texture;
}

}  // namespace

double hash_to_unit(int a, int b) {
    uint32_t bits = static_cast<uint32_t>(a) * 0x9E3779B1U + static_cast<uint32_t>(b) * 0x85EBCA77U + 1;
    for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
    return (bits ^ (bits >> 15U)) / 4294967296.0;
}

Texture paving_texture() {
    return paint("Paving", {1024, 512}, [](const dvec2& uv) {
        const dvec2 place = uv * dvec2(stones_across, stones_down);
        const glm::ivec2 stone(place);
        const dvec3 tint = glm::mix(dvec3(0.82, 0.75, 0.65), dvec3(0.76, 0.73, 0.68), hash_to_unit(stone.x, stone.y));
        const double grain = 0.025 * noise(uv, 24) + 0.02 * noise(uv, 90) + 0.02 * noise(uv, 400);
        const double shade = 0.93 + 0.12 * hash_to_unit(stone.y + 50, stone.x) + grain;
        const dvec2 inset = 0.5 - glm::abs(place - dvec2(stone) - 0.5);
        const double face = glm::smoothstep(0.006, 0.026, std::min(1.4 * inset.x, inset.y) + 0.1 * grain);
        return glm::mix(dvec3(0.47, 0.44, 0.39), shade * tint, face);
    });
}

Texture lawn_texture() {
    return paint("Lawn", {512, 512}, [](const dvec2& uv) {
        const double dryness = 0.5 + 0.2 * noise(uv, 5) + 0.2 * noise(uv, 19);
        const double shade = 1 + 0.05 * noise(uv, 70) + 0.09 * noise(uv, 256);
        return shade * glm::mix(dvec3(0.36, 0.48, 0.24), dvec3(0.49, 0.55, 0.29), dryness);
    });
}

}  // namespace gnomon::builtin
