#include "python/core/object_edits.h"

#include "engine/options/options.h"

namespace gnomon::python {

void ObjectEdits::follow(const SharedScene& scene) {
    if (scene == original_) return;
    original_ = scene;
    edited_.reset();
    names_.reset();
    for (auto& [index, object] : objects_) object.bounds = scene->objects.at(index).bounds;
}

std::vector<uint32_t> ObjectEdits::objects_named(const SharedScene& scene, std::string_view pattern) {
    const std::lock_guard lock(mutex_);
    follow(scene);
    if (!names_) names_.emplace(scene->objects);
    return resolve_objects(pattern, *scene, *names_);
}

void ObjectEdits::set(const SharedScene& scene, const Rows& objects, ObjectField field, const Rows& values) {
    const std::lock_guard lock(mutex_);
    follow(scene);
    edited_.reset();
    for (size_t row = 0; row < objects.count(); ++row) {
        const auto index = static_cast<uint32_t>(objects.number(row));
        Object& object = objects_.try_emplace(index, scene->objects.at(index)).first->second;
        switch (field) {
            case ObjectField::offset: object.offset = values.vector(row); break;
            case ObjectField::rotate: object.rotate = values.vector(row); break;
            case ObjectField::scale: object.scale = values.vector(row); break;
            case ObjectField::hidden: object.hidden = values.number(row) != 0; break;
        }
    }
}

SharedScene ObjectEdits::applied_to(const SharedScene& scene) {
    const std::lock_guard lock(mutex_);
    follow(scene);
    if (objects_.empty()) return scene;
    if (!edited_) {
        const auto copy = std::make_shared<Scene>(*scene);
        for (const auto& [index, object] : objects_) copy->objects[index] = object;
        edited_ = copy;
    }
    return edited_;
}

}  // namespace gnomon::python
