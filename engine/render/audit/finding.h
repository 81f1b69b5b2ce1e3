#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/scene/camera.h"

// Positions are in the file's coordinates.
namespace gnomon {

enum class ShadowFault : uint8_t { enclosed_light, doubled_face, flipped_face, smoothed_edge, gap, stray_blocker };

inline constexpr std::array<std::string_view, 6> shadow_fault_names{"enclosed-light", "doubled-face", "flipped-face",
                                                                    "smoothed-edge",  "gap",          "stray-blocker"};

inline std::string_view name_of(ShadowFault kind) {
    return shadow_fault_names.at(static_cast<size_t>(kind));
}

/// An edit of objects that removes a fault.
enum class Mend : uint8_t { hide, no_shadow };

using LineSegment = std::array<dvec3, 2>;

/// One kind of fault in one object, in one pair of objects, or in several copies of those.
struct AuditFinding {
    ShadowFault kind = ShadowFault::gap;
    std::vector<uint32_t> objects;  ///< the one to mend comes first
    std::optional<size_t> light;    ///< among the request's lights
    std::string light_name;
    std::string problem;
    std::string advice;  ///< how to mend it in the modelling program
    /// The light that it changes, as a share of all the light that falls on the scene.
    double light_share = 0;

    dvec3 position{0};
    Camera view;                       ///< shows the fault
    dvec3 spot{0};                     ///< a surface point that the view's eye sees, where the probe explains the fault
    std::vector<LineSegment> outline;  ///< of the faces at fault

    std::optional<Mend> mend;
    std::vector<uint32_t> mended_objects;

    std::string explanation() const { return problem + ' ' + advice; }
    /// Such as "3.2% of the light".
    std::string share_text() const;
};

struct AuditReport {
    std::vector<AuditFinding> findings;  ///< the one that changes the most light comes first
    uint64_t triangles = 0;              ///< that were examined
    std::string note;                    ///< what was left out, if anything
};

}  // namespace gnomon
