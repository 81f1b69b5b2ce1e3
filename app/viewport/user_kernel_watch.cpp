#include "app/viewport/user_kernel_watch.h"

#include <algorithm>

#include "app/viewport/status.h"

namespace gnomon {

void UserKernelWatch::follow(const std::filesystem::path& file) {
    const bool is_another = file != file_;
    if (is_another) *this = {};
    file_ = file;
    // A poll is due after 80% of the interval, because the caller's timed wait may end a little early.
    if (file.empty() || (!is_another && since_poll_.ms() < 800 * poll_seconds)) return;
    since_poll_ = {};
    std::optional<InlinedSource> source;
    try {
        source = inline_includes(file);
        if (source == last_read_) return;
        // An editor may remove the file for a moment as it saves, which makes no new version.
        if (!newest_ || newest_->source != source) newest_ = parse_user_kernel(*source);
        read_error_.clear();
    } catch (const Error& error) {
        read_error_ = error.what();
    }
    last_read_ = std::move(source);
}

bool UserKernelWatch::has_changed() const try {
    return !file_.empty() && inline_includes(file_) != last_read_;
} catch (const Error&) {
    return false;
}

Settings UserKernelWatch::choose(Settings asked) {
    const bool is_watched = shows(asked, View::watch);
    std::vector<Attempt> attempts{{newest_, asked.kernel.values, asked.launch, is_watched}};
    const std::string* rejection = rejection_of(attempts.front());
    run_error_ = rejection != nullptr ? *rejection : "";
    for (const Attempt& proven : proven_) {
        attempts.push_back({proven.source, asked.kernel.values, asked.launch, is_watched});
        attempts.push_back({proven.source, proven.values, proven.launch, is_watched});
    }
    const auto usable = std::find_if(attempts.begin(), attempts.end(),
                                     [&](const Attempt& attempt) { return rejection_of(attempt) == nullptr; });
    chosen_ = usable != attempts.end() ? *usable : Attempt();
    if (chosen_.source) std::tie(asked.kernel.values, asked.launch) = std::tie(chosen_.values, chosen_.launch);
    return with_running_kernel(std::move(asked), {.running = chosen_.source,
                                                  .earlier = earlier() != proven_.end() ? earlier()->source : nullptr});
}

void UserKernelWatch::confirm() {
    constexpr size_t max_versions = 3;
    if (!chosen_.source) return;
    std::erase_if(proven_, [&](const Attempt& proven) { return proven.source == chosen_.source; });
    proven_.push_front(chosen_);
    proven_.resize(std::min(proven_.size(), max_versions));
}

void UserKernelWatch::reject(const std::string& error) {
    constexpr size_t max_remembered = 32;
    rejected_.emplace_front(chosen_, error);
    rejected_.resize(std::min(rejected_.size(), max_remembered));
}

void UserKernelWatch::reject_earlier() {
    if (earlier() == proven_.end()) return reject("The kernel has failed.");
    proven_.erase(earlier());
}

const std::string* UserKernelWatch::rejection_of(const Attempt& attempt) const {
    const auto found = std::find_if(rejected_.begin(), rejected_.end(),
                                    [&](const auto& rejection) { return rejection.first == attempt; });
    return found != rejected_.end() ? &found->second : nullptr;
}

std::deque<UserKernelWatch::Attempt>::iterator UserKernelWatch::earlier() {
    return std::find_if(proven_.begin(), proven_.end(),
                        [&](const Attempt& proven) { return proven.source != chosen_.source; });
}

}  // namespace gnomon
