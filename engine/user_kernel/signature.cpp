#include "engine/user_kernel/signature.h"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/support/error.h"

namespace gnomon {
namespace {

/// Address spaces and `kernel` may be spelled with two underscores first.
std::string_view keyword_of(const Token& token) {
    return token.text.substr(token.text.starts_with("__") ? 2 : 0);
}

size_t after_attributes(const Tokens& tokens, size_t index) {
    while (tokens[index].is("__attribute__")) index = tokens.closing(index + 1) + 1;
    return index;
}

/// Each branch of an #if starts at the depth of braces that the first one started at.
void follow_conditional(std::string_view directive, std::vector<int>& depths_at_ifs, int& depth) {
    if (directive.starts_with("if")) depths_at_ifs.push_back(depth);
    if (depths_at_ifs.empty()) return;
    if (directive.starts_with("el")) depth = depths_at_ifs.back();
    if (directive == "endif") depths_at_ifs.pop_back();
}

/// One parameter: its tokens from `first` up to the comma or parenthesis at `end`.
struct Parameter {
    size_t first = 0;
    size_t end = 0;
    std::string_view space;  ///< such as "global"
    std::string type;
    std::string name;
    bool is_pointer = false;
    bool points_to_const = false;
};

/// What the name at `index` stands for, by the last typedef or macro above it. Empty if that is not a few plain words.
std::pair<size_t, size_t> alias_of(const Tokens& tokens, size_t index) {
    const auto is_word = [&](size_t at) { return tokens[at].kind == TokenKind::identifier || tokens[at].is("*"); };
    for (size_t i = index; i-- > 0;) {
        if (!tokens[i].is(tokens[index].text)) continue;
        size_t first = i + 1;
        size_t end = first;
        if (tokens.directive_at(i - 2) == "define") {
            while (!tokens[end].starts_line && is_word(end)) ++end;
            return tokens[end].starts_line ? std::pair(first, end) : std::pair(end, end);
        }
        if (!tokens[i + 1].is(";")) continue;
        for (first = i; is_word(first - 1) && !tokens[first - 1].is("typedef");) --first;
        if (tokens[first - 1].is("typedef")) return {first, i};
    }
    return {};
}

/// Appends a parameter's words and brackets, with the aliases before `resolved_end` resolved.
void add_words(const Tokens& tokens, size_t first, size_t end, size_t resolved_end, std::vector<size_t>& words) {
    for (size_t i = after_attributes(tokens, first); i < end; i = after_attributes(tokens, i + 1)) {
        const bool resolves = i < resolved_end && tokens[i].kind == TokenKind::identifier &&
                              !tokens[i - 1].is("struct") && !tokens[i - 1].is("union");
        if (const auto [from, to] = resolves ? alias_of(tokens, i) : std::pair(i, i); from < to && to <= first) {
            add_words(tokens, from, to, to, words);
        } else {
            words.push_back(i);
            if (tokens[i].is("[")) i = tokens.closing(i);
        }
    }
}

Parameter read_parameter(const Tokens& tokens, size_t first, size_t end) {
    static const std::set<std::string_view> spaces{"global", "local", "constant", "private"};
    static const std::set<std::string_view> qualifiers{"const", "restrict", "restrict__", "volatile"};
    Parameter parameter{first, end};
    std::vector<size_t> words;
    // Only the compiler knows which of several definitions holds, so a local array's type keeps its own spelling.
    bool is_local = false;
    for (size_t i = first; i < end; ++i) is_local = is_local || keyword_of(tokens[i]) == "local";
    add_words(tokens, first, end, is_local ? first : end - 1, words);
    for (const size_t i : words) {
        const std::string_view word = keyword_of(tokens[i]);
        if (i >= first && tokens[i].is_in_directive) fail("the kernel's arguments cannot depend on a directive");
        if (spaces.contains(word)) {
            parameter.space = word;
        } else if (word == "*" || word == "[") {
            parameter.is_pointer = true;
        } else if (qualifiers.contains(word)) {
            parameter.points_to_const = parameter.points_to_const || (word == "const" && !parameter.is_pointer);
        } else {
            parameter.type += (parameter.type.empty() ? "" : " ") + parameter.name;
            parameter.name = tokens[i].text;
        }
    }
    if (parameter.type == "unsigned" || parameter.type == "unsigned int") parameter.type = "uint";
    return parameter;
}

/// The comment within a parameter, or else the one that ends its line. Without its delimiters.
std::string_view comment_on(const Tokens& tokens, const Parameter& parameter) {
    const Token& separator = tokens[parameter.end];
    const Token& next = tokens[parameter.end + 1];
    const bool ends_line = next.starts_line || next.is("{");
    for (const Token& comment : tokens.comments()) {
        const char* at = comment.text.data();
        const bool leads = at > tokens[parameter.first - 1].text.data() && comment.line == tokens[parameter.first].line;
        const bool is_within = (leads || at > tokens[parameter.first].text.data()) && at < separator.text.data();
        const Token& limit = tokens[parameter.end + (next.is("{") ? 2 : 1)];
        const bool trails =
            ends_line && at > separator.text.data() && at < limit.text.data() && comment.line == separator.line;
        if (!is_within && !trails) continue;
        std::string_view text = comment.text.substr(2);
        if (comment.text.starts_with("/*") && text.ends_with("*/")) text.remove_suffix(2);
        return text;
    }
    return "";
}

ArgumentKind kind_of(const Parameter& parameter) {
    const std::string& type = parameter.type;
    if (type.empty() && parameter.name == "SCENE") return ArgumentKind::scene;
    if (parameter.is_pointer && parameter.space == "local") {
        if (type == "void") fail("give {} a type, so that each work-item can get one", parameter.name);
        return ArgumentKind::local_array;
    }
    if (parameter.is_pointer) {
        if (parameter.space == "global" && type == "float4" && !parameter.points_to_const) return ArgumentKind::image;
        fail("Gnomon has no buffer for {}. The only pointers are global float4* image and local arrays",
             parameter.name);
    }
    if (parameter.name == "size" && (type == "uint2" || type == "int2")) return ArgumentKind::size;
    if (parameter.name == "sample" && (type == "uint" || type == "int")) return ArgumentKind::sample;
    if (type == "float" || type == "int" || type == "uint") return ArgumentKind::slider;
    fail(
        "Gnomon has no value for \"{}{}{}\". A kernel can take global float4* image, uint2 size, uint sample, local "
        "arrays, float and int sliders, and SCENE",
        type, type.empty() ? "" : " ", parameter.name);
}

void add_argument(const Tokens& tokens, size_t first, size_t end, Signature& signature) try {
    if (first == end) fail("an argument is missing before \"{}\"", tokens[end].text);
    const Parameter parameter = read_parameter(tokens, first, end);
    const ArgumentKind kind = kind_of(parameter);
    if (kind == ArgumentKind::image && signature.takes(kind))
        fail("{} would be a second image, and a kernel gets only one", parameter.name);
    signature.arguments.push_back({kind, parameter.name, parameter.type});
    if (kind == ArgumentKind::slider)
        signature.sliders.push_back(parse_slider(parameter.name, parameter.type, comment_on(tokens, parameter)));
} catch (const Error& error) {
    fail("{}: {}", tokens[first].where().text(), error.what());
}

FunctionHead only_kernel(const Tokens& tokens, std::string_view file) {
    std::vector<FunctionHead> kernels = functions_in(tokens);
    std::erase_if(kernels, [](const FunctionHead& function) { return !function.is_kernel; });
    if (kernels.size() > 1) {
        fail("{}: {} is a second kernel, and a file may declare only one. Remove the word kernel from its helpers",
             tokens[kernels[1].name].where().text(), tokens[kernels[1].name].text);
    }
    if (!kernels.empty() && tokens[kernels[0].body].is("{")) return kernels[0];
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (keyword_of(tokens[i]) == "kernel" && !tokens[i].is_in_directive)
            fail("{}: this kernel cannot be read. Look for a missing bracket in its head, or above it",
                 tokens[i].where().text());
    }
    fail(
        "{} has no kernel. It needs one, spelled out and not made by a macro, such as: kernel void draw(global float4* "
        "image, uint2 size) {{ ... }}",
        file);
}

}  // namespace

std::vector<FunctionHead> functions_in(const Tokens& tokens) {
    std::vector<FunctionHead> functions;
    int depth = 0;
    std::vector<int> depths_at_ifs;
    bool is_kernel = false;
    for (size_t i = 0; i < tokens.size(); i = after_attributes(tokens, i + 1)) {
        const Token& token = tokens[i];
        follow_conditional(tokens.directive_at(i), depths_at_ifs, depth);
        if (token.is_in_directive) continue;
        // A kernel is at file scope, even where two separate #ifs above it have each opened the same brace.
        if (keyword_of(token) == "kernel") {
            is_kernel = true;
            depth = 0;
        }
        depth += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
        if (depth == 0 && token.is("}") && !functions.empty() && functions.back().end == 0 &&
            tokens[functions.back().body].is("{"))
            functions.back().end = i;
        const Token& before = tokens[i - 1];
        const bool follows_type =
            !before.is_in_directive && (before.kind == TokenKind::identifier || before.is("*") || before.is(")"));
        if (depth != 0 || !follows_type || !tokens.is_call(i)) continue;
        const size_t close = tokens.closing(i + 1);
        const size_t body = after_attributes(tokens, close + 1);
        if (!tokens[body].is("{") && !tokens[body].is(";")) continue;
        functions.push_back({i, close, body, std::exchange(is_kernel, false)});
        i = close;
    }
    return functions;
}

void pass_to_functions(const Tokens& tokens, const std::vector<FunctionHead>& functions,
                       const std::set<std::string_view>& names, PassedValue value, Rewriter& rewriter) {
    std::set<size_t> declarations;
    for (const FunctionHead& function : functions) declarations.insert(function.name);
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (!tokens.is_call(i) || !names.contains(tokens[i].text)) continue;
        const bool is_void = tokens[i + 2].is("void") && tokens[i + 3].is(")");
        if (is_void) rewriter.replace(i + 2, "");
        rewriter.insert_after(i + 1, fmt::format("{} {}", declarations.contains(i) ? value.type : "", value.name));
        if (!is_void && !tokens[i + 2].is(")")) rewriter.insert_after(i + 1, ", ");
    }
}

bool Signature::takes(ArgumentKind kind) const {
    return std::any_of(arguments.begin(), arguments.end(),
                       [&](const KernelArgument& argument) { return argument.kind == kind; });
}

Signature read_signature(const Tokens& tokens, std::string_view file) {
    const FunctionHead kernel = only_kernel(tokens, file);
    Signature signature{std::string(tokens[kernel.name].text), tokens[kernel.name].where()};
    const std::string parameters = tokens.spelling(kernel.name + 2, kernel.close);
    for (size_t first = kernel.name + 2, i = first; i <= kernel.close && !parameters.empty() && parameters != "void";
         ++i) {
        if (tokens[i].is("(")) {
            i = tokens.closing(i);
        } else if (tokens[i].is(",") || i == kernel.close) {
            add_argument(tokens, std::exchange(first, i + 1), i, signature);
        }
    }
    if (!signature.takes(ArgumentKind::image))
        fail("{}: {} needs the argument global float4* image, to draw into", signature.where.text(), signature.name);
    return signature;
}

}  // namespace gnomon
