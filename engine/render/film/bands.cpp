#include "engine/render/film/bands.h"

#include <algorithm>

#include "engine/support/round_number.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

constexpr Stops loss_to_gain{{{0.50F, 0.04F, 0.12F},
                              {0.93F, 0.42F, 0.22F},
                              {1.00F, 0.97F, 0.85F},
                              {0.36F, 0.62F, 0.82F},
                              {0.08F, 0.20F, 0.50F}}};

}  // namespace

Bands::Bands(const Column& of, double max_value) : column(of) {
    if (column.quantity == Quantity::sky && !diverges()) {
        // No band's edge lies at 0.5, the value of an open wall, where noise would speckle the whole wall.
        step = 0.15;
        count = 7;
        return;
    }
    if (!(max_value > 0)) max_value = 1;
    step = nice_number_at_least(max_value / (diverges() ? 6 : 12));
    count = static_cast<uint32_t>(std::ceil(max_value / step - 1e-6));
    if (!diverges()) return;
    low = -step * count;
    count *= 2;
}

const Stops& Bands::stops() const {
    return diverges() ? loss_to_gain : heat_stops;
}

vec3 Bands::color(uint32_t band) const {
    const float place = static_cast<float>((PALETTE_STOPS - 1) * band) / static_cast<float>(count - 1);
    const auto stop = std::min<size_t>(static_cast<size_t>(place), PALETTE_STOPS - 2);
    return glm::mix(stops()[stop], stops()[stop + 1], place - static_cast<float>(stop));
}

vec3 Bands::color_of(double value) const {
    if (diverges() && value == 0) return plain_color;
    return color(static_cast<uint32_t>(std::clamp((value - low) / step, 0.0, count - 1.0)));
}

std::vector<std::string> Bands::ticks() const {
    std::vector<std::string> ticks;
    for (uint32_t edge = 0; edge <= count; ++edge) {
        const double value = (std::round(low / step) + edge) * step;
        ticks.push_back((diverges() && value > 0 ? "+" : "") +
                        decimal_text(column.quantity == Quantity::sky ? std::min(value, 1.0) : value));
    }
    return ticks;
}

std::string_view Bands::title() const {
    if (column.quantity == Quantity::hours) return diverges() ? "Change in hours of direct sun" : "Hours of direct sun";
    if (column.quantity == Quantity::sky) return diverges() ? "Change in the share of open sky" : "Share of open sky";
    return diverges() ? "Change in irradiation, kWh/m²" : "Irradiation, kWh/m²";
}

}  // namespace gnomon
