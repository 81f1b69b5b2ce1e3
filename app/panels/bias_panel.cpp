#include <algorithm>

#include "app/panels/kit/fields.h"
#include "app/panels/panels.h"
#include "app/window/camera_controls.h"

namespace gnomon {

void draw_bias_panel(WindowState& state) {
    const kit::Section section("Deliberate faults", "For those who are debugging a renderer of their own.");
    std::optional<double>& bias = state.settings.fixed_bias;
    const double size = size_of(state.bounds);
    const double least = std::max(1e-10 * size, 1e-15);
    bool is_fixed = bias.has_value();
    if (kit::switch_row("Fixed bias", is_fixed,
                        "Start shadow rays a fixed way off the surface, in place of the derived offset.")) {
        bias = is_fixed ? std::optional(least) : std::nullopt;
    }
    if (!bias) return;
    kit::slider_row("Bias", *bias, {least, least * 1e9, "%.15f", true, fmt::format("{:.2g}", *bias)},
                    "Along the normal, in the file's units.");
    kit::paragraph("Too little gives acne. Too much lifts shadows off their objects.");
}

}  // namespace gnomon
