#include "app/viewer/auditor.h"

namespace gnomon {

void Auditor::start() {
    stop();
    is_wanted_ = true;
    opened_ = state_.files.opened;
    // Every frame of a clip would start the audit again.
    state_.workspace.is_playing = false;
    state_.workspace.tab = "Audit";
    state_.workspace.audit.was_started = true;
    state_.workspace.audit.progress = 0;
}

void Auditor::stop() {
    if (audit_) audit_->stop();
    is_stopped_ = true;
    is_wanted_ = false;
    state_.workspace.audit.progress.reset();
}

bool Auditor::step() {
    AuditTab& tab = state_.workspace.audit;
    const Editor& editor = state_.editor;
    // The render thread refuses work while it holds a scene that is being opened.
    if (audit_ && !is_stopped_ && state_.files.loading) {
        audit_->stop();
        is_stopped_ = is_wanted_ = true;
    }
    if (std::exchange(opened_, state_.files.opened) != state_.files.opened) stop();
    const bool was_running = tab.progress.has_value();
    if (std::optional<BackgroundAudit::Outcome> outcome = audit_ ? audit_->take_outcome() : std::nullopt) {
        audit_.reset();
        if (!is_stopped_) take(std::move(*outcome));
    }
    if (!audit_ && !state_.files.loading && std::exchange(is_wanted_, false)) {
        is_stopped_ = false;
        lighting_ = editor.settings().lighting;
        audit_.emplace(renderer_, editor.posed_settings());
    }
    if (audit_ && !is_stopped_) tab.progress = audit_->progress();
    const bool has_changed = changes_ != editor.changes() || lighting_ != editor.settings().lighting;
    const bool is_stale = tab.report && !tab.progress && has_changed;
    return std::exchange(tab.is_stale, is_stale) != is_stale || was_running;
}

void Auditor::take(BackgroundAudit::Outcome outcome) {
    Workspace& workspace = state_.workspace;
    workspace.audit.progress.reset();
    if (!outcome.error.empty()) workspace.notices.add({Severity::error, "The audit failed", outcome.error});
    if (!outcome.report) return;
    changes_ = state_.editor.changes();
    workspace.audit.report = std::make_shared<const AuditReport>(std::move(*outcome.report));
    workspace.audit.selected = SIZE_MAX;
}

}  // namespace gnomon
