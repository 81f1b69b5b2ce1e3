#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "app/present/picture_source.h"

namespace gnomon {

/// The window's own GL drawing. The window's GL context must be current in every call, and must outlive the canvas.
class Canvas {
public:
    Canvas();
    ~Canvas();
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    /// Copies the `corner` of a texture, so that it can be drawn while OpenCL writes the next picture. Returns a GL
    /// fence that follows the copy, which the caller deletes.
    void* keep(const PictureSource& source, Size corner);
    void forget() { has_picture_ = false; }
    bool has_picture() const { return has_picture_; }

    /// Clears a framebuffer of size `whole`, and stretches the copy over `picture` at its left, `top` rows down.
    void draw(Size whole, Size picture, uint32_t top = 0) const;

    /// What `keep` would copy from the texture, as opaque RGBA with the top row first. The kept picture stays.
    std::vector<uint8_t> read(const PictureSource& source, Size corner) const;

private:
    void warm_up();
    /// Draws the texture's corner into the bound framebuffer, pixel for pixel.
    void copy_from(const PictureSource& source, Size corner) const;

    unsigned program_ = 0;
    unsigned vertices_ = 0;
    unsigned copy_ = 0;
    unsigned framebuffer_ = 0;
    Size size_;
    bool has_picture_ = false;
};

/// What `draw` draws, as opaque RGBA with the top row first. It is drawn off screen, since the pixels of a window that
/// is covered or larger than the screen are undefined.
std::vector<uint8_t> capture(Size size, const std::function<void()>& draw);

/// The code of the first GL error since the last call, if there was one.
std::optional<unsigned> take_gl_error();

}  // namespace gnomon
