#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>

#include <nlohmann/json.hpp>

#include "tests/app/user.h"
#include "tests/render/paths.h"

namespace gnomon::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string render_ball = "gnomon render ball.toml --mode path --size 33x21 ";

class Stills : public User {
protected:
    Stills() {
        folder.write(
            "ball.toml",
            "camera = { eye = [0, 0, 5] }\nground = { height = -1 }\n[[sphere]]\ncolor = [0.5, 0.25, 0.125]\n");
    }

    /// The middle pixel's value in each channel.
    std::map<std::string, float> middle_of_exr(const std::string& name) const {
        Imf::InputFile file((folder / name).c_str());
        const Imath::Box2i window = file.header().dataWindow();
        std::vector<float> plane(static_cast<size_t>(window.max.x + 1) * (window.max.y + 1));
        std::map<std::string, float> values;
        for (auto channel = file.header().channels().begin(); channel != file.header().channels().end(); ++channel) {
            Imf::FrameBuffer slices;
            slices.insert(channel.name(), Imf::Slice::Make(Imf::FLOAT, plane.data(), window));
            file.setFrameBuffer(slices);
            file.readPixels(0, window.max.y);
            values[channel.name()] = plane[plane.size() / 2];
        }
        return values;
    }
};

TEST_F(Stills, AKernelsExrHoldsItsColourAndItsAlpha) {
    folder.write("flat.cl",
                 "kernel void flat(global float4* image) {\n"
                 "    image[get_global_id(1) * 8 + get_global_id(0)] = (float4)(-1, 2, 0.25f, 0.5f);\n}\n");
    run("gnomon render flat.cl --size 8x8 -o flat.exr");
    EXPECT_EQ(middle_of_exr("flat.exr"), (std::map<std::string, float>{{"R", -1}, {"G", 2}, {"B", 0.25}, {"A", 0.5}}));
}

TEST_F(Stills, TwoDevicesGiveTheOneDevicePicture) {
    run(render_ball + "--samples 400 -o one.npy");
    const json report = json::parse(
        run("POCL_DEVICES='pthread pthread' " + render_ball + "--samples 400 -o two.npy --device all --json").output);
    ASSERT_GE(report["devices"].size(), 2U);
    EXPECT_GT(report["devices"][0]["samples"], 0);
    EXPECT_GT(report["devices"][1]["samples"], 0);
    EXPECT_EQ(report["samples"], 400);
    EXPECT_LT(rmse(values_in("one.npy"), values_in("two.npy")), 1e-5);
    EXPECT_THAT(type(render_ball + "-o x.npy --device 0,7").messages, HasSubstr("7"));
    EXPECT_EQ(type("gnomon probe --pixel 0,0 --device all").status, 2);
}

#if GNOMON_HAS_MPI
TEST_F(Stills, TwoRanksGiveTheOneDevicePictureAndAFailureEndsBoth) {
    const std::string mpirun = "mpirun --allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader -n 2 ";
    for (const std::string samples : {"1", "7"}) {
        run(render_ball + "-o one.npy --samples " + samples);
        const json report = json::parse(run(mpirun + render_ball + "-o two.npy --json --samples " + samples).output);
        EXPECT_EQ(report["ranks"], 2);
        EXPECT_EQ(report["devices"][0]["samples"], (std::stoi(samples) + 1) / 2);
        EXPECT_LT(rmse(values_in("one.npy"), values_in("two.npy")), 1e-6);
    }
    const Answer failure = type(mpirun + render_ball + "-o missing/two.npy");
    EXPECT_NE(failure.status, 0);
    EXPECT_THAT(failure.messages, HasSubstr("missing"));
}
#endif

TEST_F(Stills, AnExrHasAlbedoNormalAndDepthInEitherMode) {
    for (const std::string mode : {"path", "direct"}) {
        run(render_ball + "-o a.exr --transparent --samples 1 --mode " + mode);
        const std::map<std::string, float> values = middle_of_exr("a.exr");
        ASSERT_EQ(values.size(), 11U);
        EXPECT_GT(values.at("R"), 0);
        EXPECT_EQ(values.at("A"), 1);
        EXPECT_EQ(values.at("albedo.G"), 0.25F);
        EXPECT_NEAR(values.at("normal.Z"), 1, 1e-5);
        EXPECT_NEAR(values.at("depth.Z"), 4, 1e-5);
    }
}

TEST_F(Stills, ATransparentPngHasTheSurfacesOwnColourAtItsOutline) {
    run(render_ball + "-o a.png --transparent --no-ground --environment 1,1,1 --samples 64 --tone-map none");
    const std::vector<uint8_t> pixels = pixels_in("a.png");
    EXPECT_EQ(pixels[3], 0);
    int on_outline = 0;
    for (size_t i = 0; i < pixels.size(); i += 4) {
        if (pixels[i + 3] == 0) continue;
        EXPECT_NEAR(pixels[i], 188, 1);  // 0.5 in sRGB
        on_outline += pixels[i + 3] < 255 ? 1 : 0;
    }
    EXPECT_GT(on_outline, 10);
}

TEST_F(Stills, SecondsAndCtrlCSaveWhatHasConverged) {
    const json timed = json::parse(run(render_ball + "-o timed.npy --seconds 0.2 --json").output);
    // Until the handler is in place, a job in the background ignores the signal. Bit 1 of SigCgt says that it is.
    const Answer stopped = run(render_ball + R"(-o stopped.npy --samples 8000000 --json &
    until grep -q 'SigCgt.*[2367abef]$' /proc/$!/status; do sleep 0.05; done; sleep 1; kill -INT $!; wait $!)");
    EXPECT_THAT(stopped.messages, HasSubstr("Interrupted. Wrote stopped.npy"));
    for (const json& report : {timed, json::parse(stopped.output)}) {
        // One sample by itself would go through the pixel's centre.
        if (report["samples"] == 1) continue;
        run(render_ball + "-o same.npy --samples " + report["samples"].dump());
        EXPECT_EQ(differences(values_in("same.npy"), values_in(report["output"])), 0U);
    }
}

}  // namespace
}  // namespace gnomon::test
