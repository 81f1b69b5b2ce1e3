#include "engine/render/check/macro_expansion.h"

#include <algorithm>
#include <utility>

#include "engine/render/check/outline.h"

namespace gnomon::checking {
namespace {

struct PlainMacro {
    std::optional<std::vector<std::string>> parameters;
    TokenRange body;
};

/// `first` is the token of a #define's name.
std::optional<PlainMacro> read_macro(const Tokens& tokens, size_t first) {
    PlainMacro macro{{}, {first + 1, first + 1}};
    while (!tokens[macro.body.end].starts_line) ++macro.body.end;
    if (tokens.spelling(first, first + 2) == std::string(tokens[first].text) + '(') {
        macro.body.first = tokens.closing(first + 1) + 1;
        macro.parameters.emplace();
        for (size_t i = first + 2; i + 1 < macro.body.first; i += 2) macro.parameters->emplace_back(tokens[i].text);
    }
    const auto has = [&](std::initializer_list<std::string_view> spellings) {
        for (size_t i = macro.body.first; i < macro.body.end; ++i) {
            if (std::count(spellings.begin(), spellings.end(), tokens[i].text) > 0) return true;
        }
        return false;
    };
    const bool is_plain =
        !has({"#", tokens[first].text}) && tokens.spelling(first, macro.body.first).find("...") == std::string::npos;
    return is_plain && has({"for", "while", "["}) ? std::optional(macro) : std::nullopt;
}

std::string expansion_of(const Outline& outline, const PlainMacro& macro, const std::vector<TokenRange>& arguments) {
    const Tokens& tokens = outline.tokens();
    std::string text;
    size_t copied = macro.body.first;
    for (size_t i = macro.body.first; i < macro.body.end && macro.parameters; ++i) {
        const auto found = std::find(macro.parameters->begin(), macro.parameters->end(), tokens[i].text);
        if (found == macro.parameters->end()) continue;
        text += fmt::format("{} {} ", tokens.spelling(std::exchange(copied, i + 1), i),
                            outline.spelling(arguments.at(static_cast<size_t>(found - macro.parameters->begin()))));
    }
    return fmt::format(" {}{} ", text, tokens.spelling(copied, macro.body.end));
}

std::string expand_once(const std::string& source, const MacroChoices& given) {
    const Outline outline(source);
    const Tokens& tokens = outline.tokens();
    std::map<std::string_view, std::optional<PlainMacro>> macros;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view directive = tokens.directive_at(i);
        if (directive != "define" && directive != "undef") continue;
        const auto [entry, is_new] = macros.try_emplace(tokens[i + 2].text);
        const bool is_sure = is_new && directive == "define" && !given.contains(std::string(entry->first));
        entry->second = is_sure ? read_macro(tokens, i + 2) : std::nullopt;
    }
    Rewriter rewriter(tokens);
    for (size_t i = 0; i < tokens.size(); ++i) {
        const auto found = macros.find(tokens[i].text);
        if (found == macros.end() || tokens[i].is_in_directive) continue;
        const std::optional<PlainMacro>& macro = found->second;
        if (!macro || i < macro->body.end || (macro->parameters && !tokens[i + 1].is("("))) continue;
        const size_t last = macro->parameters ? tokens.closing(i + 1) : i;
        const std::vector<TokenRange> arguments =
            macro->parameters ? outline.split_at_commas({i + 2, last}) : std::vector<TokenRange>();
        if (last == tokens.size() || (macro->parameters && arguments.size() != macro->parameters->size())) continue;
        rewriter.replace(i, expansion_of(outline, *macro, arguments));
        while (i < last) rewriter.replace(++i, "");
    }
    return rewriter.text();
}

}  // namespace

std::string with_macros_expanded(std::string source, const MacroChoices& given) {
    constexpr int max_depth = 3;
    for (int depth = 0; depth < max_depth; ++depth) source = expand_once(source, given);
    return source;
}

}  // namespace gnomon::checking
