#include <algorithm>
#include <array>

#include "app/present/routes.h"

namespace gnomon {
namespace {

/// Odd sides, and a picture smaller than its texture, reveal a wrong row pitch.
constexpr Size pattern_capacity{67, 35};
/// The second picture reveals a driver that goes on serving the first from a cache.
constexpr std::array pictures{pattern_capacity, Size{45, 29}};

Rgba8 pattern(Size picture, size_t index) {
    const size_t x = index % picture.width;
    const size_t y = index / picture.width;
    return {static_cast<uint8_t>(3 * x + 1), static_cast<uint8_t>(7 * y + 2),
            static_cast<uint8_t>(x * y + picture.width), static_cast<uint8_t>(255 - x - y)};
}

/// The pattern is written from the host. It reaches GL by the same path as a kernel's output, and no kernel has to be
/// compiled at start-up.
void write_pattern(cl_command_queue queue, const Target& target, Size picture) {
    std::vector<Rgba8> pixels(picture.area());
    for (size_t i = 0; i < pixels.size(); ++i) pixels[i] = pattern(picture, i);
    write_pixels(queue, target, picture, pixels);
}

}  // namespace

void verify(Presenter& presenter, const PictureReader& read_in_window) {
    presenter.resize(pattern_capacity);
    for (const Size picture : pictures) {
        presenter.draw(picture,
                       {[&](const Target& target) { write_pattern(presenter.context().queue(), target, picture); }});
        const std::vector<uint8_t> seen = read_in_window(presenter.source(), picture);
        presenter.mark_source_read();
        size_t wrong = 0;
        for (size_t i = 0; i < picture.area(); ++i) {
            // The window draws no alpha.
            const Rgba8 expected = pattern(picture, i);
            if (!std::equal(expected.begin(), expected.end() - 1, &seen.at(i * sizeof(Rgba8)))) ++wrong;
        }
        if (wrong > 0) fail("the test pattern reached the window with {} of {} pixels wrong", wrong, picture.area());
    }
}

}  // namespace gnomon
