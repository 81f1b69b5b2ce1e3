#include "engine/compute/macros.h"

#include <algorithm>

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

constexpr size_t max_combinations = 64;

bool is_identifier_char(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

std::vector<std::string> values_in(std::string_view list) {
    std::vector<std::string> values(1);
    int depth = 0;
    for (const char letter : list) {
        depth += static_cast<int>(letter == '(' || letter == '{') - static_cast<int>(letter == ')' || letter == '}');
        if (letter == ',' && depth == 0) {
            values.emplace_back();
        } else {
            values.back() += letter;
        }
    }
    return values;
}

/// Whether a value is safe in a #define. Any other could continue past the end of its line.
bool is_one_line(std::string_view value) {
    return value.find_first_of("\n\r\\") == std::string_view::npos && value.find("/*") == std::string_view::npos &&
           value.find("??") == std::string_view::npos;
}

}  // namespace

void add_macro(std::string_view definition, MacroChoices& choices) {
    const size_t equals = definition.find('=');
    const std::string name(trimmed(definition.substr(0, equals)));
    if (equals == std::string_view::npos || name.empty() ||
        !std::all_of(name.begin(), name.end(), is_identifier_char) || (name.front() >= '0' && name.front() <= '9'))
        fail("\"{}\" is not NAME=VALUE, with a name of letters, digits and _", definition);
    std::vector<std::string> values;
    for (const std::string& each : values_in(definition.substr(equals + 1))) {
        const std::string value(trimmed(each));
        if (value.empty()) fail("a value of {} is missing", name);
        if (!is_one_line(value)) fail("a value of {} must be one line, with no backslash, /* or ??", name);
        if (std::count(values.begin(), values.end(), value) == 0) values.push_back(value);
    }
    size_t combinations = values.size();
    for (const auto& [other, of_other] : choices) combinations *= other == name ? 1 : of_other.size();
    if (combinations > max_combinations)
        fail("the macros have {} combinations of values, and at most {} can be swept", combinations, max_combinations);
    choices[name] = std::move(values);
}

bool mentions(std::string_view source, std::string_view name) {
    for (size_t at = source.find(name); at != std::string_view::npos; at = source.find(name, at + 1)) {
        const size_t end = at + name.size();
        if ((at == 0 || !is_identifier_char(source[at - 1])) &&
            (end == source.size() || !is_identifier_char(source[end])))
            return true;
    }
    return false;
}

std::string with_macros(const Macros& macros, std::string_view file, const std::string& source) {
    std::string text;
    for (const auto& [name, value] : macros) {
        const bool is_guarded = mentions(source, "ifndef " + name) || mentions(source, "defined(" + name) ||
                                mentions(source, "defined " + name) || mentions(source, "ifdef " + name);
        if (mentions(source, "define " + name) && !is_guarded)
            fail("{0} or a file that it includes defines {1} itself. Put that line between #ifndef {1} and #endif",
                 file, name);
        text += fmt::format("#define {} {}\n", name, value);
    }
    return text + source;
}

std::string macros_text(const Macros& macros) {
    std::string text;
    for (const auto& [name, value] : macros) text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
    return text;
}

}  // namespace gnomon
