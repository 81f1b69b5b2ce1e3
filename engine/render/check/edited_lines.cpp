#include "engine/render/check/edited_lines.h"

#include <algorithm>

namespace gnomon::checking {
namespace {

struct CodeLine {
    uint32_t number;
    std::string code;  ///< without spaces and comments
};

std::map<std::string, std::vector<CodeLine>> code_by_file(const Tokens& tokens) {
    std::map<std::string, std::vector<CodeLine>> files;
    bool is_marker = false;
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].starts_line) is_marker = tokens.directive_at(i) == "line";
        if (is_marker) continue;
        std::vector<CodeLine>& lines = files[tokens[i].where().file];
        if (lines.empty() || lines.back().number != tokens[i].line) lines.push_back({tokens[i].line});
        lines.back().code += tokens[i].text;
    }
    return files;
}

}  // namespace

std::vector<SourceLine> edited_lines(const Tokens& original, const Tokens& edited) {
    std::map<std::string, std::vector<CodeLine>> before = code_by_file(original);
    std::vector<SourceLine> result;
    for (const auto& [file, lines] : code_by_file(edited)) {
        const std::vector<CodeLine>& old = before[file];
        const auto is_same = [](const CodeLine& a, const CodeLine& b) { return a.code == b.code; };
        const auto [first, first_old] = std::mismatch(lines.begin(), lines.end(), old.begin(), old.end(), is_same);
        if (first == lines.end()) continue;
        const size_t earlier = result.size();
        for (auto line = first; line != lines.end(); ++line) {
            if (std::none_of(first_old, old.end(), [&, line](const CodeLine& each) { return is_same(each, *line); }))
                result.push_back({file, line->number});
        }
        if (result.size() == earlier) result.push_back({file, first->number});
    }
    return result;
}

}  // namespace gnomon::checking
