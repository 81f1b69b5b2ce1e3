// The chosen kernel's profile over the picture, and under it.
#pragma once

#include "app/ui/state/ui.h"
#include "engine/render/film/legend.h"

namespace gnomon {

/// Draws the map, the tail's groups and the group under the pointer, into the window that lies over the picture.
void draw_profile_overlay(const Ui& ui);
/// Nothing unless a map is drawn.
std::optional<Legend> profile_legend(const Ui& ui);
/// Fills the current window with the work-groups' times by compute unit.
void draw_group_timeline(const Ui& ui);

/// The colour of the tail, as ImGui takes it.
uint32_t tail_ink();
/// Null while there is no profile with groups in it.
const LaunchProfile* shown_profile(const Ui& ui);
/// A time of that profile, such as "4.2 µs", or "120 steps" without a clock.
std::string time_text(const LaunchProfile& profile, double time);
/// What a tag says about one group.
std::string group_text(const LaunchProfile& profile, const GroupTime& time);

}  // namespace gnomon
