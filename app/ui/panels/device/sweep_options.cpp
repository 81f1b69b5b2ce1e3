#include <sstream>

#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "engine/render/settings.h"

namespace gnomon {
namespace {

void draw_extra_shapes(TuningTab& tuning) {
    std::vector<Size>& shapes = tuning.extra_shapes;
    const std::string_view help = "A sweep tries the powers of two, and the shapes that are added here.";
    kit::row_label("Also try", help);
    const kit::Scope scope("Also try");
    const float width = kit::item_width_for(4);
    kit::count_field("Width", tuning.next_extra_shape.width, width, "Pixels across.");
    ImGui::SameLine();
    kit::count_field("Height", tuning.next_extra_shape.height, width, "Pixels down.");
    ImGui::SameLine();
    if (kit::button("Add", help, width)) {
        std::erase(shapes, tuning.next_extra_shape);
        shapes.push_back(tuning.next_extra_shape);
    }
    ImGui::SameLine();
    if (kit::button("Clear", "Try only the powers of two.", width)) shapes.clear();
    std::string list;
    for (const Size shape : shapes) list += (list.empty() ? "" : ", ") + shape_text(shape);
    if (!list.empty()) kit::value_row("Next sweep", list, help);
}

void draw_tolerance(TuningTab& tuning) {
    const auto read = [&](std::string_view text) -> std::string {
        std::istringstream words{std::string(text)};
        double value = -1;
        if (!(words >> value) || !(words >> std::ws).eof() || value < 0 || value > max_tolerance)
            return "Type a number that is not negative, such as 0.001.";
        tuning.tolerance = static_cast<float>(value);
        return "";
    };
    kit::typed_row("Tolerance", fmt::format("{:g}", tuning.tolerance), read,
                   "How far a pixel of your kernel may differ between settings, where 1 is white. Sums that are taken "
                   "in another order need about 0.00001. A pixel that is NaN, infinite or unwritten never passes.");
}

void draw_export(const Ui& ui) {
    kit::text_row("Export to", ui.workspace.tuning.export_name, "The file's path. Its ending follows the format.");
    kit::row_label("Export as", "Every setting of the sweep, with its times and its reasons.");
    const float width = kit::item_width_for(2);
    if (kit::button("CSV", "Write every trial, one a row.", width)) ui.emit(Action::export_csv);
    ImGui::SameLine();
    if (kit::button("JSON", "Write every trial, one an object.", width)) ui.emit(Action::export_json);
}

}  // namespace

void draw_sweep_options(const Ui& ui) {
    if (shows_user_kernel(ui.settings)) draw_tolerance(ui.workspace.tuning);
    draw_extra_shapes(ui.workspace.tuning);
    if (!ui.status.sweep->trials.empty()) draw_export(ui);
}

}  // namespace gnomon
