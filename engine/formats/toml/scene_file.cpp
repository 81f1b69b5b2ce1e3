#include <algorithm>
#include <map>

#include "engine/formats/builtin/builtin.h"
#include "engine/formats/conventions.h"
#include "engine/formats/environment_file.h"
#include "engine/formats/find_file.h"
#include "engine/formats/formats.h"
#include "engine/formats/instancing/placements.h"
#include "engine/formats/instancing/repeats.h"
#include "engine/formats/toml/edits.h"
#include "engine/formats/toml/kernel_tables.h"
#include "engine/formats/toml/lights.h"
#include "engine/formats/toml/study.h"
#include "engine/scene/framing.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace scene_file {
namespace {

/// The median distance from a point to the primitives. Unlike the bounds, it is not skewed by a wide ground.
double typical_distance(const Model& model, const dvec3& point) {
    std::vector<double> distances;
    for_each_triangle(model, 1 + placed_triangles(model) / 1000, [&](const std::array<dvec3, 3>& corners) {
        distances.push_back(glm::distance((corners[0] + corners[1] + corners[2]) / 3.0, point));
    });
    for (const Sphere& sphere : model.scene.spheres) {
        distances.push_back(std::abs(glm::distance(sphere.center, point) - sphere.radius));
    }
    std::erase_if(distances, [](double distance) { return !(distance > 0 && distance < allowed::any_number.max); });
    std::sort(distances.begin(), distances.end());
    return distances.empty() ? 1 : distances[distances.size() / 2];
}

/// A key that is the same for every spelling of one path. A symbolic link to a model counts as another file, because
/// its textures are looked for beside the link.
std::filesystem::path file_of(const ModelSource& source) {
    std::error_code unknown;
    const std::filesystem::path folder = std::filesystem::canonical(source.file.parent_path() / ".", unknown);
    return unknown ? source.file : folder / source.file.filename();
}

std::vector<dmat4> matrices_of(const ModelSource& source) {
    const dmat4 own = matrix_of({source.translate, source.rotate, source.scale});
    if (source.scatter.empty()) return {own};
    std::vector<dmat4> matrices;
    matrices.reserve(source.scatter.size());
    for (const ModelCopy& copy : source.scatter) matrices.push_back(matrix_of(copy) * own);
    return matrices;
}

void fit_ground(Scene& scene) {
    const auto stated = std::make_shared<FileSettings>(*scene.stated);
    stated->ground.value().height = ground_under(bounds_of(scene), stated->zenith.value_or(Lighting{}.zenith)).height;
    scene.stated = stated;
}

class Reader {
public:
    Reader(const Input& input, std::string_view text) : input_(input), root_(Table::parse(text)) {}

    /// The whole file is checked before any model is read, so that a mistake in it is reported at once.
    Model read() {
        check_version();
        read_view();
        std::vector<Table> models = root_.tables("model");
        for (Table& table : models) own_.scene.models.push_back(read_model_source(table));
        for (Table& table : root_.tables("sphere")) read_sphere(table);
        read_cameras_and_lights(0);
        const bool fits_ground = read_ground();
        const std::function<void(Scene&)> list_study_objects = read_study();
        read_kernel_tables(root_, input_.file, own_.stated);
        const Edits edits = read_edits(root_);
        const std::function<void(Scene&)> pose = read_playhead(root_);
        for (const std::string& warning : root_.warnings()) {
            own_.scene.warnings.push_back(fmt::format("{}: {}", input_.file.string(), warning));
        }
        if (models.empty() && own_.scene.spheres.empty() && own_.stated.fields.contains("kernel.file")) {
            // As on the command line, a kernel alone gets the built-in scene.
            own_.scene.models.push_back({.builtin = true});
            models.push_back(root_);
        } else if (models.empty() && own_.scene.spheres.empty()) {
            const Warnings& warnings = own_.scene.warnings;
            fail("it has no [[model]] and no [[sphere]], so there is nothing to show{}",
                 warnings.empty() ? "" : " (" + warnings.back() + ")");
        }

        Model placed = place_models(models);
        if (version_ > 1) take_defaults_from(placed.stated);
        // The file's lights and named cameras replace those of its models.
        if (root_.has("named_camera")) placed.stated.cameras.clear();
        if (own_.stated.lights) placed.stated.lights.reset();
        append(own_, std::move(placed));
        fit_lamps();
        if (format_1_) format_1_->close(own_.scene);
        own_.edit = [edits, pose, list_study_objects, fits_ground, format_1 = std::move(format_1_)](Scene& scene) {
            edits(scene, format_1);
            pose(scene);
            list_study_objects(scene);
            if (fits_ground) fit_ground(scene);
        };
        return std::move(own_);
    }

private:
    void check_version() {
        root_("format", version_, Range{1, 1e30, false, "1 or 2"});
        if (version_ == 1 || version_ == format_version) return;
        root_.refuse("format", fmt::format("is {}, and this Gnomon reads formats 1 and {}; update Gnomon", version_,
                                           format_version));
    }

    void read_view() {
        FileSettings& stated = own_.stated;
        stated.text = input_.bytes;
        root_("zenith", zenith_, allowed::direction);
        if (root_.has("zenith")) stated.zenith = zenith_;
        const FieldValue exposure = root_.value("exposure", setting("exposure"));
        if (!is_absent(exposure)) stated.exposure = static_cast<float>(std::get<double>(exposure));
        read_environment();
        for (const std::string_view key : plain_tables()) {
            if (std::optional<Table> table = key.empty() ? root_ : root_.table(key)) read_plain_settings(*table, key);
        }
    }

    /// Their defaults follow `zenith_`, and a sun's north is its own, or else the picture's, or else the site's.
    void read_cameras_and_lights(double site_north) {
        FileSettings& stated = own_.stated;
        const auto own_north = stated.fields.find("picture.north");
        const double north = own_north != stated.fields.end() ? std::get<double>(own_north->second) : site_north;
        if (std::optional<Table> table = root_.table("camera")) stated.camera = read_camera(*table);
        stated.cameras.clear();
        for (Table& table : root_.tables("named_camera")) {
            table.require("name");
            table("name", stated.cameras.emplace_back(NamedCamera{{}, read_camera(table)}).name);
        }
        if (root_.has("light")) stated.lights.emplace();
        for (Table& table : root_.tables("light")) stated.lights->push_back(read_light(table, zenith_, north));
    }

    void take_defaults_from(const FileSettings& models) {
        zenith_ = own_.stated.zenith.value_or(models.zenith.value_or(zenith_));
        read_cameras_and_lights(north_degrees(models.site, zenith_));
    }

    /// A lamp without an intensity gets one that suits its distance from the models.
    void fit_lamps() {
        const std::vector<Table> tables = root_.tables("light");
        for (size_t index = 0; index < tables.size(); ++index) {
            Light& light = own_.stated.lights.value()[index];
            if (light.kind == LightKind::sun || tables[index].has("intensity")) continue;
            light.intensity *= std::pow(typical_distance(own_, light.position), 2);
        }
    }

    void read_plain_settings(Table& table, std::string_view table_key) {
        for (const Field& field : rows_of<Settings>()) {
            if (!is_plain(field) || field.table() != table_key) continue;
            const FieldValue value = table.value(field.name(), field);
            if (!is_absent(value)) own_.stated.fields[field.key] = value;
        }
    }

    /// Returns a function that looks up the study's objects in the finished scene.
    std::function<void(Scene&)> read_study() {
        std::optional<Table> table = root_.table("study");
        if (!table) return [](Scene&) {};
        read_study_days(*table, own_.stated);
        read_plain_settings(*table, "study");
        std::filesystem::path weather;
        (*table)("weather", weather);
        if (table->has("weather_shift")) table->require("weather");
        if (table->has("weather")) {
            weather = find(*table, "weather", weather);
            read_study_weather(*table, weather, own_.stated);
            own_.scene.sources.push_back(weather);
        }
        return read_study_objects(*table);
    }

    Camera read_camera(Table& table) const {
        Camera camera{.up = zenith_};
        table.require("eye");
        read_fields(table, camera);
        if (glm::distance(camera.eye, camera.target) == 0) table.refuse("eye", "must differ from its target");
        return camera;
    }

    /// `environment` is a kind, a colour, a file, or a table with any of them.
    void read_environment() {
        Environment environment;
        if (root_.has_table("environment")) {
            Table table = *root_.table("environment");
            if (table.has("color")) environment.kind = EnvironmentKind::uniform;
            if (table.has("file")) read_map(table, "file", environment);
            read_fields(table, environment);
            if (environment.kind == EnvironmentKind::map) table.require("file");
        } else if (root_.has_text("environment")) {
            std::filesystem::path text;
            root_("environment", text);
            if (text.has_extension()) {
                read_map(root_, "environment", environment);
            } else {
                const Row<Environment>& kind = rows_of<Environment>().front();
                kind.set(environment, root_.value("environment", kind));
                if (environment.kind == EnvironmentKind::map) root_.refuse("environment", "must name the map's file");
            }
        } else {
            environment.kind = EnvironmentKind::uniform;
            const FieldValue color = root_.value("environment", setting("environment.color"));
            if (!is_absent(color)) environment.color = std::get<dvec3>(color);
        }
        if (root_.has("environment")) own_.stated.environment = environment;
    }

    void read_map(Table& table, std::string_view key, Environment& environment) {
        std::filesystem::path name;
        table(key, name);
        const std::filesystem::path file = find(table, key, name);
        try {
            environment.map = load_environment(file);
        } catch (const Error& error) {
            fail("line {}: {}", table.line(key), error.what());
        }
        environment.kind = EnvironmentKind::map;
        own_.scene.sources.push_back(file);
    }

    std::filesystem::path find(const Table& table, std::string_view key, const std::filesystem::path& name) {
        // If the scene file is a symbolic link, its paths are tried beside the link's target first, and then beside the
        // link, where an earlier save may have meant them.
        const bool is_remote = name.generic_string().starts_with("//");
        const std::filesystem::path written =
            is_remote ? name : link_target(input_.file).parent_path() / expand_home(name);
        if (std::error_code error; !is_remote && std::filesystem::is_regular_file(written, error)) return written;
        const std::optional<std::filesystem::path> found = finder_.find(input_.file, name.string());
        if (!found) table.refuse(key, fmt::format("names {}, and there is no such file", written.string()));
        if (*found != input_.file.parent_path() / name)
            own_.scene.warnings.push_back(
                fmt::format("{} is missing; {} is used instead", written.string(), found->string()));
        return *found;
    }

    /// Returns whether the ground is to lie under whatever there is.
    bool read_ground() {
        bool fits_ground = false;
        if (root_.has_table("ground")) {
            Table table = *root_.table("ground");
            read_fields(table, own_.stated.ground.emplace());
            fits_ground = !table.has("height");
        } else {
            root_("ground", fits_ground);
            if (fits_ground) own_.stated.ground.emplace();
        }
        return fits_ground;
    }

    ModelSource read_model_source(Table& table) {
        ModelSource source;
        table("file", source.file);
        read_fields(table, source);
        if (source.builtin && table.has("file")) table.refuse("file", "cannot go with builtin = true");
        require_size(table, source.scale);
        for (Table& each : table.tables("scatter")) {
            read_fields(each, source.scatter.emplace_back());
            require_size(each, source.scatter.back().scale);
        }
        if (table.has("scatter") && source.scatter.empty()) table.refuse("scatter", "must list at least one copy");
        if (source.builtin) return source;

        table.require("file");
        if (lower_extension(source.file) == ".toml") table.refuse("file", "must be a mesh, not another scene file");
        source.file = find(table, "file", source.file);
        return source;
    }

    void read_sphere(Table& table) {
        Sphere sphere;
        Material material;
        if (table.has("metallic") || table.has("roughness") || table.has("ior")) material.specular = 1;
        if (table.has("transmission")) material = {.color = vec3(1), .roughness = 0, .specular = 1};
        table("name", material.name);
        if (material.name.empty()) material.name = fmt::format("Sphere {}", own_.scene.spheres.size() + 1);
        read_fields(table, sphere);
        read_material(table, material);
        sphere.object = add_object(own_, material.name);
        sphere.material = add_material(own_, material);
        own_.scene.spheres.push_back(sphere);
    }

    Model load(const Table& table, size_t index) const {
        const ModelSource& source = own_.scene.models[index];
        const double fraction = 1 / static_cast<double>(own_.scene.models.size());
        const double start = fraction * static_cast<double>(index);
        try {
            if (source.builtin) return builtin_model();
            return read_model(source.file, input_.progress.slice(start, start + fraction),
                              input_.animates || root_.has("animation"));
        } catch (const Error& error) {
            fail("line {}: {}", table.line("file"), error.what());
        }
    }

    /// Each model file is read once, however many copies of it are placed.
    Model place_models(const std::vector<Table>& tables) {
        std::vector<ModelSource>& sources = own_.scene.models;
        std::map<std::filesystem::path, size_t> uses;
        for (const ModelSource& source : sources) uses[file_of(source)] += std::max<size_t>(source.scatter.size(), 1);
        Model placed;
        std::map<std::filesystem::path, RepeatedModel> repeated;
        std::map<std::filesystem::path, std::optional<Format1Building>> buildings;
        std::vector<Conventions> conventions;
        for (size_t index = 0; index < sources.size(); ++index) {
            ModelSource& source = sources[index];
            const std::filesystem::path file = file_of(source);
            const std::string name = source.builtin ? "Built-in scene" : source.file.stem().string();
            Model model = repeated.contains(file) ? Model() : load(tables[index], index);
            std::optional<Format1Building>& building = buildings[file];
            if (version_ == 1 && model.format_1) building.emplace(model);
            if (building) building->migrate(source);
            const std::vector<dmat4> matrices = matrices_of(source);
            const size_t first_object = own_.scene.objects.size() + placed.scene.objects.size();
            const size_t first_material = own_.scene.materials.size() + placed.scene.materials.size();
            if (uses[file] > 1) {
                RepeatedModel& copies = repeated.try_emplace(file, std::move(model), placed).first->second;
                copies.show(matrices, name);
                conventions.push_back(copies.conventions(matrices.front(), name));
            } else {
                conventions.push_back({name, model.stated.zenith, model.scene.unit, dmat3(matrices.front())});
                transform(model, matrices.front());
                close_group(model, name, 0);
                append(placed, std::move(model));
            }
            if (!building) continue;
            // Format 1 takes a building as Y up, however the file then turns it.
            conventions.back().zenith.reset();
            if (!format_1_) format_1_.emplace();
            format_1_->add(*building, matrices.size(), first_object, first_material);
        }
        if (!own_.stated.zenith) placed.stated.zenith = shared_zenith(conventions, placed.scene.warnings);
        // A file that is saved anew has today's format, in which a building would turn the world.
        if (format_1_ && !placed.stated.zenith) placed.stated.zenith = zenith_;
        placed.scene.unit = shared_unit(conventions);
        return placed;
    }

    const Input& input_;
    Table root_;
    FileFinder finder_;
    double version_ = 1;
    std::optional<Format1> format_1_;
    dvec3 zenith_{0, 1, 0};
    /// The scene file's own contents, as opposed to its models'.
    Model own_;
};

}  // namespace
}  // namespace scene_file

Model parse_scene_file(const Input& input) {
    std::string storage;
    return scene_file::Reader(input, decode_text(input.bytes, storage)).read();
}

}  // namespace gnomon
