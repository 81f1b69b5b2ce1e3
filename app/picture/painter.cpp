#include "app/picture/painter.h"

#include <algorithm>
#include <utility>

#include "engine/support/encoding.h"

namespace gnomon {
namespace {

using glm::ivec2;

void blend(Still& still, ivec2 at, const vec3& color, float opacity) {
    if (at.x < 0 || at.y < 0 || std::cmp_greater_equal(at.x, still.size.width) ||
        std::cmp_greater_equal(at.y, still.size.height) || opacity <= 0) {
        return;
    }
    uint8_t* pixel = &still.rgba[4 * (static_cast<size_t>(at.y) * still.size.width + at.x)];
    const float alpha = opacity + (1 - opacity) * static_cast<float>(pixel[3]) / 255;
    for (int i = 0; i < 3; ++i) {
        pixel[i] = static_cast<uint8_t>(
            std::lround(glm::mix<float>(pixel[i], 255 * std::min(color[i], 1.0F), opacity / alpha)));
    }
    pixel[3] = static_cast<uint8_t>(std::lround(255 * alpha));
}

/// Inks the pixels of a box that lie within half of `width` of a shape.
template <class Distance>
void stroke(Still& still, const dvec2& low, const dvec2& high, double width, const vec4& ink,
            const Distance& distance) {
    const ivec2 first(glm::floor(low - width));
    const ivec2 last(glm::ceil(high + width));
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const double coverage = std::min(width / 2 + 0.5 - distance(dvec2(x, y) + 0.5), 1.0);
            if (coverage > 0) blend(still, {x, y}, vec3(ink), ink.a * static_cast<float>(coverage));
        }
    }
}

std::string as_one_line(std::string_view text) {
    constexpr size_t max_characters = 72;
    return truncated(readable(text), max_characters);
}

}  // namespace

void fill(Still& still, ivec2 corner, ivec2 size, const vec3& color, float opacity) {
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) blend(still, corner + ivec2(x, y), color, opacity);
    }
}

void fill_polygon(Still& still, std::span<const dvec2> corners, const vec3& color) {
    dvec2 low(HUGE_VAL);
    dvec2 high(-HUGE_VAL);
    dvec2 middle(0);
    for (const dvec2& corner : corners) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
        middle += corner / static_cast<double>(corners.size());
    }
    for (auto y = static_cast<int>(low.y) - 1; y <= high.y; ++y) {
        for (auto x = static_cast<int>(low.x) - 1; x <= high.x; ++x) {
            double edge_distance = HUGE_VAL;
            for (size_t i = 0; i < corners.size(); ++i) {
                const dvec2 edge = glm::normalize(corners[(i + 1) % corners.size()] - corners[i]);
                const dvec2 edge_normal(-edge.y, edge.x);
                edge_distance = std::min(edge_distance, glm::dot(dvec2(x, y) + 0.5 - corners[i], edge_normal) *
                                                            glm::sign(glm::dot(middle - corners[i], edge_normal)));
            }
            blend(still, {x, y}, color, static_cast<float>(std::min(edge_distance + 0.5, 1.0)));
        }
    }
}

void stroke_line(Still& still, const dvec2& from, const dvec2& to, double width, const vec4& ink) {
    const dvec2 span = to - from;
    const double squared_length = std::max(glm::dot(span, span), 1e-12);
    stroke(still, glm::min(from, to), glm::max(from, to), width, ink, [&](const dvec2& point) {
        return glm::distance(point, from + std::clamp(glm::dot(point - from, span) / squared_length, 0.0, 1.0) * span);
    });
}

void stroke_circle(Still& still, const dvec2& center, double radius, double width, const vec4& ink) {
    stroke(still, center - radius, center + radius, width, ink,
           [&](const dvec2& point) { return std::abs(glm::distance(point, center) - radius); });
}

int Pen::width(std::string_view text) const {
    return static_cast<int>(measure_text(as_one_line(text), style_).width);
}

void Pen::write(Still& still, ivec2 corner, std::string_view text) const {
    const TextBitmap bitmap = rasterize_text(as_one_line(text), style_);
    const uint8_t* coverage = bitmap.coverage.data();
    for (int row = 0; std::cmp_less(row, bitmap.size.height); ++row) {
        for (int column = 0; std::cmp_less(column, bitmap.size.width); ++column)
            blend(still, corner + ivec2(column, row) - bitmap.margin, ink_, static_cast<float>(*coverage++) / 255);
    }
}

}  // namespace gnomon
