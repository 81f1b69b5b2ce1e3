#include "engine/settings/view.h"

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <string>

#include "engine/support/error.h"
#include "engine/support/tables.h"

namespace gnomon {
namespace {

// clang-format off
constexpr auto built_in_views = std::to_array<ViewInfo>({
    {View::shaded, "shaded", "The scene as it is lit.", 3, Varies::everything, Needs::all_lights,
     "shade", "trace_and_shade"},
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
    {View::light, "light", "The scene as the light sees it.", 3, Varies::everything, Needs::all_lights,
     "shade", "trace_and_shade"},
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
});
// clang-format on

static_assert(is_indexed_by(built_in_views, &ViewInfo::view));

/// It has room for every value of `View` from the start, so rows never move and readers need no lock.
class ViewTable {
public:
    ViewTable() {
        for (const ViewInfo& info : built_in_views) add(info);
    }

    std::span<const ViewInfo> rows() const { return {rows_.data(), count_}; }

    View add(ViewInfo info) {
        const std::lock_guard lock(mutex_);
        for (const ViewInfo& row : rows()) {
            if (row.name == info.name) fail("there is already a view called {}; choose another name", info.name);
        }
        if (count_ == rows_.size()) fail("the view {} cannot be added: {} is the limit", info.name, rows_.size());
        for (std::string_view* text : {&info.name, &info.help, &info.pass, &info.fused_pass})
            *text = strings_.emplace_back(*text);
        info.view = static_cast<View>(count_.load());
        rows_.at(count_) = info;
        ++count_;
        return info.view;
    }

private:
    std::mutex mutex_;
    std::deque<std::string> strings_;
    std::array<ViewInfo, UINT8_MAX + 1> rows_{};
    std::atomic<size_t> count_ = 0;
};

ViewTable& view_table() {
    static ViewTable table;
    return table;
}

}  // namespace

std::span<const ViewInfo> all_views() {
    return view_table().rows();
}

const ViewInfo& info_of(View view) {
    const auto index = static_cast<size_t>(view);
    if (index >= all_views().size()) fail("there is no view number {}", index);
    return all_views()[index];
}

View add_view(const ViewInfo& info) {
    return view_table().add(info);
}

}  // namespace gnomon
