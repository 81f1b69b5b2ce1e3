#include "engine/settings/content.h"

#include <algorithm>
#include <numeric>

#include "engine/scene/time_zones.h"
#include "engine/settings/keyed_fields.h"

namespace gnomon {
namespace {

/// Calls `visit(rows)` with the rows of that kind of owner.
template <class Visit>
decltype(auto) with_rows(OwnerKind kind, const Visit& visit) {
    switch (kind) {
        case OwnerKind::settings: return visit(rows_of<Settings>());
        case OwnerKind::playhead: return visit(rows_of<Scene>());
        case OwnerKind::slider: return visit(rows_of<SliderValue>());
        case OwnerKind::launch: return visit(rows_of<KernelChoice>());
        case OwnerKind::light: return visit(rows_of<Light>());
        case OwnerKind::named_camera: return visit(rows_of<NamedCamera>());
        case OwnerKind::object: return visit(rows_of<Object>());
        case OwnerKind::material: break;
    }
    return visit(rows_of<Material>());
}

/// Calls `visit(owner)`, unless the content lacks that owner or it is keyed.
template <class AnyContent, class Visit>
void with_owner(AnyContent& content, const OwnerId& owner, const Visit& visit) {
    const auto visit_item = [&](auto& items, std::optional<size_t> index) {
        if (index && *index < items.size()) visit(items[*index]);
    };
    switch (owner.kind) {
        case OwnerKind::settings: return visit(content.settings);
        case OwnerKind::playhead: return visit(content.scene);
        case OwnerKind::slider:
        case OwnerKind::launch: return;
        case OwnerKind::light: return visit_item(content.settings.lighting.lights, content.index_of(owner));
        case OwnerKind::named_camera: return visit_item(content.settings.cameras, content.index_of(owner));
        case OwnerKind::object: return visit_item(content.scene.objects, owner.item);
        case OwnerKind::material: return visit_item(content.scene.materials, owner.item);
    }
}

template <class Item>
void set_presence(std::vector<Item>& items, std::vector<uint32_t>& ids, uint32_t id, bool is_present) {
    const auto place = std::lower_bound(ids.begin(), ids.end(), id);
    const auto item = items.begin() + (place - ids.begin());
    if (is_present == (place != ids.end() && *place == id)) return;
    is_present ? items.emplace(item) : items.erase(item);
    is_present ? ids.insert(place, id) : ids.erase(place);
}

}  // namespace

uint32_t row_count(OwnerKind kind) {
    return with_rows(kind, [](const auto& rows) { return static_cast<uint32_t>(rows.size()); });
}

const Field& field_of(OwnerKind kind, uint32_t row) {
    return with_rows(kind, [&](const auto& rows) -> const Field& { return rows.at(row); });
}

std::optional<uint32_t> find_row(OwnerKind kind, std::string_view key) {
    for (uint32_t row = 0; row < row_count(kind); ++row) {
        if (field_of(kind, row).key == key) return row;
    }
    return std::nullopt;
}

Content::Content(Scene its_scene, Settings its_settings)
    : scene(std::move(its_scene)),
      settings(std::move(its_settings)),
      light_ids(settings.lighting.lights.size()),
      camera_ids(settings.cameras.size()) {
    std::iota(light_ids.begin(), light_ids.end(), 0);
    std::iota(camera_ids.begin(), camera_ids.end(), 0);
}

FieldValue Content::get(const FieldPath& path) const {
    if (path.owner.is_keyed()) return keyed_field(settings, path);
    FieldValue value;
    with_owner(*this, path.owner,
               [&]<class Owner>(const Owner& owner) { value = rows_of<Owner>().at(path.row).get(owner); });
    return value;
}

Record Content::record(const OwnerId& owner) const {
    Record values(row_count(owner.kind));
    for (uint32_t row = 0; row < values.size(); ++row) values[row] = get({owner, row});
    return values;
}

void Content::set(const FieldPath& path, const FieldValue& value) {
    if (path.owner.is_keyed()) return set_keyed_field(settings, path, value);
    const auto& [kind, item, key] = path.owner;
    if (path.row == 0 && kind == OwnerKind::light)
        set_presence(settings.lighting.lights, light_ids, item, !is_absent(value));
    if (path.row == 0 && kind == OwnerKind::named_camera)
        set_presence(settings.cameras, camera_ids, item, !is_absent(value));
    if (kind == OwnerKind::material) scene.edited_materials.insert(item);
    with_owner(*this, path.owner, [&]<class Owner>(Owner& owner) {
        rows_of<Owner>().at(path.row).set(owner, value);
        if constexpr (std::is_same_v<Owner, Light>) {
            if (owner.place && field_of(path).table() == "place") set_clock(*owner.place);
        }
    });
}

std::optional<size_t> Content::index_of(const OwnerId& removable) const {
    const std::vector<uint32_t>& all = ids(removable.kind);
    const auto place = std::lower_bound(all.begin(), all.end(), removable.item);
    return place != all.end() && *place == removable.item ? std::optional<size_t>(place - all.begin()) : std::nullopt;
}

}  // namespace gnomon
