// Confines a worker with Landlock, for files and other processes, and with seccomp, for sockets.
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>

#include "engine/platform/worker.h"

namespace gnomon::platform {
namespace {

// Landlock's interface, spelled out because older systems' headers lack some or all of it.
constexpr long create_ruleset = 444;
constexpr long add_rule = 445;
constexpr long restrict_self = 446;
constexpr uint64_t write_file = 1U << 1U;
constexpr uint64_t make_and_remove = 0x1ff0;
constexpr uint64_t move_between_folders = 1U << 13U;  // since version 2
constexpr uint64_t truncate_file = 1U << 14U;         // since version 3
constexpr uint64_t scope_signals = 1U << 1U;          // since version 6

struct RulesetAttributes {
    uint64_t file_rights;
    uint64_t network_rights;
    uint64_t scopes;
};

struct [[gnu::packed]] PathRule {
    uint64_t rights;
    int32_t descriptor;
};

void allow(long ruleset, const std::filesystem::path& path, uint64_t rights) {
    constexpr int path_beneath = 1;
    const PathRule rule{rights, open(path.c_str(), O_PATH | O_CLOEXEC)};
    syscall(add_rule, ruleset, path_beneath, &rule, 0);
    close(rule.descriptor);
}

bool forbid_writing_outside(const std::filesystem::path& folder) {
    constexpr unsigned asks_for_version = 1;
    const long version = syscall(create_ruleset, nullptr, 0, asks_for_version);
    // The first version forbids every move between folders, which PoCL's cache needs.
    if (version < 2) return false;
    const uint64_t to_files = write_file | (version >= 3 ? truncate_file : 0);
    const RulesetAttributes attributes{to_files | make_and_remove | move_between_folders, 0,
                                       version >= 6 ? scope_signals : 0};
    const long ruleset = syscall(create_ruleset, &attributes, sizeof attributes, 0);
    allow(ruleset, folder, attributes.file_rights);
    allow(ruleset, "/dev/null", to_files);
    const bool is_restricted = syscall(restrict_self, ruleset, 0) == 0;
    close(static_cast<int>(ruleset));
    return is_restricted;
}

bool forbid_sockets() {
#if defined(__x86_64__) || defined(__aarch64__)
#ifdef __x86_64__
    constexpr uint32_t architecture = AUDIT_ARCH_X86_64;
#else
    constexpr uint32_t architecture = AUDIT_ARCH_AARCH64;
#endif
    constexpr uint32_t first_x32_call = 1U << 30U;
    // Each jump counts the instructions up to the last, which refuses. An io_uring could open a socket too.
    std::array<sock_filter, 9> filter{{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, architecture, 0, 6),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_x32_call, 4, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 3, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socketpair, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_io_uring_setup, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
    }};
    const sock_fprog program{filter.size(), filter.data()};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
#else
    return false;
#endif
}

}  // namespace

bool confine_to(const std::filesystem::path& folder) {
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return false;
    const bool has_no_sockets = forbid_sockets();
    return forbid_writing_outside(folder) && has_no_sockets;
}

}  // namespace gnomon::platform
