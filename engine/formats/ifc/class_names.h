#pragma once

#include "engine/formats/ifc/step.h"

namespace gnomon::ifc {

/// A type as the standard spells it, such as "IfcWallStandardCase" for IFCWALLSTANDARDCASE.
std::string class_name(std::string_view type);

/// Throws an error that says that entities of this one's type are not read.
[[noreturn]] void refuse_kind(const Value& entity);

}  // namespace gnomon::ifc
