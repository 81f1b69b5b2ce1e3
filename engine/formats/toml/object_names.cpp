#include "engine/formats/toml/object_names.h"

#include <fmt/format.h>

#include <charconv>
#include <unordered_map>

#include "engine/formats/text/encoding.h"
#include "engine/support/nearest_word.h"

namespace gnomon {
namespace {

template <class Item>
std::vector<uint32_t> namesakes(const std::vector<Item>& items, std::string_view name) {
    std::vector<uint32_t> found;
    for (uint32_t index = 0; index < items.size(); ++index) {
        if (items[index].name == name) found.push_back(index);
    }
    return found;
}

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
std::vector<uint32_t> called(const std::vector<Item>& items, std::string_view name) {
    if (const size_t mark = name.rfind('#'); mark != std::string_view::npos) {
        const char* end = name.data() + name.size();
        size_t number = 0;
        const bool is_number = std::from_chars(name.data() + mark + 1, end, number).ptr == end;
        const std::vector<uint32_t> found = namesakes(items, name.substr(0, mark));
        if (is_number && number >= 1 && number <= found.size()) return {found[number - 1]};
    }
    return namesakes(items, name);
}

template <class Item>
std::string none_called(std::string_view kind, const std::vector<Item>& items, std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const Item& item : items) names.push_back(item.name);
    const std::string_view nearest = nearest_word(name.substr(0, 100), names);
    return fmt::format("no {} is called {}{}", kind, excerpt(name),
                       nearest.empty() ? "" : "; the nearest is " + excerpt(nearest));
}

}  // namespace

std::vector<std::string> unique_names(const Scene& scene) {
    return unique_names_of(scene.objects);
}

std::vector<uint32_t> objects_called(const Scene& scene, std::string_view name) {
    return called(scene.objects, name);
}

std::string no_object_called(const Scene& scene, std::string_view name) {
    return none_called("object", scene.objects, name);
}

std::vector<std::string> unique_material_names(const Scene& scene) {
    return unique_names_of(scene.materials);
}

std::vector<uint32_t> materials_called(const Scene& scene, std::string_view name) {
    return called(scene.materials, name);
}

std::string no_material_called(const Scene& scene, std::string_view name) {
    return none_called("material", scene.materials, name);
}

}  // namespace gnomon
