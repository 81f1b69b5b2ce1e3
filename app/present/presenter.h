#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/present/picture_source.h"
#include "engine/compute/context.h"
#include "engine/render/film/target.h"
#include "engine/settings/route.h"

struct GLFWwindow;

namespace gnomon {

/// One way for a frame to reach GL. It owns the OpenCL context, since sharing has to make that from the GL context.
/// That GL context must be current in every call, and must outlive it.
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

    /// Says that GL has finished all that reads the source, so the next picture need not wait for it.
    virtual void note_read() {}
};

/// A route that was tried and left.
struct RouteFailure {
    Route route;
    std::string reason;
    bool crashed = false;  ///< in an earlier run, so this one left it out

    /// Most machines lack a route or two, and that is nothing to warn of.
    bool is_news(std::optional<Route> asked_for) const { return crashed || route == asked_for; }
};

struct OpenedRoute {
    std::unique_ptr<Presenter> presenter;
    std::vector<RouteFailure> failures;
};

/// The two GL contexts that a picture passes between. They share their objects.
struct RouteEnds {
    GLFWwindow* render_context = nullptr;  ///< is made current on the calling thread, and shared with OpenCL
    PictureReader read_in_window;
};

/// Opens the route and sends a test pattern down it. Throws an `Error` with the reason if that fails, or if it crashed
/// an earlier run and the caller does not insist.
std::unique_ptr<Presenter> try_route(const RouteEnds& ends, const Device& device, Route route, bool insists = false);

/// Tries the routes in order and takes the first that works. Throws if none does. It starts at `first`, and insists on
/// that one.
OpenedRoute open_route(const RouteEnds& ends, const Device& device, std::optional<Route> first = {});

}  // namespace gnomon
