#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "kernels/common/ray_types.h"

namespace gnomon {

/// Reads a NumPy file of N x 8 numbers: origin, t_min, direction, t_max. `origin` is subtracted from every ray's
/// origin, in double precision.
std::vector<shared::RayRecord> read_rays(const std::filesystem::path& file, const dvec3& origin);

/// Writes N NumPy records with the fields t, u, v and primitive. The primitive is -1 for a miss, and has 64 bits if
/// `is_wide`.
void write_hits(const std::filesystem::path& file, std::span<const shared::Hit> hits, bool is_wide,
                const std::function<uint64_t(const shared::Hit&)>& number_of);

}  // namespace gnomon
