// FBX's poses, against the formulas in the manual of Autodesk's FBX SDK and against values worked out by hand.
#include <glm/gtc/matrix_transform.hpp>
#include <random>

#include "engine/formats/fbx/deformers.h"
#include "engine/support/error.h"
#include "tests/formats/fbx_file.h"
#include "tests/formats/posed_corners.h"

namespace gnomon::test {
namespace {

dmat4 shifted(const dvec3& by) {
    return glm::translate(dmat4(1), by);
}

dmat4 scaled(const dvec3& by) {
    return glm::scale(dmat4(1), by);
}

/// `order` names the axes from the first rotation to the last.
dmat4 euler(const dvec3& degrees, std::string_view order = "XYZ") {
    const auto about = [&](char axis) {
        return glm::rotate(dmat4(1), glm::radians(degrees[axis - 'X']), dmat3(1)[axis - 'X']);
    };
    return about(order[2]) * about(order[1]) * about(order[0]);
}

/// The parameter is the form and the version of the file.
class Fbx : public Loading, public testing::WithParamInterface<std::pair<Form, int32_t>> {
protected:
    std::string bytes() const { return file.bytes(GetParam().first, GetParam().second); }
    Scene open(bool animates = true) const {
        return load_scene(folder.write("rig.fbx", bytes()), {}, {Instancing::bake, animates});
    }

    /// Adds a node that shows the triangle.
    int64_t triangle_node(int64_t parent = 0, const FbxProperties& properties = {}) {
        const int64_t node = file.node(parent, properties);
        geometry = file.geometry(node, triangle);
        return node;
    }

    testing::Matcher<std::vector<dvec3>> is_triangle_at(const dmat4& matrix) const {
        std::vector<dvec3> points;
        for (const dvec3& point : triangle) points.emplace_back(matrix * dvec4(point, 1));
        return are_points(points, 1e-4);
    }

    /// Both with and without the clips, which take different routes.
    void expect_at_rest(const testing::Matcher<std::vector<dvec3>>& matcher) const {
        EXPECT_THAT(posed_corners(open(false)), matcher);
        EXPECT_THAT(posed_corners(open(true)), matcher);
    }

    /// Animates a property linearly over one second.
    void slide(int64_t layer, int64_t node, const std::string& property, const vec3& from, const vec3& to) {
        const auto keys = [&](int axis) { return std::vector<FbxKey>{{0, from[axis]}, {1, to[axis]}}; };
        file.animate(layer, node, property, {{"X", keys(0)}, {"Y", keys(1)}, {"Z", keys(2)}});
    }

    /// The values of a curve at these times, in a clip of 10 seconds.
    std::vector<double> values_of(const std::vector<FbxKey>& keys, const std::vector<double>& times,
                                  const std::vector<FbxRecord>& more = {}) {
        file = {};
        file.animate(file.clip("Clip", {{"LocalStop", 10 * FbxFile::second}}), triangle_node(), "Lcl Translation",
                     {{"X", keys}}, more);
        const Scene scene = open();
        std::vector<double> values;
        for (const double time : times) values.push_back(posed_corners(scene, time).at(0).x - triangle[0].x);
        return values;
    }

    static auto are(const std::vector<double>& values) { return testing::Pointwise(testing::DoubleNear(1e-5), values); }

    FbxFile file;
    int64_t geometry = 0;
    const std::vector<dvec3> triangle{{1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
};

INSTANTIATE_TEST_SUITE_P(Forms, Fbx,
                         testing::Values(std::pair(Form::text, 7400), std::pair(Form::binary, 7400),
                                         std::pair(Form::binary, 7500)),
                         [](const auto& each) {
                             return (each.param.first == Form::text ? "Text" : "Binary") +
                                    std::to_string(each.param.second);
                         });

TEST_P(Fbx, EveryPartOfANodesTransformAppliesOnceInEveryRotationOrder) {
    const std::map<std::string, dvec3> rest{
        {"Lcl Translation", {1, 2, 3}}, {"RotationOffset", {-1, 0.5, 2}}, {"RotationPivot", {3, -2, 1}},
        {"PreRotation", {10, 50, 90}},  {"Lcl Rotation", {25, -40, 70}},  {"PostRotation", {-30, 15, 60}},
        {"ScalingOffset", {2, 1, -1}},  {"ScalingPivot", {0.5, -3, 2}},   {"Lcl Scaling", {2, 0.5, -1.5}}};
    const std::array<std::string_view, 6> orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    for (int32_t order = 0; order < 6; ++order) {
        SCOPED_TRACE(orders.at(order));
        file = {};
        FbxProperties properties(rest.begin(), rest.end());
        properties.insert({{"RotationActive", 1},
                           {"RotationOrder", order},
                           {"GeometricTranslation", dvec3(1, -1, 2)},
                           {"GeometricRotation", dvec3(20, 30, 40)},
                           {"GeometricScaling", dvec3(1, 2, 3)}});
        const int64_t node = triangle_node(0, properties);
        const int64_t layer = file.clip("Clip");
        for (const auto& [name, value] : rest) slide(layer, node, name, value, 3.0 * value);
        const auto expected = [&](double factor) {
            const auto of = [&](const char* name) { return factor * rest.at(name); };
            return is_triangle_at(
                shifted(of("Lcl Translation")) * shifted(of("RotationOffset")) * shifted(of("RotationPivot")) *
                euler(of("PreRotation")) * euler(of("Lcl Rotation"), orders.at(order)) *
                glm::inverse(euler(of("PostRotation"))) * shifted(-of("RotationPivot")) * shifted(of("ScalingOffset")) *
                shifted(of("ScalingPivot")) * scaled(of("Lcl Scaling")) * shifted(-of("ScalingPivot")) *
                shifted({1, -1, 2}) * euler({20, 30, 40}) * scaled({1, 2, 3}));
        };
        expect_at_rest(expected(1));
        const Scene scene = open();
        EXPECT_THAT(posed_corners(scene, 0), expected(1));
        EXPECT_THAT(posed_corners(scene, 0.25), expected(1.5));
    }
}

TEST_P(Fbx, AClipThatOnlyRotatesKeepsThePreRotationAndMakesWholeTurns) {
    slide(file.clip("Clip"), triangle_node(0, {{"PreRotation", dvec3(0, 0, 90)}}), "Lcl Rotation", {}, {720, 0, 0});
    const Scene scene = open();
    EXPECT_THAT(posed_corners(scene, 0), are_points({{0, 1, 0}, {-2, 0, 0}, {0, 0, 3}}));
    EXPECT_THAT(posed_corners(scene, 0.125), are_points({{0, 1, 0}, {0, 0, 2}, {3, 0, 0}}));
}

TEST_P(Fbx, ATemplateGivesDefaultsAndAnInactiveRotationSpaceIsIgnored) {
    file.node_template = {{"RotationActive", 0}, {"Lcl Translation", dvec3(5, 0, 0)}};
    triangle_node(0, {{"PreRotation", dvec3(0, 0, 90)}, {"RotationOrder", 5}, {"Lcl Rotation", dvec3(10, 20, 30)}});
    expect_at_rest(is_triangle_at(shifted({5, 0, 0}) * euler({10, 20, 30})));
}

TEST_P(Fbx, AChildDoesNotInheritAGeometricTransform) {
    triangle_node(file.node(0, {{"GeometricTranslation", dvec3(9)}, {"Lcl Translation", dvec3(0, 1, 0)}}));
    expect_at_rest(is_triangle_at(shifted({0, 1, 0})));
}

TEST_P(Fbx, EachInheritTypeAppliesTheParentsScaleInItsOwnWay) {
    const dvec3 parent_angles(10, 20, 30);
    const dvec3 angles(40, -50, 60);
    for (int32_t type = 0; type < 3; ++type) {
        SCOPED_TRACE(type);
        file = {};
        const int64_t top = file.node(0, {{"Lcl Scaling", dvec3(2)}});
        const int64_t parent =
            file.node(top, {{"InheritType", 0}, {"Lcl Rotation", parent_angles}, {"Lcl Scaling", dvec3(1, 2, 3)}});
        triangle_node(parent, {{"InheritType", type},
                               {"Lcl Translation", dvec3(1, 1, 1)},
                               {"Lcl Rotation", angles},
                               {"Lcl Scaling", dvec3(3, 1, 2)}});
        slide(file.clip("Clip"), parent, "Lcl Scaling", {1, 2, 3}, {5, 0, 1});
        const auto expected = [&](const dvec3& scale) {
            const std::array<dmat4, 3> middles{euler(angles) * scaled(2.0 * scale), scaled(2.0 * scale) * euler(angles),
                                               euler(angles) * scaled(dvec3(2))};
            return is_triangle_at(euler(parent_angles) * shifted(2.0 * scale) * middles.at(type) * scaled({3, 1, 2}));
        };
        expect_at_rest(expected({1, 2, 3}));
        EXPECT_THAT(posed_corners(open(), 0.5), expected({3, 1, 2}));
    }
}

TEST_P(Fbx, ScaleCompensationHoldsAlongAChainAndUnderAScaleOfZero) {
    const FbxProperties joint{{"InheritType", 2}, {"Lcl Translation", dvec3(1, 0, 0)}, {"Lcl Scaling", dvec3(3)}};
    triangle_node(file.node(file.node(file.node(0, {{"Lcl Scaling", dvec3(0)}}), joint), joint), joint);
    expect_at_rest(is_triangle_at(shifted({6, 0, 0}) * scaled(dvec3(3))));
}

TEST_P(Fbx, EachKeyHasItsOwnInterpolation) {
    EXPECT_THAT(
        values_of(
            {{0.1, 1, FbxKey::constant}, {1.1, 5, FbxKey::constant}, {2, 7}, {4, 3, FbxKey::constant_next}, {5, 9}},
            {0, 1.09, 1.1, 1.9, 2.5, 4, 4.01, 9}),
        are({1, 1, 5, 5, 6, 3, 9, 9}));
}

TEST_P(Fbx, ACubicKeyIsHermitesCurveOrWithWeightsBeziers) {
    const double t = 0.3;
    const double s = 1 - t;
    const double hermite = s * s * (1 + 2 * t) * 1 + t * s * s * 2 * 2 + t * t * (3 - 2 * t) * 4 - t * t * s * 2 * -3;
    EXPECT_THAT(values_of({{1, 1, FbxKey::user, {2, -3}}, {3, 4}}, {1 + 2 * t}), are({hermite}));
    // The handles reach 0.6 and 0.1 of the way, to (2.2, 3.4) and to (2.8, 4.6).
    const auto weights = std::bit_cast<float>(6000U | 1000U << 16U);
    const dvec2 point = s * s * s * dvec2(1, 1) + 3 * s * s * t * dvec2(2.2, 3.4) + 3 * s * t * t * dvec2(2.8, 4.6) +
                        t * t * t * dvec2(3, 4);
    EXPECT_THAT(values_of({{1, 1, FbxKey::user | FbxKey::weighted, {2, -3, weights}}, {3, 4}}, {point.x}),
                are({point.y}));
}

TEST_P(Fbx, TangentsThatTheFileLeavesOpenFollowTheNeighbouringKeys) {
    // Halfway along a segment, Hermite's curve is above its chord by an eighth of the span times the slopes'
    // difference.
    const auto expect_slopes = [&](int32_t flags, std::array<float, 4> middle, std::array<double, 4> slopes) {
        const auto [first, in, out, last] = slopes;
        EXPECT_THAT(values_of({{0, 0, flags}, {1, 6, flags, middle}, {3, 8, flags}}, {0.5, 2}),
                    are({3 + (first - in) / 8, 7 + 2 * (out - last) / 8}))
            << flags;
    };
    expect_slopes(FbxKey::automatic, {}, {6, 3.5, 3.5, 1});
    expect_slopes(FbxKey::automatic, {100}, {6, 3.5, 1, 1});
    expect_slopes(FbxKey::automatic | FbxKey::time_independent, {}, {6, 8.0 / 3, 8.0 / 3, 1});
    expect_slopes(FbxKey::automatic | FbxKey::clamp_progressive, {}, {0, 3, 3, 0});
    expect_slopes(FbxKey::tcb, {0.5, 0, 0}, {6, 1.75, 1.75, 1});
    expect_slopes(FbxKey::tcb, {0, -1, 0}, {6, 6, 1, 1});
    expect_slopes(FbxKey::tcb, {0, 0, 1}, {6, 6, 6, 1});
}

TEST_P(Fbx, ACurveGoesOnBeyondItsKeysAsItSays) {
    const auto beyond = [&](int32_t type, int32_t repetitions = -1) {
        const std::vector<FbxRecord> rule{{"Type", {type}}, {"Repetition", {repetitions}}};
        return values_of({{4, 1}, {6, 5}}, {1.5, 3.5, 6.5, 8.5},
                         {{"Pre-Extrapolation", {}, rule}, {"Post-Extrapolation", {}, rule}});
    };
    EXPECT_THAT(beyond('C'), are({1, 1, 5, 5}));
    EXPECT_THAT(beyond('K'), are({-4, 0, 6, 10}));
    EXPECT_THAT(beyond('R'), are({4, 4, 2, 2}));
    EXPECT_THAT(beyond('M'), are({4, 2, 4, 2}));
    EXPECT_THAT(beyond('A'), are({-4, 0, 6, 10}));
    EXPECT_THAT(beyond('A', 1), are({-3, 0, 6, 9}));
}

TEST_P(Fbx, AClipPlaysItsOwnSpanAndOneWithoutKeysIsNoClip) {
    const int64_t node = triangle_node(0, {{"Lcl Translation", dvec3(0, 7, 0)}});
    file.clip("Empty");
    const int64_t layer = file.clip("Walk", {{"LocalStart", 2 * FbxFile::second}, {"LocalStop", 5 * FbxFile::second}});
    file.animate(layer, node, "Lcl Translation", {{"X", {{0, 0}, {10, 10}}}});
    const Scene scene = open();
    ASSERT_EQ(scene.geometry->clips.size(), 1);
    EXPECT_EQ(scene.geometry->clips[0].name, "Walk");
    EXPECT_EQ(scene.geometry->clips[0].seconds, 3);
    EXPECT_THAT(posed_corners(scene, 1), is_triangle_at(shifted({3, 7, 0})));
    EXPECT_THAT(posed_corners(scene, 99), is_triangle_at(shifted({5, 7, 0})));
    EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST_P(Fbx, ASkinFollowsItsBonesAtRestAndInAClip) {
    // All nodes have one name. The mesh is split by material, so that its corners are not in the file's order.
    const dmat4 geometric = shifted({0, 0, 1});
    const int64_t mesh = file.node(0, {{"Lcl Translation", dvec3(4, 0, 0)}, {"GeometricTranslation", dvec3(0, 0, 1)}});
    const std::vector<dvec3> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {2, 3, 0}};
    const std::vector<int32_t> polygons{0, 1, ~2, 1, 3, ~2, 2, 3, ~4};
    const int64_t skin = file.add("Deformer", "Skin", file.geometry(mesh, points, polygons, {1, 0, 1}));
    const int64_t hip = file.node(0, {{"PreRotation", dvec3(0, 0, 90)}, {"Lcl Translation", dvec3(0, 5, 0)}});
    const int64_t knee = file.node(hip, {{"Lcl Translation", dvec3(2, 0, 0)}, {"Lcl Rotation", dvec3(30, 0, 0)}});
    const std::array<dmat4, 2> inverse_binds{shifted({4, -1, 0}), euler({0, 45, 0})};
    file.cluster(skin, hip, inverse_binds[0], {0, 1, 2}, {1, 0.25, 0.2});
    file.cluster(skin, knee, inverse_binds[1], {1, 2, 3}, {0.75, 0.2, 1});
    slide(file.clip("Clip"), knee, "Lcl Rotation", {30, 0, 0}, {90, 0, 0});
    const auto expected = [&](double angle) {
        const dmat4 hip_world = shifted({0, 5, 0}) * euler({0, 0, 90});
        const dmat4 a = hip_world * inverse_binds[0];
        const dmat4 b = hip_world * shifted({2, 0, 0}) * euler({angle, 0, 0}) * inverse_binds[1];
        const std::array<dmat4, 5> blends{a, 0.25 * a + 0.75 * b, 0.5 * a + 0.5 * b, b, shifted({4, 0, 0})};
        std::vector<dvec3> corners;
        for (const int32_t index : polygons) {
            const int32_t point = std::max(index, ~index);
            corners.emplace_back(blends.at(point) * geometric * dvec4(points.at(point), 1));
        }
        return are_points(corners);
    };
    expect_at_rest(expected(30));
    EXPECT_THAT(posed_corners(open(), 0.5), expected(60));
}

TEST_P(Fbx, AMirroredSkinKeepsItsFrontAndAnInstanceOfItKeepsItsPlace) {
    triangle_node();
    file.connect(geometry, file.node(0, {{"Lcl Translation", dvec3(0, 0, 9)}}));
    file.cluster(file.add("Deformer", "Skin", geometry), file.node(0, {{"Lcl Scaling", dvec3(-1, 1, 1)}}), dmat4(1),
                 {0, 1, 2}, {1, 1, 1});
    expect_at_rest(are_points({{-1, 0, 0}, {0, 2, 0}, {0, 0, 3}, {-1, 0, 9}, {0, 2, 9}, {0, 0, 12}}));
    EXPECT_THAT(area_vector(open(false)), near(-6, 3, 2));
}

TEST_P(Fbx, BlendShapesHaveTheirPercentagesAtRestAndComeBeforeTheSkin) {
    triangle_node();
    file.shape(file.blend_channel(geometry, 100), {1}, {{0, 2, 0}});
    file.shape(file.blend_channel(geometry, 0), {1}, {{9, 9, 9}});
    const int64_t animated_channel = file.blend_channel(geometry, 25);
    file.shape(animated_channel, {0, 2}, {{4, 0, 0}, {0, 0, -4}});
    file.animate(file.clip("Clip"), animated_channel, "DeformPercent", {{"DeformPercent", {{0, 0}, {1, 100}}}});
    expect_at_rest(are_points({{2, 0, 0}, {0, 4, 0}, {0, 0, 2}}));
    EXPECT_THAT(posed_corners(open(), 0.5), are_points({{3, 0, 0}, {0, 4, 0}, {0, 0, 1}}));
    file.cluster(file.add("Deformer", "Skin", geometry), file.node(0, {{"Lcl Scaling", dvec3(2)}}), dmat4(1), {0, 1, 2},
                 {1, 1, 1});
    expect_at_rest(are_points({{4, 0, 0}, {0, 8, 0}, {0, 0, 4}}));
    EXPECT_THAT(posed_corners(open(), 0.5), are_points({{6, 0, 0}, {0, 8, 0}, {0, 0, 2}}));
}

TEST_P(Fbx, ABlendChannelPassesThroughItsInBetweenShapes) {
    triangle_node();
    const int64_t channel = file.blend_channel(geometry, 40, {40, 100});
    file.shape(channel, {0}, {{0, 4, 0}});
    file.shape(channel, {0}, {{6, 0, 0}});
    file.animate(file.clip("Clip"), channel, "DeformPercent", {{"DeformPercent", {{0, -100}, {3, 200}}}});
    const Scene scene = open();
    EXPECT_THAT(posed_corners(scene)[0], near(1, 4, 0));
    EXPECT_THAT(posed_corners(scene, 0.9)[0], near(1, -1, 0));
    EXPECT_THAT(posed_corners(scene, 1.2)[0], near(1, 2, 0));
    EXPECT_THAT(posed_corners(scene, 1.7)[0], near(4, 2, 0));
    EXPECT_THAT(posed_corners(scene, 2.3)[0], near(10, -2, 0));
}

TEST_P(Fbx, BlendersVertexGroupMasksAShape) {
    triangle_node();
    file.shape(file.blend_channel(geometry, 50, {100, 50}), {0, 1}, {{4, 0, 0}, {4, 0, 0}});
    expect_at_rest(are_points({{3, 0, 0}, {1, 2, 0}, {0, 0, 3}}));
}

TEST_P(Fbx, AModelThatGrowsFromNothingOpensWithoutAPose) {
    slide(file.clip("Grow"), triangle_node(0, {{"Lcl Scaling", dvec3(0)}}), "Lcl Scaling", {}, vec3(2));
    EXPECT_THAT(posed_corners(open(false), 1), is_triangle_at(scaled(dvec3(2))));
}

TEST_P(Fbx, AClipThatCannotBePlayedRightIsLeftOutByName) {
    const int64_t node = triangle_node();
    const int64_t stack = file.add("AnimationStack", "", {}, {}, {}, "Layered");
    for (const char* name : {"Base", "Limp"})
        slide(file.add("AnimationLayer", "", stack, {}, {}, name), node, "Lcl Translation", {}, vec3(1));
    slide(file.clip("Squash"), node, "GeometricScaling", vec3(1), vec3(2));
    slide(file.clip("Slerp"), file.node(0, {{"QuaternionInterpolate", 1}}, "Arm"), "Lcl Rotation", {}, vec3(90));
    file.animate(file.clip("Backward"), node, "Lcl Translation", {{"X", {{1, 0}, {0, 1}}}});
    const int64_t sound = file.add("AnimationStack", "", {}, {}, {}, "Sound");
    slide(file.add("AnimationLayer", "", sound), node, "Lcl Translation", {}, {2, 0, 0});
    slide(file.add("AnimationLayer", "", sound, {{"Mute", 1}}), node, "Lcl Translation", {}, vec3(9));
    slide(file.add("AnimationLayer", "", sound), node, "Lcl Translation", {}, {});
    const Scene scene = open();
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr(R"("Layered" is left out: it blends the layer "Limp")"),
                                            HasSubstr(R"("Squash" is left out: it animates the GeometricScaling)"),
                                            HasSubstr(R"("Slerp" is left out: "Arm" interpolates)"),
                                            HasSubstr(R"("Backward" is left out: a curve's times fall)")));
    ASSERT_EQ(scene.geometry->clips.size(), 1);
    EXPECT_THAT(posed_corners(scene, 0.5), is_triangle_at(shifted({1, 0, 0})));
}

TEST_P(Fbx, DualQuaternionSkinsPlayNoClipAndVisibilityKeysGetAWarning) {
    const int64_t node = triangle_node();
    const int64_t layer = file.clip("Blink");
    slide(layer, node, "Lcl Translation", {}, vec3(1));
    file.animate(layer, node, "Visibility", {{"Visibility", {{0, 1}, {1, 0}}}});
    EXPECT_THAT(open().warnings, ElementsAre(HasSubstr(R"("Blink" plays without its visibility keys)")));
    file.add("Deformer", "Skin", geometry, {}, {{"SkinningType", {"DualQuaternion"}}});
    EXPECT_THAT(open(false).warnings, ElementsAre(HasSubstr(R"("Node" uses dual quaternion skinning)")));
    EXPECT_THAT(open().warnings, Contains(HasSubstr(R"("Blink" is left out: "Node" uses dual quaternion skinning)")));
    EXPECT_THAT(open().geometry->clips, IsEmpty());
}

TEST_P(Fbx, ASkinWithTooFewWeightsIsRefused) {
    const int64_t node = triangle_node();
    file.cluster(file.add("Deformer", "Skin", geometry), node, dmat4(1), {0, 1, 2}, {1});
    EXPECT_THAT(refusal("a.fbx", bytes()), HasSubstr("has 1 values for 3 points"));
}

TEST_P(Fbx, AFileThatIsCutShortIsRefused) {
    triangle_node();
    EXPECT_THAT(refusal("a.fbx", bytes().substr(0, bytes().find("Vertices"))), HasSubstr("the file is cut short"));
}

// assimp is left out here, because it does not survive all damage.
TEST_P(Fbx, ADamagedRigIsReadOrRefusedWithoutAFault) {
    const int64_t bone = file.node(triangle_node(), {{"InheritType", 2}, {"RotationOrder", 3}});
    file.cluster(file.add("Deformer", "Skin", geometry), bone, dmat4(1), {0, 2}, {1, 0.5});
    const int64_t channel = file.blend_channel(geometry, 40);
    file.shape(channel, {0}, {{0, 4, 0}});
    const int64_t layer = file.clip("Clip");
    const std::vector<FbxKey> keys{{0, 1, FbxKey::automatic}, {1, 2, FbxKey::user, {1, 2}}, {2, 0, FbxKey::tcb}};
    file.animate(layer, bone, "Lcl Rotation", {{"X", keys}});
    file.animate(layer, channel, "DeformPercent", {{"DeformPercent", keys}});
    const auto pose = [](const std::string& damaged) {
        const fbx::Document document(damaged);
        const std::vector<fbx::Node> nodes = fbx::list_nodes(document);
        Warnings warnings;
        const auto rig =
            std::make_shared<fbx::Rig>(nodes, read_clips(document, unsupported_deformer(document), warnings));
        if (rig->clips().empty()) fail("no clip");
        rig->world_matrices_at(0, 0.5);
        for (const fbx::Object* each : document.all("Geometry")) {
            auto mesh = fbx::DeformerReader(nodes, rig).read(nodes.size() - 1, *each);
            if (mesh) rig->update_weights(0, 0.5, mesh->deformer.target, mesh->deformer.weights);
        }
    };
    const std::string sound = bytes();
    ASSERT_EQ(error_of([&] { pose(sound); }), "no error");
    std::mt19937 random(1);
    int refused = 0;
    for (int round = 0; round < 500; ++round) {
        std::string damaged = sound.substr(0, round % 10 == 0 ? 1 + random() % sound.size() : sound.size());
        for (int change = 0; change < 3; ++change) damaged[random() % damaged.size()] = sound[random() % sound.size()];
        refused += error_of([&] { pose(damaged); }) == "no error" ? 0 : 1;
    }
    EXPECT_THAT(refused, AllOf(testing::Gt(25), testing::Lt(475)));
}

}  // namespace
}  // namespace gnomon::test
