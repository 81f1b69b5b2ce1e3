#pragma once

#include "engine/formats/ifc/styles.h"

namespace gnomon::ifc {

/// What the building meant to scene files of format 1.
Format1Reading format_1_reading(const StepFile& file, const Units& units, const std::vector<Product>& products,
                                const Styles& styles);

}  // namespace gnomon::ifc
