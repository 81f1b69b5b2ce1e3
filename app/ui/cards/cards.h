#pragma once

#include "app/ui/state/ui.h"

// Cards are the panels that float over the picture.
namespace gnomon {

void draw_notices(const Ui& ui);
void draw_key_guide(const Ui& ui);
/// Offers a walk through a model that is mostly inside, or asks for a floor to stand on.
void draw_walk_card(const Ui& ui);
void draw_legends(const Ui& ui);
/// The elements of the watch that the picture shows, and the way back.
void draw_watch_card(const Ui& ui);
void draw_sun_path(const Ui& ui, const SunPath& path);
void draw_question(const Ui& ui, const Question& question);
void draw_path_prompt(const Ui& ui, PathPrompt& prompt);
void draw_picture_form(const Ui& ui, PictureForm& form);
void draw_progress_card(const Ui& ui, const FileStatus::Loading& loading, Action cancel);

}  // namespace gnomon
