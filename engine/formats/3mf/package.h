#pragma once

#include <map>
#include <memory>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "engine/scene/math.h"

struct zip;

/// The 3D Manufacturing Format, with its materials and production extensions.
namespace gnomon::three_mf {

/// The ZIP archive that a 3MF file is. Its paths ignore letter case.
class Package {
public:
    /// `bytes` must outlive the package.
    explicit Package(std::string_view bytes);

    bool has(std::string_view path) const { return index_of(path).has_value(); }
    std::string read(std::string_view path) const;
    /// Parses an XML file, and returns its root element, which lives as long as the package.
    pugi::xml_node xml(std::string_view path);

private:
    struct Document {
        std::string text;
        pugi::xml_document tree;
    };

    std::optional<uint64_t> index_of(std::string_view path) const;

    std::shared_ptr<zip> archive_;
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
