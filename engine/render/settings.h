// What the renderer concludes from the `Settings`.
#pragma once

#include "engine/render/views.h"
#include "engine/settings/settings.h"

namespace gnomon {

/// On either side of the split.
inline bool shows(const Settings& settings, View view) {
    return settings.view == view || settings.compare == view;
}

/// Whether that view is a map of a study that leaves objects out.
inline bool compares(const Settings& settings, View view) {
    return is_study_map(view) && !settings.study.without.empty();
}

inline bool shows_difference(const Settings& settings, View view) {
    return compares(settings, view) && settings.study.map == StudyMap::difference;
}

inline bool shows_floor(const Settings& settings) {
    return settings.floor && !settings.lighting.ground;
}

/// Whether the picture shows shadows on a plane that is not there otherwise: the floor, or the ground of a clear
/// picture.
inline bool catches_shadows(const Settings& settings) {
    return shows(settings, View::shaded) &&
           (shows_floor(settings) || (settings.transparent && settings.lighting.ground));
}

/// Whether that view is made by path tracing.
inline bool traces_paths(const Settings& settings, View view) {
    return view == View::shaded && settings.transport.mode == Mode::path;
}

/// Whether any part of the picture is.
inline bool traces_paths(const Settings& settings) {
    return traces_paths(settings, settings.view) || traces_paths(settings, settings.compare.value_or(settings.view));
}

/// Direct mode casts a ray to each lamp if there are no more than this, and else to a few that it picks.
inline constexpr size_t most_exact_lamps = 32;
bool has_many_lamps(const Lighting& lighting);

/// Whether that view's light is found by chance, so that it is noisy until it has many samples.
inline bool is_noisy(const Settings& settings, View view) {
    return traces_paths(settings, view) || (view == View::shaded && has_many_lamps(settings.lighting));
}

/// Whether any part of the picture is.
inline bool is_noisy(const Settings& settings) {
    return is_noisy(settings, settings.view) || is_noisy(settings, settings.compare.value_or(settings.view));
}

inline bool denoises(const Settings& settings) {
    return settings.look.denoise && is_noisy(settings);
}

/// Whether the picture shows what rays cost, which nothing else about it has from the tree.
bool depends_on_tree(const Settings& settings);

/// How many samples finish the picture.
uint32_t wanted_samples(const Settings& settings);
uint32_t wanted_samples(const Settings& settings, View view);

}  // namespace gnomon
