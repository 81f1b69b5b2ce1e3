// The first picture, drawings and names, from the command line.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <climits>
#include <set>

#include "engine/support/files.h"
#include "tests/app/user.h"
#include "tests/formats/mesh_files.h"

namespace gnomon::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Pictures : public User {
protected:
    /// The first and last column and row in which something is hit, of a depth picture.
    std::array<int, 4> reach_in(const std::string& name, int width) const {
        std::array<int, 4> reach{INT_MAX, 0, INT_MAX, 0};
        const std::vector<float> depth = values_in(name);
        for (int pixel = 0; pixel < std::ssize(depth); ++pixel) {
            if (std::isinf(depth[pixel])) continue;
            reach = {std::min(reach[0], pixel % width), std::max(reach[1], pixel % width),
                     std::min(reach[2], pixel / width), std::max(reach[3], pixel / width)};
        }
        return reach;
    }
};

TEST_F(Pictures, ALoneModelFillsTheFrameAndStandsOnAFloorAndASceneFileDoesNot) {
    folder.write("ball.obj", obj_text({ball(24)}));
    folder.write("ball.toml", "[[model]]\nfile = 'ball.obj'\n");
    run("gnomon render ball.obj -o depth.npy --view depth --size 160x100");
    const auto [left, right, top, bottom] = reach_in("depth.npy", 160);
    EXPECT_NEAR(top, 7, 1);
    EXPECT_NEAR(bottom, 92, 1);
    EXPECT_NEAR(left + right, 159, 1);

    const auto pixels = [&](const std::string& options) {
        run("gnomon render -o a.png --size 32x20 --samples 1 --eye 3,2,4 --target 0,0,0 " + options);
        return pixels_in("a.png");
    };
    EXPECT_NE(pixels("ball.obj"), pixels("ball.toml"));
    EXPECT_EQ(pixels("ball.obj"), pixels("ball.toml --floor on"));
    EXPECT_EQ(pixels("ball.obj --no-ground"), pixels("ball.toml"));
    EXPECT_EQ(pixels("ball.obj --floor off"), pixels("ball.toml"));
}

TEST_F(Pictures, APlanHasNorthUpAndItsScaleBarIsAsLongAsItSays) {
    // It lies along X, which is north.
    folder.write("wall.glb", glb_file(box({0, 0, 0}, {8, 3, 2})));
    const std::string plan =
        "gnomon render wall.glb --look top --north 90 --orthographic 10 --size 400x400 --samples 1 ";
    const json camera = json::parse(run(plan + "-o depth.npy --view depth --json").output)["camera"];
    EXPECT_EQ(reach_in("depth.npy", 400), (std::array{160, 239, 40, 359}));
    EXPECT_NEAR(values_in("depth.npy")[200 * 400 + 200], camera["eye"][1].get<double>() - 3, 1e-5);

    run(plan + "-o plan.png --legend --view back-faces");
    const std::vector<uint8_t> pixels = pixels_in("plan.png");
    // A quarter of the width is 2.5 m, so it is 2 m long, and nothing else is as wide without a break.
    size_t longest = 0;
    for (size_t pixel = size_t{360} * 400, length = 0; pixel < size_t{400} * 400; ++pixel)
        longest = std::max(longest, length = pixels[4 * pixel] > 100 ? length + 1 : 0);
    EXPECT_EQ(longest, 80);

    const json legend =
        json::parse(run(plan + "-o sun.jpg --legend --place 40.42,-3.7 --time 9:30 --json").output)["legends"][0];
    EXPECT_EQ(legend["place"], "40.42° N, 3.70° W, north at 90°");
    EXPECT_THAT(legend["note"].get<std::string>(), HasSubstr("2026-06-21 09:30"));
}

TEST_F(Pictures, AJpegIsThePngWithinItsLosses) {
    run("gnomon render -o a.png --size 96x64 --samples 1 && gnomon render -o a.JPG --size 96x64 --samples 1");
    EXPECT_TRUE(read_file(folder / "a.JPG").starts_with("\xFF\xD8"));
    const std::vector<uint8_t> png = pixels_in("a.png");
    const std::vector<uint8_t> jpeg = pixels_in("a.JPG");
    ASSERT_EQ(jpeg.size(), png.size());
    double error = 0;
    for (size_t i = 0; i < png.size(); ++i) error += std::abs(png[i] - jpeg[i]);
    EXPECT_LT(error / static_cast<double>(png.size()), 4);
    EXPECT_THAT(type("gnomon render -o b.jpg --transparent").messages, HasSubstr("cannot be transparent"));
}

TEST_F(Pictures, PatternsAndGroupsNameObjectsAndInfoListsThem) {
    folder.write("wood.glb", instanced_glb(box(dvec3(-1), dvec3(1)), {{0, 0, 0}, {3, 0, 0}}));
    folder.write("site.toml",
                 "[[sphere]]\nname = 'Tree *'\ncenter = [-3, 0, 0]\n[[sphere]]\nname = 'tree 树'\ncenter = [-6, 0, 0]\n"
                 "[[model]]\nfile = 'wood.glb'\n");
    const auto left_after = [&](const std::string& name) {
        run(fmt::format("gnomon render site.toml -o a.npy --view object --look front --size 64x32 --hide '{}'", name));
        const std::vector<float> values = values_in("a.npy");
        return std::set<float>(values.begin(), values.end());
    };
    EXPECT_EQ(left_after("tree*"), (std::set<float>{-1, 2, 3}));
    EXPECT_EQ(left_after("Tree *"), (std::set<float>{-1, 1, 2, 3}));
    EXPECT_EQ(left_after("wood"), (std::set<float>{-1, 0, 1}));
    EXPECT_EQ(left_after("*?e ?"), (std::set<float>{-1, 2, 3}));
    const Answer refusal = type("gnomon render site.toml -o a.npy --hide 'bush*'");
    EXPECT_EQ(refusal.status, 2);
    EXPECT_THAT(refusal.messages, HasSubstr("--names"));

    const json info = json::parse(run("gnomon info site.toml --names --json").output);
    EXPECT_EQ(info["names"]["objects"][1], "tree 树");
    EXPECT_EQ(info["unit"], "m");
    EXPECT_THAT(run("gnomon info site.toml --names").output, HasSubstr("\n  wood  (a group of 2)\n"));
}

TEST_F(Pictures, LengthsHaveTheirUnitAndNoExponent) {
    folder.write("hall.obj", obj_text({box({0, 0, 0}, {37780, 3000, 9000})}));
    const std::string said = run("gnomon probe hall.obj --pixel 640,360 --unit mm; gnomon info hall.obj").output;
    EXPECT_THAT(said, testing::ContainsRegex("distance +[0-9]{5}(\\.[0-9])? mm"));
    EXPECT_THAT(said, HasSubstr("960720000"));
    EXPECT_THAT(said, testing::Not(testing::ContainsRegex("[0-9]e[-+]")));
}

}  // namespace
}  // namespace gnomon::test
