#include "app/window/opening.h"

#include <algorithm>
#include <map>

#include "app/panels/panels.h"
#include "app/window/saving.h"
#include "engine/formats/environment_file.h"
#include "engine/formats/load.h"
#include "engine/formats/toml/object_names.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

double aspect_of(Size picture) {
    return picture.area() > 0 ? static_cast<double>(picture.width) / picture.height : 1;
}

void take_scene(WindowState& state, Scene scene) {
    for (auto warning = scene.warnings.rbegin(); warning != scene.warnings.rend(); ++warning) {
        state.notices.add({Severity::warning, scene_name(scene), *warning});
    }
    state.bounds = bounds_of(scene);
    state.scene = std::move(scene);
    state.selected.reset();
    state.settings.highlight.reset();
    state.probe.found.reset();
    ++state.scene_edits;
    ++state.files.opened;
}

Browser list_folder(const fs::path& folder) {
    Browser browser{folder};
    const std::vector<std::string> known = scene_extensions();
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code unknown;
        const bool is_folder = entry->is_directory(unknown);
        if (entry->path().filename().string().starts_with('.')) continue;
        if (is_folder || is_environment_file(entry->path()) ||
            std::count(known.begin(), known.end(), lower_extension(entry->path())) > 0) {
            browser.entries.push_back({entry->path(), is_folder});
        }
    }
    if (error) browser.problem = error.message();
    const auto order = [](const Browser::Entry& entry) {
        return std::pair(!entry.is_folder, lower_case(entry.path.filename().string()));
    };
    std::sort(browser.entries.begin(), browser.entries.end(),
              [&](const auto& a, const auto& b) { return order(a) < order(b); });
    return browser;
}

}  // namespace

Settings settings_for_opened(const WindowState& state, const Scene& scene) {
    Settings settings = settings_for(scene, aspect_of(state.picture));
    settings.launch = state.settings.launch;
    if (!scene.presentation) {
        settings.samples = state.settings.samples;
        settings.look.tone_map = state.settings.look.tone_map;
    }
    settings.look.denoise = state.settings.look.denoise;
    settings.transport = scene.transport.value_or(state.settings.transport);
    return settings;
}

void show_scene(WindowState& state, Scene scene, Settings settings) {
    state.notices.dismiss_all();
    state.start_camera = settings.camera;
    state.settings = std::move(settings);
    state.scene_path = default_scene_path(scene);
    state.probe.pin.reset();
    state.object_filter.clear();
    state.pending_write.reset();
    state.has_unsaved_materials = false;
    take_scene(state, std::move(scene));
}

void carry_edits(const Scene& earlier, Scene& scene) {
    if (lower_extension(scene.file) == ".toml") return;
    std::map<std::string, const Object*> by_name;
    const std::vector<std::string> earlier_names = unique_names(earlier);
    for (size_t i = 0; i < earlier_names.size(); ++i) by_name[earlier_names[i]] = &earlier.objects[i];
    const std::vector<std::string> names = unique_names(scene);
    for (size_t i = 0; i < names.size(); ++i) {
        const auto found = by_name.find(names[i]);
        if (found == by_name.end()) continue;
        const Object& edited = *found->second;
        scene.objects[i] = {edited.name, scene.objects[i].bounds, edited.offset, edited.hidden, edited.casts_shadow};
    }
    const std::vector<std::string> materials = unique_material_names(earlier);
    const NameIndex material_names(scene.materials);
    for (const uint32_t edited : earlier.edited_materials) {
        for (const uint32_t index : material_names.called(materials[edited])) {
            // The textures are numbered anew.
            Material material = earlier.materials[edited];
            for (size_t slot = 0; slot < slots_of(material).size(); ++slot)
                *slots_of(material)[slot] = *slots_of(scene.materials[index])[slot];
            scene.materials[index] = material;
            scene.edited_materials.insert(index);
        }
    }
}

void show_reloaded(WindowState& state, Scene scene) {
    const auto lighting_of = [](const Scene& each) {
        return std::tie(each.lights, each.environment, each.ground, each.zenith, each.exposure);
    };
    if (lighting_of(scene) != lighting_of(state.scene)) {
        const Settings fresh = settings_for(scene, 1, scene.zenith.value_or(state.settings.lighting.zenith));
        state.settings.lighting = fresh.lighting;
        state.settings.look.exposure = fresh.look.exposure;
        state.settings.light = 0;
    }
    if (scene.transport && scene.transport != state.scene.transport) state.settings.transport = *scene.transport;
    state.message = "Reloaded " + scene_name(scene);
    take_scene(state, std::move(scene));
}

void show_environment(WindowState& state, std::shared_ptr<const EnvironmentMap> map) {
    state.message = "The sky is now " + map->file.filename().string();
    state.settings.lighting.environment = {
        .kind = EnvironmentKind::map, .intensity = std::exp2(-state.settings.look.exposure), .map = std::move(map)};
}

void start_browsing(WindowState& state) {
    std::error_code unknown;
    const std::vector<fs::path>& recent = state.files.recent;
    const fs::path near = !state.scene.file.empty() || recent.empty() ? state.scene.file : recent.front();
    state.files.browser =
        list_folder(near.empty() ? fs::current_path(unknown) : fs::absolute(near, unknown).parent_path());
}

void browse_to(WindowState& state, const fs::path& path) {
    std::optional<Browser>& browser = state.files.browser;
    fs::path whole = (browser ? browser->folder / expand_home(path) : expand_home(path)).lexically_normal();
    if (!whole.has_filename()) whole = whole.parent_path();
    std::error_code unknown;
    if (fs::is_directory(whole, unknown)) {
        browser = list_folder(whole);
    } else {
        browser.reset();
        state.files.wanted = whole;
    }
}

}  // namespace gnomon
