#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

using Off = Loading;

const std::string off_points = "4 0 0\n1 1 0\n0 4 0\n0 0 0\n";

TEST_F(Off, ReadsAConcaveFaceUnderEverySpellingOfTheHeader) {
    for (const std::string header :
         {"OFF\n# an arrowhead\n4 1 0\n", "OFF4 1 0\n", "off 4 1\r\n\r\n", "4 1 0\n", "nOFF\n3\n4 1 0\n"})
        EXPECT_EQ(area_of(load("a.off", header + off_points + "4 0 1 2 3\n")), 4) << header;
}

TEST_F(Off, ReadsColoursOfFacesAndOfVertices) {
    EXPECT_EQ(color_of(load("a.off", "OFF\n4 1 0\n" + off_points + "3 0 1 3 255 0 0\n"), 0, 0), vec3(1, 0, 0));
    const Scene scene = load("a.off", "COFF\n3 1 0\n0 0 0 1 0 0 1\n1 0 0 0 0.5 0 1\n0 1 0 0 0 1 1\n3 0 1 2\n");
    EXPECT_THAT(color_of(scene, 0, 1), near(0, 0.214, 0, 1e-3));
}

TEST_F(Off, ReadsFacesPastTheCountAndRefusesWhatIsMissing) {
    const Scene scene = load("a.off", "OFF\n4 1 0\n" + off_points + "3 0 1 3\n3 1 2 3\n");
    EXPECT_EQ(area_of(scene), 4);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("there are more")));
    EXPECT_THAT(refusal("a.off", "OFF\n4 1 0\n" + off_points + "4 0 1 2 4\n"),
                HasSubstr("line 7: the index 4 is out of range"));
    EXPECT_THAT(refusal("a.off", "OFF\n4 1 0\n" + off_points), HasSubstr("cut short"));
    EXPECT_THAT(refusal("a.off", "OFF\n2000000000 1 0\n0 0 0\n"), HasSubstr("promises 2000000000 vertices"));
}

}  // namespace
}  // namespace gnomon::test
