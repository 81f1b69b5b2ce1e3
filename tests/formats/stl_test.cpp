#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

using Stl = Loading;

const std::string facet =
    "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\nendloop\nendfacet\n";
const Mesh brick = box({0, 0, 0}, {1, 2, 3});

TEST_F(Stl, ReadsEveryWayOfWritingOneTriangleAsText) {
    for (const std::string& text : std::vector<std::string>{
             "solid\n" + facet + "endsolid",
             "\xEF\xBB\xBF  solid a facet\n\n" + facet + "end solid\n" + std::string(200, '\0'),
             // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one text over several lines
             "SOLID A\r\nFACET NORMAL 0 0 -1\r\nOuter Loop\r\nVERTEX 0 0 0\r\nVertex 2.0E+000 0 0\r\n"
             "VERTEX\t0\t+3,0\t0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID A\r\n",
             "solid a facet normal nan -1.#IND 0 outer loop vertex 0 0 0 vertex 2 0 0 vertex 0 3 0 endloop endfacet "
             "endsolid a",
             "solid\rcolor 1 0 0\rfacet\router loop\rvertex 0 0 0\rvertex 2 0 0\rvertex 0 3 0\rend loop\rend "
             "facet\rendsolid",
         }) {
        const Scene scene = load("Pièce.STL", text);
        EXPECT_EQ(area_vector(scene), dvec3(0, 0, 3)) << text;
        EXPECT_THAT(scene.warnings, IsEmpty()) << text;
    }
}

TEST_F(Stl, EachSolidIsAnObject) {
    const Scene scene = load("parts.stl", "solid left arm\n" + facet + "endsolid\nsolid empty\nendsolid\nsolid\n" +
                                              facet + facet + "endsolid\n");
    EXPECT_THAT(object_names(scene), ElementsAre("left arm", "parts"));
    EXPECT_EQ(area_of(scene), 9);
}

TEST_F(Stl, ABinaryHeaderMayStartWithSolidAndHaveAWrongCount) {
    std::string bytes = stl_file(brick, Form::binary);
    ASSERT_TRUE(bytes.starts_with("solid"));
    EXPECT_EQ(area_of(load("brick.stl", bytes)), 22);
    const Scene padded = load("brick.stl", bytes + std::string(64, '\0'));
    EXPECT_EQ(area_of(padded), 22);
    EXPECT_THAT(padded.warnings, ElementsAre(HasSubstr("64 bytes after the 12 triangles")));
    bytes[80] = 0;
    EXPECT_EQ(area_of(load("brick.stl", bytes)), 22);
}

TEST_F(Stl, CornersAreWeldedAndOnlyCreasesStaySharp) {
    const Scene sharp = load("brick.stl", stl_file(brick, Form::binary));
    EXPECT_EQ(sharp.geometry->positions.size(), 24);
    const Scene round = load("ball.stl", stl_file(ball(16), Form::binary));
    // Euler's formula for a closed surface.
    EXPECT_EQ(round.geometry->positions.size(), round.geometry->triangles.size() / 2 + 2);
    for (size_t triangle = 0; triangle < round.geometry->triangles.size(); ++triangle) {
        EXPECT_LT(glm::distance(dvec3(normal_of(round, triangle, 0)), corner_of(round, triangle, 0)), 0.02);
    }
}

TEST_F(Stl, AFileThatIsCutShortIsNeverTakenForWhole) {
    const std::string binary = stl_file(brick, Form::binary);
    for (size_t size = 1; size < binary.size(); size += 7) refusal("cut.stl", binary.substr(0, size));
    EXPECT_THAT(refusal("cut.stl", binary.substr(0, 200)),
                HasSubstr("promises 12 triangles, and the file has room for 2"));
    for (size_t size = 1; size + 1 < facet.size(); ++size)
        refusal("cut.stl", "solid\n" + facet + facet.substr(0, size));
    EXPECT_THAT(load("cut.stl", "solid\n" + facet).warnings, ElementsAre(HasSubstr("cut short")));
}

TEST_F(Stl, ErrorsGiveTheLineAndTheCause) {
    EXPECT_THAT(refusal("a.stl", "solid\nfacet\nvertex 0 0 x\n"), HasSubstr("line 3: expected a number"));
    EXPECT_THAT(refusal("a.stl", "solid\nfacet\nvertex 0 0 0\nendfacet\n"), HasSubstr("line 4: a facet needs three"));
    EXPECT_THAT(refusal("a.stl", "<html>Not found</html>\n"), HasSubstr("not an STL file"));
}

TEST_F(Stl, FacetColoursAreReadInBothConventions) {
    const auto painted = [&](const std::string& header, uint16_t first, uint16_t second) {
        std::string bytes = stl_file(quad({0, 0, 0}, {1, 0, 0}, {0, 1, 0}), Form::binary);
        bytes.replace(0, header.size(), header)
            .replace(132, 2, packed<uint16_t>({first}))
            .replace(182, 2, packed<uint16_t>({second}));
        const Scene scene = load("a.stl", bytes);
        const auto seen = [&](uint32_t at) {
            return material_of(scene, at).color * (scene.geometry->colors.empty() ? vec3(1) : color_of(scene, at, 0));
        };
        return std::vector{seen(0), seen(1)};
    };
    const vec3 red(1, 0, 0);
    const vec3 blue(0, 0, 1);
    EXPECT_THAT(painted("", 0xFC00, 0x801F), ElementsAre(red, blue));
    EXPECT_THAT(painted(std::string("COLOR=\0\0\xFF\xFF", 10), 0x001F, 0x8000), ElementsAre(red, blue));
    EXPECT_THAT(painted(std::string("COLOR=\xFF\0\0\xFF", 10), 0, 0), ElementsAre(red, red));
    EXPECT_THAT(painted("", 0, 0), ElementsAre(Material{}.color, Material{}.color));
}

}  // namespace
}  // namespace gnomon::test
