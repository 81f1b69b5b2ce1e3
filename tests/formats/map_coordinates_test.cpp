#include <fmt/format.h>

#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

using MapCoordinates = Loading;

/// 200 triangles, 3 cm a side.
Mesh paving() {
    return floor_mesh(0.15, 10).placed(1, 0, {691234.56, 5334567.89, 500});
}

void expect_whole(const Scene& scene) {
    EXPECT_THAT(scene.geometry->dropped, IsEmpty());
    const Mesh mesh = paving();
    for (size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const dvec3& point = mesh.positions[mesh.triangles[triangle].y];
        ASSERT_THAT(corner_of(scene, triangle, 1), near(point.x, point.y, point.z, 1e-4));
    }
}

TEST_F(MapCoordinates, AStrayFaceOrSphereAtTheOriginChangesNothing) {
    expect_whole(load("stray.obj", obj_text({paving(), quad({0, 0, 0}, {9, 0, 0}, {0, 9, 0})})));
    folder.write("site.obj", obj_text({paving()}));
    expect_whole(load("stray.toml", "[[model]]\nfile = 'site.obj'\n[[sphere]]\n"));
}

Mesh right_triangle(const dvec3& corner, double width, double height) {
    Mesh mesh;
    mesh.positions = {corner, corner + dvec3(width, 0, 0), corner + dvec3(0, height, 0)};
    mesh.triangles = {{0, 1, 2}};
    return mesh;
}

TEST_F(MapCoordinates, OfTwoDistantClustersTheFinerKeepsItsShapeAndAWarningGivesTheOthersError) {
    const Mesh fine = right_triangle({691234.56, 5334567.89, 500}, 0.2, 0.3);
    const Scene scene = load("a.obj", obj_text({right_triangle({0, 0, 0}, 1, 1), fine}));
    EXPECT_NEAR(area_of(scene), 0.53, 1e-6);
    // Floats between 2^22 and 2^23 are 0.5 apart.
    EXPECT_THAT(scene.warnings, ElementsAre(AllOf(HasSubstr("around 0.5,0.5,0,"), HasSubstr("up to 0.25 units"))));

    const Scene coarse = load("a.obj", obj_text({box({0, 0, 0}, {900, 900, 900}), fine, fine, fine, fine}));
    EXPECT_THAT(corner_of(coarse, 12, 2), near(691234.56, 5334568.19, 500));
    EXPECT_THAT(coarse.warnings, IsEmpty());
}

TEST_F(MapCoordinates, DistantInstancesAndSpheresGetTheWarningToo) {
    folder.write("site.obj", obj_text({paving()}));
    folder.write("shed.obj", obj_text({box({0, 0, 0}, {2, 2, 2})}));
    const std::string site = "[[model]]\nfile = 'site.obj'\n";
    const std::string sheds = "[[model]]\nfile = 'shed.obj'\nscatter = [{}, { translate = [4, 0, 0] }]\n";
    for (const Instancing instancing : {Instancing::bake, Instancing::two_level}) {
        const auto warnings = [&](const std::string& text) {
            return load_scene(folder.write("a.toml", text), {}, {instancing}).warnings;
        };
        EXPECT_THAT(warnings(site + sheds), ElementsAre(AllOf(HasSubstr("around 3,1,1,"), HasSubstr("up to 0.25"))));
        EXPECT_THAT(warnings(site + "[[sphere]]"), ElementsAre(HasSubstr("up to 0.25")));
        EXPECT_THAT(warnings(site + "translate = [-691234, -5334567, -500]\n" + sheds), IsEmpty());
    }
}

TEST_F(MapCoordinates, AVastGroundOrASpeckInASoundMeshGetsNoWarning) {
    const Mesh shed = box({0, 0, 0}, {1.5, 1.5, 1.5});
    EXPECT_THAT(load("a.obj", obj_text({floor_mesh(1e7, 1), shed})).warnings, IsEmpty());
    EXPECT_THAT(load("a.obj", obj_text({shed, right_triangle({1, 1, 1}, 1e-6, 1e-6)})).warnings, IsEmpty());
}

TEST_F(MapCoordinates, OffAndDxfAreReadWhole) {
    const Mesh mesh = paving();
    std::string off = fmt::format("OFF\n{} {} 0\n", mesh.positions.size(), mesh.triangles.size());
    std::string dxf = "0\r\nSECTION \r\n2\r\nENTITIES\t\r\n";
    for (const dvec3& point : mesh.positions) off += fmt::format("{} {} {}\n", point.x, point.y, point.z);
    for (const uvec3& corners : mesh.triangles) {
        off += fmt::format("3 {} {} {}\n", corners.x, corners.y, corners.z);
        dxf += "  0\r\n3DFACE\r\n  8\r\n0\r\n";
        for (int corner = 0; corner < 4; ++corner) {
            const dvec3& point = mesh.positions[corners[std::min(corner, 2)]];
            dxf += fmt::format(" 1{0}\r\n{1}\r\n 2{0}\r\n{2}\r\n 3{0}\r\n{3}\r\n", corner, point.x, point.y, point.z);
        }
    }
    expect_whole(load("site.off", off));
    expect_whole(load("site.dxf", dxf + "0\r\nENDSEC\r\n0\r\nEOF\r\n"));
}

TEST_F(MapCoordinates, ASceneTooLargeOrSmallToTraceIsRefused) {
    folder.write("box.obj", obj_text({box({0, 0, 0}, {1, 1, 1})}));
    for (const std::string scale : {"1e12", "1e-12"})
        EXPECT_THAT(refusal("a.toml", "[[model]]\nfile = 'box.obj'\nscale = " + scale), HasSubstr("units across"))
            << scale;
}

}  // namespace
}  // namespace gnomon::test
