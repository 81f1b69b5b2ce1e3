#include "app/viewer/kernel_messages.h"

#include <algorithm>
#include <charconv>

#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

namespace fs = std::filesystem;

using MessageKind = KernelMessage::Kind;

/// Indexed by `FaultKind`.
constexpr std::array<std::string_view, fault_kind_names.size()> fault_titles{
    "Out of bounds",    "Data race",        "Divergent barrier", "Uninitialised value",
    "It runs too long", "Unwritten pixels", "NaN or infinity"};

/// Finds the files that messages name. A kernel's headers are named from its own folder, and the files of --kernels by
/// their bare names.
struct SourceFiles {
    fs::path kernel;
    fs::path folder;

    /// Empty if the user has no such file.
    fs::path named(std::string_view name) const {
        std::error_code error;
        if (!kernel.empty() && fs::is_regular_file(kernel.parent_path() / name, error))
            return kernel.parent_path() / name;
        for (fs::recursive_directory_iterator each(folder, error), end; !error && each != end; each.increment(error)) {
            if (each->path().filename() == name && each->is_regular_file(error)) return each->path();
        }
        return {};
    }
};

/// Removes a number and its colon from the start of the text.
std::optional<uint32_t> take_line_number(std::string_view& text) {
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const auto length = static_cast<size_t>(end - text.data());
    if (error != std::errc() || !text.substr(length).starts_with(':')) return {};
    text.remove_prefix(length + 1);
    return number;
}

/// Reads "FILE:LINE: text" or "FILE:LINE:COLUMN: text". Any other line, or one about a built-in file, is all text.
KernelMessage located_message(MessageKind kind, std::string title, std::string_view line, const SourceFiles& files) {
    line = trimmed(line);
    for (size_t colon = line.find(':'); colon != std::string_view::npos; colon = line.find(':', colon + 1)) {
        std::string_view rest = line.substr(colon + 1);
        const std::optional<uint32_t> number = take_line_number(rest);
        if (!number || files.named(line.substr(0, colon)).empty()) continue;
        take_line_number(rest);
        return {kind, std::move(title), std::string(trimmed(rest)),
                SourceLine{std::string(line.substr(0, colon)), *number}};
    }
    return {kind, std::move(title), std::string(line)};
}

void add_error(std::string_view error, const std::string& title, const SourceFiles& files,
               std::vector<KernelMessage>& messages) {
    for (const std::string_view line : split(error, '\n')) {
        KernelMessage message = located_message(MessageKind::error, title, line, files);
        if (message.text.empty()) continue;
        const bool follows_plain_text = !messages.empty() && !messages.back().where;
        if (follows_plain_text && !message.where) {
            messages.back().text += '\n' + message.text;
            continue;
        }
        // The line that introduces the compiler's errors says no more than the title.
        if (follows_plain_text && messages.back().text.ends_with(':')) messages.pop_back();
        messages.push_back(std::move(message));
    }
}

std::string source_line_in(const fs::path& file, uint32_t number) {
    constexpr size_t max_bytes = 240;
    if (file.empty()) return {};
    try {
        const std::string bytes = read_file(file);
        std::string storage;
        const std::vector<std::string_view> lines = split(decode_text(bytes, storage), '\n');
        if (number == 0 || number > lines.size()) return {};
        const std::string_view line = trimmed(lines[number - 1].substr(0, lines[number - 1].find('\r')));
        return line.size() <= max_bytes
                   ? std::string(line)
                   : std::string(line.substr(0, std::min(line.rfind(' ', max_bytes), max_bytes))) + " …";
    } catch (const Error&) {
        return {};  // the message is whole without it
    }
}

}  // namespace

std::vector<KernelMessage> kernel_messages(const KernelStatus& status, const fs::path& file, const fs::path& folder) {
    const SourceFiles files{file, folder};
    std::vector<KernelMessage> messages;
    // The fault that stopped a kernel is both the error and a finding, and is shown once.
    const auto stopped_it = [&](const Finding& finding) {
        return !status.error.empty() && status.error.find(finding.explanation) != std::string::npos;
    };
    if (std::none_of(status.findings.begin(), status.findings.end(), stopped_it))
        add_error(status.error, file.empty() ? "The edited kernels cannot run" : "The kernel cannot run", files,
                  messages);
    for (const Finding& finding : status.findings) {
        const std::string title(fault_titles.at(static_cast<size_t>(finding.kind)));
        messages.push_back({stopped_it(finding) ? MessageKind::error : MessageKind::finding,
                            stopped_it(finding) ? title + ": it was stopped" : title, finding.explanation,
                            finding.where, "", finding.pixel});
    }
    for (const FolderFile& each : status.folder) {
        if (!each.is_edited || each.is_used || !status.error.empty()) continue;
        messages.push_back(
            {MessageKind::unused_file, each.name + " is edited, but not used",
             "No kernel of this frame is compiled from it, so your edit does not show. Which kernels run "
             "depends on the view, the mode, and whether the scene has glass or a blocked sky."});
    }
    for (const std::string& warning : status.warnings)
        messages.push_back(located_message(MessageKind::warning, "Compiler warning", warning, files));
    std::stable_sort(messages.begin(), messages.end(), [](const auto& a, const auto& b) { return a.kind < b.kind; });
    for (KernelMessage& message : messages) {
        if (message.where) message.source = source_line_in(files.named(message.where->file), message.where->number);
    }
    return messages;
}

}  // namespace gnomon
