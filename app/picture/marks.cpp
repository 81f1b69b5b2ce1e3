#include "app/picture/marks.h"

#include "app/picture/painter.h"

namespace gnomon {

void paint_marks(Still& still, const Marks& marks) {
    const double scale = marks.scale;
    // A dark outline keeps a mark legible on any picture.
    const auto outline_of = [](const vec4& ink) { return vec4(0, 0, 0, 0.45F * ink.a); };
    for (const Marks::Line& line : marks.lines)
        stroke_line(still, line.from, line.to, (line.width + 2) * scale, outline_of(line.ink));
    for (const Marks::Line& line : marks.lines) stroke_line(still, line.from, line.to, line.width * scale, line.ink);
    for (const Marks::Circle& circle : marks.circles) {
        const auto draw = [&](double margin, const vec4& ink) {
            if (circle.is_filled) {
                stroke_line(still, circle.center, circle.center, (2 * circle.radius + margin) * scale, ink);
            } else {
                stroke_circle(still, circle.center, circle.radius * scale, (2 + margin) * scale, ink);
            }
        };
        draw(2, outline_of(circle.ink));
        draw(0, circle.ink);
    }
    const int height = static_cast<int>(std::lround(14 * scale));
    const glm::ivec2 padding(height / 2, height / 4);
    const Pen pen({false, height}, text_color);
    for (const Marks::Label& label : marks.labels) {
        const glm::ivec2 size = glm::ivec2(pen.width(label.text), height) + 2 * padding;
        const glm::ivec2 wished(glm::round(label.position - dvec2(size) * dvec2(label.pivot)));
        const glm::ivec2 corner = glm::max(glm::min(wished, glm::ivec2(still.size.width, still.size.height) - size), 0);
        fill(still, corner, size, plate_color, plate_opacity);
        pen.write(still, corner + padding, label.text);
    }
}

}  // namespace gnomon
