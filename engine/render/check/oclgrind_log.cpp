#include "engine/render/check/oclgrind_log.h"

#include <charconv>

#include "engine/support/text.h"

namespace gnomon::checking {
namespace {

/// What follows the first `mark`, or nothing.
std::string_view text_after(std::string_view text, std::string_view mark) {
    const size_t at = text.find(mark);
    return at == std::string_view::npos ? "" : text.substr(at + mark.size());
}

template <class Number>
Number number_after(std::string_view text, std::string_view mark, int base = 10) {
    const std::string_view digits = text_after(text, mark);
    Number number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    return number;
}

glm::uvec2 id_after(std::string_view text, std::string_view mark) {
    return {number_after<uint32_t>(text, mark), number_after<uint32_t>(text_after(text, mark), ",")};
}

/// An address is a buffer's number above an offset. A negative offset borrows from that number.
void read_address(std::string_view title, SimulatedFault& fault) {
    const size_t end = title.find(" memory address 0x");
    if (end == std::string_view::npos) return;
    const size_t start = title.rfind(' ', end - 1) + 1;
    fault.space = title.substr(start, end - start);
    const auto address = number_after<uint64_t>(title, "address 0x", 16);
    const unsigned offset_bits = fault.space == "private" ? 32 : 48;
    fault.buffer = (address + (uint64_t{1} << (offset_bits - 1))) >> offset_bits;
    fault.offset = static_cast<int64_t>(address - (fault.buffer << offset_bits));
}

std::optional<SimulatedFault> fault_titled(std::string_view title) {
    SimulatedFault fault;
    read_address(title, fault);
    if (title.starts_with("Invalid read of") || title.starts_with("Invalid write of")) {
        fault.bytes = number_after<uint32_t>(title, "size ");
        fault.access.writes = title.starts_with("Invalid write");
    } else if (title.starts_with("Index (")) {
        fault.index = number_after<int64_t>(title, "Index (");
        fault.length = number_after<int64_t>(title, "size (");
    } else if (title.find(" data race at ") != std::string_view::npos) {
        fault.kind = FaultKind::race;
        fault.access.writes = fault.other.writes = title.starts_with("Write-write");
    } else if (title.starts_with("Work-group divergence detected (barrier)")) {
        fault.kind = FaultKind::barrier;
    } else if (lower_case(title).find("uninitialized") != std::string::npos) {
        if (title.starts_with("Uninitialized value written") && fault.space != "global") return std::nullopt;
        fault.kind = FaultKind::uninitialized;
        fault.is_address = title.starts_with("Uninitialized address");
    } else {
        return std::nullopt;
    }
    return fault;
}

void read_detail(std::string_view line, SimulatedFault& fault, SimulatedAccess& access) {
    if (line.starts_with("Kernel:")) {
        fault.kernel = trimmed(text_after(line, ":"));
    } else if (line.starts_with("Work-group:")) {
        fault.group = id_after(line, "(");
    } else if (line.starts_with("Only ")) {
        fault.arrived = number_after<uint32_t>(line, "Only ");
        fault.group_items = number_after<uint32_t>(line, "out of ");
    } else if (line.starts_with("At line ")) {
        const std::string_view file = text_after(line, ") of ");
        access.where = {std::string(file.substr(0, file.rfind(':'))), number_after<uint32_t>(line, "At line ")};
        access.column = number_after<uint32_t>(line, "(column ");
    } else if (!access.where && line.find("Global(") != std::string_view::npos) {
        access.item = id_after(line, "Global(");
    } else if (!access.where && (line.starts_with("store ") || line.find("atom") != std::string_view::npos)) {
        access.writes = true;
    }
}

}  // namespace

std::vector<SimulatedFault> read_oclgrind_log(std::string_view log) {
    std::vector<SimulatedFault> faults;
    SimulatedAccess* access = nullptr;  // null within a message that is no fault
    bool is_fatal = false;
    for (const std::string_view line : split(log, '\n')) {
        if (is_fatal && faults.empty()) fail("{}", line);
        is_fatal = line.starts_with("OCLGRIND FATAL ERROR");
        if (is_fatal) access = nullptr;
        if (line.empty() || is_fatal) continue;
        if (!line.starts_with('\t')) {
            const std::optional<SimulatedFault> fault = fault_titled(line);
            access = fault ? &faults.emplace_back(*fault).access : nullptr;
        } else if (access != nullptr) {
            const std::string_view detail = trimmed(line);
            if (detail.starts_with("Second entity") || detail.starts_with("Previous work-items"))
                access = &faults.back().other;
            read_detail(detail, faults.back(), *access);
        }
    }
    return faults;
}

}  // namespace gnomon::checking
