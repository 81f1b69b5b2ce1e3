// Engine work beside a Python interpreter: the GIL, signals, and its exit.
#pragma once

#include <pybind11/pybind11.h>

#include <future>

#include <thread>
#include "python/core/control.h"

namespace gnomon::python {

/// For as long as it lives, this thread has given up the GIL and may use the engine. Once the interpreter has started
/// to exit, any other thread that gets here stays here: it could neither take the GIL back, nor outlive the driver.
class InEngine {
public:
    InEngine() : state_(PyEval_SaveThread()) {
        ++working_;
        if (!is_cut_off()) return;
        --working_;
        stay();
    }
    ~InEngine() {
        // While it counts as working the exit waits, so it is safe to take the GIL.
        const bool stays = is_cut_off();
        if (!stays) PyEval_RestoreThread(state_);
        --working_;
        if (stays) stay();
    }
    InEngine(const InEngine&) = delete;
    InEngine& operator=(const InEngine&) = delete;

    static bool is_cut_off() { return exiting_ != std::thread::id() && exiting_ != std::this_thread::get_id(); }

    /// For `atexit`: stops the work of daemon threads, and waits for that.
    static void prepare_exit() {
        exiting_ = std::this_thread::get_id();
        const pybind11::gil_scoped_release released;
        while (working_ > 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    /// A forked process has none of the other threads.
    static void forget_threads() { working_ = 0; }

private:
    [[noreturn]] static void stay() {
        for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }

    PyThreadState* state_;
    static inline std::atomic<int> working_ = 0;
    static inline std::atomic<std::thread::id> exiting_{std::thread::id()};
};

/// Runs `work` without the GIL. Python handles signals only in its main thread, so long work goes to another, while
/// this one looks out for Ctrl-C and tells `progress`. What either of those raises stops the work.
template <class Work>
auto attend(const pybind11::object& progress, const Work& work, bool is_brief = false) {
    Control control;
    const InEngine in_engine;
    if (is_brief) return work(control);
    auto result = std::async(std::launch::async, [&] { return work(control); });
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (InEngine::is_cut_off()) {
            control.cancelled = true;
            continue;
        }
        const pybind11::gil_scoped_acquire acquired;
        try {
            if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
            if (!progress.is_none()) progress(control.share.load());
        } catch (...) {
            control.cancelled = true;
            throw;  // past `result`, which waits for the work
        }
    }
    return result.get();
}

}  // namespace gnomon::python
