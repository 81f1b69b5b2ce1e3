#include "engine/formats/finish/finish.h"

#include <algorithm>
#include <numbers>
#include <random>

#include "engine/formats/finish/area.h"
#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

/// Every three points are a triangle.
Model soup(std::vector<dvec3> points) {
    Model model;
    for (uint32_t first = 0; first < points.size(); first += 3)
        model.triangles.emplace_back(first, first + 1, first + 2);
    model.positions = std::move(points);
    close_part(model, add_object(model, "soup"), add_material(model, {}));
    return model;
}

/// The side of a prism about the Z axis, with no vertex shared.
Model prism(int sides) {
    std::vector<dvec3> points;
    const auto at = [&](int side, double z) {
        const double angle = 2 * std::numbers::pi * (side % sides) / sides;
        return dvec3(std::cos(angle), std::sin(angle), z);
    };
    for (int side = 0; side < sides; ++side) {
        points.insert(points.end(),
                      {at(side, 0), at(side + 1, 0), at(side + 1, 1), at(side, 0), at(side + 1, 1), at(side, 1)});
    }
    return soup(points);
}

TEST(Finish, TheAreaTestIsExact) {
    std::mt19937_64 random(1);
    const auto whole = [&](uint64_t limit) { return static_cast<double>(random() % limit); };
    for (int round = 0; round < 10'000; ++round) {
        // Whole numbers below 2^53 are exact, and their products are not.
        const dvec3 start(whole(1ULL << 50U), whole(1ULL << 50U), whole(1ULL << 50U));
        const dvec3 step(1 + whole(1U << 30U), 1 + whole(1U << 30U), whole(1U << 30U));
        const dvec3 middle = start + (1 + whole(1U << 20U)) * step;
        const dvec3 end = start - whole(1U << 20U) * step;
        ASSERT_FALSE(has_area(start, middle, end));
        ASSERT_TRUE(has_area(start, middle, end + dvec3(1, 0, 0)));
    }
    EXPECT_TRUE(has_area({0, 0, 0}, {0x1p60, 0x1p60 + 256, 0}, {0x1p60 - 256, 0x1p60, 0}));
}

TEST(Finish, DropsAndCountsOnlyWhatHasNoAreaOrIsNotFinite) {
    const Scene scene = finish(soup({{0, 0, 0},
                                     {9, 9, 9},
                                     {3, 3, 3},
                                     {0, 0, 0},
                                     {1e-30, 0, 0},
                                     {0, 1e-30, 0},
                                     {0, 0, 0},
                                     {NAN, 0, 0},
                                     {0, 1, 0},
                                     {0, 0, 0},
                                     {1e39, 0, 0},
                                     {0, 1, 0},
                                     {0, 0, 0},
                                     {1, 0, 0},
                                     {0, 1, 0}}));
    EXPECT_THAT(scene.geometry->dropped, ElementsAre(0, 2, 3));
    EXPECT_EQ(number_in_file(*scene.geometry, 1), 4);
    EXPECT_EQ(bounds_of(scene), (Bounds{{0, 0, 0}, {1, 1, 0}}));
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("1 triangle of zero area"), HasSubstr("2 triangles with")));
}

TEST(Finish, FloatsNearTheOriginComeThroughExactlyAndInOrder) {
    std::mt19937 random(2);
    std::uniform_real_distribution<float> coordinate(0.5, 3);
    std::vector<dvec3> points(300);
    for (dvec3& point : points) point = {coordinate(random), coordinate(random), coordinate(random)};
    const Scene scene = finish(soup(points));
    EXPECT_EQ(scene.geometry->origin, dvec3(0));
    for (int index = 0; index < 300; ++index) ASSERT_EQ(corner_of(scene, index / 3, index % 3), points[index]);
}

TEST(Finish, SurveyCoordinatesKeepTheirMillimetres) {
    const Scene scene =
        finish(soup({{512345.678, 5412345.678, 0}, {512345.679, 5412345.678, 0}, {512345.678, 5412347, 0}}));
    EXPECT_THAT(corner_of(scene, 0, 1), near(512345.679, 5412345.678, 0));
}

TEST(Finish, NormalsAreSmoothedAcrossEqualPositionsButNotAcrossCreases) {
    const Scene round = finish(prism(12));
    for (int corner = 0; corner < 72; ++corner) {
        const dvec3 point = corner_of(round, corner / 3, corner % 3);
        EXPECT_THAT(normal_of(round, corner / 3, corner % 3), near(point.x, point.y, 0));
    }
    EXPECT_THAT(normal_of(finish(prism(6)), 0, 0), near(std::sqrt(0.75), 0.5, 0));
}

TEST(Finish, OnlyZeroAndBrokenNormalsAreRebuilt) {
    Model model = soup({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    model.normals = {{0, 0, 0}, {NAN, 0, 0}, {0, 1, 0}};
    EXPECT_THAT(finish(model).geometry->normals, ElementsAre(vec3(0, 0, 1), vec3(0, 0, 1), vec3(0, 1, 0)));
}

TEST(Finish, NoTwoObjectsShareAVertex) {
    Model model = soup({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    model.triangles.emplace_back(0, 1, 2);
    close_part(model, add_object(model, "twin"), 0);
    EXPECT_THAT(finish(model).geometry->triangles, ElementsAre(uvec3(0, 1, 2), uvec3(3, 4, 5)));
}

TEST_F(Loading, ProgressRisesToOneAndCanBeCancelledAtEveryStep) {
    folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    const auto file = folder.write("a.toml", "[[model]]\nfile = 'a.obj'\n[[model]]\nbuiltin = true");
    std::vector<double> fractions;
    load_scene(file, [&](double fraction, std::string_view stage) {
        fractions.push_back(fraction);
        return !stage.empty();
    });
    EXPECT_TRUE(std::is_sorted(fractions.begin(), fractions.end()));
    EXPECT_DOUBLE_EQ(fractions.back(), 1);
    for (size_t allowed = 0; allowed < fractions.size(); ++allowed) {
        size_t calls = 0;
        EXPECT_THROW(load_scene(file, [&](double, std::string_view) { return calls++ < allowed; }), LoadCancelled);
    }
}

TEST_F(Loading, AFileThatIsNoModelSaysWhatItIs) {
    EXPECT_THAT(error_of([&] { load_scene(folder / "gone.glb"); }), AllOf(HasSubstr("gone.glb"), HasSubstr("No such")));
    EXPECT_THAT(refusal("a.docx", "x"), AllOf(HasSubstr("does not read .docx"), HasSubstr(".glb")));
    EXPECT_THAT(refusal("a.obj", ""), HasSubstr("empty"));
    EXPECT_THAT(refusal("a.glb", "version https://git-lfs.example/spec/v1"), HasSubstr("git lfs pull"));
}

TEST_F(Loading, AFormatThatIsNotReadGetsOneShortLineOfAdvice) {
    for (const auto& [name, format, advice] :
         std::vector<std::array<std::string, 3>>{{"a.STEP", "STEP", "FreeCAD"},
                                                 {"a.igs", "IGES", "FreeCAD"},
                                                 {"a.usdz", "USD", "Blender"},
                                                 {"a.3dm", "Rhino", "OBJ"},
                                                 {"a.gml", "CityGML", "citygml-tools"},
                                                 {"a.city.json", "CityJSON", "cjio"},
                                                 {"a.skp", "SketchUp", "COLLADA"},
                                                 {"a.rvt", "Revit", "as IFC"},
                                                 {"a.dwg", "DWG", "DXF"},
                                                 {"a.ifcXML", "ifcXML files", "plain .ifc"},
                                                 {"a.obj.gz", "archives", "unpack"},
                                                 {"a.json", ".json files", "glTF"},
                                                 {"step", "without an extension", "glTF"}}) {
        const std::string message = refusal(name, "x");
        EXPECT_THAT(message, AllOf(HasSubstr(format), HasSubstr(advice)));
        EXPECT_LT(message.size() - message.find("Gnomon does not read"), 130) << message;
    }
}

TEST(BuiltinScene, IsWholeAndBringsItsCameraAndSun) {
    const Scene scene = builtin_scene();
    EXPECT_THAT(scene.warnings, IsEmpty());
    EXPECT_THAT(object_names(scene), Contains("Gnomon"));
    EXPECT_TRUE(scene.stated->camera);
    EXPECT_GT(scene.stated->lights.value().at(0).direction.y, 0);
    // What faces up, less what faces down, is about the lawn: a disc of radius 40.
    EXPECT_NEAR(area_vector(scene).y / (std::numbers::pi * 40 * 40), 1, 0.05);
}

}  // namespace
}  // namespace gnomon::test
