#include <fmt/format.h>

#include <numbers>
#include <random>

#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

using Obj = Loading;

/// Of a right triangle with legs 2 and 3.
const std::string obj_corners = "v 0 0 0\nv 2 0 0\nv 0 3 0\n";

TEST_F(Obj, ReadsEveryWayOfWritingOneTriangle) {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : obj_corners + "f 1 2 3") utf16 += std::string{letter, '\0'};
    for (const std::string& text : std::vector<std::string>{
             "\xEF\xBB\xBF" + obj_corners + "f 1 2 3\n",
             utf16,
             "v 0 0 0\r\nv 2 0 0\r\nv 0 3 0\r\nf 1 2 3\r\n",
             "v 0 0 0\rv 2 0 0\rv 0 3 0\rf 1 2 3\r",
             "  v\t0 0\t\t0 \n\n\tV 2  0 0\nv 0\xC2\xA0 3 0\nF 1\t2 3",
             "v 0 0 \\\n0\nv 2\\\r\n0 0\nv 0 3 0\nf 1 \\ \n 2 3",
             "# from C:\\models\\\nv 0 0 0 # first\nv 2 0 0#second\nv 0 3 0\nf 1 2 3 # 4\n",
             "v -0 +0. .0\nv +2.E0 0e-400 0.0f\nv 0x0p0 .3D+01 -0.\nf 1 2 +3",
             "v 0,0 0,0 0,0\nv 0,2e1 0 0\nv 0, 3.0, 0\nf 1 2 3",
             "v 0 0 0 1\nv 2 0 0 1\nv 0 3 0 1\nf 1 2 3",
             "v 9 9 9\n" + obj_corners + "f -3 -2 -1\nv 8 8 8",
             "f 1 2 3\n" + obj_corners,
             obj_corners + "vt 0\nvn 0 0 1\nf 1/1 2//1 3/1/1",
             obj_corners + "f 1// 2/ 3/0/0",
         }) {
        const Scene scene = load("Ünï.OBJ", text);
        EXPECT_EQ(scene.geometry->triangles.size(), 1) << text;
        EXPECT_EQ(area_vector(scene), dvec3(0, 0, 3)) << text;
        EXPECT_THAT(scene.warnings, IsEmpty()) << text;
    }
}

TEST_F(Obj, ErrorsGiveTheLineAndTheCause) {
    for (const auto& [last_line, cause] : std::vector<std::pair<std::string, std::string>>{
             {"f 1 2 4", "index 4 is out of range"},
             {"f 1 2 4294967297", "out of range"},
             {"f 0 1 2", "counts vertices from 1"},
             {"f -1 -2 -4", "index -4"},
             {"f 1 2 3.5", "\".5\""},
             {"f 1 2", "cut short"},
             {"v 1 2", "cut short"},
             {"v 1,2,3", "\"1,2,3\""},
             {"v 1 two 3", "\"two\""},
             {"v 1 2 3.1+f2", "\"3.1+f2\""},
             {"v1 2 3", "space"},
         }) {
        EXPECT_THAT(refusal("a.obj", obj_corners + "f 1 2 3\r\n" + last_line),
                    AllOf(HasSubstr("line 5"), HasSubstr(cause)));
    }
    EXPECT_THAT(refusal("a.obj", obj_corners + "vt 0 0\nf 1/1 2/2 3/1"), HasSubstr("1 texture coordinates"));
    EXPECT_THAT(refusal("a.obj", obj_corners), HasSubstr("point cloud"));
}

TEST_F(Obj, AnyStarShapedFaceKeepsItsAreaAndWinding) {
    std::mt19937 random(1);
    for (int count = 4; count < 60; ++count) {
        const double step = 2 * std::numbers::pi / count;
        std::vector<double> radii(count);
        for (double& radius : radii) radius = std::uniform_real_distribution(0.2, 2.0)(random);
        std::string text;
        std::string face = "f";
        double area = 0;
        for (int at = 0; at < count; ++at) {
            text += fmt::format("v {} 1 {}\n", radii[at] * std::cos(at * step), radii[at] * std::sin(at * step));
            face += fmt::format(" {}", at + 1);
            area += radii[at] * radii[(at + 1) % count] * std::sin(step) / 2;
        }
        const Scene scene = load("star.obj", text + face);
        EXPECT_EQ(scene.geometry->triangles.size(), count - 2);
        EXPECT_NEAR(area_of(scene), area, 1e-5);
        EXPECT_THAT(area_vector(scene), near(0, -area, 0, 1e-5));
    }
}

TEST_F(Obj, AFaceMayRepeatCornersAndHaveAHole) {
    const std::string squares = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nv 1 1 0\nv 1 3 0\nv 3 3 0\nv 3 1 0\n";
    EXPECT_EQ(area_of(load("a.obj", squares + "f 1 2 3 4 1 5 6 7 8 5")), 16 - 4);
    EXPECT_EQ(area_of(load("a.obj", squares + "f 1 2 2 3 4 1")), 16);
    EXPECT_EQ(area_of(load("a.obj", squares + "f 2 5 5 4 1")), 4);
}

TEST_F(Obj, PointsAndLinesAreLeftOutWithAWarning) {
    const Scene scene = load("a.obj", obj_corners + "l 1 2 3\np 1\nf 1 2 3");
    EXPECT_EQ(scene.geometry->triangles.size(), 1);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("points and lines")));
}

TEST_F(Obj, CornersKeepTheirOwnUvsAndNormals) {
    const Scene scene =
        load("a.obj", obj_corners + "vt .5 .25\nvt 1 1\nvn 0 0 5\nvn 0 1 0\nf 1/1/1 2/1/1 3/1/1\nf 1/2/2 3/1/1 2/1/1");
    EXPECT_EQ(uv_of(scene, 0, 0), vec2(0.5, 0.75));
    EXPECT_EQ(uv_of(scene, 1, 0), vec2(1, 0));
    EXPECT_EQ(normal_of(scene, 0, 0), vec3(0, 0, 1));
    EXPECT_EQ(normal_of(scene, 1, 0), vec3(0, 1, 0));
    EXPECT_EQ(scene.geometry->positions.size(), 4);
}

TEST_F(Obj, VertexColoursAreSrgbOnEitherScale) {
    for (const std::string color : {"1 0.50196078 0", "255 128 0"}) {
        const Scene scene = load("a.obj", "v 0 0 0\nv 2 0 0 " + color + "\nv 0 3 0\nf 1 2 3");
        EXPECT_THAT(color_of(scene, 0, 1), near(1, 0.2158605, 0));
        EXPECT_EQ(color_of(scene, 0, 2), vec3(1));
        EXPECT_EQ(material_of(scene, 0).color, vec3(1));
    }
}

TEST_F(Obj, SmoothingGroupsOverrideTheCreaseAngle) {
    const auto fold = [&](const char* first, const char* second) {
        return load("a.obj", fmt::format("{}v 0 0 1\n{}\nf 1 2 3\n{}\nf 2 1 4", obj_corners, first, second));
    };
    EXPECT_THAT(normal_of(fold("s 1", ""), 0, 0), near(0, std::sqrt(0.5), std::sqrt(0.5)));
    EXPECT_EQ(normal_of(fold("s 1", "s 2"), 0, 0), vec3(0, 0, 1));
    EXPECT_EQ(normal_of(fold("", ""), 0, 0), vec3(0, 0, 1));
    EXPECT_EQ(normal_of(fold("s 1", "s off"), 1, 0), vec3(0));
    EXPECT_THAT(fold("s 0", "").geometry->normals, IsEmpty());
}

TEST_F(Obj, ObjectsAreNamedByOOrElseByGOrElseByTheFile) {
    const auto names = [&](const std::string& text) { return object_names(load("hut.obj", obj_corners + text)); };
    EXPECT_THAT(names("o Door #2\ng wood\nf 1 2 3\ng iron\nf 1 2 3\no Caf\xE9 # note\nf 1 2 3\no unused"),
                ElementsAre("Door #2", "Café"));
    EXPECT_THAT(names("o all\ng roof\nf 1 2 3\ng wall\nf 1 2 3\ng roof\nf 1 2 3"), ElementsAre("roof", "wall"));
    EXPECT_THAT(names("f 1 2 3"), ElementsAre("hut"));
}

TEST_F(Obj, AnExponentsSignMayStandBeforeItsLetter) {
    EXPECT_THAT(corner_of(load("a.obj", "v 3.1+e2 -5-E1 1e+1\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), 0, 0),
                near(310, -0.5, 10));
}

}  // namespace
}  // namespace gnomon::test
