#pragma once

#include <compare>

#include "engine/settings/fields.h"

namespace gnomon {

/// What a field belongs to. Each kind has rows of its own.
enum class OwnerKind : uint8_t { settings, playhead, slider, launch, light, named_camera, object, material };

/// The settings, or one item of a list.
struct OwnerId {
    OwnerKind kind = OwnerKind::settings;
    uint32_t item = 0;  ///< the index of an object or a material, or the ID of a light or a named camera
    std::string key;    ///< the name of a slider, or of the kernel whose launch it is

    /// Whether it is an entry of a table that is keyed by name. Every name has one, whose fields may all be absent.
    bool is_keyed() const { return kind == OwnerKind::slider || kind == OwnerKind::launch; }
    /// Whether the user can add and remove such items. They exist for as long as their first row has a value.
    bool is_removable() const { return kind == OwnerKind::light || kind == OwnerKind::named_camera; }
    /// Whether it comes from a model, where only its name identifies it.
    bool is_of_model() const { return kind == OwnerKind::object || kind == OwnerKind::material; }

    auto operator<=>(const OwnerId&) const = default;
};

struct FieldPath {
    OwnerId owner;
    uint32_t row = 0;

    auto operator<=>(const FieldPath&) const = default;
};

uint32_t row_count(OwnerKind kind);
const Field& field_of(OwnerKind kind, uint32_t row);
inline const Field& field_of(const FieldPath& path) {
    return field_of(path.owner.kind, path.row);
}
std::optional<uint32_t> find_row(OwnerKind kind, std::string_view key);

/// The path of the row of `Settings` with that key, which must exist.
inline FieldPath setting_path(std::string_view key) {
    return {{}, find_row(OwnerKind::settings, key).value()};
}

/// The values of one owner's fields, in the order of its rows.
using Record = std::vector<FieldValue>;

/// A value for every saved field: all that a scene file can say.
struct Content {
    Content() = default;
    /// The lights and named cameras get their indices as IDs.
    Content(Scene its_scene, Settings its_settings);

    FieldValue get(const FieldPath& path) const;
    Record record(const OwnerId& owner) const;
    /// The first row of a light or a named camera adds or removes it. Other rows of one that is absent are ignored.
    void set(const FieldPath& path, const FieldValue& value);

    /// The IDs of the lights or the named cameras.
    const std::vector<uint32_t>& ids(OwnerKind kind) const { return kind == OwnerKind::light ? light_ids : camera_ids; }
    std::optional<size_t> index_of(const OwnerId& removable) const;

    Scene scene;
    Settings settings;
    // An item keeps its ID when others come and go. The IDs rise, and so give the order of the list.
    std::vector<uint32_t> light_ids;
    std::vector<uint32_t> camera_ids;
};

}  // namespace gnomon
