#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/render/integrators/renderer.h"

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

/// Something that a ray met.
struct SurfaceHit {
    std::optional<uint32_t> object;  ///< none for the ground plane
    std::string name;
    std::string material;
    std::optional<uint64_t> triangle;  ///< in the file's order; none for a sphere and the ground
    std::optional<std::array<dvec3, 3>> corners;
    dvec3 position{0};
    double distance = 0;  ///< along the ray
};

/// A node or a leaf of the tree that a ray visited.
struct Visit {
    Bounds box;
    uint32_t depth = 0;
    bool is_leaf = false;
};

struct ProbedRay {
    dvec3 origin{0};
    dvec3 direction{0};  ///< of unit length
    double length = 0;   ///< to the light, or infinite
    /// In order. Only the first few thousand are kept.
    std::vector<Visit> visits;
};

/// Glass or a blended surface that a shadow ray went through.
struct Crossing {
    SurfaceHit surface;
    vec3 transmittance{1};  ///< of it, and of the glass since the one before
};

struct ProbedLight {
    size_t index = 0;  ///< among the settings' lights, or the panorama's suns
    std::string name;
    Verdict verdict = Verdict::lit;
    std::string_view label;  ///< the verdict as people are told it
    /// What the exhaustive tracer says.
    Verdict exhaustive_verdict = Verdict::lit;
    /// One sentence on why, and what may be done about it.
    std::string explanation;
    /// Toward the light's middle. It has no visits unless it was traced.
    ProbedRay ray;
    double offset = 0;  ///< from the surface to the ray's start
    std::optional<SurfaceHit> blocker;
    /// In order, up to the blocker or the light.
    std::vector<Crossing> crossings;
    /// Of the whole light, from many rays; it is between 0 and 1 in a penumbra, and behind glass.
    double visible_share = 0;
    double irradiance = 0;  ///< that it would give here, were nothing in the way
};

enum class SkyVerdict : uint8_t { open, partly_blocked, blocked, faces_away };

/// "open", "partly-blocked", "blocked" or "faces-away"
std::string_view name_of(SkyVerdict verdict);

struct ProbedSky {
    SkyVerdict verdict = SkyVerdict::open;
    std::string explanation;
    double visible_share = 1;           ///< as in the `sky` view
    double share_if_open = 1;           ///< what it would be with nothing in the way
    std::optional<SurfaceHit> blocker;  ///< the object that hides the most
};

/// One straight stretch of a path.
struct PathLeg {
    dvec3 origin{0};
    dvec3 direction{0};
    std::optional<SurfaceHit> hit;  ///< none if it leaves the scene
    vec3 throughput{0};             ///< what the light that it finds is multiplied by
    /// From where it ends toward a source of light, if that would add anything.
    std::optional<ProbedRay> shadow_ray;
    std::optional<SurfaceHit> blocker;  ///< of that ray: any one, not the nearest
    vec3 light{0};                      ///< what the leg and its shadow ray add to the sample
};

struct Probe {
    ProbedRay ray;
    std::optional<SurfaceHit> hit;
    bool exhaustive_agrees = true;  ///< about `hit`
    /// Both are on the side that the ray came from.
    dvec3 geometric_normal{0};
    dvec3 shading_normal{0};
    bool back_face = false;
    /// Where nothing is hit, every light is `lit`, as in the shadow view.
    std::vector<ProbedLight> lights;
    std::vector<ProbedLight> panorama_suns;
    ProbedSky sky;

    /// Null if the light with that index is not listed.
    const ProbedLight* light(size_t index) const;
};

enum class LightsListed : uint8_t {
    all,  ///< in the settings' order
    /// The same unless there are many lamps. Then it is those that could give the most, in that order, and the chosen.
    that_matter,
};

/// Why a pixel is lit or dark. It is counted from the top left, and must lie in the picture. To follow a pinned pixel
/// while the camera moves on, pass the camera and picture size that it was pinned with.
Probe probe_pixel(Renderer& renderer, const Settings& settings, Size picture, glm::uvec2 pixel,
                  LightsListed listed = LightsListed::all);

/// The path that path tracing takes for one sample of that pixel.
std::vector<PathLeg> probe_path(Renderer& renderer, const Settings& settings, Size picture, glm::uvec2 pixel,
                                Sample sample);

/// For each point, whether the eye sees it. A point on a surface counts as seen. This hides lines behind the scene.
std::vector<bool> seen_from(Renderer& renderer, const Camera& camera, std::span<const dvec3> points);

/// The object under a pixel, if any.
std::optional<SurfaceHit> object_at(Renderer& renderer, const Camera& camera, Size picture, const dvec2& point);

}  // namespace gnomon
