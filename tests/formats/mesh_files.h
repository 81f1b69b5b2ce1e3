#pragma once

#include <map>

#include "tests/support/shapes.h"

/// Writers of the formats that we read. Positions are rounded to single precision.
namespace gnomon::test {

enum class Form : uint8_t { text, binary };

/// The bytes of these values, little-endian.
template <class T>
std::string packed(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string ply_file(const Mesh& mesh, Form form);
/// The facet normals are zero, and both the text and the binary form start with "solid".
std::string stl_file(const Mesh& mesh, Form form);
std::string glb_file(const Mesh& mesh);
/// Puts the two chunks in their container. The size of `buffer` must be a multiple of 4.
std::string glb_file(std::string json, const std::string& buffer);

/// One node, "Mover". The clip "Slide" moves it by 2 along X in 2 seconds, and "Rise" by 1 along Y in 1 second.
std::string moving_glb(const Mesh& mesh);
/// One node, "Copy", with an instance at each of those places.
std::string instanced_glb(const Mesh& mesh, const std::vector<vec3>& places);

/// A ZIP archive without compression.
std::string zip_file(const std::map<std::string, std::string>& files);
/// A 3MF model file with these resources and items.
std::string model_3mf(const std::string& resources, const std::string& build);
/// An IFC file in millimetres with these entities. Those from #1 to #9 are taken: #2 is the axes at the origin, #3 the
/// placement there, #4 the context and #5 the direction up.
std::string ifc_file(const std::string& entities, const std::string& schema = "IFC4");

}  // namespace gnomon::test
