#include "engine/formats/toml/object_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/nearest_word.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

template <class Item>
std::vector<std::string> unique_names_of(const std::vector<Item>& items) {
    struct Count {
        uint32_t all = 0;
        uint32_t so_far = 0;
    };
    std::unordered_map<std::string_view, Count> counts;
    for (const Item& item : items) ++counts[item.name].all;
    std::vector<std::string> names;
    for (const Item& item : items) {
        Count& count = counts[item.name];
        const bool is_enough = count.all == 1 && !item.name.empty() && item.name.find('#') == std::string::npos;
        names.push_back(is_enough ? item.name : fmt::format("{}#{}", item.name, ++count.so_far));
    }
    return names;
}

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Item& item : items) names.push_back(item.name);
    return names;
}

/// The hash comes first, so that sorting seldom compares names.
std::pair<size_t, std::string_view> key_of(std::string_view name) {
    return {std::hash<std::string_view>()(name), name};
}

}  // namespace

std::vector<std::string> unique_names(const Scene& scene) {
    return unique_names_of(scene.objects);
}

std::vector<std::string> unique_material_names(const Scene& scene) {
    return unique_names_of(scene.materials);
}

NameIndex::NameIndex(const std::vector<Object>& objects) : NameIndex("object", names_of(objects)) {}

NameIndex::NameIndex(const std::vector<Material>& materials) : NameIndex("material", names_of(materials)) {}

NameIndex::NameIndex(std::string_view kind, std::vector<std::string> names) : kind_(kind), names_(std::move(names)) {
    entries_.reserve(names_.size());
    for (uint32_t index = 0; index < names_.size(); ++index) entries_.push_back({key_of(names_[index]), index});
    std::sort(entries_.begin(), entries_.end());
}

std::span<const NameIndex::Entry> NameIndex::entries_named(std::string_view name) const {
    return {std::lower_bound(entries_.begin(), entries_.end(), Entry(key_of(name), 0)),
            std::upper_bound(entries_.begin(), entries_.end(), Entry(key_of(name), UINT32_MAX))};
}

std::vector<uint32_t> NameIndex::called(std::string_view name) const {
    if (const size_t mark = name.rfind('#'); mark != std::string_view::npos) {
        const char* end = name.data() + name.size();
        size_t number = 0;
        const bool is_number = std::from_chars(name.data() + mark + 1, end, number).ptr == end;
        const std::span<const Entry> found = entries_named(name.substr(0, mark));
        if (is_number && number >= 1 && number <= found.size()) return {found[number - 1].second};
    }
    std::vector<uint32_t> indices;
    for (const Entry& entry : entries_named(name)) indices.push_back(entry.second);
    return indices;
}

std::string NameIndex::not_found_message(std::string_view name) {
    std::vector<std::string_view> names;
    if (suggestions_left_ > 0) {
        --suggestions_left_;
        names.assign(names_.begin(), names_.end());
    }
    const std::string_view nearest = nearest_word(name.substr(0, 100), names);
    return fmt::format("no {} is called {}{}", kind_, excerpt(name),
                       nearest.empty() ? "" : "; the nearest is " + excerpt(nearest));
}

std::vector<uint32_t> objects_named(std::string_view pattern, const Scene& scene, NameIndex& index) {
    std::vector<uint32_t> found = index.called(pattern);
    if (!found.empty()) return found;
    std::vector<bool> is_grouped(scene.objects.size());
    for (const ObjectGroup& group : scene.geometry->groups) {
        if (matches_glob(group.name, pattern))
            std::fill_n(is_grouped.begin() + group.first_object, group.object_count, true);
    }
    for (uint32_t object = 0; object < scene.objects.size(); ++object) {
        if (is_grouped[object] || matches_glob(scene.objects[object].name, pattern)) found.push_back(object);
    }
    if (found.empty()) fail("{}. `gnomon info --names` lists them", index.not_found_message(pattern));
    return found;
}

std::vector<uint32_t> objects_named(const std::vector<std::string>& patterns, const Scene& scene) {
    if (patterns.empty()) return {};
    NameIndex index(scene.objects);
    std::set<uint32_t> all;
    for (const std::string& pattern : patterns) {
        const std::vector<uint32_t> some = objects_named(pattern, scene, index);
        all.insert(some.begin(), some.end());
    }
    return {all.begin(), all.end()};
}

}  // namespace gnomon
