#include "engine/document/editor.h"

#include <utility>

namespace gnomon {

void Editor::open(Document document, Scene as_read) {
    stored_ = {std::move(as_read), document};
    history_ = History(document);
    document_ = std::move(document);
    is_unsaved_ = false;
    follow_scene();
}

void Editor::apply(Edit edit) {
    has_open_step_ = true;
    if (document_.apply(std::move(edit)).changes_scene()) follow_scene();
}

void Editor::adjust(const std::function<void(Settings&)>& change) {
    has_open_step_ = true;
    change(document_.settings);
}

void Editor::end_step() {
    if (std::exchange(has_open_step_, false) && history_.note(document_))
        is_unsaved_ = stored_.has_unsaved_edits(document_);
}

void Editor::save(const std::filesystem::path& file, double aspect) {
    stored_.save(file, document_, aspect);
    is_unsaved_ = false;
}

std::vector<std::string> Editor::reload(Scene as_read) {
    history_.note(document_);
    std::vector<std::string> conflicts = stored_.reload(std::move(as_read), document_);
    history_.follow_reload(document_);
    is_unsaved_ = stored_.has_unsaved_edits(document_);
    follow_scene();
    return conflicts;
}

Edit Editor::follow(Edit step) {
    is_unsaved_ = stored_.has_unsaved_edits(document_);
    if (step.changes_scene()) follow_scene();
    return step;
}

void Editor::follow_scene() {
    bounds_ = bounds_of(document_.scene);
    ++scene_version_;
}

}  // namespace gnomon
