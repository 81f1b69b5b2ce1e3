#include "app/window/opening.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "app/panels/panels.h"
#include "app/window/saving.h"
#include "engine/formats/environment_file.h"
#include "engine/formats/load.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

double aspect_of(Size picture) {
    return picture.area() > 0 ? static_cast<double>(picture.width) / picture.height : 1;
}

void follow_new_scene(WindowState& state) {
    const Scene& scene = state.scene;
    for (auto warning = scene.warnings.rbegin(); warning != scene.warnings.rend(); ++warning) {
        state.notices.add({Severity::warning, scene_name(scene), *warning});
    }
    state.bounds = bounds_of(scene);
    state.is_unsaved = state.stored.has_unsaved_edits(state);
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

void show_scene(WindowState& state, Document document, Scene as_read) {
    state.stored = {std::move(as_read), document};
    state.history = History(document);
    static_cast<Document&>(state) = std::move(document);
    state.notices.dismiss_all();
    state.start_camera = state.settings.camera;
    state.scene_path = default_scene_path(state.scene);
    state.probe.pin.reset();
    state.object_filter.clear();
    state.question.reset();
    follow_new_scene(state);
}

void show_reloaded(WindowState& state, Scene scene) {
    state.history.note(state);
    const std::vector<std::string> conflicts = state.stored.reload(std::move(scene), state);
    state.history.follow_reload(state);
    state.message = "Reloaded " + scene_name(state.scene);
    follow_new_scene(state);
    if (conflicts.empty()) return;
    const size_t named = std::min<size_t>(conflicts.size(), 5);
    state.notices.add(
        {Severity::warning, "Changed both here and on disk",
         fmt::format("Your changes to {}{} stay. Saving will ask first.",
                     fmt::join(std::span(conflicts).first(named), ", "), named < conflicts.size() ? " and more" : "")});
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
