#include "engine/render/views.h"

#include <array>

#include "kernels/frame_types.h"

namespace gnomon {
namespace {

static_assert(static_cast<int>(View::shadow) == VIEW_SHADOW);

constexpr auto views = std::to_array<ViewInfo>({
    {View::shaded, "shaded", "The scene as it is lit.", 3, Varies::everything},
    {View::depth, "depth", "The distance from the eye along each ray.", 1, Varies::nothing},
    {View::normal, "normal", "The normal that shading uses, turned toward the eye.", 3, Varies::nothing},
    {View::shadow, "shadow", "The share of the light that each point sees.", 1, Varies::lights},
});

}  // namespace

std::span<const ViewInfo> all_views() {
    return views;
}

const ViewInfo& info_of(View view) {
    return views.at(static_cast<size_t>(view));
}

}  // namespace gnomon
