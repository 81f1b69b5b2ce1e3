#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "app/present/presenter.h"

namespace gnomon {

/// The window's own GL drawing. The GL context must be current, and must outlive it.
class Canvas {
public:
    Canvas();
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    /// Clears a framebuffer of size `whole`, and stretches the `corner` of a texture over `picture` at its top left.
    /// Texture 0 leaves it clear.
    void draw(Size whole, Size picture, const PictureSource& source, Size corner) const;

private:
    unsigned program_ = 0;
    unsigned vertices_ = 0;
    unsigned sampler_ = 0;
};

/// What `draw` draws, as opaque RGBA with the top row first. It is drawn off screen, since the pixels of a window that
/// is covered or larger than the screen are undefined.
std::vector<uint8_t> capture(Size size, const std::function<void()>& draw);

/// The code of the first error since the last call, if there was one.
std::optional<unsigned> take_gl_error();

}  // namespace gnomon
