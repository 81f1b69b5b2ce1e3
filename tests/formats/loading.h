#pragma once

#include <gmock/gmock.h>

#include "engine/formats/load.h"
#include "engine/scene/file_settings.h"
#include "tests/formats/mesh_files.h"
#include "tests/support/scratch.h"

namespace gnomon::test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Tests that write files into a folder of their own and load them.
class Loading : public testing::Test {
protected:
    Scene load(const std::string& name, std::string_view bytes) const { return load_scene(folder.write(name, bytes)); }
    /// Loads a file that must be refused, and returns the error's message, which must name the file.
    std::string refusal(const std::string& name, std::string_view bytes) const;
    /// Writes a PNG of one row, and returns its bytes.
    std::string write_row(const std::string& name, const std::vector<uint8_t>& rgba) const;

    Scratch folder;
};

/// A triangle's corner, in the file's coordinates.
dvec3 corner_of(const Scene& scene, size_t triangle, int corner);
vec3 normal_of(const Scene& scene, size_t triangle, int corner);
vec2 uv_of(const Scene& scene, size_t triangle, int corner, size_t set = 0);
vec3 color_of(const Scene& scene, size_t triangle, int corner);
const Material& material_of(const Scene& scene, uint32_t primitive);
const Texture& texture_in(const Scene& scene, const TextureSlot& slot);
double area_of(const Scene& scene);
/// The sum of each triangle's area times its unit normal, which shows the winding.
dvec3 area_vector(const Scene& scene);
std::vector<std::string> object_names(const Scene& scene);

testing::Matcher<dvec3> near(double x, double y, double z, double tolerance = 1e-6);

}  // namespace gnomon::test
