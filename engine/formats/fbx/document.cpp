#include "engine/formats/fbx/document.h"

namespace gnomon::fbx {
namespace {

/// A property's record holds its name, its type, a label and its flags, and then its numbers.
constexpr size_t first_number = 4;

const Record* find_property(const Object& object, std::string_view name) {
    for (const Record* owner : {object.record, object.defaults}) {
        if (owner == nullptr) continue;
        for (const Record& property : (*owner)["Properties70"].children) {
            if (property.values.size() > first_number && property.values[0].bytes == name) return &property;
        }
    }
    return nullptr;
}

}  // namespace

std::string_view Object::name() const {
    // A binary file has the class after the name, and a text file has it in front.
    const std::string_view full = record->value(1).bytes;
    if (const size_t end = full.find('\0'); end != std::string_view::npos) return full.substr(0, end);
    const size_t colons = full.find("::");
    return colons == std::string_view::npos ? full : full.substr(colons + 2);
}

std::vector<const Object*> Object::children(std::string_view child_type, std::string_view child_subtype) const {
    std::vector<const Object*> found;
    for (const auto& [source, property] : sources) {
        const bool has_subtype = child_subtype.empty() || source->subtype() == child_subtype;
        if (property.empty() && source->type() == child_type && has_subtype) found.push_back(source);
    }
    return found;
}

double Object::number(std::string_view property, double fallback) const {
    return vector(property, dvec3(fallback)).x;
}

dvec3 Object::vector(std::string_view property, const dvec3& fallback) const {
    const Record* found = find_property(*this, property);
    if (found == nullptr) return fallback;
    const auto component = [&](size_t axis) { return found->value(first_number + axis).number(); };
    return {component(0), component(1), component(2)};
}

Document::Document(std::string_view bytes) : is_binary_(is_binary(bytes)), records_(parse_records(bytes)) {
    std::map<std::string_view, const Record*> templates;
    for (const Record& definition : records_["Definitions"].children)
        templates[definition.value().bytes] = &definition["PropertyTemplate"];
    objects_[0] = {.record = &records_};
    for (const Record& record : records_["Objects"].children) {
        const int64_t id = record.value().integer();
        if (id == 0) continue;
        // Of two objects with one ID the later counts, as in assimp.
        const auto [entry, is_new] = objects_.insert_or_assign(id, Object{id, &record, templates[record.name]});
        if (is_new) by_type_[record.name].push_back(&entry->second);
    }
    for (const Record& connection : records_["Connections"].children) {
        const std::string_view kind = connection.value().bytes;
        const auto source = objects_.find(connection.value(1).integer());
        const auto destination = objects_.find(connection.value(2).integer());
        if ((kind != "OO" && kind != "OP") || source == objects_.end() || destination == objects_.end()) continue;
        const std::string_view property = kind == "OP" ? connection.value(3).bytes : "";
        destination->second.sources.push_back({&source->second, property});
        source->second.destinations.push_back({&destination->second, property});
    }
}

std::span<const Object* const> Document::all(std::string_view type) const {
    const auto found = by_type_.find(type);
    if (found == by_type_.end()) return {};
    return found->second;
}

double Document::ticks_per_second() const {
    // FBX 7.7 may opt in to a longer tick. A definition of 127 stands for the old one.
    const Record& header = records_["FBXHeaderExtension"];
    const Record& definition = header["OtherFlags"]["TCDefinition"];
    const bool is_stated = definition && header["FBXHeaderVersion"].value().integer() >= 1004;
    return is_stated && definition.value().integer() != 127 ? 141'120'000.0 : 46'186'158'000.0;
}

}  // namespace gnomon::fbx
