#pragma once

#include <functional>
#include <vector>

#include "engine/compute/list_launcher.h"
#include "engine/render/device/traversal_chooser.h"
#include "engine/render/settings.h"
#include "kernels/traversal/beam_types.h"

namespace gnomon {

/// A pass that is ready to launch: its kernel, compiled for this scene, and the shape of its launch.
struct Step {
    using Launch = std::function<void(const Step&)>;

    const Pass* pass;
    Kernel* kernel;
    Work work;
    Stack stack;
    TraversalMethod method;
    uint32_t rays_per_item = 1;
    Macros macros;
    Size extent;                              ///< its pixels, or the rays of its list
    TraversalContest* contest = nullptr;      ///< if its traversal is left to measurement
    std::vector<TraversalMethod> traversals;  ///< all that the pass could take in this launch
    Defines defines;                          ///< all that its kernel was compiled with
    Resources writes;                         ///< the pass's own, unless one is redirected
    /// Allocates the buffers and enqueues the kernel. Until it is called, the step uses no device memory.
    Launch launch;
    // See `PassReport`.
    TraversalMethod wanted_method = TraversalMethod::plain;
    bool uses_stored = false;

    Step with(Launch how) && {
        launch = std::move(how);
        return std::move(*this);
    }

    /// Makes the step write the buffer `replacement` where its pass declares `declared`.
    Step redirected(Resource declared, Resource replacement) && {
        writes.replace(declared, replacement);
        return std::move(*this);
    }

    /// The side of the square of pixels that one work-item takes.
    uint32_t pixel_side() const { return pass->per_pixel() && rays_per_item == PACKET_RAYS ? PACKET_SIDE : 1; }

    /// The work-items for so many pixels, or rays of a list.
    Size items_for(Size count) const {
        if (!pass->per_pixel()) return {divide_round_up(count.width, rays_per_item), 1};
        return {divide_round_up(count.width, pixel_side()), divide_round_up(count.height, pixel_side())};
    }

    void set_rays_per_item(uint32_t count) {
        rays_per_item = count;
        work.weight = count;
        work.items = items_for(extent);
    }

    /// This step for a list of another length, in which each ray costs `weight` times as much.
    Step for_list(uint32_t length, double weight = 1) const {
        Step step{pass, kernel, work, stack, method, rays_per_item, macros, {length, 1}, contest};
        step.work.items = items_for(step.extent);
        step.work.weight *= weight;
        return step;
    }
};

/// The one description of a part of a frame: the same list is launched, shown in the Tuning tab, and swept by the
/// tuner. The steps refer to the tile, film and settings that they were made from, which must outlive them.
struct Steps {
    std::vector<Step> first;
    /// These follow `first`, and are launched again for as long as `repeats` returns true.
    std::vector<Step> loop;
    std::function<bool()> repeats;
    std::vector<Step> last;

    /// Call inside `Launcher::run`. `after` is called after each step's launch.
    void launch(const Step::Launch& after = {}) const {
        const auto launch_all = [&](const std::vector<Step>& steps) {
            for (const Step& step : steps) {
                step.launch(step);
                if (after) after(step);
            }
        };
        launch_all(first);
        do {
            launch_all(loop);
        } while (repeats && repeats());
        launch_all(last);
    }
};

}  // namespace gnomon
