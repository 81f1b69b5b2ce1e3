#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/scene/math.h"

namespace gnomon {

enum class PixelFault : uint8_t { nan, infinite, unwritten };
inline constexpr std::array<std::string_view, 3> pixel_fault_names{"NaN", "infinite", "unwritten"};

struct FaultyPixels {
    uint64_t count = 0;
    glm::uvec2 first{0};  ///< in reading order

    bool operator==(const FaultyPixels&) const = default;
};

/// What has to be said about a picture from kernels that a user wrote or edited.
struct FilmSummary {
    std::array<FaultyPixels, pixel_fault_names.size()> faults;  ///< indexed by `PixelFault`

    // These describe the `watch` view.
    uint32_t channels = 0;    ///< how many of a pixel's values count; 0 if no work-item reached the watch
    uint32_t components = 0;  ///< of the watched vector
    vec3 low{0};
    vec3 high{0};

    /// Such as "12 pixels are NaN, the first at 3,4", for each kind that there is.
    std::vector<std::string> sentences() const;
    /// Adds the summary of rows that lie further down.
    void add(const FilmSummary& later);

    bool operator==(const FilmSummary&) const = default;
};

}  // namespace gnomon
