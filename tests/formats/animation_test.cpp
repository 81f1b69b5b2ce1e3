// Poses, against the formulas of the glTF 2.0 specification.
#include <fmt/format.h>

#include <numbers>

#include "engine/formats/save.h"
#include "engine/scene/measures.h"
#include "tests/formats/gltf_file.h"

namespace gnomon::test {
namespace {

constexpr LoadOptions animated{Instancing::automatic, true};
constexpr double pi = std::numbers::pi;

/// The corner of the only triangle that an instance has.
dvec3 corner_at(Scene scene, std::optional<Playhead> playhead, int corner, uint32_t instance = 0) {
    scene.playhead = playhead;
    const uint32_t triangle = scene.geometry->meshes.at(scene.geometry->instances.at(instance).mesh).first_triangle;
    return corners_of(scene, Pose(scene), triangle, instance).at(corner);
}

class Poses : public Gltf {
protected:
    /// A clip with one channel.
    std::string clip(const std::string& path, const std::string& interpolation, const std::vector<float>& times,
                     const std::vector<float>& values, int node = 0, const std::string& name = "") {
        const size_t width = path == "weights" ? 1 : path == "rotation" ? 4 : 3;
        const size_t input = add_floats("SCALAR", times.size(), times);
        const size_t output =
            add_floats(width == 1 ? "SCALAR" : fmt::format("VEC{}", width), values.size() / width, values);
        return fmt::format(R"({{"name": "{}", "channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}],
            "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}})",
                           name, node, path, input, output, interpolation);
    }

    Scene open_with(const std::string& clips) {
        root["animations"] = "[" + clips + "]";
        return load_scene(folder.write("model.glb", glb()), {}, animated);
    }
};

TEST_F(Poses, StepsHoldLinesRunAndTheEndsClamp) {
    const std::vector<float> times{0.1F, 1.1F, 3.1F};
    const std::vector<float> places{1, 0, 0, 5, 0, 0, 5, 8, 0};
    const std::string steps = clip("translation", "STEP", times, places);
    const Scene scene = open_with(steps + "," + clip("translation", "LINEAR", times, places, 0, "Walk"));
    EXPECT_THAT(corner_at(scene, {}, 0), near(0, 0, 0));
    EXPECT_THAT(corner_at(scene, Playhead{0, 1.09}, 0), near(1, 0, 0));
    EXPECT_THAT(corner_at(scene, Playhead{0, 1.1}, 0), near(5, 0, 0));
    EXPECT_THAT(corner_at(scene, Playhead{1, 0}, 0), near(1, 0, 0));
    EXPECT_THAT(corner_at(scene, Playhead{1, 0.35}, 0), near(2, 0, 0));
    EXPECT_THAT(corner_at(scene, Playhead{1, 2.6}, 0), near(5, 6, 0));
    EXPECT_THAT(corner_at(scene, Playhead{1, 99}, 0), near(5, 8, 0));
    EXPECT_NEAR(scene.geometry->clips[1].seconds, 3.1, 1e-6);
    EXPECT_EQ(find_clip(*scene.geometry, "walk"), 1);
    EXPECT_EQ(find_clip(*scene.geometry, "0"), 0);
    EXPECT_THAT(error_of([&] { find_clip(*scene.geometry, "Run"); }), HasSubstr(R"(0 "Animation 0", 1 "Walk")"));
}

TEST_F(Poses, ARotationTakesTheShorterArcAtAnEvenPace) {
    // 120 degrees about Z, as the negated quaternion.
    const Scene scene = open_with(clip("rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0, -std::sqrt(0.75F), -0.5F}));
    EXPECT_THAT(corner_at(scene, Playhead{0, 0.25}, 1), near(2 * std::cos(pi / 6), 2 * std::sin(pi / 6), 0));
}

TEST_F(Poses, ACubicIsHermitesWithTangentsScaledByTheSpan) {
    const std::string moves =
        clip("translation", "CUBICSPLINE", {1, 3}, {9, 9, 9, 1, 0, 0, 2, 0, 0, -3, 0, 0, 4, 0, 0, 9, 9, 9});
    const std::string turns = clip("rotation", "CUBICSPLINE", {0, 1},
                                   {0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0});
    const Scene scene = open_with(moves + "," + turns);
    const double t = 0.3;
    const double start = 2 * t * t * t - 3 * t * t + 1;
    const double end = -2 * t * t * t + 3 * t * t;
    const double x = start * 1 + 2 * (t * t * t - 2 * t * t + t) * 2 + end * 4 + 2 * (t * t * t - t * t) * -3;
    EXPECT_THAT(corner_at(scene, Playhead{0, 1.6}, 0), near(x, 0, 0));
    EXPECT_THAT(corner_at(scene, Playhead{0, 3}, 0), near(4, 0, 0));
    const double angle = 2 * std::atan2(end, start);
    EXPECT_THAT(corner_at(scene, Playhead{1, t}, 1), near(2 * std::cos(angle), 2 * std::sin(angle), 0));
}

TEST_F(Poses, ChildrenInstancesLightsAndTheCameraGoWithTheirParent) {
    const size_t shifts = add_floats("VEC3", 2, {0, 0, 0, 0, 0, 1});
    root["cameras"] = R"([{"perspective": {"yfov": 1}}])";
    root["extensions"] = R"({"KHR_lights_punctual": {"lights": [{"type": "point"}]}})";
    root["nodes"] = fmt::format(
        R"([{{"translation": [10, 0, 0], "children": [1]}}, {{"translation": [0, 1, 0], "children": [2, 3]}},
        {{"translation": [1, 0, 0], "mesh": 0, "extensions": {{"EXT_mesh_gpu_instancing": {{"attributes": {{"TRANSLATION": {}}}}}}}}},
        {{"translation": [0, 0, 5], "camera": 0, "extensions": {{"KHR_lights_punctual": {{"light": 0}}}}}}])",
        shifts);
    const Scene scene = open_with(clip("scale", "LINEAR", {0, 1}, {1, 1, 1, 3, 3, 3}, 1));
    EXPECT_THAT(corner_at(scene, Playhead{0, 0.5}, 1, 1), near(10 + 2 * (1 + 2), 1, 2));
    Camera camera = scene.stated->camera.value();
    std::vector<Light> lights = scene.stated->lights.value();
    move_attached_nodes(scene, {}, Playhead{0, 0.5}, camera, lights);
    move_attached_nodes(scene, Playhead{0, 0.5}, Playhead{0, 1}, camera, lights);
    EXPECT_THAT(camera.eye, near(10, 1, 15));
    EXPECT_THAT(lights[0].position, near(10, 1, 15));
    camera.eye.x = 0;
    move_attached_nodes(scene, Playhead{0, 1}, {}, camera, lights);
    EXPECT_THAT(camera.eye, near(0, 1, 15));
}

TEST_F(Poses, MorphsComeBeforeTheSkinWhichIgnoresItsOwnNode) {
    const size_t joints =
        add_accessor(fmt::format(R"("bufferView": {}, "componentType": 5121, "type": "VEC4", "count": 3)",
                                 add_view(packed<uint8_t>({0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0}))));
    const size_t weights = add_floats("VEC4", 3, {1, 0, 0, 0, 0.25F, 0.75F, 0, 0, 1, 0, 0, 0});
    const size_t target = add_floats("VEC3", 3, {0, 0, 0, 4, 0, 0, 0, 0, 0});
    const size_t binds = add_floats(
        "MAT4", 2, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
    set_primitive(
        fmt::format(
            R"("attributes": {{"POSITION": 0, "JOINTS_0": {}, "WEIGHTS_0": {}}}, "targets": [{{"POSITION": {}}}])",
            joints, weights, target),
        R"(, "weights": [0.25])");
    root["nodes"] =
        R"([{"mesh": 0, "skin": 0, "translation": [0, 0, 99]}, {"children": [2]}, {"translation": [1, 0, 0]}])";
    root["skins"] = fmt::format(R"([{{"joints": [1, 2], "inverseBindMatrices": {}}}])", binds);
    const std::string bends =
        clip("rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 0, std::sqrt(0.5F), std::sqrt(0.5F)}, 2);
    Scene scene = open_with(bends + "," + clip("weights", "LINEAR", {0, 1}, {0, 1}));
    EXPECT_THAT(corner_at(scene, {}, 1), near(3, 0, 0));
    EXPECT_THAT(corner_of(open(), 0, 1), near(3, 0, 0));
    EXPECT_THAT(corner_at(scene, Playhead{0, 1}, 1), near(0.25 * 3 + 0.75 * 1, 0.75 * 2, 0));
    EXPECT_THAT(corner_at(scene, Playhead{0, 1}, 2), near(-2, -1, 0));
    scene.playhead = {1, 0.5};
    EXPECT_THAT(bounds_in(scene, Pose(scene)).max, near(4, 3, 0));
    EXPECT_NEAR(area_in(*scene.geometry, Pose(scene), scene.objects), 6, 1e-6);
}

TEST_F(Poses, WhatHasNoAreaUntilAClipPlaysIsKept) {
    const size_t point = add_floats("VEC3", 3, std::vector<float>(9));
    root["meshes"] =
        fmt::format(R"([{{"primitives": [{{"attributes": {{"POSITION": {}}}, "targets": [{{"POSITION": 0}}]}}]}},
        {{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}])",
                    point);
    root["nodes"] = R"([{"mesh": 0}, {"mesh": 1, "scale": [0, 0, 0]}])";
    const std::string opens = clip("weights", "LINEAR", {0, 1}, {0, 1});
    const Scene scene = open_with(opens + "," + clip("scale", "LINEAR", {0, 1}, {0, 0, 0, 2, 2, 2}, 1));
    EXPECT_THAT(corner_at(scene, Playhead{0, 1}, 2, 0), near(0, 3, 0));
    EXPECT_THAT(corner_at(scene, Playhead{1, 1}, 2, 1), near(0, 6, 0));
}

TEST_F(Poses, AModelThatGrowsFromNothingOpensWithoutAPose) {
    root["nodes"] = R"([{"children": [1], "scale": [0, 0, 0]}, {"name": "Grows", "mesh": 0}])";
    open_with(clip("scale", "LINEAR", {0, 1}, {0, 0, 0, 2, 2, 2}));
    const Scene scene = load_scene(folder / "model.glb");
    EXPECT_THAT(object_names(scene), ElementsAre("Grows"));
    EXPECT_THAT(corner_at(scene, {}, 2), near(0, 0, 0));
    EXPECT_THAT(corner_at(scene, Playhead{0, 1}, 2), near(0, 6, 0));
}

TEST_F(Poses, ABrokenClipIsLeftOutAndTheModelOpens) {
    const std::string falls = clip("translation", "LINEAR", {1, 0}, {0, 0, 0, 1, 1, 1});
    const std::string lacks = clip("translation", "CUBICSPLINE", {0, 1}, {0, 0, 0, 1, 1, 1});
    const Scene scene = open_with(falls + "," + lacks + "," + clip("scale", "STEP", {0}, {2, 2, 2}, 0, "Sound"));
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("animations[0].samplers[0].input: its times fall"),
                                            HasSubstr("2 values for 2 keys")));
    ASSERT_EQ(scene.geometry->clips.size(), 1);
    EXPECT_THAT(corner_at(scene, Playhead{0, 0}, 1), near(4, 0, 0));
}

TEST_F(Poses, ASceneFilePlacesAPoseAndKeepsIt) {
    open_with(clip("translation", "LINEAR", {0, 2}, {0, 0, 0, 4, 0, 0}, 0, R"(A \"walk\")"));
    const std::string models = "[[model]]\nfile = 'model.glb'\nscale = 2\nscatter = [{}, { rotate = [0, 0, 90] }]\n";
    Scene scene = load("posed.toml", "animation = { clip = 'a \"walk\"', at = 0.5 }\n" + models);
    save_scene(folder / "saved.toml", scene);
    scene = load_scene(folder / "saved.toml");
    EXPECT_EQ(scene.playhead, (Playhead{0, 0.5}));
    EXPECT_THAT(corner_at(scene, scene.playhead, 0, 0), near(2, 0, 0));
    EXPECT_THAT(corner_at(scene, scene.playhead, 0, 1), near(0, 2, 0));
    EXPECT_THAT(load("other.toml", "animation = { clip = 3 }\n" + models).warnings,
                ElementsAre(HasSubstr("line 1: there is no clip")));
}

TEST_F(Poses, AssimpsBonesAndKeysPlay) {
    const std::filesystem::path file = folder.write("arm.x", R"(xof 0303txt 0032
AnimTicksPerSecond { 10; }
Frame Root { Frame Bone { FrameTransformMatrix { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1;; } }
 Frame Arm { Mesh { 3; 0;0;0;, 2;0;0;, 0;3;0;; 1; 3;0, 1, 2;;
  SkinWeights { "Bone"; 1; 1; 1.0; 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1;; } } } }
AnimationSet Lift { Animation { { Bone } AnimationKey { 2; 2; 0;3;1, 0, 0;;, 20;3;1, 4, 0;;; } } }
)");
    Scene scene = load_scene(file, {}, animated);
    ASSERT_EQ(scene.geometry->clips.size(), 1);
    EXPECT_EQ(scene.geometry->clips[0].name, "Lift");
    EXPECT_EQ(scene.geometry->clips[0].seconds, 2);
    EXPECT_EQ(bounds_of(scene), bounds_of(load_scene(file)));
    scene.playhead = {0, 0.5};
    const std::array<dvec3, 3> corners = corners_of(scene, Pose(scene), 0, 0);
    EXPECT_THAT(corners, testing::UnorderedElementsAre(near(0, 0, 0), near(2, 1, 0), near(0, 3, 0)));
}

}  // namespace
}  // namespace gnomon::test
