#include "engine/document/editor.h"

#include <algorithm>
#include <utility>

#include "engine/scene/measures.h"

namespace gnomon {

void Editor::open(Document document) {
    document_ = std::move(document);
    history_ = History();
    lights_at_ = scene().playhead;
    follow_scene();
}

void Editor::change(const std::function<void(Settings&)>& change) {
    Settings changed = settings();
    change(changed);
    const Edit inverse = document_.change(std::move(changed));
    if (inverse.is_undoable()) ++revision_;
    history_.record(inverse);
}

void Editor::set_playhead(std::optional<Playhead> playhead) {
    const std::optional<Playhead> before = scene().playhead;
    if (before == playhead) return;
    const OwnerId owner{OwnerKind::playhead};
    Edit edit;
    edit.add_changes(owner, document_.content().record(owner),
                     Content({.geometry = scene().geometry, .playhead = playhead}, {}).record(owner));
    apply(edit);
    if (scene().attached_nodes.empty()) return;
    change([&](Settings& changed) {
        std::vector<Light> no_lights;
        move_attached_nodes(scene(), before, playhead, changed.camera, no_lights);
    });
}

Settings Editor::posed_settings() const {
    Settings posed = settings();
    Camera no_camera{.up = dvec3(0)};
    move_attached_nodes(scene(), lights_at_, scene().playhead, no_camera, posed.lighting.lights);
    return posed;
}

Edit Editor::undo() {
    end_step();
    return history_.undo([this](const Edit& edit) { return execute(edit); });
}

Edit Editor::redo() {
    end_step();
    return history_.redo([this](const Edit& edit) { return execute(edit); });
}

void Editor::save(const std::filesystem::path& file, SaveScope scope) {
    document_.save(file, scope);
    ++revision_;
}

Merge Editor::reload(Scene as_read, double aspect) {
    end_step();
    Merge merge = document_.reload(std::move(as_read), aspect);
    history_.follow(merge);
    follow_scene();
    return merge;
}

void Editor::restore(const Layers& work) {
    end_step();
    history_.record(document_.restore(work));
    end_step();
    follow_scene();
}

Edit Editor::execute(const Edit& edit) {
    std::map<uint32_t, Object> old_objects;
    std::set<uint32_t> materials;
    for (const FieldEdit& each : edit.fields) {
        const auto& [kind, item, key] = each.path.owner;
        if (kind == OwnerKind::object) old_objects.try_emplace(old_objects.end(), item, scene().objects.at(item));
        if (kind == OwnerKind::material) materials.insert(item);
    }
    Edit inverse = document_.apply(edit);
    if (inverse.is_undoable()) ++revision_;
    if (old_objects.empty() && materials.empty() && changes_->playhead == scene().playhead) return inverse;

    if (!old_objects.empty()) bounds_ = bounds_after(scene(), bounds_, old_objects);
    const auto changes = std::make_shared<SceneChanges>(*changes_);
    changes->playhead = scene().playhead;
    for (const auto& [index, was] : old_objects) {
        changes->objects[index] = scene().objects[index];
        note_mask(index);
    }
    for (const uint32_t index : materials) changes->materials[index] = scene().materials.at(index);
    changes_ = changes;
    return inverse;
}

void Editor::follow_scene() {
    ++revision_;
    bounds_ = bounds_of(scene());
    snapshot_ = std::make_shared<Scene>(scene());
    changes_ = std::make_shared<SceneChanges>(SceneChanges{.playhead = scene().playhead});
    masked_.clear();
    for (uint32_t object = 0; object < scene().objects.size(); ++object) note_mask(object);
}

void Editor::note_mask(uint32_t object) {
    const Object& own = scene().objects[object];
    if (own.hidden || !own.casts_shadow) {
        masked_.insert(object);
    } else {
        masked_.erase(object);
    }
}

}  // namespace gnomon
