#include "engine/document/editor.h"

#include <algorithm>
#include <utility>

#include "engine/scene/measures.h"

namespace gnomon {

void Editor::open(Document document, Scene as_read) {
    stored_ = {std::move(as_read), document};
    history_ = History(document);
    document_ = std::move(document);
    is_unsaved_ = false;
    lights_at_ = document_.scene.playhead;
    follow_scene();
}

void Editor::apply(Edit edit) {
    has_open_step_ = true;
    has_open_scene_step_ = has_open_scene_step_ || edit.changes_scene();
    follow_changes(document_.apply(std::move(edit)));
}

void Editor::adjust(const std::function<void(Settings&)>& change) {
    has_open_step_ = true;
    change(document_.settings);
}

void Editor::set_playhead(std::optional<Playhead> playhead) {
    const std::optional<Playhead> before = std::exchange(document_.scene.playhead, playhead);
    if (before == playhead) return;
    std::vector<Light> no_lights;
    move_riders(document_.scene, before, playhead, document_.settings.camera, no_lights);
    const auto changes = std::make_shared<SceneChanges>(*changes_);
    changes->playhead = playhead;
    changes_ = changes;
}

Settings Editor::posed_settings() const {
    Settings settings = document_.settings;
    Camera no_camera{.up = dvec3(0)};
    move_riders(document_.scene, lights_at_, document_.scene.playhead, no_camera, settings.lighting.lights);
    return settings;
}

void Editor::end_step() {
    if (std::exchange(has_open_step_, false) && history_.note(document_, !std::exchange(has_open_scene_step_, false)))
        is_unsaved_ = stored_.has_unsaved_edits(document_);
}

void Editor::save(const std::filesystem::path& file, double aspect) {
    stored_.save(file, document_, aspect);
    is_unsaved_ = false;
}

std::vector<std::string> Editor::reload(Scene as_read) {
    history_.note(document_);
    const std::optional<Playhead> playhead = document_.scene.playhead;
    const std::string clip = playhead ? document_.scene.geometry->clips[playhead->clip].name : "";
    std::vector<std::string> conflicts = stored_.reload(std::move(as_read), document_);
    // It stays where it is, as the camera does.
    const std::vector<AnimationClip>& clips = document_.scene.geometry->clips;
    const auto namesake = std::find_if(clips.begin(), clips.end(), [&](const auto& each) { return each.name == clip; });
    if (playhead && namesake != clips.end())
        document_.scene.playhead = {static_cast<uint32_t>(namesake - clips.begin()), playhead->seconds};
    history_.follow_reload(document_);
    is_unsaved_ = stored_.has_unsaved_edits(document_);
    follow_scene();
    return conflicts;
}

Edit Editor::follow(Edit step) {
    is_unsaved_ = stored_.has_unsaved_edits(document_);
    follow_changes(step);
    return step;
}

void Editor::follow_scene() {
    bounds_ = bounds_of(document_.scene);
    snapshot_ = std::make_shared<Scene>(document_.scene);
    changes_ = std::make_shared<SceneChanges>(SceneChanges{.playhead = document_.scene.playhead});
    masked_.clear();
    for (uint32_t object = 0; object < document_.scene.objects.size(); ++object) note_mask(object);
}

void Editor::follow_changes(const Edit& inverse) {
    if (!inverse.changes_scene()) return;
    const Scene& scene = document_.scene;
    bounds_ = bounds_after(scene, bounds_, inverse.objects);
    const auto changes = std::make_shared<SceneChanges>(*changes_);
    for (const auto& [index, was] : inverse.objects) {
        changes->objects[index] = scene.objects[index];
        note_mask(index);
    }
    for (const auto& [index, was] : inverse.materials) changes->materials[index] = scene.materials[index];
    changes_ = changes;
}

void Editor::note_mask(uint32_t object) {
    const Object& own = document_.scene.objects[object];
    if (own.hidden || !own.casts_shadow) {
        masked_.insert(object);
    } else {
        masked_.erase(object);
    }
}

}  // namespace gnomon
