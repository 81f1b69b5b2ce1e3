#include "engine/user_kernel/program_text.h"

#include <algorithm>
#include <functional>
#include <set>

namespace gnomon {
namespace {

using NameSet = std::set<std::string_view>;

void add_macro_names(const Tokens& tokens, size_t directive, NameSet& names) {
    const std::string_view name = tokens[directive + 2].text;
    names.insert(name);
    if (!name.ends_with("_PARAMETERS")) return;
    for (size_t i = directive + 3; !tokens[i].starts_line; ++i) {
        if (tokens[i].kind == TokenKind::identifier && (tokens[i + 1].is(",") || tokens[i + 1].starts_line))
            names.insert(tokens[i].text);
    }
}

NameSet names_defined_in(const Tokens& tokens) {
    NameSet names;
    NameSet settable;
    const auto name_before = [&](size_t from, std::string_view punctuation) {
        while (from < tokens.size() && !tokens[from + 1].is(punctuation))
            from = tokens[from + 1].is("{") ? tokens.closing(from + 1) : from + 1;
        return tokens[from].text;
    };
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens.directive_at(i) == "ifndef") settable.insert(tokens[i + 2].text);
        if (tokens.directive_at(i) == "define") add_macro_names(tokens, i, names);
        if (tokens[i].is_in_directive) continue;
        if (tokens[i].is("INLINE") || tokens[i].is("SHARED_FUNCTION")) names.insert(name_before(i, "("));
        if (tokens[i].is("typedef")) names.insert(name_before(i, ";"));
        if (tokens[i].is("SHARED_STRUCT")) names.insert(tokens[i + 2].text);
    }
    std::erase_if(names, [&](std::string_view name) { return settable.contains(name); });
    return names;
}

void pass_log_to_functions(const Tokens& tokens, const std::vector<FunctionHead>& functions, Rewriter& rewriter) {
    NameSet names;
    for (const FunctionHead& function : functions) {
        if (!function.is_kernel) names.insert(tokens[function.name].text);
    }
    pass_to_functions(tokens, functions, names, {"gnomon_ItemLog*", "gnomon_log"}, rewriter);
}

void rewrite_calls(const UserKernel& kernel, const Tokens& tokens, bool is_watched, Rewriter& rewriter) {
    for (size_t index = 0; index < kernel.calls.size(); ++index) {
        const size_t name = kernel.calls[index].token;
        if (is_watched) {
            rewriter.replace(name, fmt::format("gnomon_logged_{}", tokens[name].text));
            rewriter.insert_after(name + 1, fmt::format("gnomon_log, {}, ", index));
        } else if (kernel.calls[index].kind == CallKind::print) {
            rewriter.replace(name, "gnomon_silent_printf");
        }
    }
}

void guard_image(const Signature& signature, const Tokens& tokens, const FunctionHead& head, Rewriter& rewriter) {
    const auto image = std::find_if(signature.arguments.begin(), signature.arguments.end(),
                                    [](const KernelArgument& each) { return each.kind == ArgumentKind::image; });
    for (size_t i = head.body, end = tokens.closing(head.body); i < end; ++i) {
        const Token& before = tokens[i - 1];
        // An address outside the image may be taken, and a member may have its name.
        const bool is_exempt = (before.is("&") && !tokens[i - 2].is("&")) || before.is(".") ||
                               (before.is(">") && tokens[i - 2].is("-")) || before.is("float4");
        if (!tokens[i].is(image->name) || !tokens[i + 1].is("[") || is_exempt) continue;
        rewriter.insert_after(i + 1, "gnomon_WITHIN_IMAGE((");
        rewriter.insert_before(tokens.closing(i + 1), "))");
    }
}

std::string local_sizes_text(const Signature& signature) {
    std::string stores;
    for (size_t i = 0; i < signature.arguments.size(); ++i) {
        const KernelArgument& argument = signature.arguments[i];
        if (argument.kind == ArgumentKind::local_array)
            stores += fmt::format("gnomon_sizes[{}] = sizeof({}); ", i, argument.type);
    }
    if (stores.empty()) return "";
    return line_directive(signature.where.number, signature.where.file) +
           fmt::format(
               "kernel void {}(gnomon_LAUNCH_PARAMETERS, global uint* gnomon_sizes) {{ gnomon_COUNT_START; {}}}\n",
               local_sizes_kernel, stores);
}

}  // namespace

std::string with_hidden_names(std::string_view headers) {
    const Tokens tokens(headers);
    const NameSet names = names_defined_in(tokens);
    Rewriter rewriter(tokens);
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].kind == TokenKind::identifier && names.contains(tokens[i].text))
            rewriter.insert_before(i, "gnomon_");
    }
    return rewriter.text();
}

std::string launchable_text(const UserKernel& kernel, std::string_view name, bool is_watched, bool guards_image) {
    const Tokens tokens(kernel.source.text);
    const std::vector<FunctionHead> functions = functions_in(tokens);
    const FunctionHead& head = *std::find_if(functions.begin(), functions.end(), std::mem_fn(&FunctionHead::is_kernel));
    const bool has_scene = kernel.signature.takes(ArgumentKind::scene);

    Rewriter rewriter(tokens);
    rewriter.replace(head.name, name);
    rewriter.insert_after(head.name + 1, fmt::format("gnomon_LAUNCH_PARAMETERS, {}{}gnomon_IMAGE_PARAMETERS, ",
                                                     kernel.source.includes_scene ? "gnomon_WORLD_PARAMETERS, " : "",
                                                     is_watched ? "gnomon_WATCH_PARAMETERS, " : ""));
    rewriter.insert_after(head.body,
                          fmt::format(" gnomon_COUNT_START;{}{}", has_scene ? " gnomon_OPEN_WORLD(scene);" : "",
                                      is_watched ? " gnomon_OPEN_LOG(gnomon_log);" : ""));
    if (guards_image) guard_image(kernel.signature, tokens, head, rewriter);
    rewrite_calls(kernel, tokens, is_watched, rewriter);
    if (is_watched) pass_log_to_functions(tokens, functions, rewriter);
    return rewriter.text() + local_sizes_text(kernel.signature);
}

}  // namespace gnomon
