#include "tests/formats/loading.h"

#include "engine/formats/picture_files.h"
#include "engine/support/files.h"

namespace gnomon::test {

std::string Loading::refusal(const std::string& name, std::string_view bytes) const {
    std::string message = error_of([&] { load(name, bytes); });
    EXPECT_THAT(message, HasSubstr(name));
    return message;
}

std::string Loading::write_row(const std::string& name, const std::vector<uint8_t>& rgba) const {
    const std::filesystem::path file = folder.write(name, "");
    write_png(file, {static_cast<uint32_t>(rgba.size() / 4), 1}, rgba);
    return read_file(file);
}

dvec3 corner_of(const Scene& scene, size_t triangle, int corner) {
    return scene.geometry->origin + dvec3(scene.geometry->positions.at(scene.geometry->triangles.at(triangle)[corner]));
}

vec3 normal_of(const Scene& scene, size_t triangle, int corner) {
    return scene.geometry->normals.at(scene.geometry->triangles.at(triangle)[corner]);
}

vec2 uv_of(const Scene& scene, size_t triangle, int corner, size_t set) {
    return scene.geometry->uvs.at(set).at(scene.geometry->triangles.at(triangle)[corner]);
}

vec3 color_of(const Scene& scene, size_t triangle, int corner) {
    return scene.geometry->colors.at(scene.geometry->triangles.at(triangle)[corner]);
}

const Material& material_of(const Scene& scene, uint32_t primitive) {
    return scene.materials.at(part_of(scene, primitive).material);
}

const Texture& texture_in(const Scene& scene, const TextureSlot& slot) {
    return scene.geometry->textures.at(slot.texture);
}

double area_of(const Scene& scene) {
    return triangle_area(*scene.geometry);
}

dvec3 area_vector(const Scene& scene) {
    dvec3 sum(0);
    for (size_t triangle = 0; triangle < scene.geometry->triangles.size(); ++triangle) {
        const dvec3 first = corner_of(scene, triangle, 0);
        sum += glm::cross(corner_of(scene, triangle, 1) - first, corner_of(scene, triangle, 2) - first) / 2.0;
    }
    return sum;
}

std::vector<std::string> object_names(const Scene& scene) {
    std::vector<std::string> names;
    for (const Object& object : scene.objects) names.push_back(object.name);
    return names;
}

testing::Matcher<dvec3> near(double x, double y, double z, double tolerance) {
    return testing::ResultOf([=](const dvec3& value) { return glm::distance(value, dvec3(x, y, z)); },
                             testing::Le(tolerance));
}

}  // namespace gnomon::test
