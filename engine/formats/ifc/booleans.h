#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "engine/formats/ifc/context.h"
#include "engine/formats/ifc/kernel.h"

namespace gnomon::ifc {

/// Remembers the kernel's results, because a building repeats the same wall with the same windows. It is thread-safe.
class BooleanCache {
public:
    Combined combine(Operation operation, const Polyhedron& first, const Solids& others);

private:
    std::mutex mutex_;
    std::unordered_map<std::string, Combined> results_;
};

/// The difference, the intersection or the union of two sets of solids. Operands that fail are passed over, and counted
/// in `context`.
Solids combine(Operation operation, Solids first, Solids second, Context& context);

}  // namespace gnomon::ifc
