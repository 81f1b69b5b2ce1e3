#pragma once

#include <optional>
#include <utility>

#include "engine/bvh/tree_keeper.h"
#include "engine/compute/compute.h"
#include "engine/render/device/device_scene.h"
#include "engine/render/device/passes.h"
#include "engine/render/device/step.h"
#include "engine/render/device/traversal_planner.h"
#include "engine/render/device/tuning.h"
#include "engine/render/settings.h"
#include "kernels/common/ray_types.h"

namespace gnomon {

enum class RayQuery : uint8_t {
    nearest,          ///< the closest hit among surfaces that the camera sees
    any_blocker,      ///< any hit among surfaces that cast shadows
    nearest_blocker,  ///< the closest hit among surfaces that cast shadows
};

struct RayList {
    const Buffer<shared::RayRecord>& rays;
    const Memory& results;  ///< hits, or step counts if the step was prepared with `counts_steps`
    Size size;
    std::span<const shared::RayRecord> known;  ///< a host copy of the rays, if there are only a few

    uint32_t count() const { return static_cast<uint32_t>(size.area()); }
};

/// Which kernel traces a list of rays through the BVH, and in which variant.
struct RayKernel {
    const Pass* pass = &pass::rays;
    bool blends = false;        ///< alpha-blended surfaces stop rays stochastically
    bool counts_steps = false;  ///< writes each ray's step count, a `uint32_t`, in place of its hit
    Coherence coherence = Coherence::none;
};

/// The first choice, with what it leaves open taken from the second.
KernelChoice with_fallback(const KernelChoice& first, const KernelChoice& second);

/// A scene and its BVH on a device, and the means to plan and launch passes over them.
class RenderDevice {
public:
    /// The context must outlive the device. The scene is empty at first.
    explicit RenderDevice(const Context& context, KernelSources sources = {});

    /// Uploads whatever differs from the last scene. If that fails, the last scene stays.
    void set_scene(const Scene& scene);
    /// Like `set_scene`, for a new device, which is unusable if this fails. `before_tree` runs before the BVH is built.
    /// It may prepare steps, but not launch them.
    void set_first_scene(const Scene& scene, const std::function<void()>& before_tree);
    /// Like `set_scene`, but without comparing the parts of the scene that `changes` does not name.
    void change_scene(const SceneChanges& changes);
    /// The time spent on scene changes since the last call. The next frame adds it to its own time.
    double take_change_ms() { return std::exchange(change_ms_, 0); }

    /// Chooses the builder of later BVHs. The default is `Builder::host`.
    void set_builder(Builder builder) { builder_ = builder; }
    Builder builder() const { return builder_; }
    /// Rebuilds the BVH. If that fails, the last one stays.
    void rebuild_tree();
    /// With `Builder::automatic`, call this regularly. It swaps in the host's BVH once that is ready, and returns
    /// whether it did.
    bool adopt_better_tree();
    /// Throws a `BuildError` if a kernel in use does not compile, and the old ones stay.
    void reload_kernels(KernelSources sources);

    const Tuning& tuning() const { return tuning_; }
    void set_tuning(Tuning tuning);
    Traversal traversal_for(const LaunchSettings& settings) const;

    const Scene& scene() const { return scene_; }
    const Bounds& bounds() const { return bounds_; }
    /// Changes whenever the same settings may give another picture.
    uint64_t version() const { return version_; }
    /// Changes with `version`, and also with every new BVH. Only times and step counts depend on the BVH.
    uint64_t tree_version() const { return version_ + trees_swapped_; }
    const TreeKeeper& trees() const { return trees_; }
    const DeviceScene& device_scene() const { return device_scene_; }
    const DeviceTree& tree() const { return trees_.tree(); }
    Compute& compute() { return compute_; }
    Launcher& launcher() { return compute_.launcher; }

    /// Plans a launch. Whatever the settings leave open is chosen to fit the device. Whatever they ask for is kept,
    /// even if the launch will then be refused.
    Step prepare(const Pass& pass, const LaunchSettings& settings, Size items, const Defines& defines = {},
                 Coherence coherence = Coherence::none);

    /// Calls `work`, which launches passes, until each of them has taken its fastest traversal. Otherwise that happens
    /// by and by, once the device has worked for long enough to repay it.
    void choose_traversals(const std::function<void()>& work);

    /// Makes `launch` skip all other passes, until it is called with an empty name. The name must live until then.
    void launch_only(std::string_view pass) { only_pass_ = pass; }
    /// While this stays the same, so do the buffers between the passes.
    uint64_t launch_count() const { return launch_count_; }

    /// Call inside `Launcher::run`. `arguments` are the kernel's own, after those that its `PassKind` implies.
    template <class... Arguments>
    void launch(const Step& step, const Arguments&... arguments) {
        if (!only_pass_.empty() && step.pass->name() != only_pass_) return;
        ++launch_count_;
        if (step.pass->kind == PassKind::traverses) {
            const auto launch_step = [&](const Step& each) {
                launcher().launch(*each.kernel, each.work, device_scene_.arguments(), tree().nodes, tree().leaves,
                                  tree().tlas(), each.work.local, arguments...);
            };
            step.contest != nullptr ? launch_in_contest(step, launch_step) : launch_step(step);
        } else if (step.pass->kind == PassKind::reads_scene) {
            launcher().launch(*step.kernel, step.work, device_scene_.arguments(), arguments...);
        } else {
            launcher().launch(*step.kernel, step.work, arguments...);
        }
    }

    /// Call inside `Launcher::run`, with a step from `prepare_rays`. The rays are in the device's coordinates, in
    /// row-major order.
    void launch_rays(const Step& step, const RayList& list);
    Step prepare_rays(Size rays, RayQuery query, Traversal traversal, const LaunchSettings& settings,
                      const RayKernel& kernel = {});

    /// Call after `Launcher::settle`.
    void read_hits(const Buffer<shared::Hit>& buffer, std::span<shared::Hit> hits) const;
    std::vector<shared::Hit> read_hits(const Buffer<shared::Hit>& buffer, size_t count) const;

    /// Traces any number of rays and waits for their hits. With `times` it then traces them `repeats` times more, and
    /// gives the device time of each in milliseconds. Several repeats take the traversal that is measured to be
    /// fastest.
    std::vector<shared::Hit> trace(std::span<const shared::RayRecord> rays, RayQuery query,
                                   const LaunchSettings& settings = {}, uint32_t repeats = 0,
                                   std::vector<double>* times = nullptr);

private:
    void replace_scene(const Scene& scene);
    Step step_for(const TraversalPlanner& planner, const KernelChoice& wish);
    /// Launches the step and, if it is time for that, times a rival traversal on the same rays.
    void launch_in_contest(const Step& step, const Step::Launch& launch_step);

    Compute compute_;
    Scene scene_;
    Bounds bounds_;
    DeviceScene device_scene_;
    TreeKeeper trees_;
    Builder builder_ = Builder::host;
    Tuning tuning_;
    TraversalChooser chooser_;

    std::string_view only_pass_;
    uint64_t launch_count_ = 0;
    double change_ms_ = 0;
    uint64_t version_ = 0;
    uint64_t trees_swapped_ = 0;
    Buffer<shared::RayRecord> rays_;
    Buffer<shared::Hit> hits_;
};

}  // namespace gnomon
