#include "app/ui/kit/drawing.h"

#include <algorithm>

#include "app/ui/kit/system_text.h"

namespace gnomon::kit {
namespace {

/// The offset from the pointer to the centre of the handle that is being dragged.
dvec2 grab_offset{0};
dvec2 origin{0};

}  // namespace

LocalOrigin::LocalOrigin() {
    origin = {ImGui::GetWindowPos().x, ImGui::GetWindowPos().y};
}

LocalOrigin::~LocalOrigin() {
    origin = dvec2(0);
}

ImVec2 point_of(const dvec2& position) {
    return {static_cast<float>(origin.x + position.x), static_cast<float>(origin.y + position.y)};
}

dvec2 pointer_position() {
    return dvec2(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - origin;
}

ImVec2 extent_of(Size size) {
    return {static_cast<float>(size.width), static_cast<float>(size.height)};
}

ImU32 packed_color(const vec3& srgb) {
    return ImGui::ColorConvertFloat4ToU32({srgb.x, srgb.y, srgb.z, 1});
}

ImU32 tint_of(const vec3& linear) {
    return packed_color(glm::sqrt(glm::clamp(linear, 0.0F, 1.0F)));
}

ImU32 faded(ImU32 ink, float opacity) {
    ImVec4 parts = ImGui::ColorConvertU32ToFloat4(ink);
    parts.w *= opacity;
    return ImGui::ColorConvertFloat4ToU32(parts);
}

void line(const dvec2& from, const dvec2& to, ImU32 ink, float width) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    // ImGui adds half a pixel of its own.
    const ImVec2 start = point_of(from - 0.5);
    const ImVec2 end = point_of(to - 0.5);
    list->AddLine(start, end, faded(color::shade, 0.7F * ImGui::ColorConvertU32ToFloat4(ink).w),
                  (width + 2) * ui_scale());
    list->AddLine(start, end, ink, width * ui_scale());
}

void dot(const dvec2& position, float radius, ImU32 ink) {
    ImGui::GetWindowDrawList()->AddCircleFilled(point_of(position), px(radius + 1.5F), color::shade);
    ImGui::GetWindowDrawList()->AddCircleFilled(point_of(position), px(radius), ink);
}

void square(const dvec2& position, float radius, ImU32 ink) {
    const auto fill = [&](double half_size, ImU32 with) {
        ImGui::GetWindowDrawList()->AddRectFilled(point_of(position - half_size), point_of(position + half_size), with,
                                                  px(1));
    };
    fill(px(radius + 1.5F), color::shade);
    fill(px(radius), ink);
}

void ring(const dvec2& position, float radius, ImU32 ink) {
    ImGui::GetWindowDrawList()->AddCircle(point_of(position), px(radius), color::shade, 0, px(4));
    ImGui::GetWindowDrawList()->AddCircle(point_of(position), px(radius), ink, 0, px(2));
}

void tag(const dvec2& position, const ImVec2& pivot, std::string_view words, ImU32 ink) {
    Styled style;
    style.font(Font::small);
    const std::string shown = elided(words, px(320));
    const dvec2 size(width_of(shown) + px(14), ImGui::GetFontSize() + px(8));
    const dvec2 room = dvec2(ImGui::GetWindowWidth(), ImGui::GetWindowHeight()) - size;
    const dvec2 low = glm::round(glm::max(glm::min(position - size * dvec2(pivot.x, pivot.y), room), 0.0));
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(point_of(low), point_of(low + size), faded(color::panel, 0.9F), px(4));
    draw_text(point_of(low + dvec2(px(7), px(4))), ink, shown);
}

void color_bar(std::span<const vec3> colors, const ImVec2& size, bool is_banded) {
    const size_t parts = is_banded ? colors.size() : colors.size() - 1;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    const auto edge = [&](size_t i) {
        return std::round(corner.x + size.x * static_cast<float>(i) / static_cast<float>(parts));
    };
    for (size_t i = 0; i < parts; ++i) {
        const ImU32 left = packed_color(colors[i]);
        const ImU32 right = packed_color(colors[is_banded ? i : i + 1]);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({edge(i), corner.y}, {edge(i + 1), corner.y + size.y}, left,
                                                            right, right, left);
    }
}

Grip grip(std::string_view name, const dvec2& position, const ImVec2& size, std::string_view help) {
    ImGui::SetCursorScreenPos(point_of(glm::round(position - dvec2(size.x, size.y) / 2.0)));
    ImGui::InvisibleButton(std::string(name).c_str(), size);
    mark(name);
    tooltip(help);
    const dvec2 pointer = pointer_position();
    Grip result{ImGui::IsItemActivated(), ImGui::IsItemHovered() || ImGui::IsItemActive()};
    if (result.pressed) grab_offset = position - pointer;
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left) && ImGui::IsMousePosValid()) {
        result.dragged_to = pointer + grab_offset;
    }
    return result;
}

}  // namespace gnomon::kit
