#include "engine/user_kernel/includes.h"

#include <algorithm>
#include <optional>
#include <set>

#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "engine/user_kernel/tokens.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_source_bytes = size_t{8} << 20U;

class Inliner {
public:
    explicit Inliner(const fs::path& file) : folder_(file.parent_path().lexically_normal()) {
        result.text = text_of(file.lexically_normal());
    }

    InlinedSource result;

private:
    std::string name_of(const fs::path& file) const { return file.lexically_proximate(folder_).generic_string(); }

    std::string read(const fs::path& file) {
        std::error_code unknown;
        if (const uintmax_t size = fs::file_size(file, unknown); !unknown) bytes_ += size;
        if (bytes_ > max_source_bytes)
            fail("{}: a kernel and its headers may have {} at most", file.string(), bytes_text(max_source_bytes));
        if (std::count(result.files.begin(), result.files.end(), file) == 0) result.files.push_back(file);
        std::string storage;
        std::string text(decode_text(read_file(file), storage));
        if (text.find('\0') != std::string::npos) fail("{} is not a text file", file.string());
        // To the compiler, a lone carriage return ends a line too.
        for (size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
            if (text[at + 1] != '\n') text[at] = '\n';
        }
        return text;
    }

    std::string text_of(const fs::path& file) {
        // The second line break ends a last line that has a backslash.
        const std::string source = line_directive(1, name_of(file)) + read(file) + "\n\n";
        const Tokens tokens(source);
        Rewriter rewriter(tokens);
        open_.insert(file);
        bool is_once = false;
        for (size_t first = 0, end = 1; first < tokens.size(); first = end++) {
            while (!tokens[end].starts_line) ++end;
            std::optional<std::string> replacement;
            if (tokens.directive_at(first) == "pragma" && tokens[first + 2].is("once")) {
                is_once = true;
                replacement = "";
            } else if (tokens.directive_at(first) == "include") {
                replacement = included(tokens.spelling(first + 2, end), file, tokens[end - 1].line);
            }
            for (size_t i = first; replacement && i < end; ++i) rewriter.replace(i, i == first ? *replacement : "");
        }
        if (!is_once) open_.erase(file);
        return rewriter.text();
    }

    /// What stands in for an #include of `quoted`, which has its quotes or angle brackets.
    std::optional<std::string> included(const std::string& quoted, const fs::path& from, uint32_t line) {
        if (quoted.size() < 3) return std::nullopt;
        const std::string name = quoted.substr(1, quoted.size() - 2);
        if (name == "gnomon.h") {
            result.includes_scene = true;
            return "";
        }
        const fs::path header = (from.parent_path() / name).lexically_normal();
        std::error_code unknown;
        if (!fs::is_regular_file(header, unknown)) return std::nullopt;
        return open_.contains(header) ? "" : text_of(header) + line_directive(line, name_of(from));
    }

    fs::path folder_;
    std::set<fs::path> open_;  ///< the files that are being inlined, and those that said #pragma once
    uintmax_t bytes_ = 0;
};

}  // namespace

InlinedSource inline_includes(const fs::path& file) {
    return Inliner(file).result;
}

}  // namespace gnomon
