#include <algorithm>

#include "app/ui/kit/fields.h"
#include "app/ui/panels/panels.h"
#include "app/viewport/camera_controls.h"

namespace gnomon {

void draw_bias_panel(const Ui& ui) {
    const kit::Section section("Deliberate faults", "For those who are debugging a renderer of their own.");
    std::optional<double> bias = ui.settings.fixed_bias;
    const double size = size_of(ui.bounds);
    const double min_bias = std::max(1e-10 * size, 1e-15);
    bool is_fixed = bias.has_value();
    if (kit::switch_row("Fixed bias", is_fixed,
                        "Start shadow rays a fixed way off the surface, in place of the derived offset.")) {
        bias = is_fixed ? std::optional(min_bias) : std::nullopt;
    }
    if (bias) {
        kit::slider_row("Bias", *bias, {min_bias, min_bias * 1e9, "%.15f", true, ui.length_text(*bias, 2)},
                        "Along the normal, in the file's units.");
        kit::paragraph("Too little gives acne. Too much lifts shadows off their objects.");
    }
    ui.set(&Settings::fixed_bias, bias);
}

}  // namespace gnomon
