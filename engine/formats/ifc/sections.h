#pragma once

#include "engine/formats/ifc/profiles.h"

namespace gnomon::ifc {

/// Reads an IfcParameterizedProfileDef, such as a steel section. It is centred on its bounding box, and its rings wind
/// either way.
Profile read_section(const Value& profile, const Context& context);

}  // namespace gnomon::ifc
