#pragma once

#include <cstdint>
#include <string>

namespace gnomon {

inline constexpr double max_tolerance = 1e6;

/// How a picture compares with a reference. A channel's difference is absolute up to a value of 1, and relative above.
struct PictureDifference {
    uint64_t beyond_tolerance = 0;  ///< the pixels that differ by more than the tolerance
    uint64_t faulty = 0;            ///< the pixels that are NaN, infinite or unwritten, whatever the reference has
    float largest = 0;              ///< among the pixels that are not faulty

    bool passes() const { return beyond_tolerance == 0 && faulty == 0; }
    /// Adds the difference of other rows.
    void add(const PictureDifference& other);
    /// Such as "12 pixels differ, by up to 0.004."
    std::string sentence() const;
};

}  // namespace gnomon
