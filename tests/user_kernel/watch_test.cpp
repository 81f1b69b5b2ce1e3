// WATCH, printf and rays, as the probe lists them and as a map shows them.
#include <gmock/gmock.h>

#include "engine/render/film/legend.h"
#include "engine/render/inspect/kernel_probe.h"
#include "engine/render/session/render_session.h"
#include "tests/user_kernel/drawing.h"

namespace gnomon::test {
namespace {

using testing::ElementsAre;

const std::string watching = R"(#define SQUARE(x) WATCH((x) * (x))
int next(int value);
float twice(float value) { return 2 * WATCH(value); }
int next(int value) { printf("after %d\n", value); return SQUARE(value) + 1; }
)" + pixel_kernel("int rounds /* 2, from 0 to 9000 */", R"(
    int value = pixel.x;
    for (int i = 0; i < rounds; ++i) value = next(value % 100);
    WATCH((ulong2)(-1, pixel.y)); WATCH((char3)(-1, 2, 3)); WATCH((bool)(value > 0));
    if (pixel.x > 0) WATCH((float4)(-1.0f * pixel.x, pixel.y, 5, get_local_size(0)));
    *out = (float4)(twice(0.25f), value, 0, 1);)");

std::vector<std::string> lines_of(const KernelTrace& trace) {
    std::vector<std::string> lines;
    for (const TracedCall& each : trace.calls) lines.push_back(fmt::format("{} {}", each.call.where.number, each.text));
    return lines;
}

TEST(Watches, TheProbeListsOneWorkItemsCallsInOrder) {
    RenderSession session(list_devices().front(), mixed_scene(), {.loads_tuning = false, .isolation = Isolation()});
    Settings settings = drawn_by(watching);
    settings.launch.kernels["own"].group = Size{4, 2};
    KernelTrace trace = probe_kernel(session.renderer(), settings, {9, 9}, {6, 7}, {});
    EXPECT_THAT(lines_of(trace), ElementsAre("4 after 6", "1 36", "4 after 37", "1 1369", "8 (18446744073709551615, 7)",
                                             "8 (-1, 2, 3)", "8 true", "9 (-6, 7, 5, 4)", "3 0.25"));
    EXPECT_EQ(std::tuple(trace.group_id, trace.local_id), std::tuple(glm::uvec2(1, 3), glm::uvec2(2, 1)));
    EXPECT_EQ(trace.written, vec4(0.5, 1370, 0, 1));

    // The picture is the same without the watches, and prints nothing.
    const Still still = render_still(session.renderer(), settings, {9, 9}, StillForm::linear);
    EXPECT_EQ(pixel_at(still.values, still.size, 6, 7), vec3(0.5, 1370, 0));
    EXPECT_EQ(session.render_device().compute().context.take_output(), "");

    settings.kernel.values["rounds"] = 3000;
    trace = probe_kernel(session.renderer(), settings, {9, 9}, {6, 7}, {});
    EXPECT_EQ(trace.calls.size() + trace.calls_left_out, 2 * 3000 + 5);
    EXPECT_GT(trace.calls_left_out, 0);
}

TEST(Watches, AnyOneCanBeShownOverThePictureWithItsRange) {
    Settings settings = drawn_by(watching);
    settings.view = View::watch;
    constexpr Size size{5, 40};
    Rig rig(mixed_scene());
    // The first is in a macro in a function, and its last value counts.
    EXPECT_EQ(pixel_at(rig.render(settings, size), size, 3, 1).x, 100);

    settings.kernel.watch = 5;
    Still still = render_still(rig.renderer, settings, size, StillForm::linear);
    EXPECT_EQ(pixel_at(still.values, size, 3, 33), vec3(-3, 33, 5));
    EXPECT_EQ(still.summary, (FilmSummary{.channels = 3, .components = 4, .low = {-4, 0, 5}, .high = {-1, 39, 5}}));

    settings.kernel.component = 0;
    still = render_still(rig.renderer, settings, size, StillForm::for_eye);
    const Legend legend = legend_for(View::watch, settings, mixed_scene(), {}, {}, still.summary);
    EXPECT_THAT(legend.ticks, ElementsAre("-4", "-2.5", "-1"));
    const auto distance_at = [&](size_t x, const vec3& color) {
        return glm::distance(vec3(still.rgba[4 * x], still.rgba[4 * x + 1], still.rgba[4 * x + 2]), 255.0F * color);
    };
    EXPECT_LT(distance_at(0, legend.swatches.at(0).color), 1) << "not reached";
    EXPECT_LT(distance_at(1, legend.ramp.back()), 1);
    EXPECT_LT(distance_at(4, legend.ramp.front()), 1);
}

TEST(Watches, RaysAreListedInTheFilesCoordinatesWithWhatStoppedThem) {
    Scene scene = scene_of({floor_mesh(50), floor_mesh(50).placed(1, 0, {0, 3, 0})});
    auto geometry = std::make_shared<Geometry>(*scene.geometry);
    const dvec3 origin = geometry->origin = {1e7, 0, 0};
    scene.geometry = geometry;
    const Settings settings = drawn_by("#include \"gnomon.h\"\n" + pixel_kernel("SCENE", R"(
        const Surface surface = surface_at(scene, closest_hit(scene, camera_ray(scene, pixel)));
        is_occluded(scene, leave_surface(surface, surface.normal, 2));
        transmittance(scene, leave_surface(surface, surface.normal, INFINITY));)"),
                                       {.camera = {origin + dvec3(0, 1.5, 2), origin}});
    Rig rig(scene);
    const KernelTrace trace = probe_kernel(rig.renderer, settings, {1, 1}, {0, 0}, {0, true});
    EXPECT_THAT(lines_of(trace), ElementsAre("3 hits after 2.5", "4 hits nothing", "5 hits after 3"));
    EXPECT_LT(glm::distance(trace.calls.at(2).ray.value().origin, origin), 1e-3);
    EXPECT_FALSE(trace.written);
}

}  // namespace
}  // namespace gnomon::test
