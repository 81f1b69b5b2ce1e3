#include <fmt/format.h>

#include "engine/formats/save.h"
#include "engine/scene/measures.h"
#include "engine/scene/validation.h"
#include "tests/formats/gltf_file.h"

namespace gnomon::test {
namespace {

constexpr LoadOptions two_level{Instancing::two_level};

struct Placed {
    std::string object;
    uint32_t material;
    bool is_backed;
    std::array<dvec3, 3> corners;
};

/// Every triangle, by its number in the file.
std::map<uint64_t, Placed> triangles_of(const Scene& scene) {
    const Geometry& geometry = *scene.geometry;
    const Pose pose(scene);
    std::map<uint64_t, Placed> all;
    const auto add = [&](uint32_t first, size_t end, std::optional<uint32_t> instance) {
        for (uint32_t triangle = first; triangle < end; ++triangle) {
            const Part part = part_of(scene, triangle, instance);
            all[number_in_file(geometry, triangle, instance)] = {scene.objects.at(part.object).name, part.material,
                                                                 part.backed_by.has_value(),
                                                                 corners_of(scene, pose, triangle, instance)};
        }
    };
    add(first_baked_triangle(geometry), geometry.triangles.size(), {});
    for (uint32_t instance = 0; instance < geometry.instances.size(); ++instance) {
        const StoredMesh& mesh = geometry.meshes[geometry.instances[instance].mesh];
        add(mesh.first_triangle, mesh.first_triangle + mesh.triangle_count, instance);
    }
    return all;
}

/// Returns the scene with two levels.
Scene expect_as_baked(const std::filesystem::path& file, double tolerance = 1e-5) {
    const Scene baked = load_scene(file);
    Scene scene = load_scene(file, {}, two_level);
    validate(scene);
    validate(*scene.geometry);
    EXPECT_THAT(baked.geometry->meshes, IsEmpty());
    EXPECT_EQ(object_names(scene), object_names(baked));
    EXPECT_EQ(scene.materials, baked.materials);
    EXPECT_EQ(scene.warnings, baked.warnings);
    EXPECT_EQ(dropped_triangles(*scene.geometry), baked.geometry->dropped.size());
    EXPECT_NEAR(area_of(scene), area_of(baked), 1e-5 * area_of(baked));
    for (size_t index = 0; index < baked.objects.size(); ++index) {
        EXPECT_LT(glm::distance(scene.objects.at(index).bounds.min, baked.objects[index].bounds.min), tolerance);
        EXPECT_LT(glm::distance(scene.objects.at(index).bounds.max, baked.objects[index].bounds.max), tolerance);
    }
    const std::map<uint64_t, Placed> all = triangles_of(scene);
    EXPECT_EQ(all.size(), baked.geometry->triangles.size());
    for (const auto& [number, truth] : triangles_of(baked)) {
        const Placed& own = all.at(number);
        EXPECT_EQ(std::tie(own.object, own.material, own.is_backed),
                  std::tie(truth.object, truth.material, truth.is_backed))
            << number;
        for (size_t i = 0; i < 3; ++i) EXPECT_LT(glm::distance(own.corners[i], truth.corners[i]), tolerance) << number;
    }
    if (!scene.spheres.empty()) {
        EXPECT_EQ(number_in_file(*scene.geometry, primitive_count(scene) - 1, {}),
                  number_in_file(*baked.geometry, primitive_count(baked) - 1));
    }
    return scene;
}

class SharedMeshes : public Gltf {
protected:
    /// Mesh 0 shows three times and once with no size, between two that show once. It has a triangle with no area.
    std::filesystem::path write_mixed() {
        const size_t points =
            add_floats("VEC3", 9, {0, 0, 0, 2, 0, 0, 0, 3, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 0, 0, 1, 1, 0, 2, 0, 1, 1});
        const std::string mesh = fmt::format(R"({{"primitives": [{{"attributes": {{"POSITION": {}}}}}]}})", points);
        root["meshes"] = "[" + mesh + "," + mesh + "," + mesh + "]";
        const size_t scales = add_floats("VEC3", 3, {1, 2, 3, 0, 0, 0, -1, 1, 1});
        root["nodes"] =
            fmt::format(R"([{{"name": "First", "mesh": 1}}, {{"name": "Wing", "children": [2, 3], "scale": [1, 2, 1]}},
            {{"name": "Row", "mesh": 0, "rotation": [0.6, 0, 0, 0.8], "extensions": {{"EXT_mesh_gpu_instancing": {{"attributes": {{"SCALE": {}}}}}}}}},
            {{"name": "Middle", "mesh": 2}}, {{"name": "Last", "mesh": 0, "translation": [5, 0, 0]}}])",
                        scales);
        return folder.write("model.glb", glb());
    }

    void write_scattered(size_t count) {
        Dice dice(1);
        std::string text = "[[model]]\nfile = 'ball.ply'\nscatter = [\n";
        for (size_t i = 0; i < count; ++i)
            text += fmt::format("{{ translate = [{}, 0, 0], rotate = [{}, {}, 0] }},\n", 3 * i, dice.between(0, 360),
                                dice.between(0, 360));
        folder.write("many.toml", text + "]\n");
    }
};

TEST_F(SharedMeshes, GltfNodesAndInstancesAreStoredOnceAndNumberedAsIfBaked) {
    const Scene scene = expect_as_baked(write_mixed());
    EXPECT_EQ(scene.geometry->triangles.size(), 3 * 2);
    EXPECT_EQ(scene.geometry->instances.size(), 3);
    EXPECT_THAT(object_names(scene), ElementsAre("First", "Row 1", "Row 3", "Middle", "Last"));
    const auto is_group = [](const std::string& name, uint32_t first, uint32_t count) {
        return testing::FieldsAre(name, first, count, false);
    };
    EXPECT_THAT(scene.geometry->groups, ElementsAre(is_group("Wing", 1, 3), is_group("Row", 1, 2)));
}

TEST_F(SharedMeshes, AModelThatASceneFileRepeatsHasOneCopyOfItsTrianglesAndTextures) {
    write_mixed();
    write_row("red.png", {255, 0, 0, 255});
    folder.write("sign.mtl", "newmtl Front\nmap_Kd red.png\nnewmtl Back\nKd 0 0 1\n");
    folder.write("sign.obj",
                 "mtllib sign.mtl\nv 500000 0 0\nv 500001 0 0\nv 500000 1 0\nv 500000 0 1\n"
                 "o A\nusemtl Front\nf 1 2 3\no B\nusemtl Back\nf 1 3 2\no A\nf 1 2 4\n");
    const Scene scene = expect_as_baked(folder.write("scene.toml", R"(
        [[sphere]]
        [[model]]
        file = "sign.obj"
        translate = [-500000, 0, 0]
        [[model]]
        file = "model.glb"
        rotate = [10, 20, 30]
        scatter = [{ translate = [0, 9, 0] }, { scale = [-1, 2, 1] }]
        [[model]]
        file = "./sign.obj"
        translate = [-500000, 0, 7]
        [[material]]
        name = "Back#2"
        color = [0, 1, 0]
    )"));
    EXPECT_EQ(scene.geometry->triangles.size(), 3 + 3 * 2);
    EXPECT_EQ(scene.geometry->textures.size(), 1);
    const std::map<uint64_t, Placed> all = triangles_of(scene);
    EXPECT_EQ(scene.materials.at(all.at(1).material).color, vec3(0, 0, 1));
    EXPECT_EQ(scene.materials.at(all.rbegin()->second.material).color, vec3(0, 1, 0));
    EXPECT_TRUE(all.at(0).is_backed);
}

TEST_F(SharedMeshes, AssimpsNodesShareTheirMeshes) {
    const Scene scene = expect_as_baked(folder.write("pair.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1">
        <library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 2 0 0 0 3 0</float_array>
        <technique_common><accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
        <param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
        <library_visual_scenes><visual_scene id="s"><node name="A"><instance_geometry url="#g"/></node>
        <node name="B"><translate>0 0 4</translate><scale>-1 1 1</scale><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)"));
    EXPECT_EQ(scene.geometry->triangles.size(), 1);
    EXPECT_THAT(scene.objects.at(1).bounds.min, near(-2, 0, 4));
}

TEST_F(SharedMeshes, AScatterIsSavedAndItsBoundsAreExact) {
    folder.write("ball.ply", ply_file(ball(8, 0.3), Form::binary));
    write_scattered(40);
    const Scene scene = expect_as_baked(folder / "many.toml", 1e-4);
    save_scene(folder / "saved.toml", scene);
    EXPECT_EQ(load_scene(folder / "saved.toml").models, scene.models);
    EXPECT_THAT(refusal("none.toml", "[[model]]\nfile = 'ball.ply'\nscatter = []"), HasSubstr("at least one"));
    EXPECT_THAT(refusal("flat.toml", "[[model]]\nfile = 'ball.ply'\nscatter = [\n{},\n{ scale = 0 }]"),
                AllOf(HasSubstr("line 5"), HasSubstr("must not be 0")));
}

TEST_F(SharedMeshes, AutoBakesOnlyWhatFitsAndBakingPastTheLimitIsRefused) {
    const LoadOptions automatic{Instancing::automatic};
    EXPECT_THAT(load_scene(write_mixed(), {}, automatic).geometry->instances, IsEmpty());
    constexpr size_t count = 20'000;
    const size_t points = add_floats("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
    std::vector<uint8_t> corners;
    for (size_t i = 0; i < 3 * 30'000; ++i) corners.push_back(i % 3);
    const size_t indices =
        add_accessor(fmt::format(R"("bufferView": {}, "componentType": 5121, "type": "SCALAR", "count": {})",
                                 add_view(packed(corners)), corners.size()));
    set_primitive(fmt::format(R"("attributes": {{"POSITION": {}}}, "indices": {})", points, indices));
    root["nodes"] = fmt::format(
        R"([{{"mesh": 0, "extensions": {{"EXT_mesh_gpu_instancing": {{"attributes": {{"TRANSLATION": {}}}}}}}}}])",
        add_floats("VEC3", count, std::vector<float>(3 * count)));
    const Scene scene = load_scene(folder.write("forest.glb", glb()), {}, automatic);
    EXPECT_EQ(scene.geometry->triangles.size(), 30'000);
    EXPECT_EQ(placed_triangles(*scene.geometry), 600'000'000);
    EXPECT_THAT(refusal_of_glb(), HasSubstr("baked, it has 600000000 triangles"));
}

}  // namespace
}  // namespace gnomon::test
