#include "engine/formats/toml/object_names.h"

#include <fmt/core.h>

#include <charconv>
#include <unordered_map>

#include "engine/formats/text/encoding.h"
#include "engine/support/nearest_word.h"

namespace gnomon {
namespace {

std::vector<uint32_t> namesakes(const Scene& scene, std::string_view name) {
    std::vector<uint32_t> found;
    for (uint32_t index = 0; index < scene.objects.size(); ++index) {
        if (scene.objects[index].name == name) found.push_back(index);
    }
    return found;
}

}  // namespace

std::vector<std::string> unique_names(const Scene& scene) {
    struct Count {
        uint32_t all = 0;
        uint32_t so_far = 0;
    };
    std::unordered_map<std::string_view, Count> counts;
    for (const Object& object : scene.objects) ++counts[object.name].all;
    std::vector<std::string> names;
    for (const Object& object : scene.objects) {
        Count& count = counts[object.name];
        const bool is_enough = count.all == 1 && !object.name.empty() && object.name.find('#') == std::string::npos;
        names.push_back(is_enough ? object.name : fmt::format("{}#{}", object.name, ++count.so_far));
    }
    return names;
}

std::vector<uint32_t> objects_called(const Scene& scene, std::string_view name) {
    if (const size_t mark = name.rfind('#'); mark != std::string_view::npos) {
        const char* end = name.data() + name.size();
        size_t number = 0;
        const bool is_number = std::from_chars(name.data() + mark + 1, end, number).ptr == end;
        const std::vector<uint32_t> found = namesakes(scene, name.substr(0, mark));
        if (is_number && number >= 1 && number <= found.size()) return {found[number - 1]};
    }
    return namesakes(scene, name);
}

std::string no_object_called(const Scene& scene, std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(scene.objects.size());
    for (const Object& object : scene.objects) names.push_back(object.name);
    const std::string_view nearest = nearest_word(name.substr(0, 100), names);
    return fmt::format("no object is called {}{}", excerpt(name),
                       nearest.empty() ? "" : "; the nearest is " + excerpt(nearest));
}

}  // namespace gnomon
