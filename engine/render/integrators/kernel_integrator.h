#pragma once

#include <map>

#include "engine/render/device/device_lighting.h"
#include "engine/render/film/film.h"
#include "engine/render/integrators/user_programs.h"
#include "kernels/user/watch_types.h"

namespace gnomon {

/// A run of a user's kernel outside any picture, for the probe and the check.
struct KernelQuery {
    /// The work-groups that touch these rectangles run. The rest of the image stays unwritten.
    std::vector<Tile> pixels;
    /// If set, the watched variant runs, and this work-item logs its calls.
    std::optional<glm::uvec2> pinned;
    /// Whether the image keeps what it holds. Otherwise it is poisoned first.
    bool keeps_image = false;
};

struct KernelRun {
    Size group;
    /// The whole picture, with UNWRITTEN where the kernel wrote nothing. It holds until the next query.
    Buffer<vec4>* image = nullptr;
    std::vector<shared::WatchRecord> records;
    uint32_t calls = 0;  ///< more than the records if the log was full
};

/// The views that a user's kernel draws. The kernel may write any pixel from any work-item, so it always runs over the
/// whole picture, and only then is its image added to the film.
class KernelIntegrator {
public:
    /// The device and the lighting must outlive the integrator.
    KernelIntegrator(RenderDevice& device, const DeviceLighting& lighting) : device_(device), lighting_(lighting) {}

    /// The steps for some rows of one sample. `frame` is that of the whole picture. The rows of a sample must come in
    /// order, and the film changes only with the last of them.
    Steps steps(const Settings& settings, const shared::Frame& frame, const Film& film, Rows rows);
    /// Waits for the device.
    KernelRun run(const Settings& settings, const shared::Frame& frame, const KernelQuery& query);

private:
    Step prepare(UserProgram& program, const Settings& settings, const shared::Frame& frame);
    void reserve_exactly(Buffer<vec4>& buffer, Size picture);
    void poison(UserImages& images, Size picture, bool has_map);
    /// Launches the work-groups whose first pixel lies in the rectangle.
    void launch(Step step, const UserProgram& program, const Settings& settings, const shared::Frame& frame,
                const Tile& pixels, const UserImages& images, const shared::WatchQuery& query);
    Step add_picture(const Settings& settings, shared::Frame frame, const Film& film, const Tile& pixels);

    RenderDevice& device_;
    const DeviceLighting& lighting_;
    UserPrograms programs_{device_};
    UserImages queried_;
    Buffer<shared::WatchRecord> log_;
    /// The last two sets of the sliders' values, since a race alternates between two.
    std::array<decltype(KernelSettings::values), 2> paced_values_;
};

/// The version of the user's kernel that draws that view. Throws an `Error` if the settings have none.
const std::shared_ptr<const UserKernel>& kernel_for(const Settings& settings, View view);

}  // namespace gnomon
