#include "engine/compute/lane_counts.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/support/text.h"

namespace gnomon {
namespace {

constexpr std::string_view counter_declaration = ".reg .u32 gnomon_issued, gnomon_executed;";

struct BasicBlock {
    size_t line = 0;  ///< of its first instruction
    uint32_t length = 0;
    std::string_view label;
    std::string_view target;  ///< of the conditional branch that ends it, if one does
};

/// About how many machine instructions the assembler makes of one of PTX.
uint32_t machine_length(std::string_view opcode) {
    for (const std::string_view free : {"mov.", "ld.param", "st.param", "cvta.", "bra.uni"}) {
        if (opcode.starts_with(free)) return 0;
    }
    const bool is_slow = opcode.starts_with("div.") || opcode.starts_with("rem.") || opcode.starts_with("sqrt.") ||
                         opcode.starts_with("rcp.");
    if (!is_slow) return 1;
    return opcode.find(".approx") != std::string_view::npos ? 3 : opcode.ends_with(".f32") ? 8 : 20;
}

/// The blocks from the line `first` to the end of its function.
std::vector<BasicBlock> basic_blocks(const std::vector<std::string_view>& lines, size_t first) {
    std::vector<BasicBlock> blocks;
    std::string_view label;
    bool is_open = false;
    bool continues = false;
    ptrdiff_t depth = 0;
    for (size_t i = first; i < lines.size() && depth >= 0; ++i) {
        std::string_view code = trimmed(lines[i].substr(0, lines[i].find("//")));
        if (code.empty()) continue;
        depth += std::count(code.begin(), code.end(), '{') - std::count(code.begin(), code.end(), '}');
        const bool is_unfinished = std::string_view(";:{}").find(code.back()) == std::string_view::npos;
        if (std::exchange(continues, is_unfinished) || code.front() == '.' || code.front() == '}') continue;
        if (code.back() == ':') {
            label = code.substr(0, code.size() - 1);
            is_open = false;
            continue;
        }
        if (!std::exchange(is_open, true)) blocks.push_back({i, 0, std::exchange(label, {})});
        const bool is_conditional = code.front() == '@';
        if (is_conditional) code = trimmed(code.substr(std::min(code.find_first_of(" \t"), code.size())));
        const std::string_view opcode = code.substr(0, code.find_first_of(" \t;"));
        blocks.back().length += opcode == "{" ? 0 : machine_length(opcode);
        is_open = !opcode.starts_with("bra") && opcode != "ret";
        if (!is_open && is_conditional)
            blocks.back().target = trimmed(code.substr(opcode.size(), code.find(';') - opcode.size()));
    }
    return blocks;
}

/// The assembler does not branch around a short block. It predicates it, and all the lanes go through.
void merge_predicated_blocks(std::vector<BasicBlock>& blocks) {
    constexpr uint32_t max_predicated = 7;
    for (size_t i = 1; i + 1 < blocks.size(); ++i) {
        BasicBlock& block = blocks[i];
        const bool is_skipped = !blocks[i - 1].target.empty() && blocks[i - 1].target == blocks[i + 1].label;
        if (is_skipped && block.target.empty() && block.length <= max_predicated)
            blocks[i - 1].length += std::exchange(block.length, 0);
    }
}

std::string counting_text(uint32_t length) {
    return fmt::format(
        "\t{{.reg .b32 active, below; .reg .pred is_lowest; activemask.b32 active; mov.u32 below, %lanemask_lt; "
        "and.b32 active, active, below; setp.eq.u32 is_lowest, active, 0; "
        "@is_lowest add.u32 gnomon_issued, gnomon_issued, {0}; add.u32 gnomon_executed, gnomon_executed, {0};}}\n",
        length);
}

}  // namespace

bool asks_for_lane_counts(std::string_view binary) {
    return binary.find(counter_declaration) != std::string_view::npos && binary.find(".entry ") != std::string::npos;
}

std::string with_lane_counts(std::string_view ptx) {
    const std::vector<std::string_view> lines = split(ptx, '\n');
    std::vector<uint32_t> lengths(lines.size());
    std::string text;
    for (size_t i = 0; i < lines.size(); ++i) {
        if (lengths[i] > 0) text += counting_text(lengths[i]);
        text.append(lines[i]).append(i + 1 < lines.size() ? "\n" : "");
        if (trimmed(lines[i]) != counter_declaration) continue;
        text += "\tmov.u32 gnomon_issued, 0; mov.u32 gnomon_executed, 0;\n";
        std::vector<BasicBlock> blocks = basic_blocks(lines, i + 1);
        merge_predicated_blocks(blocks);
        for (const BasicBlock& block : blocks) lengths[block.line] = block.length;
    }
    return text;
}

}  // namespace gnomon
