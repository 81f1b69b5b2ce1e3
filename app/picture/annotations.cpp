#include "app/picture/annotations.h"

#include <algorithm>

#include "app/picture/painter.h"
#include "engine/render/film/plan_marks.h"

namespace gnomon {
namespace {

using glm::ivec2;

constexpr vec3 faint_color(0.45F, 0.47F, 0.51F);

struct Style {
    int em;
    int line = em * 7 / 5;
    int margin = em * 3 / 4;
    Pen regular{{false, em}, text_color};
    Pen bold{{true, em}, text_color};
};

/// Draws a legend's colour ramp, with its labels under it.
void draw_ramp(const Legend& legend, const Pen& pen, ivec2 corner, ivec2 size, Still& still) {
    const size_t last = legend.ramp.size() - 1;
    for (int x = 0; x < size.x; ++x) {
        const float fraction = (static_cast<float>(x) + 0.5F) / static_cast<float>(size.x);
        const float ramp_position = legend.is_banded ? std::floor(fraction * static_cast<float>(last + 1))
                                                     : fraction * static_cast<float>(last);
        const auto stop = static_cast<size_t>(ramp_position);
        fill(still, corner + ivec2(x, 0), {1, size.y},
             glm::mix(legend.ramp[stop], legend.ramp[std::min(stop + 1, last)], glm::fract(ramp_position)));
    }
    const int ticks = static_cast<int>(legend.ticks.size());
    const auto stride = static_cast<int>(tick_stride(legend, size.x, pen.width(legend.ticks.back())));
    for (int i = 0; i < ticks; i += stride) {
        const int width = pen.width(legend.ticks[i]);
        const int x = std::max(std::min(size.x * i / (ticks - 1) - width / 2, size.x - width), 0);
        pen.write(still, corner + ivec2(x, size.y * 5 / 4), legend.ticks[i]);
    }
}

/// Takes letters out of the middle of a text until it fits. A watch's expression may be of any length.
std::string shortened(const std::string& text, const Pen& pen, int width) {
    const auto is_within_letter = [&](size_t at) { return at < text.size() && (text[at] & 0xC0) == 0x80; };
    std::string fitted = text;
    for (size_t kept = text.size() / 2; kept > 0 && pen.width(fitted) > width; --kept) {
        if (!is_within_letter(kept - 1) && !is_within_letter(text.size() - kept))
            fitted = text.substr(0, kept - 1) + "..." + text.substr(text.size() - kept);
    }
    return fitted;
}

void draw_legend(const Legend& legend, bool on_the_right, const Style& style, Still& still) {
    const auto& [em, line, margin, regular, bold] = style;
    std::vector<std::string> notes{legend.place, legend.note};
    std::erase(notes, "");
    const int room = std::max(static_cast<int>(still.size.width) - 4 * margin, 12 * em);
    const std::string title = shortened(legend.title, bold, room);
    int width = std::max(bold.width(title), legend.ramp.empty() ? 0 : (legend.is_banded ? 18 : 12) * em);
    for (const std::string& note : notes) width = std::max(width, regular.width(note));
    for (const Legend::Swatch& swatch : legend.swatches) width = std::max(width, line + regular.width(swatch.label));
    const int lines = static_cast<int>(notes.size() + legend.swatches.size()) + (legend.ramp.empty() ? 0 : 2);
    const ivec2 size = ivec2(width, em + lines * line) + 2 * margin;
    ivec2 at(on_the_right ? static_cast<int>(still.size.width) - margin - size.x : margin, margin);
    fill(still, at, size, plate_color, plate_opacity);

    at += margin;
    bold.write(still, at, title);
    for (const std::string& note : notes) regular.write(still, at += ivec2(0, line), note);
    if (!legend.ramp.empty()) {
        draw_ramp(legend, regular, at + ivec2(0, line), {width, em}, still);
        at.y += 2 * line;
    }
    for (const Legend::Swatch& swatch : legend.swatches) {
        at.y += line;
        fill(still, at, ivec2(em), swatch.color);
        regular.write(still, at + ivec2(line, 0), swatch.label);
    }
}

void draw_north_arrow(const dvec2& north, const dvec2& middle, const Style& style, Still& still) {
    for (size_t half = 0; half < 2; ++half) {
        std::array<dvec2, 3> corners = north_arrow(north).at(half);
        for (dvec2& corner : corners) corner = middle + 0.95 * style.em * corner;
        fill_polygon(still, corners, half == 0 ? text_color : faint_color);
    }
    const dvec2 letter = middle + 1.45 * style.em * north - dvec2(style.bold.width("N"), style.em) / 2.0;
    style.bold.write(still, glm::round(letter), "N");
}

void draw_scale_bar(const PlanMarks::ScaleBar& scale, ivec2 corner, const Style& style, Still& still) {
    const auto edge = [&](int part) { return static_cast<int>(std::lround(scale.pixels * part / scale.parts)); };
    for (int part = 0; part < scale.parts; ++part) {
        fill(still, corner + ivec2(edge(part), style.line), {edge(part + 1) - edge(part), style.em * 2 / 5},
             part % 2 == 0 ? text_color : faint_color);
    }
    style.regular.write(still, corner, "0");
    style.regular.write(still, corner + ivec2(edge(scale.parts) - style.regular.width(scale.label), 0), scale.label);
}

/// Draws the north arrow and the scale bar side by side, in the bottom left corner.
void draw_plan_marks(const PlanMarks& marks, const Style& style, Still& still) {
    if (!marks.north && !marks.scale) return;
    const int dial = marks.north ? 4 * style.em : 0;
    const int bar = marks.scale ? static_cast<int>(std::lround(marks.scale->pixels)) + 2 * style.margin : 0;
    const ivec2 size(dial + bar, std::max(dial, 2 * style.em + 2 * style.margin));
    const ivec2 corner(style.margin, static_cast<int>(still.size.height) - style.margin - size.y);
    fill(still, corner, size, plate_color, plate_opacity);
    if (marks.north) draw_north_arrow(*marks.north, dvec2(corner) + dial / 2.0, style, still);
    if (marks.scale)
        draw_scale_bar(*marks.scale, corner + ivec2(dial + style.margin, size.y / 2 - style.em), style, still);
}

}  // namespace

std::vector<Legend> legends_of(const Still& still, const Settings& settings, const Scene& scene) {
    const Bounds bounds = bounds_of(scene);
    std::vector<Legend> legends{legend_for(settings.view, settings, scene, bounds, still.blockers, still.summary)};
    if (settings.compare)
        legends.push_back(legend_for(*settings.compare, settings, scene, bounds, still.blockers, still.summary));
    return legends;
}

void annotate(Still& still, const Settings& settings, const Scene& scene, std::optional<int> letter_height) {
    const Style style{
        letter_height.value_or(std::max(static_cast<int>(std::min(still.size.height, still.size.width) / 44), 14))};
    const PlanMarks marks = plan_marks_for(scene, settings, still.size);
    const std::vector<Legend> legends = legends_of(still, settings, scene);
    draw_plan_marks(marks, style, still);
    const bool says_nothing = settings.view == View::shaded && !settings.compare && legends.front().note.empty();
    if (!says_nothing || (!marks.north && !marks.scale)) {
        for (size_t i = 0; i < legends.size(); ++i) draw_legend(legends[i], i > 0, style, still);
    }
}

}  // namespace gnomon
