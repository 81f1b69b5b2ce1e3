// A driver that misbehaves gives the right picture or a clear error.
#include <gmock/gmock.h>

#include "tests/layer/control.h"
#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Faults : public testing::Test {
protected:
    std::vector<float> draw(Rig& on) const { return on.render(mixed_settings(), size); }

    /// Whether there was an error. Without one, the picture must be right.
    bool fails_clearly(const std::function<std::vector<float>()>& render) const {
        const std::string error = error_of([&] { EXPECT_EQ(differences(render(), expected), 0); });
        EXPECT_THAT(error, testing::AnyOf("no error", HasSubstr("CL_OUT_OF_RESOURCES"), HasSubstr("OpenCL")));
        return error != "no error";
    }

    Layer layer;
    Size size{67, 53};
    Rig rig{mixed_scene()};
    std::vector<float> expected = draw(rig);
};

TEST_F(Faults, LaunchesThatAreCutShortAreRedoneInSmallerPieces) {
    for (const Traversal traversal : {Traversal::bvh, Traversal::exhaustive}) {
        Settings settings = mixed_settings();
        settings.launch.traversal = traversal;
        const size_t before = layer.log("truncate").size();
        layer.set("WATCHDOG", traversal == Traversal::bvh ? "40" : "700");
        rig.renderer.poison_buffers();
        EXPECT_EQ(differences(rig.render(settings, size), expected), 0);
        EXPECT_GT(layer.log("truncate").size(), before);
    }
}

TEST_F(Faults, ADriverThatFinishesOnlyOneGroupALaunchStillGivesThePicture) {
    layer.set("WATCHDOG", "1");
    rig.renderer.poison_buffers();
    EXPECT_EQ(differences(draw(rig), expected), 0);
    EXPECT_THAT(layer.log("truncate"), Not(IsEmpty()));
}

TEST_F(Faults, AnyCallOfAFrameMayFailAndTheNextFrameIsRight) {
    size = {9, 7};
    expected = draw(rig);
    size_t errors = 0;
    for (size_t call = 1; layer.log("fault").size() == call - 1; ++call) {
        SCOPED_TRACE(call);
        layer.set("FAULT", fmt::format("{}:{}", call, CL_OUT_OF_RESOURCES));
        errors += fails_clearly([&] { return draw(rig); }) ? 1 : 0;
        layer.set("FAULT", "");
        ASSERT_EQ(differences(draw(rig), expected), 0);
    }
    EXPECT_GT(errors, 50);
}

TEST_F(Faults, ACallOfTheStartMayFailOrLoseTheContext) {
    size_t errors = 0;
    // Every early call, and ever fewer of the later ones, which load programs and so take long.
    for (size_t call = 1, tries = 0; layer.log("fault").size() >= tries && call < 400; call += 1 + call / 12, ++tries) {
        SCOPED_TRACE(call);
        layer.set("FAULT", fmt::format("{}:{}{}", call, CL_OUT_OF_RESOURCES, tries % 2 == 0 ? "" : ":lost"));
        errors += fails_clearly([&] {
            Rig fresh(mixed_scene());
            return draw(fresh);
        })
                      ? 1
                      : 0;
    }
    EXPECT_GT(errors, 20);
}

TEST_F(Faults, AnErrorThatSurfacesLateNamesItsKernel) {
    layer.set("LATE_FAULT", "1:trace_shadows");
    EXPECT_THAT(error_of([&] { draw(rig); }), HasSubstr("trace_shadows"));
    layer.set("LATE_FAULT", "");
    Rig fresh(mixed_scene());
    EXPECT_EQ(differences(draw(fresh), expected), 0);
}

}  // namespace
}  // namespace gnomon::test
