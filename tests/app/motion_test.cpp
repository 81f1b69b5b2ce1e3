#include <cstring>
#include <nlohmann/json.hpp>

#include "engine/formats/npy.h"
#include "engine/support/files.h"
#include "tests/app/user.h"
#include "tests/formats/mesh_files.h"
#include "tests/support/process.h"

namespace gnomon::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string render_box = "gnomon render box.glb --size 33x21 --samples 1 ";

class Motion : public User {
protected:
    Motion() { folder.write("box.glb", moving_glb(box(dvec3(-1), dvec3(1)))); }

    void expect_refusal(const std::string& line, int status, const std::string& words) const {
        const Answer answer = type(line);
        EXPECT_EQ(answer.status, status) << line;
        EXPECT_THAT(answer.messages, HasSubstr(words)) << line;
    }
};

TEST_F(Motion, InfoListsTheClipsAndMeasuresThePose) {
    const json still = json::parse(run("gnomon info box.glb --json").output);
    EXPECT_EQ(still["animations"], json::parse(R"([{"name": "Slide", "seconds": 2}, {"name": "Rise", "seconds": 1}])"));
    EXPECT_EQ(still["bounds"][1], json::parse("[1, 1, 1]"));
    EXPECT_EQ(json::parse(run("gnomon info box.glb --at 0.5 --json").output)["bounds"][1], json::parse("[1.5, 1, 1]"));
    EXPECT_EQ(json::parse(run("gnomon info box.glb --clip 1 --at 0.5 --json").output)["bounds"][1],
              json::parse("[1, 1.5, 1]"));
    expect_refusal("gnomon info box.glb --clip Walk", 2,
                   R"(box.glb: there is no clip "Walk"; the scene has 0 "Slide")");
    expect_refusal("gnomon info --at 1", 2, "no animation");
}

TEST_F(Motion, EachPictureOfAClipIsThatOfItsTime) {
    const std::string depth = render_box + "--view depth --eye 9,0,0 --target 0,0,0 ";
    const json report = json::parse(run(depth + "--sequence clip --count 4 -o 'f{}_##.npy' --json").output);
    EXPECT_EQ(report["steps"], json::parse("[0, 0.5, 1, 1.5]"));
    EXPECT_FLOAT_EQ(values_in("f{}_03.npy")[33 * 10 + 16], 9 - 1 - 1.5);
    run(depth + "--at 1.5 -o one.npy");
    EXPECT_EQ(values_in("one.npy"), values_in("f{}_03.npy"));
    EXPECT_FALSE(std::filesystem::exists(folder / "f{}_04.npy"));
}

TEST_F(Motion, ATurntableGoesRoundAndADayFromSunriseToSunset) {
    run(render_box + "--view geometric-normal --eye 0,0,9 --target 0,0,0 --sequence turntable --count 4 -o t#.npy");
    EXPECT_FLOAT_EQ(values_in("t1.npy")[3 * (33 * 10 + 16)], 1);
    EXPECT_FLOAT_EQ(values_in("t2.npy")[3 * (33 * 10 + 16) + 2], -1);
    const std::string east =
        render_box + "--view shadow --eye 9,0,0 --target 0,0,0 --sequence day --count 2 -o d#.npy ";
    const json report = json::parse(run(east + "--place 0,0 --utc-offset 0 --date 2026-04-15 --json").output);
    EXPECT_NEAR(report["steps"][0], 6, 0.05);
    EXPECT_NEAR(report["steps"][1], 18, 0.05);
    EXPECT_EQ(values_in("d0.npy")[33 * 10 + 16], 1);
    EXPECT_EQ(values_in("d1.npy")[33 * 10 + 16], 0);
    expect_refusal(east + "--place 85,0 --date 2026-12-21", 2, "does not rise");
    expect_refusal(east, 2, "--place");
}

TEST_F(Motion, WhatCannotBeWrittenIsRefusedBeforeTheSceneIsRead) {
    const std::string missing = "gnomon render missing.glb --sequence turntable ";
    expect_refusal(missing + "-o f.png", 2, "f_###.png");
    expect_refusal(
        "program=$(command -v gnomon); PATH=/nowhere $program render missing.glb --sequence turntable -o f.mp4", 1,
        "needs ffmpeg");
    expect_refusal(render_box + "-o f.mp4", 2, "--sequence");
    expect_refusal(render_box + "--count 3 -o f.png", 2, "--sequence");
}

TEST_F(Motion, VideosHoldEveryPictureAtTheClipsOwnPace) {
    if (!is_installed("ffprobe")) GTEST_SKIP() << "needs ffmpeg";
    for (const std::string name : {"-a b%d.mp4", "b.webm", "c.GIF"}) {
        run(render_box + "--sequence clip --count 10 '--output=" + name + "'");
        const std::string probe =
            "ffprobe -v error -count_frames -show_entries stream=nb_read_frames,r_frame_rate -of csv=p=0 ";
        EXPECT_THAT(run(probe + "'file:" + name + "'").output, HasSubstr("5/1,10")) << name;
    }
}

TEST_F(Motion, AnEncoderThatFailsLeavesTheOldVideo) {
    folder.write("bin/ffmpeg",
                 "#!/bin/sh\ncase \"$*\" in *16x16*) exec cat >/dev/null;; esac\necho 'No space left' >&2; exit 1\n");
    folder.write("old.mp4", "old");
    expect_refusal("chmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH " + render_box + "--sequence clip -o old.mp4", 1,
                   "old.mp4: ffmpeg failed: No space left");
    EXPECT_EQ(read_file(folder / "old.mp4"), "old");
}

TEST_F(Motion, APictureThatCannotBeWrittenIsNamedAndLeavesNoPart) {
    for (const std::string extension : {".exr", ".npy"}) {
        const std::string sequence = render_box + "--size 400x300 --sequence turntable --count 2 -o f#" + extension;
        run(sequence + " && rm f?" + extension);  // fills the kernel caches, which the limit would hit too
        expect_refusal("trap '' XFSZ; ulimit -f 16; " + sequence, 1,
                       "cannot write f0" + extension + ": File too large");
        EXPECT_THAT(run("ls -A").output, testing::Not(testing::ContainsRegex("f[01]\\.|\\.part")));
    }
}

TEST_F(Motion, CtrlCKeepsTheFinishedPicturesAndCountsThem) {
    // `true` keeps the change of folder out of the background job.
    const json report =
        json::parse(run("true; " + render_box + R"(--sequence turntable --count 100000 -o f#####.png --json &
        until [ -e f00003.png ]; do sleep 0.02; done; kill -INT $!; wait $!)")
                        .output);
    EXPECT_EQ(report["interrupted"], true);
    const int count = report["count"];
    EXPECT_EQ(std::stoi(run("ls f*.png | wc -l").output), count);
    EXPECT_EQ(pixels_in(fmt::format("f{:05}.png", count - 1)).size(), 4 * 33 * 21);
}

TEST_F(Motion, TraceWidensItsNumbersOnlyWhere32BitsCannotHoldThem) {
    const Mesh mesh = floor_mesh(1, 200);
    for (const size_t count : {3, 30'000}) {
        std::vector<vec3> places;
        for (size_t i = 0; i < count; ++i) places.emplace_back(0, i, 0);
        folder.write("stack.glb", instanced_glb(mesh, places));
        const std::vector<float> down{0.0031F, 4e4, 0.0012F, 0, 0, -1, 0, 1e9};
        write_npy_file(folder / "rays.npy", "'<f4'", {1, 8}, packed(down));
        run("gnomon trace stack.glb --instancing two-level --rays rays.npy --hits hits.npy");
        const std::string bytes = read_file(folder / "hits.npy");
        const size_t width = count == 3 ? 4 : 8;
        EXPECT_THAT(bytes, HasSubstr("('primitive', '<i" + std::to_string(width)));
        uint64_t number = 0;
        std::memcpy(&number, &bytes[bytes.size() - width], width);
        EXPECT_EQ(number / mesh.triangles.size(), count - 1);
        const json info = json::parse(run("gnomon info stack.glb --json").output);
        EXPECT_EQ(info["triangles"], count * mesh.triangles.size());
        EXPECT_EQ(info["stored_triangles"], mesh.triangles.size());
        EXPECT_EQ(info["instances"], count);
    }
}

}  // namespace
}  // namespace gnomon::test
