#pragma once

#include "engine/render/session/render_session.h"
#include "engine/render/session/still.h"
#include "engine/study/readings.h"
#include "python/core/casting.h"
#include "python/core/object_edits.h"
#include "python/core/scene_builder.h"

namespace gnomon::python {

Sensors sensors_at(const Rows& points, const Rows& normals);

/// A render session that uploads whichever scene each call passes. Calls from several threads run one at a time.
class Tracer {
public:
    Tracer(const SharedScene& scene, const Words& words);

    std::string device_name();
    bool is_busy() const { return callers_ > 0; }
    /// Leaks the device. In a forked process, releasing it would wait for threads that do not exist there.
    void abandon();
    /// Returns and clears the warnings since the last call.
    std::vector<std::string> take_warnings();

    void cast(const SharedScene& scene, const RayArrays& rays, const HitArrays& hits, Control& control);
    void occluded(const SharedScene& scene, const RayArrays& rays, bool* answers, Control& control);
    Still render(const SharedScene& scene, const Words& words, StillForm form, Control& control);
    /// Returns the probe's result as JSON.
    std::string probe(const SharedScene& scene, const Words& words, Control& control);
    /// Returns the result, and its totals as JSON. Without `points`, the options say where the sensors are.
    std::pair<StudyResult, std::string> study(const SharedScene& scene, const Words& words,
                                              const std::optional<Sensors>& points, Control& control);

private:
    /// Runs `work` with the options' edits applied, on the first device whose kernels compile.
    void run(const SharedScene& scene, const Options& options, Control& control, const std::function<void()>& work);
    void open(const Device& device, const Scene& scene);
    /// Inside `run`: moves the session into a worker, for good, if the settings show a user's kernel.
    void isolate_for(const Settings& settings);
    void warn(std::string_view text);

    std::timed_mutex mutex_;
    std::atomic<int> callers_ = 0;
    std::mutex notes_mutex_;  ///< guards the next two members
    std::string device_name_;
    std::vector<std::string> warnings_;
    std::vector<Device> candidates_;  ///< the device in use comes first
    SessionConfig config_;
    Isolation isolation_;
    SharedScene uploaded_;
    std::unique_ptr<RenderSession> session_;
    std::unique_ptr<RayStream> stream_;
};

}  // namespace gnomon::python
