#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/render/settings.h"
#include "kernels/view_types.h"

namespace gnomon {

// Positions are in the file's coordinates.

enum class Verdict : uint8_t {
    lit = VERDICT_LIT,
    blocked = VERDICT_BLOCKED,
    faces_away = VERDICT_FACES_AWAY,
    outside_cone = VERDICT_OUTSIDE_CONE,  ///< also behind a rectangle, and for a sun that has set
};

/// "lit", "blocked", "faces-away" or "outside-cone"
std::string_view name_of(Verdict verdict);

/// A surface that a ray hit.
struct SurfaceHit {
    std::optional<uint32_t> object;  ///< none for the ground plane
    std::string name;
    std::string material;
    std::optional<uint64_t> triangle;  ///< in the file's order; none for a sphere and the ground
    std::optional<std::array<dvec3, 3>> corners;
    dvec3 position{0};
    double distance = 0;  ///< along the ray
};

/// A node or a leaf of the BVH that a ray visited.
struct Visit {
    Bounds box;
    uint32_t depth = 0;
    bool is_leaf = false;
};

struct ProbedRay {
    dvec3 origin{0};
    dvec3 direction{0};  ///< of unit length
    double length = 0;   ///< to the light, or infinite
    /// In traversal order. Only the first few thousand are kept.
    std::vector<Visit> visits;
};

/// Glass or a blended surface that a shadow ray went through.
struct Crossing {
    SurfaceHit surface;
    vec3 transmittance{1};  ///< of this surface, and of the medium since the previous one
};

/// A thin opening that a shadow ray went through.
struct Gap {
    std::array<SurfaceHit, 2> sides;  ///< their distances are from the ray's origin
    double width = 0;
};

/// A face that lies on the probed one or very close to it, and faces the same way.
struct DoubledFace {
    SurfaceHit twin;
    double offset = 0;  ///< between the two; 0 within rounding
    std::string explanation;
};

struct ProbedLight {
    size_t index = 0;  ///< among the settings' lights, or the panorama's suns
    std::string name;
    Verdict verdict = Verdict::lit;
    std::string_view label;  ///< the verdict as it is shown to the user
    /// What the exhaustive tracer says.
    Verdict exhaustive_verdict = Verdict::lit;
    /// One sentence that gives the cause, and what may be done about it.
    std::string explanation;
    /// The shadow ray toward the light's centre. It has no visits unless it had to be traced.
    ProbedRay ray;
    double offset = 0;  ///< from the surface to the ray's origin
    std::optional<SurfaceHit> blocker;
    /// In order, up to the blocker or the light.
    std::vector<Crossing> crossings;
    std::optional<Gap> gap;  ///< only if it is lit
    /// The mean transmittance of many rays over the whole light. It lies between 0 and 1 in a penumbra, and behind
    /// glass.
    double visible_fraction = 0;
    double irradiance = 0;  ///< that the light would give here if it were unoccluded
};

enum class SkyVerdict : uint8_t { open, partly_blocked, blocked, faces_away };

/// "open", "partly-blocked", "blocked" or "faces-away"
std::string_view name_of(SkyVerdict verdict);

struct ProbedSky {
    SkyVerdict verdict = SkyVerdict::open;
    std::string explanation;
    double visible_fraction = 1;        ///< as in the `sky` view
    double unoccluded_fraction = 1;     ///< the same with no occluders
    std::optional<SurfaceHit> blocker;  ///< the object that hides the most sky
};

/// One segment of a path, from one vertex to the next.
struct PathSegment {
    dvec3 origin{0};
    dvec3 direction{0};
    std::optional<SurfaceHit> hit;  ///< none if it leaves the scene
    vec3 throughput{0};             ///< the factor on the radiance that it finds
    /// The ray of next-event estimation, from the segment's end toward a light. There is none if it could add nothing.
    std::optional<ProbedRay> shadow_ray;
    std::optional<SurfaceHit> blocker;  ///< of the shadow ray: any hit, not the closest
    vec3 light{0};                      ///< what the segment and its shadow ray add to the sample
};

struct Probe {
    ProbedRay ray;
    std::optional<SurfaceHit> hit;
    bool exhaustive_agrees = true;  ///< about `hit`
    /// Both normals are flipped to the side that the ray came from.
    dvec3 geometric_normal{0};
    dvec3 shading_normal{0};
    bool back_face = false;
    std::optional<DoubledFace> doubled_face;
    /// Where nothing is hit, every light is `lit`, as in the shadow view.
    std::vector<ProbedLight> lights;
    std::vector<ProbedLight> panorama_suns;
    ProbedSky sky;

    /// Null if the light with that index is not listed.
    const ProbedLight* light(size_t index) const;
};

}  // namespace gnomon
