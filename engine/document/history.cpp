#include "engine/document/history.h"

namespace gnomon {

bool History::note(const Document& document, bool has_same_scene) {
    const Edit edit =
        has_same_scene ? edit_between(noted_.settings, document.settings) : edit_between(noted_, document);
    if (!edit.empty()) {
        undos_.push_back(noted_.apply(edit));
        if (undos_.size() > most_steps) undos_.pop_front();
        redos_.clear();
    }
    noted_.settings.camera = document.settings.camera;
    return !edit.empty();
}

Edit History::step(std::deque<Edit>& from, std::deque<Edit>& to, Document& document) {
    note(document);
    if (from.empty()) return {};
    noted_.apply(from.back());
    to.push_back(document.apply(from.back()));
    from.pop_back();
    return to.back();
}

void History::follow_reload(const Document& document) {
    const Renumbering numbers(noted_.scene, document.scene);
    for (std::deque<Edit>* steps : {&undos_, &redos_}) {
        for (Edit& edit : *steps) edit = renumbered(std::move(edit), numbers);
        std::erase_if(*steps, [](const Edit& edit) { return edit.empty(); });
    }
    noted_ = document;
}

}  // namespace gnomon
