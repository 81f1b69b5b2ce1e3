#pragma once

#include <string>

#include "engine/scene/presentation.h"

namespace gnomon {

/// The length of a unit in metres, or 1 if the unit is unknown.
double metres_in(Unit unit);
/// The unit of that length in metres, or `Unit::unknown` if there is none.
Unit unit_of_size(double metres);

/// Such as "mm". It is empty for a unit that is unknown.
std::string_view symbol_of(Unit unit);
/// Such as "37780 mm" or "0.0042", to about that many digits.
std::string length_text(double length, Unit unit, int digits = 4);
/// Such as "12.5 m²". An area that would be a large number in a small unit is given in m², or in ft² for inches.
std::string area_text(double area, Unit unit, int digits = 4);

}  // namespace gnomon
