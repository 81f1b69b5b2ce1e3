#pragma once

#include <array>
#include <functional>
#include <future>
#include <map>

#include "engine/compute/context.h"
#include "engine/compute/macros.h"
#include "engine/compute/pace.h"
#include "engine/compute/plan.h"
#include "engine/compute/sources.h"

namespace gnomon {

/// The macros that specialise a kernel. Names are string literals, so that a look-up allocates nothing.
class Defines {
public:
    Defines with(std::string_view name, int value) const;
    Defines with(const Defines& others) const;
    /// The macro's value, or 0 if it is not defined.
    int value_of(std::string_view name) const;
    bool has(std::string_view name) const;
    /// As compiler options.
    std::string text() const;
    auto operator<=>(const Defines&) const = default;

private:
    std::array<std::pair<std::string_view, int>, 32> defines_{};
    size_t count_ = 0;
};

/// Whether kernels may use NVIDIA's warps (sub-groups of 32 lanes), and inline PTX assembly. Kernels see this as
/// HAS_PTX.
bool has_warps(const Device& device);
/// Whether a warp also has min and max reductions in one instruction. Kernels see this as HAS_WARP_REDUCTIONS.
bool has_warp_reductions(const Device& device);

/// Both are string literals, or else interned.
struct KernelName {
    std::string_view file;
    std::string_view function;

    auto operator<=>(const KernelName&) const = default;
};

struct Program {
    Held<cl_program> handle;
    std::string log;         ///< of its compilation
    bool is_edited = false;  ///< whether a user wrote or changed any of its source
};

struct Kernel {
    std::string_view name;
    Held<cl_kernel> handle;
    Limits limits;
    Pace pace;
    bool is_edited = false;             ///< whether a user wrote or changed any of its source
    std::vector<std::string> warnings;  ///< the compiler's, if it is edited
    uint32_t parameter_count = 0;

    KernelRef ref() const { return {handle.get(), name, is_edited}; }
};

/// A source that is no file of the built-in kernels, but may be made from them.
struct GeneratedSource {
    std::string name;  ///< for messages
    std::function<std::string(const KernelSources&)> text;
};

/// Makes a variant of a program's whole text, such as one with a profiler's hooks.
struct SourceRewrite {
    std::string (*apply)(const KernelSources& sources, std::string_view text);
};

/// Compiles kernels when they are first asked for, and keeps them.
class KernelLibrary {
public:
    KernelLibrary(const Context& context, KernelSources sources);

    /// Call this before any kernel is asked for.
    void set_macros(MacroChoices macros);
    const MacroChoices& macros() const { return macros_; }
    /// The user's macros that the file mentions.
    const MacroChoices& macros_in(std::string_view file);

    /// The reference holds for as long as the library does. `macros` overrule the first values of their choices.
    Kernel& get(const KernelName& name, const Defines& defines = {}, const Macros& macros = {});

    /// A kernel that `get` gave, compiled from its rewritten source. Where the driver allows, it is held to as many
    /// registers, so that as many work-groups fit. The reference holds until `reload`, and `rewrite` must outlive it.
    Kernel& variant_of(const Kernel& kernel, const SourceRewrite& rewrite);

    /// Lets a program compile on another thread until `get` asks for it.
    void start(std::string_view file, const Defines& defines = {}, const Macros& macros = {});
    /// Whether `get` would have to wait for a compiler that works on other threads.
    bool needs_compiling(std::string_view file, const Defines& defines = {});
    /// Calls `ask`, during which `get` only starts compiling what is missing, and returns a placeholder for it that
    /// must not be launched. Returns whether nothing was missing.
    bool start_all(const std::function<void()>& ask);
    /// The same, but returns whether `get` would have all those kernels without waiting for a compiler.
    bool are_compiled(const std::function<void()>& ask);

    /// Makes `file`, which must outlive the library, stand for that source.
    void add_source(std::string_view file, GeneratedSource source);
    /// Drops such a source, and its kernels. None of them may be queued.
    void remove_source(std::string_view file);

    /// Whether any of the files differs from the built-in one.
    bool are_edited() const { return are_edited_; }

    /// Compiles every kernel in use from new sources. If one fails this throws, and the old ones all stay.
    void reload(KernelSources sources);

    const KernelSources& sources() const { return sources_; }
    class Version;
    /// Trades the sources and all that was compiled from them for another version's. References to kernels stay valid.
    void swap_version(Version& other);

    /// Resets every kernel's measured speed, as after a change of scene.
    void forget_speeds();

private:
    struct Key {
        KernelName name;  ///< a program's key has no function
        Defines defines;
        Macros macros;
        const SourceRewrite* rewrite = nullptr;
        uint32_t max_registers = 0;  ///< if not 0, it replaces the macro MAX_REGISTERS

        auto operator<=>(const Key&) const = default;
    };
    using Programs = std::map<Key, std::shared_future<Program>>;

    std::string text_of(const KernelSources& sources, std::string_view file) const;
    ProgramSource input_for(const KernelSources& sources, const Key& key) const;
    const std::shared_future<Program>& program_for(const KernelSources& sources, Programs& programs, Key key) const;
    Kernel make(const KernelSources& sources, Programs& programs, const Key& key) const;

    const Context& context_;
    KernelSources sources_;
    bool are_edited_;
    std::map<std::string_view, GeneratedSource> generated_;
    MacroChoices macros_;
    std::map<std::string_view, MacroChoices> macros_in_files_;
    Programs programs_;
    std::map<Key, Kernel> kernels_;
    Kernel placeholder_;
    std::optional<size_t> placeholder_count_;  ///< how many placeholders `start_all` has returned so far
    size_t unready_count_ = 0;                 ///< how many of their programs are still to be compiled
};

/// Other sources than a library's, with what has been compiled from them. It must not outlive the library.
class KernelLibrary::Version {
public:
    explicit Version(KernelSources sources) : sources_(std::move(sources)), are_edited_(sources_ != KernelSources()) {}

private:
    friend KernelLibrary;

    KernelSources sources_;
    bool are_edited_;
    std::map<std::string_view, MacroChoices> macros_in_files_;
    Programs programs_;
    std::map<Key, Kernel> kernels_;
};

}  // namespace gnomon
