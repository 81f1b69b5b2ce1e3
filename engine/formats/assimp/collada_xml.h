#pragma once

#include <pugixml.hpp>
#include <vector>

/// For rewriting a COLLADA file before assimp reads it.
namespace gnomon::imported {

/// The numbers in an element's text, up to the first word that is not a number.
std::vector<double> numbers_in(pugi::xml_node element);
void set_numbers(pugi::xml_node element, const std::vector<double>& numbers);

/// The ID that a link such as "#cube" refers to.
const char* id_in(pugi::xml_attribute link);
/// The source of `owner` that its child `inputs` names for a semantic.
pugi::xml_node source_of(pugi::xml_node owner, const char* inputs, const char* semantic);
/// The source of a geometry's positions.
pugi::xml_node positions_of(pugi::xml_node geometry);

}  // namespace gnomon::imported
