#pragma once

#include "engine/render/audit/caster.h"

namespace gnomon {

/// A point on the edge of a surface, beyond which there may be a slit.
struct Lip {
    SamplePoint point;
    dvec3 outward{0};  ///< in the surface's plane, and across the edge
    double max_width = 0;
};

/// A thin opening that light can pass straight through, between a wide surface and another.
///
///              │    │
///    normal ◄──│    │ the lip's solid
///          lip └────┘
///      mouth ● ─ ─ ─ ─ ─ ► way
///    ══ foot ●═════════════ the opposite surface
struct Slit {
    Lip lip;
    Contact opposite;
    double width = 0;
    double depth = 0;  ///< along `way`; 0 under a sheet
    dvec3 foot{0};     ///< on the opposite surface
    dvec3 mouth{0};
    dvec3 way{0};
};

/// The slits at those of the lips that have one, in the lips' order.
std::vector<Slit> find_slits(const Caster& caster, std::span<const Lip> lips);

/// The point of the facet's edge at that fraction of its length.
Lip lip_on(const Caster& caster, const PlacedPrimitive& triangle, size_t edge, double fraction, double max_width);

/// The narrowest slit that an unblocked segment passes through, for each segment. `scene_size` sets the range of
/// widths that are looked for.
std::vector<std::optional<Slit>> slits_along(const Caster& caster, std::span<const RaySegment> segments,
                                             double scene_size);

}  // namespace gnomon
