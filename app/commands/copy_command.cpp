#include "app/commands/copy_command.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/commands/choice_names.h"
#include "engine/formats/toml/lights.h"
#include "engine/formats/toml/object_names.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

/// Numbers get every digit that it takes to read the same value back.
struct Line {
    std::string text;

    void add(std::string_view word) { text += ' ' + shell_word(word); }
    template <class Value>
    void add(std::string_view option, const Value& value) {
        add(option);
        add(fmt::format("{}", value));
    }
};

template <class Vector>
std::string listed(const Vector& vector) {
    return fmt::format("{},{},{}", vector.x, vector.y, vector.z);
}

void add_camera(const Settings& settings, Line& line) {
    const Camera& camera = settings.camera;
    line.add("--eye", listed(camera.eye));
    line.add("--target", listed(camera.target));
    line.add("--up", listed(camera.up));
    if (settings.lighting.zenith != camera.up) line.add("--zenith", listed(settings.lighting.zenith));
    line.add("--fov", camera.fov);
    if (camera.near_clip > 0) line.add("--near", camera.near_clip);
}

void add_transport(const Settings& settings, bool has_scene_file, Line& line) {
    const Transport& transport = settings.transport;
    if (has_scene_file || transport.mode != Mode::direct) line.add("--mode", choice_name(transport.mode));
    if (has_scene_file || transport.environment_shadows != EnvironmentShadows::automatic)
        line.add("--environment-shadows", choice_name(transport.environment_shadows));
    if (!traces_paths(settings)) return;
    line.add("--bounces", transport.bounces);
    if (has_scene_file || transport.clamp > 0) line.add("--clamp", transport.clamp);
    if (has_scene_file || transport.sampling != Sampling::both) line.add("--sampling", choice_name(transport.sampling));
    if (has_scene_file || settings.camera.aperture > 0) {
        line.add("--aperture", settings.camera.aperture);
        line.add("--focus", settings.camera.focus);
    }
    if (settings.look.denoise) line.add("--denoise");
}

void add_lighting(const Lighting& lighting, bool has_scene_file, Line& line) {
    line.add("--no-lights");
    for (const Light& light : lighting.lights) line.add("--add-light", light_text(light));
    const Environment& environment = lighting.environment;
    if (environment.shown_kind() == EnvironmentKind::sky) {
        line.add("--sky", environment.intensity);
    } else if (environment.kind == EnvironmentKind::map) {
        line.add("--environment", environment.map->file.string());
        line.add("--environment-intensity", environment.intensity);
        line.add("--environment-rotation", environment.rotation);
    } else {
        line.add("--environment", listed(environment.color * environment.intensity));
    }
    if (!lighting.ground) {
        if (has_scene_file) line.add("--no-ground");
        return;
    }
    line.add("--ground-height", lighting.ground->height);
    line.add("--ground-color", listed(lighting.ground->color));
}

/// `usual` is what the command would take without them.
void add_picture(const Settings& settings, const Presentation& usual, Line& line) {
    line.add("--exposure", settings.look.exposure);
    if (settings.look.tone_map != usual.tone_map) line.add("--tone-map", choice_name(settings.look.tone_map));
    if (settings.samples != usual.samples)
        line.add("--samples", settings.samples > 0 ? settings.samples : wanted_samples(settings));
    if (info_of(settings.view).name != usual.view) line.add("--view", info_of(settings.view).name);
    if (settings.compare) {
        line.add("--compare", info_of(*settings.compare).name);
        line.add("--split", settings.split);
    }
    if (settings.light_inset) line.add("--inset");
    if (settings.light > 0 && settings.light < settings.lighting.lights.size()) line.add("--light", settings.light);
    if (settings.fixed_bias) line.add("--fixed-bias", *settings.fixed_bias);
    // The only view that shows how the work is launched.
    const std::optional<Size>& group = settings.launch.every_kernel.group;
    if (group && (settings.view == View::imbalance || settings.compare == View::imbalance)) {
        line.add("--work-group", fmt::format("{}x{}", group->width, group->height));
    }
}

Line edits_of(const Scene& scene, bool has_scene_file) {
    Line line;
    if (has_scene_file) line.add("--no-edits");
    const std::vector<std::string> names = unique_names(scene);
    for (size_t i = 0; i < names.size(); ++i) {
        const Object& object = scene.objects[i];
        if (object.hidden) line.add("--hide", names[i]);
        if (!object.casts_shadow) line.add("--no-shadow", names[i]);
        if (object.offset != dvec3(0)) line.add("--move", names[i] + '=' + listed(object.offset));
    }
    return line;
}

}  // namespace

std::string shell_word(std::string_view text) {
    const auto is_plain = [](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || std::string_view("+,-./_").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + '\'';
}

RenderCommand render_command(const Scene& scene, const Settings& settings, Size size) {
    constexpr size_t room_for_edits = 4096;
    const bool has_scene_file = lower_extension(scene.file) == ".toml";
    Line line{"gnomon render"};
    if (!scene.file.empty()) line.add(std::filesystem::absolute(scene.file).string());
    line.add("-o", "picture.png");
    line.add("--size", fmt::format("{}x{}", size.width, size.height));
    add_camera(settings, line);
    add_picture(settings, scene.presentation.value_or(Presentation{}), line);
    add_transport(settings, has_scene_file, line);
    add_lighting(settings.lighting, has_scene_file, line);
    const std::string edits = edits_of(scene, has_scene_file).text;
    if (edits.size() > room_for_edits) return {line.text, true};
    return {line.text + edits};
}

}  // namespace gnomon
