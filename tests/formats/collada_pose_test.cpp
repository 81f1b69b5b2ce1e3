// COLLADA's skins and morph targets at rest, against the formulas of its specification.
#include <fmt/format.h>

#include "tests/formats/posed_corners.h"

namespace gnomon::test {
namespace {

class ColladaAtRest : public Loading {
protected:
    static std::string source(const std::string& id, const std::string& kind, const std::string& values, int count,
                              int stride, const std::string& params) {
        return fmt::format(R"(<source id="{0}"><{1}_array id="{0}-array" count="{3}">{2}</{1}_array><technique_common>
<accessor source="#{0}-array" count="{4}" stride="{5}">{6}</accessor></technique_common></source>)",
                           id, kind, values, count * stride, count, stride, params);
    }

    static std::string triangle(const std::string& id, const std::string& points) {
        const std::string params =
            R"(<param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>)";
        return fmt::format(R"(<geometry id="{0}" name="{0}"><mesh>{1}<vertices id="{0}-corners">
<input semantic="POSITION" source="#{0}-points"/></vertices><triangles count="1">
<input semantic="VERTEX" source="#{0}-corners" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>)",
                           id, source(id + "-points", "float", points, 3, 3, params));
    }

    Scene open(const std::string& geometries, const std::string& controller, const std::string& nodes = "") const {
        return load("a.dae", fmt::format(R"(<?xml version="1.0"?><COLLADA version="1.4.1">
<library_geometries>{}</library_geometries><library_controllers><controller id="controller">{}</controller>
</library_controllers><library_visual_scenes><visual_scene id="scene">{}<node id="figure" name="Figure">
<instance_controller url="#controller"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>)",
                                         geometries, controller, nodes));
    }

    /// A morph of the geometry "base" toward "first" and "second".
    std::string morph(const std::string& method, const std::string& weights) const {
        return fmt::format(
            R"(<morph source="#base" method="{}">{}{}<targets><input semantic="MORPH_TARGET" source="#targets"/>
<input semantic="MORPH_WEIGHT" source="#weights"/></targets></morph>)",
            method, source("targets", "IDREF", "first second", 2, 1, R"(<param name="IDREF" type="IDREF"/>)"),
            source("weights", "float", weights, 2, 1, weight_param));
    }

    const std::string weight_param = R"(<param name="WEIGHT" type="float"/>)";
    const std::string base = triangle("base", "0 0 0 2 0 0 0 3 0");
};

TEST_F(ColladaAtRest, ASkinFollowsItsJoints) {
    const std::string skin = fmt::format(
        R"(<skin source="#base"><bind_shape_matrix>1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 1</bind_shape_matrix>{}{}{}
<joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
<vertex_weights count="3"><input semantic="JOINT" source="#joints" offset="0"/>
<input semantic="WEIGHT" source="#weights" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights></skin>)",
        source("joints", "Name", "Bone", 1, 1, R"(<param name="JOINT" type="name"/>)"),
        source("binds", "float", "1 0 0 -1 0 1 0 0 0 0 1 0 0 0 0 1", 1, 16,
               R"(<param name="TRANSFORM" type="float4x4"/>)"),
        source("weights", "float", "1", 1, 1, weight_param));
    const std::string bone =
        R"(<node id="bone" name="Bone" sid="Bone" type="JOINT"><translate>5 0 0</translate><rotate>0 0 1 90</rotate></node>)";
    EXPECT_THAT(posed_corners(open(base, skin, bone)), are_points({{5, -1, 1}, {5, 1, 1}, {2, -1, 1}}));

    const Scene twins = open(base, skin, R"(<node id="other" name="Bone"/>)" + bone);
    EXPECT_THAT(twins.warnings, ElementsAre(HasSubstr(R"(the skin of "Figure" is not applied)")));
    EXPECT_THAT(posed_corners(twins), are_points({{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}));
}

TEST_F(ColladaAtRest, MorphTargetsHaveTheirWeights) {
    const std::string all = base + triangle("first", "0 0 4 2 0 0 0 3 0") + triangle("second", "0 0 0 6 0 0 0 3 0");
    EXPECT_THAT(posed_corners(open(all, morph("NORMALIZED", "0 0"))), are_points({{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}));
    EXPECT_THAT(posed_corners(open(all, morph("NORMALIZED", "1 0.25"))), are_points({{0, 0, 4}, {3, 0, 0}, {0, 3, 0}}));
    EXPECT_THAT(posed_corners(open(all, morph("RELATIVE", "0.5 0"))), are_points({{0, 0, 2}, {3, 0, 0}, {0, 4.5, 0}}));
}

TEST_F(ColladaAtRest, AMorphTargetOfAnotherSizeIsRefused) {
    EXPECT_THAT(
        error_of([&] { open(base + triangle("first", "0 0 4"), morph("NORMALIZED", "1 0")); }),
        AllOf(HasSubstr("a.dae"), HasSubstr(R"(the morph target "first" has 3 coordinates, and its mesh has 9)")));
}

}  // namespace
}  // namespace gnomon::test
