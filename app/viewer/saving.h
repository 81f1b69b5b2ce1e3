#pragma once

#include "app/viewer/state.h"

// Each asks before it replaces a file that the user may not mean, and turns a failure into a notice.
namespace gnomon {

/// Beside the model, or the scene file itself.
std::string default_scene_path(const Scene& scene);

/// To `Workspace::scene_path`.
void save_open_scene(ViewerState& state, SaveScope scope);

/// Names what was changed both in the window and on disk.
std::string conflicts_text(const ViewerState& state);

enum class TrialFormat : uint8_t { csv, json };
void export_trials(ViewerState& state, TrialFormat format);

/// Writes at once, unless the file is there already.
void write_or_ask(ViewerState& state, const std::filesystem::path& file, const std::function<void()>& write);

/// Goes on at once if nothing is unsaved, and otherwise when the user has saved or given it up.
void ask_before_losing_edits(ViewerState& state, const std::function<void()>& go_on);
void ask_to_quit(ViewerState& state);

/// The `render` line for the picture. A notice says if it leaves something out.
std::string command_for(ViewerState& state);

}  // namespace gnomon
