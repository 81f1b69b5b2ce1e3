#include "engine/scene/units.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/support/text.h"

namespace gnomon {
namespace {

constexpr std::array<double, unit_names.size()> sizes{1, 1e-6, 1e-3, 1e-2, 1, 1e3, 0.0254, 0.3048};

}  // namespace

double metres_in(Unit unit) {
    return sizes.at(static_cast<size_t>(unit));
}

Unit unit_of_size(double metres) {
    for (size_t unit = 1; unit < sizes.size(); ++unit) {
        if (std::abs(metres / sizes[unit] - 1) < 1e-4) return static_cast<Unit>(unit);
    }
    return Unit::unknown;
}

std::string_view symbol_of(Unit unit) {
    if (unit == Unit::micrometre) return "µm";
    return unit == Unit::unknown ? "" : unit_names.at(static_cast<size_t>(unit));
}

std::string length_text(double length, Unit unit, int digits) {
    return fmt::format("{}{}{}", decimal_text(length, digits), unit == Unit::unknown ? "" : " ", symbol_of(unit));
}

std::string area_text(double area, Unit unit, int digits) {
    const Unit larger = unit == Unit::inch ? Unit::foot : Unit::metre;
    const double converted = area * std::pow(metres_in(unit) / metres_in(larger), 2);
    if (metres_in(unit) < metres_in(larger) && unit != Unit::foot && converted >= (unit == Unit::inch ? 1 : 0.01))
        return area_text(converted, larger, digits);
    return length_text(area, unit, digits) + (unit == Unit::unknown ? "" : "²");
}

}  // namespace gnomon
