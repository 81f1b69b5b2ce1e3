// The table of fields, with one row for everything that a scene file holds. Reading and saving, the options and their
// help, undo, merging, recovery after a crash and "Copy as command" all iterate over these rows.
#pragma once

#include "engine/settings/field.h"
#include "engine/settings/settings.h"

namespace gnomon {

/// The value of one of a kernel's sliders, unless that is at its default.
struct SliderValue {
    std::optional<double> value;
};

template <class Owner>
const std::vector<Row<Owner>>& rows_of();

// The rows of `Settings` include those of its camera, environment and ground, and the rows of `Light` those of its
// place. The rows of `Scene` are its playhead.
// clang-format off
template <> const std::vector<Row<Settings>>& rows_of();
template <> const std::vector<Row<Camera>>& rows_of();
template <> const std::vector<Row<NamedCamera>>& rows_of();
template <> const std::vector<Row<Environment>>& rows_of();
template <> const std::vector<Row<Ground>>& rows_of();
template <> const std::vector<Row<Light>>& rows_of();
template <> const std::vector<Row<SunPlace>>& rows_of();
template <> const std::vector<Row<Scene>>& rows_of();
template <> const std::vector<Row<SliderValue>>& rows_of();
template <> const std::vector<Row<KernelChoice>>& rows_of();
template <> const std::vector<Row<Object>>& rows_of();
template <> const std::vector<Row<Material>>& rows_of();
template <> const std::vector<Row<ModelSource>>& rows_of();
template <> const std::vector<Row<ModelCopy>>& rows_of();
template <> const std::vector<Row<Sphere>>& rows_of();
// clang-format on

/// The row of `Settings` with that key, which must exist.
const Row<Settings>& setting(std::string_view key);

/// Whether a row of `Settings` needs no code but its row. The others are the camera, environment, ground, zenith and
/// exposure, which have members in `FileSettings` because their defaults depend on the scene.
bool is_plain(const Field& setting);

/// Whether a row of `Settings` belongs to the sun study.
inline bool is_of_study(const Field& setting) {
    return setting.table() == "study";
}

/// Whether a row of `Settings` belongs to the user's kernel.
inline bool is_of_kernel(const Field& setting) {
    return setting.table() == "kernel";
}

/// The one spelling of a kernel's path: absolute, and with the links among its folders resolved.
std::filesystem::path kernel_path(const std::filesystem::path& file);

/// The value of the row "study.weather". `weather` may be null.
WeatherFile weather_file(const std::shared_ptr<const Weather>& weather);

/// The defaults, with only the plain settings, the study, the kernel and the launches that a file states.
Settings plain_settings(const FileSettings& stated);

/// The tables that hold plain settings, such as "render", except for the study's and the kernel's. The top level of
/// the file is the empty one.
std::vector<std::string_view> plain_tables();

/// The longest side of a work-group that can be asked for.
inline constexpr uint32_t max_group_side = 1U << 20U;

/// The tie of the camera's position and orientation.
inline constexpr std::string_view camera_pose = "camera";

}  // namespace gnomon
