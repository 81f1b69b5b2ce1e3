#include <gmock/gmock.h>

#include "engine/formats/load.h"
#include "engine/support/files.h"
#include "tests/formats/mesh_files.h"
#include "tests/render/rig.h"
#include "tests/support/process.h"

namespace gnomon::test {
namespace {

/// A rough ball, a box and a floor, 4 units across, at positions that single precision holds exactly.
Mesh still_life() {
    Mesh all;
    for (const Mesh& mesh : {floor_mesh(2, 3), ball(12, 0.1).placed(0.7, 0.3, {-0.8, 0.7, 0}),
                             box({0, 0, 0}, {1, 1, 1}).placed(0.8, 0.5, {0.5, 0.3, 0})}) {
        for (const uvec3& corners : mesh.triangles) all.triangles.push_back(corners + uvec3(all.positions.size()));
        for (const dvec3& position : mesh.positions) all.positions.push_back(glm::round(position * 4096.0) / 4096.0);
    }
    return all;
}

TEST(Formats, OneSceneGivesOneDepthPictureInEveryFormat) {
    if (!is_installed("gltfpack")) GTEST_SKIP() << "needs gltfpack";
    const Mesh mesh = still_life();
    const Settings settings = sunlit({{1, 4, 4}, {0, 0.3, 0}}, {0, 1, 0}, View::depth);
    const Size size{96, 64};
    Rig rig(scene_of({mesh}));
    const std::vector<float> truth = rig.render(settings, size);
    ASSERT_GT(std::count_if(truth.begin(), truth.end(), [](float depth) { return std::isfinite(depth); }), 1500);

    const Scratch folder;
    const auto pixels_off = [&](const std::filesystem::path& file, float tolerance) {
        rig.renderer.set_scene(load_scene(file));
        const std::vector<float> depths = rig.render(settings, size);
        int count = 0;
        for (size_t at = 0; at < truth.size(); ++at) {
            count += depths[at] == truth[at] || std::abs(depths[at] - truth[at]) <= tolerance ? 0 : 1;
        }
        return count;
    };
    EXPECT_EQ(pixels_off(folder.write("scene.obj", obj_text({mesh})), 0), 0);
    for (const Form form : {Form::text, Form::binary}) {
        EXPECT_EQ(pixels_off(folder.write("scene.ply", ply_file(mesh, form)), 0), 0);
        EXPECT_EQ(pixels_off(folder.write("scene.stl", stl_file(mesh, form)), 0), 0);
    }
    EXPECT_EQ(pixels_off(folder.write("scene.glb", glb_file(mesh)), 0), 0);

    Process gltfpack({"gltfpack", "-cc", "-vp", "14", "-i", (folder / "scene.glb").string(), "-o",
                      (folder / "packed.glb").string()});
    ASSERT_EQ(gltfpack.status(), 0) << gltfpack.messages();
    ASSERT_THAT(read_file(folder / "packed.glb"), testing::HasSubstr("EXT_meshopt_compression"));
    // A step is 4 / 2^14. A slanted surface multiplies it, and an outline may move past a pixel's centre.
    EXPECT_LE(pixels_off(folder / "packed.glb", 8 * 4.0F / 16'384), 6);
    EXPECT_GT(pixels_off(folder / "packed.glb", 0), 0);
}

}  // namespace
}  // namespace gnomon::test
