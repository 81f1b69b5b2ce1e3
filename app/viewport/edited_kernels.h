#pragma once

#include "app/viewport/background_check.h"
#include "app/viewport/kernel_watch.h"
#include "app/viewport/status.h"
#include "app/viewport/user_kernel_watch.h"

namespace gnomon {

/// The kernels that the user writes or edits while the window runs: a file of their own, and a folder of ours. It keeps
/// the last good ones running, has each save checked, and says how things stand.
class EditedKernels {
public:
    /// The status must outlive it. Throws if the folder cannot be read.
    EditedKernels(const std::filesystem::path& folder, KernelStatus& status);

    /// Whether any kernel may be the user's, so that the device has to run in a worker process.
    bool needs_isolation(const Settings& settings) const { return has_folder_ || !settings.kernel.file.empty(); }
    /// In how many seconds the files or the check should be polled. Empty if there are none.
    std::optional<double> poll_interval(const Settings& settings) const;

    bool have_changed() const { return file_.has_changed() || folder_.has_changed(); }
    const KernelSources& running_sources() const { return folder_.running(); }
    /// See `KernelWatch::follow`.
    bool follow_folder(const std::function<void(const KernelSources&)>& build);
    /// Polls the user's file, and returns the settings with the version of it that is to draw.
    Settings follow_file(const Settings& asked);

    /// The settings from `follow_file` have drawn a whole picture.
    void confirm();
    /// Tells it the passes of the frame.
    void describe(std::vector<PassReport> passes);

    enum class Fallback : uint8_t { none, of_file, of_folder };
    /// Falls back on the last good version of whatever is to blame, if a user's kernel is. With `spares_file`, an error
    /// in the user's own kernel changes nothing.
    Fallback fall_back(const BuildError& error, bool spares_file);
    Fallback fall_back(const KernelFault& fault);

    /// Starts a check if there is something new to check, and takes its report when it ends. `request` describes the
    /// window, and `asked_checks` counts up when the user asks for one.
    void sync_check(const std::function<CheckRequest()>& request, uint64_t asked_checks);

private:
    void publish();
    void forget_check();

    KernelStatus& status_;
    bool has_folder_;
    KernelWatch folder_;
    UserKernelWatch file_;
    bool shows_file_ = false;
    std::vector<std::string> described_files_;

    std::optional<BackgroundCheck> check_;
    /// A check waits for the first picture, from which it would take the processor, or else for a fault.
    enum class CheckState : uint8_t { waiting, due, over } check_state_ = CheckState::waiting;
    uint64_t asked_checks_ = 0;
};

}  // namespace gnomon
