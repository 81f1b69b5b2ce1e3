// A session in a worker draws what one in this process draws.
#include <gtest/gtest.h>

#include "engine/render/session/live_picture.h"
#include "engine/render/session/relay_display.h"
#include "engine/render/session/render_session.h"
#include "tests/render/rig.h"

namespace gnomon::test {
namespace {

struct Isolated : testing::Test {
    static constexpr Size size{37, 23};
    Rig rig{mixed_scene()};
    RenderSession session{rig.context.device(), mixed_scene(), {.loads_tuning = false, .isolation = Isolation()}};
    const Context& context = session.render_device().compute().context;
};

TEST_F(Isolated, PicturesAreTheSameBitForBit) {
    ASSERT_TRUE(context.is_isolated());
    const auto draw = [&] {
        return render_still(session.renderer(), mixed_settings(), size, StillForm::linear).values;
    };
    const std::vector<float> expected = rig.render(mixed_settings(), size);
    EXPECT_EQ(differences(draw(), expected), 0);
    session.set_builder(Builder::device);
    EXPECT_EQ(differences(draw(), expected), 0);
}

TEST_F(Isolated, ARelayFillsTheDisplayAsTheLocalContextDoes) {
    struct Screen : Display {
        explicit Screen(const Context& on) : pixels(on, size.area(), "a screen") { pixels.fill(0); }
        void draw(Size /*picture*/, const Drawing& drawing) override {
            drawing.enqueue({pixels.handle()});
            drawing.read_back();
        }
        Buffer<Rgba8> pixels;
    };
    Screen direct(rig.context);
    Screen relayed(rig.context);
    RelayDisplay relay(context, rig.context, relayed);
    for (const Size picture : {Size{9, 5}, size}) {
        LivePicture(rig.renderer).full_frame(mixed_settings(), picture, direct);
        LivePicture(session.renderer()).full_frame(mixed_settings(), picture, relay);
        EXPECT_EQ(relayed.pixels.read(size.area()), direct.pixels.read(size.area()));
        EXPECT_EQ(relayed.pixels.read(picture.area()).back()[3], 255);
    }
}

}  // namespace
}  // namespace gnomon::test
