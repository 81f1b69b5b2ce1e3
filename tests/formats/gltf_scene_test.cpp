#include <webp/encode.h>

#include "tests/formats/gltf_file.h"

namespace gnomon::test {
namespace {

/// +X to +Y.
const std::string quarter_about_z = R"("rotation": [0, 0, 0.70710678118654752, 0.70710678118654752])";

TEST_F(Gltf, ShowsTheDefaultSceneOrElseTheFirstOrElseEveryNode) {
    root["nodes"] = R"([{"name": "car", "children": [2]}, {"mesh": 0, "name": "tree"}, {"mesh": 0}])";
    EXPECT_THAT(object_names(open()), ElementsAre("car", "tree"));
    root["scenes"] = R"([{"nodes": [0]}, {"nodes": [1]}])";
    EXPECT_THAT(object_names(open()), ElementsAre("car"));
    root["scene"] = "1";
    EXPECT_THAT(object_names(open()), ElementsAre("tree"));
}

TEST_F(Gltf, NodesScaleThenTurnThenMoveWithinTheirParents) {
    root["nodes"] = R"([{"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,1,1]},
        {"mesh": 0, "scale": [2, 1, 1], "translation": [1, 0, 0], )" +
                    quarter_about_z + "}]";
    EXPECT_THAT(corner_of(open(), 0, 1), near(1, 4, 1));
}

TEST_F(Gltf, AMirrorKeepsTheFrontAndAStretchTurnsNormals) {
    add_floats("VEC3", 3, {1, 0, 1, 1, 0, 1, 1, 0, 1});
    set_primitive(R"("attributes": {"POSITION": 0, "NORMAL": 1})");
    root["nodes"] = R"([{"mesh": 0, "scale": [-4, 1, 3]}])";
    EXPECT_EQ(area_vector(open()), dvec3(0, 0, 12));
    EXPECT_THAT(normal_of(open(), 0, 0), near(-0.6, 0, 0.8));
}

TEST_F(Gltf, ANodeFarAwayLosesNoPrecision) {
    root["nodes"] = R"([{"mesh": 0, "translation": [4500000000.125, 0, 0]}])";
    EXPECT_EQ(corner_of(open(), 0, 1), dvec3(4500000002.125, 0, 0));
}

TEST_F(Gltf, InstancesApplyBeforeTheirNode) {
    add_floats("VEC3", 2, {0, 0, 0, 5, 0, 0});
    add_floats("VEC3", 2, {1, 1, 1, 2, 2, 2});
    root["nodes"] = R"([{"mesh": 0, "name": "post", )" + quarter_about_z +
                    R"(, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "SCALE": 2}}}}])";
    EXPECT_THAT(object_names(open()), ElementsAre("post 1", "post 2"));
    EXPECT_THAT(corner_of(open(), 1, 1), near(0, 9, 0));
}

TEST_F(Gltf, TooManyInstancesAreRefusedBeforeTheyAreMade) {
    add_accessor(R"("componentType": 5126, "type": "VEC3", "count": 120000)");
    set_primitive(R"("attributes": {"POSITION": 1})");
    root["nodes"] = R"([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}])";
    EXPECT_THAT(refusal_of_glb(), HasSubstr("4800000000 triangles, and the limit is"));
}

TEST_F(Gltf, ACycleOfNodesIsRefused) {
    root["nodes"] = R"([{"children": [1]}, {"mesh": 0, "children": [0]}])";
    EXPECT_THAT(refusal_of_glb(), HasSubstr("cycle"));
    root["scenes"] = R"([{"nodes": [1]}])";
    EXPECT_THAT(refusal_of_glb(), HasSubstr("nodes[1]: it is its own ancestor"));
}

TEST_F(Gltf, MorphsTakeTheWeightsOfTheNodeOrElseTheMesh) {
    set_primitive(R"("attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}])", R"(, "weights": [0.5])");
    root["nodes"] = R"([{"mesh": 0}, {"mesh": 0, "weights": [2]}])";
    EXPECT_EQ(corner_of(open(), 0, 1), dvec3(3, 0, 0));
    EXPECT_EQ(corner_of(open(), 1, 1), dvec3(6, 0, 0));
}

TEST_F(Gltf, OnlyItsJointsPlaceASkinnedMesh) {
    add_floats("VEC4", 3, {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    add_floats("VEC4", 3, {1, 0, 0, 0, 0.75, 0.25, 0, 0, 0, 1, 0, 0});
    add_floats("MAT4", 2,
               {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1});
    set_primitive(R"("attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2})");
    root["skins"] = R"([{"joints": [1, 2], "inverseBindMatrices": 3}])";
    root["nodes"] = R"([{"mesh": 0, "skin": 0, "translation": [9, 9, 9]}, {"children": [2]}, {"scale": [1, 1, 4]}])";
    EXPECT_EQ(corner_of(open(), 0, 1), dvec3(2, 0, -1));
    EXPECT_EQ(corner_of(open(), 0, 2), dvec3(0, 3, -4));
}

TEST_F(Gltf, CamerasAndLightsFollowTheirNodes) {
    root["cameras"] = R"([{"type": "perspective", "perspective": {"yfov": 1.0471975511965976}}])";
    root["extensions"] = R"({"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 683},
        {"type": "spot", "color": [1, 0, 0], "spot": {}}]}})";
    root["nodes"] = R"([{"mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"camera": 0, "translation": [0, 1, 5], "scale": [2, 2, 2], "extensions": {"KHR_lights_punctual": {"light": 1}}}])";
    const Scene scene = open();
    EXPECT_EQ(scene.stated->camera.value().eye, dvec3(0, 1, 5));
    EXPECT_EQ(scene.stated->camera.value().target, dvec3(0, 1, 0));
    EXPECT_NEAR(scene.stated->camera.value().fov, 60, 1e-9);
    const Light sun = scene.stated->lights.value().at(0);
    EXPECT_EQ(sun, (Light{.direction = {0, 0, 1}, .intensity = 683, .shades_unlit = false}));
    Light spot{LightKind::spot, "", {0, 1, 5}, {0, 0, -1}, {1, 0, 0}, 1, 0, 0, 45};
    spot.shades_unlit = false;
    EXPECT_EQ(scene.stated->lights.value().at(1), spot);
}

TEST_F(Gltf, AnOrthographicCameraStaysOneAndKeepsItsName) {
    root["cameras"] = R"([{"type": "orthographic", "orthographic": {"xmag": 5, "ymag": 5}}])";
    root["nodes"] = R"([{"mesh": 0}, {"name": "Plan", "camera": 0, "translation": [0, 1, 5]}])";
    const Scene scene = open();
    const Camera camera = scene.stated->camera.value();
    EXPECT_EQ(camera.eye, dvec3(0, 1, 5));
    EXPECT_EQ(camera.target, dvec3(0, 1, 0));
    EXPECT_EQ(camera.orthographic, 10);
    EXPECT_THAT(scene.stated->cameras, ElementsAre(NamedCamera{"Plan", camera}));
    EXPECT_THAT(scene.warnings, IsEmpty());
    EXPECT_EQ(scene.unit, Unit::metre);
}

class GltfMaterial : public Gltf {
protected:
    GltfMaterial() {
        set_primitive(R"("attributes": {"POSITION": 0}, "material": 1)");
        add_view(write_row("a.png", {10, 20, 30, 51}));
        root["images"] = R"([{"bufferView": 1}])";
        root["textures"] = R"([{"source": 0}])";
    }
    Scene open_with(const std::string& members) {
        root["materials"] = R"([{"normalTexture": {"index": 0}}, {)" + members + "}]";
        return open();
    }
};

TEST_F(GltfMaterial, ReadsFactorsAndDecodesNoUnusedTexture) {
    const Scene scene =
        open_with(R"("name": "leaf", "alphaMode": "MASK", "alphaCutoff": 0.25, "emissiveFactor": [1, 0.5, 0],
        "pbrMetallicRoughness": {"baseColorFactor": [0, 0.5, 1, 0.75], "roughnessFactor": 0.5},
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}})");
    EXPECT_EQ(material_of(scene, 0),
              (Material{"leaf", {0, 0.5, 1}, 0.75, AlphaMode::mask, 0.25, 1, 0.5, 1, 1.5, {4, 2, 0}}));
    EXPECT_THAT(scene.geometry->textures, IsEmpty());
}

TEST_F(GltfMaterial, ReadsSamplersAndTextureTransforms) {
    root["samplers"] = R"([{"wrapS": 33071, "wrapT": 33648}])";
    root["textures"] = R"([{"source": 0, "sampler": 0}])";
    const Scene scene = open_with(R"("emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
        {"texCoord": 1, "offset": [0, 1], "rotation": 1.5707963267948966, "scale": [0.5, 0.25]}}})");
    const TextureSlot& slot = material_of(scene, 0).emission_map;
    EXPECT_THAT(texture_in(scene, slot).rgba, ElementsAre(10, 20, 30, 51));
    EXPECT_EQ(std::tuple(slot.uv_set, slot.wrap_u, slot.wrap_v), std::tuple(1, Wrap::clamp, Wrap::mirror));
    EXPECT_THAT(slot.u_row, near(0, 0.25, 0));
    EXPECT_THAT(slot.v_row, near(-0.5, 0, 1));
}

TEST_F(GltfMaterial, DecodesWebp) {
    const std::array<uint8_t, 4> texel{9, 8, 7, 255};
    uint8_t* bytes = nullptr;
    const size_t size = WebPEncodeLosslessRGBA(texel.data(), 1, 1, 4, &bytes);
    folder.write("a b.webp", std::string(bytes, bytes + size));
    WebPFree(bytes);
    root["images"] = R"([{"uri": "a%20b.webp"}])";
    root["textures"] = R"([{"extensions": {"EXT_texture_webp": {"source": 0}}}])";
    EXPECT_THAT(open_with(R"("normalTexture": {"index": 0})").geometry->textures.at(0).rgba, ElementsAre(9, 8, 7, 255));
}

TEST_F(GltfMaterial, AMissingOrOversizedTextureIsAWarning) {
    folder.write("huge.ppm", "P6 40000 1 255 ");
    root["images"] = R"([{"uri": "gone.png"}, {"uri": "huge.ppm"}])";
    root["textures"] = R"([{"source": 0}, {"source": 1}])";
    EXPECT_THAT(open_with(R"("normalTexture": {"index": 0}, "emissiveTexture": {"index": 1})").warnings,
                ElementsAre(HasSubstr("gone.png"), HasSubstr("huge.ppm is left out: it is 40000x1")));
}

TEST_F(GltfMaterial, SpecularGlossinessBecomesMetalOrNot) {
    const auto with = [&](const std::string& members) {
        return open_with(R"("extensions": {"KHR_materials_pbrSpecularGlossiness": {)" + members + "}}");
    };
    const Material gold = material_of(with(R"("diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.75, 0.25])"), 0);
    EXPECT_NEAR(gold.metallic, 1, 1e-5);
    EXPECT_THAT(gold.color, near(1, 0.75, 0.25, 1e-5));
    const Material paint = material_of(
        with(R"("diffuseFactor": [0.5, 0, 0, 1], "specularFactor": [0, 0, 0], "glossinessFactor": 0.25)"), 0);
    EXPECT_EQ(paint, (Material{.name = "Material 1", .color = {0.5, 0, 0}, .roughness = 0.75}));
    const Scene mapped = with(R"("specularGlossinessTexture": {"index": 0})");
    EXPECT_EQ(texture_in(mapped, material_of(mapped, 0).metallic_roughness_map).rgba[1], 255 - 51);
}

TEST_F(GltfMaterial, TexturedSpecularGlossinessIsFittedTexelByTexel) {
    // Gold, then red paint.
    write_row("diffuse.png", {0, 0, 0, 255, 200, 0, 0, 100});
    write_row("specular.png", {255, 220, 140, 255, 40, 40, 40, 0});
    root["images"] = R"([{"uri": "diffuse.png"}, {"uri": "specular.png"}])";
    root["textures"] = R"([{"source": 0}, {"source": 1}])";
    const Scene scene = open_with(R"("extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}})");
    const Material& material = material_of(scene, 0);
    EXPECT_THAT(texture_in(scene, material.color_map).rgba, ElementsAre(255, 220, 140, 255, 200, 0, 0, 100));
    EXPECT_THAT(texture_in(scene, material.metallic_roughness_map).rgba, ElementsAre(0, 0, 255, 255, 0, 255, 0, 255));
    EXPECT_EQ(material.metallic, 1);
    EXPECT_EQ(material.roughness, 1);
}

TEST_F(Gltf, ReadsSpecularColourSheenNearestFilteringAndTheNearPlane) {
    write_row("a.png", {1, 2, 3, 4});
    set_primitive(R"("attributes": {"POSITION": 0}, "material": 0)");
    root["images"] = R"([{"uri": "a.png"}])";
    root["samplers"] = R"([{"magFilter": 9728}])";
    root["textures"] = R"([{"source": 0, "sampler": 0}])";
    root["materials"] = R"([{"extensions": {
        "KHR_materials_specular": {"specularColorFactor": [0.5, 0, 1], "specularTexture": {"index": 0},
                                   "specularColorTexture": {"index": 0}},
        "KHR_materials_sheen": {"sheenColorFactor": [0, 0, 1], "sheenRoughnessFactor": 0.5,
                                "sheenColorTexture": {"index": 0}}}}])";
    root["cameras"] = R"([{"perspective": {"yfov": 1, "znear": 0.25}}])";
    root["nodes"] = R"([{"mesh": 0}, {"camera": 0, "translation": [0, 1, 5]}])";
    const Scene scene = open();
    const Material& material = material_of(scene, 0);
    EXPECT_EQ(material.specular_color, vec3(0.5, 0, 1));
    EXPECT_EQ(vec4(material.sheen, material.sheen_roughness), vec4(0, 0, 1, 0.5));
    for (const TextureSlot& slot : {material.specular_map, material.specular_color_map, material.sheen_map}) {
        EXPECT_GE(slot.texture, 0);
        EXPECT_TRUE(slot.nearest);
    }
    EXPECT_EQ(scene.stated->camera.value().near_clip, 0.25);
    EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST_F(Gltf, WhatIsIgnoredAndChangesTheLookIsNamed) {
    root["extensionsUsed"] = R"(["VENDOR_fur"])";
    root["materials"] = R"([{"occlusionTexture": {"index": 0}, "extensions": {"KHR_materials_iridescence": {}}}])";
    EXPECT_THAT(open().warnings, ElementsAre(HasSubstr("VENDOR_fur"), HasSubstr("KHR_materials_iridescence"),
                                             HasSubstr("occlusionTexture")));
}

}  // namespace
}  // namespace gnomon::test
