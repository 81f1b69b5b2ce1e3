#include <set>

#include "app/ui/kit/drawing.h"
#include "app/ui/kit/texture.h"
#include "app/ui/profile/profile_views.h"
#include "engine/render/film/bands.h"

namespace gnomon {
namespace {

/// The profile, if it is of this picture and has what the map needs.
const LaunchProfile* mapped_profile(const Ui& ui, ProfileMap map) {
    const LaunchProfile* profile = shown_profile(ui);
    if (profile == nullptr || !profile->per_pixel || profile->picture != ui.picture) return nullptr;
    return profile->steps.empty() && (map == ProfileMap::steps || map == ProfileMap::imbalance) ? nullptr : profile;
}

ImVec2 end_of(const Tile& tile) {
    return kit::point_of({tile.x + tile.size.width, tile.y + tile.size.height});
}

void draw_profile_map(const Ui& ui, const LaunchProfile& profile) {
    ProfileTab& tab = ui.workspace.profile;
    auto& drawn = tab.drawn_map;
    if (drawn.takes(ui.status.profile, tab.map)) {
        drawn.image = map_image(profile, tab.map);
        kit::upload_texture(drawn.texture, drawn.image.size, drawn.image.colors.data());
    }
    // A little of the picture shows through, to tell what the groups draw.
    constexpr uint32_t opacity = 200;
    const Size items = drawn.image.size;
    ImGui::GetWindowDrawList()->AddImage(
        kit::texture_id(drawn.texture), kit::point_of({0, 0}),
        kit::point_of({items.width * profile.pixel_side, items.height * profile.pixel_side}), {0, 0}, {1, 1},
        kit::color::rgb(0xFFFFFF, opacity));
}

/// Outlines the area that the tail's groups cover together.
void outline_tail(const LaunchProfile& profile) {
    constexpr size_t max_outlined = 4000;
    std::set<std::pair<uint32_t, uint32_t>> places;
    std::vector<Tile> tiles;
    for (const GroupTime& time : profile.groups) {
        if (time.is_in_tail && tiles.size() < max_outlined && places.emplace(time.x, time.y).second)
            tiles.push_back(profile.pixels_of(time));
    }
    const ImU32 ink = tail_ink();
    ImDrawList* list = ImGui::GetWindowDrawList();
    const Size group = profile.group;
    for (const Tile& tile : tiles) {
        const uint32_t x = tile.x / profile.pixel_side;
        const uint32_t y = tile.y / profile.pixel_side;
        const ImVec2 low = kit::point_of({tile.x, tile.y});
        const ImVec2 high = end_of(tile);
        if (!places.contains({x - group.width, y})) list->AddRectFilled(low, {low.x + 1, high.y}, ink);
        if (!places.contains({x + group.width, y})) list->AddRectFilled({high.x - 1, low.y}, high, ink);
        if (!places.contains({x, y - group.height})) list->AddRectFilled(low, {high.x, low.y + 1}, ink);
        if (!places.contains({x, y + group.height})) list->AddRectFilled({low.x, high.y - 1}, high, ink);
    }
}

std::optional<uint32_t> group_under_pointer(const LaunchProfile& profile) {
    if (!ImGui::IsWindowHovered() || ImGui::IsAnyMouseDown()) return std::nullopt;
    const auto x = static_cast<uint32_t>(kit::pointer_position().x) / profile.pixel_side;
    const auto y = static_cast<uint32_t>(kit::pointer_position().y) / profile.pixel_side;
    for (uint32_t index = 0; index < profile.groups.size(); ++index) {
        const GroupTime& time = profile.groups[index];
        if (x - time.x < profile.group.width && y - time.y < profile.group.height) return index;
    }
    return std::nullopt;
}

void mark_group(const LaunchProfile& profile, const GroupTime& time, ProfileMap map) {
    const Tile pixels = profile.pixels_of(time);
    const ImVec2 low = kit::point_of({pixels.x, pixels.y});
    const ImVec2 high = end_of(pixels);
    for (const auto& [margin, ink] : {std::pair(3.0F, kit::color::shade), std::pair(1.0F, kit::color::text)}) {
        ImGui::GetWindowDrawList()->AddRect({low.x - margin, low.y - margin}, {high.x + margin, high.y + margin}, ink,
                                            0, 0, 2.0F);
    }
    std::string words = group_text(profile, time);
    if (map == ProfileMap::imbalance) words += fmt::format(", imbalance {:.0f}%", 100 * profile.imbalance_of(time));
    kit::tag({pixels.x + pixels.size.width / 2.0, static_cast<double>(pixels.y) - kit::px(8)}, {0.5F, 1}, words);
}

}  // namespace

void draw_profile_overlay(const Ui& ui) {
    ProfileTab& tab = ui.workspace.profile;
    tab.hovered = std::exchange(tab.hovered_bar, std::nullopt);
    const LaunchProfile* profile = mapped_profile(ui, tab.map);
    if (profile == nullptr || (tab.map == ProfileMap::none && !tab.timeline_shown)) return;
    if (tab.map != ProfileMap::none) draw_profile_map(ui, *profile);
    if (ui.status.profile->has(ReasonKind::tail) && (tab.map == ProfileMap::time || tab.map == ProfileMap::none))
        outline_tail(*profile);
    if (!tab.hovered) tab.hovered = group_under_pointer(*profile);
    if (tab.hovered && *tab.hovered < profile->groups.size())
        mark_group(*profile, profile->groups[*tab.hovered], tab.map);
}

std::optional<Legend> profile_legend(const Ui& ui) {
    const ProfileTab& tab = ui.workspace.profile;
    const LaunchProfile* profile = mapped_profile(ui, tab.map);
    if (profile == nullptr || tab.map == ProfileMap::none) return std::nullopt;
    Legend legend{.note = fmt::format("{}: groups of {}", profile->kernel, shape_text(profile->group)),
                  .ramp = {heat_stops.begin(), heat_stops.end()}};
    if (profile->pixel_side > 1) legend.note += fmt::format(", {0}×{0} pixels an item", profile->pixel_side);
    const double top = tab.drawn_map.image.top;
    if (tab.map == ProfileMap::imbalance) {
        legend.title = "Imbalance of each group's steps";
        legend.ticks = {"0%", "50%", "100%"};
    } else if (tab.map == ProfileMap::steps) {
        legend.title = "Steps of each work-item";
        legend.ticks = {"0", fmt::format("{:g}", top / 2), fmt::format("{:g}", top)};
    } else {
        legend.title = profile->has_clock ? "Time of each work-group" : "Steps of each work-group";
        legend.ticks = {"0", time_text(*profile, top)};
        if (ui.status.profile->has(ReasonKind::tail))
            legend.swatches = {{vec3(tail_color) / 255.0F, "Groups of the tail"}};
    }
    return legend;
}

}  // namespace gnomon
