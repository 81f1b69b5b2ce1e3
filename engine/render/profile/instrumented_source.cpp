#include "engine/render/profile/instrumented_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "engine/user_kernel/signature.h"

namespace gnomon {
namespace {

/// A function or a macro, and the identifiers in its body.
struct Definition {
    std::string_view name;
    std::set<std::string_view> words;
};

std::vector<Definition> definitions_in(const Tokens& tokens, const std::vector<FunctionHead>& functions) {
    std::vector<Definition> definitions;
    for (const FunctionHead& function : functions) {
        Definition& definition = definitions.emplace_back(Definition{tokens[function.name].text});
        for (size_t i = function.body; i < function.end; ++i) definition.words.insert(tokens[i].text);
    }
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens.directive_at(i) != "define") continue;
        Definition& definition = definitions.emplace_back(Definition{tokens[i + 2].text});
        for (size_t word = i + 3; !tokens[word].starts_line; ++word) definition.words.insert(tokens[word].text);
    }
    return definitions;
}

/// The functions that hold a loop, or reach one through other functions and macros.
std::set<std::string_view> functions_with_loops(const Tokens& tokens, const std::vector<FunctionHead>& functions) {
    const std::vector<Definition> definitions = definitions_in(tokens, functions);
    std::set<std::string_view> looping{"for", "while"};
    for (size_t known = 0; std::exchange(known, looping.size()) != looping.size();) {
        for (const Definition& definition : definitions) {
            if (std::any_of(definition.words.begin(), definition.words.end(),
                            [&](std::string_view word) { return looping.contains(word); }))
                looping.insert(definition.name);
        }
    }
    std::set<std::string_view> names;
    for (const FunctionHead& function : functions) {
        if (!function.is_kernel && looping.contains(tokens[function.name].text))
            names.insert(tokens[function.name].text);
    }
    return names;
}

/// Makes each loop's condition count a step whenever it holds.
void count_loop_trips(const Tokens& tokens, Rewriter& rewriter) {
    for (size_t i = 0; i < tokens.size(); ++i) {
        const bool is_for = tokens[i].is("for");
        if ((!is_for && !tokens[i].is("while")) || !tokens[i + 1].is("(")) continue;
        std::vector<size_t> bounds{i + 1, tokens.closing(i + 1)};
        if (is_for) {
            const size_t close = bounds.back();
            bounds.clear();
            for (size_t at = i + 2; at < close; ++at) {
                if (tokens[at].is(";")) bounds.push_back(at);
            }
        }
        if (bounds.size() != 2) continue;
        rewriter.insert_after(bounds[0], bounds[0] + 1 == bounds[1] ? "(1" : "(");
        rewriter.insert_before(bounds[1], ") && gnomon_hook_step(gnomon_hook_steps)");
    }
}

void add_hooks(const FunctionHead& kernel, Rewriter& rewriter) {
    rewriter.insert_before(kernel.close, ", global uint* gnomon_hook_records");
    // As a macro, `return` is also found in the kernel's other macros, and stays one statement.
    rewriter.insert_after(kernel.body, " gnomon_HOOK_ENTER;\n#define return for (gnomon_HOOK_LEAVE;;) return\n");
    rewriter.insert_before(kernel.end, "\n#undef return\ngnomon_HOOK_LEAVE;");
}

}  // namespace

std::string instrumented_source(std::string_view hooks, std::string_view source, Recording recording) {
    const Tokens tokens(source);
    const std::vector<FunctionHead> functions = functions_in(tokens);
    Rewriter rewriter(tokens);
    for (const FunctionHead& function : functions) {
        if (function.is_kernel && function.end > function.body) add_hooks(function, rewriter);
    }
    if (recording == Recording::steps) {
        count_loop_trips(tokens, rewriter);
        pass_to_functions(tokens, functions, functions_with_loops(tokens, functions), {"uint*", "gnomon_hook_steps"},
                          rewriter);
    }
    constexpr std::array<std::string_view, 3> macros{"TIMES", "LANES", "STEPS"};
    return fmt::format("#pragma clang diagnostic ignored \"-Weverything\"\n#define gnomon_HOOK_RECORDS_{}\n{}{}",
                       macros.at(static_cast<size_t>(recording)), hooks, rewriter.text());
}

}  // namespace gnomon
