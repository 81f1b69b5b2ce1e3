#pragma once

#include "engine/compute/kernel_library.h"

namespace gnomon {

enum class PassKind : uint8_t {
    plain,        ///< takes only its own arguments
    reads_scene,  ///< takes SCENE_PARAMETERS first
    walks_tree,   ///< takes SCENE_PARAMETERS and TREE_PARAMETERS first
};

/// A kernel whose launches the user can tune.
struct Pass {
    KernelName kernel;
    PassKind kind;
    bool per_pixel;  ///< or else it works through a list
    std::string_view help;

    std::string_view name() const { return kernel.function; }
};

namespace pass {

inline constexpr Pass primary{
    {"trace_primary.cl", "trace_primary"}, PassKind::walks_tree, true, "Finds what each pixel sees."};
inline constexpr Pass shadows{{"trace_shadows.cl", "trace_shadows"},
                              PassKind::walks_tree,
                              true,
                              "Casts a ray from each pixel's surface to each light that it faces."};
inline constexpr Pass shade{{"shade.cl", "shade"},
                            PassKind::reads_scene,
                            true,
                            "Reads materials and textures, and adds the sample to the film."};
inline constexpr Pass develop{{"develop.cl", "develop"},
                              PassKind::plain,
                              true,
                              "Applies exposure and tone mapping, and writes the picture that is shown."};
inline constexpr Pass rays{{"trace_rays.cl", "trace_rays"}, PassKind::walks_tree, false, "Traces a list of rays."};

}  // namespace pass
}  // namespace gnomon
