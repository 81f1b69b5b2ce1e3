#include "app/ui/kit/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/picture/lettering.h"
#include "app/ui/kit/system_text.h"

namespace gnomon::kit {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoFocusOnAppearing;
constexpr float label_column = 104;
constexpr double tooltip_delay = 0.5;

/// The item that the pointer rests on.
struct Hover {
    ImVec2 corner;
    double since = 0;
    int frame = -1;
};
Hover hover;

/// Lines break at `wrap`, if that is above 0.
void raw_text(std::string_view words, ImU32 ink, Font font, float wrap) {
    Styled style;
    style.font(font).color(ImGuiCol_Text, ink);
    if (needs_system_fonts(words)) {
        // An item with no width finds the line's baseline.
        ImGui::BeginGroup();
        ImGui::TextUnformatted("");
        const ImVec2 corner = ImGui::GetItemRectMin();
        ImGui::SameLine(0, 0);
        ImGui::Dummy(extent_of_text(words, wrap));
        ImGui::EndGroup();
        return draw_text(corner, ink, words, wrap);
    }
    if (wrap > 0) ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
    const char* start = words.empty() ? "" : words.data();
    ImGui::TextUnformatted(start, start + words.size());
    if (wrap > 0) ImGui::PopTextWrapPos();
}

void label_text(std::string_view label, std::string_view help) {
    const float start = ImGui::GetCursorPosX();
    text(label, color::dim);
    tooltip(help);
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + px(label_column));
}

/// A length in bytes that is more than any line has room for.
constexpr size_t max_line_bytes = 256;

bool is_utf8_continuation(char byte) {
    return (static_cast<uint8_t>(byte) & 0xC0U) == 0x80U;
}

}  // namespace

Area::Area(const char* name, const ImVec2& corner, const ImVec2& size, const ImVec2& padding, ImGuiWindowFlags flags) {
    Styled style;
    style.set(ImGuiStyleVar_WindowPadding, padding)
        .set(ImGuiStyleVar_WindowRounding, 0.0F)
        .set(ImGuiStyleVar_WindowBorderSize, 0.0F);
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr,
                 flags | fixed | ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollbar |
                     ImGuiWindowFlags_NoScrollWithMouse);
}

Area::~Area() {
    ImGui::End();
}

Card::Card(const char* name, const ImVec2& position, const ImVec2& pivot, const ImVec2& largest, bool passive) {
    Styled style;
    style.set(ImGuiStyleVar_WindowPadding, passive ? ImVec2(px(12), px(8)) : ImVec2(px(16), px(12)));
    ImGui::SetNextWindowPos({position.x, position.y + menu_bar_height()}, ImGuiCond_Always, pivot);
    const float room = ImGui::GetIO().DisplaySize.y - menu_bar_height();
    ImGui::SetNextWindowSizeConstraints({0, 0}, {std::max(largest.x, 1.0F), std::max(std::min(largest.y, room), 1.0F)});
    ImGui::Begin(name, nullptr, fixed | ImGuiWindowFlags_AlwaysAutoResize | (passive ? ImGuiWindowFlags_NoInputs : 0));
}

Card::~Card() {
    ImGui::End();
}

Pane::Pane(const char* name, float height, const ImVec2& padding)
    : scrolls_(ImGui::GetID(name)), storage_(ImGui::GetStateStorage()) {
    Styled style;
    style.set(ImGuiStyleVar_WindowPadding, padding);
    if (!storage_->GetBool(scrolls_)) {
        for (const ImGuiCol part :
             {ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive})
            style.color(part, color::none);
    }
    begin_padded_child(name, {0, height}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
}

Pane::~Pane() {
    const bool is_in_use =
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem |
                               ImGuiHoveredFlags_AllowWhenBlockedByPopup);
    // The available region does not count what has been scrolled past.
    const float gap = ImGui::GetContentRegionAvail().y + ImGui::GetScrollY();
    if (is_in_use && ImGui::GetScrollY() > 0 && gap > 0) ImGui::Dummy({0, gap});
    storage_->SetBool(scrolls_, ImGui::GetScrollMaxY() > 0);
    ImGui::EndChild();
}

Section::Section(std::string_view title, std::string_view help) : Scope(title) {
    heading(title, help);
}

void heading(std::string_view title, std::string_view help) {
    ImGui::Dummy({0, px(4)});
    std::string capitals(title);
    for (char& letter : capitals) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    }
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    text(capitals, color::dim, Font::heading);
    const ImVec2 end = ImGui::GetItemRectMax();
    const float y = std::floor(end.y - ImGui::GetItemRectSize().y / 2);
    ImGui::GetWindowDrawList()->AddRectFilled({end.x + px(8), y}, {right, y + px(1)}, color::line);
    tooltip(help);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(2));
}

void text(std::string_view words, ImU32 ink, Font font) {
    raw_text(words, ink, font, 0);
}

void paragraph(std::string_view words, ImU32 ink, float width, Font font) {
    raw_text(words, ink, font, width > 0 ? width : item_width_for(1));
}

void right_text(std::string_view words, ImU32 ink, Font font) {
    Styled style;
    style.font(font);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width_of(words)));
    text(words, ink, font);
}

float width_of(std::string_view words) {
    return extent_of_text(words).x;
}

std::string elided(std::string_view words, float width) {
    std::string line(words.substr(0, max_line_bytes));
    std::replace(line.begin(), line.end(), '\n', ' ');
    if (width_of(line) <= width) return line;
    while (!line.empty() && width_of(line + "…") > width) {
        while (line.size() > 1 && is_utf8_continuation(line.back())) line.pop_back();
        line.pop_back();
    }
    return line + "…";
}

std::string elided_at_start(std::string_view words, float width) {
    if (width_of(words) <= width) return std::string(words);
    words.remove_prefix(words.size() - std::min(words.size(), max_line_bytes));
    while (!words.empty() && (is_utf8_continuation(words.front()) || width_of(fmt::format("…{}", words)) > width))
        words.remove_prefix(1);
    return fmt::format("…{}", words);
}

bool tooltip(std::string_view help, bool beside) {
    if (help.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return false;
    const ImVec2 corner = ImGui::GetItemRectMin();
    const int frame = ImGui::GetFrameCount();
    if (hover.frame < frame - 1 || hover.corner.x != corner.x || hover.corner.y != corner.y) {
        hover = {corner, ImGui::GetTime()};
    }
    hover.frame = frame;
    // After a click, the user wants to see the result, so hide the tooltip.
    if (ImGui::IsAnyItemActive()) hover.since = HUGE_VAL;
    if (ImGui::GetTime() - hover.since < tooltip_delay) return false;

    Styled style;
    style.set(ImGuiStyleVar_WindowPadding, {px(10), px(8)}).set(ImGuiStyleVar_Alpha, 1.0F);
    if (const float left = ImGui::GetWindowPos().x; beside && left > px(324))
        ImGui::SetNextWindowPos({left - px(2), corner.y}, ImGuiCond_Always,
                                {1, corner.y / ImGui::GetIO().DisplaySize.y});
    ImGui::BeginTooltip();
    paragraph(help, color::text, px(300));
    ImGui::EndTooltip();
    return true;
}

std::optional<double> tooltip_wait() {
    const double wait = hover.since + tooltip_delay - ImGui::GetTime();
    if (hover.frame != ImGui::GetFrameCount() || wait <= 0 || std::isinf(wait)) return {};
    return wait;
}

bool button(std::string_view label, std::string_view help, float width, bool chosen) {
    bool pressed = false;
    {
        Styled style;
        if (width > 0) style.set(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
        if (chosen) {
            style.color(ImGuiCol_Text, color::accent)
                .color(ImGuiCol_Button, color::accent_wash)
                .color(ImGuiCol_ButtonHovered, color::accent_wash);
        }
        pressed = ImGui::Button(std::string(label).c_str(), {width, 0});
    }
    mark(label);
    tooltip(help);
    return pressed;
}

bool cross_button(std::string_view name, std::string_view help) {
    const float side = ImGui::GetFrameHeight();
    const bool pressed = ImGui::InvisibleButton(std::string(name).c_str(), {side, side});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 middle(low.x + side / 2 - 0.5F, low.y + side / 2 - 0.5F);
    const bool hovered = ImGui::IsItemHovered();
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (hovered) list->AddRectFilled(low, ImGui::GetItemRectMax(), color::hovered, px(4));
    for (const float slope : {px(4), -px(4)}) {
        list->AddLine({middle.x - px(4), middle.y - slope}, {middle.x + px(4), middle.y + slope},
                      hovered ? color::text : color::dim, 1.4F * ui_scale());
    }
    mark(name);
    tooltip(help);
    return pressed;
}

float item_width_for(size_t count) {
    const auto items = static_cast<float>(count);
    return std::max(1.0F, (ImGui::GetContentRegionAvail().x - (items - 1) * ImGui::GetStyle().ItemSpacing.x) / items);
}

void row_label(std::string_view label, std::string_view help) {
    ImGui::AlignTextToFramePadding();
    label_text(label, help);
    ImGui::SetNextItemWidth(item_width_for(1));
}

void unit_mark(std::string_view unit) {
    Styled style;
    style.font(Font::small);
    const float top = ImGui::GetItemRectMin().y + (ImGui::GetItemRectSize().y - ImGui::GetFontSize()) / 2;
    draw_text({ImGui::GetCursorScreenPos().x + px(label_column - 6) - width_of(unit), std::round(top)}, color::faint,
              unit);
}

void value_row(std::string_view label, std::string_view value, std::string_view help, ImU32 ink) {
    label_text(label, help);
    paragraph(value, ink);
    tooltip(help);
}

std::string ms_text(double ms) {
    const int decimals = static_cast<int>(ms < 100) + static_cast<int>(ms < 10);
    return fmt::format("{:.{}f} ms", ms, decimals);
}

std::string count_text(uint64_t count) {
    std::string digits = std::to_string(count);
    for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
    return digits;
}

}  // namespace gnomon::kit
