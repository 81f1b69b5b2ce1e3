#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/present/presenter.h"
#include "engine/render/settings.h"

namespace gnomon {

/// The command line was wrong in a way that only shows once the scene is known.
class UsageError : public Error {
public:
    using Error::Error;
};

/// What the command line says. Each command takes the options that bear on it.
struct Options {
    std::filesystem::path scene;  ///< empty for the built-in one
    std::string device;
    bool json = false;

    std::optional<Size> size;
    std::optional<dvec3> eye;
    std::optional<dvec3> target;
    std::optional<dvec3> up;
    std::optional<double> fov;

    std::optional<dvec3> sun;
    std::optional<double> sun_angle;
    std::vector<dvec3> point_lights;
    std::optional<Environment> environment;

    std::optional<View> view;
    std::optional<uint32_t> samples;
    std::optional<float> exposure;
    std::optional<ToneMap> tone_map;
    LaunchSettings launch;

    std::filesystem::path output;

    std::filesystem::path rays;
    std::filesystem::path hits;
    bool any_hit = false;
    uint32_t repeat = 1;

    std::optional<Route> route;
    std::optional<uint32_t> frames;
    std::filesystem::path screenshot;

    Size picture() const { return size.value_or(Size{1280, 720}); }
};

/// Loads the scene, and prints its warnings.
Scene open_scene(const Options& options);

/// What the scene asks for, overruled by the options.
Settings settings_from(const Options& options, const Scene& scene);

}  // namespace gnomon
