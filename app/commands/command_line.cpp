#include "app/commands/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "engine/support/files.h"
#include "engine/support/nearest_word.h"

namespace gnomon {
namespace {

std::string program_name(const CommandInfo& command) {
    return command.name.empty() ? "gnomon" : fmt::format("gnomon {}", command.name);
}

std::string footer_for(const CommandInfo& command) {
    std::string footer;
    if (command.name.empty()) {
        footer = "Commands, each with its own --help:\n";
        for (const CommandInfo& other : all_commands().subspan(1))
            footer += fmt::format("  {:<10}{}\n", other.name, other.help);
        footer += '\n';
    }
    if (command.topics & topic::picture) {
        footer += "Views:\n";
        for (const ViewInfo& view : all_views()) footer += fmt::format("  {:<18}{}\n", view.name, view.help);
        footer += '\n';
    }
    return footer + fmt::format("Example:\n  {}", command.example);
}

void add_option(CLI::App& app, const OptionInfo& info, Options& options) {
    const auto store = [&](const std::string& text) {
        try {
            info.store(options, text);
        } catch (const Error& error) {
            throw UsageError(fmt::format("{}: {}", info.long_name(), error.what()));
        }
    };
    const std::string names(info.names);
    const std::string help(info.help);
    if (info.value.empty()) {
        app.add_flag_callback(
            names, [store] { store(""); }, help);
        return;
    }
    app.add_option(names, help)
        ->type_name(info.value)
        ->expected(1)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->each(store);
}

[[noreturn]] void refuse_extra(const CommandInfo& command, const std::string& extra) {
    if (!extra.starts_with('-')) throw UsageError(fmt::format("\"{}\" is one argument too many", extra));
    const std::string name = extra.substr(0, extra.find('='));
    std::vector<std::string_view> known;
    for (const OptionInfo& option : all_options()) {
        if (option.topics & command.topics) known.push_back(option.long_name());
    }
    const std::string_view nearest = nearest_word(name, known);
    throw UsageError(fmt::format("{} has no option {}.{}", program_name(command), name,
                                 nearest.empty() ? "" : fmt::format(" Did you mean {}?", nearest)));
}

bool is_kernel_file(const std::string& word) {
    return !word.starts_with('-') && lower_extension(word) == ".cl";
}

/// Takes the words that are not options: the scene, and a .cl file, which stands for --kernel.
void take_files(const CommandInfo& command, std::vector<std::string> words, Options& options) {
    std::erase(words, "");
    for (const std::string& word : words) {
        if (command.takes_scene && is_kernel_file(word)) {
            if ((command.topics & topic::kernel) == 0) {
                throw UsageError(
                    fmt::format("{0} is a kernel, and {1} takes a model or a scene file. `gnomon {0}` shows it", word,
                                program_name(command)));
            }
            if (!options.kernel.empty())
                throw UsageError(fmt::format("\"{}\" is a second kernel; give only one", word));
            options.kernel = expand_home(word);
        } else if (command.takes_scene && options.scene.empty()) {
            options.scene = expand_home(word);
        } else {
            refuse_extra(command, word);
        }
    }
}

/// Takes the command's name off the front of the arguments.
const CommandInfo& take_command(std::vector<std::string>& arguments) {
    if (arguments.empty()) return all_commands().front();
    const std::string word = arguments.front();
    std::vector<std::string_view> names;
    for (const CommandInfo& command : all_commands().subspan(1)) {
        names.push_back(command.name);
        if (command.name != word) continue;
        arguments.erase(arguments.begin());
        return command;
    }
    std::error_code ignored;
    const bool may_be_command =
        word.find_first_of("-./") == std::string::npos && !std::filesystem::exists(word, ignored);
    if (const std::string_view nearest = nearest_word(word, names); may_be_command && !nearest.empty()) {
        throw UsageError(fmt::format("\"{}\" is neither a command nor a file. Did you mean {}?", word, nearest));
    }
    return all_commands().front();
}

}  // namespace

std::optional<Invocation> parse_command_line(std::vector<std::string> arguments) {
    Invocation invocation{&take_command(arguments), {}};
    const CommandInfo& command = *invocation.command;
    invocation.options.words = arguments;
    CLI::App app(std::string(command.help), program_name(command));
    app.allow_extras()->get_formatter()->column_width(30);
    app.set_version_flag("--version", "gnomon " GNOMON_VERSION);
    std::string scene;
    if (command.takes_scene)
        app.add_option("SCENE", scene, "A model or a scene file; with none, the built-in scene")->type_name("");
    for (const OptionInfo& option : all_options()) {
        if (option.topics & command.topics) add_option(app, option, invocation.options);
    }

    try {
        std::reverse(arguments.begin(), arguments.end());
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        // The footer is printed here and not given to CLI11, because newer versions of CLI11 reflow it.
        const std::string help = app.help();
        fmt::print("{}\n\n{}\n", help.substr(0, help.find_last_not_of('\n') + 1), footer_for(command));
        return std::nullopt;
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    std::vector<std::string> files{scene};
    for (const std::string& extra : app.remaining()) {
        if (!extra.starts_with('-')) {
            files.push_back(extra);
        } else if (extra != "--") {
            refuse_extra(command, extra);
        }
    }
    take_files(command, files, invocation.options);
    for (const OptionInfo& option : all_options()) {
        if (option.required && (option.topics & command.topics) && app.count(std::string(option.long_name())) == 0) {
            throw UsageError(fmt::format("{} needs {} {}", program_name(command), option.long_name(), option.value));
        }
    }
    return invocation;
}

}  // namespace gnomon
