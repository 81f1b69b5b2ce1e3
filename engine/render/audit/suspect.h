#pragma once

#include "engine/render/audit/finding.h"
#include "engine/render/audit/illumination.h"
#include "engine/render/audit/surfaces.h"
#include "engine/settings/settings.h"

// What the searches for each kind of fault share.
namespace gnomon {

struct AuditContext {
    const Caster& caster;
    const Surfaces& surfaces;
    const Illumination& illumination;
    const Settings& settings;

    const Scene& scene() const { return caster.scene(); }
    /// The side of the smallest square worth reporting, which is a few pixels in a picture of the whole scene.
    double min_width() const { return 0.003 * surfaces.detail_size(); }
    double min_area() const { return min_width() * min_width(); }

    /// The object's name in quotes.
    std::string quoted(uint32_t object) const;
    std::string light_name(size_t light) const;
    std::string length(double value) const;
};

/// A finding that still lacks its rank and its view.
struct Suspect {
    AuditFinding finding;
    double flux = 0;  ///< the light that it changes, as irradiance times area
    SamplePoint spot;
    RaySegment through;  ///< if it is a ray, the spot is where this hits
    double extent = 0;   ///< the size of what the view should show
    /// Suspects with the same kind, count and measure are copies, and become one finding. A count of 0 has no copies.
    size_t count = 0;
    double measure = 0;
    /// If there are any, the fault lies on these, and `weigh_facets` fills in the flux, the spot and the outline.
    std::vector<uint32_t> facets;
    double lift = 0;      ///< how far off `facets` the light is measured, to clear a face that covers them
    double severity = 1;  ///< the share of the light on `facets` that is wrong
};

/// Completes the suspects that have facets, and drops those that too little open space lies next to.
void weigh_facets(const AuditContext& context, std::vector<Suspect>& suspects);

/// The edges of a box around a ball.
std::vector<LineSegment> box_outline(const dvec3& center, double size);

std::vector<Suspect> find_enclosed_lights(const AuditContext& context);
std::vector<Suspect> find_stray_blockers(const AuditContext& context);
std::vector<Suspect> find_smoothed_edges(const AuditContext& context);
std::vector<Suspect> find_gaps(const AuditContext& context);
std::vector<Suspect> find_doubled_faces(const AuditContext& context);
std::vector<Suspect> find_flipped_faces(const AuditContext& context);

}  // namespace gnomon
