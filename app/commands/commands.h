#pragma once

#include "engine/options/options.h"

namespace gnomon {

// Each command throws an `Error` if it fails.
void run_window(const Options& options);
void run_render(const Options& options);
void run_trace(const Options& options);
void run_tune(const Options& options);
void run_probe(const Options& options);
void run_check(const Options& options);
void run_audit(const Options& options);
void run_sun(const Options& options);
void run_bench(const Options& options);
void run_info(const Options& options);
void run_devices(const Options& options);
void run_doctor(const Options& options);
void run_manual(const Options& options);

}  // namespace gnomon
