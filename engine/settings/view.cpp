#include "engine/settings/view.h"

#include <array>

#include "engine/support/tables.h"

namespace gnomon {
namespace {

// clang-format off
constexpr auto view_table = std::to_array<ViewInfo>({
    {View::shaded, "shaded", "The scene as it is lit.", 3, Varies::everything, Needs::all_lights},
    {View::shadow, "shadow", "The share of the light that each point sees.", 1, Varies::lights, Needs::one_light},
    {View::reason, "reason", "Why a point is dark: it is blocked, faces away, or lies outside the light's cone.",
     1, Varies::nothing, Needs::blocker},
    {View::blocker, "blocker", "The object that casts the shadow on each point.", 1, Varies::nothing, Needs::blocker},
    {View::blocker_distance, "blocker-distance", "How far each shadow falls.", 1, Varies::nothing, Needs::blocker},
    {View::self_shadow, "self-shadow", "Shadows cast by a doubled face, or by the surface's own facets.",
     1, Varies::nothing, Needs::blocker},
    {View::shadow_cost, "shadow-cost", "The nodes and leaves that each shadow ray visits.",
     1, Varies::nothing, Needs::shadow_steps},
    {View::sun_hours, "sun-hours", "The hours of direct sun that each point gets on the sun's date, or on a study's days.",
     1, Varies::lights, Needs::share},
    {View::disagree, "disagree", "Where the tree and the exhaustive tracer differ. It is slow on large scenes.",
     1, Varies::nothing, Needs::both_tracers},
    {View::light, "light", "The scene as the light sees it.", 3, Varies::everything, Needs::all_lights},
    {View::depth, "depth", "The distance from the eye along each ray.", 1, Varies::nothing, Needs::nothing},
    {View::position, "position", "Where each point is.", 3, Varies::nothing, Needs::nothing},
    {View::normal, "normal", "The normal that shading uses, on the eye's side.", 3, Varies::nothing, Needs::nothing},
    {View::geometric_normal, "geometric-normal", "The normal of the flat triangle, on the eye's side.",
     3, Varies::nothing, Needs::nothing},
    {View::uv, "uv", "The first set of texture coordinates.", 3, Varies::nothing, Needs::nothing},
    {View::object, "object", "The object that each point belongs to.", 1, Varies::nothing, Needs::nothing},
    {View::back_faces, "back-faces", "Triangles that are seen from behind.", 1, Varies::nothing, Needs::nothing},
    {View::steps, "steps", "The nodes and leaves that each primary ray visits.",
     1, Varies::nothing, Needs::primary_steps},
    {View::imbalance, "imbalance", "The share of each work-group's steps that is spent waiting for its slowest ray.",
     1, Varies::nothing, Needs::primary_steps},
    {View::sky, "sky", "The share of open sky over each point: 1 on an open roof, and 0.5 on an open wall.",
     1, Varies::lights, Needs::share},
    {View::irradiation, "irradiation", "The energy from sun and sky, in kWh/m², that a weather file gives each point.",
     1, Varies::lights, Needs::share},
    {View::kernel, "kernel", "What your own kernel draws.", 3, Varies::everything, Needs::all_lights},
    {View::earlier_kernel, "earlier-kernel", "What it drew before you last saved it.",
     3, Varies::everything, Needs::all_lights},
    {View::watch, "watch", "The last value that each work-item of your kernel gives to one WATCH.",
     3, Varies::nothing, Needs::all_lights},
});
// clang-format on

static_assert(is_indexed_by(view_table, &ViewInfo::view));

}  // namespace

std::span<const ViewInfo> all_views() {
    return view_table;
}

const ViewInfo& info_of(View view) {
    return view_table.at(static_cast<size_t>(view));
}

}  // namespace gnomon
