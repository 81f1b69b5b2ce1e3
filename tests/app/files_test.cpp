// What the commands do to the files that they are given.
#include <csignal>
#include <nlohmann/json.hpp>

#include "engine/formats/npy.h"
#include "engine/formats/picture_files.h"
#include "engine/support/files.h"
#include "tests/app/user.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;

class UsersFiles : public User {
protected:
    UsersFiles() {
        folder.write("m.obj", "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
        folder.write("m.mtl", "newmtl a\nmap_Kd skin.png\n");
        write_png(folder / "skin.png", {1, 1}, std::vector<uint8_t>{1, 2, 3, 255});
        write_exr(folder / "sky.exr", {2, 1}, 3, std::vector<float>(6, 1));
        write_rays({{0, 0, 1, 0, 0, 0, -1, 9}});
    }

    void write_rays(const std::vector<std::array<float, 8>>& rays) {
        write_npy_file(folder / "r.npy", "'<f4'", {rays.size(), 8},
                       {reinterpret_cast<const char*>(rays.data()), rays.size() * sizeof(rays[0])});
    }

    void expect_kept(const std::string& name, const std::string& line, const std::string& cause) {
        const std::string before = read_file(folder / name);
        const Answer answer = type(line);
        EXPECT_NE(answer.status, 0) << line;
        EXPECT_THAT(answer.messages, HasSubstr(cause)) << line;
        EXPECT_EQ(read_file(folder / name), before) << line;
    }
};

TEST_F(UsersFiles, AnOutputNeverReplacesAnInputUnderAnySpelling) {
    run("mkdir sub && ln -s skin.png soft.png && ln skin.png hard.png && ln -s . here");
    for (const std::string output :
         {"skin.png", "./sub/../skin.png", "soft.png", "hard.png", "here/skin.png", "\"$PWD/skin.png\""})
        expect_kept("skin.png", "gnomon render m.obj --size 8x8 -o " + output, "would replace the input");
    expect_kept("sky.exr", "gnomon render m.obj --size 8x8 --environment sky.exr -o sky.exr",
                "would replace the input");
    for (const std::string input : {"m.obj", "m.mtl", "r.npy"})
        expect_kept(input, "gnomon trace m.obj --rays r.npy --hits " + input, "would replace the input");
}

TEST_F(UsersFiles, AModelThatCrashesAssimpIsAnError) {
    folder.write("环 1.dae", R"(<COLLADA version="1.4.1"><library_visual_scenes><visual_scene id="all">
<node id="a"><instance_node url="#a"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#all"/></scene></COLLADA>)");
    const Answer answer = type("gnomon info '环 1.dae'");
    EXPECT_EQ(answer.status, 1);
    EXPECT_THAT(answer.messages, testing::AllOf(HasSubstr("环 1.dae"), HasSubstr("assimp")));
}

TEST_F(UsersFiles, AReadOnlyFileIsNotReplaced) {
    run("echo old > a.png && chmod a-w a.png");
    expect_kept("a.png", "gnomon render m.obj --size 8x8 -o a.png", "read-only");
}

TEST_F(UsersFiles, SigtermKeepsTheOldPictureAndFails) {
    run("echo old > a.png");
    // Bit 1 of SigCgt says that the render has begun.
    const Answer answer = type(R"({ gnomon render m.obj --mode path --size 33x21 -o a.png --samples 8000000 &
    until grep -q 'SigCgt.*[2367abef]$' /proc/$!/status; do sleep 0.05; done; sleep 1; kill -TERM $!; wait $!; })");
    EXPECT_EQ(answer.status, 128 + SIGTERM);
    EXPECT_EQ(run("ls -A | grep a.png; cat a.png").output, "a.png\nold\n");
}

TEST_F(UsersFiles, APngThatIsTooLargeIsRefusedBeforeADeviceIsOpened) {
    EXPECT_THAT(type("gnomon render m.obj --size 16400x16400 --device 99 -o a.png").messages,
                HasSubstr("too large for PNG"));
}

TEST_F(UsersFiles, ATildeIsHomeAndChoicesTakeAnyCase) {
    folder.write("sub/a.toml", "[[model]]\nfile = '~/m.obj'\n");
    run("HOME=$PWD gnomon render '~/sub/a.toml' --output=~/out.npy --size 2x2 --mode PATH --samples 1 --tone-map None");
    EXPECT_EQ(values_in("out.npy").size(), 12U);
    expect_kept("skin.png", "HOME=$PWD gnomon render m.obj --size 8x8 -o '~/skin.png'", "would replace the input");
}

TEST_F(UsersFiles, TraceTakesDirectionsOfAnyLengthAndCountsRaysThatAreNotFinite) {
    write_rays({{0, 0, 1, 0, 0, 0, -1e-20F, HUGE_VALF},
                {0, 0, 1, 0, 0, 0, -1e20F, HUGE_VALF},
                {NAN, 0, 1, 0, 0, 0, -1, 9},
                {0, 0, 1, 0, 0, 0, -HUGE_VALF, 9}});
    const Answer answer = run("gnomon trace m.obj --rays r.npy --hits h.npy --json");
    EXPECT_EQ(nlohmann::json::parse(answer.output)["not_finite"], 2);
    EXPECT_THAT(answer.messages, HasSubstr("2 of 4 rays are not finite"));
    const std::string bytes = read_file(folder / "h.npy");
    const auto distance = [&](size_t ray) { return read_as<float>(&bytes[bytes.size() - 16 * (4 - ray)]); };
    EXPECT_FLOAT_EQ(distance(0), 1e20F);
    EXPECT_FLOAT_EQ(distance(1), 1e-20F);
    EXPECT_EQ(distance(2), HUGE_VALF);
}

}  // namespace
}  // namespace gnomon::test
