#include "engine/document/recovery_file.h"

#include <nlohmann/json.hpp>

#include "engine/document/merge.h"
#include "engine/formats/toml/object_names.h"
#include "engine/settings/keyed_fields.h"
#include "engine/support/error.h"

namespace gnomon {
namespace {

using nlohmann::json;

constexpr int recovery_version = 1;
constexpr std::array<std::string_view, 8> owner_names{"settings", "playhead",     "slider", "launch",
                                                      "light",    "named_camera", "object", "material"};

struct ValueEncoder {
    json operator()(std::monostate /*absent*/) const { return nullptr; }
    json operator()(bool flag) const { return flag; }
    json operator()(double number) const { return number; }
    json operator()(const dvec2& pair) const { return {pair.x, pair.y}; }
    json operator()(const dvec3& vector) const { return {vector.x, vector.y, vector.z}; }
    json operator()(const std::string& text) const { return text; }
    json operator()(const MapFile& file) const { return {{"map", std::filesystem::absolute(file.map->file).string()}}; }
    json operator()(const WeatherFile& file) const {
        return {{"weather", file.file.empty() ? "" : std::filesystem::absolute(file.file).string()},
                {"shift", file.shift ? json(*file.shift) : json()}};
    }
    json operator()(const ObjectList& objects) const { return {{"objects", objects}}; }
};

/// Makes the lists of objects among the entries refer to the names that it returns, and no longer to the scene.
json name_listed_objects(json& root, const Scene& scene) {
    std::vector<std::string> all;
    json names = json::array();
    for (const char* list : {"file", "edits"}) {
        for (json& entry : root[list]) {
            if (!entry[3].contains("objects")) continue;
            for (json& object : entry[3]["objects"]) {
                if (all.empty()) all = unique_names(scene);
                names.push_back(all.at(object.get<size_t>()));
                object = names.size() - 1;
            }
        }
    }
    return names;
}

/// A map and a weather file come back with their paths only.
FieldValue decode_value(const json& value) {
    if (value.is_null()) return {};
    if (value.is_boolean()) return value.get<bool>();
    if (value.is_number()) return value.get<double>();
    if (value.is_string()) return value.get<std::string>();
    if (value.contains("objects")) return value["objects"].get<ObjectList>();
    if (value.contains("weather")) {
        const json& shift = value.at("shift");
        return WeatherFile{value["weather"].get<std::string>(),
                           shift.is_null() ? std::nullopt : std::optional(shift.get<double>())};
    }
    if (value.is_object())
        return MapFile{std::make_shared<EnvironmentMap>(EnvironmentMap{value.at("map").get<std::string>()})};
    const auto numbers = value.get<std::vector<double>>();
    if (numbers.size() == 2) return dvec2(numbers[0], numbers[1]);
    return dvec3(numbers.at(0), numbers.at(1), numbers.at(2));
}

/// [kind, item, key, value]. The item is an ID, or a name.
json encode_field(OwnerKind kind, json item, uint32_t row, const FieldValue& value) {
    return {owner_names.at(static_cast<size_t>(kind)), std::move(item), field_of(kind, row).key,
            std::visit(ValueEncoder(), value)};
}

json encode_field(const FieldPath& path, const FieldValue& value) {
    const OwnerId& owner = path.owner;
    return encode_field(owner.kind, owner.is_keyed() ? json(owner.key) : json(owner.item), path.row, value);
}

/// Its item is 0 if the entry has a name in its place.
FieldPath decode_path(const json& entry) {
    const auto name = std::find(owner_names.begin(), owner_names.end(), entry.at(0).get<std::string>());
    const auto kind = static_cast<OwnerKind>(name - owner_names.begin());
    const auto row = name == owner_names.end() ? std::nullopt : find_row(kind, entry.at(2).get<std::string>());
    if (!row) fail("it has a field that this Gnomon does not know; update Gnomon");
    if (OwnerId{kind}.is_keyed()) return {{kind, 0, entry.at(1).get<std::string>()}, *row};
    return {{kind, entry.at(1).is_string() ? 0 : entry[1].get<uint32_t>()}, *row};
}

}  // namespace

std::string encode_unsaved_work(const Layers& work) {
    const std::filesystem::path& scene = work.file->scene.file;
    json root = {{"version", recovery_version},
                 {"scene", scene.empty() ? "" : std::filesystem::absolute(scene).string()},
                 {"has_new_camera", work.has_new_camera},
                 {"next_id", work.next_id}};
    for (const char* list : {"file", "edits", "named_edits", "conflicts"}) root[list] = json::array();

    std::vector<OwnerId> owners{{OwnerKind::settings}};
    for (const OwnerKind kind : {OwnerKind::light, OwnerKind::named_camera}) {
        for (const uint32_t id : work.file->ids(kind)) owners.push_back({kind, id});
    }
    for (const OwnerId& owner : owners) {
        for (uint32_t row = 0; row < row_count(owner.kind); ++row) {
            const FieldValue value = work.file->get({owner, row});
            if (!is_absent(value)) root["file"].push_back(encode_field({owner, row}, value));
        }
    }
    for (const FieldPath& path : keyed_paths(work.file->settings))
        root["file"].push_back(encode_field(path, work.file->get(path)));
    for (const auto& [path, value] : work.edits) {
        if (path.owner.is_of_model() || path.owner.kind == OwnerKind::playhead) continue;
        root["edits"].push_back(encode_field(path, value));
        if (work.conflicts.contains(path)) root["conflicts"].push_back(root["edits"].back());
    }
    for (const AbsentEdit& edit : edits_by_name(work)) {
        json entry = encode_field(edit.kind, edit.name, edit.row, edit.value);
        entry.push_back(std::visit(ValueEncoder(), edit.file_value));
        root["named_edits"].push_back(std::move(entry));
    }
    root["listed_objects"] = name_listed_objects(root, work.file->scene);
    std::string bytes;
    json::to_cbor(root, bytes);
    return bytes;
}

Layers decode_unsaved_work(std::string_view bytes) try {
    const json root = json::from_cbor(bytes);
    if (root.at("version") != recovery_version) fail("a later version of Gnomon wrote it; update Gnomon");
    const auto file = std::make_shared<Content>();
    file->scene.file = root.at("scene").get<std::string>();
    Layers work{.file = file,
                .has_new_camera = root.at("has_new_camera").get<bool>(),
                .next_id = root.at("next_id").get<uint32_t>(),
                .listed_objects = root.value("listed_objects", std::vector<std::string>())};
    for (const json& entry : root.at("file")) file->set(decode_path(entry), decode_value(entry.at(3)));
    for (const json& entry : root.at("edits")) work.edits[decode_path(entry)] = decode_value(entry.at(3));
    for (const json& entry : root.at("conflicts")) work.conflicts.insert(decode_path(entry));
    for (const json& entry : root.at("named_edits")) {
        const FieldPath path = decode_path(entry);
        work.absent_edits.push_back({path.owner.kind, entry.at(1).get<std::string>(), path.row,
                                     decode_value(entry.at(3)), decode_value(entry.at(4))});
    }
    return work;
} catch (const json::exception&) {
    fail("it is damaged or cut short");
} catch (const std::out_of_range&) {
    fail("it is damaged or cut short");
}

}  // namespace gnomon
