#pragma once

#include "engine/formats/ifc/context.h"
#include "engine/formats/ifc/kernel.h"

namespace gnomon::ifc {

/// The difference, the intersection or the union of two sets of solids. Operands that fail are passed over, and counted
/// in `context`.
Solids combine(Operation operation, Solids first, Solids second, Context& context);

}  // namespace gnomon::ifc
