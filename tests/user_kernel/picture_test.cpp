// A user's kernel gets the arguments of the contract, and its picture comes out as it was written.
#include <gmock/gmock.h>

#include "engine/render/film/legend.h"
#include "tests/user_kernel/drawing.h"

namespace gnomon::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(UserKernel, SeesOneLaunchOverThePaddedPictureHoweverThatIsCutUp) {
    // It writes the pixel opposite its own, and gets the ids in a function of its own.
    Settings settings = drawn_by(R"(
        float3 ids(void) {
            return (float3)(get_group_id(0) + 1000 * get_group_id(1), get_num_groups(0) + 1000 * get_num_groups(1),
                            get_global_size(0) + 1000 * get_global_size(1) + get_global_id(2) + get_global_offset(1));
        })" + pixel_kernel("", "image[size.x * size.y - 1 - (out - image)] = (float4)(ids(), 1);"));
    settings.launch.every_kernel.group = Size{7, 3};
    constexpr Size size{150, 100};
    Rig rig(mixed_scene());
    const std::vector<float> values = rig.render(settings, size);
    size_t wrong = 0;
    for (uint32_t y = 0; y < size.height; ++y) {
        for (uint32_t x = 0; x < size.width; ++x) {
            const uint32_t group = x / 7 + 1000 * (y / 3);
            wrong += pixel_at(values, size, 149 - x, 99 - y) != vec3(group, 34022, 102154) ? 1 : 0;
        }
    }
    EXPECT_EQ(wrong, 0);
    EXPECT_GT(rig.renderer.device().launcher().times().front().launches, 1);

    // The window draws a slow kernel in bands of rows, which need not end with a work-group.
    Film film;
    film.reset(rig.context, size, {0, size.height});
    for (const Rows rows : {Rows{0, 1}, Rows{1, 1}, Rows{2, 48}, Rows{50, 50}})
        rig.renderer.device().launcher().run([&] { rig.renderer.add_sample(settings, film, rows, {}); });
    const std::vector<vec4> sums = film.pixels.read(size.area());
    for (size_t i = 0; i < sums.size(); ++i) wrong += vec3(sums[i]) != pixel_at(values, size, i, 0) ? 1 : 0;
    EXPECT_EQ(wrong, 0);
}

TEST(UserKernel, SlidersGetTheirValuesAndSamplesAreAveraged) {
    Settings settings = drawn_by(pixel_kernel("int whole /* -3, from -9 to 9 */, uint sample, float real /* 0.1 */",
                                              "*out = (float4)(whole, real, sample, 0.25f * sample);"));
    settings.samples = 4;
    Rig rig(mixed_scene());
    EXPECT_THAT(rig.render(settings, {1, 1}), ElementsAre(-3, testing::FloatEq(0.1F), 1.5));

    settings.kernel.values = {{"whole", 7}, {"real", 0.75}, {"gone", 1}};
    const Still still = render_still(rig.renderer, settings, {1, 1}, StillForm::layered);
    EXPECT_THAT(still.values, ElementsAre(7, 0.75, 1.5));
    EXPECT_THAT(still.coverage, ElementsAre(0.375));
}

TEST(UserKernel, ALocalArrayHasAnElementForEachItemAndThePlannerCountsIt) {
    Settings settings = drawn_by(R"(
        typedef struct { float values[250]; } Row;
        kernel void shade(local char* marks, global float4* image, local Row* rows) {
            const uint item = get_local_id(1) * get_local_size(0) + get_local_id(0);
            marks[item] = 1;
            rows[item].values[249] = item;
            barrier(CLK_LOCAL_MEM_FENCE);
            float2 sums = 0;
            for (uint i = 0; i < get_local_size(0) * get_local_size(1); ++i) sums += (float2)(marks[i], rows[i].values[249]);
            if (item == 0) image[0] = (float4)(sums, 0, 1);
        })");
    settings.launch.kernels["own_shade"].group = Size{5, 3};
    Rig rig(mixed_scene());
    EXPECT_THAT(rig.render(settings, {1, 1}), ElementsAre(15, 105, 0));
    EXPECT_NEAR(rig.renderer.passes(settings, {1, 1}).front().plan.local_bytes, 15 * 1001, 128);

    const auto too_many = static_cast<uint32_t>(rig.context.device().local_memory / 1001 + 1);
    settings.launch.kernels["own_shade"].group = Size{too_many, 1};
    if (too_many > rig.renderer.passes(settings, {1, 1}).front().limits.kernel_group_items) return;
    EXPECT_THAT(error_of([&] {
                    rig.render(settings, {1, 1});
                }),
                AllOf(HasSubstr("marks with rows needs"), HasSubstr("x 1001 bytes")));
}

TEST(UserKernel, ARequiredWorkGroupIsTakenAndAnotherRefused) {
    Settings settings = drawn_by("__attribute__((reqd_work_group_size(3, 2, 1))) " +
                                 pixel_kernel("", "*out = (float4)(get_local_size(0), get_local_size(1), 0, 1);"));
    Rig rig(mixed_scene());
    EXPECT_THAT(rig.render(settings, {1, 1}), ElementsAre(3, 2, 0));
    settings.launch.every_kernel.group = Size{4, 4};
    EXPECT_THAT(error_of([&] {
                    rig.render(settings, {1, 1});
                }),
                AllOf(HasSubstr("reqd_work_group_size"), HasSubstr("3x2 fits")));
}

TEST(UserKernel, OnAGpuAnIndexOutsideTheImageIsNamedAndNeverUsed) {
    Settings settings = drawn_by(
        pixel_kernel("int index /* 0, from -1 to 2000000000 */",
                     "global float4* end = &image[6]; *out = end - out; if (pixel.x == 0) image[index].x = 9;"));
    Rig rig(Scene(), {}, DeviceKind::gpu);
    settings.kernel.values["index"] = 0;
    EXPECT_EQ(pixel_at(rig.render(settings, {6, 1}), {6, 1}, 0, 0), vec3(9, 6, 6));
    for (const int index : {-1, 6, 2'000'000'000}) {
        settings.kernel.values["index"] = index;
        EXPECT_THAT(error_of([&] {
                        rig.render(settings, {6, 1});
                    }),
                    HasSubstr("outside the buffer \"image\", which has 6"));
    }
}

TEST(UserKernel, FaultyPixelsAreKeptMarkedAndCounted) {
    Settings settings = drawn_by(pixel_kernel("uint sample, float zero /* 0 */", R"(
        if (pixel.y == 40 && pixel.x >= 5 && sample == 1) return;
        *out = (float4)(0.5f, -2, 1e20f, 1);
        if (pixel.x == 1 && pixel.y >= 3 && sample == 2) out->y = zero / zero;
        if (pixel.x == 2 && pixel.y == 0) out->z = 1 / zero;)"));
    settings.samples = 4;
    settings.look.exposure = 3;  // for light, which this is not
    constexpr Size size{7, 41};
    Rig rig(mixed_scene());
    const Still linear = render_still(rig.renderer, settings, size, StillForm::linear);
    EXPECT_THAT(linear.summary.sentences(), ElementsAre("38 pixels are NaN, the first at 1,3", "pixel 2,0 is infinite",
                                                        "2 pixels are unwritten, the first at 5,40"));
    EXPECT_EQ(pixel_at(linear.values, size, 0, 0), vec3(0.5F, -2, 1e20F));
    EXPECT_EQ(pixel_at(linear.values, size, 2, 0).z, HUGE_VALF);
    EXPECT_TRUE(std::isnan(pixel_at(linear.values, size, 1, 3).y) &&
                std::isnan(pixel_at(linear.values, size, 6, 40).x));

    const Still shown = render_still(rig.renderer, settings, size, StillForm::for_eye);
    EXPECT_EQ(shown.summary, linear.summary);
    const auto color_at = [&](size_t x, size_t y) { return std::span(&shown.rgba[4 * (y * size.width + x)], 3); };
    EXPECT_THAT(color_at(0, 0), ElementsAre(testing::AnyOf(187, 188), 0, 255));
    const Legend legend = legend_for(View::kernel, settings, mixed_scene(), {}, {}, shown.summary);
    ASSERT_EQ(legend.swatches.size(), 3);
    EXPECT_EQ(legend.swatches[0].label, "NaN: 38 pixels");
    for (const auto& [swatch, x, y] : {std::tuple(0, 1, 3), {1, 2, 0}, {2, 5, 40}}) {
        const vec3 color = 255.0F * legend.swatches[swatch].color;
        EXPECT_THAT(color_at(x, y), ElementsAre(color.r, color.g, color.b));
    }
}

TEST(UserKernel, AnEditedBuiltInKernelCannotHideItsNaNsOrSkippedPixels) {
    KernelSources sources;
    std::string shade = sources.expand("shade.cl");
    sources.set(
        "shade.cl",
        shade.replace(shade.rfind("add_light("), 10,
                      "if (OWN_PIXEL(i).x == 1) add_light(frame, OWN_PIXEL(i), (float3)(NAN), true, film, 0, aovs); "
                      "else if (OWN_PIXEL(i).x != 2) add_light("));
    Rig rig(mixed_scene(), sources);
    EXPECT_THAT(render_still(rig.renderer, mixed_settings(), {4, 3}, StillForm::linear).summary.sentences(),
                ElementsAre("3 pixels are NaN, the first at 1,0", "3 pixels are unwritten, the first at 2,0"));
}

TEST(UserKernel, TheSplitShowsItBesideAViewOrItsEarlierVersion) {
    Settings settings = drawn_by(pixel_kernel("", "*out = pixel.x;"));
    settings.kernel.earlier_source = kernel_of(pixel_kernel("", "*out = -1.0f * pixel.x;"));
    settings.compare = View::earlier_kernel;
    Rig rig(mixed_scene());
    const auto reds = [&] {
        const std::vector<float> values = rig.render(settings, {4, 1});
        return std::vector{values[0], values[3], values[6], values[9]};
    };
    EXPECT_THAT(reds(), ElementsAre(0, 1, -2, -3));
    settings.view = View::depth;
    settings.compare.reset();
    const std::vector<float> depths = rig.render(settings, {4, 1});
    settings.compare = View::kernel;
    EXPECT_THAT(reds(), ElementsAre(depths[0], depths[1], 2, 3));
}

TEST(UserKernel, ErrorsAndWarningsNameTheUsersLines) {
    Rig rig(mixed_scene());
    const auto passes = [&](const std::string& body) {
        return rig.renderer.passes(drawn_by("#include \"gnomon.h\"\n" + pixel_kernel("SCENE", body)), {1, 1});
    };
    EXPECT_THAT(error_of([&] { passes("\n*out = missing;"); }),
                AllOf(HasSubstr("own.cl:3:"), HasSubstr("missing"), testing::Not(HasSubstr("driver"))));
    EXPECT_THAT(passes("WATCH(pixel);\n\nfloat unused;\n*out = 1; printf(\"%u\", pixel.x);").front().warnings,
                ElementsAre(AllOf(HasSubstr("own.cl:4:"), HasSubstr("unused"))));
}

}  // namespace
}  // namespace gnomon::test
