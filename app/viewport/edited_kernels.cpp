#include "app/viewport/edited_kernels.h"

#include <algorithm>

#include "engine/render/integrators/user_programs.h"

namespace gnomon {

EditedKernels::EditedKernels(const std::filesystem::path& folder, KernelStatus& status)
    : status_(status), has_folder_(!folder.empty()), folder_(folder) {}

std::optional<double> EditedKernels::poll_interval(const Settings& settings) const {
    if (!settings.kernel.file.empty()) return UserKernelWatch::poll_seconds;
    return has_folder_ ? std::optional(KernelWatch::poll_seconds) : std::nullopt;
}

bool EditedKernels::follow_folder(const std::function<void(const KernelSources&)>& build) {
    const bool is_new = folder_.follow([&](const KernelSources& sources) {
        forget_check();
        described_files_.clear();
        build(sources);
    });
    publish();
    return is_new;
}

Settings EditedKernels::follow_file(const Settings& asked) {
    file_.follow(asked.kernel.file);
    if (file_.newest() != status_.newest || (!file_.read_error().empty() && status_.error != file_.error()))
        forget_check();
    Settings settings = file_.choose(asked);
    shows_file_ = shows_user_kernel(settings);
    status_.newest = file_.newest();
    status_.running = settings.kernel.source;
    status_.earlier = settings.kernel.earlier_source;
    publish();
    return settings;
}

void EditedKernels::publish() {
    status_.error = folder_.error().empty() ? file_.error() : folder_.error();
}

void EditedKernels::confirm() {
    if (shows_file_) file_.confirm();
    const bool is_edited = shows_file_ || (!status_.newest && running_sources() != KernelSources());
    if (check_state_ == CheckState::waiting && status_.error.empty() && is_edited) check_state_ = CheckState::due;
}

void EditedKernels::describe(std::vector<PassReport> passes) {
    // The earlier version's warnings are about lines that may be gone.
    std::erase_if(passes, [&](const PassReport& pass) {
        return status_.running && pass.name == pass_name_of(*status_.running, View::earlier_kernel);
    });
    status_.warnings = warnings_among(passes);
    std::vector<std::string> files;
    for (const PassReport& pass : passes) files.push_back(pass.file);
    if (shows_file_) {
        for (std::string& file : headers_of(*status_.running)) files.push_back(std::move(file));
    }
    if (!has_folder_ || std::exchange(described_files_, files) == files) return;
    const KernelSources& sources = folder_.newest();
    std::set<std::string> used;
    for (const std::string& file : files) used.merge(sources.files_in(file));
    const std::set<std::string> edited = sources.edited_files();
    status_.folder.clear();
    for (const std::string& name : sources.folder_files())
        status_.folder.push_back({name, edited.contains(name), used.contains(name)});
}

EditedKernels::Fallback EditedKernels::fall_back(const BuildError& error, bool spares_file) {
    const std::string_view message = error.what();
    if (shows_file_ && message.starts_with(status_.running->file().filename().string())) {
        if (spares_file) return Fallback::none;
        file_.reject(error.what());
        return Fallback::of_file;
    }
    return folder_.fall_back(error.what()) ? Fallback::of_folder : Fallback::none;
}

EditedKernels::Fallback EditedKernels::fall_back(const KernelFault& fault) {
    const std::string& kernel = fault.finding().kernel;
    const bool is_first = status_.error.empty();
    const bool blames_file = shows_file_ && find_pass(kernel) == nullptr;
    if (blames_file && kernel == pass_name_of(*status_.running, View::earlier_kernel)) {
        file_.reject_earlier();
        return Fallback::of_file;
    }
    // Only the files as they are can be checked, and not a fallback.
    if (is_first) {
        forget_check();
        check_state_ = CheckState::due;
    }
    if (!blames_file && folder_.fall_back(fault.what())) return Fallback::of_folder;
    // A stray write by the user's kernel may also bring down one of ours that follows it.
    if (!shows_file_) return Fallback::none;
    file_.reject(fault.what());
    return Fallback::of_file;
}

void EditedKernels::forget_check() {
    check_.reset();
    check_state_ = CheckState::waiting;
    status_.is_checking = false;
    status_.findings.clear();
    status_.check_note.reset();
}

void EditedKernels::sync_check(const std::function<CheckRequest()>& request, uint64_t asked_checks) {
    if (std::exchange(asked_checks_, asked_checks) != asked_checks && file_.read_error().empty()) {
        forget_check();
        check_state_ = CheckState::due;
    }
    if (check_state_ == CheckState::due) {
        CheckRequest wanted = request();
        wanted.sources = folder_.newest();
        wanted.settings = with_running_kernel(std::move(wanted.settings), {.running = file_.newest()});
        if (file_.newest())
            std::tie(wanted.settings.view, wanted.settings.compare) = std::pair(View::kernel, std::nullopt);
        wanted.is_background = true;
        check_.emplace(std::move(wanted));
        check_state_ = CheckState::over;
    }
    if (std::optional<CheckReport> report = check_ ? check_->take_report() : std::nullopt) {
        check_.reset();
        status_.findings = std::move(report->findings);
        status_.check_note = std::move(report->note);
    }
    status_.is_checking = check_.has_value();
}

}  // namespace gnomon
