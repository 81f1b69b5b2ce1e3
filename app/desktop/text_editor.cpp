#include "app/desktop/text_editor.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/platform/editor.h"

namespace gnomon {
namespace {

using CommandWords = std::vector<std::string>;

/// An editor that is still running after this long has opened the file.
constexpr std::chrono::seconds editor_patience{5};

CommandWords words_of(std::string_view line) {
    CommandWords words(1);
    char quote = 0;
    for (size_t i = 0; i < line.size(); ++i) {
        const char letter = line[i];
        if (letter == quote) {
            quote = 0;
        } else if (quote == 0 && (letter == '"' || letter == '\'')) {
            quote = letter;
        } else if (quote == 0 && line.substr(i).starts_with("\\ ")) {
            words.back() += line[++i];
        } else if (quote == 0 && (letter == ' ' || letter == '\t')) {
            words.emplace_back();
        } else {
            words.back() += letter;
        }
    }
    std::erase(words, "");
    return words;
}

/// Many of these do not fail without a terminal, but wait unseen or end as if they had worked.
bool needs_terminal(const CommandWords& command) {
    constexpr auto editors =
        std::to_array<std::string_view>({"vi",   "vim",    "nvim",   "nvi",       "view",
                                         "ex",   "ed",     "nano",   "pico",      "micro",
                                         "hx",   "helix",  "kak",    "joe",       "jed",
                                         "jove", "mcedit", "editor", "ne",        "mg",
                                         "ee",   "vis",    "zile",   "emacs-nox", "sensible-editor"});
    const auto has = [&](std::string_view option) { return std::count(command.begin(), command.end(), option) > 0; };
    const std::string name = std::filesystem::path(command.front()).stem().string();
    if (name.starts_with("emacs") && (has("-nw") || has("--no-window-system") || has("-t") || has("--tty")))
        return true;
    return std::count(editors.begin(), editors.end(), name) > 0 && !(name == "vim" && has("-g"));
}

}  // namespace

std::vector<CommandWords> editor_commands() {
    std::vector<CommandWords> commands;
    for (const char* variable : {"VISUAL", "EDITOR"}) {
        const char* setting = std::getenv(variable);
        CommandWords command = graphical_editor_in(setting != nullptr ? setting : "");
        if (!command.empty() && (commands.empty() || commands.back() != command))
            commands.push_back(std::move(command));
    }
    for (CommandWords& opener : platform::text_file_openers()) commands.push_back(std::move(opener));
    return commands;
}

std::vector<std::string> graphical_editor_in(std::string_view setting) {
    std::error_code unknown;
    const std::filesystem::path whole(setting);
    const bool is_program = whole.is_absolute() && std::filesystem::is_regular_file(whole, unknown);
    const CommandWords command = is_program ? CommandWords{std::string(setting)} : words_of(setting);
    return command.empty() || needs_terminal(command) ? CommandWords() : command;
}

// The path is made absolute, so that no editor can take it for an option.
EditorLaunch::EditorLaunch(const std::filesystem::path& file, std::vector<CommandWords> openers,
                           std::function<void()> wake)
    : file_(std::filesystem::absolute(file)) {
    std::promise<bool> outcome;
    has_opened_ = outcome.get_future();
    thread_ = std::jthread([commands = std::move(openers), path = file_.string(), outcome = std::move(outcome),
                            wake = std::move(wake)](const std::stop_token& stop) mutable {
        outcome.set_value(std::any_of(commands.begin(), commands.end(), [&](CommandWords command) {
            command.push_back(path);
            return platform::start_detached(std::move(command), editor_patience, stop);
        }));
        wake();
    });
}

}  // namespace gnomon
