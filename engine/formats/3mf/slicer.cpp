#include "engine/formats/3mf/slicer.h"

#include <nlohmann/json.hpp>

namespace gnomon::three_mf {
namespace {

std::vector<std::optional<vec3>> filaments_of(const Package& package) {
    constexpr std::string_view path = "Metadata/project_settings.config";
    std::vector<std::optional<vec3>> colors;
    nlohmann::json settings = nlohmann::json::parse(package.has(path) ? package.read(path) : "{}", nullptr, false);
    if (!settings.is_object()) return colors;
    for (const nlohmann::json& color : settings["filament_colour"])
        colors.emplace_back(parse_color(color.is_string() ? color.get<std::string>() : ""));
    return colors;
}

pugi::xml_attribute setting(pugi::xml_node owner, const char* key) {
    return owner.find_child_by_attribute("metadata", "key", key).attribute("value");
}

}  // namespace

SlicerParts read_slicer_parts(Package& package) {
    constexpr std::string_view path = "Metadata/model_settings.config";
    SlicerParts parts;
    if (!package.has(path)) return parts;
    const std::vector<std::optional<vec3>> filaments = filaments_of(package);
    for (const pugi::xml_node object : package.xml(path).children("object")) {
        const bool has_several = !object.child("part").next_sibling("part").empty();
        for (const pugi::xml_node element : object.children("part")) {
            SlicerPart& part = parts[{object.attribute("id").as_uint(), element.attribute("id").as_uint()}];
            part.name = setting(has_several ? element : object, "name").value();
            part.is_printed = std::string_view(element.attribute("subtype").as_string("normal_part")) == "normal_part";
            // Extruders count from 1, and 0 stands for the whole object's extruder.
            unsigned extruder = setting(element, "extruder").as_uint();
            if (extruder == 0) extruder = setting(object, "extruder").as_uint(1);
            if (extruder > 0 && extruder <= filaments.size()) part.filament = filaments[extruder - 1];
        }
    }
    return parts;
}

}  // namespace gnomon::three_mf
