#include "engine/formats/toml/object_names.h"

#include <fmt/format.h>

#include <charconv>

#include "engine/formats/text/encoding.h"
#include "engine/support/nearest_word.h"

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

}  // namespace

std::vector<std::string> unique_names(const Scene& scene) {
    return unique_names_of(scene.objects);
}

std::vector<std::string> unique_material_names(const Scene& scene) {
    return unique_names_of(scene.materials);
}

NameIndex::NameIndex(const std::vector<Object>& objects) : kind_("object") {
    for (uint32_t index = 0; index < objects.size(); ++index) namesakes_[objects[index].name].push_back(index);
}

NameIndex::NameIndex(const std::vector<Material>& materials) : kind_("material") {
    for (uint32_t index = 0; index < materials.size(); ++index) namesakes_[materials[index].name].push_back(index);
}

std::vector<uint32_t> NameIndex::called(std::string_view name) const {
    if (const size_t mark = name.rfind('#'); mark != std::string_view::npos) {
        const char* end = name.data() + name.size();
        size_t number = 0;
        const bool is_number = std::from_chars(name.data() + mark + 1, end, number).ptr == end;
        const auto found = namesakes_.find(std::string(name.substr(0, mark)));
        if (is_number && found != namesakes_.end() && number >= 1 && number <= found->second.size())
            return {found->second[number - 1]};
    }
    const auto found = namesakes_.find(std::string(name));
    return found == namesakes_.end() ? std::vector<uint32_t>() : found->second;
}

std::string NameIndex::none_called(std::string_view name) {
    std::vector<std::string_view> names;
    if (suggestions_left_ > 0) {
        --suggestions_left_;
        for (const auto& [known, indices] : namesakes_) {
            names.resize(std::max<size_t>(names.size(), indices.front() + 1));
            names[indices.front()] = known;
        }
        std::erase(names, "");
    }
    const std::string_view nearest = nearest_word(name.substr(0, 100), names);
    return fmt::format("no {} is called {}{}", kind_, excerpt(name),
                       nearest.empty() ? "" : "; the nearest is " + excerpt(nearest));
}

}  // namespace gnomon
