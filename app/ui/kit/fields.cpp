#include "app/ui/kit/fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/picture/lettering.h"
#include "app/ui/kit/lists.h"
#include "app/ui/kit/system_text.h"
#include "engine/support/text.h"

namespace gnomon::kit {
namespace {

/// Larger than any scene, and small enough that its square fits a float.
constexpr double largest_number = 1e15;

std::string hidden_label(std::string_view label) {
    return fmt::format("##{}", label);
}

void mark_and_explain(std::string_view name, std::string_view help) {
    mark(name);
    tooltip(help);
}

bool accept(double edited, double& value, double low, double high) {
    if (std::isnan(edited)) return false;
    value = std::clamp(edited, low, high);
    return true;
}

/// The number of decimals that gives about four significant digits at that magnitude.
int decimals_for(double magnitude) {
    const double digits = magnitude > 0 ? std::floor(std::log10(magnitude)) : 0;
    return static_cast<int>(std::clamp(3 - digits, 0.0, 9.0));
}

bool drag(std::string_view name, double& value, double speed, double magnitude, double low) {
    const int decimals = decimals_for(magnitude);
    // Snap to 0, or rounding noise would show as "-0.0".
    double edited = value <= 0 && value > -1e-3 * std::pow(10, -decimals) ? 0 : value;
    return ImGui::DragScalar(hidden_label(name).c_str(), ImGuiDataType_Double, &edited, static_cast<float>(speed),
                             nullptr, nullptr, fmt::format("%.{}f", decimals).c_str(),
                             ImGuiSliderFlags_NoRoundToFormat) &&
           accept(edited, value, low, largest_number);
}

float to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

float to_linear(float srgb) {
    return srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
}

/// Draws over the last item, from its left edge.
void draw_caption(std::string_view words, float indent, float spare, ImU32 ink = color::text) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    const float left = ImGui::GetStyle().FramePadding.x + indent;
    draw_text({corner.x + left, corner.y + (size.y - ImGui::GetFontSize()) / 2}, ink,
              elided(words, size.x - left - spare));
}

/// An inactive text field cuts off the end of a long text, but the end of a path is its most useful part. This draws
/// the end over the last item if the text is too long, or if the field's font lacks its script.
void draw_end_of(std::string_view words) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float room = ImGui::GetItemRectSize().x - 2 * style.FramePadding.x;
    if (width_of(words) <= room && !needs_system_fonts(words)) return;
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              ImGui::GetColorU32(ImGuiCol_FrameBg), style.FrameRounding);
    draw_caption(elided_at_start(words, room), 0, 0);
}

void draw_chevron() {
    const ImVec2 end = ImGui::GetItemRectMax();
    const ImVec2 tip(end.x - px(13), end.y - ImGui::GetItemRectSize().y / 2 + px(2));
    for (const float side : {-px(4), px(4)}) {
        ImGui::GetWindowDrawList()->AddLine({tip.x + side, tip.y - px(4)}, tip, color::dim, 1.4F * ui_scale());
    }
}

/// Draws a slider's value over the last item, as a bar that fills from the left. ImGui's own grab would cover the
/// number.
void draw_gauge(double value, const Range& range) {
    const double fraction = range.logarithmic ? std::log(value / range.low) / std::log(range.high / range.low)
                                              : (value - range.low) / (range.high - range.low);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float end =
        std::round(low.x + (high.x - low.x) * (fraction > 0 ? static_cast<float>(std::min(fraction, 1.0)) : 0));
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->PushClipRect(low, {end, high.y}, true);
    list->AddRectFilled(low, high, color::accent_trace, px(4));
    list->AddRectFilled({low.x + px(2), high.y - px(2)}, {high.x - px(2), high.y}, color::accent);
    list->PopClipRect();
}

std::optional<size_t> option_list(std::span<const Option> options, size_t current, float min_width) {
    float width = min_width;
    for (const Option& option : options)
        width = std::max(width, width_of(option.label) + width_of(option.key) + px(30));
    width = std::min(width, px(480));
    std::optional<size_t> picked;
    for (size_t i = 0; i < options.size(); ++i) {
        if (list_item(std::to_string(i), options[i].label, i == current, width)) picked = i;
        suffix(options[i].key, color::dim);
        tooltip(options[i].help);
    }
    return picked;
}

/// The reason why the last typed text was refused, and its row. Only one row is edited at a time.
struct {
    ImGuiID row = 0;
    std::string reason;
} refusal;

/// Returns whether the field is being edited.
bool typed_field(std::string_view label, const std::string& shown, const TextReader& read, std::string_view help) {
    // Older ImGui hands the text over only in the frames in which it changes.
    static std::string typed;
    std::string buffer = shown;
    buffer.resize(shown.size() + 128);
    const std::string id = hidden_label(label) + " as text";
    if (ImGui::InputText(id.c_str(), buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll))
        typed = buffer.substr(0, buffer.find('\0'));
    const bool is_active = ImGui::IsItemActive();
    if (ImGui::IsItemDeactivatedAfterEdit() && typed != shown)
        refusal = {ImGui::GetID(hidden_label(label).c_str()), read(typed)};
    if (!is_active) draw_end_of(shown);
    mark_and_explain(label, help);
    return is_active;
}

void draw_refusal(std::string_view label) {
    if (refusal.row == ImGui::GetID(hidden_label(label).c_str()) && !refusal.reason.empty())
        paragraph(refusal.reason, color::error);
}

bool slider(std::string_view label, double& value, const Range& range, ImGuiSliderFlags flags, std::string_view help) {
    double edited = value;
    const std::string id = hidden_label(label);
    const ImGuiID was_typed = ImGui::GetID(id.c_str());
    const bool captioned = !range.caption.empty() && !ImGui::GetStateStorage()->GetBool(was_typed);
    bool changed = false;
    {
        Styled style;
        if (captioned) style.color(ImGuiCol_Text, color::none);
        changed = ImGui::SliderScalar(id.c_str(), ImGuiDataType_Double, &edited, &range.low, &range.high, range.format,
                                      range.logarithmic ? flags | ImGuiSliderFlags_Logarithmic : flags);
    }
    ImGui::GetStateStorage()->SetBool(was_typed, ImGui::IsItemActive() && ImGui::GetIO().WantTextInput);
    draw_gauge(edited, range);
    const float spare = std::max(0.0F, (ImGui::GetItemRectSize().x - width_of(range.caption)) / 2);
    if (captioned) draw_caption(range.caption, std::round(spare) - ImGui::GetStyle().FramePadding.x, -px(1));
    mark_and_explain(label, fmt::format("{}\nCtrl+click to type a value.", help));
    return changed && accept(edited, value, range.low, range.high);
}

}  // namespace

bool slider_row(std::string_view label, double& value, const Range& range, std::string_view help) {
    row_label(label, help);
    return slider(label, value, range, ImGuiSliderFlags_None, help);
}

void typed_row(std::string_view label, const std::string& shown, const TextReader& read, std::string_view help) {
    row_label(label, help);
    typed_field(label, shown, read, help);
    draw_refusal(label);
}

bool typed_slider_row(std::string_view label, double& value, const Range& range, const TextReader& read,
                      std::string_view help) {
    row_label(label, help);
    // Keyboard focus takes a frame or two to arrive, so count down the frames for which the text field may stay without
    // it.
    constexpr int grace_frames = 3;
    const ImGuiID key = ImGui::GetID((hidden_label(label) + " patience").c_str());
    int frames_left = ImGui::GetStateStorage()->GetInt(key);
    bool dragged = false;
    if (frames_left > 0) {
        if (frames_left == grace_frames) ImGui::SetKeyboardFocusHere();
        frames_left = typed_field(label, range.caption, read, help) ? 1 : frames_left - 1;
    } else {
        dragged = slider(label, value, range, ImGuiSliderFlags_NoInput, help) && !ImGui::GetIO().KeyCtrl;
        if (ImGui::IsItemActivated() && ImGui::GetIO().KeyCtrl) frames_left = grace_frames;
        if (dragged) refusal = {};
    }
    ImGui::GetStateStorage()->SetInt(key, frames_left);
    draw_refusal(label);
    return dragged;
}

bool slider_row(std::string_view label, float& value, const Range& range, std::string_view help) {
    double wide = value;
    if (!slider_row(label, wide, range, help)) return false;
    value = static_cast<float>(wide);
    return true;
}

bool switch_row(std::string_view label, bool& value, std::string_view help) {
    row_label(label, help);
    const bool pressed = ImGui::InvisibleButton(hidden_label(label).c_str(), {px(36), ImGui::GetFrameHeight()});
    if (pressed) value = !value;
    const float left = ImGui::GetItemRectMin().x;
    const float y = ImGui::GetItemRectMin().y + ImGui::GetFrameHeight() / 2;
    const ImU32 off = ImGui::IsItemHovered() ? color::pressed : color::hovered;
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled({left, y - px(9)}, {left + px(34), y + px(9)}, value ? color::accent : off, px(9));
    list->AddCircleFilled({left + px(value ? 25 : 9), y}, px(6), value ? color::panel : color::dim);
    mark_and_explain(label, help);
    return pressed;
}

bool number_row(std::string_view label, double& value, double extent, std::string_view help) {
    row_label(label, help);
    const bool changed = drag(label, value, extent / 500, extent, -largest_number);
    mark_and_explain(label, fmt::format("{}\nDrag, or click to type.", help));
    return changed;
}

bool amount_row(std::string_view label, double& value, std::string_view help) {
    row_label(label, help);
    const bool changed = drag(label, value, 0.01 * (value > 0 ? value : 1), value, 0);
    mark_and_explain(label, fmt::format("{}\nDrag, or click to type.", help));
    return changed;
}

bool vector_row(std::string_view label, dvec3& value, double extent, std::string_view help) {
    row_label(label, help);
    const Scope scope(label);
    Styled style;
    style.set(ImGuiStyleVar_ItemSpacing, {px(4), ImGui::GetStyle().ItemSpacing.y})
        .set(ImGuiStyleVar_FramePadding, {px(2), ImGui::GetStyle().FramePadding.y});
    const float width = item_width_for(3);
    const double magnitude = std::max({std::abs(value.x), std::abs(value.y), std::abs(value.z), extent});
    bool changed = false;
    for (int axis = 0; axis < 3; ++axis) {
        const std::string name(1, static_cast<char>('X' + axis));
        if (axis > 0) ImGui::SameLine();
        ImGui::SetNextItemWidth(width);
        changed = drag(name, value[axis], extent / 500, magnitude, -largest_number) || changed;
        mark_and_explain(
            name, fmt::format("{}\n{} is {}. Drag, or click to type.", help, name, decimal_text(value[axis], 10)));
    }
    return changed;
}

bool color_row(std::string_view label, vec3& value, std::string_view help) {
    row_label(label, help);
    const Scope scope(label);
    std::array<float, 3> shown = {to_srgb(value.x), to_srgb(value.y), to_srgb(value.z)};
    if (ImGui::ColorButton("##swatch", {shown[0], shown[1], shown[2], 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                           {item_width_for(1), ImGui::GetFrameHeight()})) {
        ImGui::OpenPopup("picker");
    }
    mark_and_explain("Swatch", help);
    if (!ImGui::BeginPopup("picker")) return false;
    ImGui::SetNextItemWidth(px(220));
    const bool changed = ImGui::ColorPicker3("##picker", shown.data(),
                                             ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                                 ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions);
    ImGui::EndPopup();
    if (changed) value = {to_linear(shown[0]), to_linear(shown[1]), to_linear(shown[2])};
    return changed;
}

bool text_row(std::string_view label, std::string& value, std::string_view help, float fraction) {
    row_label(label, help);
    ImGui::SetNextItemWidth(fraction * (item_width_for(1) + ImGui::GetStyle().ItemSpacing.x) -
                            ImGui::GetStyle().ItemSpacing.x);
    std::string buffer = value;
    buffer.resize(value.size() + 256);
    const bool changed = ImGui::InputText(hidden_label(label).c_str(), buffer.data(), buffer.size());
    if (!ImGui::IsItemActive() || needs_system_fonts(value)) draw_end_of(value);
    mark_and_explain(label, help);
    if (changed) value = buffer.substr(0, buffer.find('\0'));
    return changed;
}

std::optional<size_t> list_row(std::string_view label, std::span<const Option> options, size_t current,
                               std::string_view help) {
    row_label(label, help);
    return list_field(label, options, current, item_width_for(1), help);
}

bool slider_field(std::string_view name, double& value, const Range& range, float width, std::string_view help) {
    ImGui::SetNextItemWidth(width);
    return slider(name, value, range, 0, help);
}

std::optional<size_t> list_field(std::string_view label, std::span<const Option> options, size_t current, float width,
                                 std::string_view help) {
    const bool opened = ImGui::Button(hidden_label(label).c_str(), {width, 0});
    if (current < options.size()) draw_caption(options[current].label, 0, px(24));
    draw_chevron();
    const ImVec2 end = ImGui::GetItemRectMax();
    mark_and_explain(label, help);

    const Scope scope(label);
    Styled style;
    style.set(ImGuiStyleVar_WindowPadding, {px(4), px(4)}).set(ImGuiStyleVar_ItemSpacing, {0, px(1)});
    if (opened) ImGui::OpenPopup("options");
    if (!ImGui::IsPopupOpen("options")) return {};
    // The list opens toward the side with more room, and scrolls if that is not enough.
    const float top = end.y - ImGui::GetFrameHeight() - px(2);
    const float room_below = ImGui::GetIO().DisplaySize.y - end.y - px(2);
    const bool down = room_below >= std::min(top, static_cast<float>(options.size() + 1) * px(27));
    ImGui::SetNextWindowPos({end.x, down ? end.y + px(2) : top}, ImGuiCond_Always, {1, down ? 0.0F : 1.0F});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, down ? room_below : top});
    if (!ImGui::BeginPopup("options", ImGuiWindowFlags_NoMove)) return {};
    const std::optional<size_t> picked = option_list(options, current, width - px(8));
    if (picked) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return picked;
}

std::optional<size_t> buttons_row(std::string_view label, std::span<const Option> options, size_t current,
                                  std::string_view help) {
    row_label(label, help);
    const Scope scope(label);
    return button_strip(options, current);
}

bool count_field(std::string_view name, uint32_t& value, float width, std::string_view help) {
    // Keep the partly typed value here until editing ends, because some drivers compile a kernel for every work-group
    // size.
    ImGuiStorage& drafts = *ImGui::GetStateStorage();
    const std::string id = hidden_label(name);
    const ImGuiID key = ImGui::GetID(id.c_str());
    double typed = value;
    ImGui::SetNextItemWidth(width);
    const bool edited = ImGui::InputDouble(id.c_str(), &typed, 0, 0, "%.0f", ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive() || edited) drafts.SetInt(key, typed >= 1 ? static_cast<int>(std::min(typed, 1e6)) : 1);
    const bool done = ImGui::IsItemDeactivatedAfterEdit();
    mark_and_explain(name, help);
    if (done) value = static_cast<uint32_t>(drafts.GetInt(key, 1));
    return done;
}

bool list_item(std::string_view name, std::string_view words, bool selected, float width, float indent, ImU32 ink) {
    Styled style;
    style.color(ImGuiCol_Button, selected ? color::accent_wash : color::none);
    if (selected) style.color(ImGuiCol_ButtonHovered, color::accent_wash);
    const bool pressed = ImGui::Button(hidden_label(name).c_str(), {width, 0});
    draw_caption(words, indent, px(8), ink);
    mark(name);
    return pressed;
}

}  // namespace gnomon::kit
