#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <functional>
#include "engine/bvh/tree_keeper.h"
#include "engine/compute/macros.h"
#include "engine/formats/load.h"
#include "engine/formats/toml/object_names.h"
#include "engine/options/field_options.h"
#include "engine/options/values.h"
#include "engine/render/settings.h"
#include "engine/scene/file_settings.h"
#include "engine/scene/framing.h"
#include "engine/settings/keyed_fields.h"
#include "engine/settings/route.h"

namespace gnomon {

enum class ManualForm : uint8_t { man, bash, zsh };

enum class Sequence : uint8_t { clip, turntable, day };
inline constexpr std::array<std::string_view, 3> sequence_names{"clip", "turntable", "day"};

/// What `--orthographic fit` stores.
inline constexpr double height_that_fits = -1;

/// The parsed command line. Each command uses the options that apply to it.
struct Options {
    std::vector<std::string> words;  ///< the arguments as they were typed, after the command's name
    std::filesystem::path scene;     ///< empty for the built-in one
    std::string device;
    std::filesystem::path kernels;
    MacroChoices macros;
    std::optional<double> time_limit;
    bool json = false;

    std::filesystem::path kernel;
    bool no_kernel = false;
    std::map<std::string, double> sliders;
    std::optional<std::string> watch;
    bool opens_window = false;  ///< set by the command; the window reads the kernel's file by itself

    FieldOptions fields;
    std::optional<Size> size;
    std::optional<std::string> camera;
    std::optional<Side> look;
    std::optional<double> orthographic;
    std::optional<Section> section;

    std::optional<dvec3> sun;
    std::optional<double> sun_angle;
    std::vector<dvec3> point_lights;
    std::vector<std::string> added_lights;  ///< as `parse_light` takes them
    bool no_lights = false;
    std::optional<Environment> environment;
    std::filesystem::path environment_file;
    std::optional<float> sky;
    std::optional<bool> ground;
    std::optional<double> fixed_bias;

    std::optional<dvec2> place;  ///< latitude and longitude
    std::optional<std::string> date;
    std::optional<double> hour;
    std::optional<double> utc_offset;
    std::optional<std::string> zone;

    bool no_edits = false;
    std::vector<ObjectEdit> edits;
    std::optional<Instancing> instancing;
    std::optional<std::string> clip;
    std::optional<double> at;

    std::optional<View> compare;
    std::optional<double> split;
    bool inset = false;
    std::optional<uint32_t> light;
    std::optional<bool> denoise;
    std::optional<float> exposure;
    bool auto_exposure = false;
    LaunchSettings launch;
    std::set<FieldPath> launch_fields;  ///< those that were given, also as "auto"
    Builder builder = Builder::automatic;

    std::filesystem::path output;
    bool legend = false;
    bool transparent = false;
    std::optional<double> seconds;
    std::optional<Sequence> sequence;
    std::optional<uint32_t> count;
    glm::uvec2 pixel{0};
    std::optional<uint32_t> sample;

    bool no_study = false;
    std::string from;
    std::string to;
    double step = 0;
    std::vector<std::string> without;
    std::optional<StudyMap> map;
    bool is_study = false;  ///< set by the command, and not by an option
    std::filesystem::path versus;
    std::filesystem::path weather;
    std::optional<double> weather_shift;
    std::filesystem::path points;
    std::optional<double> grid;
    std::vector<std::string> on;
    std::optional<dvec3> facing;
    std::optional<double> threshold;
    std::filesystem::path report;

    std::vector<Size> shapes;
    std::string only_kernel;
    float tolerance = 0;
    std::vector<std::string> challenger;  ///< the words of --race
    std::vector<std::string> baseline;
    bool no_store = false;
    bool forget = false;

    std::filesystem::path rays;
    std::filesystem::path hits;
    bool any_hit = false;
    std::optional<uint32_t> repeat;

    bool names = false;
    ManualForm manual = ManualForm::man;

    std::optional<Route> route;
    std::optional<uint32_t> frames;
    std::filesystem::path screenshot;

    /// The world's up, if --zenith or --up gives it.
    std::optional<dvec3> zenith() const { return fields.given<dvec3>(fields.has("zenith") ? "zenith" : "camera.up"); }
    Size picture() const { return size.value_or(Size{1280, 720}); }
    double aspect() const { return static_cast<double>(picture().width) / picture().height; }
};

/// Like `objects_named`, but throws a `UsageError`.
std::vector<uint32_t> resolve_objects(std::string_view pattern, const Scene& scene, NameIndex& names);

/// Throws unless the file has one of these extensions and can be written. Returns the extension, in lower case.
std::string require_output(const std::filesystem::path& file, const std::vector<std::string_view>& extensions);

/// The devices to try in turn, for a command that runs on a single device. The window and every command use this list.
std::vector<Device> candidates_for(std::span<const Device> devices, const Options& options);

/// Returns `usual`, with the instancing and the animations that the options ask for.
LoadOptions load_options(const Options& options, LoadOptions usual = {Instancing::automatic});
/// Throws if one of the outputs is a file that this run reads.
void require_inputs_kept(const Options& options, const Scene& scene, const std::vector<std::filesystem::path>& outputs);
/// Loads the scene, and prints its warnings. Throws if an output would replace an input.
Scene read_scene(const Options& options, LoadOptions usual = {Instancing::automatic});
/// Returns the scene with the options' object edits and pose applied.
Scene with_edits(const Options& options, Scene scene);
/// `read_scene` followed by `with_edits`.
Scene open_scene(const Options& options);

/// The scene's settings, overridden by the options. If they show a user's kernel, its file is read.
Settings settings_from(const Options& options, const Scene& scene);
/// Like `settings_from`, for rendering a still. `warn` is called for options that have no effect.
Settings settings_to_render(const Options& options, const Scene& scene,
                            const std::function<void(std::string_view)>& warn);

}  // namespace gnomon
