#pragma once

#include <ostream>

#include "app/desktop/gl.h"
#include "app/present/presenter.h"
#include "app/viewport/canvas.h"
#include "tests/layer/control.h"
#include "tests/layer/raw_kernel.h"
#include "tests/present/virtual_display.h"

namespace gnomon {

inline void PrintTo(Route route, std::ostream* out) {
    *out << name_of(route);
}

}  // namespace gnomon

namespace gnomon::test {

enum class Binding : uint8_t { glx, egl };

/// A window with a current GL context, on a display of its own, and the layer, which logs breaches instead of aborting.
class Stage {
public:
    explicit Stage(Binding binding = Binding::glx);
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    Layer& layer() { return layer_; }
    GLFWwindow* window() const { return window_; }

    /// Makes the layer add the extensions that the route needs.
    void offer(Route route);
    /// Opens a route, with the stage's single GL context as both of its ends.
    OpenedRoute open(std::optional<Route> first = {});
    /// Offers the route and opens it. Throws if another was taken.
    std::unique_ptr<Presenter> open_only(Route route);

private:
    VirtualDisplay display_{{64, 64}};
    Layer layer_{{"BREACH", "return"}};
    GLFWwindow* window_ = nullptr;
    std::optional<Canvas> canvas_;
};

/// Paints pictures with a kernel, each unlike the last, and knows what GL should then hold.
class Painter {
public:
    Painter(const Context& context, bool is_image);

    void enqueue(const Target& target, Size picture);
    /// How many pixels in the texture's corner are not those of the last picture.
    size_t wrong_pixels(GLuint texture) const;

private:
    RawKernel kernel_;
    Size picture_;
    cl_uint frame_ = 0;
};

}  // namespace gnomon::test
