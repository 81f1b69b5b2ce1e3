// The man page and the shells' completions, from the same tables as --help.
#include <fmt/ranges.h>

#include "app/commands/command_table.h"
#include "app/commands/commands.h"
#include "engine/options/choice_names.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

using Words = std::vector<std::string_view>;

/// The words to complete for an option's value. Empty unless the value is one of a few fixed words.
Words choices_for(const OptionInfo& option) {
    if (option.names == "--view" || option.names == "--compare") return names_of(View{});
    const bool is_literal = !option.value.empty() && option.value.front() >= 'a';
    return is_literal ? split(option.value, '|') : Words();
}

Words options_of(const CommandInfo& command) {
    Words names{"--help"};
    for (const OptionInfo& option : all_options()) {
        if ((option.topics & command.topics) == 0) continue;
        for (const std::string_view name : split(option.names, ',')) names.push_back(name);
    }
    return names;
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    return escaped;
}

void print_man_page() {
    fmt::print(".TH GNOMON 1 \"\" \"Gnomon {}\"\n.SH NAME\ngnomon \\- an interactive ray tracer on OpenCL\n",
               GNOMON_VERSION);
    fmt::print(".SH SYNOPSIS\n.B gnomon\n[COMMAND] [SCENE] [OPTION...]\n.SH COMMANDS\n");
    for (const CommandInfo& command : all_commands())
        fmt::print(".TP\n.B gnomon {}\n{}\n.br\n.I {}\n", command.name, roff(command.help), roff(command.example));
    fmt::print(".SH OPTIONS\nEach is followed by the commands that take it.\n");
    for (const OptionInfo& option : all_options()) {
        Words takers;
        for (const CommandInfo& command : all_commands()) {
            if ((option.topics & command.topics) != 0)
                takers.push_back(command.name.empty() ? "the window" : command.name);
        }
        fmt::print(".TP\n\\fB{}\\fR {}\n{}.\n[{}]\n", roff(option.names), roff(option.value), roff(option.help),
                   fmt::join(takers, ", "));
    }
    fmt::print(".SH VIEWS\n");
    for (const ViewInfo& view : all_views()) fmt::print(".TP\n.B {}\n{}\n", roff(view.name), roff(view.help));
    fmt::print(
        ".SH EXIT STATUS\n0 when done, 1 on a failure, 2 for wrong usage.\n.SH FILES\n"
        "Tuning results are in $XDG_CONFIG_HOME/gnomon, compiled kernels in $XDG_CACHE_HOME/gnomon,\nand recent files "
        "in $XDG_STATE_HOME/gnomon.\n"
        ".SH SEE ALSO\nThe manual in share/doc/gnomon.\n");
}

/// Prints a shell function that sets `choices` from the `command`, the `previous` word and the `current` one.
void print_choices() {
    fmt::print("_gnomon_choices() {{\n    choices=\n    case $previous in\n");
    for (const OptionInfo& option : all_options()) {
        if (!choices_for(option).empty())
            fmt::print("        {}) choices='{}'; return ;;\n", option.names, fmt::join(choices_for(option), " "));
    }
    Words names;
    for (const CommandInfo& command : all_commands().subspan(1)) names.push_back(command.name);
    fmt::print(
        "        *gnomon) choices='{}' ;;\n    esac\n    [[ $current == -* ]] || return 0\n    case $command in\n",
        fmt::join(names, " "));
    for (const CommandInfo& command : all_commands().subspan(1))
        fmt::print("        {}) choices='{}' ;;\n", command.name, fmt::join(options_of(command), " "));
    fmt::print("        *) choices='--version {}' ;;\n    esac\n}}\n",
               fmt::join(options_of(all_commands().front()), " "));
}

constexpr std::string_view for_bash = R"sh(
_gnomon() {
    local command=${COMP_WORDS[1]} current=$2 previous=$3 choices
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}
    _gnomon_choices
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
    # The first word is a command or a scene.
    if ((COMP_CWORD == 1)); then
        compopt -o filenames 2>/dev/null
        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$current")
    fi
}
complete -o default -F _gnomon gnomon
)sh";

constexpr std::string_view for_zsh = R"sh(
local command=$words[2] current=$words[CURRENT] previous=$words[CURRENT-1] choices
compset -P 1 '--*=' && previous=${IPREFIX%=} current=$PREFIX
_gnomon_choices
# The first word is a command or a scene.
if compadd -- ${=choices}; then ((CURRENT == 2)) && _files; return 0; fi
_files
)sh";

}  // namespace

void run_manual(const Options& options) {
    if (options.manual == ManualForm::man) return print_man_page();
    if (options.manual == ManualForm::zsh) fmt::print("#compdef gnomon\n");
    print_choices();
    fmt::print("{}", options.manual == ManualForm::zsh ? for_zsh : for_bash);
}

}  // namespace gnomon
