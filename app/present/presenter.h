#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/present/picture_source.h"
#include "app/present/route_failure.h"
#include "engine/compute/context.h"
#include "engine/render/film/target.h"
#include "engine/settings/route.h"

struct GLFWwindow;

namespace gnomon {

/// One route by which a frame reaches GL. The presenter owns the OpenCL context, because CL-GL sharing has to create
/// that from the GL context. The GL context must be current in every call, and must outlive the presenter.
class Presenter : public Display {
public:
    virtual Route route() const = 0;
    virtual Context& context() = 0;

    /// Allocates for pictures up to this size, which must not be empty. A change of size discards the picture.
    virtual void resize(Size capacity) = 0;

    /// A GL_RGBA8 texture of the capacity's size. The last picture is in its corner at (0, 0), top row first.
    virtual unsigned texture() const = 0;

    /// The texture to draw the last picture from. On a route where that is not `texture()`, calling `texture()` costs a
    /// copy.
    virtual PictureSource source() const { return {texture(), false}; }

    /// Tells the presenter that GL has finished reading `source()`, so the next picture need not wait for GL.
    virtual void mark_source_read() {}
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

/// Opens the route and sends a test pattern down it. Throws an `Error` with the reason if that fails. A route that
/// crashed an earlier run fails too, unless `retries_crashed` is set.
std::unique_ptr<Presenter> try_route(const RouteEnds& ends, const Device& device, Route route,
                                     bool retries_crashed = false);

/// Tries the routes in order and takes the first that works. Throws if none does. If `first` is given, the list starts
/// there, and that route is tried even if it crashed before.
OpenedRoute open_route(const RouteEnds& ends, const Device& device, std::optional<Route> first = {});

}  // namespace gnomon
