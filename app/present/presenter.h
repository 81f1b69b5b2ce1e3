#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/compute/context.h"
#include "engine/render/target.h"

struct GLFWwindow;

namespace gnomon {

enum class Route : uint8_t { sharing, external, copy };

std::string_view name_of(Route route);

struct PictureSource {
    unsigned texture = 0;
    /// A GL_TEXTURE_BUFFER, which holds the picture's rows with no gaps.
    bool is_buffer = false;
};

/// One way for a frame to reach GL. It owns the OpenCL context, since sharing has to make that from the GL context.
/// The window's GL context must be current in every call, and must outlive it.
class Presenter : public Display {
public:
    virtual Route route() const = 0;
    virtual Context& context() = 0;

    /// Makes room for pictures up to this size, which is not empty. The picture is lost if the size is a new one.
    virtual void resize(Size capacity) = 0;

    /// A GL_RGBA8 texture of the capacity's size. The last picture is in its corner at (0, 0), top row first.
    virtual unsigned texture() const = 0;

    /// What to draw the last picture from. Where that is not `texture`, asking for `texture` costs a copy.
    virtual PictureSource source() const { return {texture(), false}; }

    /// Says that GL has been given all that reads the source. The next picture then waits for no more than that.
    virtual void note_drawn() {}
};

/// A route that was tried and left.
struct RouteFailure {
    Route route;
    std::string reason;
};

struct OpenedRoute {
    std::unique_ptr<Presenter> presenter;
    std::vector<RouteFailure> failures;
};

/// Tries the routes in order, from `first` on, and takes the first whose test pattern comes back right. Throws if
/// none does.
OpenedRoute open_route(GLFWwindow* window, const Device& device, Route first = Route::sharing);

/// The device behind the window's GL context, on whichever platform, if any says so.
std::optional<Device> device_behind(GLFWwindow* window, std::span<const Device> devices);

}  // namespace gnomon
