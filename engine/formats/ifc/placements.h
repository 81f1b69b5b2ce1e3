#pragma once

#include <map>

#include "engine/formats/ifc/context.h"
#include "engine/scene/transforms.h"

namespace gnomon::ifc {

/// Resolves IfcObjectPlacements, whether local or on a grid.
class Placements {
public:
    Placements(const StepFile& file, const Units& units);

    /// The transform to the project's coordinates, in the file's unit.
    dmat4 matrix_of(const Value& placement) { return resolve(placement, 0); }

private:
    dmat4 resolve(const Value& placement, size_t depth);
    dmat4 on_grid(const Value& placement, size_t depth);

    Units units_;
    std::map<uint64_t, Value> grids_;  ///< by the ID of each of their axes
    std::map<uint64_t, dmat4> known_;
};

}  // namespace gnomon::ifc
