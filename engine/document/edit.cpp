#include "engine/document/edit.h"

#include <algorithm>
#include <iterator>

#include "engine/settings/keyed_fields.h"

namespace gnomon {
namespace {

template <class Owner>
void add_changed_rows(const OwnerId& owner, const Owner& from, const Owner& to, Edit& edit) {
    if (from == to) return;
    const std::vector<Row<Owner>>& rows = rows_of<Owner>();
    for (uint32_t row = 0; row < rows.size(); ++row) {
        FieldValue value = rows[row].get(to);
        if (value != rows[row].get(from)) edit.fields.push_back({{owner, row}, std::move(value)});
    }
}

template <class Item>
void add_changed_items(OwnerKind kind, const Content& from, const std::vector<Item>& old_items, const Content& to,
                       const std::vector<Item>& items, Edit& edit) {
    std::vector<uint32_t> ids;
    std::set_union(from.ids(kind).begin(), from.ids(kind).end(), to.ids(kind).begin(), to.ids(kind).end(),
                   std::back_inserter(ids));
    for (const uint32_t id : ids) {
        const OwnerId owner{kind, id};
        const std::optional<size_t> old_index = from.index_of(owner);
        const std::optional<size_t> index = to.index_of(owner);
        if (!old_index || !index || old_items[*old_index] != items[*index])
            edit.add_changes(owner, from.record(owner), to.record(owner));
    }
}

}  // namespace

void Edit::add_changes(const OwnerId& owner, const Record& from, const Record& to) {
    for (uint32_t row = 0; row < to.size(); ++row) {
        if (from[row] != to[row]) fields.push_back({{owner, row}, to[row]});
    }
}

void Edit::add_changes(uint32_t object, const Object& from, const Object& to) {
    add_changed_rows({OwnerKind::object, object}, from, to, *this);
}

void Edit::add_changes(uint32_t material, const Material& from, const Material& to) {
    add_changed_rows({OwnerKind::material, material}, from, to, *this);
}

bool Edit::is_undoable() const {
    return std::any_of(fields.begin(), fields.end(),
                       [](const FieldEdit& each) { return field_of(each.path).is_undoable; });
}

size_t Edit::bytes() const {
    size_t total = fields.capacity() * sizeof(FieldEdit);
    for (const FieldEdit& each : fields) {
        if (const auto* text = std::get_if<std::string>(&each.value)) total += text->capacity();
        if (const auto* list = std::get_if<ObjectList>(&each.value)) total += list->capacity() * sizeof(uint32_t);
        if (const auto* file = std::get_if<MapFile>(&each.value)) total += file->map->texels.size() * sizeof(vec3);
    }
    return total;
}

Edit settings_edit(const Content& from, const Content& to) {
    Edit edit;
    edit.add_changes(OwnerId(), from.record({}), to.record({}));
    std::set<FieldPath> keyed = keyed_paths(from.settings);
    keyed.merge(keyed_paths(to.settings));
    for (const FieldPath& path : keyed) {
        if (FieldValue value = to.get(path); value != from.get(path)) edit.fields.push_back({path, std::move(value)});
    }
    add_changed_items(OwnerKind::light, from, from.settings.lighting.lights, to, to.settings.lighting.lights, edit);
    add_changed_items(OwnerKind::named_camera, from, from.settings.cameras, to, to.settings.cameras, edit);
    return edit;
}

}  // namespace gnomon
