#pragma once

#include "engine/render/audit/caster.h"

namespace gnomon {

/// What lies on a surface at a point, or very close to it.
struct Overlap {
    /// A surface that faces the same way, with nothing between the two.
    Contact twin;
    double offset = 0;       ///< how far that lies in front, or behind if negative; 0 within rounding
    bool is_backed = false;  ///< a surface that faces the other way lies here, as where solids touch
};

struct OverlapQuery {
    SamplePoint point;  ///< on the front
    double reach = 0;
};

/// Calls `take` for each of `count` queries. Both functions are called on several threads.
void find_overlaps(const Caster& caster, size_t count, const std::function<OverlapQuery(size_t)>& query_at,
                   const std::function<void(size_t, const Overlap&)>& take);

}  // namespace gnomon
