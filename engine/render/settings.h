// Questions about the `Settings` that decide what the renderer has to trace.
#pragma once

#include "engine/render/views.h"
#include "engine/settings/settings.h"

namespace gnomon {

/// Whether the view is shown on either side of the split.
inline bool shows(const Settings& settings, View view) {
    return settings.view == view || settings.compare == view;
}

/// Whether a user's kernel draws any part of the picture.
inline bool shows_user_kernel(const Settings& settings) {
    return is_users(settings.view) || is_users(settings.compare.value_or(settings.view));
}

inline bool shows_only_user_kernel(const Settings& settings) {
    return is_users(settings.view) && is_users(settings.compare.value_or(settings.view)) && !settings.light_inset;
}

/// Whether the view gets the exposure and the tone map, if it shows light.
inline bool is_tone_mapped(const Settings& settings, View view) {
    return !is_users(view) || settings.kernel.is_tone_mapped;
}

/// The index among the kernel's calls of the watch that the `watch` view shows. Empty if it has no watch.
std::optional<uint32_t> shown_watch(const Settings& settings);

inline bool shows_study_map(const Settings& settings) {
    return is_study_map(settings.view) || is_study_map(settings.compare.value_or(settings.view));
}

/// Whether the view is a study's map that compares the scene with and without some objects.
inline bool compares(const Settings& settings, View view) {
    return is_study_map(view) && !settings.study.without.empty();
}

inline bool shows_difference(const Settings& settings, View view) {
    return compares(settings, view) && settings.study.map == StudyMap::difference;
}

inline bool shows_floor(const Settings& settings) {
    return settings.floor && !settings.lighting.ground;
}

/// Whether the picture has a shadow catcher, a plane that shows only the shadows on it. That is the floor, or the
/// ground of a picture with a transparent background.
inline bool catches_shadows(const Settings& settings) {
    return shows(settings, View::shaded) &&
           (shows_floor(settings) || (settings.transparent && settings.lighting.ground));
}

/// Whether that view is made by path tracing.
inline bool traces_paths(const Settings& settings, View view) {
    return view == View::shaded && settings.transport.mode == Mode::path;
}

/// Whether any part of the picture is path traced.
inline bool traces_paths(const Settings& settings) {
    return traces_paths(settings, settings.view) || traces_paths(settings, settings.compare.value_or(settings.view));
}

/// Up to this many lamps, direct mode casts a shadow ray to each. With more, it samples a few from the light tree.
inline constexpr size_t max_exact_lamps = 32;
bool has_many_lamps(const Lighting& lighting);

/// Whether the view's lighting is a Monte Carlo estimate, which is noisy until it has many samples.
inline bool is_noisy(const Settings& settings, View view) {
    return traces_paths(settings, view) || (view == View::shaded && has_many_lamps(settings.lighting));
}

/// Whether any part of the picture is noisy.
inline bool is_noisy(const Settings& settings) {
    return is_noisy(settings, settings.view) || is_noisy(settings, settings.compare.value_or(settings.view));
}

inline bool denoises(const Settings& settings) {
    return settings.look.denoise && is_noisy(settings);
}

/// Whether the picture shows traversal cost, which is the only way in which the BVH can affect it.
bool depends_on_bvh(const Settings& settings);

/// How many samples finish the picture.
uint32_t target_samples(const Settings& settings);
uint32_t target_samples(const Settings& settings, View view);

}  // namespace gnomon
