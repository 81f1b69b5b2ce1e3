#include "engine/formats/assimp/transparency.h"

#include <algorithm>

#include "engine/formats/text/text_reader.h"
#include "engine/support/text.h"

namespace gnomon::imported {
namespace {

bool writes_zero_for_opaque(const pugi::xpath_node& authoring_tool) {
    const std::string_view tool = trimmed(authoring_tool.node().text().get());
    if (!tool.starts_with("Google SketchUp"))
        return tool == "FBX COLLADA exporter" || tool.find("Illusoft") != std::string_view::npos;
    // SketchUp follows the specification from version 7.1 on. Its first exporters give no version.
    const std::string_view version = tool.substr(std::min(tool.find_first_of("0123456789"), tool.size()));
    return version.empty() || version[0] == '5' || version[0] == '6' || version.starts_with("7.0");
}

/// Whether the specification's reading leaves some effects invisible and none opaque, which no one intends.
bool is_inverted(const pugi::xpath_node_set& shaders) {
    bool has_invisible = false;
    for (const pugi::xpath_node& shader : shaders) {
        const std::string_view text = shader.node().child("transparency").child_value("float");
        const double value = parse_number(trimmed(text)).value_or(1);
        if (value >= 1 || !shader.node().child("transparent").attribute("opaque").empty()) return false;
        has_invisible = has_invisible || value == 0;
    }
    return has_invisible;
}

}  // namespace

bool state_opaque_modes(pugi::xml_document& collada) {
    const pugi::xpath_node_set tools = collada.select_nodes("/COLLADA/asset/contributor/authoring_tool");
    const pugi::xpath_node_set shaders = collada.select_nodes(
        "/COLLADA/library_effects/effect/profile_COMMON/technique/*"
        "[self::constant or self::lambert or self::phong or self::blinn]");
    const bool is_known = !tools.empty() && std::all_of(tools.begin(), tools.end(), writes_zero_for_opaque);
    if (!is_known && !is_inverted(shaders)) return false;
    bool has_changed = false;
    for (const pugi::xpath_node& shader : shaders) {
        pugi::xml_node transparent = shader.node().child("transparent");
        if (shader.node().child("transparency").empty() || !transparent.attribute("opaque").empty()) continue;
        if (transparent.empty()) {
            transparent = shader.node().append_child("transparent");
            transparent.append_child("color").text() = "1 1 1 1";
        }
        transparent.append_attribute("opaque") = "RGB_ZERO";
        has_changed = true;
    }
    return has_changed;
}

}  // namespace gnomon::imported
