#include "engine/formats/assimp/collada_morphs.h"

#include <map>
#include <set>
#include <sstream>

#include "engine/formats/assimp/collada_xml.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon::imported {
namespace {

/// Each geometry's array of positions, by the geometry's ID.
using PositionArrays = std::map<std::string, pugi::xml_node>;

/// Returns whether the morph changes its base mesh.
bool apply_morph(pugi::xml_node morph, PositionArrays& arrays) {
    const pugi::xml_node array = arrays[id_in(morph.attribute("source"))];
    const std::vector<double> base = numbers_in(array);
    const bool is_relative = morph.attribute("method").value() == std::string_view("RELATIVE");
    const pugi::xml_node names = source_of(morph, "targets", "MORPH_TARGET");
    std::istringstream targets(names.child(names.child("IDREF_array") ? "IDREF_array" : "Name_array").child_value());
    std::vector<double> morphed = base;
    for (const double weight : numbers_in(source_of(morph, "targets", "MORPH_WEIGHT").child("float_array"))) {
        std::string id;
        targets >> id;
        if (weight == 0) continue;
        const std::vector<double> target = numbers_in(arrays[id]);
        if (target.size() != base.size())
            fail("the morph target {} has {} coordinates, and its mesh has {}", excerpt(id), target.size(),
                 base.size());
        for (size_t at = 0; at < base.size(); ++at) morphed[at] += weight * (target[at] - (is_relative ? 0 : base[at]));
    }
    set_numbers(array, morphed);
    return morphed != base;
}

}  // namespace

bool bake_morphs(pugi::xml_document& document, Warnings& warnings) {
    const pugi::xpath_node_set controllers = document.select_nodes("/COLLADA/library_controllers/controller[morph]");
    if (controllers.empty()) return false;
    PositionArrays arrays;
    for (const pugi::xpath_node& found : document.select_nodes("//geometry"))
        arrays[found.node().attribute("id").value()] = positions_of(found.node()).child("float_array");
    // A channel's target starts with an ID.
    std::set<std::string> animated;
    for (const pugi::xpath_node& found : document.select_nodes("//channel/@target")) {
        const std::string target = found.attribute().value();
        animated.insert(target.substr(0, target.find_first_of("(/")));
    }
    std::map<std::string, std::string> bases;  // by controller
    std::map<std::string, bool> is_changed;    // by base mesh
    for (const pugi::xpath_node& found : controllers) {
        const pugi::xml_node morph = found.node().child("morph");
        const std::string base = bases[found.node().attribute("id").value()] = id_in(morph.attribute("source"));
        const bool changes = apply_morph(morph, arrays);
        const auto [earlier, is_first] = is_changed.emplace(base, changes);
        if (!is_first && (changes || earlier->second))
            warnings.push_back(
                fmt::format("the mesh {} has several morphs, and shows all of them at once", excerpt(base)));
        if (animated.contains(source_of(morph, "targets", "MORPH_WEIGHT").attribute("id").value()))
            warnings.push_back(fmt::format("the morph of {} keeps its weights while a clip plays", excerpt(base)));
    }
    for (const pugi::xpath_node& found : controllers) found.parent().remove_child(found.node());
    for (const pugi::xpath_node& found : document.select_nodes("//skin/@source | //instance_controller/@url")) {
        const auto base = bases.find(id_in(found.attribute()));
        if (base == bases.end()) continue;
        found.attribute() = ("#" + base->second).c_str();
        if (found.parent().attribute("url")) found.parent().set_name("instance_geometry");
    }
    return true;
}

}  // namespace gnomon::imported
