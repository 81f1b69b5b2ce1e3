// Running engine code beside a Python interpreter: the GIL, signals, and the interpreter's exit.
#pragma once

#include <pybind11/pybind11.h>

#include <future>

#include <thread>
#include "python/core/control.h"

namespace gnomon::python {

/// While this object exists, the thread has released the GIL and may use the engine. Once the interpreter has started
/// to exit, any other thread that gets here blocks for ever, because it could neither reacquire the GIL nor outlive the
/// driver.
class EngineScope {
public:
    EngineScope() : state_(PyEval_SaveThread()) {
        ++working_;
        if (!is_cut_off()) return;
        --working_;
        block_forever();
    }
    ~EngineScope() {
        // The exit waits while this thread counts as working, so it is safe to reacquire the GIL.
        const bool must_block = is_cut_off();
        if (!must_block) PyEval_RestoreThread(state_);
        --working_;
        if (must_block) block_forever();
    }
    EngineScope(const EngineScope&) = delete;
    EngineScope& operator=(const EngineScope&) = delete;

    static bool is_cut_off() { return exiting_ != std::thread::id() && exiting_ != std::this_thread::get_id(); }

    /// For `atexit`: stops the work of daemon threads, and waits for that.
    static void prepare_exit() {
        exiting_ = std::this_thread::get_id();
        const pybind11::gil_scoped_release released;
        while (working_ > 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    /// Call this in a forked process, which has none of the other threads.
    static void forget_threads() { working_ = 0; }

private:
    [[noreturn]] static void block_forever() {
        for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }

    PyThreadState* state_;
    static inline std::atomic<int> working_ = 0;
    static inline std::atomic<std::thread::id> exiting_{std::thread::id()};
};

/// Runs `work` without the GIL. Python handles signals only in its main thread, so long work runs on another thread,
/// while this one checks for Ctrl-C and calls `progress`. An exception from either of those cancels the work.
template <class Work>
auto run_interruptibly(const pybind11::object& progress, const Work& work, bool is_brief = false) {
    Control control;
    const EngineScope engine_scope;
    if (is_brief) return work(control);
    auto result = std::async(std::launch::async, [&] { return work(control); });
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (EngineScope::is_cut_off()) {
            control.cancelled = true;
            continue;
        }
        const pybind11::gil_scoped_acquire acquired;
        try {
            if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
            if (!progress.is_none()) progress(control.fraction_done.load());
        } catch (...) {
            control.cancelled = true;
            throw;  // the destructor of `result` waits for the work to end
        }
    }
    return result.get();
}

}  // namespace gnomon::python
