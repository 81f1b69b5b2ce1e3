#include <algorithm>

#include "app/ui/kit/lists.h"
#include "app/ui/panels/kernel/kernel_widgets.h"
#include "app/ui/panels/panels.h"
#include "app/ui/state/kernel_actions.h"
#include "engine/support/text.h"
#include "engine/support/user_folders.h"

namespace gnomon {
namespace {

using kit::px;
namespace color = kit::color;

void draw_kernel_file(const Ui& ui) {
    std::error_code unknown;
    const std::filesystem::path file = std::filesystem::absolute(ui.settings.kernel.file, unknown);
    const float button_width = px(56);
    const float room = kit::item_width_for(1);
    const float buttons = 2 * button_width + ImGui::GetStyle().ItemSpacing.x;
    const float left = ImGui::GetCursorPosX();
    {
        kit::Styled style;
        style.font(kit::Font::bold);
        ImGui::AlignTextToFramePadding();
        kit::text(kit::elided(file.filename().string(), room - buttons - px(6)), color::text, kit::Font::bold);
    }
    kit::tooltip(file.string());
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + room - buttons);
    if (kit::button("Edit", "Open it in your editor. The picture follows each save.", button_width))
        ui.emit(Action::edit_kernel);
    ImGui::SameLine();
    if (kit::button("Close", "Go back to the shaded view. The file stays.", button_width))
        ui.emit(Action::close_kernel);
    kit::Styled style;
    style.font(kit::Font::small);
    kit::text(kit::elided_at_start(without_home(file.parent_path().string()), room), color::faint, kit::Font::small);
    kit::tooltip(file.string());
}

void draw_comparison(const Ui& ui) {
    static const std::vector<kit::Option> options = {
        {"Alone", "Only what your kernel draws."},
        {"With shaded", "Split the picture, with the shaded view on the right."},
        {"With last save", "Split the picture, with the version that you saved before on the right."}};
    constexpr std::array<std::optional<View>, 3> others{std::nullopt, View::shaded, View::earlier_kernel};
    const auto current =
        static_cast<size_t>(std::find(others.begin(), others.end(), ui.settings.compare) - others.begin());
    const std::optional<size_t> picked =
        kit::button_strip(options, ui.settings.view == View::kernel ? current : others.size());
    if (picked) {
        ui.set(&Settings::view, View::kernel);
        ui.set(&Settings::compare, others.at(*picked));
    }
    if (ui.settings.compare == View::earlier_kernel && !ui.status.kernels.earlier)
        kit::paragraph("Both sides are the same until you save a change.");
}

/// A range over two or more powers of ten is logarithmic. A drag has about a thousand steps.
kit::Range range_of(const Slider& slider, double value) {
    const bool is_logarithmic = !slider.is_integer && slider.min > 0 && slider.max >= 100 * slider.min;
    const double step = is_logarithmic ? slider.min / 10 : (slider.max - slider.min) / 1000;
    const double decimals = slider.is_integer || !(step > 0) ? 0 : std::ceil(-std::log10(step) - 0.5);
    const std::string_view format = interned(fmt::format("%.{:.0f}f", std::clamp(decimals + 0.0, 0.0, 45.0)));
    return {slider.min, slider.max, format.data(), is_logarithmic, decimal_text(value, 7)};
}

void draw_slider(const Slider& slider, const Ui& ui) {
    const kit::Scope scope(slider.name);
    const std::string initial = decimal_text(slider.initial, 7);
    const std::string help =
        fmt::format("{}, from {} to {}.", slider.name, decimal_text(slider.min, 7), decimal_text(slider.max, 7));
    const double before = slider.value_among(ui.settings.kernel.values);
    double value = before;
    kit::row_label(kit::elided(slider.name, px(98)), help);
    const float side = ImGui::GetFrameHeight();
    kit::slider_field("Value", value, range_of(slider, value), kit::item_width_for(1) - side - px(2), help);
    if (before != slider.initial) {
        ImGui::SameLine(0, px(2));
        if (kit::cross_button("Reset", fmt::format("Go back to its default, {}.", initial))) value = slider.initial;
    }
    if (!slider.help.empty()) {
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - px(3));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(104));
        kit::paragraph(slider.help, color::dim, 0, kit::Font::small);
    }
    if (slider.is_integer) value = std::round(value);
    if (value == before) return;
    ui.change([slider, value](Settings& settings) {
        settings.kernel.values[slider.name] = value;
        if (value == slider.initial) settings.kernel.values.erase(slider.name);
    });
}

void draw_sliders(const UserKernel& kernel, const Ui& ui) {
    const kit::Section section("Sliders", "The kernel's number arguments. They act at once, with no compiling.");
    for (const Slider& slider : kernel.signature.sliders) draw_slider(slider, ui);
    if (kernel.signature.sliders.empty())
        kit::paragraph("An argument such as float radius /* 1, from 0 to 5 */ becomes a slider.");
}

void draw_watches(const UserKernel& kernel, const Ui& ui) {
    const kit::Section section("Watches", "The values that the kernel gives to WATCH.");
    const std::vector<uint32_t> watches = kernel.watches();
    for (size_t i = 0; i < watches.size(); ++i) {
        const kit::Scope number(std::to_string(i));
        draw_call_heading(kernel, watches[i], ui);
    }
    kit::paragraph(watches.empty() ? "Write WATCH(x) around any number or vector, to see it over the whole picture."
                                   : "Click a pixel to list what its work-item saw.");
}

void draw_kernel_colors(const Ui& ui) {
    const kit::Section section("Colours", "How the kernel's numbers become the picture.");
    bool is_on = ui.settings.kernel.is_tone_mapped;
    if (kit::switch_row("Tone mapping", is_on,
                        "Treat its values as light, with the View tab's exposure and tone map. Otherwise 1 is white."))
        ui.change([is_on](Settings& settings) { settings.kernel.is_tone_mapped = is_on; });
}

}  // namespace

void draw_kernel_panel(const Ui& ui) {
    const KernelStatus& kernels = ui.status.kernels;
    const bool has_folder = !ui.files.kernel_folder.empty();
    for (const KernelMessage& message : ui.workspace.kernel.messages) ui.workspace.kernel.seen.insert(message.key());
    if (has_kernel(ui)) {
        const kit::Section section("Kernel", "An OpenCL kernel of your own, which draws the picture.");
        draw_kernel_file(ui);
        draw_comparison(ui);
    }
    // If the newest version runs, a slider has caused the error, and must not move away under the pointer.
    const bool sliders_first = kernels.running == kernels.newest;
    if (has_kernel(ui) && kernels.newest && sliders_first) draw_sliders(*kernels.newest, ui);
    if (!kernels.error.empty()) {
        const kit::Section section("Error", "Why the files, as they are now, do not draw the picture.");
        draw_kernel_error(SIZE_MAX, kit::item_width_for(1), ui);
    }
    if (has_kernel(ui) && kernels.newest && !sliders_first) draw_sliders(*kernels.newest, ui);
    if (has_kernel(ui) || has_folder) draw_check_panel(ui);
    if (has_kernel(ui) && kernels.running) draw_watches(*kernels.running, ui);
    if (has_kernel(ui)) draw_kernel_colors(ui);
    if (has_folder) draw_kernel_folder_panel(ui);
    draw_kernel_files_panel(ui);
}

}  // namespace gnomon
