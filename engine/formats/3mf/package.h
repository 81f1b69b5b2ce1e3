#pragma once

#include <map>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/zip.h"
#include "engine/scene/math.h"

/// The 3D Manufacturing Format, with its materials and production extensions.
namespace gnomon::three_mf {

/// The archive that a 3MF file is.
class Package : public ZipArchive {
public:
    using ZipArchive::ZipArchive;

    /// Parses an XML file, and returns its root element, which lives as long as the package.
    pugi::xml_node xml(std::string_view path);

private:
    struct Document {
        std::string text;
        pugi::xml_document tree;
    };

    std::map<uint64_t, Document> documents_;
};

// A file chooses its own namespace prefixes, so these functions ignore prefixes.
std::string_view kind_of(pugi::xml_node element);
pugi::xml_node child(pugi::xml_node element, std::string_view kind);
std::string_view text(pugi::xml_node element, std::string_view attribute);

// These functions throw if the attribute is missing or has another type.
double number(pugi::xml_node element, std::string_view attribute);
uint32_t index(pugi::xml_node element, std::string_view attribute);
std::vector<double> numbers(pugi::xml_node element, std::string_view attribute);

/// The linear colour of #RRGGBB or #RRGGBBAA.
std::optional<vec4> parse_color(std::string_view text);

}  // namespace gnomon::three_mf
