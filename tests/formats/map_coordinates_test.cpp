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
