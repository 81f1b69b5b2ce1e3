#pragma once

#include "engine/render/study/survey.h"

namespace gnomon {

/// Where a sensor lies on its object.
enum class PartSide : uint8_t {
    main,     ///< on the more open side of a thin part, or on a part that is not thin
    reverse,  ///< on the less open side of a thin part
    rim,      ///< on the edge of a thin part
};

struct PartSides {
    std::vector<PartSide> of_sensors;
    /// For each name, whether the object is flat as a whole, as a pane with its frame is.
    std::vector<bool> is_plate;
};

/// Finds the thin parts of a grid's objects, such as panes, slabs and walls, and tells their sides apart. Of two sides
/// that are about equally open, the main one faces more toward `preferred`.
PartSides sides_of(const Survey& survey, const Sensors& grid, std::span<const Exposure> exposures,
                   const dvec3& preferred);

}  // namespace gnomon
