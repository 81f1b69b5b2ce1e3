#pragma once

#include <list>

#include "engine/options/options.h"
#include "engine/render/session/render_session.h"
#include "engine/render/session/still.h"

namespace gnomon {

/// One session of the scene for each device that renders it.
struct Renderers {
    std::list<RenderSession> sessions;
    std::vector<Renderer*> all;
    std::vector<std::string> names;
};

/// Runs `work` on the devices that the options name, or else on the best device whose kernels compile. If several are
/// named, a device that cannot load the scene is left out, as long as another one can. Launches from the scene file
/// that a device refuses are taken out of the settings.
void with_renderers(const Options& options, const Scene& scene, Settings& settings,
                    const std::function<void(Renderers&)>& work);

}  // namespace gnomon
