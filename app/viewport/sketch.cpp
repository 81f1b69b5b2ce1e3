#include "app/viewport/sketch.h"

namespace gnomon {

void add_box(const Bounds& box, LineKind ink, bool bold, std::vector<WorldLine>& strokes) {
    const auto corner = [&](unsigned bits) {
        return dvec3((bits & 1U) != 0 ? box.max.x : box.min.x, (bits & 2U) != 0 ? box.max.y : box.min.y,
                     (bits & 4U) != 0 ? box.max.z : box.min.z);
    };
    for (unsigned bits = 0; bits < 8; ++bits) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((bits & axis) == 0) strokes.push_back({{corner(bits), corner(bits | axis)}, ink, bold});
        }
    }
}

std::vector<ScreenLine> project_lines(std::span<const WorldLine> strokes, const Projection& projection,
                                      const VisibilityQuery& visibility) {
    struct Line {
        ScreenLine whole;
        size_t pieces;
    };
    std::vector<Line> lines;
    std::vector<dvec3> midpoints;
    for (const WorldLine& stroke : strokes) {
        const std::optional<Segment> part = projection.clipped(stroke.segment);
        if (!part) continue;
        const ScreenLine whole{projection.project(part->from), projection.project(part->to), stroke.ink, stroke.bold};
        const double length = glm::distance(whole.from, whole.to);
        if (!(length >= 1)) continue;
        const double pieces = std::ceil(length / (stroke.bold ? 2 : 5));
        lines.push_back({whole, static_cast<size_t>(pieces)});
        for (size_t i = 0; i < lines.back().pieces; ++i) {
            midpoints.push_back(projection.along(*part, (static_cast<double>(i) + 0.5) / pieces));
        }
    }
    if (midpoints.empty()) return {};

    const std::vector<bool> seen = visibility(midpoints);
    std::vector<ScreenLine> stretches;
    size_t next = 0;
    for (const Line& line : lines) {
        const auto place = [&](size_t piece) {
            return glm::mix(line.whole.from, line.whole.to,
                            static_cast<double>(piece) / static_cast<double>(line.pieces));
        };
        for (size_t i = 0; i < line.pieces; ++i, ++next) {
            if (i == 0 || seen[next] != seen[next - 1]) {
                stretches.push_back({place(i), {}, line.whole.ink, line.whole.bold, seen[next]});
            }
            stretches.back().to = place(i + 1);
        }
    }
    return stretches;
}

}  // namespace gnomon
